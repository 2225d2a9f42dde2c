"""The stability of a corpus's themes (Hennig 2007), and that of the same corpus shuffled."""

import math
from dataclasses import dataclass, replace

import numpy as np
from scipy.sparse import csr_array

from semnet.counting.measures import Floats
from semnet.network.graph import SOLID, verdict
from semnet.options.network import StabilityOptions, ThemeOptions
from semnet.text.hashes import Hashes
from semnet.text.tokens import Integers
from semnet.themes.distinctive import Threshold, best_themes
from semnet.themes.embedding import Vectors
from semnet.themes.finding import DividedSample
from semnet.themes.grouping import Division, UnitGraph, consensus, divide_often, scrambled
from semnet.themes.likeness import NO_THEME, Units, members, unit_vectors

TESTED_SHARE = 1 - math.exp(-1)
"""Of the passages, as many as a bootstrap sample holds once its repeats are dropped."""
MOST_RESAMPLES, RESAMPLES_OF_A_SHUFFLE = 20, 8
STANDARD_ERRORS = 3
"""A shuffle's group rivals a theme unless its consistency is lower by so many. With two, one
of several themes would often have no rival by accident."""
FURTHER_SHUFFLES = 7
"""Where a shuffle is itself as stable as a solid theme, up to so many times as many are tried,
since noise beats the best of three shuffles one time in four."""
_FIRST_RESAMPLE = 1000
"""Keeps these draws apart from those that found the themes."""


@dataclass(frozen=True, eq=False)
class ThemeTest:
    stability: Floats
    """By theme."""
    chance: Floats
    """By theme, the highest stability of a rival, or of the theme itself in a shuffle."""
    divisions: list[Division]
    matches: list[Integers]
    """For each of them, by theme, the group that is most like it."""


def assess_themes(
    found: DividedSample,
    options: ThemeOptions,
    tests: StabilityOptions,
    seed: int,
    resamples_of_a_shuffle: int = RESAMPLES_OF_A_SHUFFLE,
) -> ThemeTest:
    units, group = found.units, found.group
    assert units is not None

    def resampled(graph: UnitGraph, times: int) -> list[Division]:
        numbers = range(_FIRST_RESAMPLE, _FIRST_RESAMPLE + times)
        return divide_often(graph, TESTED_SHARE, options.resolution, seed, numbers, "Resampling")

    divisions = resampled(units, min(tests.resamples, MOST_RESAMPLES))
    stability, matches = recurrence(group, divisions)
    chance = np.full(len(stability), 0.0 if tests.shuffles else np.nan)
    corpus = _Expressions.of(found)
    least = corpus.consistency(group, units.share) - STANDARD_ERRORS / math.sqrt(len(group))
    for shuffle in range(FURTHER_SHUFFLES * tests.shuffles):
        dealt = corpus.shuffled(seed * tests.shuffles + shuffle)
        noise = dealt.graph()
        # These groups are tested on the resamples that found them, which errs towards high chance.
        drawn = resampled(noise, resamples_of_a_shuffle)
        groups = consensus(noise, drawn, options, seed)
        reached, consistency = recurrence(groups, drawn)[0], dealt.consistency(groups, noise.share)
        rivals = consistency >= least[:, None]
        chance = np.max([chance, (rivals * reached).max(axis=1), recurrence(group, drawn)[0]], 0)
        holds = np.array([*map(verdict, stability, chance)]) != "unstable"
        in_doubt = holds & rivals.any(axis=1)
        if not (in_doubt & ((shuffle + 1 < tests.shuffles) | (chance >= SOLID))).any():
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


@dataclass(frozen=True)
class _Expressions:
    """Those of a sample, passage by passage, and in random order within each.

    A keyword or a joined phrase stays whole. Its words would else be a theme in the corpus and
    none in a shuffle, so that "solar panel" by itself would beat chance.
    """

    found: DividedSample
    hashes: Hashes
    passage: Integers
    terms: csr_array

    @classmethod
    def of(cls, found: DividedSample) -> "_Expressions":
        assert found.units is not None
        passage, terms = found.sample.expressions()
        words = found.words.held(terms)[:, np.flatnonzero(found.rarity)]
        # A term of one passage links none, but has a meaning.
        marks = terms if found.units.share else words
        content = marks.sign().astype(np.int64) @ np.arange(1, marks.shape[1] + 1) ** 2
        hashes = scrambled(found.units.hashes[passage] + content.astype(np.uint64), 0)
        rows = np.lexsort((hashes, passage))
        rows = rows[np.diff(marks.indptr)[rows] > 0]
        return cls(found, hashes[rows], passage[rows], terms[rows])

    def shuffled(self, salt: int) -> "_Expressions":
        """Passages keep their lengths, and terms their frequencies."""
        order = np.argsort(scrambled(self.hashes, salt), kind="stable")
        return replace(self, terms=self.terms[order])

    def _described(self, rows: slice) -> tuple[csr_array, Vectors]:
        """The passages' words and embeddings, from these of the expressions."""
        passage, table = self.passage[rows], self.found.centres.table
        cells = np.ones(len(passage), np.float32), (passage, np.arange(len(passage)))
        terms = csr_array(cells, (len(self.found.group), len(passage))) @ self.terms[rows]
        return self.found.words.held(terms), table.embeddings(terms.sign())

    def graph(self) -> UnitGraph:
        found, (words, embeddings) = self.found, self._described(slice(None))
        assert found.units is not None
        # The corpus's own weights, as a word that every passage has would else gain one by a deal.
        units = Units.of(words, found.rarity, embeddings, found.meaning.weight)
        return UnitGraph.linking(units, found.units.hashes, found.units.jobs)

    def consistency(self, group: Integers, share: float) -> Floats:
        """By group, the correlation between how far the two halves of a passage lean to it.

        Even a shuffle has stable groups, each of the passages with one frequent word. But the rest
        of those passages has nothing in common, so this is about 0.
        """
        if group.max() < 1:
            return np.zeros(1)
        sides = np.hstack((members(group), 1 - members(group)))
        others = np.maximum(sides.sum(axis=0) - sides, 1)
        # Both halves of a short passage are like little, which says nothing of its subject.
        lengths = np.frexp(np.bincount(self.passage, minlength=len(group)) ** 2)[1]
        alike = csr_array(members(lengths), dtype=np.float64)
        leanings = []
        for half in range(2):
            words, embeddings = self._described(slice(half, None, 2))
            units = Units(unit_vectors(words, self.found.rarity), embeddings, share)
            leaning = np.subtract(*np.hsplit(units.with_others(sides) / others, 2))
            means = alike.T @ leaning / np.maximum(alike.sum(axis=0), 1)[:, None]
            leanings.append(leaning - means[lengths])
        first, second = leanings
        spread = np.sqrt((first**2).sum(axis=0) * (second**2).sum(axis=0))
        return np.asarray((first * second).sum(axis=0) / np.maximum(spread, 1e-12)).round(4)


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
