"""The authors of records: one person for each id, and otherwise for each name."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Callable
from functools import cache, lru_cache
from itertools import chain
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from semnet.names.spelling import HAN, PARTICLES, letters, usual_spelling
from semnet.names.table import Mentions, strings
from semnet.progress import stoppable

if TYPE_CHECKING:
    from semnet.readers import Corpus
    from semnet.readers.records.credits import Authors

Signature = tuple[str, tuple[str, ...]]
"""A name, and ids such as "orcid:0000-0002-1825-0097"."""

_INITIALS = re.compile(r"(?:[^\W\d_a-zß-ÿ](?:\.?[- ]|\.)?){1,4}")


class Person(NamedTuple):
    """A name without letter case, accents and punctuation."""

    surname: str
    given: tuple[str, ...]
    """Each initial is a name of one letter."""

    @property
    def key(self) -> str:
        """Chun-Yen is Chunyen, but the initials A. N. are not An."""
        return f"{self.surname}," + "".join([name + "." * (len(name) == 1) for name in self.given])


def are_initials(text: str) -> bool:
    return text.isupper() and bool(_INITIALS.fullmatch(text)) and (len(text) < 4 or "." in text)


def person(name: str) -> Person:
    """From "Zahavi, Dan", "Zahavi D." or "Dan Zahavi"."""
    surname, comma, given = name.partition(",")
    if HAN.search(name) or not (comma or " " in name):
        # The names of accounts differ by their punctuation.
        return Person("".join(name.casefold().split()), ())
    if not comma:
        parts = name.split()
        cut = len(parts)
        while cut > 1 and are_initials(parts[cut - 1]):
            cut -= 1
        if cut < len(parts):
            surname, given = " ".join(parts[:cut]), " ".join(parts[cut:])
        else:
            cut -= 1
            while cut > 1 and parts[cut - 1].lower() in PARTICLES:
                cut -= 1
            surname, given = " ".join(parts[cut:]), " ".join(parts[:cut])
    return Person(letters(surname) or name, _given_names(given))


@lru_cache(maxsize=20_000)
def _given_names(given: str) -> tuple[str, ...]:
    names: list[str] = []
    for part in re.split(r"[\s.,‐-]+", given):
        names += letters(part) if are_initials(part) else filter(None, [letters(part)])
    return tuple(names)


def may_be_one(first: Person, second: Person) -> bool:
    """Whether the given names agree, as far as both have them."""
    pairs = list(zip(first.given, second.given, strict=False))
    return bool(pairs) and all(one in (two, two[0]) or two == one[0] for one, two in pairs)


def mentions(corpus: Corpus) -> Mentions:
    lists = corpus.index.authors()
    parsed = cache(person)
    numbers: dict[Signature, int] = {}
    spelling = np.array(
        [
            numbers.setdefault(signature, len(numbers))
            for authors in stoppable(lists)
            for signature in _signatures(authors, parsed)
        ],
        np.int64,
    )
    people = _people([(parsed(name).key, ids) for name, ids in numbers])
    uses: dict[str, dict[str, int]] = defaultdict(dict)
    for (name, _), one, count in zip(numbers, people, np.bincount(spelling).tolist(), strict=True):
        uses[one][name] = uses[one].get(name, 0) + count

    def fullest(names: dict[str, int]) -> str:
        full = {name: names[name] for name in names if len("".join(parsed(name).given[:1])) > 1}
        return _without_capitals(usual_spelling(full or names))

    shown = {one: fullest(names) for one, names in uses.items()}
    namesakes = Counter(name.casefold() for name in shown.values())
    labels = [
        f"{name} ({one.partition(':')[2]})"
        if namesakes[name.casefold()] > 1 and ":" in one
        else name
        for one, name in shown.items()
    ]
    place = {one: at for at, one in enumerate(shown)}
    meaning = np.array([place[one] for one in people], np.int64)
    # A user may know an author by the short form, too.
    short = chain.from_iterable(one.short_names or [""] * len(one.names) for one in lists)
    known = {pair: None for pair in zip(short, meaning[spelling].tolist(), strict=True) if pair[0]}
    return Mentions(
        np.repeat(np.arange(len(lists)), [len(authors.names) for authors in lists]),
        spelling,
        strings(name for name, _ in chain(numbers, known)),
        np.append(meaning, np.array([meant for _, meant in known], np.int64)),
        strings(labels),
    )


def _without_capitals(name: str) -> str:
    """Older records write "SMITH, BC"."""
    surname, comma, given = name.partition(",")
    if not (comma and name.isupper()):
        return name
    names = (part if are_initials(part) else part.title() for part in given.split())
    return f"{surname.title()}, {' '.join(names)}"


def _signatures(authors: Authors, parsed: Callable[[str], Person]) -> list[Signature]:
    """Each name with its ids. A profile spells the name in its own way, and must fit only one."""
    if not authors.profiles:
        return list(zip(authors.names, authors.ids, strict=True))
    names, ids = authors.names, [list(own) for own in authors.ids]
    by_surname = defaultdict(list)
    for at, name in enumerate(names):
        by_surname[parsed(name).surname].append(at)
    for name, id in authors.profiles:
        profile = parsed(name)
        namesakes = by_surname.get(profile.surname, [])
        fitting = [at for at in namesakes if parsed(names[at]).key == profile.key]
        fitting = fitting or [at for at in namesakes if may_be_one(parsed(names[at]), profile)]
        if len(fitting) == 1:
            ids[fitting[0]].append(id)
    return [(name, tuple(sorted(set(own)))) for name, own in zip(names, ids, strict=True)]


def _people(signatures: list[Signature]) -> list[str]:
    """Who each name with its ids is: the least of the person's ids, or the name if that is all.

    Those who share a name are one person, unless one register, such as ORCID, has two of them.
    """
    leader: dict[str, str] = {}
    registers: dict[str, set[str]] = {}

    def find(id: str) -> str:
        while leader[id] != id:
            leader[id] = leader[leader[id]]
            id = leader[id]
        return id

    def join(ids: set[str]) -> None:
        first, *others = sorted(ids)
        for id in others:
            leader[id] = first
            registers[first] |= registers.pop(id)

    for id in {id for _, ids in signatures for id in ids}:
        leader[id], registers[id] = id, {id.partition(":")[0]}
    bearers = defaultdict(list)
    for name, ids in signatures:
        if ids:
            bearers[name].append(ids[0])
        if ids[1:]:
            join(set(map(find, ids)))
    sole = {}
    for name in sorted(bearers):
        found = set(map(find, bearers[name]))
        listed = [register for id in found for register in registers[id]]
        if len(listed) == len(set(listed)):
            join(found)
            sole[name] = min(found)
    return [
        find(ids[0]) if ids else find(sole[name]) if name in sole else name.replace(":", "")
        for name, ids in signatures
    ]
