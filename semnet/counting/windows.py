"""Which tokens of a batch are paired. Counts, resampling and evidence all start from here."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from semnet.batches import Batch, Prepared
from semnet.counting.tally import places_in_runs, run_starts, sort_with
from semnet.options.network import WindowOptions
from semnet.text.tokens import LEVELS, NOTHING, Booleans, Integers, Tokens, tag_mask, unit_numbers


@dataclass(frozen=True)
class Window:
    """Tokens up to `reach` apart within a unit; or, with no reach, the presence of terms in it."""

    reach: int | None
    level: int
    ordered: bool = False
    pattern: tuple[tuple[str, ...], ...] = ()

    @classmethod
    def of(cls, options: WindowOptions) -> "Window":
        if isinstance(options.window, str):
            return cls(None, LEVELS[options.window])
        return cls(options.window, LEVELS[options.within], options.ordered, options.pattern)


@dataclass(frozen=True)
class Lead:
    """Tokens from earlier batches, of the unit that is still open where a batch begins."""

    term: Integers
    kept: Booleans
    tag: NDArray[np.uint8]
    stacked: Booleans

    def __len__(self) -> int:
        return len(self.term)

    def needed_by(self, window: Window) -> "Lead":
        if window.reach is None:
            rows = np.unique(self.term.astype(np.int64) * 2 + self.kept, return_index=True)[1]
        else:
            rows = np.arange(
                np.flatnonzero(~self.stacked)[-window.reach :].min(initial=len(self)), len(self)
            )
        return Lead(self.term[rows], self.kept[rows], self.tag[rows], self.stacked[rows])

    def then(self, other: "Lead") -> "Lead":
        return Lead(
            np.append(self.term, other.term),
            np.append(self.kept, other.kept),
            np.append(self.tag, other.tag),
            np.append(self.stacked, other.stacked),
        )


NO_LEAD = Lead(np.zeros(0, np.int32), np.zeros(0, bool), np.zeros(0, np.uint8), np.zeros(0, bool))


def leads(prepared: Prepared, window: Window) -> list[Lead]:
    """The lead of each batch. Only a document that is cut across batches gives any."""
    found = [NO_LEAD]
    if not any(place.open_end for place in prepared.places):
        return found * len(prepared.places)
    for tail, whole in prepared.map(_tail, window):
        found.append(found[-1].then(tail).needed_by(window) if whole else tail)
    return found[:-1]


def _tail(batch: Batch, window: Window) -> tuple[Lead, bool]:
    """The tokens of the batch's last unit, and whether that unit began before the batch."""
    if not batch.place.open_end:
        return NO_LEAD, False
    tokens = batch.tokens
    opened = np.flatnonzero(tokens.boundary >= window.level)
    start = max(opened[-1] if len(opened) else 0, tokens.documents.starts[-2])
    whole = not len(opened) and len(tokens.documents) == 1 and tokens.documents.continues
    tail = Lead(
        batch.term[start:], tokens.kept[start:], tokens.tag[start:], _stacked(tokens)[start:]
    )
    return tail.needed_by(window), whole


def _stacked(tokens: Tokens) -> Booleans:
    return np.zeros(len(tokens), bool) if tokens.stacked is None else tokens.stacked


