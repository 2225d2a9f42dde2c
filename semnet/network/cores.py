"""Core and periphery, after Borgatti and Everett (2000)."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from semnet.counting.measures import Floats
from semnet.text.tokens import Booleans

_MOST_STEPS, _TOLERANCE = 1000, 1e-10
Sum = float | Floats


@dataclass(frozen=True)
class Core:
    coreness: Floats
    """By node. The squares sum to 1."""
    fit: float
    """The correlation of the pairs' counts with the products of their coreness."""
    is_core: Booleans
    position_fit: float
    """That of the strong ties with 1 for pairs within the core and 0 within the periphery."""


def core_and_periphery(counts: csr_array, eigenvector: Floats) -> Core:
    """`counts` is symmetric, with nothing on its diagonal."""
    size = len(eigenvector)
    if not counts.nnz:
        return Core(np.zeros(size), np.nan, np.zeros(size, bool), np.nan)
    counts = counts / counts.max()
    coreness = _minimum_residual(counts, eigenvector)
    squares = coreness**2
    fit = _correlation(
        size * (size - 1),
        (counts.sum(), (counts.data**2).sum()),
        (coreness.sum() ** 2 - squares.sum(), squares.sum() ** 2 - (squares**2).sum()),
        coreness @ (counts @ coreness),
    )
    coreness = coreness.round(6)
    # On the counts themselves, the core would be no more than the one commonest pair.
    strong = csr_array(counts > counts.sum() / (size * (size - 1)) + _TOLERANCE)
    return Core(coreness, round(float(fit), 6), *_best_core(strong, coreness))


def _minimum_residual(counts: csr_array, start: Floats) -> Floats:
    """The c whose products are nearest to the counts off the diagonal (Comrey 1962).

    A pure star has no such c: the hub's share only tends to 1, and the last step is taken.
    """
    values = start * np.sqrt(start @ (counts @ start)) / (start @ start)
    for _ in range(_MOST_STEPS):
        best = (counts @ values) / (values @ values - values**2)
        # Whole steps would swing between two answers.
        values, change = (values + best) / 2, np.abs(best - values).max()
        if change < _TOLERANCE:
            break
    return np.asarray(values / np.linalg.norm(values))


def _best_core(ties: csr_array, coreness: Floats) -> tuple[Booleans, float]:
    """The nodes above the cut in coreness that fits best. Pairs across the cut are not judged."""
    size, cells = len(coreness), ties.tocoo()
    order = np.argsort(-coreness, kind="stable")
    place, sizes = np.argsort(order), np.arange(1, size + 1, dtype=np.float64)
    first, last = np.sort([place[cells.row], place[cells.col]], axis=0)
    in_core = np.cumsum(np.bincount(last, minlength=size), dtype=np.float64)
    judged = in_core + len(first) - np.cumsum(np.bincount(first, minlength=size))
    core_pairs = sizes * (sizes - 1)
    pairs = core_pairs + (size - sizes) * (size - sizes - 1)
    fits = _correlation(pairs, (judged, judged), (core_pairs, core_pairs), in_core).round(6)
    # Nodes of equal coreness stay together.
    cuts = np.flatnonzero((np.diff(coreness[order], append=np.inf) < 0) & (fits > 0))
    if not len(cuts):
        return coreness == coreness.max(), np.nan
    best = cuts[fits[cuts].argmax()]
    return place <= best, float(fits[best])


def _correlation(count: Sum, x: tuple[Sum, Sum], y: tuple[Sum, Sum], products: Sum) -> Floats:
    """Pearson's, from each side's sum and sum of squares. NaN where a side doesn't vary."""
    spreads = [np.asarray(count * squares - total**2, np.float64) for total, squares in (x, y)]
    varies = (spreads[0] > 1e-9 * count * x[1]) & (spreads[1] > 1e-9 * count * y[1])
    scale = np.sqrt(np.where(varies, spreads[0] * spreads[1], np.nan))
    return np.asarray((count * products - x[0] * y[0]) / scale)
