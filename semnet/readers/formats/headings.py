"""The lines at which a book's chapters start, told from those of its table of contents."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from statistics import median

_ROMAN = r"(?=[IVXLC])C{0,3}(?:XC|XL|L?X{0,3})(?:IX|IV|V?I{0,3})(?<=[IVXLC])"
_HAN = "[〇○零一二三四五六七八九十百千两兩廿卅]+"
_WORDS = (
    "(?:twent|thirt|fort|fift|sixt|sevent|eight|ninet)(?:y(?:[- ](?:{units}))?|ieth)|{units}"
    "|(?:ten|eleven|(?:thir|four|fif|six|seven|eigh|nine)teen)(?:th)?|twel(?:ve|fth)|last"
    "|(?:primer|segund|tercer|cuart|quint|sext|séptim|octav|noven|(?:un|duo)?décim|últim)[oa]"
    "|uno|dos|tres|cuatro|cinco|seis|siete|ocho|nueve|diez|once|doce|trece|catorce|quince|veinte"
    r"|(?:dieci|veinti)\w+|premier|اول|نخست|سوم|سی.?ام"
    "|(?:(?:بیست|سی|چهل) و )?(?:یک|دو|سه|چهار|پنج|شش|هفت|هشت|نه|ده|بیست|چهل"
    "|(?:یاز|دواز|سیز|چهار|پانز|شانز|هف|هج|نوز)ده)م?"
).format(
    units="one|two|three|four|five|six|seven|eight|nine|first|second|third|fourth|fifth|sixth"
    "|seventh|eighth|ninth"
)
_NUMBER = rf"(?:\d+(?![.,]\d)|(?i:{_ROMAN}|(?:the )?(?:{_WORDS})))\b"
_ANY_NUMBER = re.compile(rf"\d+|{_HAN}|\b{_NUMBER}")
_FIRST = re.compile(
    r"(?i)[0۰]*[1۱１]|i|一|(?:the )?(?:one|first)|primer.|uno|premier|اول|نخست|یکم?"
)
_GAP = r"[\s.:：、)\]—–-]*"
# Best first. Each matches a heading's label, which its title may follow.
_STYLES = tuple(
    re.compile(style)
    for style in (
        rf"(?:(?i:chapter|chap\.|cap[ií]tulo|chapitre|kapitel)\s+{_NUMBER}|(?:فصل|باب)\s+{_NUMBER}"
        rf"|(?:正文\s*)?第\s*(?:\d+|{_HAN})\s*[章回]|제\s*\d+\s*장){_GAP}",
        rf"(?:(?i:part|book|act|canto|letter|stave|section|parte|libro|acto|tratado|بخش|گفتار)\s+"
        rf"{_NUMBER}|第\s*(?:\d+|{_HAN})\s*(?:部分|[卷部篇节節幕])|卷之?{_HAN}){_GAP}",
        rf"{_ROMAN}\.?$",
        rf"{_ROMAN}[.:)]\s+",
        rf"(?:\d{{1,3}}|{_HAN})\.?$",
        rf"{_HAN}、\s*",
        r"\d{1,2}[.)]?\s+(?=[^\W\d])",
    )
)
_NAMED_STYLES = 2
_SUBSECTION = re.compile(r"\d{1,2}(?:\.\d{1,2})+\.?\s+(?=[^\W\d])")
_MAX_HEADING = 200
_MAX_BARE_HEADING = 80
_MAX_CONTENTS_ENTRY = 300
_PAGE_REFERENCE = re.compile(r"(?:\.{4}|(?:\. ){3}|…{2})[\s.…]*\d+$")


@dataclass(slots=True)
class Heading:
    line: int
    text: str
    label: tuple[int, int]
    """Where "Chapter 2" stands in the line."""
    # Counted in characters, without the space around lines.
    offset: int
    end: int


# The headings, and the entries of a table of contents.
Found = tuple[list[Heading], list[Heading]]


def is_chapter_label(text: str) -> bool:
    return _STYLES[0].fullmatch(text) is not None


def is_labelled_heading(text: str) -> bool:
    """Whether a paragraph is such as "Chapter 2. The method" or "2.1 Sampling"."""
    if len(text) <= _MAX_BARE_HEADING and (number := _SUBSECTION.match(text)):
        return not text[number.end()].islower()
    matches = ((rank, style.match(text)) for rank, style in enumerate(_STYLES))
    # A bare number may be that of a page.
    is_possible = len(text) <= _MAX_CONTENTS_ENTRY and not text.rstrip(".").isdecimal()
    return is_possible and any(
        match and _is_heading(match, rank < _NAMED_STYLES, True) for rank, match in matches
    )


def find_chapters(lines: Iterable[str], levels: Mapping[int, int]) -> Found:
    """`levels` has the lines that the file's markup declares to be headings."""
    styled: list[list[Heading]] = [[] for _ in _STYLES]
    marked: dict[int, list[Heading]] = defaultdict(list)
    size = 0
    for at, text, offset, is_apart in _filled(lines):
        size = offset + len(text)
        label = (0, 0)
        if len(text) <= _MAX_HEADING:
            for rank, style in enumerate(_STYLES):
                match = style.match(text)
                if match and _is_heading(match, rank < _NAMED_STYLES, is_apart):
                    label = match.span()
                    styled[rank].append(Heading(at, text, label, offset, size))
                    break
        if at in levels:
            marked[levels[at]].append(Heading(at, text, label, offset, size))
    found = [_without_contents(headings, size) for headings in styled]
    named, contents = found[0]
    # The level of "Chapter 2" also has the introduction and the like.
    if chapter_levels := Counter(levels[h.line] for h in named if h.line in levels):
        level, count = chapter_levels.most_common(1)[0]
        if count > 1:
            return marked[level], contents
    by_markup = [(marked[level], list[Heading]()) for level in sorted(marked)]
    numbered = [f for f in found[_NAMED_STYLES:] if f[0] and _is_first(f[0][0])]
    choices = (found[0], *by_markup, *found[1:_NAMED_STYLES], *numbered)
    return next((choice for choice in choices if len(choice[0]) > 1), ([], []))


