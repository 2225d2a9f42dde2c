"""The records that were read, as their owner may see them: nothing here is withheld."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from semnet import bibliography
from semnet.counting.matrices import document_terms
from semnet.counting.terms import labels
from semnet.errors import SemnetError
from semnet.messages import option, say
from semnet.readers import Corpus
from semnet.readers.document import Document
from semnet.readers.records.columns import name_in_file
from semnet.readers.records.fields import USUAL_NAMES, field_key
from semnet.readers.records.parts import Content
from semnet.readers.survey import Survey
from semnet.study.documents import LeftOut, excluded_table
from semnet.study.study import CorpusStudy
from semnet.terms import Terms


def all_records(study: CorpusStudy, themed: pd.DataFrame, left: LeftOut) -> pd.DataFrame:
    """The index is a record's number in the corpus, and -1 for one that is left out."""
    study = replace(study, options=replace(study.options, excerpts=True))
    others = excluded_table(study, left._replace(empty=left.empty & ~left.shaping))
    others = others.set_axis([-1] * len(others))
    used = themed.assign(by_text_alone=False)
    if study.options.concepts is not None:
        used["concepts"] = _concepts_by_document(study.terms).reindex(used.index)
    if left.shaping.any():
        every = bibliography.catalogue(study.terms.document_ids(), study.terms.document_fields())
        used = pd.concat([used, every[left.shaping].assign(by_text_alone=True)])
    others = others.assign(
        detail=others["duplicate_of"].where(lambda id: id != "", others["detail"])
    )
    frames = [used.assign(reason="", detail=""), others.drop(columns="duplicate_of")]
    records = pd.concat(frames[: 1 + bool(len(others))])
    titles = records["title"].fillna("")
    records = records.assign(title=titles.where(titles != "", records["document"]))
    # In the order of the files, so that a record stays in its row when it is left out.
    holdings = study.corpus.holdings
    position = {record.document: at for at, record in holdings.left_out.items()}
    position |= dict(zip(study.terms.document_ids(), holdings.kept(), strict=False))
    return records.sort_values("document", key=lambda ids: ids.map(position), kind="stable")


def _concepts_by_document(terms: Terms) -> pd.Series:
    chosen = np.flatnonzero(terms.frequency)
    documents, columns = document_terms(terms, chosen).nonzero()
    names = pd.Series(np.array(labels(terms, chosen), object)[columns])
    return names.groupby(documents).agg("; ".join)


def whole_record(study: CorpusStudy, id: str) -> tuple[dict[str, str], str]:
    corpus = _unscreened(study)

    def pieces_as(content: Content) -> list[Document]:
        parts = corpus.holdings.reading(content).parts()
        return [piece for part in parts for piece in part.documents() if piece.id == id]

    if not (pieces := pieces_as("text")):
        raise SemnetError(say("This record was left out as it was read, so it has no text here."))
    keywords = pieces_as("keywords")[0].keywords if corpus.field else ()
    fields = {**pieces[0].fields, "keywords": "; ".join(keywords or ())}
    return fields, "".join(piece.text for piece in pieces)


def value_counts(study: CorpusStudy, field: str) -> dict[str, int]:
    values = _unscreened(study).field_values(field, option("where"))
    if field in ("type", "authors", "keywords", "index_keywords"):
        values = [part.strip() for value in values for part in value.split(";")]
    return dict(sorted(Counter(filter(None, values)).items(), key=lambda row: (-row[1], row[0])))


def _unscreened(study: CorpusStudy) -> Corpus:
    return study.request.changed({"where": None, "drop_records": None}).read()


def field_names(surveys: Sequence[Survey]) -> list[str]:
    """The common names first, and then the files' other columns."""
    names: dict[str, str] = {}
    tables = [survey for survey in surveys if survey.record_parts]
    for name in (*USUAL_NAMES, "speaker", "section"):
        for survey in tables:
            if column := name_in_file(survey.columns.vocabulary.keys(name), survey.names):
                names.setdefault(field_key(column), name)
    for survey in tables:
        names |= {key: name for key, name in survey.names.items() if key not in names}
    return list(dict.fromkeys(names.values()))
