"""Edits on a real server, checked against counts made here and against the library."""

import csv
import json
import re

import pandas as pd
import pytest
from workbench_server import DATA, Refused

import semnet
from semnet.app.listings import page_of

RECORDS = list(csv.DictReader((DATA / "records.csv").read_text("utf-8-sig").splitlines()))
TEXTS = [path.read_text("utf-8") for path in (DATA / "libraries_en").iterdir()]
ESSAYS = " ".join(TEXTS)


def records_with(pattern):
    return {
        record["id"]
        for record in RECORDS
        if any(re.fullmatch(pattern, word.strip(), re.I) for word in record["keywords"].split(";"))
    }


def counts(server):
    return {row["id"]: row["frequency"] for row in server.rows("terms")}


def places(study):
    nodes = study["network"]["nodes"]
    return {id: complex(x, y) for id, x, y in zip(nodes["id"], nodes["x"], nodes["y"], strict=True)}


@pytest.fixture(scope="module")
def opened():
    return {}


def at_first_step(server, opened, sample):
    if opened.get("sample") != sample:
        server.start(sample=sample, options={"resamples": 10, "formats": ["csv"], "phrases": False})
        opened["sample"] = sample
    while server.ask("study")["undo"]:
        server.edit("undo")
    return server.ask("study")


@pytest.fixture
def records(server, opened):
    return at_first_step(server, opened, "records.csv")


@pytest.fixture
def essays(server, opened):
    return at_first_step(server, opened, "libraries_en")


def test_a_dropped_term_goes_and_undo_restores_the_very_map(server, records):
    dropped = server.edit("drop", terms=["open access"])
    assert "open access" not in counts(server) | places(dropped)
    assert places(server.edit("undo")) == places(records)
    assert places(server.edit("redo")) == places(dropped)


def test_stability_is_absent_after_an_edit_and_then_is_that_of_a_fresh_build(server, records):
    quick = server.edit("drop", terms=["metadata"])
    assert not quick["settled"] and not any(quick["network"]["themes"]["verdict"])
    assert quick["advice"] == []
    server.wait(lambda status: status["stamp"].endswith(".1"))
    settled = server.ask("study")
    fresh = semnet.build(DATA / "records.csv", thesaurus={"metadata": ""}, resamples=10, quiet=True)
    assert settled["network"]["themes"]["verdict"] == fresh.communities["verdict"].tolist()
    assert settled["network"]["nodes"]["stability"] == pytest.approx([*fresh.nodes["stability"]])
    assert places(settled) == places(quick)


def test_a_merge_counts_each_record_once_keeps_variants_and_can_be_split(server, records):
    before = counts(server)
    server.edit("merge", terms=["linked data", "metadata"], name="linked data")
    assert counts(server)["linked data"] == len(records_with("linked[ -]data|metadata"))
    assert counts(server).keys() == before.keys() - {"metadata"}
    server.edit("split", spelling="Metadata")
    assert counts(server) == before


def test_a_spelling_that_semnet_merged_can_be_split_off(server, records):
    written = server.ask("study/spellings", term="research data management")
    assert "abbreviation" in [one["reason"] for one in written if one["spelling"] == "RDM"]
    assert [row["id"] for row in server.rows("terms", search="rdm")] == ["research data management"]
    server.edit("split", spelling="RDM")
    assert counts(server)["rdm"] == len(records_with("RDM"))


def test_a_term_keeps_its_place_and_count_through_renames_that_come_round(server, records):
    count, place = counts(server)["open access"], places(records)["open access"]
    for term, name in [("open access", "Free reading"), ("free reading", "Open Access")]:
        study = server.edit("rename", term=term, name=name)
        assert name in study["network"]["nodes"]["label"]
        assert counts(server)[name.lower()] == count
        assert abs(places(study)[name.lower()] - place) < 40


