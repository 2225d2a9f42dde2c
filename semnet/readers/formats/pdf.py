"""PDF: from the lines of its pages to paragraphs in reading order, without running heads."""

import ctypes
import re
import threading
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import dropwhile, groupby, pairwise
from statistics import median
from typing import Any, NamedTuple

from semnet.messages import say
from semnet.readers.files.blobs import UnusableFile
from semnet.readers.formats.headings import is_chapter_label
from semnet.readers.formats.source import Converted, Format, Source, join_lines, joined_paragraphs
from semnet.readers.formats.speakers import find_labels

_START = re.compile(rb"\W*%PDF-\d")
_PDFIUM = threading.Lock()  # The library may be used by one thread at a time.
# Ligatures, Arabic presentation forms, and the radicals that some fonts give for Chinese.
_GLYPH_FORMS = re.compile("[\u2e80-\u2fdf\ufb00-\ufdff\ufe70-\ufefc]+")
# PDFium marks a hyphen at a line's end, and leaves the line break out.
_LINE_END_HYPHEN = "\x02\ufffe"
_LINE = re.compile(f"[^\\s{_LINE_END_HYPHEN}][^\r\n{_LINE_END_HYPHEN}]*[{_LINE_END_HYPHEN}]?")

_PAGE_NUMBER = re.compile(
    r"\W*(?:(?:page|p\.|página|pág\.|صفحه|第)\s*)?(?:\d{1,4}|(?-i:[ivx]{1,6}))"
    r"(?:\s*(?:/|of|de|از|页\W*共)\s*\d{1,4})?\s*页?\W*",
    re.IGNORECASE,
)
_SENTENCE_END = re.compile(r"""[.!?:。！？：؟…]["'”’»)\]」]*$""")
# A speaker's or a field's name.
_LABEL = re.compile(r"[^\W\d_a-z][\w-]*(?: [^\Wa-z]\w*){0,2} ?[\[(]?[\d:]*[\])]?[:：]")
_COPYRIGHT = re.compile(r"\(?(?:©|\([cC]\) ?(?:Copyright )?\d{4}|Copyright (?:\d|©|\([cC]\)))")
_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")
_BROKEN_WORD = re.compile(r"(?<![^\W\d_])([^\W\d_]+)-\n(?=(\w+))")
# A running head or foot has this many lines at most.
_MARGIN_LINES = 3


class Line(NamedTuple):
    text: str
    # Where it starts and ends, in the direction of reading.
    start: float
    end: float
    bottom: float
    height: float
    is_bold: bool = False
    has_label: bool = False
    """It starts as other lines do, with what may be a speaker's label."""


def recognise(head: bytes) -> Format | None:
    return Format("PDF", text=_text) if _START.match(head) else None


def _text(source: Source) -> Converted:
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


def running_text(pages: list[list[Line]]) -> str:
    steps = [a.bottom - b.bottom for page in pages for a, b in pairwise(page)]
    heights = [line.height for page in pages for line in page]
    if not heights:
        return ""
    height = median(heights)
    pitch = median([step for step in steps if height / 2 < step < height * 3] or [height * 1.2])
    body: list[Line] = []
    notes: list[list[str]] = []
    bottoms = [line.bottom for page in pages for line in page]
    middle = (min(bottoms) + max(bottoms)) / 2
    paragraphs: list[list[str]] = []
    is_short = False
    for page in _without_margins(_with_labels(pages), pitch, height):
        # A page that is half empty ends a chapter or an article.
        if is_short and page and not page[0].text[0].islower():
            paragraphs += _paragraphs(body, pitch)
            body = []
        is_short = all(line.bottom > middle for line in page)
        # Footnotes go to the end, or they would cut into a sentence that turns the page.
        start = _first_footnote(page, height)
        body += page[:start]
        notes += _paragraphs(page[start:], pitch)
    paragraphs += [*_paragraphs(body, pitch), *notes]
    text = "\n\n".join("\n".join(lines) for lines in paragraphs if lines)
    return "\n\n".join(join_lines(p.split("\n")) for p in _unhyphenated(text).split("\n\n"))


