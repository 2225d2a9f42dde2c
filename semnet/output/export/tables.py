"""Tables as CSV, TSV, JSON Lines, Markdown or aligned text, and matrices as Matrix Market."""

import codecs
import hashlib
import json
import math
import re
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any, BinaryIO

import pyarrow as pa
import pyarrow.compute as pc
from wcwidth import iter_graphemes, wcswidth

from semnet.errors import SemnetError
from semnet.messages import commas, say
from semnet.output.export.columns import (
    TEXT,
    Table,
    as_arrow,
    is_number,
    one_line,
    texts,
)
from semnet.output.export.workbook import write_workbook
from semnet.ownership import MATRIX_MARK

SUFFIXES = (".csv", ".tsv", ".xlsx", ".jsonl", ".md")
ROWS_AT_ONCE = 1 << 17
Encoder = Callable[[pa.Array], pa.Array]


def write_table(frame: Table, path: Path) -> None:
    """Write straight to `path`. To protect what is there, get it from `replacing`."""
    check_table_path(path)
    suffix = path.suffix.lower()
    if suffix == ".xlsx":
        write_workbook({path.stem: frame}, path)
    elif suffix == ".md":
        _write_markdown(frame, path)
    else:
        with path.open("wb") as file:
            if suffix == ".jsonl":
                _write_jsonl(frame, file)
            else:
                # Without the mark, Excel reads the file in a legacy encoding.
                file.write(codecs.BOM_UTF8)
                write_csv(frame, file, "\t" if suffix == ".tsv" else ",")


def check_table_path(path: Path, suffixes: tuple[str, ...] = SUFFIXES) -> None:
    """Refuse a name from which the format cannot be told."""
    if path.suffix.lower() not in suffixes:
        raise SemnetError(
            say(
                "Can't tell which format to write from the name {name}. End it with "
                "{suffixes} or {last}.",
                name=path.name,
                suffixes=commas(suffixes[:-1]),
                last=suffixes[-1],
            )
        )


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
        return pc.if_else(special, _joined('"', pc.replace_substring(cells, '"', '""'), '"'), cells)

    table = as_arrow(frame)
    stream.write((separator.join(encode(texts(table.column_names)).to_pylist()) + "\n").encode())
    prefixes = ["", *[separator] * (table.num_columns - 1)]
    stream.writelines(_lines(table, encode, prefixes, "\n", missing=""))


def _write_jsonl(frame: Table, stream: BinaryIO) -> None:
    """Write an object a row. Text is unchanged, and what is missing or infinite is null."""

    def encode(cells: pa.Array) -> pa.Array:
        dump = json.JSONEncoder(ensure_ascii=False).encode
        return texts([dump(text) for text in cells.to_pylist()])

    table = as_arrow(frame)
    keys = table.column_names
    while keys and keys[0] in keys[1:]:
        # In a matrix, a word may be spelt like the heading of the row labels.
        keys[0] += "_"
    prefixes = [
        f"{', ' if place else '{'}{json.dumps(key, ensure_ascii=False)}: "
        for place, key in enumerate(keys)
    ]
    stream.writelines(_lines(table, encode, prefixes, "}\n", missing="null"))


