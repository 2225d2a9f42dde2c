"""The networks of a comparison, and their union."""

from dataclasses import dataclass, replace

import pandas as pd

from semnet.network.counted import Counted
from semnet.network.graph import Graph


@dataclass(frozen=True)
class Networks:
    of_group: dict[int, Graph]
    """What `build` gives for the group's documents alone."""
    reasons: dict[int, str]
    """Why each other group has none."""
    whole: Graph
    """Of all groups' documents, over the terms of all groups' networks."""
    counted: Counted


def union(networks: Networks) -> Graph:
    """Every node and edge of any group, with the whole network's themes and centralities.

    An edge has its highest weight in any group. Terms that have links only within a group make up
    one further theme.
    """
    whole = networks.whole
    if not networks.of_group:
        return whole
    edges = pd.concat([graph.edges for graph in networks.of_group.values()])
    edges = edges.groupby(["source", "target", "type"], as_index=False)["weight"].max()
    edges = edges.sort_values("weight", ascending=False, kind="stable", ignore_index=True)
    described = networks.counted.terms
    loose = described[~described["id"].isin(whole.nodes["id"])]
    nodes, themes = whole.nodes, whole.communities
    if len(loose):
        number = len(themes) + 1
        loose = loose.assign(community=number, pagerank=nodes["pagerank"].min())
        nodes = pd.concat([nodes, loose], ignore_index=True)
        further = {"community": [number], "label": ["other terms"], "size": [len(loose)]}
        themes = pd.concat([themes, pd.DataFrame(further)], ignore_index=True)
    return replace(whole, nodes=nodes, edges=edges, communities=themes)
