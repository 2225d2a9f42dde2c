"""Count runs of kept words.

An n-gram's key is the row of its first n - 1 words among the frequent (n-1)-grams, with its last
word. Keys so stay one integer for any n, and no run with a rare part is ever counted.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

import numpy as np
import pyarrow as pa

from semnet.batches import Batch, Prepared
from semnet.counting.tally import Occurrences, count_occurrences, find, merge_occurrences, sort_with
from semnet.counting.terms import renumbering
from semnet.counting.windows import Lead, Stream, Window, leads
from semnet.text import strings
from semnet.text.tokens import Integers, tag_mask

Pattern = tuple[tuple[str, ...], ...]


@dataclass(frozen=True)
class Ngrams:
    """The frequent n-grams of each length from 1, every list in the order of its words."""

    chosen: Integers
    level: int
    keys: list[Integers]
    counts: list[Integers]
    documents: list[Integers]

    def words(self, n: int, rows: Integers) -> list[Integers]:
        """The index among the chosen terms of each of these n-grams' first, second... word."""
        columns = []
        for keys in reversed(self.keys[:n]):
            rows, last = np.divmod(keys[rows], max(len(self.chosen), 1))
            columns.append(last)
        return columns[::-1]

    def texts(self, prepared: Prepared, n: int, rows: Integers) -> pa.StringArray:
        words = [
            strings.take(prepared.vocabulary, self.chosen[column]) for column in self.words(n, rows)
        ]
        return strings.spaced(words)

    def alphabetical_ranks(self) -> list[Integers]:
        """Each n-gram's place when those of all lengths are sorted word by word."""
        size = max(len(self.chosen), 1)
        parents = [keys // size for keys in self.keys]
        # The n-grams form a tree, and that order walks it: so count what hangs under each.
        subtrees = [np.ones(len(self.keys[-1]), np.int64)]
        for keys, of_children in zip(self.keys[-2::-1], parents[:0:-1], strict=True):
            subtrees.insert(
                0, 1 + np.bincount(of_children, subtrees[0], len(keys)).astype(np.int64)
            )
        ranks = [strings.offsets_of(subtrees[0])[:-1]]
        for parent, subtree in zip(parents[1:], subtrees[1:], strict=True):
            passed = strings.offsets_of(subtree)
            first_sibling = strings.offsets_of(np.bincount(parent))[parent]
            ranks.append(ranks[-1][parent] + 1 + passed[:-1] - passed[first_sibling])
        return ranks


def count_ngrams(
    prepared: Prepared,
    chosen: Integers,
    longest: int,
    level: int,
    min_count: int = 1,
    pattern: Pattern = (),
) -> Ngrams:
    """Count within units of `level`. A `pattern` of tags restricts the longest n-grams."""
    found = Ngrams(chosen, level, [], [], [])
    window = Window(longest, level)
    numbers, each = renumbering(prepared, chosen), leads(prepared, window)
    merge = partial(merge_occurrences, jobs=prepared.jobs)
    for n in range(1, longest + 1):
        tags = pattern if n == longest else ()
        counted = prepared.reduce(
            _count,
            merge,
            numbers,
            window,
            found.keys,
            tags,
            each=each,
            last=partial(merge, least=min_count),
            label=f"Counting {n}-grams",
        )
        frequent = counted.counts
        found.keys.append(frequent.keys)
        found.counts.append(frequent.counts)
        found.documents.append(counted.documents(frequent.keys, frequent.counts))
    return found


def _count(
    batch: Batch,
    lead: Lead,
    numbers: Integers,
    window: Window,
    known: list[Integers],
    tags: Pattern,
) -> Occurrences:
    stream = Stream(batch, lead, numbers, window)
    ends, keys = _candidates(stream, None)
    for _, rows in locate(stream, known):
        ends, keys = _candidates(stream, rows)
    wanted = ends >= stream.lead
    for back, allowed in enumerate(reversed(tags)):
        wanted &= tag_mask(allowed)[stream.tag[ends - back]]
    return count_occurrences(batch, keys[wanted], ends[wanted] - stream.lead)


def _candidates(stream: Stream, shorter: Integers | None) -> tuple[Integers, Integers]:
    """The last positions and keys of the runs that are one word longer than those in `shorter`."""
    if shorter is None:
        ends = stream.members()
        return ends, stream.term[ends].astype(np.int64)
    # Of the concepts that share a word, the first stands for it in a run.
    words = slice(None) if stream.stacked is None else np.flatnonzero(~stream.stacked)
    known, unit = shorter[words] >= 0, stream.unit[words]
    firsts = np.flatnonzero(known[:-1] & known[1:] & (unit[:-1] == unit[1:]))
    firsts, ends = (
        (firsts, firsts + 1) if isinstance(words, slice) else (words[firsts], words[firsts + 1])
    )
    return ends, shorter.take(firsts) * stream.size + stream.term.take(ends)


def locate(stream: Stream, known: list[Integers]) -> Iterator[tuple[int, Integers]]:
    """For each n, the row of the n-gram that ends at each position, or -1."""
    rows = None
    for n, frequent in enumerate(known, 1):
        ends, keys = _candidates(stream, rows)
        rows = np.full(len(stream.term), -1)
        if n == 1:
            row_of = np.full(stream.size, -1)
            row_of[frequent] = np.arange(len(frequent))
            rows[ends] = row_of.take(keys)
        else:
            # Searching for rising keys stays in the cache.
            keys, ends = sort_with(keys, ends)
            rows[ends] = find(frequent, keys)
        yield n, rows
