"""The tables, figures and report of a network."""

from collections.abc import Callable
from dataclasses import replace
from functools import cached_property, partial

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from semnet import bibliography
from semnet.counting.matrices import document_terms
from semnet.counting.measures import significant
from semnet.layout.picture import Picture
from semnet.network.choice import cut_off, describe_terms
from semnet.network.cowords import coword_matrices
from semnet.output.export.vosviewer import MIN_ITEMS
from semnet.output.plots.dendrogram import dendrogram_figure
from semnet.output.plots.network import network_figure
from semnet.output.plots.strategic import strategic_figure
from semnet.output.report.content import Report
from semnet.output.studies.graph_study import GraphPresentation
from semnet.output.wording.summary import closing_summary
from semnet.output.wording.tables import bibliography_tables
from semnet.pipeline.confidential import shared_tables
from semnet.pipeline.network import Built
from semnet.pipeline.records import themed_documents
from semnet.pipeline.study import Study
from semnet.terms.suggestions import suggested_thesaurus
from semnet.themes.table import representative_records

LARGEST_MATRIX = 1000
_PAPER_COLUMNS = "community rank title terms year document authors source doi citations fit".split()


class NetworkPresentation(GraphPresentation):
    first_files = (*GraphPresentation.first_files, "keywords.csv")

    def __init__(self, study: Study, built: Built, like: Picture | None) -> None:
        super().__init__(study, study.terms, built)
        self.counted, self.like, graph = built.counted, like, built.graph
        self.of_records = study.corpus.field is not None
        """The input is records, so this is a co-word study with its further tables and figures."""
        self.records = None
        if self.of_records:
            fits_vosviewer = len(graph.nodes) >= MIN_ITEMS
            self.further_formats = ("xlsx", "pajek", *["vosviewer"] * fits_vosviewer)
        if self.of_records and study.options.excerpts:
            self.records = self._papers("fit")
            best = self.records.groupby("community")["title"].agg(lambda top: " | ".join(top[:3]))
            named = graph.communities["community"].map(best).fillna("")
            self.graph = replace(graph, communities=graph.communities.assign(records=named))

    def _summary(self) -> str:
        return closing_summary(self.graph, self.facts, self.keywords, self.advice)

    def _papers(self, by: str) -> pd.DataFrame:
        """Each theme's most typical or most cited records, with the theme's terms in them."""
        nodes = self.graph.nodes
        records = themed_documents(self.study, self.built, self.left_out.analysed)
        presence = document_terms(self.terms, self.terms.numbers(nodes["id"].tolist()))
        records["title"] = records["title"].where(records["title"] != "", records["document"])
        presence = presence[[*records.index]]
        if by == "fit" and self.study.options.themes == "links":
            # These themes are sets of terms, so the typical records are those that hold them.
            best = representative_records(self.graph, presence, records["title"].tolist())
            rows = best["row"].to_numpy(int)
            papers = records.iloc[rows].assign(community=[*best["community"]], rank=[*best["rank"]])
        else:
            papers = bibliography.leading_papers(records, by)
            rows = records.index.get_indexer(papers.index)
        in_theme = papers["community"].to_numpy(int)[:, None] == nodes["community"].to_numpy()
        holds = (presence[rows].toarray() > 0) & in_theme
        papers = papers.assign(terms=["; ".join(nodes["label"][row]) for row in holds])
        return papers[_PAPER_COLUMNS].reset_index(drop=True)

    @cached_property
    def bibliography(self) -> dict[str, pd.DataFrame]:
        """The records by year, type and source, and the most cited, as far as they say."""
        records = self.documents
        known = records.replace("", None).dropna(axis="columns", how="all").columns
        fields = [name for name in ("year", "type", "source") if name in known]
        tables = {f"by_{name}": bibliography.records_by(records, name) for name in fields}
        if self.records is not None and "citations" in known:
            tables["most_cited"] = self._papers("citations")
        return shared_tables(tables, self.study.options)

    @cached_property
    def matrices(self) -> dict[str, pd.DataFrame]:
        if len(self.graph.nodes) > LARGEST_MATRIX:
            self.study.note("matrices_left_out", most=LARGEST_MATRIX)
            return {}
        return coword_matrices(self.counted.table, self.counted.terms, self.graph)

    @cached_property
    def frequencies(self) -> pd.DataFrame:
        """Every kept term, commonest first, and whether Price's and Donohue's rules admit it."""
        frequency = self.study.frequency()
        frame = describe_terms(self.terms, np.flatnonzero(frequency))
        frame = frame.sort_values("frequency", ascending=False, kind="stable", ignore_index=True)
        frame.insert(0, "rank", frame.index + 1)
        counts = frame["frequency"]
        return frame.round({"mean_year": 2}).assign(
            share=significant(counts / counts.sum(), 6),
            cumulative_share=significant(counts.cumsum() / counts.sum(), 6),
            **{rule: counts >= cut_off(frequency, rule) for rule in ("price", "donohue")},
        )

    def tables(self, everything: bool) -> dict[str, pd.DataFrame]:
        graph = self.graph
        tables = {"nodes": graph.nodes, "edges": graph.edges, "communities": graph.communities}
        tables["keywords"] = self.keywords
        if everything or self.of_records:
            tables["frequencies"] = self.frequencies
            for name, square in self.matrices.items():
                tables[f"matrix_{name}"] = square.reset_index(allow_duplicates=True)
        if self.records is not None:
            tables["records"] = self.records
        merges = [(one.term, one.spelling, one.count, one.reason) for one in self.terms.merges]
        tables["merges"] = pd.DataFrame(merges, columns=["term", "spelling", "count", "merged_by"])
        tables |= self.bibliography | {"documents": self.documents, "excluded": self.excluded}
        return shared_tables(tables, self.study.options)

    def drawings(self) -> dict[str, Callable[[], Figure]]:
        graph = self.graph
        found: dict[str, Callable[[], Figure]] = {"network": partial(network_figure, graph)}
        if self.of_records:
            found["strategic"] = partial(strategic_figure, graph)
            if "mean_year" in graph.nodes and graph.nodes["mean_year"].notna().any():
                found["years"] = partial(network_figure, graph, color_by="mean_year")
            if "citations" in graph.nodes:
                dated = graph.nodes["citations_normalized"].notna().any()
                score = "citations_normalized" if dated else "citations"
                found["citations"] = partial(network_figure, graph, color_by=score)
            if self.matrices:
                nodes = graph.nodes.sort_values(["frequency", "id"], ascending=[False, True])
                order = np.argsort(nodes.index)
                square = self.matrices["dissimilarity"].iloc[order, order]
                found["dendrogram"] = partial(dendrogram_figure, graph, square)
        return found

    def suggested_thesaurus(self) -> pd.DataFrame:
        rows = [(one.label, one.replacement, one.reason) for one in suggested_thesaurus(self.terms)]
        return pd.DataFrame(rows, columns=["label", "replace by", "reason"], dtype=str)

    def _report_without_evidence(self) -> Report:
        return replace(
            super()._report_without_evidence(),
            records=self.records,
            most_cited=self.bibliography.get("most_cited"),
            bibliography=list(bibliography_tables(self.bibliography)),
        )
