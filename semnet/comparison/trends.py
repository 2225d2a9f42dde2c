"""Terms through the years: their relative frequency, and Kleinberg's (2003) bursts."""

import numpy as np
import pandas as pd

from semnet.comparison.chance import LEAST_COUNT, LEVEL, Sums, adjusted, contrast
from semnet.counting.measures import Floats, significant
from semnet.text.tokens import Booleans, Integers

RISE = 2.0
"""Kleinberg's s. His gamma is 1."""
_HIGHEST_RATE = 0.9999
_SAMPLES_IN_A_STRETCH = 5
_BURST_COLUMNS = {"column": int, "start": int, "end": int, "weight": float, "count": int}
_BURST_COLUMNS |= {"log_ratio": float, "q": float}


def drifts(sums: Sums) -> tuple[Floats, Booleans]:
    """Each term's z for a rise over the years, and whether a rise or fall is beyond chance.

    It is Cochran and Armitage's test on the ranks of the years, so that a record or two in an
    outlying year count for no more than any others.
    """
    from scipy.special import stdtr

    share, total = sums.size / sums.size.sum(), sums.count.sum(axis=0)
    rank = np.cumsum(share) - share / 2 - 0.5
    stretches = sums.joined(_stretches(sums.samples))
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


def gains(count: Floats, size: Floats) -> Floats:
    """By year and term: how much less the counts cost in the burst state than in the base state."""
    base = np.clip(count.sum(axis=0) / size.sum(), 1e-300, _HIGHEST_RATE)
    raised = np.minimum(RISE * base, _HIGHEST_RATE)
    absent = size[:, None] - count
    return np.asarray(count * np.log(raised / base) + absent * np.log((1 - raised) / (1 - base)))


def burst_states(gain: Floats) -> Booleans:
    """The cheapest states of the two-state automaton, which pays ln(years) to enter a burst."""
    entry = np.log(len(gain))
    calm, bursting = np.zeros(gain.shape[1]), np.full(gain.shape[1], np.inf)
    calm_after_burst, burst_after_burst = np.zeros((2, *gain.shape), bool)
    for year, saved in enumerate(gain):
        calm_after_burst[year], burst_after_burst[year] = bursting < calm, bursting < calm + entry
        calm, bursting = np.minimum(calm, bursting), np.minimum(calm + entry, bursting) - saved
    states, state = np.zeros(gain.shape, bool), bursting < calm
    for year in reversed(range(len(gain))):
        states[year] = state
        state = np.where(state, burst_after_burst[year], calm_after_burst[year])
    return states


def find_bursts(sums: Sums, holders: Floats, years: Integers, terms: pd.DataFrame) -> pd.DataFrame:
    """The bursts beyond chance, strongest first.

    `sums` has a row for each of the rising `years` and a column for each of `terms` (term, label).
    `holders` has the same shape, and counts the samples that hold the term.
    """
    usual = sums.joined(_stretches(sums.samples)).usual_dispersion()
    gain = gains(sums.count, sums.size)
    tested = sums.count.sum(axis=0) >= LEAST_COUNT
    states = burst_states(gain / usual) & tested
    rows = []
    for column in np.flatnonzero(states.any(axis=0)):
        state = states[:, column]
        run = np.cumsum(state & ~np.append(False, state[:-1])) * state
        # What a single document repeats is no burst, but a sign of how far the term clumps.
        run[np.bincount(run, holders[:, column])[run] < 2] = 0
        of_term = sums.joined(run, slice(column, column + 1))
        cells = np.arange(len(of_term.size))
        for number in np.unique(run[run > 0]):
            found = contrast(of_term, cells == number, cells != number, usual[column])
            start, end = years[run == number][[0, -1]]
            weight = gain[run == number, column].sum()
            p = found.p[0] / 2 if found.llr[0] > 0 else 1.0
            rows.append((column, start, end, weight, found.count[0], found.log_ratio[0], p))

    frame = pd.DataFrame(rows, columns=list(_BURST_COLUMNS)).astype(_BURST_COLUMNS)
    # Every term had its chance in every run of years. Runs overlap, so about n ln n count.
    tests = tested.sum() * len(years) * max(np.log(len(years)), 1)
    frame["q"] = significant(adjusted(frame["q"].to_numpy(), tests), 3)
    frame[["weight", "log_ratio"]] = significant(frame[["weight", "log_ratio"]], 6)
    named = terms.iloc[frame.pop("column")].reset_index(drop=True)
    frame.insert(0, "term", named["term"])
    frame["label"] = named["label"]
    frame = frame[frame["q"] <= LEVEL]
    return frame.sort_values(["weight", "count"], ascending=False, kind="stable", ignore_index=True)


def through_time(bursts: pd.DataFrame, most: int) -> pd.DataFrame:
    """The strongest bursts of each sixth of the years in turn, so that a list covers them all."""
    start = bursts["start"] - bursts["start"].min()
    turn = bursts.groupby(start * 6 // (start.max() + 1)).cumcount()
    chosen = bursts.iloc[np.argsort(turn.to_numpy(), kind="stable")[:most]]
    return chosen.sort_values(["start", "end"], kind="stable")


def _stretches(samples: Floats) -> Integers:
    """Join years until each stretch has a few samples: short, so that trends add little to it."""
    stretch, number, held = np.zeros(len(samples), np.int64), 0, 0.0
    for year, count in enumerate(samples):
        if held >= _SAMPLES_IN_A_STRETCH:
            number, held = number + 1, 0.0
        stretch[year], held = number, held + count
    return stretch
