"""A user's network as two tables, and from a graph file or an object of networkx or igraph."""

import io
import re
import tempfile
import warnings
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple
from xml.etree import ElementTree

import igraph
import numpy as np
import pandas as pd

from semnet.messages import say
from semnet.readers.corpus import InputFile
from semnet.readers.files.blobs import UnusableFile
from semnet.readers.numbers import numbers_in

Remarks = dict[str, dict[str, Any]]
"""What the user should know, by the kind of note."""

MIXED_LINKS = say("it has both directed and undirected links; make them all of one type")
OF_DISTANCES = re.compile("dissim|disimil|distan[cz]|相异|相異|距离|距離|فاصله", re.IGNORECASE)
_WEIGHTS = """weight weights 权重 權重 peso وزن value strength count cooccurrences co_occurrences
    frequency freq n 共现次数 共现频次 频次 次数 score""".split()

_DECLARATION = re.compile(r"\A\s*<\?xml[^>]*>")
_GEXF = "{http://www.gexf.net/1.2draft}"
_EMPTY_SECTION = re.compile(r"^\*(?:arcs|edges)\w*\s*(?=^\*|\Z)", re.IGNORECASE | re.MULTILINE)


@dataclass(frozen=True, eq=False)
class GivenNetwork:
    nodes: pd.DataFrame
    """id, label and the user's attributes, by id."""
    edges: pd.DataFrame
    """source, target, weight and the user's attributes. A weight may be negative."""
    directed: bool
    format: str
    remarks: Remarks
    inputs: list[InputFile] = field(default_factory=list)


class RawNetwork(NamedTuple):
    """As it was read: nodes with an `id`, and edges with `source` and `target`, all text."""

    nodes: pd.DataFrame
    edges: pd.DataFrame
    directed: bool
    format: str
    remarks: Remarks
    has_distances: bool = False
    """The input itself shows that its numbers are dissimilarities."""


def given_network(raw: RawNetwork, dissimilarities: bool) -> GivenNetwork:
    nodes, edges, directed, format, remarks, has_distances = raw
    nodes, edges = _plain(nodes, ["id", "label", "name"]), _plain(edges, ["source", "target"])
    if (repeated := nodes["id"][nodes["id"].duplicated()]).size:
        raise UnusableFile(
            say("two nodes are called {name}; rename or merge them", name=repr(repeated.iloc[0]))
        )
    ids = sorted({*nodes["id"], *edges["source"], *edges["target"]})
    nodes = nodes.set_index("id").reindex(pd.Index(ids, name="id")).reset_index()
    labels = nodes["id"]
    for column in ("name", "label"):
        labels = nodes[column].fillna(labels) if column in nodes else labels
    weigh = _of_distances if dissimilarities or has_distances else _weighted
    edges = _one_link_a_pair(weigh(edges, remarks), directed, remarks)
    if edges.empty:
        raise UnusableFile(say("it has no link between two different nodes; check its weights"))
    sizes = edges["weight"].abs()
    if not 1e-100 < 1e-15 * sizes.max() < min(sizes.min(), 1e100):
        raise UnusableFile(
            say(
                "its weights run from {least:g} to {most:g}, too far apart to compute with; "
                "round them, or use their logarithms",
                least=sizes.min(),
                most=sizes.max(),
            )
        )
    return GivenNetwork(nodes.assign(label=labels.astype(str)), edges, directed, format, remarks)


def _plain(table: pd.DataFrame, textual: list[str]) -> pd.DataFrame:
    """Columns of numbers or of text, with names as options spell them. Nested values go."""
    columns: dict[str, Any] = {}
    for heading, values in table.reset_index(drop=True).items():
        name = re.sub(r"\W+", "_", str(heading).lower()).strip("_")
        values = values.where(values.notna() & (values.astype(str) != ""))
        filled = values.dropna()
        if name in columns or not name or (filled.empty and len(table)):
            continue
        if filled.dtype == object and any(isinstance(cell, dict | list) for cell in filled):
            continue
        texts = values.map(str, na_action="ignore")
        if name in textual:
            columns[name] = texts.astype(object)
            continue
        numbers = pd.Series(numbers_in(texts.fillna("").tolist()))
        is_code = name not in _WEIGHTS and any(re.match(r"0\d", text) for text in {*texts.dropna()})
        if numbers.count() < len(filled) or is_code:
            columns[name] = texts
        else:
            is_whole = ((numbers % 1 == 0) & (numbers.abs() < 2**53)).all()
            columns[name] = numbers.astype(np.int64) if is_whole else numbers
    return pd.DataFrame(columns)