class Stream:
    """A batch's tokens after its lead. A pair belongs to the batch of its second token.

    `numbers` gives each term of the vocabulary its index among the chosen terms, or -1.
    """

    def __init__(self, batch: Batch, lead: Lead, numbers: Integers, window: Window) -> None:
        tokens = batch.tokens
        self.window, self.lead = window, len(lead)
        self.term = numbers[batch.place.numbers].take(tokens.term)
        self.kept, self.tag, boundary = tokens.kept, tokens.tag, tokens.boundary
        if self.lead:
            self.term = np.append(numbers[lead.term], self.term)
            self.kept, self.tag = np.append(lead.kept, self.kept), np.append(lead.tag, self.tag)
            boundary = np.append(np.full(self.lead, NOTHING, np.uint8), boundary)
        self.unit = unit_numbers(boundary, window.level)
        self.size = int(numbers.max(initial=0)) + 1
        self.stacked: Booleans | None = None
        """Where tokens share a word, as concepts may."""
        if tokens.stacked is not None or lead.stacked.any():
            self.stacked = np.append(lead.stacked, _stacked(tokens))

    @cached_property
    def _words(self) -> tuple[Integers, Integers]:
        """The number of each token's word, and the first token of each word."""
        assert self.stacked is not None
        return np.cumsum(~self.stacked) - 1, np.flatnonzero(~self.stacked)

    def word(self, positions: Integers) -> Integers:
        """The numbers of these tokens' words, by which distances go."""
        return positions if self.stacked is None else self._words[0].take(positions)

    def ahead(self, positions: Integers, distance: int) -> Integers:
        """The first tokens of the words so far ahead, or the number of tokens past the last."""
        if self.stacked is None:
            return np.minimum(positions + distance, len(self.term))
        firsts = np.append(self._words[1], len(self.term))
        return firsts.take(self.word(positions) + distance, mode="clip")

    def once(self, shares: Integers) -> Integers:
        """Each word's share of N, however many tokens it has."""
        return shares if self.stacked is None else shares * ~self.stacked

    def members(self) -> Integers:
        """The positions that take part in pairs: for presence, a term's first in its unit."""
        positions = np.flatnonzero(self.kept & (self.term >= 0))
        return positions if self.window.reach else self._first_in_unit(positions)

    def _first_in_unit(self, positions: Integers) -> Integers:
        keys = self.unit[positions].astype(np.int64) * self.size + self.term[positions]
        rising, positions = sort_with(keys, positions)
        return np.sort(positions[run_starts(rising)])

    def pairs(self) -> Iterator[tuple[Integers, Integers]]:
        """The positions of the earlier and the later token of every pair, some at a time."""
        members, reach = self.members(), self.window.reach
        tags = [tag_mask(allowed)[self.tag] for allowed in self.window.pattern]
        for step, earlier in (
            self._within_reach(members, reach) if reach else self._within_unit(members)
        ):
            first, second = earlier, earlier + step
            if len(members) < len(self.term):
                first, second = members.take(first), members.take(second)
            ours = slice(np.searchsorted(second, self.lead), None)
            first, second = first[ours], second[ours]
            if tags:
                fitting = tags[0][first] & tags[1][second]
                first, second = first[fitting], second[fitting]
            yield first, second

    def _within_reach(self, members: Integers, reach: int) -> Iterator[tuple[int, Integers]]:
        """For each step, the members whose partner, so many members later, is within reach."""
        # On this scale, tokens of different units are further apart than the window reaches.
        scale = self.word(members) + self.unit.take(members).astype(np.int64) * reach
        for step in range(1, reach + 1 if self.stacked is None else len(members)):
            distance = scale[step:] - scale[:-step]
            earlier = np.flatnonzero(distance <= reach)
            if not len(earlier):
                return
            yield step, earlier if self.stacked is None else earlier[distance[earlier] > 0]

    def _within_unit(self, members: Integers) -> Iterator[tuple[int, Integers]]:
        """The same for whole units. Each step looks only at the members that the last one kept."""
        behind = places_in_runs(self.unit.take(members)[::-1])[::-1].copy()
        earlier = np.arange(len(members))
        for step in range(1, int(behind.max(initial=0)) + 1):
            earlier = earlier[behind.take(earlier) >= step]
            yield step, earlier

    def pairs_with(self, marked: Booleans) -> Iterator[tuple[Integers, Integers]]:
        """The pairs in which one of the terms is marked."""
        is_marked = marked.take(self.term, mode="clip")
        if self.window.reach is not None:
            for first, second in self.pairs():
                wanted = is_marked[first] | is_marked[second]
                yield first[wanted], second[wanted]
            return
        # Pairing a whole unit to keep a few rows would be quadratic for nothing.
        members = self.members()
        centres = members[is_marked[members]]
        units = self.unit[members]
        while len(centres):
            turn = run_starts(self.unit[centres])
            centre_of = np.full(self.unit[-1] + 1, -1)
            centre_of[self.unit[centres[turn]]] = centres[turn]
            centre, centres = centre_of[units], np.delete(centres, turn)
            wanted = (centre >= 0) & (~is_marked[members] | (members > centre))
            wanted &= np.maximum(centre, members) >= self.lead
            yield np.minimum(centre, members)[wanted], np.maximum(centre, members)[wanted]

    def keys(self, first: Integers, second: Integers) -> Integers:
        """The pairs' keys: source * size + target."""
        source, target = self.term.take(first), self.term.take(second)
        if not self.window.ordered:
            source, target = np.minimum(source, target), np.maximum(source, target)
        keys = np.multiply(source, self.size, dtype=np.int32 if self.size**2 < 2**31 else np.int64)
        keys += target
        return keys

    def partners(self) -> tuple[Integers, Integers]:
        """How many of this batch's position pairs have each token second, and how many first."""
        unit, lead, reach = self.unit, self.lead, self.window.reach or 0
        if self.stacked is not None:
            unit, lead = unit[~self.stacked], int((~self.stacked[:lead]).sum())
        starts = run_starts(unit).astype(np.int32)
        places = np.arange(len(unit), dtype=np.int32)
        before = np.minimum(places - starts.take(unit), reach)
        after = np.minimum(
            np.append(starts[1:] - 1, np.int32(len(unit) - 1)).take(unit) - places, reach
        )
        before[:lead] = 0
        after[:lead] = (after[:lead] - np.arange(lead)[::-1]).clip(0)
        if self.stacked is None:
            return before, after
        return before.take(self._words[0]), after.take(self._words[0])

    def shares(self) -> tuple[Integers, Integers, Integers]:
        """What each position adds to its term's two totals and to N, whether it is kept or not."""
        if self.window.reach is None:
            present, opens = np.zeros((2, len(self.term)), np.int32)
            present[self._first_in_unit(np.flatnonzero(self.term >= 0))] = 1
            opens[run_starts(self.unit)] = 1
            present[: self.lead] = opens[: self.lead] = 0
            return present, present, opens
        before, after = self.partners()
        if self.window.ordered:
            return after, before, self.once(before)
        both = after + before
        return both, both, self.once(both)
