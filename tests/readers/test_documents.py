import random

import pytest
from made_files import as_pdf, word_file, word_paragraph

from semnet.errors import SemnetError
from semnet.readers.formats.right_to_left import reading_order

WORD_BODY = """
<w:p><w:pPr><w:tabs><w:tab/></w:tabs></w:pPr><w:r><w:t>Li</w:t></w:r><w:r><w:t>braries</w:t><w:tab/>
<w:t>lend.</w:t></w:r><w:del><w:r><w:delText>Deleted.</w:delText></w:r></w:del>
<w:r><w:instrText>PAGE</w:instrText></w:r></w:p><w:p/>
<w:tbl><w:tr><w:tc><w:p><w:r><w:t>A cell.</w:t></w:r></w:p></w:tc></w:tr></w:tbl>
<w:p><w:r><mc:Choice><w:p><w:r><w:t>A box.</w:t></w:r></w:p></mc:Choice>
<mc:Fallback><w:p><w:r><w:t>A box.</w:t></w:r></w:p></mc:Fallback></w:r></w:p>
"""


def as_docx():
    notes = {"footnotes": word_paragraph("A note."), "header1": word_paragraph("A head.")}
    return word_file(document=WORD_BODY, **notes)


def test_docx(write, texts):
    paragraphs = ["Libraries lend.", "A cell.", "A box.", "A note."]
    assert texts(write("a.bin", as_docx())) == ["\n\n".join(paragraphs)]
    assert texts(write("a.bin", as_docx()), lines=True) == paragraphs


def test_docx_loses_hidden_text_and_joins_a_drop_cap(inputs, write, texts):
    assert texts(inputs / "hidden_and_dropcap.docx") == ["Visible text.\n\nLibraries keep books."]
    styles = '<w:style w:styleId="Code"><w:rPr><w:vanish/></w:rPr></w:style>'
    body = """<w:p><w:pPr><w:rPr><w:vanish/></w:rPr></w:pPr><w:r><w:t>One</w:t></w:r>
    <w:r><w:rPr><w:rStyle w:val="Code"/></w:rPr><w:t>hidden</w:t></w:r>
    <w:r><w:rPr><w:vanish w:val="0"/></w:rPr><w:t> two.</w:t></w:r></w:p>"""
    body += word_paragraph("Hidden too.", "Code")
    assert texts(write("a.docx", word_file(document=body, styles=styles))) == ["One two."]


def test_html(write, texts):
    page = """<!DOCTYPE html><html><head><title>Site</title><style>p {}</style></head><body>
    <header>Site</header><nav><ul><li>Home</ul></nav><script>let a = "<p>";</script>
    <article><header><h1>Caf&eacute;s</h1></header><p>One <b>bo</b>ld
    word.<p>图书
    馆<br>Two.<div hidden><div>Unseen</div>too</div><ul><li>A<li>B</ul></article>
    <footer>Rights</footer>"""
    assert texts(write("a.txt", page)) == ["Cafés\n\nOne bold word.\n\n图书馆\nTwo.\n\nA\n\nB"]


@pytest.mark.parametrize("name", ["a.md", "a.txt"])
def test_markdown(write, texts, name):
    page = (
        "---\nlayout: post\n---\n# Maps\nSee **the** [atlas](https://example.org/a)\nof snake_case."
        "\n\n```python\nimport os\n```\n\n- one\n- two\n\n| a | b |\n|---|---|\n| c | d |\n"
    )
    assert texts(write(name, page))[0].split("\n\n") == [
        *("Maps", "See the atlas of snake_case.", "one", "two", "a", "b", "c", "d")
    ]


def test_pdf_loses_heads_numbers_and_hyphenation(write, texts):
    first = [
        (0.85, "A well-known method maps the fields of an experi-"),
        (0.83, "mental science by its words, and this is the well-"),
        (0.81, "known way."),
        (0.77, "A second paragraph starts here and then it runs"),
    ]
    second = [(0.85, "over to the next page, where it goes on for a line"), (0.83, "or two.")]
    pages = [
        [(0.95, f"Journal of Maps 12, page {number}"), *lines, (0.05, f"- {number} -")]
        for number, lines in enumerate([first, second], 1)
    ]
    assert texts(write("a.txt", as_pdf(*pages))) == [
        "A well-known method maps the fields of an experimental science by its words, and this is "
        "the well-known way.\n\nA second paragraph starts here and then it runs over to the next "
        "page, where it goes on for a line or two."
    ]


def test_pdf_in_persian(write, texts):
    line = "کتابخانه\u200cهای دانشگاهی در سال ۱۳۹۸ اطلاعات (شبکه) را دارند"
    assert texts(write("a.pdf", as_pdf([(0.5, line)]))) == [line]


def test_the_order_of_a_persian_line_is_that_of_its_picture():
    before, latin, after = "کتابخانه بزرگ ", "Web of Science", " در سال "
    picture = "1398" + after[::-1] + latin + before[::-1]
    glyphs = [(character, float(at), at + 1.0) for at, character in enumerate(picture)]
    random.Random(1).shuffle(glyphs)
    assert reading_order(glyphs) == before + latin + after + "1398"


def test_a_scan_is_refused_and_a_scanned_page_is_reported(write, corpus):
    with pytest.raises(SemnetError, match=r"a\.pdf.*scan.*OCR"):
        corpus(write("a.pdf", as_pdf(None, None)))
    found = corpus(write("b.pdf", as_pdf([(0.5, "This page has its words as text.")], None)))
    assert "1 of its 2 pages" in found.notes[-1]


def test_damaged_documents_give_a_message(write, corpus):
    for data in (as_docx(), as_pdf([(0.5, "Words.")]), b"\xd0\xcf\x11\xe0" + bytes(900)):
        with pytest.raises(SemnetError, match=r"a\.bin.*damaged"):
            corpus(write("a.bin", data[: len(data) // 2]))
