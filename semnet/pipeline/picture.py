"""What a network takes over from the user or an earlier study: themes' names and the picture."""

from collections import Counter
from dataclasses import replace
from pathlib import Path

import pandas as pd

from semnet.errors import SemnetError
from semnet.kinds.links import Links
from semnet.layout.picture import Picture
from semnet.layout.sizes import NODE_NUMBERS, unusable_column
from semnet.messages import option, say
from semnet.network.graph import Graph
from semnet.options.values import Rows
from semnet.output.export.staging import restore
from semnet.readers.records.fields import field_key
from semnet.readers.wordlists import ListContext, cells_beside, table_rows
from semnet.results.field_means import field_numbers, is_field
from semnet.study.request import Request

_SAME_THEME = 0.4
"""The overlap of terms at which a theme keeps a name that the user gave it."""
_SAME_TERMS = 0.8
"""The overlap at which it keeps a name that is made of its terms."""
_NAME_HEADINGS = {"name", "theme", "themename", "名称", "主题", "主题名称", "nombre", "tema", "نام"}
_TERM_HEADINGS = {"term", "terms", "word", "keyword", "label", "词", "关键词", "término", "واژه"}


def named(links: Links, graph: Graph, like: Picture | None = None) -> Graph:
    """With the names of --theme-names, and those of `like` that still apply."""
    names = _names_that_apply(graph, like) if like else {}
    if links.study.options.theme_names:
        with links.study.request.reading_lists() as reading:
            entries = name_entries(links.study.options.theme_names, reading)
        given = _given_names(links, graph, entries)
        names = {at: name for at, name in names.items() if name not in given.values()} | given
    themes = graph.communities
    labels = [names.get(*pair) for pair in zip(themes["community"], themes["label"], strict=True)]
    return replace(graph, communities=themes.assign(label=labels))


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


def _given_names(links: Links, graph: Graph, entries: list[tuple[str, str]]) -> dict[int, str]:
    """A name goes to the theme that has most of its terms."""
    theme_of = dict(zip(graph.nodes["id"], graph.nodes["community"], strict=True))
    votes: Counter[tuple[int, str]] = Counter()
    ids = {word: links.node_id(word) for word, _ in entries}
    unmatched = [word for word in ids if not ids[word]]
    links.study.request.note_unmatched("theme_names", unmatched, links.nearest_label)
    for word, name in entries:
        if theme := theme_of.get(ids[word]):
            votes[theme, name] += 1
    names: dict[int, str] = {}
    for (theme, name), _ in votes.most_common():
        if name not in names.values():
            names.setdefault(theme, name)
    if unused := sorted({name for _, name in entries} - {*names.values()}):
        links.study.note(
            say(
                "These {--theme-names} found no theme of their own, as none of their terms is "
                "drawn in one: {names}. Give a term from each theme's row in communities.csv.",
                names="; ".join(unused),
            )
        )
    return names


def _names_that_apply(graph: Graph, like: Picture) -> dict[int, str]:
    names, theme_of = {}, dict(zip(graph.nodes["id"], graph.nodes["community"], strict=True))
    for number, (theme, overlap) in like.match_themes(graph).items():
        label = theme.label.casefold()
        terms = (place.id for place in like.places if place.theme == theme.number)
        # Without its last letter, "library" is found in "libraries" too.
        named = [term for term in terms if term[: max(len(term) - 1, 4)] in label]
        all_stay = all(theme_of.get(term) == number for term in named)
        if label and all_stay and overlap >= (_SAME_TERMS if named else _SAME_THEME):
            names[number] = theme.label
    return names


def check_columns(request: Request) -> None:
    """Refuse a mistyped column before any text is cut into words."""
    options = request.options
    if options.size_by not in NODE_NUMBERS:
        raise unusable_column(option("size_by"), options.size_by, NODE_NUMBERS)
    if is_field(options.color_by):
        request.memory(field_numbers, request.read(), options.color_by)


def saved_picture(folder: Path) -> Picture:
    """From a study's tables, so that names and positions edited there are kept too."""
    restore(folder)
    tables = []
    for name in ("nodes.csv", "communities.csv"):
        if not (folder / name).is_file():
            raise SemnetError(
                say(
                    "{--like:{folder}}: there is no {file} in it. Give the folder of a study that "
                    "`semnet build` wrote with its tables.",
                    folder=folder,
                    file=name,
                )
            )
        header, *rows = (row.cells for row in table_rows(folder / name, option("like"), True))
        tables.append(pd.DataFrame([dict(zip(header, row, strict=False)) for row in rows]))
    nodes, themes = tables
    if "pinned" in nodes:
        nodes["pinned"] = nodes["pinned"].str.lower() == "true"
    return Picture.of_tables(nodes, themes)