def _with_labels(pages: list[list[Line]]) -> list[list[Line]]:
    keys = {
        line: [label.key for label in find_labels(line.text)]
        for page in pages
        for before, line in zip([None, *page], page, strict=False)
        if not before or _SENTENCE_END.search(before.text)
    }
    counts = Counter(key for found in keys.values() for key in found)
    labelled = {line for line, found in keys.items() if any(counts[key] > 1 for key in found)}
    return [[line._replace(has_label=line in labelled) for line in page] for page in pages]


def _without_margins(pages: list[list[Line]], pitch: float, height: float) -> Iterator[list[Line]]:
    def pattern(line: Line) -> tuple[str, int]:
        return re.sub(r"[\d\s]+", "", line.text), round(line.bottom / 4)

    margins = [_margin_lines(page, pitch) for page in pages]
    # "Chapter 1" and "Chapter 2" stand in the same place too, but each only once.
    copies = Counter(line.text for lines in margins for line in set(lines))

    def is_heading(line: Line) -> bool:
        stands_out = line.height > 1.25 * height or is_chapter_label(line.text)
        return stands_out and copies[line.text] == 1

    repeats = Counter(key for lines in margins for key in set(map(pattern, lines)))
    # Left and right pages may have different heads, and each chapter its own.
    enough = 2 if len(pages) < 7 else 3
    for page, candidates in zip(pages, margins, strict=True):
        bottoms = [line.bottom for line in page]
        top = sorted(page, key=lambda line: -line.bottom)[:_MARGIN_LINES]
        # What follows a heading, such as a newspaper's name, is no running head either.
        kept = dropwhile(lambda line: not is_heading(line), top)
        dropped = {
            line
            for line in set(candidates).difference(kept)
            if repeats[pattern(line)] >= enough
            or (_PAGE_NUMBER.fullmatch(line.text) and line.bottom in (min(bottoms), max(bottoms)))
        }
        yield [line for line in page if line not in dropped]


def _margin_lines(page: list[Line], pitch: float) -> list[Line]:
    """The lines at the top and the bottom that a gap sets apart from the rest."""
    downwards = sorted(page, key=lambda line: -line.bottom)
    found = [line for line in downwards[:1] + downwards[-1:] if _PAGE_NUMBER.fullmatch(line.text)]
    for lines in (downwards, downwards[::-1]):
        steps = [abs(a.bottom - b.bottom) for a, b in pairwise(lines[: _MARGIN_LINES + 1])]
        gaps = [count for count, step in enumerate(steps, 1) if step > 1.3 * pitch]
        if gaps:
            found += lines[: max(gaps, key=lambda count: steps[count - 1])]
    return found


def _first_footnote(page: list[Line], height: float) -> int:
    last = max((at for at, line in enumerate(page) if line.height > 0.92 * height), default=-1)
    is_below = last >= 0 and all(line.bottom < page[last].bottom for line in page[last + 1 :])
    return last + 1 if is_below else len(page)


def _paragraphs(lines: list[Line], pitch: float) -> Iterator[list[str]]:
    paragraph: list[str] = []
    for index, line in enumerate(lines):
        if index and _starts_paragraph(
            lines[index - 1], line, lines[max(index - 4, 0) : index + 3], pitch
        ):
            yield paragraph
            paragraph = []
        paragraph.append(line.text)
    yield paragraph


def _starts_paragraph(before: Line, line: Line, nearby: list[Line], pitch: float) -> bool:
    step, size = before.bottom - line.bottom, max(before.height, line.height)
    if abs(step) < size / 2 or (before.text.endswith("-") and line.text[0].islower()):
        return False
    has_ended = _SENTENCE_END.search(before.text) is not None
    if not has_ended and line.text[0].islower():
        return False
    if step > max(1.3 * pitch, 1.5 * size) or abs(before.height - line.height) > 0.2 * size:
        return True
    if _LABEL.match(line.text) and (has_ended or _LABEL.match(before.text)):
        return True
    if has_ended and (line.has_label or is_chapter_label(line.text)):
        return True
    if (before.is_bold and not line.is_bold) or _COPYRIGHT.match(before.text):
        return True
    width = max(other.end - other.start for other in nearby)
    shortfall = width - (before.end - before.start)
    is_indented = step > 0 and line.start - before.start > 0.7 * size
    return shortfall > width / 2 or (has_ended and (is_indented or shortfall > 5 * size))


