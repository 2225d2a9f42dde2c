"""A corpus sentence by sentence, with the words and the keywords that each one holds."""

from dataclasses import dataclass, fields
from functools import cached_property

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy.sparse import csr_array, vstack

from semnet.batches import Batch
from semnet.counting.measures import Floats
from semnet.keyphrases.background import are_general, rarity
from semnet.keyphrases.candidates import Words, phrase_keys
from semnet.keyphrases.counts import SHORTLIST
from semnet.keyphrases.lists import Lists
from semnet.keyphrases.phrases import choose, map_tables
from semnet.keyphrases.scorer import score
from semnet.keyphrases.table import Table
from semnet.terms import Terms, TermSettings
from semnet.text import strings
from semnet.text.hashes import Hashes, HashIndex, hash_letters, scramble
from semnet.text.tokens import DOCUMENT, PARAGRAPH, SENTENCE, TAG, Booleans, Integers, tag_mask

_VERBS = tag_mask(["VERB", "AUX"])
_CAPTION = (
    r"^(?i:fig|tab|abb|рис|таб|cuadro|quadro|gr[aá]fico|box|chart|图|表|図|그림|표|شکل|جدول)"
    r"\pL{0,5}\.? ?\pN[\pN.-]*(?:[.:：]|$| [\p{Lu}\p{Han}–—-])"
)
_FORMULA = "[=∑∼≈∈]"
_LONGEST_CAPTION, _SHORT_SECTION = 5, 16
"""In sentences."""
LONGEST_HEADING = 12
"""In words."""
_OPENING_MARKS = r"""(?:[“‘„«`(\[（《「『¿¡]|\s["'])+$"""


def word_weights(words: pa.StringArray, language: str) -> Floats:
    """About 1 for a word that is rare in the language, and far less for an everyday one."""
    weights = np.clip(rarity(words, language) / 5 - 1, 0.1, 1.3)
    return np.asarray(weights * np.where(are_general(words, language), 0.3, 1))


@dataclass(frozen=True)
class Keywords:
    """All that `semnet keywords` would list, best first."""

    spelling: list[str]
    score: Floats
    keys: Integers
    is_name: Booleans
    weight: Floats
    """Low for the everyday words of the language."""

    @classmethod
    def of(cls, terms: Terms) -> "Keywords":
        found = map_tables(terms, Lists.whole(terms), SHORTLIST, cls._of_table)
        return next(
            found, cls([], np.zeros(0), np.zeros(0, np.int64), np.zeros(0, bool), np.zeros(0))
        )

    @classmethod
    def _of_table(cls, table: Table) -> "Keywords":
        rows, scores = choose(table, score(table), 0)
        is_name = 2 * table.sums["names"][rows] > table.sums["words"][rows]
        weight = table.over_words(np.add, table.of_words(word_weights))[rows].clip(max=1)
        return cls(table.spell(rows).to_pylist(), scores, table.counts.key[rows], is_name, weight)


