"""Keywords as a word cloud: level, never overlapping, and the same on every run."""

from collections.abc import Sequence

import numpy as np
from matplotlib.figure import Figure

from semnet.output.plots.keyword_panels import Panel, keyword_sheet
from semnet.output.plots.sheets import columns_for, panel_width
from semnet.output.plots.style import (
    ACCENT,
    CONTRAST,
    MUTED,
    SMALL,
    draw_text,
    house_style,
    shade,
    shorten,
    text_size,
)

_LONGEST = 26.0
"""In em."""
_WIDEST_RATIO = 5.0
_FILLED = 0.62
_STEP = 2.0


@house_style()
def plot_cloud(panels: Sequence[Panel], note: str = "") -> Figure:
    columns = columns_for(150, 1 if len(panels) == 1 else 2 if len(panels) <= 6 else 3)
    width = panel_width(columns)
    height = max(0.6 * width, min(width, 220) if len(panels) == 1 else 0)
    page, top = keyword_sheet(panels, columns, height + 4, note)
    for number, panel in enumerate(panels):
        axes = page.axes(number, bottom=4, top=top)
        axes.set(xlim=(-width / 2, width / 2), ylim=(-height / 2, height / 2))
        axes.set_axis_off()
        words = [shorten(word, min(_LONGEST, width / SMALL / 1.2)) for word in panel.keywords]
        leading = -(-len(words) // 12)
        shapes = np.array([text_size(word, bold=at < leading) for at, word in enumerate(words)])
        sizes, centres = arrange(shapes, np.array(panel.scores), width, height)
        for at, (size, (x, y)) in enumerate(zip(sizes, centres, strict=True)):
            color = shade(ACCENT, 0.15) if at < 0.4 * len(words) else MUTED
            color = shade(CONTRAST, 0.1) if at < leading else color
            draw_text(axes, x, y, words[at], size=size, color=color, bold=at < leading)
    return page.figure


def arrange(
    shapes: np.ndarray, scores: np.ndarray, width: float, height: float
) -> tuple[np.ndarray, np.ndarray]:
    """The sizes and centres of the first words, as many as fit. `shapes` are their sizes in em."""
    # Area follows the score, unless one keyword would then dwarf the rest.
    span = np.log(scores.max() / scores.min())
    growth = (scores / scores.max()) ** min(0.5, np.log(_WIDEST_RATIO) / max(span, 1))
    padded = shapes + np.array([0.9, 0.0])
    scale = np.sqrt(_FILLED * width * height / (padded.prod(axis=1) * growth**2).sum())
    scale = min(scale, 0.17 * height, (0.95 * width / (padded[:, 0] * growth)).min())
    while True:
        sizes = np.maximum(scale * growth, SMALL)
        centres = _pack(padded * sizes[:, None] / 2, width, height)
        if len(centres) == len(sizes) or scale < 2 * SMALL:
            return sizes[: len(centres)], centres
        scale *= 0.93


def _pack(halves: np.ndarray, width: float, height: float) -> np.ndarray:
    """Put each box in turn on the free place nearest the middle, until one has none."""
    x, y = (
        _STEP * np.arange(-(side // (2 * _STEP)), side // (2 * _STEP) + 1)
        for side in (width, height)
    )
    distance = np.abs(x / width)[:, None] ** 2.4 + np.abs(y / height) ** 2.4
    centres: list[tuple[float, float]] = []
    for across, up in halves:
        cost = distance.copy()
        cost[np.abs(x) + across > width / 2] = cost[:, np.abs(y) + up > height / 2] = np.inf
        for (at_x, at_y), (other_across, other_up) in zip(centres, halves, strict=False):
            left, right = x.searchsorted(at_x + (across + other_across) * np.array([-1, 1]))
            low, high = y.searchsorted(at_y + (up + other_up) * np.array([-1, 1]))
            cost[left:right, low:high] = np.inf
        column, row = np.unravel_index(cost.argmin(), cost.shape)
        if np.isinf(cost[column, row]):
            break
        centres.append((x[column], y[row]))
    return np.array(centres).reshape(-1, 2)
