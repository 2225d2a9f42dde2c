"""Give every passage of a corpus its theme, and count what each theme then holds."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from semnet.batches import Batch, Prepared
from semnet.counting import tally
from semnet.counting.measures import Floats
from semnet.counting.tally import Tally, narrow, run_starts
from semnet.text.hashes import Hashes
from semnet.text.tokens import Integers
from semnet.themes import likeness
from semnet.themes.embedding import TermVectors, Vectors, cosines
from semnet.themes.likeness import NO_THEME, Weights
from semnet.themes.passages import WHOLE, Passages
from semnet.themes.words import Words

_FIT_STEPS = 10_000
"""Fits are added up as integers, so that the order of the batches can't change a sum."""
_CELLS_AT_ONCE = 2_000_000


class Nearest(NamedTuple):
    """By passage, its theme and its fit in steps."""

    theme: Integers
    fit: Integers


@dataclass(frozen=True)
class Judged:
    """The passages that a full model has read, by rising hash, with what it made of them."""

    hashes: Hashes
    theme: Integers
    fit: Weights


@dataclass(frozen=True)
class Centres:
    weights: Weights
    """Of each word, in a passage."""
    vectors: csr_array
    """Words by themes. Each column has length 1."""
    words: Words | None
    """None where they are just the terms."""
    table: TermVectors = field(default_factory=TermVectors.none)
    embeddings: Vectors | None = None
    """Of each theme."""
    share: float = 0.0
    """That of the embeddings in a passage's likeness to a theme."""
    judged: Judged | None = None

    @classmethod
    def of(
        cls, weights: Weights, themes_by_words: csr_array, words: Words | None = None
    ) -> "Centres":
        return cls(weights, likeness.normalised(themes_by_words).T.tocsr(), words)

    @property
    def count(self) -> int:
        return int(self.vectors.shape[1])

    def nearest(self, presence: csr_array, hashes: Hashes | None) -> Nearest:
        """`hashes` are needed if any passage was judged."""
        theme, fit = np.zeros((2, presence.shape[0]), np.int32)
        step = max(1, _CELLS_AT_ONCE // (self.count + len(self.table.mean)))
        for start in range(0, len(theme), step):
            scores = self.scores(presence[start : start + step])
            theme[start : start + step] = likeness.best_groups(scores)
            fit[start : start + step] = np.rint(scores.max(axis=1) * _FIT_STEPS)
        if (judged := self.judged) and hashes is not None:
            rows = np.flatnonzero(np.isin(hashes, judged.hashes))
            places = np.searchsorted(judged.hashes, hashes[rows])
            theme[rows], fit[rows] = judged.theme[places], np.rint(judged.fit[places] * _FIT_STEPS)
        # An embedding may point away from every theme.
        return Nearest(theme, np.maximum(fit, 0))

    def refined(self, nearest: Nearest, presence: csr_array, hashes: Hashes | None) -> Nearest:
        """What the passages count as, once their nearest themes are known."""
        return nearest

    def scores(self, presence: csr_array) -> Weights:
        """Passages by themes, from passages by terms."""
        counted = presence if self.words is None else self.words.held(presence)
        of_terms = (likeness.unit_vectors(counted, self.weights) @ self.vectors).toarray()
        if self.embeddings is None:
            return of_terms
        of_meaning = cosines(self.table.embeddings(presence), self.embeddings)
        return likeness.blend(of_terms, of_meaning, self.share)


@dataclass(frozen=True)
class Membership:
    """Which themes each document is about. A theme is a column, from 0."""

    passages: csr_array
    """Documents by themes: how many of its passages each has there."""
    theme: Integers
    """By document: where most of its passages are, or NO_THEME."""
    fit: Floats
    """By document: its passages' mean cosine with that theme, those of others counting as 0."""

    @cached_property
    def sizes(self) -> Integers:
        """By document, what it counts for in a share: its passages, and at least one."""
        return np.maximum(self.passages.sum(axis=1), 1)

    @property
    def in_passages(self) -> bool:
        return bool(self.sizes.max() > 1)

    def among(self, themes: Integers) -> "Membership":
        """With just these themes, in this order. The documents of the others have none."""
        number = np.full(self.passages.shape[1] + 1, NO_THEME)
        number[themes] = np.arange(len(themes))
        theme = number[self.theme]
        fit = np.where(theme == NO_THEME, np.nan, self.fit)
        return Membership(self.passages[:, themes], theme, fit)


@dataclass(frozen=True)
class ThemeTermCounts:
    """Which terms each theme's passages hold."""

    sizes: Integers
    """By theme, its passages."""
    holders: csr_array
    """Terms by themes: the passages that hold the term."""
    passage_lengths: Integers
    """By term, how many terms the passages that hold it have in all."""


class Assignment(NamedTuple):
    membership: Membership
    term_counts: ThemeTermCounts
    nearest: list[Nearest]
    """By batch."""


def assign(
    prepared: Prepared, length: int, centres: Centres, known: Sequence[Nearest] = ()
) -> Assignment:
    """`known` is `nearest` of an earlier assignment to the same themes, which are now refined."""
    themes, unknown = centres.count, [None] * len(prepared.places)
    (counts, fits, *held), nearest = prepared.reduce(
        _assign,
        _merge_assigned,
        length,
        centres,
        len(prepared.vocabulary),
        each=known or unknown,
        label="Assigning",
    )
    document, theme = map(narrow, np.divmod(counts.keys, themes + 1))
    totals = np.bincount(document, counts.counts, prepared.documents)
    rows = np.flatnonzero(theme < themes)
    cells = counts.counts[rows], (document[rows], theme[rows])
    passages = csr_array(cells, (prepared.documents, themes))

    rows = rows[np.lexsort((-fits.counts[rows], -counts.counts[rows], document[rows]))]
    best = rows[run_starts(document[rows])]
    of_document, fit = np.full(prepared.documents, NO_THEME), np.full(prepared.documents, np.nan)
    of_document[document[best]] = theme[best]
    fit[document[best]] = fits.counts[best] / totals[document[best]] / _FIT_STEPS
    membership = Membership(passages, of_document, fit.round(4))
    return Assignment(membership, _term_counts(prepared, themes, *held), nearest)


def term_counts_by_document(prepared: Prepared, membership: Membership) -> ThemeTermCounts:
    """For other terms of the same documents than those which gave them their themes."""
    themes = membership.passages.shape[1]
    each = [membership.theme[start : end + 1] for start, end in prepared.document_spans]
    held = prepared.reduce(_count_by_document, _merge, themes, len(prepared.vocabulary), each=each)
    return _term_counts(prepared, themes, *held)


def _term_counts(
    prepared: Prepared, themes: int, sizes: Tally, holders: Tally, passage_lengths: Tally
) -> ThemeTermCounts:
    size = len(prepared.vocabulary)
    starts = holders.rows_below(np.arange(size + 1) * themes)
    table = csr_array(
        (holders.counts, narrow(holders.keys % themes), narrow(starts)), (size, themes)
    )
    return ThemeTermCounts(sizes.dense(themes), table, passage_lengths.dense(size))


def _merge(parts: list[list[Tally]]) -> list[Tally]:
    return [tally.merge(list(column)) for column in zip(*parts, strict=True)]


_Assigned = tuple[list[Tally], list[Nearest]]


def _merge_assigned(parts: list[_Assigned]) -> _Assigned:
    return _merge([tallies for tallies, _ in parts]), [one for _, some in parts for one in some]


def _assign(
    batch: Batch, known: Nearest | None, length: int, centres: Centres, size: int
) -> _Assigned:
    passages, themes = Passages.of(batch, length), centres.count
    presence = passages.presence(batch.tokens.counts_for_themes, size)
    hashes = passages.hashes() if centres.judged else None
    nearest = known or centres.nearest(presence, hashes)
    theme, fit = centres.refined(nearest, presence, hashes)
    keys = passages.documents.astype(np.int64) * (themes + 1) + theme % (themes + 1)
    by_document = [Tally.of(keys.copy()), Tally.summed(keys, fit)]
    return by_document + _count_terms(passages, theme, themes, size), [nearest]


def _count_by_document(batch: Batch, theme: Integers, themes: int, size: int) -> list[Tally]:
    passages = Passages.of(batch, WHOLE)
    rows = passages.documents - batch.place.first_document
    return _count_terms(passages, theme[rows], themes, size)


def _count_terms(passages: Passages, theme: Integers, themes: int, size: int) -> list[Tally]:
    presence = passages.presence(passages.batch.tokens.kept, size)
    terms, lengths = presence.indices.astype(np.int64), np.diff(presence.indptr)
    of_cell = np.repeat(theme, lengths)
    passage_lengths = np.bincount(terms, np.repeat(lengths, lengths)).astype(np.int64)
    return [
        Tally.of(theme[theme != NO_THEME]),
        Tally.of((terms * themes + of_cell)[of_cell != NO_THEME]),
        Tally(np.flatnonzero(passage_lengths), passage_lengths[passage_lengths > 0]),
    ]
