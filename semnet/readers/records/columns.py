"""Records as entries, read in blocks and a column at a time."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from hashlib import blake2b
from itertools import chain, compress, repeat
from typing import Any, NamedTuple

from semnet.readers.files.decoding import mended
from semnet.readers.records import values
from semnet.readers.records.fields import (
    FieldVocabulary,
    Record,
    Unparsed,
    Value,
    field_key,
    spelled_out,
)
from semnet.readers.records.keywords import Separator

SHORT_FIELDS = (
    *("title", "authors", "year", "source", "doi", "type", "citations", "speaker", "section"),
)
MAX_FIELD = 1000
Keys = tuple[str, ...]

_MOST_RECORDS, _MOST_CHARACTERS = 1000, 50_000_000


class Block:
    """Up to a thousand consecutive records."""

    def __init__(self, parsed: Sequence[Record | Unparsed]) -> None:
        self.records = [record for record in parsed if isinstance(record, dict)]
        self.unparsed = [record for record in parsed if isinstance(record, Unparsed)]
        names = {name: mended(name) for name in dict.fromkeys(chain.from_iterable(self.records))}
        if any(name != sound for name, sound in names.items()):
            self.records = [{names[name]: one[name] for name in one} for one in self.records]
        self.spellings: dict[str, list[str]] = {}
        """The names that the records have for each field, by its key."""
        for name in dict.fromkeys(names.values()):
            self.spellings.setdefault(field_key(name), []).append(name)
        self._columns: dict[str, list[Value | None]] = {}

    def __len__(self) -> int:
        return len(self.records)

    def column(self, keys: Sequence[str], missing: Value = "") -> list[Value]:
        """Each record's value under the first of the keys that it has."""
        column = [missing] * len(self)
        for key in reversed(keys):
            for name in self.spellings.get(key, ()):
                pairs = zip(self._column(name), column, strict=True)
                column = [other if value is None else value for value, other in pairs]
        return column

    def _column(self, name: str) -> list[Value | None]:
        """Only the fields that are read are mended. An export has many more."""
        if name not in self._columns:
            written = map(dict.get, self.records, repeat(name))
            self._columns[name] = [value and _mended(value) for value in written]
        return self._columns[name]

    def cleaned(self, keys: Sequence[str], clean: Callable[[str], str]) -> list[str]:
        """The column with its lists joined, and each distinct value cleaned once."""
        texts = [v if isinstance(v, str) else "; ".join(v) for v in self.column(keys)]
        known = {text: clean(text) for text in set(texts)}
        return list(map(known.__getitem__, texts))


def in_blocks(records: Iterator[Record | Unparsed]) -> Iterator[Block]:
    parsed, size = list[Record | Unparsed](), 0
    for record in records:
        if isinstance(record, dict):
            size += sum(map(len, record.values()))
        parsed.append(record)
        if len(parsed) == _MOST_RECORDS or size > _MOST_CHARACTERS:
            yield Block(parsed)
            parsed, size = [], 0
    if parsed:
        yield Block(parsed)


def _mended(value: Value) -> Value:
    if isinstance(value, str):
        return value if value.isascii() else mended(value)
    return value if all(map(str.isascii, value)) else list(map(mended, value))


def first_filled(*columns: Iterable[str]) -> list[str]:
    """For each record, its value in the first of the columns that has one."""
    filled = list(columns[0])
    for column in columns[1:]:
        if not all(filled):
            filled = [value or other for value, other in zip(filled, column, strict=True)]
    return filled


class Entry(NamedTuple):
    """What every run needs of one record. Its other fields are read again on demand."""

    id: str
    paragraphs: tuple[str, ...]
    """One for each field that is read as text."""
    keywords: tuple[str, ...]
    fields: dict[str, str]
    body: str
    """The text other than the title."""
    accession: str
    pmid: str
    issue: str
    page: str
    cells: str
    """A hash of every cell, for a row of someone's own table that has an id."""

    @property
    def text(self) -> str:
        return joined(self.paragraphs)


Entries = dict[str, list[Any]]
"""The entries of a block, as a column for each field of Entry."""


def joined(paragraphs: Sequence[str]) -> str:
    return "\n\n".join(filter(None, paragraphs))


