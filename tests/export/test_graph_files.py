import csv
import json
import os
import shutil
import subprocess
from collections import Counter
from dataclasses import replace
from itertools import combinations
from pathlib import Path

import igraph
import networkx as nx
import pytest
from lxml import etree
from planted import arranged, network, topics

from semnet.errors import SemnetError
from semnet.output.export.graphs import (
    to_igraph,
    to_networkx,
    write_dynamic_gexf,
    write_gexf,
    write_graphml,
)
from semnet.output.export.pajek import write_pajek, write_partition
from semnet.output.export.vosviewer import FILES, write_vosviewer

AWKWARD = [
    *("R&D", "</script><b>", "a \"b\" 'c'", "😀", "圖書館", "کتاب‌ها", "two words", "back\\"),
    *("=SUM(A1)", "-omics", "@home", "null", "nan", "NA", "None", "true", "007", "7"),
]
GEXF = {"g": "http://gexf.net/1.3"}


@pytest.fixture(scope="module", params=[False, True], ids=["undirected", "directed"])
def graph(request):
    names = dict(zip([f"{t}w{w}" for t in range(3) for w in range(6)], AWKWARD, strict=True))
    documents = [[names[word] for word in text] for text in topics(60, 12, themes=3, words=6)]
    built = arranged(network(documents, 3, ordered=request.param, resamples=5))
    assert set(built.nodes["id"]) == set(AWKWARD)
    years = [None, *range(2000, 2017)]
    nodes = built.nodes.assign(mean_year=years).astype({"mean_year": float})
    nodes = nodes.assign(citations=nodes["mean_year"] - 1997.5)
    return replace(built, nodes=nodes.assign(citations_normalized=nodes["citations"] / 10))


@pytest.fixture(scope="module")
def periods():
    early = network([["a", "b"], ["c", "d"]] * 3)
    late = network([["a", "b"], ["b", "e"], ["c"], ["c"]] * 2)
    union = network([["a", "b"], ["c", "d"], ["b", "e"]] * 2, measure="count")
    return arranged(union), [(2005, 2009, late), (2000, 2004, early)]


def written(write, graph, path):
    write(graph, path)
    return path


def check_whole(graph, nodes, edge_of, apart=()):
    """Every cell of both tables is in what was read back."""
    assert set(nodes) == set(AWKWARD)
    for row in graph.nodes.drop(columns=list(apart)).to_dict("records"):
        found = nodes[row.pop("id")]
        known = {name: value for name, value in row.items() if value == value}
        assert {name: found[name] for name in known} == known
    for row in graph.edges.drop(columns="type").to_dict("records"):
        found = edge_of(row.pop("source"), row.pop("target"))
        assert {name: found[name] for name in row} == row


def test_gexf_reads_back_in_networkx(graph, tmp_path):
    read = nx.read_gexf(written(write_gexf, graph, tmp_path / "n.gexf"))
    assert (read.is_directed(), read.size()) == (graph.directed, len(graph.edges))
    for _, node in read.nodes(data=True):
        color = "#{r:02x}{g:02x}{b:02x}".format(**node["viz"]["color"])
        node.update(node["viz"]["position"], size=node["viz"]["size"], color=color)
    check_whole(graph, read.nodes, read.get_edge_data)


def in_graphology(path):
    folder = Path(__file__).parent / "graphology"
    if not (folder / "node_modules").is_dir() or not shutil.which("node"):
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"run `npm install` in {folder}")
    command = ["node", folder / "read.js", path]
    return json.loads(subprocess.run(command, capture_output=True, check=True).stdout)


def test_gexf_reads_back_in_graphology(graph, tmp_path):
    read = in_graphology(written(write_gexf, graph, tmp_path / "n.gexf"))
    assert read["options"]["type"] == ("directed" if graph.directed else "undirected")
    nodes = {node["key"]: node["attributes"] for node in read["nodes"]}
    edges = {(edge["source"], edge["target"]): edge["attributes"] for edge in read["edges"]}
    check_whole(graph, nodes, lambda *ends: edges[ends], apart=["color"])
    assert {node["color"] for node in nodes.values() if node["community"] == 1} == {
        "rgb(40,128,192)"
    }


