"""Adding files to studies, renaming, copying and removing them, and stopping long work."""

import json
import shutil
from pathlib import Path

import pandas as pd
import pytest
from workbench_server import DATA, ROOT, Refused, Server

import semnet
from semnet.app.library import Library
from semnet.app.uploads import Upload
from semnet.app.workbench import Draft, Workbench
from semnet.app.worker import Cancelled, Worker
from semnet.folder import clear_unfinished, new_folder
from semnet.progress import watched_by

QUICK = {"resamples": 0, "formats": ["csv"]}
HEADER, *ROWS = (DATA / "records.csv").read_text("utf-8-sig").splitlines(keepends=True)
FIRST, SECOND = (("".join([HEADER, *rows])).encode() for rows in (ROWS[:70], ROWS[70:]))


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def manage(server, action, study, **more):
    return server.ask(f"studies/{action}", "POST", {"study": study, **more})


def add(server, files):
    for name, content in files.items():
        server.ask("uploads/more", "PUT", content, name=name)
    return server.ask("study/files", "POST", {"upload": "more"})


def listed(server):
    return {study["key"]: study for study in server.ask("start")["studies"]}


def test_a_second_export_joins_the_study_and_its_edits_hold(server, tmp_path):
    server.upload({"savedrecs.csv": FIRST}, options=QUICK)
    before = server.edit("drop", terms=["metadata"])
    study = add(server, {"savedrecs.csv": SECOND})
    assert study["folder"] == before["folder"]
    whole = semnet.build(DATA / "records.csv", thesaurus={"metadata": ""}, quiet=True, **QUICK)
    assert {*study["network"]["nodes"]["id"]} == {*whole.nodes["id"]}
    folder = server.written()
    assert semnet.rerun(folder, tmp_path / "again", quiet=True).identical

    saved = contents(folder)
    with pytest.raises(Refused, match="has these files already"):
        add(server, {"again.csv": FIRST})
    with pytest.raises(Refused, match="empty"):
        add(server, {"notes/empty.txt": b""})
    with pytest.raises(Refused, match="would change between lists of keywords and running text"):
        add(server, {"essay.txt": b"Readers borrow maps from the public library."})
    assert contents(folder) == saved and not (folder / "input" / "notes").exists()


def test_added_files_leave_the_users_folder_and_the_ids_as_they_are(server, tmp_path):
    shutil.copytree(DATA / "libraries_en", mine := tmp_path / "mine")
    semnet.build(mine, output=server.home / "essays", quiet=True, **QUICK)
    server.start(study="essays")
    ids, before = [row["document"] for row in server.rows("records")], contents(mine)
    server.edit("leave_out", documents=ids[:1])
    add(server, {"zz.txt": b"Readers borrow maps from the public library."})
    assert [row["document"] for row in server.rows("records")] == [*ids, "zz.txt"]
    assert len(server.rows("records", left_out=1)) == 1 and contents(mine) == before


@pytest.mark.parametrize(
    "first", [["a.csv"], ["exports/a.csv"], ["a.csv", "empty/readme.png"]], ids=" ".join
)
def test_undo_takes_added_files_out_and_redo_brings_them_back(server, tmp_path, first):
    def ids():
        return [row["document"] for row in server.rows("records")]

    server.upload(dict(zip(first, [FIRST, b"\x89PNG\r\n\x1a\n\0"], strict=False)), options=QUICK)
    before, few = server.edit("drop", terms=["metadata"]), ids()
    folder = server.written()
    files = contents(folder / "input")
    added, many = add(server, {"later/b.csv": SECOND}), ids()
    assert added["undo"] == {"action": "add_files", "subject": "later/b.csv"}
    assert len(many) > len(few)
    server.edit("drop", terms=["open access"])

    server.start(study=folder.name)
    server.edit("undo")
    assert ids() == many
    undone = server.edit("undo")
    assert (ids(), undone["network"]["nodes"]["id"]) == (few, before["network"]["nodes"]["id"])
    assert contents(server.written() / "input") == files
    assert semnet.rerun(folder, tmp_path / "again", quiet=True).identical

    assert server.edit("redo")["network"]["nodes"]["id"] == added["network"]["nodes"]["id"]
    assert ids() == many
    server.edit("undo")
    if len(first) == 1:  # A new edit ends the steps to redo, and their files go with them.
        server.edit("drop", terms=["open access"])
        assert SECOND not in contents(folder).values()
    assert manage(server, "remove", folder.name)["kept"] == [] and not folder.exists()


