"""Counts of integer keys, and of the documents that hold them, which merge across batches."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Protocol

import numpy as np

from semnet.batches import Batch
from semnet.batches.local import in_parallel
from semnet.errors import SemnetError
from semnet.messages import say
from semnet.text.tokens import Integers

MAX_KEYS = 200_000_000
_MERGED_AT_ONCE = 250_000
_KEYS_AT_ONCE = 4_000_000


def run_starts(values: Integers) -> Integers:
    """Where each run of equal values begins."""
    opens = np.empty(len(values), bool)
    opens[:1] = True
    np.not_equal(values[1:], values[:-1], out=opens[1:])
    return np.flatnonzero(opens)


def run_lengths(starts: Integers, length: int) -> Integers:
    lengths = np.empty(len(starts), np.int32)
    np.subtract(starts[1:], starts[:-1], out=lengths[:-1], casting="unsafe")
    lengths[-1:] = length - starts[-1:]
    return lengths


def places_in_runs(values: Integers) -> Integers:
    """Each element's place, from 0, in its run of equal values."""
    starts = run_starts(values)
    return np.arange(len(values)) - np.repeat(starts, run_lengths(starts, len(values)))


def sort_with(keys: Integers, values: Integers) -> tuple[Integers, Integers]:
    """Sort by key and then value, none of them negative.

    Sorting both packed in one integer is several times as fast as an indirect sort.
    """
    bits = int(values.max(initial=0)).bit_length()
    if int(keys.max(initial=0)).bit_length() + bits > 63:
        order = np.lexsort((values, keys))
        return keys[order], values[order]
    packed = np.left_shift(keys, bits, dtype=np.int64)
    packed |= values
    packed.sort()
    return packed >> bits, packed & ((1 << bits) - 1)


def narrow(counts: Integers) -> Integers:
    return counts.astype(np.int32 if counts.max(initial=0) < 2**31 else np.int64, copy=False)


class Mergeable(Protocol):
    """Counts by rising key, however the keys are stored."""

    @property
    def counts(self) -> Integers: ...

    def __len__(self) -> int: ...

    def keys_at(self, rows: Integers | slice) -> Integers: ...

    def rows_below(self, keys: Integers) -> Integers:
        """For each of these keys, how many of its own are lower."""


@dataclass(frozen=True)
class Tally:
    keys: Integers
    """Distinct and rising."""
    counts: Integers

    def __len__(self) -> int:
        return len(self.keys)

    @classmethod
    def of(cls, keys: Integers) -> "Tally":
        """Count the keys, sorting them in place."""
        keys.sort()
        starts = run_starts(keys)
        return cls(keys.take(starts), run_lengths(starts, len(keys)))

    @classmethod
    def summed(cls, keys: Integers, counts: Integers) -> "Tally":
        keys, counts = sort_with(keys, counts)
        starts = run_starts(keys)
        sums = np.append(0, np.cumsum(counts))[np.append(starts, len(keys))]
        return cls(keys[starts], narrow(np.diff(sums)))

    def keys_at(self, rows: Integers | slice) -> Integers:
        return self.keys[rows]

    def rows_below(self, keys: Integers) -> Integers:
        return np.searchsorted(self.keys, keys)

    def at_least(self, least: int) -> "Tally":
        if least <= 1:
            return self
        frequent = np.flatnonzero(self.counts >= least)
        return Tally(self.keys[frequent], self.counts[frequent])

    def counts_of(self, keys: Integers) -> Integers:
        rows = find(self.keys, keys)
        return np.append(self.counts, [0])[rows]

    def dense(self, size: int) -> Integers:
        counts = np.zeros(size, np.int64)
        counts[self.keys] = self.counts
        return counts


def find(rising: Integers, keys: Integers) -> Integers:
    """Each key's index in a rising array, or -1."""
    if not len(rising):
        return np.full(len(keys), -1)
    rows = np.searchsorted(rising, keys)
    return np.where(rising.take(rows, mode="clip") == keys, rows, -1)


def too_many_keys_error() -> SemnetError:
    return SemnetError(
        say(
            "This could count more than {most:,} different pairs or n-grams. Leave out "
            "rare terms with {--min-frequency} or {--nodes}, or use a smaller {--window}.",
            most=MAX_KEYS,
        )
    )


