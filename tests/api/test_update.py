"""A change redoes only what it touches, and the picture stays put."""

import inspect
import json
from collections import Counter
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from command_line import read_csv, semnet_command

import semnet
from semnet.batches import annotated
from semnet.options.commands import COMMANDS

DATA = Path(__file__).parents[2] / "data"
TEXTS, RECORDS = DATA / "libraries_en", DATA / "records.csv"
QUICK = {"resamples": 5, "nodes": 40, "quiet": True}
LOOK = ["x", "y", "size", "color", "font_size"]


@pytest.fixture(scope="module")
def network():
    return semnet.build(TEXTS, **QUICK)


@pytest.fixture
def tagged(monkeypatch):
    """Counts the batches that are cut, by whether they are tagged too."""
    calls, annotate_batch = Counter(), annotated.annotate_batch

    def counting(batch, settings):
        calls[settings.tagged] += 1
        return annotate_batch(batch, settings)

    monkeypatch.setattr(annotated, "annotate_batch", counting)
    return calls


def findings(frame):
    return frame.drop(columns=[*LOOK, "label"] if "terms" in frame else LOOK, errors="ignore")


def moves(before, after):
    """How far each node that stays has gone, as a share of the page."""
    both = before.merge(after, on="id")
    return np.hypot(both["x_x"] - both["x_y"], both["y_x"] - both["y_y"]) / np.ptp(before["x"])


@pytest.mark.parametrize(
    "changes",
    [
        {"exclude": ["library"]},
        {"thesaurus": {"reader": "user"}},
        {"window": "sentence", "measure": "dice"},
        {"nodes": 25, "resolution": 1.5},
        {"nodes": None},
        {"pos": "noun", "normalize": "lower"},
        {"lines": True},
        {"seed": 7},
    ],
    ids=str,
)
def test_an_update_has_the_tables_of_a_fresh_build_and_reruns(network, changes, tmp_path):
    updated, fresh = network.update(**changes), semnet.build(TEXTS, **QUICK | changes)
    assert updated.options == fresh.options != network.options
    for name in ("nodes", "edges", "communities", "keywords"):
        pd.testing.assert_frame_equal(*(findings(getattr(one, name)) for one in (updated, fresh)))
    updated.update(formats="csv").save(tmp_path / "study")
    assert semnet.rerun(tmp_path / "study", tmp_path / "again", quiet=True).differing == []


def test_an_update_leaves_the_first_network_as_it_was(network):
    nodes = network.nodes.copy()
    network.update(exclude="library")
    pd.testing.assert_frame_equal(network.nodes, nodes)
    pd.testing.assert_frame_equal(network.update().nodes, nodes)


def test_dropping_a_minor_term_keeps_the_picture(network):
    minor = network.nodes.sort_values(["frequency", "pagerank"])["id"].iloc[0]
    updated = network.update(exclude=[minor])
    assert minor not in set(updated.nodes["id"])
    assert moves(network.nodes, updated.nodes).median() < 0.03
    both = network.nodes.merge(updated.nodes, on="id")
    assert (both["color_x"] == both["color_y"]).mean() > 0.85


def test_no_theme_keeps_the_name_of_an_excluded_term():
    pairs = ["libraries; archives", "libraries; museums", "archives; museums", "soil; maize"]
    first = semnet.build(pd.DataFrame({"keywords": pairs * 2 + ["library"]}), **QUICK)
    assert "libraries" in first.communities["label"][0]
    assert "libraries" not in first.update(exclude="library").communities["label"].sum()


def test_changes_of_terms_and_counts_tag_nothing_again(tagged):
    network = semnet.build(TEXTS, **QUICK)
    network.update(exclude="book").update(thesaurus={"reader": "user"}).update(window=2, pos="noun")
    assert tagged == {True: 1}


def test_a_corpus_is_tagged_once_for_all_functions(tagged):
    corpus = semnet.read(TEXTS, quiet=True)
    found = [function(corpus, quiet=True) for function in (semnet.pairs, semnet.ngrams)]
    semnet.keywords(corpus), semnet.tokens(corpus), semnet.concordance(corpus, "library")
    semnet.matrix(corpus), semnet.build(corpus, **QUICK), semnet.sweep(corpus, windows=[2])
    semnet.compare(corpus, by="file", resamples=0, nodes=10)
    assert tagged == {True: 1}
    for function, table in zip((semnet.pairs, semnet.ngrams), found, strict=True):
        pd.testing.assert_frame_equal(function(TEXTS, quiet=True), table)


