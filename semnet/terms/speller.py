"""The base forms of words without a context, and keys that all variants of a term share."""

import re
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from semnet.text.detection import MainLanguages
from semnet.text.languages import get_language, resources
from semnet.text.tokens import TAG

# Hyphens and spaces between words, but not in 1-2 or at the head of -omics.
_SEPARATOR = re.compile(r"(?<=\w)(?:(?<!\d)|(?![\s\-–—−_\u200c]+\d))[\s\-–—−_\u200c]+(?=\w)")
_BRACKETS = re.compile("[()（）]")
_ACRONYM_PLURAL = re.compile(r"[A-Z][A-Za-z0-9]*[A-Z0-9]s")
_LONGEST_ACRONYM = 4
_COMMON = 35
"""Ten times the Zipf value: about three uses in a million words."""

# Written as one word, these mean something else than their parts do.
_NOT_THEIR_PARTS = re.compile(
    r"re(?:sign|cover|creat|form|search|present|solv|stor|leas|serv|sent|count|press|pair|collect"
    r"|sourc|treat|sid|mark|fus|plac|mov|view|lay|dress|sort|tir|strain|prov|bat|call|cit|fund|act)"
    r"(?:e|ed|ing|er|ion|ation|y|al|ment)?"
    r"|a(?:long|while|part|head|way|round|cross|live|side)|every(?:day|one|body)|any(?:one|way|more)"
    r"|some(?:time|one|day)|no(?:body|table)|may(?:be|or)|over(?:all|time)|al{1,2}together|coop"
    r"|unionized|emotion|therapist|(?:green|light|hot)house|black(?:bird|board|berry)|goodwill"
    r"|high(?:light|way)|longtime|shortcut|gentleman|manage|legend|season|capacity|nowhere|inform"
)
OTHER_MEANING_IN_PLURAL = frozenset(
    """securities futures windows mars wales alps athens andes bayes glasses spirits manners morals
    minutes quarters letters gates jobs states nations times""".split()
)


@dataclass(frozen=True)
class Speller:
    normalize: str
    main: MainLanguages
    closes_up: bool = True
    """Whether "multicriteria" gets the key of "multi-criteria", whose singular differs."""

    def base_forms(self, words: list[str], tag: str = "NOUN") -> list[str]:
        """The terms that these folded, lower-case words would be in running text."""
        bases = list(words)
        if self.normalize in ("lemma", "stem"):
            is_plain = "".join(words).isascii()
            codes = [self.main.latin] * len(words) if is_plain else self.main.of_words(words)
            for code in set(codes):
                places = [place for place, other in enumerate(codes) if other == code]
                its_words, language = [words[place] for place in places], get_language(code)
                if self.normalize == "stem":
                    found = language.stems(its_words)
                else:
                    found = language.lemmas(its_words, np.full(len(places), TAG[tag], np.uint8))
                for place, base in zip(places, found, strict=True):
                    bases[place] = base
        return bases

    def keyword_terms(self, keywords: list[str]) -> list[str]:
        """Each keyword's term, before its variants across the corpus are merged."""
        if self.normalize == "none":
            return keywords
        folded = keywords if self.normalize == "lower" else self.main.fold_all(keywords)
        return [keyword.casefold() for keyword in folded]

    def keys(self, spellings: list[str]) -> list[str]:
        """Equal for spellings that differ in case, plural, hyphens, spaces, width or script."""
        return list(map(key_of, self.parts(spellings)))

    def parts(self, spellings: list[str]) -> list[list[str]]:
        """The words of each spelling, between spaces and hyphens, in the lower-case singular."""
        split = [split_words(spelling) for spelling in self.main.fold_all(spellings)]
        words = sorted({word for parts in split for word in parts})
        lower = [word.casefold() for word in words]
        # The S of DDoS is no plural, however else the word is written.
        whole = {word.casefold() for word in words if word.endswith("S") and not word.isupper()}
        singular = {}
        for word, small, base in zip(words, lower, self.base_forms(lower), strict=True):
            if _ACRONYM_PLURAL.fullmatch(word):
                singular[word] = small[:-1]
            elif base != small and (small in whole or self._is_acronym(word)):
                singular[word] = small
            else:
                singular[word] = base
        closed = {
            (first + last).casefold(): singular[first] + singular[last]
            for first, last in sorted({pair for parts in split for pair in pairwise(parts)})
            if self.closes_up
            and len(first) > 1
            and len(last) > 2
            and singular[last] != last.casefold()
        }
        singular |= {
            word: closed[small] for word, small in zip(words, lower, strict=True) if small in closed
        }
        return [[singular[word] for word in parts] for parts in split]

    def _is_acronym(self, word: str) -> bool:
        """GIS and MODIS are, but not GAMES or CHATBOTS in a list that is all in capitals."""
        if not word.isupper() or len(word) > _LONGEST_ACRONYM + 2:
            return False
        return len(word) <= _LONGEST_ACRONYM or not self.is_listed(word.lower())

    @property
    def _alphabetic(self) -> str:
        """The language of words in Latin letters, which is English inside Chinese or Japanese."""
        return "en" if get_language(self.main.latin).analyser else self.main.latin

    def is_listed(self, word: str) -> bool:
        return word in resources.lemma_dictionary(self._alphabetic)

    def is_ordinary(self, word: str) -> bool:
        """Whether a lower-case word is common apart from any abbreviation, as "led" is."""
        language = get_language(self._alphabetic)
        if word in language.stopwords:
            return True
        code = language.code if language.lemma_rules else "en"
        is_common = resources.known_words(code).commonness(word) >= _COMMON
        return len(word) > 2 and is_common and self.is_listed(word)


def split_words(spelling: str) -> list[str]:
    words = spelling.replace("-", " ").split(" ")
    if spelling.isalnum() or all(map(str.isalpha, words)):
        return words
    return _SEPARATOR.split(_BRACKETS.sub(" ", spelling).strip())


def key_of(parts: list[str]) -> str:
    key = "".join(parts)
    return "-".join(parts) if parts[1:] and _NOT_THEIR_PARTS.fullmatch(key) else key
