"""One spelling for what Unicode and keyboards let people write in several ways."""

import re
import unicodedata

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from semnet.text.chinese_script import simplify
from semnet.text.scripts import HAN
from semnet.text.strings import beyond_ascii, replace_at, take

has_han = re.compile(f"[{HAN}]").search

_ARABIC_MARKS = [0x640, 0x670, 0x654, *range(0x64B, 0x653)]
_SAME_LETTER = {**str.maketrans("’ʼ‐‑", "''--"), **dict.fromkeys(_ARABIC_MARKS)}
_AS_PERSIAN = _SAME_LETTER | str.maketrans("يىكۀ", "ییکه")
_AS_ARABIC = _SAME_LETTER | str.maketrans("یک", "يك")
SPELLED_APART = ("ar", "ja", "ko")
"""The languages whose letters must not become those of Persian or of simplified Chinese."""


def fold_all(words: list[str], *languages: str) -> list[str]:
    """Unify width, accents, apostrophes, Persian letters and Chinese script. Case stays."""
    letters = _AS_ARABIC if "ar" in languages else _AS_PERSIAN
    folded = [
        word if word.isascii() else unicodedata.normalize("NFKC", word).translate(letters) or word
        for word in words
    ]
    if "ja" in languages or "ko" in languages:
        return folded
    chinese = [place for place, word in enumerate(folded) if not word.isascii() and has_han(word)]
    if chinese:
        for place, word in zip(chinese, simplify([folded[at] for at in chinese]), strict=True):
            folded[place] = word
    return folded


def lower_all(words: list[str], *languages: str) -> list[str]:
    """Words as a word list's entries are compared: folded, in lower case, singly spaced."""
    return [" ".join(word.lower().split()) for word in fold_all(words, *languages)]


def fold(
    forms: pa.StringArray, *languages: str, skip: np.ndarray | None = None
) -> tuple[pa.StringArray, pa.StringArray]:
    """The folded forms, with their case and in lower case."""
    places = np.flatnonzero(beyond_ascii(forms) if skip is None else beyond_ascii(forms) & ~skip)
    words = fold_all(take(forms, places).to_pylist(), *languages)
    lower = replace_at(pc.ascii_lower(forms), places, [word.lower() for word in words])
    return replace_at(forms, places, words), lower


def compose(forms: pa.StringArray) -> pa.StringArray:
    """Only join accents to their letters, which no reader can see."""
    places = np.flatnonzero(beyond_ascii(forms))
    words = take(forms, places).to_pylist()
    return replace_at(forms, places, [unicodedata.normalize("NFC", word) for word in words])
