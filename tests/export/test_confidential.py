"""Without excerpts, a marker in any field, heading, file name or option reaches no shared file."""

import base64
import json
import re
import zipfile

import networkx as nx
import pandas as pd
import pytest
from command_line import read_csv, semnet_command

import semnet
from semnet.output.wording.methods import methods_paragraph
from semnet.study.confidential import shared_options

FORMATS = "csv,html,svg,gexf,graphml,xlsx,docx,vosviewer,pajek"
QUICK = {"resamples": 0, "quiet": True}
TOPICS = [
    ("debt;rent;stress", "Debt and rent bring stress to the family."),
    ("sleep;work;shift", "Sleep suffers from work on the night shift."),
]
FIELDS = "id title authors source doi type speaker section link zqheading".split()


def markers(*paths):
    """By file. Archives are unpacked, and so are the figures inside a report."""
    found = {}
    for path in paths:
        parts = [path.name.encode(), path.read_bytes()]
        parts += map(base64.b64decode, re.findall(rb"svg\+xml;base64,([\w+/=]+)", parts[1]))
        parts[1] = re.sub(rb'(base64,|sha256-|"Carried \w+", ")[\w+/=\s]+', b"", parts[1])
        if zipfile.is_zipfile(path):
            with zipfile.ZipFile(path) as archive:
                # Any letters may turn up among a picture's compressed pixels.
                names = (name for name in archive.namelist() if "/media/" not in name)
                parts[1:] = (archive.read(name) for name in names if "thumbnail" not in name)
        if marks := set(re.findall(rb"zq[a-z]{2,}", b" ".join(parts).lower())):
            found[path.name] = {mark.decode() for mark in marks}
    return found


def shared(folder):
    return [path for path in folder.iterdir() if path.name != "run.json"]


@pytest.fixture
def marked(tmp_path):
    """The input, and options that apply to every command."""
    rows = []
    for number in range(48):
        keywords, text = TOPICS[number % 2]
        row = {name: f"zq{name.removeprefix('zq')} {number}" for name in FIELDS}
        row |= {"zqby": f"zqgroup {number % 3}", "year": 2000 + number % 4, "citations": number}
        row |= {"doi": f"10.1/zqdoi{number}"}
        row |= {"zqkeywords": f"{keywords};zqexcluded;zqalias"}
        row["zqtext"] = f"{text} Then came Zqexcluded Smith, and Zqalias. It was {number}."
        rows.append(row)
    frame = pd.DataFrame(rows)
    frame.loc[0, ["zqkeywords", "zqtext"]], frame.loc[1, "zqby"] = "", ""
    (folder := tmp_path / "zqfolder").mkdir()
    pd.concat([frame, frame.tail(1)]).to_csv(folder / "zqfile.csv", index=False)
    lists = {
        "thesaurus": "label\treplace by\nzqalias\tneighbour\nzqunmatched\tzqreplacement\n",
        "drop_records": "zqid 5\nzqnosuchid\n",
        "dictionary": "zqdictionary entry\n",
    }
    for name, text in lists.items():
        (tmp_path / f"zq{name}.txt").write_text(text)
    options = {name: tmp_path / f"zq{name}.txt" for name in lists}
    options["where"] = ["zqheading!=zqheading 7", "authors!~zqwhere", "year>=2000"]
    return folder, options | {"exclude": ["zqexcluded", "zqmistyped"], "id_field": "id"}


def as_text(**more):
    return {"text_field": "zqtext", "keep_references": True, **more}  # Its texts repeat.


KEYWORDS = {"keyword_field": "zqkeywords"}


@pytest.mark.parametrize(
    ("command", "further"),
    [
        ("build", KEYWORDS | {"around": "zqalias"}),
        ("build", as_text(wording="zh")),
        ("build", as_text(token_pattern="zqpattern|[A-Za-z]+", themes="links")),
        ("compare", KEYWORDS | {"by": "zqby"}),
        ("compare", as_text(by=["zqby", "year"], periods=2, themes="links")),
        ("compare", KEYWORDS | {"by": "year"}),
    ],
)
def test_no_marker_leaves_a_study(marked, tmp_path, command, further):
    source, options = marked
    options |= further | QUICK | {"formats": FORMATS}
    make, folder = getattr(semnet, command), tmp_path / "zqoutput"
    result = make(source, output=folder, excerpts=False, **options)
    assert len(shared(folder)) > 15
    assert markers(*shared(folder)) == {}
    assert "zq" not in "".join(table.to_csv() for table in result.tables.values()).lower()
    assert {"zqexcluded", "zqfile"} <= markers(folder / "run.json")["run.json"]

    # Only what names somebody is withheld, so a new table or column must be put on a list.
    plain, lost = make(source, **options).tables, set()
    for name in plain.keys() - {
        "by_source",
        "by_author",
        "theme_leaders",
        "records",
        "most_cited",
        "merges",
    }:
        filled = (
            set(t[name].replace("", None).dropna(axis=1, how="all")) for t in (plain, result.tables)
        )
        lost |= next(filled) - next(filled)
    assert lost <= {*FIELDS, "document", "duplicate_of", "detail", "records", "note"}


