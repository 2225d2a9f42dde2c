from unittest.mock import Mock

import pytest
import python_calamine
from made_files import workbook

import semnet
from semnet.readers.files.blobs import Blob
from semnet.readers.formats.workbooks import read_sheets

ANSWERS = ["The ward was clean and warm", "The food was cold and late", "The doctor was kind to me"]


def test_all_sheets_of_one_kind_are_read(inputs, corpus):
    found = corpus(inputs / "two_sheets.xlsx")
    assert found.field_values("sheet") == ["Site A"] * 3 + ["Site B"] * 2
    assert list(found.documents())[-1].text == "The food was cold and the tea was weak"


def test_sheets_may_differ_in_title_order_case_and_a_column(write, corpus):
    sheets = {
        "Notes": [["Date", "Change"], ["May", "Made"]],
        "A": [["Who", "Answer"], ["a", ANSWERS[0]], ["b", ANSWERS[1]]],
        "B": [["Site B"], [], ["answer", "who", "Age"], [ANSWERS[2], "c", 40]],
    }
    found = corpus(write("a.xlsx", workbook(sheets)))
    assert [d.text for d in found.documents()] == ANSWERS
    assert "the sheets A, B, and not Notes" in " ".join(map(str, found.notes))


@pytest.mark.parametrize("place", [(1_048_575, 51), (1_048_575, 16_383), (90, 9)])
def test_a_stray_cell_changes_nothing(write, corpus, place):
    rows = {number: (0, [text]) for number, text in enumerate(ANSWERS)}
    path = write("a.xlsx", workbook({"A": rows | {place[0]: (place[1], ["x"])}}))
    found = corpus(path)
    assert [d.text for d in found.documents()] == ANSWERS
    assert "stray cell" in " ".join(map(str, found.notes))
    assert max(read_sheets(Blob(path))["A"]) < 100


@pytest.mark.parametrize(
    "rows",
    [
        [["Source", "Target"], ["a", "b"], ["b", "c"], ["c", "a"]],
        [["Keywords"], *[["a; b; c"], ["a; b"], ["b; c"]] * 2],
    ],
)
def test_a_build_parses_a_workbook_once(write, monkeypatch, rows):
    opened = Mock(wraps=python_calamine.CalamineWorkbook)
    monkeypatch.setattr(python_calamine, "CalamineWorkbook", opened)
    network = semnet.build(write("a.xlsx", workbook({"Once": rows})), quiet=True)
    assert sorted(network.nodes["label"]) == ["a", "b", "c"]
    assert opened.from_filelike.call_count == 1
