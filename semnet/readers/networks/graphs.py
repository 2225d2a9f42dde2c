"""A network from a graph file, or from an object of networkx or igraph."""

import io
import re
import tempfile
import warnings
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

import igraph
import pandas as pd

from semnet.readers.files.blobs import UnusableFile
from semnet.readers.networks.given import MIXED_LINKS, RawNetwork

_DECLARATION = re.compile(r"\A\s*<\?xml[^>]*>")
_GEXF = "{http://www.gexf.net/1.2draft}"
_EMPTY_SECTION = re.compile(r"^\*(?:arcs|edges)\w*\s*(?=^\*|\Z)", re.IGNORECASE | re.MULTILINE)


def of_graph_file(text: str, format: str) -> RawNetwork:
    import networkx

    if format == "UCINET DL":
        raise UnusableFile("it is in UCINET's DL format; export the matrix to Excel or to Pajek")
    if "<!ENTITY" in text:
        raise UnusableFile("its XML declares entities, which is unsafe; export it again without")
    try:
        with warnings.catch_warnings(action="ignore"):
            if format == "Pajek":
                return of_igraph(_pajek(text), format)
            # The parser gets the very text that was searched, whatever encoding it declared.
            text = _DECLARATION.sub("", text)
            if format == "GraphML":
                return of_networkx(networkx.parse_graphml(text), format)
            return of_networkx(networkx.read_gexf(_plain_gexf(text)), format)
    except UnusableFile:
        raise
    except (
        *(ElementTree.ParseError, networkx.NetworkXError, igraph.InternalError),
        *(LookupError, ValueError, TypeError, AttributeError, RecursionError),
    ) as error:
        cause = re.sub(r"^Error at \S+ ", "", str(error)).rstrip(".")
        raise UnusableFile(f"this {format} can't be read ({cause}); export it again") from None


def _plain_gexf(text: str) -> io.BytesIO:
    """networkx knows only some of Gephi's namespaces, and only edges of the graph's own type."""
    root = ElementTree.fromstring(text)
    for element in root.iter():
        element.tag = _GEXF + element.tag.rpartition("}")[2]
    for graph in root.iter(_GEXF + "graph"):
        usual = graph.get("defaultedgetype", "undirected")
        types = {edge.get("type", usual) for edge in graph.iter(_GEXF + "edge")}
        if {"directed", "undirected"} <= types:
            raise UnusableFile(MIXED_LINKS)
        graph.set("defaultedgetype", "directed" if "directed" in types else "undirected")
    return io.BytesIO(ElementTree.tostring(root))


def _pajek(text: str) -> igraph.Graph:
    text = _EMPTY_SECTION.sub("", text)
    if len({kind.lower() for kind in re.findall(r"(?im)^\*(arcs|edges)", text)}) > 1:
        raise UnusableFile(MIXED_LINKS)
    # igraph makes as many nodes as the first line asks for.
    if re.search(r"(?i)\*vertices\s+[1-9]\d{6}", text):
        raise UnusableFile("it has a million nodes or more; give a part of the network")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "network.net"
        path.write_text(text + "\n", encoding="utf-8")
        with path.open("rb") as file:
            graph = igraph.Graph.Read_Pajek(file)
    if re.search(r"(?im)^\*matrix", text):
        arcs = {(*edge.tuple, edge["weight"]) for edge in graph.es}
        if arcs == {(target, source, weight) for source, target, weight in arcs}:
            graph.to_undirected("mutual", "first")
    return graph


def of_networkx(graph: Any, format: str = "networkx graph") -> RawNetwork:
    node_default, edge_default = (graph.graph.get(f"{of}_default", {}) for of in ("node", "edge"))
    nodes = pd.DataFrame(
        [node_default | data for _, data in graph.nodes(data=True)], range(len(graph)), dtype=object
    )
    edges = pd.DataFrame([edge_default | data for *_, data in graph.edges(data=True)], dtype=object)
    place = {node: at for at, node in enumerate(graph)}
    pairs = [(place[source], place[target]) for source, target in graph.edges()]
    # igraph and semnet number the nodes of a GraphML file, and put their ids in `name`.
    is_numbered = all(re.fullmatch(r"n\d+", str(node)) for node in graph)
    ids = _names(nodes) if is_numbered else None
    return _of_tables(
        nodes, ids or list(map(str, graph)), edges, pairs, graph.is_directed(), format
    )


def of_igraph(graph: igraph.Graph, format: str = "igraph graph") -> RawNetwork:
    nodes, edges = (
        pd.DataFrame(
            {name: items[name] for name in items.attributes()}, range(len(items)), dtype=object
        )
        for items in (graph.vs, graph.es)
    )
    if "id" in nodes and "name" not in nodes:  # Where igraph before 1.0 puts Pajek's labels.
        nodes = nodes.rename(columns={"id": "name"})
    first = int(format == "Pajek")
    ids = _names(nodes) or [str(at + first) for at in range(len(nodes))]
    return _of_tables(nodes, ids, edges, graph.get_edgelist(), graph.is_directed(), format)


def _names(nodes: pd.DataFrame) -> list[str] | None:
    """The attribute `name`, if it tells all nodes apart."""
    names = [str(name) for name in nodes.get("name", pd.Series()).dropna()]
    return names if len(set(names) - {""}) == len(nodes) else None


def _of_tables(
    nodes: pd.DataFrame,
    ids: list[str],
    edges: pd.DataFrame,
    pairs: list[tuple[int, int]],
    directed: bool,
    format: str,
) -> RawNetwork:
    ends = pd.DataFrame([(ids[a], ids[b]) for a, b in pairs], columns=["source", "target"])
    nodes = pd.concat([pd.DataFrame({"id": ids}), nodes], axis=1)
    return RawNetwork(nodes, pd.concat([ends, edges], axis=1), directed, format, {})
