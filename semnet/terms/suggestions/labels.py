"""The terms among which merges are sought: their labels, counts, words and neighbours."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from semnet.terms.speller import Speller
from semnet.text.scripts import HAN

Words = tuple[str, ...]
Embed = Callable[[Sequence[str]], NDArray[np.float32]]

is_chinese = re.compile(f"[{HAN}]").search
_NEIGHBOURS = 300
"""Only so many of the commonest terms count as a term's neighbours."""
_FEWEST_DOCUMENTS = 3
_MOST_TOGETHER = 0.25


@dataclass(frozen=True)
class Suggestion:
    label: str
    replacement: str
    reason: str


@dataclass(frozen=True)
class Labels:
    """A term's number is its place in `ranked`. Labels have their authors' capitals."""

    frequency: Mapping[str, int]
    speller: Speller
    embed: Embed | None = None
    in_records: csr_array | None = None
    """A row for each record, and a column for each label in the order of `frequency`."""

    @cached_property
    def ranked(self) -> list[str]:
        return sorted(self.frequency, key=lambda label: (-self.frequency[label], label))

    @cached_property
    def words(self) -> list[Words]:
        """In the lower-case singular."""
        return [
            tuple(parts if "".join(parts).isascii() else chain.from_iterable(map(_cut, parts)))
            for parts in self.speller.parts(self.ranked)
        ]

    @cached_property
    def by_words(self) -> dict[Words, int]:
        return {words: number for number, words in reversed([*enumerate(self.words)])}

    @cached_property
    def by_text(self) -> dict[str, int]:
        """By the words run together, since Chinese may be cut in several ways."""
        return {"".join(words): number for words, number in self.by_words.items()}

    def vectors(self, texts: Sequence[str]) -> NDArray[np.float32]:
        """Of length 1, or 0 where the meaning is unknown or not to be used."""
        if not self.embed or not texts:
            return np.zeros((len(texts), 1), np.float32)
        found = self.embed(texts)
        return found / np.maximum(np.linalg.norm(found, axis=1, keepdims=True), 1e-9)

    def likeness(self, firsts: Sequence[str], seconds: Sequence[str]) -> list[float]:
        texts, places = np.unique(np.array([*firsts, *seconds], object), return_inverse=True)
        first, second = np.split(self.vectors(texts.tolist())[places], 2)
        return list((first * second).sum(axis=1).round(3).tolist())

    def shared_neighbours(self, firsts: Sequence[int], seconds: Sequence[int]) -> list[float]:
        """The cosine of two terms' neighbours, or 0 if either is rare or they often meet.

        An author picks one of two synonyms, and lists both of two related things.
        """
        if self.in_records is None or not firsts:
            return [0.0] * len(firsts)
        column = {label: at for at, label in enumerate(self.frequency)}
        holds = (self.in_records > 0).T.tocsr()[[column[label] for label in self.ranked]]
        holds = holds.astype(np.float64)
        records, pairs = holds.sum(axis=1), np.array([firsts, seconds])
        fewer = records[pairs].min(axis=0)
        judged = np.flatnonzero(fewer >= _FEWEST_DOCUMENTS)
        pairs = pairs[:, judged]
        together = holds[pairs[0]].multiply(holds[pairs[1]]).sum(axis=1)
        terms, places = np.unique(pairs, return_inverse=True)
        met = (holds[terms] @ holds[:_NEIGHBOURS].T).toarray() / np.sqrt(records[:_NEIGHBOURS])
        own = np.flatnonzero(terms < _NEIGHBOURS)
        met[own, terms[own]] = 0
        met /= np.maximum(np.linalg.norm(met, axis=1, keepdims=True), 1e-9)
        first, second = met[places.reshape(pairs.shape)]
        found = np.zeros(len(firsts))
        found[judged] = (first * second).sum(axis=1) * (together <= _MOST_TOGETHER * fewer[judged])
        return list(found.round(3).tolist())


def _cut(text: str) -> list[str]:
    if not is_chinese(text):
        return [text]
    import rjieba

    # The dictionary has many compounds of two words, such as 网络媒体.
    return [
        half
        for word in rjieba.cut(text, False)
        for half in ([word[:2], word[2:]] if len(word) == 4 and is_chinese(word) else [word])
    ]
