"""The glyphs that a report carries for a reader whose computer has no font for its script."""

import base64
import io
from collections import Counter
from functools import lru_cache

import regex

from semnet.layout.glyphs import font_for

MOST_CHARACTERS = 2500
"""Of one script, at about 260 bytes each. The rarest of the passages are left to the computer."""
_SCRIPTS = {
    "Carried CJK": ("中", regex.compile("[\u2e80-\ud7ff\uf900-\ufaff\uff00-\uffef]")),
    "Carried Arabic": ("ب", regex.compile("[\u0600-\u06ff\u200c]")),
}
"""By the family's name in the style sheet: a letter that finds the font, and all that it serves."""


def carried_fonts(page: str, labels: str) -> list[tuple[str, str]]:
    """Each family that the page needs, as WOFF in base 64. Those of the labels are always in it."""
    fonts = []
    for family, (letter, pattern) in _SCRIPTS.items():
        counts = Counter(pattern.findall(page))
        commonest = sorted(counts, key=lambda one: (-counts[one], one))[:MOST_CHARACTERS]
        if any(map(str.isalpha, commonest)):
            needed = "".join(sorted({*commonest, *pattern.findall(labels)}))
            fonts.append((family, _subset(letter, needed)))
    return fonts


@lru_cache(maxsize=4)
def _subset(letter: str, characters: str) -> str:
    from fontTools import subset
    from fontTools.ttLib import TTFont

    source = font_for(letter)
    assert source is not None
    # Arabic letters take their shapes from the layout tables, which ideographs can do without.
    options = subset.Options(hinting=False, desubroutinize=True, name_IDs=[0, 1, 2, 13, 14])
    options.drop_tables += ["FFTM", "MATH", "vhea", "vmtx", "VORG", "BASE"]
    options.drop_tables += ["GSUB", "GPOS"] * (letter == "中")
    how = {"lazy": True, "recalcBBoxes": False, "recalcTimestamp": False}
    with TTFont(source.path, fontNumber=source.face_index, **how) as font:
        subsetter = subset.Subsetter(options)
        subsetter.populate(text=characters)
        subsetter.subset(font)
        font.flavor = "woff"
        font.save(written := io.BytesIO())
    return base64.b64encode(written.getvalue()).decode()
