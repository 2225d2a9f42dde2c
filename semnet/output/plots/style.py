"""What all figures share: the page, colours, lettering and label placing.

Draw words with `draw_text`, `draw_tick_labels` or `draw_axis_title`, never with matplotlib's own
text, which needs installed fonts and reads `$` as TeX, and pass our own words through `say`.
Use `tint` in place of transparency, which EPS lacks. Decorate a figure's function with
`@house_style()`, so that the caller's rcParams neither shape the figure nor change.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.backend_bases import RendererBase
from matplotlib.collections import Collection
from matplotlib.colors import to_rgba_array
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Patch
from matplotlib.text import Text
from matplotlib.ticker import MaxNLocator

from semnet.layout.glyphs import shorten, text_size, wrap
from semnet.layout.palette import ACCENT, CONTRAST, INK, MUTED, NEUTRAL, RULE, shade, tint
from semnet.output.plots.lettering import draw_text
from semnet.output.plots.look import MARGIN, SMALL, figure_options, house_style, page_width
from semnet.output.plots.placing import place_labels
from semnet.output.plots.saving import render
from semnet.translation import say

__all__ = [
    "ACCENT",
    "CONTRAST",
    "INK",
    "MARGIN",
    "MUTED",
    "NEUTRAL",
    "RULE",
    "SMALL",
    "add_axes",
    "axes_width",
    "draw_axis_title",
    "draw_text",
    "draw_tick_labels",
    "house_style",
    "new_figure",
    "page_width",
    "place_labels",
    "round_ticks",
    "say",
    "shade",
    "shorten",
    "text_size",
    "tint",
    "wrap",
]

_COLORED: dict[type, tuple[str, ...]] = {
    Text: ("color",),
    Line2D: ("color", "markerfacecolor", "markeredgecolor"),
    Patch: ("facecolor", "edgecolor"),
    Collection: ("facecolor", "edgecolor"),
}


class _Page(Figure):
    greyscale = False

    def draw(self, renderer: RendererBase) -> None:
        if self.greyscale:
            _turn_grey(self)
        super().draw(renderer)

    def _repr_png_(self) -> bytes:
        """Show in a notebook even where pyplot was never imported."""
        return render(self, "png", dpi=130)


def _turn_grey(figure: Figure) -> None:
    """Give every mark the grey that is as light as its colour."""
    for kind, names in _COLORED.items():
        for artist in figure.findobj(kind):
            for name in names:
                colors = to_rgba_array(getattr(artist, f"get_{name}")()).copy()
                if np.ptp(colors[:, :3], axis=1).any():
                    colors[:, :3] = (colors[:, :3] @ [0.299, 0.587, 0.114])[:, None]
                    artist.set(**{name: colors if kind is Collection else tuple(colors[0])})


def new_figure(width: float, height: float) -> Figure:
    """A white figure, sized in points, that pyplot knows nothing of."""
    figure = _Page(figsize=(width / 72, height / 72), dpi=150, facecolor="white")
    figure.set_layout_engine("none")
    figure.greyscale = figure_options().greyscale
    return figure


def add_axes(figure: Figure, *, left: float, bottom: float, right: float, top: float) -> Axes:
    """Axes that leave these margins, in points, to the edges of the figure."""
    width, height = figure.get_size_inches() * 72
    inner = (width - left - right) / width, (height - bottom - top) / height
    return figure.add_axes((left / width, bottom / height, *inner))


def axes_width(axes: Axes) -> float:
    """In points."""
    return axes.bbox.width * 72 / axes.figure.dpi


def round_ticks(most: int, *, integer: bool = False) -> MaxNLocator:
    """At most so many steps, of 1, 2 or 5 times a power of ten."""
    return MaxNLocator(most, steps=[1, 2, 5, 10], integer=integer)


def draw_tick_labels(
    axes: Axes, positions: Sequence[float], texts: Sequence[str], **style: Any
) -> None:
    """Users' text in place of the tick labels on the left."""
    axes.set_yticks([])
    place: dict[str, Any] = {
        "ha": "right",
        "offset": (-4, 0),
        "transform": axes.get_yaxis_transform(),
    }
    for position, text in zip(positions, texts, strict=True):
        draw_text(axes, 0, position, text, **place | style)


def draw_axis_title(axes: Axes, name: str, title: str, away: float, **style: Any) -> None:
    """The title of the "x" or "y" axis, with its middle `away` points from the axis."""
    place: dict[str, Any] = {"offset": (0, -away)} if name == "x" else {"offset": (-away, 0)}
    x, y, rotation = (0.5, 0.0, 0) if name == "x" else (0.0, 0.5, 90)
    draw_text(axes, x, y, title, transform=axes.transAxes, rotation=rotation, **place | style)
