"""What passages mean: the sum of their terms' vectors, or what a full model makes of their text.

Embeddings are rounded to whole numbers. Their products are then exact in whatever order they are
added, so that no result depends on the threads of a BLAS library.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from semnet import meaning
from semnet.counting.tally import run_starts
from semnet.counting.terms import spellings
from semnet.meaning.models import sentence_model
from semnet.terms import Terms
from semnet.text import strings
from semnet.text.tokens import Integers
from semnet.themes.passages import Sample, sampled_texts

Vectors = NDArray[np.float32]

LENGTH = 2048
"""Of an embedding. Its square is well within the whole numbers that 32-bit floats hold."""
ENGLISH_WEIGHT, MULTILINGUAL_WEIGHT, MODEL_WEIGHT = 0.5, 0.4, 0.55
"""How much meaning counts beside shared terms, once both are on one scale."""
FURTHER_WEIGHT, MANY_PASSAGES = 0.15, 600
"""Fewer passages share fewer terms, so the built-in vectors count for up to this much more."""
EVEN_TERMS = 3000
"""Whitening assumes so many more terms, spread evenly, and so leaves a small vocabulary alone."""
_ROWS_IN_CACHE = 256


def lengths(vectors: NDArray[np.floating]) -> Vectors:
    """Of the rows, as a column."""
    return np.sqrt((vectors * vectors).sum(axis=1, keepdims=True))


def directions(vectors: NDArray[np.floating]) -> Vectors:
    """Rows of length 1, or 0."""
    length = lengths(vectors)
    return (vectors / np.where(length > 1e-4, length, np.inf)).astype(np.float32, copy=False)


def rounded(vectors: NDArray[np.floating]) -> Vectors:
    scaled = directions(vectors)
    scaled *= LENGTH
    return np.rint(scaled, out=scaled)


def cosines(first: Vectors, second: Vectors) -> Vectors:
    """Between the rows of two sets of rounded embeddings."""
    return first @ second.T / np.float32(LENGTH**2)


def centred(vectors: Vectors, mean: Vectors) -> Vectors:
    """Rounded embeddings without what all have in common, such as the corpus's own subject."""
    moved = directions(vectors)
    moved -= mean
    moved[~vectors.any(axis=1)] = 0
    return rounded(moved)


def mean_direction(vectors: Vectors) -> Vectors:
    return directions(vectors).sum(axis=0) / np.float32(max(vectors.any(axis=1).sum(), 1))


def whitened(vectors: Vectors) -> Vectors:
    """With less of the directions that many terms share, such as their language or word class."""
    whole, moments = np.empty_like(vectors), np.zeros((vectors.shape[1],) * 2)
    for rows in _blocks(vectors):
        whole[rows] = rounded(vectors[rows])
        exact = whole[rows].astype(np.float64)
        moments += exact.T @ exact
    spread, axes = np.linalg.eigh(moments / LENGTH**2)
    scales = LENGTH / np.sqrt(1 + spread * len(spread) / EVEN_TERMS)
    evening = np.rint(axes * scales @ axes.T).astype(np.float32)
    for rows in _blocks(vectors):
        whole[rows] = whole[rows] @ evening * lengths(vectors[rows]) / np.float32(LENGTH**2)
    return whole


def _blocks(vectors: Vectors) -> Iterator[slice]:
    """Of rows, few enough to stay in the processor's cache."""
    return (slice(at, at + _ROWS_IN_CACHE) for at in range(0, len(vectors), _ROWS_IN_CACHE))


@dataclass(frozen=True)
class TermVectors:
    row: Integers
    """By term, or -1. The last is for all later terms too."""
    vectors: Vectors
    """There are no columns where meaning is not to count."""
    weights: Vectors
    """By row."""
    mean: Vectors
    """Of the passages that it was fitted to."""

    @classmethod
    def of(cls, terms: Integers, vectors: Vectors) -> "TermVectors":
        weights, mean = np.ones(len(terms), np.float32), np.zeros(vectors.shape[1], np.float32)
        row = np.full(terms.max(initial=-1) + 2, -1, np.int32)
        row[terms] = np.arange(len(terms))
        return cls(row, vectors, weights, mean)

    @classmethod
    def none(cls) -> "TermVectors":
        return cls.of(np.zeros(0, np.int64), np.zeros((0, 0), np.float32))

    def fitted(self, presence: csr_array) -> tuple["TermVectors", Vectors]:
        """For these passages by terms, where a rare term weighs more; and their embeddings."""
        held = self._held(presence)
        holders = np.bincount(held.indices, minlength=len(self.vectors))
        rarity = np.log((presence.shape[0] + 1) / np.maximum(holders, 1))
        weighted = replace(self, weights=np.sqrt(rarity).astype(np.float32))
        sums = weighted._sums(held)
        mean = mean_direction(sums)
        return replace(weighted, mean=mean), centred(sums, mean)

    def embeddings(self, presence: csr_array) -> Vectors:
        sums = self._sums(self._held(presence))
        for rows in _blocks(sums):
            sums[rows] = centred(sums[rows], self.mean)
        return sums

    def _held(self, presence: csr_array) -> csr_array:
        """Passages by rows."""
        rows = self.row.take(presence.indices, mode="clip")
        known = np.flatnonzero(rows >= 0)
        cells = presence.data[known], rows[known], np.searchsorted(known, presence.indptr)
        return csr_array(cells, (presence.shape[0], len(self.vectors)))

    def _sums(self, held: csr_array) -> Vectors:
        cells = self.weights[held.indices], held.indices, held.indptr
        return csr_array(cells, held.shape) @ self.vectors


@dataclass(frozen=True)
class Meaning:
    """Of a sample."""

    table: TermVectors
    weight: float = 0.0
    table_name: str = ""
    by_model: Vectors | None = None
    """A full model's vector for each passage."""

    def embeddings(self, by_table: Vectors) -> Vectors:
        """The model's if there is one, for the passages that have any term."""
        if self.by_model is None:
            return by_table
        vectors = self.by_model * by_table.any(axis=1, keepdims=True)
        return centred(vectors, mean_direction(vectors))

    def take(self, rows: Integers) -> "Meaning":
        return self if self.by_model is None else replace(self, by_model=self.by_model[rows])


def sample_meaning(prepared: Terms, sample: Sample, length: int, name: str, quiet: bool) -> Meaning:
    """`name` is that of --meaning. A model reads only the sample, which bounds its work."""
    if name == "none":
        return Meaning(TermVectors.none())
    terms = np.unique(sample.presence.indices).astype(np.int64)
    # A stem is no word that the vectors know, so each term is read in its commonest spelling.
    found, builtin = spellings(prepared, terms, False), meaning.builtin(prepared.languages)
    best = run_starts(found.term)
    vectors = whitened(builtin.embed(strings.take(found.form, best).to_pylist()))
    table = TermVectors.of(terms[found.term[best]], vectors)
    if name == "builtin":
        is_english = builtin is meaning.english()
        weight = ENGLISH_WEIGHT if is_english else MULTILINGUAL_WEIGHT
        weight += FURTHER_WEIGHT * max(0, 1 - len(sample.hashes) / MANY_PASSAGES)
        return Meaning(table, round(weight, 2), builtin.name)
    model, languages = sentence_model(name), prepared.languages
    by_model = model.embed(sampled_texts(prepared, length, sample.hashes), quiet)
    # Shared terms would keep each language to itself.
    is_mixed = max(languages.values()) < meaning.MOSTLY * languages.total()
    return Meaning(table, 1.0 if is_mixed else MODEL_WEIGHT, builtin.name, by_model)
