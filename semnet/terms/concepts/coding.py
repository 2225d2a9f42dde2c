"""Judge the rules in each unit of text, and put the concepts in the places of their words."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from semnet.batches import Annotated, Prepared
from semnet.batches.prepared import index_batches
from semnet.terms.concepts.rules import (
    Concept,
    Condition,
    Earlier,
    Joined,
    Phrase,
    Search,
    searches,
)
from semnet.terms.concepts.searching import NOWHERE, Searcher, Spans, Wording, separate
from semnet.terms.recipe import Recipe
from semnet.terms.speller import Speller
from semnet.text import strings
from semnet.text.tokens import NOTHING, Booleans, Integers, TaggedWords, Tokens, unit_numbers

Ends = tuple[frozenset[Search], frozenset[Search]]
"""What was found in the first unit of a batch, and in its last."""


class _Verdict(NamedTuple):
    holds: Booleans
    """For each unit."""
    has_words: Booleans
    """It holds for words that are there, and not only for those that are absent."""
    spans: Spans


@dataclass(frozen=True)
class Coder:
    concepts: tuple[Concept, ...]
    wanted: frozenset[str]
    """Without those that the user excludes, which only serve other rules."""
    wordings: Mapping[str, list[Wording]]
    speller: Speller
    level: int
    recipe: Recipe
    """It must join no words."""

    def code(self, annotated: Annotated) -> Prepared:
        store = annotated.store
        extras = {at: (ends,) for at, ends in enumerate(self._across_batches(annotated))}
        return index_batches(store.derive(self._coded, "Finding concepts", extras), annotated.jobs)

    def _search(self, words: TaggedWords) -> tuple[Tokens, Integers, dict[Search, Spans]]:
        words = self.recipe.labels.cut_out(words)
        tokens = self.recipe.tokens(words)
        restated = self.recipe.entries.restated(tokens, words.lower)
        sought = {search for concept in self.concepts for search in searches(concept.condition)}
        if not len(words):
            return tokens, NOWHERE[0], dict.fromkeys(sought, NOWHERE)
        searcher = Searcher(
            words,
            tokens,
            restated,
            self.wordings,
            self.speller,
            self.level,
            self.recipe.has_punctuation,
        )
        unit = unit_numbers(words.boundary, self.level)
        found = {search: searcher.find(search) for search in sought | {*map(Phrase, self.wordings)}}
        met = {it.text for it, spans in found.items() if isinstance(it, Phrase) and spans.size}
        return replace(tokens, matched=tokens.matched | met), unit, found

    def _across_batches(self, annotated: Annotated) -> list[Ends]:
        """What other batches add to the units that each shares with them."""
        goes_on = list(annotated.store.map(partial(_goes_on, level=self.level), "Finding concepts"))
        if not any(goes_on[1:]):
            return [(frozenset(), frozenset())] * len(goes_on)
        shared: list[tuple[set[Search], set[Search]]] = []
        found = annotated.store.map(self._ends, "Finding concepts")
        for continues, (first, last, is_one_unit) in zip(goes_on, found, strict=True):
            opening = shared[-1][1] if shared and continues else set()
            opening |= first
            shared.append((opening, opening if is_one_unit else set(last)))
        return [(frozenset(first), frozenset(last)) for first, last in shared]

    def _ends(self, words: TaggedWords) -> tuple[set[Search], set[Search], bool]:
        _, unit, found = self._search(words)
        final = int(unit.max(initial=0))
        first, last = (
            {it for it, spans in found.items() if at in unit[spans[0]]} for at in (0, final)
        )
        return first, last, final == 0

    def _coded(self, words: TaggedWords, ends: Ends) -> Tokens:
        tokens, unit, found = self._search(words)
        units = int(unit.max(initial=0)) + 1
        verdicts: list[_Verdict] = []

        def judge(condition: Condition) -> _Verdict:
            if isinstance(condition, Earlier):
                return verdicts[condition.concept]
            if isinstance(condition, Joined):
                return _combined(condition.operator, list(map(judge, condition.parts)), unit)
            holds = np.bincount(unit[found[condition][0]], minlength=units) > 0
            holds[0] |= condition in ends[0]
            holds[-1] |= condition in ends[1]
            return _Verdict(holds, holds, found[condition])

        openings = np.flatnonzero(tokens.boundary >= self.level)
        places = {}
        for concept in self.concepts:
            verdicts.append(verdict := judge(concept.condition))
            bare = openings[(verdict.holds & ~verdict.has_words)[unit[openings]]]
            if concept.name in self.wanted:
                places[concept.name] = separate(
                    [verdict.spans, np.stack([bare, np.ones_like(bare)])]
                )
        return self.recipe.filtered(_with_concepts(tokens, places))


def _goes_on(words: TaggedWords, level: int) -> bool:
    return bool(words.documents.continues and (words.boundary[:1] < level).all())


def _combined(operator: str, parts: list[_Verdict], unit: Integers) -> _Verdict:
    if operator == "not":
        return _Verdict(~parts[0].holds, np.zeros_like(parts[0].holds), NOWHERE)
    has_words = np.logical_or.reduce([part.has_words for part in parts])
    if operator == "or":
        holds = np.logical_or.reduce([part.holds for part in parts])
        return _Verdict(holds, has_words, separate(part.spans for part in parts))
    # Only the first part that has words counts them, so that "price and high" is one mention.
    holds = np.logical_and.reduce([part.holds for part in parts])
    waiting, spans = holds, []
    for part in parts:
        spans.append(part.spans[:, waiting[unit[part.spans[0]]]])
        waiting = waiting & ~part.has_words
    return _Verdict(holds, holds & has_words, separate(spans))


def _with_concepts(tokens: Tokens, places: dict[str, Spans]) -> Tokens:
    """A concept takes the place of its first word, and further ones there are stacked on it."""
    written = [
        strings.slices(tokens.text, tokens.start[starts], tokens.end(starts + sizes - 1))
        for starts, sizes in places.values()
    ]
    new_forms, new_form = strings.encode(pa.concat_arrays([strings.strings([]), *written]))
    starts = np.concatenate([NOWHERE, *places.values()], axis=1)[0]
    concept = np.repeat(np.arange(len(places)), strings.lengths(written))
    is_plain = np.bincount(starts, minlength=len(tokens)) == 0
    source = np.concatenate([starts, np.flatnonzero(is_plain)])
    order = np.argsort(source, kind="stable")
    coded, at = tokens.take(source[order]), np.flatnonzero(order < len(starts))
    stacked = np.diff(source[order], prepend=-1) == 0
    coded.term[at] = len(tokens.terms) + concept[order[at]]
    coded.form[at] = len(tokens.forms) + new_form[order[at]]
    coded.kept[:] = False
    coded.kept[at] = coded.counts_for_themes[at] = True
    coded.boundary[stacked] = NOTHING
    # A word that is left out must not add to the totals of a concept of its name.
    clashes = np.flatnonzero(strings.among(tokens.terms, list(places)))
    renamed = [f"{term} (word)" for term in strings.take(tokens.terms, clashes).to_pylist()]
    terms = [strings.replace_at(tokens.terms, clashes, renamed), strings.strings(list(places))]
    return replace(
        coded,
        terms=pa.concat_arrays(terms),
        forms=pa.concat_arrays([tokens.forms, new_forms]),
        stacked=stacked if stacked.any() else None,
    )
