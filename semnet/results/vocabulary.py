"""The terms of a corpus, and what lies behind each: its spellings and its passages."""

import re
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from semnet.counting.passages import Places, Search
from semnet.counting.terms import labels, renumbering, spellings, usage
from semnet.counting.windows import Window
from semnet.errors import SemnetError
from semnet.messages import say
from semnet.terms import Terms
from semnet.text.tokens import LEVELS, Integers

PHRASE_REACH, PHRASES_READ = 3, 500


@dataclass(frozen=True, eq=False, repr=False)
class Vocabulary:
    """Every kept term, whether or not it is a node. A term is given by its id."""

    _terms: Terms
    _window: Window
    _linking: Callable[[], Terms] | None = None
    """The documents in which two terms meet, if they are not the same."""

    def __len__(self) -> int:
        return int(np.count_nonzero(self._terms.frequency))

    def find(self, word: str) -> str | None:
        """The term that a word became, in any of its spellings."""
        number = self._terms.find_term(word)
        return None if number is None else self._terms.words(np.array([number]))[0]

    def labels(self, terms: Sequence[str]) -> list[str]:
        chosen, places = self._numbers(terms)
        found = labels(self._terms, chosen)
        return [found[place] for place in places]

    @property
    def merges(self) -> pd.DataFrame:
        rows = [(one.term, one.spelling, one.count, one.reason) for one in self._terms.merges]
        return pd.DataFrame(rows, columns=["term", "spelling", "count", "merged_by"])

    @property
    def unmatched(self) -> Mapping[str, Sequence[str]]:
        """The entries of each word list that matched nothing."""
        return self._terms.unmatched

    @property
    def concepts(self) -> dict[str, int]:
        """Each concept or listed term, with the number of its documents."""
        terms = self._terms
        chosen = np.flatnonzero(terms.frequency) if terms.listed else np.zeros(0, np.int64)
        found = dict(zip(terms.words(chosen), usage(terms, chosen).documents.tolist(), strict=True))
        return {name: found.get(name, 0) for name in terms.listed}

    def spellings(self, term: str) -> pd.DataFrame:
        """How the term is written, how often, and the reason if that spelling was merged."""
        found = spellings(self._terms, self._numbers([term])[0])
        reasons = {one.spelling: one.reason for one in self._terms.merges if one.term == term}
        forms = found.form.to_pylist()
        why = [reasons.get(form, "") for form in forms]
        return pd.DataFrame({"spelling": forms, "count": found.count, "reason": why})

    def passages(self, *terms: str) -> Places:
        """Wherever one of these terms occurs."""
        chosen, _ = self._numbers(terms)
        return Places.of(self._terms, Search(renumbering(self._terms, chosen), self._window, None))

    def link_passages(self, source: str, target: str) -> Places:
        """Wherever the two terms meet."""
        return self._meetings(source, target, self._window)

    def phrase(self, term: str, other: str) -> str | None:
        """How the text most often joins two terms, such as "quality of life", if it ever does."""
        places = self._meetings(term, other, Window(PHRASE_REACH, LEVELS["sentence"]))
        step = len(places) // PHRASES_READ + 1
        sample = Places(places.prepared, places.columns[:, ::step])
        spans: defaultdict[str, list[str]] = defaultdict(list)
        for excerpt in sample.excerpts(0, PHRASES_READ):
            if len(marks := sorted(excerpt.marks)) > 1:
                between = excerpt.text[marks[0][1] : marks[-1][0]]
                if re.fullmatch(r"[\w\s'’\u200c-]*", between):
                    span = " ".join(excerpt.text[marks[0][0] : marks[-1][1]].split())
                    spans[span.casefold()].append(span)
        ranked = sorted(spans.values(), key=lambda found: (-len(found), len(found[0]), found[0]))
        # A capital, as at the start of a sentence, sorts before its small letter.
        return max(ranked[0]) if ranked else None

    def _meetings(self, source: str, target: str, window: Window) -> Places:
        chosen, ends = self._numbers([source, target])
        first, second = ends if window.ordered else np.sort(ends)
        keys = np.array([first * len(chosen) + second])
        linking = self._linking() if self._linking else self._terms
        return Places.of(linking, Search(renumbering(self._terms, chosen), window, keys))

    def _numbers(self, terms: Sequence[str]) -> tuple[Integers, Integers]:
        """The terms' distinct numbers in order, and each term's place among those."""
        numbers = self._terms.numbers(list(terms))
        for term, number in zip(terms, numbers, strict=True):
            if number < 0 or not self._terms.frequency[number]:
                raise SemnetError(say("The study has no term {term!r}.", term=term))
        return np.unique(numbers, return_inverse=True)