def test_a_dragged_node_and_a_theme_name_outlast_other_edits(server, records):
    nodes, themes = records["network"]["nodes"], records["network"]["themes"]
    first, second = [id for id, at in zip(nodes["id"], nodes["community"], strict=True) if at == 1][
        :2
    ]
    server.edit("name_theme", term=first, name="My theme")
    unnamed = server.edit("name_theme", term=first, name="")
    assert unnamed["network"]["themes"]["label"] == themes["label"]
    server.edit("name_theme", term=first, name="My theme")
    server.edit("move", term=second, x=-321, y=123)
    study = server.edit("drop", terms=[first])
    assert places(study)[second] == -321 + 123j
    assert "My theme" in study["network"]["themes"]["label"]
    assert places(server.edit("arrange"))[second] != -321 + 123j


def test_records_are_screened_by_field_and_one_by_one(server, records):
    recent = [record["id"] for record in RECORDS if int(record["year"]) >= 2015]
    server.edit("options", changes={"where": ["year>=2015"]})
    study = server.edit("leave_out", documents=recent[:2])
    assert study["facts"]["analysed"] == len(recent) - 2
    left_out = {row["document"]: row["reason"] for row in server.rows("records", left_out=1)}
    assert left_out.keys() == {record["id"] for record in RECORDS} - set(recent[2:])
    assert server.ask("study/record", id=recent[0])["fields"]["keywords"]
    assert sum(n for _, n in server.ask("study/values", field="year")["values"]) == len(RECORDS)
    study = server.edit("take_back", name="drop_records", firsts=recent[:1])
    assert study["facts"]["analysed"] == len(recent) - 1


def test_an_edit_of_a_list_leaves_its_other_entries_alone(server, records):
    for change in [{"add": "year!=2015"}, {"add": "year>=2011", "bound": "year>="}]:
        server.edit("screen", **change)
    server.edit("screen", add="year!=2016")
    server.edit("screen", add="year>=2012", bound="year>=")
    study = server.edit("screen", remove="year!=2015")
    assert study["options"]["where"] == ["year!=2016", "year>=2012"]

    server.edit("options", changes={"measure": "count"})
    was = [["A", "metadata"], ["B", "linked data"], ["C", "open access"]]
    server.edit("set_list", name="concepts", rows=was)
    server.edit("rename", term="A", name="Z")
    study = server.edit("set_list", name="concepts", rows=[*was[:2], ["D", "ontology"]], was=was)
    assert [name for name, _ in study["concepts"]] == ["B", "D", "Z"]


def test_the_methods_say_how_many_nodes_were_placed_by_hand(server, records):
    def methods():
        return server.fetch("study/exhibits/build/files/methods.txt").decode()

    server.edit("move", term="metadata", x=-300, y=200)
    study = server.edit("move", term="open access", x=10, y=0, relative=True)
    assert places(study)["open access"] == pytest.approx(places(records)["open access"] + 10, abs=5)
    assert "We then placed 2 nodes by hand." in methods()
    server.edit("arrange")
    assert "by hand" not in methods()


def test_a_term_a_link_and_a_theme_lead_to_their_records(server, records):
    def documents(**about):
        return {row["document"] for row in server.rows("records", **about)}

    linked, metadata = records_with("linked[ -]data"), records_with("metadata")
    assert documents(term="linked data") == linked
    assert documents(term="metadata", other="linked data") == linked & metadata != set()
    assert len(documents(theme=1)) == records["network"]["themes"]["documents"][0]


