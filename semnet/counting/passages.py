"""The places in the text behind a term or a pair: a sample of them, or all in pages."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Self

import numpy as np

from semnet.batches import Batch, Prepared
from semnet.counting.tally import find, places_in_runs
from semnet.counting.terms import chosen_tokens, renumbering
from semnet.counting.windows import Lead, Stream, Window, leads
from semnet.text.tokens import SENTENCE, Booleans, Integers, Tokens

LONGEST_GAP = 240
"""Bytes between the two words of a pair, beyond which the middle is left out."""
GAP = " … "
_LONGEST_CONTEXT = 1000
_WORDS_OF_CONTEXT = 25

Marks = tuple[tuple[int, int], ...]


@dataclass(frozen=True)
class Excerpt:
    document: str
    title: str
    text: str
    marks: Marks
    """Where the words stand in `text`."""


@dataclass(frozen=True)
class Hits:
    """Occurrences in one batch. `first` is negative where it lies in an earlier batch."""

    row: Integers
    first: Integers
    second: Integers


@dataclass(frozen=True)
class Search:
    """Terms, or pairs of them, to look for. Both are given by index among the chosen terms."""

    numbers: Integers
    window: Window
    pair_keys: Integers | None
    """Rising. Without them, every chosen term is looked for."""

    def hits(self, batch: Batch, lead: Lead) -> Hits:
        if self.pair_keys is None:
            positions, term = chosen_tokens(batch, self.numbers)
            return Hits(term, positions, positions)
        stream = Stream(batch, lead, self.numbers, self.window)
        found: list[Integers] = [np.zeros((3, 0), np.int64)]
        for first, second in stream.pairs():
            rows = find(self.pair_keys, stream.keys(first, second))
            found.append(np.stack([rows, first - len(lead), second - len(lead)])[:, rows >= 0])
        return Hits(*np.concatenate(found, axis=1))


def concordance(
    prepared: Prepared, chosen: Integers, window: Window, pair_key: int | None, context: int
) -> Iterator[tuple[str, str, str, str]]:
    """Document, left, match and right for each occurrence, in the order of the text."""
    keys = None if pair_key is None else np.array([pair_key])
    search = Search(renumbering(prepared, chosen), window, keys)
    for lines in prepared.map(_lines, search, context, each=leads(prepared, window)):
        yield from lines


def _lines(
    batch: Batch, lead: Lead, search: Search, context: int
) -> list[tuple[str, str, str, str]]:
    hits, tokens = search.hits(batch, lead), batch.tokens
    order = np.lexsort((hits.first, hits.second))
    lines = []
    for place in _occurrences(tokens, hits.first[order], hits.second[order]):
        start, end = place.first[0], place.end
        left = _decode(tokens.text[max(place.piece_start, start - 4 * context - 4) : start])
        right = _decode(tokens.text[end : min(place.piece_end, end + 4 * context + 4)])
        left, right = _trim(left[::-1], context)[::-1], _trim(right, context)
        lines.append(
            (tokens.documents.ids[place.document], left, place.match(tokens.text)[0], right)
        )
    return lines


@dataclass(frozen=True)
class _Occurrence:
    """An occurrence in bytes, within the piece of text that holds its second word."""

    document: int
    piece_start: int
    piece_end: int
    first: tuple[int, int]
    """Empty, at `piece_start`, where the word lies in an earlier piece."""
    second: tuple[int, int]

    @property
    def end(self) -> int:
        return max(self.first[1], self.second[1])

    def match(self, text: bytes) -> tuple[str, Marks]:
        first, second = _decode(text[slice(*self.first)]), _decode(text[slice(*self.second)])
        if self.first == self.second or self.first[1] > self.second[0]:  # Concepts may overlap.
            whole = _decode(text[self.first[0] : self.end])
            return whole, ((0, len(whole)),)
        start, end = self.first[1], self.second[0]
        if end - start > LONGEST_GAP:
            head, tail = _decode(text[start : start + 200]), _decode(text[end - 200 : end])
            gap = (
                _trim(head, 40, keep_space=True)
                + GAP
                + _trim(tail[::-1], 40, keep_space=True)[::-1]
            )
        else:
            gap = _decode(text[start:end])
        whole = (first or GAP.lstrip()) + gap + second
        marks = ((0, len(first)), (len(whole) - len(second), len(whole)))
        return whole, marks if first else marks[1:]


def _occurrences(tokens: Tokens, first: Integers, second: Integers) -> Iterator[_Occurrence]:
    piece = np.searchsorted(tokens.piece_starts, tokens.start[second], "right") - 1
    piece_start, piece_end = tokens.piece_starts[piece], tokens.piece_starts[piece + 1]
    here = (first >= 0) & (tokens.start[first.clip(0)] >= piece_start)
    columns = (
        np.searchsorted(tokens.documents.starts, second, "right") - 1,
        piece_start,
        piece_end,
        np.where(here, tokens.start[first.clip(0)], piece_start),
        np.where(here, tokens.end(first.clip(0)), piece_start),
        tokens.start[second],
        tokens.end(second),
    )
    for document, low, high, *ends in np.column_stack(columns).tolist():
        yield _Occurrence(document, low, high, (ends[0], ends[1]), (ends[2], ends[3]))


def _decode(data: bytes) -> str:
    # A cut may fall inside a character, at the far end of the context.
    return data.decode(errors="ignore").replace("\n", " ")


def _trim(text: str, length: int, keep_space: bool = False) -> str:
    """At most `length` characters, ending at a space where the script has them."""
    if len(text) > length:
        space = text.rfind(" ", length // 2, length + 1)
        text = text[: space if space > 0 else length]
    return text.rstrip() if keep_space else " ".join(text.split())


def sample_excerpts(prepared: Prepared, search: Search, most: int) -> dict[int, list[Excerpt]]:
    """Up to `most` occurrences for each row, drawn from all over the corpus, in its order."""
    sample = prepared.reduce(
        _sample_hits,
        _LowestRanks(most),
        search,
        most,
        each=leads(prepared, search.window),
        label="Finding passages",
    )
    sample = sample[:, np.lexsort((sample[3], sample[4], sample[2]))]
    each = [Hits(*sample[[0, 3, 4]][:, sample[2] == place.index]) for place in prepared.places]
    excerpts: dict[int, list[Excerpt]] = {}
    for hits, found in zip(each, prepared.map(_excerpts, each=each), strict=True):
        for row, excerpt in zip(hits.row.tolist(), found, strict=True):
            excerpts.setdefault(row, []).append(excerpt)
    return excerpts


@dataclass(frozen=True)
class _LowestRanks:
    """Keeps each row's hits of lowest rank, from columns of row, rank, batch, first and second."""

    most: int

    def __call__(self, parts: list[Integers]) -> Integers:
        sample = np.concatenate(parts, axis=1)
        sample = sample[:, np.argsort(sample[0] << 32 | sample[1], kind="stable")]
        return sample[:, places_in_runs(sample[0]) < self.most]


