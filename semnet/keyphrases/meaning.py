"""What the English word vectors say of the words of a long text: how each bears on the others."""

from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from semnet.counting.tally import run_starts
from semnet.keyphrases.background import general_words
from semnet.keyphrases.table import Table
from semnet.text import strings
from semnet.text.tokens import Booleans

MEASURES = "weight general central opening nearest related echoed".split()
_SUBJECT_WORDS = 150
_STEPS = 256
"""Directions are rounded to these, so that their products are exact in any order of summing."""


def word_meanings(table: Table, wanted: Booleans, keyness: np.ndarray) -> NDArray[np.float32]:
    """A line for each of `MEASURES`, with a value for each wanted row that is a single word."""
    found = np.zeros((len(MEASURES), len(table)), np.float32)
    singles = np.flatnonzero(wanted & (table.size == 1))
    if not len(singles):
        return found
    from semnet.meaning.tables import english  # slow to load, and short texts don't need it

    words, word = strings.without_unused(table.vocabulary, table.words[table.first[singles]])
    vectors = english().embed([*words.to_pylist(), " ".join(general_words("en"))])
    lengths = np.linalg.norm(vectors, axis=1)
    directions = np.rint(vectors / (lengths[:, None] + 1e-6) * _STEPS) / _STEPS
    # The vectors of words that say more are longer.
    found[0, singles] = np.log1p(lengths[word])
    found[1, singles] = (directions @ directions[-1])[word]
    for start, end in pairwise([*run_starts(table.owner[singles]), len(singles)]):
        rows, its = singles[start:end], directions[word[start:end]]
        weight = keyness[rows] * table.leading[rows]
        best = np.argsort(-weight, kind="stable")[:_SUBJECT_WORDS]
        best = best[weight[best] > 0]
        alike = (its @ its[best].T).astype(float)
        alike[best, np.arange(len(best))] = 0
        count, opening = table.count[rows], table.in_lead[rows]
        close = alike.clip(0) ** 3
        found[2:, rows] = (
            5 * alike @ weight[best] ** 0.5 / ((weight[best] ** 0.5).sum() + 1),
            5 * alike @ opening[best] / (opening[best].sum() + 1),
            alike.max(axis=1, initial=0),
            np.log1p(100 * close @ weight[best] / (weight[best].sum() + 1)),
            np.log1p(close @ count[best] / count),
        )
    return found
