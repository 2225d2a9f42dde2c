"""Count the commonest candidates of each list, with what is noted of each occurrence."""

from collections.abc import Iterator
from dataclasses import dataclass, fields

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from semnet.counting.tally import Tally, places_in_runs, run_starts, sort_with
from semnet.keyphrases.candidates import HASH_BITS, Spans, Words
from semnet.keyphrases.grammar import (
    ALONE,
    CLOSING_QUOTES,
    DOUBTFUL,
    FIRST,
    LAST,
    OPENING_QUOTES,
)
from semnet.keyphrases.lists import OPENING, ListedText
from semnet.text import strings
from semnet.text.hashes import HashIndex
from semnet.text.tokens import SENTENCE, TAG, Booleans, Integers, unit_numbers

SHORTLIST = 1500
"""The candidates of a list that are scored, unless a long list is asked for."""
_PARTS = 8
SOON, _HEADING = 40, 7
"""In tokens."""
OWN_TAGS = ("NOUN", "PROPN", "ADJ", "VERB")
_NEIGHBOUR_TAGS = (*OWN_TAGS, "DET", "ADP", "CCONJ", "AUX", "PART", "NUM")
# Function words that tend to introduce a term, or to follow one.
_CUES = (
    "of",
    "using via by through with on called 基于 采用 利用 运用 通过 用 以 应用 使用 结合",
    "for in to about 对 对于 针对 关于 在 将 把",
    "a an 一种 一个 一类 了",
    "the 的",
    "this these our its their such 该 其 此 这种 本",
    "is are has have can 是 进行 具有 作为 为 中 下",
)
_MARKS = ("、;；", OPENING_QUOTES + CLOSING_QUOTES, ":：", "()（）")
_NEIGHBOURS = len(_NEIGHBOUR_TAGS) + len(_CUES) + len(_MARKS) + 4
BRACKET, _COMMA, _STOP = range(_NEIGHBOURS - 3, _NEIGHBOURS)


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
    """Of the features."""
    first: Integers
    """The earliest place in a document."""
    last: Integers
    spellings: CandidateSpellings
    abbreviations: Integers
    """The keys of a phrase and of its abbreviation, for each time that they stand together."""


def shortlist_for(top: int) -> int:
    return top and max(SHORTLIST, 10 * top)


def weigh(source: ListedText) -> Tally:
    """Occurrences. Those in the opening of a lone document count twice."""
    opens = (source.place < OPENING) & (source.lists.documents.take(source.owner) == 1)
    again = source.keys[opens.take(source.words.candidates.start)]
    return Tally.of(np.concatenate([source.keys, again]))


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


def count(source: ListedText, shortlist: Integers) -> Counts:
    words, keys = source.words, source.keys
    chosen, row = HashIndex(shortlist).find(keys)
    _, chosen = sort_with(row * len(source.place) + words.candidates.start.take(chosen), chosen)
    spans, keys = words.candidates.take(chosen), keys.take(chosen)
    starts = run_starts(keys)
    row = np.repeat(np.arange(len(starts)), np.diff(starts, append=len(keys)))

    place = source.place.take(spans.start)
    return Counts(
        keys[starts],
        _sum_features(source, spans, row, starts),
        np.minimum.reduceat(place, starts),
        np.maximum.reduceat(place, starts),
        _spellings(source, spans, keys),
        keys[_definitions(words, spans)],
    )


def _spellings(source: ListedText, spans: Spans, keys: Integers) -> CandidateSpellings:
    words, documents = source.words, source.words.tokens.documents
    codes = np.array(documents.languages, "S8").view(np.int64)
    language = np.repeat(codes, np.diff(documents.starts)).take(spans.start)
    variant = words.spelling_hashes(spans).view(np.int64) + language + keys
    # A capital in a title or at the start of a sentence may not be the phrase's own.
    doubtful = (words.tokens.boundary >= SENTENCE) | source.in_title
    # An abbreviation that was merged with its long form is shown only where that doesn't occur.
    written = strings.byte_lengths(words.tokens.forms).take(words.tokens.form)
    short = 2 * written < strings.byte_lengths(words.keys).take(words.key)
    short &= ~words.text.written(r"[a-z]{3}|-\d", short)  # But ChatGPT and GPT-4 are names.
    votes = (8 - 6 * doubtful.take(spans.start)) * ~(short.take(spans.start) & (spans.size == 1))
    # Nor may the capitals inside a heading or a longer name.
    titled = words.text.written(r"^\p{Lu}\p{Ll}") & (words.tokens.boundary < SENTENCE)
    runs_on = titled & words.text.before(titled)
    votes[runs_on.take(spans.last)] //= 8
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


