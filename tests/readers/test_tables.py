import csv
import io
import json
import random

import pytest
import xlsxwriter

from semnet.errors import SemnetError
from semnet.readers.formats.delimited import read_rows

HEADER = ["Title", "Year", "Author Keywords", "Group"]
ROWS = [["Café, open", 2019, "null; NA;; R&amp;D ", "a"], ["Maps", 2020, "007；=SUM(A1)", "b"]]
KEYWORDS = [("null", "NA", "R&D"), ("007", "=SUM(A1)")]


def as_csv(rows, delimiter=","):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(rows)
    return text.getvalue()


def as_workbook(sheets):
    data = io.BytesIO()
    with xlsxwriter.Workbook(data, {"strings_to_formulas": False}) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for number, row in enumerate(rows):
                sheet.write_row(number, 0, row)
    return data.getvalue()


@pytest.mark.parametrize("name", ["a.csv", "a.txt"])
@pytest.mark.parametrize("delimiter", ",;\t|")
@pytest.mark.parametrize("above", [[], [["My search, of May"], []]])
def test_tables_as_people_save_them(write, corpus, name, delimiter, above):
    rows = [*above, HEADER, ROWS[0], ["", "", "", ""], HEADER, ROWS[1]]
    found = corpus(write(name, as_csv(rows, delimiter), "utf-16"))
    documents = list(found.documents())
    assert found.field_values("GROUP")[0] == "a"
    assert [d.keywords for d in documents] == KEYWORDS
    assert documents[0].id == f"{name}:1"
    assert documents[0].fields == {
        **{"title": "Café, open", "year": "2019"},
        **{"file": name, "folder": "."},
    }


@pytest.mark.parametrize("label", ["Total", "合计", "TOTAL:"])
def test_a_last_row_of_totals_is_no_record(write, corpus, label):
    totals = [label, "4,039", "", ""]
    for table in (
        write("a.csv", as_csv([HEADER, *ROWS, totals, ["", "", "", ""]])),
        write("a.xlsx", as_workbook({"Records": [HEADER, *ROWS, totals]})),
    ):
        assert corpus(table).field_values("title") == ["Café, open", "Maps"]
    titled = [HEADER, totals, *ROWS, [label, 2021, "war; peace", "a"]]
    assert len(corpus(write("b.csv", as_csv(titled)))) == 4


def test_rows_agree_with_the_csv_module():
    rng = random.Random(1)
    for _ in range(200):
        rows = [
            ["x" + "".join(rng.choices('ab ,;"\n', k=rng.randrange(6))) for _ in range(3)]
            for _ in range(5)
        ]
        delimiter = rng.choice(",;\t")
        lines = io.StringIO(as_csv(rows, delimiter), newline=None)
        assert list(read_rows(lines, delimiter)) == rows


def test_a_stray_quote_spoils_no_other_row(write, corpus, texts):
    table = 'id\ttext\n1\t"Go," he said\n2\t"never closed\n3\tit is 5"\n4\tlast\n'
    assert texts(write("a.tsv", table)) == ['"Go," he said', '"never closed', 'it is 5"', "last"]
    found = corpus(write("a.csv", 'id,text\n1,"open\n2,fine\n3,"a, b"\n4,one,more\n'))
    assert [d.text for d in found.documents()] == ["fine", "a, b"]
    assert "Could not parse 2 records in a.csv (lines 2, 5)." in found.notes


def test_a_long_cell_leaves_the_csv_limit_alone(write, texts):
    limit, text = csv.field_size_limit(), "words, " * 30_000 + "end"
    assert texts(write("a.csv", as_csv([["id", "text"], [1, "short"], [2, text]])))[1] == text
    assert csv.field_size_limit() == limit


def test_workbooks(write, corpus):
    sheets = {"Empty": [], "Notes": [["Made in May"]], "One": [["Study"], HEADER, ROWS[0]]}
    found = corpus(write("a.dat", as_workbook(sheets | {"Two": [HEADER, ROWS[1]]})))
    assert [d.keywords for d in found.documents()] == KEYWORDS
    assert [d.fields["year"] for d in found.documents()] == ["2019", "2020"]
    assert "and not Notes" in found.notes[1]


