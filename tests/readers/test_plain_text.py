import gzip
import hashlib
import pickle
import random
import tracemalloc

import pytest

from semnet.errors import SemnetError
from semnet.ownership import file_digest
from semnet.readers import PIECE_SIZE, survey
from semnet.readers.formats import recognition
from semnet.readers.texts.pieces import cut

SPANISH = "El niño pidió un café en la estación, y después leyó la información del año.\n"
SIMPLIFIED = "图书馆的研究人员用社会网络分析了这些文献，发现数字人文是新的方向。\n"
TRADITIONAL = "臺灣學者運用社會網絡研究圖書館，並且發現這是一個新的方向。\n"
PERSIAN = "كتابخانه دانشگاه در مركز شهر است و مردم هر روز به آن جا مي روند.\n"
PNG = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + random.Random(1).randbytes(2000)


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        *((SPANISH, name) for name in ("utf-8", "utf-8-sig", "cp1252", "utf-16", "utf-16-be")),
        (SPANISH, "mac-roman"),
        *((SIMPLIFIED, name) for name in ("gbk", "utf-16", "utf-32")),
        (TRADITIONAL, "big5"),
        (PERSIAN, "cp1256"),
    ],
)
def test_any_encoding_and_line_ending(write, texts, text, encoding, newline):
    path = write("a.txt", (text * 2).replace("\n", newline), encoding)
    assert texts(path) == [text * 2]


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (SPANISH, "cp1252"),
        (SPANISH, "utf-8"),
        (SIMPLIFIED, "utf-8"),
        (SIMPLIFIED, "gbk"),
        (TRADITIONAL, "big5"),
        (PERSIAN, "cp1256"),
    ],
)
def test_a_long_ascii_start_hides_no_encoding(write, texts, text, encoding):
    path = write("a.txt", "Plain words on a line of their own.\n" * 40_000 + text * 3, encoding)
    assert texts(path, lines=True)[-1] == text.strip()


def test_past_the_examined_bytes_ascii_goes_on_as_strict_utf8(write, texts, corpus, monkeypatch):
    monkeypatch.setattr(recognition, "EXAMINED_BYTES", 1000)
    text = "Plain words.\n" * 100 + SPANISH
    assert texts(write("a.txt", text)) == [text]
    with pytest.raises(SemnetError, match=r"b\.txt.*0xF1.*--encoding"):
        corpus(write("b.txt", text, "cp1252"))


def test_a_named_encoding_is_used_and_loses_its_mark(write, texts, corpus):
    assert texts(write("a.txt", "ё", "koi8-r"), encoding="koi8-r") == ["ё"]
    assert texts(write("b.txt", "\ufeffaño", "utf-16-le"), encoding="utf-16-le") == ["año"]
    with pytest.raises(SemnetError, match="not valid utf-8"):
        corpus(write("c.txt", SPANISH, "cp1252"), encoding="utf-8")


@pytest.mark.parametrize(
    ("content", "options", "cause"),
    [
        (b"", {}, "empty"),
        (b"\xef\xbb\xbf \r\n\r\n", {"lines": True}, "empty"),
        (PNG, {}, "image/png"),
        (PNG, {"encoding": "iso8859-1"}, "binary"),
        ("[1]王明.图书馆研究[J].学报,2020(1):1-5.\n".encode() * 3, {}, "list of references"),
    ],
)
def test_unusable_files_name_the_cause(write, corpus, content, options, cause):
    with pytest.raises(SemnetError, match=rf"a\.txt.*{cause}"):
        corpus(write("a.txt", content), **options)


def test_lines_are_documents_named_by_their_number(write, corpus):
    path = write("a.txt", "one\n\n \t\ntwo\u2028half\nthree")
    found = corpus(path, lines=True)
    documents = list(found.documents())
    assert [(d.id, d.text) for d in documents] == [
        ("a.txt:1", "one"),
        ("a.txt:4", "two\u2028half"),
        ("a.txt:5", "three"),
    ]
    assert documents[0].fields is documents[2].fields
    assert (found.read, len(found), found.size) == (3, 3, path.stat().st_size)
    digest = hashlib.sha256(path.read_bytes()).hexdigest()
    assert found.inputs == [(path, digest, "plain text", "utf-8")]
    assert file_digest(path) == digest


@pytest.mark.parametrize(
    "text",
    [
        "Title, author and year are given below.\nFirst, we read.\nThen, we wrote.\n",
        "Content, I sit\nby the fire, alone\nand warm, at last\n",
        "\tAn indented paragraph that runs on for a good while, as paragraphs in novels do.\n" * 3,
        "1984\twas a year.\nBut this line has no tab.\nNor has this.\n",
        "We need these fields:\ntitle, abstract, year, keywords, doi\nand no more.\nThanks.\n",
        "Q\tHow did you come to work here, and what did you do before that, if I may ask?\n" * 3,
        "PT is short for physical therapy.\nAn exercise helps.\nIt is cheap.\n",
        "题名：图书馆\n摘要：研究。\n" + "这是一篇文章的正文，它有许多段落。\n" * 30,
        "{braces} open this text.\n<b>Bold</b> goes on.\n@home is a word.\n",
    ],
)
def test_prose_is_never_taken_for_records(write, texts, text):
    path = write("a.txt", text)
    assert texts(path) == [text]
    assert texts(path, lines=True) == text.splitlines()


