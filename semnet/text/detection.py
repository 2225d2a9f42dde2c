"""Find the language of a corpus, of each document and of each sentence.

The script settles most. Within a script, a sentence leans on its document and a document on its
corpus: it has another language only where its own words clearly show one.
"""

from dataclasses import dataclass, field
from functools import cached_property
from string import ascii_uppercase

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from semnet.text import folding, strings
from semnet.text.identifying import Characters, Clues, confirmed, sums
from semnet.text.languages import when_quoted
from semnet.text.scripts import CJK, HAN, LATIN, NO_SCRIPT, USUAL_LANGUAGES, scripts, word_counts
from semnet.text.tokens import SENTENCE, Integers

Codes = NDArray[np.str_]

# The evidence that it takes to leave the language of the script, the corpus and the document.
_CORPUS_MARGIN, _DOCUMENT_MARGIN, _SENTENCE_MARGIN = 40, 60, 100
_SHORTEST_FOREIGN_SENTENCE = 4
_MOST_QUOTED = 0.05
"""Foreign sentences are quotations while they have less than this share of a text's words."""
_RARE_SCRIPT = 20
"""Latin letters in less than one word of this many are taken for English."""


@dataclass(frozen=True)
class MainLanguages:
    """The language assumed for each script, unless a document shows otherwise."""

    by_script: tuple[str, ...] = USUAL_LANGUAGES
    commonest: str = "en"
    is_named: bool = False
    """The user has named the language, so documents can't have another."""

    @classmethod
    def named(cls, code: str) -> "MainLanguages":
        """The user's language for everything but Han characters, if it doesn't use them."""
        codes = [code] * len(USUAL_LANGUAGES)
        codes[CJK] = code if code in ("ja", "ko") else "zh"
        return cls(tuple(codes), code, is_named=True)

    @property
    def latin(self) -> str:
        return self.by_script[LATIN]

    def of_scripts(self, script: Integers) -> Codes:
        return np.array([*self.by_script, self.latin])[script]

    def of_words(self, words: list[str]) -> list[str]:
        return list(self.of_scripts(scripts(strings.strings(words))).tolist())

    @property
    def spellings(self) -> tuple[str, ...]:
        """The languages by which a word without a context is folded."""
        return tuple({*self.by_script, self.commonest} - ({"ko"} - {self.commonest}))

    def fold_all(self, words: list[str]) -> list[str]:
        return folding.fold_all(words, *self.spellings)

    def lower_all(self, words: list[str]) -> list[str]:
        return folding.lower_all(words, *self.spellings)


@dataclass(frozen=True)
class Languages:
    codes: list[str]
    of_word: NDArray[np.uint8]
    """Index in `codes`."""
    of_piece: list[str]


