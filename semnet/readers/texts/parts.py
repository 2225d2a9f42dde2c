"""Running text as documents, without Project Gutenberg's licence: the whole file, or each line."""

import io
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from itertools import dropwhile

from semnet.readers.document import PIECE_SIZE, Document
from semnet.readers.files.blobs import Cache
from semnet.readers.files.decoding import mended
from semnet.readers.formats.source import Source, named_errors
from semnet.readers.texts.pieces import text_documents

_GUTENBERG_START = re.compile(
    r"^ *\*{3} ?START OF (?:THE|THIS) (?:COPYRIGHTED )?PROJECT GUTENBERG"
    r"|^\*END\*? ?THE SMALL PRINT",
    re.IGNORECASE | re.MULTILINE,
)
_GUTENBERG_END = re.compile(
    r"[\s*]*END OF (?:THE |THIS )?(?:COPYRIGHTED )?PROJECT GUTENBERG", re.IGNORECASE
)
_CREDIT = re.compile(r"\s*(?:Produced by|(?:This )?E-?(?:text|book) (?:was )?pr[eo])", re.I)


def is_gutenberg(head: str) -> bool:
    is_named = "GUTENBERG" in head or "Gutenberg" in head
    return is_named and _GUTENBERG_START.search(head) is not None


def book_only(lines: Iterable[str]) -> Iterator[str]:
    """The lines, with those outside a book left blank so that all keep their numbers."""
    state = "outside"
    for line in lines:
        if state == "outside":
            if _GUTENBERG_START.match(line):
                state = "before" if line.rstrip().endswith("*") else "credit"
        elif state == "credit":  # Or the rest of a wrapped start marker.
            if line.isspace() or line.rstrip().endswith("***"):
                state = "before"
        elif _GUTENBERG_END.match(line):
            state = "outside"
        elif state == "before" and not line.isspace():
            state = "credit" if _CREDIT.match(line) else "inside"
        yield line if state == "inside" else "\n" * line.endswith("\n")


@dataclass(frozen=True)
class TextPart:
    source: Source
    lines: bool
    quoted: bool
    is_gutenberg: bool = False
    first_line: int = 1
    held: Cache[str] = field(default_factory=Cache, compare=False, repr=False)
    """The text of a small file, or of one that had to be converted."""

    @property
    def size(self) -> int:
        return self.source.size

    def documents(self) -> Iterator[Document]:
        name, fields = self.source.name, self.source.place()
        if text := self._one_document():
            yield from text_documents(name, mended(text), fields, self.quoted)
            return
        with named_errors(name), self._blocks() as as_read:
            blocks = map(mended, as_read)
            if not self.lines:
                body = _unpadded(blocks) if self.is_gutenberg else blocks
                yield from text_documents(name, body, fields, self.quoted)
                return
            for number, line in enumerate(blocks, self.first_line):
                if line[-1] == "\n" and not self.quoted:
                    if not line.isspace():
                        yield Document(f"{name}:{number}", line[:-1], None, None, fields)
                elif (rest := _whole_line(line, blocks)) is not None:
                    yield from text_documents(f"{name}:{number}", rest, fields, self.quoted)

    def count(self) -> tuple[int, int]:
        """How many documents and lines there are. This also proves that all of it decodes."""
        if text := self._one_document():
            return int(not text.isspace()), 0
        documents = lines = 0
        filled = False
        with self._blocks() as blocks:
            for block in blocks:
                filled = filled or not block.isspace()
                if self.lines and block[-1] == "\n":
                    documents, lines, filled = documents + filled, lines + 1, False
        return documents + filled, lines

    def _one_document(self) -> str | None:
        """The text where it needs no stream, which would take longer than a small file's words."""
        return None if self.lines or self.is_gutenberg else self.held.value

    @contextmanager
    def _blocks(self) -> Iterator[Iterator[str]]:
        text, convert = self.held.value, self.source.format.text
        if text is None and convert:
            text = convert(self.source).text
        with self.source.open() if text is None else io.StringIO(text) as stream:
            read = stream.readline if self.lines or self.is_gutenberg else stream.read
            blocks: Iterator[str] = iter(partial(read, PIECE_SIZE), "")
            yield filter(None, book_only(blocks)) if self.is_gutenberg else blocks


def _whole_line(start: str, blocks: Iterator[str]) -> Iterator[str] | None:
    """The blocks of a line that may go on past `start`, or None if it is blank."""
    while start.isspace():
        if start[-1] == "\n" or not (start := next(blocks, "")):
            return None

    def rest(block: str) -> Iterator[str]:
        while block and block[-1] != "\n":
            yield block
            block = next(blocks, "")
        yield block[:-1]

    return rest(start)


def _unpadded(blocks: Iterator[str]) -> Iterator[str]:
    """A Gutenberg book's lines in larger blocks, less the blank lines that were its licence."""
    lines: list[str] = []
    size = 0
    for line in dropwhile(str.isspace, blocks):
        if size > PIECE_SIZE and not line.isspace():
            yield "".join(lines)
            lines, size = [], 0
        lines.append(line)
        size += len(line)
    yield "".join(lines).rstrip() + "\n"
