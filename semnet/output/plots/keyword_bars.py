"""Keywords as ranked bars."""

from collections.abc import Sequence

import numpy as np
from matplotlib.figure import Figure

from semnet.output.plots.keyword_panels import Panel, keyword_sheet
from semnet.output.plots.look import TWO_COLUMNS
from semnet.output.plots.sheets import columns_for
from semnet.output.plots.style import (
    ACCENT,
    SMALL,
    draw_axis_title,
    draw_tick_labels,
    house_style,
    page_width,
    round_ticks,
    say,
    shorten,
    text_size,
)


@house_style()
def plot_bars(panels: Sequence[Panel], measure: str, note: str = "") -> Figure:
    """`measure` names the scores. Each panel has its own scale."""
    alone = len(panels) == 1
    size, pitch, foot = (8.5, 14.0, 30.0) if alone and page_width() > 300 else (SMALL, 10.5, 28.0)
    rows = max(len(panel.keywords) for panel in panels)
    widest = max(text_size(word, size)[0] for panel in panels for word in panel.keywords)
    columns = columns_for(min(widest, 125) + 55, 2 if len(panels) == 4 else min(len(panels), 4))
    width = page_width(0.75 * TWO_COLUMNS if alone else TWO_COLUMNS)
    page, top = keyword_sheet(panels, columns, rows * pitch + foot, note, width)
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
