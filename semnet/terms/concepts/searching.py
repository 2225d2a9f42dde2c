"""The ways in which a corpus may write the phrases of the rules, and where they stand."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from functools import cached_property, partial
from itertools import permutations, product
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from semnet.batches import Annotated
from semnet.counting.tally import find
from semnet.options.values import TAG_NAMES
from semnet.terms.concepts.rules import Characters, Near, Search, has_wildcard, plain_texts
from semnet.terms.entries import CASED, TERM, Entry
from semnet.terms.lexicon import Lexicon
from semnet.terms.speller import Speller
from semnet.terms.variants.groups import added
from semnet.text import strings
from semnet.text.folding import has_han, simplify
from semnet.text.joining import leftmost_longest
from semnet.text.scripts import is_unspaced
from semnet.text.tokens import (
    NOTHING,
    PARAGRAPH,
    TAG,
    Booleans,
    Integers,
    TaggedWords,
    Tokens,
    unit_numbers,
)

_LONGEST_DIVIDED = 8
_LEAST_SHARE_OF_TAG = 1 / 3


class Word(NamedTuple):
    """A token fits if any of these does."""

    lower: str = ""
    cased: str = ""
    terms: tuple[str, ...] = ()
    pattern: str = ""
    after_mark: bool = False


class Wording(NamedTuple):
    words: tuple[Word, ...]
    not_in: frozenset[str] = frozenset()


def find_wordings(
    phrases: list[str], annotated: Annotated, lexicon: Lexicon, speller: Speller
) -> dict[str, list[Wording]]:
    is_text = not annotated.settings.in_lists
    entries_of: dict[str | None, list[Entry]] = defaultdict(list)
    for entry in lexicon.entries:
        entries_of[entry.term].append(entry)
    lower = dict(zip(phrases, speller.main.lower_all(phrases), strict=True))
    words = {word for entry in lexicon.entries if TERM in entry.views for word, _ in entry.words}
    words |= {word for text in lower.values() for word in text.split() if not has_wildcard(word)}
    terms = _terms_of(sorted(words), annotated, speller) if is_text else {}

    def of_entry(entry: Entry) -> list[Wording]:
        if CASED in entry.views:
            return [Wording((Word(cased=entry.words[0][0]),), entry.not_in)]
        inflects = terms if TERM in entry.views else {}
        whole = tuple(
            Word(it, terms=inflects.get(it, ()), after_mark=mark) for it, mark in entry.words
        )
        divided = _divisions(whole[0].lower) if is_text and len(whole) == 1 else []
        return [Wording(whole), *(Wording(tuple(map(Word, parts))) for parts in divided)]

    found: dict[str, list[Wording]] = {}
    for text in phrases:
        plain = [lexicon.wanted_terms[stem] for stem in plain_texts([text])]
        entries = [entry for term in plain for entry in entries_of[term] if entry.words]
        found[text] = list(dict.fromkeys(one for entry in entries for one in of_entry(entry)))
        if has_wildcard(text):
            parts = lower[text].split() if is_text else [lower[text]]
            wild = (
                Word(pattern=_pattern(it)) if has_wildcard(it) else Word(it, terms=terms[it])
                for it in parts
            )
            found[text].append(Wording(tuple(wild)))
    return found


def _pattern(word: str) -> str:
    """It matches whole words, also those within a keyword or between hyphens."""
    inner = re.escape(word).replace(r"\*", "[^ ]*").replace(r"\?", "[^ ]").replace(r"\ ", "[ -]")
    return f"(?:^|[ -]){inner}(?:$|[ -])"


def _divisions(word: str) -> list[list[str]]:
    """The ways in which an analyser may have cut a Chinese or Japanese word."""
    if not is_unspaced(word) or len(word) > _LONGEST_DIVIDED:
        return []
    gaps = product(("", " "), repeat=len(word) - 1)
    return ["".join(map(str.__add__, word, (*gap, ""))).split() for gap in gaps][1:]


def _terms_of(
    words: list[str], annotated: Annotated, speller: Speller
) -> dict[str, tuple[str, ...]]:
    """The corpus shows what is meant: "running" is "run", but "building" may not be "build"."""
    tagged = annotated.store.reduce(partial(_tags, words=words), added, "Finding concepts")
    totals: Counter[str] = Counter()
    for (word, _), count in tagged.items():
        totals[word] += count
    found = {word: {word} for word in words}
    for tag, used_as in (("NOUN", "NOUN PROPN"), ("ADJ", "ADJ"), ("VERB", "VERB AUX")):
        for word, base in zip(words, speller.base_forms(words, tag), strict=True):
            names = [*used_as.split(), *["ADJ"] * (tag == "VERB" and word.endswith("ed"))]
            if sum(tagged[word, name] for name in names) >= _LEAST_SHARE_OF_TAG * totals[word]:
                found[word].add(base)
    return {word: tuple(sorted(terms)) for word, terms in found.items()}


def _tags(tagged: TaggedWords, words: list[str]) -> Counter[tuple[str, str]]:
    word = strings.index_in(tagged.lower, strings.strings(words)).take(tagged.form)
    kinds, counts = np.unique((word * len(TAG_NAMES) + tagged.tag)[word >= 0], return_counts=True)
    named = ((words[kind // len(TAG_NAMES)], TAG_NAMES[kind % len(TAG_NAMES)]) for kind in kinds)
    return Counter(dict(zip(named, counts.tolist(), strict=True)))


Spans = Integers
"""Two rows: the first token of each match, and its number of tokens."""
NOWHERE = np.zeros((2, 0), np.int64)
_MARK = r"[\pL\pN]+|\.+|-+|[^\s\pZ]"


def separate(spans: Iterable[Spans]) -> Spans:
    """Of matches that overlap, the first and longest."""
    starts, sizes = found = np.concatenate([NOWHERE, *spans], axis=1)
    return found[:, leftmost_longest(starts, sizes, sizes)]


class _Index:
    """The tokens that have each of some strings."""

    def __init__(self, spelled: pa.StringArray, index: Integers, tokens: Integers) -> None:
        order = np.argsort(index, kind="stable")
        self._tokens = tokens[order]
        self._bounds = np.searchsorted(index[order], np.arange(len(spelled) + 1))
        self._rows: dict[str, list[int]] = defaultdict(list)
        for row, text in enumerate(spelled.to_pylist()):
            self._rows[text].append(row)

    def of_rows(self, rows: Iterable[int]) -> list[Integers]:
        return [self._tokens[self._bounds[row] : self._bounds[row + 1]] for row in rows]

    def of(self, *texts: str) -> list[Integers]:
        return self.of_rows(row for text in texts for row in self._rows.get(text, ()))


class Searcher:
    """`restated` marks the words that only repeat what a definition has just said."""

    def __init__(
        self,
        words: TaggedWords,
        tokens: Tokens,
        restated: Booleans,
        wordings: Mapping[str, list[Wording]],
        speller: Speller,
        level: int,
        has_punctuation: bool,
    ) -> None:
        self._has_punctuation = has_punctuation
        self._words, self._restated, self._wordings, self._level = words, restated, wordings, level
        every = np.arange(len(words))
        self._lower = _Index(words.lower, words.form, every)
        self._cased = _Index(words.folded, words.form, every)
        self._terms = [_Index(tokens.terms, tokens.term, every)]
        # Participles are often tagged as adjectives, and plurals with a capital as names.
        for tag, ending, meant in (("ADJ", "(ed|ing)$", "VERB"), ("PROPN", "s$", "NOUN")):
            places = np.flatnonzero(words.tag == TAG[tag])
            places = places[strings.matches(words.lower, ending)[words.form[places]]]
            forms, form = np.unique(words.form[places], return_inverse=True)
            bases = speller.base_forms(strings.take(words.lower, forms).to_pylist(), meant)
            self._terms.append(_Index(strings.strings(bases), form, places))
        # No match runs from one piece of a long text into the next, which may be in another batch.
        self._piece = np.searchsorted(words.piece_starts, words.start, "right")
        self._places: dict[Word, Integers] = {}
        self._stretches: dict[int, Integers] = {}

    def find(self, search: Search) -> Spans:
        if isinstance(search, Near):
            return self._near(search)
        if isinstance(search, Characters):
            return self._characters(search.text)
        return separate(map(self._in_a_row, self._wordings[search.text]))

    def _of_word(self, word: Word) -> Integers:
        if word not in self._places:
            found = [*self._lower.of(word.lower), *self._cased.of(word.cased)]
            found += [places for index in self._terms for places in index.of(*word.terms)]
            if word.pattern:
                rows = np.flatnonzero(strings.matches(self._words.lower, word.pattern))
                found += self._lower.of_rows(rows)
            self._places[word] = np.unique(np.concatenate([NOWHERE[0], *found]))
        return self._places[word]

    def _in_a_row(self, wording: Wording) -> Spans:
        starts = self._of_word(wording.words[0])
        starts = starts[~self._restated[starts]]
        for step, word in enumerate(wording.words[1:], 1):
            if not len(starts):
                break
            starts = starts[find(self._of_word(word), starts + step) >= 0]
            between = self._words.boundary[starts + step]
            joins = between < PARAGRAPH if word.after_mark else between == NOTHING
            starts = starts[joins & (self._piece[starts] == self._piece[starts + step])]
        if wording.not_in:
            documents = self._words.documents
            left_out = strings.among(strings.strings(documents.ids), wording.not_in)
            starts = starts[~left_out[documents.of_tokens()[starts]]]
        return np.stack([starts, np.full(len(starts), len(wording.words))])

    @cached_property
    def _text(self) -> tuple[str, Integers]:
        """With the byte offset of each character."""
        text = self._words.text.decode().replace("’", "'")
        text = simplify([text])[0] if has_han(text) else text
        return text, strings.byte_offsets(self._words.text)

    def _characters(self, sought: str) -> Spans:
        (text, offsets), words = self._text, self._words
        pattern = re.compile(re.escape(simplify([sought])[0]), re.IGNORECASE)
        found = np.array([match.span() for match in pattern.finditer(text)], int).reshape(-1, 2)
        starts, ends = offsets[found.T]
        # A punctuation mark goes with the word before it, and a space with the one after.
        starts += len(sought) - len(sought.lstrip())
        first = (np.searchsorted(words.start, starts, "right") - 1).clip(0)
        last = (np.searchsorted(words.start, ends) - 1).clip(first)
        in_piece = self._piece[first] == np.searchsorted(words.piece_starts, starts, "right")
        first = np.where(in_piece, first, first + (words.start[first] < starts))
        return separate([np.stack([first, last - first + 1])[:, first <= last]])

    @cached_property
    def _position(self) -> Integers:
        """Of each token. As in KH Coder, a punctuation mark takes a position too."""
        words, steps = self._words, np.ones(len(self._words), np.int64)
        if self._has_punctuation:
            ends, starts = words.end(np.arange(len(words) - 1)), words.start[1:]
            wide = np.flatnonzero((starts > ends + 1) | (words.boundary[1:] > NOTHING))
            gaps = strings.slices(words.text, np.minimum(ends, starts)[wide], starts[wide])
            steps[wide + 1] += pc.count_substring_regex(gaps, _MARK).to_numpy()
        return np.cumsum(steps)

    def _near(self, near: Near) -> Spans:
        level = min(near.level, self._level)
        if level not in self._stretches:
            self._stretches[level] = unit_numbers(self._words.boundary, level) + self._piece
        stretch, parts = self._stretches[level], list(map(self.find, near.phrases))
        found = []
        for order in [parts] if near.ordered else permutations(parts):
            # From the last word back: the matches from which the rest can be reached, and its end.
            starts, ends = order[-1][0], order[-1].sum(axis=0)
            for firsts, sizes in order[-2::-1]:
                following = np.searchsorted(starts, firsts + sizes)
                rows = np.flatnonzero(following < len(starts))
                target = starts[following[rows]]
                distance = self._position[target] - self._position[(firsts + sizes - 1)[rows]]
                reaches = (distance <= near.distance) | (not near.distance)
                rows = rows[reaches & (stretch[firsts[rows]] == stretch[target])]
                starts, ends = firsts[rows], ends[following[rows]]
            found.append(np.stack([starts, ends - starts]))
        starts, sizes = spans = np.concatenate(found, axis=1)
        # Of the orders that start at one word, the shortest.
        spans = spans[:, np.lexsort((sizes, starts))]
        starts = separate([spans[:, np.diff(spans[0], prepend=-1) > 0]])[0]
        return np.stack([starts, np.ones_like(starts)])
