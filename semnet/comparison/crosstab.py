"""The documents of each group that hold each term, and what chance would have given."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from semnet.counting.measures import Floats
from semnet.text.tokens import Booleans, Integers

NOTABLE = 1.96
"""An adjusted residual that chance exceeds, in either direction, once in twenty."""


class Overlap(NamedTuple):
    """What the counts by group don't tell, where a document can be in several groups."""

    documents: int
    holders: Integers
    """The documents with each term."""
    shared: Integers
    """Groups by groups: the documents that are in both."""


@dataclass(frozen=True)
class Crosstab:
    """A term that is in no document or in all can't differ: its residuals and chi-square are 0."""

    terms: list[str]
    labels: list[str]
    groups: list[str]
    documents: Integers
    """Terms by groups."""
    sizes: Integers
    """All the documents of each group, with a term or without."""
    overlap: Overlap | None = None

    def first(self, count: int) -> "Crosstab":
        rows = self.terms[:count], self.labels[:count]
        overlap = self.overlap and self.overlap._replace(holders=self.overlap.holders[:count])
        return Crosstab(*rows, self.groups, self.documents[:count], self.sizes, overlap)

    @property
    def total(self) -> int:
        return self.overlap.documents if self.overlap else int(self.sizes.sum())

    @property
    def holders(self) -> Integers:
        """The documents with each term, each counted once."""
        return self.overlap.holders if self.overlap else self.documents.sum(axis=1)

    @property
    def percent(self) -> Floats:
        return 100 * self.documents / self.sizes

    @cached_property
    def expected(self) -> Floats:
        return np.outer(self.holders, self.sizes) / self.total

    @cached_property
    def _pearson_residuals(self) -> Floats:
        """Of a group's two cells together, those with the term and those without."""
        spread = np.sqrt(self.expected * (1 - self.expected / self.sizes))
        excess = self.documents - self.expected
        return np.divide(excess, spread, out=np.zeros(excess.shape), where=spread > 0)

    @cached_property
    def residuals(self) -> Floats:
        """Haberman's adjusted residuals, each of a group against all documents outside it."""
        outside = np.sqrt(1 - self.sizes / self.total)
        return self._pearson_residuals / np.where(outside > 0, outside, np.inf)

    @cached_property
    def _independent(self) -> Floats:
        """Groups by degrees of freedom: it makes their Pearson residuals independent."""
        assert self.overlap is not None
        roots = np.sqrt(np.outer(self.sizes, self.sizes))
        variances, axes = np.linalg.eigh(self.overlap.shared / roots - roots / self.total)
        return np.asarray(axes[:, variances > 1e-9] / np.sqrt(variances[variances > 1e-9]))

    @property
    def chi2(self) -> Floats:
        """Pearson's. For groups that overlap it is the score test, of which that is a case."""
        residuals = self._pearson_residuals
        return ((residuals @ self._independent if self.overlap else residuals) ** 2).sum(axis=1)

    @property
    def p(self) -> Floats:
        from scipy.special import chdtrc  # slow to load

        freedom = self._independent.shape[1] if self.overlap else len(self.groups) - 1
        return chdtrc(max(freedom, 1), self.chi2)

    @property
    def reliable(self) -> Booleans:
        """Cochran's rule for p: no expected count below 1, and at most a fifth below 5."""
        cells = np.hstack([self.expected, self.sizes - self.expected]).round(9)
        return (cells >= 1).all(axis=1) & (5 * (cells < 5).sum(axis=1) <= cells.shape[1])


class Correspondence(NamedTuple):
    """Principal coordinates, with a column for each axis. An empty row or column has NaN."""

    rows: Floats
    columns: Floats
    inertias: Floats

    @property
    def shares(self) -> Floats:
        return self.inertias / self.inertias.sum()


def correspondence(counts: Integers) -> Correspondence:
    """Correspondence analysis. It has no axis if all rows are in the same proportions."""
    shares = counts / max(counts.sum(), 1)
    row_roots, column_roots = (
        np.sqrt(np.where(mass > 0, mass, np.nan)) for mass in (shares.sum(1), shares.sum(0))
    )
    roots = np.outer(row_roots, column_roots)
    left, values, right = np.linalg.svd(np.nan_to_num(shares / roots - roots), full_matrices=False)
    axes = values > 1e-9
    rows = (left * values)[:, axes] / row_roots[:, None]
    columns = (right.T * values)[:, axes] / column_roots[:, None]
    # An axis may point either way. This puts the first group to the left and below.
    leading = np.nan_to_num(columns).round(9)
    signs = -np.sign(leading[(leading != 0).argmax(axis=0), np.arange(axes.sum())])
    return Correspondence(rows * signs, columns * signs, values[axes] ** 2)
