"""One style of capitals for keywords: lower case, but for the corpus's names and acronyms."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from functools import partial
from itertools import pairwise
from operator import attrgetter
from typing import NamedTuple

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import regex

from semnet.batches import Annotated
from semnet.text import strings
from semnet.text.tokens import NOTHING, PARAGRAPH, Booleans, Integers, TaggedWords, unit_numbers

_WORD = regex.compile(r"[\p{L}\p{M}\p{N}]+(?:['’\-&][\p{L}\p{M}\p{N}]+)*")
_TITLE_CASE = regex.compile(r"(?<![\p{L}\p{N}])\p{Lu}\p{Ll}+(?![\p{L}\p{N}])")
_NAME_SHARE = 0.8
"""Of its uses, a name has its capital in this share at least."""
_LONGEST_ACRONYM = 6

Uses = Counter[str]
"""The spellings of words, and of two in a row, where their capitals were the writer's choice."""
_NONE: Uses = Counter()


class _Wanted(NamedTuple):
    """What the keywords hold, in lower case. A corpus has far more pairs of these words."""

    words: pa.StringArray
    pairs: Integers
    """Each two in a row, as the first's index times the number of words plus the second's."""

    @classmethod
    def of(cls, keywords: Iterable[str]) -> "_Wanted":
        split = list(map(_WORD.findall, keywords))
        index = {word: at for at, word in enumerate(sorted(set().union(*split)))}
        pairs = [index[a] * len(index) + index[b] for words in split for a, b in pairwise(words)]
        return cls(strings.strings(list(index)), np.unique(np.array(pairs, np.int64)))


def count_capitals(keywords: Annotated, text: Annotated | None) -> dict[str, Uses]:
    """The spellings of each word of the keywords, and of each two in a row, by their lower case."""
    forms = keywords.store.map(attrgetter("forms"), "Counting")
    wanted = _Wanted.of(map(str.lower, pc.unique(pa.chunked_array(forms)).to_pylist()))
    uses: Uses = Counter()
    for annotated, count in ((keywords, _in_keywords), (text, _in_text)):
        if annotated:
            uses += annotated.store.reduce(partial(count, wanted=wanted), _merge, "Counting")
    spellings: dict[str, Uses] = {}
    for spelling, times in sorted(uses.items()):
        if (key := spelling.lower()) not in spellings:
            spellings[key] = Counter()
        spellings[key][spelling] = times
    return spellings


def restyled(spellings: Mapping[str, Uses], own: Collection[str], labels: list[str]) -> list[str]:
    """Each label depends on the corpus alone. The user's `own` stay as they were written."""
    return [label if label in own else _restyled(label, spellings) for label in labels]


def _restyled(label: str, spellings: Mapping[str, Uses]) -> str:
    words = _WORD.findall(label)
    is_shouted = label.isupper() and any(
        len(word) > (_LONGEST_ACRONYM if len(words) == 1 else 4) and word.isalpha()
        for word in words
    )

    def spelled(at: int) -> str:
        word, uses = words[at], Counter[str]()
        # "States" is a name beside "United", and seldom elsewhere.
        for first in range(max(at - 1, 0), min(at + 1, len(words) - 1)):
            for pair, count in spellings.get(
                " ".join(words[first : first + 2]).lower(), _NONE
            ).items():
                uses[pair.split(" ")[at - first]] += count
        uses = uses or spellings.get(word.lower(), _NONE)
        if word.isupper():
            if word in uses or not (is_shouted or (label.isupper() and uses)):
                return word
            plain = word.lower()
        else:
            plain = _TITLE_CASE.sub(lambda part: part[0].lower(), word)
        named = {one: count for one, count in uses.items() if one != one.lower()}
        least = max(_NAME_SHARE * uses.total(), 2 if word.islower() else 1)
        return max(named, key=named.__getitem__) if sum(named.values()) >= least else plain

    respelled = map(spelled, range(len(words)))
    return _WORD.sub(lambda _: next(respelled), label)


def _in_text(words: TaggedWords, wanted: _Wanted) -> Uses:
    """Inside the sentences of paragraphs that are mostly in lower case, as a heading is not."""
    is_lower = strings.matches(words.forms, r"^\p{Ll}").take(words.form)
    is_plain = _mostly(is_lower, unit_numbers(words.boundary, PARAGRAPH))
    is_free = is_plain & (words.boundary == NOTHING)
    return _uses(words.forms, words.form, is_free, is_free, wanted)


def _in_keywords(tokens: TaggedWords, wanted: _Wanted) -> Uses:
    """In records whose keywords mostly start in lower case, and in "hidden Markov model"."""
    is_lower = strings.matches(tokens.forms, r"^\p{Ll}").take(tokens.form)
    is_plain = _mostly(is_lower, tokens.documents.of_tokens())
    # Writers give a capital to the start of a list, and to that of "Power amplifier".
    is_plain &= is_lower | (tokens.boundary < PARAGRAPH)
    is_plain &= is_lower | ~strings.matches(tokens.forms, r"^\S+ \p{Ll}").take(tokens.form)
    in_sentence_case = strings.matches(tokens.forms, r" \p{Lu}.* \p{Ll}{5}").take(tokens.form)
    places = np.flatnonzero(is_plain | in_sentence_case)
    lists = pc.utf8_split_whitespace(strings.take(tokens.forms, tokens.form[places]))
    forms, form = strings.encode(pc.list_flatten(lists))
    keyword = strings.integers(pc.list_parent_indices(lists))
    goes_on = np.diff(keyword, prepend=-1) == 0
    return _uses(forms, form, goes_on | is_plain[places][keyword], goes_on, wanted)


def _mostly(flags: Booleans, unit: Integers) -> Booleans:
    return (2 * np.bincount(unit, flags) > np.bincount(unit)).take(unit)


def _uses(
    forms: pa.StringArray, form: Integers, is_free: Booleans, goes_on: Booleans, wanted: _Wanted
) -> Uses:
    word = strings.index_in(pc.utf8_lower(forms), wanted.words).take(form)
    counts = (word >= 0) & is_free
    seconds = np.flatnonzero(counts[1:] & counts[:-1] & goes_on[1:]) + 1
    pair = word[seconds - 1].astype(np.int64) * len(wanted.words) + word[seconds]
    seconds = seconds[pd.Index(pair).isin(wanted.pairs)]
    singles = pd.Series(form[counts]).value_counts(sort=False)
    pairs = pd.Series(form[seconds - 1].astype(np.int64) * len(forms) + form[seconds])
    pairs = pairs.value_counts(sort=False)
    halves = [strings.take(forms, half) for half in np.divmod(pairs.index.to_numpy(), len(forms))]
    spellings = strings.take(forms, singles.index.to_numpy()), strings.spaced(halves)
    uses: Uses = Counter()
    for texts, times in zip(spellings, (singles, pairs), strict=True):
        uses.update(dict(zip(texts.to_pylist(), times.tolist(), strict=True)))
    return uses


def _merge(parts: list[Uses]) -> Uses:
    merged: Uses = Counter()
    for part in parts:
        merged.update(part)
    return merged
