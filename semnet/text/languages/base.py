"""What every language offers. All of it may be called from several threads at once."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from operator import getitem
from typing import ClassVar, Literal

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray
from Stemmer import Stemmer

from semnet.messages import translatable
from semnet.text.languages import resources
from semnet.text.strings import Integers, have_letters, lengths, matches, offsets_of
from semnet.text.tokens import TAG, tag_mask

Rule = Callable[[str, resources.KnownWords], str]
LemmaRules = dict[int, Rule]
"""By tag code. A word whose tag has no rule is its own lemma."""
Dictionary = tuple[tuple[str, str | None], ...]
"""Terms to keep whole, each with a jieba tag, a Universal Dependencies tag or None for a noun."""
_LEMMAS_KEPT = 100_000


@dataclass(frozen=True)
class Cut:
    """The words of some texts that are laid end to end."""

    starts: Integers
    """In characters, rising."""
    tags: NDArray[np.uint8] | None = None
    bases: list[str] | None = None
    """Empty for a word that is its own base form."""


@dataclass(frozen=True)
class Negator:
    """A rule of negation. Its patterns are in RE2's syntax, for folded words in lower case.

    From the negator it passes over adverbs and auxiliaries to the word that it negates, and gives
    up at punctuation or at any other word.
    """

    words: str
    """The whole of a word that negates."""
    term: str | Callable[[str], str]
    """What the negated word becomes: "not {}", or a function of its term."""
    looks: Literal[-1, 0, 1] = 1
    """1 to the words that follow, -1 to those before, and 0 for a word that negates itself."""
    negates: str = "ADJ VERB"
    over: str = ""
    """Further words to pass. The last that could be negated is, if nothing beyond it can be."""
    unless: str = ""
    """Sought from the word before the negation to the word after it, each between spaces."""
    only_if: str = ""
    """Sought as `unless` is."""
    carried_by: str = ""
    """Conjunctions that take the negation on to the next word, as in "not clean or quiet"."""

    def term_of(self, plain: str) -> str:
        return self.term.format(plain) if isinstance(self.term, str) else self.term(plain)


class Language:
    code: str
    name: str
    has_tagger = True
    content_description = translatable("nouns, proper nouns and adjectives")
    snowball: str | None = None
    lemma_rules: ClassVar[LemmaRules] = {}
    negators: tuple[Negator, ...] = ()
    """For each negator in the text, the first rule that finds a word holds."""
    has_headings = False
    """Lemmas are shown in dictionary form, and not in their commonest spelling."""
    lettered: frozenset[str] = frozenset()
    """Nouns whose kinds go by a letter, as in hepatitis B. After others it is a mere symbol."""
    analyser: str | None = None
    """The name of the program that cuts and tags, where that is not semnet."""
    extra_modules: tuple[str, ...] = ()
    """What the extra that is named by `code` installs."""
    cut_pattern: str | None = None
    """The tokens that `cut` may divide, in RE2's syntax."""
    cuts_sentences = False
    """`cut` is given the sentences of those tokens, and not each token alone."""
    joiner: str | None = None
    """What stands for the space between two tokens that `are_one_word`."""

    @property
    def note(self) -> str | None:
        """A sentence for the summary, where the language is only partly supported."""
        return None

    @property
    def stopwords(self) -> frozenset[str]:
        """Function words, in lower case and folded spelling."""
        return resources.stop_list(self.code)

    def cut(self, texts: list[str], dictionary: Dictionary) -> Cut:
        raise NotImplementedError

    def are_one_word(self, first: pa.StringArray, second: pa.StringArray) -> NDArray[np.bool_]:
        """Which pairs of folded, lower-case tokens are one word that was typed with a space."""
        raise NotImplementedError

    def tag(
        self, forms: pa.StringArray, ids: NDArray[np.int32], starts: NDArray[np.bool_]
    ) -> NDArray[np.uint8]:
        """Tag codes for whole sentences: `ids` index `forms`, and `starts` marks first tokens."""
        return resources.tagger(self.code).tag(forms, ids, starts)

    def may_be_inflected(self, words: pa.StringArray, tags: NDArray[np.uint8]) -> NDArray[np.bool_]:
        """A quick test, which spares `lemmas` the words that are surely their own."""
        return np.ones(len(words), bool)

    def lemmas(self, words: list[str], tags: NDArray[np.uint8]) -> list[str]:
        """The lemma of each lower-case word, given its tag."""
        return list(map(getitem, map(self._lemmas.__getitem__, tags.tolist()), words))

    @cached_property
    def _lemmas(self) -> list["_Lemmas"]:
        """By tag code."""
        known = resources.known_words(self.code)
        return [_Lemmas(self.lemma_rules.get(tag), known) for tag in TAG.values()]

    def heading(self, spellings: list[list[str]], is_name: bool) -> list[str]:
        """A phrase's dictionary form, from the lower-case words of its spellings, commonest first.

        A phrase that is only used in the plural, as "human rights" is, keeps it.
        """
        firsts = [words[0] for words in spellings]
        bases = self.lemmas(firsts, np.full(len(firsts), TAG["NOUN"], np.uint8))
        singulars = (
            words for words, base in zip(spellings, bases, strict=True) if words[0] == base
        )
        return spellings[0] if is_name else next(singulars, spellings[0])

    def stems(self, words: list[str]) -> list[str]:
        # A stemmer for each call, as threads can't share one. The words are distinct: no cache.
        return Stemmer(self.snowball, 0).stemWords(words) if self.snowball else list(words)

    def content(self, words: pa.StringArray, tags: NDArray[np.uint8]) -> NDArray[np.bool_]:
        """Which tagged words can name a theme."""
        return tag_mask(["NOUN", "PROPN", "ADJ"])[tags] & can_be_term(words)


class _Lemmas(dict[str, str]):
    """Those of one tag. They are remembered, since batches share most of their words."""

    def __init__(self, rule: Rule | None, known: resources.KnownWords) -> None:
        self._rule, self._known = rule, known

    def __missing__(self, word: str) -> str:
        if len(self) > _LEMMAS_KEPT:
            self.clear()
        self[word] = lemma = (self._rule and self._rule(word, self._known)) or word
        return lemma


def can_be_term(words: pa.StringArray) -> NDArray[np.bool_]:
    """False for words without a letter, and for lone letters that are no words, such as x or μ."""
    lone = r"^[\p{Latin}\p{Greek}\p{Cyrillic}\p{Arabic}\p{Hiragana}]('s)?$"
    return have_letters(words) & ~matches(words, lone)


def cut_by(word: re.Pattern[str], texts: list[str]) -> Cut:
    """The matches of `word` must tile each text."""
    return Cut(offsets_of(lengths([found for text in texts for found in word.findall(text)]))[:-1])


def word_pairs(text: str) -> dict[str, str]:
    """A table written as "mice>mouse teeth>tooth"."""
    return dict(pair.split(">") for pair in text.split())