def test_with_excerpts_the_markers_are_found(marked, tmp_path):
    source, options = marked
    semnet.build(source, output=tmp_path / "out", formats=FORMATS, **KEYWORDS, **options, **QUICK)
    found = markers(*shared(tmp_path / "out"))
    assert {"zqid", "zqtitle", "zqsource", "zqtype", "zqalias", "zqwhere"} <= set.union(
        *found.values()
    )
    assert "zqauthors" in found["study.xlsx"] and "zqfolder" in found["report.html"]


def test_a_source_is_in_no_file_even_after_an_open_run_in_that_folder(inputs, tmp_path):
    for excerpts in ("--excerpts", "--no-excerpts"):
        command = ["build", inputs / "source_leak.csv", "-o", tmp_path, "--resamples", 0, excerpts]
        assert semnet_command(*command).status == 0
        tables = [*pd.read_excel(tmp_path / "study.xlsx", None, engine="openpyxl").values()]
        content = b"".join(path.read_bytes() for path in tmp_path.iterdir())
        named = [b"Maria Lopez" in content, any("Maria Lopez" in one.to_csv() for one in tables)]
        assert named == [excerpts == "--excerpts"] * 2


def test_an_earlier_confidential_run_leaves_nothing_behind(inputs, tmp_path):
    for formats in ("csv,xlsx", "gexf"):
        files = semnet.build(
            inputs / "source_leak.csv", output=tmp_path, formats=formats, excerpts=False, **QUICK
        ).files
    assert sorted(tmp_path.iterdir()) == sorted(files)


def test_the_attributes_of_an_own_network_stay_behind(tmp_path):
    graph = nx.relabel_nodes(nx.karate_club_graph(), "n{}".format)
    for name, value in (("email", "zqemail"), ("zqsalary", 5), ("seniority", 2)):
        nx.set_node_attributes(graph, value, name)
    nx.set_edge_attributes(graph, "zqremark", "remark")
    nx.write_graphml(graph, path := tmp_path / "zqnetwork.graphml")
    options = {"formats": FORMATS, "exclude": ["zqexcluded"], "size_by": "seniority", "quiet": True}
    for excerpts in (True, False):
        folder = tmp_path / str(excerpts)
        semnet.build(path, output=folder, excerpts=excerpts, **options)
        assert bool(markers(*shared(folder))) == excerpts
        assert read_csv(folder / "nodes.csv")[0]["seniority"] == "2"


def test_the_key_to_numbered_groups_is_in_run_json(marked, tmp_path):
    options = KEYWORDS | QUICK | {"formats": "csv", "excerpts": False}
    semnet.compare(marked[0], output=tmp_path / "out", by="zqby", **options)
    summary = json.loads((tmp_path / "out" / "run.json").read_bytes())["summary"]
    assert summary["group_names"] == {f"Group {at + 1}": f"zqgroup {at}" for at in range(3)}


def test_safe_notes_types_and_choices_still_go_out():
    frame = pd.DataFrame({"text": "Old books smell.", "type": ["Review", "Letter to Ann"]})
    options = {
        "communities": "louvain",
        "layout": "spring",
        "measure": "cosine",
        "window": "sentence",
    }
    options |= {"normalize": "stem", "stopwords": "none", "pos": "noun,adj", "themes": "links"}
    built = semnet.build(frame, excerpts=False, keep_duplicates=True, **options, **QUICK)
    assert built.documents["type"].tolist() == ["Review", "other"]
    facts = built.facts
    assert methods_paragraph(shared_options(built.options), facts, built.graph) == (
        methods_paragraph(built.options, facts, built.graph)
    )
    short = semnet.build(
        ["Old books smell. Dusty shelves hold maps. " * 40], excerpts=False, **QUICK
    )
    page = short._repr_html_()
    assert "Key phrases are single nodes" in page
    assert short.notes[0] == "Read 1 text." and "Read 1 text" not in page


@pytest.mark.parametrize(
    "command",
    [
        "sweep --windows 2,5 --measures llr,count -o {out}",
        "keywords --by zqby --plot {out}/cloud.svg -o {out}/table.xlsx",
        "keywords --per-document --plot {out}/bars.svg -o {out}/table.csv",
        "crosstab --by zqby --plot {out}/heat.svg -o {out}/table.md",
        "matrix --kind tfidf -o {out}/table.mtx",
    ],
)
def test_no_marker_leaves_the_other_commands(marked, tmp_path, command):
    source, options = marked
    given = [source, "--text-field", "zqtext", "--id-field", "id", "--exclude", "zqexcluded"]
    given += ["--thesaurus", options["thesaurus"], "--where", options["where"][0]]
    given += ["--keep-references"]
    for excerpts in ("--excerpts", "--no-excerpts"):
        folder = tmp_path / excerpts
        outcome = semnet_command(*(w.format(out=folder) for w in command.split()), *given, excerpts)
        assert outcome.status == 0, outcome.err
        assert bool(markers(*shared(folder))) == (excerpts == "--excerpts")
    assert ("Group 1 = zqgroup 0" in outcome.err) == ("--by" in command)