@dataclass(frozen=True)
class Sentences:
    """In the order of the text. Headings, items of lists and cells count as sentences too."""

    text: pa.StringArray
    """With its marks."""
    document: Integers
    boundary: Integers
    """What lies before it."""
    length: Integers
    """In words."""
    names: Integers
    """How many of those are proper nouns."""
    has_verb: Booleans
    letters: Floats
    """The share of its characters that are letters."""
    hashes: Hashes
    """Of its letters. Ties are broken by these, in which no file's name or place has a part."""
    terms: csr_array
    """How often each holds each of the terms that show what a text is about."""
    keywords: csr_array

    @classmethod
    def of(cls, terms: Terms, keywords: Keywords) -> "Sentences":
        facts = terms.settings, len(terms.vocabulary), keywords.keys
        parts = list(terms.map(_in_batch, *facts, label="Finding themes"))
        joins = {"text": pa.concat_arrays, "terms": vstack, "keywords": vstack}
        return cls(
            *(
                joins.get(one.name, np.concatenate)([getattr(part, one.name) for part in parts])
                for one in fields(cls)
            )
        )

    def __len__(self) -> int:
        return len(self.length)

    @cached_property
    def is_paragraph(self) -> Booleans:
        return (self.boundary >= PARAGRAPH) & np.append(self.boundary[1:] >= PARAGRAPH, [True])

    @cached_property
    def is_heading(self) -> Booleans:
        """A short paragraph that does not end as a sentence does."""
        is_open = strings.matches(self.text, r"[\pL\pN]$")
        return self.is_paragraph & is_open & (self.length <= LONGEST_HEADING)

    @cached_property
    def short_sections(self) -> csr_array:
        """Sentences by sections: 1 for a heading and the few sentences under it."""
        section = np.cumsum(self.is_heading | (self.boundary >= DOCUMENT))
        is_headed = np.bincount(section, self.is_heading) > 0
        is_short = is_headed & (np.bincount(section) <= _SHORT_SECTION)
        rows = np.flatnonzero(is_short[section])
        cells = np.ones(len(rows), np.float32), (rows, section[rows])
        return csr_array(cells, (len(self), len(is_short)))

    @cached_property
    def first_copy(self) -> Integers:
        _, first, which = np.unique(self.hashes, return_index=True, return_inverse=True)
        return first[which]

    @cached_property
    def is_text(self) -> Booleans:
        """No repeat, no part of a caption, no formula and no row of figures."""
        rows = np.arange(len(self))
        found = self.first_copy == rows
        opening = np.maximum.accumulate(rows * (self.boundary >= PARAGRAPH))
        in_caption = strings.matches(self.text, _CAPTION)[opening]
        found &= ~(in_caption & (rows - opening < _LONGEST_CAPTION)) & (self.letters > 0.6)
        found &= ~strings.matches(self.text, _FORMULA)
        return found if (found & (np.diff(self.terms.indptr) > 0)).any() else np.ones_like(found)


def _in_batch(batch: Batch, settings: TermSettings, vocabulary: int, keys: Integers) -> Sentences:
    tokens = batch.tokens
    opens = np.append(tokens.boundary >= SENTENCE, [False])
    opens[np.searchsorted(tokens.start, tokens.piece_starts)] = True
    first, sentence = np.flatnonzero(opens[:-1]), np.cumsum(opens[:-1]) - 1

    def counts(places: Integers, columns: Integers, width: int) -> csr_array:
        cells = np.ones(len(places), np.float32), (sentence[places], columns)
        return csr_array(cells, (len(first), width))

    counted = np.flatnonzero(tokens.counts_for_themes)
    spans, order = Words(tokens, settings).candidates, np.argsort(keys)
    found, which = HashIndex(keys[order]).find(phrase_keys(0, spans.hash))
    spaced = _texts(tokens.text, tokens.start[first])
    text = pc.utf8_trim_whitespace(spaced)
    letters = pc.replace_substring_regex(text, r"[^\pL\pM]+", "")
    # A Chinese paragraph may have only an indent before it.
    is_indented = np.append(False, strings.matches(spaced, "[。！？]  $"))[:-1]
    return Sentences(
        text=text,
        document=batch.document[first],
        boundary=np.maximum(tokens.boundary[first], is_indented * PARAGRAPH),
        length=np.bincount(sentence, minlength=len(first)),
        has_verb=np.bincount(sentence, _VERBS[tokens.tag], len(first)) > 0,
        names=np.bincount(sentence[tokens.tag == TAG["PROPN"]], minlength=len(first)),
        letters=np.divide(*(strings.integers(pc.utf8_length(one)) for one in (letters, text))),
        hashes=scramble(hash_letters(letters)[0]),
        terms=counts(counted, batch.term[counted], vocabulary),
        keywords=counts(spans.start[found], order[which], len(keys)),
    )


def _texts(text: bytes, first_words: Integers) -> pa.StringArray:
    """From the marks before each one's first word to those before the next, within a paragraph."""
    before = strings.between(text, np.append([0], first_words))
    bare = pc.replace_substring_regex(before, _OPENING_MARKS, "")
    starts = first_words - strings.byte_lengths(before) + strings.byte_lengths(bare)
    texts = pc.utf8_ltrim_whitespace(strings.between(text, np.append(starts, [len(text)])))
    return pc.replace_substring_regex(texts, r"(?s)\n.*", "")
