"""Records as documents."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain
from typing import Any, Literal

from semnet.readers.document import KEYWORD_COUNT, Document
from semnet.readers.files.blobs import Cache
from semnet.readers.formats.source import Source, named_errors
from semnet.readers.records.columns import (
    MAX_FIELD,
    SHORT_FIELDS,
    Block,
    Columns,
    Entries,
    Entry,
    in_blocks,
    joined,
)
from semnet.readers.records.compressed import CompressedColumns
from semnet.readers.records.credits import Fields, PackedCredits
from semnet.readers.texts.pieces import text_documents

Content = Literal["text", "keywords", "both as text"]
_BYTES_OF_A_RECORD = 1000
"""Roughly, apart from its text."""


def without_joiners(text: str) -> str:
    """Exports of one record differ in their hyphens and quotes, which must not change its words."""
    for joiner in '-"`\\':
        text = text.replace(joiner, " ")
    return text.replace("''", " ")


class Packed:
    """A block's entries, with their text compressed."""

    def __init__(self, entries: Entries) -> None:
        self._others = dict(entries)
        texts = {name: self._others.pop(name) for name in ("paragraphs", "body")}
        self._texts = CompressedColumns(texts)
        self.size = self._texts.size + _BYTES_OF_A_RECORD * len(entries["id"])

    def entries(self, needed: Sequence[str]) -> Entries:
        if self._others.keys() >= set(needed):
            return self._others
        return self._others | self._texts.columns()


@dataclass(frozen=True)
class RecordPart:
    source: Source
    columns: Columns
    quoted: bool
    first_number: int = 1
    content: Content = "text"
    # By number within the file: the records that gained fields from their duplicates, and those
    # whose id another has too.
    completed: Mapping[int, Entry] = field(default_factory=dict)
    renamed: frozenset[int] = frozenset()
    cache: Cache[list[Packed]] = field(default_factory=Cache, compare=False, repr=False)
    credits: Cache[list[PackedCredits]] = field(default_factory=Cache, compare=False, repr=False)

    @property
    def size(self) -> int:
        return self.source.size

    def documents(self) -> Iterator[Document]:
        place, as_keywords = self.source.place(), self.content == "keywords"
        rows = self.rows("id", "fields", "keywords", *(() if as_keywords else ["paragraphs"]))
        for number, (id, fields, keywords, *rest) in enumerate(rows, self.first_number):
            id, fields = self.document_id(number, id), fields | place
            if as_keywords:
                yield Document(id, "", keywords, None, fields)
            elif self.content == "text":
                yield from text_documents(id, joined(rest[0]), fields, self.quoted)
            else:
                fields[KEYWORD_COUNT] = str(len(keywords))
                yield from text_documents(id, without_joiners(joined(rest[0] + keywords)), fields)

    def document_id(self, number: int, id: str) -> str:
        if id and number not in self.renamed:
            return id
        position = f"{self.source.name}:{number}" if self.source.name else str(number)
        return f"{id} ({position})" if id else position

    def rows(self, *names: str) -> Iterator[tuple[Any, ...]]:
        """These fields of Entry, for each record."""
        if (cached := self.cache.value) is None:
            blocks: Iterator[Entries] = map(self.columns.entries, self._blocks())
        else:
            blocks = (block.entries(names) for block in cached)
        rows = chain.from_iterable(zip(*(b[name] for name in names), strict=True) for b in blocks)
        for number, row in enumerate(rows, self.first_number):
            entry = self.completed.get(number)
            yield tuple(getattr(entry, name) for name in names) if entry else row

    def field_values(self, name: str) -> list[str]:
        """`name` is a common name or a field's key."""
        if name in SHORT_FIELDS:
            values = [fields.get(name, "") for (fields,) in self.rows("fields")]
            if all(len(value) < MAX_FIELD for value in values):
                return values
        return [value for block in self._blocks() for value in self.columns.values(block, name)]

    def credited(self, group: str) -> Iterator[Fields]:
        """Each record's fields on its "authors", "affiliations" or "references"."""
        if self.credits.value is None:
            vocabulary = self.columns.vocabulary
            self.credits.value = [PackedCredits(block, vocabulary) for block in self._blocks()]
        return chain.from_iterable(block.records(group) for block in self.credits.value)

    def _blocks(self) -> Iterator[Block]:
        assert self.source.format.records is not None
        with named_errors(self.source.name):
            yield from in_blocks(self.source.format.records(self.source))
