"""The network that a source holds, if it is one: a graph, an edge list or a square matrix."""

import io
import os
import sys
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

import igraph
import numpy as np
import pandas as pd

from semnet.messages import say
from semnet.options.reading import ReadOptions
from semnet.ownership import file_digest
from semnet.readers.corpus import InputFile
from semnet.readers.files.blobs import Blob, UnusableFile
from semnet.readers.files.decoding import EXAMINED_BYTES, encoding_of, text_head
from semnet.readers.formats import workbooks
from semnet.readers.formats.cells import Rows, is_number
from semnet.readers.formats.source import HEAD_SIZE, Source, named_errors
from semnet.readers.networks import given, shapes
from semnet.readers.networks.given import (
    MIXED_LINKS,
    OF_DISTANCES,
    GivenNetwork,
    RawNetwork,
    Remarks,
    given_network,
)
from semnet.readers.networks.shapes import (
    EDGE_LIST,
    MATRIX,
    Shape,
    name_key,
    node_columns,
    node_rows,
)
from semnet.readers.numbers import ambiguous_number, numbers_in
from semnet.readers.records.fields import field_key
from semnet.readers.wordlists import unguarded

_NO_WEIGHTS = (None, "id", "year", "time", "timestamp", "type", "label")
_BLANKS = {"", "-", "–", "—", ".", "/", "\\", "na", "nan"}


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
    with named_errors(say("the network")):
        # Whoever has such a graph has imported networkx, which takes a while.
        if (networkx := sys.modules.get("networkx")) and isinstance(source, networkx.Graph):
            return given_network(given.of_networkx(source), distances)
        if isinstance(source, igraph.Graph):
            return given_network(given.of_igraph(source), distances)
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
        files = [_opened(path, options, len(paths) == 2) for path in paths]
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


def _opened(path: Path, options: ReadOptions, is_one_of_two: bool) -> _File:
    blob = Blob(path)
    blob = blob.inside(None) if blob.head(2) == b"\x1f\x8b" else blob
    source = Source(blob, path.name, path.stat().st_size)
    if workbooks.is_workbook(blob):
        # The first rows tell a network from records, whose own reader comes next.
        sheets = [rows.values() for rows in workbooks.read_sheets(blob, keep=True).values() if rows]
        tops = (shapes.tidy(islice(rows, shapes.SAMPLED_ROWS)) for rows in sheets)
        is_wanted = is_one_of_two or any(map(shapes.table_shape, tops))
        return _File(source, "", list(map(shapes.tidy, sheets)) if is_wanted else [])
    encoding = options.encoding or encoding_of(blob.head(EXAMINED_BYTES))
    return _File(replace(source, encoding=encoding), text_head(blob, encoding, HEAD_SIZE), [])


def _of_file(file: _File, others: list[_File], ordered: bool, distances: bool) -> RawNetwork | None:
    source, nodes = file.source, None
    if format := shapes.graph_format(file.head):
        return None if others else given.of_graph_file(_text(source), format)
    shape: Shape | None
    if found := shapes.table_delimiter(file.head, source):
        rows, shape = shapes.split_rows(io.StringIO(_text(source)), found[0]), found[1]
        if found[0] == ";":
            _check_decimal_mark(rows, found[1])
    elif file.sheets:
        first, *rest = file.sheets
        rows, shape = first, shapes.table_shape(first)
        if rest and shape:
            nodes = rest[0] if _is_node_table(rest[0]) else None
        elif rest and _is_node_table(first):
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
        network = _of_matrix_rows(rows, shape, source.name, distances)
    else:
        network = _of_edge_list(rows, shape, nodes, ordered, distances)
    used = [rows] if shape.kind == MATRIX else [rows, nodes]
    if unused := sum(sheet not in used for sheet in file.sheets):
        network.remarks["sheets_left_out"] = {"sheets": unused}
    return network


def _check_decimal_mark(rows: Rows, shape: Shape) -> None:
    """Semicolons come from countries with either convention."""
    names = shape.ends if shape.kind == EDGE_LIST else (0,)
    body = rows[shape.header + 1 :]
    cells = dict.fromkeys(cell for row in body for at, cell in enumerate(row) if at not in names)
    if number := ambiguous_number([*filter(is_number, cells)]):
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
    return rows if _is_node_table(rows) else None


