"""Texts, token lists and data frames that the caller already holds."""

import os
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import pandas as pd

from semnet.errors import SemnetError
from semnet.messages import listing, option, say
from semnet.options.reading import ReadOptions
from semnet.readers.corpus import Corpus
from semnet.readers.document import Document
from semnet.readers.files.blobs import Blob
from semnet.readers.files.decoding import as_read, mended
from semnet.readers.formats.cells import cell_value, is_missing, table_format, unique_names
from semnet.readers.formats.source import Source
from semnet.readers.index import DocumentIndex
from semnet.readers.notes import list_note
from semnet.readers.records.fields import Record
from semnet.readers.records.selection import list_has_no_fields
from semnet.readers.survey import PART_SIZE, Survey, survey_records
from semnet.readers.texts.pieces import text_documents

Item = str | tuple[str, ...]
# Two slashes would start the name of another computer.
_FILE_NAME = re.compile(r"(?![\\/]{2}).{1,1000}\.\w{2,6}")


@dataclass(frozen=True)
class ListPart:
    items: Sequence[tuple[str, Item]]
    size: int
    fields: Mapping[str, str]
    quoted: bool

    def documents(self) -> Iterator[Document]:
        for id, item in self.items:
            if isinstance(item, str):
                yield from text_documents(id, mended(item), self.fields, self.quoted)
            else:
                yield Document(id, tokens=item, fields=self.fields)


def survey_frame(frame: pd.DataFrame, options: ReadOptions) -> Survey:
    names = unique_names([str(name) for name in frame.columns])
    records = [
        dict(zip(names, map(cell_value, row), strict=True))
        for row in frame.itertuples(index=False, name=None)
    ]
    if not records:
        raise SemnetError(say("The data frame is empty. Give one with a text or keyword column."))
    size = sum(len(value) for record in records for value in record.values())
    format = table_format("table", names, partial(_held, records))
    return survey_records(Source(Blob(Path()), "", size, format=format), options)


def _held(records: list[Record], _: Source) -> Iterator[Record]:
    return iter(records)


def list_corpus(given: list[Any], source: Any, options: ReadOptions) -> Corpus:
    items = _items(given)
    is_text = not items or isinstance(items[0], str)
    if not any("".join(item).strip() for item in items):
        raise SemnetError(say("The input is empty. Give at least one text with words in it."))
    if is_text and all(_names_a_file(str(item)) for item in items):
        raise SemnetError(
            say(
                "A list of strings is read as texts, but these are names of files. Give them as "
                "Path objects, or to semnet.read."
            )
        )
    fields = {"file": "", "folder": ""}
    for name in ("text_field", "keyword_field", "id_field"):
        if getattr(options, name):
            raise list_has_no_fields(option(name))
    if options.split:
        raise SemnetError(say("{--split} cuts files of running text, and not a list. Omit it."))
    if options.quoted and not is_text:
        raise SemnetError(
            say("{--quoted:True} needs running text, and token lists have none. Omit it.")
        )

    if options.lines and is_text:
        items = [line for text in items for line in str(text).split("\n") if line.strip()]
    survey = Survey(Source(Blob(Path()), "", 0))
    share: list[tuple[str, Item]] = []
    size = 0
    for number, item in enumerate(items, 1):
        share.append((str(number), item))
        size += len(item) if is_text else sum(map(len, item)) + len(item)
        if size >= PART_SIZE // 8 or number == len(items):
            survey.text_parts.append(ListPart(share, size, fields, options.quoted))
            survey.counts.append(len(share))
            share, size = [], 0
    notes = [list_note(len(items), is_text)]
    return checked_for_quotations(
        Corpus([survey], DocumentIndex.of([survey]), "text", [], notes, None, source, options)
    )


def _names_a_file(text: str) -> bool:
    # Path.is_file would raise an error for a text that is too long for a name.
    return bool(_FILE_NAME.fullmatch(text)) and os.path.isfile(text)  # noqa: PTH113


def checked_for_quotations(corpus: Corpus) -> Corpus:
    if corpus.options.quoted and not any(document.text for document in corpus.documents()):
        raise SemnetError(
            say("{--quoted:True}: the input has no text inside quotation marks. Omit it.")
        )
    return corpus


def _items(given: list[Any]) -> list[Item]:
    """All as texts or all as token lists. A missing value is an empty document."""
    present = [item for item in given if isinstance(item, str) or not is_missing(item)]
    if all(isinstance(item, str) for item in present):
        return [as_read(item) if isinstance(item, str) else "" for item in given]
    items: list[Item] = []
    for number, item in enumerate(given, 1):
        is_list = isinstance(item, Iterable) and not isinstance(item, str | bytes | Mapping)
        tokens = tuple(item) if is_list else ()
        if not (is_list or is_missing(item)) or not all(isinstance(t, str) for t in tokens):
            kinds = {"Path" if isinstance(i, os.PathLike) else type(i).__name__ for i in present}
            raise SemnetError(
                say(
                    "Can't read item {number} of a list of {kinds}. Give only texts (str), only "
                    "token lists (lists of str) or only paths (Path).",
                    number=number,
                    kinds=listing(sorted(kinds)),
                )
            )
        items.append(tokens)
    return items
