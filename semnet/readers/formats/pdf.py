"""PDF: the lines of its pages, and its text."""

import ctypes
import re
import threading
import unicodedata
from collections.abc import Iterator
from statistics import median
from typing import Any

from semnet.messages import say
from semnet.readers.files.blobs import UnusableFile
from semnet.readers.formats.pages import Line, running_text
from semnet.readers.formats.right_to_left import reading_order
from semnet.readers.formats.source import Converted, Source, joined_paragraphs

_PDFIUM = threading.Lock()  # The library may be used by one thread at a time.
_RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]")
# Ligatures, Arabic presentation forms, and the radicals that some fonts give for Chinese.
_GLYPH_FORMS = re.compile("[\u2e80-\u2fdf\ufb00-\ufdff\ufe70-\ufefc]+")
# PDFium marks a hyphen at a line's end, and leaves the line break out.
_LINE_END_HYPHEN = "\x02\ufffe"
_LINE = re.compile(f"[^\\s{_LINE_END_HYPHEN}][^\r\n{_LINE_END_HYPHEN}]*[{_LINE_END_HYPHEN}]?")


def converted(source: Source) -> Converted:
    import pypdfium2 as pdfium

    pages, scanned = [], 0
    with _PDFIUM:
        try:
            with pdfium.PdfDocument(source.blob.load()) as document:
                bookmarks = {_letters_only(b.get_title()): b.level + 1 for b in document.get_toc()}
                for page in document:
                    lines = list(_lines(page.get_textpage()))
                    pages.append(lines)
                    if sum(len(line.text) for line in lines) < 20:
                        scanned += any(page.get_objects([pdfium.raw.FPDF_PAGEOBJ_IMAGE]))
                    page.close()
        except pdfium.PdfiumError as error:
            if "password" in str(error).lower():
                raise UnusableFile(
                    say("it is encrypted; save it again without a password")
                ) from None
            raise UnusableFile(say("it is a damaged PDF; get it again")) from None
    text = running_text(pages)
    if not text or scanned == len(pages):
        raise UnusableFile(
            say(
                "the PDF has no text, only pictures, as a scan does; run it through text "
                "recognition (OCR) first"
            )
        )
    if len(re.findall("[\x00-\x08\x0e-\x1f\ue000-\uf8ff\ufffd]", text)) * 4 > len(text):
        raise UnusableFile(
            say(
                "the PDF's fonts don't say which letters they draw; run it through text "
                "recognition (OCR) first"
            )
        )
    remark = say(
        "{scanned} of its {pages} pages are pictures without text, and need OCR",
        scanned=scanned,
        pages=len(pages),
    )
    paragraphs = re.sub("[\x00-\x08\x0b-\x1f]", " ", text).split("\n\n")
    bookmarks.pop("", None)
    levels = (bookmarks.get(_letters_only(p), 0) if len(p) < 200 else 0 for p in paragraphs)
    converted = joined_paragraphs(zip(paragraphs, levels, strict=True))
    return converted._replace(remark=remark if scanned else "")


def printed_pages(source: Source) -> list[tuple[str, list[Line]]]:
    """Each page's label, such as "iv" or "", and its lines."""
    import pypdfium2 as pdfium

    with _PDFIUM, pdfium.PdfDocument(source.blob.load()) as document:
        return [
            (document.get_page_label(at), list(_lines(page.get_textpage())))
            for at, page in enumerate(document)
        ]


def _letters_only(title: str) -> str:
    return re.sub(r"\W", "", title).lower()


def _lines(page: Any) -> Iterator[Line]:
    import pypdfium2.raw as raw

    def character(index: int) -> str:
        code = raw.FPDFText_GetUnicode(page.raw, index)
        return chr(code) if code <= 0x10FFFF else "\ufffd"

    def baseline(index: int) -> float:
        x, y = ctypes.c_double(), ctypes.c_double()
        raw.FPDFText_GetCharOrigin(page.raw, index, x, y)
        return y.value

    def is_in_bold(index: int) -> bool:
        font = ctypes.create_string_buffer(128)
        raw.FPDFText_GetFontInfo(page.raw, index, font, len(font), None)
        return b"bold" in font.value.lower()

    for match in _LINE.finditer("".join(map(character, range(page.count_chars())))):
        start, line = match.start(), match.group().rstrip()
        is_rtl = _RIGHT_TO_LEFT.search(line) is not None
        middle = len(line[: len(line) // 2].rstrip())
        places = range(len(line)) if is_rtl else (0, max(middle - 1, 0), len(line) - 1)
        boxes = [page.get_charbox(start + at, loose=True) for at in places]
        left, right = min(box[0] for box in boxes), max(box[2] for box in boxes)
        # The median is not that of a raised note mark or a large initial.
        bottom = median(baseline(start + at) for at in places)
        heights = [box[3] - box[1] for box in boxes]
        if is_rtl:
            line = reading_order([(c, b[0], b[2]) for c, b in zip(line, boxes, strict=True)])
            yield Line(_letters(line) or " ", -right, -left, bottom, max(heights))
        else:
            is_bold = all(is_in_bold(start + at) for at in places)
            yield Line(_letters(line), left, right, bottom, median(heights), is_bold)


def _letters(line: str) -> str:
    line = _GLYPH_FORMS.sub(lambda forms: unicodedata.normalize("NFKC", forms.group()), line)
    line = re.sub(f"[{_LINE_END_HYPHEN}\xad\u2010]$", "-", line)
    return line.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
