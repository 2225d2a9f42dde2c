"""The network is all its links: statistics against networkx and R, and the choice of nodes."""

from itertools import combinations

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from planted import network, topics
from scipy.optimize import least_squares

import semnet
from semnet.network.edges import Edges
from semnet.network.structure import measure_structure
from semnet.options import Options
from semnet.themes.communities import find_communities

pytestmark = pytest.mark.filterwarnings("error")
LOOK = ["x", "y", "size", "font_size"]


def edges_of(graph):
    source, target, weight = np.array([*graph.edges(data="weight", default=1)]).T
    return Edges(np.arange(len(graph)), source, target, weight, graph.is_directed())


@pytest.mark.parametrize("directed", [False, True])
@pytest.mark.parametrize("links", [25, 120], ids=["in pieces", "connected"])
def test_statistics_equal_networkx(directed, links):
    graph = nx.gnm_random_graph(30, links, seed=1, directed=directed)
    steps = [n for _, to in nx.shortest_path_length(graph) for n in to.values() if n]
    plain = graph.to_undirected()
    expected = {
        "nodes": 30,
        "links": links,
        "density": nx.density(graph),
        "mean_degree": links / 15,
        "clustering": nx.average_clustering(plain),
        "transitivity": nx.transitivity(plain),
        "mean_distance": np.mean(steps),
        "diameter": max(steps),
        "components": nx.number_connected_components(plain),
    }
    found = measure_structure(edges_of(graph), 1).statistics
    assert {name: found[name] for name in expected} == pytest.approx(expected)


@pytest.mark.parametrize(
    ("graph", "centralization"),
    [
        (nx.star_graph(6), 1),
        (nx.star_graph(6).to_directed(), 1),
        (nx.cycle_graph(6), 0),
        (nx.complete_graph(5), 0),
        (nx.path_graph(2), np.nan),
        # R's sna gives this for Zachary's club: centralization(club, degree, mode="graph").
        (nx.karate_club_graph(), 0.3996212),
    ],
)
def test_degree_centralization(graph, centralization):
    found = measure_structure(edges_of(graph), 1).statistics["degree_centralization"]
    assert found == pytest.approx(centralization, abs=1e-7, nan_ok=True)


def test_coreness_is_the_least_squares_fit_to_the_counts():
    graph = nx.karate_club_graph()
    pairs, found = np.triu_indices(34, 1), measure_structure(edges_of(graph), 1)
    counts = nx.to_numpy_array(graph)[pairs]
    best = least_squares(lambda c: np.outer(c, c)[pairs] - counts, np.ones(34), ftol=1e-14).x
    assert found.columns["coreness"] == pytest.approx(best / np.linalg.norm(best), abs=1e-4)
    fit = np.corrcoef(np.outer(best, best)[pairs], counts)[0, 1]
    assert found.statistics["core_fit"] == pytest.approx(fit, abs=1e-4)


def test_an_ideal_core_is_found_and_fits_perfectly():
    graph = nx.complete_graph(4)
    graph.add_edges_from((node % 4, node) for node in range(4, 12))
    found = measure_structure(edges_of(graph), 1)
    assert found.columns["position"].tolist() == ["core"] * 4 + ["periphery"] * 8
    assert found.statistics["position_fit"] == 1


def test_link_clusters_are_the_best_by_vosviewers_quality_function():
    graph = nx.gnm_random_graph(7, 14, seed=3)
    counts = np.random.default_rng(0).integers(1, 9, 14).tolist()
    nx.set_edge_attributes(graph, dict(zip(graph.edges, counts, strict=True)), "weight")
    matrix = nx.to_numpy_array(graph)
    gain = matrix * matrix.sum() / np.outer(matrix.sum(0), matrix.sum(0)) - 1
    every = np.indices((4,) * 7).reshape(7, -1)

    def quality(group):
        return sum(gain[a, b] * (group[a] == group[b]) for a, b in combinations(range(7), 2))

    found = find_communities(edges_of(graph), Options(), 1, by_association=True)
    assert quality(found) == pytest.approx(quality(every).max())


def test_a_quadrant_is_named_only_where_it_holds():
    alike = network(topics(400, 4, 4, 8, noise=0.2), measure="cosine", min_count=1, resamples=40)
    themes = alike.communities
    assert (themes["quadrant_certainty"] < 0.75).any()
    assert (themes["quadrant"] == "").equals(themes["quadrant_certainty"] < 0.75)
    assert themes["density"].between(themes["density_low"], themes["density_high"]).all()

    records = [["a", "b"]] * 200 + [["c", "d"], ["e", "f"]] * 100 + [["d", "e"]] * 40
    themes = network(records, measure="cosine", resamples=40).communities.set_index("terms")
    assert themes.loc["a; b", ["quadrant", "quadrant_certainty"]].tolist() == ["niche", 1]


@pytest.fixture(scope="module")
def study():
    lists = topics(400, 5, 3, 30, noise=0.05)
    lists += [[f"small{word}" for word in range(8) if (word + n) % 8 < 3] for n in range(16)]
    records = pd.DataFrame({"keywords": ["; ".join(keywords) for keywords in lists]})
    return semnet.build(records, nodes=30, resamples=5, shuffles=0, keep_duplicates=True)


def test_the_commonest_keywords_are_nodes_and_a_small_theme_has_a_few(study):
    frequency = study.frequencies.set_index("id")["frequency"]
    is_small = study.nodes["id"].str.startswith("small")
    assert is_small.sum() == 3
    assert frequency[study.nodes["id"][~is_small]].min() == frequency.iloc[26]
    assert study.links["count"].min() == 1


@pytest.mark.parametrize("themes", ["corpus", "links"])
def test_drawing_changes_no_statistic_and_leaves_no_node_alone(study, themes):
    full = study.update(themes=themes, links_per_node=0)
    view = full.update(links_per_node=2, edges=30)
    assert view.nodes.drop(columns=LOOK).equals(full.nodes.drop(columns=LOOK))
    assert view.communities.equals(full.communities)
    assert view.statistics.equals(full.statistics)
    assert view.links.drop(columns="drawn").equals(full.edges)
    assert len(view.edges) == view.links["drawn"].sum() == 30
    assert {*view.edges["source"], *view.edges["target"]} == {*view.nodes["id"]}


def test_the_files_give_other_tools_our_numbers(study, tmp_path):
    study.update(formats=["csv", "gexf"]).save(tmp_path)
    links, nodes = (pd.read_csv(tmp_path / name) for name in ("links.csv", "nodes.csv"))
    whole = pd.read_csv(tmp_path / "statistics.csv", index_col="statistic")["value"]
    for graph in (
        nx.from_pandas_edgelist(links, edge_attr=True),
        nx.read_gexf(tmp_path / "network_all_links.gexf"),
        study.to_networkx(all_links=True),
    ):
        assert dict(graph.degree(weight="count")) == dict(nodes[["id", "link_strength"]].values)
        themes = nodes.groupby("community")["id"].agg(set)
        assert nx.community.modularity(graph, themes) == pytest.approx(whole["modularity"])

    own = semnet.build(tmp_path / "links.csv", links_per_node=1)
    columns = ["id", "degree", "pagerank", "betweenness", "eigenvector", "coreness", "constraint"]
    pd.testing.assert_frame_equal(
        *(table[columns].set_index("id").sort_index() for table in (own.nodes, nodes)), atol=1e-5
    )
    assert len(own.edges) < len(own.links) == len(links)
