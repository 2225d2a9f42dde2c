"""Labels for references that are short enough for a figure, and still distinct."""

import re
from collections import Counter

MOST_SHORTENED = 5_000
_WORDS_OF_A_TITLE = 2
_REFERENCE = re.compile(r"([^,]+), (\d{4}), ([^,]+)(, .*)?")
_INITIALS = re.compile(r"(?: [A-Z]{1,3})+$")
_OF_AN_ARTICLE = re.compile(r", [VP]?\d")


def short_references(references: list[str]) -> dict[str, str]:
    """For the first, which are the most cited: "Zahavi 2003", with the start of a book's title.

    Of several with one label, the later ones get (2), (3) and so on.
    """
    labels, used = {}, Counter[str]()
    for reference in references[:MOST_SHORTENED]:
        if parts := _REFERENCE.fullmatch(reference):
            author, year, source, rest = parts.groups("")
            title = [] if _OF_AN_ARTICLE.match(rest) else source.split()[:_WORDS_OF_A_TITLE]
            label = " ".join([_INITIALS.sub("", author), year, *title])
            used[key] = turn = used[key := label.casefold()] + 1
            labels[reference] = label if turn == 1 else f"{label} ({turn})"
    return labels
