"""The parts that themes divide into, and the themes that a user puts together from them."""

from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np
from scipy.sparse import csr_array

from semnet.batches import Prepared
from semnet.batches.blas import one_blas_thread
from semnet.counting.measures import Floats
from semnet.network.graph import COPIES, VERDICTS, verdict
from semnet.options.network import StabilityOptions, ThemeOptions
from semnet.text.hashes import Hashes
from semnet.text.tokens import Booleans, Integers
from semnet.themes import grouping
from semnet.themes.chance import ThemeTest, assess_themes, recurrence
from semnet.themes.distinctive import FOR_LISTS, best_themes
from semnet.themes.finding import CorpusThemes, DividedSample
from semnet.themes.likeness import NO_THEME, members
from semnet.themes.membership import (
    Centres,
    Membership,
    Nearest,
    ThemeTermCounts,
    assign,
    term_counts_by_document,
)

FEWEST_TO_DIVIDE = 60
"""Of a theme's passages in the sample."""
MOST_RESAMPLES, MOST_SHUFFLES, RESAMPLES_OF_A_SHUFFLE = 10, 2, 4
"""Fewer than for the themes, since every theme is tested."""


@dataclass(frozen=True, kw_only=True)
class PartCentres(Centres):
    """A passage goes to the nearest theme, and then to the nearest of that theme's parts."""

    inner: dict[int, Centres]
    starts: Integers
    """Each theme's first part, and then the number of all parts."""
    number: Integers
    """By part, what it counts as."""
    moved: tuple[int, ...] = ()
    """The parts that have left their theme, and whose own centres measure the fit."""

    @property
    def count(self) -> int:
        return int(self.number.max()) + 1

    def refined(self, nearest: Nearest, presence: csr_array, hashes: Hashes | None) -> Nearest:
        theme, fit = nearest.theme, nearest.fit.copy()
        part = self.starts[theme + 1] - 1
        for at, centres in self.inner.items():
            rows = np.flatnonzero(theme == at)
            inner, closeness = centres.nearest(
                presence[rows], None if hashes is None else hashes[rows]
            )
            part[rows] = np.where(inner == NO_THEME, part[rows], self.starts[at] + inner)
            fit[rows] = np.where(np.isin(part[rows], self.moved), closeness, fit[rows])
        return Nearest(np.append(self.number, NO_THEME)[part], fit)


@dataclass(frozen=True, eq=False)
class Parts:
    """Numbered from 0, theme by theme. A theme's last part is what fits none of its others, and so
    all of it where it does not divide."""

    found: CorpusThemes
    evidence: Prepared
    divided: dict[int, DividedSample]
    """By theme."""
    centres: PartCentres
    group: Integers
    """By passage of the sample."""
    membership: Membership
    term_counts: ThemeTermCounts

    @property
    def theme(self) -> Integers:
        """By part."""
        return np.repeat(np.arange(len(self.centres.starts) - 1), np.diff(self.centres.starts))

    @property
    def is_remnant(self) -> Booleans:
        """By part, whether it only holds what the others of its theme left over."""
        lasts = self.centres.starts[1:][list(self.divided)] - 1
        return np.isin(np.arange(len(self.theme)), lasts)


@one_blas_thread()
def find_parts(found: CorpusThemes, evidence: Prepared, options: ThemeOptions, seed: int) -> Parts:
    divided, starts, group = {}, [0], np.full(len(found.group), NO_THEME)
    for theme in range(found.centres.count):
        rows, count = np.flatnonzero(found.group == theme), 1
        group[rows] = starts[-1]
        if len(rows) >= FEWEST_TO_DIVIDE and (within := found.among(rows, options, seed)).units:
            divided[theme], count = within, within.centres.count + 1
            group[rows] += within.group % count
        starts.append(starts[-1] + count)
    centres = PartCentres(
        **vars(found.centres),
        inner={theme: within.centres for theme, within in divided.items()},
        starts=np.array(starts),
        number=np.arange(starts[-1]),
    )
    membership, term_counts, _ = assign(evidence, found.length, centres, found.nearest)
    return Parts(found, evidence, divided, centres, group, membership, term_counts)


@dataclass(frozen=True, eq=False)
class PartTerms:
    """By term, the one part that it marks, or NO_THEME, and how well."""

    part: Integers
    merit: Floats
    holders: Floats


