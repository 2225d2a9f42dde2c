"""Tables as an Excel workbook, a sheet for each."""

import math
import re
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc
from wcwidth import wcswidth

from semnet.errors import SemnetError
from semnet.messages import amount, say
from semnet.output.export.columns import TEXT, Table, as_arrow, is_number
from semnet.progress import stoppable

MAX_ROWS, MAX_COLUMNS, MAX_CHARACTERS = 1_048_575, 16_384, 32_767
# A fixed date keeps the bytes the same from run to run.
_PROPERTIES = {"author": "semnet", "created": datetime(2000, 1, 1)}
_CELLS_AT_ONCE = 1 << 18
_CELLS_IN_MEMORY = 1_000_000
"""Up to these, each text is stored once, which is a fifth quicker and smaller."""


def write_workbook(frames: dict[str, Table], path: Path) -> None:
    """Write a sheet for each table. Text stays text, whatever it looks like."""
    from xlsxwriter import Workbook
    from xlsxwriter.exceptions import FileCreateError

    tables = {name: as_arrow(frame) for name, frame in frames.items()}
    for name, table in tables.items():
        _check_limits(name, table)
    is_large = (
        sum(table.num_rows * table.num_columns for table in tables.values()) > _CELLS_IN_MEMORY
    )
    # The parts wait on disk, and they may be confidential: so beside the workbook.
    with TemporaryDirectory(dir=path.parent) as scratch:
        book = Workbook(path, {"constant_memory": is_large, "tmpdir": scratch, "use_zip64": True})
        book.set_properties(_PROPERTIES)
        heading = book.add_format({"bold": True, "bottom": 1, "bg_color": "#EEF1F4"})
        # The text format keeps 007 a word when the cell is edited.
        text = book.add_format({"num_format": "@"})
        for name, table in tables.items():
            taken = [sheet.get_name() for sheet in book.worksheets()]
            sheet = book.add_worksheet(_sheet_name(name, taken))
            _lay_out(sheet, table)
            for column, title in enumerate(table.column_names):
                _write_text(sheet, 0, column, title, heading)
            _write_rows(sheet, table, text)
        try:
            book.close()
        except FileCreateError as error:
            raise error.args[0] from None  # the OSError, which callers explain


def _check_limits(name: str, table: pa.Table) -> None:
    texts = (column.cast(TEXT) for column in table.columns if not is_number(column))
    long = (c for c in texts if (pc.max(pc.binary_length(c)).as_py() or 0) > MAX_CHARACTERS)
    # To Excel, an emoji is two characters.
    lengths = (len(cell.encode("utf-16-le")) // 2 for c in long for cell in c.to_pylist() if cell)
    longest = max(lengths, default=0)
    for size, limit, extent in (
        (table.num_rows, MAX_ROWS, amount(table.num_rows, "row")),
        (table.num_columns, MAX_COLUMNS, amount(table.num_columns, "column")),
        (longest, MAX_CHARACTERS, say("{count:,} characters in a cell", count=longest)),
    ):
        if size > limit:
            raise SemnetError(
                say(
                    "The table {name} has {extent}, and Excel takes at most {limit:,}. Write "
                    "it as .csv, or make it smaller with {--top}, {--min-count} or {--nodes}.",
                    name=name,
                    extent=extent,
                    limit=limit,
                )
            )


def _sheet_name(name: str, taken: list[str]) -> str:
    name = re.sub(r"[\[\]:*?/\\'\x00-\x1f]", " ", name).strip()[:31] or "table"
    # Excel keeps the name History for itself.
    clash = name.lower() in ["history", *map(str.lower, taken)]
    return f"{name[:26]} {len(taken) + 1}" if clash else name


def _lay_out(sheet: Any, table: pa.Table) -> None:
    for place, (name, column) in enumerate(zip(table.column_names, table.columns, strict=True)):
        sample = ["0" * 8] if is_number(column) else map(str, column[:200].to_pylist())
        widest = max([wcswidth(name) + 2, *map(wcswidth, sample)])
        sheet.set_column(place, place, min(max(widest + 2, 8), 60))
    is_matrix = table.num_columns > 20 and all(map(is_number, table.columns[1:]))
    sheet.freeze_panes(1, int(is_matrix))
    if table.num_columns and not is_matrix:
        sheet.autofilter(0, 0, table.num_rows, table.num_columns - 1)


def _write_rows(sheet: Any, table: pa.Table, text_format: Any) -> None:
    batches = table.to_batches(max(256, _CELLS_AT_ONCE // max(table.num_columns, 1)))
    rows = (row for batch in batches for row in zip(*map(_values, batch.columns), strict=True))
    for row, values in enumerate(stoppable(rows), 1):
        for column, value in enumerate(values):
            if value is None or value == "":
                continue
            if isinstance(value, str):
                _write_text(sheet, row, column, value, text_format)
            elif isinstance(value, bool):
                sheet.write_boolean(row, column, value)
            elif math.isfinite(value):
                sheet.write_number(row, column, value)
            elif math.isinf(value):
                _write_text(sheet, row, column, str(value), text_format)


def _values(column: pa.Array) -> list[Any]:
    """Numbers and truth values as they are, and anything else as text."""
    if pa.types.is_dictionary(column.type):
        column = column.dictionary_decode()
    is_plain = is_number(column) or pa.types.is_boolean(column.type)
    return list((column if is_plain else column.cast(TEXT)).to_pylist())


def _write_text(sheet: Any, row: int, column: int, text: str, cell_format: Any) -> None:
    # Excel shows a long cell in the text format as ####.
    formats = [cell_format] if len(text) < 256 else []
    if text.startswith("<r>") and text.endswith("</r>"):
        # XlsxWriter 3.2 takes such a string for its own markup. In pieces, it is escaped.
        sheet.write_rich_string(row, column, text[0], text[1:-1], text[-1], *formats)
    else:
        sheet.write_string(row, column, text, *formats)