def _unhyphenated(text: str) -> str:
    """A hyphen at a line's end stays if the text's other words say that it belongs there."""
    words = Counter(_WORD.findall(re.sub(r"\S*-\n\S*", " ", text).lower()))

    def mend(match: re.Match[str]) -> str:
        left, right = match[1].lower(), match[2].lower()
        whole, hyphenated = words[left + right], words[f"{left}-{right}"]
        if whole or hyphenated:
            keeps = hyphenated > whole
        else:
            are_words = words[left] and words[right] and min(len(left), len(right)) > 3
            keeps = bool(are_words) or not (
                match[2][0].islower() or (match[2].isupper() and match[1].isupper())
            )
        return match[1] + "-" * keeps

    return _BROKEN_WORD.sub(mend, text)


_RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]")
_KINDS = {"R": "R", "AL": "R", "L": "L", "EN": "N", "AN": "N", "CS": ",", "ES": ","}
_BACKWARD_LIGATURE = re.compile("[اآأإ]ل|هللا?")
_BRACKETS = {"(": "()", ")": "()", "[": "[]", "]": "[]", "«": "«»", "»": "«»"}
_BRACKET = re.compile(r"(?<!\S)([][()«»])(?=\w)|(?<=\S)([][()«»])(?!\w)")

# A character, and its left and right edge.
Glyph = tuple[str, float, float]


def reading_order(glyphs: Sequence[Glyph]) -> str:
    """A right-to-left line from the places of its glyphs, since programs store it in any order.

    This undoes the reordering of Unicode's bidirectional algorithm (UAX #9), for one level.
    """
    texts = _left_to_right(glyphs)
    kinds = "".join(_KINDS.get(unicodedata.bidirectional(text[0]), " ") for text in texts)
    if kinds.count("R") >= kinds.count("L"):
        texts, kinds, against = texts[::-1], kinds[::-1], "[LN][^R]*L|L[LN]*|N(?:[,N]*N)?"
    else:
        against = "R[^L]*R"
    for run in re.finditer(against, kinds):
        texts[run.start() : run.end()] = texts[run.start() : run.end()][::-1]
    return _BRACKET.sub(_facing_inwards, " ".join("".join(texts).split()))


def _left_to_right(glyphs: Sequence[Glyph]) -> list[str]:
    drawn, word = [], 0
    for (left, right), group in groupby(glyphs, key=lambda glyph: glyph[1:]):
        text = "".join(glyph[0] for glyph in group)  # The letters of a ligature share one box.
        if text.isspace() and right - left < 0.1:
            word += 1  # A space that isn't drawn has no true place, but it does part two words.
        else:
            text = text[::-1] if _BACKWARD_LIGATURE.fullmatch(text) else text
            drawn.append((left, right, word, text))
    drawn.sort(key=lambda glyph: glyph[0] + glyph[1])
    gaps = [0.0, *(after[0] - before[1] for before, after in pairwise(drawn)), 0.0]
    spaced = set()
    for at in range(1, len(drawn)):
        if drawn[at][2] != drawn[at - 1][2]:
            # A bracket may be stored with the wrong word; its space is on its wider side.
            sides = [at] + [at - 1] * (drawn[at - 1][3] in _BRACKETS)
            sides += [at + 1] * (drawn[at][3] in _BRACKETS)
            spaced.add(max(sides, key=gaps.__getitem__))
    return [text for at, glyph in enumerate(drawn) for text in [" "] * (at in spaced) + [glyph[3]]]


def _facing_inwards(match: re.Match[str]) -> str:
    """Brackets are drawn mirrored, and some programs store the mirror image."""
    return _BRACKETS[match.group()][0 if match[1] else 1]
