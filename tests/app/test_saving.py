"""No edit is lost, whatever happens to the study's folder, and an archive holds all of a study."""

import io
import json
import shutil
import zipfile
from pathlib import Path

import pandas as pd
import pytest
from workbench_server import DATA, ROOT, Refused, Server

import semnet

QUICK = {"resamples": 0, "formats": ["csv"]}


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def ids(study):
    return study["network"]["nodes"]["id"]


def written_ids(folder):
    return pd.read_csv(folder / "nodes.csv")["id"].tolist()


@pytest.fixture
def locking(tmp_path):
    with Server(tmp_path, with_locks=True) as server:
        server.start(sample="records.csv", options=QUICK)
        server.written()
        yield server


def test_edits_outlast_a_locked_result_and_a_killed_server(locking, tmp_path):
    folder = locking.written()
    with locking.locked("nodes.csv"):
        locking.edit("drop", terms=["metadata"])
        locking.edit("drop", terms=["open access"])
        status = locking.ask("status")
        assert not status["unsaved"] and not status["written"] and "nodes.csv" in status["trouble"]
        locking.kill()
    assert "metadata" in written_ids(folder)
    with Server(tmp_path, folder) as again:
        assert not {"metadata", "open access"} & {*ids(again.opened())}
        assert not {"metadata", "open access"} & {*written_ids(again.written())}
        assert "open access" in ids(again.edit("undo"))


def test_results_catch_up_when_a_file_is_released(locking):
    folder = locking.written()
    for name, term in [("nodes.csv", "metadata"), ("thesaurus.txt", "open access")]:
        with locking.locked(name):
            locking.edit("drop", terms=[term])
            assert locking.ask("status")["trouble"]
        assert not locking.wait(lambda status: status["written"])["trouble"]
        assert term not in written_ids(folder)
        assert term in (folder / "lists" / "thesaurus.txt").read_text("utf-8")

    with locking.locked("run.json"):
        locking.edit("undo")
    locking.process.terminate()
    assert locking.process.wait() == 0 and "open access" in written_ids(folder)


def test_an_edit_that_could_not_be_saved_is_said_to_be_so_until_it_is(locking):
    folder = locking.written()
    with locking.locked(".workbench.json"):
        locking.edit("reject", labels=["colour"])
        assert ".workbench.json" in locking.ask("status")["unsaved"]
    locking.wait(lambda status: not status["unsaved"])
    assert json.loads((folder / ".workbench.json").read_text())["steps"][-1]["rejected"] == [
        "colour"
    ]


def test_a_folder_that_was_moved_is_missed_and_not_made_again(server, tmp_path):
    server.start(sample="records.csv", options=QUICK)
    folder = server.written()
    server.edit("drop", terms=["metadata"])
    shutil.move(folder, tmp_path / "moved")
    assert "is gone" in server.ask("status")["unsaved"]
    assert "已不存在" in server.ask("status", language="zh")["unsaved"]
    with pytest.raises(Refused, match="is gone"):
        server.edit("drop", terms=["open access"])
    with pytest.raises(Refused, match="is gone"):
        server.fetch("study/archive")
    assert not folder.exists()
    shutil.move(tmp_path / "moved", folder)
    assert not server.ask("status")["unsaved"]
    assert "metadata" not in written_ids(server.written())


@pytest.mark.parametrize("names", [["records.csv"], ["libraries_en"], ["a/x.txt", "b"]], ids=str)
def test_the_whole_study_holds_data_and_lists_from_outside_its_folder(server, tmp_path, names):
    shutil.copytree(DATA, outside := tmp_path / "outside")
    shutil.copytree(DATA / "libraries_en", outside / "b")
    (outside / "a").mkdir()
    (outside / "a" / "x.txt").write_text("Readers borrow books from the public library.")
    (outside / "b" / "photo.png").write_bytes(b"\x89PNG\r\n\x1a\n\0\0")
    (thesaurus := outside / "mine.txt").write_text("library\tbookroom\nmetadata\tbookroom\n")
    folder, sources = server.home / tmp_path.name, [outside / name for name in names]
    semnet.build(sources, output=folder, thesaurus=thesaurus, quiet=True, **QUICK)
    assert server.start(study=folder.name) or server.start(again=True, agreed=True)
    before, documents = server.ask("study"), [row["document"] for row in server.rows("records")]
    archive = server.fetch("study/archive")
    shutil.rmtree(outside)

    zipfile.ZipFile(io.BytesIO(archive)).extractall(tmp_path / "elsewhere")
    assert not list(tmp_path.rglob("photo.png"))
    repeated = semnet.rerun(tmp_path / "elsewhere" / folder.name, tmp_path / "again", quiet=True)
    assert repeated.identical and not repeated.changes
    assert server.upload({"study.zip": archive})
    assert "bookroom" in ids(before) and ids(server.ask("study")) == ids(before)
    assert [row["document"] for row in server.rows("records")] == documents


