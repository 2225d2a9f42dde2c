"""A network as arrays, and its weighted centralities. A link's length is 1 / weight."""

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

    @classmethod
    def from_rows(
        cls, table: PairTable, rows: Integers, weights: Floats, staying: tuple[int, ...] = ()
    ) -> Edges:
        """The network of these rows. Terms without a link go, except the `staying`."""
        source, target = table.source[rows], table.target[rows]
        terms = np.unique(np.concatenate((source, target, np.array(staying, source.dtype))))
        ends = np.searchsorted(terms, source), np.searchsorted(terms, target)
        return cls(terms, *ends, weights, table.ordered, rows)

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
        weight = np.bincount(link, self.weight).astype(np.float64)
        return Edges(self.terms, keys // self.size, keys % self.size, weight, False)

    @cached_property
    def igraph(self) -> igraph.Graph:
        edges = zip(self.source.tolist(), self.target.tolist(), strict=True)
        return igraph.Graph(self.size, list(edges), directed=self.directed)


DAMPING = 0.85
PATH_BUDGET = 30_000_000
"""Starting nodes times edges. Beyond it, shortest paths start from a sample of the nodes."""
LEAST_STARTS = 200
EXACT = 1e-14
_MOST_DENSE = 200
"""Up to this size solving the equations is quicker, but the last digits depend on the machine."""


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
    # The error shrinks by the damping factor at each step.
    for _ in range(int(np.log(tolerance) / np.log(DAMPING)) + 1):
        rank = step @ rank
        rank += (1 - rank.sum()) / links.size
    return significant(rank, 10)


def centralities(links: Edges, seed: int) -> dict[str, NDArray[Any]]:
    """Degree, strength, betweenness, closeness and eigenvector centrality of each node."""
    ends = np.concatenate((links.source, links.target))
    starts = np.arange(links.size)
    if paths_are_sampled(links.size, len(links.weight)):
        wanted = max(LEAST_STARTS, PATH_BUDGET // len(links.weight))
        starts = np.sort(np.random.default_rng(seed).permutation(links.size)[:wanted])
    return {
        "degree": np.bincount(ends, minlength=links.size),
        "strength": significant(np.bincount(ends, np.tile(links.weight, 2), links.size)),
        "betweenness": significant(_betweenness(links, starts), 10),
        "closeness": significant(_closeness(links, starts), 10),
        "eigenvector": _eigenvector(links.undirected).round(10),
    }


def paths_are_sampled(nodes: int, edges: int) -> bool:
    """Whether betweenness and closeness are estimates in a network of this size."""
    return nodes > LEAST_STARTS and nodes * edges > PATH_BUDGET


def _betweenness(links: Edges, starts: Integers) -> Floats:
    if links.size < 3 or not len(links.weight):
        return np.zeros(links.size)
    # igraph compares path lengths with a tolerance, and warns of lengths that are below it.
    lengths = (links.weight.max() / links.weight).tolist()
    through = links.igraph.betweenness(weights=lengths, sources=starts.tolist())
    pairs = (links.size - 1) * (links.size - 2) / (1 if links.directed else 2)
    return np.minimum(np.array(through) * (links.size / len(starts)) / pairs, 1)


def _closeness(links: Edges, starts: Integers) -> Floats:
    """Wasserman and Faust's: the share of nodes that reach this one, over their mean distance."""
    lengths = (1 / links.weight).tolist()
    reaching, total = np.zeros(links.size), np.zeros(links.size)
    for chunk in np.array_split(starts, -(-len(starts) // 64)):
        distances = np.array(links.igraph.distances(chunk.tolist(), weights=lengths), float)
        reached = np.isfinite(distances) & (distances > 0)
        reaching += reached.sum(axis=0)
        total += distances.sum(axis=0, where=reached)
    others = len(starts) - np.isin(np.arange(links.size), starts)
    return np.divide(reaching**2, total * others, out=np.zeros(links.size), where=total > 0)


def _eigenvector(links: Edges) -> Floats:
    """Each component's own leading eigenvector, scaled by its eigenvalue so that the top is 1."""
    component = np.array(links.igraph.connected_components().membership)
    order = np.argsort(component, kind="stable")
    place = np.argsort(order)
    ends = (place[links.source], place[links.target])
    matrix = csr_array((links.weight, ends), shape=(links.size, links.size))
    matrix = (matrix + matrix.T).tocsr()
    values = np.empty(links.size)
    start = 0
    for end in np.cumsum(np.bincount(component)).tolist():
        block = matrix[start:end, start:end]
        if end - start <= 100:
            roots, vectors = np.linalg.eigh(block.toarray())
        else:
            from scipy.sparse.linalg import eigsh

            roots, vectors = eigsh(block, k=1, which="LA", v0=np.ones(end - start))
        vector = np.abs(vectors[:, -1])
        values[order[start:end]] = roots[-1] * vector / vector.max()
        start = end
    return values / (values.max() or 1)
