"""A network as GEXF 1.3 or GraphML, for Gephi, and as an object of networkx or igraph."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator
from itertools import compress
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pandas as pd

from semnet.layout.routes import link_numbers
from semnet.network.graph import Graph
from semnet.output.export.columns import NOT_IN_XML

if TYPE_CHECKING:
    import igraph
    import networkx


Row = dict[str, Any]
State = tuple[Row, Graph]
"""A network with its start and end, which are absent where nothing changes."""

# These are part of a node or an edge itself, and not among its attributes.
_PROPERTIES = ("id", "label", "x", "y", "size", "color", "source", "target")
_BRIDGE_COLOR = "#b4b4b4"
_ESCAPES = {
    **NOT_IN_XML,
    **str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;"}),
    **{ord(space): f"&#{ord(space)};" for space in "\t\n\r"},
}


def _node_table(graph: Graph) -> pd.DataFrame:
    """The nodes, with their community's label as `theme`, without unmeasured columns."""
    labels = graph.communities.set_index("community")["label"]
    nodes = graph.nodes.assign(theme=graph.nodes["community"].map(labels))
    return nodes.dropna(axis="columns", how="all")


def _edge_table(graph: Graph) -> pd.DataFrame:
    """The edges, without the direction that they all share and without unmeasured columns."""
    edges = graph.edges.drop(columns="type", errors="ignore")
    return edges.dropna(axis="columns", how="all") if len(edges) else edges


def _edge_colors(graph: Graph) -> list[str]:
    """An edge has the colour of its two ends, or is grey where they differ."""
    colors = graph.nodes.set_index("id")["color"]
    source, target = graph.edges["source"].map(colors), graph.edges["target"].map(colors)
    return source.where(source == target, _BRIDGE_COLOR).tolist()


def attributes(table: pd.DataFrame) -> list[dict[str, Any]]:
    """Each row as Python values, leaving out those that are missing."""
    names, rows = list(table), zip(*(values.tolist() for _, values in table.items()), strict=True)
    return [
        dict(compress(zip(names, row, strict=True), known))
        for row, known in zip(rows, table.notna().to_numpy().tolist(), strict=False)
    ]


def to_networkx(graph: Graph) -> networkx.Graph:
    """A `Graph` or `DiGraph` whose nodes are the terms, with every column as an attribute."""
    import networkx

    kind = networkx.DiGraph if graph.directed else networkx.Graph
    result = kind(measure=graph.measure, modularity=graph.modularity)
    result.add_nodes_from((node.pop("id"), node) for node in attributes(_node_table(graph)))
    edges = attributes(_edge_table(graph))
    result.add_edges_from((edge.pop("source"), edge.pop("target"), edge) for edge in edges)
    return result


def to_igraph(graph: Graph) -> igraph.Graph:
    """A graph whose vertices have the term as `name`, with every column as an attribute."""
    import igraph

    return igraph.Graph(
        len(graph.nodes),
        link_numbers(graph).tolist(),
        directed=graph.directed,
        graph_attrs={"measure": graph.measure, "modularity": graph.modularity},
        vertex_attrs=_node_table(graph).rename(columns={"id": "name"}).to_dict("list"),
        edge_attrs=_edge_table(graph).drop(columns=["source", "target"]).to_dict("list"),
    )


def write_gexf(graph: Graph, path: Path) -> None:
    """Write an arranged network with its positions, sizes, colours and attributes."""
    _write_xml(_gexf_lines(graph, [({}, graph)], "static"), path)


def write_dynamic_gexf(graph: Graph, periods: list[tuple[int, int, Graph]], path: Path) -> None:
    """Write the arranged union of periods, each (first year, last year, network).

    A node or edge is there in the periods that have it, with the attributes it had then.
    """
    in_order = sorted(periods, key=lambda period: period[0])
    states = [({"start": first, "end": last}, period) for first, last, period in in_order]
    _write_xml(_gexf_lines(graph, states, "dynamic"), path)


class _Attributes:
    """The attributes of all nodes or of all edges, in each state of the network."""

    def __init__(self, tables: list[tuple[Row, pd.DataFrame]], key: Callable[[Row], Hashable]):
        self.key = key
        self.types: dict[str, str] = {}
        self.history: dict[Hashable, list[tuple[Row, Row]]] = defaultdict(list)
        for years, table in tables:
            # Only a weight that changes is an attribute.
            apart = [*_PROPERTIES] if years else [*_PROPERTIES, "weight"]
            if len(table):
                self.types |= _attribute_types(table.drop(columns=apart, errors="ignore"))
            for row in attributes(table):
                self.history[key(row)].append((years, row))
        self.names = {name: _escape(name) for name in self.types}

    def declarations(self, owner: str, mode: str) -> Iterator[str]:
        # One block for each class, as graphology reads no more.
        yield f'<attributes class="{owner}" mode="{mode}">'
        for name, kind in self.types.items():
            yield _element("attribute", {"id": name, "title": name, "type": kind})
        yield "</attributes>"

    def of(self, row: Row) -> str:
        """The values and spells of a node or edge: nothing if no state has it."""
        history = self.history[self.key(row)]
        states = [(_pairs(years), then) for years, then in history]
        values = "".join(
            f'<attvalue for="{escaped}" value="{_escape(then[name])}"{years}/>'
            for name, escaped in self.names.items()
            for years, then in states
            if name in then
        )
        spells = "".join(_element("spell", years) for years, _ in history if years)
        parts = (("attvalues", values), ("spells", spells))
        return "".join(_element(name, {}, content) for name, content in parts if content)


