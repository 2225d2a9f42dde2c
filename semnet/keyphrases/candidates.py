"""Every run of words that might be a keyword.

A phrase is known by a hash of its letters, so "real-time systems" is "real time system", and
Chinese that was cut in two ways is one phrase.
"""

from dataclasses import dataclass, fields, replace
from functools import cached_property

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from semnet.keyphrases import grammar
from semnet.keyphrases.background import are_general
from semnet.keyphrases.grammar import ALONE, FIRST, INSIDE, LAST, LINK
from semnet.terms import TermSettings
from semnet.text import strings
from semnet.text.hashes import Hashes, hash_letters, scramble
from semnet.text.tokens import Booleans, Integers, Tokens

MOST_WORDS = 6
HASH_BITS = 39


@dataclass(frozen=True)
class Spans:
    start: Integers
    size: Integers
    hash: Hashes

    def __len__(self) -> int:
        return len(self.start)

    @cached_property
    def last(self) -> Integers:
        return self.start + self.size - 1

    def take(self, rows: Integers | Booleans) -> "Spans":
        return Spans(*(getattr(self, field.name)[rows] for field in fields(self)))

    def sums(self, values: np.ndarray) -> Integers:
        """Of whole numbers or truth values, one for each token."""
        running = strings.offsets_of(values)
        return running.take(self.start + self.size) - running.take(self.start)

    def positions(self) -> Integers:
        """The tokens of one span after another."""
        return strings.ranges(self.start, self.size)


class Words:
    """The tokens of a batch as parts of phrases."""

    def __init__(self, tokens: Tokens, settings: TermSettings) -> None:
        # NumPy looks up much faster by numbers of this type.
        form, term = tokens.form.astype(np.intp), tokens.term.astype(np.intp)
        self.tokens = tokens = replace(tokens, form=form, term=term)
        self.text = grammar.Text(tokens, settings)
        self.languages = self._languages()
        self.role = np.zeros(len(tokens), np.uint8)
        for code, written_in in self.languages.items():
            self.role |= written_in * grammar.roles(self.text, code)
        self._replacements = settings.replacements
        self.keys, self.key = self._keys(settings)
        self._letters = hash_terms(self.keys, settings)

    def _languages(self) -> dict[str, Booleans]:
        documents, han = self.tokens.documents, self.text.han
        codes, sizes = np.array(documents.languages), np.diff(documents.starts)
        found = {
            code: np.repeat(codes == code, sizes) & ~han for code in sorted({*documents.languages})
        }
        found["zh"] = found.get("zh", False) | han
        return {code: written_in for code, written_in in found.items() if written_in.any()}

    def _keys(self, settings: TermSettings) -> tuple[pa.StringArray, Integers]:
        """Terms, but "learning" and "Networks" are the same whichever tag they were given."""
        tokens = self.tokens
        if settings.options.normalize != "lemma" or "en" not in self.languages:
            return tokens.terms, tokens.term
        replaced = strings.among(tokens.terms, self._replacements).take(tokens.term)
        verbs = self.text.tagged("VERB") & (self.role > ALONE) & self.languages["en"] & ~replaced
        forms, form = strings.without_unused(self.text.lower, tokens.form[verbs])
        key = tokens.term.copy()
        key[verbs] = len(tokens.terms) + form
        keys = pa.concat_arrays([tokens.terms, forms])
        names = self.text.tagged("PROPN") & self.languages["en"] & ~replaced
        names &= strings.booleans(pc.ends_with(keys, "s")).take(key)
        plurals, plural = strings.without_unused(keys, key[names])
        key[names] = len(keys) + plural
        singulars = settings.base_forms(plurals.to_pylist())
        keys, same = strings.encode(pa.concat_arrays([keys, strings.strings(singulars)]))
        return keys, same.astype(np.intp).take(key)

    def may(self, role: np.uint8) -> Booleans:
        return self.role & role > 0

    @cached_property
    def general(self) -> Booleans:
        found = np.zeros(len(self.key), bool)
        for code, written_in in self.languages.items():
            found |= written_in & are_general(self.keys, code).take(self.key)
        return found

    @cached_property
    def candidates(self) -> Spans:
        """Shortest first. Words that can only be part of a phrase are among them, to be counted."""
        letters, shifts = self._letters
        role = np.append(self.role * ~self.text.breaks, np.uint8(0))
        start = np.flatnonzero((self.role > 0) | self.tokens.kept)
        hashes = letters.take(self.key.take(start))
        found = [(start, hashes)]
        onward = self.role.take(start) & FIRST > 0
        linked = np.zeros(len(start), np.uint8)
        for step in range(1, MOST_WORDS):
            following = role.take(start + step, mode="clip")
            onward &= (following & (INSIDE | LAST) > 0) & (following & linked == 0)
            rows = np.flatnonzero(onward)
            start, following = start.take(rows), following.take(rows)
            key = self.key.take(start + step)
            hashes = hashes.take(rows) * shifts.take(key) + letters.take(key)
            linked = linked.take(rows) | following & LINK
            complete = following & LAST > 0
            found.append((start[complete], hashes[complete]))
            onward = following & INSIDE > 0
        starts, all_hashes = zip(*found, strict=True)
        size = np.repeat(np.arange(1, MOST_WORDS + 1), strings.lengths(starts))
        return Spans(np.concatenate(starts), size, np.concatenate(all_hashes))

    def spelling_hashes(self, spans: Spans) -> Hashes:
        forms = scramble(hash_letters(self.tokens.forms)[0]).view(np.int64)
        length = self.tokens.start.take(spans.last) - self.tokens.start.take(spans.start)
        return scramble((spans.sums(forms.take(self.tokens.form)) + length).view(np.uint64))

    def spell(self, spans: Spans) -> pa.StringArray:
        """As the text has them."""
        starts, ends = self.tokens.start.take(spans.start), self.tokens.end(spans.last)
        written = strings.overlapping_slices(self.tokens.text, starts, ends)
        return self._with_replacements(spans, written) if self._replacements else written

    def _with_replacements(self, spans: Spans, written: pa.StringArray) -> pa.StringArray:
        """Write the thesaurus's replacements in place of their labels."""
        tokens = self.tokens
        replaced = strings.among(tokens.terms, self._replacements).take(tokens.term)
        rows, texts = np.flatnonzero(spans.sums(replaced)), []
        for row in rows:
            places = spans.start[row] + np.arange(spans.size[row])
            starts, ends = tokens.start[places], tokens.end(places)
            text, done = "", starts[0]
            for at in np.flatnonzero(replaced[places]):
                text += tokens.text[done : starts[at]].decode()
                text += self._replacements[tokens.terms[tokens.term[places[at]]].as_py()]
                done = ends[at]
            texts.append(text + tokens.text[done : ends[-1]].decode())
        return strings.replace_at(written, rows, texts)


def hash_terms(terms: pa.StringArray, settings: TermSettings) -> tuple[Hashes, Hashes]:
    """Hyphens don't count where the settings ask for base forms."""
    return hash_letters(terms, settings.options.normalize not in ("lemma", "stem"))


def phrase_keys(owner: Integers | int, hashes: Hashes) -> Integers:
    """One number for a phrase in a list. Keys sort by list."""
    bits = (scramble(hashes) >> np.uint64(64 - HASH_BITS)).view(np.int64)
    return np.left_shift(owner, HASH_BITS, dtype=np.int64) | bits