def test_graphml_reads_back_in_networkx(graph, tmp_path):
    read = nx.read_graphml(written(write_graphml, graph, tmp_path / "n.graphml"))
    read = nx.relabel_nodes(read, dict(read.nodes(data="name")))
    assert (read.is_directed(), read.size()) == (graph.directed, len(graph.edges))
    for _, node in read.nodes(data=True):
        node["color"] = "#{r:02x}{g:02x}{b:02x}".format(**node)
    check_whole(graph, read.nodes, read.get_edge_data)


def check_igraph(graph, read, apart=()):
    assert (read.is_directed(), read.ecount()) == (graph.directed, len(graph.edges))
    nodes = {vertex["name"]: vertex.attributes() for vertex in read.vs}
    check_whole(graph, nodes, lambda *ends: read.es[read.get_eid(*ends)].attributes(), apart)


@pytest.mark.filterwarnings("error")
def test_graphml_reads_back_in_igraph(graph, tmp_path):
    path = written(write_graphml, graph, tmp_path / "n.graphml")
    check_igraph(graph, igraph.Graph.Read_GraphML(str(path)), apart=["color"])


def test_objects_hold_every_column(graph):
    converted = to_networkx(graph)
    assert converted.is_directed() == graph.directed
    check_whole(graph, converted.nodes, converted.get_edge_data)
    check_igraph(graph, to_igraph(graph))


def test_files_validate(graph, periods, shared, tmp_path):
    formats = shared / "data" / "formats"
    gexf = etree.RelaxNG(file=str(formats / "gexf" / "gexf.rng"))
    gexf.assertValid(etree.parse(written(write_gexf, graph, tmp_path / "n.gexf")))
    write_dynamic_gexf(*periods, tmp_path / "time.gexf")
    gexf.assertValid(etree.parse(tmp_path / "time.gexf"))
    graphml = etree.XMLSchema(file=str(formats / "graphml" / "graphml.xsd"))
    graphml.assertValid(etree.parse(written(write_graphml, graph, tmp_path / "n.graphml")))


def test_control_characters_leave_files_readable_and_nodes_distinct(tmp_path):
    words = ["a\x00b", "a\x0bb", "a\tb", "a\nb", "a b", "a\uffffb"]
    graph = arranged(network([list(pair) for pair in combinations(words, 2)] * 2, measure="count"))
    assert len(nx.read_gexf(written(write_gexf, graph, tmp_path / "n.gexf"))) == 6
    assert len(nx.read_graphml(written(write_graphml, graph, tmp_path / "n.graphml"))) == 6
    assert igraph.Graph.Read_Pajek(str(written(write_pajek, graph, tmp_path / "n"))).vcount() == 6


def test_dynamic_gexf_has_each_periods_values(periods, tmp_path):
    path = tmp_path / "time.gexf"
    write_dynamic_gexf(*periods, path)
    read = nx.read_gexf(path)
    assert dict(read.nodes(data="spells")) == {
        **{term: [(2000, 2004), (2005, 2009)] for term in "ab"},
        **{term: [(2000, 2004)] for term in "cd"},
        "e": [(2005, 2009)],
    }
    assert read.nodes["b"]["frequency"] == [(3, 2000, 2004), (4, 2005, 2009)]
    assert read.nodes["c"]["community"] == [(2, 2000, 2004)]
    assert read.edges["b", "e"]["spells"] == [(2005, 2009)]
    tree = etree.parse(path)
    weights = tree.xpath("//g:edge[@source='a']//g:attvalue[@for='weight']/@value", namespaces=GEXF)
    (*_, late), (*_, early) = periods[1]
    assert list(map(float, weights)) == [early.edges["weight"][0], late.edges["weight"][0]]
    declared = "//g:attributes[@class='edge'][@mode='dynamic']/g:attribute/@id"
    assert "weight" in tree.xpath(declared, namespaces=GEXF)
    assert len(in_graphology(path)["edges"]) == 3


