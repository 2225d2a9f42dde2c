"""The long lists of the page, searched, sorted and cut into pages here."""

import json
import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
import pandas as pd

from semnet import Comparison, SemnetError
from semnet.app.headings import (
    STATISTICS,
    THEME_TABLES,
    VALUE_MEANINGS,
    VALUES,
    heading,
    value_name,
)
from semnet.app.history import Step
from semnet.app.settings import entries
from semnet.app.snapshot import Snapshot
from semnet.messages import Message, as_stored, language, reworded, say
from semnet.options.commands import LISTS

Query = Mapping[str, str]
MOST_ROWS, MOST_COLUMNS = 2000, 60
PASSAGES_A_PAGE, VALUES_SHOWN = 20, 200
_OF_OTHER_SCREENS = ("concepts", "drop_records", "speakers", "theme_names")
_PLACES = {
    "group": -3,
    **dict.fromkeys(("community", "subtheme", "label"), -2),
    **dict.fromkeys(("verdict", "stability", "documents"), -1),
    **dict.fromkeys(("terms", "core", "records"), 1),
}
"""In a table of themes, the verdict comes early and the long lists last."""
_THEME_NAMES = {
    **{name: ["label"] for name in (*THEME_TABLES, "theme_leaders")},
    "flows": ["from_label", "to_label"],
}
_FOR_PROGRAMS = ("x", "y", "color", "font_size", "pinned")


def page_of(frame: pd.DataFrame, query: Query) -> dict[str, Any]:
    """`query` may have search, sort (a column's number), falling, start and count."""
    table = frame.iloc[:, :MOST_COLUMNS]
    names = list(map(str, table.columns))
    table = table.set_axis(range(len(names)), axis="columns")
    if words := query.get("search", "").strip():
        table = table[np.any([_holds(table[at], words) for at in table], axis=0)]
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


def _holds(cells: pd.Series, words: str) -> pd.Series:
    """A number is found by how it begins, so that 20 doesn't find 0.3204."""
    if pd.api.types.is_bool_dtype(cells):
        return pd.Series(False, cells.index)
    if not pd.api.types.is_numeric_dtype(cells):
        return cells.astype("string").str.contains(words, case=False, regex=False, na=False)
    if not re.fullmatch(r"-?[\d,.]+", words):
        return pd.Series(False, cells.index)
    sought = words.replace(",", "")
    # The page rounds a fraction, and it is found as it is shown too.
    shown = cells.map("{:.3g}".format, na_action="ignore").astype("string").eq(sought).fillna(False)
    return cells.astype("string").str.startswith(sought, na=False) | shown


def table_page(name: str, frame: pd.DataFrame, result: Any, query: Query) -> dict[str, Any]:
    """A page of a result's table in words. Its file has the codes, and the columns for programs."""
    if name.startswith("matrix_"):
        page = page_of(frame, query)
        terms = [[term, ""] for term in page["columns"][1:]]
        return page | {"headings": [heading(name, "term"), *terms], "meanings": []}
    frame = _for_reading(name, frame, result)
    meanings = [
        (value_name(column, value), say(VALUE_MEANINGS[column][value]))
        for column in VALUE_MEANINGS
        if column in frame
        for value in VALUE_MEANINGS[column]
    ]
    page = page_of(_in_words(frame, result), query)
    headings = [heading(name, column) for column in page["columns"]]
    return page | {"headings": headings, "meanings": meanings}


def _for_reading(name: str, frame: pd.DataFrame, result: Any) -> pd.DataFrame:
    if name in ("edges", "links"):
        nodes = result.tables["nodes"]
        labels = dict(zip(nodes["id"], nodes["label"], strict=True))
        ends = {end: frame[end].map(labels) for end in ("source", "target")}
        frame = frame.assign(**ends).drop(columns="type")
    if name == "statistics":
        words = {key: tuple(map(say, STATISTICS[key])) for key in STATISTICS}
        named = [words.get(key, (key, "")) for key in frame["statistic"]]
        frame = frame.assign(statistic=[one for one, _ in named], meaning=[one for _, one in named])
    if language() == "zh":  # as on the map
        themes = frame.columns.intersection(_THEME_NAMES.get(name, []))
        frame = frame.assign(**{one: frame[one].str.replace(", ", "、") for one in themes})
    hidden = [*_FOR_PROGRAMS, "size"] if name == "nodes" else [*_FOR_PROGRAMS]
    if "label" in frame:
        hidden += ["term", "term2", "id"]
    if len(frame):
        hidden += [column for column in frame if frame[column].replace("", None).isna().all()]
    shown = [column for column in frame if column not in hidden]
    if "verdict" in shown:
        shown.sort(key=lambda column: _PLACES.get(column, 0))
    return frame[shown]


