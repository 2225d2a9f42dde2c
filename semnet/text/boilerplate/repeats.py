"""Passages that many documents repeat word for word, such as a footer, which count once.

Documents are compared by the hashes of all their runs of words (Broder 1997). Each is known by a
hash of its own words, so no order matters, and copies of a whole document are one.
"""

from collections import Counter
from dataclasses import dataclass

import numpy as np

from semnet.text import strings
from semnet.text.boilerplate import without
from semnet.text.hashes import BASE, Hashes, HashIndex, hash_letters, scramble
from semnet.text.joining import covered
from semnet.text.tokens import DOCUMENT, Integers, TaggedWords

RUN = 12
"""The words of the shortest passage."""
FEWEST_DIFFERENT = 6
"""A run of fewer different words, as in a chant or a series of codes, recurs by chance."""
FEW_DOCUMENTS, MANY_DOCUMENTS = 3, 5
"""So many must share a passage: the few if they are half of the corpus, and else the many."""
MOST_WORDS = 2_000_000
"""In a larger corpus, passages are sought in a sample of the documents, and then dropped in all."""

Runs = tuple[Hashes, Hashes]
"""The hash of each run, and that of its document."""


@dataclass(frozen=True)
class Repeats:
    runs: Hashes
    """Rising."""
    documents: Integers
    keeper: Hashes
    """The document in which each run still counts."""


def documents_needed(documents: int) -> int:
    return min(max((documents + 1) // 2, FEW_DOCUMENTS), MANY_DOCUMENTS)


def _runs(words: TaggedWords) -> tuple[Hashes, Integers, Hashes]:
    """The run from each word on, the bounds of the pieces, and their hashes.

    A run is 0 where it leaves its piece, and in all but the first piece of a long document.
    """
    hashes = np.zeros(len(words) + RUN - 1, np.uint64)
    scramble(hash_letters(words.lower)[0]).take(words.form, out=hashes[: len(words)], mode="clip")
    for step in (1, 2):
        hashes = hashes[:-step] * _shift(step) + hashes[step:]
    runs = (hashes[:-8] * _shift(4) + hashes[4:-4]) * _shift(4) + hashes[8:]
    bounds = np.searchsorted(words.start, words.piece_starts)
    bounds = bounds[np.diff(bounds, prepend=-1) > 0]
    sizes = np.diff(bounds)
    unused = np.where(words.boundary[bounds[:-1]] == DOCUMENT, np.minimum(sizes, RUN - 1), sizes)
    runs[strings.ranges(bounds[1:] - unused, unused)] = 0
    # Unless they are squared, their sum says little of the order of the words.
    return runs, bounds, scramble(np.add.reduceat(runs * runs, bounds[:-1]))


def _shift(words: int) -> np.uint64:
    return np.uint64(pow(int(BASE), words, 1 << 64))


def sampled_runs(words: TaggedWords, share: float) -> Runs:
    if not len(words):
        return np.zeros(0, np.uint64), np.zeros(0, np.uint64)
    runs, bounds, pieces = _runs(words)
    chosen = np.flatnonzero(pieces <= share * 2.0**64)
    sizes = np.diff(bounds)[chosen]
    runs, documents = runs[strings.ranges(bounds[chosen], sizes)], np.repeat(pieces[chosen], sizes)
    return runs[runs > 0], documents[runs > 0]


def merge_runs(parts: list[Runs]) -> Runs:
    runs, documents = map(np.concatenate, zip(*parts, strict=True))
    return runs, documents


def find_repeats(parts: list[Runs], least: int) -> Repeats:
    runs, documents = merge_runs(parts)
    rising = np.sort(runs)
    common = np.unique(rising[least - 1 :][rising[least - 1 :] == rising[: 1 - least]])
    places, rows = HashIndex(common).find(runs)
    order = np.lexsort((documents[places], rows))
    rows, documents = rows[order], documents[places[order]]
    is_new = np.ones(len(rows), bool)
    is_new[1:] = (rows[1:] != rows[:-1]) | (documents[1:] != documents[:-1])
    counts = np.bincount(rows[is_new], minlength=len(common))
    wanted = np.flatnonzero(counts >= least)
    return Repeats(common[wanted], counts[wanted], documents[np.searchsorted(rows, wanted)])


def without_repeats(words: TaggedWords, repeats: Repeats) -> TaggedWords:
    if not len(words):
        return words
    runs, bounds, pieces = _runs(words)
    places, rows = HashIndex(repeats.runs).find(runs)
    # A word that often comes just before a footer is no part of it: its run is much the rarer.
    counts = repeats.documents[rows]
    most = counts.copy()
    for step in range(1, RUN):
        overlap = places[step:] - places[:-step] < RUN
        np.maximum(most[step:], counts[:-step] * overlap, out=most[step:])
        np.maximum(most[:-step], counts[step:] * overlap, out=most[:-step])
    is_copy = repeats.keeper[rows] != pieces[np.searchsorted(bounds, places, "right") - 1]
    starts = places[is_copy & (3 * counts > 2 * most)]
    forms = np.sort(words.form[starts[:, None] + np.arange(RUN)], axis=1)
    starts = starts[np.count_nonzero(np.diff(forms), axis=1) >= FEWEST_DIFFERENT - 1]
    if not len(starts):
        return words
    gone = covered(starts, np.full(len(starts), RUN), len(words))
    return without(words, gone, Counter(repeats=int(gone.sum())))
