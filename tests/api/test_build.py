import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import networkx as nx
import pandas as pd
import pytest
from brute_force import PLAIN, as_texts, random_corpus, rows
from command_line import read_csv, semnet_command

import semnet
from semnet.output import saving

DATA = Path(__file__).parents[2] / "data"
QUICK = ("--formats", "csv", "--resamples", "5")


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.is_file()}


@pytest.fixture(scope="module")
def study(tmp_path_factory):
    folder = tmp_path_factory.mktemp("built") / "study"
    return folder, semnet_command("build", DATA / "libraries_en", "-o", folder)


def test_one_command_writes_the_whole_study(study):
    folder, outcome = study
    assert outcome.status == 0
    assert set(contents(folder)) == {
        *("links.csv", "statistics.csv", "network_all_links.gexf"),
        *(f"network.{kind}" for kind in ("gexf", "graphml", "png", "svg")),
        *(f"{name}.csv" for name in ("nodes", "edges", "communities", "keywords")),
        *("documents.csv", "excluded.csv", "merges.csv", "subthemes.csv"),
        *("report.html", "run.json", "thesaurus_suggested.txt"),
    }
    nodes, edges, themes = (
        read_csv(folder / f"{name}.csv") for name in ("nodes", "edges", "communities")
    )
    graph = nx.read_gexf(folder / "network.gexf")
    assert set(graph) == {node["id"] for node in nodes}
    assert graph.number_of_edges() == len(edges)
    summary = json.loads((folder / "run.json").read_bytes())["summary"]
    assert [summary[name] for name in ("nodes", "edges", "communities")] == [
        len(nodes),
        len(edges),
        len(themes),
    ]
    assert summary["documents"] == len(list((DATA / "libraries_en").iterdir()))
    assert "English" in outcome.err
    for told in (
        themes[0]["label"],
        read_csv(folder / "keywords.csv")[0]["keyword"],
        "report.html",
    ):
        assert told in outcome.out


def test_order_of_files_hash_seed_and_batches_change_no_file(study, tmp_path):
    copies = tmp_path / "copies"
    copies.mkdir()
    for number, path in enumerate(sorted((DATA / "libraries_en").iterdir(), reverse=True)):
        shutil.copy(path, copies / f"{number:02}.txt")
    arguments = ["build", copies, "-o", tmp_path / "out", "--jobs", "3", "--batch-size", "900"]
    subprocess.run(
        [sys.executable, "-m", "semnet", *arguments],
        env={**os.environ, "PYTHONHASHSEED": "77"},
        check=True,
    )
    first, second = contents(study[0]), contents(tmp_path / "out")
    assert [
        name
        for name in first
        if first[name] != second[name] and name not in ("run.json", "report.html", "documents.csv")
    ] == []
    fits = [
        [row["fit"] for row in read_csv(at / "documents.csv")]
        for at in (study[0], tmp_path / "out")
    ]
    assert fits[0] == fits[1][::-1]


def test_an_edge_has_the_numbers_that_pairs_gives():
    texts = as_texts(random_corpus(2, documents=20))
    network = semnet.build(texts, **PLAIN, measure="pmi", nodes=6, links_per_node=0)
    table = semnet.pairs(texts, **PLAIN, measure="pmi")
    table = table[
        table["source"].isin(network.nodes["id"]) & table["target"].isin(network.nodes["id"])
    ]
    assert (table["score"] <= 0).any()
    wanted = rows(table[table["score"] > 0], "source", "target", "count", "expected", "score")
    assert rows(network.edges, "source", "target", "count", "expected", "weight") == wanted
    assert network.to_networkx().number_of_edges() == network.to_igraph().ecount() == len(wanted)


def test_a_short_text_still_gives_a_network_and_says_how():
    texts = [path.read_text(encoding="utf-8") for path in sorted((DATA / "libraries_en").iterdir())]
    text = " ".join(own.split("\n\n")[-1] for own in texts)
    strict = semnet.build([text], min_count=2, resamples=0, quiet=True)
    default = semnet.build([text], resamples=0, quiet=True)
    assert strict.edges["count"].min() == 2
    assert len(default.edges) > 2 * len(strict.edges)
    assert (default.options.min_count, default.nodes["frequency"].min()) == (1, 2)
    assert any("--min-count 1" in note for note in default.notes)


def test_around_keeps_the_neighbourhood_of_a_word():
    texts = ["ant bee", "bee cow", "cow dog", "dog elk", "fox gnu"] * 2
    for depth, wanted in ((1, {"ant", "bee", "cow"}), (2, {"ant", "bee", "cow", "dog"})):
        assert set(semnet.build(texts, **PLAIN, around="Bee", depth=depth).nodes["id"]) == wanted


