import json
import re
from itertools import combinations
from pathlib import Path

import pandas as pd
import pytest
from browser import chromium, visit
from changing_corpora import AS_WRITTEN, TOPICS, records, texts
from lxml import etree

import semnet
from semnet.cli import main
from semnet.output.plots.lettering import Label

RECORDS = Path(__file__).parents[2] / "data" / "records.csv"
GEXF = "{http://gexf.net/1.3}"


@pytest.fixture(scope="module")
def study(tmp_path_factory):
    folder = tmp_path_factory.mktemp("compare")
    formats = ["csv", "gexf", "svg", "html", "xlsx"]
    options = {"by": "year", "resamples": 10, "formats": formats, "quiet": True}
    return semnet.compare(RECORDS, output=folder, **options), folder


def test_the_sample_records_tell_their_story(study):
    comparison, folder = study
    assert comparison.groups["documents"].tolist() == [27, 29, 32, 32]
    assert any("16 years are joined into 4 periods" in note for note in comparison.notes)
    bursts = pd.read_csv(folder / "bursts.csv")
    assert bursts.columns[:4].tolist() == ["term", "start", "end", "weight"]
    assert bursts.iloc[0, :3].tolist() == ["generative ai", 2023, 2025]
    assert re.search(
        "grow: .*(language model|artificial intelligence).*in 2022–2025", comparison.summary()
    )
    assert re.search("Themes that vanish: .*web 2.0", comparison.summary())
    assert set(comparison.files) == set(folder.iterdir())


def test_under_links_a_groups_network_is_what_build_gives_for_it_alone(study):
    frame = pd.read_csv(RECORDS)
    options = {"normalize": "lower", "themes": "links", "resamples": 10, "quiet": True}
    alone = semnet.build(frame[frame["year"] >= 2018], **options)
    edges = semnet.compare(frame, by="year", periods=2018, **options).edges
    own = edges[edges["group"] == "2018–2025"].drop(columns="group").reset_index(drop=True)
    pd.testing.assert_frame_equal(own, alone.edges)
    assert (study[0].nodes.groupby("id")[["x", "y"]].nunique() == 1).all(axis=None)


def test_inclusion_is_shared_terms_over_the_smaller_theme():
    found = semnet.compare(RECORDS, by="year", themes="links", resamples=0, quiet=True)
    members = found.nodes.groupby(["group", "community"])["id"].agg(set)
    links = found.flows.dropna(subset=["from_theme", "to_theme"]).to_dict("records")
    assert len(links) > 10
    for link in links:
        one, other = (
            members[link[f"{end}_period"], link[f"{end}_theme"]] for end in ("from", "to")
        )
        assert link["inclusion"] == round(len(one & other) / min(len(one), len(other)), 6)


def test_the_gexf_has_each_node_and_edge_in_its_periods(study):
    comparison, folder = study
    tree = etree.parse(folder / "network.gexf")
    assert tree.find(f"{GEXF}graph").get("mode") == "dynamic"
    for kind, keys in (("node", ["id"]), ("edge", ["source", "target"])):
        written = {
            (f"{spell.get('start')}–{spell.get('end')}", *map(item.get, keys))
            for item in tree.iter(GEXF + kind)
            for spell in item.iter(f"{GEXF}spell")
        }
        table = getattr(comparison, f"{kind}s")
        assert written == set(table[["group", *keys]].itertuples(index=False, name=None))


def test_both_kinds_of_gexf_are_valid(study, shared, tmp_path):
    frame = records(0, ["north <&>", "south"], 60).rename(columns={"year": "region"})
    semnet.compare(frame, by="region", output=tmp_path, formats="gexf", edges=12, **AS_WRITTEN)
    schema = etree.RelaxNG(file=str(shared / "data" / "formats" / "gexf" / "gexf.rng"))
    for folder in (study[1], tmp_path):
        schema.assertValid(etree.parse(folder / "network.gexf"))


def test_no_label_is_cut_off_or_on_another(study):
    for name in ("networks", "differences", "flows", "trends", "bursts", "strategic"):
        figure = study[0].plot(name)
        boxes = [label.get_window_extent().padded(-0.5) for label in figure.findobj(Label)]
        assert all(figure.bbox.contains(*corner) for box in boxes for corner in box.corners()), name
        assert not any(one.overlaps(other) for one, other in combinations(boxes, 2)), name


