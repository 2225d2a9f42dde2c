"""Find what is negated, by each language's rules, and make it a term of its own."""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from semnet.batches import Batch, Prepared
from semnet.counting.terms import spellings
from semnet.terms.speller import Speller
from semnet.text import strings
from semnet.text.joining import join, leftmost_longest
from semnet.text.languages import get_language
from semnet.text.languages.base import Negator
from semnet.text.tokens import NOTHING, Booleans, Integers, TaggedWords, Tokens, tag_mask

_REACH = 6
"""In words."""
_PASSED = tag_mask(["ADV", "AUX"])


class Negations(NamedTuple):
    """The places of negators and of the words that they negate."""

    negator: Integers
    head: Integers
    rule: Integers
    rules: list[Negator]


def find_negations(words: TaggedWords) -> Negations:
    found: list[Integers] = [np.zeros((3, 0), np.int64)]
    rules: list[Negator] = []
    for number, code in enumerate(words.language_codes):
        if not (negators := get_language(code).negators):
            continue
        anyone = "|".join(rule.words for rule in negators)
        free = np.flatnonzero(strings.matches(words.lower, f"^(?:{anyone})$").take(words.form))
        free = free[words.language[free] == number]
        for rule in negators:
            places, heads = _negated_by(words, free[_are(words, free, rule.words)], rule)
            free = np.delete(free, np.searchsorted(free, places))
            while len(places):
                found.append(np.stack([places, heads, np.full(len(heads), len(rules))]))
                places, heads = _carried_on(words, heads, rule)
            rules.append(rule)
    negator, head, rule_number = np.concatenate(found, axis=1)
    return Negations(negator, head, rule_number, rules)


def _are(words: TaggedWords, places: Integers, pattern: str) -> Booleans:
    if not pattern or not len(places):
        return np.zeros(len(places), bool)
    forms, form = np.unique(words.form[places], return_inverse=True)
    return strings.matches(strings.take(words.lower, forms), f"^(?:{pattern})$")[form]


def _in_clause(words: TaggedWords, places: Integers, step: int) -> Booleans:
    """Whether the next word in this direction exists, with no punctuation in between."""
    later = places + (step > 0)
    exists = (later > 0) & (later < len(words))
    return exists & (words.boundary.take(later, mode="clip") == NOTHING)


def _negated_by(words: TaggedWords, places: Integers, rule: Negator) -> tuple[Integers, Integers]:
    """Those of the negators that have a word to negate, and those words."""
    wanted = tag_mask(rule.negates.split())
    heads = np.where(wanted[words.tag[places]] & (rule.looks == 0), places, -1)
    rows, at = np.arange(len(places)), places
    for _ in range(_REACH if rule.looks else 0):
        onward = _in_clause(words, at, rule.looks)
        rows, at = rows[onward], at[onward] + rule.looks
        fits = wanted[words.tag[at]]
        heads[rows[fits]] = at[fits]
        onward = _are(words, at, rule.over) | (_PASSED[words.tag[at]] & ~fits)
        rows, at = rows[onward], at[onward]
    places, heads = places[heads >= 0], heads[heads >= 0]
    # 干净不干净 asks a question.
    valid = ~_in_clause(words, places, -1) | (words.form[places - 1] != words.form[heads])
    valid |= rule.looks < 1
    if len(places) and (rule.unless or rule.only_if):
        wording = _wording(words, np.minimum(places, heads), np.maximum(places, heads))
        valid &= strings.matches(wording, rule.only_if)
        if rule.unless:
            valid &= ~strings.matches(wording, rule.unless)
    return places[valid], heads[valid]


def _wording(words: TaggedWords, first: Integers, last: Integers) -> pa.StringArray:
    """These runs and their neighbours in the clause, with a space on both sides of each word."""
    first, last = first - _in_clause(words, first, -1), last + _in_clause(words, last, 1)
    sizes = last - first + 1
    lower = strings.take(words.lower, words.form[strings.ranges(first, sizes)])
    runs = pa.ListArray.from_arrays(strings.offsets_of(sizes).astype(np.int32), lower)
    return pc.binary_join_element_wise("", pc.binary_join(runs, " "), "", " ")


def _carried_on(words: TaggedWords, heads: Integers, rule: Negator) -> tuple[Integers, Integers]:
    """As in "not clean or quiet", where the conjunction stands for the negator."""
    places = heads[_in_clause(words, heads, 1)] + 1
    places, heads = _negated_by(words, places[_are(words, places, rule.carried_by)], rule)
    alike = words.tag[heads] == words.tag[places - 1]
    return places[alike], heads[alike]


