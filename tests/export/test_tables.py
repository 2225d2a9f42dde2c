import csv
import io
import json
import zipfile

import numpy as np
import openpyxl
import pandas as pd
import pyarrow as pa
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl.utils.escape import unescape
from scipy.io import mmread
from scipy.sparse import random_array
from wcwidth import wcswidth

from semnet.errors import SemnetError
from semnet.output.export import tables as delimited
from semnet.output.export.tables import (
    format_table,
    write_csv,
    write_matrix_market,
    write_table,
)
from semnet.output.export.workbook import write_workbook

FORMULAS = ["=SUM(A1)", "-omics", "@home", "+1"]
WORDS = ["null", "nan", "NA", "None", "true", "007", "圖書館", 'a,"b"', "a\nb", "a\tb", "{=A1}"]
WORDS += ["http://example.org", "<r>&</r>"]
FRAME = pd.DataFrame({"=word": FORMULAS + WORDS, "score": [-1.5, np.nan, *range(15)]})


def as_csv(frame):
    stream = io.BytesIO()
    write_csv(frame, stream)
    return stream.getvalue().decode()


@pytest.mark.parametrize(("name", "separator"), [("t.csv", ","), ("t.TSV", "\t")])
def test_delimited_text_is_guarded_and_numbers_are_not(tmp_path, name, separator):
    write_table(FRAME, tmp_path / name)
    text = (tmp_path / name).read_bytes().decode()
    header, *rows = csv.reader(io.StringIO(text, newline=""), delimiter=separator)
    assert header == ["\ufeff'=word", "score"]
    assert [row[0] for row in rows] == [f"'{word}" for word in FORMULAS] + WORDS
    assert [row[1] for row in rows[:3]] == ["-1.5", "", "0"]


@settings(derandomize=True, deadline=None, max_examples=60, database=None)
@given(st.lists(st.tuples(st.text(), st.floats(allow_nan=False), st.integers(-9, 2**62))))
def test_any_table_reads_back(rows):
    frame = pd.DataFrame(rows, columns=["text", "real", "whole"])
    _, *read = csv.reader(io.StringIO(as_csv(frame), newline=""))
    assert [(float(b), int(c)) for _, b, c in read] == [row[1:] for row in rows]
    for (cell, *_), (text, *_) in zip(read, rows, strict=True):
        assert cell in (text, f"'{text}")
        assert not cell.startswith(tuple("=+-@"))


def test_arrow_tables_in_pieces_give_the_same_text(monkeypatch):
    monkeypatch.setattr(delimited, "ROWS_AT_ONCE", 256)
    frame = pd.concat([FRAME] * 40, ignore_index=True)
    frame.loc[3, "=word"] = None
    table = pa.table({"=word": pa.array(frame["=word"]).dictionary_encode()})
    table = table.append_column("score", pa.array(frame["score"].to_numpy()))
    assert as_csv(pa.concat_tables([table[:7], table[7:]])) == as_csv(frame)
    assert as_csv(table[:0]) == "'=word,score\n"


def test_a_named_index_and_mixed_columns_are_written():
    frame = pd.DataFrame({"term": [1, 2], 5: [5, "sentence"]}, pd.Index(["a", "b"], name="term"))
    assert as_csv(frame) == "term,term,5\na,1,5\nb,2,sentence\n"


def test_json_lines_keep_text_unchanged(tmp_path):
    write_table(FRAME.assign(kept=True, far=np.inf), tmp_path / "t.jsonl")
    rows = [json.loads(line) for line in (tmp_path / "t.jsonl").read_bytes().splitlines()]
    assert [row["=word"] for row in rows] == FORMULAS + WORDS
    assert rows[1] == {"=word": "-omics", "score": None, "kept": True, "far": None}


def test_workbook_holds_plain_strings_and_is_repeatable(tmp_path):
    sheets = {"words": FRAME, "a/b" * 20: FRAME[:0], "Words": FRAME}
    for name in ("a.xlsx", "b.xlsx"):
        write_workbook(sheets, tmp_path / name)
    assert (tmp_path / "a.xlsx").read_bytes() == (tmp_path / "b.xlsx").read_bytes()
    book = openpyxl.load_workbook(tmp_path / "a.xlsx")
    assert len(book.sheetnames) == 3
    words = book["words"]["A"]
    assert [cell.value for cell in words] == ["=word", *FORMULAS, *WORDS]
    assert {(cell.data_type, cell.hyperlink) for cell in words} == {("s", None)}
    assert [cell.value for cell in book["words"]["B"][1:4]] == [-1.5, None, 0]
    assert book["words"].freeze_panes == "A2"
    assert sorted(path.name for path in tmp_path.iterdir()) == ["a.xlsx", "b.xlsx"]


def test_a_workbook_that_cannot_be_created_raises_the_systems_error(tmp_path):
    (tmp_path / "t.xlsx").mkdir()
    with pytest.raises(OSError, match=r"t\.xlsx"):
        write_table(FRAME, tmp_path / "t.xlsx")


