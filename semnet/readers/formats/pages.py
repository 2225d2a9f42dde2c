"""From the lines of printed pages to paragraphs in reading order, without running heads."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import dropwhile, pairwise
from statistics import median
from typing import NamedTuple

from semnet.readers.formats.headings import is_chapter_label
from semnet.readers.formats.source import join_lines
from semnet.readers.formats.speakers import find_labels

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