def test_an_html_table_named_xls_may_change_its_columns(write, read):
    rows = [
        ["SrcDatabase-来源库", "Title-题名", "Keyword-关键词", "PubTime-发表时间"],
        ["期刊", "图书馆研究", "图书馆;;服务", "2019-04-15"],
        ["SrcDatabase-来源库", "Author-作者", "Title-题名", "Keyword-关键词"],
        ["硕士", "王明", "档案研究", "档案,数字人文,1,3-丁二烯,"],
    ]
    table = "".join("<tr>" + "".join(f"<td>{cell}</td>" for cell in row) for row in rows)
    first, second = read(write("CNKI.xls", f"<html><body><table>{table}</table>", "gbk"))
    assert (first.keywords, first.fields["year"]) == (("图书馆", "服务"), "2019")
    assert second.keywords == ("档案", "数字人文", "1,3-丁二烯")


@pytest.mark.parametrize("lines", [False, True])
def test_year_tab_text_needs_no_header(write, read, lines):
    path = write("a.txt", '1954\t"建设"国家，发展工业。\r1955\t改革\t开放。\r1956\t计划。')
    assert [(d.id, d.fields["year"], d.text) for d in read(path, lines=lines)] == [
        ("a.txt:1", "1954", '"建设"国家，发展工业。'),
        ("a.txt:2", "1955", "改革\t开放。"),
        ("a.txt:3", "1956", "计划。"),
    ]


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (["a, b", "c"], [("a", "b"), ("c",)]),
        (["a; b", "c, d"], [("a", "b"), ("c, d",)]),
        (["a|b", "I/O"], [("a", "b"), ("I/O",)]),
        (["a\nb", "c"], [("a", "b"), ("c",)]),
        (["图书馆 档案", "阅读 open data"], [("图书馆", "档案"), ("阅读", "open data")]),
        (["['a, b', \"it's\"]", "['c']"], [("a, b", "it's"), ("c",)]),
    ],
)
def test_a_column_shows_its_separator(write, keywords, cells, expected):
    assert keywords(write("a.csv", as_csv([["id", "keywords"], *enumerate(cells)]))) == expected


def test_the_one_column_of_prose_is_found_and_two_are_a_question(write, texts, corpus):
    likes = ["The staff are very kind.", "It has many quiet rooms."]
    assert texts(write("a.csv", as_csv([["n", "likes"], *enumerate(likes)]))) == likes
    assert texts(write("b.csv", "\n".join(likes))) == likes
    path = write("c.csv", as_csv([["likes", "wishes"], likes, likes[::-1]]))
    with pytest.raises(SemnetError, match=r"likes, wishes.*--text-field"):
        corpus(path)
    assert texts(path, text_field=("WISHES", "likes"))[0] == f"{likes[1]}\n\n{likes[0]}"


@pytest.mark.parametrize("option", ["keyword_field", "id_field"])
def test_an_unknown_field_lists_the_fields(write, corpus, option):
    with pytest.raises(SemnetError, match=r"no field 'nation'.*Title, Year, Author Keywords"):
        corpus(write("a.csv", as_csv([HEADER, *ROWS])), **{option: "nation"})


def test_keywords_are_used_unless_most_records_lack_them(write, corpus):
    def table(lacking):
        rows = [[f"T{n}", "Abstract.", "" if n < lacking else "a;b"] for n in range(4)]
        return write("a.csv", as_csv([["title", "abstract", "keywords"], *rows]))

    found = corpus(table(2))
    assert [d.keywords for d in found.documents()] == [(), (), ("a", "b"), ("a", "b")]
    assert (found.mode, found.notes[1]) == (
        "keywords",
        "Used keywords, which 2 of 4 records lacked.",
    )
    assert corpus(table(2), need_text=True).field == "title and abstract"
    assert corpus(table(2), text_field=("title",)).mode == "text"
    assert next(corpus(table(3)).documents()).text == "T0\n\nAbstract."
    assert corpus(table(3), keyword_field="keywords", need_text=True).mode == "keywords"
    with pytest.raises(SemnetError, match="nothing to build from"):
        corpus(table(4), keyword_field="keywords")


def test_a_note_among_exports_is_skipped_by_name(write, corpus, tmp_path):
    paths = [write("a.csv", as_csv([HEADER, *ROWS])), write("readme.txt", "My search.")]
    assert corpus(tmp_path).mode == "keywords"
    assert corpus(tmp_path).notes[-1].startswith("Skipped readme.txt")
    assert corpus(paths).mode == "text"


