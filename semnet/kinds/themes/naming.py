"""What the user's names do to themes: those of one name are one theme."""

from collections import Counter
from collections.abc import Iterable

STRAY = 3
"""A name passes over a theme if another has more than so many times as many of its terms."""


def claims(terms: Iterable[tuple[int, str]]) -> dict[int, str]:
    """From the theme and the name of each listed term, the name that most of a theme's have."""
    most: dict[str, int] = {}
    names: dict[int, str] = {}
    for (theme, name), votes in Counter(terms).most_common():
        if theme not in names and STRAY * votes >= most.setdefault(name, votes):
            names[theme] = name
    return names


def joined(count: int, names: dict[int, str]) -> list[int]:
    """For themes 0, 1, ..., their numbers once those of one name are one."""
    numbers: dict[int | str, int] = {}
    return [numbers.setdefault(names.get(theme, theme), len(numbers)) for theme in range(count)]


def repeated(names: dict[int, str]) -> tuple[str, ...]:
    """A name for each theme that shares it."""
    counts = Counter(names.values())
    return tuple(sorted(name for name in names.values() if counts[name] > 1))
