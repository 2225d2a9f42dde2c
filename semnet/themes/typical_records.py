"""The records that best show what a community is about."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from semnet.counting.rounding import significant
from semnet.network.graph import Graph

RECORDS_PER_THEME = 5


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
