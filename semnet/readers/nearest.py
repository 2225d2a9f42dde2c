"""What someone may have meant by a word that matches nothing."""

import difflib
from collections.abc import Iterable
from itertools import islice

MOST_COMPARED = 5000
_LEAST_LIKENESS = 0.65
_LONGEST = 100


def nearest(word: str, known: Iterable[str]) -> str | None:
    """The one that is spelled most like it, or else that is one of its words or has it as one."""
    word = word.casefold()[:_LONGEST]
    spelled = {text.casefold()[:_LONGEST]: text for text in islice(known, MOST_COMPARED)}
    spelled.pop(word, None)
    close = difflib.get_close_matches(word, spelled, 1, _LEAST_LIKENESS)
    close = close or [text for text in spelled if text in word.split() or word in text.split()]
    return spelled[close[0]] if close else None
