import json
from pathlib import Path

import networkx as nx
import pandas as pd
import pytest
from command_line import read_csv, semnet_command
from python_calamine import CalamineWorkbook

import semnet

RECORDS = Path(__file__).parents[2] / "data" / "records.csv"
AWKWARD = [
    "=SUM(A1)",
    "-omics",
    "@home",
    "</script><b>",
    "null",
    "nan",
    "NA",
    "none",
    "true",
    "007",
]


@pytest.fixture(scope="module")
def study(tmp_path_factory):
    folder = tmp_path_factory.mktemp("coword")
    assert semnet_command("build", RECORDS, "-o", folder).status == 0
    return folder


def test_records_give_the_tables_and_figures_of_a_coword_paper(study):
    tables = {"nodes", "edges", "communities", "keywords", "frequencies", "records", "merges"}
    tables |= {"documents", "excluded", "by_year", "annual", "timeline", "links", "statistics"}
    tables |= {f"matrix_{name}" for name in ("coword", "ochiai", "dissimilarity")} | {"subthemes"}
    assert {path.stem for path in study.glob("*.csv")} == tables
    assert set(CalamineWorkbook.from_path(study / "study.xlsx").sheet_names) == tables
    assert {path.stem for path in study.glob("*.png")} == {
        "network",
        "strategic",
        "years",
        "dendrogram",
        "annual",
        "timeline",
    }
    assert (study / "vosviewer.json").exists()
    assert len(nx.read_pajek(study / "network.net")) == len(read_csv(study / "nodes.csv"))
    options = json.loads((study / "run.json").read_bytes())["options"]
    assert (options["measure"], options["window"]) == ("cosine", "document")


def test_frequencies_years_and_matrix_equal_a_count_by_hand(study):
    term_of = {row["spelling"]: row["term"] for row in read_csv(study / "merges.csv")}
    records = [
        (
            int(row["year"]),
            {term_of.get(word, word.lower()) for word in row["keywords"].split("; ")},
        )
        for row in read_csv(RECORDS)
    ]
    frequencies = read_csv(study / "frequencies.csv")
    assert {row["id"] for row in frequencies} == set().union(*(own for _, own in records))
    for row in frequencies:
        years = [year for year, own in records if row["id"] in own]
        assert int(row["frequency"]) == len(years)
        assert float(row["mean_year"]) == pytest.approx(sum(years) / len(years), abs=0.006)
    assert float(frequencies[-1]["cumulative_share"]) == 1
    id_of = {row["label"]: row["id"] for row in frequencies}
    for row in read_csv(study / "matrix_coword.csv"):
        term = id_of[row.pop("term")]
        for label, count in row.items():
            assert int(count) == sum({term, id_of[label]} <= own for _, own in records)


def test_suggestions_apply_only_when_passed_back(tmp_path):
    keywords = ["behavior; museums", "behaviour; museum", "behavior; long tail (LT)", "LT; museum"]
    records = pd.DataFrame({"keywords": keywords})
    options = {"min_count": 1, "formats": "csv", "resamples": 0, "quiet": True}
    first = semnet.build(records, output=tmp_path, **options)
    suggested = tmp_path / "thesaurus_suggested.txt"
    lines = suggested.read_text(encoding="utf-8-sig").splitlines()[1:]
    assert lines == ["behaviour\tbehavior\tspelling"]
    second = semnet.build(records, thesaurus=suggested, **options)
    assert set(first.nodes["id"]) - set(second.nodes["id"]) == {"behaviour"}


def test_awkward_keywords_stay_text_in_every_file(tmp_path):
    records = pd.DataFrame({"keywords": ["; ".join(AWKWARD)] * 2})
    network = semnet.build(records, links_per_node=0, quiet=True, output=tmp_path)
    assert sorted(network.nodes["label"]) == sorted(AWKWARD)
    assert sorted(dict(nx.read_gexf(tmp_path / "network.gexf").nodes("label")).values()) == sorted(
        AWKWARD
    )
    nodes, edges = read_csv(tmp_path / "nodes.csv"), read_csv(tmp_path / "edges.csv")
    assert {row["id"] for row in nodes} == {
        row[end] for row in edges for end in ("source", "target")
    }
    assert {row["label"].removeprefix("'") for row in nodes} == set(AWKWARD)
    assert not [row for row in nodes if row["id"][0] in "=-@"]
    sheet = (
        CalamineWorkbook.from_path(tmp_path / "study.xlsx")
        .get_sheet_by_name("nodes", load_merged_cells=False)
        .to_python()
    )
    assert sorted(row[1] for row in sheet[1:]) == sorted(AWKWARD)
    assert "</script><b>" not in (tmp_path / "report.html").read_text(encoding="utf-8")


def test_exports_give_the_independent_counts(shared):
    expected = json.loads((shared / "expected" / "exports.json").read_bytes())
    # Two files are read otherwise on purpose: the readers' tests give the reasons and the counts.
    del expected["_rules"], expected["cnki/custom_scitools.txt"], expected["ris/ovid_asreview.ris"]
    for name, wanted in expected.items():
        # MeSH terms are not the authors', so they answer to another name.
        indexed = wanted["keyword_field"] == "MeSH terms"
        options = [
            "--keyword-field",
            "index_keywords" if indexed else "keywords",
            "--normalize",
            "lower",
            "--keep-duplicates",
        ]
        path = shared / "data" / "exports" / name
        words = semnet_command("ngrams", path, *options)
        if not wanted["with_keywords"]:
            assert words.status == 2, name
            continue
        assert len(words.rows) == wanted["distinct_keywords"], name
        top = [[row["ngram"].removeprefix("'"), int(row["count"])] for row in words.rows[:3]]
        assert top == wanted["top_keywords"], name
        pair = semnet_command(
            "pairs", path, *options, "--measure", "count", "--min-count", "1", "--top", "1"
        ).rows[0]
        assert [pair["source"], pair["target"], int(pair["count"])] == wanted["top_pair"], name


def test_three_formats_of_one_search_give_one_network(shared):
    paths = [
        shared / "data" / "exports" / name
        for name in ("wos_plain/genai.txt", "wos_xls/genai.xls", "bibtex/wos_genai.bib")
    ]
    first, *others = (semnet.build(source, resamples=10, quiet=True) for source in (*paths, paths))
    for other in others:
        assert other.edges.equals(first.edges)
        assert other.nodes.equals(first.nodes)
    together = semnet.read(paths, quiet=True)
    assert (len(together), together.duplicates) == (469, 2 * 469)


def test_abstracts_give_phrases_as_nodes_and_no_publisher():
    abstracts = [
        f"Information retrieval helps with {topic}. Search engines need information retrieval. "
        "We built search engines for libraries. (C) 2021 Quillfeather Press. All rights reserved."
        for topic in ("birds", "ships", "maps", "rivers", "music", "bread")
    ]
    records = pd.DataFrame({"Abstract": abstracts})
    joined = semnet.build(records, resamples=0, quiet=True)
    assert {"information retrieval", "search engine"} <= set(joined.nodes["id"])
    as_built = {"normalize": "lemma", "pos": "content", "stopwords": "builtin", "phrases": True}
    for edge in joined.edges.to_dict("records"):
        lines = semnet.concordance(records, edge["source"], with_=edge["target"], **as_built)
        assert len(lines) == edge["count"]
    apart = set(semnet.build(records, phrases=False, resamples=0, quiet=True).nodes["id"])
    assert {"information", "retrieval"} <= apart
    assert not {"quillfeather", "press", "right"} & apart
