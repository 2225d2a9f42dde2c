"""Which documents share a list of keywords, and the part of a batch that a list draws on."""

import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise

import numpy as np
import pyarrow as pa

from semnet.batches import Batch
from semnet.counting.measures import Floats
from semnet.counting.tally import Tally, places_in_runs
from semnet.keyphrases.candidates import Words, phrase_keys
from semnet.terms import Terms, TermSettings
from semnet.text import strings
from semnet.text.hashes import scramble
from semnet.text.tokens import PARAGRAPH, SENTENCE, Booleans, Integers, Tokens

DIGITS = 6
"""Of a score, so that the last digits of arithmetic don't break ties."""
_TOKENS_AT_ONCE = 4_000_000
OPENING = 300
"""Tokens of title and abstract, roughly."""
SAMPLE = 1_000_000
"""The tokens that are read of a list that has more."""
_BLOCK = 1000
_KEY_BITS = 16
_LONGEST_TITLE = 40


@dataclass(frozen=True)
class Lists:
    of_document: Integers
    """The list that each document counts towards, or -1. An empty document counts towards none."""
    tokens: Integers
    """In each list."""
    documents: Integers
    document_tokens: Integers
    carried: dict[int, int]
    """For each batch, the tokens that its first document has in earlier ones."""

    @classmethod
    def of(cls, prepared: Terms, of_document: Integers) -> "Lists":
        sizes, carried = np.zeros(prepared.documents, np.int64), {}
        for place, in_batch in zip(prepared.places, prepared.map(_document_sizes), strict=True):
            first = place.first_document
            carried[place.index] = int(sizes[first])
            sizes[first : first + len(in_batch)] += in_batch
        numbers = np.where(sizes > 0, of_document, -1).astype(np.int64)
        count = int(of_document.max(initial=0)) + 1
        tokens = np.bincount(numbers + 1, sizes, count + 1)[1:].astype(np.int64)
        documents = np.bincount(numbers + 1, minlength=count + 1)[1:]
        return cls(numbers, tokens, documents, sizes, carried)

    @classmethod
    def whole(cls, prepared: Terms) -> "Lists":
        """One list for all the text in view."""
        return cls.of(prepared, np.zeros(prepared.documents, np.int64))

    def only(self, wanted: Booleans) -> "Lists":
        numbers = np.where(np.append(wanted, False)[self.of_document], self.of_document, -1)
        tokens, documents = self.tokens * wanted, self.documents * wanted
        return replace(self, of_document=numbers, tokens=tokens, documents=documents)

    def in_rounds(self, prepared: Terms, cost: Integers) -> Iterator[tuple[Terms, "Lists"]]:
        """Some lists at a time, with a view of their text, so that memory stays bounded.

        `cost` is the memory that each list needs, in tokens of plain counting.
        """
        turn = strings.offsets_of(cost)[:-1] // _TOKENS_AT_ONCE
        for number in np.unique(turn[self.tokens > 0]):
            some = self.only(turn == number)
            yield some.view(prepared), some

    def view(self, prepared: Terms) -> Terms:
        whole = self.tokens.sum() == prepared.tokens
        return prepared if whole else prepared.restricted(self.of_document >= 0)


def _document_sizes(batch: Batch) -> Integers:
    return np.diff(batch.tokens.documents.starts)


@dataclass(frozen=True)
class Ranking:
    """Keywords by list, each list's best first."""

    owner: Integers
    """The list of each row."""
    keyword: pa.StringArray
    score: Floats

    def __len__(self) -> int:
        return len(self.owner)

    @property
    def rank(self) -> Integers:
        return places_in_runs(self.owner) + 1

    def best(self, top: int) -> "Ranking":
        rows = np.flatnonzero(self.rank <= (top or len(self)))
        return Ranking(self.owner[rows], strings.take(self.keyword, rows), self.score[rows])

    @classmethod
    def joined(cls, parts: Sequence["Ranking"]) -> "Ranking":
        """One ranking from those of different lists."""
        owner = np.concatenate([np.zeros(0, np.int64), *(part.owner for part in parts)])
        keyword = pa.concat_arrays([strings.strings([]), *(part.keyword for part in parts)])
        score = np.concatenate([np.zeros(0), *(part.score for part in parts)])
        order = np.argsort(owner, kind="stable")
        return cls(owner[order], strings.take(keyword, order), score[order])


def best_rows(owner: Integers, score: Floats, count: Integers, top: int) -> Integers:
    """The `top` rows of each list, or all for 0. Ties go by count, and then stay in order."""
    order = np.lexsort((-count, -score, owner))
    return order[places_in_runs(owner[order]) < top] if top else order


