"""From one batch's words to its tokens: the term of each word, and whether it is kept."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import ClassVar

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from semnet.counting.tally import run_starts, sort_with
from semnet.options.terms import TermOptions
from semnet.options.values import TAG_NAMES
from semnet.terms.chinese_labels import ChineseLabels
from semnet.terms.entries import Entries, Entry
from semnet.terms.letters import join_letters
from semnet.terms.negation import negate
from semnet.terms.speller import Speller
from semnet.text import strings
from semnet.text.detection import MainLanguages
from semnet.text.folding import compose
from semnet.text.languages import Language, get_language
from semnet.text.scanner import LINK
from semnet.text.tokens import TAG, Booleans, TaggedWords, Tokens, tag_mask


@dataclass(frozen=True)
class TermSettings:
    options: TermOptions
    tagged: bool
    main: MainLanguages
    stopwords: frozenset[str] = frozenset()
    """The user's own list, folded and in lower case."""
    thesaurus: tuple[tuple[str, str], ...] = ()
    """Labels and their final replacements, as written."""
    replacements: Mapping[str, str] = field(default_factory=dict)
    """The names that the user's lists give, as written, by the terms that they become."""
    entries: tuple[Entry, ...] = ()
    """What the user's lists drop."""

    @property
    def speller(self) -> Speller:
        return Speller(self.options.normalize, self.main)

    def base_forms(self, words: list[str], tag: str = "NOUN") -> list[str]:
        return self.speller.base_forms(words, tag)


@dataclass(frozen=True)
class Recipe:
    """Makes the tokens of a batch of running text."""

    settings: TermSettings
    labels: ChineseLabels
    entries: Entries
    only_terms: frozenset[str]
    listed: Mapping[str, tuple[str, str]]
    """What the user's lists make of a negated term."""
    sought: frozenset[str]
    """The negated terms that a look-up or a list asks for, where no others are made."""
    has_punctuation: ClassVar[bool] = True

    def __call__(self, words: TaggedWords) -> Tokens:
        return self.filtered(self.tokens(self.labels.cut_out(words)))

    def tokens(self, words: TaggedWords) -> Tokens:
        tokens = self.entries.apply(self._before_entries(words), words.folded, words.lower)
        options = self.settings.options
        if not self.has_punctuation or options.concepts is not None:
            return tokens
        if options.pos != ("all",) and not self.only_terms:
            tokens = join_letters(tokens, words.language_codes, options.normalize == "none")
        if options.negates:
            return negate(tokens, words, self.listed)
        return negate(tokens, words, self.listed, self.sought) if self.sought else tokens

    def _before_entries(self, words: TaggedWords) -> Tokens:
        return _assign_terms(words, self.settings)

    def filtered(self, tokens: Tokens) -> Tokens:
        if not self.only_terms:
            return tokens
        is_listed = strings.among(tokens.terms, self.only_terms).take(tokens.term)
        return replace(tokens, kept=tokens.kept & is_listed)


class KeywordRecipe(Recipe):
    """In lists, every keyword is kept, but only once in a record."""

    has_punctuation = False

    def _before_entries(self, words: TaggedWords) -> Tokens:
        spelled = self.settings.speller.keyword_terms(words.forms.to_pylist())
        terms, term_of_form = strings.encode(strings.strings(spelled))
        kept = np.ones(len(words), bool)
        return words.as_tokens(terms, term_of_form[words.form], kept, kept)

    def filtered(self, tokens: Tokens) -> Tokens:
        return super().filtered(_once_in_a_record(tokens))


_Spelled = tuple[pa.StringArray, pa.StringArray, pa.StringArray, pa.StringArray]
"""Each form as written, folded, folded in lower case, and as its base form."""


