"""The fields of a study's records, and the values that they take."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from semnet.app.snapshot import Snapshot
from semnet.errors import SemnetError
from semnet.options.reading import ReadOptions
from semnet.readers.files.discovery import discover
from semnet.readers.records.columns import name_in_file
from semnet.readers.records.fields import USUAL_NAMES, field_key
from semnet.readers.survey import Survey, survey_file

VALUES_SHOWN, FILES_TRIED = 200, 5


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


def fields_of_draft(paths: list[Path]) -> list[str]:
    """Of input that could not be read as it is, so that the user can name a column."""
    surveys = []
    with suppress(SemnetError):
        for found in discover(paths, (), None)[:FILES_TRIED]:
            surveys += survey_file(found, ReadOptions()).surveys
    return field_names(surveys)


def field_counts(snapshot: Snapshot, field: str) -> dict[str, Any]:
    """Each value's records before any screening: numbers in order, others commonest first."""
    values = snapshot.unscreened().field_values(field, "--where")
    if field in ("type", "authors", "keywords", "index_keywords"):
        values = [part.strip() for value in values for part in value.split(";")]
    counts = Counter(filter(None, values))
    rows = sorted(counts.items(), key=lambda row: (-row[1], row[0]))
    if are_numbers := all(value.isdecimal() for value in counts):
        rows.sort(key=lambda row: int(row[0]))
    return {"values": rows[:VALUES_SHOWN], "total": len(rows), "numeric": are_numbers}
