"""Whether words spell out an abbreviation, and where running text defines one.

A definition is a bracket whose letters match the words beside it, as in Schwartz and Hearst (2003).
"""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping
from difflib import SequenceMatcher
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from semnet.terms.entries import Restatement, Words
from semnet.terms.speller import Speller, key_of
from semnet.text import strings
from semnet.text.joining import covered
from semnet.text.languages import get_language
from semnet.text.scripts import is_unspaced
from semnet.text.tokens import NOTHING, PUNCTUATION, Integers, TaggedWords, tag_mask

SMALL_WORDS = frozenset(
    "of and the for in on to a an at by with de del la las los el y e en para por".split()
)
SHORT = r"^(?:[A-Za-z0-9&-]*[A-Z]){2}[A-Za-z0-9&-]*$"
"""What an abbreviation looks like: it has two capitals."""
_LONGEST_SHORT = 10
_LONGEST_LABEL = 45
# The share of an abbreviation's definitions that makes the others typos, or other wordings.
_NEARLY_ALL, _MOST = 0.95, 0.75


@lru_cache(maxsize=20_000)
def short_key(short: str) -> str:
    """Equal for LLM, LLMs and llm, but not LMS."""
    return re.sub(r"(?<=[A-Z0-9])'?s$|-", "", short).lower()


@lru_cache(maxsize=20_000)
def is_short(word: str) -> bool:
    fits = len(word) <= _LONGEST_SHORT and re.match(SHORT, word) is not None
    return fits and word not in ("II", "III")


def long_form_size(short: str, words: list[str]) -> int:
    """How many of the last lower-case words spell the abbreviation out; 0 if they don't."""
    letters = _letters(short)
    opening = letters[:1], "ex"
    most = min(len(words), len(letters) + 4)
    sizes = [size for size in range(1, most + 1) if words[-size].startswith(opening)]
    for loosely in (False, True):
        for size in sizes:
            if _is_long_form(short, tuple(words[-size:]), loosely):
                return size
    return 0


@lru_cache(maxsize=20_000)
def _letters(short: str) -> str:
    return re.sub("[^a-z]", "", short_key(short))


@lru_cache(maxsize=20_000)
def _is_long_form(short: str, run: tuple[str, ...], loosely: bool) -> bool:
    key, letters, text = short_key(short), _letters(short), " ".join(run)
    if SMALL_WORDS & {run[0], run[-1]} or key in run or len(text) < 2 * len(letters):
        return False
    parts = [
        (part, part in SMALL_WORDS or not part[:1].isalpha() or at > 0)
        for word in run
        for at, part in enumerate(word.split("-"))
    ]
    if not _spells(parts, letters, loosely):
        return False
    # A number belongs to the long form too, or GPT-4 would be any GPT. In D2D it is a word.
    numbers = re.findall(r"\d+", re.sub("(?<=[a-z])[24](?=[a-z])", "", key))
    return all(number in text for number in numbers)


def _spells(parts: list[tuple[str, bool]], letters: str, loosely: bool) -> bool:
    """Each part gives its initial unless it is optional, and `loosely` further letters too."""
    used = {0}
    for part, optional in parts:
        after = set(used) if optional else set()
        for count in used:
            if letters[count : count + 1] in (part[:1], "x" if part.startswith("ex") else None):
                after.add(count := count + 1)
                for letter in part[1:] if loosely else "":
                    if letters[count : count + 1] == letter:
                        after.add(count := count + 1)
        used = after
    return len(letters) in used


def is_better_known(short: str, long: str, times_as_common: float) -> bool:
    """Whether the abbreviation is the better label, as ChatGPT, COVID-19, BERT and WiFi are."""
    if len(long) > _LONGEST_LABEL or re.search(r"[a-z]{3}|-\d", short):
        return True
    small_letters = sum(map(str.islower, short.removesuffix("s")))
    return small_letters > 0 and times_as_common >= (5 if small_letters == 1 else 1.5)


