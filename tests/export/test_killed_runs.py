"""A run that is killed while it swaps files, and what the next one finds."""

import errno
import json
import subprocess
import sys
from pathlib import Path

import pytest

import semnet
from semnet.errors import SemnetError
from semnet.output.export.folder import check_folder, digests, staged
from semnet.output.export.staging import restore

RECORDS = Path(__file__).parents[2] / "data" / "records.csv"
EARLIER = {"a": "1", "same": "0", "stale": "1", "z": "1"}
LATER = {"a": "2", "added": "2", "same": "0", "z": "2"}
# The process ends at once, with no cleaning up, before the nth of these calls.
DYING = """
import os, sys
steps = iter(range(int(sys.argv[2]), -1, -1))
def die(event, arguments):
    if event in sys.argv[3].split() and not next(steps):
        os.kill(os.getpid(), 9)
"""
SWAP = f"""{DYING}
import json, pathlib
from semnet.output.export.folder import digests, staged
with staged(pathlib.Path(sys.argv[1])) as stage:
    for name, text in {LATER}.items():
        (stage / name).write_text(text)
    run = {{"format": 2, "command": "build", "outputs": digests(stage), "summary": 2}}
    (stage / "run.json").write_text(json.dumps(run))
    sys.addaudithook(die)
"""
RESTORE = f"""{DYING}
import pathlib
from semnet.output.export.staging import restore
sys.addaudithook(die)
restore(pathlib.Path(sys.argv[1]))
"""


def is_killed(script, folder, step, calls="os.rename os.remove os.mkdir os.rmdir"):
    done = subprocess.run([sys.executable, "-B", "-c", script, folder, str(step), calls])
    assert done.returncode in (0, 9, -9)
    return done.returncode != 0


def fill(stage, files, summary):
    for name, text in files.items():
        (stage / name).write_text(text)
    run = {"format": 2, "command": "build", "outputs": digests(stage), "summary": summary}
    (stage / "run.json").write_text(json.dumps(run))


def written(folder, files=EARLIER, summary=1):
    with staged(folder) as stage:
        fill(stage, files, summary)
    return state(folder)


def state(folder):
    return {path.name: path.is_file() and path.read_text("utf-8") for path in folder.iterdir()}


def test_killed_at_any_step_the_next_run_finds_one_whole_study(tmp_path):
    later, found = written(tmp_path / "later", LATER, 2), []
    for step in range(100):
        earlier = written(folder := tmp_path / str(step))
        if not is_killed(SWAP, folder, step):
            break
        check_folder(folder, LATER, command="build")
        found.append([earlier, later].index(state(folder)))
    assert state(folder) == later
    assert found == sorted(found) and found.count(0) > 10 and found.count(1) > 2


def test_killed_while_restoring_the_next_run_restores(tmp_path):
    for step in range(100):
        earlier = written(folder := tmp_path / str(step))
        assert is_killed(SWAP, folder, 9, "os.rename")
        was_killed = is_killed(RESTORE, folder, step)
        restore(folder)
        assert state(folder) == earlier
        if not was_killed:
            break
    assert step > 10


def test_what_the_user_changed_after_the_kill_is_kept(tmp_path):
    earlier = written(tmp_path)
    assert is_killed(SWAP, tmp_path, 8, "os.rename")
    for name in ("a", "added", "notes"):
        (tmp_path / name).write_text("mine")
    restore(tmp_path)
    assert state(tmp_path) == earlier | dict.fromkeys(["a.edited", "added", "notes"], "mine")


def test_a_run_that_is_still_at_work_is_left_alone(tmp_path):
    with staged(tmp_path) as stage:
        fill(stage, LATER, 2)
        restore(tmp_path)
        assert not is_killed(RESTORE, tmp_path, 1000)
    assert state(tmp_path).keys() == {*LATER, "run.json"}


def test_a_swap_of_version_0_2_is_undone_too(tmp_path):
    earlier = written(tmp_path)
    stage, aside = tmp_path / ".semnet-0123abcd", tmp_path / ".semnet-0123abcd-earlier"
    for hidden in (stage, aside):
        hidden.mkdir()
    fill(stage, LATER, 2)
    for name in earlier:
        (tmp_path / name).rename(aside / name)
    for name in ("a", "added"):
        (stage / name).rename(tmp_path / name)
    restore(tmp_path)
    assert state(tmp_path) == earlier


@pytest.mark.parametrize("stuck", ["z", "a z"])
def test_a_file_that_cannot_be_renamed_is_named_and_nothing_is_lost(tmp_path, monkeypatch, stuck):
    """With "a z", a file that was set aside can't be put back at first either."""
    earlier, move = written(tmp_path), Path.replace

    def locked(source, target):
        if source.name in stuck.split() and (source.name == "z" or target.parent == tmp_path):
            raise PermissionError(errno.EACCES, "In use", str(source))
        return move(source, target)

    with monkeypatch.context() as patch:
        patch.setattr(Path, "replace", locked)
        with pytest.raises(SemnetError, match=rf"\({stuck[0]}\): In use.*open in Excel"):
            written(tmp_path, LATER, 2)
    assert (state(tmp_path) == earlier) == (stuck == "z")
    restore(tmp_path)
    assert state(tmp_path) == earlier


def test_a_real_study_is_rebuilt_repeated_and_followed_after_a_kill(tmp_path):
    options = {"resamples": 0, "formats": "csv", "quiet": True}
    folder = tmp_path / "study"
    files = semnet.build(RECORDS, output=folder, **options).files
    build = f"""{DYING}
import semnet
network = semnet.build({str(RECORDS)!r}, nodes=20, **{options})
sys.addaudithook(die)
network.save(sys.argv[1])"""
    for carry_on in (
        lambda: semnet.rerun(folder / "run.json", tmp_path / "again", quiet=True),
        lambda: semnet.build(RECORDS, like=folder, **options),
        lambda: semnet.build(RECORDS, output=folder, **options),
    ):
        assert is_killed(build, folder, len(files) + 2, "os.rename")
        assert not (folder / "run.json").exists()
        carry_on()
        assert sorted(folder.iterdir()) == sorted(files)
