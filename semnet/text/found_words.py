"""Words that no dictionary has, but that the corpus shows: gather the evidence, and join them.

Each batch gives `WordEvidence`, which merges to the same whatever the batches and their order.
"""

import zlib
from collections import Counter
from dataclasses import dataclass, replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from semnet.text import strings
from semnet.text.chinese_words import CLOSERS, OPENERS, Clause, FoundWord, find_chinese_words
from semnet.text.folding import fold
from semnet.text.joining import Sequences, covered, leftmost_longest
from semnet.text.languages import get_language
from semnet.text.languages.base import Dictionary
from semnet.text.languages.persian import HALF_SPACE
from semnet.text.scripts import HAN
from semnet.text.tokens import NOTHING, PARAGRAPH, TAG, Booleans, TaggedWords

MOST_CLAUSES = 120_000
"""About a million characters. A larger corpus is judged by a sample, which a hash chooses."""
_LONGEST_CLAUSE = 100


@dataclass(frozen=True)
class WordEvidence:
    clauses: Counter[Clause]
    """Of Chinese."""
    compounds: frozenset[str]
    """The Persian words that are written with a half-space."""


def gather_evidence(words: TaggedWords) -> WordEvidence:
    persian = np.unique(words.form[_written_in(words, "fa")])
    compounds = strings.take(words.lower, persian).to_pylist()
    return WordEvidence(
        _sample(_clauses(words)), frozenset(word for word in compounds if HALF_SPACE in word)
    )


def merge_evidence(parts: list[WordEvidence]) -> WordEvidence:
    clauses: Counter[Clause] = Counter()
    for part in parts:
        clauses.update(part.clauses)
    return WordEvidence(_sample(clauses), frozenset().union(*(part.compounds for part in parts)))


def find_words(evidence: WordEvidence, dictionary: Dictionary) -> tuple[FoundWord, ...]:
    """No term of the user's dictionary becomes part of a found word."""
    stopwords = get_language("fa").stopwords
    # The endings after a compound's second part have been joined to it already.
    halves = (tuple(word.split(HALF_SPACE, 1)) for word in sorted(evidence.compounds))
    persian = [
        FoundWord(parts, TAG["NOUN"], spaced=True)
        for parts in halves
        if stopwords.isdisjoint(parts) and min(map(len, parts)) > 1
    ]
    return (*find_chinese_words(evidence.clauses, dictionary), *persian)


def join_found(words: TaggedWords, found: tuple[FoundWord, ...]) -> TaggedWords:
    """Make one word of each run of words that spells a found one."""
    numbers: dict[str, int] = {}
    sequences = [
        [(numbers.setdefault(part, len(numbers)), word.spaced) for part in word.parts]
        for word in found
    ]
    listed = strings.index_in(words.lower, strings.strings(numbers))[words.form]
    listed[~(_written_in(words, "zh") | _written_in(words, "fa"))] = -1
    # Here a space takes the part of punctuation, and punctuation ends every sequence.
    gaps = np.where(words.boundary > NOTHING, PARAGRAPH, ~_touching(words)).astype(np.uint8)
    starts, which = Sequences(sequences).find(listed, gaps)
    sizes = strings.lengths(sequences)[which]
    ends = words.end(starts + sizes - 1)
    has_plus = np.array([word.has_plus for word in found], bool)[which]
    fits = np.flatnonzero(~has_plus | (np.frombuffer(words.text, np.uint8)[ends] == ord("+")))
    chosen = fits[leftmost_longest(starts[fits], sizes[fits], which[fits])]
    if not len(chosen):
        return words
    starts, sizes, ends = starts[chosen], sizes[chosen], (ends + has_plus)[chosen]

    written, new_form = strings.encode(strings.slices(words.text, words.start[starts], ends))
    folded, lower = fold(pc.replace_substring_regex(written, r"\s+", HALF_SPACE))
    form, tag = words.form.copy(), words.tag.copy()
    form[starts] = new_form + len(words.forms)
    tag[starts] = np.array([word.tag for word in found], np.uint8)[which[chosen]]
    stays = np.flatnonzero(~covered(starts + 1, sizes - 1, len(words)))
    return replace(words.with_forms(written, folded, lower), form=form, tag=tag).take(stays)


def _written_in(words: TaggedWords, code: str) -> Booleans:
    return np.isin(words.language_codes, [code])[words.language]


def _touching(words: TaggedWords) -> Booleans:
    """Which words follow the one before with nothing between."""
    ends = words.end(np.arange(len(words)))
    return words.start == np.append([-1], ends)[:-1]


def _clauses(words: TaggedWords) -> Counter[Clause]:
    """The runs of Chinese words between marks or spaces."""
    places = np.flatnonzero(_written_in(words, "zh"))
    if not len(places):
        return Counter()
    opens = ~_touching(words)[places] | (np.diff(places, prepend=-2) > 1)
    bounds = np.append(np.flatnonzero(opens), len(places))
    form = words.form[places]
    lists = pa.LargeListArray.from_arrays(strings.column(bounds), strings.take(words.lower, form))
    spelled = pc.binary_join(lists, " ")
    # Only the cut's tags are the same whether or not the other words are tagged.
    is_han = strings.matches_beyond_ascii(words.lower, f"^[{HAN}]")[form]
    tags = strings.between(
        np.where(is_han, words.tag[places], 0).astype(np.uint8).tobytes(), bounds
    )

    starts, ends = words.start[places[bounds[:-1]]], words.end(places[bounds[1:] - 1])
    has_plus = np.frombuffer(words.text, np.uint8)[ends] == ord("+")
    offsets = strings.byte_offsets(words.text)
    characters = strings.between(words.text, offsets)
    before = strings.take(characters, np.searchsorted(offsets, starts) - 1)
    after = strings.take(characters, np.searchsorted(offsets, ends) + has_plus)
    quoted = strings.among(before, OPENERS) & strings.among(after, CLOSERS)
    usable = np.flatnonzero(np.diff(bounds) <= _LONGEST_CLAUSE)
    columns = [strings.take(column, usable).to_pylist() for column in (spelled, tags)]
    marks = [flags[usable].tolist() for flags in (quoted, quoted & has_plus)]
    return Counter(zip(*columns, *marks, strict=True))


def _sample(clauses: Counter[Clause]) -> Counter[Clause]:
    if len(clauses) <= MOST_CLAUSES:
        return clauses
    ordered = sorted(clauses, key=lambda clause: (zlib.crc32(clause[0].encode()), clause))
    return Counter({clause: clauses[clause] for clause in ordered[:MOST_CLAUSES]})
