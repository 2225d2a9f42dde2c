"""Terms to ranked keywords."""

from functools import partial

import numpy as np
import pandas as pd

from semnet.counting.terms import labels
from semnet.counting.windows import Window
from semnet.keyphrases.counts import shortlist_for
from semnet.keyphrases.joining import JoinedTerms, Keywords
from semnet.keyphrases.lists import Lists, Ranking
from semnet.keyphrases.phrases import choose, map_tables, rank_phrases
from semnet.keyphrases.scorer import score
from semnet.keyphrases.single_terms import rank_terms
from semnet.keyphrases.table import Table
from semnet.terms import Terms

__all__ = [
    "Lists",
    "Ranking",
    "commonest_keywords",
    "key_phrases",
    "keyword_table",
    "rank_keywords",
]


def rank_keywords(terms: Terms, lists: Lists, method: str, window: Window, top: int) -> Ranking:
    """The `top` keywords of each list, or all for 0."""
    if method == "phrases":
        return rank_phrases(terms, lists, top)
    return rank_terms(terms, lists, method, window, top)


def keyword_table(terms: Terms, found: Keywords, top: int) -> pd.DataFrame:
    """Keywords as rank, keyword, score and term.

    `term` is the number in the vocabulary, or -1 for a keyword that is no kept term.
    """
    spellings, term = found.spelling[:top], found.numbers(terms)[:top]
    columns = {"keyword": pd.Series(spellings, dtype=str), "score": found.score[:top], "term": term}
    return pd.DataFrame({"rank": np.arange(len(spellings)) + 1, **columns})


def commonest_keywords(terms: Terms, top: int) -> Keywords:
    uses = terms.frequency
    best = np.argsort(-uses, kind="stable")[: min(top, np.count_nonzero(uses))]
    return Keywords(labels(terms, best), uses[best].astype(float), terms.words(best))


def key_phrases(terms: Terms, top: int) -> Keywords:
    if isinstance(terms, JoinedTerms) and all(place.visible is None for place in terms.places):
        return terms.keywords
    found = map_tables(terms, Lists.whole(terms), shortlist_for(top), partial(_best, top))
    return next(found, Keywords([], np.zeros(0), []))


def _best(top: int, table: Table) -> Keywords:
    return Keywords.of(table, *choose(table, score(table), top))
