"""The table of communities: their names, Callon's measures, mean year and typical records."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from semnet.counting.measures import significant
from semnet.network.choice import Counted
from semnet.network.graph import Graph, verdict
from semnet.text.tokens import Booleans, Integers
from semnet.themes.labels import short_label
from semnet.themes.likeness import NO_THEME
from semnet.themes.membership import Membership
from semnet.themes.stability import Stability
from semnet.themes.strategic import callon, strategic_columns

RECORDS_PER_THEME = 5
CORE = 0.8
"""A theme's core is the terms that stay in it in this share of the resamples."""


def representative_records(
    graph: Graph, presence: csr_array, titles: Sequence[str]
) -> pd.DataFrame:
    """The best records of each community: community, rank, row, title and terms.

    `presence` is documents by `graph.nodes`. A record scores the Ochiai index between its terms
    and the community's; ties go to the more central terms, then to the title.
    """
    present = csr_array(presence > 0).astype(np.int32)
    record_terms = present.sum(axis=1)
    by_term = present.tocsc()
    labels, pagerank = graph.nodes["label"].to_numpy(), graph.nodes["pagerank"].to_numpy()
    found = []
    for community, members in graph.nodes.groupby("community").indices.items():
        block = by_term[:, members].tocoo()
        rows, record, shared = np.unique(block.row, return_inverse=True, return_counts=True)
        fit = significant(shared**2 / record_terms[rows])
        weight = significant(np.bincount(record, pagerank[members][block.col]), 9)
        leading = np.lexsort((-weight, -fit))[:RECORDS_PER_THEME]
        if not len(leading):
            continue
        last = leading[-1]
        contenders = (fit > fit[last]) | ((fit == fit[last]) & (weight >= weight[last]))
        ranked = []
        for place in np.flatnonzero(contenders):
            row = int(rows[place])
            its_terms = present.indices[present.indptr[row] : present.indptr[row + 1]]
            terms = "; ".join(labels[np.intersect1d(its_terms, members)])
            ranked.append((-fit[place], -weight[place], titles[row], terms, row))
        for rank, (*_, title, terms, row) in enumerate(sorted(ranked)[:RECORDS_PER_THEME], 1):
            found.append((community, rank, row, title, terms))
    return pd.DataFrame(found, columns=["community", "rank", "row", "title", "terms"])


def member_table(nodes: pd.DataFrame) -> pd.DataFrame:
    """Each community but 0 of `nodes`, which are in order of importance, with its terms."""
    members = nodes[nodes["community"] > 0].groupby("community")["label"].agg(list)
    return pd.DataFrame(
        {
            "community": members.index.to_numpy(),
            "label": [short_label(labels) for labels in members],
            "size": [len(labels) for labels in members],
            "terms": ["; ".join(labels) for labels in members],
        }
    )


def theme_table(nodes: pd.DataFrame, counted: Counted, tested: Stability) -> pd.DataFrame:
    """The same, with each one's place in the strategic diagram and its stability."""
    stability, chance = tested.communities, np.full(len(tested.communities), tested.chance)
    numbers = nodes.set_index("id")["community"]
    of_term = counted.terms["id"].map(numbers).fillna(-1).to_numpy(np.int64)
    places = callon(counted.table, of_term, len(stability))
    themes, nodes = member_table(nodes), nodes[nodes["community"] > 0]
    core = nodes[nodes["stability"] >= CORE].groupby("community")["label"].agg("; ".join)
    columns = {
        **strategic_columns(places, tested.places),
        "stability": stability,
        "verdict": [*map(verdict, stability, chance)],
        "chance": chance,
        "core": [core.get(community, "") for community in themes["community"]],
    }
    themes = pd.concat([themes, pd.DataFrame(columns)], axis=1)
    if "mean_year" in nodes:
        weight = nodes["documents"].where(nodes["mean_year"].notna(), 0)
        years = (nodes["mean_year"] * weight).groupby(nodes["community"]).sum()
        themes["mean_year"] = (years / weight.groupby(nodes["community"]).sum()).round(2).to_numpy()
    return themes


def theme_sizes(membership: Membership, analysed: Booleans) -> dict[str, Integers]:
    """Each theme's documents, and its passages too if any document has several."""
    theme, passages = membership.theme[analysed], membership.passages[analysed]
    sizes: dict[str, Integers] = {}
    sizes["documents"] = np.bincount(theme[theme != NO_THEME], minlength=passages.shape[1])
    if passages.sum(axis=1).max(initial=0) > 1:
        sizes["passages"] = passages.sum(axis=0).astype(np.int64)
    return sizes
