"""A Word file on A4, with real headings, numbered captions and tables in journal style.

Looks are set by styles, so that a journal's template can replace them.
"""

import io
from collections import Counter
from collections.abc import Collection, Sequence
from datetime import datetime
from pathlib import Path
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

import docx
import regex
from docx.enum.style import WD_STYLE_TYPE
from docx.enum.table import WD_TABLE_ALIGNMENT
from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.shared import Cm, Pt, RGBColor
from docx.text.paragraph import Paragraph
from wcwidth import wcswidth

from semnet.messages import say
from semnet.output.export.columns import one_line
from semnet.output.plots.saving import Rendered

TEXT_WIDTH = 16.0
"""In centimetres, as are the next."""
_WIDEST, _TALLEST = 19.0, 23.5
"""A figure or a table may reach into the margins."""
_LETTER, _CELL_MARGIN = 0.16, 0.12
_ROWS_KEPT_TOGETHER = 20

_RIGHT_TO_LEFT = r"[\p{Bidi_Class=AL}\p{Bidi_Class=R}]"
_RIGHT_TO_LEFT_RUN = regex.compile(rf"({_RIGHT_TO_LEFT}(?:\P{{L}}*+{_RIGHT_TO_LEFT})*)")
_FIRST_IS_RIGHT_TO_LEFT = regex.compile(rf"\P{{L}}*+{_RIGHT_TO_LEFT}")

# Each style's size, and the space before and after it, in points.
_STYLES = {
    "Normal": (11, 0, 6),
    "Title": (18, 0, 12),
    "Heading 1": (14, 18, 6),
    "Heading 2": (12, 12, 4),
    "Quote": (11, 0, 6),
    "Caption": (10, 10, 4),
    "Figure": (11, 10, 0),
    "Table Text": (9, 1.5, 1.5),
    "Table Number": (9, 1.5, 1.5),
    "Note": (9, 3, 10),
    "Bibliography": (10, 0, 3),
}
# The children that must follow w:bidi in a paragraph's properties, of those that are used here.
_AFTER_BIDI = ("w:spacing", "w:ind", "w:jc")


def _element(tag: str, *children: Any, **attributes: object) -> Any:
    values = {qn(f"w:{name}"): str(value) for name, value in attributes.items()}
    element = OxmlElement(f"w:{tag}", values)
    element.extend(children)
    return element


