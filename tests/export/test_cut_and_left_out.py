"""What a file or figure shortens or leaves out, it owns up to, and a label stays text."""

import csv
import json

import pandas as pd

import semnet
from semnet.output.plots.lettering import Label

QUICK = {"resamples": 0, "quiet": True}


def test_a_formula_is_text_in_the_map_file_and_unchanged_in_json(tmp_path):
    frame = pd.DataFrame({"keywords": ["=1+1;@home;maps", "=1+1;maps", "@home;maps"]})
    semnet.build(frame, output=tmp_path, formats="csv,vosviewer", **QUICK)
    with (tmp_path / "vosviewer_map.txt").open(encoding="utf-8-sig", newline="") as file:
        labels = {row["label"] for row in csv.DictReader(file, delimiter="\t")}
    assert labels == {"'=1+1", "'@home", "maps"}
    items = json.loads((tmp_path / "vosviewer.json").read_bytes())["network"]["items"]
    assert {item["label"] for item in items} == {"=1+1", "@home", "maps"}


def test_a_crowded_heat_map_says_that_not_every_group_is_named(tmp_path):
    rooms = [f"room{number}" for number in range(90)]
    frame = pd.DataFrame({"room": rooms, "keywords": ["maps;books", "maps;films"] * 45})
    semnet.crosstab(frame, by="room", plot=tmp_path / "heat.svg", quiet=True)
    assert "room to name only one group in 2" in (tmp_path / "heat.svg").read_text("utf-8")


def test_the_flows_name_a_period_that_has_no_network():
    rows = [(year, words) for year in (2001, 2003) for words in ("a1;a2;a3", "b1;b2;b3") * 4]
    frame = pd.DataFrame([*rows, (2002, "lonely")], columns=["year", "keywords"])
    figure = semnet.compare(frame, by="year", themes="links", **QUICK).plot("flows")
    text = " ".join(" ".join(label.get_text() for label in figure.findobj(Label)).split())
    assert "Too little for a network: 2002." in text


def test_a_title_that_is_cut_ends_in_an_ellipsis_and_is_still_screened_whole():
    titles = ["maps " * 599 + "atlas", "An atlas", "Of globes"]
    frame = pd.DataFrame({"title": titles, "keywords": ["maps;books", "maps;films", "maps;art"]})
    found = semnet.build(frame, where="title~atlas", min_count=1, **QUICK).documents["title"]
    assert found.tolist() == [titles[0][:999] + "…", "An atlas"]
