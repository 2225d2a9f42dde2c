"""The legend under a figure (its themes, a key, a colour scale), and a grid of panels above it."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle

from semnet.layout.glyphs import shorten, text_size, wrap
from semnet.layout.palette import INK, MUTED, NEUTRAL, RULE
from semnet.layout.sizes import MAX_LISTED
from semnet.messages import say, sentences
from semnet.output.plots.lettering import draw_text
from semnet.output.plots.look import MARGIN, SMALL, page_width
from semnet.output.plots.style import (
    add_axes,
    draw_badge,
    draw_shapes,
    marks_of,
    new_figure,
    rim_color,
)
from semnet.output.plots.words import leading_terms, native_commas

HEADING = 18.0
"""The height of a panel's heading, in points."""
_ROW, _HEAD, _GUTTER = 12.0, 16.0, 20.0
_LEAST_NAME = 95.0


class Sample(NamedTuple):
    """An item of a key. `draw` takes the axes, and the x and y of the mark's middle."""

    text: str
    draw: Callable[..., Any] | None = None
    width: float = 0.0
    height: float = 0.0


def shape_sample(text: str, radius: float, color: str, shape: int = 0, rim: str = "none") -> Sample:
    def draw(axes: Axes, x: float, y: float) -> None:
        look = {"facecolors": color, "edgecolors": rim, "linewidths": 0.5}
        draw_shapes(axes, np.array([complex(x, y)]), np.array([radius]), [shape], **look)

    return Sample(text, draw, 2 * radius, 2 * radius)


def line_sample(text: str, thickness: float, style: Any = "solid", color: Any = MUTED) -> Sample:
    def draw(axes: Axes, x: float, y: float) -> None:
        look = {"linewidth": thickness, "linestyle": style, "solid_capstyle": "butt"}
        axes.plot([x - 8, x + 8], [y, y], color=color, **look)

    return Sample(text, draw, 16, thickness)


def bar_sample(text: str, look: dict[str, Any]) -> Sample:
    def draw(axes: Axes, x: float, y: float) -> None:
        axes.add_artist(Rectangle((x - 6, y - 3), 12, 6, **look))

    return Sample(text, draw, 12)