BOOK = """The Project Gutenberg eBook of Tides

Licence words.
*** START OF THE PROJECT GUTENBERG EBOOK TIDES, OR A VERY LONG
TITLE ***

Produced by volunteers
and others

The tide came in.

It went out.

End of Project Gutenberg's Tides

*** END OF THE PROJECT GUTENBERG EBOOK TIDES ***
More licence words.
"""


def test_gutenberg_header_and_licence_are_left_out(write, corpus, texts, read):
    path = write("book.txt", BOOK)
    assert texts(path) == ["The tide came in.\n\nIt went out.\n"]
    assert [d.id for d in read(path, lines=True)] == ["book.txt:10", "book.txt:12"]
    assert corpus(path, lines=True).read == 2
    assert "Gutenberg" in corpus(path).notes[-1]
    assert (
        texts(write("two.txt", BOOK * 2), lines=True) == ["The tide came in.", "It went out."] * 2
    )


@pytest.mark.parametrize(
    ("text", "first"),
    [
        ("aa.\n\nBb. Cc dd ee ff", "aa.\n\n"),
        ("aa bb.  Cc dd ee ff gg", "aa bb.  "),
        ("aa bb cc dd ee ff gg", "aa bb cc dd "),
        ("他说：“好。”我们走吧我们走吧", "他说：“好。”"),
        ("a" * 20, "a" * 12),
    ],
)
def test_a_cut_takes_the_best_seam(text, first):
    assert next(cut([text], 12)) == first


def test_cuts_depend_on_the_text_alone():
    rng = random.Random(1)
    for _ in range(300):
        text = "".join(rng.choices(["a", "B", " ", ". ", "\n", "。"], k=rng.randrange(200)))
        step = rng.randrange(1, 50)
        pieces = list(cut((text[at : at + step] for at in range(0, len(text), step)), 16))
        assert pieces == list(cut([text], 16))
        assert "".join(pieces) == text
        assert max(map(len, pieces)) <= 16


def test_a_long_document_has_the_same_pieces_from_any_source(write, read):
    text = "Some words make a sentence. " * (PIECE_SIZE // 12)
    expected = [(d.text, d.continues) for d in read([text])]
    assert [continues for _, continues in expected] == [False, True, True]
    assert [(d.text, d.continues) for d in read(write("a.txt", text))] == expected
    *line, last = read(write("b.txt", f"{text}\nnext"), lines=True)
    assert [(d.text, d.continues) for d in line] == expected
    assert (last.id, last.continues) == ("b.txt:2", False)


@pytest.mark.parametrize("lines", [False, True])
def test_one_huge_line_is_streamed(write, corpus, lines):
    path = write("a.txt.gz", gzip.compress(b"Some words. " * 4_000_000, 1))
    corpus(write("warm.txt", "Loads the detector."))
    tracemalloc.start()
    size = sum(len(document.text) for document in corpus(path, lines=lines).documents())
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert size == 48_000_000
    assert peak < size / 3


@pytest.mark.parametrize("encoding", ["utf-8-sig", "gbk", "utf-16"])
@pytest.mark.parametrize("line", ["图书馆的研究 %d\r\n\r\n", '{"text": "图书馆的研究 %d"}\n'])
def test_byte_ranges_give_the_same_documents(write, corpus, monkeypatch, encoding, line):
    path = write("a.txt", "".join(line % number for number in range(200)), encoding)
    whole = list(corpus(path, lines=True).documents())
    monkeypatch.setattr(survey, "PART_SIZE", 500)
    parts = pickle.loads(pickle.dumps(corpus(path, lines=True).parts))
    assert (len(parts) > 5) == (encoding != "utf-16")
    assert [document for part in parts for document in part.documents()] == whole


def test_the_sample_spans_the_corpus(write, corpus):
    path = write("a.txt", "early words\n" * 30_000 + "late words\n" * 30_000)
    sample = " ".join(corpus(path, lines=True).sample())
    assert 90_000 < len(sample) < 120_000
    assert 0.8 < sample.count("early") / sample.count("late") < 1.2
    assert corpus(["one", "two"]).sample() == ["one", "two"]


def test_a_damaged_byte_in_chinese_is_refused_and_not_read_as_another_script(tmp_path, corpus):
    (tmp_path / "a.txt").write_bytes((SIMPLIFIED * 40).encode() + b"\xe9 x")
    with pytest.raises(SemnetError, match="--encoding utf-8"):
        corpus(tmp_path / "a.txt")