def negate(
    tokens: Tokens,
    words: TaggedWords,
    listed: Mapping[str, tuple[str, str]],
    sought: frozenset[str] = frozenset(),
) -> Tokens:
    """Join each negator and its word. `tokens` are those of `words`, after the user's lists.

    `listed` has the lists' entries in lower case, each as written and with its term, if any.
    Given `sought`, only those terms are made, from a word in any of its forms.
    """
    found = find_negations(words)
    negator, head = (
        np.searchsorted(tokens.start, words.start[places], "right") - 1
        for places in (found.negator, found.head)
    )
    # Where a list has made a term of the negator, or a name of the word, that stands.
    valid = (tokens.end(negator) == words.end(found.negator)) & tokens.counts_for_themes[head]
    valid &= tokens.start[negator] == words.start[found.negator]
    valid &= tokens.tag[head] == words.tag[found.head]
    if sought:
        lemmas = _negated_lemmas(words, found)
        valid &= strings.among(lemmas, sought)
    rows = np.flatnonzero(valid)
    starts, sizes = np.minimum(negator, head), np.abs(negator - head) + 1
    rows = rows[leftmost_longest(starts[rows], sizes[rows], found.rule[rows])]
    if not len(rows):
        return tokens
    head = head[rows]
    if sought:
        distinct, kind = strings.encode(strings.take(lemmas, rows))
        made = distinct.to_pylist()
    else:
        made, kind = _negated(tokens.terms, tokens.term[head], found.rule[rows], found.rules)
    named = [listed[term][1] if term in listed else term for term in made]
    stays = np.array(list(map(bool, named)))[kind]
    terms = strings.strings([name or term for name, term in zip(named, made, strict=True)])
    return replace(
        join(
            tokens,
            starts[rows],
            sizes[rows],
            strings.take(terms, kind),
            tokens.tag[head],
            (tokens.kept[head] | bool(sought)) & stays,
            stays,
        ),
        matched=tokens.matched | {listed[term][0] for term in made if term in listed},
        negated=frozenset(made),
    )


def _negated(
    terms: pa.StringArray, term: Integers, rule: Integers, rules: list[Negator]
) -> tuple[list[str], Integers]:
    """What the rules make of the terms: the distinct results, and the index of each."""
    count = max(len(rules), 1)
    kinds, kind = np.unique(term * np.int64(count) + rule, return_inverse=True)
    pairs = zip(kinds % count, strings.take(terms, kinds // count).to_pylist(), strict=True)
    return [rules[at].term_of(plain) for at, plain in pairs], kind


def _negated_lemmas(words: TaggedWords, found: Negations) -> pa.StringArray:
    """The terms that the negations would be in a network."""
    columns = [column[found.head] for column in (words.language, words.form, words.tag)]
    kinds, kind = np.unique(np.stack(columns, axis=1), axis=0, return_inverse=True)
    lemmas = [
        get_language(words.language_codes[language]).lemmas(
            [words.base[form].as_py()], np.array([tag], np.uint8)
        )[0]
        for language, form, tag in kinds.tolist()
    ]
    made, which = _negated(strings.strings(lemmas), kind.ravel(), found.rule, found.rules)
    return strings.take(strings.strings(made), which)


def may_be_negated(term: str) -> bool:
    """Whether a word that the user asks for has the shape of a negated term."""
    return bool(re.search(r"^[不没沒ن]|ない$", term)) or " " in term


def negated_labels(prepared: Prepared, speller: Speller) -> dict[str, str]:
    """The label is "not clean", even if "wasn't very clean" is commoner. A stem is no label."""
    if speller.normalize == "stem":
        return {}
    terms = sorted(frozenset[str]().union(*prepared.map(_negated_terms)))
    labels = dict(zip(terms, terms, strict=True))
    if "zh" in speller.main.spellings and terms:  # in the text's own script
        numbers = prepared.numbers(terms)
        numbers = numbers[numbers >= 0]
        written = spellings(prepared, numbers).form.to_pylist()[::-1]
        pairs = zip(speller.main.lower_all(written), written, strict=True)
        labels |= {term: form for term, form in pairs if term in labels and not form.isascii()}
    return labels


def _negated_terms(batch: Batch) -> frozenset[str]:
    return batch.tokens.negated
