"""Excel and OpenDocument workbooks: their cells, and their sheets as one table."""

import io
import re
import zipfile
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache, partial
from typing import Any

from semnet.messages import commas, say, semicolons
from semnet.options.reading import ReadOptions
from semnet.readers.files.blobs import Blob, Cache, UnusableFile, check_loadable
from semnet.readers.files.discovery import zip_directory
from semnet.readers.formats import cells
from semnet.readers.formats.cells import Rows, cell_value
from semnet.readers.formats.delimited import named_fields
from semnet.readers.formats.source import Format, Records, Source
from semnet.readers.networks.shapes import refuse_network_sheet
from semnet.readers.records.fields import field_key

_OLE_MAGIC = b"\xd0\xcf\x11\xe0"
_DIMENSION = re.compile(rb'dimension ref="(?:\w+:)?([A-Z]{1,3})(\d{1,7})"')
_CELL = re.compile(rb'(<(?:\w+:)?c [^<>]*?(?<= )r=")([A-Z]+)(\d+)("[^<>]*>)')
_MAX_EMPTY_CELLS = 200_000


def is_workbook(blob: Blob, head: bytes = b"") -> bool:
    head = head[:128] or blob.head(128)
    if head.startswith(b"PK\x03\x04"):
        parts = (entry.filename for entry in zip_directory(blob))
        return b"opendocument.spreadsheet" in head or any(p.startswith("xl/") for p in parts)
    return head.startswith(_OLE_MAGIC)


def recognise(source: Source, options: ReadOptions) -> Format:
    """Read the named sheets, or the likeliest to hold the data and all with much its columns."""
    named = named_fields(options)
    tables, strays = _tables(source)
    if not tables:
        raise UnusableFile(say("the workbook is empty; give one with a text or keyword column"))
    columns = {name: _columns(rows, named, source) for name, rows in tables.items()}

    def merit(name: str) -> tuple[int, int, int]:
        known = cells.known_names(list(columns[name]))
        size = sum(len(cell) for row in tables[name] for cell in row)
        # One known name, such as "Date", is as likely on a sheet of notes.
        return len(columns[name] & set(map(field_key, named))), known * (known > 1), size

    asked = [name for name in tables if field_key(name) in map(field_key, options.sheet)]
    if options.sheet and not asked:
        raise UnusableFile(
            say(
                "it has no sheet {name} for {--sheet}. Its sheets are: {names}",
                name=commas(options.sheet),
                names=commas(tables),
            )
        )
    best = max(asked or tables, key=merit)
    refuse_network_sheet(tables[best], options)
    alike = [name for name in tables if name == best or _are_alike(columns[name], columns[best])]
    chosen = asked or alike
    remarks = []
    if len(tables) > 1:
        read = say(
            "read the sheets {names}" if chosen[1:] else "read the sheet {names}",
            names=commas(chosen),
        )
        others = commas(name for name in tables if name not in chosen)
        remarks.append(
            say("{read}, and not {others}", read=read, others=others) if others else read
        )
    if strays:
        remarks.append(
            say("left out the stray cell below the table in {names}", names=commas(strays))
        )
    records = partial(_records, chosen, named, Cache(tables))
    sheets = {name: name in chosen for name in tables}
    format = _format(tables[best], named)
    return replace(format, records=records, remark=semicolons(remarks), sheets=sheets)


def _tables(source: Source) -> tuple[dict[str, Rows], list[str]]:
    """The rows of each filled sheet, and the sheets that had a stray cell."""
    tables = {name: list(rows.values()) for name, rows in read_sheets(source.blob).items() if rows}
    strays = []
    for name, (*rows, last) in tables.items():
        start = next(at for at, cell in enumerate(last) if cell.strip())
        if len(rows) > 1 and not any(any(row[start:]) for row in rows):
            width = max(at for row in rows for at, cell in enumerate(row, 1) if cell)
            tables[name] = [row[:width] for row in rows]
            strays.append(name)
    return tables, strays


def _format(rows: Rows, named: Sequence[str]) -> Format:
    return cells.grid_format("workbook", rows, named, lambda _: rows)


def _sheet_records(rows: Rows, named: Sequence[str], source: Source) -> Records:
    records = _format(rows, named).records
    assert records is not None
    return records(source)


def _columns(rows: Rows, named: Sequence[str], source: Source) -> set[str]:
    records = (r for r in _sheet_records(rows, named, source) if isinstance(r, dict))
    return set(map(field_key, next(records, {})))


def _are_alike(columns: set[str], others: set[str]) -> bool:
    shared = columns & others
    return len(shared) * 2 > len(columns | others) or cells.known_names(list(shared)) > 2


