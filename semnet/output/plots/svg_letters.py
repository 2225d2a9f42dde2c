"""Letters in SVG: each glyph's outline is written once, and then only referred to."""

from functools import cache, lru_cache
from typing import Any

import numpy as np
from matplotlib.colors import to_hex
from matplotlib.path import Path

from semnet.layout.glyphs import GLYPH_SCALE, GLYPHS, Outline

_COMMANDS = {
    Path.MOVETO: "M%.1f %.1f",
    Path.LINETO: "L%.1f %.1f",
    Path.CURVE3: "Q%.1f %.1f %.1f %.1f",
    Path.CURVE4: "C%.1f %.1f %.1f %.1f %.1f %.1f",
    Path.CLOSEPOLY: "z",
}
_hex = lru_cache(maxsize=256)(to_hex)


@cache
def _path_data(glyph: str) -> str:
    vertices, codes = GLYPHS[glyph]
    commands, at = [], 0
    while at < len(codes):
        commands.append(_COMMANDS[codes[at]])
        at += Path.NUM_VERTICES_FOR_CODE[codes[at]]
    return "".join(commands) % tuple(vertices[codes != Path.CLOSEPOLY].ravel().tolist())


def write_letters(
    renderer: Any, shape: Outline, to_pixels: np.ndarray, color: tuple[float, ...], rim: float
) -> None:
    """Write the letters filled or, given a `rim` in em, only a line that wide around them."""
    writer, ids = renderer.writer, vars(renderer).setdefault("_letter_ids", {})
    for _, line, _, _ in shape.lines:
        for glyph, _, _ in line.glyphs:
            if glyph not in ids:
                ids[glyph] = f"g{len(ids)}"
                writer.start("defs")
                writer.element("path", id=ids[glyph], d=_path_data(glyph))
                writer.end("defs")

    (a, c, x), (b, d, y) = (to_pixels[:2] / (GLYPH_SCALE, GLYPH_SCALE, 1)).tolist()
    place = f"matrix({a:.5g} {-b:.5g} {c:.5g} {-d:.5g} {x:.2f} {renderer.height - y:.2f})"
    paint = f"fill:{_hex(color)};opacity:{color[3]:g}"
    if rim:
        paint = f"fill:none;stroke:{_hex(color)};stroke-width:{rim * GLYPH_SCALE:g}"
    writer.start("g", transform=place, style=paint)
    for _, line, left, baseline in shape.lines:
        start = f"{left * GLYPH_SCALE:.1f} {baseline * GLYPH_SCALE:.1f}"
        writer.start("g", transform=f"matrix({line.narrowing:g} 0 0 1 {start})")
        for glyph, across, up in line.glyphs:
            writer.start("use", {"xlink:href": f"#{ids[glyph]}"}, x=f"{across:.1f}", y=f"{up:.1f}")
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
