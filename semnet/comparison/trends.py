"""Terms through the years: their relative frequency, and whether it rises or falls."""

import numpy as np
import pandas as pd

from semnet.comparison.chance import LEAST_COUNT, LEVEL, Sums, adjusted
from semnet.counting.measures import Floats, significant
from semnet.text.tokens import Booleans, Integers

_SAMPLES_IN_A_STRETCH = 5


def drifts(sums: Sums) -> tuple[Floats, Booleans]:
    """Each term's z for a rise over the years, and whether a rise or fall is beyond chance.

    It is Cochran and Armitage's test on the ranks of the years, so that a record or two in an
    outlying year count for no more than any others.
    """
    from scipy.special import stdtr

    share, total = sums.size / sums.size.sum(), sums.count.sum(axis=0)
    rank = np.cumsum(share) - share / 2 - 0.5
    stretches = sums.joined(stretches_of_years(sums.samples))
    dispersion = np.maximum(stretches.usual_dispersion(), stretches.dispersion(stretches.size > 0))
    variance = total * (1 - total / sums.size.sum()) * (share @ rank**2) * dispersion
    z = rank @ sums.count / np.sqrt(np.where(variance > 0, variance, np.inf))
    tested, q = total >= LEAST_COUNT, np.ones(len(z))
    q[tested] = adjusted(2 * stdtr(max(sums.samples.sum() - 2, 1), -np.abs(z[tested])))
    return significant(z, 9), q <= LEVEL


def trend_table(
    sums: Sums,
    years: Integers,
    terms: pd.DataFrame,
    is_node: Booleans,
    bursts: pd.DataFrame,
    differing: pd.Series,
) -> pd.DataFrame:
    """A row for each year and each term that is a node or changes beyond chance.

    Those that change come first, by how much they vary, and the others by their drift.
    `differing` has the terms that set a period apart.
    """
    z, is_drifting = drifts(sums)
    cases = [is_drifting & (z > 0), is_drifting]
    cases += [terms["term"].isin(some).to_numpy() for some in (bursts["term"], differing)]
    change = np.select(cases, ["rise", "fall", "burst", "period"], "")
    terms = terms.assign(change=change, beyond_chance=change != "")
    wanted = is_node | (change != "")
    count, changes = sums.count[:, wanted], change[wanted] != ""
    expected = np.outer(sums.size / sums.size.sum(), count.sum(axis=0))
    ratio = np.where(count > 0, count / np.maximum(expected, 1e-300), 1)
    variation = significant((count * np.log(ratio)).sum(axis=0), 9)
    strength = np.where(changes, variation, np.abs(z[wanted]))
    order = np.lexsort((-count.sum(axis=0), -strength, ~changes))
    frame = terms[wanted].iloc[np.repeat(order, len(years))].reset_index(drop=True)
    counts, totals = count[:, order].T.ravel(), np.tile(sums.size, len(order))
    verdicts = {name: frame.pop(name) for name in ("change", "beyond_chance")}
    return frame.assign(
        year=np.tile(years, len(order)),
        count=counts.astype(np.int64),
        total=totals.astype(np.int64),
        relative_frequency=significant(counts / totals, 6),
        **verdicts,
    )


def stretches_of_years(samples: Floats) -> Integers:
    """Join years until each stretch has a few samples: short, so that trends add little to it."""
    stretch, number, held = np.zeros(len(samples), np.int64), 0, 0.0
    for year, count in enumerate(samples):
        if held >= _SAMPLES_IN_A_STRETCH:
            number, held = number + 1, 0.0
        stretch[year], held = number, held + count
    return stretch
