"""Find the language of a corpus, of each document and of each sentence.

The script settles most. Within a script, a sentence has the language of its document, and a
document that of its corpus, unless its own words clearly show another.
"""

import sys
from dataclasses import dataclass, field
from functools import cache, cached_property
from itertools import product
from string import ascii_uppercase

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from semnet.text import folding, strings
from semnet.text.languages import resources, when_quoted
from semnet.text.languages.other import common_words
from semnet.text.scripts import CJK, HAN, LATIN, NO_SCRIPT, USUAL_LANGUAGES, scripts, word_counts
from semnet.text.tokens import SENTENCE, Booleans, Integers

Codes = NDArray[np.str_]

# The evidence that it takes to leave the language of the script, the corpus and the document.
_CORPUS_MARGIN, _DOCUMENT_MARGIN, _SENTENCE_MARGIN = 40, 60, 100
_SHORTEST_FOREIGN_SENTENCE = 4
_MOST_QUOTED = 0.05
"""Foreign sentences are quotations while they have less than this share of a text's words."""
_RARE_SCRIPT = 20
"""Latin letters in less than one word of this many are taken for English."""

# Evidence is in tenths of a power of ten: 30 says that a word is a thousand times as likely.
_LETTER_EVIDENCE = 25
_DISTINCTIVE_LETTERS = {
    "ar": "[ةإ]|^(و|ب)?ال...",
    "fa ur": "[پچژگ\u200c]",
    "ur": "[ےٹڈڑںہ]",
    "ru": "[ыэё]",
    "uk": "[іїєґ]",
    "mk": "[ѓќѕјљњ]",
    "es": "ñ|ión$",
    "es pt ca cs sk hu is vi": "[áíóú]",
    "pt": "[ãõ]",
    "fr it ca": "[èàù]",
    "de": "ß",
    "de sv fi tr": "[äöü]",
}
_LEAST_PER_WORD = 3
"""A long text that has less evidence for another language only quotes it."""
_ENOUGH_WORDS = 25
_KNOWN_SHARE = 0.6
_ONLY_ENGLISH = frozenset("the and with that this which from".split())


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
    _evidence_by_script: dict[int, "_WordEvidence | _CharacterEvidence"] = field(
        default_factory=dict
    )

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
                found = self._evidence(CJK).languages(self.form, piece_starts, every, "zh", 0)
                sizes = _sums(self.size * (self.script == CJK), self.form, piece_starts)
                # Many short Japanese texts have only characters that Chinese has too.
                codes[CJK] = "ja" if 3 * sizes[found == "ja"].sum() > sizes.sum() else "zh"
            elif self._is_shared(script) and (
                script != LATIN or _RARE_SCRIPT * totals[LATIN] > totals.sum()
            ):
                whole, form = np.array([0, len(places)]), self.form[places]
                margin = _CORPUS_MARGIN if script == LATIN else 1
                evidence = self._evidence(script)
                [code] = evidence.languages(form, whole, np.ones(1, bool), codes[script], margin)
                words = strings.take(self.lower, form).to_pylist()
                codes[script] = _confirmed(str(code), words, script)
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
        # Interned, since a corpus may have a million pieces.
        return Languages(codes, of_word, list(map(sys.intern, of_piece.tolist())))

    def _leading(self, starts: Integers) -> tuple[Integers, Integers]:
        """Each stretch's commonest script, and its words by script unless all are Latin."""
        counts = np.zeros((max([LATIN, *self._present]) + 1, len(starts) - 1), np.int32)
        if len(counts) == 1:
            return counts[LATIN], counts
        for script in self._present:
            counts[script] = _sums(self.size * (self.script == script), self.form, starts)
        # Latin words are common in other scripts' texts, and not the reverse.
        weighted = counts * np.where(np.arange(len(counts)) == LATIN, 4, 5)[:, None]
        return weighted.argmax(axis=0), counts

    def _settle(self, starts: Integers, script: Integers, assumed: Codes, margin: int) -> Codes:
        found = assumed.copy()
        for number in filter(self._is_shared, self._present):
            for code in np.unique(assumed[script == number]).tolist():
                asked = (script == number) & (assumed == code)
                found[asked] = self._evidence(number).languages(
                    self.form, starts, asked, code, margin
                )
        return found

    @staticmethod
    def _is_shared(script: int) -> bool:
        return script == CJK or USUAL_LANGUAGES[script] in ("en", "ru", "fa", "hi")

    def _evidence(self, script: int) -> "_WordEvidence | _CharacterEvidence":
        if script not in self._evidence_by_script:
            in_script = self.script == script
            if script == CJK:
                self._evidence_by_script[script] = _CharacterEvidence(self.forms, in_script)
            else:
                initials = strings.among(self.forms, list(ascii_uppercase.replace("I", "")))
                self._evidence_by_script[script] = _WordEvidence(
                    self.lower, in_script & ~initials, script
                )
        return self._evidence_by_script[script]