def _sum_features(
    source: ListedText, spans: Spans, row: Integers, starts: Integers
) -> dict[str, Integers]:
    """Sums by row. A feature that has several kinds gives a line of sums for each kind.

    The spans come row by row, and within a row in the order of the text.
    """
    rows = len(starts)
    sums: dict[str, Integers] = {
        name: np.add.reduceat(values, starts, dtype=np.int32)
        for name, values in _amounts(source, spans, row)
    }
    for name, kind, kinds in _kinds(source, spans):
        cells = kind.astype(np.int64) * rows + row
        sums[name] = np.bincount(cells, minlength=kinds * rows).astype(np.int32).reshape(kinds, -1)
    return sums


def _amounts(source: ListedText, spans: Spans, row: Integers) -> Iterator[tuple[str, np.ndarray]]:
    words, text, start, last = source.words, source.words.text, spans.start, spans.last
    yield "count", np.ones(len(row), bool)
    is_first = (np.diff(row, prepend=-1) | np.diff(source.piece.take(start), prepend=0)) != 0
    yield "pieces", is_first
    gap = np.diff(source.place.take(start), prepend=0)
    yield "soon_again", ~is_first & (gap <= SOON)
    yield "returns", is_first | (gap > OPENING)
    sentence = unit_numbers(words.tokens.boundary, SENTENCE)
    yield "heading", np.bincount(sentence).take(sentence.take(start)) <= _HEADING
    yield "eligible", (spans.size > 1) | words.may(ALONE).take(start)
    yield "title", source.in_title.take(start)
    yield "opening", source.place.take(start) < OPENING
    yield "introduction", source.place.take(start) < 4 * OPENING

    left, right = ~text.after(words.may(FIRST)), ~text.before(words.may(LAST))
    yield "bare", left.take(start) & right.take(last)
    yield "bare_title", (left & source.in_title).take(start) & right.take(last)
    yield "bare_left", left.take(start)
    yield "bare_right", right.take(last)
    # A general word or a verb next to a phrase hardly makes it a part of something longer.
    solid = words.tokens.kept & ~words.general & ~text.tagged("VERB")
    left, right = ~text.after(solid).take(start), ~text.before(solid).take(last)
    yield "free", left & right
    yield "free_left", left
    yield "free_right", right

    quoted = text.after_mark(OPENING_QUOTES).take(start)
    quoted &= text.before_mark(CLOSING_QUOTES).take(last)
    yield "quoted", quoted
    set_off = text.breaks.take(start) & np.append(text.breaks, True).take(last + 1)
    yield "set_off", set_off
    # As in "Thank you, sir." The pronoun tells it from the last item of a list.
    is_personal = np.bincount(sentence, text.tagged("PRON")).take(sentence.take(start)) > 0
    boundary = np.append(words.tokens.boundary, [SENTENCE])
    opens = (boundary.take(start) >= SENTENCE) & text.before_mark(",，،!！").take(last)
    closes = (boundary.take(last + 1) >= SENTENCE) & text.after_mark(",，،").take(start)
    yield "aside", set_off & is_personal & (opens | closes & ~text.han.take(start))
    yield "dates", spans.sums(text.dates) > 0
    yield "glued", text.glued.take(start) | np.append(text.glued, False).take(last + 1)
    plural = text.ending("s")
    yield "plural", plural.take(last)
    capital = text.written(r"^\p{Lu}") & (words.tokens.boundary < SENTENCE)
    for name, marked in (
        ("words", np.ones(len(capital), bool)),
        ("capitals", capital),
        ("acronyms", text.acronyms),
        ("possessives", text.written("['’]s$", plural)),
        ("doubtful", words.may(DOUBTFUL)),
        ("borrowed", ~words.tokens.kept),
        ("names", text.tagged("PROPN")),
        ("verbs", text.tagged("VERB")),
        ("adjectives", text.tagged("ADJ")),
    ):
        yield name, spans.sums(marked)
    yield "slashes", spans.sums(text.glued) - text.glued.take(start)


