"""The long lists of the page, searched, sorted and cut into pages here."""

import json
import re
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from semnet import bibliography
from semnet.app.evidence import places_of, theme_documents
from semnet.app.history import Step, entries
from semnet.app.snapshot import Snapshot
from semnet.counting.matrices import document_terms
from semnet.counting.terms import labels
from semnet.errors import SemnetError
from semnet.options.commands import LISTS
from semnet.study.documents import excluded_table
from semnet.terms import Terms
from semnet.terms.suggestions import suggested_thesaurus

Query = Mapping[str, str]
MOST_ROWS, MOST_COLUMNS = 2000, 60


def page_of(frame: pd.DataFrame, query: Query) -> dict[str, Any]:
    """`query` may have search, sort (a column's number), falling, start and count."""
    table = frame.iloc[:, :MOST_COLUMNS]
    names = list(map(str, table.columns))
    table = table.set_axis(range(len(names)), axis="columns")
    if words := query.get("search", "").strip():
        texts = table.select_dtypes(exclude=["number", "bool"]).astype("string")
        found = (texts[at].str.contains(words, case=False, regex=False, na=False) for at in texts)
        table = table[np.any([np.zeros(len(table), bool), *found], axis=0)]
    if (column := whole_number(query, "sort", -1)) in table.columns:
        is_text = not pd.api.types.is_numeric_dtype(table[column])
        key = (lambda cells: cells.astype("string").str.lower()) if is_text else None
        table = table.sort_values(column, ascending="falling" not in query, kind="stable", key=key)
    start, count = whole_number(query, "start", 0), whole_number(query, "count", 100)
    rows = table.iloc[start : start + min(count, MOST_ROWS)].to_json(orient="values")
    return {
        "columns": names,
        "numeric": [pd.api.types.is_numeric_dtype(kind) for kind in table.dtypes],
        "moreColumns": frame.shape[1] - len(names),
        "total": len(table),
        "rows": json.loads(rows),
    }


def whole_number(query: Query, name: str, default: int) -> int:
    if name in query and not re.fullmatch(r"[0-9]{1,9}", query[name]):
        raise SemnetError(f"{name} must be a whole number.")
    return int(query.get(name, default))


def listing(name: str, snapshot: Snapshot, step: Step, query: Query) -> pd.DataFrame:
    match name:
        case "terms":
            return snapshot.remembered(name, lambda: _terms(snapshot))
        case "suggestions":
            found = snapshot.remembered(name, lambda: _suggestions(snapshot))
            return found[~found["label"].isin(step.rejected)]
        case "edits":
            return _edits(snapshot)
        case "records":
            return _records(snapshot, query)
    raise SemnetError(f"There is no list called {name!r}.")


def _terms(snapshot: Snapshot) -> pd.DataFrame:
    """With the spellings that were merged, so that a search for one finds its term."""
    merged: dict[str, str] = defaultdict(str)
    for merge in snapshot.study.terms.merges:
        merged[merge.term] += f"{merge.spelling}\n" * bool(merge.reason)
    terms = snapshot.shown.frequencies[["id", "label", "frequency", "documents"]]
    return terms.assign(spellings=terms["id"].map(dict(merged)))


def _suggestions(snapshot: Snapshot) -> pd.DataFrame:
    found = [vars(one) for one in suggested_thesaurus(snapshot.study.terms)]
    frame = pd.DataFrame(found, columns=["label", "replacement", "reason"], dtype=str)
    return frame[frame["reason"] != "in use"]


def _edits(snapshot: Snapshot) -> pd.DataFrame:
    """Every entry of the lists that make terms, the latest first."""
    settings, unmatched = snapshot.settings, snapshot.study.terms.unmatched
    lists = [name for name in LISTS if name not in ("concepts", "drop_records", "theme_names")]
    rows = [("exclude", term, "", True) for term in settings.get("exclude", ())]
    for name in sorted(lists, key=lambda name: name != "thesaurus"):
        missing = set(unmatched.get(name, ()))
        for label, *rest in reversed(entries(settings, name)):
            rows.append((name, label, "".join(rest) * (name == "thesaurus"), label not in missing))
    return pd.DataFrame(rows, columns=["list", "label", "replacement", "matched"])


def _records(snapshot: Snapshot, query: Query) -> pd.DataFrame:
    """All that were read; or those of a term, link or theme; or those that were left out."""
    records = snapshot.remembered("records", lambda: _all_records(snapshot))
    if "term" in query:
        records = records[records.index.isin(places_of(snapshot, query).documents)]
    elif "theme" in query:
        holders = theme_documents(snapshot, whole_number(query, "theme", 0))
        records = records[records.index.isin(np.flatnonzero(holders))]
        records = records.sort_values("fit", ascending=False, kind="stable")
    return records[records["reason"] != ""] if "left_out" in query else records


def _all_records(snapshot: Snapshot) -> pd.DataFrame:
    """The index is a record's number in the corpus, and -1 for one that is left out."""
    study, left = snapshot.study, snapshot.shown.left_out
    # The page shows the user their own records, also where the files are to hide them.
    study = replace(study, options=replace(study.options, excerpts=True))
    others = excluded_table(study, left._replace(empty=left.empty & ~left.shaping))
    others = others.set_axis([-1] * len(others))
    used = snapshot.documents.assign(by_text_alone=False)
    if study.options.concepts is not None:
        used["concepts"] = _concepts_by_document(study.terms).reindex(used.index)
    if snapshot.by_text_alone.any():
        every = bibliography.catalogue(study.terms.document_ids(), study.terms.document_fields())
        used = pd.concat([used, every[snapshot.by_text_alone].assign(by_text_alone=True)])
    others = others.assign(
        detail=others["duplicate_of"].where(lambda id: id != "", others["detail"])
    )
    frames = [used.assign(reason="", detail=""), others.drop(columns="duplicate_of")]
    records = pd.concat(frames[: 1 + bool(len(others))])
    titles = records["title"].fillna("")
    records = records.assign(title=titles.where(titles != "", records["document"]))
    # In the order of the files, so that a record stays in its row when it is left out.
    holdings = snapshot.study.corpus.holdings
    position = {record.document: at for at, record in holdings.left_out.items()}
    position |= dict(zip(snapshot.study.terms.document_ids(), holdings.kept(), strict=False))
    return records.sort_values("document", key=lambda ids: ids.map(position), kind="stable")


def _concepts_by_document(terms: Terms) -> pd.Series:
    chosen = np.flatnonzero(terms.frequency)
    documents, columns = document_terms(terms, chosen).nonzero()
    names = pd.Series(np.array(labels(terms, chosen), object)[columns])
    return names.groupby(documents).agg("; ".join)
