"""From a corpus's terms to the topics of its brief."""

from typing import NamedTuple

import numpy as np

from semnet import meaning
from semnet.briefing import naming
from semnet.briefing.passages import Passages
from semnet.briefing.places import Finder
from semnet.briefing.quoting import Quotation, quotability, quotation
from semnet.briefing.sentences import Keywords, Sentences
from semnet.briefing.topics import find_centres, nearest
from semnet.counting.measures import Floats
from semnet.readers import Corpus
from semnet.terms import Terms
from semnet.text.tokens import Booleans, Integers
from semnet.themes.embedding import centred, cosines

OVERALL_KEYWORDS = 12
MOST_TOPICS = 100
WORDS_FOR_A_TOPIC = 120
_PARTS = 80


class Topic(NamedTuple):
    name: str
    keywords: list[str]
    share: float
    """Of the text's words."""
    quotation: Quotation
    spread: Floats
    """Its share of each of some equal parts of the text."""


class Topics(NamedTuple):
    keywords: list[str]
    """Of the whole text."""
    topics: list[Topic]
    """Largest first."""


def find_topics(corpus: Corpus, terms: Terms, top: int, meaning_name: str) -> Topics:
    keywords = Keywords.of(terms)
    sentences = Sentences.of(terms, keywords)
    if not (sentences.keywords.nnz and sentences.terms.nnz):
        return Topics([], [])
    room = max(int(sentences.length @ sentences.is_text) // WORDS_FOR_A_TOPIC, 1)
    count = min(top or MOST_TOPICS, MOST_TOPICS, room)
    embedder = meaning.embedder(meaning_name, terms.languages)
    passages = Passages.of(sentences, terms, embedder)
    centres = find_centres(passages, count)
    (topic, likeness), fitness = nearest(passages, centres), quotability(sentences)
    topic = topic[sentences.first_copy]
    fit = np.ones((len(keywords.spelling), len(centres.meaning)))
    if embedder:
        vectors = centred(embedder.embed(keywords.spelling), passages.mean)
        fit *= cosines(vectors, centres.meaning).clip(0.1, 0.5)

    topics, finder, length = [], Finder(corpus, terms.document_fields()), sentences.length
    for number, label in enumerate(naming.labels(sentences, keywords, topic, fit)):
        if label.rows:
            inside = topic == number
            quoted = quotation(sentences, label, fitness * inside * likeness, finder)
            share = float(length @ inside / length.sum())
            topics.append(Topic(label.name, label.words, share, quoted, _spread(length, inside)))
    leading = range(len(keywords.spelling))[: 4 * OVERALL_KEYWORDS]
    overall = naming.without_repeats(keywords, leading)[:OVERALL_KEYWORDS]
    topics.sort(key=lambda one: (-one.share, one.name))
    return Topics([keywords.spelling[row] for row in overall], topics)


def _spread(length: Integers, inside: Booleans) -> Floats:
    ends, held = (np.append(0, np.cumsum(words)) for words in (length, length * inside))
    edges = np.linspace(0, ends[-1], _PARTS + 1)
    return np.asarray(np.diff(np.interp(edges, ends, held)) / edges[1])
