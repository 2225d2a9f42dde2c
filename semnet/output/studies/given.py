"""The tables, figure and report of a user's own network."""

from collections.abc import Callable
from functools import cached_property, partial
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from semnet.layout.picture import Picture
from semnet.messages import in_language, listing
from semnet.network.graph import Graph
from semnet.output.plots.network import network_figure
from semnet.output.report.content import Report, RunFacts
from semnet.output.run_file import versions
from semnet.output.studies.base import Presentation
from semnet.output.studies.graph_study import GraphPresentation, graph_figures
from semnet.output.wording.advice import given_advice
from semnet.output.wording.summary import given_summary
from semnet.pipeline.documents import LeftOut
from semnet.pipeline.given import GivenStudy


class GivenPresentation(Presentation):
    first_files = GraphPresentation.first_files
    study: GivenStudy  # type: ignore[assignment]

    def __init__(self, study: GivenStudy, graph: Graph, like: Picture | None) -> None:
        self.study, self.graph, self.like = study, graph, like
        self.keywords = pd.DataFrame(columns=["rank", "keyword", "score"])
        self.documents = pd.DataFrame(columns=["document", "theme", "fit"])

    @cached_property
    def left_out(self) -> LeftOut:
        return LeftOut(np.zeros(0, bool), np.zeros(0, bool))

    @cached_property
    def excluded(self) -> pd.DataFrame:
        return pd.DataFrame(columns=["document", "title", "reason", "duplicate_of", "detail"])

    def _summary(self) -> str:
        return given_summary(self.graph, given_advice(self.study.given.remarks))

    def run_summary(self) -> dict[str, Any]:
        return graph_figures(self.graph)

    def tables(self, everything: bool) -> dict[str, pd.DataFrame]:
        return {name: getattr(self.graph, name) for name in ("nodes", "edges", "communities")}

    def drawings(self) -> dict[str, Callable[[], Figure]]:
        return {"network": partial(network_figure, self.graph)}

    def graph_for(self, format: str) -> Graph:
        return self.graph

    def report(self) -> Report:
        facts = RunFacts(
            mode="network",
            documents=0,
            excluded={},
            tokens=0,
            languages={},
            field=None,
            units=None,
            unit_count=0,
            min_frequency=1,
            versions=versions(),
            conversions=tuple(self.study.given.remarks),
        )
        with in_language(self.study.options.wording):
            return Report(
                title=listing([path.name for path in self.study.sources]),
                graph=self.graph,
                options=self.study.options,
                keywords=self.keywords,
                facts=facts,
                notes=self.notes,
                advice=given_advice(self.study.given.remarks),
            )