@pytest.mark.parametrize(("rule", "least"), [("price", 4), ("donohue", 3), (2, 2)])
def test_price_and_donohue_set_the_least_frequency(rule, least):
    # Price: 0.749 * sqrt(25) = 3.7. Donohue: six keywords occur once, and 3 * 4 / 2 = 6.
    frequency = {"hub": 25, "four": 4, "three": 3, "two": 2, **{f"once {n}": 1 for n in range(6)}}
    records = ["; ".join(word for word in frequency if frequency[word] > row) for row in range(25)]
    network = semnet.build(
        pd.DataFrame({"keywords": records}), min_frequency=rule, min_count=1, quiet=True
    )
    assert set(network.nodes["id"]) == {word for word in frequency if frequency[word] >= least}


@pytest.mark.parametrize(
    ("content", "options", "cause"),
    [
        (b"", (), "empty"),
        (b"the of and it is", (), "--stopwords none"),
        (b"library", (), "no edges"),
        (b"?! ... --", (), "no words"),
        (b"\x89PNG\r\n\x1a\n" + bytes(range(200)), (), "not text"),
        (b"Old books. Old books.", ("--min-count", "9"), "--min-count"),
        (b"Old books. Old books.", ("--min-score", "999"), "--min-score"),
        (b"Old books. Old books.", ("--min-frequency", "9"), "--min-frequency"),
        (b"Old books. Old books.", ("--around", "ships"), "--around ships"),
        (b"Old books. Old books. Ships.", ("--around", "ships"), "--min-count 1"),
        (b"Old books. Old books.", ("--window", "document"), "--lines"),
        (b"Old books. Old books.", ("--quoted",), "--quoted"),
    ],
)
def test_bad_input_names_its_cause_and_writes_nothing(tmp_path, content, options, cause):
    (tmp_path / "in.txt").write_bytes(content)
    outcome = semnet_command("build", tmp_path / "in.txt", "-o", tmp_path / "out", *options)
    assert outcome.status == 2
    assert cause in outcome.err.splitlines()[-1]
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize("inside", ["results", "."])
def test_its_own_output_is_not_read_the_second_time(tmp_path, inside):
    texts = shutil.copytree(DATA / "libraries_en", tmp_path / "texts")
    runs = []
    for _ in range(2):
        assert semnet_command("build", texts, "-o", texts / inside, *QUICK).status == 0
        runs.append(contents(texts / inside))
    assert runs[0] == runs[1]


def test_a_file_of_the_user_is_never_overwritten(tmp_path):
    (tmp_path / "nodes.csv").write_text("mine")
    outcome = semnet_command("build", DATA / "libraries_en", "-o", tmp_path)
    assert (outcome.status, contents(tmp_path)) == (2, {"nodes.csv": b"mine"})


def test_an_interrupted_run_leaves_the_earlier_results(study, tmp_path, monkeypatch):
    folder = shutil.copytree(study[0], tmp_path / "study")

    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(saving, "write_run", interrupt)
    assert (
        semnet_command("build", DATA / "libraries_en", "-o", folder, "--nodes", "20", *QUICK).status
        == 130
    )
    assert contents(folder) == contents(study[0])
    assert len(list(folder.iterdir())) == len(contents(folder))


def test_a_gutenberg_licence_is_left_out_with_a_note(tmp_path):
    mark = "*** {} OF THE PROJECT GUTENBERG EBOOK SHIPS ***"
    book = [
        "Licence terms. Licence terms.",
        mark.format("START"),
        "Tall ships. Tall ships.",
        mark.format("END"),
        "Free donations. Free donations.",
    ]
    (tmp_path / "book.txt").write_text("\n\n".join(book))
    network = semnet.build(tmp_path / "book.txt", quiet=True)
    assert set(network.nodes["id"]) == {"tall", "ship"}
    assert any("Gutenberg" in note for note in network.notes)


def test_without_excerpts_no_file_holds_source_text(tmp_path):
    records = pd.DataFrame(
        {
            "id": ["interviewee-a", "interviewee-b"],
            "title": ["Whispered by them", "Whispered to us"],
            "text": ["Old books, I confess.", "Old books again."],
        }
    )
    for excerpts in (True, False):
        network = semnet.build(
            records, excerpts=excerpts, quiet=True, output=tmp_path / str(excerpts)
        )
        everything = b"".join(path.read_bytes() for path in network.files)
        for secret in (b"I confess", b"Whispered by", b"interviewee-a"):
            assert (secret in everything) == excerpts


def test_a_text_is_never_taken_for_a_path(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("notes").write_text("hidden words")
    assert list(semnet.tokens(["notes"], quiet=True)["token"]) == ["notes"]
    assert list(semnet.tokens(semnet.read("notes", quiet=True), quiet=True)["token"]) == [
        "hidden",
        "words",
    ]