def _of_frame(frame: pd.DataFrame, ordered: bool, distances: bool) -> RawNetwork | None:
    is_numeric = all(pd.api.types.is_numeric_dtype(kind) for kind in frame.dtypes)
    is_square = len(frame) == frame.shape[1] > 1 and frame.columns.is_unique
    if is_numeric and is_square and set(frame.index) == set(frame.columns):
        values = frame.loc[frame.columns].to_numpy(float, na_value=float("nan"))
        return _of_matrix(values, list(map(str, frame.columns)), "", distances)

    def rows(part: pd.DataFrame) -> Rows:
        cells = part.astype(object).where(part.notna(), "").astype(str)
        return shapes.tidy([list(map(str, part.columns)), *cells.to_numpy().tolist()])

    shape = shapes.table_shape(rows(frame.head(shapes.SAMPLED_ROWS)))
    if not shape:
        return None
    if shape.kind == MATRIX:
        return _of_matrix_rows(rows(frame), shape, "", distances)
    return _of_edge_list(rows(frame), shape._replace(header=0), None, ordered, distances)


def _of_edge_list(
    rows: Rows, shape: Shape, nodes: Rows | None, ordered: bool, distances: bool
) -> RawNetwork:
    """`nodes` is a table of the nodes' labels and attributes, with its header."""
    body = rows[shape.header + 1 :]
    header = [*rows[shape.header]] if shape.header >= 0 else [""] * len(body[0])
    remarks, (source, target) = Remarks(), (header[at] for at in shape.ends)
    if source.lower() not in ("", "source"):
        remarks["end_columns"] = {"source": source, "target": target}
    for at, name in zip(shape.ends, ("source", "target"), strict=True):
        header[at] = name
    for number, row in enumerate(body, 1):
        if len(row) > len(header) or not all(row[at:] and row[at] for at in shape.ends):
            raise UnusableFile(
                say(
                    "link {number:,} ({row}) lacks its source or target, or has too many cells; "
                    "correct that row",
                    number=number,
                    row=", ".join(row)[:60],
                )
            )
    edges = _frame(header, body)
    third = field_key(header[2]) if len(header) == 3 and shape.ends == (0, 1) else None
    if third not in _NO_WEIGHTS and all(row[2:] and is_number(row[2]) for row in body):
        edges.columns = ["source", "target", "weight"]
        if third not in ("", "weight"):
            remarks["weight_column"] = {"column": header[2]}
    if OF_DISTANCES.search(third or "") and not distances:
        raise _may_be_distances()
    types = {cell.lower() for name in header if name.lower() == "type" for cell in edges[name]}
    if {"directed", "undirected"} <= types:
        raise UnusableFile(MIXED_LINKS)
    listed = _frame(nodes[0], nodes[1:]) if nodes else pd.DataFrame({"id": []})
    format = EDGE_LIST + " without a header" * (shape.header < 0)
    return RawNetwork(listed, edges, ordered or "directed" in types, format, remarks)


def _is_node_table(rows: Rows) -> bool:
    return len(rows) > 1 and "id" in map(str.lower, rows[0])


def _frame(header: list[str], body: Rows) -> pd.DataFrame:
    padded = [[*map(unguarded, row), *[""] * len(header)][: len(header)] for row in body]
    return pd.DataFrame(padded, columns=header, dtype=object)


