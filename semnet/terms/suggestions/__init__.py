"""Suggest thesaurus lines for the terms that may be one, but are too doubtful to merge."""

from collections.abc import Mapping, Sequence
from dataclasses import astuple, replace
from itertools import chain

import numpy as np

from semnet.counting import terms as counted
from semnet.counting.matrices import document_terms
from semnet.progress import stoppable
from semnet.terms.corpus import Terms
from semnet.terms.suggestions.acronyms import acronyms
from semnet.terms.suggestions.labels import Embed, Labels, Suggestion
from semnet.terms.suggestions.names import names
from semnet.terms.suggestions.spellings import spellings, word_orders
from semnet.terms.suggestions.words import contractions, empty_words, substitutes, typos

_TERMS_SEARCHED = 20_000
_RULES = (names, spellings, word_orders, typos, contractions, empty_words, substitutes)
"""The surest first, since a label takes the first suggestion that it gets."""
_SURE = ("form of a name", "spelling")
"""A suggestion passes over a replacement that has one of these itself."""


def suggested_thesaurus(terms: Terms, embed: Embed | None = None) -> list[Suggestion]:
    """The thesaurus in use comes first, so that passing these lines back loses none of it."""
    lines = [Suggestion(*line, "in use") for line in terms.settings.thesaurus]
    if terms.fixed_vocabulary:
        return lines
    commonest = np.argsort(-terms.frequency, kind="stable")[:_TERMS_SEARCHED]
    chosen = np.sort(commonest[terms.frequency[commonest] > 0])
    written = counted.labels(replace(terms, restyle=None), chosen)
    # Two terms may have one label, and then the last stands for both.
    numbers = dict(zip(written, chosen.tolist(), strict=True))
    frequency = {label: int(terms.frequency[number]) for label, number in numbers.items()}
    columns = np.array([*numbers.values()], np.int64)
    # In running text, sharing a document says too little of two words.
    in_records = document_terms(terms, columns) if terms.in_lists else None
    labels = Labels(frequency, terms.variants.speller, embed, in_records)
    found = suggest(labels, terms.variants.undecided, terms.settings.thesaurus)
    # Only these few are given the capitals that they have in the network, since that is slow.
    ends = sorted({end for one in found for end in (one.label, one.replacement)} & frequency.keys())
    shown = dict(zip(ends, terms.restyle(ends), strict=True)) if terms.restyle and ends else {}
    return lines + [
        Suggestion(shown.get(label, label), shown.get(other, other), reason)
        for label, other, reason in map(astuple, found)
    ]


def suggest(
    labels: Labels,
    defined: Mapping[tuple[str, str], int],
    thesaurus: Sequence[tuple[str, str]] = (),
) -> list[Suggestion]:
    """No label has two, and none is circular. Those whose rarer term is commonest come first."""
    settled = {label.lower() for label, _ in thesaurus}
    named = {replacement.lower() for _, replacement in thesaurus} - settled
    settled |= named
    chosen: dict[str, Suggestion] = {}
    for found in stoppable(chain(acronyms(labels, defined), *(rule(labels) for rule in _RULES))):
        # A name that the user has chosen stays.
        turned = Suggestion(found.replacement, found.label, found.reason)
        suggestion = turned if found.label.lower() in named else found
        label, reached = suggestion.label.lower(), suggestion.replacement.lower()
        while reached in chosen and reached != label:
            reached = chosen[reached].replacement.lower()
        if label != reached and label not in settled:
            chosen.setdefault(label, suggestion)
    for label, line in chosen.items():
        while (onward := chosen.get(line.replacement.lower())) and onward.reason in _SURE:
            chosen[label] = line = replace(line, replacement=onward.replacement)

    def at_stake(line: Suggestion) -> tuple[int, int, str]:
        counts = [labels.frequency.get(text, 1) for text in (line.label, line.replacement)]
        return -min(counts), -max(counts), line.label

    return sorted(chosen.values(), key=at_stake)
