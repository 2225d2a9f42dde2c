"""Count the commonest candidates of each list: first all of them briefly, then those closely."""

from dataclasses import dataclass, fields

import numpy as np
import pyarrow as pa

from semnet.counting.tally import HashIndex, Tally, places_in_runs, run_starts, sort_with
from semnet.keyphrases import traits
from semnet.keyphrases.candidates import HASH_BITS, Spans
from semnet.keyphrases.excerpt import OPENING, Excerpt
from semnet.text import strings
from semnet.text.tokens import SENTENCE, Booleans, Integers

SHORTLIST = 1500
"""The candidates of a list that are scored, unless a long list is asked for."""


@dataclass(frozen=True)
class CandidateSpellings:
    """The ways in which candidates are written."""

    key: Integers
    variant: Integers
    votes: Integers
    language: np.ndarray
    size: Integers
    text: pa.StringArray
    words: pa.StringArray
    """The base forms of one spelling after another."""

    def take(self, rows: Integers, votes: Integers) -> "CandidateSpellings":
        size = self.size[rows]
        words = strings.take(self.words, strings.ranges(strings.offsets_of(self.size)[rows], size))
        text = strings.take(self.text, rows)
        return CandidateSpellings(
            self.key[rows], self.variant[rows], votes, self.language[rows], size, text, words
        )


@dataclass(frozen=True)
class Counts:
    """A row for each candidate of each list."""

    key: Integers
    """Rising."""
    sums: dict[str, Integers]
    """Of the traits."""
    first: Integers
    """The earliest place in a document."""
    last: Integers
    spellings: CandidateSpellings
    abbreviations: Integers
    """The keys of a phrase and of its abbreviation, for each time that they stand together."""


def shortlist_for(top: int) -> int:
    return top and max(SHORTLIST, 10 * top)


def weigh(excerpt: Excerpt) -> Tally:
    """Occurrences. Those in the opening of a lone document count twice."""
    opens = (excerpt.place < OPENING) & (excerpt.lists.documents.take(excerpt.owner) == 1)
    again = excerpt.keys[opens.take(excerpt.words.candidates.start)]
    return Tally.of(np.concatenate([excerpt.keys, again]))


def heaviest(weights: Tally, most: int) -> Booleans:
    """Which are among the `most` of their list. For 0, all are."""
    owner = weights.keys >> HASH_BITS
    found = np.ones(len(owner), bool)
    crowded = np.flatnonzero(np.bincount(owner).take(owner) > (most or len(owner)))
    if len(crowded):
        owner, counts = owner[crowded], weights.counts[crowded]
        _, order = sort_with(owner * (int(counts.max()) + 1) + counts.max() - counts, crowded)
        found[order] = places_in_runs(owner) < most
    return found


def count(excerpt: Excerpt, shortlist: Integers) -> Counts:
    words, keys = excerpt.words, excerpt.keys
    chosen, row = HashIndex(shortlist).find(keys)
    _, chosen = sort_with(row * len(excerpt.place) + words.candidates.start.take(chosen), chosen)
    spans, keys = words.candidates.take(chosen), keys.take(chosen)
    starts = run_starts(keys)
    row = np.repeat(np.arange(len(starts)), np.diff(starts, append=len(keys)))

    place = excerpt.place.take(spans.start)
    long = traits.abbreviations(words, spans)
    key_at = np.full(len(excerpt.place), -1)
    key_at[spans.start[spans.size == 1]] = keys[spans.size == 1]
    return Counts(
        keys[starts],
        traits.add_up(excerpt, spans, row, len(starts)),
        np.minimum.reduceat(place, starts),
        np.maximum.reduceat(place, starts),
        _spellings(excerpt, spans, keys),
        np.array([keys[long], key_at[spans.last[long] + 1]]),
    )


def _spellings(excerpt: Excerpt, spans: Spans, keys: Integers) -> CandidateSpellings:
    words, documents = excerpt.words, excerpt.words.tokens.documents
    codes = np.array(documents.languages, "S8").view(np.int64)
    language = np.repeat(codes, np.diff(documents.starts)).take(spans.start)
    variant = words.spelling_hashes(spans).view(np.int64) + language + keys
    # A capital in a title or at the start of a sentence may not be the phrase's own.
    doubtful = (words.tokens.boundary >= SENTENCE) | excerpt.in_title
    # An abbreviation that was merged with its long form is shown only where that doesn't occur.
    written = strings.byte_lengths(words.tokens.forms).take(words.tokens.form)
    short = 2 * written < strings.byte_lengths(words.keys).take(words.key)
    short &= ~words.text.written(r"[a-z]{3}|-\d", short)  # But ChatGPT and GPT-4 are names.
    votes = (4 - 3 * doubtful.take(spans.start)) * ~(short.take(spans.start) & (spans.size == 1))
    first, votes = _votes(variant, votes)
    examples = spans.take(first)
    return CandidateSpellings(
        *(keys[first], variant[first], votes, language[first].view("S8"), examples.size),
        words.spell(examples),
        strings.take(words.keys, words.key.take(examples.positions())),
    )


def _votes(variant: Integers, votes: Integers) -> tuple[Integers, Integers]:
    """A place at which each variant stands, and its votes."""
    order = np.argsort(variant)
    starts = run_starts(variant[order])
    return order[starts], np.add.reduceat(votes[order], starts)


def merge(parts: list[Counts]) -> Counts:
    key = np.unique(np.concatenate([part.key for part in parts]))
    sums: dict[str, Integers] = {
        name: np.zeros((*values.shape[:-1], len(key)), np.int32)
        for name, values in parts[0].sums.items()
    }
    first, last = np.full(len(key), np.iinfo(np.int64).max), np.zeros(len(key), np.int64)
    for part in parts:
        rows = np.searchsorted(key, part.key)
        for name, values in part.sums.items():
            sums[name][..., rows] += values
        first[rows] = np.minimum(first[rows], part.first)
        last[rows] = np.maximum(last[rows], part.last)
    columns = (
        [getattr(part.spellings, it.name) for part in parts] for it in fields(CandidateSpellings)
    )
    spellings = CandidateSpellings(
        *(pa.concat_arrays(it) if isinstance(it[0], pa.Array) else np.hstack(it) for it in columns)
    )
    spellings = spellings.take(*_votes(spellings.variant, spellings.votes))
    return Counts(key, sums, first, last, spellings, np.hstack([it.abbreviations for it in parts]))
