"""A batch's text by paragraphs, so that slow patterns see only those that a quick one picks."""

from collections.abc import Iterator
from functools import cache, cached_property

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
_BEFORE_BRACKET = 16
"""In bytes: enough for "et al., " or "via: "."""


@cache
def compiled(pattern: str) -> regex.Pattern[str]:
    """On first use, since the long patterns take a tenth of a second and most texts need none."""
    return regex.compile(pattern)


class Paragraphs:
    """Quick patterns are in RE2's syntax, and see the line feed at the end of a paragraph."""

    def __init__(self, text: bytes, piece_starts: Integers) -> None:
        self.text, self.piece_starts = text, piece_starts
        self.starts = np.append(0, strings.places_of(text, "\n") + 1)
        self._all = strings.between(text, self.starts)

    def __getitem__(self, number: int) -> str:
        return self.text[self.starts[number] : self.starts[number + 1] - 1].decode()

    def matching(self, quick: str, among: list[int] | None = None) -> list[int]:
        numbers = np.arange(len(self._all)) if among is None else np.array(among, int)
        texts = self._all if among is None else strings.take(self._all, numbers)
        return list(numbers[strings.matches(texts, quick)].tolist())

    def piece(self, number: int) -> int:
        return int(np.searchsorted(self.piece_starts, self.starts[number], "right")) - 1

    def rest_of_piece(self, number: int) -> range:
        """This paragraph and those after it."""
        end = np.searchsorted(self.starts, self.piece_starts[self.piece(number) + 1])
        return range(number, int(end))

    def offset(self, number: int, character: int) -> int:
        return int(self.starts[number]) + len(self[number][:character].encode())

    def near_brackets(self, quick: str, slow: str) -> Iterator[tuple[regex.Match[str], int]]:
        """Each match of `slow` in or just before a bracket or an @, with its offset in bytes."""
        starts, texts = self._bracketed
        rows = np.flatnonzero(strings.matches(texts, quick))
        found = zip(starts[rows].tolist(), strings.take(texts, rows).to_pylist(), strict=True)
        for offset, text in found:
            done = 0
            for match in compiled(slow).finditer(text, concurrent=False):
                offset += len(text[done : match.start()].encode())
                done = match.start()
                yield match, offset

    @cached_property
    def _bracketed(self) -> tuple[Integers, pa.StringArray]:
        """The stretches around them, and where each starts. In most prose they are few."""
        text, data = self.text, np.frombuffer(self.text, np.uint8)

        def closed(openers: str, closers: str) -> Integers:
            opening = strings.places_of(text, openers)
            closing = strings.places_of(text, closers)
            # An abbreviation such as [APA] may stand inside a citation.
            last = data[closing - 1]
            is_inner = (data[closing] == ord("]")) & (last >= ord("A")) & (last <= ord("Z"))
            closing = np.append(closing[~is_inner], len(text))
            return np.array([opening, closing[np.searchsorted(closing, opening)]])

        bounds = np.hstack([closed("(（", ")）"), closed("[［【", "]］】)）"), closed("@", "@")])
        opening, closing = bounds[:, np.argsort(bounds[0])]
        paragraph = np.searchsorted(self.starts, opening, "right") - 1
        starts = np.maximum(opening - _BEFORE_BRACKET, self.starts[paragraph])
        ends = np.minimum(closing + 1, self.starts[paragraph + 1] - 1)
        for _ in range(3):  # Move out of the middle of a character.
            starts += data[starts] & 0xC0 == 0x80
            ends += data[ends] & 0xC0 == 0x80
        ends = np.maximum.accumulate(ends)
        is_first = starts > np.append(-1, ends[:-1])
        starts, ends = starts[is_first], ends[np.roll(is_first, -1)]
        return starts, strings.slices(text, starts, ends)


def span_of(text: str, offset: int) -> Span:
    return offset, offset + len(text.encode())
