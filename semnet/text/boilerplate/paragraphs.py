"""A batch's text by paragraphs, so that slow patterns see only those that a quick one picks."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import regex

from semnet.text import strings
from semnet.text.tokens import Integers

Span = tuple[int, int]
"""In bytes of the batch's text."""

YEAR = r"(?:1[3-9]\d\d|20\d\d|[۱١][۳-۹٣-٩]\d\d|[۲٢][۰٠]\d\d)"
PARTICLE = r"(?:v[ao]n|de[lnr]?|d[aiou]s?|l[ae]|ter?|al|el|bin)"
SURNAME = rf"(?:{PARTICLE}[ \-]){{0,2}}(?:d['’])?\p{{Lu}}[\p{{L}}\p{{M}}'’\-]{{1,30}}+"
_OPENERS = r"(\[（［【@"


@cache
def compiled(pattern: str) -> regex.Pattern[str]:
    """On first use, since the long patterns take a tenth of a second and most texts need none."""
    return regex.compile(pattern)


class _Some(NamedTuple):
    """Paragraphs, by their numbers and as text."""

    numbers: Integers
    texts: pa.StringArray

    def having(self, pattern: str) -> "_Some":
        rows = np.flatnonzero(strings.matches(self.texts, pattern))
        return _Some(self.numbers[rows], strings.take(self.texts, rows))


class Paragraphs:
    def __init__(self, text: bytes, piece_starts: Integers) -> None:
        self.text, self.piece_starts = text, piece_starts
        self.starts = np.append(0, np.flatnonzero(np.frombuffer(text, np.uint8) == 10) + 1)
        self._all = strings.between(text, self.starts)
        every = _Some(np.arange(len(self._all)), self._all)
        self._marked = every.having(f"[0-9۰-۹٠-٩０-９{_OPENERS}]")
        self._bracketed = self._marked.having(f"[{_OPENERS}]")

    def __getitem__(self, number: int) -> str:
        return self.text[self.starts[number] : self.starts[number + 1] - 1].decode()

    def starting(self, pattern: str) -> list[int]:
        """The pattern is in RE2's syntax, and sees the line feed at the end of each."""
        return list(np.flatnonzero(strings.matches(self._all, f"^(?:{pattern})")).tolist())

    def matching(self, pattern: str) -> list[int]:
        """Of those with a digit, a bracket or an @, which in most prose are few."""
        return list(self._marked.having(pattern).numbers.tolist())

    def piece(self, number: int) -> int:
        return int(np.searchsorted(self.piece_starts, self.starts[number], "right")) - 1

    def rest_of_piece(self, number: int) -> range:
        """This paragraph and those after it."""
        end = np.searchsorted(self.starts, self.piece_starts[self.piece(number) + 1])
        return range(number, int(end))

    def offset(self, number: int, character: int) -> int:
        return int(self.starts[number]) + len(self[number][:character].encode())

    def find(self, quick: str, slow: str) -> Iterator[tuple[regex.Match[str], int]]:
        """Each match of `slow` in the paragraphs that have `quick`, with its offset in bytes.

        Only those with a bracket or an @ are searched.
        """
        for number in self._bracketed.having(quick).numbers.tolist():
            text, done, offset = self[number], 0, int(self.starts[number])
            for match in compiled(slow).finditer(text, concurrent=False):
                offset += len(text[done : match.start()].encode())
                done = match.start()
                yield match, offset


def span_of(text: str, offset: int) -> Span:
    return offset, offset + len(text.encode())
