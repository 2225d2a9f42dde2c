"""The long lists of the page, searched, sorted and cut into pages here."""

import json
import re
from collections import defaultdict
from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from semnet import SemnetError
from semnet.app.history import Step, entries
from semnet.app.snapshot import Snapshot
from semnet.messages import say
from semnet.options.commands import LISTS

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
        raise SemnetError(say("{name} must be a whole number.", name=name))
    return int(query.get(name, default))


def listing(name: str, snapshot: Snapshot, step: Step, query: Query) -> pd.DataFrame:
    match name:
        case "terms":
            return snapshot.remembered(name, lambda: _terms(snapshot))
        case "suggestions":
            found = snapshot.network.suggested_thesaurus.rename(
                columns={"replace by": "replacement"}
            )
            return found[(found["reason"] != "in use") & ~found["label"].isin(step.rejected)]
        case "edits":
            return _edits(snapshot)
        case "records":
            return _records(snapshot, query)
    raise SemnetError(say("There is no list called {name!r}.", name=name))


def _terms(snapshot: Snapshot) -> pd.DataFrame:
    """With the spellings that were merged, so that a search for one finds its term."""
    merged: dict[str, str] = defaultdict(str)
    for term, spelling, _, reason in snapshot.vocabulary.merges.itertuples(index=False):
        merged[term] += f"{spelling}\n" * bool(reason)
    terms = snapshot.network.frequencies[["id", "label", "frequency", "documents"]]
    return terms.assign(spellings=terms["id"].map(dict(merged)))


def _edits(snapshot: Snapshot) -> pd.DataFrame:
    """Every entry of the lists that make terms, the latest first."""
    settings, unmatched = snapshot.settings, snapshot.vocabulary.unmatched
    lists = [name for name in LISTS if name not in ("concepts", "drop_records", "theme_names")]
    rows = [("exclude", term, "", True) for term in settings.get("exclude", ())]
    for name in sorted(lists, key=lambda name: name != "thesaurus"):
        missing = set(unmatched.get(name, ()))
        for label, *rest in reversed(entries(settings, name)):
            rows.append((name, label, "".join(rest) * (name == "thesaurus"), label not in missing))
    return pd.DataFrame(rows, columns=["list", "label", "replacement", "matched"])


def _records(snapshot: Snapshot, query: Query) -> pd.DataFrame:
    """All that were read; or those of a term, link or theme; or those that were left out."""
    records = snapshot.network.all_records
    if "term" in query:
        places = snapshot.passages(snapshot.vocabulary, query["term"], query.get("other"))
        records = records[records.index.isin(places.documents)]
    elif "theme" in query:
        theme = whole_number(query, "theme", 0), whole_number(query, "subtheme", 0)
        holders = snapshot.network.in_theme(*theme)
        records = records[records.index.isin(np.flatnonzero(holders))]
        records = records.sort_values("fit", ascending=False, kind="stable")
    return records[records["reason"] != ""] if "left_out" in query else records