def part_terms(parts: Parts, terms: Prepared) -> PartTerms:
    """A term marks the part that has it most beyond its size, if it also sets that part apart
    from the others of its theme."""
    counts = parts.term_counts
    if terms is not parts.evidence:
        counts = term_counts_by_document(terms, parts.membership)
    best = best_themes(counts.holders, counts.sizes, FOR_LISTS)
    part, merit = best.theme_if_distinctive, best.keyness * best.part
    for theme, (start, end) in enumerate(pairwise(parts.centres.starts)):
        rows = np.flatnonzero((part >= start) & (part < end))
        if theme in parts.divided and len(rows):
            inner = best_themes(
                counts.holders[rows][:, start:end], counts.sizes[start:end], FOR_LISTS
            )
            stays = inner.theme_if_distinctive == part[rows] - start
            part[rows], merit[rows] = np.where(stays, part[rows], NO_THEME), inner.keyness
            # Else a few documents that share rare terms would name the part.
            merit[rows] *= best.part[rows] * np.sqrt(best.holders[rows])
    part[np.append(parts.is_remnant, False)[part]] = NO_THEME
    return PartTerms(part, merit, best.holders)


@dataclass(frozen=True, eq=False)
class PartTest:
    """By part."""

    stability: Floats
    chance: Floats
    verdict: list[str]


@one_blas_thread()
def assess_parts(
    parts: Parts, whole: ThemeTest, options: ThemeOptions, tests: StabilityOptions, seed: int
) -> PartTest:
    """Each theme is tested as if it were the corpus. No part of a weaker theme is solid, since
    the passages that a chance division gathered are less even than their shuffles."""
    theme, (solid, tentative, _) = parts.theme, VERDICTS
    stability, chance = whole.stability[theme], whole.chance[theme]
    may_be_solid = [word == solid for word in map(verdict, stability, chance)]
    copies = np.zeros(len(theme), bool)
    resamples, shuffles = min(tests.resamples, MOST_RESAMPLES), min(tests.shuffles, MOST_SHUFFLES)
    tests = replace(tests, resamples=resamples, shuffles=shuffles)
    for at, within in parts.divided.items():
        assert within.units is not None
        tested = assess_themes(within, options, tests, seed, RESAMPLES_OF_A_SHUFFLE)
        own = slice(parts.centres.starts[at], parts.centres.starts[at + 1] - 1)
        stability[own], chance[own] = tested.stability, tested.chance
        family = grouping.families(within.units, within.sample.presence)
        copies[own] = grouping.rests_on_copies(within.units, family, within.group)
    words = [
        COPIES if are_copies else tentative if word == solid and not may else word
        for word, may, are_copies in zip(
            map(verdict, stability, chance), may_be_solid, copies, strict=True
        )
    ]
    return PartTest(stability, chance, words)


@dataclass(frozen=True)
class Regrouping:
    """The user's themes, from 0. Those that consist of moved parts alone come last."""

    home: tuple[int, ...]
    """By theme that was found."""
    moved: tuple[tuple[int, int], ...] = ()
    """Each part that leaves its theme, and where it goes."""

    def of_parts(self, parts: Parts) -> Integers:
        number = np.array(self.home)[parts.theme]
        for part, theme in self.moved:
            number[part] = theme
        return number

    def new_themes(self) -> dict[int, list[int]]:
        """Those of moved parts alone, with their parts."""
        new = sorted({theme for _, theme in self.moved} - {*self.home})
        return {theme: [part for part, to in self.moved if to == theme] for theme in new}


def regrouped(parts: Parts, regrouping: Regrouping) -> CorpusThemes:
    number, moved = regrouping.of_parts(parts), tuple(part for part, _ in regrouping.moved)
    centres = replace(parts.centres, number=number, moved=moved)
    found = parts.found
    membership, term_counts, _ = assign(parts.evidence, found.length, centres, found.nearest)
    return replace(
        found,
        group=np.append(number, NO_THEME)[parts.group],
        centres=centres,
        membership=membership,
        term_counts=term_counts,
    )


def regrouped_test(tested: ThemeTest, parts: Parts, regrouping: Regrouping) -> ThemeTest:
    """A joined theme is matched with all the groups of a resample that lie mostly within it.

    A theme of moved parts gets the matches of the theme that it came from.
    """
    home = np.array(regrouping.home)
    group, joined = np.append(home, NO_THEME)[parts.found.group], np.bincount(home) > 1
    divisions = []
    for division in tested.divisions:
        inside = members(division.group)
        shared = inside.T @ members(group)
        best = shared.argmax(axis=1)
        is_within = joined[best] & (2 * shared.max(axis=1) > inside.sum(axis=0))
        label = np.where(is_within, len(best) + best, np.arange(len(best)))
        label = np.append(np.unique(label, return_inverse=True)[1], NO_THEME)
        divisions.append(replace(division, group=label[division.group]))
    stability, matches = recurrence(group, divisions)
    origins = [home[parts.theme[moved[0]]] for moved in regrouping.new_themes().values()]
    source = [*range(len(joined)), *origins]
    chance = np.array([tested.chance[home == theme].max() for theme in source])
    return ThemeTest(stability[source], chance, divisions, [one[source] for one in matches])