@pytest.fixture(scope="module")
def archive(server):
    server.start(sample="records.csv", options=QUICK)
    server.edit("drop", terms=["metadata"])
    return server.fetch("study/archive")


def without_input(archive):
    content = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(archive)) as whole, zipfile.ZipFile(content, "w") as part:
        for name in whole.namelist():
            if "/input/" not in name:
                part.writestr(name, whole.read(name))
    return content.getvalue()


@pytest.mark.parametrize("place", ["", "project/"])
@pytest.mark.parametrize("has_input", [True, False])
def test_an_archive_opens_together_with_its_data(server, archive, place, has_input):
    files = {"study.zip": archive if has_input else without_input(archive)}
    files |= {"records.csv": (DATA / "records.csv").read_bytes(), "more.txt": b"Other words."}
    assert server.upload({place + name: content for name, content in files.items()})
    study = server.ask("study")
    assert study["undo"]["subject"] == "metadata" and study["facts"]["documents"] == 120
    assert [file[0] for file in study["files"]] == ["records.csv"]
    assert study["notes"][0].endswith("were not read: more.txt.")


def test_two_archives_are_refused_and_one_opens_from_the_command_line(server, archive, tmp_path):
    with pytest.raises(Refused, match="several studies"):
        server.upload({"one.zip": archive, "two.zip": archive})
    assert "several studies" in server.ask("start")["draft"]["error"]
    (tmp_path / "study.zip").write_bytes(archive)
    with Server(tmp_path, "study.zip", DATA / "records.csv") as other:
        assert other.opened()["undo"]["subject"] == "metadata"


def test_a_history_of_the_release_opens_whole(server):
    shutil.copytree(ROOT / "tests" / "stored" / "0.2-workbench", folder := server.home / "earlier")
    (folder / "input").mkdir()
    shutil.copy(DATA / "records.csv", folder / "input")
    earlier, before = folder, contents(folder)
    server.start(study="earlier")
    study = server.ask("study")
    folder = Path(study["folder"])
    assert folder != earlier and (folder / "input" / "records.csv").is_file()
    assert "earlier was made with semnet 0.2.0, and is kept as it is" in json.dumps(study)
    assert study["redo"] == {"action": "drop", "subject": "open access"}
    assert study["options"]["where"] == ["year>=2012"] and "metadata" not in ids(study)
    assert study["network"]["nodes"]["x"][ids(study).index("open access")] == -300
    assert "My theme" in study["network"]["themes"]["label"]
    assert "My theme" in server.edit("options", changes={"nodes": 25})["network"]["themes"]["label"]
    assert json.loads((folder / ".workbench.json").read_text())["steps"][-1]["rejected"] == ["OA"]
    undone = []
    while step := server.ask("study")["undo"]:
        undone.append(step["action"])
        server.edit("undo")
    assert undone == ["options", "move", "name_theme", "reject", "options", "drop"]
    assert server.written() == folder and contents(earlier) == before


def test_build_replaces_a_study_of_another_release_only_when_forced(tmp_path):
    shutil.copytree(ROOT / "tests" / "stored" / "0.2-workbench", folder := tmp_path / "earlier")
    before, options = contents(folder), {"quiet": True, **QUICK}
    with pytest.raises(semnet.SemnetError, match=r"a study of semnet 0\.2\.0.*force"):
        semnet.build(DATA / "records.csv", output=folder, **options)
    network = semnet.build(DATA / "records.csv", **options)
    with pytest.raises(semnet.SemnetError, match="Nothing was overwritten"):
        network.save(folder)
    assert contents(folder) == before
    assert folder / "nodes.csv" in network.save(folder, force=True)
