"""The numbers of a user's own network: their marks, their margins and what they mean."""

from pathlib import Path

import networkx as nx
import pandas as pd
import pytest

import semnet

INPUTS = Path(__file__).parents[1] / "inputs"


def links(source, **options):
    edges = semnet.build(source, quiet=True, **options).edges
    return {(edge.source, edge.target): edge.weight for edge in edges.itertuples()}


@pytest.fixture
def saved(tmp_path):
    def save(text):
        (tmp_path / "input.csv").write_text(text, "utf-8")
        return tmp_path / "input.csv"

    return save


def test_a_point_parts_thousands_beside_decimal_commas(saved):
    found = links(INPUTS / "edges_thousands.csv")
    assert (found["Anna", "Dirk"], found["Anna", "Ben"]) == (1200, 2.5)
    found = links(saved("source;target;weight\na;b;1.200\nb;c;2.000.000\n"))
    assert found == {("a", "b"): 1200, ("b", "c"): 2e6}
    assert links(saved("source;target;weight\na;b;1.200\nb;c;0.5\n"))["a", "b"] == 1.2


@pytest.mark.parametrize("number", ["1.200", "1,125"])
def test_a_number_that_can_be_read_two_ways_is_refused(saved, number):
    with pytest.raises(semnet.SemnetError, match=f"{number} may part thousands or decimals"):
        links(saved(f"source;target;weight\na;b;{number}\nb;c;7\n"))


@pytest.mark.parametrize("name", ["matrix_units.csv", "matrix_total.csv"])
def test_rows_of_units_and_totals_are_no_nodes(name):
    network = semnet.build(INPUTS / name, quiet=True)
    assert sorted(network.nodes["id"]) == ["Anna", "Ben", "Carla", "Dirk"]
    assert sorted(network.edges["weight"]) == [1, 1.25, 2.5, 3, 4]
    assert "Rows of totals or units, left out: 1." in network.notes


def test_a_misspelled_row_of_a_small_matrix_is_named(saved):
    text = (INPUTS / "matrix_total.csv").read_text("utf-8")
    with pytest.raises(semnet.SemnetError, match="the row 'karla' has no column"):
        links(saved(text.replace("\nCarla", "\nKarla")))


def test_a_sheet_that_is_not_used_is_counted(tmp_path):
    matrix = pd.read_csv(INPUTS / "cities.csv", index_col=0)
    with pd.ExcelWriter(tmp_path / "a.xlsx") as book:
        matrix.to_excel(book, sheet_name="2020")
        (2 * matrix).to_excel(book, sheet_name="2021")
    notes = semnet.build(tmp_path / "a.xlsx", quiet=True).notes
    assert "Further sheets of the workbook, which are not used: 1." in notes


def test_the_summary_says_which_numbers_are_strong_ties(tmp_path):
    assert "Large numbers were taken as strong" in semnet.build(INPUTS / "cities.csv").summary()
    network = semnet.build(INPUTS / "cities.csv", dissimilarities=True, output=tmp_path / "a")
    assert "Small numbers were taken as strong" in network.summary()
    themes = {frozenset(terms.split("; ")) for terms in network.communities["terms"]}
    assert themes == {frozenset({"Paris", "Lille"}), frozenset({"Rome", "Naples"})}
    assert semnet.rerun(tmp_path / "a", tmp_path / "b").identical


@pytest.mark.parametrize(
    "text",
    [
        "source,target,distance\na,b,2\nb,c,4\nc,d,0\n",
        "source,target,count,distance_km\na,b,9,2\nb,c,9,4\nc,d,9,0\n",
        ",a,b,c,d\na,0,2,,\nb,2,0,4,\nc,,4,0,0\nd,,,0,0\n",
    ],
)
def test_distances_become_their_reciprocals(saved, text):
    expected = {("a", "b"): 0.5, ("b", "c"): 0.25, ("c", "d"): 0.5}
    assert links(saved(text), dissimilarities=True) == expected


def test_dissimilarities_up_to_1_become_their_complements():
    graph = nx.Graph([("a", "b", {"weight": 0.25}), ("b", "c", {"weight": 0})])
    assert links(graph, dissimilarities=True) == {("a", "b"): 0.75, ("b", "c"): 1}


@pytest.mark.parametrize(
    "text", ["source,target\na,b\nb,c\n", "source,target,weight\na,b,-1\nb,c,2\n"]
)
def test_dissimilarities_need_distances(saved, text):
    with pytest.raises(semnet.SemnetError, match="needs a distance of 0 or more"):
        links(saved(text), dissimilarities=True)
