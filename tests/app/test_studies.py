"""Starting, saving and reopening studies, and what the command line then makes of them."""

import io
import json
import shlex
import shutil
import socket
import threading
import zipfile
from pathlib import Path

import networkx
import pandas as pd
import pytest
from workbench_server import DATA, ROOT, Refused, Server

import semnet
from semnet.app.settings import with_entries
from semnet.cli import main
from semnet.folder import is_study, list_files, read_list

QUICK = {"resamples": 5, "formats": ["csv"]}


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def labels(study):
    return study["network"]["nodes"]["label"]


@pytest.fixture(scope="module")
def edited(server):
    """The folder of a study with an edit of every kind."""
    server.start(sample="libraries_en", options=QUICK)
    server.edit("drop", terms=["library"])
    server.edit("merge", terms=["file", "copy"], name="Files, copies")
    server.edit("keep_whole", phrase="open access")
    server.edit("leave_out", documents=[server.rows("records")[0]["document"]])
    server.edit("options", changes={"window": "sentence", "pos": "noun,propn", "nodes": 40})
    nodes = server.ask("study")["network"]["nodes"]
    term = nodes["id"][nodes["community"].index(1)]
    server.edit("name_theme", term=term, name="=My <theme>")
    server.edit("move", term=term, x=-300, y=250)
    return server.written()


def test_rerun_and_the_command_on_show_both_repeat_it(server, edited, tmp_path, monkeypatch):
    repeated = semnet.rerun(edited, tmp_path / "again", quiet=True)
    assert repeated.identical and "nodes.csv" in repeated.tables
    monkeypatch.chdir(edited)
    *words, _ = shlex.split(server.ask("study")["command"])
    assert main([*words[1:], str(tmp_path / "built"), "--quiet"]) == 0
    for name in ("nodes.csv", "edges.csv", "communities.csv"):
        assert (tmp_path / "built" / name).read_bytes() == (edited / name).read_bytes()


def test_what_is_exported_is_what_is_shown(server, edited):
    def download(name):
        return io.BytesIO(server.fetch(f"study/exhibits/build/files/{name}"))

    shown = server.ask("study")["network"]["nodes"]
    wanted = set(zip(shown["label"], shown["x"], shown["y"], strict=True))
    assert (-300, 250) in {place[1:] for place in wanted}
    table = pd.read_csv(download("nodes.csv"))
    assert set(zip(table["label"], table["x"], table["y"], strict=True)) == wanted
    graph = networkx.read_graphml(download("network.graphml"))
    assert {(at["label"], at["x"], at["y"]) for at in graph.nodes.values()} == wanted
    assert b"Files, copies" in download("network.gexf").read()
    assert b"Files, copies" in zipfile.ZipFile(download("vosviewer.zip")).read("vosviewer_map.txt")
    assert b"=My &lt;theme&gt;" in download("report.html").read()
    assert b"sentence" in download("methods.txt").read()


def test_other_commands_use_the_cleaned_terms(server, edited, monkeypatch, tmp_path):
    options = json.dumps({"by": "file"})
    table = server.fetch("study/exhibits/crosstab/files/crosstab.csv", options=options)
    terms = set(pd.read_csv(io.BytesIO(table))["term"])
    assert "open access" in terms and "library" not in terms
    monkeypatch.chdir(edited)
    *words, _ = shlex.split(server.ask("study/exhibits/crosstab", options=options)["command"])
    assert main([*words[1:], str(tmp_path / "table.csv"), "--quiet"]) == 0
    assert (tmp_path / "table.csv").read_bytes() == table


def test_the_downloaded_archive_reopens_with_its_history(server, edited):
    before = server.ask("study")
    assert server.upload({"mine.zip": server.fetch("study/archive")})
    after = server.ask("study")
    assert after["folder"] != before["folder"] and after["undo"] == before["undo"]
    assert after["network"]["nodes"]["x"] == before["network"]["nodes"]["x"]


def test_bad_input_leaves_the_studies_as_they_were_and_can_be_corrected(server):
    server.start(sample="records.csv", options=QUICK)
    before, saved = server.ask("study")["id"], contents(server.written().parent)
    row = "Public libraries lend books to readers {0}.,Open archives keep data for science {0}.\n"
    table = "first,second\n" + "".join(row.format(number) for number in range(9))
    with pytest.raises(Refused, match=r"not clear which column to read.*“What to analyse”"):
        server.upload({"two.csv": table})
    assert server.ask("study")["id"] == before and contents(server.home) == saved
    assert server.ask("start/outline")["fields"] == ["first", "second"]
    assert server.start(again=True, options={"text_field": "second", **QUICK})
    assert "science" in labels(server.ask("study"))


def test_long_work_shows_progress_and_can_be_cancelled(server):
    server.start(sample="records.csv", options=QUICK)
    before, refusals = server.ask("study"), []

    def long_edit():
        with pytest.raises(Refused) as refusal:
            server.edit("options", changes={"resamples": 10_000, "color_by": "stability"})
        refusals.append(str(refusal.value))

    (thread := threading.Thread(target=long_edit)).start()
    server.wait(lambda status: (job := status["job"]) and job["total"] == 10_000 and job["done"])
    server.ask("cancel", "POST")
    thread.join()
    assert refusals == ["Cancelled. The study is as it was."]
    assert server.ask("study")["revision"] == before["revision"]


def test_an_edit_gets_ahead_of_stability_in_the_background(server):
    server.start(sample="records.csv", options=QUICK | {"resamples": 10_000})
    server.wait(lambda status: (job := status["job"]) and job["total"] == 10_000)
    assert not server.ask("study")["settled"]
    assert server.edit("options", changes={"resamples": 0})["revision"] == 1


