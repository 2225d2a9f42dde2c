"""The docs, the example and the shape of the package."""

import ast
import re
import shlex
import shutil
from dataclasses import fields
from pathlib import Path

import nbformat
import pytest
from command_line import semnet_command
from nbclient import NotebookClient

from semnet.messages import as_flag as flag
from semnet.options import Options
from tools.write_typed_options import TARGET, typed_options

ROOT = Path(__file__).parents[1]
PAGES = [*ROOT.glob("*.md"), *(ROOT / "docs").glob("*.md")]
STAGES = """version errors messages progress options ownership names readers text batches counting
terms meaning keyphrases bibliography network themes layout comparison briefing study kinds
results output plots pipeline folder app cli""".split()


def test_imports_run_one_way():
    """But for types, and for a result's methods that hand it to the output or the pipeline."""
    backwards = []
    for path in (ROOT / "semnet").rglob("*.py"):
        stage = path.relative_to(ROOT / "semnet").parts[0].removesuffix(".py")
        if stage.startswith("__"):
            continue
        module = ast.parse(path.read_bytes())
        code = [node for node in module.body if "TYPE_CHECKING:" not in ast.unparse(node)[:20]]
        nodes = code if stage == "results" else [one for node in code for one in ast.walk(node)]
        for node in nodes:
            if isinstance(node, ast.ImportFrom) and node.module.split(".")[0] == "semnet":
                imported = [*node.module.split("."), node.names[0].name][1]
                if imported in STAGES and STAGES.index(imported) > STAGES.index(stage):
                    backwards.append((path.name, node.module))
    assert backwards == []


def test_every_option_is_documented():
    page = (ROOT / "docs" / "options.md").read_text(encoding="utf-8")
    assert [one.name for one in fields(Options) if f"`{flag(one.name)}" not in page] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        path = page.parent / target if target else page
        assert path.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", path.read_text("utf-8"), re.MULTILINE)
            assert anchor in [
                re.sub(r"[^\w -]", "", one.lower()).replace(" ", "-") for one in headings
            ]


@pytest.mark.parametrize(
    "name",
    [
        "README.md",
        "docs/tables.md",
        "docs/python.md",
        "docs/coword.md",
        "docs/survey.md",
        "docs/own-network.md",
        "docs/compare.md",
        "docs/themes.md",
        "docs/brief.md",
    ],
)
def test_the_examples_on_the_samples_run(name, tmp_path, monkeypatch):
    shutil.copytree(ROOT / "data", tmp_path / "data")
    monkeypatch.chdir(tmp_path)
    page = (ROOT / name).read_text(encoding="utf-8")
    commands = re.findall(r"^semnet (\w+ data/[^#\n]*)", page, re.MULTILINE)
    programs = re.findall(r"```python\n(.*?)```", page, re.DOTALL)
    assert commands or programs
    for command in commands:
        outcome = semnet_command(*shlex.split(command))
        assert outcome.status == 0, outcome.err
        assert " -o " in command or outcome.rows, command
    for program in programs:
        exec(program, {})


def test_the_notebook_runs_and_shows_the_picture_and_the_report():
    notebook = nbformat.read(ROOT / "examples" / "tables_to_network.ipynb", as_version=4)
    NotebookClient(notebook, resources={"metadata": {"path": ROOT / "examples"}}).execute()
    picture, _, report = notebook.cells[-3:]
    assert "image/png" in picture.outputs[-1]["data"]
    assert "<iframe" in report.outputs[-1]["data"]["text/html"]


def test_the_typed_options_follow_the_declarations():
    """If this fails, run: python -m tools.write_typed_options"""
    assert TARGET.read_text("utf-8") == typed_options()


def test_no_stage_takes_the_options_of_all():
    stages = STAGES[STAGES.index("readers") : STAGES.index("study")]
    takers = [
        path.name
        for stage in stages
        for path in (ROOT / "semnet" / stage).rglob("*.py")
        if re.search(r"\bOptions\b", path.read_text("utf-8"))
    ]
    assert takers == []