class ListedText:
    """The tokens of a batch that count towards some lists, or a sample of them."""

    def __init__(
        self, batch: Batch, settings: TermSettings, lists: Lists, sampled: Booleans | None = None
    ) -> None:
        """`sampled` marks the blocks to read."""
        tokens, blocks = batch.tokens, _Blocks(batch, lists)
        wanted = blocks.owner >= 0
        if sampled is not None:
            wanted &= sampled
        stays = strings.ranges(blocks.start[wanted], blocks.size[wanted])
        block = np.repeat(np.flatnonzero(wanted), blocks.size[wanted])
        opening = tokens.documents.starts.astype(np.int64)
        opening[0] -= lists.carried[batch.place.index]

        self.lists, self.owner = lists, blocks.owner.take(block)
        self.place = stays - opening[blocks.document].take(block)
        self.length = lists.document_tokens[batch.place.first_document + blocks.document][block]
        self.piece = blocks.piece.take(block)
        """A document, or a part of a very long one: the same however the batches fall."""
        tokens = _compact(tokens.take(stays))
        cuts = (np.diff(stays, prepend=-2) > 1) | (np.diff(self.piece, prepend=-1) > 0)
        tokens.boundary[cuts] = np.maximum(tokens.boundary[cuts], PARAGRAPH)
        self.words = Words(tokens, settings)

    @cached_property
    def keys(self) -> Integers:
        """Of the words' candidates."""
        spans = self.words.candidates
        return phrase_keys(self.owner.take(spans.start), spans.hash)

    @cached_property
    def in_title(self) -> Booleans:
        """The tokens of a short first paragraph, or else of the first sentence."""
        early = np.flatnonzero(self.place < _LONGEST_TITLE)
        boundary, place = self.words.tokens.boundary[early], self.place[early]
        first = np.arange(len(early)) - places_in_runs(self.piece[early])
        paragraph, sentence = (np.cumsum(boundary >= level) for level in (PARAGRAPH, SENTENCE))
        titled = np.bincount(first, paragraph > paragraph[first])[first] > 0
        unit = np.where(titled, paragraph - paragraph[first], sentence - sentence[first])
        found = np.zeros(len(self.place), bool)
        found[early] = (unit == 0) & (place[first] == 0)
        return found


def draw_sample(view: Terms, lists: Lists) -> Sequence[Booleans | None]:
    """For each batch, the blocks to read, of `SAMPLE` tokens in each list. None is all."""
    if lists.tokens.max() <= SAMPLE:
        return [None] * len(view.places)
    batches = list(view.map(_keyed_blocks, lists))
    sizes = Tally.summed(*map(np.concatenate, zip(*batches, strict=True)))
    owner = sizes.keys >> _KEY_BITS
    running = np.cumsum(sizes.counts) - sizes.counts
    needed = running - running[np.searchsorted(owner, owner)] < SAMPLE
    return [needed[np.searchsorted(sizes.keys, keys)] for keys, _ in batches]


def _keyed_blocks(batch: Batch, lists: Lists) -> tuple[Integers, Integers]:
    """A key that sorts the blocks by list and then at random, and their sizes."""
    blocks = _Blocks(batch, lists)
    return (blocks.owner + 1) << _KEY_BITS | blocks.random_keys(), blocks.size


def _compact(tokens: Tokens) -> Tokens:
    """Without unused spellings and terms, since much of the work is done once for each."""
    forms, form = strings.without_unused(tokens.forms, tokens.form)
    terms, term = strings.without_unused(tokens.terms, tokens.term)
    return replace(tokens, forms=forms, form=form, terms=terms, term=term)


class _Blocks:
    """The runs of tokens that a sample is drawn from. Each lies in one piece of a document."""

    def __init__(self, batch: Batch, lists: Lists) -> None:
        self._tokens = tokens = batch.tokens
        first = np.searchsorted(tokens.start, tokens.piece_starts)
        self.piece = np.repeat(np.arange(len(first) - 1), -(-np.diff(first) // _BLOCK))
        self._inset = places_in_runs(self.piece) * _BLOCK
        self.start = first[self.piece] + self._inset
        self.size = np.diff(self.start, append=len(tokens))
        self.document = np.searchsorted(tokens.documents.starts, self.start, "right") - 1
        self.owner = lists.of_document[batch.place.first_document + self.document]

    def random_keys(self) -> Integers:
        """The order in which blocks are sampled. It depends on their text, not on its place."""
        text, bounds = memoryview(self._tokens.text), self._tokens.piece_starts.tolist()
        sums = np.array([zlib.crc32(text[start:end]) for start, end in pairwise(bounds)])
        hashes = scramble((sums[self.piece] << 24 | self._inset).astype(np.uint64))
        return (hashes >> np.uint64(64 - _KEY_BITS)).view(np.int64)
