"""The runs of years in which a term was used far more than usual (Kleinberg 2003)."""

import numpy as np
import pandas as pd

from semnet.comparison.chance import LEAST_COUNT, LEVEL, Sums, adjusted, contrast
from semnet.comparison.trends import stretches_of_years
from semnet.counting.measures import Floats, significant
from semnet.text.tokens import Booleans, Integers

RISE = 2.0
"""Kleinberg's s. His gamma is 1."""
_HIGHEST_RATE = 0.9999
_BURST_COLUMNS = {"column": int, "start": int, "end": int, "weight": float, "count": int}
_BURST_COLUMNS |= {"log_ratio": float, "q": float}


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
    usual = sums.joined(stretches_of_years(sums.samples)).usual_dispersion()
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
