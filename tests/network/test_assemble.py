import random

import igraph
import networkx as nx
import numpy as np
import pandas as pd
import pytest
from planted import assembled, count, network, shuffled, topics

from semnet.errors import SemnetError
from semnet.network import structure
from semnet.network.edges import Edges, pagerank
from semnet.options import Options
from semnet.output.export.graphs import to_networkx
from semnet.themes import communities
from semnet.themes.strategic import callon, strategic_columns

pytestmark = pytest.mark.filterwarnings("error")


def without_direction(graph):
    return nx.from_pandas_adjacency(
        (counts := nx.to_pandas_adjacency(graph, weight="count")) + counts.T
    )


def column(graph, name):
    return graph.nodes.set_index("id")[name].to_dict()


@pytest.mark.parametrize("measure", ["llr", "count"])
@pytest.mark.parametrize("ordered", [False, True])
@pytest.mark.parametrize("noise", [0, 0.8], ids=["disconnected", "connected"])
def test_centralities_equal_networkx(measure, ordered, noise):
    graph = network(topics(60, 10, 3, 10, noise=noise), 2, measure=measure, ordered=ordered)
    other = to_networkx(graph.with_all_links())
    expected = {
        "pagerank": nx.pagerank(other, tol=1e-14, max_iter=500),
        "degree": dict(other.degree()),
        "strength": dict(other.degree(weight="weight")),
        "link_strength": dict(other.degree(weight="count")),
        "k_core": nx.core_number(other),
        "constraint": nx.constraint(without_direction(other), weight="weight"),
        "betweenness": nx.betweenness_centrality(other),
        "closeness": nx.closeness_centrality(other),
    }
    for name, values in expected.items():
        assert column(graph, name) == pytest.approx(values, rel=1e-8), name
    assert graph.nodes["pagerank"].is_monotonic_decreasing
    assert graph.nodes["rank"].tolist() == list(range(1, len(other) + 1))
    assert graph.edges["weight"].is_monotonic_decreasing


@pytest.mark.parametrize("words", [6, 40])
def test_eigenvector_equals_networkx_when_connected(words):
    graph = network(shuffled(topics(200, 12, 3, words, skew=0)), 3)
    values = nx.eigenvector_centrality_numpy(
        to_networkx(graph.with_all_links()), weight="count", tol=1e-13
    )
    top = max(values.values())
    expected = {term: value / top for term, value in values.items()}
    assert column(graph, "eigenvector") == pytest.approx(expected, abs=1e-8)


def test_eigenvector_is_zero_outside_the_leading_component():
    graph = network([["a", "b", "c"]] * 4 + [["x", "y"]] * 2, measure="count")
    assert column(graph, "eigenvector") == {"a": 1, "b": 1, "c": 1, "x": 0, "y": 0}


def test_sampled_paths_estimate_the_exact_values(monkeypatch):
    documents = shuffled(topics(400, 15, 10, 40, skew=0.5))
    exact = network(documents, 3).nodes
    monkeypatch.setattr(structure, "PATH_BUDGET", 1)
    monkeypatch.setattr(structure, "MOST_EXACT_NODES", 1)
    sampled = network(documents, 3).nodes
    for name in ("betweenness", "closeness"):
        assert not sampled[name].equals(exact[name])
        assert sampled[name].corr(exact[name]) > 0.95
        assert sampled[name].sum() == pytest.approx(exact[name].sum(), rel=0.05)


@pytest.mark.parametrize("method", ["leiden", "louvain", "walktrap", "infomap"])
def test_each_method_finds_planted_themes_and_repeats_itself(method):
    graph = network(topics(200, 12, 4, 8), 5, communities=method)
    groups = graph.nodes.groupby("community")["id"].agg(set).tolist()
    assert sorted(sorted({word[0] for word in group}) for group in groups) == [[t] for t in "0123"]
    assert graph.modularity == pytest.approx(
        nx.community.modularity(to_networkx(graph.with_all_links()), groups)
    )

    noise = shuffled(topics(60, 12))
    first, second = (network(noise, 5, communities=method, resamples=3) for _ in range(2))
    assert first.nodes.equals(second.nodes)
    assert first.communities["size"].is_monotonic_decreasing
    assert first.communities["community"].tolist() == sorted(set(first.nodes["community"]))


