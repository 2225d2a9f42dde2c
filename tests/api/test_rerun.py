import json
import shutil
from pathlib import Path

import pytest
from command_line import semnet_command

import semnet
from semnet.output.run_file import portable

DATA = Path(__file__).parents[2] / "data"
STORED = Path(__file__).parents[1] / "stored"


@pytest.fixture
def project(tmp_path):
    """A study with its texts and word list, moved after it was built."""
    first = tmp_path / "first"
    shutil.copytree(DATA / "libraries_en", first / "texts")
    (first / "stop.txt").write_text("the\nlibrary\n")
    options = {"stopwords": first / "stop.txt", "window": 3, "resamples": 5, "formats": "csv"}
    semnet.build(first / "texts", output=first / "study", quiet=True, **options)
    (tmp_path / "elsewhere").mkdir()
    return first.rename(tmp_path / "elsewhere" / "moved")


def rerun(project, *arguments):
    return semnet_command(
        "rerun", project / "study" / "run.json", "-o", project / "again", *arguments
    )


def edit_run(project, change):
    path = project / "study" / "run.json"
    run = json.loads(path.read_bytes())
    change(run)
    path.write_text(json.dumps(run))


def test_a_moved_study_gives_the_same_bytes(project, tmp_path):
    assert tmp_path.name not in (project / "study" / "run.json").read_text(encoding="utf-8")
    outcome = rerun(project)
    assert outcome.status == 0
    assert "identical" in outcome.out
    for table in (project / "study").glob("*.csv"):
        assert table.read_bytes() == (project / "again" / table.name).read_bytes()


def test_every_change_is_named(project):
    changed, removed = sorted((project / "texts").iterdir())[:2]
    changed.write_text("Quite another text.")
    removed.unlink()
    (project / "texts" / "extra.txt").write_text("One more text.")
    (project / "stop.txt").write_text("the\n")
    edit_run(project, lambda run: run["versions"].update(igraph="0.1"))
    outcome = rerun(project)
    assert outcome.status == 1
    for told in (
        "differ",
        f"{changed.name} has changed",
        f"{removed.name} is missing",
        "extra.txt is new",
        "stop.txt has changed",
        "igraph has changed: 0.1",
    ):
        assert told in outcome.out


def test_input_that_has_moved_away_can_be_named(project):
    texts = (project / "texts").rename(project / "renamed")
    outcome = rerun(project)
    assert outcome.status == 2
    assert "--input" in outcome.err
    assert rerun(project, "--input", texts).status == 0


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"format": 3}, "newer semnet"),
        ({"command": "rerun"}, "damaged"),
        ({"options": None}, "damaged"),
        ({"inputs": [1]}, "damaged"),
    ],
)
def test_a_run_that_cannot_be_read_is_refused(project, change, cause):
    edit_run(project, lambda run: run.update(change))
    outcome = rerun(project)
    assert outcome.status == 2
    assert cause in outcome.err


def test_a_stored_scheduler_or_config_is_not_followed(project):
    edit_run(
        project, lambda run: run["options"].update(scheduler="not an address", config="absent.toml")
    )
    assert rerun(project).status == 0


def test_a_path_never_spells_out_the_home_directory(tmp_path, monkeypatch):
    home = tmp_path / "users" / "someone"
    monkeypatch.setattr(Path, "home", lambda: home)
    assert portable(home / "texts" / "a.txt", tmp_path / "out") == "~/texts/a.txt"
    assert portable(home / "texts" / "a.txt", home / "out") == "../texts/a.txt"


@pytest.mark.parametrize("command", ["build", "compare", "sweep"])
def test_a_study_of_the_first_release_reruns_and_says_that_the_release_differs(command, tmp_path):
    stored = STORED / f"0.1-{command}" / "run.json"
    before = json.loads(stored.read_bytes())
    assert before["format"] == 1
    again = semnet.rerun(stored, tmp_path, quiet=True)
    after = json.loads((tmp_path / "run.json").read_bytes())
    # Communities are now found on all links, so only the material and the nodes must be the same.
    same = before["summary"].keys() - {"edges", "communities", "modularity"}
    assert {key: after["summary"][key] for key in same} == {k: before["summary"][k] for k in same}
    assert not [change for change in again.changes if "version" not in change]
    assert {name for name in before["outputs"] if name.endswith(".csv")} <= after["outputs"].keys()
    assert f"semnet has changed: 0.1.0, now {semnet.__version__}" in again.summary()


def test_a_config_file_of_the_first_release_applies():
    options = semnet.compare(
        DATA / "records.csv", config=STORED / "config.toml", resamples=0
    ).options
    assert (options.nodes, options.by, options.periods) == (40, ("year",), (2,))
    assert Path(options.thesaurus) == STORED / "thesaurus.txt"


def test_the_versions_of_the_readers_are_stored(project):
    stored = json.loads((project / "study" / "run.json").read_bytes())["versions"]
    assert {"pypdfium2", "python-calamine", "markdown-it-py", "chardet"} <= stored.keys()
    assert "pytest" not in stored
