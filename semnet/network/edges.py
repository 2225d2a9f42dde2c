"""A network's links as arrays, and its PageRank."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import igraph
import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from semnet.counting.measures import Floats, significant
from semnet.counting.pairs import PairTable
from semnet.text.tokens import Integers

DAMPING = 0.85
EXACT = 1e-14
_MOST_DENSE = 200
"""Up to this size solving the equations is quicker, but the last digits depend on the machine."""


@dataclass(frozen=True)
class Edges:
    """Node i is the term `terms[i]` of the pair table."""

    terms: Integers
    source: Integers
    target: Integers
    weight: Floats
    directed: bool
    rows: Integers = field(default_factory=lambda: np.zeros(0, np.int64))
    """Each link's row in the pair table."""
    counts: NDArray[Any] | None = None

    @classmethod
    def from_rows(
        cls, table: PairTable, rows: Integers, weights: Floats, staying: tuple[int, ...] = ()
    ) -> Edges:
        """The network of these rows. Terms without a link go, except the `staying`."""
        source, target = table.source[rows], table.target[rows]
        is_node = np.zeros(len(table.first_totals), bool)
        is_node[source] = is_node[target] = is_node[list(staying)] = True
        place, counts = np.cumsum(is_node) - 1, table.wide_count[rows]
        ends = place[source], place[target]
        return cls(np.flatnonzero(is_node), *ends, weights, table.ordered, rows, counts)

    @property
    def count(self) -> NDArray[Any]:
        """How often each link's ends meet. Where that is unknown, its weight."""
        return self.weight if self.counts is None else self.counts

    @property
    def size(self) -> int:
        return len(self.terms)

    @cached_property
    def undirected(self) -> Edges:
        """Without direction: the weights of a to b and b to a are added."""
        if not self.directed:
            return self
        low, high = np.minimum(self.source, self.target), np.maximum(self.source, self.target)
        keys, link = np.unique(low * self.size + high, return_inverse=True)
        weight, count = (np.bincount(link, by).astype(float) for by in (self.weight, self.count))
        return Edges(self.terms, keys // self.size, keys % self.size, weight, False, counts=count)

    @cached_property
    def igraph(self) -> igraph.Graph:
        return as_igraph(self.size, self.source, self.target, self.directed)


def as_igraph(
    size: int, source: Integers, target: Integers, directed: bool = False
) -> igraph.Graph:
    return igraph.Graph(size, zip(source.tolist(), target.tolist(), strict=True), directed)


def pagerank(links: Edges, tolerance: float = EXACT) -> Floats:
    """PageRank by power iteration, since igraph's solver differs in its last digits by run."""
    if not links.size:
        return np.zeros(0)
    source, target, weight = links.source, links.target, links.weight
    if not links.directed:
        source, target = np.concatenate((source, target)), np.concatenate((target, source))
        weight = np.concatenate((weight, weight))
    share = DAMPING * weight / np.bincount(source, weight)[source]
    if tolerance > EXACT and links.size <= _MOST_DENSE:
        system = np.eye(links.size)
        np.subtract.at(system, (target, source), share)
        rank = np.linalg.solve(system, np.ones(links.size))
        return significant(rank / rank.sum(), 10)
    step = csr_array((share, (target, source)), shape=(links.size, links.size))
    rank = np.full(links.size, 1 / links.size)
    # The error shrinks by the damping factor at each step, and in a dense network much faster.
    for _ in range(int(np.log(tolerance) / np.log(DAMPING)) + 1):
        before, rank = rank, step @ rank
        rank += (1 - rank.sum()) / links.size
        if np.abs(rank - before).sum() < tolerance * (1 - DAMPING):
            break
    return significant(rank, 10)
