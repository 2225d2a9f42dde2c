import errno
import json
from itertools import count
from pathlib import Path

import pytest

from semnet.errors import SemnetError
from semnet.output.export.folder import check_folder, digests, staged
from semnet.output.export.staging import check_file, replacing
from semnet.ownership import file_digest

THESAURUS = "thesaurus_suggested.txt"


def run(folder, files, command="build", force=False, **more):
    check_folder(folder, files, command=command, force=force)
    with staged(folder, force=force) as stage:
        for name, text in files.items():
            (stage / name).write_text(text)
        (stage / "run.json").write_text(
            json.dumps({"format": 1, "command": command, "outputs": digests(stage), **more})
        )


def state(folder):
    return {path.name: path.is_file() and path.read_bytes() for path in folder.iterdir()}


def outputs(folder):
    return json.loads((folder / "run.json").read_text())["outputs"]


def test_second_run_replaces_its_own_files_and_no_others(tmp_path):
    run(tmp_path, {"a": "1", "stale": "1", "edited": "1"})
    (tmp_path / "notes").write_text("mine")
    (tmp_path / "edited").write_text("mine")
    run(tmp_path, {"a": "2"}, options={"nodes": 20})
    found = state(tmp_path)
    del found["run.json"]
    assert found == {"a": b"2", "notes": b"mine", "edited": b"mine"}


@pytest.mark.parametrize("name", ["a", "new", "run.json"])
def test_a_foreign_or_edited_file_stops_the_run(tmp_path, name):
    run(tmp_path, {"a": "1"})
    (tmp_path / name).write_text("[]")
    before = state(tmp_path)
    with pytest.raises(SemnetError, match=f"{name}, which.*another folder"):
        check_folder(tmp_path, ["a", "new"])
    with pytest.raises(SemnetError, match=f"{name}, which"), staged(tmp_path) as stage:
        for written in ("a", "new", "run.json"):
            (stage / written).write_text("2")
    assert state(tmp_path) == before


@pytest.mark.parametrize("format", [1, 2])
def test_a_study_of_another_command_stays(tmp_path, format):
    run(tmp_path, {"nodes": "1", "report": "1"}, format=format)
    before = state(tmp_path)
    with pytest.raises(SemnetError, match=r"semnet build.*another folder.*--force"):
        check_folder(tmp_path, ["sweep"], command="sweep")
    with pytest.raises(SemnetError, match="semnet build"), staged(tmp_path) as stage:
        (stage / "run.json").write_text('{"format": 2, "command": "sweep", "outputs": {}}')
    assert state(tmp_path) == before
    for force, vary in ((True, "window"), (False, "measure"), (False, "nodes")):
        run(tmp_path, {"sweep": "2", "report": "2"}, "sweep", force, options={"vary": vary})
        assert state(tmp_path).items() >= {"nodes": b"1", "report": b"2", "sweep": b"2"}.items()


def test_force_keeps_a_copy_of_what_was_edited(tmp_path):
    run(tmp_path, {"a.csv": "1"})
    for edit in ("first", "second"):
        (tmp_path / "a.csv").write_text(edit)
        run(tmp_path, {"a.csv": "2"}, force=True)
    wanted = {"a.csv": b"2", "a.edited.csv": b"first", "a.edited2.csv": b"second"}
    assert state(tmp_path).items() >= wanted.items()


def test_fewer_formats_delete_nothing_until_the_study_changes(tmp_path):
    run(tmp_path, {"a.csv": "1", "a.png": "1"}, options={"formats": ["csv", "png"]})
    run(tmp_path, {"a.png": "1"}, options={"formats": ["png"]})
    assert (state(tmp_path)["a.csv"], list(outputs(tmp_path))) == (b"1", ["a.png"])
    run(tmp_path, {"a.png": "2"}, options={"formats": ["png"], "nodes": 20})
    assert sorted(state(tmp_path)) == ["a.png", "run.json"]


