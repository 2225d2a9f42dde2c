"""The group of a long form and its abbreviations in running text."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator

import numpy as np
import pyarrow.compute as pc

from semnet.terms.entries import ABBREVIATION, AS_TAGGED, CASED, LOWER, Entry
from semnet.terms.speller import Speller
from semnet.terms.variants.abbreviations import (
    SMALL_WORDS,
    Meanings,
    is_better_known,
    is_short,
    short_key,
)
from semnet.terms.variants.definitions import Definition
from semnet.terms.variants.groups import Forms, Group, commonest, spelling
from semnet.terms.variants.vocabulary import Vocabulary, as_words, singular_of
from semnet.text import strings
from semnet.text.scripts import is_unspaced
from semnet.text.tags import TAG


def abbreviation_groups(
    forms: Forms,
    meanings: Meanings,
    longs: dict[str, Counter[str]],
    vocabulary: Vocabulary,
    speller: Speller,
) -> dict[str, Group]:
    """`longs` counts the spellings of the long forms. Both it and the groups go by meaning."""
    definitions: dict[str, Counter[Definition]] = defaultdict(Counter)
    for definition, documents in forms.definitions.items():
        definitions[meanings.of_long(definition.long)][definition] = len(documents)
    shorts = _short_forms(forms, meanings, {found.short for found in forms.definitions}, speller)
    groups = {}
    for meaning, found in definitions.items():
        uses = sum(vocabulary.spellings(key).total() for key in {short_key(d.short) for d in found})
        groups[meaning] = _group(found, longs[meaning], shorts[meaning], uses, speller)
    return groups


def _short_forms(
    forms: Forms, meanings: Meanings, shorts: set[str], speller: Speller
) -> dict[str, list[Entry]]:
    """The abbreviations as the corpus writes them, by their meanings."""
    elsewhere: dict[str, set[str]] = defaultdict(set)
    for definition, documents in forms.definitions.items():
        if meanings.of_short(definition.short) != meanings.of_long(definition.long):
            elsewhere[short_key(definition.short)].update(documents)
    starts_small: dict[str, set[bool]] = defaultdict(set)
    for short in shorts:
        starts_small[short_key(short)].add(short[0].islower())
    sought = {short_key(short) + ending for short in shorts for ending in ("", "s", "'s")}
    closed = pc.replace_substring(forms.lower, "-", "")
    cased = strings.take(forms.cased, np.flatnonzero(strings.among(closed, sought)))
    found: dict[str, list[Entry]] = defaultdict(list)
    for form in sorted(set(cased.to_pylist()), key=lambda form: (form not in shorts, form)):
        key = short_key(form)
        # "iot" is IoT, but Adam is not ADAM.
        is_clear = is_short(form) or (
            form.islower() and len(key) > 2 and not _is_word(key, speller)
        )
        if form[0].isupper() and starts_small[key] == {True}:
            continue  # pCR is not PCR.
        if is_clear and (meaning := meanings.of_short(form)):
            term = (
                form.lower().removesuffix("'s") if len(key) == len(form.replace("-", "")) else key
            )
            entry = Entry(((form, False),), term, views=(CASED,), not_in=frozenset(elsewhere[key]))
            found[meaning].append(entry)
    return found


def _is_word(word: str, speller: Speller) -> bool:
    return speller.is_ordinary(word) or any(map(speller.is_listed, (word, word.title())))


def _group(
    definitions: Counter[Definition],
    longs: Counter[str],
    shorts: list[Entry],
    uses: int,
    speller: Speller,
) -> Group:
    """`longs` counts the long form's spellings in the text, and `uses` its abbreviations."""
    written, as_short = Counter[str](), Counter[str]()
    for definition, count in definitions.items():
        written[definition.long] += count
        as_short[definition.short] += count
    lower = dict(zip(written, speller.main.lower_all(list(written)), strict=True))
    label = max(written, key=lambda text: (longs[lower[text]], written[text], text))
    if longs and not longs[lower[label]] and not is_unspaced(label):
        label = commonest(longs)  # The definition has a slip, such as "double- strand".
    term, short = lower.get(label, label), commonest(as_short)
    singular = singular_of(term, speller)
    if singular in longs or any(text.endswith("s") and "'" not in text for text in as_short):
        term = singular
    is_name = all(
        word[:1].isupper() or word in SMALL_WORDS for text in written for word in text.split()
    )
    tag = TAG["PROPN" if is_name else "NOUN"]

    def members() -> Iterator[Entry]:
        yield Entry((), term)
        for words in sorted({*map(as_words, longs), *(found.words for found in definitions)}):
            entry = Entry(words, None, tag if words[1:] else AS_TAGGED, views=(LOWER,))
            yield entry._replace(term=singular_of(spelling(entry), speller))
        yield from (entry._replace(tag=tag) for entry in shorts)

    entries = [entry._replace(rank=ABBREVIATION) for entry in members()]
    short = re.sub("(?<=[A-Z])'?s$", "", short)
    if shorts and is_better_known(short, label, uses / max(longs.total(), written.total())):
        label = short
        entries.insert(0, Entry((), label.lower()))
    return Group(tuple(entries), label if shorts else None)