@dataclass(frozen=True)
class Columns:
    """Which fields of a file are read as its text, keywords and id."""

    vocabulary: FieldVocabulary
    text: tuple[Keys, ...]
    keywords: Mapping[Keys, Separator]
    id: Keys
    has_passages: bool
    """The records have texts of their own, so that several may share a title or DOI."""

    def entries(self, block: Block) -> Entries:
        keys = self.vocabulary.keys
        title, abstract = keys("title"), keys("abstract")
        texts = {field: self._texts(block, field) for field in {*self.text, title}}
        short = {name: self.values(block, name) for name in SHORT_FIELDS if name != "title"}
        fields = _by_record(block, {"title": texts[title], **short})

        bodies = list(map(joined, _rows(block, [texts[f] for f in self.text if f != title])))
        if abstract not in texts and not all(bodies):
            bodies = first_filled(bodies, self._texts(block, abstract))
        accessions = first_filled(
            block.cleaned(keys("accession"), values.accession),
            block.cleaned(keys("link"), values.scopus_id),
        )
        pmids = block.cleaned(keys("pmid"), values.pubmed_id)
        ids = [accessions, [of_record.get("doi", "") for of_record in fields], pmids]
        if "id" not in keys("index_keywords"):  # In Web of Science, ID is the tag of Keywords Plus.
            ids.insert(len(ids) if self.vocabulary.is_export else 0, self.values(block, "id"))
        named_ids = block.cleaned(self.id, lambda id: " ".join(values.unescape(id).split()))
        id = first_filled(named_ids, *ids)
        is_own = not self.vocabulary.is_export
        return {
            "id": id,
            "paragraphs": _rows(block, [texts[field] for field in self.text]),
            "keywords": self._keywords(block),
            "fields": fields,
            "body": bodies,
            "accession": accessions,
            "pmid": pmids,
            "issue": self.values(block, "issue"),
            "page": self.values(block, "page"),
            "cells": [
                _digest(record) if is_own and its_id else ""
                for record, its_id in zip(block.records, id, strict=True)
            ],
        }

    def values(self, block: Block, name: str) -> list[str]:
        """Any field, on one line. `name` is a common name or a field's key."""
        keys = self.vocabulary.keys(name)
        match name:
            case "year":
                present = [key for key in keys if key in block.spellings] or keys[:1]
                return first_filled(*(block.cleaned([key], values.year) for key in present))
            case "doi":
                return list(map(values.doi, block.column(keys)))
            case "citations":
                return first_filled(
                    block.cleaned(keys, values.count),
                    block.cleaned(self.vocabulary.keys("notes"), values.citations_noted),
                    # Scopus has long written nothing for a paper that is not cited.
                    ("0" * (value == "") for value in block.column(["citedby"], missing=[])),
                )
            case "type":
                return block.cleaned(keys, lambda v: spelled_out(values.one_line(v)))
            case "title" | "abstract" | "text":
                return [" ".join(text.split()) for text in self._texts(block, keys)]
            case "keywords" if next(iter(self.keywords))[0] == keys[0]:
                return list(map("; ".join, self._keywords(block)))
            case "keywords" | "index_keywords":
                separator = self.keywords.get(keys) or next(iter(self.keywords.values()))
                return ["; ".join(separator.split(value)) for value in block.column(keys)]
        return block.cleaned(keys, values.one_line)

    def _texts(self, block: Block, keys: Keys) -> list[str]:
        texts = [values.running_text(value) if value else "" for value in block.column(keys)]
        if keys[0] in self.vocabulary.keys("title"):
            return [" ".join(text.split()) for text in texts]
        from semnet.readers.records import abstracts  # Plain text doesn't wait for its patterns.

        if keys[0] in self.vocabulary.keys("abstract"):
            texts = [text and abstracts.tidy_abstract(text) for text in texts]
        else:
            texts = [text and abstracts.without_notices(text) for text in texts]
        return ["" if values.is_placeholder(text) else text for text in texts]

    def _keywords(self, block: Block) -> list[tuple[str, ...]]:
        is_final = not (self.vocabulary.is_export or self.vocabulary.separators)
        lists: list[tuple[str, ...]] = [()] * len(block)
        for keys, separator in self.keywords.items():
            split, pairs = separator.split, zip(lists, block.column(keys), strict=True)
            lists = [found + split(value, is_final) if value else found for found, value in pairs]
        if len(self.keywords) > 1 or self.vocabulary.subjects:
            return [tuple(dict.fromkeys(found)) for found in lists]
        return lists


def _digest(record: Record) -> str:
    cells = repr(sorted((name, _mended(value)) for name, value in record.items()))
    return blake2b(cells.encode(errors="replace"), digest_size=8).hexdigest()


def _by_record(block: Block, columns: Mapping[str, list[str]]) -> list[dict[str, str]]:
    """Each record's fields that are filled."""
    fields: list[dict[str, str]] = [{} for _ in block.records]
    for name, column in columns.items():
        for of_record, value in compress(zip(fields, column, strict=True), column):
            of_record[name] = value if len(value) <= MAX_FIELD else value[: MAX_FIELD - 1] + "…"
    return fields


def _rows(block: Block, columns: list[list[str]]) -> list[tuple[str, ...]]:
    return list(zip(*columns, strict=True)) if columns else [()] * len(block)


def word_count(text: str) -> float:
    """Roughly: two characters of Chinese or Japanese make a word."""
    return len(text.split()) + (0 if text.isascii() else sum(c >= "\u2e80" for c in text) / 2)


def name_in_file(keys: Keys, names: Mapping[str, str]) -> str | None:
    return next((names[key] for key in keys if key in names), None)
