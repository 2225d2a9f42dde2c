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
from semnet.output.export.staging import restore
from semnet.readers.theme_names import subtheme_term
from semnet.readers.wordlists import table_rows
from semnet.results.field_means import field_numbers, is_field
from semnet.study.request import Request

_SAME_THEME = 0.4
"""The overlap of terms at which a theme keeps a name that the user gave it."""
_SAME_TERMS = 0.8
"""The overlap at which it keeps a name that is made of its terms."""


def named(
    links: Links, graph: Graph, like: Picture | None = None, same_themes: bool = False
) -> Graph:
    """With the names of --theme-names, and those of `like` that still apply.

    All do if it shows the `same_themes` of the documents, only by other nodes.
    """
    names, given = _names_that_apply(graph, like) if like else {}, graph.naming.names
    if like and same_themes:
        names = {at: match.theme.label for at, match in like.match_themes(graph).items()}
    names = {at: name for at, name in names.items() if name not in given.values()} | given
    _note_names(links, graph)
    themes = graph.communities
    labels = [names.get(*pair) for pair in zip(themes["community"], themes["label"], strict=True)]
    return replace(graph, communities=themes.assign(label=labels))


def _note_names(links: Links, graph: Graph) -> None:
    request = links.study.request
    words = dict.fromkeys(subtheme_term(word) or word for word, _ in request.theme_names)
    unmatched = [word for word in words if not links.node_id(word)]
    request.note_unmatched("theme_names", unmatched, links.nearest_label)
    for name, count in Counter(graph.naming.joined).items():
        joined = "{count} themes were given the name “{name}”, and are now one."
        request.note(say(joined, count=count, name=name))
    if unused := sorted({name for _, name in request.theme_names} - {*graph.naming.names.values()}):
        request.note(
            say(
                "These {--theme-names} found no theme of their own: {names}. Give a term from each "
                "theme's row in communities.csv. For a subtheme, write “subtheme:” before a term "
                "from its row in subthemes.csv.",
                names="; ".join(unused),
            )
        )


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
