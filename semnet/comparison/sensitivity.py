"""How far the networks of one text agree under several settings."""

from collections.abc import Callable, Mapping
from itertools import combinations
from typing import Any

import numpy as np
import pandas as pd

from semnet.counting.measures import Floats
from semnet.network.graph import Graph
from semnet.themes.communities import adjusted_rand
from semnet.themes.stability import best_matches

Setting = tuple[int | str, str]
"""A window and a measure."""

OTHER_RESOLUTIONS = (0.7, 1.4)
"""As multiples of the chosen one."""
_INDICES = ["top_terms", "communities", "edges"]


def top_terms(graph: Graph, top: int) -> pd.DataFrame:
    """The nodes of highest PageRank; 0 is all."""
    return graph.nodes.head(top) if top else graph.nodes


def agreement(one: Graph, other: Graph, top: int) -> dict[str, float]:
    """Shared top terms, the Jaccard index of edges, and the adjusted Rand index of communities."""
    terms = [set(top_terms(graph, top)["id"]) for graph in (one, other)]
    edges = [
        set(zip(graph.edges["source"], graph.edges["target"], strict=True))
        for graph in (one, other)
    ]
    both = one.nodes[["id", "community"]].merge(other.nodes[["id", "community"]], on="id")
    found = {
        "top_terms": len(terms[0] & terms[1]) / max(map(len, terms)),
        "communities": adjusted_rand(
            both["community_x"].to_numpy(), both["community_y"].to_numpy()
        ),
        "edges": len(edges[0] & edges[1]) / len(edges[0] | edges[1]),
    }
    return {name: round(value, 4) + 0.0 for name, value in found.items()}


def theme_matches(graph: Graph, other: Graph) -> Floats:
    """Each of a network's communities: its Jaccard index with the most similar in the other."""
    theirs = other.nodes.set_index("id")["community"].reindex(graph.nodes["id"], fill_value=0)
    return best_matches(graph.nodes["community"].to_numpy(), theirs.to_numpy())[0]


class Sensitivity:
    def __init__(
        self,
        found: Mapping[Setting, Graph | str],
        wanted: Setting,
        top: int,
        rivals: Callable[[Graph], list[Graph]],
    ) -> None:
        """`found` has each setting's network, or why it has none. `rivals` gives further
        networks to hold the reference's themes against, in place of the other settings'."""
        self.top = top
        self.graphs = graphs = {at: one for at, one in found.items() if isinstance(one, Graph)}
        self.reference = wanted if wanted in graphs else next(iter(graphs))
        self.rivals = rivals(graphs[self.reference])
        rows = [
            (str(a[0]), a[1], str(b[0]), b[1], *agreement(graphs[a], graphs[b], top).values())
            for a, b in combinations(graphs, 2)
        ]
        frame = pd.DataFrame(rows, columns=["window", "measure", "window2", "measure2", *_INDICES])
        self.agreement = frame.astype(dict.fromkeys(_INDICES, float))
        self.settings = pd.DataFrame([self._describe(*item) for item in found.items()])
        self.terms, self.communities = self._terms(), self._communities()

    def _describe(self, setting: Setting, graph: Graph | str) -> dict[str, Any]:
        window, measure, pairs = str(setting[0]), setting[1], self.agreement
        involved = (pairs["window"] == window) & (pairs["measure"] == measure)
        involved |= (pairs["window2"] == window) & (pairs["measure2"] == measure)
        row: dict[str, Any] = {"window": window, "measure": measure}
        row |= {"nodes": 0, "edges": 0, "communities": 0, "modularity": np.nan}
        row |= {f"agreement_{name}": round(pairs[name][involved].mean(), 4) for name in _INDICES}
        if isinstance(graph, str):
            return row | {"top_terms": "", "note": graph}
        row |= {name: len(getattr(graph, name)) for name in ("nodes", "edges", "communities")}
        terms = "; ".join(top_terms(graph, self.top)["label"])
        return row | {"modularity": graph.modularity, "top_terms": terms, "note": ""}

    def _terms(self) -> pd.DataFrame:
        nodes = pd.concat(graph.nodes for graph in self.graphs.values())
        nodes["among_top"] = (nodes["rank"] <= self.top) | (not self.top)
        terms = nodes.groupby(["id", "label"], as_index=False).agg(
            among_top=("among_top", "sum"),
            networks=("rank", "size"),
            best_rank=("rank", "min"),
            median_rank=("rank", "median"),
            worst_rank=("rank", "max"),
        )
        order = ["among_top", "median_rank", "id"]
        terms = terms.sort_values(order, ascending=[False, True, True], ignore_index=True)
        return terms.rename(columns={"id": "term"})

    def _communities(self) -> pd.DataFrame:
        """The reference setting's, each with its best matches under the other settings."""
        graph = self.graphs[self.reference]
        others = self.rivals or [other for other in self.graphs.values() if other is not graph]
        matches = pd.DataFrame([theme_matches(graph, other) for other in others], dtype=float)
        return graph.communities[["community", "label", "size", "terms"]].assign(
            mean_match=matches.mean().round(4), worst_match=matches.min().round(4)
        )
