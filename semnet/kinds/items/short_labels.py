"""Labels for references that are short enough for a figure, and still distinct."""

import re
from collections import Counter

MOST_SHORTENED, LIKELY_DRAWN = 5_000, 300
_REFERENCE = re.compile(r"([^,\d]+), (?:(\d{4}), )?(?!\d{4}\b)([^,]+)(, V\w+)?.*")
_INITIALS = re.compile(r"(?: [A-Z]{1,3})+$")
_FIRST_WORDS = re.compile(r"^(.{5}\S*).*")
_LONGEST_WORD = 16


def short_references(names: list[str]) -> dict[str, str]:
    """For the first, which are the most cited: "Zahavi 2003".

    Where that could be another well-cited work, the start of its source follows, then the volume,
    and at last a number.
    """
    choices = {one: found for one in names[:MOST_SHORTENED] if (found := _choices(one))}
    likely = [*choices.values()][:LIKELY_DRAWN]
    rivals = Counter(label.casefold() for its in likely for label in set(its))
    labels, used = {}, Counter[str]()
    for reference, its in choices.items():
        free = (one for one in its if rivals[one.casefold()] < 2 and not used[one.casefold()])
        label = next(free, its[-1])
        used[label.casefold()] += 1
        turn = used[label.casefold()]
        labels[reference] = label if turn == 1 else f"{label} ({turn})"
    return labels


def _choices(reference: str) -> list[str]:
    """Shortest first. None for a reference without author or source, which keeps its name."""
    if not (parts := _REFERENCE.fullmatch(reference)):
        return []
    author, year, source, volume = parts.groups("")
    author = _INITIALS.sub("", author)
    plain = f"{author.title() if author.isupper() else author} {year}".rstrip()
    word = _FIRST_WORDS.sub(r"\1", source)[:_LONGEST_WORD].strip()
    longer = f"{plain} {word.title() if word.isupper() else word}"
    return [plain] * bool(year) + [longer, longer + volume.removeprefix(",")]