@pytest.mark.parametrize(
    ("action", "arguments", "message"),
    [
        ("options", {"changes": {"where": ["year>3000"]}}, "No record would be left"),
        ("options", {"changes": {"nodes": "many"}}, "“Terms on the map” can't be 'many'"),
        ("drop", {"terms": ["no such term"]}, "has no term"),
        ("rename", {"term": "metadata", "name": " "}, "Give a name"),
        ("move", {"term": "metadata", "x": 1e99, "y": 0}, "no place on the page"),
        ("set_list", {"name": "concepts", "rows": [["A", "a and ("]]}, "line 2: a word is missing"),
        ("merge", {"terms": ["metadata"], "name": "linked dta"}, "no term 'linked dta'"),
        ("merge", {"terms": 5}, "doesn't fit"),
        ("__init__", {}, "no edit called"),
    ],
)
def test_a_bad_edit_says_why_and_changes_nothing(server, records, action, arguments, message):
    with pytest.raises(Refused, match=message) as refusal:
        server.edit(action, **arguments)
    assert refusal.value.status == 400
    assert server.ask("study")["revision"] == records["revision"]


@pytest.mark.parametrize(
    ("action", "arguments", "message"),
    [
        ("options", {"changes": {"nodes": -1}}, "“图谱中的词”不能是-1：请给出不小于0的整数。"),
        ("options", {"changes": {"min_count": 500}}, "网络没有连线：词对最多只出现"),
        ("drop", {"terms": ["{term}"]}, "研究中没有'{term}'这个词。"),
        (
            "set_list",
            {"name": "concepts", "rows": [["A", "a AND b AND"]]},
            "第2行：AND之后缺少词。",
        ),
    ],
)
def test_the_chinese_page_is_refused_in_chinese(server, records, action, arguments, message):
    with pytest.raises(Refused, match=re.escape(message)):
        server.ask("study/edit", "POST", {"action": action, "arguments": arguments}, language="zh")


def test_an_edit_from_a_tab_that_is_behind_is_refused(server, records):
    server.edit("drop", terms=["metadata"])
    for behind in ({"revision": records["revision"]}, {"study": "another"}):
        with pytest.raises(Refused, match="another tab"):
            server.ask("study/edit", "POST", {"action": "undo"}, **behind)
    assert "metadata" not in counts(server)


def test_all_passages_can_be_paged_through(server, essays):
    found = []
    while (
        len(found)
        < (page := server.ask("study/passages", term="library", start=len(found)))["total"]
    ):
        found += page["passages"]
    assert len({json.dumps(one) for one in found}) == len(found) == counts(server)["library"] > 20
    marked = {one["text"][slice(*one["marks"][0])].lower().removesuffix("'s") for one in found}
    assert marked == {"library", "libraries"}


def test_a_phrase_is_kept_whole(server, essays):
    server.edit("keep_whole", phrase="open access")
    assert counts(server)["open access"] == len(re.findall(r"(?i)open[\s-]access", ESSAYS))


def test_concepts_show_what_they_match(server, essays):
    rows = [["Cataloguing", "metadata, catalogue"], ["Libraries", "librar*"], ["None", "zebra"]]
    found = dict(server.ask("study/concepts", concepts=json.dumps(rows)))
    assert (found["Libraries"], found["None"]) == (
        sum("librar" in text.lower() for text in TEXTS),
        0,
    )
    written = server.ask("study/spellings", term="Libraries", concepts=json.dumps(rows))
    assert sum(one["count"] for one in written) == len(re.findall(r"(?i)\blibrar", ESSAYS))
    assert server.ask("study")["revision"] == essays["revision"]

    server.edit("options", changes={"measure": "count", "window": "paragraph"})
    study = server.edit("set_list", name="concepts", rows=rows)
    assert study["concepts"] == rows and places(study).keys() == {"Cataloguing", "Libraries"}
    held = [row["concepts"] or "" for row in server.rows("records")]
    assert {name: sum(name in names for names in held) for name in found} == found


