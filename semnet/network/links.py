"""A pruned network as arrays, which is all that clustering and centralities need."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import cached_property

import igraph
import numpy as np

from semnet.counting.measures import Floats
from semnet.counting.table import PairTable
from semnet.text.tokens import Integers


@dataclass(frozen=True)
class Links:
    """Node i is the term `terms[i]` of the pair table."""

    terms: Integers
    source: Integers
    target: Integers
    weight: Floats
    directed: bool
    rows: Integers = field(default_factory=lambda: np.zeros(0, np.int64))
    """Each link's row in the pair table."""

    @classmethod
    def from_rows(
        cls, table: PairTable, rows: Integers, weights: Floats, staying: tuple[int, ...] = ()
    ) -> Links:
        """The network of these rows. Terms without a link go, except the `staying`."""
        source, target = table.source[rows], table.target[rows]
        terms = np.unique(np.concatenate((source, target, np.array(staying, source.dtype))))
        ends = np.searchsorted(terms, source), np.searchsorted(terms, target)
        return cls(terms, *ends, weights, table.ordered, rows)

    @property
    def size(self) -> int:
        return len(self.terms)

    @cached_property
    def undirected(self) -> Links:
        """Without direction: the weights of a to b and b to a are added."""
        if not self.directed:
            return self
        low, high = np.minimum(self.source, self.target), np.maximum(self.source, self.target)
        keys, link = np.unique(low * self.size + high, return_inverse=True)
        weight = np.bincount(link, self.weight).astype(np.float64)
        return Links(self.terms, keys // self.size, keys % self.size, weight, False)

    @cached_property
    def igraph(self) -> igraph.Graph:
        edges = zip(self.source.tolist(), self.target.tolist(), strict=True)
        return igraph.Graph(self.size, list(edges), directed=self.directed)
