"""Divide sentences into topics, by the words in and around them and by what those mean.

Themes are as many as the text bears out. A brief needs a given number of topics, and small ones
too, so it cuts a tree of Ward's (1963) method.
"""

from dataclasses import dataclass

import numpy as np
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.sparse import csr_array, diags_array, eye_array
from scipy.spatial.distance import squareform

from semnet.briefing.sentences import Sentences
from semnet.counting.measures import Floats
from semnet.counting.tally import run_starts
from semnet.counting.terms import spellings
from semnet.keyphrases.background import are_general, rarity
from semnet.meaning import Embedder
from semnet.terms import Terms
from semnet.text import strings
from semnet.text.tokens import DOCUMENT, PARAGRAPH, Integers
from semnet.themes.embedding import Vectors, centred, cosines, directions, mean_direction, rounded
from semnet.themes.likeness import best_groups, members, normalised

SAMPLE_SIZE = 2500
NEXT_SENTENCE, NEXT_PARAGRAPH = 0.6, 0.3
"""How much of a neighbour's words a sentence takes on."""
MEANING_WEIGHT = 0.4
ROUNDS = 3


@dataclass(frozen=True)
class Passages:
    """Each sentence with those around it."""

    terms: csr_array
    """Weighted, in rows of length 1."""
    vectors: Vectors
    """For each of the columns."""

    @classmethod
    def of(cls, sentences: Sentences, terms: Terms, embedder: Embedder | None) -> "Passages":
        holders = np.bincount(sentences.terms.indices, minlength=len(terms.vocabulary))
        used = np.flatnonzero(holders)
        held, holders = (sentences.terms[:, used] > 0).astype(np.float32), holders[used]
        around = _neighbours(sentences)
        code, words = terms.languages.most_common(1)[0][0], strings.take(terms.vocabulary, used)
        # A word that shows a subject is rare in the language, and comes again soon.
        recurs = (around @ held > 0).multiply(held).sum(axis=0) / holders
        weight = np.log(1 + len(sentences) / holders) * (0.5 + recurs) * holders / (holders + 2)
        weight *= np.clip(rarity(words, code) / 5 - 1, 0.1, 1.3) * (
            1 - 0.7 * are_general(words, code)
        )
        weighted = held @ diags_array(weight.astype(np.float32))
        passages = normalised(
            csr_array((eye_array(len(sentences), dtype=np.float32) + around) @ weighted)
        )
        vectors = np.zeros((len(used), 1), np.float32)
        if embedder:
            found = spellings(terms, used, False)
            written = strings.take(found.form, run_starts(found.term)).to_pylist()
            vectors = directions(embedder.embed(written))
        return cls(passages, vectors)


def _neighbours(sentences: Sentences) -> csr_array:
    """The weight of the three sentences on each side. A heading belongs to what follows it."""
    boundary, is_heading = sentences.boundary[1:], sentences.is_heading
    link = np.select(
        [(boundary >= DOCUMENT) | is_heading[1:], (boundary == PARAGRAPH) & ~is_heading[:-1]],
        [0, NEXT_PARAGRAPH],
        NEXT_SENTENCE,
    )
    shape = len(sentences), len(sentences)
    step = diags_array(link.astype(np.float32), offsets=1, shape=shape).tocsr()
    onward = step + step @ step + step @ step @ step
    return csr_array(onward + onward.T)


def divide(sentences: Sentences, passages: Passages, count: int) -> tuple[Integers, Floats]:
    """Each sentence's topic, from 0 or NO_THEME, and its likeness to that topic."""
    rows = np.flatnonzero(np.diff(sentences.terms.indptr))
    rows = rows[np.argsort(sentences.hashes[rows], kind="stable")[:SAMPLE_SIZE]]
    terms = passages.terms[rows]
    mean = mean_direction(terms @ passages.vectors)
    embeddings = centred(terms @ passages.vectors, mean)
    of_terms, of_meaning = (terms @ terms.T).toarray(), cosines(embeddings, embeddings)
    share = MEANING_WEIGHT * of_terms.std() / max((1 - MEANING_WEIGHT) * of_meaning.std(), 1e-6)
    likeness = of_terms + np.float32(round(share, 2)) * of_meaning
    own = likeness.diagonal()
    distances = np.sqrt(np.maximum(own + own[:, None] - 2 * likeness, 0))
    topic = np.zeros(len(rows), np.int64)
    if count > 1:
        tree = linkage(squareform(distances, checks=False), "ward")
        topic = fcluster(tree, count, "maxclust") - 1
    everything = centred(passages.terms @ passages.vectors, mean)
    for _ in range(ROUNDS):
        inside = members(topic)
        centres = normalised(csr_array(inside.T) @ terms)
        scores = (passages.terms @ centres.T).toarray()
        scores += round(share, 2) * cosines(everything, rounded(inside.T @ embeddings))
        topic = best_groups(scores[rows])
    return best_groups(scores), scores.max(axis=1)
