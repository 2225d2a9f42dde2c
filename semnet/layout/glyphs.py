"""Text as glyph outlines from our own fonts, so that a figure looks the same everywhere.

All lengths here are in em: multiply by the font size.
"""

import pathlib
import unicodedata
from bisect import bisect
from collections.abc import Callable, Iterable
from functools import cache, lru_cache
from itertools import accumulate
from typing import Any, NamedTuple

import matplotlib
import numpy as np
import regex
from matplotlib.font_manager import FontPath, findSystemFonts, get_font
from matplotlib.ft2font import FT2Font
from matplotlib.path import Path
from matplotlib.textpath import text_to_path

# Joiners shape Persian, and isolates and marks order it.
SHAPING = "\u200c\u200d\u200e\u200f\u2066\u2067\u2068\u2069"
_SIMPLIFIED_CHINESE_FACE = 2
# By file name: what goes best with our own fonts on Linux, Windows and macOS.
_PREFERRED = ("notosans", "nirmala", "leelaw", "segoe", "kohinoor", "thonburi", "sans")
_STYLED = ("bold", "italic", "oblique", "light", "thin", "black", "condensed", "mono", "medium")

LINE_HEIGHT = 1.15
_BASELINE = -0.33  # below the middle of a line
_CONDENSED = 0.9  # DejaVu Sans is wide; this is the proportion of its own condensed cut
GLYPH_SCALE = text_to_path.FONT_SCALE
GLYPHS: dict[str, Any] = {}
"""The vertices and path codes of each glyph met so far, at `GLYPH_SCALE` units to the em."""
_MISSING = "□"
_MAX_CHARACTERS = 2000

_INVISIBLE = regex.compile(
    rf"(?![\n{SHAPING}])[\p{{Cc}}\p{{Cf}}\p{{Cs}}\p{{Variation_Selector}}\ufffe\uffff]"
)
_SPACES = regex.compile(r"[^\S\n]+")
_NOT_CONDENSED = regex.compile(r"[\u0590-\u1dff\u2e80-\U0010ffff]")
# In these scripts, the words of a line bear on each other's order or spacing.
_SHAPED_WHOLE = regex.compile(rf"[\u0590-\u1dff\ufb1d-\ufefc\U00010000-\U0001ffff\p{{M}}{SHAPING}]")
_IDEOGRAPH = r"[\p{Han}\p{Hiragana}\p{Katakana}]"
_BREAKS = regex.compile(
    rf"(?<= )|(?<=\w\w[-/])(?=\w\w)|(?<={_IDEOGRAPH}|[、，；。：）])(?=\w)|(?<=\w)(?={_IDEOGRAPH})"
)


class _Run(NamedTuple):
    """Text that is shaped as one, in the units of `GLYPHS`."""

    vertices: np.ndarray
    codes: np.ndarray
    glyphs: list[tuple[str, float, float]]
    last: float
    """Where its last glyph starts."""


class Line(NamedTuple):
    """One shaped line, which starts at the origin."""

    vertices: np.ndarray
    codes: np.ndarray
    width: float
    glyphs: tuple[tuple[str, float, float], ...] = ()
    """The name in `GLYPHS` and the place of each, in the units of `GLYPHS`, before narrowing."""
    narrowing: float = 1.0


_NOTHING = Line(np.empty((0, 2)), np.empty(0, np.uint8), 0.0)


class Outline(NamedTuple):
    """Glyphs centred on the origin, the box that holds them, and each line's place in it."""

    path: Path
    width: float
    height: float
    lines: tuple[tuple[str, Line, float, float], ...]  # text, shape, left, baseline


def printable(text: object) -> str:
    """The text without what no page can show and XML can't hold. Line breaks stay."""
    spaced = _SPACES.sub(" ", str(text)[:_MAX_CHARACTERS])
    return _INVISIBLE.sub("", spaced).strip()


@lru_cache(maxsize=8192)
def _run(text: str, bold: bool) -> _Run:
    text = "".join(letter if font_for(letter, bold) else _MISSING for letter in text)
    needed = (font_for(letter, bold) for letter in text)
    font = get_font(list(dict.fromkeys([_western_font(bold), *filter(None, needed)])))
    font.set_size(GLYPH_SCALE, text_to_path.DPI)
    placed = text_to_path.get_glyphs_with_font(font, text, GLYPHS)[0]
    inked = [(name, x, y) for name, x, y, _ in placed if len(GLYPHS[name][1])]
    vertices = np.concatenate([_NOTHING.vertices, *(GLYPHS[it][0] + (x, y) for it, x, y in inked)])
    codes = np.concatenate([_NOTHING.codes, *(GLYPHS[name][1] for name, _, _ in inked)])
    # A closing vertex is arbitrary; give it its neighbour's place, so that it adds no extent.
    closing = np.flatnonzero(codes == Path.CLOSEPOLY)
    vertices[closing] = vertices[closing - 1]
    return _Run(vertices, codes, inked, placed[-1][1] if placed else 0.0)


@lru_cache(maxsize=8192)
def _line(text: str, bold: bool) -> Line:
    # Shaping is slow and words recur, so each is shaped once, with the space that ends it.
    pieces = [text] if _SHAPED_WHOLE.search(text) else [f"{word} " for word in text.split(" ")]
    runs = [_run(piece, bold) for piece in pieces]
    if not any(run.glyphs for run in runs):
        return _NOTHING
    space = _run("  ", bold).last
    starts = list(accumulate((run.last + space for run in runs[:-1]), initial=0.0))
    placed = list(zip(starts, runs, strict=True))
    vertices = np.concatenate([run.vertices + np.array([at, 0]) for at, run in placed])
    left = float(vertices[:, 0].min())
    narrowing = 1.0 if _NOT_CONDENSED.search(text) else _CONDENSED
    vertices[:, 0] = (vertices[:, 0] - left) * narrowing
    vertices /= GLYPH_SCALE
    glyphs = tuple((name, at + x - left, y) for at, run in placed for name, x, y in run.glyphs)
    codes = np.concatenate([run.codes for run in runs])
    return Line(vertices, codes, float(vertices[:, 0].max()), glyphs, narrowing)