def test_a_study_of_build_opens_and_the_users_files_are_kept(server, tmp_path):
    folder, thesaurus = server.home / "built", tmp_path / "mine.txt"
    thesaurus.write_text("metadata\tdescription\n")
    built = semnet.build(
        DATA / "records.csv", output=folder, thesaurus=thesaurus, quiet=True, **QUICK
    )
    (folder / "notes.txt").write_text("mine")
    themes = pd.read_csv(folder / "communities.csv")
    themes.loc[0, "label"] = "Named in Excel"
    themes.to_csv(folder / "communities.csv", index=False)
    before = contents(folder)

    assert server.start(study="built")
    study = server.ask("study")
    assert study["network"]["nodes"]["x"] == built.nodes["x"].tolist()
    assert study["network"]["themes"]["label"][0] == "Named in Excel"
    assert before.items() <= contents(folder).items()

    (folder / "lists" / "thesaurus.txt").write_text("my\tlines\n")
    assert "description" in labels(server.edit("drop", terms=["open access"]))
    server.written()
    assert (folder / "communities.edited.csv").read_bytes() == before[folder / "communities.csv"]
    assert (folder / "lists" / "thesaurus.edited.txt").read_text() == "my\tlines\n"
    assert (folder / "notes.txt").read_text() == "mine"
    assert thesaurus.read_text() == "metadata\tdescription\n"


def test_a_study_is_dropped_on_the_page_with_its_input(server, tmp_path):
    shutil.copy(DATA / "records.csv", tmp_path / "mine.csv")
    built = semnet.build(tmp_path / "mine.csv", output=tmp_path / "out", quiet=True, **QUICK)
    files = {
        path.relative_to(tmp_path).as_posix(): data for path, data in contents(tmp_path).items()
    }
    with pytest.raises(Refused, match=r"made from \.\./mine\.csv.*together with"):
        server.upload({name: data for name, data in files.items() if name != "mine.csv"})
    assert server.upload(files)
    assert server.ask("study")["network"]["nodes"]["x"] == built.nodes["x"].tolist()
    assert (server.written() / "input" / "mine.csv").read_bytes() == files["mine.csv"]


def test_a_study_of_the_first_release_opens(server):
    stored = ROOT / "tests" / "stored"
    files = {f"libraries_en/{path.name}": path for path in (DATA / "libraries_en").iterdir()}
    files |= {name: stored / name for name in ("0.1-build/run.json", "thesaurus.txt")}
    assert server.upload({name: path.read_bytes() for name, path in files.items()})
    assert server.ask("study")["options"]["themes"] == "links"


def test_a_study_of_another_command_is_left_as_it_is(server):
    folder = server.home / "compared"
    semnet.compare(DATA / "records.csv", by="year", periods=2, output=folder, quiet=True, **QUICK)
    before = contents(folder)
    server.start(study="compared")
    server.edit("drop", terms=["metadata"])
    assert server.written() != folder and contents(folder) == before


def test_a_study_that_another_program_has_changed_is_not_overwritten(server):
    server.start(sample="records.csv", options=QUICK)
    folder = server.written()
    semnet.build(DATA / "libraries_en", output=folder, quiet=True, **QUICK)
    before = contents(folder)
    server.edit("drop", terms=["metadata"])
    beside = server.written()
    assert beside != folder and contents(folder) == before
    assert "metadata" not in pd.read_csv(beside / "nodes.csv")["id"].tolist()


def test_a_server_killed_straight_after_an_edit_loses_nothing(tmp_path):
    with Server(tmp_path, DATA / "records.csv") as first:
        first.opened()
        study = first.edit("drop", terms=["metadata"])
    repeated = semnet.rerun(study["folder"], tmp_path / "again", quiet=True)
    assert repeated.identical and repeated.tables
    assert repeated.result.nodes["x"].tolist() == study["network"]["nodes"]["x"]
    assert repeated.result.communities["stability"].notna().all()
    with Server(tmp_path, DATA / "records.csv") as second:
        assert second.opened()["folder"] == study["folder"]
        assert "metadata" in second.edit("undo")["network"]["nodes"]["id"]
        second.process.terminate()
        assert second.process.wait() == 0
    assert "metadata" in pd.read_csv(Path(study["folder"], "nodes.csv"))["id"].tolist()


def test_a_study_caught_between_two_saves_gets_its_earlier_files_back(tmp_path):
    semnet.build(DATA / "records.csv", output=tmp_path, quiet=True, **QUICK)
    before, aside = contents(tmp_path), tmp_path / ".semnet-00000000-earlier"
    aside.mkdir()
    for path in before:
        path.rename(aside / path.name)
    assert is_study(tmp_path) and contents(tmp_path) == before


@pytest.mark.parametrize("name", ["thesaurus", "dictionary", "stopwords", "theme_names"])
def test_the_files_of_lists_read_back_as_they_were(tmp_path, name):
    words = ["word", "a, b", "#tag", "=1+1", '5" disk', "-x", "图书馆；馆", "term"]
    has_columns = name in ("thesaurus", "theme_names")
    rows = [[word, *[f"to {word}"] * has_columns] for word in words]
    (tmp_path / "list.txt").write_bytes(list_files(with_entries({}, name, rows))[f"{name}.txt"])
    assert read_list(name, str(tmp_path / "list.txt")) == rows


def test_mistakes_on_the_command_line_are_refused_there(tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "notes.txt").write_text("mine")
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        for arguments, message in [
            (["missing.csv"], "There is no file or folder"),
            (["-o", "."], "holds other files"),
            (["--port", port], f"--port {port} is in use"),
        ]:
            assert main(["app", "--no-browser", *arguments]) == 2
            assert message in capsys.readouterr().err
