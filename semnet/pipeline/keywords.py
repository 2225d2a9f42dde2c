"""Keywords of a corpus, of each document or of each group."""

from typing import NamedTuple

import numpy as np
import pyarrow as pa

from semnet.comparison.groups import Groups
from semnet.counting.windows import Window
from semnet.keyphrases import Lists, Ranking, background, rank_keywords
from semnet.keyphrases.single_terms import is_lone_document
from semnet.pipeline.documents import group_documents, shared_groups, shared_ids
from semnet.pipeline.study import Study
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


def find_keywords(study: Study, top: int, groups: Groups | None = None) -> KeywordLists:
    """`groups` stand in for those of --by."""
    terms, options = study.terms, study.options
    heading, names, of_document = "", [""], np.zeros(terms.documents, np.int64)
    if options.per_document:
        heading, names, of_document = "document", shared_ids(study), np.arange(terms.documents)
    elif options.by:
        groups = groups or shared_groups(study, group_documents(study))
        heading, names, of_document = "group", groups.names, groups.of_document.astype(np.int64)
    lists = Lists.of(terms, of_document)
    ranking = rank_keywords(terms, lists, options.method, Window.of(options), top)

    if options.method == "tfidf" and is_lone_document(terms) and len(ranking):
        code = next(iter(terms.languages))
        study.note("lone_document", language=code, has_table=background.has_table(code))
    if heading and (empty := len(names) - len(np.unique(ranking.owner))):
        study.note("lists_without_keywords", empty=empty, lists=len(names), kind=heading)
    elif not len(ranking):
        study.note("no_keywords")
    return KeywordLists(heading, names, lists, ranking, groups)
