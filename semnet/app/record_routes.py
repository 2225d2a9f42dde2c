"""The addresses of what was read: the records, their fields and speakers, and the sheets."""

import json
import re
from collections import Counter
from typing import Any

import numpy as np
import pandas as pd
from flask import Blueprint, request

from semnet import SemnetError, Source
from semnet.app.asking import Json, asked_session, body
from semnet.app.listings import VALUES_SHOWN, Query, by_stored_text, page_of, theme_numbers
from semnet.app.settings import Settings, checked
from semnet.app.snapshot import Snapshot
from semnet.app.wording import condition_in_words, page_wording
from semnet.app.workbench import Workbench
from semnet.folder import concept_mistakes
from semnet.messages import reworded, say
from semnet.options.reading import NUMBER


def record_routes(workbench: Workbench) -> Blueprint:
    routes = Blueprint("records", __name__)

    def snapshot() -> Snapshot:
        return asked_session(workbench).state.snapshot.of_corpus()

    @routes.get("/rows/records")
    def records() -> Json:
        now, query = snapshot(), request.args
        if "subtheme" in query:  # They are found when they are first wanted.
            with workbench.worker.working():
                now.network.in_theme(*theme_numbers(query))
        unsearched = {name: value for name, value in query.items() if name != "search"}
        page = page_of(_records(now, query), unsearched)
        excluded = now.network.corpus.excluded
        details = now.remembered("details", lambda: by_stored_text(one.detail for one in excluded))
        detail = page["columns"].index("detail")
        ids = (row[page["columns"].index("document")] for row in page["rows"])
        for row, record in zip(page["rows"], map(now.records.by_id.get, ids), strict=True):
            with page_wording():
                row[detail] = reworded(details.get(row[detail], row[detail]))
            row += [record.fields["file"], [*record.columns.items()]] if record else ["", []]
        return page | {"columns": [*page["columns"], "file", "others"]}

    @routes.get("/conditions")
    def conditions() -> list[tuple[str, str]]:
        with page_wording():
            return [(one, condition_in_words(one)) for one in snapshot().network.options.where]

    @routes.get("/speakers")
    def speakers() -> list[tuple[str, str, int]]:
        """The turns of each in each file."""
        turns = Counter((turn.speaker, turn.file) for turn in snapshot().records.turns.values())
        return [(*key, count) for key, count in turns.items()]

    @routes.get("/values")
    def values() -> Json:
        """Numbers come in order, and other values commonest first."""
        now, field = snapshot(), request.args["field"]
        where = now.network.options.where
        found = now.remembered(("values", field), lambda: now.records.values(field, where))
        numbers = [one for one in found if re.fullmatch(NUMBER, one.value)]
        others = [one for one in found if one.value and not re.fullmatch(NUMBER, one.value)]
        is_numeric = sum(one.records for one in numbers) > 2 * sum(one.records for one in others)
        if is_numeric:
            numbers.sort(key=lambda one: float(one.value))
        filled = [*numbers[:VALUES_SHOWN], *others] if is_numeric else [v for v in found if v.value]
        shown = [*filled[: VALUES_SHOWN * (1 + is_numeric)], *(v for v in found if not v.value)]
        return {
            "values": [one[:2] for one in shown],
            "failed": [one.failed for one in shown],
            "total": len(found),
            "range": [numbers[0].value, numbers[-1].value] if is_numeric else None,
        }

    @routes.get("/outline")
    def outline_of_study() -> Json:
        now = snapshot()
        if "sheet" in request.args:
            return outline(now.source, now.settings)
        return _as_json(now.records.outline)

    @routes.post("/concepts/mistakes")
    def mistakes() -> Json:
        rows = checked({"concepts": body().get("rows") or None}).get("concepts", [])
        if any(len(row) != 2 for row in rows):
            raise SemnetError(say("The request is not of the kind that the page sends."))
        with page_wording():
            return {str(at): reworded(cause) for at, cause in concept_mistakes(rows).items()}

    return routes


def outline(source: Source, settings: Settings) -> Json:
    """With the columns of the sheets that the request names."""
    sheets = checked({"sheet": json.loads(request.args.get("sheet", "[]"))})["sheet"]
    fields = {} if "sheet" in request.args else {"fields": source.fields()}
    return _as_json(source.outline(sheets, settings.get("encoding"))) | fields


def _as_json(outline: Any) -> Json:
    columns = [column._asdict() for column in outline.columns]
    return {"sheets": [*outline.sheets.items()], "columns": columns}


def _records(snapshot: Snapshot, query: Query) -> pd.DataFrame:
    """All that were read, or those of a term, link or theme; perhaps only some kind of them."""
    records = snapshot.network.all_records
    if "term" in query:
        places = snapshot.passages(snapshot.vocabulary, query["term"], query.get("other"))
        records = records[records.index.isin(places.documents)]
    elif "theme" in query:
        holders = snapshot.network.in_theme(*theme_numbers(query))
        records = records[records.index.isin(np.flatnonzero(holders))]
        records = records.sort_values("fit", ascending=False, kind="stable")
    if words := query.get("search", "").strip():
        found = snapshot.remembered(("search", words), lambda: snapshot.records.search(words))
        records = records[records["document"].isin(found)]
        records = records.assign(text=records["document"].map(found))
    if "uncoded" in query and "concepts" in records:
        records = records[records["concepts"].isna() & (records["reason"] == "")]
    return records[records["reason"] != ""] if "left_out" in query else records
