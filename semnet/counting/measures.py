"""Association measures, each a function of one contingency table.

A measure takes the pair's count, its two words' totals and the grand total. `score` finds it by its
name. For the similarity measures without a source of their own, see van Eck and Waltman (2009).
"""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.float64]
Formula = Callable[[Floats, Floats, Floats, Floats], Floats]


def score(
    measure: str, count: ArrayLike, first: ArrayLike, second: ArrayLike, total: ArrayLike
) -> Floats:
    """Score pairs from their count O, their words' totals R and C, and the grand total N."""
    o, r, c, n = (np.asarray(part, dtype=np.float64) for part in (count, first, second, total))
    formula: Formula = globals()[measure]
    return formula(o, r, c, n)


def _ratio(top: Floats, bottom: Floats) -> Floats:
    top, bottom = np.broadcast_arrays(top, bottom)
    return np.divide(top, bottom, out=np.zeros(top.shape), where=bottom != 0)


def association(count: Floats, first: Floats, second: Floats, total: Floats) -> Floats:
    return _ratio(count * total, first * second)


def pmi(count: Floats, first: Floats, second: Floats, total: Floats) -> Floats:
    """Church and Hanks (1990)."""
    with np.errstate(divide="ignore"):
        return np.log2(association(count, first, second, total))


def npmi(count: Floats, first: Floats, second: Floats, total: Floats) -> Floats:
    """Bouma (2009)."""
    with np.errstate(divide="ignore", invalid="ignore"):
        value = pmi(count, first, second, total) / np.log2(total / count)
    # The limits: 1 for a pair that is in every unit, -1 for one that is in none.
    return np.where(count == 0, -1.0, np.where(count == total, 1.0, np.minimum(value, 1.0)))


def phi2(count: Floats, first: Floats, second: Floats, total: Floats) -> Floats:
    """Negative where the pair is rarer than expected."""
    excess = count * total - first * second
    return _ratio(excess * np.abs(excess), (first * (total - first)) * (second * (total - second)))


def llr(count: Floats, first: Floats, second: Floats, total: Floats) -> Floats:
    """Dunning's (1993) G², negative where the pair is rarer than expected."""
    excess = count * total - first * second

    def cell(observed: Floats, margins: Floats, sign: int) -> Floats:
        # O/E is within 1e-6 of 1 in the large cells, where log(O/E) would lose its digits.
        return observed * np.log1p(np.where(observed > 0, _ratio(sign * excess, margins), 0))

    both = cell(count, first * second, 1)
    neither = cell(total - first - second + count, (total - first) * (total - second), 1)
    only_first = cell(first - count, first * (total - second), -1)
    only_second = cell(second - count, second * (total - first), -1)
    return 2 * np.sign(excess) * np.abs((both + neither) + (only_first + only_second))


def count(count: Floats, first: Floats, second: Floats, total: Floats) -> Floats:
    return count


def chi2(count: Floats, first: Floats, second: Floats, total: Floats) -> Floats:
    """Manning and Schütze (1999), with the sign of `phi2`."""
    return total * phi2(count, first, second, total)


def t(count: Floats, first: Floats, second: Floats, total: Floats) -> Floats:
    """Manning and Schütze (1999)."""
    return _ratio(count - _ratio(first * second, total), np.sqrt(count))


def dice(count: Floats, first: Floats, second: Floats, total: Floats) -> Floats:
    """Dice (1945)."""
    return _ratio(2 * count, first + second)


def jaccard(count: Floats, first: Floats, second: Floats, total: Floats) -> Floats:
    return _ratio(count, first + second - count)


def cosine(count: Floats, first: Floats, second: Floats, total: Floats) -> Floats:
    return _ratio(count, np.sqrt(first * second))


def equivalence(count: Floats, first: Floats, second: Floats, total: Floats) -> Floats:
    """Callon, Courtial and Laville (1991)."""
    return _ratio(count * count, first * second)


def inclusion(count: Floats, first: Floats, second: Floats, total: Floats) -> Floats:
    return _ratio(count, np.minimum(first, second))


def significant(values: ArrayLike, digits: int = 12) -> Floats:
    """Round to significant digits. Zero, infinity and NaN stay as they are."""
    numbers = np.asarray(values, dtype=np.float64)
    ordinary = np.isfinite(numbers) & (numbers != 0)
    magnitude = np.floor(np.log10(np.abs(np.where(ordinary, numbers, 1.0))))
    scale = 10.0 ** np.clip(digits - 1 - magnitude, 0, 300)
    return np.rint(numbers * scale) / scale
