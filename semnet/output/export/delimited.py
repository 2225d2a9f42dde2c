"""CSV, TSV and JSON Lines, put together a column at a time."""

import json
from collections.abc import Callable, Iterator
from typing import BinaryIO

import pyarrow as pa
import pyarrow.compute as pc

from semnet.output.export.columns import TEXT, Table, as_arrow, as_bytes, is_number, joined, texts

ROWS_AT_ONCE = 1 << 17
Encoder = Callable[[pa.Array], pa.Array]


def as_text(cells: pa.Array) -> pa.Array:
    """With an apostrophe before each cell that a spreadsheet would run as a formula."""
    return pc.replace_substring_regex(cells, r"^('*[=+\-@\t\r])", r"'\1", max_replacements=1)


def write_csv(frame: Table, stream: BinaryIO, separator: str = ",") -> None:
    """Write UTF-8 without a byte-order mark, quoting only the cells that need it."""

    def encode(cells: pa.Array) -> pa.Array:
        cells = as_text(cells)
        special = pc.match_substring_regex(cells, f'["\r\n{separator}]')
        if not special.true_count:
            return cells
        return pc.if_else(special, joined('"', pc.replace_substring(cells, '"', '""'), '"'), cells)

    table = as_arrow(frame)
    stream.write((separator.join(encode(texts(table.column_names)).to_pylist()) + "\n").encode())
    leads = ["", *[separator] * (table.num_columns - 1)]
    stream.writelines(_lines(table, encode, leads, "\n", missing=""))


def write_jsonl(frame: Table, stream: BinaryIO) -> None:
    """Write an object a row. Text is unchanged, and what is missing or infinite is null."""

    def encode(cells: pa.Array) -> pa.Array:
        dump = json.JSONEncoder(ensure_ascii=False).encode
        return texts([dump(text) for text in cells.to_pylist()])

    table = as_arrow(frame)
    keys = table.column_names
    while keys and keys[0] in keys[1:]:
        # In a matrix, a word may be spelt like the heading of the row labels.
        keys[0] += "_"
    leads = [
        f"{', ' if place else '{'}{json.dumps(key, ensure_ascii=False)}: "
        for place, key in enumerate(keys)
    ]
    stream.writelines(_lines(table, encode, leads, "}\n", missing="null"))


def _lines(
    table: pa.Table, encode: Encoder, leads: list[str], end: str, missing: str
) -> Iterator[memoryview]:
    """Blocks of whole lines: each cell follows its column's lead, and `end` follows the last."""
    rows = max(256, min(ROWS_AT_ONCE, 32 * ROWS_AT_ONCE // max(table.num_columns, 1)))
    for batch in table.to_batches():
        columns = [_encode_dictionary(column, encode) for column in batch.columns]
        for start in range(0, batch.num_rows, rows):
            parts = []
            for lead, column in zip(leads, columns, strict=True):
                parts += [lead, _cells(column.slice(start, rows), encode, bool(missing))]
            yield as_bytes(joined(*parts, end, missing=missing))


def _encode_dictionary(column: pa.Array, encode: Encoder) -> pa.Array:
    if not pa.types.is_dictionary(column.type):
        return column
    return pa.DictionaryArray.from_arrays(column.indices, _cells(column.dictionary, encode, True))


def _cells(column: pa.Array, encode: Encoder, finite_only: bool) -> pa.Array:
    if pa.types.is_dictionary(column.type):
        return column.dictionary_decode()
    if pa.types.is_floating(column.type):
        known = pc.is_finite(column) if finite_only else pc.invert(pc.is_nan(column))
        if known.false_count:
            column = pc.if_else(known, column, pa.nulls(len(column), column.type))
    if is_number(column) or pa.types.is_boolean(column.type):
        return column.cast(TEXT)
    distinct = column.cast(TEXT).dictionary_encode()
    return encode(distinct.dictionary).take(distinct.indices)
