"""The square matrices of a co-word study."""

import numpy as np
import pandas as pd

from semnet.counting.measures import significant
from semnet.counting.pairs import PairTable
from semnet.errors import SemnetError
from semnet.messages import say
from semnet.network.graph import Graph, distinct_labels

MAX_MATRIX_TERMS = 5_000


def coword_matrices(table: PairTable, terms: pd.DataFrame, graph: Graph) -> dict[str, pd.DataFrame]:
    """Counts ("coword"), "ochiai" and "dissimilarity" between the graph's nodes, unpruned.

    Rows (the index, named "term") and columns are the nodes' labels, commonest first. The
    diagonal of the counts is each term's total where that is a number of units, and else 0.
    """
    size = len(graph.nodes)
    if size > MAX_MATRIX_TERMS:
        raise SemnetError(
            say(
                "Square matrices hold at most {most:,} terms, and the network has {nodes:,}. Use "
                "fewer {--nodes}, or `semnet matrix` with -o FILE.mtx.",
                nodes=size,
                most=MAX_MATRIX_TERMS,
            )
        )
    nodes = graph.nodes.sort_values(["frequency", "id"], ascending=[False, True])
    chosen = pd.Index(terms["id"]).get_indexer(nodes["id"])
    place = np.full(len(terms), -1)
    place[chosen] = np.arange(size)
    pairs = table.take((place[table.source] >= 0) & (place[table.target] >= 0))
    rows, columns = place[pairs.source], place[pairs.target]

    counts, ochiai = np.zeros((size, size), table.wide_count.dtype), np.zeros((size, size))
    for matrix, values in ((counts, pairs.count), (ochiai, significant(pairs.scores("cosine")))):
        matrix[rows, columns] = values
        if not table.ordered:
            matrix[columns, rows] = values
    totals = table.first_totals[chosen]
    # A window's totals count partner positions, so they exceed the term's frequency.
    if not table.ordered and (totals <= nodes["frequency"].to_numpy()).all():
        np.fill_diagonal(counts, totals)
    np.fill_diagonal(ochiai, 1)

    labels = distinct_labels(nodes)
    matrices = {"coword": counts, "ochiai": ochiai, "dissimilarity": (1 - ochiai).round(12)}
    return {
        name: pd.DataFrame(values, index=pd.Index(labels, name="term"), columns=labels)
        for name, values in matrices.items()
    }
