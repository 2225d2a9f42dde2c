"""Slides, OpenDocument, Rich Text and EPUB. The files in inputs/ were saved by LibreOffice."""

import io
import zipfile

import pytest
from pptx import Presentation
from pptx.util import Inches

from semnet import SemnetError

BODY = "Libraries open late on weekdays. El niño lee. 🙂"
REST = ["Readers", "图书馆延长开放时间。", "کتابخانه‌ها باز هستند.", "Loans", "Fees"]


def paragraphs(texts):
    [text] = texts
    return text.split("\n\n")


def test_a_text_loses_its_footer_comments_deletions_and_addresses(inputs, texts):
    expected = ["Opening hours", BODY, "Not in August.", *REST]
    assert paragraphs(texts(inputs / "report.odt")) == expected
    assert paragraphs(texts(inputs / "report.rtf")) == ["Opening hours", BODY, *REST]


def test_a_book_keeps_its_notes(inputs, texts):
    found = paragraphs(texts(inputs / "report.epub"))
    assert found[0] == "Opening hours" and set(REST) < set(found)
    assert any("Not in August." in paragraph for paragraph in found)


def test_headings_cut_a_text_into_sections(inputs, read):
    sections = read(inputs / "report.odt", split="chapters")
    assert [section.fields["section"] for section in sections] == ["Opening hours", "Readers"]


def test_rich_text_in_a_chinese_code_page_with_hidden_text(write, texts):
    escaped = "".join(f"\\'{byte:02x}" for byte in "图书馆".encode("gbk"))
    rtf = r"{\rtf1\ansi\ansicpg936 " + escaped + r"{\v secret}\par {\b two}\line lines}"
    assert texts(write("saved_as.doc", rtf)) == ["图书馆\n\ntwo\nlines"]


def test_slides_give_titles_groups_tables_and_notes_but_no_hidden_slide(write, texts, inputs):
    deck = Presentation()
    slide = deck.slides.add_slide(deck.slide_layouts[1])
    slide.shapes.title.text, slide.placeholders[1].text = "Hours", "Open late\nClosed early"
    box = [Inches(1)] * 4
    slide.shapes.add_group_shape().shapes.add_textbox(*box).text = "Grouped"
    slide.shapes.add_table(1, 1, *box).table.cell(0, 0).text = "Cell"
    slide.notes_slide.notes_text_frame.text = "Said aloud"
    hidden = deck.slides.add_slide(deck.slide_layouts[0])
    hidden.shapes.title.text = "Spare"
    hidden.element.set("show", "0")
    deck.save(saved := io.BytesIO())
    found = paragraphs(texts(write("talk.pptx", saved.getvalue())))
    assert found == ["Hours", "Open late", "Closed early", "Grouped", "Cell", "Said aloud"]
    assert paragraphs(texts(inputs / "slides.odp"))[::3] == ["Opening hours", "Not in August."]


def book(**more):
    files = {
        "mimetype": "application/epub+zip",
        "META-INF/container.xml": '<container><rootfile full-path="b/p.opf"/></container>',
        "b/p.opf": '<package><item id="a" href="a%201.xhtml"/><item id="z" href="z.xhtml"/>'
        '<itemref idref="z"/><itemref idref="a"/></package>',
        "b/a 1.xhtml": "<html><body><p>Second</p></body></html>",
        "b/z.xhtml": "<html><body><header><h1>First</h1></header></body></html>",
    }
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        for name, text in (files | more).items():
            archive.writestr(name, text)
    return packed.getvalue()


def test_a_book_is_read_in_the_order_of_its_spine(write, texts):
    assert texts(write("a.epub", book())) == ["First\n\nSecond"]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"META-INF/encryption.xml": '<CipherReference URI="b/z.xhtml"/>'}, "copy-protected"),
        ({"b/p.opf": "<package>"}, "damaged"),
        ({"ppt/presentation.xml": ""}, "damaged"),
    ],
)
def test_an_unreadable_document_names_the_cause(write, corpus, change, cause):
    with pytest.raises(SemnetError, match=rf"a\.epub.*{cause}"):
        corpus(write("a.epub", book(**change)))
