"""Heat maps of how far the networks of different settings agree."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib import colormaps
from matplotlib.collections import PolyCollection
from matplotlib.figure import Figure

from semnet.layout.glyphs import shorten, text_size
from semnet.layout.palette import INK, MUTED
from semnet.messages import commas, say
from semnet.output.plots.legend import Legend
from semnet.output.plots.lettering import draw_text
from semnet.output.plots.look import (
    MARGIN,
    SMALL,
    TWO_COLUMNS,
    figure_options,
    house_style,
    page_width,
)
from semnet.output.plots.style import add_axes

_LARGEST_CELL, _SMALLEST_CELL = 34.0, 14.0
_DEPTH = 0.87  # of a ramp, whose end is too dark


@house_style()
def agreement_figure(
    settings: Sequence[tuple[str, str]],
    above: np.ndarray,
    below: np.ndarray,
    names: Mapping[str, str],
) -> Figure:
    """One square over the (window, measure) settings, with a different index in each half.

    `names` says what the halves "above" and "below" the diagonal show.
    """
    count = len(settings)
    measure_room = max(text_size(measure, SMALL)[0] for _, measure in settings) + 8
    side = MARGIN + measure_room + 12
    natural = float(np.clip((TWO_COLUMNS - side - MARGIN) / count, _SMALLEST_CELL, _LARGEST_CELL))
    legend = Legend(page_width(max(side + natural * count + MARGIN, TWO_COLUMNS / 2)))
    named = (legend.width - side - MARGIN) / count >= 1.16 * SMALL
    if not named:
        measure_room, side = 0, MARGIN + 12
    cell = (legend.width - side - MARGIN) / count
    ramps = ("Greys", "Greys") if figure_options().greyscale else ("Blues", "Oranges")
    numbered = cell > _SMALLEST_CELL - 0.5
    if not numbered:
        for half, ramp in zip((say("Above"), say("Below")), ramps, strict=True):
            colors = list(colormaps[ramp](np.linspace(0, _DEPTH, 40)))
            legend.add_scale(half, colors, {0: "0", 0.5: "0.5", 1: "1"})
    measures = commas(dict.fromkeys(measure for _, measure in settings))
    legend.add_note(
        say("Above the diagonal: {above}. Below it: {below}. 1 is full agreement.", **names),
        "" if named else say("Within each window: {measures}.", measures=measures),
    )
    figure = legend.figure(side + cell * count + 4)
    axes = add_axes(figure, left=side, bottom=legend.height + 4, right=MARGIN, top=side)
    axes.set(xlim=(0, count), ylim=(count, 0))
    axes.set_axis_off()
    upper = np.triu(np.ones((count, count), bool), 1)
    values = np.where(upper, above, np.where(upper.T, below, np.nan))
    for half_cells, ramp in zip((upper, upper.T), ramps, strict=True):
        rows, columns = np.nonzero(half_cells & np.isfinite(values))
        squares = np.column_stack([columns, rows])[:, None] + [(0, 0), (1, 0), (1, 1), (0, 1)]
        fills = colormaps[ramp](_DEPTH * np.clip(values[rows, columns], 0, 1))
        axes.add_collection(PolyCollection(list(squares), facecolors=fills, ec="white", lw=0.4))
    for row, column in np.argwhere(np.isfinite(values) & numbered):
        value = values[row, column]
        text, ink = f"{round(value, 2) + 0:.2f}", "white" if value > 0.72 else INK
        text = text if cell > 19 else text.replace("0.", ".").replace("1.00", "1")
        draw_text(axes, column + 0.5, row + 0.5, text, size=SMALL, color=ink)

    windows = [window for window, _ in settings]
    for at, (window, measure) in enumerate(settings):
        if named:
            draw_text(axes, 0, at + 0.5, measure, size=SMALL, ha="right", offset=(-4, 0))
            draw_text(axes, at + 0.5, 0, measure, size=SMALL, ha="left", rotation=90, offset=(0, 4))
        if at == windows.index(window):
            length, away = windows.count(window), measure_room + 7
            room = length * cell - 2
            if text_size(window, SMALL, bold=True)[0] > room:  # "window 5" is then "5"
                window = shorten(window.rpartition(" ")[2], room, SMALL, bold=True)
            look: dict[str, Any] = {"size": SMALL, "bold": True, "color": MUTED}
            draw_text(axes, 0, at + length / 2, window, rotation=90, offset=(-away, 0), **look)
            draw_text(axes, at + length / 2, 0, window, offset=(0, away), **look)
            if at:
                axes.axhline(at, color="white", linewidth=min(2.5, cell / 5))
                axes.axvline(at, color="white", linewidth=min(2.5, cell / 5))
    return figure
