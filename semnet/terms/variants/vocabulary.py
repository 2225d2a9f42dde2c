"""The words of a running text, by the keys that their variants share."""

from collections import Counter, defaultdict
from collections.abc import Iterable

import numpy as np

from semnet.terms.entries import Words
from semnet.terms.speller import OTHER_MEANING_IN_PLURAL, Speller, key_of, split_words
from semnet.terms.variants.abbreviations import SMALL_WORDS
from semnet.terms.variants.groups import CLASSES, Forms, add_rows
from semnet.text import strings


class Vocabulary:
    """The corpus's lower-case words, with their counts by tag and their keys."""

    def __init__(self, forms: Forms, speller: Speller) -> None:
        self.words, number = strings.encode(forms.lower)
        self._counts = add_rows(number, forms.counts)
        self._totals = self._counts.sum(axis=1).tolist()
        self._row = {word: row for row, word in enumerate(self.words.to_pylist())}
        varies = strings.matches(self.words, r"^\pL[\pL\pN'-]*(s|-[\pL\pN]+)$")
        special = strings.take(self.words, np.flatnonzero(varies)).to_pylist()
        # Capitals tell the s of GIS from that of LLMs.
        rows = np.flatnonzero(varies[number])
        rows = rows[strings.sort_order(strings.take(forms.cased, rows))]
        rows = rows[np.lexsort((forms.counts[rows].sum(axis=1), number[rows]))]
        usual = rows[np.flatnonzero(np.diff(number[rows], append=-1))]
        parts = speller.parts(strings.take(forms.cased, usual).to_pylist())
        self.parts = dict(zip(special, parts, strict=True))
        self.key_of_form = {word: "".join(parts) for word, parts in self.parts.items()}
        self.by_key: dict[str, list[str]] = defaultdict(list)
        for word, its_parts in self.parts.items():
            self.by_key[key_of(its_parts)].append(word)

    def has(self, word: str) -> bool:
        return word in self._row

    def spellings(self, key: str) -> Counter[str]:
        words = [*self.by_key.get(key, ()), *[key] * (key in self._row and key not in self.parts)]
        return Counter({word: self._totals[self._row[word]] for word in words})

    def plural_names(self) -> list[str]:
        """A title's "Networks" is tagged as a name, but is a noun if it mostly is."""
        nouns, names = self._counts[:, :2].T
        words = strings.take(self.words, np.flatnonzero((names > 0) & (names <= nouns))).to_pylist()
        plurals = (word for word in words if self.key_of_form.get(word, word) != word)
        return sorted(set(filter(str.isalpha, plurals)) - OTHER_MEANING_IN_PLURAL)

    def usual_tag(self, words: Iterable[str]) -> str:
        rows = (self._counts[self._row[word]].tolist() for word in words)
        counts = list(map(sum, zip(*rows, strict=True)))
        return CLASSES[counts.index(max(counts))]


def as_words(text: str) -> Words:
    return tuple((word, False) for word in text.split(" "))


def singular_of(text: str, speller: Speller) -> str:
    """Only English has its plural at the end, and not in "Internet of Things"."""
    *leading, last = text.split(" ")
    if leading and (speller.main.latin != "en" or SMALL_WORDS.intersection(split_words(text))):
        return text
    return " ".join([*leading, *speller.base_forms([last])])
