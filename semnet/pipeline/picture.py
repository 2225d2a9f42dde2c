"""A network's place on the page and its themes' names, kept steady from one study to the next."""

from pathlib import Path

import pandas as pd

from semnet.errors import SemnetError
from semnet.layout.arrange import arrange
from semnet.layout.picture import Picture
from semnet.layout.sizes import unusable_column
from semnet.messages import say
from semnet.network.graph import Graph
from semnet.options import Options
from semnet.options.running import LayoutOptions
from semnet.pipeline.given import GivenStudy
from semnet.pipeline.names import named
from semnet.pipeline.study import Study
from semnet.readers.wordlists import table_rows

NODE_NUMBERS = (
    *("frequency", "documents", "pagerank", "degree", "strength", "betweenness", "closeness"),
    *("eigenvector", "stability", "rank", "rank_low", "rank_high"),
    *("mean_year", "citations", "citations_normalized"),
)
"""The numeric columns that the terms of a corpus can have. A user's own network may have any."""


def check_columns(options: Options) -> None:
    """Refuse a mistyped column before a corpus is read."""
    for flag, name, usable in (
        ("--size-by", options.size_by, NODE_NUMBERS),
        ("--color-by", options.color_by, ("community", *NODE_NUMBERS)),
    ):
        if name not in usable:
            raise unusable_column(flag, name, usable)


def pictured(
    study: Study | GivenStudy, graph: Graph, like: Picture | None, afresh: bool = False
) -> Graph:
    """`afresh` keeps the colours and names of `like`, but not its positions."""
    graph = named(study, graph, like)
    return arrange(graph, LayoutOptions.of(study.options), study.options.seed, like, afresh=afresh)


def saved_picture(folder: Path) -> Picture:
    """From a study's tables, so that names and positions edited there are kept too."""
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
        header, *rows = (row.cells for row in table_rows(folder / name, "--like", True))
        tables.append(pd.DataFrame([dict(zip(header, row, strict=False)) for row in rows]))
    nodes, themes = tables
    if "pinned" in nodes:
        nodes["pinned"] = nodes["pinned"].str.lower() == "true"
    return Picture.of_tables(nodes, themes)
