"""Whether a difference between groups could be chance, given that words clump in documents.

The log-likelihood takes every occurrence as independent, so one document that repeats a word
looks like a great difference. Here counts are first divided by their dispersion (quasi-likelihood).
"""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from semnet.comparison.groups import Groups
from semnet.comparison.samples import Counts
from semnet.counting.measures import Floats, score
from semnet.text.tokens import Booleans, Integers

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
