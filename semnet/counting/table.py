"""Counted pairs, with the totals that every measure needs."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from semnet.counting.measures import Floats, score
from semnet.text.tokens import Integers

if TYPE_CHECKING:
    from scipy.sparse import csr_array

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
    count: Integers
    first_totals: Integers
    second_totals: Integers
    total: int
    ordered: bool
    distances: Integers | None = None
    """Rows by distances, where they were asked for."""

    def __len__(self) -> int:
        return len(self.count)

    def take(self, rows: NDArray[Any] | slice) -> PairTable:
        return replace(
            self,
            source=self.source[rows],
            target=self.target[rows],
            count=self.count[rows],
            distances=None if self.distances is None else self.distances[rows],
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
