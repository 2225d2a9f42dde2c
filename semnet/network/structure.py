"""What a paper reports of a network: each node's place in it, and the statistics of the whole."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from semnet.counting.measures import Floats, significant
from semnet.network.cores import core_and_periphery
from semnet.network.edges import Edges
from semnet.text.tokens import Integers

MOST_EXACT_NODES, PATH_BUDGET = 2_500, 30_000_000
"""Beyond both, the second being nodes times links, shortest paths start from a sample of nodes."""
LEAST_STARTS = 200


@dataclass(frozen=True)
class Structure:
    columns: dict[str, NDArray[Any]]
    """By node."""
    statistics: dict[str, float]
    """NaN where the network is too small to have one."""


@dataclass(frozen=True)
class _Paths:
    closeness: Floats
    mean: float
    longest: float


def measure_structure(links: Edges, seed: int) -> Structure:
    size, ends = links.size, np.concatenate((links.source, links.target))
    starts = np.arange(size)
    if paths_are_sampled(size, len(links.weight)):
        wanted = max(LEAST_STARTS, PATH_BUDGET // len(links.weight))
        starts = np.sort(np.random.default_rng(seed).permutation(size)[:wanted])
    degree, paths, plain = (
        np.bincount(ends, minlength=size),
        _paths(links, starts),
        links.undirected,
    )
    counts = csr_array((plain.count, (plain.source, plain.target)), (size, size), np.float64)
    counts = (counts + counts.T).tocsr()
    components = np.array(plain.igraph.connected_components().membership)
    eigenvector = _eigenvector(counts, components)
    core = core_and_periphery(counts, eigenvector)
    link_strength = significant(np.bincount(ends, np.tile(links.count, 2), size))
    columns = {
        "degree": degree,
        "link_strength": link_strength.astype(links.count.dtype),
        "strength": significant(np.bincount(ends, np.tile(links.weight, 2), size)),
        "betweenness": significant(_betweenness(links, starts), 10),
        "closeness": significant(paths.closeness, 10),
        "eigenvector": eigenvector.round(10),
        "k_core": np.array(links.igraph.coreness(), np.int64),
        "coreness": core.coreness,
        "position": np.where(core.is_core, "core", "periphery"),
        "constraint": significant(plain.igraph.constraint(weights=plain.count.tolist()), 10),
    }
    ways = 1 + links.directed
    figures = {
        "nodes": size,
        "links": len(links.weight),
        "density": _share(len(ends), ways * size * (size - 1)),
        "mean_degree": degree.mean(),
        # Freeman's (1978): 1 for a star, and 0 where all degrees are equal.
        "degree_centralization": _share(
            (degree.max() - degree).sum(), ways * (size - 1) * (size - 2)
        ),
        "clustering": plain.igraph.transitivity_avglocal_undirected("zero"),
        "transitivity": plain.igraph.transitivity_undirected("zero"),
        "mean_distance": paths.mean,
        "diameter": paths.longest,
        "components": components.max() + 1,
        "core_fit": core.fit,
        "position_fit": core.position_fit,
    }
    return Structure(columns, {name: round(float(value), 10) for name, value in figures.items()})


def paths_are_sampled(nodes: int, links: int) -> bool:
    """Whether betweenness, closeness and distances are estimates in a network of this size."""
    return nodes > MOST_EXACT_NODES and nodes * links > PATH_BUDGET


def _share(part: float, whole: float) -> float:
    return part / whole if whole else np.nan


def _betweenness(links: Edges, starts: Integers) -> Floats:
    if links.size < 3:
        return np.zeros(links.size)
    through = links.igraph.betweenness(sources=starts.tolist())
    pairs = (links.size - 1) * (links.size - 2) / (1 if links.directed else 2)
    return np.minimum(np.array(through) * (links.size / len(starts)) / pairs, 1)


def _paths(links: Edges, starts: Integers) -> _Paths:
    """Closeness is Wasserman and Faust's: the share that reach a node, over their mean distance."""
    reaching, total, longest = np.zeros(links.size), np.zeros(links.size), 0.0
    for chunk in np.array_split(starts, -(-len(starts) // 256)):
        distances = np.array(links.igraph.distances(chunk.tolist()), float)
        reached = np.isfinite(distances) & (distances > 0)
        reaching += reached.sum(axis=0)
        total += distances.sum(axis=0, where=reached)
        longest = distances.max(initial=longest, where=reached)
    others = len(starts) - np.isin(np.arange(links.size), starts)
    closeness = np.divide(reaching**2, total * others, out=np.zeros(links.size), where=total > 0)
    return _Paths(closeness, _share(total.sum(), reaching.sum()), longest or np.nan)


def _eigenvector(counts: csr_array, component: Integers) -> Floats:
    """With the top node at 1. It is 0 outside the components that have the highest eigenvalue."""
    order = np.argsort(component, kind="stable")
    matrix, values, start = counts[order][:, order], np.empty(len(order)), 0
    root = np.empty(len(order))
    for end in np.cumsum(np.bincount(component)).tolist():
        block = matrix[start:end, start:end]
        if end - start <= 100:
            roots, vectors = np.linalg.eigh(block.toarray())
        else:
            from scipy.sparse.linalg import eigsh

            roots, vectors = eigsh(block, k=1, which="LA", v0=np.ones(end - start))
        vector = np.abs(vectors[:, -1])
        values[order[start:end]], root[order[start:end]] = vector / vector.max(), roots[-1]
        start = end
    return np.where(np.isclose(root, root.max(), 1e-9, 0) & (root > 0), values, 0)
