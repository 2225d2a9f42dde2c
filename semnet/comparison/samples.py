"""The counts of terms and pairs in each document, or in each part of a long one."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

import numpy as np
from scipy.sparse import csr_array

from semnet.batches import Batch, Prepared
from semnet.comparison.groups import Groups
from semnet.counting import tally
from semnet.counting.tally import Tally, find
from semnet.counting.terms import chosen_tokens, renumbering
from semnet.counting.windows import Lead, Stream, Window, leads
from semnet.text.tokens import Integers

MOST_PARTS = 20
SHORTEST_PART = 100


@dataclass(frozen=True)
class Counts:
    """A row for each sample. `sizes` is what its counts are out of: words, records or pairs."""

    values: csr_array
    sizes: Integers
    in_parts: bool = False
    """The samples are parts of documents."""


@dataclass(frozen=True)
class _Cuts:
    """For each document of a batch: its first sample, its number of samples and its length."""

    first: Integers
    parts: Integers
    length: Integers
    begun: int
    """The first document's tokens in earlier batches."""

    def of_tokens(self, batch: Batch) -> Integers:
        documents = batch.tokens.documents
        document = documents.of_tokens()
        if (self.parts == 1).all():
            return self.first[document]
        position = (
            np.arange(len(document)) - documents.starts[document] + self.begun * (document == 0)
        )
        return self.first[document] + position * self.parts[document] // self.length[document]


class Samples:
    """The documents; or their consecutive parts, where most groups are a single text."""

    def __init__(self, prepared: Prepared, groups: Groups, by_presence: bool) -> None:
        """`by_presence` counts a term once for each document that has it, and cuts none."""
        self.prepared, self._by_presence = prepared, by_presence
        found = list(prepared.map(_lengths))
        spans = [
            slice(place.first_document, place.first_document + len(sizes))
            for place, sizes in zip(prepared.places, found, strict=True)
        ]
        length, begun = np.zeros(prepared.documents, np.int64), []
        for span, sizes in zip(spans, found, strict=True):
            begun.append(int(length[span][:1].sum()))
            length[span] += sizes

        parts = np.ones(len(length), np.int64)
        used = ((groups.of_document >= 0) & (length > 0)).sum()
        if not by_presence and used < 2 * len(groups.names):
            parts = np.clip(length // SHORTEST_PART, 1, MOST_PARTS)
        first = np.cumsum(parts) - parts
        self._cuts = [
            _Cuts(first[span], parts[span], length[span], before)
            for span, before in zip(spans, begun, strict=True)
        ]
        self.in_parts = bool((parts > 1).any())
        self.document = np.repeat(np.arange(len(parts)), parts)
        self.group = groups.of_document[self.document]
        self.members = groups.members[self.document]

    def terms(self, chosen: Integers) -> Counts:
        """Occurrences out of all words; for keyword lists, records out of those with keywords."""
        cells = self.prepared.reduce(
            _term_cells,
            partial(tally.merge, jobs=self.prepared.jobs),
            renumbering(self.prepared, chosen),
            len(chosen) + 1,
            each=self._cuts,
        )
        if self._by_presence:
            cells = Tally(cells.keys, np.ones_like(cells.counts))
        return self._table(cells, len(chosen))

    def pairs(self, chosen: Integers, window: Window, keys: Integers) -> Counts:
        """The pairs with these rising keys (source * terms + target), out of all pairs or units."""
        cells = self.prepared.reduce(
            _pair_cells,
            partial(tally.merge, jobs=self.prepared.jobs),
            renumbering(self.prepared, chosen),
            window,
            keys,
            each=list(zip(self._cuts, leads(self.prepared, window), strict=True)),
        )
        return self._table(cells, len(keys))

    def _table(self, cells: Tally, columns: int) -> Counts:
        shape = (len(self.document), columns + 1)
        whole = csr_array((cells.counts.astype(np.int64), np.divmod(cells.keys, shape[1])), shape)
        sizes = whole[:, [-1]].toarray().ravel()
        return Counts(whole[:, :-1], sizes, self.in_parts)


def _lengths(batch: Batch) -> Integers:
    return np.diff(batch.tokens.documents.starts)


def _term_cells(batch: Batch, cuts: _Cuts, numbers: Integers, width: int) -> Tally:
    row = cuts.of_tokens(batch) * width
    positions, term = chosen_tokens(batch, numbers)
    return Tally.of(np.append(row[positions] + term, row + width - 1))


def _pair_cells(
    batch: Batch, extra: tuple[_Cuts, Lead], numbers: Integers, window: Window, keys: Integers
) -> Tally:
    cuts, lead = extra
    stream, width = Stream(batch, lead, numbers, window), len(keys) + 1
    row = cuts.of_tokens(batch) * width

    def cells() -> Iterator[Tally]:
        for first, second in stream.pairs():
            columns = find(keys, stream.keys(first, second))
            yield Tally.of((row[second - stream.lead] + columns)[columns >= 0])
        # Like a pair itself, its part of the total goes to the sample of its second token.
        total = stream.once(stream.partners()[0]) if window.reach else stream.shares()[2]
        yield Tally.summed(row + width - 1, total[stream.lead :])

    return tally.add_up(cells())
