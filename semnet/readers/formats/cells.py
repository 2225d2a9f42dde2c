"""Rows of cells as records, wherever they come from, and the headers of questionnaires."""

import datetime
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import starmap, zip_longest
from typing import Any, NamedTuple

import pandas as pd

from semnet.messages import say
from semnet.readers.formats.source import Format, Records, Source
from semnet.readers.records.columns import word_count
from semnet.readers.records.fields import (
    COLUMNS,
    COMMON_NAMES,
    OPEN_ENDED,
    TABLE,
    WOS_CREDITS,
    Record,
    Unparsed,
    field_key,
    vocabulary,
)

Rows = list[list[str]]

BROKEN_ROW = ["(a quotation mark opens and never closes)"]
# A title or notes above the header take up this many filled rows at most.
MAX_PREAMBLE = 20
TOTALS = frozenset(
    "total,totals,grand total,row total,column total,sum,suma,total general,合计,总计,合計,總計,"
    "جمع,مجموع".split(",")
)

_NUMBER = re.compile(r"[-+−]?[\d.,]*\d\.?(?:[eE][-+]?\d+)?")
_SIGN = re.compile("[-–—:%$€£¥]*")
_EXPORT = vocabulary(";；", **COLUMNS)
_WOS_TAGS = vocabulary(
    ";",
    **{n: names for n, names in COLUMNS.items() if n != "id"} | {"index_keywords": "ID"},
    **WOS_CREDITS,
)
_OPENALEX = vocabulary("|", **COLUMNS | {"accession": "id, ids.openalex"})
_CROSSREF = vocabulary(
    ";",
    **COLUMNS
    | {"keywords": "subject", "source": "container-title", "citations": "is-referenced-by-count"},
)
# Each database, by columns that only it has.
_DATABASES = (
    ("Web of Science", _WOS_TAGS, "PT, AU, TI"),
    ("Web of Science", _WOS_TAGS, "TI, UT"),
    ("Web of Science", _WOS_TAGS, "TI, DE, ID"),
    ("Web of Science", _EXPORT, "Article Title, Source Title"),
    ("Scopus", _EXPORT, "EID"),
    ("Scopus", _EXPORT, "作者关键字, 索引关键字"),
    ("Scopus", _EXPORT, "Author Keywords, Index Keywords"),
    ("Scopus", _EXPORT, "Author(s) ID"),
    ("Dimensions", _EXPORT, "Publication ID, PubYear"),
    ("Lens", _EXPORT, "Lens ID"),
    ("PubMed", _EXPORT, "PMID, Journal/Book"),
    ("OpenAlex", _OPENALEX, "display_name, publication_year"),
    ("OpenAlex", _OPENALEX, "keywords.display_name"),
    ("Crossref", _CROSSREF, "DOI, is-referenced-by-count"),
    ("CNKI E-Study", _EXPORT, "DataType, Title, SrcDatabase"),
    ("CNKI E-Study", _EXPORT, "DataType, Title, Keyword"),
    ("CNKI", _EXPORT, "Title-题名"),
    ("CNKI", _EXPORT, "Keyword-关键词"),
    ("CNKI", _EXPORT, "题名, 文献来源"),
)

# Columns that Qualtrics adds to a questionnaire.
_DATES = ("startdate", "enddate", "recordeddate")
_LABELS = (*_DATES, "responseid", "progress", "finished")


class Header(NamedTuple):
    names: list[str]
    height: int = 1
    wordings: Sequence[str] = ()
    """What else each column is called."""


def read_header(rows: Sequence[Sequence[str]]) -> Header:
    """From a table's rows, of which the first has the columns' names."""
    names, second, third = (list(row) for row in [*rows[:3], [], []][:3])
    second = [cell.strip() for cell in second]
    if sum(map(bool, names)) < min(2, len(second)):  # A title above the table.
        return Header(names)
    if _is_import_row(second):
        return Header(names, 2)
    if _is_import_row(third):
        return Header(names, 3, second)
    if _is_question_row(second, names):
        return Header(names, 2, second)
    is_unnumbered = field_key(names[0]) == "respondentid" and second[:1] == [""]
    if is_unnumbered or OPEN_ENDED in second:
        return _with_choices(names, second)
    return Header(names)


def _is_import_row(row: list[str]) -> bool:
    return any(cell.startswith(('{"ImportId"', "{'ImportId'")) for cell in row)