def _assign_terms(words: TaggedWords, settings: TermSettings) -> Tokens:
    """Give each word its term, and decide whether it is kept.

    The work is done once for each kind of word: a spelling with one tag in one language.
    """
    spellings, codes = (words.forms, words.folded, words.lower, words.base), words.language_codes
    # Tags that only an earlier command wanted must not change this one's result.
    tag = words.tag if settings.tagged else 0
    tags = len(TAG_NAMES) if settings.tagged else 1
    size = len(spellings[0]) * tags
    kind = words.form.astype(np.intp) * tags + tag + words.language.astype(np.intp) * size
    occurs = np.zeros(size * len(codes), bool)
    occurs[kind] = True
    kinds = np.flatnonzero(occurs)

    terms, flags = [strings.strings([])], [np.zeros((2, 0), bool)]
    for number in np.flatnonzero(np.bincount(kinds // max(size, 1))):
        forms, its_tags = np.divmod(kinds[kinds // size == number] % size, tags)
        written, folded, lower, base = (strings.take(spelling, forms) for spelling in spellings)
        its_terms, kept, counts_for_themes = _terms_and_filters(
            (written, folded, lower, base),
            its_tags.astype(np.uint8),
            get_language(codes[number]),
            settings,
        )
        terms.append(its_terms)
        flags.append(np.stack([kept, counts_for_themes]))
    distinct, term_of_kind = strings.encode(pa.concat_arrays(terms))
    term_at, flags_at = np.empty(len(occurs), np.int32), np.empty((2, len(occurs)), bool)
    term_at[kinds], flags_at[:, kinds] = term_of_kind, np.concatenate(flags, axis=1)
    return words.as_tokens(distinct, term_at.take(kind), *(flag.take(kind) for flag in flags_at))


def _terms_and_filters(
    spellings: _Spelled, tags: NDArray[np.uint8], language: Language, settings: TermSettings
) -> tuple[pa.StringArray, Booleans, Booleans]:
    """The terms, which of them are kept, and which count for themes."""
    written, folded, lower, base = spellings
    options = settings.options
    if options.normalize == "lemma":
        rows = np.flatnonzero(language.may_be_inflected(base, tags))
        lemmas = language.lemmas(strings.take(base, rows).to_pylist(), tags[rows])
        terms = strings.replace_at(base, rows, lemmas)
    elif options.normalize == "stem":
        terms = strings.strings(language.stems(base.to_pylist()))
    else:
        terms = lower if options.normalize == "lower" else compose(written)

    def listed(stopwords: frozenset[str]) -> Booleans:
        by_form = strings.among(lower, stopwords)
        return (
            by_form | strings.among(terms, stopwords) if options.normalize == "lemma" else by_form
        )

    stopped = listed(language.stopwords if options.stopwords == "builtin" else settings.stopwords)
    if options.stopwords == "builtin" and settings.tagged:
        # US, WHO and IT are not us, who and it.
        named = strings.booleans(pc.ascii_is_upper(folded)) & (strings.byte_lengths(folded) > 1)
        acronyms = np.flatnonzero(stopped & named & (tags == TAG["PROPN"]))
        stopped[acronyms] = False
        if options.normalize == "lemma":
            terms = strings.replace_at(terms, acronyms, strings.take(folded, acronyms).to_pylist())

    if options.pos == ("all",):
        return terms, ~stopped, ~stopped
    wanted = tag_mask(options.pos)[tags]
    if "content" in options.pos or not language.has_tagger:
        is_link = strings.matches(lower, LINK, ~strings.are_alphanumeric(lower))
        wanted |= language.content(base, tags) & ~is_link
    return terms, wanted & ~stopped, (wanted | (tags == TAG["VERB"])) & ~stopped


def _once_in_a_record(tokens: Tokens) -> Tokens:
    """Drop what repeats a keyword, so that frequencies count records."""
    wanted = np.flatnonzero(tokens.counts_for_themes)
    keys = tokens.documents.of_tokens().astype(np.int64) * len(tokens.terms) + tokens.term
    rising, positions = sort_with(keys[wanted], wanted)
    first = np.zeros(len(tokens), bool)
    first[positions[run_starts(rising)]] = True
    return replace(tokens, kept=first & tokens.kept, counts_for_themes=first)