def _records(
    chosen: Sequence[str], named: Sequence[str], parsed: Cache[dict[str, Rows]], source: Source
) -> Records:
    tables = parsed.take() or _tables(source)[0]
    for name in chosen:
        for record in _sheet_records(tables[name], named, source):
            if len(chosen) > 1 and isinstance(record, dict):
                record.setdefault("sheet", name)
            yield record


def read_sheets(blob: Blob, keep: bool = False) -> dict[str, dict[int, list[str]]]:
    """The filled rows of each visible sheet, by their numbers.

    With `keep` they stay in memory until the next call, which may want the same workbook.
    """
    sheets = _parsed((_without_gaps(blob) or blob.load()).getvalue())
    if not keep:
        _parsed.cache_clear()
    return sheets


@lru_cache(maxsize=1)
def _parsed(data: bytes) -> dict[str, dict[int, list[str]]]:
    import python_calamine as calamine

    try:
        book = calamine.CalamineWorkbook.from_filelike(io.BytesIO(data))
        return {
            sheet.name: _filled(book.get_sheet_by_name(sheet.name, load_merged_cells=False))
            for sheet in book.sheets_metadata
            if sheet.visible == calamine.SheetVisibleEnum.Visible
            and sheet.typ == calamine.SheetTypeEnum.WorkSheet
        }
    except calamine.CalamineError as error:
        if isinstance(error, calamine.PasswordError) or _has_stream(data, "EncryptedPackage"):
            raise UnusableFile(say("it is encrypted; save it again without a password")) from None
        if _has_stream(data, "WordDocument"):
            raise UnusableFile(say("it is an old Word file (.doc); save it as .docx")) from None
        if _has_stream(data, "PowerPoint Document"):
            raise UnusableFile(
                say("it is an old PowerPoint file (.ppt); save it as .pptx")
            ) from None
        raise UnusableFile(
            say("the workbook is damaged or too large ({error}); save it as CSV", error=str(error))
        ) from None


def _filled(sheet: Any) -> dict[int, list[str]]:
    if not sheet.start:
        return {}
    rows = (
        (number, [str(cell_value(value)) for value in row])
        for number, row in enumerate(sheet.iter_rows(), 1)
        if row.count("") < len(row)
    )
    return {number: row for number, row in rows if "".join(row).strip()}


def _has_stream(data: bytes, name: str) -> bool:
    return name.encode("utf-16-le") in data


def _without_gaps(blob: Blob) -> io.BytesIO | None:
    """A copy of an XLSX file that has a far cell, with its cells moved together.

    Calamine allocates the whole rectangle around a sheet's cells, which can take gigabytes.
    """
    if blob.head(2) != b"PK":
        return None
    entries = zip_directory(blob)
    parts = {entry.filename: blob.inside(at) for at, entry in enumerate(entries)}
    sizes = {entry.filename: entry.file_size for entry in entries}
    sparse = {
        name
        for name, part in parts.items()
        if name.startswith("xl/worksheets/") and _area(part) > _MAX_EMPTY_CELLS + sizes[name] / 10
    }
    if not sparse:
        return None
    check_loadable(sum(sizes.values()))
    copy = io.BytesIO()
    with zipfile.ZipFile(copy, "w") as archive:
        for name, part in parts.items():
            content = part.load().getvalue()
            archive.writestr(name, _moved_together(content) if name in sparse else content)
    copy.seek(0)
    return copy


def _area(sheet: Blob) -> int:
    if not (corner := _DIMENSION.search(sheet.head(4096))):
        return 0
    width = sum((letter - 64) * 26**place for place, letter in enumerate(corner[1][::-1]))
    return width * int(corner[2])


def _moved_together(xml: bytes) -> bytes:
    # A cell that closes at once has formatting but no value.
    xml = _CELL.sub(lambda cell: b"" if cell[4].endswith(b"/>") else cell[0], xml)
    places = [cell.group(2, 3) for cell in _CELL.finditer(xml)]

    def ranks(names: set[bytes]) -> dict[bytes, int]:
        return {name: at for at, name in enumerate(sorted(names, key=lambda n: (len(n), n)), 1)}

    columns = {name: _letters(at) for name, at in ranks({c for c, _ in places}).items()}
    rows = ranks({row for _, row in places})
    return _CELL.sub(lambda c: b"%b%b%d%b" % (c[1], columns[c[2]], rows[c[3]], c[4]), xml)


def _letters(column: int) -> bytes:
    return _letters((column - 1) // 26) + bytes([65 + (column - 1) % 26]) if column else b""