@pytest.mark.parametrize("left", [None, "{", '{"format": 1, "outputs": {}, "kept": 3}'])
def test_without_its_list_of_outputs_a_study_needs_force(tmp_path, left):
    run(tmp_path, {"a": "1", "b": "1"})
    (tmp_path / "run.json").write_text(left) if left else (tmp_path / "run.json").unlink()
    with pytest.raises(SemnetError, match="--force"):
        run(tmp_path, {"a": "2"})
    run(tmp_path, {"a": "2"}, force=True)
    assert state(tmp_path).items() >= {"a": b"2", "b": b"1"}.items()


def test_force_replaces_no_input_of_a_study_and_no_folder(tmp_path):
    run(tmp_path, {"records.csv": "1"})
    (tmp_path / "folder").mkdir()
    before = state(tmp_path)
    with pytest.raises(SemnetError, match="also an input"):
        run(tmp_path, {"records.csv": "2"}, force=True, inputs=[{"path": "records.csv"}])
    with pytest.raises(SemnetError, match="is a folder"):
        run(tmp_path, {"folder": "2"}, force=True)
    assert state(tmp_path) == before
    run(tmp_path, {"a": "2"}, inputs=[{"path": "records.csv"}])
    assert state(tmp_path)["records.csv"] == b"1"


def test_a_listed_path_outside_the_folder_is_left(tmp_path):
    (tmp_path / "mine").write_text("mine")
    run(tmp_path / "out", {}, outputs={"../mine": file_digest(tmp_path / "mine")})
    run(tmp_path / "out", {"a": "1"})
    assert (tmp_path / "mine").exists()


def test_edited_suggestions_are_kept_in_every_later_run(tmp_path):
    run(tmp_path, {THESAURUS: "first"})
    run(tmp_path, {THESAURUS: "second"})
    assert (tmp_path / THESAURUS).read_text() == "second"
    (tmp_path / THESAURUS).write_text("mine")
    for _ in range(2):
        run(tmp_path, {THESAURUS: "third", "a": "1"})
        assert (tmp_path / THESAURUS).read_text() == "mine"
        assert list(outputs(tmp_path)) == ["a"]


@pytest.mark.parametrize("files", [{}, {THESAURUS: "nothing more to suggest"}])
def test_suggestions_passed_back_unedited_are_kept(tmp_path, files):
    run(tmp_path, {THESAURUS: "first"})
    run(tmp_path, files, word_lists={"thesaurus": {"path": THESAURUS}})
    assert (tmp_path / THESAURUS).read_text() == "first"
    assert outputs(tmp_path) == {}


def test_failure_leaves_no_new_folder(tmp_path):
    with pytest.raises(KeyboardInterrupt), staged(tmp_path / "new" / "out") as stage:
        (stage / "a").write_text("1")
        raise KeyboardInterrupt
    assert state(tmp_path) == {}


@pytest.mark.parametrize("step", range(7))
@pytest.mark.parametrize("fault", ["locked", "interrupted before", "interrupted after"])
def test_a_fault_at_any_move_leaves_the_earlier_run_whole(tmp_path, monkeypatch, step, fault):
    run(tmp_path, {"a": "1", "b": "1"})
    before, steps, move = state(tmp_path), count(), Path.replace

    def faulty(source, target):
        if next(steps) != step:
            return move(source, target)
        if fault == "locked":
            raise PermissionError(errno.EACCES, "In use", str(source))
        if fault == "interrupted after":
            move(source, target)
        raise KeyboardInterrupt

    monkeypatch.setattr(Path, "replace", faulty)
    with pytest.raises(SemnetError if fault == "locked" else KeyboardInterrupt):
        run(tmp_path, {"a": "2", "c": "2", "d": "2"}, options={"nodes": 20})
    assert state(tmp_path) == before


def test_places_that_cannot_be_written(tmp_path):
    (tmp_path / "file").write_text("mine")
    with pytest.raises(SemnetError, match="is a file"):
        check_folder(tmp_path / "file" / "out", ["a"])
    with pytest.raises(SemnetError, match="is a folder"):
        check_file(tmp_path)
    with pytest.raises(SemnetError, match="Can't write"):
        check_folder(tmp_path / ("x" * 300), ["a"])
    with pytest.raises(SemnetError, match="No space"), replacing(tmp_path / "t.csv"):
        raise OSError(errno.ENOSPC, "No space left on device")
    assert list(state(tmp_path)) == ["file"]
