"""TF-IDF against TextRank: which words both methods prize, and which only one does."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axis import Axis
from matplotlib.figure import Figure
from matplotlib.ticker import FixedLocator, LogLocator, NullLocator

from semnet.output.plots.keyword_panels import Panel, keyword_sheet
from semnet.output.plots.sheets import columns_for, panel_width
from semnet.output.plots.style import (
    ACCENT,
    SMALL,
    draw_axis_title,
    house_style,
    place_labels,
    round_ticks,
    say,
    shorten,
)

_LEFT, _FOOT = 38.0, 30.0


@house_style()
def plot_scatter(panels: Sequence[Panel], note: str = "") -> Figure:
    """A panel's `scores` are TextRank and its `other_scores` TF-IDF."""
    columns = columns_for(190, min(len(panels), 2))
    roomy = panel_width(columns) > 300
    height = panel_width(columns) * (0.78 if roomy else 0.9)
    page, top = keyword_sheet(panels, columns, height, note)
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
