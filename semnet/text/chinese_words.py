"""Find the Chinese words that jieba's dictionary lacks, among the pieces that it cut them into.

A run of pieces is a word where writers put it in quotation or title marks, or where one piece is
seldom seen outside it (cohesion) and the run itself has changing neighbours. Two words that both
stand on their own are left as they are: they are a phrase.
"""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import pyarrow.compute as pc

from semnet.text import strings
from semnet.text.folding import simplify
from semnet.text.joining import Sequences
from semnet.text.languages import get_language
from semnet.text.languages.base import Dictionary
from semnet.text.scripts import HAN
from semnet.text.tokens import TAG, Booleans, Integers, tag_mask

OPENERS, CLOSERS = '"＂“‘「『《〈', '"＂”’」』》〉'
Clause = tuple[str, str, bool, bool]
"""Its spaced words, their tag codes as characters, whether it is quoted, and with a final +."""

_LEAST_USES = 3
_LONGEST, _LONGEST_QUOTED = 4, 6  # characters
_COHESION = 0.6
"""The share of a bound piece's uses that must lie in the word."""
_ASSOCIATION = 50
"""How many times more often than by chance the pieces must meet."""
_FIXED_NEIGHBOUR = 0.7
"""A character that stands beside this share of a run's uses belongs to it."""
_QUOTED_SHARE = 0.3
_DIGITS = "一二三四五六七八九"
_NUMERALS = f"{_DIGITS}十百千万亿两零〇几数"
_GRAMMAR = ("PART", "ADP", "CCONJ", "PRON", "AUX", "INTJ")


@dataclass(frozen=True)
class FoundWord:
    parts: tuple[str, ...]
    tag: int
    spaced: bool = False
    has_plus: bool = False
    """It ends in a plus sign, as 互联网+ does."""


def find_chinese_words(clauses: Counter[Clause], dictionary: Dictionary) -> list[FoundWord]:
    if not clauses:
        return []
    pieces = _Pieces(sorted(clauses))
    found = [*_quoted(clauses, pieces), *pieces.cohesive(), *pieces.numbered()]
    given = set(simplify([term for term, _ in dictionary]))
    distinct = {(word.parts, word.has_plus): word for word in reversed(found)}
    words = [word for word in distinct.values() if given.isdisjoint(word.parts)]
    # Of two that start alike and have as many parts, the earlier is preferred.
    return sorted(words, key=lambda word: (not word.has_plus, word.parts))


