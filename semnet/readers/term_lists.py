"""What the rows of a stop list, a dictionary or a thesaurus mean."""

import re
from collections.abc import Iterator

from semnet.messages import option, say
from semnet.readers.files.blobs import UnusableFile
from semnet.readers.formats.source import named_errors
from semnet.readers.records.fields import field_key
from semnet.readers.wordlists import (
    ListContext,
    Row,
    WordList,
    cells_beside,
    is_spreadsheet,
    list_name,
    rows_and_delimiter,
    table_rows,
)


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
_CJK = re.compile("[\u2e80-\u9fff]")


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
    rows, delimiter = rows_and_delimiter(source, option("thesaurus"), True, " ", reading)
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
            is_column_name = is_spreadsheet(source) and first in _TERM_HEADERS - {"from"}
            if first in _STOP_HEADERS or is_column_name:
                return 0, rows[1:]
    return 0, rows


def _header_reach(source: WordList) -> int:
    """A file may have a title above its header."""
    return 1 if isinstance(source, tuple) else 5