class Meanings:
    """Decides from a corpus's definitions, which are counted pairs of short and long form."""

    def __init__(self, defined: Mapping[tuple[str, str], int], speller: Speller) -> None:
        longs = sorted({long for _, long in defined})
        self._parts = dict(
            zip(
                longs,
                speller.parts([re.sub(r"[,/]|\s&", " ", long) for long in longs]),
                strict=True,
            )
        )
        self._spelled_out: dict[str, list[str]] = {}
        self._same: dict[str, str] = {}
        # A long form may hold another abbreviation, as in "generative AI (GenAI)".
        for _ in range(2):
            self._decide(defined)

    def of_short(self, short: str) -> str | None:
        """The key of what an abbreviation means, if the corpus defines it in one way."""
        parts = self._spelled_out.get(short_key(short))
        return None if parts is None else self.key(parts)

    def of_long(self, long: str) -> str:
        return self.key(self._parts[long])

    def key(self, parts: list[str]) -> str:
        """A key that is the same whether the abbreviations among the parts are spelled out."""
        key = key_of(self._spell_out(parts))
        while key in self._same:
            key = self._same[key]
        return key

    def wordings(self) -> dict[tuple[str, ...], str]:
        """The long forms with their keys, also with an abbreviation for some of their words."""
        shorts = {tuple(parts): short for short, parts in sorted(self._spelled_out.items())}
        found = {}
        for parts in self._parts.values():
            full = self._spell_out(parts)
            found[tuple(parts)] = found[tuple(full)] = key = self.key(parts)
            for start in range(len(full)):
                for end in range(start + 2, len(full) + bool(start)):
                    if short := shorts.get(tuple(full[start:end])):
                        found.setdefault((*full[:start], short, *full[end:]), key)
        return found

    def _spell_out(self, parts: list[str]) -> list[str]:
        if len(parts) == 1:
            return parts
        return [word for part in parts for word in self._spelled_out.get(part, [part])]

    def _decide(self, defined: Mapping[tuple[str, str], int]) -> None:
        by_short: dict[str, Counter[str]] = defaultdict(Counter)
        overall: Counter[str] = Counter()
        parts_of: dict[str, list[str]] = {}
        for (short, long), count in sorted(defined.items()):
            parts = self._spell_out(self._parts[long])
            parts_of.setdefault(key := key_of(parts), parts)
            by_short[short_key(short)][key] += count
            overall[key] += count
        self._spelled_out, self._same = {}, {}
        for short, counts in by_short.items():
            best = min(counts, key=lambda key: (-counts[key], key))
            alike = [key for key in counts if _are_alike(parts_of[key], parts_of[best])]
            head = min(alike, key=lambda key: (-overall[key], key))
            self._same |= {key: head for key in alike if key != head}
            words = set(parts_of[best]) - SMALL_WORDS
            related = all(words.intersection(parts_of[key]) for key in counts if key not in alike)
            if sum(map(counts.__getitem__, alike)) >= counts.total() * (
                _MOST if related else _NEARLY_ALL
            ):
                self._spelled_out[short] = parts_of[best]


def _are_alike(first: list[str], second: list[str]) -> bool:
    """The same but for small words, endings and typos: "strength indicator" or "indication"."""
    first, second = (
        [part for part in parts if part not in SMALL_WORDS] for parts in (first, second)
    )
    if not "".join(first + second).isascii() and len(first) == len(second) == 1:
        return first[0].removesuffix("技术") == second[0].removesuffix("技术")
    if len(first) != len(second):
        return SequenceMatcher(None, "".join(first), "".join(second)).ratio() >= 0.92
    return all(
        one[:7] == other[:7] or SequenceMatcher(None, one, other).ratio() >= 0.9
        for one, other in zip(first, second, strict=True)
    )


_LONGEST_BRACKET = 125
"""In bytes."""
_WORDS_BEFORE = 12
_HIRAGANA = re.compile("[\u3041-\u3096]")
_LEADING_VERBS = frozenset(
    "探讨 利用 使用 采用 运用 基于 提出 介绍 构建 结合 引入 借助 包括 成为 推动".split()
)


class Definition(NamedTuple):
    short: str
    long: str
    """As it is written."""
    words: Words
    """Those of the long form."""
    restatement: Restatement


class _Word(NamedTuple):
    cased: str
    lower: str
    marked: bool
    names_thing: bool


def find_definitions(words: TaggedWords) -> dict[Definition, list[str]]:
    """Each definition, with the id of the document each time that it is given."""
    spans = np.searchsorted(words.start, _round_brackets(words.text))
    spans = spans[(spans[:, 0] > 0) & (spans[:, 0] < spans[:, 1])]
    spans = spans[words.boundary[spans[:, 0]] == PUNCTUATION]
    places = np.column_stack([spans[:, 0] - 1, spans[:, 0], spans[:, 1] - 1])
    looks_short = strings.matches(strings.take(words.folded, words.form[places.ravel()]), SHORT)
    spans = spans[looks_short.reshape(-1, 3).any(axis=1)]
    if not len(spans):
        return {}
    sentences = np.append(0, np.flatnonzero(words.boundary > PUNCTUATION))
    firsts = sentences[np.searchsorted(sentences, spans[:, 0]) - 1]
    firsts = np.maximum(firsts, spans[:, 0] - _WORDS_BEFORE)
    places = np.flatnonzero(covered(firsts, spans[:, 1] - firsts, len(words)))
    nearby = _words_at(words, places)
    starts, ends = words.start[places].tolist(), words.end(places).tolist()
    documents = np.searchsorted(words.documents.starts, spans[:, 0], "right") - 1
    bounds = np.searchsorted(places, [firsts, *spans.T]).tolist()
    definitions: dict[Definition, list[str]] = {}
    for first, opening, closing, document in zip(*bounds, documents.tolist(), strict=True):
        near, bracket = nearby[first:closing], opening - first
        if found := _defined(near, bracket):
            short, long, repeated = found
            text = words.text[starts[first + long.start] : ends[first + long.stop - 1]]
            at, stop = min(long.start, repeated.start), max(long.stop, repeated.stop)
            long = range(long.start - at, long.stop - at)
            repeated = range(repeated.start - at, repeated.stop - at)
            whole = tuple(near[at:stop])
            if definition := _definition(short, text, whole, bracket - at, long, repeated):
                definitions.setdefault(definition, []).append(words.documents.ids[document])
    return definitions