class WordFile:
    """Written from top to bottom, in the present wording. All that it is given stays text."""

    def __init__(self, title: str) -> None:
        self._document = docx.Document()
        self._numbers: Counter[str] = Counter()
        self._set_page()
        self._set_styles()
        about = self._document.core_properties
        about.title, about.comments = one_line(title)[:255], ""
        about.author = about.last_modified_by = "semnet"
        # A fixed date keeps the bytes the same from run to run.
        about.created = about.modified = datetime(2000, 1, 1)
        self.paragraph(title, "Title")

    def heading(self, text: str, level: int = 1) -> None:
        self.paragraph(text, f"Heading {level}")

    def paragraph(
        self, text: str, style: str = "Normal", lead: str = "", stays: bool = False
    ) -> None:
        """Other styles are "Quote", "Note" and "Bibliography".

        A `lead` opens it in bold. One that `stays` is on the same page as the next.
        """
        paragraph = self._document.add_paragraph(style=style)
        paragraph.paragraph_format.keep_with_next = stays or None
        _write(paragraph, lead + say("{one} {next}", one="", next="") * bool(lead), bold=True)
        _write(paragraph, text, sets_direction=not lead)

    def table(
        self,
        title: str,
        heads: Sequence[str],
        rows: Sequence[Sequence[str]],
        numeric: Collection[int] = (),
        note: str = "",
    ) -> None:
        """Ruled above, below and under its heads. The columns at `numeric` are flush right."""
        self._caption("Table", say("Table {number}.", number="#"), title)
        table = self._document.add_table(len(rows) + 1, len(heads), "Journal Table")
        table.alignment, table.autofit = WD_TABLE_ALIGNMENT.CENTER, False
        widths = [Cm(width) for width in _column_widths(heads, rows, numeric)]
        for column, width in zip(table.columns, widths, strict=True):
            column.width = width
        styles = self._document.styles
        text_style, number_style = styles["Table Text"], styles["Table Number"]
        for number, (row, texts) in enumerate(zip(table.rows, [heads, *rows], strict=True)):
            # No page ends after the heads or before the note, and a short table stays whole.
            stays = (
                bool(note)
                if number == len(rows)
                else number < 2 or len(rows) <= _ROWS_KEPT_TOGETHER
            )
            for at, (cell, text) in enumerate(zip(row.cells, texts, strict=True)):
                cell.width, paragraph = widths[at], cell.paragraphs[0]
                paragraph.style = number_style if at in numeric else text_style
                paragraph.paragraph_format.keep_with_next = stays or None
                _write(paragraph, text, bold=not number)
        for number, row in enumerate(self._document.element.xpath("(//w:tbl)[last()]/w:tr")):
            repeated = [] if number else [_element("tblHeader")]
            row.insert(0, _element("trPr", _element("cantSplit"), *repeated))
        self.paragraph(note, "Note")

    def figure(self, drawn: Rendered, title: str, caption: str = "") -> None:
        """At its own width, if the page has room for that."""
        width, height = drawn.figure.get_size_inches() * 2.54
        width *= min(1, _WIDEST / width, _TALLEST / height)
        paragraph = self._document.add_paragraph(style="Figure")
        if width > TEXT_WIDTH:
            margins = paragraph.paragraph_format
            margins.left_indent = margins.right_indent = Cm((TEXT_WIDTH - width) / 2)
        run = paragraph.add_run()
        run.add_picture(io.BytesIO(drawn.file("png")), width=Cm(width))
        run.element.xpath(".//wp:docPr")[0].set("descr", one_line(title))
        text = say("{title}. {caption}", title=title, caption=caption) if caption else title
        self._caption("Figure", say("Figure {number}.", number="#"), text)

    def save(self, path: Path) -> None:
        self._document.save(packed := io.BytesIO())
        # python-docx dates each part by the clock.
        with ZipFile(packed) as parts, ZipFile(path, "w") as file:
            for name in parts.namelist():
                file.writestr(ZipInfo(name), parts.read(name), ZIP_DEFLATED)

    def _caption(self, sequence: str, label: str, text: str) -> None:
        """Its number is a field, which Word renumbers and can refer to."""
        self._numbers[sequence] += 1
        paragraph = self._document.add_paragraph(style="Caption")
        paragraph.paragraph_format.keep_with_next = sequence == "Table"
        before, _, after = label.partition("#")
        _write(paragraph, before, bold=True)
        _field(paragraph, f"SEQ {sequence} \\* ARABIC", str(self._numbers[sequence]), bold=True)
        _write(paragraph, after + " ", bold=True)
        _write(paragraph, text, sets_direction=False)

    def _set_page(self) -> None:
        page = self._document.sections[0]
        page.page_width, page.page_height = Cm(21), Cm(29.7)
        page.left_margin = page.right_margin = Cm((21 - TEXT_WIDTH) / 2)
        page.top_margin = page.bottom_margin = Cm(2.2)
        footer = page.footer.paragraphs[0]
        footer.alignment = WD_ALIGN_PARAGRAPH.CENTER
        _field(footer, "PAGE", "1")

    def _set_styles(self) -> None:
        styles = self._document.styles
        for name, (size, before, after) in _STYLES.items():
            if name not in styles:
                styles.add_style(name, WD_STYLE_TYPE.PARAGRAPH).base_style = styles["Normal"]
            style, is_heading = styles[name], name.startswith(("Title", "Heading"))
            # The template's own fonts and rule would win over ours.
            for preset in style.element.xpath("w:rPr | w:pPr/w:pBdr"):
                preset.getparent().remove(preset)
            style.font.name, style.font.size = "Times New Roman", Pt(size)
            style.font.bold, style.font.color.rgb = is_heading, RGBColor(0, 0, 0)
            # Persian has a weight and a size of its own.
            style.font.cs_bold = is_heading
            style.element.rPr.sz.addnext(_element("szCs", val=round(2 * size)))
            style.element.rPr.rFonts.set(qn("w:eastAsia"), "SimHei" if is_heading else "SimSun")
            spacing = style.paragraph_format
            spacing.space_before, spacing.space_after = Pt(before), Pt(after)
            spacing.line_spacing = 1.15 if name in ("Normal", "Quote") else 1.0
        for tag in styles.element.xpath("w:docDefaults//w:lang"):
            tag.set(qn("w:eastAsia"), "zh-CN")

        quote, entry = styles["Quote"].paragraph_format, styles["Bibliography"].paragraph_format
        quote.left_indent = quote.right_indent = entry.left_indent = Cm(1)
        entry.first_line_indent = Cm(-1)
        styles["Table Number"].paragraph_format.alignment = WD_ALIGN_PARAGRAPH.RIGHT
        styles["Figure"].paragraph_format.alignment = WD_ALIGN_PARAGRAPH.CENTER
        styles["Figure"].paragraph_format.keep_with_next = True

        table = styles.add_style("Journal Table", WD_STYLE_TYPE.TABLE)
        table.base_style = styles["Normal Table"]
        top, bottom = (_element(side, val="single", sz=10) for side in ("top", "bottom"))
        under_heads = _element("tcBorders", _element("bottom", val="single", sz=5))
        sides = (_element(side, w=Cm(_CELL_MARGIN).twips, type="dxa") for side in ("left", "right"))
        looks = _element("tblBorders", top, bottom), _element("tblCellMar", *sides)
        table.element.append(_element("tblPr", *looks))
        table.element.append(_element("tblStylePr", _element("tcPr", under_heads), type="firstRow"))


