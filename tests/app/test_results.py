"""The workbench's tables, suggestions, keywords and themes, through its server."""

import io
import json
import re

import pandas as pd
import pytest
from page_words import CODE, web_of_science
from workbench_server import DATA, Refused

from semnet.app.headings import TABLES, VALUES

HAN = re.compile("[一-鿿]")
IN_LATIN_LETTERS = ("PageRank", "DOI", "PMI", "QAP r", "QAP p")


@pytest.fixture(scope="module")
def export(server):
    """The tests that use it come first, as the later ones open other studies."""
    options = {"where": ["type!=Editorial"], "resamples": 10, "nodes": 40}
    assert server.upload({"savedrecs.txt": web_of_science()}, options=options)
    return server


def table(server, command, name, options=None, **query):
    path, options = f"study/exhibits/{command}/rows/{name}", json.dumps(options or {})
    page = server.ask(path, options=options, count=2000, **query)
    page["rows"] = [dict(zip(page["columns"], row, strict=True)) for row in page["rows"]]
    return page


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("build", {}),
        ("compare", {"by": "year", "periods": 2}),
        ("crosstab", {"by": "LA"}),
        ("keywords", {"by": "LA"}),
    ],
)
def test_every_column_and_coded_value_is_in_the_page_s_language(export, command, options):
    found = export.ask(f"study/exhibits/{command}", options=json.dumps(options))
    assert found["tables"].keys() <= TABLES.keys()
    assert [note for note in found["notes"] if CODE.search(note)] == []
    for name in filter(found["tables"].get, found["tables"]):
        english, chinese = (
            table(export, command, name, options, language=code) for code in ("en", "zh")
        )
        columns = english["columns"][: 1 if name.startswith("matrix") else None]
        for at, column in enumerate(columns):
            (word, meaning), (chinese_word, chinese_meaning) = (
                page["headings"][at] for page in (english, chinese)
            )
            assert word and meaning and not CODE.search(word + " " + meaning), (name, column)
            assert HAN.search(chinese_word) or word in IN_LATIN_LETTERS, (name, column)
            assert HAN.search(chinese_meaning), (name, column)
            if column in (*VALUES, "statistic", "meaning", "note"):
                cells = {row[column] for row in chinese["rows"]} - {"", None}
                assert all(map(HAN.search, cells)), (name, column, cells)
        headings = [word for word, _ in english["headings"]]
        assert len(set(headings)) == len(headings), name


def test_notes_and_reasons_are_in_words(export):
    for code in ("en", "zh"):
        study = export.ask("study", language=code)
        assert [
            text
            for text in study["notes"] + study["advice"]
            if CODE.search(text.replace("savedrecs.txt", ""))
        ] == []
    rows = table(export, "build", "excluded")["rows"]
    reasons = {(row["reason"], row["detail"]) for row in rows}
    assert ("Fails a condition", "Type is Editorial") in reasons
    assert ("Duplicate", "the same accession number") in reasons
    assert table(export, "build", "excluded", search="is editorial")["total"] == 6
    file = export.fetch("study/exhibits/build/files/excluded.csv").decode()
    assert "screened,,not type!=Editorial" in file
    with pytest.raises(Refused, match="“Only around this term”") as refusal:
        export.edit("options", changes={"around": "zebra"})
    assert not CODE.search(str(refusal.value))


def test_a_table_is_searched_by_its_numbers(export):
    years = table(export, "build", "by_year", search="2015")["rows"]
    assert [row["year"] for row in years] == [2015]


def test_fields_that_make_groups_come_first_by_their_names(export):
    study = export.ask("study")
    groups = [field["groups"] for field in study["fieldUses"]]
    assert groups == sorted(groups, reverse=True)
    uses = {field["name"]: field for field in study["fieldUses"]}
    assert uses["LA"]["groups"] and uses["PG"]["numeric"] and not uses["PT"]["groups"]
    assert study["fieldNames"]["LA"] == "Language" and not {"GA", "UT"} & uses.keys()


