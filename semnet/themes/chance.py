"""The stability of a corpus's themes (Hennig 2007), and that of the same corpus shuffled."""

import math
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from semnet.counting.measures import Floats
from semnet.network.graph import SOLID, verdict
from semnet.options.network import StabilityOptions, ThemeOptions
from semnet.text.tokens import Integers
from semnet.themes.distinctive import Threshold, best_themes
from semnet.themes.finding import DividedSample
from semnet.themes.grouping import Division, UnitGraph, consensus, divide_often, scrambled
from semnet.themes.likeness import NO_THEME, Units, members

TESTED_SHARE = 1 - math.exp(-1)
"""Of the passages, as many as a bootstrap sample holds once its repeats are dropped."""
MOST_RESAMPLES, RESAMPLES_OF_A_SHUFFLE = 20, 8
NEGLIGIBLE_CHANCE = 0.3
"""Far below what could change a verdict, so that further shuffles are spared."""
FURTHER_SHUFFLES = 7
"""Where a shuffle is itself as stable as a solid theme, up to so many times as many are tried,
since noise beats the best of three shuffles one time in four."""
_FIRST_RESAMPLE = 1000
"""Keeps these draws apart from those that found the themes."""


@dataclass(frozen=True, eq=False)
class ThemeTest:
    stability: Floats
    """By theme."""
    chance: float
    """The highest stability of any theme of any shuffle."""
    divisions: list[Division]
    matches: list[Integers]
    """For each of them, by theme, the group that is most like it."""


def assess_themes(
    found: DividedSample, options: ThemeOptions, tests: StabilityOptions, seed: int
) -> ThemeTest:
    units, group = found.units, found.group
    assert units is not None

    def resampled(graph: UnitGraph, times: int) -> list[Division]:
        numbers = range(_FIRST_RESAMPLE, _FIRST_RESAMPLE + times)
        return divide_often(graph, TESTED_SHARE, options.resolution, seed, numbers, "Resampling")

    divisions = resampled(units, min(tests.resamples, MOST_RESAMPLES))
    stability, matches = recurrence(group, divisions)
    chance = 0.0 if tests.shuffles else np.nan
    for shuffle in range(FURTHER_SHUFFLES * tests.shuffles):
        noise = _shuffled(found, units, seed * tests.shuffles + shuffle)
        # These themes are tested on the resamples that found them, which errs towards high chance.
        drawn = resampled(noise, RESAMPLES_OF_A_SHUFFLE)
        reached, _ = recurrence(consensus(noise, drawn, options, seed), drawn)
        chance = max(chance, reached.max(initial=0))
        is_in_doubt = chance >= SOLID and verdict(stability.max(), chance) != "unstable"
        if chance < NEGLIGIBLE_CHANCE or (shuffle + 1 >= tests.shuffles and not is_in_doubt):
            break
    return ThemeTest(stability, chance, divisions, matches)


def recurrence(group: Integers, divisions: list[Division]) -> tuple[Floats, list[Integers]]:
    """Each group's mean Jaccard index with its best match among the drawn, and those matches.

    A group of more than half of the passages is judged by those that it leaves out, since one
    that holds everything would always come back.
    """
    if group.max() < 1:
        return np.zeros(1), []
    inside, indices, matches = csr_array(members(group).T, dtype=np.float64), [], []
    for division in divisions:
        drawn = division.drawn & (group != NO_THEME)
        other = np.where(drawn, division.group, NO_THEME)
        sizes, total = (inside @ drawn)[:, None], drawn.sum()
        shared = inside @ (other[:, None] == np.arange(max(other.max(), 0) + 1))
        either = sizes + shared.sum(axis=0) - shared
        index = np.minimum(
            shared / np.maximum(either, 1), (total - either) / np.maximum(total - shared, 1)
        )
        indices.append(index.max(axis=1))
        matches.append(index.argmax(axis=1))
    return np.mean(indices, axis=0).round(4), matches


def _shuffled(found: DividedSample, units: UnitGraph, salt: int) -> UnitGraph:
    """Deal the terms out anew. Passages keep their lengths, and terms their frequencies.

    A keyword or a joined phrase is dealt out whole. Its words would else be a theme in the corpus
    and none in the shuffle, so that "solar panel" by itself would beat chance.
    """
    passage, terms = found.sample.expressions()
    words = (terms @ found.centres.words)[:, np.flatnonzero(found.rarity)]
    # A term of one passage links none, but has a meaning.
    marks = terms if units.share else words
    counts = np.diff(marks.indptr) > 0
    passage, terms, marks = passage[counts], terms[counts], marks[counts]
    content = marks.sign().astype(np.int64) @ np.arange(1, marks.shape[1] + 1) ** 2
    order = np.argsort(
        scrambled(units.hashes[passage] + content.astype(np.uint64), salt), kind="stable"
    )
    cells = np.ones(len(order), np.float32), (np.sort(passage), order)
    dealt = csr_array(cells, (len(units.hashes), len(order))) @ terms
    embeddings = found.centres.table.embeddings(dealt.sign())
    # The corpus's own weights, as a word that every passage has would else gain one by the deal.
    noise = Units.of(dealt @ found.centres.words, found.rarity, embeddings, found.meaning.weight)
    return UnitGraph.linking(noise, units.hashes, units.jobs)


def term_stability(
    tested: ThemeTest, presence: csr_array, theme: Integers, least: Threshold
) -> Floats:
    """The share of resamples in which each term keeps its theme, or stays shared (NO_THEME).

    `presence` is the sample's passages by these terms. A term that they lack gets NaN.
    """
    stayed, by_term = np.zeros(len(theme)), presence.T
    for division, match in zip(tested.divisions, tested.matches, strict=True):
        inside = members(division.group)
        best_theme = best_themes(
            csr_array(by_term @ inside), inside.sum(axis=0).astype(np.int64), least
        )
        stayed += best_theme.theme_if_distinctive == np.append(match, NO_THEME)[theme]
    return np.where(presence.sum(axis=0) > 0, stayed / len(tested.divisions), np.nan).round(4)
