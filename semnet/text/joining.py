"""Find listed sequences of words, and make each a single token."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from semnet.text import strings
from semnet.text.tokens import NOTHING, PARAGRAPH, Booleans, Integers, Tokens

Step = tuple[int, bool]
"""A word's number, and whether punctuation comes before it."""


class Sequences:
    """Sequences of words as a trie, which is built once for all batches."""

    def __init__(self, sequences: Sequence[Sequence[Step]]) -> None:
        self._words = max((word for steps in sequences for word, _ in steps), default=0) + 1
        # A node and a step lead to the next node, and node 0 is the root.
        edges: dict[int, int] = {}
        complete: dict[int, int] = {}
        for number, steps in enumerate(sequences):
            node = 0
            for depth, (word, punctuated) in enumerate(steps):
                key = 2 * (node * self._words + word) + (punctuated and depth > 0)
                node = edges.setdefault(key, len(edges) + 1)
            complete.setdefault(node, number)
        self._keys = np.array([*sorted(edges), np.iinfo(np.int64).max])
        self._targets = np.array([edges.get(key, 0) for key in self._keys.tolist()], np.int64)
        self._sequence_at = np.full(len(edges) + 1, -1)
        self._sequence_at[list(complete)] = list(complete.values())

    def find(self, words: Integers, boundary: NDArray[np.uint8]) -> tuple[Integers, Integers]:
        """Where the sequences occur and which they are. Words numbered below 0 are in none."""
        usable = np.append((words >= 0) & (words < self._words), False)
        may_follow = usable & np.append(boundary < PARAGRAPH, False)
        starts = np.flatnonzero(usable)
        # At the root, a table by word takes the place of a search for each token.
        nodes = self._next(2 * np.arange(self._words)).take(words.take(starts))
        found = [(starts[:0], starts[:0])]
        depth = 0
        while len(starts):
            sequence = self._sequence_at.take(nodes)
            found.append((starts[sequence >= 0], sequence[sequence >= 0]))
            depth += 1
            onward = np.flatnonzero((nodes > 0) & may_follow.take(starts + depth))
            starts, nodes = starts.take(onward), nodes.take(onward)
            word, is_punctuated = words.take(starts + depth), boundary[starts + depth] > NOTHING
            nodes = self._next(2 * (nodes * self._words + word) + is_punctuated)
        at, which = zip(*found, strict=True)
        return np.concatenate(at), np.concatenate(which)

    def _next(self, keys: Integers) -> Integers:
        """The nodes that these edges lead to, or the root where there is no such edge."""
        slots = np.searchsorted(self._keys, keys)
        return np.where(self._keys.take(slots) == keys, self._targets.take(slots), 0)


def leftmost_longest(starts: Integers, sizes: Integers, priority: Integers) -> Integers:
    """Choose matches that don't overlap, in the order of the text. Low priorities win ties."""
    order = np.lexsort((priority, -sizes, starts))
    order = order[np.diff(starts[order], prepend=-1) > 0]
    starts, ends = starts[order], starts[order] + sizes[order]
    chosen = np.ones(len(order), bool)
    reach = 0
    # Only a match that overlaps an earlier one needs to know what became of that one.
    for match in (np.flatnonzero(starts[1:] < np.maximum.accumulate(ends)[:-1]) + 1).tolist():
        if chosen[match - 1]:
            reach = ends[match - 1]
        chosen[match] = starts[match] >= reach
    return order[chosen]


def covered(starts: Integers, sizes: Integers, length: int) -> Booleans:
    """Which of `length` places lie in one of the ranges."""
    found = np.zeros(length, bool)
    found[strings.ranges(starts, sizes)] = True
    return found


def join(
    tokens: Tokens,
    starts: Integers,
    sizes: Integers,
    terms: pa.StringArray,
    tags: NDArray[np.uint8],
    kept: Booleans,
    counts_for_themes: Booleans | None = None,
) -> Tokens:
    """Replace rising, separate runs of tokens by one token each, with this term, tag and flags."""
    written = strings.slices(tokens.text, tokens.start[starts], tokens.end(starts + sizes - 1))
    new_forms, new_form = strings.encode(written)
    all_terms, term_numbers = strings.encode(pa.concat_arrays([tokens.terms, terms]))
    stays = np.flatnonzero(~covered(starts + 1, sizes - 1, len(tokens)))
    joined, at = tokens.take(stays), np.searchsorted(stays, starts)
    joined.term[at] = term_numbers[len(tokens.terms) :]
    joined.form[at] = len(tokens.forms) + new_form
    joined.tag[at] = tags
    joined.kept[at], joined.counts_for_themes[at] = (
        kept,
        kept if counts_for_themes is None else counts_for_themes,
    )
    return replace(joined, terms=all_terms, forms=pa.concat_arrays([tokens.forms, new_forms]))
