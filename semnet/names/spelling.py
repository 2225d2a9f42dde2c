"""What differs between the spellings of a name, and which of them to show."""

import re
import unicodedata
from collections.abc import Mapping

HAN = re.compile("[\u3400-\u9fff]")
PARTICLES = frozenset(
    "al bin da das de del della den der di do dos du el la le mac mc st ten ter van von".split()
)
_ACCENTS = re.compile("[\u0300-\u036f'’`´]")
_STROKED = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe"})
_WORD = re.compile(r"[^\W_]+")
_SMALL_WORDS = frozenset(
    """of the and for in on at de del della degli di da do du des der die das la le les el y e et
    und fur zu""".split()
)


def words(text: str) -> list[str]:
    """Without letter case, accents and punctuation."""
    text = text.casefold()
    if text.isascii():
        return _WORD.findall(text.replace("'", ""))
    return _WORD.findall(_ACCENTS.sub("", unicodedata.normalize("NFKD", text)).translate(_STROKED))


def letters(text: str) -> str:
    return text.lower() if text.isascii() and text.isalnum() else "".join(words(text))


def main_words(text: str) -> list[str]:
    """Those that a database keeps when it shortens a title. The last may name a series."""
    found = words(text)
    return [word for word in found[:-1] if word not in _SMALL_WORDS] + found[-1:]


def usual_spelling(uses: Mapping[str, int]) -> str:
    """The commonest one, but not in capitals if there is another."""
    if len(uses) == 1:
        return next(iter(uses))
    return min(uses, key=lambda text: (text.isupper(), -uses[text], -len(text), text))
