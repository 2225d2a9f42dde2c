"""CSV and its relatives, and how to tell them from prose."""

import csv
import io
import re
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import islice
from typing import NamedTuple

from semnet.messages import translatable
from semnet.options.reading import ReadOptions
from semnet.readers.formats import cells
from semnet.readers.formats.cells import BROKEN_ROW, Rows, read_header
from semnet.readers.formats.source import HEAD_SIZE, Format, HintedOptions, Source
from semnet.readers.records.fields import Record, Unparsed, field_key

DELIMITERS = "\t,;|"
_CELL_END = re.compile('[,;|"\n]')
_SAMPLED_ROWS = 60
_MAX_ROW_LINES = 1_000_000


def read_rows(lines: Iterable[str], delimiter: str) -> Iterator[list[str]]:
    """Rows as the csv module reads them, except that a stray quote spoils no other row."""
    return (row for _, row in _numbered_rows(lines, delimiter))


def _numbered_rows(lines: Iterable[str], delimiter: str) -> Iterator[tuple[int, list[str]]]:
    stream, returned, number = iter(lines), deque[str](), 1
    taken: list[str] = []

    def feed() -> Iterator[str]:
        yield taken[0]
        while len(taken) < _MAX_ROW_LINES:
            if not (line := returned.popleft() if returned else next(stream, "")):
                return
            taken.append(line)
            yield line

    while line := returned.popleft() if returned else next(stream, ""):
        if '"' not in line:
            yield number, line.rstrip("\n").split(delimiter)
            number += 1
            continue
        taken[:] = [line.lstrip("\ufeff")]
        row = _parse(feed(), delimiter, strict=True)
        if row is None or (delimiter == "\t" and any("\n" in c and "\t" in c for c in row)):
            returned.extendleft(reversed(taken[1:]))
            del taken[1:]
            row = _unquoted_row(line, delimiter)
        yield number, row
        number += len(taken)


def _unquoted_row(line: str, delimiter: str) -> list[str]:
    if delimiter == "\t":  # Databases and scripts write tab-delimited text without quoting.
        return line.rstrip("\n").split("\t")
    row = _parse([line.rstrip("\n") + "\n"], delimiter, strict=False)
    return row if row and not row[-1].endswith("\n") else BROKEN_ROW


def _parse(lines: Iterable[str], delimiter: str, strict: bool) -> list[str] | None:
    limit = csv.field_size_limit(2**31 - 1)  # It holds for the whole process, so only briefly.
    try:
        return next(csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=strict))
    except csv.Error:
        return None
    finally:
        csv.field_size_limit(limit)


def named_fields(options: ReadOptions) -> list[str]:
    hinted = options.named if isinstance(options, HintedOptions) else ()
    names = (*options.text_field, *options.keyword_field, options.id_field, *hinted)
    return [name for name in names if name and name.lower() not in ("file", "folder")]


class _Trial(NamedTuple):
    """The start of a file under one delimiter. The greatest is the likeliest."""

    known: int
    is_regular: bool
    width: int
    delimiter: str
    header_at: int
    rows: Rows


def recognise(head: str, source: Source, options: ReadOptions) -> Format | None:
    named = named_fields(options)
    is_declared = source.suffix in (".csv", ".tsv", ".tab")
    if not (is_declared or named or "\t" in head or _names_a_field(head)):
        return None
    lines = io.StringIO(head).readlines()
    if len(head) == HEAD_SIZE and len(lines) > 1:
        lines.pop()
    trials = [
        trial
        for delimiter in DELIMITERS
        if (delimiter == "\t" or delimiter in head)
        and (trial := _try_delimiter(lines, delimiter, named))
    ]
    if not trials:
        return None
    best = max(trials, key=lambda trial: trial[:3])
    if not best.known:
        for trial in trials:
            if names := _headerless(trial, is_declared):
                reader = partial(_records, trial.delimiter, 0, names, names[-1] == "text")
                return Format(translatable("table without a header"), reader)
    if not (is_declared or _is_table(best, named, options.lines)):
        return None
    header, height, wordings = read_header(best.rows[best.header_at :])
    skip = best.header_at + height
    if best.width == 1 and not best.known and cells.is_sentence(header[0]):
        header, skip = ["text"], 0
    container = "tab-delimited table" if best.delimiter == "\t" and best.width > 1 else "CSV"
    reader = partial(_records, best.delimiter, skip, header, best.width == 1)
    return cells.table_format(container, header, reader, wordings)


