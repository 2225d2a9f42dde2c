"""A corpus in which each word or keyword has its term."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
import pyarrow.compute as pc

from semnet.batches import Prepared
from semnet.counting.terms import frequencies
from semnet.readers.nearest import MOST_COMPARED, nearest
from semnet.terms.lexicon import Lexicon
from semnet.terms.merges import Merge, list_merges
from semnet.terms.settings import TermSettings
from semnet.terms.variants.groups import Variants
from semnet.text import strings
from semnet.text.folding import compose
from semnet.text.tokens import Integers


@dataclass(frozen=True, kw_only=True)
class Terms(Prepared):
    settings: TermSettings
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
        is_every = self.mode == "keywords" and not self.listed
        chosen = np.arange(len(self.vocabulary)) if is_every else self.numbers(sorted(merged))
        return list_merges(self, chosen[chosen >= 0], self.settings, self.variants)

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
        for spellings in (merged, named, *guesses, later):
            numbers = self.numbers(spellings)
            numbers = numbers[numbers >= 0]
            if self.frequency[numbers].any():
                return int(numbers[self.frequency[numbers].argmax()])
        return None
