"""Which documents a study analyses, and what is known of each."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from semnet import bibliography
from semnet.comparison.groups import Groups
from semnet.counting.terms import document_sizes
from semnet.messages import as_stored
from semnet.names import Names, names_of
from semnet.study.confidential import may_quote, shared_tables
from semnet.study.study import CorpusStudy
from semnet.terms import Terms
from semnet.text.tokens import Booleans


class LeftOut(NamedTuple):
    """Documents of the corpus that are not analysed."""

    empty: Booleans
    ungrouped: Booleans
    shaping: Booleans
    """Not analysed, and yet its title or abstract shapes the themes."""

    @property
    def analysed(self) -> Booleans:
        return ~self.empty & ~self.ungrouped


def left_out(
    study: CorpusStudy, groups: Groups | None = None, shaping: Booleans | bool = False
) -> LeftOut:
    empty = study.memory(document_sizes, study.terms) == 0
    ungrouped = ~empty & (groups is not None and groups.of_document < 0)
    return LeftOut(empty, ungrouped, (empty | ungrouped) & shaping)


def excluded_table(study: CorpusStudy, left: LeftOut) -> pd.DataFrame:
    """Every record that was read and not analysed."""
    corpus, terms = study.corpus, study.terms
    rows = [
        (
            record.document,
            record.title,
            record.reason,
            record.duplicate_of,
            as_stored(record.detail),
        )
        for record in corpus.excluded
    ]
    if not left.analysed.all():
        ids, fields = terms.document_ids(), terms.document_fields()
        by = (name if may_quote(name, study.options) else "group" for name in study.options.by)
        grouping = " or ".join(dict.fromkeys(by))
        for at in np.flatnonzero(~left.analysed):
            lacks = study.items.field if left.empty[at] else grouping
            detail = "its title and abstract still shape the themes" if left.shaping[at] else ""
            rows.append((ids[at], fields[at].get("title", ""), f"no {lacks}", "", detail))
    columns = ["document", "title", "reason", "duplicate_of", "detail"]
    table = pd.DataFrame(rows, columns=columns, dtype=str)
    return shared_tables({"excluded": table}, study.options)["excluded"]


def whole_catalogue(study: CorpusStudy) -> pd.DataFrame:
    """Of every document, also an empty one. The index is its number in the corpus."""
    return study.memory(_catalogue, study.terms)


def _catalogue(terms: Terms) -> pd.DataFrame:
    return bibliography.catalogue(terms.document_ids(), terms.document_fields())


def study_names(study: CorpusStudy, kind: str) -> Names:
    """The thesaurus may rename them. A line that drops a keyword drops no country of that name."""
    lines = study.lists.thesaurus
    if kind != study.options.items:
        # Journals are called Nature and Mind.
        lines = tuple(line for line in lines if line[1] and kind != "sources")
    return names_of(study.corpus, kind, lines)


def shared_ids(study: CorpusStudy) -> list[str]:
    """The documents' names or, without excerpts, their numbers."""
    ids = study.terms.document_ids()
    return ids if study.options.excerpts else [str(at + 1) for at in range(len(ids))]
