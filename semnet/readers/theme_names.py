"""The list of --theme-names."""

import re

from semnet.errors import SemnetError
from semnet.messages import option, say
from semnet.options.values import Rows
from semnet.readers.records.fields import field_key
from semnet.readers.wordlists import ListContext, cells_beside, table_rows

_NAME_HEADINGS = {"name", "theme", "themename", "名称", "主题", "主题名称", "nombre", "tema", "نام"}
_TERM_HEADINGS = {"term", "terms", "word", "keyword", "label", "词", "关键词", "término", "واژه"}
_OF_SUBTHEME = re.compile(r"(?:subtheme|子主题)\s*[:：]\s*(.+)", re.IGNORECASE)


def name_entries(source: str | Rows, reading: ListContext | None = None) -> list[tuple[str, str]]:
    """Each term with its theme's name."""
    reading, term, name = reading or ListContext(), 0, 1
    rows = table_rows(source, option("theme_names"), has_columns=True, reading=reading)
    for at, row in enumerate(rows[:5]):
        keys = list(map(field_key, row.cells))
        if _NAME_HEADINGS & {*keys} and _TERM_HEADINGS & {*keys}:
            term = next(place for place, key in enumerate(keys) if key in _TERM_HEADINGS)
            name = max(place for place, key in enumerate(keys) if key in _NAME_HEADINGS)
            rows = rows[at + 1 :]
            break
    for line, cells in rows:
        if len(cells) <= max(term, name) or not cells[term] or not cells[name]:
            raise SemnetError(
                say(
                    "{--theme-names}: line {line} needs two columns, a term of the theme and, "
                    "after a tab or comma, the theme's name.",
                    line=line,
                )
            )
    reading.unused(option("theme_names"), cells_beside(rows, term, name))
    return [(cells[term], cells[name]) for _, cells in rows]


def subtheme_term(entry: str) -> str | None:
    """The term of an entry such as "subtheme: mesh", which names that term's subtheme."""
    return found[1] if (found := _OF_SUBTHEME.fullmatch(entry)) else None
