"""The command line and the workbench use only public names, so Python can do all they do."""

import ast
import io
import json
import zipfile
from pathlib import Path

import pandas as pd
import pytest

import semnet
import semnet.folder

PACKAGE = Path(semnet.__file__).parent
FRONT_ENDS = sorted([*PACKAGE.glob("app/*.py"), *PACKAGE.glob("cli/*.py")])
NODES = [
    (path.name, node) for path in FRONT_ENDS for node in ast.walk(ast.parse(path.read_bytes()))
]
RECORDS = pd.DataFrame(
    {
        "title": [f"Paper {n}" for n in range(12)],
        "year": [2020] * 8 + [2021] * 4,
        "keywords": ["open access; journals; fees"] * 6 + ["metadata; catalogues; journals"] * 6,
    }
)


def is_public(name):
    match name.split("."):
        case ["semnet", "app" | "cli" | "messages" | "options" | "progress", *rest]:
            return not any(part.startswith("_") for part in rest)
        case ["semnet", "folder", last]:
            return last in semnet.folder.__all__
        case ["semnet", last]:
            return last in semnet.__all__
        case ["semnet", _, *_]:
            return False
    return True


def test_they_import_only_public_names():
    imported = [
        f"{node.module}.{one.name}" if isinstance(node, ast.ImportFrom) else one.name
        for _, node in NODES
        if isinstance(node, ast.Import | ast.ImportFrom)
        for one in node.names
    ]
    assert "semnet.folder.StudyFolder" in imported
    assert [name for name in imported if not is_public(name)] == []


def test_they_reach_into_no_result():
    reaching = [
        f"{file}: {ast.unparse(node)}"
        for file, node in NODES
        if isinstance(node, ast.Attribute) and ast.unparse(node.value) != "self"
        if not node.attr.startswith("__")
        if node.attr in ("link_source", "memory", "request")
        or (node.attr == "study" and "network" in ast.unparse(node))
        # These two are public names of a named tuple.
        or (node.attr.startswith("_") and node.attr not in ("_replace", "_asdict"))
    ]
    assert reaching == []


def test_every_public_name_is_documented():
    page = (PACKAGE.parent / "docs" / "python.md").read_text("utf-8")
    names = {*semnet.__all__, *semnet.folder.__all__} - {"__version__"}
    assert sorted(name for name in names if name.lower() not in page.lower()) == []


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    RECORDS.to_csv(path := tmp_path_factory.mktemp("records") / "records.csv", index=False)
    return semnet.Source(path)


@pytest.fixture(scope="module")
def network(source):
    return semnet.build(source, resamples=0, themes="links", where="year=2020", quiet=True)


def test_what_lies_behind_a_network(source, network):
    terms = network.vocabulary
    journals, fees = terms.find("Journals"), terms.find("fees")
    assert len(terms) == 5 and terms.find("zebra") is None
    assert len(terms.passages(journals)) == 8 and len(terms.link_passages(fees, journals)) == 6
    assert network.value_counts("year") == {"2020": 8, "2021": 4}
    screened = network.all_records.query("reason != ''")["document"]
    assert len(screened) == 4 and network.record(screened.iloc[0])[0]["year"] == "2021"
    tried = semnet.vocabulary(source, concepts={"Money": ["fee*"]}, quiet=True)
    assert tried.concepts == {"Money": 6} and "year" in source.fields()


def test_single_files_are_those_of_the_folder(network, tmp_path):
    network.save(tmp_path)
    for name in ("nodes.csv", "network.gexf", "network.svg"):
        assert network.file(name) == (tmp_path / name).read_bytes(), name
    pajek = zipfile.ZipFile(io.BytesIO(network.file("pajek.zip")))
    assert pajek.read("network.net") == (tmp_path / "network.net").read_bytes()
    with pytest.raises(semnet.SemnetError, match="no file called"):
        network.file("report.doc")


def test_a_recorded_study_reruns(network, tmp_path):
    semnet.folder.StudyFolder(tmp_path / "study").record(network, resamples=5)
    assert json.loads((tmp_path / "study" / "run.json").read_bytes())["options"]["resamples"] == 5
    assert semnet.rerun(tmp_path / "study", tmp_path / "again", quiet=True).identical
