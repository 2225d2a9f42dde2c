"""A user's list as rows of cells, from Python or as Notepad or a spreadsheet saves it."""

import codecs
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from semnet.messages import abridged, say
from semnet.readers.files.blobs import Blob, UnusableFile
from semnet.readers.files.decoding import EXAMINED_BYTES, detected, mended, open_text
from semnet.readers.formats import delimited, workbooks
from semnet.readers.formats.cells import BROKEN_ROW
from semnet.readers.formats.source import named_errors

# A list given in Python: one cell a row, a dict's keys and values, or a frame under its header.
Rows = tuple[tuple[str, ...], ...]
WordList = str | Path | Rows

_LATIN_CODE_PAGES = ("cp1250", "cp1252", "cp1254", "cp1257", "cp1258")


class Row(NamedTuple):
    line: int
    cells: list[str]


@dataclass(frozen=True)
class ListContext:
    """The encoding of a run's lists, and what the user should know of how they were read.

    A remark names options, columns and lines, and never an entry, so it may be shared.
    """

    encoding: str | None = None
    corpus_sample: Callable[[], list[str]] = list
    remarks: list[str] = field(default_factory=list)
    samples: dict[str, list[str]] = field(default_factory=dict)
    """By option, some words of a list whose encoding was guessed, to judge the guess by."""

    def foreign_code_pages(self) -> list[str]:
        """Those that lack letters of the corpus. A list alone can't tell "señor" from "seńor"."""
        letters = "".join(filter(str.isalpha, set("".join(self.corpus_sample()))))
        held = {page: len(letters.encode(page, "ignore")) for page in _LATIN_CODE_PAGES}
        return [page for page in held if held[page] < max(held.values())]

    def remark(self, sentence: str) -> None:
        if sentence not in self.remarks:
            self.remarks.append(sentence)

    def unused(self, option: str, cells: Iterable[tuple[int, int]]) -> None:
        """`cells` has the line and column of each filled cell that has no effect."""
        if places := sorted(cells):
            columns = [str(column + 1) for column in sorted({column for _, column in places})]
            unused = "{option}: what stands in column {columns} is not used, as in line {line}."
            self.remark(say(unused, option=option, columns=abridged(columns, 5), line=places[0][0]))


def cells_beside(rows: list[Row], *used: int) -> list[tuple[int, int]]:
    """The line and column of the filled cells in all other columns."""
    return [
        (line, at) for line, row in rows for at, cell in enumerate(row) if cell and at not in used
    ]


def is_spreadsheet(source: WordList) -> bool:
    """Whether a spreadsheet program is likely to have saved it."""
    if isinstance(source, tuple):
        return False
    file = Path(source).expanduser()
    return file.suffix.lower() in (".csv", ".tsv") or workbooks.is_workbook(Blob(file))


def list_name(source: WordList, option: str) -> str:
    """What a message calls the list."""
    return (
        option if isinstance(source, tuple) else say("{option} {file}", option=option, file=source)
    )


def table_rows(
    source: WordList,
    option: str,
    has_columns: bool = False,
    line_break: str = " ",
    reading: ListContext | None = None,
) -> list[Row]:
    """The filled rows of a list, with any header but without comments.

    In a text file, commas or semicolons part cells only if most lines have them, or with
    `has_columns`. A line break inside a cell becomes `line_break`.
    """
    return rows_and_delimiter(source, option, has_columns, line_break, reading or ListContext())[0]


