"""Stop lists, dictionaries and thesauri, as Notepad or a spreadsheet saves them."""

import codecs
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from semnet.messages import abridged, option, say
from semnet.readers.files.blobs import Blob, UnusableFile
from semnet.readers.files.decoding import EXAMINED_BYTES, detected, mended, open_text
from semnet.readers.formats import delimited, workbooks
from semnet.readers.formats.cells import BROKEN_ROW
from semnet.readers.formats.source import named_errors
from semnet.readers.records.fields import field_key

# A list given in Python: one cell a row, a dict's keys and values, or a frame under its header.
Rows = tuple[tuple[str, ...], ...]
WordList = str | Path | Rows


class Row(NamedTuple):
    line: int
    cells: list[str]


def _keys(names: str) -> frozenset[str]:
    return frozenset(map(field_key, names.split(",")))


_STOP_HEADERS = _keys("stopword, stopwords, stop list, 停用词, 停用詞, palabras vacías")
# These head a column in a spreadsheet, but in a plain list they are words like any other.
_TERM_HEADERS = _keys(
    "word, words, term, terms, label, keyword, keywords, token, phrase, from, variant, original, "
    "词, 词语, 词汇, 术语, 关键词, 原词, 詞, 詞語, palabra, palabras, término, واژه, کلمه"
)
_REPLACEMENT_HEADERS = _keys(
    "replace by, replace with, replacement, replace, to, preferred, preferred term, 替换为, 替换, "
    "规范词, reemplazo"
)
_SYNONYM_HEADERS = _keys(
    "synonym, synonyms, variants, alias, aliases, 同义词, 同義詞, 别名, sinónimos, مترادف"
)
_OTHER_HEADERS = _keys("freq, frequency, count, tag, pos, lexicon, reason, note, 词频, 词性")
_UD_TAGS = "ADJ ADP ADV AUX CCONJ DET INTJ NOUN NUM PART PRON PROPN SCONJ SYM VERB"
_JIEBA_TAGS = (
    "a ad ag an b c d df dg e eng f g h i j k l m mg mq n ng nr nrfg nrt ns nt nw nz o p q r rg "
    "rr rz s t tg u ud ug uj ul uv uz v vd vg vi vn vq x y z zg"
)
_DICTIONARY = option("dictionary")
_LATIN_CODE_PAGES = ("cp1250", "cp1252", "cp1254", "cp1257", "cp1258")
_CJK = re.compile("[\u2e80-\u9fff]")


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


def read_stopwords(source: WordList, reading: ListContext | None = None) -> list[str]:
    """The words of a list: one a line, or several parted by commas, semicolons or tabs."""
    reading = reading or ListContext()
    rows = table_rows(source, option("stopwords"), reading=reading)
    column, body = _below_header(rows, source)
    words, unused = [], []
    for row in body:
        if len(body) < len(rows) or _has_counts(row.cells):
            words += row.cells[column:][:1]
            unused += cells_beside([row], column)
        else:
            words += row.cells
    reading.unused(option("stopwords"), unused)
    return list(dict.fromkeys(filter(None, words)))


def dictionary_entries(
    source: WordList, option: str = _DICTIONARY, reading: ListContext | None = None
) -> list[tuple[str, str | None, str | None]]:
    """Each term with its frequency and its jieba or Universal Dependencies tag, if it has them."""
    reading = reading or ListContext()
    rows = table_rows(source, option, reading=reading)
    column, body = _below_header(rows, source)
    if len(body) == len(rows) == 1 and not any(map(_describes_term, rows[0].cells[1:])):
        body = [Row(rows[0].line, [cell]) for cell in rows[0].cells]  # All on one line.
    entries, unused = [], []
    for row in body:
        term, rest = "".join(row.cells[column:][:1]), row.cells[:column] + row.cells[column + 1 :]
        if any(rest) or isinstance(source, tuple):
            count, tag = (next(filter(test, rest), None) for test in (str.isdecimal, _is_tag))
            entries.append((term, count, tag))
            used = [at for at, cell in enumerate(row.cells) if cell in (count, tag)]
            unused += cells_beside([row], column, *used)
        else:
            entries.append(_dictionary_line(term))
    reading.unused(option, unused)
    return [entry for entry in entries if entry[0]]


