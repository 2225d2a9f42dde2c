"""Keywords of a corpus, of each document or of each group."""

from typing import NamedTuple

import numpy as np
import pyarrow as pa

from semnet.comparison.groups import Groups
from semnet.counting.windows import Window
from semnet.keyphrases import Lists, Ranking, background, rank_keywords
from semnet.keyphrases.single_terms import is_lone_document
from semnet.messages import countable, say, several
from semnet.study.documents import shared_ids
from semnet.study.facts import language_name
from semnet.study.grouping import group_documents, shared_groups
from semnet.study.study import CorpusStudy
from semnet.text.strings import column, strings, take


class KeywordLists(NamedTuple):
    heading: str
    """Of the column that names the lists. Empty where there is one list."""
    names: list[str]
    lists: Lists
    ranking: Ranking
    groups: Groups | None

    def table(self, top: int) -> pa.Table:
        best = self.ranking.best(top)
        columns = {"rank": column(best.rank), "keyword": best.keyword, "score": column(best.score)}
        if self.heading:
            columns = {self.heading: take(strings(self.names), best.owner), **columns}
        return pa.Table.from_arrays(list(columns.values()), list(columns))


def find_keywords(study: CorpusStudy, top: int, groups: Groups | None = None) -> KeywordLists:
    """`groups` stand in for those of --by."""
    terms, options = study.terms, study.options
    heading, names, of_document = "", [""], np.zeros(terms.documents, np.int64)
    if options.per_document:
        heading, names, of_document = "document", shared_ids(study), np.arange(terms.documents)
    elif options.by:
        groups = groups or shared_groups(study, group_documents(study))
        heading, names, of_document = "group", groups.names, groups.of_document.astype(np.int64)
    lists, method = Lists.of(terms, of_document), study.items.keyword_method(options.method)
    # Groups that share a document, as countries may, are ranked in separate passes.
    passes = [lists]
    if groups and groups.in_several:
        passes = [Lists.of(terms, layer) for layer in groups.layers()]
    ranking = Ranking.joined(
        [rank_keywords(terms, some, method, Window.of(options), top) for some in passes]
    )

    if options.method == "tfidf" and is_lone_document(terms) and len(ranking):
        code = next(iter(terms.languages))
        study.note(
            say("There is one document, so IDF comes from {table}.", table=_idf_source(code))
        )
    if heading and (empty := len(names) - len(np.unique(ranking.owner))):
        study.note(
            say(
                "No keyword in {empty:,} of {lists:,} {kinds}: they have no word to keep.",
                empty=empty,
                lists=len(names),
                kinds=several(countable("document" if options.per_document else "group")),
            )
        )
    elif not len(ranking):
        study.note(say("The text has no word that could be a keyword. `semnet tokens` shows why."))
    return KeywordLists(heading, names, lists, ranking, groups)


def _idf_source(code: str) -> str:
    if background.has_table(code):
        return say("jieba's table" if code == "zh" else "wordfreq's frequencies")
    unknown = "the length of words, as no frequencies of {language} are known"
    return say(unknown, language=language_name(code))
