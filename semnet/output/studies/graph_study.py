"""What the studies of `build` and `compare` share: one network, its keywords and its report."""

from collections import Counter
from dataclasses import replace
from functools import cached_property
from typing import Any, ClassVar

import numpy as np
import pandas as pd

from semnet.counting.terms import document_sizes
from semnet.counting.windows import Window
from semnet.keyphrases import corpus_keywords
from semnet.messages import abridged, in_language
from semnet.network.choice import cut_off
from semnet.network.graph import FEWEST_UNITS, Graph
from semnet.options.running import FIGURE_FORMATS
from semnet.output.report.content import Report, ReportFigure, RunFacts
from semnet.output.report.evidence import gather_evidence
from semnet.output.run_file import versions
from semnet.output.studies.base import Presentation
from semnet.output.wording.advice import stability_advice
from semnet.output.wording.captions import caption
from semnet.output.wording.phrases import document_noun
from semnet.pipeline.confidential import shared_documents
from semnet.pipeline.network import Built
from semnet.pipeline.records import themed_documents
from semnet.pipeline.study import Study
from semnet.terms import Terms

KEYWORDS = 50
_STEPS = ["unparsed", "duplicate", "screened", "dropped"]
"""The order in which records are left out. Those that lack a field go last."""


class GraphPresentation(Presentation):
    first_files: ClassVar[tuple[str, ...]] = (
        *("nodes.csv", "edges.csv", "communities.csv", "report.html"),
        *(f"network.{format}" for format in ("gexf", "graphml", *FIGURE_FORMATS)),
    )

    def __init__(self, study: Study, terms: Terms, built: Built) -> None:
        """`terms` has the documents that the network was made from."""
        super().__init__(study)
        self.terms, self.built, self.graph, self.units = terms, built, built.graph, built.units

    @cached_property
    def documents(self) -> pd.DataFrame:
        table = themed_documents(self.study, self.built, self.left_out.analysed)
        return shared_documents(table, self.study.options).reset_index(drop=True)

    @cached_property
    def _keywords(self) -> pd.DataFrame:
        return corpus_keywords(self.terms, KEYWORDS)

    @cached_property
    def keywords(self) -> pd.DataFrame:
        return self._keywords.drop(columns="term")

    @cached_property
    def facts(self) -> RunFacts:
        study, units, analysed = self.study, self.units, self.left_out.analysed
        languages = study.terms.languages
        if self.left_out.ungrouped.any():
            codes = pd.Series(study.terms.document_languages())
            languages = codes[analysed].value_counts().to_dict()
        return RunFacts(
            mode=study.corpus.mode,
            documents=study.corpus.read,
            excluded=_in_order(self.excluded["reason"].value_counts(sort=False).to_dict()),
            tokens=int(study.memory(document_sizes, study.terms)[analysed].sum()),
            languages=dict(sorted(languages.items())),
            field=study.corpus.field,
            units=units.kind.replace("document", document_noun(study.corpus)) if units else None,
            unit_count=(units.distinct if units.distinct < FEWEST_UNITS else len(units.totals))
            if units
            else 0,
            min_frequency=cut_off(study.frequency(), study.options.min_frequency),
            versions=versions(),
            merged=Counter(merge.reason for merge in study.terms.merges),
        )

    @property
    def advice(self) -> list[str]:
        with self.wording():
            facts = self.facts
            return stability_advice(self.graph, facts.units, facts.unit_count, facts.analysed)

    def run_summary(self) -> dict[str, Any]:
        return graph_figures(self.graph)

    def graph_for(self, format: str) -> Graph | None:
        return self.graph

    def report(self) -> Report:
        with in_language(self.study.options.wording):
            report = self._report_without_evidence()
        if not self.study.options.excerpts:
            return report
        window, others = Window.of(self.study.options), list(report.other_terms)
        of_terms, of_links = gather_evidence(
            self.terms, self.graph, others, window, self._origins()
        )
        return replace(report, node_evidence=of_terms, edge_evidence=of_links)

    def _report_without_evidence(self) -> Report:
        options, numbers = self.study.options, self._keywords["term"].to_numpy()
        ids = np.full(len(numbers), "", object)
        ids[numbers >= 0] = self.terms.words(numbers[numbers >= 0])
        return Report(
            title=abridged([path.name for path in self.study.sources if str(path) != "-"], 1),
            graph=self.graph,
            options=options,
            keywords=self.keywords.assign(id=ids),
            facts=self.facts,
            figures=[
                ReportFigure(*caption(name, bool(options.by)), figure.svg)
                for name, figure in self.figures.items()
                if name != "network"
            ],
            notes=self.notes,
            safe_notes=self.safe_notes,
            advice=self.advice,
        )

    def _origins(self) -> pd.DataFrame:
        """What is said of a passage beside its document's name."""
        return self.documents[["document", "year"]]


def graph_figures(graph: Graph) -> dict[str, Any]:
    """What run.json says of any network."""
    sizes = {name: len(getattr(graph, name)) for name in ("nodes", "edges", "communities")}
    return {**sizes, "modularity": graph.modularity}


def _in_order(excluded: dict[Any, int]) -> dict[str, int]:
    steps = [reason for reason in _STEPS if reason in excluded]
    return {reason: excluded[reason] for reason in [*steps, *excluded]}