def test_json_lines(write, corpus):
    lines = [
        json.dumps({"id": 7, "title": "A  title", "text": "Text \ud83d.", "keywords": ["a;b"]}),
        "{broken",
        "",
        json.dumps({"id": "x", "text": None, "keywords": ["c"], "meta": {"city": "Lima"}}),
    ]
    path = write("a.txt", "// exported\n" + "\n".join(lines))
    found = corpus(path, need_text=True)
    first, _ = found.documents()
    assert (first.id, first.text) == ("7", "A title\n\nText \ufffd.")
    assert (first.fields["title"], found.field_values("meta.city")[1]) == ("A title", "Lima")
    assert "Could not parse 1 record in a.txt (line 3)." in found.notes
    assert [d.keywords for d in corpus(path).documents()] == [("a;b",), ("c",)]


def test_duplicates_across_databases(write, corpus):
    header = ["Title", "Authors", "Year", "DOI", "Keywords", "PMID"]
    a = [
        ["Co-word maps", "van Eck, NJ; Li, X", 2010, "", "", ""],
        ["Two", "A", 2011, "10.1000/ABC", "two", ""],
        ["Editorial", "A", 2012, "", "three", ""],
    ]
    b = [
        ["CO WORD MAPS.", "van Eck N.J., Li X.", 2010, "", "one", "5"],
        ["Co-word Maps", "Nees van Eck", 2011, "", "", "5"],
        ["TWO", "A", 2011, "https://doi.org/10.1000/abc", "", ""],
        ["Editorial", "A", 2013, "", "four", ""],
    ]
    paths = [write("a.csv", as_csv([header, *a])), write("b.csv", as_csv([header, *b]))]
    for order in (paths, paths[::-1]):
        found = corpus(order)
        assert sorted(k for d in found.documents() for k in d.keywords) == [
            *("four", "one", "three", "two")
        ]
        assert (found.read, found.duplicates, len(found)) == (7, 3, 4)
    assert len({d.id for d in corpus(paths, keep_duplicates=True).documents()}) == 7


def test_passages_of_one_work_are_no_duplicates_and_get_unique_ids(write, read):
    rows = [["id", "doi", "text"], *(["p", "10.1000/a", text] for text in ("A.", "B.", "A."))]
    assert [(d.id, d.text) for d in read(write("a.csv", as_csv(rows)))] == [
        ("p (a.csv:1)", "A."),
        ("p (a.csv:2)", "B."),
    ]


@pytest.mark.parametrize("row", ["{text}", "{number},{text}"])
@pytest.mark.parametrize("text", ["图书馆很好用。", "It opens, they say, too late"])
def test_the_first_row_of_a_headerless_table_is_kept(write, texts, row, text):
    rows = [row.format(number=number, text=f'"{text}"') for number in range(3)]
    assert texts(write("a.csv", "\n".join(rows))) == [text] * 3


@pytest.mark.parametrize(("limit", "size"), [("_MOST_RECORDS", 3), ("_MOST_CHARACTERS", 70)])
def test_blocks_of_any_size_give_the_same_records(write, corpus, monkeypatch, limit, size):
    rows = [{"title": f"Dams {n}", "keywords": "a; b", "doi": f"10.1000/{n}"} for n in range(20)]
    rows[7] = {"Title": "Weirs", "Author Keywords": ["c"], "Year": "2020"}
    rows.append(rows[0] | {"year": "2021"})
    path = write("a.jsonl", "\n".join(map(json.dumps, rows)))
    whole = list(corpus(path).documents())
    assert (len(whole), {d.keywords for d in whole}) == (20, {("a", "b"), ("c",)})
    monkeypatch.setattr(f"semnet.readers.records.columns.{limit}", size)
    assert list(corpus(path).documents()) == whole
    monkeypatch.setattr("semnet.readers.survey.MAX_CACHED", 0)
    assert list(corpus(path).documents()) == whole


@pytest.mark.parametrize("units", [["", "-", "", ""], ["", "", "", "(kg)"], ["---"] * 4])
def test_a_row_of_units_below_the_header_is_no_record(write, keywords, units):
    rows = [[*HEADER[:3], "Weight (kg)"], units, *ROWS]
    assert keywords(write("a.csv", as_csv(rows))) == KEYWORDS


def test_a_short_first_record_is_no_row_of_units(write, keywords):
    rows = [HEADER, ["", "-", "m", ""], *ROWS]
    assert keywords(write("a.csv", as_csv(rows))) == [("m",), *KEYWORDS]
