"""The first authors of cited works, whom references give by a surname and initials."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from semnet.names.authors import are_initials
from semnet.names.spelling import HAN, PARTICLES, letters

_CLEARLY = 0.8
_PLAIN = re.compile(r"([A-Za-z]+) ([A-Z]{1,3})\.?")
_JUNIOR = re.compile(r"(?<=\w) Jr\b\.?")
_BODY = re.compile(
    r"(?i)\b(?:associ|organi[sz]|institut|commi[st]|council|minist|depart|univers|society|agency|"
    r"foundat|national|internat|europe|united|world|cent(?:er|re)|bureau|office|group|team)"
)


class CitedAuthor(NamedTuple):
    surname: str
    """As written. The whole name, if it is that of a body."""
    initials: str
    key: str
    """The surname and the first initial, which is all that many references give."""


def _author(surname: str, initials: str) -> CitedAuthor:
    return CitedAuthor(surname, initials, f"{letters(surname)} {initials[:1]}".strip())


def cited_authors(written: Sequence[str]) -> list[CitedAuthor]:
    """In "Merleau Ponty M" both words are the surname, if others write "Merleau-Ponty M"."""
    readings = list(map(_readings, written))
    sure = {found[0].key for found in readings if len(found) == 1}
    return [found[-1] if found[-1].key in sure else found[0] for found in readings]


def _readings(name: str) -> list[CitedAuthor]:
    if plain := _PLAIN.fullmatch(name):  # Most are so, and there may be a million.
        return [CitedAuthor(plain[1], plain[2], f"{plain[1].lower()} {plain[2][0]}")]
    parts = _JUNIOR.sub("", name.replace("- ", "-")).split()
    if len(parts) < 2 or HAN.search(name) or (not are_initials(parts[-1]) and _BODY.search(name)):
        return [_author(name.rstrip("."), "")]
    start = 1
    while start < len(parts) - 1 and parts[start - 1].lower() in PARTICLES:
        start += 1
    end = len(parts)
    while end > start and are_initials(parts[end - 1]):
        end -= 1
    end = min(end, len(parts) - 1)
    return [
        _author(" ".join(parts[:cut]), "".join(map(_initials, parts[cut:])))
        for cut in dict.fromkeys([start, max(start, end)])
    ]


@lru_cache(maxsize=20_000)
def _initials(given: str) -> str:
    found = letters(given)
    return (found if are_initials(given) else found[:1]).upper()


def labels(authors: Sequence[CitedAuthor], uses: Sequence[int]) -> list[str]:
    """A label for each, such as "Dreyfus H". Second initials count where they tell people apart."""
    sizes, namesakes = Counter(author.key for author in authors), defaultdict(list)
    for author, count in zip(authors, uses, strict=True):
        if sizes[author.key] > 1:
            namesakes[author.key].append((author, count))
    usual = {key: _usual_form(forms) for key, forms in namesakes.items()}
    found = []
    for surname, initials, key in authors:
        surname, length = usual.get(key) or (surname, 1)
        shown = surname.title() if initials and surname.isupper() else surname
        found.append(f"{shown} {initials[:length]}".strip())
    return found


def _usual_form(namesakes: Sequence[tuple[CitedAuthor, int]]) -> tuple[str, int]:
    """The surname's spelling, and how many initials to show."""
    surnames, seconds = defaultdict[str, int](int), defaultdict[str, int](int)
    for author, count in namesakes:
        surnames[author.surname] += count
        seconds[author.initials[1:2]] += count
    surname = min(surnames, key=lambda text: (text.isupper(), -surnames[text], text))
    rivals = sorted(count for second, count in seconds.items() if second)[:-1]
    return surname, 1 + (sum(rivals) > (1 - _CLEARLY) * sum(seconds.values()))