def _of_distances(edges: pd.DataFrame, remarks: Remarks) -> pd.DataFrame:
    """Weights of 1 − d where d runs from 0 to 1, and else of 1 / d."""
    edges = _weighted(edges, remarks, next(filter(OF_DISTANCES.search, edges.columns), None))
    distances = edges["weight"]
    if remarks.keys() & {"unweighted", "weights_missing"} or (distances < 0).any():
        raise UnusableFile(
            say(
                "{--dissimilarities:True} needs a distance of 0 or more for every link; correct "
                "the file"
            )
        )
    if distances.max() <= 1:
        remarks["dissimilarities"] = {}
        return edges.assign(weight=(1 - distances).round(12))
    remarks["distances"] = {}
    if zeros := int(((distances == 0) & (edges["source"] != edges["target"])).sum()):
        remarks["zero_distances"] = {"links": zeros}
    return edges.assign(weight=1 / distances.clip(lower=distances[distances > 0].min()))


def _weighted(edges: pd.DataFrame, remarks: Remarks, column: str | None = None) -> pd.DataFrame:
    column = column or next((name for name in _WEIGHTS if name in edges), None)
    if column is None:
        remarks["unweighted"] = {}
        return edges.assign(weight=1.0)
    values = edges[column]
    if values.dtype.kind not in "if":
        wrong = edges[np.isnan(numbers_in(values.fillna("0").tolist()))]
        source, target, value = wrong[["source", "target", column]].iloc[0]
        raise UnusableFile(
            say(
                "the {column} of the link {source} – {target} is {value}, not a number; correct it",
                column=column,
                source=source,
                target=target,
                value=repr(value),
            )
        )
    if column != "weight":
        remarks["weight_column"] = {"column": column}
    # Gephi writes no weight where it is 1.
    if lacking := int(values.isna().sum()):
        remarks["weights_missing"] = {"links": lacking}
    return edges.assign(weight=values.fillna(1).astype(float))


def _one_link_a_pair(edges: pd.DataFrame, directed: bool, remarks: Remarks) -> pd.DataFrame:
    loops, zeros = edges["source"] == edges["target"], edges["weight"] == 0
    for kind, left_out in (("loops_left_out", loops), ("zeros_left_out", zeros & ~loops)):
        if left_out.any():
            remarks[kind] = {"links": int(left_out.sum())}
    edges, ends = edges[~loops & ~zeros], ["source", "target"]
    if not directed:
        turned = edges["source"] > edges["target"]
        edges = edges.assign(
            source=edges["source"].where(~turned, edges["target"]),
            target=edges["target"].where(~turned, edges["source"]),
        )
        forth, back = (
            edges.loc[side, [*ends, "weight"]].sort_values([*ends, "weight"]).to_numpy()
            for side in (~turned, turned)
        )
        if len(forth) and np.array_equal(forth, back):
            remarks["listed_both_ways"] = {}
            edges = edges[~turned]
    if repeats := int(edges.duplicated(ends).sum()):
        remarks["links_added_up"] = {"links": repeats}
        return edges.sort_values("weight").groupby(ends, as_index=False)[["weight"]].sum()
    return edges.sort_values(ends, ignore_index=True)


def of_graph_file(text: str, format: str) -> RawNetwork:
    if format == "UCINET DL":
        raise UnusableFile(
            say("it is in UCINET's DL format; export the matrix to Excel or to Pajek")
        )
    if "<!ENTITY" in text:
        raise UnusableFile(
            say("its XML declares entities, which is unsafe; export it again without")
        )
    import networkx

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
        raise UnusableFile(
            say(
                "this {format} can't be read ({cause}); export it again", format=format, cause=cause
            )
        ) from None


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
        raise UnusableFile(say("it has a million nodes or more; give a part of the network"))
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
