"""Names for clusters of authors or references: what sets their records apart."""

import re
from collections import Counter
from dataclasses import dataclass, fields, replace
from zlib import crc32

import numpy as np
from scipy.sparse import csr_array

from semnet.counting.matrices import document_terms
from semnet.counting.measures import score
from semnet.counting.tally import places_in_runs
from semnet.counting.terms import labels
from semnet.errors import SemnetError
from semnet.keyphrases.lists import Lists
from semnet.keyphrases.phrases import rank_phrases
from semnet.kinds.items import Items
from semnet.kinds.items.keywords import Keywords
from semnet.kinds.items.words import Words
from semnet.names import kind_of_field
from semnet.options import Options
from semnet.readers import Corpus
from semnet.readers.index import Excluded
from semnet.study.memory import Memory
from semnet.study.request import Request
from semnet.study.study import CorpusStudy
from semnet.terms import Terms
from semnet.terms.lists import WordLists
from semnet.text.tokens import Booleans, Integers
from semnet.themes.labels import without_repeats
from semnet.themes.membership import Membership

CANDIDATES = 8
LEAST_SHARE, RATIO = 0.02, 1.5
"""A term names a cluster if so many of its records have it, so much more often than the rest."""
TEXTS_EACH, OTHER_TEXTS = 50, 200
"""Where keywords don't do, so many texts are read of each cluster, and of the rest."""
_MOST_STYLED = 10_000
_SHOUTED = re.compile(r"[^a-z]*[A-Z]{7}[^a-z]*")


def subjects(study: CorpusStudy, membership: Membership) -> list[list[str]]:
    """For each cluster, its most distinctive keywords, or else its texts' key phrases."""
    corpus, theme, count = study.corpus, membership.theme, membership.passages.shape[1]
    found: list[list[str]] = [[] for _ in range(count)]
    reading = _Reading.of(study.options)
    has_keywords = any(survey.with_keywords for survey in corpus.surveys)
    if has_keywords and not any(map(kind_of_field, corpus.options.keyword_field)):
        keywords = study.memory(_keywords, corpus, reading)
        found = _distinctive(keywords, theme, count)
    lacking = np.flatnonzero([not terms for terms in found])
    if len(lacking) and any(survey.with_text for survey in corpus.surveys):
        unnamed = np.where(np.isin(theme, lacking), theme, -1)
        read = _sample(study, unnamed)
        if words := _words(corpus, read, reading):
            of_text = _key_phrases(words, unnamed[read], count)
            for cluster in lacking:
                found[cluster] = of_text[cluster]
    return found


@dataclass(frozen=True)
class _Reading:
    """The options that bear on words too. The others are meant for the names."""

    language: str
    exclude: tuple[str, ...]
    excerpts: bool
    jobs: int
    batch_size: int

    @classmethod
    def of(cls, options: Options) -> "_Reading":
        return cls(*(getattr(options, one.name) for one in fields(cls)))

    def terms(self, items: Items, corpus: Corpus, command: str, **further: object) -> Terms:
        request = Request(command, corpus, {**vars(self), **further, "quiet": True}, Memory())
        return items.terms(request, request.options, corpus, WordLists())


def _keywords(corpus: Corpus, reading: _Reading) -> Terms:
    listed = replace(corpus, index=corpus.index.reading("keywords"), mode="keywords")
    # Only `build` gives keywords one style of capitals, for which it reads every abstract.
    return reading.terms(Keywords(), listed, "build" if len(corpus) <= _MOST_STYLED else "pairs")


def _sample(study: CorpusStudy, theme: Integers) -> Booleans:
    """By document. The titles decide, so that the order of the files does not."""
    titles = (record.get("title", "") for record in study.terms.document_fields())
    lots = np.array([crc32(title.encode(errors="replace")) for title in titles])
    order = np.lexsort((lots, theme))
    most = np.where(theme[order] < 0, OTHER_TEXTS, TEXTS_EACH)
    return np.isin(np.arange(len(theme)), order[places_in_runs(theme[order]) < most])


def _words(corpus: Corpus, read: Booleans, reading: _Reading) -> Terms | None:
    """None for a language whose words can't be found."""
    index = corpus.index.reading("text")
    unread = np.fromiter(index.kept(), np.int64)[~read].tolist()
    left_out = {**index.left_out, **dict.fromkeys(unread, Excluded("", "", "screened"))}
    texts = replace(corpus, index=replace(index, left_out=left_out), mode="text")
    try:
        return reading.terms(Words(), texts, "build")
    except SemnetError:
        return None


def _key_phrases(words: Terms, theme: Integers, count: int) -> list[list[str]]:
    """Those of each cluster's texts, less those that lead the other texts, or most clusters."""
    ranking = rank_phrases(words, Lists.of(words, theme + 1), CANDIDATES)
    # Old records have their titles in capitals.
    written = ranking.keyword.to_pylist()
    phrases = np.array([one.title() if _SHOUTED.fullmatch(one) else one for one in written], object)
    leading = Counter(map(str.casefold, phrases))
    general = {phrase for phrase, lists in leading.items() if lists > max(count / 2, 2)}
    general |= set(map(str.casefold, phrases[ranking.owner == 0]))
    lists = (phrases[ranking.owner == at + 1] for at in range(count))
    return [without_repeats([one for one in its if one.casefold() not in general]) for its in lists]


def _distinctive(terms: Terms, theme: Integers, count: int) -> list[list[str]]:
    """By log-likelihood against all other records that have any terms."""
    holds = document_terms(terms, np.arange(len(terms.vocabulary))).sign()
    has_terms = np.diff(holds.indptr) > 0
    rows = np.flatnonzero(has_terms & (theme >= 0))
    members = csr_array((np.ones(len(rows)), (theme[rows], rows)), (count, len(theme)))
    cells, sizes = (members @ holds).tocoo(), np.bincount(theme[rows], minlength=count)
    overall, size, total = holds.sum(axis=0)[cells.col], sizes[cells.row], has_terms.sum()
    keyness = score("llr", cells.data, overall, size, total).round(9)
    # One record's term says nothing of a cluster that has others.
    is_usual = cells.data >= np.maximum(np.minimum(size, 2), LEAST_SHARE * size)
    stands_out = cells.data * (total - size) >= RATIO * (overall - cells.data) * size
    best = np.flatnonzero(is_usual & stands_out)
    best = best[np.lexsort((cells.col[best], -cells.data[best], -keyness[best], cells.row[best]))]
    best = best[places_in_runs(cells.row[best]) < CANDIDATES]
    chosen, place = np.unique(cells.col[best], return_inverse=True)
    names = np.array(labels(terms, chosen) if len(chosen) else [], object)[place]
    return [without_repeats(list(names[cells.row[best] == at])) for at in range(count)]
