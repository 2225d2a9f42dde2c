"""How alike units of text are, and which theme's centre each is nearest to.

Products are sparse or of whole numbers, so that no result depends on the threads of BLAS.
"""

import math
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from semnet.batches.local import in_parallel
from semnet.counting.tally import places_in_runs
from semnet.text.tokens import Booleans, Integers
from semnet.themes.coherence import joined_groups
from semnet.themes.embedding import LENGTH, Vectors, cosines, lengths, rounded

Weights = NDArray[np.float32]

NO_THEME = -1
NEIGHBOURS_PER_ROOT = 1.5
"""Each of n units is linked to this many times √n others."""
SMALLEST_SHARE = 0.02
FEWEST_MEMBERS = 3
"""A group with a smaller share of the units, or with fewer of them, is dissolved."""
SELF_SHARE = 0.2
"""How much of each member's likeness to itself counts in the length of its group's centre.
With all of it, large groups seem nearer to everything, and swallow the small ones."""
_ROWS_AT_ONCE, _ROWS_FOR_SPREAD = 100, 200


def rarity(presence: csr_array) -> Weights:
    """Each term's inverse document frequency, or 0 if it is in one unit and so links none."""
    holders = np.bincount(presence.indices, minlength=presence.shape[1])
    inverse = np.log((presence.shape[0] + 1) / np.maximum(holders, 1))
    return np.where(holders > 1, inverse, 0).astype(np.float32)


def unit_vectors(presence: csr_array, weights: Weights) -> csr_array:
    """Rows of length 1, in which a term has its weight however often the unit repeats it."""
    cells = weights[presence.indices], presence.indices, presence.indptr
    return normalised(csr_array(cells, presence.shape))


def normalised(rows: csr_array) -> csr_array:
    return _scaled(rows, rows.data, np.sqrt(_row_sums(rows, rows.data**2)))


def _row_sums(pattern: csr_array, values: Weights) -> Weights:
    rows = csr_array((values, pattern.indices, pattern.indptr), pattern.shape)
    return rows @ np.ones(pattern.shape[1], np.float32)


def _scaled(pattern: csr_array, values: Weights, divisors: Weights) -> csr_array:
    values = values / np.repeat(np.where(divisors > 0, divisors, 1), np.diff(pattern.indptr))
    scaled = csr_array((values, pattern.indices.copy(), pattern.indptr.copy()), pattern.shape)
    scaled.eliminate_zeros()
    return scaled


@dataclass(frozen=True)
class Units:
    """The likeness of two is a weighted mean of the cosines of their terms and their embeddings."""

    vectors: csr_array
    embeddings: Vectors
    share: float
    """That of the embeddings."""

    @classmethod
    def of(
        cls, presence: csr_array, rarity: Weights, embeddings: Vectors, weight: float
    ) -> "Units":
        linking = np.flatnonzero(rarity)
        held = presence[:, linking]
        held.sort_indices()
        narrow = held.data, held.indices.astype(np.int32), held.indptr.astype(np.int32)
        vectors = unit_vectors(csr_array(narrow, held.shape), rarity[linking])
        return cls(vectors, embeddings, _share_of_meaning(vectors, embeddings, weight))

    @cached_property
    def own(self) -> Weights:
        """Each one's likeness to itself."""
        has = np.array([np.diff(self.vectors.indptr) > 0, self.embeddings.any(axis=1)], np.float32)
        return blend(has[0], has[1], self.share)

    def with_others(self, inside: Weights) -> Weights:
        """Each unit's summed likeness to the other members of each column's group."""
        of_terms = self.vectors @ (self.vectors.T @ inside)
        products = blend(of_terms, _with_sums(self.embeddings, inside), self.share)
        return products - self.own[:, None] * inside


def blend(of_terms: Weights, of_embeddings: Weights, share: float) -> Weights:
    return np.float32(1 - share) * of_terms + np.float32(share) * of_embeddings


def _share_of_meaning(vectors: csr_array, embeddings: Vectors, weight: float) -> float:
    """The share that gives embeddings this weight, as their cosines spread more than terms' do."""
    if not weight:
        return 0.0
    rows = slice(_ROWS_FOR_SPREAD)
    blocks = _term_cosines(vectors, rows), cosines(embeddings[rows], embeddings)
    others = np.arange(len(blocks[0]))[:, None] != np.arange(len(embeddings))
    of_terms, of_meaning = (float(block[others].std()) if others.any() else 0 for block in blocks)
    scaled = weight * of_terms
    return round(scaled / max(scaled + (1 - weight) * of_meaning, 1e-9), 3)


