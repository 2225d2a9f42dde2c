"""A network's nodes and edges as tables."""

import numpy as np
import pandas as pd

from semnet.counting.measures import Floats, significant
from semnet.network.choice import Counted
from semnet.network.edges import Edges, pagerank
from semnet.network.graph import Graph
from semnet.network.structure import Structure
from semnet.text.tokens import Integers


def node_table(
    terms: pd.DataFrame,
    links: Edges,
    community: Integers,
    stability: Floats,
    rank_interval: tuple[Floats, Floats],
    structure: Structure,
) -> pd.DataFrame:
    chosen = terms.iloc[links.terms].reset_index(drop=True)
    importance = pagerank(links)
    rank = np.argsort(np.lexsort((-chosen["frequency"].to_numpy(np.int64), -importance))) + 1
    nodes = chosen[["id", "label", "frequency", "documents"]].assign(
        community=community,
        pagerank=importance,
        **structure.columns,
        stability=stability,
        rank=rank,
        # The interval always holds the rank itself, which ties can leave just outside.
        rank_low=np.minimum(rank_interval[0], rank),
        rank_high=np.maximum(rank_interval[1], rank),
    )
    if "mean_year" in chosen:
        nodes["mean_year"] = chosen["mean_year"].astype(np.float64).round(2)
    return nodes.sort_values("rank").reset_index(drop=True)


def edge_table(counted: Counted, links: Edges, support: Floats) -> pd.DataFrame:
    pairs, ids = counted.table.take(links.rows), counted.terms["id"].to_numpy()
    return pd.DataFrame(
        {
            "source": ids[pairs.source],
            "target": ids[pairs.target],
            "type": "Directed" if pairs.ordered else "Undirected",
            "weight": links.weight,
            "count": pairs.wide_count,
            **({} if pairs.units is None else {"full_count": pairs.units}),
            "expected": significant(pairs.expected()),
            **{name: significant(pairs.scores(name)) for name in ("chi2", "pmi", "llr")},
            "support": support,
        }
    )


def drawn_part(links: pd.DataFrame) -> pd.DataFrame:
    return links[links["drawn"]].drop(columns="drawn").reset_index(drop=True)


def statistics_table(graph: Graph) -> pd.DataFrame:
    values = graph.statistics | {"modularity": graph.modularity}
    return pd.DataFrame({"statistic": list(values), "value": list(values.values())})


def cooccurrence_table(counted: Counted, nodes: Integers) -> pd.DataFrame:
    """Every pair of these terms that meets at all."""
    table, ids = counted.table, counted.terms["id"]
    is_node = np.isin(np.arange(len(ids)), nodes)
    pairs = table.take(is_node[table.source] & is_node[table.target])
    ends = {
        end: pd.Categorical.from_codes(getattr(pairs, end), ids) for end in ("source", "target")
    }
    return pd.DataFrame({**ends, "count": pairs.count})
