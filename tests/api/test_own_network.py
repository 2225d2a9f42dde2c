import gzip
import json
from pathlib import Path

import igraph
import networkx as nx
import numpy as np
import pandas as pd
import pytest
from command_line import read_csv, semnet_command

import semnet

RECORDS = Path(__file__).parents[2] / "data" / "records.csv"


def links(network):
    label = network.nodes.set_index("id")["label"]
    ends = tuple if network.graph.directed else frozenset
    return {ends((label[e.source], label[e.target])): e.weight for e in network.edges.itertuples()}


@pytest.fixture(scope="module")
def karate():
    return semnet.build(nx.karate_club_graph())


@pytest.fixture(scope="module")
def study(tmp_path_factory):
    folder = tmp_path_factory.mktemp("study")
    formats = "gexf,graphml,pajek,csv,xlsx"
    return folder, semnet.build(RECORDS, output=folder, nodes=20, resamples=0, formats=formats)


def test_the_karate_club_has_its_known_structure(karate):
    assert (len(karate.nodes), len(karate.edges), len(karate.communities)) == (34, 78, 4)
    assert list(karate.nodes["id"][:2]) == ["33", "0"]
    assert karate.nodes["club"].value_counts().to_dict() == {"Mr. Hi": 17, "Officer": 17}
    assert karate.communities["stability"].isna().all()
    assert "not measured" in karate.summary()
    # The proven optimum of the unweighted club (Brandes and others, 2008).
    plain = semnet.build(igraph.Graph.Famous("Zachary"))
    assert plain.graph.modularity == pytest.approx(0.4198, abs=1e-4)


@pytest.mark.parametrize("directed", [False, True])
def test_centralities_are_those_of_networkx(directed):
    graph = nx.gnm_random_graph(25, 60, seed=2, directed=directed)
    graph.add_node(99)
    for (*_, data), weight in zip(
        graph.edges(data=True), np.random.default_rng(1).random(60), strict=True
    ):
        data["weight"] = weight
    nodes = semnet.build(graph).nodes.astype({"id": int}).set_index("id")
    assert nodes["community"][99] == 0
    for column, expected in {
        "degree": graph.degree(),
        "strength": graph.degree(weight="weight"),
        "pagerank": nx.pagerank(graph, tol=1e-13, max_iter=500),
        "betweenness": nx.betweenness_centrality(graph),
        "closeness": nx.closeness_centrality(graph),
    }.items():
        assert nodes[column].to_dict() == pytest.approx(dict(expected)), column


@pytest.mark.parametrize(
    "names", ["network.gexf", "network.graphml", "network.net", "edges.csv nodes.csv"]
)
def test_our_own_exports_come_back(study, names):
    folder, first = study
    again = semnet.build([folder / name for name in names.split()])
    assert links(again) == pytest.approx(links(first))
    if names != "network.net":
        columns = ["id", "label", "frequency"]
        assert sorted(again.nodes[columns].to_numpy().tolist()) == sorted(
            first.nodes[columns].to_numpy().tolist()
        )
        assert "given_community" in again.nodes


def test_our_own_matrices_come_back(study):
    folder, first = study
    counts, ochiai, distances = (
        semnet.build(folder / f"matrix_{name}.csv")
        for name in ("coword", "ochiai", "dissimilarity")
    )
    assert links(ochiai) == pytest.approx(links(distances))
    assert links(first).items() <= links(ochiai).items()
    assert sorted(counts.nodes["frequency"]) == sorted(first.nodes["frequency"])


@pytest.mark.parametrize("write", [nx.write_gexf, nx.write_graphml, nx.write_pajek])
def test_files_of_networkx_keep_their_weights(write, tmp_path):
    graph = nx.relabel_nodes(nx.karate_club_graph(), lambda node: f"成员 {node}")
    write(graph, tmp_path / "club")
    (tmp_path / "club.gz").write_bytes(gzip.compress((tmp_path / "club").read_bytes()))
    expected = {frozenset(pair): weight for *pair, weight in graph.edges(data="weight")}
    assert links(semnet.build(tmp_path / "club.gz")) == expected


def test_the_command_writes_a_study_that_reruns(tmp_path):
    nx.write_gexf(nx.karate_club_graph(), tmp_path / "club.gexf")
    (tmp_path / "names.csv").write_text("term,name\n33,The officer's side\n")
    first, formats = tmp_path / "first", "csv,html,svg,gexf,graphml,pajek,vosviewer,xlsx"
    done = semnet_command(
        *("build", tmp_path / "club.gexf", "-o", first, "--formats", formats),
        *("--theme-names", tmp_path / "names.csv"),
    )
    assert done.status == 0, done.err
    assert "The officer's side" in [row["label"] for row in read_csv(first / "communities.csv")]
    assert nx.read_gexf(first / "network.gexf").number_of_edges() == 78
    assert len(json.loads((first / "vosviewer.json").read_text())["network"]["links"]) == 78
    page = (first / "report.html").read_text("utf-8")
    assert "An existing network was analysed" in page
    assert "co-occurring" not in page
    assert semnet.rerun(first, tmp_path / "second").identical
    alike = semnet.build(tmp_path / "club.gexf", like=first)
    assert "The officer's side" in list(alike.communities["label"])


def test_only_options_prune(karate):
    assert len(karate.update(nodes=10).nodes) == 10
    assert list(karate.update(edges=3).edges["weight"]) == [7, 6, 5]
    graph = nx.karate_club_graph()
    assert len(karate.update(min_score=4).edges) == sum(
        w >= 4 for *_, w in graph.edges(data="weight")
    )
    best = karate.update(links_per_node=1)
    assert len(best.nodes) == 34 > len(best.edges)
    assert "33" not in list(karate.update(exclude="33").nodes["id"])


@pytest.mark.parametrize(
    "option", [{"window": 5}, {"resamples": 10}, {"where": "year>1"}, {"themes": "corpus"}]
)
def test_options_that_need_text_are_refused(karate, option):
    with pytest.raises(semnet.SemnetError, match="needs texts or records"):
        karate.update(**option)


def test_negative_weights_go_only_on_request():
    frame = pd.DataFrame({"source": list("abc"), "target": list("bca"), "weight": [1, 2, -1]})
    with pytest.raises(semnet.SemnetError, match="--min-score 0"):
        semnet.build(frame)
    assert len(semnet.build(frame, min_score=0).edges) == 2


@pytest.mark.parametrize("command", ["keywords", "pairs"])
def test_other_commands_say_what_the_file_is(command, tmp_path):
    nx.write_gexf(nx.path_graph(3), tmp_path / "a.gexf")
    (tmp_path / "b.csv").write_text("Source,Target\na,b\nb,c\n")
    for name in ("a.gexf", "b.csv"):
        outcome = semnet_command(command, tmp_path / name)
        assert outcome.status == 2
        assert "it is a network" in outcome.err
