"""The forms of a person's name: Husserl, E. Husserl, Edmund Husserl and Husserl, Edmund."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from semnet.terms.suggestions.labels import Labels, Suggestion, Words, is_chinese
from semnet.text.languages import resources

_CLEARLY = 0.8
"""A surname goes to one of several people only if so many of the mentions are theirs."""
_MOST_NAMESAKES = 50
_NAME = re.compile(r"[^\W\d_](?:[^\W\d_]|[ .,·•'’-]){1,50}")
_PARTICLES = frozenset("von van der den de del della di da du la le al ibn bin y".split())
_ALSO_WORDS = frozenset(
    """bill bob carl carol charlotte dick don frank george guy harry henry jack james jan jean jimmy
    joe john joseph josh karl ken lee louis maria mark martin max michael mike nancy nick paul peter
    ralph ray rick robin roger roman sally sam ted terry tim tom tony victor warren""".split()
)
"""Given names that a dictionary may also list in lower case."""
_NAMED_AFTER = frozenset(
    """university college school institute library museum foundation center centre state city county
    river island street prize award""".split()
)
_OF_A_PEOPLE = re.compile(r"\w{4,}(?:ian|ean|can|ese|ish|ern)|asian|indian|latin|saudi|san|santa")


class _Name(NamedTuple):
    given: Words
    surname: str
    label: str
    has_capitals: bool = True


def names(labels: Labels) -> Iterator[Suggestion]:
    """Each form goes to the commonest full name that it may stand for."""
    written = {
        label: parts
        for label in labels.ranked
        if _NAME.fullmatch(label) and 0 < len(parts := _parts(label)) < 5
    }
    found = [name for label, parts in written.items() if (name := _name(label, parts))]
    initials = defaultdict(set)
    for name in found:
        if name.label[1] == "." and name.given:
            initials[name.surname].add(name.given[0])
    people: dict[str, list[_Name]] = defaultdict(list)
    known: dict[Words, _Name] = {}
    for name in found:
        words = (*name.given, name.surname)
        if turned := known.get((*words[1:], words[0])):
            name = turned._replace(label=name.label)
        elif not _is_person(name, initials, labels):
            continue
        known.setdefault(words, name)
        people[name.surname].append(name)
    for label, parts in written.items():
        # As in "Husserl E", but "Vitamin D" is no name unless there is a D. Vitamin.
        surname, initial = _plain(parts[0]), _plain(parts[-1])
        if len(parts) == 2 and initial in initials.get(surname, ()):
            people[surname].append(_Name((initial,), surname, label))
    for forms in people.values():
        if forms[1:] and any(name.given for name in forms):
            yield from _of_one_surname(forms[:_MOST_NAMESAKES], labels)


def _of_one_surname(forms: list[_Name], labels: Labels) -> Iterator[Suggestion]:
    # Full names come first, and each begins a person unless it fits one already.
    forms = sorted(forms, key=lambda name: (-len("".join(name.given[:1])[:2]), "," in name.label))
    persons: dict[_Name, int] = {}
    for name in forms:
        fitting = {one: count for one, count in persons.items() if _fits(name, one)}
        if not fitting:
            persons[name] = labels.frequency[name.label]
            continue
        best = max(fitting, key=fitting.__getitem__)
        if fitting[best] >= _CLEARLY * sum(fitting.values()):
            persons[best] += labels.frequency[name.label]
            yield Suggestion(name.label, best.label, "form of a name")


def _fits(name: _Name, other: _Name) -> bool:
    pairs = zip(name.given, other.given, strict=False)
    return all(one == two or one == two[0] or two == one[0] for one, two in pairs)


def _parts(label: str) -> list[str]:
    surname, comma, given = label.partition(",")
    parts = re.split(r"[ .·•]+-?", f"{given} {surname}" if comma else label)
    return [part for part in parts if part and part not in _PARTICLES]


def _plain(word: str) -> str:
    if word.isascii():
        return word.lower()
    return re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", word)).lower()


def _name(label: str, parts: list[str]) -> _Name | None:
    if len(parts[-1]) < 2 or "'s" in label or (is_chinese(label) and " " in label):
        return None
    *given, surname = map(_plain, parts)
    given = [part for name in given for part in name.split("-") if part]
    has_capitals = all(part[0].isupper() for part in parts) and not label.isupper()
    return _Name(tuple(given), surname, label, has_capitals)


def _is_person(name: _Name, initials: Mapping[str, set[str]], labels: Labels) -> bool:
    """Not "South Africa", "Early Husserl" or "Kalman Filter"."""
    if is_chinese(name.label) or name.label[1] == "." or (name.has_capitals and not name.given):
        return True
    dictionary, speller = resources.lemma_dictionary("en"), labels.speller

    def is_word(word: str) -> bool:
        if len(word) == 1 or word in _ALSO_WORDS:
            return False
        lemma = dictionary.get(word) or resources.lemma_dictionary(speller.main.latin).get(word, "")
        return lemma.islower() or speller.is_ordinary(word)

    if not name.given:
        return not is_word(name.surname)
    first = name.given[0]
    if name.surname in _NAMED_AFTER or any(map(is_word, name.given)):
        return False
    if first[0] in initials.get(name.surname, ()):
        return True
    if len(first) == 1 or _OF_A_PEOPLE.fullmatch(first):
        return False
    if not name.has_capitals:
        return (first in _ALSO_WORDS or first.title() in dictionary) and not is_word(name.surname)
    if re.search("[A-Z]{3}", name.label):
        return False
    is_surname = name.surname in initials or name.surname.title() in dictionary
    return first in _ALSO_WORDS or is_surname or not is_word(name.surname)
