"""A matplotlib text that is drawn from outlines: any script, no TeX, and in SVG each glyph once."""

import math
from collections.abc import Mapping
from functools import cache
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backend_bases import RendererBase
from matplotlib.colors import to_hex, to_rgba
from matplotlib.figure import Figure
from matplotlib.path import Path
from matplotlib.text import Text
from matplotlib.transforms import Affine2D, Bbox

from semnet.layout.glyphs import GLYPH_SCALE, GLYPHS, Outline, outline, printable
from semnet.layout.palette import INK

_COMMANDS = {
    Path.MOVETO: "M%.1f %.1f",
    Path.LINETO: "L%.1f %.1f",
    Path.CURVE3: "Q%.1f %.1f %.1f %.1f",
    Path.CURVE4: "C%.1f %.1f %.1f %.1f %.1f %.1f",
    Path.CLOSEPOLY: "z",
}
_GLYPH_IDS: WeakKeyDictionary[Any, dict[str, str]] = WeakKeyDictionary()
"""For each SVG renderer, the ids of the glyphs that it has written."""
_ACROSS = {"left": 0.0, "center": 0.5, "right": 1.0}
_UP = {"bottom": 0.0, "baseline": 0.2, "center": 0.5, "center_baseline": 0.5, "top": 1.0}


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
) -> "Label":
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


class Label(Text):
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
            _write_svg_letters(renderer, shape, to_pixels, color, rim)
            return
        context = renderer.new_gc()
        context.set_snap(False)
        context.set_foreground(color, isRGBA=True)
        context.set_linewidth(rim * float(self.get_fontsize()))
        context.set_joinstyle("bevel")  # Round corners look the same at this size, and are slow.
        renderer.draw_path(context, shape.path, Affine2D(to_pixels), None if rim else color)
        context.restore()


class LabelHalos(Artist):
    """Rims around labels' letters that lie over the edges, but under the labels' circles."""

    zorder = 1.5

    def __init__(self, colors: Mapping[Label, str]) -> None:
        super().__init__()
        self.colors = colors

    def draw(self, renderer: RendererBase) -> None:
        for label, color in self.colors.items():
            if label.get_visible() and label.get_text():
                label.paint(renderer, color, rim=0.24)


def _write_svg_letters(
    renderer: Any, shape: Outline, to_pixels: np.ndarray, color: Any, rim: float
) -> None:
    """Write the letters filled or, given a `rim` in em, only a line that wide around them."""
    writer, ids = renderer.writer, _GLYPH_IDS.setdefault(renderer, {})
    for _, line, _, _ in shape.lines:
        for glyph, _, _ in line.glyphs:
            if glyph not in ids:
                ids[glyph] = f"g{len(ids)}"
                writer.start("defs")
                writer.element("path", id=ids[glyph], d=_path_data(glyph))
                writer.end("defs")

    (a, c, x), (b, d, y) = (to_pixels[:2] / (GLYPH_SCALE, GLYPH_SCALE, 1)).tolist()
    place = f"matrix({a:.5g} {-b:.5g} {c:.5g} {-d:.5g} {x:.2f} {renderer.height - y:.2f})"
    paint = f"fill:{to_hex(color)};opacity:{color[3]:g}"
    if rim:
        paint = f"fill:none;stroke:{to_hex(color)};stroke-width:{rim * GLYPH_SCALE:g}"
    writer.start("g", transform=place, style=paint)
    for _, line, left, baseline in shape.lines:
        start = f"{left * GLYPH_SCALE:.1f} {baseline * GLYPH_SCALE:.1f}"
        writer.start("g", transform=f"matrix({line.narrowing:g} 0 0 1 {start})")
        for glyph, across, up in line.glyphs:
            raised = {"y": f"{up:.1f}"} if up else {}
            writer.start("use", {"xlink:href": f"#{ids[glyph]}", "x": f"{across:.1f}", **raised})
            writer.end()
        writer.end("g")
    if not rim:
        _write_searchable(writer, shape)
    writer.end("g")


def _write_searchable(writer: Any, shape: Outline) -> None:
    """Lay invisible text over the outlines, to be found, copied and read aloud."""
    text = "".join(
        line if line.endswith(("-", "/")) or line[-1:] >= "\u2e80" else line + " "
        for line, *_ in shape.lines
    )
    attributes = {
        "transform": "scale(1 -1)",
        "y": f"{GLYPH_SCALE / 3:.0f}",
        "font-size": f"{GLYPH_SCALE:g}",
        "text-anchor": "middle",
        "textLength": f"{shape.width * GLYPH_SCALE:.0f}",
        "lengthAdjust": "spacingAndGlyphs",
        "fill-opacity": "0",
    }
    writer.element("text", text.strip(), attrib=attributes)


@cache
def _path_data(glyph: str) -> str:
    vertices, codes = GLYPHS[glyph]
    commands, at = [], 0
    while at < len(codes):
        commands.append(_COMMANDS[codes[at]])
        at += Path.NUM_VERTICES_FOR_CODE[codes[at]]
    return "".join(commands) % tuple(vertices[codes != Path.CLOSEPOLY].ravel().tolist())
