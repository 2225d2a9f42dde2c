"""The parser for records whose lines begin with a tag. `tagged_formats` describes each format."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from itertools import islice
from typing import TextIO

from semnet.readers.formats.source import Source
from semnet.readers.formats.wrapping import join_lines
from semnet.readers.records.fields import Record, Unparsed, Vocabulary, field_key

# A database's name and a copyright notice take up this many lines at most.
MAX_PREAMBLE = 12
_BLOCK = 200_000
_FILLED_LINE = re.compile(r"(?m)^[^\S\n]*+.+")
_CONTENT = ("title", "abstract", "keywords", "authors", "year", "source")
_compiled = cache(re.compile)


def first_lines(head: str) -> list[str]:
    return [line[0] for line in islice(_FILLED_LINE.finditer(head), MAX_PREAMBLE + 400)]


@dataclass(frozen=True)
class Tagged:
    name: str
    # Matches a tag at the start of a line, and never a line break.
    # Any other line carries the value on.
    line: str
    vocabulary: Vocabulary
    # The tag that starts a record. With none, a record ends where a tag comes a second time.
    first: str = ""
    # Matches the line that ends a record.
    last: str = r"-{10,}[ \t]*$"
    # Tags under which each line is a value of its own.
    listed: tuple[str, ...] = ()
    tidy: Callable[[Record], None] | None = None

    def fits(self, lines: list[str]) -> bool:
        """Whether a file's `first_lines` are of this format."""
        match_tag = _compiled(self.line).match
        if not any(map(match_tag, lines[:MAX_PREAMBLE])):
            return False
        tags = [match and match[1] for match in map(match_tag, lines)]
        opening = list(filter(None, tags[:MAX_PREAMBLE]))
        keys = {field_key(tag) for tag in tags if tag}
        found = {name for name in _CONTENT if keys.intersection(self.vocabulary.keys(name))}
        if self.first:
            return self.first in opening and bool(found)
        # An article has a title and keywords too, but then goes on in prose.
        is_list = len(opening) * 2 > len(tags[:MAX_PREAMBLE]) or len(found) > 3
        is_list = is_list and sum(map(bool, tags)) * 10 > len(tags) and "正文" not in keys
        return is_list and len(found) > 1

    def records(self, source: Source) -> Iterator[Record | Unparsed]:
        with source.open() as stream:
            for line, fields in self._group(stream):
                record: Record = {}
                for tag, values in fields.items():
                    if len(values) == 1 and "\n" not in (value := values[0].strip()):
                        if value:
                            record[tag] = value
                    elif texts := self._values(tag, values):
                        record[tag] = texts if len(texts) > 1 else texts[0]
                if self.tidy:
                    self.tidy(record)
                yield record if len(record) > (self.first in record) else Unparsed(line)

    def _values(self, tag: str, values: list[str]) -> list[str]:
        if tag in self.listed:
            return list(filter(None, map(str.strip, "\n".join(values).split("\n"))))
        return list(filter(None, (join_lines(value.split("\n")) for value in values)))

    def _group(self, stream: TextIO) -> Iterator[tuple[int, dict[str, list[str]]]]:
        """Each record's first line, and its tags with their values as they are wrapped."""
        # Cutting whole blocks at their tags is several times faster than looking at each line.
        # Files that were joined keep their byte order marks.
        cut = re.compile(rf"\n\ufeff*(?:(?:{self.last}).*|{self.line})", re.MULTILINE).split
        fields: dict[str, list[str]] = {}
        tag, start, line = "", 0, 0
        while block := stream.read(_BLOCK):
            pieces = iter(cut("\n" + (block + stream.readline()).removesuffix("\n")))
            carried = next(pieces)
            line += carried.count("\n")
            if fields:
                fields[tag][-1] += carried
            for found, value in zip(pieces, pieces, strict=True):
                if found is None or (found in fields and self._starts(found, tag, len(fields))):
                    if fields:
                        yield start, fields
                    fields = {}
                if found is not None:
                    start, tag = start if fields else line + 1, found
                    fields.setdefault(tag, []).append(value)
                line += 1 + value.count("\n")
        if fields:
            yield start, fields

    def _starts(self, repeated: str, previous: str, tags: int) -> bool:
        """Whether a tag that the record has already starts the next one."""
        return repeated == self.first if self.first else repeated != previous or tags == 1