def test_redo_reads_no_files_that_a_link_leads_to(server, tmp_path):
    server.upload({"linked.csv": FIRST}, options=QUICK)
    add(server, {"b.csv": SECOND})
    held = Path(server.edit("undo")["folder"]) / ".withdrawn"
    held.rename(tmp_path / "elsewhere")
    with pytest.raises(Refused, match="no longer here"):
        server.edit("redo")
    held.symlink_to(tmp_path / "elsewhere")
    with pytest.raises(Refused, match="is a link"):
        server.edit("redo")


def test_a_study_is_renamed_copied_and_removed_and_the_users_files_stay(server, tmp_path):
    server.upload({"first.csv": FIRST}, options=QUICK)
    server.edit("drop", terms=["metadata"])
    manage(server, "rename", "first", name="第一 study?")
    study = server.ask("study")
    assert study["name"] == "第一 study_" and "first" not in listed(server)
    original = server.written()
    with pytest.raises(Refused, match="is taken"):
        manage(server, "copy", original.name, name=original.name)
    with pytest.raises(Refused, match="Give a name"):
        manage(server, "rename", original.name, name="..")

    manage(server, "copy", original.name, name="twin")
    assert server.ask("study")["undo"] == study["undo"]
    twin = server.written()
    own = {"notes.txt": b"mine", "input/later.csv": b"mine", "nodes.csv": b"edited"}
    for name, content in own.items():
        (original / name).write_bytes(content)
    assert manage(server, "remove", original.name)["kept"] == sorted(own)
    assert contents(original) == own
    assert semnet.rerun(twin, tmp_path / "again", quiet=True).identical

    assert manage(server, "remove", "twin")["kept"] == []
    assert not twin.exists() and server.ask("status")["stamp"] is None


def test_input_that_the_workbench_did_not_copy_is_never_removed(server):
    (folder := server.home / "own" / "input").mkdir(parents=True)
    (folder / "only.csv").write_bytes(FIRST)
    semnet.build(folder / "only.csv", output=folder.parent, quiet=True, **QUICK)
    assert manage(server, "remove", "own")["kept"] == ["input/only.csv"]
    with pytest.raises(Refused, match="nothing to open"):
        manage(server, "remove", str(DATA))


def test_a_study_opened_by_its_folder_is_listed_and_only_ever_taken_off_the_list(tmp_path):
    semnet.build(DATA / "records.csv", output=(folder := tmp_path / "paper"), quiet=True, **QUICK)
    with Server(tmp_path, folder) as server:
        server.opened()
        assert Library(server.home).studies() == {str(folder): folder}
        before = contents(folder)
        manage(server, "remove", str(folder))
        assert not listed(server) and contents(folder) == before


def test_a_study_of_the_release_goes_on_in_one_folder(server):
    shutil.copytree(ROOT / "tests" / "stored" / "0.2-workbench", folder := server.home / "old")
    (folder / "input").mkdir()
    shutil.copy(DATA / "records.csv", folder / "input")
    server.start(study="old")
    server.edit("options", changes=QUICK)
    first, studies = server.edit("drop", terms=["open access"]), listed(server).keys()
    server.start(study="old")
    again = server.ask("study")
    assert (again["folder"], again["undo"]) == (first["folder"], first["undo"])
    assert listed(server).keys() == studies and "kept as it is" in again["notes"][0]


