"""What is not the text. Its words are not counted, while the text stays whole for quoting."""

from collections import Counter
from dataclasses import replace

import numpy as np

from semnet.text.boilerplate.citations import citations, post_markup
from semnet.text.boilerplate.furniture import directions, labels, repeated_lines
from semnet.text.boilerplate.lists import reference_lists, tables_of_contents
from semnet.text.boilerplate.paragraphs import Paragraphs, Span
from semnet.text.joining import covered
from semnet.text.tokens import DOCUMENT, PUNCTUATION, Booleans, TaggedWords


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
    starts, ends = np.searchsorted(words.start, np.array(spans, words.start.dtype).T)
    return covered(starts, ends - starts, len(words))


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
    rest = replace(words, boundary=boundary, omitted=words.omitted + counts)
    rest = rest.take(np.flatnonzero(~gone))
    opened = rest.documents.starts[int(words.documents.continues) :]
    rest.boundary[opened[opened < len(rest)]] = DOCUMENT
    return rest
