"""Kruskal's non-metric multidimensional scaling, on positions held as x + iy.

Only the order of the dissimilarities counts, and equal ones ask for equal distances. Otherwise the
many pairs that never meet would be free to lie anywhere, and the rest would collapse.
"""

from collections.abc import Callable

import numpy as np

from semnet.errors import SemnetError
from semnet.messages import say

MOST_NODES = 1000
_STEPS, _LEAST_GAIN = 300, 1e-6


def check_size(nodes: int) -> None:
    if nodes > MOST_NODES:
        raise SemnetError(
            say(
                "{--layout:mds} places at most {most:,} nodes, and the network has {nodes:,}. Use "
                "fewer {--nodes}, or another {--layout}.",
                most=MOST_NODES,
                nodes=nodes,
            )
        )


def _fitter(dissimilarity: np.ndarray) -> Callable[[np.ndarray], np.ndarray]:
    """From the distances of all pairs to the nearest ones that rise with their dissimilarity."""
    from scipy.optimize import isotonic_regression

    pairs = dissimilarity[np.triu_indices(len(dissimilarity), 1)]
    _, level, ties = np.unique(pairs, return_inverse=True, return_counts=True)
    return lambda apart: isotonic_regression(np.bincount(level, apart) / ties, weights=ties).x[
        level
    ]


def _distances(positions: np.ndarray) -> np.ndarray:
    from scipy.spatial.distance import pdist

    return np.asarray(pdist(np.column_stack([positions.real, positions.imag])))


def _misfit(distances: np.ndarray, fitted: np.ndarray) -> float:
    return float(np.sqrt(np.square(distances - fitted).sum() / np.square(distances).sum()))


def stress(positions: np.ndarray, dissimilarity: np.ndarray) -> float:
    """Kruskal's stress-1: 0 where the distances are in the very order of the dissimilarities."""
    if len(positions) < 3:
        return 0.0
    distances = _distances(positions)
    return _misfit(distances, _fitter(dissimilarity)(distances))


def scaled(dissimilarity: np.ndarray, seed: int) -> np.ndarray:
    """Positions of low stress, by majorization from classical scaling. The long axis is across."""
    from scipy.spatial.distance import squareform
    from scipy.stats import rankdata

    count = len(dissimilarity)
    if count < 3:
        return np.arange(count) - (count - 1) / 2 + 0j
    squares = squareform(rankdata(squareform(dissimilarity, checks=False))) ** 2
    squares -= squares.mean(axis=0)
    second, first = np.linalg.eigh(squares.mean(axis=1)[:, None] - squares)[1][:, -2:].T
    # Terms with the same neighbours would start on one spot, and never part.
    jitter = np.random.default_rng(seed).normal(0, 1e-3, (count, 2)) @ [1, 1j]
    positions, fit, before = _upright(first + 1j * second) + jitter, _fitter(dissimilarity), np.inf
    for _ in range(_STEPS):
        distances = np.maximum(_distances(positions), 1e-12)
        fitted = fit(distances)
        if before - (now := _misfit(distances, fitted)) < _LEAST_GAIN:
            break
        pull = squareform(fitted / np.linalg.norm(fitted) / distances)
        positions, before = (pull.sum(axis=1) * positions - pull @ positions) / count, now
    return _upright(positions * np.exp(-0.5j * np.angle(np.square(positions).sum())))


def _upright(positions: np.ndarray) -> np.ndarray:
    """Of the four mirror images, that with the first node at the upper left."""
    across, up = np.copysign(1, [-positions[0].real, positions[0].imag])
    return np.asarray(across * positions.real + 1j * up * positions.imag)
