"""The recipes of CONTRIBUTING.md work as they stand there."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

from command_line import read_csv

ROOT = Path(__file__).parents[1]


def insert_after(path, opening, line):
    before, found, after = path.read_text("utf-8").partition(opening)
    assert found
    path.write_text(f"{before}{found}    {line}{after}", "utf-8")


def test_a_measure_and_a_format_are_each_one_piece_of_code_and_one_line(tmp_path):
    page = (ROOT / "CONTRIBUTING.md").read_text("utf-8")
    blocks = re.findall(r"```(?:python|text)\n(.*?)```", page, re.DOTALL)
    formula, measure_line, reader, format_line = blocks[:4]
    package = shutil.copytree(ROOT / "semnet", tmp_path / "semnet")
    with (package / "counting" / "measures.py").open("a", encoding="utf-8") as file:
        file.write(formula)
    insert_after(package / "options" / "network.py", "MEASURES = {\n", measure_line)
    formats = package / "readers" / "formats"
    (formats / "cards.py").write_text(reader, "utf-8")
    insert_after(formats / "recognition.py", "formats import (\n", "cards,\n")
    insert_after(formats / "recognition.py", "_TEXT_FORMATS = (\n", format_line)

    lists = [
        "soil; maize",
        "soil; maize",
        "soil; maize; rain",
        "soil; rain",
        "rain; flood",
        "maize",
    ]
    cards = (f"CARD Paper {number} => {keywords}\n" for number, keywords in enumerate(lists))
    (tmp_path / "cards.txt").write_text("".join(cards))
    command = ["build", "cards.txt", "-o", "out", "--measure", "simpson", "--formats", "csv,html"]
    done = subprocess.run(
        [sys.executable, "-m", "semnet", *command], cwd=tmp_path, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    assert "index cards" in done.stderr
    edges = read_csv(tmp_path / "out" / "edges.csv")
    assert {(edge["source"], edge["target"]): edge["weight"] for edge in edges}[
        "maize", "soil"
    ] == "0.75"
    assert "Simpson coefficient" in (tmp_path / "out" / "report.html").read_text("utf-8")


def test_a_kind_of_item_and_a_kind_of_link_are_each_one_file_and_one_line(tmp_path):
    page = (ROOT / "CONTRIBUTING.md").read_text("utf-8")
    items, links = re.findall(r"```(?:python|text)\n(.*?)```", page, re.DOTALL)[4:]
    package = shutil.copytree(ROOT / "semnet", tmp_path / "semnet")
    for code, module, name, chooser, table in (
        (items, "items.stops", "Stops", "opening.py", "type[Items], ...] = (\n"),
        (links, "links.route", "NextStop", "networks.py", "type[Cooccurrences], ...] = (\n"),
    ):
        (package / "kinds" / f"{module.replace('.', '/')}.py").write_text(code, "utf-8")
        path = package / "pipeline" / chooser
        insert_after(path, table, f"{name},\n")
        line = f"from semnet.kinds.{module} import {name}\n"
        path.write_text(path.read_text("utf-8").replace("from semnet.", line + "from semnet.", 1))

    routes = ["Wells; Well; Bath", "Wells; Well; Bath", "Bath; Well; Wells"]
    (tmp_path / "a.csv").write_text("\n".join(["id,route", *map("{},{}".format, "123", routes)]))
    command = "build a.csv -o out --keyword-field route --formats csv,html".split()
    done = subprocess.run(
        [sys.executable, "-m", "semnet", *command], cwd=tmp_path, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    edges = read_csv(tmp_path / "out" / "edges.csv")
    pairs = {(edge["source"], edge["target"]): edge["count"] for edge in edges}
    assert pairs == {("bath", "well"): "3", ("well", "wells"): "3"}
    report = (tmp_path / "out" / "report.html").read_text("utf-8")
    assert "Stops were taken as written" in report and "followed each other" in report