def _gexf_lines(graph: Graph, states: list[State], mode: str) -> Iterator[str]:
    def ends(edge: Row) -> Hashable:
        pair = (edge["source"], edge["target"])
        return pair if graph.directed else frozenset(pair)

    nodes = _Attributes([(years, _node_table(then)) for years, then in states], lambda n: n["id"])
    edges = _Attributes([(years, _edge_table(then)) for years, then in states], ends)
    direction = "directed" if graph.directed else "undirected"
    time = ' timeformat="double" timerepresentation="interval"' if mode == "dynamic" else ""

    yield '<gexf xmlns="http://gexf.net/1.3" xmlns:viz="http://gexf.net/1.3/viz" version="1.3">'
    yield "<meta><creator>semnet</creator>"
    yield f"<description>Edge weight: {_escape(graph.measure)}</description></meta>"
    yield f'<graph defaultedgetype="{direction}" mode="{mode}"{time}>'
    yield from nodes.declarations("node", mode)
    yield from edges.declarations("edge", mode)
    yield "<nodes>"
    for node in attributes(graph.nodes[["id", "label", "x", "y", "size", "color"]]):
        look = (
            _element("viz:color", _channels(node["color"]))
            + _element("viz:position", {"x": node["x"], "y": node["y"], "z": 0.0})
            + _element("viz:size", {"value": node["size"]})
        )
        yield _element("node", {"id": node["id"], "label": node["label"]}, nodes.of(node) + look)
    yield "</nodes>\n<edges>"
    links = attributes(graph.edges[["source", "target", "weight"]])
    for number, (edge, color) in enumerate(zip(links, _edge_colors(graph), strict=True)):
        look = _element("viz:color", _channels(color))
        yield _element("edge", {"id": number, **edge}, edges.of(edge) + look)
    yield "</edges>\n</graph>\n</gexf>"


def write_graphml(graph: Graph, path: Path) -> None:
    """Write an arranged network. An id cannot hold a space, so the term is in `name`."""
    _write_xml(_graphml_lines(graph), path)


def _graphml_lines(graph: Graph) -> Iterator[str]:
    nodes = _node_table(graph).rename(columns={"id": "name"})
    nodes = _with_channels(nodes.drop(columns="color"), nodes["color"].tolist())
    edges = _with_channels(
        _edge_table(graph).drop(columns=["source", "target"]), _edge_colors(graph)
    )
    # Keys share one namespace, and Gephi shows them as the ids of its columns.
    edge_keys = {name: f"edge_{name}" if name in nodes else name for name in edges}
    node_keys = {name: name for name in nodes}

    yield '<graphml xmlns="http://graphml.graphdrawing.org/xmlns">'
    yield f"<!-- Made by semnet. Edge weight: {_escape(graph.measure)} -->"
    for owner, table, keys in (("node", nodes, node_keys), ("edge", edges, edge_keys)):
        for name, kind in _attribute_types(table).items():
            declared = {"attr.name": name, "attr.type": "int" if name in ("r", "g", "b") else kind}
            yield _element("key", {"id": keys[name], "for": owner, **declared})
    yield f'<graph id="G" edgedefault="{"directed" if graph.directed else "undirected"}">'
    for number, node in enumerate(attributes(nodes)):
        yield _element("node", {"id": f"n{number}"}, _data(node, node_keys))
    for (source, target), edge in zip(link_numbers(graph).tolist(), attributes(edges), strict=True):
        ends: dict[str, object] = {"source": f"n{source}", "target": f"n{target}"}
        yield _element("edge", ends, _data(edge, edge_keys))
    yield "</graph>\n</graphml>"


def _with_channels(table: pd.DataFrame, colors: list[str]) -> pd.DataFrame:
    return table.join(pd.DataFrame([_channels(color) for color in colors], index=table.index))


def _data(row: dict[str, Any], keys: dict[str, str]) -> str:
    return "".join(_element("data", {"key": keys[name]}, _escape(row[name])) for name in row)


def _escape(value: object) -> str:
    if isinstance(value, str):
        return value.translate(_ESCAPES)
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, float) and math.isinf(value):
        return "Infinity" if value > 0 else "-Infinity"
    return str(value)


def _pairs(attributes: dict[str, object]) -> str:
    return "".join(f' {key}="{_escape(value)}"' for key, value in attributes.items())


def _element(name: str, attributes: dict[str, object], content: str = "") -> str:
    """An element around `content`, which is markup already."""
    opening = name + _pairs(attributes)
    return f"<{opening}>{content}</{name}>" if content else f"<{opening}/>"


def _attribute_types(table: pd.DataFrame) -> dict[str, str]:
    """Each column's type, by the names that both formats use."""
    names = {"i": "long", "u": "long", "f": "double", "b": "boolean"}
    return {column: names.get(dtype.kind, "string") for column, dtype in table.dtypes.items()}


def _channels(color: str) -> dict[str, object]:
    """The r, g and b of #rrggbb."""
    return dict(zip("rgb", bytes.fromhex(color[1:7]), strict=True))


def _write_xml(lines: Iterable[str], path: Path) -> None:
    with path.open("w", encoding="utf-8", newline="\n") as file:
        file.write('<?xml version="1.0" encoding="UTF-8"?>\n')
        file.writelines(f"{line}\n" for line in lines)
