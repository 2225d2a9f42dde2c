"""Each sentence with those around it, as a vector of its words and one of their meaning."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array, diags_array, eye_array

from semnet.briefing.sentences import Sentences
from semnet.counting.tally import run_starts
from semnet.counting.terms import spellings
from semnet.keyphrases.background import are_general, rarity
from semnet.meaning import Embedder
from semnet.terms import Terms
from semnet.text import strings
from semnet.text.tokens import DOCUMENT, PARAGRAPH, Integers
from semnet.themes.embedding import Vectors, centred, directions, mean_direction
from semnet.themes.likeness import normalised

SAMPLE_SIZE = 3000
GENERAL_SHARE = 0.3
"""Of the sample: the passages whose words weigh least, which join topics but shape none."""
NEXT_SENTENCE, NEXT_PARAGRAPH = 0.6, 0.3
"""How much of a neighbour's words a sentence takes on."""
HEADING_WEIGHT = 2


@dataclass(frozen=True)
class Passages:
    context: csr_array
    """The weight of each sentence in each passage."""
    words: csr_array
    """The weight of each word in each sentence."""
    vectors: Vectors
    """Of the words."""
    sample: Integers
    """The sentences among which topics are found."""
    mean: Vectors

    @classmethod
    def of(cls, sentences: Sentences, terms: Terms, embedder: Embedder | None) -> "Passages":
        held = csr_array(sentences.terms.multiply(sentences.is_text[:, None]) > 0, dtype=np.float32)
        holders = np.bincount(held.indices, minlength=held.shape[1])
        used = np.flatnonzero(holders)
        held, holders, around = held[:, used], holders[used], _neighbours(sentences)
        code, words = terms.languages.most_common(1)[0][0], strings.take(terms.vocabulary, used)
        # A word that shows a subject is rare in the language, and soon comes again.
        recurs = (around @ held > 0).multiply(held).sum(axis=0) / holders
        weight = np.log(1 + len(sentences) / holders) * (0.5 + recurs) * holders / (holders + 2)
        weight *= np.clip(rarity(words, code) / 5 - 1, 0.1, 1.3)
        weight *= np.where(are_general(words, code), 0.3, 1)
        emphasis = diags_array(np.where(sentences.is_heading, HEADING_WEIGHT, 1.0))
        weighted = csr_array(emphasis @ held @ diags_array(weight), dtype=np.float32)

        vectors = np.zeros((len(used), 1), np.float32)
        if embedder:
            # A stem is no word that the vectors know.
            found = spellings(terms, used, False)
            written = strings.take(found.form, run_starts(found.term)).to_pylist()
            vectors = directions(embedder.embed(written))
        context = csr_array(around + eye_array(len(sentences)), dtype=np.float32)
        sample = np.flatnonzero(np.diff(held.indptr))
        sample = sample[np.argsort(sentences.hashes[sample], kind="stable")[:SAMPLE_SIZE]]
        sampled, plain = context[sample] @ weighted, context[sample] @ held
        # Greetings, summaries and the like would make topics of their own.
        depth = sampled.power(2).sum(axis=1) / plain.power(2).sum(axis=1)
        sample = sample[depth >= np.quantile(depth, GENERAL_SHARE, method="lower")]
        return cls(context, weighted, vectors, sample, mean_direction(sampled @ vectors))

    def at(self, rows: Integers | slice) -> tuple[csr_array, Vectors]:
        words = normalised(self.context[rows] @ self.words)
        return words, centred(words @ self.vectors, self.mean)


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
