"""Tokens cut by someone else: NLTK, jieba, the user's pattern, or the caller.

Each gives character ranges. Sentences, tags and languages are then taken over from the words
that the scanner finds in the same places.
"""

import logging
import tempfile
import warnings
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import regex
from numpy.typing import NDArray

from semnet.text.cutting import WordsAndMarks
from semnet.text.languages.resources import loaded_once
from semnet.text.scanner import are_words
from semnet.text.strings import encode, lengths, offsets_of, slices, strings
from semnet.text.tokens import PARAGRAPH, PUNCTUATION, SENTENCE, Integers, unit_numbers

JiebaDictionary = tuple[tuple[str, int | None, str | None], ...]
"""Each term with its frequency and tag, in the order of the user's file."""


def _ranges(spans: list[tuple[int, int]]) -> Integers:
    return np.array(spans, np.int64).reshape(-1, 2)


def pattern_ranges(text: str, pattern: str) -> Integers:
    ranges = _ranges(list(map(regex.Match.span, regex.finditer(pattern, text))))
    return ranges[ranges[:, 1] > ranges[:, 0]]


def given_ranges(tokens: tuple[str, ...]) -> Integers:
    """The ranges of tokens that were joined with spaces, leaving out punctuation."""
    starts = offsets_of(lengths(tokens) + 1)
    is_mark = regex.compile(r"[\p{P}\s`]*").fullmatch
    words = ~np.fromiter(map(bool, map(is_mark, tokens)), bool, len(tokens))
    return np.column_stack([starts[:-1], starts[1:] - 1])[words]


def nltk_ranges(text: str) -> Integers:
    """As `nltk.word_tokenize`, but with an untrained sentence splitter, which needs no download."""
    from nltk.tokenize import NLTKWordTokenizer, PunktSentenceTokenizer

    tokenizer = NLTKWordTokenizer()
    spans = []
    for start, end in PunktSentenceTokenizer().span_tokenize(text):
        place = start
        for token in tokenizer.tokenize(text[start:end]):
            # Quotation marks come back respelled, and are not found.
            if token not in ("``", "''") and (found := text.find(token, place, end)) >= 0:
                place = found + len(token)
                if token.isalpha():
                    spans.append((found, place))
    return _ranges(spans)


def jieba_ranges(text: str, dictionary: JiebaDictionary) -> Integers:
    """As `jieba.lcut` after `jieba.load_userdict`, leaving out spaces and punctuation."""
    tokens = _jieba(dictionary).lcut(text)
    starts = offsets_of(lengths(tokens))
    return np.column_stack([starts[:-1], starts[1:]])[are_words(strings(tokens))]


@loaded_once
def _jieba(dictionary: JiebaDictionary) -> Any:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # its source has old escapes, and imports pkg_resources
        import jieba

    jieba.setLogLevel(logging.WARNING)
    tokenizer = jieba.Tokenizer()
    # jieba would trust a cache that anyone may have put in the shared temporary folder.
    with tempfile.TemporaryDirectory() as folder:
        tokenizer.tmp_dir = folder
        tokenizer.initialize()
    for entry in dictionary:
        tokenizer.add_word(*entry)
    return tokenizer


@dataclass(frozen=True)
class Overlay:
    """How other tokens lie over the scanner's words."""

    ranges: Integers
    first: Integers
    last: Integers
    covers_word: NDArray[np.bool_]

    @classmethod
    def of(cls, ranges: Integers, word_starts: Integers, word_ends: Integers) -> "Overlay":
        first = np.searchsorted(word_ends, ranges[:, 0], "right")
        last = np.searchsorted(word_starts, ranges[:, 1]) - 1
        # A token of punctuation alone goes with the word before it.
        return cls(ranges, np.minimum(first, last).clip(0), last.clip(0), first <= last)

    def laid_over(
        self, stream: WordsAndMarks, words: Integers, usual_language: int
    ) -> WordsAndMarks:
        """The other tokens in place of the stream's."""
        start = self.ranges[:, 0].astype(np.int32)
        forms, form = encode(slices(stream.text, start, self.ranges[:, 1]))
        boundary = self._boundaries(stream.boundary[words])
        language = self.values(stream.language[words], usual_language)
        found = WordsAndMarks.untagged(stream.text, forms, form, start, boundary, language)
        # A token that is just one of the analyser's words has its base form.
        same = np.flatnonzero(self.covers_word)
        under = words[self.last[same]]
        fits = (stream.start[under] == start[same]) & (stream.end[under] == self.ranges[same, 1])
        found.base[same[fits]] = stream.base[under[fits]]
        return replace(found, bases=stream.bases)

    def _boundaries(self, of_words: NDArray[np.uint8]) -> NDArray[np.uint8]:
        boundary = np.zeros(len(self.first), np.uint8)
        if len(of_words):
            for level in (PUNCTUATION, SENTENCE, PARAGRAPH):
                unit = unit_numbers(of_words, level)
                boundary[1:][unit[self.first[1:]] > unit[self.last[:-1]]] = level
        return boundary

    def values(self, of_words: NDArray[np.uint8], otherwise: int) -> NDArray[np.uint8]:
        """What the last word under each token has, since that is mostly a phrase's head."""
        values = np.full(len(self.last), otherwise, np.uint8)
        values[self.covers_word] = of_words[self.last[self.covers_word]]
        return values