def test_trends_of_chosen_terms(study):
    labels = study[0].plot("trends", terms=["Open Access"]).findobj(Label)
    assert "open access" in [label.get_text() for label in labels]
    with pytest.raises(semnet.SemnetError, match="no trend for 'zebra'"):
        study[0].plot("trends", terms=["zebra"])


def test_the_report_shows_the_comparison(study):
    with chromium() as browser, visit(browser, study[1] / "report.html") as page:
        assert page.locator("figure img").count() >= 6
        assert page.evaluate("[...document.images].every(image => image.naturalWidth > 0)")
        assert "Kleinberg" in page.inner_text("#methods")
        assert "generative AI" in page.inner_text("#tables")


def test_a_rerun_gives_the_same_tables(tmp_path, capsys):
    first, options = tmp_path / "first", ["--by", "year", "--formats", "csv", "--resamples", "5"]
    assert main(["compare", str(RECORDS), "-o", str(first), *options]) == 0
    assert "120 records in 4 periods" in capsys.readouterr().out
    again = semnet.rerun(first, tmp_path / "again", quiet=True)
    assert again.identical
    assert {"differences.csv", "flows.csv", "bursts.csv", "trends.csv"} < set(again.tables)


def test_small_groups_and_missing_values_are_reported(tmp_path):
    frame = pd.concat([records(0, [1990], 1), records(0, [2001, 2002], 60), records(0, [None], 3)])
    comparison = semnet.compare(frame, by="year", output=tmp_path, formats="html", **AS_WRITTEN)
    assert comparison.groups["nodes"].gt(0).tolist() == [False, True, True]
    assert "Documents left out because they have no year: 3." in comparison.notes
    assert "1990 (1 record; too little for a network)" in comparison.summary()
    assert json.loads((tmp_path / "run.json").read_bytes())["summary"]["without_field"] == 3


def test_groups_may_all_be_too_small(tmp_path):
    frame = pd.DataFrame({"year": [2001, 2002, 2003], "keywords": ["a; b", "a; b", "c; d"]})
    formats = ["csv", "gexf", "html"]
    comparison = semnet.compare(frame, by="year", output=tmp_path, formats=formats, quiet=True)
    assert comparison.nodes.empty and comparison.differences.empty and comparison.flows.empty


def test_without_excerpts_the_report_names_no_file(tmp_path):
    (tmp_path / "in").mkdir()
    for name, topics in (("secret-one", TOPICS[:2]), ("secret-two", TOPICS[2:])):
        text = texts(0, [0], 1, 80, topics=lambda _, own=topics: own)["text"][0]
        (tmp_path / "in" / f"{name}.txt").write_text(text, encoding="utf-8")
    options = {"by": "file", "excerpts": False, "formats": ["html", "svg"], **AS_WRITTEN}
    comparison = semnet.compare(tmp_path / "in", output=tmp_path / "out", **options)
    assert "secret" not in comparison.groups.to_csv()
    assert comparison.bursts is None
    for path in comparison.files:
        assert path.name == "run.json" or b"secret" not in path.read_bytes()


def test_refusals(tmp_path):
    with pytest.raises(semnet.SemnetError, match="--by is missing"):
        semnet.compare(RECORDS)
    with pytest.raises(semnet.SemnetError, match=r"120 groups.*at most 40"):
        semnet.compare(RECORDS, by="title", quiet=True)
    (tmp_path / "differences.csv").write_text("mine")
    with pytest.raises(semnet.SemnetError, match=r"differences\.csv"):
        semnet.compare(RECORDS, by="year", output=tmp_path)
    assert (tmp_path / "differences.csv").read_text() == "mine"


def test_reform_rises_in_the_government_reports(shared):
    path = shared / "data" / "texts" / "zh_government_reports.txt"
    comparison = semnet.compare(path, by="year", resamples=0, quiet=True)
    reform = comparison.trends[comparison.trends["term"] == "改革"].set_index("year")
    assert (
        reform["relative_frequency"].loc[:1978].max()
        < 0.0011
        < reform["relative_frequency"].loc[1980:].min()
    )
    bursts = comparison.bursts.set_index("term")
    assert bursts.loc["四人帮", ["start", "end"]].tolist() == [1978, 1979]
