"""Whether two groups of units differ by more than the terms that they happened to gather round.

Any method cuts a large, even theme into pieces: those with one term, those with another. But only
between real themes do the terms of each side also occur together.
"""

import numpy as np
from scipy.sparse import csr_array

from semnet.network.edges import as_igraph
from semnet.text.tokens import Integers
from semnet.themes.embedding import Vectors

LEAST_COHERENCE, OVERLAP = 0.2, 0.2
"""Groups with less coherence are one, if the cosine of their centres is above the overlap."""


def components(size: int, first: Integers, second: Integers) -> Integers:
    """For each of `size` items, a number that it shares with those it is linked to, from 0."""
    return np.array(as_igraph(size, first, second).connected_components().membership, np.int64)


def joined_groups(vectors: csr_array, inside: Vectors, division: Integers) -> Integers:
    """For each column of `inside`, which is units by groups, the group that it becomes.

    Only groups of the same `division` are joined.
    """
    centres = vectors.T @ inside / inside.sum(axis=0)
    products = centres.T @ centres
    alike = products > OVERLAP * np.sqrt(np.outer(products.diagonal(), products.diagonal()))
    alike &= (division == division[:, None]) & (
        coherence(vectors, inside, centres) < LEAST_COHERENCE
    )
    return components(len(alike), *np.nonzero(alike))


def coherence(vectors: csr_array, inside: Vectors, centres: Vectors) -> Vectors:
    """For each two groups, how far the terms within a unit lean to the same one of them.

    A term leans by the difference between the groups' centres, less the mean of all their terms.
    This is the sum of the products of two terms' leanings, over that of each term's square. It is
    0 or less where terms are independent.
    """
    lengths = inside * vectors.sum(axis=1)[:, None]
    squared = csr_array((vectors.data**2, vectors.indices, vectors.indptr), vectors.shape)
    scores, squares = vectors @ centres, squared.T @ inside

    def total(by_group: Vectors) -> Vectors:
        return by_group + by_group[:, None]

    mean = _leaning(inside, scores) / np.maximum(total(lengths.sum(axis=0)), 1e-12)
    of_units = _squared_leaning(inside, scores) - 2 * mean * _leaning(lengths, scores)
    of_units += mean**2 * total((lengths**2).sum(axis=0))
    of_terms = _squared_leaning(squares, centres) - 2 * mean * _leaning(squares, centres)
    of_terms += mean**2 * total(squares.sum(axis=0))
    return np.divide(of_units - of_terms, np.maximum(of_terms, 1e-12), dtype=np.float32)


def _leaning(weights: Vectors, values: Vectors) -> Vectors:
    """For columns a and b, the sum of (weights a + weights b) × (values a − values b)."""
    sums = weights.T @ values
    of_first = sums.diagonal()[:, None] - sums
    return of_first - of_first.T


def _squared_leaning(weights: Vectors, values: Vectors) -> Vectors:
    """The same with the square of the difference."""
    sums = weights.T @ values**2
    of_first = sums.diagonal()[:, None] - 2 * (weights * values).T @ values + sums
    return of_first + of_first.T