def _of_matrix_rows(rows: Rows, shape: Shape, name: str, distances: bool) -> RawNetwork:
    body = every_row = rows[shape.header + 1 :]
    if shape.header >= 0:
        body = node_rows(rows[shape.header], body)
    names = rows[shape.header] if shape.header >= 0 else [str(at + 1) for at in range(len(body[0]))]
    order = list(range(len(body)))
    if shape.header >= 0 and (body[0][0] in names or not is_number(body[0][0])):
        firsts = [name_key(row[0]) if row else "" for row in body]
        # The corner may be empty, hold a title, or be missing.
        names = names[name_key(names[0]) not in firsts or names[0] in names[1:] :]
        if node_columns(names) != names:
            names, body = names[:-1], [row[: len(names)] for row in body]
        place = {name_key(title): at for at, title in enumerate(names)}
        place = place if len(place) == len(names) else {}
        order = [place.get(first, -1) for first in firsts] if place else order
        if -1 in order:
            raise UnusableFile(
                say(
                    "the row {name} has no column; check its name",
                    name=repr(firsts[order.index(-1)]),
                )
            )
        body = [row[1:] for row in body]
    size = len(names)
    if sorted(order) != list(range(size)) or max(map(len, body)) > size:
        raise UnusableFile(
            say(
                "its {rows:,} rows and {columns:,} columns don't match; give each node one "
                "row and one column",
                rows=len(body),
                columns=max(size, *map(len, body)),
            )
        )
    cells = [cell for row in body for cell in (*row, *[""] * (size - len(row)))]
    numbers = numbers_in(cells)
    for at in np.flatnonzero(np.isnan(numbers)).tolist():
        if cells[at].lower() not in _BLANKS:
            raise UnusableFile(
                say(
                    "the cell of {row} and {column} is {value}, not a number; correct it",
                    row=names[order[at // size]],
                    column=names[at % size],
                    value=repr(cells[at]),
                )
            )
    values = numbers.reshape(size, size)[np.argsort(order)]
    found = _of_matrix(values, list(map(unguarded, names)), name, distances)
    if others := len(every_row) - size:
        found.remarks["rows_left_out"] = {"rows": others}
    return found


def _of_matrix(values: np.ndarray, names: list[str], name: str, distances: bool) -> RawNetwork:
    """Empty cells are NaN. `name` is the file's, which may say that it holds distances."""
    remarks, nodes = Remarks(), pd.DataFrame({"id": names})
    diagonal, above = values.diagonal(), np.triu_indices(len(values), 1)
    upper, lower = values[above], values.T[above]
    if is_triangle := not np.nan_to_num(upper).any() or not np.nan_to_num(lower).any():
        upper = lower = upper if np.nan_to_num(upper).any() else lower
    directed = not np.allclose(np.nan_to_num(upper), np.nan_to_num(lower), rtol=1e-6, atol=0)
    sources, targets, weights = *above, upper
    if directed:
        sources, targets = np.append(*above), np.append(*above[::-1])
        weights = np.append(upper, lower)
        remarks["not_symmetric"] = {}
    elif is_triangle:
        remarks["one_triangle"] = {}

    distances = distances or _are_dissimilarities(weights[~np.isnan(weights)], diagonal, name)
    # Two terms can't meet more often than either occurs.
    exceeds = weights > np.minimum(diagonal[sources], diagonal[targets])
    if (diagonal % 1 == 0).all() and diagonal.max() > 1 and not (exceeds.any() or distances):
        nodes["frequency"] = diagonal
        remarks["diagonal_frequencies"] = {}
    elif np.nan_to_num(diagonal).any():
        remarks["diagonal_left_out"] = {}
    linked, ids = ~np.isnan(weights) & (distances | (weights != 0)), np.array(names, object)
    ends = {"source": ids[sources[linked]], "target": ids[targets[linked]]}
    edges = pd.DataFrame({**ends, "weight": weights[linked]})
    return RawNetwork(nodes, edges, directed, MATRIX, remarks, distances)


def _are_dissimilarities(cells: np.ndarray, diagonal: np.ndarray, name: str) -> bool:
    """Taken for strengths, they would link the nodes that have least in common."""
    if np.nan_to_num(diagonal).any() or not len(cells):
        return False
    are_shares = cells.min() >= 0 and cells.max() <= 1
    is_full = (cells % 1).any() and (cells == 0).mean() < 0.05 and (diagonal == 0).all()
    if OF_DISTANCES.search(name):
        if are_shares:
            return True
    elif not (is_full and are_shares and np.median(cells) > 0.5):
        return False
    elif (cells == 1).sum() > 1:
        return True
    raise _may_be_distances()


def _may_be_distances() -> UnusableFile:
    return UnusableFile(
        say(
            "it seems to hold distances, and a link needs a weight that is higher for closer "
            "nodes; add {--dissimilarities:True}, or if they are similarities, put 1 on a "
            "matrix's diagonal or head their column weight"
        )
    )
