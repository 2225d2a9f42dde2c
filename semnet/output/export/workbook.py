"""Excel workbooks.

XlsxWriter lays out the book. The cells are put in a column at a time, which is much faster.
"""

import io
import re
from collections.abc import Iterator
from datetime import datetime
from pathlib import Path
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from semnet.errors import SemnetError
from semnet.output.export.columns import TEXT, Table, as_arrow, as_bytes, is_number, joined, texts
from semnet.text.strings import column as of_numbers

MAX_ROWS, MAX_COLUMNS, MAX_CHARACTERS = 1_048_575, 16_384, 32_767
# A fixed date keeps the bytes the same from run to run.
_PROPERTIES = {"author": "semnet", "created": datetime(2000, 1, 1)}
_CELLS_AT_ONCE = 1 << 18
_ENTITIES = {"&": "&amp;", "<": "&lt;", ">": "&gt;"}
# Excel writes a control character as _x000D_, and so has to escape the "_" of text that looks so.
_ESCAPED = re.compile(r"[&<>\x00-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")


def write_workbook(frames: dict[str, Table], path: Path) -> None:
    """Write a sheet for each table. Text stays text, whatever it looks like."""
    import xlsxwriter

    tables = {name: as_arrow(frame) for name, frame in frames.items()}
    for name, table in tables.items():
        _check_limits(name, table)
    layout = io.BytesIO()
    with xlsxwriter.Workbook(layout, {"in_memory": True}) as book:
        book.set_properties(_PROPERTIES)
        heading = book.add_format({"bold": True, "bottom": 1, "bg_color": "#EEF1F4"})
        # The text format keeps 007 a word when the cell is edited.
        text = book.add_format({"num_format": "@"})
        for name, table in tables.items():
            sheet = book.add_worksheet(_sheet_name(name, list(book.sheetnames)))
            _lay_out(sheet, table, heading, text)
    sheets = {f"xl/worksheets/sheet{n}.xml": table for n, table in enumerate(tables.values(), 1)}
    with ZipFile(layout) as empty, ZipFile(path, "w", ZIP_DEFLATED, compresslevel=3) as filled:
        for name in empty.namelist():
            content, table = empty.read(name), sheets.get(name, pa.table({}))
            is_huge = 100 * table.num_rows * table.num_columns + 2 * table.nbytes > 2**31
            with filled.open(name, "w", force_zip64=is_huge) as part:
                if table.num_columns:
                    start, content = re.split(b"(?<=<sheetData>).*(?=</sheetData>)", content)
                    part.writelines([start, _header(table, heading.xf_index)])
                    part.writelines(_body(table, text.xf_index))
                part.write(content)


def _check_limits(name: str, table: pa.Table) -> None:
    worded = (column.cast(TEXT) for column in table.columns if not is_number(column))
    long = (c for c in worded if (pc.max(pc.binary_length(c)).as_py() or 0) > MAX_CHARACTERS)
    # To Excel, an emoji is two characters.
    lengths = (len(cell.encode("utf-16-le")) // 2 for c in long for cell in c.to_pylist() if cell)
    for size, limit, what in (
        (table.num_rows, MAX_ROWS, "rows"),
        (table.num_columns, MAX_COLUMNS, "columns"),
        (max(lengths, default=0), MAX_CHARACTERS, "characters in a cell"),
    ):
        if size > limit:
            raise SemnetError(
                f"The table {name} has {size:,} {what}, and Excel takes at most {limit:,}. "
                "Write it as .csv, or make it smaller with --top, --min-count or --nodes."
            )


def _sheet_name(name: str, taken: list[str]) -> str:
    name = re.sub(r"[\[\]:*?/\\'\x00-\x1f]", " ", name).strip()[:31] or "table"
    # Excel keeps the name History for itself.
    clash = name.lower() in ["history", *map(str.lower, taken)]
    return f"{name[:26]} {len(taken) + 1}" if clash else name


def _lay_out(sheet: Any, table: pa.Table, heading: Any, text: Any) -> None:
    from wcwidth import wcswidth

    for place, (name, column) in enumerate(zip(table.column_names, table.columns, strict=True)):
        sample = ["0" * 8] if is_number(column) else map(str, column[:200].to_pylist())
        widest = max([wcswidth(name) + 2, *map(wcswidth, sample)])
        sheet.set_column(place, place, min(max(widest + 2, 8), 60))
    is_matrix = table.num_columns > 20 and all(map(is_number, table.columns[1:]))
    sheet.freeze_panes(1, int(is_matrix))
    if table.num_columns and not is_matrix:
        sheet.autofilter(0, 0, table.num_rows, table.num_columns - 1)
    # Blank cells in two corners give the sheet its size, and the formats their numbers.
    sheet.write_blank(table.num_rows, table.num_columns - 1, None, text)
    sheet.write_blank(0, 0, None, heading)


def _header(table: pa.Table, style: int) -> memoryview:
    return _rows([texts([name]) for name in table.column_names], 1, style)


def _body(table: pa.Table, style: int) -> Iterator[memoryview]:
    row = 2
    for batch in table.to_batches(max(256, _CELLS_AT_ONCE // table.num_columns)):
        yield _rows(batch.columns, row, style)
        row += batch.num_rows


def _rows(columns: list[pa.Array], first: int, text_style: int) -> memoryview:
    from xlsxwriter.utility import xl_col_to_name

    numbers = of_numbers(np.arange(first, first + len(columns[0]))).cast(TEXT)
    cells = (
        joined(f'<c r="{xl_col_to_name(place)}', numbers, _contents(column, text_style))
        for place, column in enumerate(columns)
    )
    return as_bytes(joined('<row r="', numbers, '">', *cells, "</row>", missing=""))


def _contents(column: pa.Array, text_style: int) -> pa.Array:
    """What follows each cell's address, or null for a blank."""
    if pa.types.is_dictionary(column.type):
        column = column.dictionary_decode()
    if pa.types.is_boolean(column.type):
        return joined('" t="b"><v>', column.cast(pa.int8()).cast(TEXT), "</v></c>")
    if is_number(column):
        numbers = joined('"><v>', column.cast(TEXT), "</v></c>")
        if not (is_finite := pc.is_finite(column)).false_count:
            return numbers
        infinite = pc.if_else(pc.is_inf(column), column.cast(TEXT), pa.nulls(len(column), TEXT))
        return pc.if_else(is_finite, numbers, _contents(infinite, text_style))
    distinct = column.cast(TEXT).dictionary_encode()
    cells = [_text_cell(text, text_style) for text in distinct.dictionary.to_pylist()]
    return texts(cells).take(distinct.indices)


def _text_cell(text: str, style: int) -> str:
    # Excel shows a long cell in the text format as ####.
    style = style if len(text) < 256 else 0
    text = _ESCAPED.sub(lambda found: _ENTITIES.get(found[0]) or f"_x{ord(found[0]):04X}_", text)
    return f'" s="{style}" t="inlineStr"><is><t xml:space="preserve">{text}</t></is></c>'