def _write(
    paragraph: Paragraph, text: str, bold: bool = False, sets_direction: bool = True
) -> None:
    """Word orders Persian rightly only in runs and paragraphs that are marked for it."""
    text = one_line(text)
    is_leftward = sets_direction and bool(_FIRST_IS_RIGHT_TO_LEFT.match(text))
    for at, part in enumerate(_RIGHT_TO_LEFT_RUN.split(text)):
        if part:
            run = paragraph.add_run(part)
            run.bold = run.font.cs_bold = bold or None
            if at % 2 or (is_leftward and not regex.search(r"\p{L}", part)):
                run.font.rtl = True
    if is_leftward:
        properties = run.element.getparent().get_or_add_pPr()
        properties.insert_element_before(_element("bidi"), *_AFTER_BIDI)


def _field(paragraph: Paragraph, instruction: str, shown: str, bold: bool = False) -> None:
    run = paragraph.add_run(shown)
    run.bold = bold or None
    run.element.addprevious(field := _element("fldSimple", instr=instruction))
    field.append(run.element)


def _column_widths(
    heads: Sequence[str], rows: Sequence[Sequence[str]], numeric: Collection[int]
) -> list[float]:
    """Each has room for its longest word, and those whose cells would wrap share the rest."""

    def room(texts: Sequence[str], most: int) -> float:
        longest = max((wcswidth(one_line(text)) for text in texts), default=0)
        return (min(longest, most) + 1) * _LETTER + 2 * _CELL_MARGIN

    least, wanted = [], []
    for head, *cells in zip(heads, *rows, strict=True):
        least.append(room(" ".join([head, *cells]).split(), 16))
        wanted.append(max(least[-1], room(cells, 80)))
    spare, lacking = TEXT_WIDTH - sum(least), sum(wanted) - sum(least)
    if spare <= 0:
        return [width * min(1, _WIDEST / sum(least)) for width in least]
    if spare >= lacking:
        # A first column of numbers, such as ranks, stays at the left edge.
        kept = [wanted.pop(0)] if 0 in numeric and len(heads) > 1 else []
        return [*kept, *(width * (TEXT_WIDTH - sum(kept)) / sum(wanted) for width in wanted)]
    return [low + (high - low) * spare / lacking for low, high in zip(least, wanted, strict=True)]
