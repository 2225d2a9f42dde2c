import io
import re
import zipfile
from collections import Counter

import docx
import pytest
from lxml import etree
from matplotlib.figure import Figure
from PIL import Image

import semnet
from semnet.output.export.word import WordFile

W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"


@pytest.fixture(scope="module")
def records(request):
    return request.config.rootpath / "data" / "records.csv"


@pytest.fixture(scope="module")
def network(records):
    return semnet.build(records, where=["year>=2012"], resamples=10, quiet=True)


@pytest.fixture(scope="module")
def content(network):
    return network.file("study.docx")


def test_a_figure_is_drawn_once_as_pixels_and_once_as_svg(records, tmp_path, monkeypatch):
    network = semnet.build(records, nodes=15, resamples=0, quiet=True, width="16cm", formats="docx")
    drawn, draw = Counter(), Figure.draw
    monkeypatch.setattr(Figure, "draw", lambda *given: (drawn.update(given[:1]), draw(*given)))
    network.save(tmp_path)
    assert list(drawn.values()) == [2] * len(list(tmp_path.glob("*.png")))
    with zipfile.ZipFile(tmp_path / "study.docx") as parts:
        assert (tmp_path / "network.png").read_bytes() in map(parts.read, parts.namelist())


def part(content, name="word/document.xml"):
    return zipfile.ZipFile(io.BytesIO(content)).read(name)


def styled(content, style):
    """Read from the XML, since python-docx leaves out the text of fields."""
    body = etree.fromstring(part(content))
    marks = body.iterfind(f".//{W}pStyle[@{W}val='{style}']")
    return [
        "".join(one.text for one in mark.getparent().getparent().iter(f"{W}t")) for mark in marks
    ]


def tables(content):
    titles = [text for text in styled(content, "Caption") if re.match("Table|表", text)]
    return {
        title.split(". ")[-1]: [[cell.text for cell in row.cells] for row in table.rows]
        for title, table in zip(titles, docx.Document(io.BytesIO(content)).tables, strict=True)
    }


def test_the_draft_has_the_methods_and_their_references(network, content):
    assert styled(content, "Heading1") == ["Methods", "Results", "References"]
    written = [paragraph.text for paragraph in docx.Document(io.BytesIO(content)).paragraphs]
    expected = network.file("methods.txt").decode().strip().split("\n\n")
    assert len(expected) > 8 and set(expected) <= set(written)


def test_tables_and_figures_are_numbered_in_order(network, content):
    captions = styled(content, "Caption")
    for kind, count in (("Table", len(tables(content))), ("Figure", len(network.captions))):
        numbers = [
            int(found[1]) for one in captions if (found := re.match(kind + r" (\d+)\.", one))
        ]
        assert count > 3 and numbers == list(range(1, count + 1))


def test_the_tables_hold_the_studys_numbers(network, content, records):
    found = tables(content)
    years = [int(line.split(",")[1]) for line in records.read_text("utf-8").splitlines()[1:]]
    early = sum(year < 2012 for year in years)
    flow = [count for _, count in found["The flow of records"][1:]]
    assert flow == [str(len(years)), f"−{early}", str(len(years) - early)]
    assert [row[1] for row in found["Themes"][1:]] == network.communities["label"].tolist()
    degrees = dict(zip(network.nodes["label"], network.nodes["degree"], strict=True))
    assert len(found["Centralities"]) == 21
    assert all(degrees[term] == int(degree) for term, degree, *_ in found["Centralities"][1:])


def test_figures_have_the_width_that_was_asked_for_and_the_words_are_chinese(network, content):
    chinese = network.update(width="8.5cm", wording="zh").file("study.docx")
    assert all(re.match(r"[图表]\d+ [一-鿿]", text) for text in styled(chinese, "Caption"))
    for file, width in ((content, 16), (chinese, 8.5)):
        first = docx.Document(io.BytesIO(file)).inline_shapes[0]
        picture = Image.open(io.BytesIO(part(file, "word/media/image1.png")))
        assert first.width.cm == pytest.approx(width, abs=0.01)
        assert picture.width / 300 * 2.54 == pytest.approx(width, abs=0.02)


def test_users_text_stays_text(tmp_path):
    texts = ['</w:t><w:fldSimple w:instr="DDEAUTO x"/>', "{PAGE} & =1+1", "bell\x07\ud800", "#"]
    file = WordFile(texts[2] * 100)
    file.table(texts[3], texts, [texts])
    file.save(tmp_path / "a.docx")
    content = (tmp_path / "a.docx").read_bytes()
    shown = [*texts[:2], "bell␇\ufffd", "#"]
    assert tables(content) == {"#": [shown, shown]}
    body = etree.fromstring(part(content))
    assert [one.get(f"{W}instr") for one in body.iter(f"{W}fldSimple")] == [r"SEQ Table \* ARABIC"]


def test_persian_is_marked_as_running_from_the_right(tmp_path):
    file = WordFile("Title")
    file.paragraph("کیفیت گوشی (USB) خوب است.", "Quote")
    file.paragraph("Theme 1: کیفیت، قیمت (12 records)")
    file.save(tmp_path / "a.docx")
    _, persian, english = docx.Document(tmp_path / "a.docx").paragraphs
    assert [run.text for run in english.runs if run.font.rtl] == ["کیفیت، قیمت"]
    assert ["USB" in run.text for run in persian.runs if not run.font.rtl] == [True]
    marks = [one.runs[0].element.xpath("../w:pPr/w:bidi") for one in (persian, english)]
    assert list(map(len, marks)) == [1, 0]


def test_a_file_has_no_trace_of_the_clock_and_is_not_read_as_input(tmp_path, content):
    assert {one.date_time[0] for one in zipfile.ZipFile(io.BytesIO(content)).infolist()} == {1980}
    (tmp_path / "draft.docx").write_bytes(content)
    (tmp_path / "notes.txt").write_text("Cats chase mice.", encoding="utf-8")
    assert set(semnet.tokens(tmp_path, quiet=True)["document"]) == {"notes.txt"}
