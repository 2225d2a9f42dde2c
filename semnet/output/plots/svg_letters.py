"""Letters in SVG: each glyph's outline is written once, and then only referred to."""

from functools import cache, lru_cache
from html import escape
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


def takes_markup(renderer: Any) -> bool:
    """Whether it writes SVG, and we can reach its file. Element by element is ten times slower."""
    writer = getattr(renderer, "writer", None)
    return hasattr(writer, "_XMLWriter__flush") and hasattr(writer, "_XMLWriter__write")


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
    ids = vars(renderer).setdefault("_letter_ids", {})
    definitions, body = "", ""
    for _, line, left, baseline in shape.lines:
        start = f"{left * GLYPH_SCALE:.1f} {baseline * GLYPH_SCALE:.1f}"
        body += f'<g transform="matrix({line.narrowing:g} 0 0 1 {start})">'
        for glyph, across, up in line.glyphs:
            if glyph not in ids:
                ids[glyph] = f"g{len(ids)}"
                definitions += f'<defs><path id="{ids[glyph]}" d="{_path_data(glyph)}"/></defs>\n'
            body += f'<use xlink:href="#{ids[glyph]}" x="{across:.1f}" y="{up:.1f}"/>'
        body += "</g>"

    (a, c, x), (b, d, y) = (to_pixels[:2] / (GLYPH_SCALE, GLYPH_SCALE, 1)).tolist()
    place = f"matrix({a:.5g} {-b:.5g} {c:.5g} {-d:.5g} {x:.2f} {renderer.height - y:.2f})"
    if rim:
        paint = f"fill:none;stroke:{_hex(color)};stroke-width:{rim * GLYPH_SCALE:g}"
    else:
        paint, body = f"fill:{_hex(color)};opacity:{color[3]:g}", body + _searchable(shape)
    renderer.writer._XMLWriter__flush()
    renderer.writer._XMLWriter__write(
        f'{definitions}<g transform="{place}" style="{paint}">{body}</g>\n'
    )


def _searchable(shape: Outline) -> str:
    """Invisible text over the outlines, to be found, copied and read aloud."""
    text = "".join(
        line if line.endswith(("-", "/")) or line[-1:] >= "\u2e80" else line + " "
        for line, *_ in shape.lines
    )
    return (
        f'<text transform="scale(1 -1)" y="{GLYPH_SCALE / 3:.0f}" font-size="{GLYPH_SCALE:g}" '
        f'text-anchor="middle" textLength="{shape.width * GLYPH_SCALE:.0f}" '
        f'lengthAdjust="spacingAndGlyphs" fill-opacity="0">{escape(text.strip(), False)}</text>'
    )
