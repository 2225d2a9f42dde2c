"""Rank single terms: by TextRank (Mihalcea and Tarau 2004), by TF-IDF, or by their count."""

from dataclasses import dataclass
from functools import partial
from itertools import starmap

import numpy as np

from semnet.batches import Batch
from semnet.counting import tally, terms
from semnet.counting.measures import Floats, significant
from semnet.counting.pairs import pairs_in_units
from semnet.counting.tally import Occurrences, Tally, count_occurrences, find, merge_occurrences
from semnet.counting.windows import Lead, Stream, Window, leads
from semnet.errors import SemnetError
from semnet.keyphrases import background
from semnet.keyphrases.lists import DIGITS, Lists, Ranking, best_rows
from semnet.messages import say
from semnet.terms import Terms
from semnet.text import strings
from semnet.text.tokens import Integers

DAMPING = 0.85
# Each step of Chebyshev's iteration leaves 0.557 of the error, whatever the graph: 6e-13 in all.
_STEPS = 48
MOST_LINKS = 20_000_000
_COST_OF_DENSE_GRAPHS = 80


def count_links(stream: Stream, node: Integers, nodes: int) -> Tally:
    """Co-occurrences of nodes, by smaller * nodes + larger. `node` holds each position's node."""

    def keys(*positions: Integers) -> Integers:
        first, second = (node.take(side) for side in positions)
        return (np.minimum(first, second) * nodes + np.maximum(first, second))[first != second]

    return tally.count_keys(starmap(keys, stream.pairs()))


def textrank(links: Tally, nodes: int) -> Floats:
    """Solve score = 0.15 + 0.85 * (what the neighbours pass on, in proportion to the links).

    The links are undirected, so the eigenvalues are real and Chebyshev's iteration applies. It
    takes no sum over the nodes, so no graph's scores depend on what else is solved with it.
    """
    from scipy.sparse import csr_array

    smaller, larger = np.divmod(links.keys, max(nodes, 1))
    weight = links.counts.astype(np.float64)
    strength = np.bincount(smaller, weight, nodes) + np.bincount(larger, weight, nodes)
    passed_on = DAMPING / np.maximum(strength, 1)

    upper = csr_array((weight, (smaller, larger)), (nodes, nodes))
    lower = upper.T

    def gather(shares: Floats) -> Floats:
        return np.asarray(upper @ shares + lower @ shares)

    before = np.ones(nodes)
    score, stride = 1 - DAMPING + gather(before * passed_on), 2.0
    for _ in range(_STEPS):
        stride = 1 / (1 - DAMPING**2 * stride / 4)
        plain = 1 - DAMPING + gather(score * passed_on)
        score, before = before + stride * (plain - before), score
    return score


@dataclass(frozen=True)
class ScoredTerms:
    """The kept terms of some lists, by list and then term."""

    owner: Integers
    term: Integers
    count: Integers
    score: Floats

    def best(self, top: int) -> "ScoredTerms":
        rows = best_rows(self.owner, self.score, self.count, top)
        return ScoredTerms(self.owner[rows], self.term[rows], self.count[rows], self.score[rows])


class TermScorer:
    """Scores the terms of any lists of one corpus by textrank, tfidf, count or records."""

    def __init__(self, prepared: Terms, method: str, window: Window) -> None:
        self.method, self.window = method, window
        if method == "tfidf":
            self.weights = _inverse_document_frequency(prepared)
        elif method == "records":
            self.weights = _document_frequency(prepared).astype(np.float64)

    def __call__(self, view: Terms, lists: Lists) -> ScoredTerms:
        size = max(len(view.vocabulary), 1)
        nodes = view.reduce(_count_terms, tally.merge, lists.of_document, size)
        owner, term = np.divmod(nodes.keys, size)
        if self.method == "textrank":
            may_be_vast = (np.bincount(owner) ** 2).sum() // 2 > MOST_LINKS
            every = np.arange(size, dtype=np.int32)
            if may_be_vast and pairs_in_units(view, every, self.window) > MOST_LINKS:
                raise SemnetError(
                    say(
                        "With this {--window}, TextRank would link more than {most:,} pairs of "
                        "words. Give a number, such as {--window:10}.",
                        most=MOST_LINKS,
                    )
                )
            links = view.reduce(
                _count_links,
                partial(tally.merge, jobs=view.jobs),
                *(lists.of_document, size, nodes.keys, self.window),
                each=leads(view, self.window),
                label="Linking words",
            )
            score = textrank(links, len(nodes))
        elif self.method == "tfidf":
            score = nodes.counts / np.bincount(owner, nodes.counts)[owner] * self.weights[term]
        elif self.method == "count":
            score = nodes.counts.astype(np.float64)
        else:
            score = np.where(lists.documents[owner] > 1, nodes.counts, self.weights[term])
        return ScoredTerms(owner, term, nodes.counts, significant(score, DIGITS))


def rank_terms(prepared: Terms, lists: Lists, method: str, window: Window, top: int) -> Ranking:
    scorer = TermScorer(prepared, method, window)
    dense = method == "textrank" and window.reach is None
    turns = lists.in_rounds(prepared, lists.tokens * (_COST_OF_DENSE_GRAPHS if dense else 1))
    rounds = [scorer(view, some).best(top) for view, some in turns]
    if not rounds:
        return Ranking.joined([])
    chosen, which = np.unique(np.concatenate([part.term for part in rounds]), return_inverse=True)
    return Ranking(
        np.concatenate([part.owner for part in rounds]),
        strings.take(strings.strings(terms.labels(prepared, chosen)), which),
        np.concatenate([part.score for part in rounds]),
    )


def is_lone_document(prepared: Terms) -> bool:
    return prepared.languages.total() <= 1


def _inverse_document_frequency(prepared: Terms) -> Floats:
    if is_lone_document(prepared):
        language = next(iter(prepared.languages), "en")
        return background.inverse_document_frequency(prepared.vocabulary, language)
    return np.log((1 + prepared.languages.total()) / (1 + _document_frequency(prepared))) + 1


def _document_frequency(prepared: Terms) -> Integers:
    found = prepared.reduce(_occurrences, merge_occurrences)
    documents = found.documents(found.counts.keys, found.counts.counts)
    return Tally(found.counts.keys, documents).dense(len(prepared.vocabulary))


def _occurrences(batch: Batch) -> Occurrences:
    positions = np.flatnonzero(batch.tokens.kept)
    return count_occurrences(batch, batch.term[positions], positions)


def _count_terms(batch: Batch, of_document: Integers, size: int) -> Tally:
    return Tally.of((of_document[batch.document] * size + batch.term)[batch.tokens.kept])


def _count_links(
    batch: Batch, lead: Lead, of_document: Integers, size: int, nodes: Integers, window: Window
) -> Tally:
    stream = Stream(batch, lead, np.arange(size, dtype=np.int32), window)
    document = np.append(np.full(len(lead), batch.place.first_document), batch.document)
    members = stream.members()
    node = np.zeros(len(document), np.int64)
    node[members] = find(nodes, of_document[document[members]] * size + stream.term[members])
    return count_links(stream, node, len(nodes))
