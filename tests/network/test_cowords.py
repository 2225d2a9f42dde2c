import numpy as np
import pandas as pd
import pytest
from planted import count, network, topics
from scipy.sparse import csr_array
from sklearn.metrics.pairwise import cosine_similarity

from semnet.network.cowords import coword_matrices
from semnet.themes.table import representative_records


def presence(records, terms):
    return np.array([[term in record for term in terms] for record in records], dtype=int)


def test_matrices_equal_products_of_the_presence_matrix():
    records = topics(60, 4)
    terms, units = count(records)
    graph = network(records, measure="cosine")
    matrices = coword_matrices(units.table, terms, graph)
    labels = matrices["coword"].index
    assert sorted(labels) == sorted(graph.nodes["label"]) != sorted(terms["label"])
    present = presence(records, labels)
    assert np.array_equal(matrices["coword"], present.T @ present)
    assert matrices["ochiai"].to_numpy() == pytest.approx(cosine_similarity(present.T))
    assert matrices["dissimilarity"].to_numpy() == pytest.approx(1 - cosine_similarity(present.T))


def test_ordered_window_counts_have_no_mirror_and_no_diagonal():
    texts = [["a", "b", "c"]] * 2
    terms, units = count(texts, 1, ordered=True)
    graph = network(texts, 1, ordered=True)
    counts = coword_matrices(units.table, terms, graph)["coword"]
    assert counts.to_numpy().tolist() == [[0, 2, 0], [0, 0, 2], [0, 0, 0]]


def best_records(records, titles):
    graph = network(records, measure="cosine")
    matrix = csr_array(presence(records, graph.nodes["id"]))
    return representative_records(graph, matrix, titles)


def test_records_that_cover_a_theme_and_little_else_come_first():
    records = [["a"], ["a", "b", "c", "x"], ["a", "b", "c"], ["a", "b"], ["x", "y"], ["x", "y"]]
    best = best_records(records, list("PQRSUT")).groupby("community")["title"].agg("".join)
    assert best.to_dict() == {1: "RQSP", 2: "TUQ"}


def test_tied_records_do_not_depend_on_their_order():
    records = topics(80, 2, 2, 3)
    titles = [f"Title {number}" for number in range(80)]
    forward, backward = best_records(records, titles), best_records(records[::-1], titles[::-1])
    assert forward["rank"].tolist() == [1, 2, 3, 4, 5] * 2
    pd.testing.assert_frame_equal(forward, backward.assign(row=79 - backward["row"]))
