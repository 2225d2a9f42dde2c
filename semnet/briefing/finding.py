"""From a corpus's terms to the topics of its brief."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

import numpy as np

from semnet import meaning
from semnet.briefing import naming
from semnet.briefing.places import Outline, Place, Stretch
from semnet.briefing.quoting import quotability
from semnet.briefing.sentences import Keywords, Sentences
from semnet.briefing.topics import Passages, divide
from semnet.counting.measures import Floats
from semnet.readers import Corpus
from semnet.terms import Terms
from semnet.text.tokens import Integers

OVERALL_KEYWORDS = 15
WORDS_FOR_A_TOPIC = 150
MOST_TOPICS = 100
PARTS = 80
_TRIED = 20


class Quotation(NamedTuple):
    sentence: str = ""
    document: int = -1
    place: Place = Place()


class Topic(NamedTuple):
    name: str
    keywords: list[str]
    share: float
    """Of the text's words."""
    quotation: Quotation
    spread: Floats
    """Its share of each equal part of the text."""


@dataclass(frozen=True)
class Topics:
    keywords: list[str]
    topics: list[Topic]
    """Largest first."""


def find_topics(corpus: Corpus, terms: Terms, top: int, meaning_name: str) -> Topics:
    keywords = Keywords.of(terms)
    if not keywords.spelling:
        return Topics([], [])
    sentences = Sentences.of(terms, keywords)
    count = min(top or MOST_TOPICS, max(sentences.length.sum() // WORDS_FOR_A_TOPIC, 1))
    passages = Passages.of(sentences, terms, meaning.embedder(meaning_name, terms.languages))
    topic, fit = divide(sentences, passages, count)
    lists = naming.topic_keywords(keywords, naming.merits(sentences, keywords, topic))
    fitness, locate = quotability(sentences) * fit, _locator(corpus, terms)
    topics = []
    for number, rows in enumerate(lists):
        if rows:
            inside = topic == number
            held = (sentences.keywords[:, rows] > 0) @ (1 / np.arange(1, len(rows) + 1))
            quotation = _quotation(sentences, fitness * inside * held, locate)
            share = sentences.length[inside].sum() / sentences.length.sum()
            words = [keywords.spelling[row] for row in rows]
            spread = _spread(sentences.length, inside)
            topics.append(Topic(naming.name(keywords, rows), words, share, quotation, spread))
    overall = naming.without_repeats(keywords, [*range(min(60, len(keywords.spelling)))], 15)
    topics.sort(key=lambda one: (-one.share, one.name))
    return Topics([keywords.spelling[row] for row in overall], topics)


def _spread(lengths: Integers, inside: np.ndarray) -> Floats:
    ends, edges = np.cumsum([0, *lengths]), np.linspace(0, lengths.sum(), PARTS + 1)
    return np.diff(np.interp(edges, ends, np.cumsum([0, *(lengths * inside)]))) / edges[1]


def _locator(corpus: Corpus, terms: Terms) -> Callable[[int, str], Stretch | None]:
    sources = {survey.source.name: survey.source for survey in corpus.surveys if corpus.inputs}
    fields = terms.document_fields()

    @cache
    def outline(file: str) -> Outline | None:
        return Outline(sources[file]) if file in sources else None

    def locate(document: int, words: str) -> Stretch | None:
        found = outline(fields[document].get("file", ""))
        return found.find(words) if found else Stretch(Place(), words)

    return locate


def _quotation(
    sentences: Sentences, merit: Floats, locate: Callable[[int, str], Stretch | None]
) -> Quotation:
    """The best that stands whole in the prose of one page."""
    for row in np.lexsort((sentences.hashes, -merit))[:_TRIED]:
        text, document = sentences.text[row].as_py(), int(sentences.document[row])
        if merit[row] > 0 and (stretch := locate(document, text)) and stretch.is_prose:
            return Quotation(text, document, stretch.place)
    return Quotation()
