import pytest
import xlsxwriter

from semnet.errors import SemnetError
from semnet.readers.term_lists import dictionary_entries, read_stopwords, read_thesaurus
from semnet.readers.wordlists import table_rows


def terms_and_tags(source):
    return [(term, tag) for term, _, tag in dictionary_entries(source)]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gbk"])
def test_a_stop_list_from_notepad(write, encoding):
    text = '# my list\r\nword\r\n The \r\n\r\n研究\r\n我们\r\nnull\r\net al\r\n"\r\n,\r\n#\r\n#tag'
    expected = ["word", "The", "研究", "我们", "null", "et al", '"', ",", "#", "#tag"]
    assert read_stopwords(write("stop.txt", text, encoding)) == expected


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.txt", "año, niño, señal"),
        ("a.txt", "Stop words\naño\nniño\nseñal\n"),
        ("a.csv", 'Word\n"año"\nniño\n\nseñal\n'),
        ("a.csv", "term;count\naño;3\nniño;2\n;\nseñal;1\n"),
        ("a.csv", "count,word\n3,año\n2,niño\n1,señal\n"),
        ("a.tsv", "año\t3\nniño\t2\nseñal\t1\n"),
    ],
)
def test_other_shapes_of_stop_list(write, name, text):
    assert read_stopwords(write(name, text, "cp1252")) == ["año", "niño", "señal"]


def test_dictionary(write):
    entries = {
        "数字人文 10 n": ("数字人文", "n"),
        "云计算 5": ("云计算", None),
        "凯特琳 nz": ("凯特琳", "nz"),
        "machine learning": ("machine learning", None),
        "open access 20 n": ("open access", "n"),
        "New York PROPN": ("New York", "PROPN"),
        "big data\tnoun": ("big data", "noun"),
        "vitamin d": ("vitamin d", None),
        "Industry 4": ("Industry 4", None),
    }
    assert terms_and_tags(write("a.txt", "\r\n".join(entries), "gbk")) == list(entries.values())
    counts = {t: int(n) for t, n, _ in dictionary_entries(write("a.txt", "\n".join(entries))) if n}
    assert counts == {"数字人文": 10, "云计算": 5, "open access": 20}


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.txt", "label\treplace by\nAI\tminds, made\npaper\t\n-omics\tomics\n"),
        ("a.txt", "AI\tminds, made\npaper\n-omics\tomics\n"),
        (
            "a.csv",
            'Label,Replace by,reason\nAI,"minds, made",acronym\n,,\npaper,,\n\'-omics,omics,\n',
        ),
        ("a.csv", "My terms;\nreplace by;label\nminds, made;AI\n;paper\nomics;-omics\n"),
    ],
)
def test_thesaurus(write, name, text):
    expected = [("AI", "minds, made"), ("paper", ""), ("-omics", "omics")]
    assert read_thesaurus(write(name, text, "utf-8-sig")) == expected


def test_lists_in_a_workbook(tmp_path):
    path = tmp_path / "a.xlsx"
    with xlsxwriter.Workbook(path) as book:
        sheet = book.add_worksheet()
        for number, row in enumerate([["label", "replace by"], [2020, "year"], [], ["007"]], 1):
            sheet.write_row(number, 1, row)
    assert read_thesaurus(path) == [("2020", "year"), ("007", "")]
    assert [row.line for row in table_rows(path, "--thesaurus")] == [2, 3, 5]


@pytest.mark.parametrize(
    ("words", "encoding"),
    [
        *((["研究"], name) for name in ("gbk", "big5", "utf-16", "utf-8")),
        (["劉備", "關羽"], "big5"),
        (["año"], "cp1252"),
        (["también", "más", "según"], "cp1252"),
        (["از", "به", "كه"], "cp1256"),
    ],
)
def test_a_few_words_show_their_encoding(write, words, encoding):
    assert read_stopwords(write("a.txt", "\r\n".join(words) + "\r\n", encoding)) == words


def test_python_values_are_entries_as_they_stand():
    words = ["stopwords", "word", "# not a comment", "a, b", "'=x", "云计算 5"]
    rows = tuple((word,) for word in words)
    assert read_stopwords(rows) == words
    assert terms_and_tags((*rows, ("凯特琳", "nz"))) == [
        *((w, None) for w in words),
        ("凯特琳", "nz"),
    ]
    pairs = (("AI", "minds"), ("paper", ""), ("term", "to"))
    assert read_thesaurus(pairs) == list(pairs)
    with pytest.raises(SemnetError, match="use --thesaurus: it has one column"):
        read_thesaurus(rows)


def test_the_header_of_a_frame_is_no_entry():
    assert read_thesaurus((("replace by", "label"), ("minds", "AI"))) == [("AI", "minds")]
    assert read_stopwords((("word", "count"), ("the", "9"))) == ["the"]
    assert terms_and_tags((("term", "tag"), ("凯特琳", "nz"))) == [("凯特琳", "nz")]


def test_rows_know_their_lines(write):
    path = write("a.csv", 'sep=,\n# my rules\n\na,"b\nc"\n,\nd,e\n')
    assert table_rows(path, "--concepts") == [(4, ["a", "b c"]), (7, ["d", "e"])]
    with pytest.raises(SemnetError, match="line 3 opens"):
        table_rows(write("b.csv", 'a,b\n\nc,"d\n'), "--concepts")


def test_errors_name_option_and_file(write, tmp_path):
    with pytest.raises(SemnetError, match=r"--stopwords .*none\.txt.*no such file"):
        read_stopwords(tmp_path / "none.txt")
    with pytest.raises(SemnetError, match=r"--thesaurus .*one column"):
        read_thesaurus(write("a.txt", "ai artificial intelligence\n"))