def merge(tallies: Sequence[Mergeable], jobs: int = 1, least: int = 1) -> Tally:
    """Add tallies a range of keys at a time, which keeps the work in the cache and parallel."""
    if len(tallies) == 1:
        return Tally(tallies[0].keys_at(slice(None)), tallies[0].counts).at_least(least)
    ranges = sum(map(len, tallies)) // _MERGED_AT_ONCE + 1
    largest = max(tallies, key=len)
    splits = largest.keys_at(np.arange(1, ranges) * len(largest) // ranges)
    cuts = np.array([[0, *tally.rows_below(splits), len(tally)] for tally in tallies])

    def merge_range(bounds: tuple[Integers, Integers]) -> Tally:
        shares = list(zip(tallies, map(slice, *bounds), strict=True))
        keys = np.concatenate([tally.keys_at(share) for tally, share in shares])
        counts = np.concatenate([tally.counts[share] for tally, share in shares])
        return Tally.summed(keys, counts).at_least(least)

    merged, size = [], 0
    for tally in in_parallel(merge_range, pairwise(cuts.T), jobs if ranges > 1 else 1):
        merged.append(tally)
        if (size := size + len(tally)) > MAX_KEYS:
            raise too_many_keys_error()
    return Tally(
        np.concatenate([tally.keys for tally in merged]),
        np.concatenate([tally.counts for tally in merged]),
    )


def add_up(tallies: Iterable[Tally]) -> Tally:
    """Merge tallies as they come, so that a wide window doesn't hold them all."""
    pending = [Tally.of(np.zeros(0, np.int64))]
    for tally in tallies:
        pending.append(tally)
        if len(pending) > 32 or sum(map(len, pending[1:])) > len(pending[0]) + _KEYS_AT_ONCE:
            pending = [merge(pending)]
    return merge([tally for tally in pending if len(tally)] or pending[:1])


def count_keys(arrays: Iterable[Integers]) -> Tally:
    """Count keys that come some at a time. Few large sorts are quicker than many merges."""

    def tallies() -> Iterator[Tally]:
        pending, waiting = [], 0
        for keys in arrays:
            pending.append(keys)
            if (waiting := waiting + len(keys)) > _KEYS_AT_ONCE:
                yield Tally.of(np.concatenate(pending))
                pending, waiting = [], 0
        if pending:
            yield Tally.of(np.concatenate(pending))

    return add_up(tallies())


@dataclass(frozen=True)
class Occurrences:
    counts: Tally
    repeats: Tally
    """Occurrences after the first in their document: far fewer keys to merge than documents."""
    open_documents: dict[int, Integers]
    """The keys of documents that reach into other batches."""

    def documents(self, keys: Integers, counts: Integers) -> Integers:
        return counts - self.repeats.counts_of(keys)


def count_occurrences(batch: Batch, keys: Integers, positions: Integers) -> Occurrences:
    """Count the keys, each of which belongs to the token at its position."""
    documents = batch.tokens.documents
    keys, document = sort_with(keys, documents.of_tokens().take(positions))
    starts = run_starts(keys)
    repeated = (keys[1:] == keys[:-1]) & (document[1:] == document[:-1])
    ends = {0} if documents.continues else set()
    if batch.place.open_end:
        ends.add(len(documents) - 1)
    return Occurrences(
        Tally(keys[starts], run_lengths(starts, len(keys))),
        Tally.of(keys[1:][repeated]),
        {batch.place.first_document + end: Tally.of(keys[document == end]).keys for end in ends},
    )


def merge_occurrences(parts: list[Occurrences], jobs: int = 1, least: int = 1) -> Occurrences:
    repeats = [part.repeats for part in parts]
    shared: dict[int, list[Tally]] = {}
    for part in parts:
        for document, keys in part.open_documents.items():
            shared.setdefault(document, []).append(Tally(keys, np.ones(len(keys), np.int32)))
    open_documents = {}
    for document, tallies in shared.items():
        seen = merge(tallies, jobs)
        again = seen.at_least(2)
        repeats.append(Tally(again.keys, again.counts - 1))
        # Only the documents at the two ends can still meet another batch.
        if document in (min(shared), max(shared)):
            open_documents[document] = seen.keys
    counts = merge([part.counts for part in parts], jobs, least)
    return Occurrences(counts, merge(repeats, jobs), open_documents)