def _names_a_field(head: str) -> bool:
    """A quick look, which spares most prose the trial of each delimiter."""
    top = list(islice(filter(str.strip, head.split("\n")), 10 * cells.MAX_PREAMBLE))
    if len(top) == 1 and top[0].rstrip().endswith((".", "?", "!", "。")):
        return False
    return cells.known_names(_CELL_END.split("\n".join(top))) > 0


def _try_delimiter(lines: list[str], delimiter: str, named: Sequence[str]) -> _Trial | None:
    rows = list(islice(cells.filled_rows(read_rows(lines, delimiter)), _SAMPLED_ROWS))
    if not rows:
        return None
    at = cells.find_header(rows, named)
    width = len(rows[at])
    body = [row for row in rows[at + 1 :] if row is not BROKEN_ROW]
    is_regular = width > 1 and sum(len(row) == width for row in body) >= 0.9 * len(body)
    return _Trial(cells.known_names(rows[at], named), is_regular, width, delimiter, at, rows)


def _is_table(trial: _Trial, named: Sequence[str], by_lines: bool) -> bool:
    """Without a table's suffix, the header has to say so and the rows to bear that out."""
    header, *body = trial.rows[trial.header_at :]
    if trial.known >= 4:
        return sum(len(row) * 2 > trial.width for row in body) * 2 >= len(body)
    if not body or any(len(cell) > 60 for cell in header):
        return False
    if set(map(field_key, named)) & set(map(field_key, header)):
        return trial.is_regular or trial.header_at == 0
    if by_lines or not trial.is_regular:
        return False
    is_typed_as_prose = any(cell.startswith(" ") for cell in header)
    return trial.known > 1 or (trial.known == 1 and len(body) > 1 and not is_typed_as_prose)


def _headerless(trial: _Trial, is_declared: bool) -> list[str] | None:
    rows = trial.rows
    if trial.delimiter == "\t" and sum(len(row) == 2 for row in rows) * 2 > len(rows):
        rows = [[row[0], "\t".join(row[1:])] if len(row) > 2 else row for row in rows]
    names = cells.headerless_names(rows)
    if names is None or len(set(map(len, rows))) > 1:
        return None
    if not is_declared:
        return names if trial.delimiter == "\t" and names == ["year", "text"] else None
    return names if "year" in names or trial.delimiter == "\t" or len(rows) > 2 else None


def _records(
    delimiter: str, skip: int, header: list[str], open_ended: bool, source: Source
) -> Iterator[Record | Unparsed]:
    """With `open_ended`, the last column takes the rest of a row, or all of a short one."""

    def fitted(row: list[str]) -> list[str]:
        if row is BROKEN_ROW:
            return row
        if len(row) < len(header):
            return [""] * (len(header) - 1) + [delimiter.join(row)]
        return [*row[: len(header) - 1], delimiter.join(row[len(header) - 1 :])]

    line = 0

    def tracked(stream: Iterable[str]) -> Iterator[list[str]]:
        nonlocal line
        for number, row in _numbered_rows(stream, delimiter):
            line = number
            yield row

    with source.open() as stream:
        rows = islice(cells.filled_rows(tracked(stream)), skip, None)
        for record in cells.row_records(map(fitted, rows) if open_ended else rows, header):
            yield record._replace(line=line) if isinstance(record, Unparsed) else record
