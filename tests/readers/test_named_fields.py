"""Questionnaires' headers, repeated rows, subjects, and the fields that a user names."""

import json

import pytest

import semnet
from semnet.errors import SemnetError


@pytest.mark.parametrize(
    ("name", "question", "count", "first"),
    [
        ("qualtrics_de.csv", "Was würden Sie an der Bibliothek ändern?", 3, "Mehr Steckdosen"),
        ("qualtrics_legacy.csv", "What would you change about the library?", 3, "More sockets"),
        ("surveymonkey.csv", "Where in the county do you live, in a few words?", 6, "the coast"),
    ],
)
def test_a_question_is_named_by_its_wording(inputs, texts, name, question, count, first):
    answers = texts(inputs / name, text_field=(question,))
    assert len(answers) == count and answers[0].startswith(first)
    assert texts(inputs / name) == answers


def test_codes_and_choices_are_fields_too(inputs, corpus):
    assert len(corpus(inputs / "qualtrics_legacy.csv", text_field=("Q1",))) == 3
    found = corpus(inputs / "surveymonkey.csv")
    assert found.field_values("Gender - Female")[:2] == ["Female", ""]
    assert found.field_values("Gender - Male")[:2] == ["", "Male"]
    with pytest.raises(SemnetError, match=r"Q1 \(Was würden Sie"):
        corpus(inputs / "qualtrics_de.csv", text_field=("Q2",))


def test_a_row_is_a_duplicate_if_its_id_and_every_cell_repeat(inputs, write, corpus):
    found = corpus(inputs / "same_rows.csv")
    assert [document.id for document in found.documents()] == ["11", "12"]
    assert {record.detail for record in found.excluded} == {"id and every cell"}
    assert len(corpus(write("a.csv", "id,place,text\n1,North,Fine.\n1,South,Fine.\n"))) == 2
    assert len(corpus(write("b.csv", "place,text\nNorth,Fine.\nNorth,Fine.\n"))) == 2


def test_subjects_are_keywords_and_a_citation_is_no_prose(inputs, keywords, texts):
    assert keywords(inputs / "subjects.csv")[0] == ("Libraries", "Opening hours", "Towns")
    assert texts(inputs / "subjects.csv", need_text=True)[0] == "Town library extends its hours"


def test_the_subjects_of_a_pupil_are_no_keywords(write, corpus):
    table = "Subjects,Answer\nArt; Maths,More time outside please\nArt; Music,Days are too long\n"
    assert corpus(write("a.csv", table)).field == "Answer"


def test_cnki_codes_in_any_case(inputs, write, corpus):
    table = "SrcDatabase-来源库,Title-题名\nCCJD2018,数字阅读\nDKFX2019,阅读推广\n"
    assert corpus(write("a.csv", table)).types == {"Journal Article": 2}
    assert corpus(inputs / "cnki_codes.csv").types == {"Journal Article": 3}


def test_several_keyword_fields(inputs, write, corpus, keywords):
    path = inputs / "two_keyword_fields.csv"
    found = corpus(path, keyword_field=("DE", "ID"))
    assert next(found.documents()).keywords == ("LOVE", "MARRIAGE", "TRUST", "FAMILY", "RISK")
    assert found.field == "DE and ID"
    with pytest.raises(SemnetError, match="no field 'XX'"):
        corpus(path, keyword_field=("DE", "XX"))
    table = write("a.csv", 'tags,topics\na; b,"b, c, d"\n')
    assert keywords(table, keyword_field=("tags", "topics")) == [("a", "b", "c", "d")]


@pytest.mark.parametrize("stored", ["DE", None])
def test_a_run_that_stored_one_keyword_field_is_repeated(inputs, tmp_path, stored):
    network = semnet.build(inputs / "two_keyword_fields.csv", keyword_field="DE")
    network.save(tmp_path / "study")
    path = tmp_path / "study" / "run.json"
    run = json.loads(path.read_text("utf-8"))
    assert run["options"]["keyword_field"] == ["DE"]
    run["options"]["keyword_field"] = stored
    path.write_text(json.dumps(run), "utf-8")
    assert semnet.rerun(path, tmp_path / "again").identical


def test_an_empty_field_is_named(write, corpus):
    path = write("a.csv", "text,more\nThe desks are too few,\n")
    notes = corpus(path, text_field=("text", "more")).notes
    assert "--text-field: no record has anything in more." in notes


def test_a_name_after_descriptors_is_an_item(write, keywords):
    field = "Diet; Fish [Prey / Salmo]. Lutra lutra [River\n   / ]. Neovison vison [Wales / ]."
    path = write("a.txt", f"PT J\nTI Otters\nDE {field}\nER\n")
    assert keywords(path) == [("Diet", "Fish", "Lutra lutra", "Neovison vison")]


def test_a_dash_in_a_keyword_is_no_subdivision(write, keywords):
    path = write("a.csv", "keywords\nNavier--Stokes; C--; Libraries -- History\n")
    assert keywords(path) == [("Navier--Stokes", "C--", "Libraries")]


def test_zip_members_with_dots_in_their_path_are_read(inputs, read):
    assert len(read(inputs / "dots.zip")) == 3