def _is_question_row(row: list[str], names: list[str]) -> bool:
    if names[:2] == ["V1", "V2"]:
        return any(field_key(cell[:20]) in _LABELS for cell in row)
    pairs = list(zip(map(field_key, names), row, strict=False))
    # In any language, a word stands where an answer has its date.
    dates = [cell for name, cell in pairs if name in _DATES]
    if "responseid" in dict(pairs) and dates and all(d.replace(" ", "").isalpha() for d in dates):
        return True
    return any(name in _LABELS and name == field_key(cell[:20]) for name, cell in pairs)


def _with_choices(questions: list[str], choices: list[str]) -> Header:
    """A question stands only above the first of its choices."""
    names, wordings, question = [], [], ""
    for cell, choice in zip_longest(questions, choices, fillvalue=""):
        question = cell or question
        in_full = f"{question} - {choice}" if choice else ""
        names.append(cell or in_full)
        wordings.append(choice if choice == OPEN_ENDED else in_full)
    return Header(names, 2, wordings)


def table_format(
    container: str,
    header: Sequence[str],
    records: Callable[[Source], Records],
    wordings: Sequence[str] = (),
) -> Format:
    keys = set(map(field_key, header))
    for database, names, columns in _DATABASES:
        if keys.issuperset(map(field_key, columns.split(","))):
            return Format(f"{database} {container}", records, vocabulary=names)
    pairs = zip(unique_names(header), wordings, strict=False)
    worded = {field_key(name): " ".join(wording.split()) for name, wording in pairs if wording}
    return Format(container, records, vocabulary=replace(TABLE, wordings=worded))


def is_missing(value: Any) -> bool:
    if value is pd.NA or value is pd.NaT:
        return True
    return value is None or (isinstance(value, float) and value != value)


def cell_value(value: Any) -> str | list[str]:
    """A cell as it would be typed: a spreadsheet's 2020.0 is 2020."""
    if isinstance(value, str):
        return value.replace("\r\n", "\n").replace("\r", "\n") if "\r" in value else value
    if is_missing(value):
        return ""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, datetime.datetime) and value.time() == datetime.time():
        return value.date().isoformat()
    if isinstance(value, Iterable) and not isinstance(value, bytes | Mapping):
        items = [text for item in value if isinstance(text := cell_value(item), str) and text]
        return sorted(items) if isinstance(value, set | frozenset) else items
    return str(value)


def unique_names(header: Sequence[str]) -> list[str]:
    names: dict[str, str] = {}
    for number, cell in enumerate(header, 1):
        name = " ".join(cell.replace("\ufeff", "").split()) or f"column{number}"
        if field_key(name) in names:
            name = f"{name} ({number})"
        names[field_key(name)] = name
    return list(names.values())


def known_names(row: Sequence[str], named: Iterable[str] = ()) -> int:
    """How many cells are names of common fields, or names that the user has given."""
    keys = {field_key(cell) for cell in row if len(cell) < 60}
    return len(COMMON_NAMES.keys() & keys | keys.intersection(map(field_key, named)))


def filled_rows(rows: Iterable[list[str]]) -> Iterator[list[str]]:
    return (row for row in rows if any(map(str.strip, row)))


def find_header(rows: Sequence[Sequence[str]], named: Iterable[str] = ()) -> int:
    """The row with the most known names, or else the first that is about as full as any."""
    top = rows[:MAX_PREAMBLE]
    heights = [read_header(top[at:]).height for at in range(len(top))]
    if max(heights) > 1:
        return heights.index(max(heights))
    widths = [sum(bool(cell.strip()) for cell in row) for row in top]
    scores = [(known_names(row, named), width > 1) for row, width in zip(top, widths, strict=True)]
    full = next(index for index, width in enumerate(widths) if width * 2 > max(widths))
    best = scores.index(max(scores))
    # A lone known word further down is somebody's keyword.
    if scores[best][0] > 1 or (scores[best][0] and widths[best] > max(widths[:best], default=0)):
        return best
    return full


