"""The part of a user's own network that is studied, and its tables."""

import numpy as np
import pandas as pd

from semnet.errors import SemnetError
from semnet.messages import say
from semnet.network.edges import Edges, pagerank
from semnet.network.graph import MAX_NODES, link_counts
from semnet.network.structure import Structure
from semnet.options.network import EdgeOptions
from semnet.readers.networks.given import GivenNetwork
from semnet.text.tokens import Integers

_OF_A_PICTURE = "x y z r g b color font_size pinned shape key networkx_key".split()
_NUMERIC = "frequency documents mean_year citations citations_normalized count expected".split()


def chosen_part(
    given: GivenNetwork, exclude: tuple[str, ...], most_nodes: int, options: EdgeOptions
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The nodes, and the links by falling weight. A node goes if `min_score` takes its last one."""
    nodes, edges = given.nodes, given.edges
    unwanted = {name.casefold() for name in exclude}
    nodes = nodes[~nodes[["id", "label"]].map(str.casefold).isin(unwanted).any(axis=1)]
    if options.min_score is not None:
        edges = edges[edges["weight"] >= options.min_score]
    if negative := int((edges["weight"] < 0).sum()):
        raise SemnetError(
            say(
                "Communities and centralities need positive weights, and the number of links with "
                "a negative one is {links:,}. Add {--min-score:0} to leave them out.",
                links=negative,
            )
        )
    if most_nodes:
        strength = _by_end(_among(edges, nodes)).groupby("node")["weight"].sum()
        keys = [nodes["id"].map(strength).fillna(0)]
        if "frequency" in nodes and nodes["frequency"].dtype.kind in "if":
            keys.append(nodes["frequency"].fillna(0))
        nodes = nodes.iloc[np.sort(np.lexsort(-np.array(keys, float))[:most_nodes])]
    edges = _among(edges[edges["weight"] > 0], nodes)
    edges = edges.sort_values("weight", ascending=False, kind="stable", ignore_index=True)
    if edges.empty:
        raise SemnetError(
            say(
                "No link of the network is left. Lower {--min-score}, raise {--nodes}, or "
                "{--exclude} fewer."
            )
        )
    lost = {*_by_end(_among(given.edges, nodes))["node"]} - {*_by_end(edges)["node"]}
    nodes = nodes[~nodes["id"].isin(lost)].reset_index(drop=True)
    if len(nodes) > MAX_NODES:
        raise SemnetError(
            say(
                "The network has {nodes:,} nodes, and semnet takes at most {most:,}. Keep the "
                "leading ones with {--nodes}.",
                nodes=len(nodes),
                most=MAX_NODES,
            )
        )
    return nodes, edges


def _among(edges: pd.DataFrame, nodes: pd.DataFrame) -> pd.DataFrame:
    return edges[edges["source"].isin(nodes["id"]) & edges["target"].isin(nodes["id"])]


def _by_end(edges: pd.DataFrame) -> pd.DataFrame:
    """Each edge twice, in its order and with its index: once for each node."""
    ends = (edges[["weight"]].assign(node=edges[end]) for end in ("source", "target"))
    return pd.concat(ends).sort_index(kind="stable")


def links_of(nodes: pd.DataFrame, edges: pd.DataFrame, directed: bool) -> Edges:
    source, target = (pd.Index(nodes["id"]).get_indexer(edges[end]) for end in ("source", "target"))
    weights, counts = edges["weight"].to_numpy(), link_counts(edges)
    return Edges(np.arange(len(nodes)), source, target, weights, directed, counts=counts)


def node_table(
    given: pd.DataFrame, links: Edges, community: Integers, structure: Structure
) -> pd.DataFrame:
    importance = pagerank(links)
    nodes = given[["id", "label"]].assign(
        frequency=np.nan,
        documents=np.nan,
        community=community,
        pagerank=importance,
        **structure.columns,
        stability=np.nan,
        rank=np.argsort(np.argsort(-importance, kind="stable")) + 1,
        rank_low=np.nan,
        rank_high=np.nan,
    )
    attributes = given.drop(columns=["id", "label", "name"], errors="ignore")
    return _with(nodes, attributes, "size", "theme").sort_values("rank", ignore_index=True)


def edge_table(given: pd.DataFrame, directed: bool) -> pd.DataFrame:
    edges = given[["source", "target"]].assign(
        type="Directed" if directed else "Undirected", weight=given["weight"], support=np.nan
    )
    attributes = given.drop(columns=["source", "target", "weight", "id"], errors="ignore")
    if "type" in given and given["type"].astype(str).str.lower().str.endswith("directed").all():
        attributes = attributes.drop(columns="type")
    return _with(edges, attributes, "label", "size", "drawn")


def _with(table: pd.DataFrame, attributes: pd.DataFrame, *reserved: str) -> pd.DataFrame:
    """With the user's attributes. One whose name means something else here becomes given_NAME."""
    columns = {}
    for name in attributes.columns.difference(_OF_A_PICTURE, sort=False):
        is_taken = name in table or name in reserved
        if name in _NUMERIC:
            is_taken = attributes[name].dtype.kind not in "if"
        columns[f"given_{name}" if is_taken else name] = attributes[name]
    return table.assign(**columns)