def _kinds(source: ListedText, spans: Spans) -> Iterator[tuple[str, Integers, int]]:
    words = source.words
    tags = _tag_kinds(words, OWN_TAGS)
    yield "first_tag", tags.take(spans.start), len(OWN_TAGS) + 1
    yield "last_tag", tags.take(spans.last), len(OWN_TAGS) + 1
    before, after = _neighbours(words)
    yield "before", before.take(spans.start), _NEIGHBOURS
    yield "after", after.take(spans.last), _NEIGHBOURS
    yield "part", (source.place * _PARTS // source.length).take(spans.start), _PARTS


def _tag_kinds(words: Words, names: tuple[str, ...]) -> Integers:
    kinds = [names.index(name) if name in names else len(names) for name in TAG]
    return np.array(kinds, np.uint8).take(words.tokens.tag)


def _neighbours(words: Words) -> tuple[Integers, Integers]:
    """The kind of word or mark that stands before each token, and after it."""
    text, first = words.text, len(_NEIGHBOUR_TAGS) + 1
    word = _tag_kinds(words, _NEIGHBOUR_TAGS)
    word[words.general] = first
    cues = {cue: kind for kind, listed in enumerate(_CUES, first + 1) for cue in listed.split()}
    of_form = strings.index_in(text.lower, strings.strings(cues))
    cue = np.array([*cues.values(), 0], np.uint8).take(of_form).take(words.tokens.form)
    word = np.where(cue > 0, cue, word)

    gap = np.where(words.tokens.boundary >= SENTENCE, _STOP, _COMMA).astype(np.uint8)
    before = np.where(text.breaks, gap, np.roll(word, 1))
    after = np.roll(np.where(text.breaks, gap, word), -1)
    for kind, marks in enumerate(_MARKS, _COMMA - len(_MARKS)):
        before[text.after_mark(marks)] = kind
        after[text.before_mark(marks)] = kind
    return before, after


def _definitions(words: Words, spans: Spans) -> Integers:
    """Pairs of a span and its abbreviation, as in "quality of service (QoS)" or "... (AI RMF)"."""
    text, start = words.text, words.tokens.start
    opens = text.after_mark("(（") & text.acronyms & (words.tokens.boundary < SENTENCE)
    shorts = np.flatnonzero(opens.take(spans.start))
    shorts = shorts[spans.take(shorts).sums(~text.acronyms) == 0]
    shorts = shorts[~text.before(text.acronyms & ~text.glued).take(spans.last[shorts])]
    shorts = shorts[spans.take(shorts).sums(text.glued) == 0]
    short_at = np.full(len(start) + 1, -1)
    short_at[spans.start[shorts]] = shorts
    following = short_at.take(spans.last + 1)
    # Or the long form is in the brackets, and its abbreviation before them.
    shorts = np.flatnonzero(text.acronyms.take(spans.start) & (spans.size == 1))
    short_at[:] = -1
    short_at[spans.start[shorts] + 1] = shorts
    is_gloss = (text.after_mark("(（") & ~text.han).take(spans.start)
    is_gloss &= text.before_mark(")）").take(spans.last)
    short = np.where(is_gloss, short_at.take(spans.start), following)
    long = np.flatnonzero((short >= 0) & (spans.size > 1))
    short, first = short[long], spans.start[long]
    letters = np.frombuffer(words.tokens.text, np.uint8)
    alike = letters[start[first]] | 32 == letters[start[spans.start[short]]] | 32
    capitals = pc.count_substring_regex(words.spell(spans.take(short)), r"\p{Lu}")
    enough = 2 * spans.size[long] >= strings.integers(capitals)
    return np.array([long, short])[:, alike & enough | text.han[first]]
