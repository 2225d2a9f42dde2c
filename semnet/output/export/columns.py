"""A table as Arrow columns, and replacements for the characters that a format cannot hold."""

from __future__ import annotations

from typing import TYPE_CHECKING, TypeAlias

import pyarrow as pa

from semnet.text.strings import strings

if TYPE_CHECKING:
    import pandas as pd


Table: TypeAlias = "pd.DataFrame | pa.Table"
TEXT = pa.large_string()

NOT_IN_XML = {
    **{code: chr(0x2400 + code) for code in range(0x20) if chr(code) not in "\t\n\r"},
    **dict.fromkeys((*range(0xD800, 0xE000), 0xFFFE, 0xFFFF), "\ufffd"),
}
"""A control character becomes its picture (U+0000 is U+2400), so that ids stay distinct."""

_ONE_LINE = {
    **NOT_IN_XML,
    **dict.fromkeys(range(0x7F, 0xA0), "\ufffd"),
    **dict.fromkeys(map(ord, "\t\n\r\x85\u2028\u2029"), " "),
    # Embeddings, overrides and isolates would reorder the rest of the line.
    **dict.fromkeys((*range(0x202A, 0x202F), *range(0x2066, 0x206A)), ""),
}


def one_line(text: str) -> str:
    """The text without anything that breaks a line or controls a terminal."""
    return text.translate(_ONE_LINE)


def as_arrow(frame: Table) -> pa.Table:
    """The table with text for its headers. A frame's index is a column if it has a name."""
    if isinstance(frame, pa.Table):
        return frame
    columns = [(str(name), values) for name, values in frame.items()]
    if frame.index.name is not None:
        columns.insert(0, (str(frame.index.name), frame.index.to_series()))
    arrays = [_array(values) for _, values in columns]
    return pa.Table.from_arrays(arrays, names=[name for name, _ in columns])


def is_number(column: pa.ChunkedArray) -> bool:
    return bool(pa.types.is_integer(column.type) or pa.types.is_floating(column.type))


def texts(items: list[str]) -> pa.Array:
    return strings(items).cast(TEXT)


def _array(values: pd.Series) -> pa.Array:
    if hasattr(values, "sparse"):
        values = values.sparse.to_dense()
    try:
        return pa.array(values, from_pandas=True)
    except (pa.ArrowInvalid, pa.ArrowTypeError):
        # Numbers and words in one column, such as the windows 5 and "sentence".
        return pa.array(values.map(str, na_action="ignore"), from_pandas=True)