def find_matches(
    lines: Iterable[str], levels: Mapping[int, int], pattern: re.Pattern[str]
) -> Found:
    headings, size = [], 0
    for at, text, offset, _ in _filled(lines):
        size = offset + len(text)
        if match := pattern.search(text):
            end = size if len(text) <= _MAX_HEADING else offset + match.end()
            headings.append(Heading(at, text[:_MAX_HEADING], match.span(), offset, end))
        elif at in levels and pattern.search(f"{'#' * levels[at]} {text}"):
            headings.append(Heading(at, text, (0, 0), offset, size))
    return _without_contents(headings, size)


def _filled(lines: Iterable[str]) -> Iterator[tuple[int, str, int, bool]]:
    """Each line's number, text and offset, and whether it can't be the rest of a wrapped line."""
    offset, previous = 0, ""
    for at, line in enumerate(lines):
        if text := line.strip():
            has_ended = len(previous) < 45 or previous[-1] in '.!?"”’。！？」)）؟'
            yield at, text, offset, has_ended
            offset += len(text)
        previous = text


def _is_heading(match: re.Match[str], is_named: bool, is_apart: bool) -> bool:
    label, title = match.group(), match.string[match.end() :]
    if not title:
        return is_apart or (is_named and not label.islower() and label[-1] != ".")
    if label[0].islower() or title[0] in ",，;":
        return False
    is_sentence = title[0].islower() or (title[-1] in ".。；;," and not title.isupper())
    if not is_named:
        return is_apart and not is_sentence and len(title) <= _MAX_BARE_HEADING
    # "Chapter 3 describes the method." is no heading, and neither is "第三章介绍方法。".
    is_punctuated = label.rstrip()[-1] in ".:：—–-" and title[-1] != "。"
    return (is_punctuated or not is_sentence) and (is_apart or not is_sentence)


def _is_first(heading: Heading) -> bool:
    number = _ANY_NUMBER.search(heading.text)
    return number is not None and _FIRST.fullmatch(number.group()) is not None


def _without_contents(headings: list[Heading], size: int) -> Found:
    """A table of contents counts from one, like the book, but has next to no text in between."""
    runs: list[list[tuple[Heading, int]]] = []
    for at, heading in enumerate(headings):
        if not runs or _is_first(heading) or heading.text == runs[-1][0][0].text:
            runs.append([])
        following = headings[at + 1].offset if at + 1 < len(headings) else size
        runs[-1].append((heading, following - heading.end))
    # The last entry is followed by whatever comes next, such as a preface.
    lengths = [median(length for _, length in run[:-1] or run) for run in runs]
    limit = min(max(lengths, default=0) / 10, _MAX_CONTENTS_ENTRY)
    chapters: list[Heading] = []
    contents: list[Heading] = []
    for run, length in zip(runs, lengths, strict=True):
        is_contents = len(run) > 1 and length <= limit
        for heading, _ in run:
            is_entry = is_contents or _PAGE_REFERENCE.search(heading.text)
            (contents if is_entry else chapters).append(heading)
    return chapters, contents