def _round_brackets(text: bytes) -> Integers:
    """The offsets of each opening and its closing, with no bracket or paragraph's end between."""
    openings, closings, line_feeds = (strings.places_of(text, it) for it in ("(（", ")）", "\n"))
    marks = np.sort(np.concatenate([openings, closings, line_feeds]))
    following = marks[np.searchsorted(marks, openings) + 1]
    is_pair = np.isin(following, closings) & (following - openings <= _LONGEST_BRACKET)
    return np.column_stack([openings, following])[is_pair]


def _words_at(words: TaggedWords, places: Integers) -> list[_Word]:
    names_thing = tag_mask(["NOUN", "PROPN", "VERB", "ADJ", "X"])[words.tag[places]]
    kinds = words.form[places].astype(np.int64) * 4 + (words.boundary[places] > NOTHING) * 2
    kinds, kind = np.unique(kinds + names_thing, return_inverse=True)
    cased, lower = (strings.take(s, kinds // 4).to_pylist() for s in (words.folded, words.lower))
    distinct = list(map(_Word, cased, lower, (kinds & 2 > 0).tolist(), (kinds & 1 > 0).tolist()))
    return list(map(distinct.__getitem__, kind.tolist()))


@lru_cache(maxsize=20_000)  # The papers of one field define the same few terms.
def _definition(
    short: str, written: bytes, words: tuple[_Word, ...], bracket: int, long: range, repeated: range
) -> Definition | None:
    if re.search('[()（）;:"“”]', text := written.decode()):
        return None
    whole = _sequence(words, range(len(words)))
    restatement = Restatement(whole, bracket, repeated.start, len(repeated))
    return Definition(short, " ".join(text.split()), _sequence(words, long), restatement)


def _sequence(near: tuple[_Word, ...], places: range) -> Words:
    return tuple((near[at].lower, near[at].marked and at > places.start) for at in places)


def _defined(near: list[_Word], bracket: int) -> tuple[str, range, range] | None:
    """The abbreviation, the places of its long form, and those that only say the same again."""
    before, inside = near[:bracket], near[bracket:]
    clause = next((at for at, word in enumerate(inside) if at and word.marked), len(inside))
    opening = [word.lower for word in inside[:clause]]
    if is_unspaced(before[-1].lower * 2):
        # Also with the English words first: 人工智能(artificial intelligence, AI).
        short = inside[-1].cased
        is_whole = len(inside) == 1 or long_form_size(short, opening) == len(inside) - 1
        if is_short(short) and is_whole and (size := _unspaced_size(short, before)):
            return short, range(bracket - size, bracket), range(bracket, len(near))
    short = inside[0].cased
    if (
        clause == 1
        and is_short(short)
        and (size := long_form_size(short, [w.lower for w in before]))
    ):
        return short, range(bracket - size, bracket), range(bracket, bracket + 1)
    if is_short(short := before[-1].cased):
        size = max(long_form_size(short, opening), _unspaced_size(short, inside[:clause]))
        if size == clause:
            return short, range(bracket, bracket + clause), range(bracket - 1, bracket)
    return None


def _unspaced_size(short: str, words: list[_Word]) -> int:
    """Chinese has no initials to go by, but has a word of two or three characters for each."""
    letters = short_key(short)
    wanted = len(letters) + (words[-1].lower == "技术" and not letters.endswith("t"))
    stopwords = get_language("zh").stopwords | _LEADING_VERBS
    size = found = 0
    for back, word in enumerate(reversed(words), 1):
        if word.lower in ("与", "和") and found and not word.marked:
            continue
        if not (is_unspaced(word.lower * 2) and word.names_thing) or word.lower in stopwords:
            break
        if _HIRAGANA.search(word.lower):  # It writes Japanese verbs and particles.
            break
        size, found = back, found + max(len(word.lower) // 2, 1)
        if word.marked or found >= wanted:
            break
    return size if short.removesuffix("s").isupper() and found >= max(wanted - 1, 2) else 0