def test_document_order_does_not_matter():
    documents = shuffled(topics(80, 5))
    first, second = (network(order, measure="cosine") for order in (documents, documents[::-1]))
    for table in ("nodes", "edges", "communities"):
        assert getattr(first, table).equals(getattr(second, table))


def test_resolution_sets_the_number_of_communities():
    documents = shuffled(topics(80, 12))
    sizes = [len(network(documents, 5, resolution=value).communities) for value in (0.3, 1.0, 4.0)]
    assert sizes[0] < sizes[1] < sizes[2]


def test_callers_random_numbers_are_left_alone():
    def draw():
        return igraph.Graph.Erdos_Renyi(20, 0.3).get_edgelist()

    random.seed(5)
    expected = draw()
    random.seed(5)
    network(topics(40, 10), 5, resamples=2)
    assert draw() == expected


def test_walktrap_refuses_a_large_network():
    nodes = np.arange(communities.MAX_WALKTRAP_NODES + 1)
    chain = Edges(nodes, nodes[:-1], nodes[1:], np.ones(len(nodes) - 1), False)
    with pytest.raises(SemnetError, match="--communities leiden"):
        communities.find_communities(chain, Options(communities="walktrap"), 1)


def test_callon_counts_links_that_were_pruned():
    table = count([["a", "b"], ["a"], ["b", "c"], ["c", "d"], ["d"]])[1].table
    assert callon(table, np.array([1, 1, 2, 2]), 2).tolist() == [[2.5] * 2, [12.5] * 2]

    # b-c (equivalence 1/9) is below min_count, and z is no node.
    themes = network([["a", "b"], ["c", "d"]] * 2 + [["b", "c", "z"]], measure="cosine").communities
    assert themes["centrality"].tolist() == pytest.approx([10 / 9] * 2)
    assert themes["density"].tolist() == pytest.approx([100 * (4 / 6) / 2] * 2)


def test_a_theme_on_a_median_is_not_sure_of_a_quadrant():
    places = np.array([[1.0, 2, 3, 4, 5], [3, 1, 5, 2, 4]])
    found = strategic_columns(places, np.array([places] * 10))
    assert found["quadrant"] == ["", "emerging or declining", "", "basic", "motor"]
    assert found["quadrant_certainty"].tolist() == [0.5, 1, 0.5, 1, 1]


def test_quadrants_split_at_the_medians():
    found = strategic_columns(np.array([[3, 900, 1, 2], [3, 1, 900, 2]]), None)["quadrant"]
    assert found == ["motor", "basic", "niche", "emerging or declining"]


def test_labels_and_mean_years_of_communities():
    terms, units = count([["a", "b", "c", "d"]] * 2 + [["b", "d"]] * 4 + [["x", "y"]] * 2)
    terms["label"] = terms["id"].str.upper()
    terms["mean_year"] = [2000, 2010, np.nan, 2010, np.nan, np.nan]
    graph = assembled(terms, units, Options(measure="count", resolution=0.5, resamples=0))
    assert graph.communities["label"].tolist() == ["B, D, A", "X, Y"]
    assert graph.communities["terms"][0] == "B; D; A; C"
    assert graph.communities["mean_year"][0] == round((2 * 2000 + 12 * 2010) / 14, 2)
    assert pd.isna(graph.communities["mean_year"][1])
    assert column(graph, "mean_year")["a"] == 2000


@pytest.mark.parametrize("directed", [False, True])
@pytest.mark.parametrize("size", [40, 300])
def test_the_quicker_pagerank_of_resamples_equals_networkx(size, directed):
    other = nx.gnm_random_graph(size, size, seed=1, directed=directed)  # Some nodes lead nowhere.
    source, target = np.array(other.edges).T
    weight = np.random.default_rng(0).uniform(1, 9, size)
    other.add_weighted_edges_from(zip(source, target, weight, strict=True))
    wanted = nx.pagerank(other, tol=1e-14, max_iter=500)
    found = pagerank(Edges(np.arange(size), source, target, weight, directed), tolerance=1e-6)
    assert found == pytest.approx([wanted[node] for node in range(size)], abs=1e-6)