def _lines(
    table: pa.Table, encode: Encoder, prefixes: list[str], end: str, missing: str
) -> Iterator[bytes]:
    """Blocks of whole lines: each cell follows its column's prefix, and `end` follows the last."""
    rows = max(256, min(ROWS_AT_ONCE, 32 * ROWS_AT_ONCE // max(table.num_columns, 1)))
    for batch in table.to_batches():
        columns = [_encode_dictionary(column, encode) for column in batch.columns]
        for start in range(0, batch.num_rows, rows):
            parts = []
            for prefix, column in zip(prefixes, columns, strict=True):
                parts += [prefix, _cells(column.slice(start, rows), encode, bool(missing))]
            lines = _joined(*parts, end, missing=missing)
            block = pa.LargeListArray.from_arrays([0, len(lines)], lines)
            yield pc.binary_join(block, pa.scalar("", TEXT)).cast(pa.large_binary())[0].as_py()


def _joined(*parts: str | pa.Array, missing: str | None = None) -> pa.Array:
    """Each row's parts in one string. A null is `missing`, or else makes the whole row null."""
    filled = [pa.scalar(part, TEXT) if isinstance(part, str) else part for part in (*parts, "")]
    handling = "emit_null" if missing is None else "replace"
    return pc.binary_join_element_wise(
        *filled, null_handling=handling, null_replacement=missing or ""
    )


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


_GAP = "  "
_NARROWEST = 8
_LEFT_CONTEXT = "left"
"""The concordance column that ends at the match, so it is aligned right and cut on the left."""


def format_table(frame: Table, width: int | None = None) -> str:
    """The table in aligned columns. To fit in `width` cells, the widest text is shortened."""
    columns, numeric = _columns(frame)
    widths = [max(map(wcswidth, column)) for column in columns]
    if width is not None:
        widths = _fitted(widths, numeric, width)
    shown = []
    for column, is_numeric, room in zip(columns, numeric, widths, strict=False):
        is_left_context = column[0] == _LEFT_CONTEXT
        cells = [_shortened(cell, room, is_left_context) for cell in column]
        shown.append([_padded(cell, room, is_numeric or is_left_context) for cell in cells])
    if len(shown) < len(columns):
        shown.append(["…"] * len(columns[0]))
    return "\n".join(_GAP.join(row).rstrip() for row in zip(*shown, strict=True))


# An underscore between letters is no emphasis.
_MARKUP = re.compile(r"[\\`*\[\]<>|&~$]|(?<![^\W_])_|_(?![^\W_])")


def as_markdown(text: str) -> str:
    """On one line, and never read as markup."""
    return _MARKUP.sub(r"\\\g<0>", one_line(text))


def _write_markdown(frame: Table, path: Path) -> None:
    """Write a pipe table in which the text is never read as markup."""
    columns, numeric = _columns(frame)
    shown = []
    for column, is_numeric in zip(columns, numeric, strict=True):
        cells = [*map(as_markdown, column)]
        room = max(3, *map(wcswidth, cells))
        heading, *body = (_padded(cell, room, is_numeric) for cell in cells)
        shown.append([heading, "-" * (room - 1) + (":" if is_numeric else "-"), *body])
    lines = (f"| {' | '.join(row)} |\n" for row in zip(*shown, strict=True))
    path.write_text("".join(lines), encoding="utf-8", newline="\n")


def _columns(frame: Table) -> tuple[list[list[str]], list[bool]]:
    """Each column as text under its heading, and whether it holds numbers."""
    table = as_arrow(frame)
    columns = [
        [one_line(name), *_shown_cells(column.to_pylist())]
        for name, column in zip(table.column_names, table.columns, strict=True)
    ]
    return columns, [is_number(column) for column in table.columns]


def _shown_cells(values: list[object]) -> list[str]:
    sizes = [abs(value) for value in values if isinstance(value, float) and math.isfinite(value)]
    decimals = 0
    if not all(size.is_integer() for size in sizes):
        # The same decimals down the column, enough for four digits of its largest number.
        decimals = min(max(3 - math.floor(math.log10(max(sizes))), 2), 10)

    def cell(value: object) -> str:
        if isinstance(value, float):
            return "" if math.isnan(value) else f"{value:.{decimals}f}"
        return "" if value is None else one_line(str(value))

    return [cell(value) for value in values]


def _fitted(widths: list[int], numeric: list[bool], width: int) -> list[int]:
    """Narrower text columns or, if that is not enough, fewer columns. Numbers are never cut."""

    def capped(cap: int, count: int) -> list[int]:
        pairs = zip(widths[:count], numeric, strict=False)
        return [full if is_numeric else min(full, cap) for full, is_numeric in pairs]

    def fits(cap: int, count: int) -> bool:
        more = len(_GAP) + 1 if count < len(widths) else 0
        return sum(capped(cap, count)) + len(_GAP) * (count - 1) + more <= width

    counts = range(min(len(widths), width), 0, -1)
    count = next((count for count in counts if fits(_NARROWEST, count)), 1)
    cap = next((cap for cap in range(width, _NARROWEST, -1) if fits(cap, count)), _NARROWEST)
    return capped(cap, count)


def _shortened(text: str, room: int, keep_end: bool) -> str:
    if wcswidth(text) <= room:
        return text
    step = -1 if keep_end else 1
    kept = []
    for letter in list(iter_graphemes(text))[::step]:
        room -= wcswidth(letter)
        if room < 1:
            break
        kept.append(letter)
    return "".join([*kept, "…"][::step])


def _padded(text: str, room: int, right: bool) -> str:
    padding = " " * (room - wcswidth(text))
    return padding + text if right else text + padding


def write_matrix_market(
    matrix: Any, rows: Iterable[object], columns: Iterable[object], path: Path
) -> None:
    """Write x.mtx, and one label a line in x.rows.txt and x.columns.txt."""
    from scipy.io import mmwrite
    from scipy.sparse import csr_array

    comments = [MATRIX_MARK]
    for what, labels, side in zip(
        ("rows", "columns"), (rows, columns), label_paths(path), strict=True
    ):
        content = "".join(f"{one_line(str(label))}\n" for label in labels).encode()
        side.write_bytes(content)
        comments.append(
            f"SHA-256 of the labels of the {what}: {hashlib.sha256(content).hexdigest()}"
        )
    with path.open("wb") as file:
        comment = "\n".join(f" {line}" for line in comments)
        mmwrite(file, csr_array(matrix).sorted_indices(), comment, symmetry="general")


def label_paths(path: Path) -> tuple[Path, Path]:
    """Where the row labels and the column labels of the matrix in `path` are."""
    return path.with_suffix(".rows.txt"), path.with_suffix(".columns.txt")