def test_pajek_reads_back(graph, tmp_path):
    path = written(write_pajek, graph, tmp_path / "n.net")
    assert path.read_bytes().startswith(b"\xef\xbb\xbf")
    read = igraph.Graph.Read_Pajek(str(path))
    assert read.is_directed() == graph.directed
    assert read.es["weight"] == graph.edges["weight"].tolist()
    assert all(0 < value < 1 for value in read.vs["x"] + read.vs["y"])
    assert read.vs["y"][0] > read.vs["y"][1]
    other = nx.read_pajek(path)
    assert (len(other), other.size()) == (len(graph.nodes), len(graph.edges))
    assert {"圖書館", "two words", "007", "R&D"} < set(other)
    lines = written(write_partition, graph, tmp_path / "n.clu").read_text().splitlines()
    assert list(map(int, lines[1:])) == graph.nodes["community"].tolist()


def test_vosviewer_files_agree_and_hold_counts(graph, tmp_path):
    write_vosviewer(graph, tmp_path)
    whole, items, links = ((tmp_path / name).read_text(encoding="utf-8-sig") for name in FILES)
    whole = json.loads(whole)["network"]
    items = list(csv.DictReader(items.splitlines(), delimiter="\t"))
    labels = graph.nodes["label"].tolist()
    assert [item["label"] for item in whole["items"]] == labels
    assert [item["label"].removeprefix("'") for item in items] == labels
    assert [int(item["weight<Occurrences>"]) for item in items] == list(graph.nodes["frequency"])
    assert [item["cluster"] for item in whole["items"]] == list(graph.nodes["community"])
    links = [tuple(map(int, line.split("\t"))) for line in links.splitlines()]
    assert links == [tuple(link.values()) for link in whole["links"]]
    found = {frozenset((labels[a - 1], labels[b - 1])): count for a, b, count in links}
    assert len(found) == len(links)
    wanted = Counter()
    for *ends, count in graph.cooccurrences[["source", "target", "count"]].to_numpy():
        wanted[frozenset(ends)] += count
    assert found == wanted
    assert len(found) > len(graph.edges)


def test_vosviewer_without_scores_and_with_too_few_terms(periods, tmp_path):
    write_vosviewer(periods[0], tmp_path)
    assert "score<" not in (tmp_path / "vosviewer_map.txt").read_text(encoding="utf-8")
    with pytest.raises(SemnetError, match="at least 3"):
        write_vosviewer(arranged(network([["a", "b"]] * 2, measure="count")), tmp_path)


@pytest.mark.parametrize("community", [0, 1001])
def test_vosviewer_leaves_blank_what_it_cannot_take(graph, tmp_path, community):
    nodes = graph.nodes.assign(community=[community, *graph.nodes["community"][1:]])
    write_vosviewer(replace(graph, nodes=nodes), tmp_path)
    first, second, *_ = json.loads((tmp_path / FILES[0]).read_bytes())["network"]["items"]
    assert "cluster" not in first
    assert list(first["scores"]) == ["Stability"]
    wanted = {"Avg. pub. year": 2000, "Avg. citations": 2.5, "Avg. norm. citations": 0.25}
    assert second["scores"].items() >= wanted.items()
    lines = (tmp_path / FILES[1]).read_text(encoding="utf-8-sig").splitlines()
    first, second, *_ = csv.DictReader(lines, delimiter="\t")
    assert first["cluster"] == first["score<Avg. pub. year>"] == ""
    assert second["cluster"].isdigit()


@pytest.mark.parametrize("edges", [0, 1])
def test_shared_terms_and_nodes_without_edges_are_written(graph, tmp_path, edges):
    nodes = graph.nodes.assign(community=[0, *graph.nodes["community"][1:]])
    graph = replace(graph, nodes=nodes, edges=graph.edges.head(edges))
    gexf = nx.read_gexf(written(write_gexf, graph, tmp_path / "n.gexf"))
    graphml = nx.read_graphml(written(write_graphml, graph, tmp_path / "n.graphml"))
    for read in (gexf, graphml, to_networkx(graph)):
        assert (len(read), read.size()) == (len(nodes), edges)
        shared, other, *_ = read.nodes.values()
        assert (shared["community"], "theme" in shared, "theme" in other) == (0, False, True)
    pajek = igraph.Graph.Read_Pajek(str(written(write_pajek, graph, tmp_path / "n.net")))
    for read in (pajek, to_igraph(graph)):
        assert (read.vcount(), read.ecount()) == (len(nodes), edges)
    assert written(write_partition, graph, tmp_path / "n.clu").read_text().split()[2] == "0"
