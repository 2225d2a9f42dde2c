"""Acronyms that the corpus doesn't define, or defines in several ways."""

import re
from collections.abc import Iterator, Mapping

from semnet.terms.suggestions.labels import Labels, Suggestion
from semnet.terms.variants.abbreviations import SMALL_WORDS

_DEFINED = re.compile(r"([^(（]*[^(（\s])\s*[(（]([^()（）]+)[)）]")


def acronyms(labels: Labels, defined: Mapping[tuple[str, str], int]) -> Iterator[Suggestion]:
    ranked, frequency = labels.ranked, labels.frequency
    label_of = {label.lower(): label for label in reversed(ranked)}
    for label in ranked:
        if parts := _DEFINED.fullmatch(label):
            short, long = sorted(parts.groups(), key=len)
            if short[0].isupper() and short[0].lower() == long[0].lower() and " " not in short:
                long = label_of.get(long.lower(), label_of.get(long.lower() + "s", long))
                yield Suggestion(label, long, "long form with its acronym")
    for short, long in sorted(defined, key=lambda pair: (-defined[pair], pair)):
        if short.lower() in label_of:
            ends = label_of[short.lower()], label_of.get(long.lower(), long)
            yield Suggestion(*ends, "acronym with several meanings, of which this is the commonest")

    by_initials: dict[str, str] = {}
    for label in ranked:
        for initials in _initials(label.lower()):
            by_initials.setdefault(initials, label)
    for label in ranked:
        acronym = re.fullmatch(r"([A-Z]{2,7})s?", label)
        long = by_initials.get(acronym[1].lower(), "") if acronym else ""
        # Two letters match some rare phrase by chance.
        if acronym and long and (len(acronym[1]) > 2 or frequency[long] > 2):
            yield Suggestion(label, long, "acronym, by its initials")


def _initials(phrase: str) -> set[str]:
    """The acronyms that a phrase may have, with and without its small words and inner hyphens."""
    found = set()
    for words in (phrase.split(), re.split(r"[\s\-]+", phrase)):
        if len(words) > 1 and all(words):
            found.add("".join(word[0] for word in words))
            found.add("".join(word[0] for word in words if word not in SMALL_WORDS))
    return found
