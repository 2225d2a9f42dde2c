"""Find listed words and phrases among the tokens, and rename, join or drop them."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from semnet.text import strings
from semnet.text.joining import Sequences, covered, join, leftmost_longest
from semnet.text.tokens import PUNCTUATION, Booleans, Integers, Tokens

Words = tuple[tuple[str, bool], ...]
"""Each folded word, and whether punctuation comes before it."""
AS_TAGGED = 255
"""In place of a tag: that of the word in the text."""
# Where matches overlap in part, the lower rank wins.
LISTED, ABBREVIATION, VARIANT = range(3)
# What an entry's words are compared with.
CASED, LOWER, TERM = range(3)


class Entry(NamedTuple):
    """Words to look for, and the term that they become. Without a term they are dropped."""

    words: Words
    term: str | None
    tag: int = AS_TAGGED
    kept: bool | None = None
    """None leaves a word kept or dropped as it was."""
    views: tuple[int, ...] = (LOWER, TERM)
    rank: int = LISTED
    label: str | None = None
    """The line of the user's list that it comes from."""
    not_in: frozenset[str] = frozenset()
    """The ids of the documents in which the words mean something else."""


class Restatement(NamedTuple):
    """The definition of an abbreviation, whose `size` words from `first` on are not counted."""

    words: Words
    bracket: int
    first: int
    size: int


Views = Sequence[tuple[pa.StringArray, Integers]]
"""For `CASED`, `LOWER` and `TERM`: some strings, and each token's index among them."""


class Finder:
    """Looks for many sequences of words at once. Of equal ones, it finds the first."""

    def __init__(self, sought: Sequence[tuple[Words, tuple[int, ...]]]) -> None:
        self._sizes = strings.lengths([words for words, _ in sought])
        self._searches = []
        for view in (CASED, LOWER, TERM):
            rows = [row for row, (words, views) in enumerate(sought) if words and view in views]
            singles = [row for row in rows if len(sought[row][0]) == 1]
            longer = [row for row in rows if len(sought[row][0]) > 1]
            numbers: dict[str, int] = {}
            steps = [
                [(numbers.setdefault(word, len(numbers)), mark) for word, mark in sought[row][0]]
                for row in longer
            ]
            words = strings.strings([sought[row][0][0][0] for row in singles])
            self._searches.append(
                (
                    words,
                    np.array(singles, int),
                    strings.strings(numbers),
                    Sequences(steps),
                    np.array(longer, int),
                )
            )

    def find(self, views: Views, tokens: Tokens) -> tuple[Integers, Integers, Integers]:
        """The start, row and length of every occurrence."""
        found: list[tuple[Integers, Integers]] = [(np.zeros(0, np.int64), np.zeros(0, np.int64))]
        for (spelled, index), search in zip(views, self._searches, strict=True):
            words, singles, parts, sequences, longer = search
            if len(singles):
                which = strings.index_in(spelled, words).take(index)
                starts: Integers = np.flatnonzero(which >= 0)
                found.append((starts, singles[which[starts]]))
            if len(longer):
                numbers = strings.index_in(spelled, parts).take(index)
                starts, which = sequences.find(numbers, tokens.boundary)
                found.append((starts, longer[which]))
        starts, rows = (np.concatenate(column) for column in zip(*found, strict=True))
        return starts, rows, self._sizes[rows]


