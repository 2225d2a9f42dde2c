"""Keywords as ranked bars, as a word cloud, and as TF-IDF against TextRank."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from matplotlib.axis import Axis
from matplotlib.figure import Figure
from matplotlib.ticker import FixedLocator, LogLocator, NullLocator

from semnet.layout.glyphs import shorten, text_size
from semnet.layout.palette import ACCENT, CONTRAST, MUTED, shade
from semnet.messages import say
from semnet.output.plots.legend import HEADING, Legend, PanelGrid, columns_for, panel_width
from semnet.output.plots.lettering import draw_text
from semnet.output.plots.look import SMALL, TWO_COLUMNS, house_style, page_width
from semnet.output.plots.style import draw_axis_title, draw_tick_labels, place_labels, round_ticks

# The word cloud.
_LONGEST = 26.0  # a keyword, in em
_WIDEST_RATIO = 5.0  # of the largest font to the smallest
_FILLED = 0.62  # of the panel
_STEP = 2.0  # between the places that are tried, in points
# The margins of the scatter plot.
_LEFT, _FOOT = 38.0, 30.0


@dataclass(frozen=True)
class Panel:
    title: str
    """Empty where there is one list."""
    keywords: Sequence[str]
    scores: Sequence[float]
    other_scores: Sequence[float] = ()
    """By a second method."""


def _keyword_grid(
    panels: Sequence[Panel], columns: int, height: float, note: str, width: float | None = None
) -> tuple[PanelGrid, float]:
    """A grid of panels, `height` points tall under their headings, and a heading's height."""
    top = HEADING if any(panel.title for panel in panels) else 2.0
    grid = PanelGrid(len(panels), columns, height + top, Legend(width).add_note(note))
    for number, panel in enumerate(panels):
        if panel.title:
            grid.head(number, panel.title)
    return grid, top


@house_style()
def plot_bars(panels: Sequence[Panel], measure: str, note: str = "") -> Figure:
    """`measure` names the scores. Each panel has its own scale."""
    alone = len(panels) == 1
    size, pitch, foot = (8.5, 14.0, 30.0) if alone and page_width() > 300 else (SMALL, 10.5, 28.0)
    rows = max(len(panel.keywords) for panel in panels)
    widest = max(text_size(word, size)[0] for panel in panels for word in panel.keywords)
    columns = columns_for(min(widest, 125) + 55, 2 if len(panels) == 4 else min(len(panels), 4))
    width = page_width(0.75 * TWO_COLUMNS if alone else TWO_COLUMNS)
    page, top = _keyword_grid(panels, columns, rows * pitch + foot, note, width)
    room = min(widest + 0.1, 0.62 * page.width)
    for number, panel in enumerate(panels):
        axes = page.axes(number, left=room + 6, bottom=foot, right=6, top=top)
        places = range(len(panel.keywords))
        axes.barh(places, panel.scores, height=0.7, color=ACCENT, zorder=2)
        axes.set(ylim=(rows - 0.4, -0.6), xlim=(0, 1.02 * max(panel.scores)))
        axes.xaxis.set_major_locator(round_ticks(int(np.clip((page.width - room) // 40, 2, 5))))
        axes.xaxis.set_major_formatter("{x:g}")
        axes.grid(axis="x")
        axes.spines["left"].set_visible(False)
        if number >= len(panels) - columns:
            title = shorten(say(measure), page.width - room + 14, min(size, 8))
            draw_axis_title(axes, "x", title, 21, size=min(size, 8))
        labels = [shorten(word, room, size) for word in panel.keywords]
        draw_tick_labels(axes, places, labels, size=size)
    return page.figure


@house_style()
def plot_cloud(panels: Sequence[Panel], note: str = "") -> Figure:
    columns = columns_for(150, 1 if len(panels) == 1 else 2 if len(panels) <= 6 else 3)
    width = panel_width(columns)
    height = max(0.6 * width, min(width, 220) if len(panels) == 1 else 0)
    page, top = _keyword_grid(panels, columns, height + 4, note)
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


@house_style()
def plot_scatter(panels: Sequence[Panel], note: str = "") -> Figure:
    """A panel's `scores` are TextRank and its `other_scores` TF-IDF."""
    columns = columns_for(190, min(len(panels), 2))
    roomy = panel_width(columns) > 300
    height = panel_width(columns) * (0.78 if roomy else 0.9)
    page, top = _keyword_grid(panels, columns, height, note)
    size = 8.0 if roomy else SMALL
    for number, panel in enumerate(panels):
        axes = page.axes(number, left=_LEFT, bottom=_FOOT, right=6, top=top)
        x, y = np.array(panel.scores), np.array(panel.other_scores)
        axes.scatter(x, y, s=16 if roomy else 9, color=ACCENT, edgecolors="white", lw=0.3, zorder=3)
        axes.set(xscale="log", yscale="log", xlim=_limits(x), ylim=_limits(y))
        _set_ticks(axes.xaxis, *_limits(x))
        _set_ticks(axes.yaxis, *_limits(y))
        draw_axis_title(axes, "x", say("TextRank (log scale)"), 22, size=size)
        draw_axis_title(axes, "y", say("TF-IDF (log scale)"), _LEFT - 2, size=size)
        labels = [shorten(word, 0.3 * page.width, size) for word in panel.keywords]
        place_labels(axes, x, y, labels, size=size, radius=2.2 if roomy else 1.6, reach=40)
    return page.figure


def _limits(values: np.ndarray) -> tuple[float, float]:
    margin = max((values.max() / values.min()) ** 0.1, 1.1)
    return values.min() / margin, values.max() * margin


def _set_ticks(axis: Axis, low: float, high: float) -> None:
    steps = (1, 2, 5) if high > 20 * low else (1, 2, 3, 5, 7)
    locator = LogLocator(subs=steps) if high > 4 * low else round_ticks(5)
    ticks = [tick for tick in locator.tick_values(low, high) if low <= tick <= high]
    axis.set_major_locator(FixedLocator(ticks))
    axis.set_minor_locator(NullLocator())
    axis.set_major_formatter("{x:g}")
