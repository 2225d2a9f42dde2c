"""A numeric field in bins."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from semnet.comparison.groups import Groups, most_equal
from semnet.counting.measures import Floats
from semnet.refusals import Refusal

MOST_VALUES = 12
"""A field with more different numbers comes in bins unasked. A scale from 0 to 10 does not."""
MOST_BINS = 12
"""A larger number in --bins is a cut point, and not a number of bins."""
USUAL_BINS = 4
_CANDIDATE_CUTS = 500


def into_bins(numbers: Floats, bins: Sequence[float], field: str) -> Groups:
    """`bins` is one small whole number, or the values at which new bins begin."""
    known = ~np.isnan(numbers)
    distinct, sizes = np.unique(numbers[known], return_counts=True)
    if len(bins) == 1 and bins[0] in range(2, MOST_BINS + 1):
        bounds = _equal_bins(sizes, int(bins[0]))
        starts = distinct[bounds[:-1]]
        names = [_name(distinct[start], distinct[end - 1]) for start, end in pairwise(bounds)]
    else:
        cuts = np.unique([distinct[0], *(cut for cut in bins if distinct[0] < cut <= distinct[-1])])
        if len(cuts) < 2:
            given = ",".join(map(_written, bins))
            span = _name(distinct[0], distinct[-1])
            raise Refusal("one_bin", bins=given, field=field, span=span)
        is_whole = not (np.append(distinct, cuts) % 1).any()
        names = [
            _name(low, high - 1) if is_whole else _name(low, high, "<")
            for low, high in pairwise(cuts)
        ]
        names.append(_name(cuts[-1], distinct[-1]))
        filled = np.unique(np.searchsorted(cuts, distinct, "right") - 1)
        starts, names = cuts[filled], [names[at] for at in filled]
    return Groups(names, np.where(known, np.searchsorted(starts, numbers, "right") - 1, -1))


def _equal_bins(sizes: np.ndarray, count: int) -> np.ndarray:
    """The bounds of the bins among the different values. Equal values are never parted."""
    starts = np.arange(len(sizes))
    if len(sizes) > _CANDIDATE_CUTS:
        below = np.cumsum(sizes) - sizes
        starts = np.unique(below * _CANDIDATE_CUTS // sizes.sum(), return_index=True)[1]
    bounds = most_equal(np.add.reduceat(sizes, starts), min(count, len(starts)))
    return np.append(starts, len(sizes))[bounds]


def _name(low: float, high: float, below: str = "") -> str:
    between = " to " if low < 0 else "\N{EN DASH}"
    return _written(low) if low == high else f"{_written(low)}{between}{below}{_written(high)}"


def _written(number: float) -> str:
    return f"{number + 0:.12g}"
