"""The study of a user's own network, which has no corpus and no terms."""

from dataclasses import dataclass, fields, replace
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from semnet.errors import SemnetError
from semnet.messages import listing, say
from semnet.network.given import chosen_part, edge_table, links_of, node_table
from semnet.network.graph import Graph
from semnet.network.links import paths_are_sampled
from semnet.options import Options
from semnet.options.commands import COMMANDS, DECLARED, flag, list_files
from semnet.options.network import EdgeOptions, ThemeOptions
from semnet.options.reading import ReadOptions
from semnet.options.running import LayoutOptions
from semnet.ownership import file_digest
from semnet.pipeline.request import Request
from semnet.readers.networks.given import GivenNetwork
from semnet.readers.networks.opening import open_network
from semnet.readers.networks.shapes import EDGE_LIST
from semnet.readers.values import nearest
from semnet.themes.communities import find_communities, modularity
from semnet.themes.labels import joined

_UNPRUNED: dict[str, Any] = {"nodes": 0, "links_per_node": 0}
_WITHOUT_TEXT: dict[str, Any] = {"themes": "links", "resamples": 0, "shuffles": 0}
_FOR_ANY_NETWORK = {
    *"encoding exclude ordered nodes edges links_per_node min_score communities resolution".split(),
    "dissimilarities",
    *(option.name for option in fields(LayoutOptions)),
}
GIVEN_OPTIONS = [
    name
    for name in COMMANDS["build"].options
    if name in _FOR_ANY_NETWORK or DECLARED[name].metadata["group"] in ("output", "run")
]
"""Those that need no text."""


@dataclass(frozen=True, eq=False)
class GivenStudy:
    request: Request
    options: Options
    given: GivenNetwork
    list_digests: dict[str, str]

    def note(self, kind: str, /, **values: Any) -> None:
        self.request.note(kind, **values)

    @property
    def sources(self) -> list[Path]:
        return [file.path for file in self.given.inputs]

    def node_id(self, word: str) -> str | None:
        """Of the node with this label or id, in any letter case."""
        nodes = self.given.nodes
        for column in ("label", "id"):
            if len(found := nodes["id"][nodes[column].str.casefold() == word.casefold()]):
                return str(found.iloc[0])
        return None

    def nearest_node(self, word: str) -> str | None:
        return nearest(word, self.given.nodes["label"])


def open_given(request: Request) -> GivenStudy | None:
    """None if the source is texts or records."""
    options, chosen = request.options, request.chosen
    reading = ReadOptions.of(options), options.ordered, options.dissimilarities
    given = request.memory(open_network, request.source, *reading)
    if given is None:
        return None
    for name in sorted(chosen.keys() - GIVEN_OPTIONS):
        if chosen[name] != _WITHOUT_TEXT.get(name):
            raise SemnetError(
                say(
                    "{option} needs texts or records, and the input is a network ({format}). "
                    "Leave it out. To keep less of a network, use {--nodes}, {--edges}, "
                    "{--links-per-node} or {--min-score}.",
                    option=flag(name),
                    format=given.format,
                )
            )
    if options.ordered and not given.directed:
        raise SemnetError(
            say(
                "{--ordered:True} gives a direction to an edge list, and this input ({format}) "
                "has none. Leave it out.",
                format=given.format,
            )
        )
    defaults = dict(_UNPRUNED)
    if given.nodes.get("frequency", pd.Series(dtype=object)).dtype.kind not in "if":
        defaults["size_by"] = "strength"
    changes = {name: value for name, value in defaults.items() if name not in chosen}
    options = replace(options, **changes, **_WITHOUT_TEXT)

    request.note(
        "network_read",
        name=listing([file.path.name for file in given.inputs]) or say("the input"),
        format=say(given.format),
        nodes=len(given.nodes),
        links=len(given.edges),
        direction=say("directed" if given.directed else "undirected"),
    )
    for kind, values in given.remarks.items():
        request.note(kind, **values)
    may_have_direction = given.format.startswith(EDGE_LIST) and not given.directed
    if may_have_direction and "links_added_up" in given.remarks:
        request.note("direction_ignored")
    digests = {name: file_digest(path) for name, path in list_files(options).items()}
    return GivenStudy(request, options, given, digests)


def given_graph(study: GivenStudy) -> Graph:
    given, options = study.given, study.options
    nodes, edges = chosen_part(given, options.exclude, options.nodes, EdgeOptions.of(options))
    unknown = [name for name in options.exclude if study.node_id(name) is None]
    study.request.note_unmatched("exclude", unknown, study.nearest_node)
    if (len(nodes), len(edges)) != (len(given.nodes), len(given.edges)):
        study.note("network_pruned", nodes=len(nodes), links=len(edges))
    if paths_are_sampled(len(nodes), len(edges)):
        study.note("paths_sampled")
    links = links_of(nodes, edges, given.directed)
    community = find_communities(links, ThemeOptions.of(options), options.seed)
    nodes = node_table(nodes, links, community, options.seed)
    members = nodes[nodes["community"] > 0].groupby("community")["label"].agg(list)
    themes = pd.DataFrame(
        {
            "community": members.index.to_numpy(),
            "label": [joined(labels) for labels in members],
            "size": [len(labels) for labels in members],
            "terms": ["; ".join(labels) for labels in members],
            "stability": np.nan,
            "verdict": "",
        }
    )
    return Graph(
        nodes=nodes,
        edges=edge_table(edges, given.directed),
        communities=themes,
        directed=given.directed,
        measure="weight",
        modularity=modularity(links, community),
        # VOSviewer's files take their strengths from here.
        cooccurrences=edges[["source", "target"]].assign(count=edges["weight"]),
    )
