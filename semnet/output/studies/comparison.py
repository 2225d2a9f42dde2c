"""A comparison's tables, figures and report."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from semnet.errors import SemnetError
from semnet.layout.arrange import LOOK
from semnet.messages import say
from semnet.network.graph import Graph
from semnet.output.plots.timelines import changing_terms, trends_figure
from semnet.output.report.content import Report
from semnet.output.studies.comparison_figures import comparison_drawings
from semnet.output.studies.graph_study import GraphPresentation
from semnet.output.wording.comparison import (
    comparison_findings,
    comparison_methods,
    comparison_summary,
)
from semnet.output.wording.phrases import document_noun, grouping_fields
from semnet.output.wording.profiles import term_profiles, theme_profiles
from semnet.output.wording.tables import comparison_tables
from semnet.pipeline.comparison import Compared
from semnet.pipeline.confidential import may_quote, shared_tables
from semnet.pipeline.documents import left_out
from semnet.pipeline.study import Study


class ComparisonPresentation(GraphPresentation):
    first_files = (*GraphPresentation.first_files, "groups.csv", "differences.csv", "keyness.csv")

    def __init__(self, study: Study, compared: Compared) -> None:
        self.compared, self.groups = compared, compared.groups
        self.graphs = compared.networks.of_group
        self.layout, self.changes = compared.layout, compared.changes
        self.noun = document_noun(study.corpus)
        grouped = study.terms.restricted(self.groups.of_document >= 0)
        super().__init__(study, grouped, replace(compared.built, graph=compared.networks.whole))
        self.left_out = left_out(study, self.groups)

    def _summary(self) -> str:
        return comparison_summary(self.groups, self.changes, self.group_table, self.facts)

    def run_summary(self) -> dict[str, Any]:
        lacking = int(self.left_out.ungrouped.sum())
        names, values = self.groups.names, self.compared.values
        key = {"group_names": dict(zip(names, values, strict=True))} if names != values else {}
        return {**super().run_summary(), "groups": names, **key, "without_field": lacking}

    def _report_without_evidence(self) -> Report:
        groups, changes, table = self.groups, self.changes, self.group_table
        report, options = super()._report_without_evidence(), self.study.options
        fields = grouping_fields(
            [name if may_quote(name, options) else say("a withheld field") for name in options.by]
        )
        report = replace(report, tables=comparison_tables(changes, table, self.noun))
        methods, references = comparison_methods(groups, changes, self.noun, fields)
        title = report.title or say("Semantic network")
        return replace(
            report,
            title=say("{title}, by {fields}", title=title, fields=fields),
            findings=comparison_findings(groups, changes, table),
            term_profiles=term_profiles(groups, changes, {*report.places}, self._of_keywords),
            theme_profiles=theme_profiles(groups, changes, self.graphs, self.noun),
            methods_extra=methods,
            references_extra=references,
        )

    @property
    def _of_keywords(self) -> bool:
        return self.terms.mode == "keywords"

    @property
    def _group_names(self) -> np.ndarray:
        """Of each analysed document."""
        of_document = self.groups.of_document
        return np.array(self.groups.names)[of_document[of_document >= 0]]

    def _origins(self) -> pd.DataFrame:
        origins, groups = super()._origins().assign(group=self._group_names), self.groups
        if groups.years is not None:
            origins["year"] = groups.years[groups.of_document >= 0]
        return origins[["document", "group", "year"]]

    def graph_for(self, format: str) -> Graph:
        if format == "gexf" and self.periods():
            return self.layout
        return self._with_groups() if format in ("gexf", "graphml") else self.graph

    def periods(self) -> list[tuple[int, int, Graph]]:
        """Each period's years and network, with nothing that the shared layout holds already."""
        spans = self.groups.spans
        return [
            (*spans[group], replace(graph, nodes=graph.nodes.drop(columns="font_size")))
            for group, graph in self.graphs.items()
            if spans
        ]

    def _with_groups(self) -> Graph:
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
                for group, graph in self.graphs.items()
            }
            table["groups"] = [
                "; ".join(self.groups.names[group] for group in found if found[group].iloc[row])
                for row in range(len(table))
            ]
            for group, values in found.items():
                table[f"{column}_{group + 1}"] = values
        return replace(self.layout, nodes=nodes.reset_index(), edges=edges.reset_index())

    @cached_property
    def group_table(self) -> pd.DataFrame:
        groups, reasons = self.groups, self.compared.networks.reasons
        graphs = [self.graphs.get(group) for group in range(len(groups.names))]
        table: dict[str, Any] = {"number": range(1, len(graphs) + 1), "group": groups.names}
        if groups.spans:
            table["start"], table["end"] = zip(*groups.spans, strict=True)
        table |= {"documents": groups.sizes, "size": self.changes.sizes}
        for part in ("nodes", "edges", "communities"):
            table[part] = [len(getattr(graph, part)) if graph else 0 for graph in graphs]
        table["modularity"] = [graph.modularity if graph else np.nan for graph in graphs]
        table["note"] = [reasons.get(group, "") for group in range(len(graphs))]
        return pd.DataFrame(table)

    def tables(self, everything: bool) -> dict[str, pd.DataFrame]:
        changes = self.changes
        tables = {"groups": self.group_table, "differences": changes.differences}
        timed = {
            "shares": changes.shares,
            "flows": changes.flows,
            "bursts": changes.bursts,
            "trends": changes.trends,
        }
        tables |= {name: frame for name, frame in timed.items() if frame is not None}
        for name in ("nodes", "edges", "communities"):
            named = {
                self.groups.names[at]: getattr(graph, name) for at, graph in self.graphs.items()
            }
            frame = pd.concat(named or {"": getattr(self.graph, name)[:0]}, names=["group"])
            frame = frame.reset_index("group").reset_index(drop=True)
            tables[name] = (
                frame.drop(columns=LOOK[2:], errors="ignore") if name == "nodes" else frame
            )
        documents = self.documents.copy()
        documents.insert(1, "group", self._group_names)
        tables |= {"themes": self.graph.communities, "documents": documents}
        tables |= {"keyness": changes.keyness, "excluded": self.excluded}
        return shared_tables(tables, self.study.options)

    def drawings(self) -> dict[str, Callable[[], Figure]]:
        return comparison_drawings(self.compared, self.noun, self.trends_of)

    def trends_of(self, words: Sequence[str] = ()) -> Figure:
        """Of these words, or else of the terms that change most."""
        trends, bursts = self.changes.trends, self.changes.bursts
        assert trends is not None and bursts is not None
        known, terms = set(trends["term"]), []
        for word in words:
            number = self.study.terms.find_term(word)
            terms += [] if number is None else self.terms.words(np.array([number]))
            if number is None or terms[-1] not in known:
                raise SemnetError(
                    f"There is no trend for {word!r}: it is in no network, burst or difference. "
                    "Choose from the table of trends, or raise --nodes."
                )
        return trends_figure(trends, bursts, terms or changing_terms(trends), self._of_keywords)
