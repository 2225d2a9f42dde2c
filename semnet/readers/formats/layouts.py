"""Running text whose lines are laid out as records, in whatever kind of file it came."""

import io
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from typing import NamedTuple

from semnet.readers.files.cache import Cache
from semnet.readers.formats.source import HEAD_SIZE, Converted, Format, Source
from semnet.readers.records.fields import TABLE, Record, Vocabulary
from semnet.translation import semicolons

Convert = Callable[[Source], Converted]


class Layout(NamedTuple):
    name: str
    parse: Callable[[Iterable[str]], Iterator[Record]]
    """From lines, with their line ends, to records. It must be picklable."""
    remark: str = ""
    vocabulary: Vocabulary = TABLE


class RunningText(NamedTuple):
    """A text file, or the text of a DOCX, PDF, HTML or Markdown file."""

    source: Source
    head: str
    whole: Converted | None
    """None for a long text file, which is read as a stream."""

    @classmethod
    def of(cls, source: Source, head: str) -> "RunningText":
        if not source.format.text:
            return cls(source, head, Converted(head) if len(head) < HEAD_SIZE else None)
        converted = source.format.text(source)
        return cls(source, converted.text[:HEAD_SIZE], converted)

    @property
    def headings(self) -> Mapping[int, int]:
        return self.whole.headings if self.whole else {}

    def lines(self) -> Iterator[str]:
        return _lines(self.source, self.whole)

    def format(self, layout: Layout) -> Format:
        container = self.source.format
        name = f"{layout.name} in {container.name}" if container.text else layout.name
        remarks = filter(None, [self.whole and self.whole.remark, layout.remark])
        records = partial(_records, layout, Cache(self.whole), container.text)
        return Format(name, records, vocabulary=layout.vocabulary, remark=semicolons(remarks))


def _lines(source: Source, converted: Converted | None) -> Iterator[str]:
    with io.StringIO(converted.text) if converted else source.open() as stream:
        yield from stream


def _records(
    layout: Layout, at_hand: Cache[Converted], convert: Convert | None, source: Source
) -> Iterator[Record]:
    whole, at_hand.value = at_hand.value, None  # Only the survey, which comes next, gets it.
    return layout.parse(_lines(source, whole or (convert(source) if convert else None)))


def joined_paragraphs(paragraphs: Iterable[tuple[str, int]]) -> Converted:
    """From each paragraph with its level as a heading, which is 0 for body text."""
    texts, headings, line = [], {}, 0
    for text, level in paragraphs:
        if text:
            texts.append(text)
            if level:
                headings[line] = level
            line += text.count("\n") + 2
    return Converted("\n\n".join(texts), headings=headings)