class _Pieces:
    """The pieces of the distinct clauses, so that a repeated formula counts once."""

    def __init__(self, clauses: list[Clause]) -> None:
        # An empty piece stands before and after each clause.
        spaced = " " + "  ".join(clause[0] for clause in clauses) + " "
        split = pc.split_pattern(strings.strings([spaced]), " ").flatten()
        self.forms, self.piece = strings.encode(split)
        tags = "\0" + "\0".join(clause[1] for clause in clauses) + "\0"
        self.tag = np.frombuffer(tags.encode(), np.uint8)
        self.spellings: list[str] = self.forms.to_pylist()
        self.uses = np.bincount(self.piece)
        self.length = strings.integers(pc.utf8_length(self.forms))
        self.is_han = strings.matches(self.forms, f"^[{HAN}]")
        self.is_stopword = strings.among(self.forms, get_language("zh").stopwords)

    def runs(self, size: int, usable: Booleans) -> tuple[Integers, Integers, Integers, Integers]:
        """Runs of usable pieces: each one's start and kind, and each kind's first and count."""
        fits = np.lib.stride_tricks.sliding_window_view(usable, size).all(axis=1)
        starts = np.flatnonzero(fits)
        kind = np.zeros(len(starts), np.int64)
        for step in range(size):
            keys = kind * len(self.forms) + self.piece[starts + step]
            _, firsts, kind, counts = np.unique(keys, True, True, True)
        return starts, kind, starts[firsts], counts

    def parts(self, start: int, size: int) -> tuple[str, ...]:
        return tuple(self.spellings[piece] for piece in self.piece[start : start + size])

    def cohesive(self) -> Iterator[FoundWord]:
        pairs = list(self._cohesive(2))
        yield from pairs
        # 蚁群算法 is a phrase, once 蚁群 is a word.
        known = {word.parts for word in pairs}
        for word in self._cohesive(3):
            if known.isdisjoint([word.parts[:2], word.parts[1:]]):
                yield word

    def _cohesive(self, size: int) -> Iterator[FoundWord]:
        # A letter, or a code such as 5G, counts as one character.
        is_code = strings.matches(self.forms, r"^\d?[a-z]$")
        length = np.where(is_code, 1, self.length)
        stopped = self.is_stopword & ~is_code
        numeral = strings.matches(self.forms, f"^[{_NUMERALS}]+$")
        usable = ((self.is_han | is_code) & ~stopped & ~numeral)[self.piece]
        # A name takes no ending: 玄德公 is 玄德.
        usable &= ~(tag_mask([*_GRAMMAR, "PROPN"])[self.tag] & (length > 1)[self.piece])

        starts, kind, firsts, counts = self.runs(size, usable)
        places = firsts[:, None] + np.arange(size)
        pieces, tags = self.piece[places], self.tag[places]
        shares = counts[:, None] / self.uses[pieces]
        # The halves of a numbered slogan, such as 一带一路, are no free words either.
        is_slogan = strings.matches(self.forms, f"^[{_NUMERALS}].$")[pieces].all(axis=1)
        is_bound = (length[pieces] == 1) | is_slogan[:, None]
        chance = self.uses[pieces].max(axis=1) / len(self.piece)
        is_word = (
            (counts >= np.where(is_code[pieces].any(axis=1), 2, _LEAST_USES))
            & (length[pieces].sum(axis=1) <= _LONGEST)
            & self.is_han[pieces].any(axis=1)
            & (is_bound & (shares >= _COHESION)).any(axis=1)
            & (shares.max(axis=1) >= np.minimum(_ASSOCIATION * chance, 1))
            & (is_slogan | ~(tags == TAG["NUM"]).all(axis=1))
            & ~((tags[:, 0] == TAG["ADV"]) & (tags[:, 1] == TAG["NUM"]))
        )
        for neighbours in (self.piece[starts - 1], self.piece[starts + size]):
            single = ((length == 1) & ~stopped)[neighbours]
            commonest = _commonest(kind[single], neighbours[single], len(counts))
            is_word &= commonest < np.maximum(_FIXED_NEIGHBOUR * counts, 2)
        for number in np.flatnonzero(is_word).tolist():
            yield FoundWord(self.parts(firsts[number], size), _tag(tags[number]))

    def numbered(self) -> Iterator[FoundWord]:
        """Names such as 十三五, and words whose number jieba cut in two (二十国集团)."""
        digit = strings.matches(self.forms, f"^[{_DIGITS[1:]}]$")[self.piece]
        tens = strings.matches(self.forms, "^十[^分足字佳余多几].+")[self.piece]
        tens &= tag_mask(["NOUN", "PROPN"])[self.tag]
        for start in np.flatnonzero(digit[:-1] & tens[1:]).tolist():
            yield FoundWord(self.parts(start, 2), TAG["NOUN"])

        numeral = strings.matches(self.forms, f"^[{_DIGITS}十]+$")
        counted = (self.tag == TAG["NUM"]) | (self.length == 1)[self.piece]
        counted &= ~self.is_stopword[self.piece]
        for size in (1, 2):
            starts, kind, firsts, counts = self.runs(size, numeral[self.piece])
            # 十五六岁 is an age.
            counting = np.bincount(kind, counted[starts + size], len(counts))
            for first in firsts[(counts >= 2) & (3 * counting < counts)].tolist():
                parts = self.parts(first, size)
                if re.fullmatch(f"(?!一九)[{_DIGITS}十][{_DIGITS}]{{2}}", "".join(parts)):
                    yield FoundWord(parts, TAG["PROPN"])


def _commonest(kind: Integers, values: Integers, kinds: int) -> Integers:
    """For each kind, how often its commonest value occurs."""
    size = values.max(initial=0) + 1
    pairs, counts = np.unique(kind * size + values, return_counts=True)
    most = np.zeros(kinds, np.int64)
    np.maximum.at(most, pairs // size, counts)
    return most


def _tag(tags: Integers) -> int:
    """A word that starts with a surname is a name, and one of verbs is a verb."""
    if tags[0] == TAG["PROPN"]:
        return TAG["PROPN"]
    return TAG["VERB" if tag_mask(["VERB", "ADV"])[tags].all() else "NOUN"]


def _quoted(clauses: Counter[Clause], pieces: _Pieces) -> Iterator[FoundWord]:
    stopwords = get_language("zh").stopwords
    is_short = re.compile(f"(?=.*[{HAN}]).{{2,{_LONGEST_QUOTED}}}").fullmatch
    quoted: Counter[tuple[tuple[str, ...], bool]] = Counter()
    for (spaced, tags, is_quoted, has_plus), count in clauses.items():
        if is_quoted and is_short(spaced.replace(" ", "")):
            parts = tuple(spaced.split(" "))
            # “好的” is something said, and “先锋黄盖” must not hide its name.
            is_speech = not stopwords.isdisjoint({parts[0], parts[-1]} - {"一"})
            names = (
                len(p) > 1 and ord(t) == TAG["PROPN"] for p, t in zip(parts, tags, strict=True)
            )
            is_cut_up = len(parts) > 1 or ord(tags) == TAG["NUM"]
            if has_plus or (is_cut_up and not is_speech and not any(names)):
                quoted[parts, has_plus] += count
    numbers = {spelling: number for number, spelling in enumerate(pieces.spellings)}
    sequences = [[(numbers[part], False) for part in parts] for parts, _ in quoted]
    _, which = Sequences(sequences).find(pieces.piece, np.zeros(len(pieces.piece), np.uint8))
    unquoted = np.bincount(which, minlength=len(quoted)) - 1
    for ((parts, has_plus), count), others in zip(quoted.items(), unquoted.tolist(), strict=True):
        if has_plus or count >= max(2 - others, _QUOTED_SHARE * (count + others)):
            yield FoundWord(parts, TAG["NOUN"], has_plus=has_plus)
