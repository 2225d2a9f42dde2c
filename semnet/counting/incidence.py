"""Pairs from a table of which units hold which items, by full or fractional counting.

Fractional counting is that of Perianes-Rodriguez, Waltman and van Eck (2016).
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array, triu

from semnet.counting import tally
from semnet.counting.measures import Floats, significant
from semnet.counting.pairs import PairTable
from semnet.errors import SemnetError
from semnet.messages import say
from semnet.text.tokens import Booleans, Integers

MOST_CELLS = 100_000_000


@dataclass(frozen=True, eq=False)
class Incidence:
    """The units are in the order of their content, so that no result depends on that of files."""

    holds: csr_array
    """Units by the chosen items, of ones."""
    sizes: Integers
    """By unit, all its items, chosen or not."""
    links: Booleans
    """By unit, whether it links its items."""
    is_fractional: bool

    @classmethod
    def of(cls, holds: csr_array, sizes: Integers, most: int, is_fractional: bool) -> "Incidence":
        """A unit of more than `most` items links none, unless that is 0. Empty ones go."""
        marks = holds @ np.random.default_rng(0).integers(1, 2**31, holds.shape[1])
        order = np.lexsort((sizes, marks))
        order = order[sizes[order] > 0]
        links = sizes[order] <= (most or np.inf)
        return cls(csr_array(holds[order], dtype=np.float64), sizes[order], links, is_fractional)

    @cached_property
    def distinct(self) -> int:
        marks = self.holds @ np.random.default_rng(0).random(self.holds.shape[1])
        return len(np.unique(marks[marks > 0]))

    @cached_property
    def _pairing(self) -> tuple[Integers, csr_array, csr_array]:
        """The units that link chosen items, their part of `holds`, and its transpose."""
        rows = np.flatnonzero(self.links & (np.diff(self.holds.indptr) > 1))
        return rows, self.holds[rows], csr_array(self.holds[rows].T)

    def _sums(self, weights: Floats, involving: Booleans | None = None) -> tuple[Integers, Floats]:
        """The rising keys of the pairs, and the weights of the units that hold each."""
        (rows, holds, turned), size = self._pairing, self.holds.shape[1]
        items = np.arange(size) if involving is None else np.flatnonzero(involving)
        first = turned if involving is None else turned[items]
        if np.minimum(first @ np.diff(holds.indptr), size).sum() > MOST_CELLS:
            raise SemnetError(
                say(
                    "This could count more than {most:,} different pairs. Leave out rare names "
                    "with {--min-frequency} or {--nodes}.",
                    most=MOST_CELLS // 2,
                )
            )
        cells = first.data * weights[rows][first.indices], first.indices, first.indptr
        product = csr_array(cells, first.shape) @ holds
        found = triu(product, 1) if involving is None else product.tocoo()
        one, other = items[found.row], found.col.astype(np.int64)
        keys = np.minimum(one, other) * size + np.maximum(one, other)
        keys, places = np.unique(keys[one != other], return_index=True)
        return keys, found.data[one != other][places]

    def table(self, involving: Booleans | None = None) -> PairTable:
        """With `involving`, only the pairs with one of the items that it marks."""
        return self._table(np.ones(len(self.sizes)), involving, None)

    def _table(self, times: Floats, involving: Booleans | None, keys: Integers | None) -> PairTable:
        """Each unit counts so many `times`. The rows are those of `keys`, if they are given."""
        found, sums = self._sums(times, involving)
        keys = found if keys is None else keys
        rows = tally.find(found, keys)
        units = np.append(sums, [0])[rows].astype(np.int64)
        source, target = np.divmod(keys, max(self.holds.shape[1], 1))
        if not self.is_fractional:
            totals = (times @ self.holds).astype(np.int64)
            return PairTable(source, target, units, totals, totals, int(times.sum()), False)
        # As in a window, the totals are those of all links: 1 for each item that has a partner.
        times = times * (self.sizes > 1)
        shares = self._sums(times / np.maximum(self.sizes - 1, 1), involving)[1]
        count, totals = significant(np.append(shares, [0])[rows]), times @ self.holds
        totals, total = totals.astype(np.int64), int(times @ self.sizes)
        return PairTable(source, target, count, totals, totals, total, False, units=units)

    def resampled(
        self, whole: PairTable, count: int, generator: np.random.Generator
    ) -> Iterator[PairTable]:
        """The tables of units drawn with replacement, with the rows of the `whole` one."""
        keys, size = whole.source * self.holds.shape[1] + whole.target, len(self.sizes)
        for _ in range(count):
            times = np.bincount(generator.integers(size, size=size), minlength=size)
            yield self._table(times.astype(np.float64), None, keys)

    def shuffled(self, generator: np.random.Generator) -> "Incidence":
        """With the chosen items dealt anew to the places that they take in the units."""
        cells = self.holds[np.flatnonzero(self.links)].tocoo()
        places = np.flatnonzero(self.links)[cells.row], generator.permutation(cells.col)
        return replace(self, holds=csr_array((cells.data, places), self.holds.shape).sign())