def by_stored_text(texts: Iterable[str]) -> dict[str, str]:
    """The messages among these, by the text that a table has for each."""
    return {as_stored(one): one for one in set(texts) if isinstance(one, Message)}


def _in_words(frame: pd.DataFrame, result: Any) -> pd.DataFrame:
    """Codes in words, and the messages that a table stores for the command line as the page's."""
    stored: dict[str, str] = {}
    if "detail" in frame and hasattr(result.study, "corpus"):
        stored = by_stored_text(record.detail for record in result.study.corpus.excluded)
    if "note" in frame and isinstance(result, Comparison):
        stored = by_stored_text(result.networks.reasons.values())
    for column in (*VALUES, "note"):
        if column in frame and not pd.api.types.is_numeric_dtype(frame[column]):
            cells = frame[column].dropna().unique()
            words = {cell: reworded(stored.get(cell)) or value_name(column, cell) for cell in cells}
            frame = frame.assign(**{column: frame[column].map(words)})
    return frame


def passages_page(places: Any, start: int, once: str = "") -> dict[str, Any]:
    """Each "sentence" or "document" may come only `once`, with all the marks of its sentence."""
    firsts = np.arange(len(places))
    if once == "document":
        firsts = np.flatnonzero(np.diff(places.columns[1], prepend=-1))
    end = min(start + PASSAGES_A_PAGE, len(firsts))
    first, last = np.append(firsts, [len(places)])[[min(start, end), end]]
    shown: dict[Any, Any] = {}
    for at, one in enumerate(places.excerpts(first, last - first)):
        key = {"document": one.document, "sentence": (one.document, one.text)}.get(once, at)
        if (passage := shown.setdefault(key, {**vars(one)}))["text"] == one.text:
            passage["marks"] = sorted({*passage["marks"], *one.marks})
    return {
        "total": len(firsts),
        "next": end,
        "documents": len(places.documents),
        "passages": [*shown.values()],
    }


def whole_number(query: Query, name: str, default: int) -> int:
    if name in query and not re.fullmatch(r"[0-9]{1,9}", query[name]):
        raise SemnetError(say("{name} must be a whole number.", name=name))
    return int(query.get(name, default))


def theme_numbers(query: Query) -> tuple[int, int]:
    return whole_number(query, "theme", 0), whole_number(query, "subtheme", 0)


def listing(name: str, snapshot: Snapshot, step: Step) -> pd.DataFrame:
    match name:
        case "terms":
            return snapshot.remembered(name, lambda: _terms(snapshot))
        case "suggestions" | "rejected":
            found = snapshot.remembered("suggestions", lambda: _suggestions(snapshot))
            return found[found["label"].isin(step.rejected) == (name == "rejected")]
        case "edits":
            return _edits(snapshot)
    raise SemnetError(say("There is no list called {name!r}.", name=name))


def _terms(snapshot: Snapshot) -> pd.DataFrame:
    """With the spellings that were merged, so that a search for one finds its term."""
    merged: dict[str, str] = defaultdict(str)
    for term, spelling, _, reason in snapshot.vocabulary.merges.itertuples(index=False):
        merged[term] += f"{spelling}\n" if reason else ""
    terms = snapshot.network.frequencies[["id", "label", "frequency", "documents"]]
    return terms.assign(spellings=terms["id"].map(dict(merged)))


def _suggestions(snapshot: Snapshot) -> pd.DataFrame:
    """With the term and the count of each side. A new name has neither."""
    found = snapshot.network.suggested_thesaurus.rename(columns={"replace by": "replacement"})
    found, terms = found[found["reason"] != "in use"], snapshot.network.frequencies
    by_label = dict(zip(terms["label"], terms["id"], strict=True))
    counts = dict(zip(terms["id"], terms["frequency"], strict=True))
    for side in ("label", "replacement"):
        ids = [by_label.get(text) or snapshot.vocabulary.find(text) for text in found[side]]
        ids = [id if id in counts else None for id in ids]
        found = found.assign(**{f"{side}_id": ids, f"{side}_count": [*map(counts.get, ids)]})
    return found


def _edits(snapshot: Snapshot) -> pd.DataFrame:
    """Every entry of the lists that make terms, the latest first."""
    settings, unmatched = snapshot.settings, snapshot.vocabulary.unmatched
    lists = [name for name in LISTS if name not in _OF_OTHER_SCREENS]
    rows = [("exclude", term, "", True) for term in settings.get("exclude", ())]
    for name in sorted(lists, key=lambda name: name != "thesaurus"):
        missing = set(unmatched.get(name, ()))
        for label, *rest in reversed(entries(settings, name)):
            replacement = "".join(rest) if name == "thesaurus" else ""
            rows.append((name, label, replacement, label not in missing))
    return pd.DataFrame(rows, columns=["list", "label", "replacement", "matched"])
