"""What is not the text. Its words are not counted, while the text stays whole for quoting."""

from collections import Counter
from dataclasses import replace

import numpy as np

from semnet.text.boilerplate.citations import citations, post_markup
from semnet.text.boilerplate.furniture import directions, labels, repeated_lines
from semnet.text.boilerplate.lists import reference_lists, tables_of_contents
from semnet.text.boilerplate.paragraphs import Paragraphs, Span
from semnet.text.tokens import DOCUMENT, PUNCTUATION, Booleans, Integers, TaggedWords


def without_apparatus(words: TaggedWords) -> TaggedWords:
    """Less what its form gives away: references, contents, citations, markup and furniture."""
    paragraphs = Paragraphs(words.text, words.piece_starts)
    references, labelled = reference_lists(paragraphs), labels(words)
    spanned = {
        "references": references,
        "contents": tables_of_contents(paragraphs),
        "citations": citations(paragraphs, references),
        "markup": post_markup(paragraphs),
        "directions": directions(paragraphs),
    }
    found = {kind: _in_spans(words, spans) for kind, spans in spanned.items() if spans}
    found |= {"labels": labelled, "lines": repeated_lines(words, labelled)}
    gone, counts = np.zeros(len(words), bool), Counter[str]()
    for kind, inside in found.items():
        counts[kind] = int(np.count_nonzero(inside & ~gone))
        gone |= inside
    return without(words, gone, counts)


def _in_spans(words: TaggedWords, spans: list[Span]) -> Booleans:
    starts, ends = np.searchsorted(words.start, np.array(spans).T)
    return in_ranges(starts, ends, len(words))


def in_ranges(starts: Integers, ends: Integers, size: int) -> Booleans:
    """The ranges may overlap."""
    steps = np.zeros(size + 1, np.int32)
    np.add.at(steps, starts, 1)
    np.add.at(steps, ends, -1)
    return np.cumsum(steps[:-1], dtype=np.int32) > 0


def without(words: TaggedWords, gone: Booleans, counts: Counter[str]) -> TaggedWords:
    """The word after a gap takes over the boundary before it, and no phrase spans it."""
    if not gone.any():
        return words
    first, after = np.flatnonzero(np.diff(gone, prepend=False, append=False)).reshape(-1, 2).T
    first, after = first[after < len(words)], after[after < len(words)]
    pieces = np.searchsorted(words.piece_starts, words.start[[first, after]], "right")
    # A gap that runs into another piece counts from that piece's start, as in a batch of its own.
    opening = np.searchsorted(words.start, words.piece_starts[pieces[1] - 1])
    first = np.maximum(first, opening)
    first, after = first[first < after], after[first < after]
    boundary = words.boundary.copy()
    boundary[after] = np.maximum(boundary[after], boundary[first]).clip(PUNCTUATION)
    stays = np.flatnonzero(~gone)
    starts = np.searchsorted(stays, words.documents.starts)
    boundary = boundary[stays]
    opened = starts[int(words.documents.continues) :]
    boundary[opened[opened < len(stays)]] = DOCUMENT
    return replace(
        words,
        form=words.form[stays],
        tag=words.tag[stays],
        language=words.language[stays],
        boundary=boundary,
        start=words.start[stays],
        documents=replace(words.documents, starts=starts),
        omitted=words.omitted + counts,
    )