class Entries:
    """Entries made ready for every batch. The longest match wins, and then the earliest entry."""

    def __init__(self, entries: Iterable[Entry], restatements: Sequence[Restatement] = ()) -> None:
        entries = list(entries)
        self._merges = merges = [entry for entry in entries if entry.term is not None]
        self._drops = [entry for entry in entries if entry.term is None]
        self._find_merges = Finder([(entry.words, entry.views) for entry in merges])
        self._find_drops = Finder([(entry.words, entry.views) for entry in self._drops])
        self._find_restatements = Finder([(found.words, (LOWER,)) for found in restatements])
        self._restatements = np.array([found[1:] for found in restatements], int).reshape(-1, 3)
        self._terms = strings.strings([entry.term or "" for entry in merges])
        columns = [(e.tag, e.kept is None, bool(e.kept), e.rank, bool(e.not_in)) for e in merges]
        self._columns = np.array(columns, np.uint8).reshape(-1, 5).T
        self._is_empty = not (entries or restatements)

    def apply(self, tokens: Tokens, cased: pa.StringArray, lower: pa.StringArray) -> Tokens:
        if self._is_empty:
            return tokens
        views = (cased, tokens.form), (lower, tokens.form), (tokens.terms, tokens.term)
        starts, which, sizes = self._chosen(views, tokens)
        drop_starts, dropped, drop_sizes = self._find_drops.find(views, tokens)
        labels = {self._merges[row].label for row in np.unique(which).tolist()}
        labels |= {self._drops[row].label for row in np.unique(dropped).tolist()}

        # A definition's repetition isn't renamed, or it would add to the term's totals.
        restated = self.restated(tokens, lower)
        starts, which, sizes = (column[~restated[starts]] for column in (starts, which, sizes))
        tags, as_it_was, wanted, _, _ = self._columns[:, which]
        tags = np.where(tags == AS_TAGGED, tokens.tag[starts + sizes - 1], tags)
        # Dropping "library" leaves "digital library" alone, where that is a term of its own.
        stays = ~np.isin(starts * 1024 + sizes, drop_starts * 1024 + drop_sizes)
        kept, counts_for_themes = (
            np.where(as_it_was, flags[starts], wanted > 0) & stays
            for flags in (tokens.kept, tokens.counts_for_themes)
        )
        free = ~covered(drop_starts, drop_sizes, len(tokens)) & ~restated
        tokens = replace(
            tokens,
            kept=tokens.kept & free,
            counts_for_themes=tokens.counts_for_themes & free,
            matched=frozenset(label for label in labels if label),
        )
        terms = strings.take(self._terms, which)
        return join(tokens, starts, sizes, terms, tags, kept, counts_for_themes)

    def _chosen(self, views: Views, tokens: Tokens) -> tuple[Integers, Integers, Integers]:
        starts, which, sizes = self._find_merges.find(views, tokens)
        rank, has_exceptions = self._columns[3:, which]
        valid = (rank == LISTED) | _in_one_sentence(tokens, starts, sizes)
        for row in np.unique(which[has_exceptions > 0]).tolist():
            left_out = strings.among(
                strings.strings(tokens.documents.ids), self._merges[row].not_in
            )
            valid &= (which != row) | ~left_out[tokens.documents.of_tokens()[starts]]
        for better in (LISTED, ABBREVIATION):
            if (firm := valid & (rank == better) & (sizes > 1)).any():
                inside = covered(starts[firm] + 1, sizes[firm] - 1, len(tokens) + 1)
                valid &= (rank <= better) | ~(inside[starts] | inside[starts + sizes])
        starts, which, sizes = starts[valid], which[valid], sizes[valid]
        chosen = leftmost_longest(starts, sizes, which)
        return starts[chosen], which[chosen], sizes[chosen]

    def restated(self, tokens: Tokens, lower: pa.StringArray) -> Booleans:
        """Which tokens only repeat what the definition of an abbreviation has just said."""
        starts, which, _ = self._find_restatements.find([(lower, tokens.form)] * 3, tokens)
        if not len(starts):
            return np.zeros(len(tokens), bool)
        bracket, first, size = self._restatements[which].T
        places, place = np.unique(starts + bracket, return_inverse=True)
        gaps = strings.slices(tokens.text, tokens.end(places - 1), tokens.start[places])
        real = strings.matches(gaps, r"^\s*[(（]")[place]
        return covered((starts + first)[real], size[real], len(tokens))


def _in_one_sentence(tokens: Tokens, starts: Integers, sizes: Integers) -> Booleans:
    opens = np.append(np.flatnonzero(tokens.boundary > PUNCTUATION), len(tokens))
    return opens[np.searchsorted(opens, starts, "right")] >= starts + sizes