def headerless_names(rows: Sequence[Sequence[str]]) -> list[str] | None:
    """Names for rows that are a year or other label and a text, from the first row on."""
    if any(len(row) < 2 for row in rows) or known_names(rows[0]):
        return None
    width = min(map(len, rows))
    lengths = [sum(len(row[column]) for row in rows) for column in range(width)]
    text = lengths.index(max(lengths))
    years = [all(_is_year(row[column]) for row in rows) for column in range(width)]
    # A header would not be a number like the cells below it, nor as long as a paragraph.
    is_numbered = any(all(row[at].strip().isdecimal() for row in rows) for at in range(width))
    is_data = (is_numbered and is_sentence(rows[0][text])) or (
        width == 2 and len(rows[0][text]) > 60
    )
    if years[text] or not (any(years) or is_data):
        return None
    names = [f"column{number}" for number in range(1, width + 1)]
    names[text] = "text"
    if any(years):
        names[years.index(True)] = "year"
    return names


def is_sentence(cell: str) -> bool:
    """Whether a cell is too wordy to be a column's name."""
    return word_count(cell[:200]) > 3.5 or cell.rstrip().endswith((".", "!", "。", "！"))


def is_number(cell: str) -> bool:
    return _NUMBER.fullmatch(cell) is not None


def _is_year(cell: str) -> bool:
    cell = cell.strip().removesuffix("年")
    return len(cell) == 4 and cell.isdecimal() and 1000 < int(cell) < 2200


def row_records(rows: Iterable[list[str]], header: list[str]) -> Iterator[Record | Unparsed]:
    names = unique_names(header)
    for number, row in enumerate(_without_totals(rows)):
        if not number and _is_units(row, header):
            continue
        if row == ["```"]:  # The end of a code block, in a table that was copied from a chat.
            continue
        if _is_repeated_header(row, header):
            # Joined exports repeat their header, and CNKI gives each type of document its own.
            header = [row[0].lstrip("\ufeff"), *row[1:]]
            names = unique_names(header)
        elif row is BROKEN_ROW:
            yield Unparsed(cause=say("a quotation mark opens and never closes"))
        elif len(row) != len(names) and _is_shifted(row, names):
            cause = "it has {cells} cells, and the header has {names}"
            yield Unparsed(cause=say(cause, cells=len(row), names=len(names)))
        else:
            yield dict(zip(names, row + [""] * (len(names) - len(row)), strict=False))


def _is_units(row: list[str], header: list[str]) -> bool:
    """Whether it has only dashes, signs such as %, and units that the columns' names end with."""

    def is_unit(cell: str, name: str) -> bool:
        unit = cell.strip(" ()[]（）")
        is_named = name.rstrip(" )]）").endswith(tuple(mark + unit for mark in " _([（"))
        return _SIGN.fullmatch(unit) is not None or (len(unit) < 6 and is_named)

    return len(row) > 1 and all(starmap(is_unit, zip_longest(row, header, fillvalue="")))


def _without_totals(rows: Iterable[list[str]]) -> Iterator[list[str]]:
    """A last row of "Total" and numbers is no record. Further up, it may be somebody's answer."""
    held = None
    for row in rows:
        if held:
            yield held
        held = row if _is_totals(row) else None
        if not held:
            yield row


def _is_totals(row: list[str]) -> bool:
    filled = filter(None, map(str.strip, row))
    if next(filled, "")[:20].casefold().rstrip(":：") not in TOTALS:
        return False
    sums = list(filled)
    return bool(sums) and all(map(is_number, sums))


def _is_shifted(row: list[str], names: list[str]) -> bool:
    """Whether no value is surely in its place. Empty cells at the end may be missing or spare."""
    if len(row) > len(names):
        return any(cell.strip() for cell in row[len(names) :])
    return names[-1] == "EID"  # Every record of Scopus has one.


def _is_repeated_header(row: list[str], header: list[str]) -> bool:
    if row[0].lstrip("\ufeff") not in header:
        return False
    return (row[1:] == header[1:] and known_names(header) > 0) or known_names(row) > 2


def grid_format(
    container: str, rows: Rows, named: Sequence[str], read: Callable[[Source], Rows]
) -> Format:
    """The format of a table that starts with these rows, and that `read` gives whole."""
    at = find_header(rows, named)
    header, height, wordings = read_header(rows[at : at + 3])
    skip = at + height
    if height == 1 and not known_names(header, named):
        if names := headerless_names(rows[:60]):
            header, skip = names, 0
        elif len(header) == 1 and is_sentence(header[0]):
            header, skip = ["text"], 0
    return table_format(container, header, partial(_grid_records, read, skip, header), wordings)


def _grid_records(
    read: Callable[[Source], Rows], skip: int, header: list[str], source: Source
) -> Records:
    return row_records(read(source)[skip:], header)
