"""Which records a comparison counts, how fields are crossed, and whom it never names."""

import html
import re
from pathlib import Path

import pandas as pd
import pytest
from command_line import read_csv, semnet_command

import semnet

RECORDS = Path(__file__).parents[2] / "data" / "records.csv"
QUICK = {"resamples": 0, "quiet": True}


def answers():
    topics = ["nurses were kind in the clean ward", "parking is costly near the bus stop"]
    rows = [
        (f"The {topics[number % 2]}.", dept, gender, f"SECRET {gender}")
        for dept, size in (("law", 4), ("art", 6))
        for gender in "fm"
        for number in range(size)
    ]
    return pd.DataFrame(rows, columns=["text", "dept", "gender", "who"])


def test_two_fields_are_crossed(tmp_path):
    answers().to_csv(tmp_path / "answers.csv", index=False)
    by = ["--by", "dept", "--by", "gender"]
    arguments = [tmp_path / "answers.csv", *by, "--resamples", 0, "--formats", "csv"]
    assert semnet_command("compare", *arguments, "-o", tmp_path / "out").status == 0
    sizes = {row["group"]: row["documents"] for row in read_csv(tmp_path / "out" / "groups.csv")}
    assert sizes == {"art / f": "6", "art / m": "6", "law / f": "4", "law / m": "4"}
    rows = semnet_command("keywords", tmp_path / "answers.csv", *by).rows
    assert {row["group"] for row in rows} == set(sizes)


def test_periods_can_be_crossed_with_another_field():
    frame = answers().assign(year=[2001, 2002, 2003, 2004] * 5)
    found = semnet.compare(frame, by=["dept", "year"], periods=[2003], **QUICK)
    assert found.groups["group"].tolist()[:2] == ["art / 2001–2002", "art / 2003–2004"]


@pytest.mark.parametrize("values", [["a", "A", ""], ["2001", "2001", "2001"]])
def test_one_group_is_refused(values):
    frame = pd.DataFrame({"text": "The nurses were kind.", "wave": values})
    with pytest.raises(semnet.SemnetError, match=f"only one group, '(?i:{values[0]})'"):
        semnet.compare(frame, by="wave", **QUICK)


def leaks(folder):
    shared = [path for path in folder.iterdir() if path.name != "run.json"]
    assert {".svg", ".gexf", ".graphml", ".html"} <= {path.suffix for path in shared}
    return [path.name for path in shared if b"SECRET" in path.read_bytes()]


@pytest.mark.parametrize("excerpts", ["--excerpts", "--no-excerpts"])
def test_speakers_are_named_only_with_excerpts(inputs, tmp_path, excerpts):
    fields = ["--text-field", "text", "--id-field", "speaker", "--by", "speaker"]
    options = ["--resamples", 0, "--formats", "svg,gexf,graphml,html,csv", excerpts]
    outcome = semnet_command(
        "compare", inputs / "confidential.csv", "-o", tmp_path, *fields, *options
    )
    assert outcome.status == 0, outcome.err
    assert bool(leaks(tmp_path)) == (excerpts == "--excerpts")
    assert "SECRET" in (tmp_path / "run.json").read_text("utf-8")


def test_without_excerpts_only_fields_known_to_be_impersonal_name_their_groups():
    def names(by):
        return semnet.compare(answers(), by=by, excerpts=False, **QUICK).groups["group"].tolist()

    assert names("dept") == ["art", "law"]
    assert names("who") == ["Group 1", "Group 2"]
    assert names(["dept", "who"]) == [f"Group {number}" for number in range(1, 5)]


def test_every_record_is_analysed_or_excluded(tmp_path):
    frame = pd.read_csv(RECORDS, dtype=str).assign(author="Roe, A")
    frame.loc[:2, "keywords"], frame.loc[3:4, "year"] = None, None
    frame = pd.concat([frame, frame.tail(1)])
    found = semnet.compare(
        frame, by="year", periods=2, output=tmp_path, formats="csv,html", **QUICK
    )
    reasons = found.excluded["reason"].value_counts().to_dict()
    assert reasons == {"no keywords": 3, "no year": 2, "duplicate": 1}
    assert len(read_csv(tmp_path / "excluded.csv")) == 6
    assert found.groups["documents"].sum() == 115
    assert found.summary().startswith("115 records (of 121 read;")
    page = html.unescape((tmp_path / "report.html").read_text("utf-8"))
    assert "Of 121 records, we left out 1 duplicate, 3 without keywords and 2 without year." in page
    assert "the keywords of 115 records" in page


def test_the_periods_of_a_real_export_add_up_to_the_records_analysed(shared):
    path = shared / "data" / "exports" / "scopus_csv" / "old_absorptive.csv"
    page = html.unescape(html.unescape(semnet.compare(path, by="year", **QUICK)._repr_html_()))
    periods = re.search(r"periods \((.*?)\)\.", page)[1]
    assert sum(map(int, re.findall(r": (\d+)", periods))) == 105
    assert "the keywords of 105 records" in page
