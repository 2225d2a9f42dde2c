"""Find where running text defines an abbreviation: "long form (LF)" or "LF (long form)"."""

import re
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from semnet.terms.entries import Restatement, Words
from semnet.terms.variants.abbreviations import SHORT, is_short, long_form_size, short_key
from semnet.text import strings
from semnet.text.joining import covered
from semnet.text.languages import get_language
from semnet.text.scripts import is_unspaced
from semnet.text.tags import tag_mask
from semnet.text.tokens import NOTHING, PUNCTUATION, Integers, TaggedWords

_BRACKETED = re.compile(rb"\([^()\n]{2,124}\)")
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
    # The full-width brackets of Chinese become plain ones, with as many bytes.
    plain = words.text.replace("（".encode(), b"(  ").replace("）".encode(), b"  )")
    spans = np.array([found.span() for found in _BRACKETED.finditer(plain)]).reshape(-1, 2)
    spans = np.searchsorted(words.start, spans)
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
