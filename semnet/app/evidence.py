"""What lies behind a term, a link or a theme: its passages, its spellings and its records."""

import re
from collections import defaultdict
from collections.abc import Mapping
from difflib import get_close_matches
from typing import Any

import numpy as np

from semnet.app.snapshot import Cleaned, Snapshot
from semnet.counting.passages import Places, Search
from semnet.counting.terms import renumbering, spellings, usage
from semnet.counting.windows import Window
from semnet.errors import SemnetError
from semnet.layout.picture import SHARED
from semnet.messages import say
from semnet.readers.document import Document
from semnet.readers.records.parts import Content
from semnet.text.tokens import LEVELS, Booleans

PASSAGES_A_PAGE, LETTERS_A_PAGE, SPELLINGS_SHOWN = 20, 30_000, 200
PHRASE_REACH, PHRASES_READ = 3, 500


def places_of(snapshot: Cleaned, query: Mapping[str, str]) -> Places:
    """Of a `term`, of its link with an `other`, or of a `theme`'s terms in its documents."""
    asked = tuple(query.get(name) for name in ("term", "other", "theme"))
    return snapshot.remembered(("places", asked), lambda: _places(snapshot, *asked))


def _places(snapshot: Cleaned, term: str | None, other: str | None, theme: str | None) -> Places:
    terms, window = snapshot.study.terms, Window.of(snapshot.study.options)
    if term is None:
        gone = SemnetError(say("The study no longer has that theme."))
        if not isinstance(snapshot, Snapshot):
            raise gone
        nodes = snapshot.graph.nodes
        members = nodes[nodes["community"].astype(str) == theme]
        if members.empty:
            raise gone
        numbers = renumbering(terms, terms.numbers(members["id"].tolist()))
        places = Places.of(terms, Search(numbers, window, None))
        return places.within(theme_documents(snapshot, int(members["community"].iloc[0])))
    return _places_in(window, snapshot, term, other)


def _places_in(window: Window, snapshot: Cleaned, term: str, other: str | None) -> Places:
    terms = snapshot.study.terms
    found = [snapshot.number_of(id) for id in (term, other) if id is not None]
    chosen, ends = np.unique(found, return_inverse=True)
    first, second = (ends if window.ordered else np.sort(ends))[[0, -1]]
    keys = None if other is None else np.array([first * len(chosen) + second])
    return Places.of(terms, Search(renumbering(terms, chosen), window, keys))


def theme_documents(snapshot: Snapshot, number: int) -> Booleans:
    """Those with a passage of that theme. The terms that all themes share have them all."""
    held = snapshot.shown.membership.passages
    if number == SHARED:
        return np.ones(held.shape[0], bool)
    return np.asarray(held[:, number - 1 : number].sum(axis=1) > 0)


def passages(snapshot: Cleaned, query: Mapping[str, str], start: int) -> dict[str, Any]:
    """One page of them. The places of marks are in code points."""
    places = places_of(snapshot, query)
    return {
        "total": len(places),
        "documents": len(places.documents),
        "passages": [vars(excerpt) for excerpt in places.excerpts(start, PASSAGES_A_PAGE)],
    }


def spellings_of(snapshot: Cleaned, term: str) -> list[dict[str, Any]]:
    """How the term is written. A spelling with a reason was merged, and can be split off."""
    terms = snapshot.study.terms
    found = spellings(terms, np.array([snapshot.number_of(term)]))
    reasons = {merge.spelling: merge.reason for merge in terms.merges if merge.term == term}
    return [
        {"spelling": spelling, "count": count, "reason": reasons.get(spelling, "")}
        for spelling, count in zip(found.form.to_pylist(), found.count.tolist(), strict=True)
    ][:SPELLINGS_SHOWN]


def looked_up(snapshot: Snapshot, name: str) -> dict[str, Any]:
    """Whether a typed name is a term's, and if not, the terms that are most like it."""
    if snapshot.study.terms.find_term(" ".join(name.split())) is not None:
        return {"found": True, "nearest": []}
    labels = {label.casefold(): label for label in snapshot.shown.frequencies["label"][::-1]}
    nearest = get_close_matches(name.casefold(), labels)
    return {"found": False, "nearest": [labels[one] for one in nearest]}


def phrase_of(snapshot: Snapshot, term: str, other: str) -> str | None:
    """How the text most often joins two terms, such as "quality of life"; None if it never does."""
    places = _places_in(Window(PHRASE_REACH, LEVELS["sentence"]), snapshot, term, other)
    step = len(places) // PHRASES_READ + 1
    sample = Places(places.prepared, places.columns[:, ::step])
    spans: defaultdict[str, list[str]] = defaultdict(list)
    for excerpt in sample.excerpts(0, PHRASES_READ):
        if len(marks := sorted(excerpt.marks)) > 1:
            between = excerpt.text[marks[0][1] : marks[-1][0]]
            if re.fullmatch(r"[\w\s'’\u200c-]*", between):
                span = " ".join(excerpt.text[marks[0][0] : marks[-1][1]].split())
                spans[span.casefold()].append(span)
    ranked = sorted(spans.values(), key=lambda found: (-len(found), len(found[0]), found[0]))
    # A capital that the phrase only has at the start of a sentence sorts before its small letter.
    return max(ranked[0]) if ranked else None


def concept_counts(cleaned: Cleaned) -> list[tuple[str, int]]:
    """Each concept with the number of its documents."""
    terms = cleaned.study.terms
    chosen = np.flatnonzero(terms.frequency) if terms.listed else np.zeros(0, np.int64)
    found = dict(zip(terms.words(chosen), usage(terms, chosen).documents.tolist(), strict=True))
    return [(name, found.get(name, 0)) for name in terms.listed]


def record(snapshot: Snapshot, id: str, start: int) -> dict[str, Any]:
    """A record's fields and a page of its text, also if the user has left it out."""
    holdings = snapshot.unscreened().holdings

    def pieces_as(content: Content) -> list[Document]:
        parts = holdings.reading(content).parts()
        return [piece for part in parts for piece in part.documents() if piece.id == id]

    if not (pieces := pieces_as("text")):
        raise SemnetError(say("This record was left out as it was read, so it has no text here."))
    text, end = "".join(piece.text for piece in pieces), start + LETTERS_A_PAGE
    keywords = pieces_as("keywords")[0].keywords if snapshot.study.corpus.field else ()
    return {
        "fields": {**pieces[0].fields, "keywords": "; ".join(keywords or ())},
        "text": text[start:end],
        "next": end if end < len(text) else None,
    }
