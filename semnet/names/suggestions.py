"""Names that may be one, but are too doubtful to merge."""

import re
from collections import defaultdict
from collections.abc import Iterator

from semnet.names.authors import Person, may_be_one, person
from semnet.names.spelling import main_words
from semnet.names.table import Names

_NAMES_SEARCHED = 20_000
_MOST_NAMESAKES = 50
_ID = re.compile(r" \([^()]*\d[^()]*\)$")
_PAGE = re.compile(r", P\w+$")
_FORM, _ORDER, _SAME_BOOK = "form of a name", "word order", "page of a book"


def suggested_merges(names: Names) -> list[tuple[str, str, str]]:
    """Lines for a thesaurus: a label, its replacement and the reason. The commonest come first."""
    rules = {"authors": _people, "institutions": _word_orders, "references": _pages}
    labels = names.labels[:_NAMES_SEARCHED]
    found = rules[names.kind](labels) if names.kind in rules else ()
    rank = {label: at for at, label in enumerate(labels)}
    return sorted(found, key=lambda line: rank[line[0]])


def _people(labels: list[str]) -> Iterator[tuple[str, str, str]]:
    """A name goes to a fuller one, if only one fits it."""
    by_surname: dict[str, list[tuple[Person, str]]] = defaultdict(list)
    for label in labels:
        name = person(_ID.sub("", label))
        by_surname[f"{name.surname} {''.join(name.given)[:1]}"].append((name, label))
    for forms in by_surname.values():
        people: list[tuple[Person, str]] = []
        for name, label in sorted(forms[:_MOST_NAMESAKES], key=lambda f: -len("".join(f[0].given))):
            fitting = [full for other, full in people if may_be_one(name, other)]
            # Their ids have told such namesakes apart.
            if _ID.search(label):
                people.append((name, label))
            elif len(fitting) == 1:
                yield label, fitting[0], _FORM
            elif not fitting:
                people.append((name, label))


def _word_orders(labels: list[str]) -> Iterator[tuple[str, str, str]]:
    commonest: dict[tuple[str, ...], str] = {}
    for label in labels:
        if (usual := commonest.setdefault(tuple(sorted(main_words(label))), label)) != label:
            yield label, usual, _ORDER


def _pages(labels: list[str]) -> Iterator[tuple[str, str, str]]:
    """A page of a book may be a chapter, or only the place of a quotation."""
    known = set(labels)
    for label in labels:
        if (book := _PAGE.sub("", label)) != label and book in known and ", V" not in book:
            yield label, book, _SAME_BOOK
