"""Whether a difference between groups could be chance, given that words clump in documents."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

import numpy as np
from scipy.sparse import csr_array

from semnet.batches import Batch, Prepared
from semnet.comparison.groups import Groups
from semnet.counting import tally
from semnet.counting.measures import Floats, score
from semnet.counting.tally import Tally, find
from semnet.counting.terms import chosen_tokens, renumbering
from semnet.counting.windows import Lead, Stream, Window, leads
from semnet.text.tokens import Booleans, Integers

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


# Whether a difference in rates could be chance, given that words clump in documents.
#
# The log-likelihood takes every occurrence as independent, so one document that repeats a word
# looks like a great difference. Here counts are first divided by their dispersion
# (quasi-likelihood).

LEVEL = 0.05
"""The false discovery rate. Where nothing differs, it bounds the chance of reporting anything."""
LEAST_COUNT = 5
"""Rarer terms and links are not tested."""
_PEERS = 100
_CLUMPED = 0.9
_PEER_FREEDOM = 20


@dataclass(frozen=True)
class Sums:
    """Counts summed over the samples of each cell (a group, a year): a row for each cell."""

    count: Floats
    squares: Floats
    """Of each sample's squared count over its size."""
    size: Floats
    samples: Floats
    in_parts: bool = False
    whole: "Sums | None" = None
    """One cell of all the samples, if some are in several."""

    @classmethod
    def of(cls, counts: Counts, cell: Integers, cells: int) -> "Sums":
        """`cell` is by sample, and -1 leaves one out."""
        return cls.of_members(counts, Groups([""] * cells, cell).members)

    @classmethod
    def of_members(cls, counts: Counts, members: csr_array) -> "Sums":
        """`members` is samples by cells."""
        counted, cells = csr_array(members.T, dtype=np.float64), members.sum(axis=1)
        member = csr_array(counted * (counts.sizes > 0))
        by_size = csr_array(member * (1 / np.where(counts.sizes > 0, counts.sizes, 1)))
        return cls(
            (counted @ counts.values).toarray(),
            (by_size @ counts.values.power(2)).toarray(),
            member @ counts.sizes,
            member.sum(axis=1),
            counts.in_parts,
            cls.of(counts, cells.clip(max=1) - 1, 1) if cells.max(initial=0) > 1 else None,
        )

    @property
    def total(self) -> Floats:
        return np.asarray((self.whole or self).count.sum(axis=0))

    def against_rest(self, cell: int, usual: Floats, peers: int = _PEER_FREEDOM) -> "Contrast":
        """A cell against all the samples that are not in it."""
        inside = np.arange(len(self.size)) == cell
        if self.whole is None:
            return contrast(self, inside, ~inside, usual, peers)
        count, squares, size, samples = (
            np.stack([own[cell], np.maximum(every[0] - own[cell], 0)])
            for own, every in zip(self._parts, self.whole._parts, strict=True)
        )
        two, first = Sums(count, squares, size, samples, self.in_parts), np.array([True, False])
        return contrast(two, first, ~first, usual, peers)

    @property
    def _parts(self) -> tuple[Floats, ...]:
        return self.count, self.squares, self.size, self.samples

    def joined(self, cell: Integers, columns: slice = slice(None)) -> "Sums":
        """Larger cells: `cell` gives each present one its new number."""
        member = (cell == np.arange(cell.max() + 1)[:, None]).astype(np.float64)
        parts = (self.count[:, columns], self.squares[:, columns], self.size, self.samples)
        count, squares, size, samples = (member @ part for part in parts)
        return Sums(count, squares, size, samples, self.in_parts)

    def dispersion(self, cells: Booleans) -> Floats:
        """Pearson's, within these cells: about 1 where occurrences are independent."""
        count = self.count[cells]
        pearson = self.squares[cells] * self.size[cells, None] / np.maximum(count, 1) - count
        # A cell without the term says nothing about how it clumps.
        freedom = np.maximum(self.samples[cells] - 1, 0) @ (count > 0)
        return np.asarray(pearson.sum(axis=0) / np.maximum(freedom, 1))

    def usual_dispersion(self) -> Floats:
        """For each column, a high percentile of the dispersion of similarly frequent ones.

        A word's own few documents can be alike by luck; its peers show what is possible.
        Parts of texts speak for those texts alone, so there the median is used. The least is 1.
        """
        observed, total = self.dispersion(self.size > 0), self.total
        measured = ((self.samples > 1) @ (self.count > 0)) > 0
        usual = np.ones(len(observed))
        order = np.flatnonzero(measured)[np.argsort(total[measured], kind="stable")]
        if len(order):
            bands = np.array_split(order, max(len(order) // _PEERS, 1))
            levels = [
                np.quantile(observed[band], 0.5 if self.in_parts else _CLUMPED) for band in bands
            ]
            usual = np.interp(total, [np.median(total[band]) for band in bands], levels)
        return np.maximum(usual, 1)


@dataclass(frozen=True)
class Contrast:
    """Each column's rate in some cells against its rate in others."""

    count: Floats
    other_count: Floats
    size: float
    other_size: float
    llr: Floats
    """G², negative where the rate is the lower one."""
    dispersion: Floats
    p: Floats
    """Two-sided."""

    @property
    def log_ratio(self) -> Floats:
        """log2 of the ratio of rates, with a count of 0 taken as a half."""
        ratio = np.maximum(self.count, 0.5) / np.maximum(self.other_count, 0.5)
        return np.log2(ratio * max(self.other_size, 1) / max(self.size, 1))


def contrast(
    sums: Sums,
    inside: Booleans,
    outside: Booleans,
    usual: Floats | float,
    peers: int = _PEER_FREEDOM,
) -> Contrast:
    """`peers` is how many degrees of freedom the `usual` dispersion is worth."""
    count, other = sums.count[inside].sum(axis=0), sums.count[outside].sum(axis=0)
    size, other_size = float(sums.size[inside].sum()), float(sums.size[outside].sum())
    llr = score("llr", count, count + other, size, size + other_size)
    dispersion = np.maximum(np.maximum(sums.dispersion(inside), sums.dispersion(outside)), usual)

    from scipy.special import betainc, fdtrc  # slow to load, and only for comparisons

    # The binomial mid-p guards small counts, and the F test a dispersion from few samples.
    higher = llr > 0
    more, fewer = np.where(higher, count, other), np.where(higher, other, count)
    share = np.where(higher, size, other_size) / max(size + other_size, 1)
    more, fewer = np.maximum(more, 1) / dispersion, fewer / dispersion
    as_many, even_more = betainc(more, fewer + 1, share), betainc(more + 1, fewer, share)
    exact = as_many + np.where(fewer > 0, even_more, 0)
    freedom = np.maximum(sums.samples[inside | outside] - 1, 0).sum() + peers
    p = np.maximum(exact, fdtrc(1, freedom, np.abs(llr) / dispersion))
    return Contrast(count, other, size, other_size, llr, dispersion, np.minimum(p, 1))


def adjusted(p: Floats, tests: float = 0) -> Floats:
    """Benjamini and Hochberg's q-values. `tests` also counts those that were passed over."""
    order = np.argsort(p, kind="stable")
    scaled = p[order] * max(tests, len(p)) / np.arange(1, len(p) + 1)
    q = np.empty(len(p))
    q[order] = np.minimum.accumulate(scaled[::-1])[::-1]
    return np.minimum(q, 1)
