"""Words and phrases as a dictionary would head them, in the capitals that the text gives them."""

import re
from itertools import takewhile

from semnet.text.folding import lower_all
from semnet.text.languages import Language

_BETWEEN_WORDS = re.compile("([ '’-])")
_RARE = 10
"""A spelling has no say if another is this many times as common."""


def with_capitals(base: str, written: str) -> str:
    """Haus for Häusern. What has other words than `base`, as an abbreviation does, stays."""
    bases, parts = _BETWEEN_WORDS.split(base), _BETWEEN_WORDS.split(" ".join(written.split()))
    return "".join(map(_in_case_of, bases, parts)) if len(bases) == len(parts) else written


def _in_case_of(base: str, written: str) -> str:
    if lower_all([written]) == [base]:
        return written
    if written[1:].isupper():
        return base.upper()
    shared = sum(takewhile(bool, map(str.__eq__, base, written.lower())))
    if not shared and written[:1].isupper():
        return base[:1].upper() + base[1:]
    return written[:shared] + base[shared:]


def phrase_heading(language: Language, spellings: list[tuple[str, int]], is_name: bool) -> str:
    """From the ways in which a phrase is written and their counts, commonest first."""
    usual, most = spellings[0]
    texts = lower_all([text for text, count in spellings if count * _RARE > most] or [usual])
    alike = [text.split() for text in texts if text.count(" ") == texts[0].count(" ")]
    if len(alike[0]) < 2:
        return usual
    return with_capitals(" ".join(language.heading(alike, is_name)), usual)