@pytest.mark.parametrize("in_memory", [0, 10**6])
def test_cells_of_every_kind_read_back(tmp_path, monkeypatch, in_memory):
    monkeypatch.setattr("semnet.output.export.workbook._CELLS_IN_MEMORY", in_memory)
    monkeypatch.setattr("semnet.output.export.workbook._CELLS_AT_ONCE", 1)
    columns = {
        "<text>": [" a & b ", "\x01\r\n", "_x0041_", "y" * 256, "<r>&</r>"] * 60,
        "real": [1e-7, 1e21, -0.25, np.inf, np.nan] * 60,
        "whole": [2**40, -1, 0, None, 7] * 60,
        "truth": [True, False, None, True, True] * 60,
    }
    columns |= {f"blank {number}": [None] * 300 for number in range(30)} | {"last": range(300)}
    write_table(pa.table(columns), tmp_path / "ours.xlsx")
    sheet = openpyxl.load_workbook(tmp_path / "ours.xlsx").active
    header, *rows = sheet.iter_rows(values_only=True)
    read = dict(zip(header, map(list, zip(*rows, strict=True)), strict=True))
    # openpyxl takes the guard off a shared "_x0041_", which then reads as an escaped A.
    read["<text>"] = [text if text == "_x0041_" else unescape(text) for text in read["<text>"]]
    with zipfile.ZipFile(tmp_path / "ours.xlsx") as parts:
        assert any(b"_x005F_x0041_" in parts.read(name) for name in parts.namelist())
    assert read == columns | {"real": [1e-7, 1e21, -0.25, "inf", None] * 60, "last": [*range(300)]}
    assert [sheet[at].number_format for at in ("A2", "A5", "B2")] == ["@", "General", "General"]
    assert sheet["B1"].font.bold


@pytest.mark.parametrize(
    ("columns", "what"),
    [
        ({"a": np.zeros(1_048_576)}, "rows"),
        ({str(number): [0] for number in range(16_385)}, "columns"),
        ({"a": ["x" * 32_768]}, "characters"),
        ({"a": [None, "🦫" * 16_384]}, "characters"),
    ],
)
def test_more_than_excel_takes_is_refused(tmp_path, columns, what):
    with pytest.raises(SemnetError, match=rf"{what}.*\.csv"):
        write_table(pa.table(columns), tmp_path / "t.xlsx")
    assert not (tmp_path / "t.xlsx").exists()


def test_unknown_suffix_is_refused(tmp_path):
    with pytest.raises(SemnetError, match=r"t\.xls\b.*\.csv"):
        write_table(FRAME, tmp_path / "t.xls")


def test_terminal_columns_line_up():
    words = ["圖書館", "cafe\u0301", "\x1b[31mred\n", "\u202eabc", "کتاب‌ها"]
    text = format_table(pd.DataFrame({"word": words, "score": [1234.5, 1, 2, 3, 0.25]}), None)
    assert len({wcswidth(line) for line in text.split("\n")}) == 1
    assert not set(text) & {"\x1b", "\u202e"}
    assert text.split("\n")[1].split() == ["圖書館", "1234.50"]


@pytest.mark.parametrize("width", [30, 41, 60])
def test_narrow_terminal_keeps_the_text_next_to_the_match(width):
    frame = pd.DataFrame(
        {"left": ["远" * 40 + "近"], "match": ["词"], "right": ["next" + "x" * 80]}
    )
    lines = format_table(frame, width).split("\n")
    assert max(map(wcswidth, lines)) <= width
    assert lines[1].split()[0].endswith("远近")
    assert lines[1].split()[2].startswith("next")


def test_columns_that_do_not_fit_are_marked_as_left_out():
    lines = format_table(pd.DataFrame(np.full((1, 50), 123456)), 40).split("\n")
    assert lines[1] == "123456  " * 4 + "…"


def test_markdown_escapes_markup(tmp_path):
    write_table(pd.DataFrame({"a_b": ["x|*y*<b>"], "n": [3]}), tmp_path / "t.md")
    assert (tmp_path / "t.md").read_text(encoding="utf-8").splitlines() == [
        "| a_b           |   n |",
        "| ------------- | --: |",
        r"| x\|\*y\*\<b\> |   3 |",
    ]


def test_matrix_market_reads_back(tmp_path):
    matrix = random_array((3, 2), density=0.7, rng=1)
    write_matrix_market(matrix, ["a\nb", 2, "c"], ["圖", "null"], tmp_path / "m.mtx")
    assert np.array_equal(mmread(tmp_path / "m.mtx").toarray(), matrix.toarray())
    assert (tmp_path / "m.rows.txt").read_text(encoding="utf-8") == "a b\n2\nc\n"
    assert (tmp_path / "m.columns.txt").read_text(encoding="utf-8") == "圖\nnull\n"
