"""A study's word lists, between their files and rows of cells."""

import codecs
import csv
import io
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from semnet.options.commands import LISTS
from semnet.options.terms import TermOptions
from semnet.readers import term_lists, wordlists
from semnet.readers.screening import listed_ids
from semnet.readers.theme_names import name_entries
from semnet.study.speakers import speaker_entries
from semnet.terms.concepts.rules import concept_rows
from semnet.terms.lists import read_word_lists


def _dictionary(source: Any) -> Iterable[list[str]]:
    for entry in dict.fromkeys(term_lists.dictionary_entries(source)):
        yield [cell for cell in entry if cell]


_READERS: dict[str, Callable[[Any], Iterable[Any]]] = {
    "thesaurus": term_lists.read_thesaurus,
    "dictionary": _dictionary,
    "stopwords": term_lists.read_stopwords,
    "only_terms": lambda source: read_word_lists(TermOptions(only_terms=source)).only_terms,
    "concepts": concept_rows,
    "theme_names": name_entries,
    "drop_records": listed_ids,
    "speakers": speaker_entries,
}


def read_list(name: str, source: Any) -> list[list[str]]:
    """The entries of the list for this option, from its file or from any form that Python gives."""
    return [[row] if isinstance(row, str) else list(row) for row in _READERS[name](source)]


def list_notes(name: str, source: Any) -> list[str]:
    """What the user should know of how a list of terms was read."""
    reading = wordlists.ListContext()
    if name in vars(TermOptions()):
        read_word_lists(TermOptions(**{name: source}), reading)
    return reading.remarks


def list_files(settings: Mapping[str, Any]) -> dict[str, bytes]:
    """The file of each option that is given as rows, by its name."""
    files = {}
    for name in LISTS:
        if isinstance(rows := settings.get(name), list):
            text = io.StringIO()
            for row in rows:
                # A spreadsheet would run such a cell, and a line that begins so is a comment.
                cells = [f"'{cell}" if cell[:1] in tuple("=+-@") else cell for cell in row]
                is_special = cells[0].startswith("#") or any(map(cells[0].count, ",;，；"))
                quoting = csv.QUOTE_ALL if is_special else csv.QUOTE_MINIMAL
                writer = csv.writer(text, "excel-tab", quoting=quoting, lineterminator="\n")  # type: ignore[arg-type]
                writer.writerow(cells)
            files[f"{name}.txt"] = codecs.BOM_UTF8 + text.getvalue().encode(errors="replace")
    return files