def test_a_users_own_network_opens_is_edited_and_reopens(server, tmp_path):
    rings = [(f"{ring}{a}", f"{ring}{b}") for ring in "xy" for a in range(4) for b in range(a)]
    links = "source,target\n" + "".join(f"{a},{b}\n" for a, b in [*rings, ("x0", "y0")])
    assert server.upload({"ties.csv": links}, options={"formats": ["csv"]})
    server.edit("move", term="x1", x=-300, y=250)
    server.edit("name_theme", term="y1", name="Why")
    study = server.edit("options", changes={"exclude": ["x3"]})
    assert not study["hasCorpus"] and "Why" in study["network"]["themes"]["label"]
    assert server.ask("study/exhibits/build")["tables"]["nodes"] == 7
    with pytest.raises(Refused, match="finished network"):
        server.rows("records")
    assert semnet.rerun(server.written(), tmp_path / "again", quiet=True).identical
    assert server.upload({"ties.zip": server.fetch("study/archive")})
    assert server.ask("study")["network"]["nodes"]["x"] == study["network"]["nodes"]["x"]


def test_the_purpose_chooses_between_an_exports_keywords_and_its_text(server):
    table = pd.read_csv(DATA / "records.csv")
    files = {"both.csv": table.assign(abstract=table["title"]).to_csv(index=False).encode()}
    for purpose, mode in [("texts", "text"), ("coword", "keywords")]:
        server.upload(files, purpose=purpose, options=QUICK)
        assert server.ask("study")["facts"]["mode"] == mode


def test_reading_reports_its_bytes_and_records(tmp_path):
    rows = (f"{at},{'word' * 250}{at} and more\n" for at in range(1200))
    (path := tmp_path / "large.csv").write_text("id,text\n" + "".join(rows))
    reports = []
    with watched_by(lambda *report: reports.append(report)):
        semnet.vocabulary(path, quiet=True)
    size = path.stat().st_size
    assert len({one for one in reports if one[::2] == ("Reading bytes", size)}) > 5
    assert ("Reading documents", 1200, 1200) in reports


def test_work_that_has_nothing_left_to_read_can_be_cancelled():
    worker, network = Worker(), semnet.build(DATA / "records.csv", resamples=0, quiet=True)
    with pytest.raises(Cancelled), worker.working():
        worker.cancel()
        network.update(layout="spring")
    with worker.working() as job:
        assert not job.cancelled


@pytest.mark.parametrize("stage", ["Copying bytes", "Opening files", "Reading documents"])
def test_a_cancelled_load_leaves_nothing(tmp_path, monkeypatch, stage):
    workbench, upload = Workbench(Library(tmp_path / "home")), Upload.of([DATA / "records.csv"])

    def report(job, label, *_):
        job.cancelled |= label == stage
        job.check()

    monkeypatch.setattr("semnet.app.worker.Job.report", report)
    with pytest.raises(Cancelled):
        workbench.start(Draft(upload), {})
    assert not [*tmp_path.iterdir()] and not upload.folder.parent.exists()


def test_what_a_killed_load_left_goes_at_the_next_start(tmp_path):
    with new_folder(tmp_path / "loading") as folder:
        Upload.of([DATA / "records.csv"]).copy_to(folder)
        clear_unfinished(folder)
        assert (folder / "input" / "records.csv").is_file()
        shutil.copytree(folder, tmp_path / "home" / "killed")
    Library(tmp_path / "home")
    assert not [*(tmp_path / "home").iterdir()]
    assert "input/records.csv" in json.loads(Path(folder, ".provenance.json").read_text())["copies"]


def test_a_stopped_server_leaves_no_upload(tmp_path, monkeypatch):
    (temporary := tmp_path / "temporary").mkdir()
    monkeypatch.setenv("TMPDIR", str(temporary))
    with Server(tmp_path) as server:
        server.ask("uploads/first", "PUT", FIRST, name="first.csv")
        assert [*temporary.rglob("first.csv")]
        server.process.terminate()
        server.process.wait()
    assert not [*temporary.iterdir()]
