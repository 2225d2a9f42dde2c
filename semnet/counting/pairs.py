"""Count pairs of terms, with the totals that every measure needs."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import partial
from itertools import starmap
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from semnet.batches import Batch, Prepared
from semnet.counting import tally
from semnet.counting.measures import Floats, score
from semnet.counting.tally import MAX_KEYS, Mergeable, Tally, find, places_in_runs
from semnet.counting.terms import renumbering
from semnet.counting.windows import Lead, Stream, Window, leads
from semnet.errors import SemnetError
from semnet.messages import say
from semnet.text.tokens import Booleans, Integers

if TYPE_CHECKING:
    from scipy.sparse import csr_array


MAX_DISTANCE_CELLS = 200_000_000
_ROWS_AT_ONCE = 100_000
"""A measure's steps over so many rows stay in the processor's cache."""


@dataclass(frozen=True)
class PairTable:
    """One row for each pair, sorted by `source` and then `target`.

    Both are indices of terms, and terms are numbered in code point order, so the order of rows
    is that of the terms. Unless `ordered`, `source <= target`. The totals are by term, and like
    `total` they were taken before any filter.
    """

    source: Integers
    target: Integers
    count: NDArray[Any]
    first_totals: Integers
    second_totals: Integers
    total: int
    ordered: bool
    distances: Integers | None = None
    """Rows by distances, where they were asked for."""
    units: Integers | None = None
    """Where `count` is fractional: the records that hold each pair."""

    def __len__(self) -> int:
        return len(self.count)

    @property
    def meetings(self) -> Integers:
        """What --min-count goes by."""
        return self.count if self.units is None else self.units

    @property
    def wide_count(self) -> NDArray[Any]:
        """In 64 bits."""
        return self.count.astype(np.int64) if self.units is None else self.count

    def take(self, rows: NDArray[Any] | slice) -> PairTable:
        return replace(
            self,
            source=self.source[rows],
            target=self.target[rows],
            count=self.count[rows],
            distances=None if self.distances is None else self.distances[rows],
            units=None if self.units is None else self.units[rows],
        )

    def expected(self) -> Floats:
        first = self.first_totals[self.source].astype(np.float64)
        return first * self.second_totals[self.target] / max(self.total, 1)

    def scores(self, measure: str) -> Floats:
        if len(self) > _ROWS_AT_ONCE:
            starts = range(0, len(self), _ROWS_AT_ONCE)
            blocks = (self.take(slice(start, start + _ROWS_AT_ONCE)) for start in starts)
            return np.concatenate([block.scores(measure) for block in blocks])
        observed = self.count
        if not self.ordered and measure != "count":
            # The symmetric table holds each pair twice, and both of a self-pair's are one cell.
            observed = np.where(self.source == self.target, 2 * observed, observed)
        first, second = self.first_totals[self.source], self.second_totals[self.target]
        return score(measure, observed, first, second, self.total)


@dataclass(frozen=True)
class UnitTable:
    """A `PairTable` split by the units that resampling draws: each matrix has a row per unit.

    The column sums are the table's `count`, `first_totals` and `second_totals`, and `totals`
    sums to its `total`. The order of rows depends on their content alone.
    """

    table: PairTable
    counts: csr_array
    first_totals: csr_array
    second_totals: csr_array
    totals: Integers
    kind: str
    """What a unit is, in the plural: "documents" or "blocks of sentences"."""
    distinct: int
    """How many of them differ. Copies of one text would give every resample the same network."""


@dataclass(frozen=True)
class _BatchPairs:
    """Those of all batches are held at once, so their keys stay short until they are merged."""

    short_keys: Integers
    """Of the terms' places in `terms`."""
    counts: Integers
    terms: Integers
    """The batch's rising indices among all `size` chosen terms."""
    size: int

    def __len__(self) -> int:
        return len(self.counts)

    def keys_at(self, rows: Integers | slice) -> Integers:
        keys, width = self.short_keys[rows], max(len(self.terms), 1)
        source = keys // width
        return self.terms.take(source) * self.size + self.terms.take(keys - source * width)

    def rows_below(self, keys: Integers) -> Integers:
        source, target = np.divmod(keys, self.size)
        short = np.searchsorted(self.terms, source) * len(self.terms)
        short += np.searchsorted(self.terms, target) * (find(self.terms, source) >= 0)
        return np.searchsorted(self.short_keys, short.astype(self.short_keys.dtype))


@dataclass(frozen=True)
class _Counts:
    pairs: Mergeable
    first_totals: Tally
    second_totals: Tally
    total: int


