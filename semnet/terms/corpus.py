"""A corpus in which each word or keyword has its term, and the spellings that each term joins."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

import numpy as np
import pyarrow.compute as pc

from semnet.batches import Prepared
from semnet.counting.terms import frequencies, spellings
from semnet.readers.nearest import MOST_COMPARED, nearest
from semnet.terms.lexicon import Lexicon
from semnet.terms.recipe import TermSettings
from semnet.terms.variants.groups import Variants
from semnet.text import strings
from semnet.text.folding import compose
from semnet.text.languages import WITH_HEADINGS
from semnet.text.tokens import Integers


@dataclass(frozen=True)
class Merge:
    """One spelling of a term that has several."""

    term: str
    spelling: str
    count: int
    reason: str
    """"variant", "abbreviation" or "thesaurus"; empty for the term's own spellings."""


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
    omitted: Mapping[str, int] = field(default_factory=dict)
    """The words of boilerplate, which are no tokens, by its kind."""

    @property
    def fixed_vocabulary(self) -> bool:
        return self.settings.options.fixed_vocabulary

    @property
    def headed_languages(self) -> tuple[str, ...]:
        has_lemmas = self.settings.options.normalize == "lemma" and self.settings.tagged
        is_text = not self.in_lists and self.settings.options.concepts is None
        return tuple(filter(self.languages.get, WITH_HEADINGS)) if has_lemmas and is_text else ()

    @cached_property
    def frequency(self) -> Integers:
        """The kept occurrences of each term."""
        return frequencies(self)

    @cached_property
    def merges(self) -> list[Merge]:
        """The spellings of each term that has several, but for mere inflections in running text."""
        if self.settings.options.concepts is not None:
            return []
        return (_keyword_merges if self.in_lists else _text_merges)(self)

    def nearest_term(self, word: str) -> str | None:
        """The term of which a word may be a misspelling."""
        [lower], terms = self.settings.speller.main.lower_all([word]), self.vocabulary
        # A typo seldom changes both ends of a word.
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


class _Reason(NamedTuple):
    """Why a term has a spelling, as `Merge.reason`, where the spelling is a keyword or a word."""

    of_keyword: str
    of_word: str


def _keyword_merges(terms: Terms) -> list[Merge]:
    chosen = (
        _numbers(terms, set(terms.listed)) if terms.listed else np.arange(len(terms.vocabulary))
    )
    # A keyword that repeats another of its record is not kept, but was merged.
    found = _spellings(terms, chosen, only_kept=False)
    rows = [Merge(*row, reason.of_keyword) for row, reason in found]
    return [row for its_rows in _by_term(rows) for row in its_rows]


def _text_merges(terms: Terms) -> list[Merge]:
    merged = set(terms.listed) or {entry.term for entry in terms.lexicon.entries if entry.term}
    found = _spellings(terms, _numbers(terms, merged), only_kept=True)
    rows = [Merge(*row, reason.of_word) for row, reason in found]
    groups = (its_rows for its_rows in _by_term(rows) if any(row.reason for row in its_rows))
    return [row for its_rows in groups for row in its_rows]


def _numbers(terms: Terms, chosen: set[str]) -> Integers:
    numbers = terms.numbers(sorted(chosen))
    return numbers[numbers >= 0]


def _by_term(rows: list[Merge]) -> Iterator[list[Merge]]:
    """The spellings, commonest first, of each term that has several or was renamed."""
    for _, of_term in groupby(rows, lambda row: row.term):
        its_rows = sorted(of_term, key=lambda row: (-row.count, row.spelling))
        if its_rows[1:] or its_rows[0].reason in ("thesaurus", "abbreviation"):
            yield its_rows


def _spellings(
    corpus: Terms, chosen: Integers, only_kept: bool
) -> Iterator[tuple[tuple[str, str, int], _Reason]]:
    """Term, spelling and count, for the terms with these rising numbers."""
    found = spellings(corpus, chosen, only_kept=only_kept)
    terms, written = corpus.words(chosen[found.term]), found.form.to_pylist()
    rows = zip(terms, written, found.count.tolist(), strict=True)
    return zip(rows, _reasons(terms, written, corpus), strict=True)


def _reasons(terms: list[str], written: list[str], corpus: Terms) -> list[_Reason]:
    variants, speller = corpus.variants, corpus.variants.speller
    lower = speller.main.lower_all(written)
    differ = [
        at
        for at, term in enumerate(terms)
        if term not in (written[at].casefold(), lower[at], written[at])
    ]
    bases = speller.base_forms([lower[at] for at in differ])
    # Most are mere inflections, whose keys needn't be made.
    rest = [at for at, base in zip(differ, bases, strict=True) if base != terms[at]]
    keys, term_keys = (speller.keys([column[at] for at in rest]) for column in (written, terms))
    other_words = {at for at, key, own in zip(rest, keys, term_keys, strict=True) if key != own}
    groups, term_groups = (
        variants.find([texts[at] for at in differ]) for texts in (written, terms)
    )
    reasons = [_Reason("", "")] * len(terms)
    for at, base, group, term_group in zip(differ, bases, groups, term_groups, strict=True):
        term, text = terms[at], written[at]
        same_group = group is not None and group == term_group
        if at not in other_words or lower[at].removesuffix("s") == term:
            # A word's lemma needs no mention, but a name that was taken for a plural does.
            is_lemma = lower[at].removesuffix("'s") == term or base == term
            is_name = same_group and text.istitle() and term.isalpha() and "'" not in text
            reasons[at] = _Reason("variant", "" if is_lemma and not is_name else "variant")
        elif term in corpus.settings.replacements and not same_group:
            reasons[at] = _Reason("thesaurus", "thesaurus")
        else:
            reasons[at] = _Reason("abbreviation", "abbreviation" if same_group else "")
    return reasons
