"""JSON Lines, and JSON that repeats a record, such as a page from OpenAlex or Crossref."""

import json
import re
from collections.abc import Iterator
from dataclasses import replace
from functools import cache, partial
from itertools import islice
from typing import Any

from semnet.messages import say
from semnet.options.reading import ReadOptions
from semnet.readers.files.blobs import Blob, Cache, UnusableFile
from semnet.readers.formats import marc
from semnet.readers.formats.cells import known_names, table_format
from semnet.readers.formats.nesting import RecordPath, find_records, flattened
from semnet.readers.formats.source import HEAD_SIZE, Format, Records, Source
from semnet.readers.records.fields import Record, Unparsed

# A comment, a code fence, or the variable to which an archive of posts assigns them.
_REMARK = re.compile(r"\s*(?:(?://|#|```).*\n?|(?:var |const )?[\w.]{1,60} = (?=[\[{])|;\s*$)")
_STRING = r'"(?:[^"\\\n]|\\.)*+"\s*'
_START = re.compile(
    rf"(?:{_REMARK.pattern}){{0,5}}+\s*((?:\[\s*){{0,2}}\{{\s*{_STRING}:|(?:\[\s*){{1,2}}{_STRING},\s*\")"
)
_DECLARED = re.compile(r"\s*([\[{])")
_SAMPLED = 20
_NO_OBJECT = say("it is not a JSON object")


def recognise(head: str, source: Source, options: ReadOptions) -> Format | None:
    is_declared = source.suffix in (".json", ".jsonl", ".ndjson")
    start = _START.match(head) or (is_declared and _DECLARED.match(head))
    if not start or source.suffix == ".md":
        return None
    first, _, rest = head[start.start(1) :].partition("\n")
    # A first line that fills the head may be a long record or a whole file without line breaks.
    by_line = first.startswith("{") and (
        not rest or rest.lstrip().startswith("{") or _parsed(first) is not None
    )
    if by_line:
        with source.open() as stream:
            roots = list(filter(None, map(_parsed, stream.readlines(4 * HEAD_SIZE))))
            roots += filter(None, map(_parsed, islice(stream, 1)))
    else:
        roots = list(_values(source))
    place = RecordPath() if any(map(marc.is_json, roots)) else find_records(roots)
    if by_line:
        container = "JSON" if len(roots) == 1 and place.path is not None else "JSON Lines"
        reader = partial(_line_records, place)
    else:
        container, reader = "JSON", partial(_whole_records, place, Cache(roots))
    sample = list(islice((item for root in roots for item in place.items(root)), _SAMPLED))
    if any(map(marc.is_json, sample)):
        format = Format(f"MARC in {container}", reader, vocabulary=marc.NAMES)
    elif re.search(r'"id"\s*:\s*"https:\\?/\\?/openalex\.org\\?/W', head):
        format = table_format(container, ["keywords.display_name"], reader)
    else:
        names = [name for item in sample if isinstance(item, dict) for name in item]
        format = table_format(container, names, reader)
    return replace(format, record_per_line=by_line, remark=place.remark)


def _parsed(line: str) -> Any:
    try:
        return _by_rows(json.loads(line.lstrip("\ufeff"), strict=False))
    except (ValueError, RecursionError):
        return None


def _by_rows(value: Any) -> Any:
    """pandas writes a table as its columns, or as the columns' names and a list of rows."""
    is_grid = isinstance(value, list) and value and all(isinstance(row, list) for row in value)
    if is_grid and known_names(list(map(str, value[0]))):
        value = {"columns": value[0], "data": value[1:]}
    if not isinstance(value, dict) or not value:
        return value
    columns = list(value.values())
    if value.keys() >= {"columns", "data"} and isinstance(names := value["columns"], list):
        rows = value["data"]
        if isinstance(rows, list) and all(isinstance(row, list) for row in rows):
            return [dict(zip(map(str, names), row, strict=False)) for row in rows]
    is_table = all(isinstance(c, dict) and c.keys() == columns[0].keys() for c in columns)
    if is_table and columns[0] and all(map(str.isdecimal, columns[0])):
        return [{name: column[row] for name, column in value.items()} for row in columns[0]]
    return value


def _line_records(place: RecordPath, source: Source) -> Records:
    lines_before = cache(partial(_lines_before, source.blob))
    with source.open() as stream:
        for number, line in enumerate(stream, 1):
            if line.isspace() or _REMARK.fullmatch(line):
                continue
            value = _parsed(line)
            for record in map(
                _record, place.items(value) if isinstance(value, dict | list) else [0]
            ):
                is_bad = isinstance(record, Unparsed)
                yield Unparsed(lines_before() + number, _NO_OBJECT) if is_bad else record


def _lines_before(share: Blob) -> int:
    """A large file is read in shares, and a message has to name the line of the whole."""
    if not share.start:
        return 0
    return sum(block.count(b"\n") for block in replace(share, start=0, end=share.start).blocks())


def _values(source: Source) -> Iterator[Any]:
    text, position, decoder = source.read().strip(), 0, json.JSONDecoder(strict=False)
    while position < len(text):  # Pages may have been saved one after another.
        if remark := _REMARK.match(text, position):
            position = remark.end()
            continue
        try:
            value, position = decoder.raw_decode(text, position)
        except (ValueError, RecursionError) as error:
            raise UnusableFile(
                say("it is not valid JSON ({error}); correct it", error=str(error))
            ) from None
        yield _by_rows(value)
        while position < len(text) and text[position].isspace():
            position += 1


def _whole_records(place: RecordPath, at_hand: Cache[list[Any]], source: Source) -> Records:
    for root in at_hand.take() or _values(source):
        yield from map(_record, place.items(root))


def _record(item: Any) -> Record | Unparsed:
    if isinstance(item, str):
        return flattened(item)
    if not isinstance(item, dict):
        return Unparsed(cause=_NO_OBJECT)
    if marc.is_json(item):
        return marc.from_json(item)
    if isinstance(index := item.pop("abstract_inverted_index", None), dict):
        places = (
            (at, word)
            for word, ats in index.items()
            if isinstance(ats, list)
            for at in ats
            if isinstance(at, int)
        )
        item["abstract"] = " ".join(word for _, word in sorted(places))
    record = flattened(item)
    if "keywords.keyword" in record:  # OpenAlex until 2024.
        record.setdefault("keywords.display_name", record["keywords.keyword"])
    return record