def count_pairs(
    prepared: Prepared,
    chosen: Integers,
    window: Window,
    *,
    min_count: int = 1,
    self_pairs: bool = False,
    involving: Booleans | None = None,
) -> PairTable:
    """Count the pairs among the chosen terms, whose indices number the table's terms.

    `chosen` holds rising numbers in the vocabulary. `involving` marks some of them, and keeps
    only the pairs with one of those.
    """
    numbers, each = renumbering(prepared, chosen), leads(prepared, window)
    may_be_too_many = involving is None and len(chosen) ** 2 // 2 > MAX_KEYS
    if may_be_too_many and pairs_in_units(prepared, numbers, window) > MAX_KEYS:
        raise tally.too_many_keys_error()
    merge = partial(_merge, jobs=prepared.jobs)
    counts = prepared.reduce(
        _count,
        merge,
        numbers,
        window,
        involving,
        each=each,
        last=partial(merge, least=min_count),
        label="Counting pairs",
    )
    pairs, keys = counts.pairs, counts.pairs.keys_at(slice(None))
    source, target = (half.astype(np.int32) for half in np.divmod(keys, max(len(chosen), 1)))
    table = PairTable(
        source=source,
        target=target,
        count=tally.narrow(pairs.counts),
        first_totals=counts.first_totals.dense(len(chosen)),
        second_totals=counts.second_totals.dense(len(chosen)),
        total=counts.total,
        ordered=window.ordered,
    )
    return table if self_pairs else table.take(np.flatnonzero(source != target))


def _count(
    batch: Batch, lead: Lead, numbers: Integers, window: Window, involving: Booleans | None
) -> _Counts:
    # Numbered among themselves, a batch's few terms give keys of 32 bits, which sort quickly.
    present = Tally.of(np.append(batch.place.numbers, lead.term)).keys
    present, size = present[numbers[present] >= 0], int(numbers.max(initial=0)) + 1
    here, renumbered = numbers[present].astype(np.int64), np.full(len(numbers), -1, np.int32)
    renumbered[present] = np.arange(len(present))
    stream = Stream(batch, lead, renumbered, window)
    found = (
        stream.pairs()
        if involving is None
        else stream.pairs_with(np.append(involving[here], False))
    )

    def totals(shares: Integers) -> Tally:
        sums = np.bincount(stream.term + 1, shares)[1:]
        terms = np.flatnonzero(sums)
        return Tally(here[terms], sums[terms].astype(np.int64))

    first, second, total = stream.shares()
    first_totals = totals(first)
    second_totals = first_totals if second is first else totals(second)
    pairs = tally.count_keys(starmap(stream.keys, found))
    counts = pairs.counts.astype(np.uint16) if pairs.counts.max(initial=0) < 2**16 else pairs.counts
    held = _BatchPairs(pairs.keys, counts, here, size)
    return _Counts(held, first_totals, second_totals, int(total.sum()))


def _merge(parts: list[_Counts], jobs: int, least: int = 1) -> _Counts:
    return _Counts(
        tally.merge([part.pairs for part in parts], jobs, least),
        tally.merge([part.first_totals for part in parts]),
        tally.merge([part.second_totals for part in parts]),
        sum(part.total for part in parts),
    )


def pairs_in_units(prepared: Prepared, numbers: Integers, window: Window) -> int:
    """How many pairs whole units would give, without counting them. 0 for a numeric window."""
    if window.reach is not None:
        return 0
    return sum(prepared.map(_pairs_present, numbers, window, each=leads(prepared, window)))


def _pairs_present(batch: Batch, lead: Lead, numbers: Integers, window: Window) -> int:
    stream = Stream(batch, lead, numbers, window)
    members = stream.members()
    return int(places_in_runs(stream.unit[members])[members >= stream.lead].sum())


def with_distances(
    prepared: Prepared, chosen: Integers, window: Window, table: PairTable
) -> PairTable:
    """Add the count at each distance to a table's rows, which may be in any order."""
    reach = window.reach or 0
    if len(table) * reach > MAX_DISTANCE_CELLS:
        raise SemnetError(
            say(
                "{--distances:True} would give {rows:,} rows by {reach} distances. Ask for fewer "
                "with {--top}, {--min-count} or {--word}.",
                rows=len(table),
                reach=reach,
            )
        )
    keys = table.source.astype(np.int64) * len(chosen) + table.target
    order = np.argsort(keys)
    found = prepared.reduce(
        _distances,
        partial(tally.merge, jobs=prepared.jobs),
        renumbering(prepared, chosen),
        window,
        keys[order],
        each=leads(prepared, window),
    )
    distances = np.empty((len(table), reach), np.int64)
    distances[order] = found.dense(distances.size).reshape(distances.shape)
    return replace(table, distances=distances)


def _distances(
    batch: Batch, lead: Lead, numbers: Integers, window: Window, keys: Integers
) -> Tally:
    stream = Stream(batch, lead, numbers, window)

    def cells(first: Integers, second: Integers) -> Tally:
        rows = find(keys, stream.keys(first, second))
        distance = stream.word(second) - stream.word(first)
        return Tally.of((rows * (window.reach or 0) + distance - 1)[rows >= 0])

    return tally.add_up(cells(first, second) for first, second in stream.pairs())