def _sample_hits(batch: Batch, lead: Lead, search: Search, most: int) -> Integers:
    hits, tokens = search.hits(batch, lead), batch.tokens
    start = tokens.start[hits.second]
    offset = start - tokens.piece_starts[np.searchsorted(tokens.piece_starts, start, "right") - 1]
    # A hash of the place, so that the sample is the same for any batch size.
    place = (batch.document[hits.second].astype(np.int64) << 24) + offset
    rank = (place.astype(np.uint64) * np.uint64(0x9E3779B97F4A7C15) >> np.uint64(32)).astype(
        np.int64
    )
    index = np.full(len(rank), batch.place.index)
    return _LowestRanks(most)([np.stack([hits.row, rank, index, hits.first, hits.second])])


def _excerpts(batch: Batch, hits: Hits) -> list[Excerpt]:
    """Each occurrence in its sentence, or in part of a long one."""
    tokens, documents = batch.tokens, batch.tokens.documents
    if not len(hits.row):
        return []
    opens = np.concatenate([[0], np.flatnonzero(tokens.boundary >= SENTENCE), [len(tokens)]])
    first = hits.first.clip(0)
    opening = opens[np.searchsorted(opens, first, "right") - 1]
    closing = opens[np.searchsorted(opens, hits.second, "right")]
    begin = np.maximum(opening, first - _WORDS_OF_CONTEXT)
    stop = np.minimum(closing, hits.second + 1 + _WORDS_OF_CONTEXT)
    starts = np.append(tokens.start, [len(tokens.text)])
    excerpts = []
    for at, place in enumerate(_occurrences(tokens, hits.first, hits.second)):
        left = _decode(tokens.text[max(starts[begin[at]], place.piece_start) : place.first[0]])
        right = _decode(tokens.text[place.end : min(starts[stop[at]], place.piece_end)])
        left = GAP.lstrip() + left if begin[at] > opening[at] else left
        right = right.rstrip("“‘«「『(¿¡").removesuffix(' "').rstrip()
        is_cut = stop[at] < closing[at] or len(right) > _LONGEST_CONTEXT
        right = right[:_LONGEST_CONTEXT] + GAP.rstrip() * bool(is_cut)
        match, marks = place.match(tokens.text)
        excerpts.append(
            Excerpt(
                documents.ids[place.document],
                documents.fields[place.document].get("title", ""),
                left + match + right,
                tuple((start + len(left), end + len(left)) for start, end in marks),
            )
        )
    return excerpts


@dataclass(frozen=True)
class Places:
    """Every occurrence that a search finds, to be read a page at a time."""

    prepared: Prepared
    columns: Integers
    """One for each place, of its batch, document, row, first word and second word."""

    @classmethod
    def of(cls, prepared: Prepared, search: Search) -> Self:
        each = leads(prepared, search.window)
        found = prepared.map(_all_places, search, each=each, label="Finding passages")
        return cls(prepared, np.concatenate(list(found), axis=1))

    def __len__(self) -> int:
        return int(self.columns.shape[1])

    @property
    def documents(self) -> Integers:
        """The numbers of those with a place."""
        return np.unique(self.columns[1])

    def within(self, documents: Booleans) -> Self:
        return type(self)(self.prepared, self.columns[:, documents[self.columns[1]]])

    def excerpts(self, start: int, count: int) -> list[Excerpt]:
        page = self.columns[:, start : start + count]
        each = [Hits(*page[2:, page[0] == place.index]) for place in self.prepared.places]
        return [one for found in self.prepared.map(_excerpts, each=each) for one in found]


def _all_places(batch: Batch, lead: Lead, search: Search) -> Integers:
    hits = search.hits(batch, lead)
    index, document = np.full(len(hits.row), batch.place.index), batch.document[hits.second]
    columns = np.stack([index, document, hits.row, hits.first, hits.second])
    return columns[:, np.lexsort((hits.first, hits.second))]
