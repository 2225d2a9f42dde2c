"""A corpus in which each word or keyword has its term, and the spellings that each term joins."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from itertools import groupby

import numpy as np
import pyarrow.compute as pc

from semnet.batches import Prepared
from semnet.counting.terms import frequencies, spellings
from semnet.readers.values import MOST_COMPARED, nearest
from semnet.terms.lexicon import Lexicon
from semnet.terms.recipe import TermSettings
from semnet.terms.variants.groups import Variants
from semnet.text import strings
from semnet.text.folding import compose
from semnet.text.tokens import Integers


@dataclass(frozen=True)
class Merge:
    """One spelling of a term that has several."""

    term: str
    spelling: str
    count: int
    reason: str
    """"variant", "abbreviation" or "thesaurus"; empty for the term's own spellings."""


def list_merges(
    prepared: Prepared, chosen: Integers, settings: TermSettings, variants: Variants, is_text: bool
) -> list[Merge]:
    """`chosen` holds the rising numbers of the terms to look at."""
    # A keyword that repeats another of its record is not kept, but was merged.
    found = spellings(prepared, chosen, only_kept=is_text)
    terms, written = prepared.words(chosen[found.term]), found.form.to_pylist()
    # An edit of a word list changes few of the reasons, so they stay with the variants.
    cases = [
        (term, text, term in settings.replacements)
        for term, text in zip(terms, written, strict=True)
    ]
    new = [case for case in cases if case not in variants.reasons]
    variants.reasons.update(zip(new, _reasons(new, is_text, variants), strict=True))
    reasons = map(variants.reasons.__getitem__, cases)
    rows = map(Merge, terms, written, found.count.tolist(), reasons)
    merges = []
    for _, of_term in groupby(rows, lambda row: row.term):
        its_rows = sorted(of_term, key=lambda row: (-row.count, row.spelling))
        is_merged = any(row.reason for row in its_rows) or not is_text
        if is_merged and (its_rows[1:] or its_rows[0].reason in ("thesaurus", "abbreviation")):
            merges += its_rows
    return merges


def _reasons(cases: list[tuple[str, str, bool]], is_text: bool, variants: Variants) -> list[str]:
    speller = variants.speller
    terms, written = ([case[0] for case in cases], [case[1] for case in cases])
    lower = speller.main.lower_all(written)
    differ = [
        at
        for at, term in enumerate(terms)
        if term not in (written[at].casefold(), lower[at], written[at])
    ]
    texts = [written[at] for at in differ]
    bases = speller.base_forms([lower[at] for at in differ])
    # Most are mere inflections, whose keys needn't be made.
    rest = [at for at, base in zip(differ, bases, strict=True) if base != terms[at]]
    keys = zip(
        *(speller.keys([column[at] for at in rest]) for column in (written, terms)), strict=True
    )
    other_words = {at for at, (key, of_term) in zip(rest, keys, strict=True) if key != of_term}
    groups, term_groups = variants.find(texts), variants.find([terms[at] for at in differ])
    reasons = [""] * len(terms)
    for row, at in enumerate(differ):
        term, text, is_replacement = cases[at]
        same_group = groups[row] is not None and groups[row] == term_groups[row]
        if at not in other_words or lower[at].removesuffix("s") == term:
            # A lemma needs no mention, but a name that was taken for a plural does.
            is_lemma = lower[at].removesuffix("'s") == term or bases[row] == term
            is_name = same_group and text.istitle() and term.isalpha() and "'" not in text
            reasons[at] = "" if is_text and is_lemma and not is_name else "variant"
        elif is_replacement and not same_group:
            reasons[at] = "thesaurus"
        elif same_group or not is_text:
            reasons[at] = "abbreviation"
    return reasons


@dataclass(frozen=True, kw_only=True)
class Terms(Prepared):
    settings: TermSettings
    in_lists: bool
    variants: Variants
    lexicon: Lexicon
    listed: list[str] = field(default_factory=list)
    """The terms of a vocabulary that the user has fixed, in order, also those that never occur."""
    unmatched: Mapping[str, list[str]] = field(default_factory=dict)
    """By the name of its option, the entries of each list that matched nothing, if any did not."""

    @property
    def fixed_vocabulary(self) -> bool:
        return self.settings.options.fixed_vocabulary

    @cached_property
    def frequency(self) -> Integers:
        """The kept occurrences of each term."""
        return frequencies(self)

    @cached_property
    def merges(self) -> list[Merge]:
        """The spellings of each term that has several, but for mere inflections in running text."""
        if self.settings.options.concepts is not None:
            return []
        merged = set(self.listed) or {entry.term for entry in self.lexicon.entries if entry.term}
        is_every = self.in_lists and not self.listed
        chosen = np.arange(len(self.vocabulary)) if is_every else self.numbers(sorted(merged))
        return list_merges(
            self, chosen[chosen >= 0], self.settings, self.variants, not self.in_lists
        )

    def nearest_term(self, word: str) -> str | None:
        """The term that a word may be a slip for."""
        [lower], terms = self.settings.speller.main.lower_all([word]), self.vocabulary
        # A slip seldom changes both ends of a word.
        alike = pc.or_(
            pc.starts_with(terms, lower[:1], ignore_case=True), pc.ends_with(terms, lower[-1:])
        )
        numbers = np.flatnonzero(strings.booleans(alike))
        numbers = numbers[np.argsort(-self.frequency[numbers], kind="stable")[:MOST_COMPARED]]
        return nearest(lower, self.words(numbers))

    def find_term(self, word: str) -> int | None:
        """The number of the kept term that a word becomes, however the user typed it."""
        speller = self.settings.speller
        lower = speller.main.lower_all([word])
        named = [term for term, label in self.labels.items() if label.lower() == word.lower()]
        guesses = [compose(strings.strings([word])).to_pylist(), [*lower, word.casefold()]]
        if speller.normalize in ("lemma", "stem"):
            # A plural may also be a rare term of its own, as a name; a noun comes before a verb.
            guesses = [[*guesses[0], *guesses[1], *speller.base_forms(lower)]]
            guesses += [speller.base_forms(lower, tag) for tag in ("VERB", "ADJ")]
        merged = self.lexicon.terms_of(word)
        later = [term for base in speller.base_forms(lower) for term in self.lexicon.terms_of(base)]
        for candidates in (merged, named, *guesses, later):
            numbers = self.numbers(candidates)
            numbers = numbers[numbers >= 0]
            if self.frequency[numbers].any():
                return int(numbers[self.frequency[numbers].argmax()])
        return None
