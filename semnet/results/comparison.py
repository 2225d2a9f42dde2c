"""The result of `compare`: groups or periods side by side."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from semnet.comparison.changes import Changes, Networks
from semnet.comparison.groups import Groups
from semnet.errors import SemnetError
from semnet.layout.arrange import LOOK
from semnet.messages import as_stored, commas, say
from semnet.network.graph import Graph
from semnet.network.tables import statistics_table
from semnet.results.base import Result, StrPath
from semnet.results.network import CorpusNetwork, EdgeEvidence, NodeEvidence
from semnet.study.study import CorpusStudy

if TYPE_CHECKING:
    from matplotlib.figure import Figure


def _table(name: str) -> Any:
    return property(lambda self: self.tables.get(name))


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Comparison(Result):
    """The groups' networks and what sets them apart, as pandas frames.

    `flows`, `bursts` and `trends` are None unless the groups are years or periods, and `shares`
    where the themes are communities of links.
    """

    study: CorpusStudy
    grouping: Groups
    values: list[str]
    """The groups' values of the field, which their names may hide."""
    whole: CorpusNetwork
    """Of all groups together."""
    networks: Networks
    """Each on the shared layout."""
    layout: Graph
    """Every node and edge of any group."""
    changes: Changes

    groups, differences, keyness = _table("groups"), _table("differences"), _table("keyness")
    nodes, edges, communities = _table("nodes"), _table("edges"), _table("communities")
    documents, themes, shares = _table("documents"), _table("themes"), _table("shares")
    similarity = _table("similarity")
    flows, bursts, trends = _table("flows"), _table("bursts"), _table("trends")

    @cached_property
    def excluded(self) -> pd.DataFrame:
        return self.whole.excluded

    @property
    def run_summary(self) -> dict[str, Any]:
        names, lacking = self.grouping.names, int(self.whole.left_out.ungrouped.sum())
        real = dict(zip(names, self.values, strict=True))
        key = {"group_names": real} if names != self.values else {}
        return {**self.whole.run_summary, "groups": names, **key, "without_field": lacking}

    @property
    def _group_of_each(self) -> np.ndarray:
        """The name of each analysed document's group, or those of its groups."""
        names, groups = self.grouping.names, self.grouping.members.tolil().rows
        return np.array(["; ".join(names[at] for at in own) for own in groups if own])

    def evidence(self, other_terms: Sequence[str] = ()) -> tuple[NodeEvidence, EdgeEvidence]:
        """As for a network, with each passage's group."""
        origins, groups = self.whole.documents.assign(group=self._group_of_each), self.grouping
        if groups.years is not None:
            origins["year"] = groups.years[groups.of_document >= 0]
        return self.whole.evidence(other_terms, origins[["document", "group", "year"]])

    @property
    def word(self) -> str | None:
        """The id of the term of --around."""
        return self.whole.link_source.node_id(self.options.around) if self.options.around else None

    @cached_property
    def neighbours(self) -> dict[str, list[str]]:
        """By group, the labels of the terms that are linked to the word of --around, best first."""
        if (word := self.word) is None:
            return {}
        found = {}
        for group, graph in self.networks.of_group.items():
            ends = graph.links[["source", "target"]]
            others = ends[(ends == word).any(axis=1)].to_numpy().ravel()
            labels = graph.nodes.set_index("id")["label"]
            found[self.grouping.names[group]] = labels[pd.unique(others[others != word])].tolist()
        return found

    @cached_property
    def periods(self) -> list[tuple[int, int, Graph]]:
        """Each period's years and network, with nothing that the shared layout holds already."""
        spans = self.grouping.spans
        return [
            (*spans[group], replace(graph, nodes=graph.nodes.drop(columns="font_size")))
            for group, graph in self.networks.of_group.items()
            if spans
        ]

    @cached_property
    def combined_graph(self) -> Graph:
        """All groups in one graph, with each one's weights and frequencies under its number."""
        nodes, edges = self.layout.nodes.set_index("id"), self.layout.edges
        edges = edges.set_index(["source", "target"])
        for table, part, key, column in (
            (nodes, "nodes", "id", "frequency"),
            (edges, "edges", ["source", "target"], "weight"),
        ):
            found = {
                group: getattr(graph, part)
                .set_index(key)[column]
                .reindex(table.index, fill_value=0)
                for group, graph in self.networks.of_group.items()
            }
            table["groups"] = [
                "; ".join(self.grouping.names[group] for group in found if found[group].iloc[row])
                for row in range(len(table))
            ]
            for group, values in found.items():
                table[f"{column}_{group + 1}"] = values
        return replace(self.layout, nodes=nodes.reset_index(), edges=edges.reset_index())

    @cached_property
    def _group_table(self) -> pd.DataFrame:
        groups, reasons = self.grouping, self.networks.reasons
        graphs = [self.networks.of_group.get(group) for group in range(len(groups.names))]
        table: dict[str, Any] = {"number": range(1, len(graphs) + 1), "group": groups.names}
        if groups.spans:
            table["start"], table["end"] = zip(*groups.spans, strict=True)
        table |= {"documents": groups.sizes, "size": self.changes.sizes}
        for part in ("nodes", "edges", "communities"):
            table[part] = [len(getattr(graph, part)) if graph else 0 for graph in graphs]
        table["modularity"] = [graph.modularity if graph else np.nan for graph in graphs]
        table["note"] = [as_stored(reasons.get(group, "")) for group in range(len(graphs))]
        return pd.DataFrame(table)

    def _tables(self, everything: bool) -> dict[str, pd.DataFrame]:
        changes = self.changes
        tables = {"groups": self._group_table, "differences": changes.differences}
        tables["similarity"] = changes.similarity.table
        timed = {
            "shares": changes.shares,
            "flows": changes.flows,
            "bursts": changes.bursts,
            "trends": changes.trends,
            "annual": self.whole.annual if self.grouping.spans else None,
            "timeline": self.whole.timeline if self.grouping.spans else None,
        }
        tables |= {name: frame for name, frame in timed.items() if frame is not None}
        for name in ("nodes", "edges", "links", "communities", "statistics"):
            named = {
                self.grouping.names[at]: (
                    statistics_table(graph) if name == "statistics" else getattr(graph, name)
                )
                for at, graph in self.networks.of_group.items()
            }
            frame = pd.concat(named or {"": getattr(self.whole, name)[:0]}, names=["group"])
            frame = frame.reset_index("group").reset_index(drop=True)
            tables[name] = (
                frame.drop(columns=LOOK[2:], errors="ignore") if name == "nodes" else frame
            )
        documents = self.whole.undivided_documents.copy()
        documents.insert(1, "group", self._group_of_each)
        tables |= {"themes": self.whole.communities, "documents": documents}
        tables |= {"keyness": changes.keyness, "excluded": self.excluded}
        return tables

    def _with_trends(self, words: Sequence[str]) -> list[str]:
        """The term of each word."""
        terms, known, found = self.study.terms, set(self.trends["term"]), []
        for word in words:
            number = terms.find_term(word)
            found += [] if number is None else terms.words(np.array([number]))
            if number is None or found[-1] not in known:
                raise SemnetError(
                    say(
                        "There is no trend for {word!r}: it is in no network, burst or difference. "
                        "Choose from the table of trends, or raise {--nodes}.",
                        word=word,
                    )
                )
        return found

    def plot(
        self,
        name: str = "networks",
        path: StrPath | None = None,
        *,
        terms: list[str] | None = None,
        force: bool = False,
    ) -> Figure:
        """One of the figures, by the name of its file. `terms` picks those of "trends"."""
        from semnet.output.contents import drawings

        draw = drawings(self)
        if name not in draw:
            unknown = "There is no figure {name!r}. Choose from: {names}."
            raise SemnetError(say(unknown, name=name, names=commas(draw)))
        if terms is None:
            return self._plot(draw[name], path, force)
        if name != "trends":
            mistake = "Only the figure 'trends' takes terms. Name it, or leave them out."
            raise SemnetError(say(mistake))
        return self._plot(partial(draw[name], self._with_trends(terms)), path, force)

    def __repr__(self) -> str:
        return f"<Comparison: {len(self.groups):,} groups, {len(self.differences):,} differences>"
