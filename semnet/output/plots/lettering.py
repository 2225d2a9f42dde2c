"""A matplotlib text that is drawn from outlines: any script, no TeX, no installed fonts."""

import math
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backend_bases import RendererBase
from matplotlib.colors import to_rgba
from matplotlib.figure import Figure
from matplotlib.text import Text
from matplotlib.transforms import Affine2D, Bbox

from semnet.layout.glyphs import Outline, outline, printable
from semnet.layout.palette import INK
from semnet.output.plots.svg_letters import write_letters

_ACROSS = {"left": 0.0, "center": 0.5, "right": 1.0}
_UP = {"bottom": 0.0, "baseline": 0.2, "center": 0.5, "center_baseline": 0.5, "top": 1.0}


class _Unclipped(Artist):
    def set_clip_path(self, path: Any, transform: Any = None) -> None:
        """Letters are never clipped, and axes would work out a path for each label."""


class Label(_Unclipped, Text):
    """Text whose extent is the same in every format. It rotates about its anchor."""

    offset: tuple[float, float] = (0.0, 0.0)
    halo: Any = None

    def _outline(self) -> Outline:
        bold = self.get_fontweight() == "bold"
        return outline(self.get_text(), bold, _ACROSS[self.get_horizontalalignment()])

    def _to_pixels(self, shape: Outline) -> np.ndarray:
        """The matrix that aligns, scales, rotates, offsets and places the outline."""
        across = (0.5 - _ACROSS[self.get_horizontalalignment()]) * shape.width
        up = (0.5 - _UP[self.get_verticalalignment()]) * shape.height
        point, angle = self.figure.dpi / 72, math.radians(self.get_rotation())
        em = point * float(self.get_fontsize())
        cos, sin = em * math.cos(angle), em * math.sin(angle)
        x, y = self.get_transform().transform(self.get_unitless_position()).tolist()
        x += cos * across - sin * up + point * self.offset[0]
        y += sin * across + cos * up + point * self.offset[1]
        return np.array([[cos, -sin, x], [sin, cos, y], [0, 0, 1]])

    def get_window_extent(self, renderer: Any = None, dpi: float | None = None) -> Bbox:
        shape = self._outline()
        x, y = shape.width / 2, shape.height / 2
        to_pixels = Affine2D(self._to_pixels(shape))
        corners = to_pixels.transform([(-x, -y), (-x, y), (x, -y), (x, y)])
        return Bbox([corners.min(axis=0), corners.max(axis=0)])

    def draw(self, renderer: RendererBase) -> None:
        if self.get_visible() and self._outline().width:
            if self.halo is not None:
                self.paint(renderer, self.halo, rim=0.2)
            self.paint(renderer, self.get_color(), self.get_alpha())
        self.stale = False

    def paint(
        self, renderer: Any, color: Any, alpha: float | None = None, rim: float = 0.0
    ) -> None:
        """Fill the letters or, given a `rim` in em, only draw a line that wide around them."""
        shape, color = self._outline(), to_rgba(color, alpha)
        to_pixels = self._to_pixels(shape)
        if hasattr(renderer, "writer"):
            write_letters(renderer, shape, to_pixels, color, rim)
            return
        context = renderer.new_gc()
        context.set_snap(False)
        context.set_foreground(color, isRGBA=True)
        context.set_linewidth(rim * float(self.get_fontsize()))
        context.set_joinstyle("round")
        renderer.draw_path(context, shape.path, Affine2D(to_pixels), None if rim else color)
        context.restore()


class Clearing(_Unclipped):
    """A rim around a label's letters that lies over the edges, but under the label's circle."""

    zorder = 1.5

    def __init__(self, label: Label, color: str) -> None:
        super().__init__()
        self.label, self.color = label, color

    def draw(self, renderer: RendererBase) -> None:
        if self.label.get_visible() and self.label.get_text():
            self.label.paint(renderer, self.color, rim=0.24)


def draw_text(
    target: Axes | Figure,
    x: float,
    y: float,
    text: str,
    *,
    size: float = 8.0,
    color: Any = INK,
    ha: str = "center",
    va: str = "center",
    bold: bool = False,
    halo: Any = None,
    offset: tuple[float, float] = (0.0, 0.0),
    **properties: Any,
) -> Label:
    """Draw any text, literally, at data coordinates of axes or at fractions of a figure.

    `size` and `offset` are in points, and `halo` is the colour of a rim around the letters.
    Other `Text` properties, such as `transform`, `rotation` and `zorder`, pass through.
    """
    properties = {"zorder": 5, "clip_on": False, "usetex": False, "parse_math": False} | properties
    label = Label(x, y, printable(text), color=color, ha=ha, va=va, size=size, **properties)
    label.set_fontweight("bold" if bold else "normal")
    label.offset, label.halo = offset, halo
    target.add_artist(label)
    return label