def test_an_imported_list_adds_to_the_edits(server, essays):
    server.edit("drop", terms=["metadata"])
    content = "label;replace by\r\nreader;user\r\nzebra;horse\r\n".encode("utf-16")
    server.ask("study/lists/thesaurus", "PUT", content, name="mine.csv")
    edits = {row["label"]: (row["replacement"], row["matched"]) for row in server.rows("edits")}
    assert edits == {"metadata": ("", True), "reader": ("user", True), "zebra": ("horse", False)}
    with pytest.raises(Refused, match=r"(?<!/)one\.txt\)?: it has one column"):
        server.ask("study/lists/thesaurus", "PUT", b"reader\n", name="one.txt")


def test_suggestions_are_accepted_or_rejected(server, opened):
    lists = ["colour; behaviour; art", "color; behavior; art", "colour; behaviour; art; light"]
    table = "id,keywords\n" + "".join(f"{at},{words}\n" for at, words in enumerate(lists * 2))
    opened.clear()
    server.upload({"spellings.csv": table}, options={"resamples": 0, "formats": ["csv"]})
    assert {row["label"] for row in server.rows("suggestions")} == {"color", "behavior"}
    server.edit("accept", lines=[["color", "colour"]])
    server.edit("reject", labels=["behavior"])
    assert server.rows("suggestions") == []
    assert (counts(server)["colour"], counts(server)["behavior"]) == (6, 2)


@pytest.mark.parametrize(
    ("text", "terms", "phrase"),
    [
        (
            "We won new business. Business, new or old, is good.",
            ("business", "new"),
            "new business",
        ),
        (
            "Quality of life matters. Their quality of life fell.",
            ("life", "quality"),
            "quality of life",
        ),
        ("我们建设数字图书馆。数字图书馆需要读者。", ("图书馆", "数字"), "数字图书馆"),
        ("The cat, dog and horse ran. A cat slept.", ("cat", "dog"), None),
    ],
)
def test_a_link_gives_its_phrase_as_the_text_has_it(server, opened, text, terms, phrase):
    opened.clear()
    options = {"resamples": 0, "measure": "count", "phrases": False, "window": "sentence"}
    server.upload({"text.txt": f"{text}\n\n{text}".encode()}, options=options)
    for term, other in (terms, terms[::-1]):
        assert server.ask("study/phrase", term=term, other=other)["phrase"] == phrase


@pytest.mark.parametrize("excerpts", [True, False])
def test_a_record_shapes_the_study_or_is_left_out(server, opened, excerpts):
    frame = pd.DataFrame(RECORDS)[["id", "title", "keywords"]]
    frame["abstract"] = "This is a study of " + frame["keywords"].str.replace(";", " and") + "."
    frame.loc[:9, "keywords"] = ""
    frame.loc[0, ["title", "abstract"]] = ""
    opened.clear()
    server.upload({"some.csv": frame.to_csv(index=False).encode()}, options={"resamples": 0})
    counted = server.edit("options", changes={"excerpts": excerpts})["records"]
    assert counted == {"used": 119, "byTextAlone": 9, "leftOut": {"no keywords": 1}}
    assert [row["document"] for row in server.rows("records", left_out=1)] == [frame["id"][0]]
    assert [row["document"] for row in server.rows("records")] == frame["id"].tolist()

    counted = server.edit("leave_out", documents=[frame["id"][1]])["records"]
    assert (counted["used"], counted["leftOut"]) == (118, {"dropped": 1, "no keywords": 1})
    assert [row["document"] for row in server.rows("records", left_out=1)] == [*frame["id"][:2]]
    counted = server.edit("options", changes={"themes": "links"})["records"]
    assert counted == {"used": 110, "byTextAlone": 0, "leftOut": {"dropped": 1, "no keywords": 9}}


def test_a_long_list_is_searched_sorted_and_paged():
    frame = pd.DataFrame({"label": [f"Term {n}" for n in range(50_000)], "count": range(50_000)})
    page = page_of(
        frame, {"search": "m 4999", "sort": "1", "falling": "", "start": "1", "count": "2"}
    )
    assert (page["total"], page["rows"]) == (11, [["Term 49998", 49998], ["Term 49997", 49997]])
