"""The network that a source holds, if it is one."""

import io
import os
import sys
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

import igraph
import pandas as pd

from semnet.options.reading import ReadOptions
from semnet.ownership import file_digest
from semnet.readers.corpus import InputFile
from semnet.readers.files.blobs import Blob, UnusableFile
from semnet.readers.files.decoding import EXAMINED_BYTES, encoding_of
from semnet.readers.formats import sheets
from semnet.readers.formats.source import HEAD_SIZE, Source, named_errors
from semnet.readers.networks import graphs, shapes, tables
from semnet.readers.networks.given import GivenNetwork, RawNetwork, given_network
from semnet.readers.networks.shapes import EDGE_LIST, MATRIX, Rows, Shape
from semnet.readers.numbers import ambiguous_number
from semnet.translation import say


class _File(NamedTuple):
    source: Source
    head: str
    sheets: list[Rows]


def open_network(
    source: Any, options: ReadOptions, ordered: bool, distances: bool = False
) -> GivenNetwork | None:
    """One file or object, or an edge list with its table of nodes.

    `ordered` directs a list, and `distances` says that small numbers are close ties.
    """
    networkx = sys.modules.get("networkx")
    with named_errors("the network"):
        if networkx and isinstance(source, networkx.Graph):
            return given_network(graphs.of_networkx(source), distances)
        if isinstance(source, igraph.Graph):
            return given_network(graphs.of_igraph(source), distances)
        if shapes.asks_for_records(options):
            return None
        if isinstance(source, pd.DataFrame):
            found = _of_frame(source, ordered, distances)
            return given_network(found, distances) if found else None
    named = [Path(source)] if isinstance(source, str | os.PathLike) else source
    if not isinstance(named, list | tuple) or len(named) not in (1, 2):
        return None
    paths = [Path(path).expanduser() for path in named if isinstance(path, os.PathLike)]
    if len(paths) < len(named) or not all(map(os.path.isfile, paths)):
        return None
    try:
        files = [_opened(path, options) for path in paths]
    except UnusableFile:
        return None  # The readers of texts say why, or pass it over.
    for file in files:
        with named_errors(file.source.name):
            others = [other for other in files if other is not file]
            if found := _of_file(file, others, ordered, distances):
                inputs = [
                    InputFile(path.absolute(), file_digest(path), found.format, one.source.encoding)
                    for path, one in zip(paths, files, strict=True)
                ]
                return replace(given_network(found, distances), inputs=sorted(inputs))
    return None


def _opened(path: Path, options: ReadOptions) -> _File:
    blob = Blob(path)
    blob = blob.inside(None) if blob.head(2) == b"\x1f\x8b" else blob
    source = Source(blob, path.name, path.stat().st_size)
    if sheets.is_workbook(blob):
        found = [shapes.tidy(rows.values()) for rows in sheets.read_sheets(blob).values() if rows]
        return _File(source, "", found)
    source = replace(source, encoding=options.encoding or encoding_of(blob.head(EXAMINED_BYTES)))
    with source.open() as stream:
        return _File(source, stream.read(HEAD_SIZE), [])


def _of_file(file: _File, others: list[_File], ordered: bool, distances: bool) -> RawNetwork | None:
    source, nodes = file.source, None
    if format := shapes.graph_format(file.head):
        return None if others else graphs.of_graph_file(_text(source), format)
    shape: Shape | None
    if found := shapes.table_delimiter(file.head, source):
        rows, shape = shapes.split_rows(io.StringIO(_text(source)), found[0]), found[1]
        if found[0] == ";":
            _check_decimal_mark(rows, found[1])
    elif file.sheets:
        first, *rest = file.sheets
        rows, shape = first, shapes.table_shape(first)
        if rest and shape:
            nodes = rest[0] if tables.is_node_table(rest[0]) else None
        elif rest and tables.is_node_table(first):
            nodes, rows, shape = first, rest[0], shapes.table_shape(rest[0])
            shape = shape if shape and shape.kind == EDGE_LIST else None
    else:
        return None
    if shape and others:
        nodes = _node_table(others[0]) if shape.kind == EDGE_LIST else None
        shape = shape if nodes else None
    if not shape:
        return None
    if shape.kind == MATRIX:
        network = tables.of_matrix_rows(rows, shape, source.name, distances)
    else:
        network = tables.of_edge_list(rows, shape, nodes, ordered, distances)
    used = [rows] if shape.kind == MATRIX else [rows, nodes]
    if unused := sum(sheet not in used for sheet in file.sheets):
        network.remarks["sheets_left_out"] = {"sheets": unused}
    return network


def _check_decimal_mark(rows: Rows, shape: Shape) -> None:
    """Semicolons come from countries with either convention."""
    names = shape.ends if shape.kind == EDGE_LIST else (0,)
    body = rows[shape.header + 1 :]
    cells = dict.fromkeys(cell for row in body for at, cell in enumerate(row) if at not in names)
    if number := ambiguous_number([*filter(shapes.is_number, cells)]):
        cause = (
            "the mark in {number} may part thousands or decimals; write the numbers without "
            "thousands separators, or with four decimals"
        )
        raise UnusableFile(say(cause, number=number))


def _text(source: Source) -> str:
    return replace(source, size=source.blob.size()).read()


def _node_table(file: _File) -> Rows | None:
    rows = file.sheets[0] if file.sheets else []
    if file.head:
        delimiter = max("\t;,", key=file.head.partition("\n")[0].count)
        rows = shapes.split_rows(io.StringIO(_text(file.source)), delimiter)
    return rows if tables.is_node_table(rows) else None


def _of_frame(frame: pd.DataFrame, ordered: bool, distances: bool) -> RawNetwork | None:
    is_numeric = all(pd.api.types.is_numeric_dtype(kind) for kind in frame.dtypes)
    is_square = len(frame) == frame.shape[1] > 1 and frame.columns.is_unique
    if is_numeric and is_square and set(frame.index) == set(frame.columns):
        values = frame.loc[frame.columns].to_numpy(float, na_value=float("nan"))
        return tables.of_matrix(values, list(map(str, frame.columns)), "", distances)

    def rows(part: pd.DataFrame) -> Rows:
        cells = part.astype(object).where(part.notna(), "").astype(str)
        return shapes.tidy([list(map(str, part.columns)), *cells.to_numpy().tolist()])

    shape = shapes.table_shape(rows(frame.head(shapes.SAMPLED_ROWS)))
    if not shape:
        return None
    if shape.kind == MATRIX:
        return tables.of_matrix_rows(rows(frame), shape, "", distances)
    return tables.of_edge_list(rows(frame), shape._replace(header=0), None, ordered, distances)
