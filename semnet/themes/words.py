"""The words by which passages are compared: their terms, with phrases taken apart."""

from dataclasses import dataclass
from itertools import chain

import numpy as np
import pyarrow.compute as pc
from scipy.sparse import csr_array

from semnet.batches import Prepared
from semnet.text import strings
from semnet.text.tokens import Integers
from semnet.themes.passages import Sample


@dataclass(frozen=True)
class Words:
    """Only the sample's have columns of their own, so that no theme holds the whole vocabulary."""

    of_terms: csr_array
    """Terms by the terms that they count as."""
    column: Integers
    """By term. All that the sample lacks have the last."""
    width: int

    @classmethod
    def of(cls, prepared: Prepared, sample: Sample, splits_phrases: bool) -> "Words":
        of_terms = _counted_as(prepared, sample, splits_phrases)
        sampled = np.unique(of_terms[np.unique(sample.presence.indices)].indices)
        column = np.full(len(prepared.vocabulary), len(sampled), np.int32)
        column[sampled] = np.arange(len(sampled))
        return cls(of_terms, column, len(sampled) + 1)

    def held(self, presence: csr_array) -> csr_array:
        """Passages by words, from passages by terms. A row may have the last column repeatedly."""
        words = presence @ self.of_terms
        cells = words.data, self.column[words.indices], words.indptr
        return csr_array(cells, (presence.shape[0], self.width))


def _counted_as(prepared: Prepared, sample: Sample, splits_phrases: bool) -> csr_array:
    """Terms by terms. A phrase counts as those of its words that also occur alone.

    Otherwise a text on "solar panels" would have nothing in common with one on "solar power".
    """
    size = len(prepared.vocabulary)
    spaced = strings.booleans(pc.match_substring(prepared.vocabulary, " "))
    phrases = np.flatnonzero(spaced & splits_phrases)
    split = [phrase.split(" ") for phrase in prepared.words(phrases)]
    word = prepared.numbers(list(chain.from_iterable(split)))
    phrase = np.repeat(phrases, [len(words) for words in split])
    occurs_alone = np.isin(word, sample.presence.indices)
    stays = np.ones(size, bool)
    stays[phrases] = np.bincount(phrase[occurs_alone], minlength=size)[phrases] < 2
    rows, columns = (
        np.append(np.flatnonzero(stays), side[occurs_alone]) for side in (phrase, word)
    )
    return csr_array((np.ones(len(rows), np.float32), (rows, columns)), (size, size))
