"""The part of a batch that some lists draw on, and where in its document each token stands."""

import zlib
from dataclasses import replace
from functools import cached_property
from itertools import pairwise

import numpy as np

from semnet.batches import Batch
from semnet.counting import tally
from semnet.counting.tally import Tally, places_in_runs
from semnet.keyphrases.candidates import Words, phrase_keys
from semnet.keyphrases.lists import Lists
from semnet.terms import Terms, TermSettings
from semnet.text import strings
from semnet.text.hashing import scramble
from semnet.text.tokens import PARAGRAPH, SENTENCE, Booleans, Integers, Tokens

OPENING = 300
"""Tokens of title and abstract, roughly."""
SAMPLE = 1_000_000
"""The tokens that are read of a list that has more."""
_BLOCK = 1000
_LOT_BITS = 16
_LONGEST_TITLE = 40


class Excerpt:
    def __init__(
        self, batch: Batch, settings: TermSettings, lists: Lists, last_lots: Integers | None = None
    ) -> None:
        """With `last_lots`, only the blocks of each list whose lot is no higher."""
        tokens, blocks = batch.tokens, _Blocks(batch, lists)
        wanted = blocks.owner >= 0
        if last_lots is not None:
            wanted &= blocks.lots() <= last_lots[blocks.owner]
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


def draw_sample(view: Terms, lists: Lists) -> Integers | None:
    """For each list, the lot at which its blocks have `SAMPLE` tokens. None if no list has more."""
    if lists.tokens.max() <= SAMPLE:
        return None
    sizes = view.reduce(_tokens_by_lot, tally.merge, lists.only(lists.tokens > SAMPLE))
    owner, lot = np.divmod(sizes.keys, 1 << _LOT_BITS)
    running = np.cumsum(sizes.counts) - sizes.counts
    needed = running - running[np.searchsorted(owner, owner)] < SAMPLE
    last_lots = np.where(lists.tokens > SAMPLE, 0, 1 << _LOT_BITS)
    np.maximum.at(last_lots, owner[needed], lot[needed])
    return last_lots


def _tokens_by_lot(batch: Batch, lists: Lists) -> Tally:
    blocks = _Blocks(batch, lists)
    wanted = blocks.owner >= 0
    return Tally.summed((blocks.owner << _LOT_BITS | blocks.lots())[wanted], blocks.size[wanted])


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

    def lots(self) -> Integers:
        """A lot depends on the text, not on its place."""
        text, bounds = memoryview(self._tokens.text), self._tokens.piece_starts.tolist()
        sums = np.array([zlib.crc32(text[start:end]) for start, end in pairwise(bounds)])
        hashes = scramble((sums[self.piece] << 24 | self._inset).astype(np.uint64))
        return (hashes >> np.uint64(64 - _LOT_BITS)).view(np.int64)
