"""Which font draws a character: one that comes with semnet or, failing that, the machine's."""

import unicodedata
from collections.abc import Iterable
from functools import cache
from pathlib import Path

import matplotlib
from matplotlib.font_manager import FontPath, findSystemFonts, get_font
from matplotlib.ft2font import FT2Font

# Joiners shape Persian, and isolates and marks order it.
SHAPING = "\u200c\u200d\u200e\u200f\u2066\u2067\u2068\u2069"
_SIMPLIFIED_CHINESE_FACE = 2
# By file name: what goes best with our own fonts on Linux, Windows and macOS.
_PREFERRED = ("notosans", "nirmala", "leelaw", "segoe", "kohinoor", "thonburi", "sans")
_STYLED = ("bold", "italic", "oblique", "light", "thin", "black", "condensed", "mono", "medium")


@cache
def western_font(bold: bool) -> FontPath:
    name = "DejaVuSans-Bold.ttf" if bold else "DejaVuSans.ttf"
    return FontPath(str(Path(matplotlib.get_data_path(), "fonts", "ttf", name)), 0)


@cache
def font_for(character: str, bold: bool = False) -> FontPath | None:
    if character in SHAPING or get_font(western_font(bold)).get_char_index(ord(character)):
        return western_font(bold)
    from noto_cjk_sans_otc import FONT_PATH

    eastern = FontPath(str(FONT_PATH), _SIMPLIFIED_CHINESE_FACE)
    if get_font(eastern).get_char_index(ord(character)):
        return eastern
    return next((font for font, codes in _machine_fonts() if ord(character) in codes), None)


@cache
def _machine_fonts() -> list[tuple[FontPath, set[int]]]:
    """The installed fonts that have outlines, best first, and the characters of each."""

    def rank(path: str) -> tuple[bool, list[bool], int, str]:
        name = Path(path).name.lower()
        preferred = [word not in name for word in _PREFERRED]
        return any(word in name for word in _STYLED), preferred, len(name), path

    fonts: list[tuple[FontPath, set[int]]] = []
    covered: set[int] = set()
    for path in sorted(findSystemFonts(), key=rank):
        try:
            font = FT2Font(path)
        except (OSError, RuntimeError):  # damaged, or only bitmaps
            continue
        if font.scalable and not font.num_fixed_sizes and "lastresort" not in path.lower():
            codes = font.get_charmap().keys() - covered
            covered |= codes
            fonts.append((FontPath(path, 0), codes))
    return fonts


def missing_letters(texts: Iterable[str]) -> dict[str, str]:
    """For each script that no font has, by its name, a letter of it from these texts."""
    missing: dict[str, str] = {}
    for letter in sorted(set("".join(texts)) - set("\n")):
        if font_for(letter) is None:
            written = unicodedata.category(letter)[0] in "LMN"
            script = unicodedata.name(letter, "").partition(" ")[0].title() if written else ""
            if script not in missing or not missing[script].isalpha():
                missing[script] = letter
    return missing