def _term_cosines(vectors: csr_array, rows: slice) -> Weights:
    """Of these units with all. Most pairs share a term, so a dense product is the quicker."""
    return np.ascontiguousarray((vectors @ vectors[rows].T.toarray(order="C")).T)


def nearest_units(units: Units, jobs: int = 1) -> csr_array:
    """In each row, the likeness of the units most like that one. Of those that tie, the last."""
    embeddings, size = units.embeddings, len(units.embeddings)
    wanted = min(int(NEIGHBOURS_PER_ROOT * math.sqrt(size)), size - 1)

    def of_rows(start: int) -> tuple[Weights, Integers, Integers]:
        rows = slice(start, start + _ROWS_AT_ONCE)
        of_meaning = cosines(embeddings[rows], embeddings)
        block = blend(_term_cosines(units.vectors, rows), of_meaning, units.share)
        np.fill_diagonal(block[:, start:], 0)
        least = np.partition(block, -wanted, axis=1)[:, -wanted]
        row, column = np.divmod(np.flatnonzero((block >= least[:, None]) & (block > 0)), size)
        values = block[row, column]
        tied = np.flatnonzero(values == least[row])
        surplus = tied[places_in_runs(row[tied]) < np.bincount(row)[row[tied]] - wanted]
        return (
            np.delete(values, surplus),
            np.delete(row + start, surplus),
            np.delete(column, surplus),
        )

    blocks = in_parallel(of_rows, range(0, size, _ROWS_AT_ONCE), jobs)
    values, row, column = map(np.concatenate, zip(*blocks, strict=True))
    return csr_array((values, (row.astype(np.int32), column.astype(np.int32))), (size, size))


def neighbour_graph(nearest: csr_array) -> csr_array:
    """A symmetric graph to which every unit gives the same weight, shared among its nearest."""
    shares = _scaled(nearest, nearest.data, _row_sums(nearest, nearest.data))
    return (shares + shares.T).tocsr()


def members(group: Integers) -> Weights:
    """Units by groups: 1 where the unit is in the group. `group` may have several rows."""
    inside = np.zeros((group.shape[-1], group.max(initial=NO_THEME) + 1), np.float32)
    placed = np.nonzero(group != NO_THEME)
    inside[placed[-1], group[placed]] = 1
    return inside


def without_small(group: Integers) -> Integers:
    """Dissolve the small groups, unless all are, and number the rest from 0."""
    sizes = np.bincount(group[group != NO_THEME])
    least = min(max(FEWEST_MEMBERS, SMALLEST_SHARE * sizes.sum()), sizes.max(initial=1))
    stays = sizes >= least
    return np.append(np.where(stays, np.cumsum(stays) - 1, NO_THEME), NO_THEME)[group]


def reassign(units: Units, groups: Integers, drawn: Booleans, rounds: int) -> Integers:
    """Move every unit to the nearest centre of the `drawn` units' groups, leaving itself out.

    `groups` and `drawn` have a row for each of several divisions. Their groups stand side by side
    as the columns of one product, which costs little more than the product for one division.
    """
    for left in reversed(range(rounds)):
        groups = np.where(drawn & (units.own > 0), groups, NO_THEME)
        groups = np.array([without_small(group) for group in groups])
        counts = groups.max(axis=1) + 1
        if not counts.any():
            break
        starts = np.append(0, np.cumsum(counts))
        inside = members(np.where(groups == NO_THEME, NO_THEME, groups + starts[:-1, None]))
        if not left:
            joined = joined_groups(units.vectors, inside, np.repeat(np.arange(len(counts)), counts))
            inside, starts = inside @ members(joined), np.append(joined, joined.max() + 1)[starts]
        products = units.with_others(inside)
        squares = (products * inside).sum(axis=0) - 2 * products * inside
        squares += SELF_SHARE * (inside.sum(axis=0) - inside)
        scores = products / np.sqrt(np.maximum(squares, 1e-3))
        groups = np.array([best_groups(scores[:, start:end]) for start, end in pairwise(starts)])
    return groups


def _with_sums(embeddings: Vectors, inside: Weights) -> Weights:
    """Each embedding's product with the sum of each group's, as if all had length 1."""
    sums = inside.T @ embeddings
    return cosines(embeddings, rounded(sums)) * lengths(sums).T / LENGTH


def best_groups(scores: Weights) -> Integers:
    """Each row's best column, unless it has nothing in common with any."""
    if not scores.size:
        return np.full(len(scores), NO_THEME)
    best = scores.argmax(axis=1)
    return np.where(scores[np.arange(len(best)), best] > 1e-5, best, NO_THEME)
