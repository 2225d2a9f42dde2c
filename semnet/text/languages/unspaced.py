"""What Chinese, Japanese and Korean share: an analyser cuts and tags their own script."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from semnet.text.languages import resources
from semnet.text.languages.base import Cut, Dictionary, Language
from semnet.text.languages.english import English
from semnet.text.strings import among, matches
from semnet.text.tagger.features import letterless_tags
from semnet.text.tokens import TAG, tag_of_label

Word = tuple[int, str, str]
"""Where it starts in its text, its tag's name and its base form."""

_ENGLISH = English()


class UnspacedLanguage(Language):
    """The analyser's words come tagged from `cut`. The methods here treat the rest as English."""

    snowball = English.snowball

    @cached_property
    def stopwords(self) -> frozenset[str]:
        return resources.stop_list(self.code) | resources.stop_list("en")

    def tag(
        self, forms: pa.StringArray, ids: NDArray[np.int32], starts: NDArray[np.bool_]
    ) -> NDArray[np.uint8]:
        """Foreign words are nouns, except English function words (X); acronyms are names."""
        tags = letterless_tags(forms)
        meaningful = ~among(pc.utf8_lower(forms), resources.stop_list("en"))
        tags[(tags == TAG["X"]) & meaningful] = TAG["NOUN"]
        tags[matches(forms, r"^[A-Z]{2,}s?$") & meaningful] = TAG["PROPN"]
        return tags[ids]

    def may_be_inflected(self, words: pa.StringArray, tags: NDArray[np.uint8]) -> NDArray[np.bool_]:
        return matches(words, "s$")

    def lemmas(self, words: list[str], tags: NDArray[np.uint8]) -> list[str]:
        plurals = [at for at, word in enumerate(words) if word.endswith("s")]
        lemmas = list(words)
        if plurals:
            singulars = _ENGLISH.lemmas([words[at] for at in plurals], tags[plurals])
            for at, singular in zip(plurals, singulars, strict=True):
                lemmas[at] = singular
        return lemmas

    def stems(self, words: list[str]) -> list[str]:
        latin = [word for word in words if word.isascii()]
        stems = dict(zip(latin, super().stems(latin), strict=True)) if latin else {}
        return [stems.get(word, word) for word in words]


class AnalysedLanguage(UnspacedLanguage):
    """A language whose analyser reads a sentence at a time, and gives base forms."""

    cuts_sentences = True

    def analyse(self, text: str) -> Iterable[Word]:
        """The words of a text of at most `_LONGEST` characters, in order."""
        raise NotImplementedError

    def cut(self, texts: list[str], dictionary: Dictionary) -> Cut:
        terms = whole_terms(dictionary)
        words: list[Word] = []
        origin = 0
        for text in texts:
            for stretch in _STRETCH.findall(text):
                found = terms.impose(stretch, list(self.analyse(stretch)))
                words += [(origin + start, tag, base) for start, tag, base in found]
                origin += len(stretch)
        return Cut(
            np.array([start for start, _, _ in words], np.int64),
            np.array([TAG[tag] for _, tag, _ in words], np.uint8),
            [base for _, _, base in words],
        )


# Analysers refuse a very long sentence, or slow down on it.
_LONGEST = 1000
_STRETCH = re.compile(rf"(?s).{{1,{_LONGEST}}}\Z|.{{1,{_LONGEST}}}\W|.{{{_LONGEST}}}")


class WholeTerms:
    """Terms to keep whole. Adding them to an analyser's dictionary would only make them likely."""

    def __init__(self, dictionary: Dictionary) -> None:
        self.tags = {term: tag_of_label(label or "n") for term, label in dictionary if term.strip()}
        self._lengths: dict[str, list[int]] = defaultdict(list)
        for first, length in sorted({(term[0], len(term)) for term in self.tags}, reverse=True):
            self._lengths[first].append(length)
        self._first = re.compile(f"[{re.escape(''.join(self._lengths))}]" if self.tags else "(?!)")

    def find(self, text: str) -> Iterator[tuple[int, str]]:
        """The terms in a text and where they start: leftmost, then longest."""
        done = 0
        for match in self._first.finditer(text):
            at = match.start()
            for length in self._lengths[match[0]] if at >= done else ():
                if (term := text[at : at + length]) in self.tags:
                    yield at, term
                    done = at + len(term)
                    break

    def impose(self, text: str, words: list[Word]) -> list[Word]:
        """The analyser's words, joined and divided so that each term is one.

        A term that lies inside one word is left there: 京都 is not taken out of 東京都.
        """
        by_start = {word[0]: word for word in words}
        names = list(TAG)
        for start, term in self.find(text):
            end = start + len(term)
            inside = [at for at in range(start + 1, end) if at in by_start]
            ends_word = end in by_start or end == len(text)
            if not inside and not (start in by_start and ends_word):
                continue
            if start not in by_start and (earlier := [at for at in by_start if at < start]):
                first, tag, _ = by_start[max(earlier)]
                by_start[first] = (first, tag, "")
            if not ends_word:
                by_start[end] = (end, by_start[inside[-1]][1], "")
            for at in inside:
                del by_start[at]
            by_start[start] = (start, names[self.tags[term]], "")
        return sorted(by_start.values())


whole_terms = lru_cache(maxsize=4)(WholeTerms)
