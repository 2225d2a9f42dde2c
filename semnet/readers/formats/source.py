"""What a format's reader is given (`Source`, `RunningText`) and returns (`Format`, `Layout`)."""

import io
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass, field
from functools import cached_property, partial
from posixpath import dirname, splitext
from typing import NamedTuple, TextIO

from semnet.errors import SemnetError
from semnet.messages import say, semicolons, translatable
from semnet.options.reading import ReadOptions
from semnet.readers.files.blobs import Blob, Cache, UnusableFile, check_loadable
from semnet.readers.files.decoding import open_text
from semnet.readers.records.fields import TABLE, FieldVocabulary, Record, Unparsed

Records = Iterator[Record | Unparsed]
# A format is known by this many characters.
HEAD_SIZE = 65_536

_WIDE = "[\u2e80-\u9fff\uf900-\ufaff\uff00-\uffef]"
_BETWEEN_WIDE = re.compile(f"(?<={_WIDE})\n(?={_WIDE})")


@dataclass(frozen=True, kw_only=True)
class HintedOptions(ReadOptions):
    """With the other fields that the user has named, by which a header may be recognised."""

    named: tuple[str, ...] = ()


class Converted(NamedTuple):
    text: str
    # What the user should know about the conversion, if anything.
    remark: str = ""
    # The level of each line that is a heading, by its index.
    headings: Mapping[int, int] = {}


@dataclass(frozen=True)
class Format:
    """A format gives `records`, or is converted to `text`, or with neither is plain text.

    In place of a record that can't be parsed, `records` yields Unparsed.
    """

    name: str
    records: Callable[["Source"], Records] | None = None
    text: Callable[["Source"], Converted] | None = None
    vocabulary: FieldVocabulary = TABLE
    record_per_line: bool = False
    remark: str = ""
    sheets: Mapping[str, bool] = field(default_factory=dict, compare=False)
    """A workbook's filled sheets, and whether each is read."""


PLAIN_TEXT = Format(translatable("plain text"))


@dataclass(frozen=True)
class Source:
    blob: Blob
    name: str
    size: int
    encoding: str | None = None
    format: Format = PLAIN_TEXT

    @cached_property
    def suffix(self) -> str:
        return splitext(self.name.lower().removesuffix(".gz"))[1]

    def open(self) -> AbstractContextManager[TextIO]:
        assert self.encoding is not None
        return open_text(self.blob, self.encoding)

    def read(self) -> str:
        """The whole text, for the formats that can't be streamed."""
        check_loadable(self.size)
        with self.open() as stream:
            return stream.read()

    def place(self) -> dict[str, str]:
        """The fields that every document of this file has."""
        return {"file": self.name, "folder": self.name and (dirname(self.name) or ".")}


@contextmanager
def named_errors(name: str) -> Iterator[None]:
    try:
        yield
    except UnusableFile as error:
        raise SemnetError(
            say("Can't use {name}: {cause}.", name=name, cause=error.args[0])
        ) from None


def join_lines(lines: Iterable[str]) -> str:
    """One line, with a space at each join except inside Chinese."""
    text = "\n".join(filter(None, map(str.strip, lines)))
    return (text if text.isascii() else _BETWEEN_WIDE.sub("", text)).replace("\n", " ")


class Layout(NamedTuple):
    """A way in which running text holds records, such as a transcript's turns."""

    name: str
    parse: Callable[[Iterable[str]], Iterator[Record]]
    """From lines, with their line ends, to records. It must be picklable."""
    remark: str = ""
    vocabulary: FieldVocabulary = TABLE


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
    layout: Layout,
    at_hand: Cache[Converted],
    convert: Callable[[Source], Converted] | None,
    source: Source,
) -> Iterator[Record]:
    whole = at_hand.take() or (convert(source) if convert else None)
    return layout.parse(_lines(source, whole))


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