def test_an_edited_word_list_is_read_again(network, tmp_path):
    path = tmp_path / "thesaurus.txt"
    path.write_text("library\tarchive\n")
    merged = network.update(thesaurus=path)
    path.write_text("library\tbookroom\n")
    assert "public archive" in set(merged.frequencies["id"])
    assert "public bookroom" in set(merged.update().frequencies["id"])


def test_like_keeps_places_and_names_of_a_saved_study(tmp_path):
    options = ["--nodes", 40, "--resamples", 0, "--formats", "csv"]
    semnet_command("build", TEXTS, "-o", tmp_path / "first", *options)
    themes = pd.read_csv(tmp_path / "first" / "communities.csv")
    themes.loc[0, "label"] = "My own name"
    themes.to_csv(tmp_path / "first" / "communities.csv", index=False, sep=";")
    before = pd.read_csv(tmp_path / "first" / "nodes.csv")
    like = ["--like", tmp_path / "first", "--exclude", before["id"].iloc[-1]]
    assert semnet_command("build", TEXTS, "-o", tmp_path / "next", *options, *like).status == 0
    assert moves(before, pd.read_csv(tmp_path / "next" / "nodes.csv")).median() < 0.03
    assert "My own name" in [
        row["label"] for row in read_csv(tmp_path / "next" / "communities.csv")
    ]

    (tmp_path / "first").rename(tmp_path / "gone")
    assert semnet_command("rerun", tmp_path / "next", "-o", tmp_path / "again").status == 0
    missing = semnet_command("build", TEXTS, "-o", tmp_path / "last", *like)
    assert (missing.status, "no nodes.csv" in missing.err) == (2, True)


def test_without_like_an_earlier_study_in_the_folder_changes_nothing(tmp_path):
    options = {**QUICK, "formats": "csv"}
    semnet.build(TEXTS, output=tmp_path, exclude="library", **options)
    again = semnet.build(TEXTS, output=tmp_path, **options)
    pd.testing.assert_frame_equal(again.nodes, semnet.build(TEXTS, **options).nodes)


@pytest.mark.parametrize(
    "thesaurus",
    [
        {"reader": "user", "book": None},
        [("reader", "user"), ("book", "")],
        pd.DataFrame({"label": ["reader", "book"], "replace by": ["user", np.nan]}),
        pd.DataFrame([["reader", "user"], ["book", None]]),
    ],
    ids=["dict", "pairs", "frame", "bare frame"],
)
def test_word_lists_may_be_python_values(thesaurus, tmp_path):
    files = {"thesaurus": "reader\tuser\nbook\t\n", "stopwords": "the\nlibrary\n"}
    files["dictionary"] = "open access\n"
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    lists = {"stopwords": {"the", "library"}, "dictionary": pd.Series(["open access"])}
    found = semnet.pairs(TEXTS, thesaurus=thesaurus, **lists, quiet=True)
    assert {"user", "open access"} <= {*found["source"], *found["target"]}
    assert found.equals(semnet.pairs(TEXTS, **{name: tmp_path / name for name in files}))


def test_a_word_list_from_python_is_stored_whole(tmp_path):
    semnet.build(TEXTS, output=tmp_path, thesaurus={"reader": "user"}, formats="csv", **QUICK)
    stored = json.loads((tmp_path / "run.json").read_bytes())
    assert stored["options"]["thesaurus"] == [["reader", "user"]]


@pytest.mark.parametrize("command", COMMANDS)
def test_help_shows_each_option_with_its_type(command):
    function = getattr(semnet, command)
    parameters = inspect.signature(function).parameters
    for name in COMMANDS[command].options:
        assert parameters[name].annotation is not inspect.Parameter.empty
        assert name == "word" or f"\n    {name}: " in function.__doc__


@pytest.mark.parametrize("given", [{}, {"text_field": "abstract"}], ids=["keywords", "abstracts"])
def test_passing_the_defaults_changes_nothing(given):
    parameters = inspect.signature(semnet.build).parameters
    defaults = {name: parameters[name].default for name in COMMANDS["build"].options}
    assert defaults["pos"] == ("content",)
    given = {**given, "resamples": 0}
    frame = pd.read_csv(RECORDS).rename(columns={"title": "abstract"})
    plain, spelled_out = semnet.build(frame, **given), semnet.build(frame, **defaults | given)
    assert plain.options == spelled_out.options
    assert plain.options.phrases == ("text_field" in given)