def rows_and_delimiter(
    source: WordList, option: str, has_columns: bool, line_break: str, reading: ListContext
) -> tuple[list[Row], str]:
    """As `table_rows`, with the delimiter if it is a text file."""
    if isinstance(source, tuple):
        rows = (Row(line, [cell.strip() for cell in row]) for line, row in enumerate(source, 1))
        return [row for row in rows if any(row.cells)], ""
    file = Path(source).expanduser()
    with named_errors(list_name(source, option)):
        if not file.is_file():
            raise UnusableFile(say("there is no such file; check the name"))
        if workbooks.is_workbook(Blob(file)):
            filled = list(filter(None, workbooks.read_sheets(Blob(file)).values())) or [{}]
            found, delimiter = [Row(*row) for row in filled[0].items()], ""
            if filled[1:]:
                reading.remark(say("{option}: only the first sheet is used.", option=option))
        else:
            text = list_text(file, option, reading)
            found, delimiter = _split(text, has_columns or is_spreadsheet(source))

    def tidied(cell: str) -> str:
        return unguarded(" ".join(cell.strip().replace("\n", line_break).split()))

    found = [Row(line, [*map(tidied, row)]) for line, row in found]
    found = [row for row in found if any(row.cells) and not _is_comment(row.cells[0])]
    margin = min((next(i for i, cell in enumerate(row) if cell) for _, row in found), default=0)
    return [Row(line, row[margin:]) for line, row in found], delimiter


def list_text(file: Path, option: str, reading: ListContext) -> str:
    """The run's encoding is meant for the input, so it applies only if the list isn't Unicode."""
    blob, named = Blob(file), reading.encoding
    head = blob.head(EXAMINED_BYTES)
    is_unicode = _is_unicode(head)
    is_named = named and not named.startswith("utf") and not is_unicode
    foreign = [] if is_unicode else reading.foreign_code_pages()
    encoding = named if named and is_named else detected(head, tuple(foreign))
    with open_text(blob, encoding) as stream:
        text = mended(stream.read())
    if is_named or encoding.startswith(("utf-16", "utf-32")):
        reading.remark(say("{option} is read as {name}.", option=option, name=encoding.upper()))
    elif encoding != "utf-8":
        guessed = (
            "{option} is read as {name}, which is a guess. If it is wrong, save the list as UTF-8 "
            "or give {--encoding}."
        )
        reading.remark(say(guessed, option=option, name=encoding.upper()))
        words = (word[:20] for word in re.split(r"[\s,;]+", text) if not word.isascii())
        reading.samples[option] = list(islice(words, 3))
    return text


def _is_unicode(head: bytes) -> bool:
    try:
        codecs.getincrementaldecoder("utf-8")().decode(head, final=len(head) < EXAMINED_BYTES)
    except UnicodeDecodeError:
        return head.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    return True


def _split(text: str, has_columns: bool) -> tuple[list[Row], str]:
    lines = {
        number: line + "\n"
        for number, line in enumerate(text.split("\n"), 1)
        if line.strip() and not _is_comment(line) and not re.fullmatch(r"sep=.\s*", line)
    }
    worded = [line for line in lines.values() if any(map(str.isalnum, line))]
    counts = {mark: sum(mark in line for line in worded) for mark in "\t;,，；"}
    delimiter = max(counts, key=counts.__getitem__)
    # A thesaurus may have no tab in a line that drops a label, and that label may hold a comma.
    has_tabs = any("\t" in line for line in worded[:1]) or counts["\t"] * 2 >= counts[delimiter]
    if has_tabs or (counts[delimiter] * 2 < len(worded) and not has_columns):
        delimiter = "\t"
    rows = []
    if has_columns:
        numbers, at = list(lines), 0
        for row in delimited.read_rows(lines.values(), delimiter):
            if row is BROKEN_ROW:
                raise UnusableFile(
                    say(
                        "a quotation mark in line {line} opens and never closes; correct it",
                        line=numbers[at],
                    )
                )
            rows.append(Row(numbers[at], row))
            at += 1 + sum(cell.count("\n") for cell in row)
        return rows, delimiter
    # Stop lists have entries such as "," and '"', so here no quote reaches past its line.
    for number, line in lines.items():
        row = next(delimited.read_rows([line], delimiter))
        rows.append(Row(number, row if row is not BROKEN_ROW and "".join(row).strip() else [line]))
    return rows, delimiter


def _is_comment(line: str) -> bool:
    """A hashtag is an entry, and so is a lone "#"."""
    return re.match(r"\s*#(?:#|\s+\S|\S+ \S+ \S+)", line) is not None


def unguarded(cell: str) -> str:
    """Without the apostrophe that keeps a spreadsheet from reading a cell as a formula."""
    return cell[1:] if cell[:2] in ("'=", "'+", "'-", "'@") else cell
