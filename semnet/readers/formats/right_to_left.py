"""A right-to-left line of a PDF, in the order in which it is read."""

import re
import unicodedata
from collections.abc import Sequence
from itertools import groupby, pairwise

_KINDS = {"R": "R", "AL": "R", "L": "L", "EN": "N", "AN": "N", "CS": ",", "ES": ","}
_BACKWARD_LIGATURE = re.compile("[اآأإ]ل|هللا?")
_BRACKETS = {"(": "()", ")": "()", "[": "[]", "]": "[]", "«": "«»", "»": "«»"}
_BRACKET = re.compile(r"(?<!\S)([][()«»])(?=\w)|(?<=\S)([][()«»])(?!\w)")

# A character, and its left and right edge.
Glyph = tuple[str, float, float]


def reading_order(glyphs: Sequence[Glyph]) -> str:
    """A right-to-left line from the places of its glyphs, since programs store it in any order.

    This undoes the reordering of Unicode's bidirectional algorithm (UAX #9), for one level.
    """
    texts = _left_to_right(glyphs)
    kinds = "".join(_KINDS.get(unicodedata.bidirectional(text[0]), " ") for text in texts)
    if kinds.count("R") >= kinds.count("L"):
        texts, kinds, against = texts[::-1], kinds[::-1], "[LN][^R]*L|L[LN]*|N(?:[,N]*N)?"
    else:
        against = "R[^L]*R"
    for run in re.finditer(against, kinds):
        texts[run.start() : run.end()] = texts[run.start() : run.end()][::-1]
    return _BRACKET.sub(_facing_inwards, " ".join("".join(texts).split()))


def _left_to_right(glyphs: Sequence[Glyph]) -> list[str]:
    drawn, word = [], 0
    for (left, right), group in groupby(glyphs, key=lambda glyph: glyph[1:]):
        text = "".join(glyph[0] for glyph in group)  # The letters of a ligature share one box.
        if text.isspace() and right - left < 0.1:
            word += 1  # A space that isn't drawn has no true place, but it does part two words.
        else:
            text = text[::-1] if _BACKWARD_LIGATURE.fullmatch(text) else text
            drawn.append((left, right, word, text))
    drawn.sort(key=lambda glyph: glyph[0] + glyph[1])
    gaps = [0.0, *(after[0] - before[1] for before, after in pairwise(drawn)), 0.0]
    spaced = set()
    for at in range(1, len(drawn)):
        if drawn[at][2] != drawn[at - 1][2]:
            # A bracket may be stored with the wrong word; its space is on its wider side.
            sides = [at] + [at - 1] * (drawn[at - 1][3] in _BRACKETS)
            sides += [at + 1] * (drawn[at][3] in _BRACKETS)
            spaced.add(max(sides, key=gaps.__getitem__))
    return [text for at, glyph in enumerate(drawn) for text in [" "] * (at in spaced) + [glyph[3]]]


def _facing_inwards(match: re.Match[str]) -> str:
    """Brackets are drawn mirrored, and some programs store the mirror image."""
    return _BRACKETS[match.group()][0 if match[1] else 1]