@dataclass(frozen=True)
class Detector:
    """The words of a batch, as indices in its forms."""

    forms: pa.StringArray
    lower: pa.StringArray
    form: Integers
    _judges: dict[int, Clues | Characters] = field(default_factory=dict)

    @cached_property
    def script(self) -> NDArray[np.uint8]:
        return scripts(self.forms)

    @cached_property
    def size(self) -> NDArray[np.int32]:
        """How many words each form stands for."""
        return word_counts(self.forms, self.script)

    @cached_property
    def _present(self) -> list[int]:
        return [script for script in np.unique(self.script).tolist() if script != NO_SCRIPT]

    def main_languages(self, piece_starts: Integers) -> MainLanguages:
        """The languages of a corpus, of which these pieces are a sample."""
        weight = self.size[self.form]
        totals = np.bincount(self.script[self.form], weight, len(USUAL_LANGUAGES) + 1)
        codes = list(USUAL_LANGUAGES)
        for script in self._present:
            places = np.flatnonzero(self.script[self.form] == script)
            if script == CJK:
                every = np.ones(len(piece_starts) - 1, bool)
                found = self._judge(CJK).languages(self.form, piece_starts, every, "zh", 0)
                sizes = sums(self.size * (self.script == CJK), self.form, piece_starts)
                # Many short Japanese texts have only characters that Chinese has too.
                codes[CJK] = "ja" if 3 * sizes[found == "ja"].sum() > sizes.sum() else "zh"
            elif self._is_shared(script) and (
                script != LATIN or _RARE_SCRIPT * totals[LATIN] > totals.sum()
            ):
                whole, form = np.array([0, len(places)]), self.form[places]
                margin = _CORPUS_MARGIN if script == LATIN else 1
                judge = self._judge(script)
                [code] = judge.languages(form, whole, np.ones(1, bool), codes[script], margin)
                words = strings.take(self.lower, form).to_pylist()
                codes[script] = confirmed(str(code), words, script)
        return MainLanguages(tuple(codes), codes[int(totals[:-1].argmax())])

    def languages(
        self, piece_starts: Integers, boundary: NDArray[np.uint8] | None, main: MainLanguages
    ) -> Languages:
        """Each piece's language and each word's. Without `boundary`, sentences aren't judged."""
        if main.is_named:
            named = np.full(len(piece_starts) - 1, main.latin)
            return self._with_han_words(piece_starts, named, named, main)
        script, _ = self._leading(piece_starts)
        of_piece = self._settle(piece_starts, script, main.of_scripts(script), _DOCUMENT_MARGIN)
        starts, found = piece_starts, of_piece
        if boundary is not None:
            opens = np.append(boundary >= SENTENCE, True)
            opens[piece_starts] = True
            starts = np.flatnonzero(opens)
            piece = np.searchsorted(piece_starts, starts[:-1], "right") - 1
            its_script, counts = self._leading(starts)
            # A sentence of a Chinese paper may be mostly Latin names, and still be Chinese.
            native = counts[script[piece], np.arange(len(piece))]
            is_english = (counts[LATIN] >= _SHORTEST_FOREIGN_SENTENCE) & (native == 0)
            leaves = np.where(its_script == LATIN, is_english, its_script != script[piece])
            leaves &= counts.any(axis=0)
            its_script = np.where(leaves, its_script, script[piece])
            assumed = np.where(leaves, main.of_scripts(its_script), of_piece[piece])
            found = self._settle(starts, its_script, assumed, _SENTENCE_MARGIN)
            foreign = found != of_piece[piece]
            share = (
                np.bincount(piece, np.diff(starts) * foreign)[piece] / np.diff(piece_starts)[piece]
            )
            if (quoted := foreign & (share < _MOST_QUOTED)).any():
                found = found.astype("U16")
                found[quoted] = list(map(when_quoted, found[quoted].tolist()))
        return self._with_han_words(starts, found, of_piece, main)

    def _with_han_words(
        self, starts: Integers, found: Codes, of_piece: Codes, main: MainLanguages
    ) -> Languages:
        """Words take their stretch's language, unless that has no Han characters and they do."""
        han = main.by_script[CJK]
        codes = sorted({*np.unique(found).tolist(), han, main.latin})
        of_word = np.repeat(np.searchsorted(codes, found).astype(np.uint8), np.diff(starts))
        if (is_han := strings.matches_beyond_ascii(self.forms, f"^[{HAN}]")).any():
            foreign = is_han[self.form] & ~np.isin(codes, ["ja", "ko", "zh"])[of_word]
            of_word[foreign] = codes.index(han)
        return Languages(codes, of_word, of_piece.tolist())

    def _leading(self, starts: Integers) -> tuple[Integers, Integers]:
        """Each stretch's commonest script, and its words by script unless all are Latin."""
        counts = np.zeros((max([LATIN, *self._present]) + 1, len(starts) - 1), np.int32)
        if len(counts) == 1:
            return counts[LATIN], counts
        for script in self._present:
            counts[script] = sums(self.size * (self.script == script), self.form, starts)
        # Latin words are common in other scripts' texts, and not the reverse.
        weighted = counts * np.where(np.arange(len(counts)) == LATIN, 4, 5)[:, None]
        return weighted.argmax(axis=0), counts

    def _settle(self, starts: Integers, script: Integers, assumed: Codes, margin: int) -> Codes:
        found = assumed.copy()
        for number in filter(self._is_shared, self._present):
            for code in np.unique(assumed[script == number]).tolist():
                asked = (script == number) & (assumed == code)
                found[asked] = self._judge(number).languages(self.form, starts, asked, code, margin)
        return found

    @staticmethod
    def _is_shared(script: int) -> bool:
        return script == CJK or USUAL_LANGUAGES[script] in ("en", "ru", "fa", "hi")

    def _judge(self, script: int) -> Clues | Characters:
        if script not in self._judges:
            in_script = self.script == script
            if script == CJK:
                self._judges[script] = Characters(self.forms, in_script)
            else:
                initials = strings.among(self.forms, list(ascii_uppercase.replace("I", "")))
                self._judges[script] = Clues(self.lower, in_script & ~initials, script)
        return self._judges[script]
