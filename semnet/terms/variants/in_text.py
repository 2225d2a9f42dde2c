"""Decide which spellings in running text are one term: compounds, plurals and abbreviations."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pyarrow as pa

from semnet.batches import Annotated
from semnet.terms.entries import LOWER, TERM, VARIANT, Entry
from semnet.terms.speller import Speller, key_of
from semnet.terms.variants.abbreviations import Meanings
from semnet.terms.variants.compounds import compound_group
from semnet.terms.variants.groups import Forms, Group, Variants, spelling
from semnet.terms.variants.long_forms import abbreviation_groups
from semnet.terms.variants.runs import count_runs
from semnet.terms.variants.vocabulary import Vocabulary, as_words
from semnet.text import strings

_LONE_LETTER = re.compile(r"^\w-|-\w$")


def text_variants(annotated: Annotated, forms: Forms, speller: Speller, tagged: bool) -> Variants:
    """Variants are found by their lemmas, also where the terms are stems."""
    as_term, speller = speller, replace(speller, normalize="lemma")
    vocabulary = Vocabulary(forms, speller)
    defined: Counter[tuple[str, str]] = Counter()
    for definition, documents in forms.definitions.items():
        defined[definition.short, definition.long] += len(documents)
    meanings = Meanings(defined, speller)
    wordings = meanings.wordings()
    hyphenated = [parts for parts in vocabulary.parts.values() if len(parts) > 1]
    spaced, fitting = _runs_by_key(annotated, vocabulary, [*hyphenated, *wordings], tagged)

    key_of_group = {key_of(list(wording)): meaning for wording, meaning in wordings.items()}
    longs: dict[str, Counter[str]] = defaultdict(Counter)
    for key, meaning in key_of_group.items():
        longs[meaning].update(vocabulary.spellings(key) + spaced.get(key, Counter()))
    groups = abbreviation_groups(forms, meanings, longs, vocabulary, speller)

    taken = {spelling(member).lower() for group in groups.values() for member in group.members}
    # Most hyphenated words have no other spelling.
    keys = {key for key, words in vocabulary.by_key.items() if "-" in "".join(words)}
    keys = {key for key in keys if vocabulary.by_key[key][1:] or vocabulary.has(key)}
    keys.update(key for key, runs in spaced.items() if any(map(fitting.__getitem__, runs)))
    for key in sorted(keys - key_of_group.keys()):
        singles, runs = vocabulary.spellings(key), spaced.get(key, Counter())
        if not singles or len(singles) + len(runs) < 2 or taken.intersection(singles):
            continue
        if key != "email" and any(map(_LONE_LETTER.search, singles)) and speller.is_ordinary(key):
            continue  # An s-word is no sword.
        if group := compound_group(singles, runs, fitting, vocabulary, speller):
            groups[key_of_group.setdefault(key, key)] = group
    for word in vocabulary.plural_names() if speller.main.latin == "en" else ():
        key = vocabulary.key_of_form[word]
        if key not in key_of_group and word not in taken:
            plural = Entry(as_words(word), word, views=(LOWER,), rank=VARIANT)
            groups[key_of_group.setdefault(key, key)] = Group((Entry((), key), plural))

    number = {key: at for at, key in enumerate(sorted(groups))}
    return Variants(
        speller,
        [_stemmed(groups[key], as_term) for key in number],
        {key: number[meaning] for key, meaning in key_of_group.items()},
        sorted({definition.restatement for definition in forms.definitions}),
        Counter({pair: count for pair, count in defined.items() if not meanings.of_short(pair[0])}),
    )


def _runs_by_key(
    annotated: Annotated, vocabulary: Vocabulary, phrases: list[Sequence[str]], tagged: bool
) -> tuple[dict[str, Counter[str]], Counter[str]]:
    """The runs of words that spell each key, and how often each run is tagged like a compound."""
    is_word = strings.matches(vocabulary.words, r"^\p{Latin}{4,}$")
    keys = strings.strings([*filter(str.isalpha, vocabulary.key_of_form.values())])
    closed = pa.concat_arrays([strings.take(vocabulary.words, np.flatnonzero(is_word)), keys])
    runs = count_runs(annotated, vocabulary.key_of_form, phrases, closed, tagged)
    spaced: dict[str, Counter[str]] = defaultdict(Counter)
    fitting: Counter[str] = Counter()
    for (text, fits), count in runs.items():
        parts = [part for word in text.split(" ") for part in vocabulary.parts.get(word, [word])]
        spaced[key_of(parts)][text] += count
        fitting[text] += count * fits
    return spaced, fitting


def _stemmed(group: Group, speller: Speller) -> Group:
    if speller.normalize != "stem":
        return group
    members = list(group.members)
    for at, member in enumerate(members):
        if " " not in (term := member.term or "") and (not at or member.views == (TERM,)):
            [stem] = speller.base_forms([term])
            words = as_words(stem) if member.views == (TERM,) else member.words
            members[at] = member._replace(words=words, term=stem)
    return group._replace(members=tuple(members))