def outline(text: str, bold: bool = False, align: float = 0.5) -> Outline:
    """Shape the text. `align` sets its lines flush left (0), centred (0.5) or right (1)."""
    return _outline(text, bold, align if "\n" in str(text) else 0.5)


@lru_cache(maxsize=4096)
def _outline(text: str, bold: bool, align: float) -> Outline:
    texts = printable(text).split("\n")
    shaped = [_line(line, bold) for line in texts]
    width = max(line.width for line in shaped)
    parts, lines = [], []
    for row, (words, line) in enumerate(zip(texts, shaped, strict=True)):
        left = (width - line.width) * align - width / 2
        baseline = ((len(texts) - 1) / 2 - row) * LINE_HEIGHT + _BASELINE
        parts.append(line.vertices + np.array([left, baseline]))
        lines.append((words, line, left, baseline))
    vertices = np.concatenate(parts)
    height = max(len(texts) * LINE_HEIGHT, 2 * float(np.abs(vertices[:, 1]).max(initial=0)))
    codes = np.concatenate([line.codes for line in shaped])
    return Outline(Path(vertices, codes if len(codes) else None), width, height, tuple(lines))


def text_size(text: str, size: float = 1.0, *, bold: bool = False) -> tuple[float, float]:
    """Width and height of the text as `draw_text` draws it, in the units of `size`."""
    shape = outline(text, bold)
    return shape.width * size, shape.height * size


def shorten(text: str, width: float, size: float = 1.0, *, bold: bool = False) -> str:
    """The text on one line no wider than `width`, ending in an ellipsis if it was cut."""
    text = " ".join(printable(text).split())
    if (whole := _line(text, bold).width * size) <= width:
        return text
    letters = regex.findall(r"\X", text)
    count = _most_that_fit(
        lambda count: _line("".join(letters[:count]) + "…", bold).width * size <= width,
        range(len(letters)),
        guess=int(len(letters) * width / (whole or 1)) - 2,
    )
    return "".join(letters[:count]).rstrip(" ,،、") + "…"


def _most_that_fit(fits: Callable[[int], bool], counts: range, guess: int) -> int:
    """The last of the counts that fits, or else the first. Shaping is slow, hence the guess."""
    count = min(max(guess, counts[0]), counts[-1])
    while count > counts[0] and not fits(count):
        count -= 1
    while count < counts[-1] and fits(count + 1):
        count += 1
    return count


def wrap(text: str, width: float, size: float = 1.0, *, lines: int = 2, bold: bool = False) -> str:
    """The text on at most `lines` lines no wider than `width`; what is left over is cut."""
    text = " ".join(printable(text).split())
    if _line(text, bold).width * size <= width:
        return text
    rows = _rows(text, width, size, lines, bold)
    return "\n".join(shorten(row, width, size, bold=bold) for row in rows)


def _rows(text: str, width: float, size: float, lines: int, bold: bool) -> list[str]:
    """A long word or the last line may be too wide."""
    pieces = [piece for piece in _BREAKS.split(text) if piece]
    letters_a_row = len(text) * width / (_line(text, bold).width * size or 1)

    def fits(count: int) -> bool:
        return _line("".join(pieces[:count]).strip(), bold).width * size <= width

    rows: list[str] = []
    while pieces and len(rows) < lines - 1:
        guess = bisect(list(accumulate(map(len, pieces))), letters_a_row)
        count = _most_that_fit(fits, range(1, len(pieces) + 1), guess)
        rows.append("".join(pieces[:count]))
        del pieces[:count]
    if pieces:
        rows.append("".join(pieces))
    return [row.strip() for row in rows]


def wrap_evenly(text: str, width: float, *, limit: float, lines: int) -> str:
    """Lines of like length, each about `width` em at most; a word may take up to `limit`."""
    text = " ".join(printable(text).split())
    length = _line(text, False).width
    if length <= width:
        return text
    needed = min(lines, int(np.ceil(length / width)))
    for trial in np.arange(length / needed, limit, 0.5):
        rows = _rows(text, trial, 1.0, needed, False)
        if all(_line(row, False).width <= trial for row in rows):
            return "\n".join(rows)
    return wrap(text, limit, lines=lines)


@cache
def _western_font(bold: bool) -> FontPath:
    name = "DejaVuSans-Bold.ttf" if bold else "DejaVuSans.ttf"
    return FontPath(str(pathlib.Path(matplotlib.get_data_path(), "fonts", "ttf", name)), 0)


@cache
def font_for(character: str, bold: bool = False) -> FontPath | None:
    if character in SHAPING or get_font(_western_font(bold)).get_char_index(ord(character)):
        return _western_font(bold)
    from noto_cjk_sans_otc import FONT_PATH

    eastern = FontPath(str(FONT_PATH), _SIMPLIFIED_CHINESE_FACE)
    if get_font(eastern).get_char_index(ord(character)):
        return eastern
    return next((font for font, codes in _installed_fonts() if ord(character) in codes), None)


@cache
def _installed_fonts() -> list[tuple[FontPath, set[int]]]:
    """The installed fonts that have outlines, best first, and the characters of each."""

    def rank(path: str) -> tuple[bool, list[bool], int, str]:
        name = pathlib.Path(path).name.lower()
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
