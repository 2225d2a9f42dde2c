"""Each sentence with those around it, as a vector of its words and one of their meaning."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
from scipy.sparse import csr_array, diags_array, eye_array

from semnet.briefing.sentences import Sentences, word_weights
from semnet.counting.measures import Floats
from semnet.counting.tally import run_starts
from semnet.counting.terms import spellings
from semnet.meaning import Embedder
from semnet.terms import Terms
from semnet.text import strings
from semnet.text.tokens import DOCUMENT, PARAGRAPH, Booleans, Integers
from semnet.themes.embedding import Vectors, centred, directions, mean_direction
from semnet.themes.likeness import normalised

SAMPLE_SIZE = 3000
GENERAL_SHARE = 0.3
"""At most this share of the sample is too general to shape a topic."""
NEXT_SENTENCE, NEXT_PARAGRAPH, CLOSEST = 0.6, 0.2, 0.9
"""How much of a neighbour's words a sentence usually takes on, and how much at most."""
HEADING_WEIGHT, SECTION_WEIGHT = 2, 3
_ROWS_AT_ONCE = 20_000


@dataclass(frozen=True)
class Passages:
    context: csr_array
    """The weight of each sentence in each passage."""
    words: csr_array
    """The weight of each word in each sentence."""
    vectors: Vectors
    """The meaning of each word."""
    sample: Integers
    """The sentences among which topics are found."""
    mean: Vectors

    @classmethod
    def of(cls, sentences: Sentences, terms: Terms, embedder: Embedder | None) -> "Passages":
        held = csr_array(sentences.terms.multiply(sentences.is_text[:, None]) > 0, dtype=np.float32)
        used = np.unique(held.indices).astype(np.int64)
        held, links = held[:, used], _links(sentences)
        onward, itself = _onward(links), eye_array(len(sentences), dtype=np.float32, format="csr")
        weights = _weights(terms, used, held, onward + onward.T)
        emphasis = np.where(sentences.is_heading, HEADING_WEIGHT, 1.0)
        words = csr_array(diags_array(emphasis) @ held @ diags_array(weights), dtype=np.float32)
        vectors = _word_vectors(terms, used, embedder)
        sample = np.flatnonzero(np.diff(held.indptr))
        if 2 * sentences.is_heading[sample].sum() < len(sample):
            sample = sample[~sentences.is_heading[sample]]
        sample = sample[np.argsort(sentences.hashes[sample], kind="stable")[:SAMPLE_SIZE]]
        alone = cls(itself, words, vectors, sample, mean_direction(words[sample] @ vectors))

        # Where the subject changes, the text before is unlike the text after (Hearst 1997).
        before, after = (itself + onward.T)[:-1], (itself + onward)[1:]
        seams = _likeness_ranks(
            replace(alone, context=before), replace(alone, context=after), links
        )
        onward = _onward(np.minimum(2 * seams * links, CLOSEST))
        context = csr_array(itself + onward + onward.T + _short_sections(sentences))
        is_general = _are_general(context[sample] @ words, context[sample] @ held)
        return replace(alone, context=context, sample=sample[~is_general])

    def at(self, rows: Integers | slice) -> tuple[csr_array, Vectors]:
        words = normalised(self.context[rows] @ self.words)
        return words, centred(words @ self.vectors, self.mean)

    def blocks(self) -> Iterator[tuple[csr_array, Vectors]]:
        for start in range(0, self.context.shape[0], _ROWS_AT_ONCE):
            yield self.at(slice(start, start + _ROWS_AT_ONCE))


def _weights(terms: Terms, used: Integers, held: csr_array, around: csr_array) -> Floats:
    """A word that shows a subject is rare in the text and in the language, and soon comes again."""
    code, words = terms.languages.most_common(1)[0][0], strings.take(terms.vocabulary, used)
    holders = held.sum(axis=0)
    recurs = (around @ held > 0).multiply(held).sum(axis=0) / holders
    weights = np.log(1 + held.shape[0] / holders) * (0.5 + recurs) * holders / (holders + 2)
    return np.asarray(weights * word_weights(words, code))


def _are_general(weighted: csr_array, plain: csr_array) -> Booleans:
    """The passages of lightest words, such as greetings, which would make topics of their own.

    The words of a large subject are light too, but they don't occur in the other passages.
    """
    squares = weighted.power(2)
    depth = squares.sum(axis=1) / plain.power(2).sum(axis=1)
    is_light = depth < np.quantile(depth, GENERAL_SHARE)
    elsewhere = (~is_light @ plain) / np.maximum(plain.sum(axis=0), 1e-9)
    return np.asarray(is_light & (squares @ elsewhere > 0.3 * squares.sum(axis=1)))


def _word_vectors(terms: Terms, used: Integers, embedder: Embedder | None) -> Vectors:
    if not embedder:
        return np.zeros((len(used), 1), np.float32)
    found = spellings(terms, used, False)  # A stem is no word that the vectors know.
    return directions(embedder.embed(strings.take(found.form, run_starts(found.term)).to_pylist()))


def _links(sentences: Sentences) -> Floats:
    """From each sentence to the next. A heading belongs to what follows it."""
    boundary, is_heading = sentences.boundary[1:], sentences.is_heading
    return np.select(
        [(boundary >= DOCUMENT) | is_heading[1:], (boundary == PARAGRAPH) & ~is_heading[:-1]],
        [0, NEXT_PARAGRAPH],
        NEXT_SENTENCE,
    )


def _onward(links: Floats) -> csr_array:
    """In each sentence's row, the weight of the next three."""
    rows, size = np.arange(len(links)), len(links) + 1
    step = csr_array((links.astype(np.float32), (rows, rows + 1)), (size, size))
    return step + step @ step + step @ step @ step


def _short_sections(sentences: Sentences) -> csr_array:
    """A short section is about one thing, so each of its sentences takes on some of all of it."""
    inside = sentences.short_sections
    weights = (SECTION_WEIGHT / np.maximum(inside.sum(axis=0), 1)).astype(np.float32)
    return csr_array(inside @ diags_array(weights) @ inside.T)


def _likeness_ranks(before: Passages, after: Passages, links: Floats) -> Floats:
    """From 0 to 1, for the sentences that are linked."""
    if not links.any():
        return links
    pairs = zip(before.blocks(), after.blocks(), strict=True)
    products = [[(a * b).sum(axis=1) for a, b in zip(*pair, strict=True)] for pair in pairs]
    likeness = pd.DataFrame(np.hstack(products).T, dtype=float)[links > 0]
    ranks = (likeness / likeness.std()).sum(axis=1).round(4).rank(pct=True)
    return ranks.reindex(range(len(links)), fill_value=0).to_numpy()