def read_thesaurus(source: WordList, reading: ListContext | None = None) -> list[tuple[str, str]]:
    """Each label with its replacement, which is empty for a label to drop."""
    reading = reading or ListContext()
    rows, delimiter = _table(source, option("thesaurus"), True, " ", reading)
    for index, (_, cells) in enumerate(rows[: _header_reach(source)]):
        keys, body = list(map(field_key, cells)), rows[index + 1 :]
        labels, replacements, synonyms = (
            [at for at, key in enumerate(keys) if key in headers]
            for headers in (_TERM_HEADERS, _REPLACEMENT_HEADERS, _SYNONYM_HEADERS)
        )
        if labels and replacements:
            used = [labels[0], replacements[0]]
            # The reasons in thesaurus_suggested.txt are semnet's own.
            reasons = [at for at, key in enumerate(keys) if key == "reason"]
            reading.unused(option("thesaurus"), cells_beside(body, *used, *reasons))
            return _pairs(body, *used)
        if synonyms and (terms := replacements or labels):
            others = [at for at, key in enumerate(keys) if key and at not in (terms[0], *synonyms)]
            reading.unused(option("thesaurus"), (c for c in cells_beside(body) if c[1] in others))
            return list(dict.fromkeys(_synonym_pairs(body, terms[0], others, "[,;，；、،؛]")))
    label, body = _below_header(rows, source)
    if body and all(len(row.cells) == 1 for row in rows):
        with named_errors(list_name(source, option("thesaurus"))):
            raise UnusableFile(
                say(
                    "it has one column, and needs two: the label and, after a tab or comma, what "
                    "replaces it (nothing, to drop the label)"
                )
            )
    if len(body) == len(rows) and _are_synonyms(rows, delimiter):
        reading.remark(
            say(
                "{--thesaurus}: each line is read as synonyms, which become its first term. If "
                "the second replaces the first, head the columns label and replace by."
            )
        )
        return list(dict.fromkeys(_synonym_pairs(rows, 0, [], "[;；]")))
    replacement = int(label == 0)
    if unused := cells_beside(body, label, replacement):
        reading.unused(option("thesaurus"), unused)
        reading.remark(
            say(
                "If each line has a term and then its synonyms, head the columns term and synonyms."
            )
        )
    return _pairs(body, label, replacement)


def _pairs(rows: list[Row], label: int, replacement: int) -> list[tuple[str, str]]:
    pairs = (("".join(row[label:][:1]), "".join(row[replacement:][:1])) for _, row in rows)
    return list(dict.fromkeys(pair for pair in pairs if pair[0]))


def _are_synonyms(rows: list[Row], delimiter: str) -> bool:
    """Whether lines are as bibliometrix has them, and not pairs with a count or a comment."""
    lines = [cells for _, cells in rows]
    width = max((sum(map(bool, cells)) for cells in lines), default=0)
    if width < (3 if delimiter in (";", "；") else 4):
        return False
    if any(any(cells[2:]) and (not cells[1] or cells[2].isdecimal()) for cells in lines):
        return False
    # Replacements and comments recur from line to line, and synonyms seldom do.
    later = [cell for cells in lines for cell in {*map(str.casefold, cells[1:])} if cell]
    return len(set(later)) > 0.9 * len(later)


def _synonym_pairs(
    rows: list[Row], column: int, others: list[int], marks: str
) -> Iterator[tuple[str, str]]:
    """A row without a term goes on with that of the row above."""
    term = ""
    for _, cells in rows:
        term = "".join(cells[column:][:1]) or term
        listed = (cell for at, cell in enumerate(cells) if at not in (column, *others))
        for synonym in (part.strip() for cell in listed for part in re.split(marks, cell)):
            if term and synonym and synonym.casefold() != term.casefold():
                yield synonym, term


def _dictionary_line(line: str) -> tuple[str, str | None, str | None]:
    """jieba's "word frequency tag". "vitamin d" and "Industry 4" are whole terms, though."""
    words, count, tag = line.split(), None, None
    is_chinese = _CJK.search(line) is not None
    if len(words) > 1 and _is_tag(words[-1]):
        follows_count = len(words) > 2 and words[-2].isdecimal()
        is_distinct = words[-1] in _UD_TAGS.split() or words[-1] in ("n", "nr", "ns", "nt", "nz")
        if is_chinese or follows_count or is_distinct:
            tag = words.pop()
    elif len(words) > 2 and words[-2].isdecimal() and is_chinese and words[-1].isascii():
        words.pop()  # A tag of the user's own.
    if len(words) > 1 and words[-1].isdecimal() and (is_chinese or tag):
        count = words.pop()
    return " ".join(words), count, tag


def _is_tag(word: str) -> bool:
    return word in _JIEBA_TAGS.split() or word.upper() in _UD_TAGS.split()


def _describes_term(cell: str) -> bool:
    return cell.isdecimal() or _is_tag(cell)


def _has_counts(row: list[str]) -> bool:
    return len(row) == 2 and row[1].isdecimal() and not row[0].isdecimal()


def _below_header(rows: list[Row], source: WordList) -> tuple[int, list[Row]]:
    """The column of the terms, and the rows that hold them."""
    is_file = not isinstance(source, tuple)
    for index, (_, cells) in enumerate(rows[: _header_reach(source)]):
        first, *rest = keys = list(map(field_key, cells))
        terms = [at for at, key in enumerate(keys) if key in _TERM_HEADERS | _STOP_HEADERS]
        if terms and _OTHER_HEADERS.intersection(keys):
            return terms[0], rows[index + 1 :]
        if is_file and not index and not any(rest):
            is_column_name = _is_table(source) and first in _TERM_HEADERS - {"from"}
            if first in _STOP_HEADERS or is_column_name:
                return 0, rows[1:]
    return 0, rows


def _header_reach(source: WordList) -> int:
    """A file may have a title above its header."""
    return 1 if isinstance(source, tuple) else 5


def _is_table(source: WordList) -> bool:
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
    return _table(source, option, has_columns, line_break, reading or ListContext())[0]


def _table(
    source: WordList, option: str, has_columns: bool, line_break: str, reading: ListContext
) -> tuple[list[Row], str]:
    """With the delimiter, if it is a text file."""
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
            found, delimiter = _split(text, has_columns or _is_table(source))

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
