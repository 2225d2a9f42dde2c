"""A long text, split into one record for each chapter."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial

from semnet.errors import SemnetError
from semnet.messages import say, semicolons, translatable
from semnet.readers.files.blobs import UnusableFile
from semnet.readers.formats import transcripts
from semnet.readers.formats.headings import Heading, find_chapters, find_matches
from semnet.readers.formats.source import Layout, RunningText
from semnet.readers.records.fields import Record
from semnet.readers.texts import parts

FRONT_MATTER = "(front matter)"
# In characters. Less than this above the first heading is a title page.
_MIN_FRONT_MATTER = 200
_MAX_SECTION_NAME = 60


def split(text: RunningText, pattern: str, by_line: bool) -> Layout:
    """`pattern` is the value of --split."""
    is_book = parts.is_gutenberg(text.head)
    lines = parts.book_only(text.lines()) if is_book else text.lines()
    if pattern.lower() == "chapters":
        headings, contents = find_chapters(lines, text.headings)
        cause = say(
            "{--split} found no chapter headings in it, such as 'Chapter 2', 'II' or '第二章'"
        )
    else:
        headings, contents = find_matches(lines, text.headings, _compiled(pattern))
        cause = say(
            'none of its lines matches {--split:"{pattern}"} and has text below it',
            pattern=pattern,
        )
    if not headings:
        raise UnusableFile(
            say(
                "{cause}; give a pattern for the lines that start a section, such as "
                '{--split:"^Letter"}, or leave {--split} out',
                cause=cause,
            )
        )
    front = headings[0].offset - sum(
        h.end - h.offset for h in contents if h.line < headings[0].line
    )
    keeps_front = front >= _MIN_FRONT_MATTER
    remarks = [say("left out the Project Gutenberg header and licence")] * bool(is_book)
    remarks += [say("left out the table of contents")] * bool(contents)
    if keeps_front:
        where = "the text above the first heading is the section {name}"
        remarks.append(say(where, name=FRONT_MATTER))
    elif front:
        remarks.append(say("left out the title above the first heading"))
    sections = partial(
        _sections,
        {heading.line: heading for heading in headings},
        frozenset(heading.line for heading in contents),
        is_book,
    )
    names = None if by_line else transcripts.find_speakers(text)
    read = partial(transcripts.read_turns, names, 0, 0) if names else partial(_texts, by_line)
    parse = partial(_records, sections, keeps_front, read)
    return Layout(translatable("sections"), parse, semicolons(remarks))


def _compiled(pattern: str) -> re.Pattern[str]:
    try:
        return re.compile(pattern)
    except re.error as error:
        raise SemnetError(
            say(
                "{--split:\"{pattern}\"} is neither 'chapters' nor a regular expression: {error}.",
                pattern=pattern,
                error=str(error),
            )
        ) from None


def _sections(
    headings: Mapping[int, Heading], contents: frozenset[int], is_book: bool, lines: Iterable[str]
) -> Iterator[tuple[str, list[str]]]:
    """Each section's name and lines, starting with the front matter."""
    name, body, seen = FRONT_MATTER, list[str](), Counter[str]()
    for at, line in enumerate(parts.book_only(lines) if is_book else lines):
        if heading := headings.get(at):
            yield name, body
            name = _shortened(heading.text)
            seen[name] += 1
            name += f" ({seen[name]})" * (seen[name] > 1)
            # Its title counts as text, and "Chapter 2" doesn't.
            start, end = heading.label
            body = [line.strip()[:start] + line.strip()[end:], "\n"]
        elif at not in contents:
            body.append(line)
    yield name, body


def _shortened(heading: str) -> str:
    name = " ".join(heading.split())
    if len(name) <= _MAX_SECTION_NAME:
        return name
    return re.sub(r"(?<=.{30})[ ,]+\S*$", "", name[:_MAX_SECTION_NAME]) + "…"


def _records(
    sections: Callable[[Iterable[str]], Iterator[tuple[str, list[str]]]],
    keeps_front: bool,
    read: Callable[[list[str]], Iterator[Record]],
    lines: Iterable[str],
) -> Iterator[Record]:
    for number, (name, body) in enumerate(sections(lines)):
        if number or keeps_front:
            for record in read(body):
                yield {"section": name, "section_number": str(number)} | record


def _texts(by_line: bool, lines: list[str]) -> Iterator[Record]:
    texts = map(str.strip, lines if by_line else ["".join(lines)])
    return ({"text": text} for text in texts if text)