def _sums(of_form: np.ndarray, form: Integers, starts: Integers) -> Integers:
    """Add up a value of the forms over each stretch. `starts` bounds the stretches in `form`."""
    totals = np.zeros((len(starts) - 1, *of_form.shape[1:]), np.int32)
    filled = np.flatnonzero(np.diff(starts))
    if len(filled) and of_form.any():
        totals[filled] = np.add.reduceat(of_form.take(form, axis=0), starts[filled], dtype=np.int32)
    return totals


class _WordEvidence:
    """What the common words and distinctive letters among a batch's forms say, in one script."""

    def __init__(self, lower: pa.StringArray, in_script: Booleans, script: int) -> None:
        table = common_words()
        self._columns = np.flatnonzero(table.scripts == script)
        self._codes = [table.codes[column] for column in self._columns]
        row = strings.index_in(lower, table.words)
        accented = strings.matches_beyond_ascii(lower, r"\pL")
        informative = np.flatnonzero(in_script & ((row >= 0) | accented))
        evidence = table.commonness[:, self._columns][row[informative]].astype(np.int16)
        evidence[row[informative] < 0] = 0
        words = strings.take(lower, informative)
        for codes, pattern in _DISTINCTIVE_LETTERS.items():
            if (users := np.isin(self._codes, codes.split())).any():
                evidence[np.ix_(strings.matches(words, pattern), users)] += _LETTER_EVIDENCE
        self._evidence = np.vstack([np.zeros((1, len(self._codes)), np.int16), evidence])
        self._row = np.zeros(len(lower), np.int32)
        self._row[informative] = np.arange(1, len(informative) + 1)

    def languages(
        self, form: Integers, starts: Integers, asked: Booleans, assumed: str, margin: int
    ) -> NDArray[np.str_]:
        """For the stretches that are asked about: `assumed`, unless another leads by `margin`."""
        found = np.full(len(asked), assumed, "U2")
        gain = self._gain(assumed)
        if not gain.any():
            return found[asked]
        sizes = np.diff(starts)
        needed = np.maximum(margin, _LEAST_PER_WORD * sizes)
        # No language can gain more than the best one of each word does, which rules out most.
        best = gain.max(axis=1)[self._row]
        doubtful = asked & (_sums(best, form, starts) >= needed)
        if doubtful.any():
            rows = self._row[form[np.repeat(doubtful, sizes)]]
            stretch = np.repeat(np.arange(doubtful.sum()), sizes[doubtful])
            pairs, counts = np.unique(stretch * len(gain) + rows, return_counts=True)
            stretch, rows = np.divmod(pairs, len(gain))
            # No word counts for more than a twentieth of a text, or "ha ha ha" would be Catalan.
            counts = np.minimum(counts, 1 + sizes[doubtful][stretch] // 20)
            firsts = np.searchsorted(stretch, np.arange(doubtful.sum()))
            totals = np.add.reduceat(gain[rows] * counts[:, None], firsts)
            leaders = np.array(self._codes)[totals.argmax(axis=1)]
            found[doubtful] = np.where(totals.max(axis=1) >= needed[doubtful], leaders, assumed)
        return found[asked]

    def _gain(self, assumed: str) -> NDArray[np.int16]:
        """By form and language, the evidence beyond that for the assumed language."""
        column, evidence = common_words().column(assumed), self._evidence
        if column is not None and column in self._columns:
            itself = self._columns == column
            return np.where(itself, np.int16(-99), evidence - evidence[:, itself])
        # A language that the table lacks would pass for its nearest relative. Only English, which
        # turns up among all of them, may replace it.
        english = np.isin(self._codes, ["en"])
        nearest = evidence[:, ~english].max(axis=1, initial=0)[:, None]
        return np.where(english, evidence - nearest, np.int16(-99))


def _confirmed(code: str, words: list[str], script: int) -> str:
    """A corpus's language, given what `_WordEvidence` made of its words.

    langid (Lui and Baldwin 2012) knows more languages, but loads slowly and errs on short texts.
    It is asked only where the words are not plainly English, Spanish or Persian.
    """
    words = words[:: len(words) // 2000 + 1]
    plainly_english = sum(map(_ONLY_ENGLISH.__contains__, words)) >= 0.05 * len(words)
    if len(words) < _ENOUGH_WORDS or (code == "en" and plainly_english):
        return code
    for tagged in (code, "es") if code == "en" else (code,):
        if tagged in ("en", "es", "fa") and _share(words, tagged) >= _KNOWN_SHARE:
            return tagged
    import py3langid

    found = str(py3langid.classify(" ".join(words))[0])
    if len(found) != 2 or found == code:
        return code
    if code != "en":
        table = common_words()
        column = table.column(found)
        return found if column is None or table.scripts[column] != script else code
    # It also finds a language in a list of names or codes.
    listed = resources.lemma_dictionary(found)
    return found if sum(word in listed for word in words) >= _KNOWN_SHARE * len(words) else code


def _share(words: list[str], code: str) -> float:
    lexicon = resources.tagger(code).features.lexicon.words
    return float(np.mean(strings.index_in(strings.strings(words), lexicon) >= 0))


_OTHER, _SHARED, _CHINESE_ONLY, _JAPANESE_ONLY, _HIRAGANA, _KATAKANA = range(6)


@cache
def _character_kinds() -> NDArray[np.uint8]:
    """By code point. The national character sets show which language uses a Han character."""
    han = "".join(map(chr, range(0x4E00, 0xA000)))

    def held_by(encoding: str) -> Booleans:
        return _code_points(han.encode(encoding, "replace").decode(encoding)) != ord("?")

    # Only the first level of the Japanese set: the second has the old forms that Taiwan uses.
    cells = product(range(0xB0, 0xD0), range(0xA1, 0xFF))
    first_level = "".join(bytes(cell).decode("euc_jp", "ignore") for cell in cells)
    japanese = np.isin(_code_points(han), _code_points(first_level))
    chinese = held_by("gb2312") | held_by("big5")
    kinds = np.zeros(0x10000, np.uint8)
    kinds[0x4E00:0xA000] = np.select(
        [chinese & ~japanese, japanese & ~chinese], [_CHINESE_ONLY, _JAPANESE_ONLY], _SHARED
    )
    kinds[0x3041:0x3097] = _HIRAGANA
    kinds[0x30A1:0x30FB] = kinds[0xFF66:0xFF9E] = _KATAKANA
    return kinds


def _code_points(text: str) -> NDArray[np.uint32]:
    return np.frombuffer(text.encode("utf-32-le"), np.uint32)


class _CharacterEvidence:
    """What the characters of a batch's forms say for Chinese or for Japanese."""

    def __init__(self, forms: pa.StringArray, in_script: Booleans) -> None:
        runs = strings.take(forms, np.flatnonzero(in_script)).to_pylist()
        kinds = _character_kinds().take(_code_points("".join(runs)), mode="clip")
        owner = np.repeat(np.flatnonzero(in_script), strings.lengths(runs))
        self._counts = np.bincount(owner * 6 + kinds, minlength=6 * len(forms)).reshape(-1, 6)

    def languages(
        self, form: Integers, starts: Integers, asked: Booleans, assumed: str, margin: int
    ) -> NDArray[np.str_]:
        """As `_WordEvidence.languages`. Without a margin, one character may decide."""
        counts = _sums(self._counts, form, starts)[asked].T
        size, chinese = counts[_SHARED:].sum(axis=0), counts[_CHINESE_ONLY]
        kana = counts[_HIRAGANA] + counts[_KATAKANA]
        japanese = kana + counts[_JAPANESE_ONLY]
        # Chinese quotes a name in katakana and borrows の, but has none of Japanese's grammar.
        grammar = (kana > 0) & (counts[_HIRAGANA] + counts[_JAPANESE_ONLY] >= 2)
        is_japanese = (grammar | (not margin)) & (japanese > 2 * chinese) & (10 * japanese >= size)
        is_japanese |= 3 * kana > 2 * size
        is_chinese = (chinese > np.maximum(japanese, 1)) | ((size >= 30) & (20 * japanese < size))
        return np.select([is_japanese, is_chinese], ["ja", "zh"], assumed)