class Legend:
    """Parts are added from the top down, and `figure` then makes a page with room for them.

    All lengths are in points.
    """

    def __init__(self, width: float | None = None) -> None:
        self.width = width or page_width()
        self.room = self.width - 2 * MARGIN
        self.height = 0.0
        """So far."""
        self._steps: list[Callable[[Axes], Any]] = []

    def figure(self, height: float) -> Figure:
        """A page with `height` points above the legend. `self.height` is then the legend's."""
        self.height += 5
        figure = new_figure(self.width, height + self.height)
        axes = add_axes(figure, left=0, bottom=0, right=0, top=height)
        axes.set(xlim=(0, self.width), ylim=(self.height, 0))
        axes.set_axis_off()
        for step in self._steps:
            step(axes)
        return figure

    def _write(self, x: float, y: float, text: str, **style: Any) -> None:
        if text:
            look: dict[str, Any] = {"size": SMALL, "color": MUTED, "ha": "left", **style}
            self._steps.append(lambda axes: draw_text(axes, x, y, text, **look))

    def _place(self, sample: Sample, x: float, y: float) -> None:
        """A sample without a mark is the title of those after it."""
        if sample.draw:
            self._steps.append(partial(sample.draw, x=x + sample.width / 2, y=y))
            self._write(x + sample.width + 3, y, sample.text)
        else:
            self._write(x, y, sample.text, color=INK)

    def _rule(self, left: float, right: float, y: float) -> None:
        self._steps.append(lambda axes: axes.plot([left, right], [y, y], color=RULE, linewidth=0.5))

    def add_note(self, *notes: str) -> "Legend":
        if text := wrap(sentences(notes), self.room, SMALL, lines=40):
            self._write(MARGIN, self.height + 3, text, va="top")
            self.height += text_size(text, SMALL)[1] + 4
        return self

    def add_themes(
        self,
        communities: pd.DataFrame,
        remarks: Mapping[str, Sequence[str]] | None = None,
        *,
        colored: bool = True,
        shaped: bool = True,
    ) -> "Legend":
        """A list of the largest themes. `remarks` are further columns, by their headings."""
        themes, marks = communities.head(MAX_LISTED), marks_of(communities)
        shaped = shaped and bool(marks["shape"].any())
        remarks = {heading: list(cells)[:MAX_LISTED] for heading, cells in (remarks or {}).items()}
        widths = [
            max(text_size(text, SMALL)[0] for text in (heading, *cells)) + 6
            for heading, cells in remarks.items()
        ]
        indent, size = 14 + 12 * shaped, 7.5 if self.width > 300 else SMALL
        fitting = int((self.room + _GUTTER) // (indent + _LEAST_NAME + sum(widths) + _GUTTER))
        columns = max(1, min(fitting, len(themes), 2 if len(themes) <= 12 else 3))
        rows, column = -(-len(themes) // columns), (self.room + _GUTTER) / columns - _GUTTER
        room = column - indent - sum(widths)
        names = [
            fitted_name(label, room, size, 2 if rows <= 15 else 1) for label in themes["label"]
        ]
        heights = [
            max(text_size(name, size)[1] for name in names[row::rows]) + 3.4 for row in range(rows)
        ]
        middles = self.height + _HEAD + np.cumsum(heights) - np.array(heights) / 2
        rights = column - np.cumsum([0, *widths[:0:-1]])[::-1]
        for at, (number, name) in enumerate(zip(themes["community"], names, strict=True)):
            left, y = MARGIN + at // rows * (column + _GUTTER), middles[at % rows]
            if at % rows == 0:
                self._write(left, self.height + 8, say("Theme"))
                self._rule(left, left + column, self.height + _HEAD - 2)
            for right, (heading, cells) in zip(rights, remarks.items(), strict=False):
                self._write(left + right, self.height + 8, heading * (at % rows == 0), ha="right")
                self._write(left + right, y, cells[at], ha="right")
            color = marks["color"][number] if colored else NEUTRAL
            self._steps.append(partial(draw_badge, x=left + 5, y=y, number=number, color=color))
            if shaped:
                shape, rim = marks["shape"][number], rim_color(color)
                self._place(shape_sample("", 3.2, color, shape, rim), left + 14.3, y)
            self._write(left + indent, y, name, size=size, color=INK)
        self.height += _HEAD + sum(heights) + 2
        self._rule(MARGIN, self.width - MARGIN, self.height)
        self.height += 3
        if (more := len(communities) - MAX_LISTED) > 0:
            self.add_note(say("Smaller themes that are not listed: {count:,}.", count=more))
        return self

    def add_key(self, *groups: Sequence[Sample]) -> "Legend":
        """Samples in lines. A group is split only if it is too long for a line."""
        lines: list[list[tuple[float, Sample]]] = [[]]
        x = 0.0
        for group in groups:
            spans = [
                one.width + 3 * bool(one.draw) + text_size(one.text, SMALL)[0] for one in group
            ]
            for at, (sample, span) in enumerate(zip(group, spans, strict=True)):
                if x and x + (span if at else sum(spans) + 8 * len(spans) - 8) > self.room:
                    lines.append([])
                    x = 0.0
                lines[-1].append((MARGIN + x, sample))
                x += span + 8
            x += 12 * bool(group)
        for line in filter(None, lines):
            height = max(_ROW, *(sample.height + 3 for _, sample in line))
            y = self.height + height / 2
            for x, sample in line:
                self._place(sample, x, y)
            self.height += height
        return self

    def add_scale(self, title: str, colors: Sequence[Any], ticks: Mapping[float, str]) -> "Legend":
        """A bar of these colours, with the text of each tick at its share of the bar's length."""
        beside = text_size(title, SMALL)[0] + 14
        if beside + 150 > self.room:
            self._write(MARGIN, self.height + 7, title, color=INK)
            self.height, beside = self.height + 10, 8
        else:
            self._write(MARGIN, self.height + 8, title, color=INK)
        left, top, length = MARGIN + beside, self.height + 4, min(220, self.room - beside - 10)
        starts = left + length * np.arange(len(colors)) / len(colors)
        end = left + length
        bands = [[(x, top), (end, top), (end, top + 8), (x, top + 8)] for x in starts]
        bar = PolyCollection(bands, facecolors=colors, linewidths=0)
        self._steps.append(lambda axes: axes.add_collection(bar, autolim=False))
        marked = left + length * np.array(list(ticks))
        self._steps.append(lambda axes: axes.vlines(marked, top + 8, top + 10.5, MUTED, lw=0.5))
        for x, text in zip(marked, ticks.values(), strict=True):
            self._write(x, top + 16, text, ha="center")
        self.height += 26
        return self


def fitted_name(label: str, width: float, size: float, lines: int) -> str:
    """A theme's label, with fewer of its terms rather than one cut short."""
    for terms in range(str(label).count(", ") + 1, 0, -1):
        name = wrap(native_commas(leading_terms(label, terms)), width, size, lines=lines)
        if "…" not in name:
            break
    return name


def columns_for(least: float, most: int) -> int:
    """How many panels of at least this width fit across the page, up to `most`."""
    return max(1, min(most, int((page_width() - MARGIN) // (least + MARGIN))))


def panel_width(columns: int, width: float | None = None) -> float:
    return ((width or page_width()) - MARGIN) / columns - MARGIN


class PanelGrid:
    """A figure of equal panels. Lengths are in points, and `height` includes a panel's heading."""

    def __init__(self, panels: int, columns: int, height: float, legend: Legend) -> None:
        self.figure = legend.figure(-(-panels // columns) * height + 4)
        self.columns, self.height = columns, height
        self.width = panel_width(columns, legend.width)

    def _corner(self, panel: int) -> tuple[float, float]:
        row, column = divmod(panel, self.columns)
        return MARGIN + column * (self.width + MARGIN), 4 + row * self.height

    def axes(
        self, panel: int, *, left: float = 0, bottom: float = 0, right: float = 0, top: float = 0
    ) -> Axes:
        x, y = self._corner(panel)
        return add_axes(
            self.figure,
            left=x + left,
            bottom=self.figure.get_figheight() * 72 - y - self.height + bottom,
            right=self.figure.get_figwidth() * 72 - x - self.width + right,
            top=y + top,
        )

    def head(self, panel: int, title: str, detail: str = "", size: float = 8.5) -> None:
        """Write a panel's title and, if there is room after it, a detail."""
        (x, y), width = self._corner(panel), self.width
        title = shorten(title, width, size, bold=True)
        draw_text(self.figure, 0, 1, title, size=size, bold=True, ha="left", offset=(x, -y - 9))
        used = text_size(title, size, bold=True)[0] + 6
        if detail and used + text_size(detail, SMALL)[0] <= width:
            place = (x + used, -y - 9.5)
            draw_text(self.figure, 0, 1, detail, size=SMALL, color=MUTED, ha="left", offset=place)
