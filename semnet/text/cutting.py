"""Let each language divide and join the scanner's tokens into its words."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from semnet.text import strings
from semnet.text.folding import fold
from semnet.text.languages import Language, get_language
from semnet.text.languages.base import Cut, Dictionary
from semnet.text.scanner import are_words
from semnet.text.tokens import NOTHING, SENTENCE, Booleans, Integers

UNTAGGED = 255


@dataclass(frozen=True)
class WordsAndMarks:
    """Every word and mark of a text, in order, with what is known of it so far."""

    text: bytes
    forms: pa.StringArray
    form: Integers
    start: Integers
    boundary: NDArray[np.uint8]
    """Before a word. Marks have none."""
    language: NDArray[np.uint8]
    tag: NDArray[np.uint8]
    bases: pa.StringArray
    base: Integers
    """Index in `bases`, whose first is empty."""

    @classmethod
    def untagged(
        cls,
        text: bytes,
        forms: pa.StringArray,
        form: Integers,
        start: Integers,
        boundary: NDArray[np.uint8],
        language: NDArray[np.uint8],
    ) -> "WordsAndMarks":
        tag, base = np.full(len(form), UNTAGGED, np.uint8), np.zeros(len(form), np.int32)
        return cls(text, forms, form, start, boundary, language, tag, strings.strings([""]), base)

    @cached_property
    def end(self) -> Integers:
        return self.start + strings.byte_lengths(self.forms)[self.form]

    @cached_property
    def is_word(self) -> Booleans:
        return are_words(self.forms).take(self.form)

    def rewritten(
        self,
        old: Integers,
        starts: Integers,
        ends: Integers,
        tags: NDArray[np.uint8] | int = UNTAGGED,
        bases: pa.StringArray | None = None,
        base: Integers | int = -1,
    ) -> "WordsAndMarks":
        """With tokens at these rising byte ranges in place of the `old` ones."""
        stays = np.delete(np.arange(len(self.form)), old)
        origin = np.searchsorted(self.start, starts, "right") - 1
        slots = np.searchsorted(self.start[stays], starts)
        source, places = np.insert(stays, slots, origin), slots + np.arange(len(slots))

        def merged(values: np.ndarray, new: np.ndarray | int) -> np.ndarray:
            result = values.take(source)
            result[places] = new
            return result

        used = np.flatnonzero(np.bincount(self.form[stays], minlength=len(self.forms)))
        written = strings.slices(self.text, starts, ends)
        forms, numbers = strings.encode(pa.concat_arrays([strings.take(self.forms, used), written]))
        renumbered = np.zeros(len(self.forms), np.int32)
        renumbered[used] = numbers[: len(used)]
        opens = self.start[origin] == starts
        return WordsAndMarks(
            text=self.text,
            forms=forms,
            form=merged(renumbered[self.form], numbers[len(used) :]),
            start=merged(self.start, starts),
            boundary=merged(self.boundary, np.where(opens, self.boundary[origin], NOTHING)),
            language=self.language.take(source),
            tag=merged(self.tag, tags),
            bases=self.bases if bases is None else pa.concat_arrays([self.bases, bases]),
            base=merged(self.base, np.where(np.less(base, 0), 0, len(self.bases) + base)),
        )

    def joined(
        self, firsts: Integers, lasts: Integers, tags: NDArray[np.uint8] | int = UNTAGGED
    ) -> "WordsAndMarks":
        """With one token for each of these rising, separate runs of tokens."""
        if not len(firsts):
            return self
        old = strings.ranges(firsts, lasts + 1 - firsts)
        return self.rewritten(old, self.start[firsts], self.end[lasts], tags)


def cut_words(stream: WordsAndMarks, codes: list[str], dictionary: Dictionary) -> WordsAndMarks:
    for number, language in enumerate(map(get_language, codes)):
        if language.cut_pattern and (stream.language == number).any():
            matching = strings.matches(stream.forms, language.cut_pattern)[stream.form]
            if len(targets := np.flatnonzero(matching & (stream.language == number))):
                stream = _divide(stream, targets, language, dictionary)
        if language.joiner:
            stream = _join_spaced(stream, stream.language == number, language)
    return stream


def _divide(
    stream: WordsAndMarks, targets: Integers, language: Language, dictionary: Dictionary
) -> WordsAndMarks:
    """Cut the target tokens where the language says. It may see more, but changes only them."""
    starts, ends = stream.start[targets], stream.end[targets]
    seen = (starts, ends)
    if language.cuts_sentences:
        seen = _sentences(stream, targets)
        # Kanji and kana that touch are cut anew, as in 読み.
        apart = (starts[1:] > ends[:-1]) | (stream.boundary[targets[1:]] > NOTHING)
        starts, ends = starts[np.append(True, apart)], ends[np.append(apart, True)]
    cut, word, word_starts = _cut_each_once(stream.text, *seen, language, dictionary)

    opens = np.zeros(len(stream.text), bool)
    run = np.searchsorted(starts, word_starts, "right") - 1
    opens[word_starts[(run >= 0) & (word_starts < ends[run])]] = opens[starts] = True
    new_starts = np.flatnonzero(opens)
    run_ends = ends[np.searchsorted(starts, new_starts, "right") - 1]
    new_ends = np.minimum(np.append(new_starts[1:], len(opens)), run_ends)
    covering = (np.searchsorted(word_starts, new_starts, "right") - 1).clip(0)
    tags = UNTAGGED if cut.tags is None else cut.tags[word[covering]]
    if cut.bases is None:
        return stream.rewritten(targets, new_starts, new_ends, tags)
    bases, base = strings.encode(strings.strings(cut.bases))
    # The シャツ that is left of Tシャツ doesn't have the base form of the whole.
    foreign = strings.matches(bases, r"[A-Za-z0-9]")[base[word[covering]]]
    whole = (word_starts[covering] == new_starts) & ~foreign
    base = np.where(whole, base[word[covering]], -1)
    return stream.rewritten(targets, new_starts, new_ends, tags, bases, base)


def _sentences(stream: WordsAndMarks, tokens: Integers) -> tuple[Integers, Integers]:
    """The byte ranges of the sentences that hold these tokens."""
    firsts = np.union1d(np.flatnonzero(stream.boundary >= SENTENCE), [0, len(stream.form)])
    sentences = np.unique(np.searchsorted(firsts, tokens, "right") - 1)
    starts, ends = stream.start[firsts[sentences]], stream.end[firsts[sentences + 1] - 1]
    # Marks on a later line may belong to another document.
    line_ends = strings.places_of(stream.text, "\n")
    line = np.searchsorted(
        line_ends, stream.start[tokens[np.searchsorted(tokens, firsts[sentences])]]
    )
    return np.maximum(starts, line_ends[line - 1] + 1), np.minimum(ends, line_ends[line])


def _cut_each_once(
    text: bytes, starts: Integers, ends: Integers, language: Language, dictionary: Dictionary
) -> tuple[Cut, Integers, Integers]:
    """Cut the distinct texts at these ranges. Each word's place in that cut, and in `text`."""
    distinct, kind = strings.encode(strings.slices(text, starts, ends))
    cut = language.cut(distinct.to_pylist(), dictionary)
    data, bounds = strings.contents(distinct)
    offsets = strings.byte_offsets(data)[cut.starts]
    first_words = np.searchsorted(offsets, bounds)
    sizes = np.diff(first_words)[kind]
    word = strings.ranges(first_words[kind], sizes)
    return cut, word, offsets[word] + np.repeat(starts - bounds[kind], sizes)


def _join_spaced(stream: WordsAndMarks, is_its: Booleans, language: Language) -> WordsAndMarks:
    """Join the words that were typed with a space inside."""
    usable = is_its & stream.is_word
    spaced = (stream.start[1:] > stream.end[:-1]) & (stream.boundary[1:] == NOTHING)
    places = np.flatnonzero(usable[:-1] & usable[1:] & spaced)
    size = len(stream.forms)
    keys = stream.form[places].astype(np.int64) * size + stream.form[places + 1]
    pairs, pair = np.unique(keys, return_inverse=True)
    lower = fold(stream.forms)[1]
    first, second = (strings.take(lower, forms) for forms in np.divmod(pairs, max(size, 1)))
    places = places[language.are_one_word(first, second)[pair]]
    return stream.joined(np.setdiff1d(places, places + 1), np.setdiff1d(places + 1, places))
