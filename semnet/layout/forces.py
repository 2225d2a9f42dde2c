"""The three classical layouts, on positions held as complex numbers (x + iy).

Each takes starting positions, links (an m x 2 array of node numbers), their weights and a
random generator. In a large graph each step uses only a sample of the other nodes, so the
work grows with the nodes and not with their square.
"""

from collections.abc import Callable

import numpy as np

Algorithm = Callable[[np.ndarray, np.ndarray, np.ndarray, np.random.Generator], np.ndarray]

_STEPS = 200
_PAIRS_PER_STEP = 200_000
_LEAST_SAMPLE = 32


def sum_by_node(nodes: np.ndarray, values: np.ndarray, count: int) -> np.ndarray:
    """The total of complex values for each node number."""
    return np.bincount(nodes, values.real, count) + 1j * np.bincount(nodes, values.imag, count)


def link_pull(positions: np.ndarray, links: np.ndarray, stiffness: np.ndarray) -> np.ndarray:
    """The force on each node from links that pull in proportion to their length."""
    pull = (positions[links[:, 1]] - positions[links[:, 0]]) * stiffness
    return sum_by_node(links.T.ravel(), np.concatenate([pull, -pull]), len(positions))


def _sample_size(count: int) -> int:
    return min(count, max(_LEAST_SAMPLE, _PAIRS_PER_STEP // count))


def _repulsion(positions: np.ndarray, mass: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """A push of mass x mass / distance between all nodes."""
    count = len(positions)
    others = rng.choice(count, _sample_size(count), replace=False)
    x, y = positions.real.astype(np.float32), positions.imag.astype(np.float32)
    across, up = x[:, None] - x[others], y[:, None] - y[others]
    push = mass[others].astype(np.float32) / (across * across + up * up + np.float32(1e-3))
    total = (across * push).sum(axis=1) + 1j * (up * push).sum(axis=1)
    return np.asarray(total * mass * count / len(others))


def forceatlas2(
    start: np.ndarray, links: np.ndarray, weights: np.ndarray, rng: np.random.Generator
) -> np.ndarray:
    """Jacomy, Venturini, Heymann and Bastian (2014), with strong gravity."""
    mass = 1.0 + np.bincount(links.ravel(), minlength=len(start))
    positions = start * np.sqrt(mass.sum())
    previous, speed = np.zeros_like(positions), 0.05
    for _ in range(_STEPS):
        force = _repulsion(positions, mass, rng) + link_pull(positions, links, weights)
        force -= 0.1 * mass * positions
        swinging, traction = np.abs(force - previous), np.abs(force + previous) / 2
        speed = min(1.5 * speed, (mass * traction).sum() / ((mass * swinging).sum() + 1e-9))
        positions = positions + force * speed / (1 + np.sqrt(speed * mass * swinging))
        previous = force
    return positions


def spring(
    start: np.ndarray, links: np.ndarray, weights: np.ndarray, rng: np.random.Generator
) -> np.ndarray:
    """Fruchterman and Reingold (1991), with gravity in place of a frame."""
    extent = np.sqrt(len(start))
    positions, mass = start * extent, np.ones(len(start))
    for temperature in np.geomspace(extent / 4, 0.01, _STEPS):
        lengths = np.abs(positions[links[:, 0]] - positions[links[:, 1]])
        force = _repulsion(positions, mass, rng) + link_pull(positions, links, weights * lengths)
        force -= 0.3 * positions
        positions = positions + force * temperature / np.maximum(np.abs(force), temperature)
    return positions


def kamada_kawai(
    start: np.ndarray, links: np.ndarray, weights: np.ndarray, rng: np.random.Generator
) -> np.ndarray:
    """Kamada and Kawai's (1989) energy, lowered by majorization. A strong link is short."""
    from scipy.sparse import csr_array
    from scipy.sparse.csgraph import dijkstra

    count = len(start)
    lengths = 1 / np.sqrt(weights)
    pivots = np.sort(rng.choice(count, _sample_size(count), replace=False))
    matrix = csr_array((lengths, tuple(links.T.astype(np.int32))), shape=(count, count))
    distances = dijkstra(matrix, directed=False, indices=pivots).T
    connected = np.isfinite(distances)
    distances[~connected] = distances[connected].max() + 1
    stiffness = np.divide(1, distances**2, out=np.zeros_like(distances), where=distances > 0)
    # Where the pivots are only a sample, the links themselves keep neighbours together.
    local = weights * (len(pivots) < count)
    total = stiffness.sum(axis=1) + np.bincount(links.ravel(), np.repeat(local, 2), count)
    positions = start * distances.mean()
    for _ in range(_STEPS // 2):
        apart = positions[:, None] - positions[pivots]
        force = (apart * (stiffness * (distances / (np.abs(apart) + 1e-9) - 1))).sum(axis=1)
        spans = np.abs(positions[links[:, 0]] - positions[links[:, 1]]) + 1e-9
        force += link_pull(positions, links, local * (1 - lengths / spans))
        positions = positions + 0.9 * force / total
    return positions


ALGORITHMS: dict[str, Algorithm] = {
    "forceatlas2": forceatlas2,
    "spring": spring,
    "kamada-kawai": kamada_kawai,
}