def test_the_report_of_the_workbench_names_no_option(export):
    written = (export.written() / "report.html").read_text("utf-8")
    assert written == export.fetch("study/exhibits/build/files/report.html").decode()
    text = re.sub(r"<(script|style).*?</\1>|<[^>]*>", " ", written, flags=re.DOTALL)
    assert "untick “With passages”" in text and not re.search(r"--[a-z]|\.csv", text)


def test_a_theme_s_passages_have_each_record_once(export):
    pages = [export.ask("study/passages", theme=1)]
    while pages[-1]["next"] < pages[-1]["total"]:
        pages.append(export.ask("study/passages", theme=1, start=pages[-1]["next"]))
    passages = [passage for page in pages for passage in page["passages"]]
    assert len({one["document"] for one in passages}) == len(passages) == pages[0]["documents"]
    assert max(len(one["marks"]) for one in passages) > 1


def themes(server):
    found = server.ask("study")["network"]["themes"]
    return set(zip(found["community"], found["label"], found["color"], strict=True))


def test_a_theme_has_one_name_and_colour(export):
    export.edit("options", changes={"nodes": 25})
    before = themes(export)
    options = json.dumps({"by": "year", "periods": 2})
    file = export.fetch("study/exhibits/compare/files/themes.csv", options=options)
    compared = pd.read_csv(io.BytesIO(file))[["community", "label", "color"]]
    assert set(compared.itertuples(index=False, name=None)) == before
    for changes in ({"resolution": 0.3}, {"resolution": 2}, {"resolution": 1}):
        export.edit("options", changes=changes)
    assert themes(export) == before
    for changes in ({"around": "open access"}, {"around": None}):
        export.edit("options", changes=changes)
    assert themes(export) == before


def test_suggestions_have_counts_and_a_rejected_one_can_be_taken_back(server):
    lists = ["indoor localization; radio"] * 3 + ["indoor positioning; radio; maps"] * 5
    lines = ["title,keywords", *(f"Paper {at},{words}" for at, words in enumerate(lists))]
    assert server.upload({"a.csv": "\n".join(lines).encode()})
    [row] = server.rows("suggestions")
    assert (row["label_count"], row["replacement_count"]) == (3, 5)
    assert server.ask("study/passages", term=row["label_id"])["total"] == 3
    server.edit("reject", labels=[row["label"]])
    assert (server.rows("suggestions"), server.rows("rejected")) == ([], [row])
    server.edit("reconsider", labels=[row["label"]])
    assert (server.rows("suggestions"), server.rows("rejected")) == ([row], [])


def test_an_imported_list_comes_with_its_notes(server):
    content = b"maps,charts,plans\nradio,wireless,rf\n"
    study = server.ask("study/lists/thesaurus", "PUT", content, name="mine.csv")
    assert "“Thesaurus”: what stands in column 3" in " ".join(study["imported"])


def test_any_keyword_can_be_dropped(server):
    files = {path.name: path.read_bytes() for path in (DATA / "libraries_en").iterdir()}
    assert server.upload(files, options={"phrases": False, "resamples": 0})

    def keywords():
        return [row["keyword"] for row in table(server, "keywords", "keywords")["rows"]]

    before = keywords()
    dropped = [next(one for one in before if (" " in one) == is_phrase) for is_phrase in (1, 0)]
    for keyword in dropped:
        server.edit("drop_keyword", keyword=keyword)
    assert not {*dropped} & {*keywords()} and len({*before} & {*keywords()}) > 10
    assert len(server.rows("edits")) == 2


def test_themes_are_joined_by_the_names_that_a_chinese_page_shows(server):
    assert server.upload({"savedrecs.txt": web_of_science()}, options={"resamples": 0})
    network = server.ask("study", language="zh")["network"]
    assert {"solid", "near-duplicates", "{count:,} record"} <= network["words"].keys()
    names = network["themes"]["label"]
    rows = table(server, "build", "communities", language="zh")["rows"]
    assert "、" in names[0] and [row["label"] for row in rows] == names
    term = network["nodes"]["id"][network["nodes"]["community"].index(2)]
    server.edit("name_theme", term=term, name=names[0])
    joined = server.ask("study", language="zh")["network"]["themes"]["label"]
    assert sorted(joined) == sorted([names[0], *names[2:]])
