"""A sweep's tables and its heat map."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from semnet.comparison.sensitivity import Sensitivity
from semnet.output.plots.agreement import agreement_figure
from semnet.output.studies.base import Presentation
from semnet.output.wording.phrases import document_noun
from semnet.output.wording.sweep import heat_map_halves, sweep_summary, window_name
from semnet.pipeline.confidential import shared_tables
from semnet.pipeline.study import Study

_TABLES = ("settings", "agreement", "terms", "communities")


class SweepPresentation(Presentation):
    first_files = (*(f"{name}.csv" for name in _TABLES), "agreement.png", "agreement.svg")

    def __init__(self, study: Study, found: Sensitivity) -> None:
        super().__init__(study)
        self.found = found

    def _summary(self) -> str:
        return sweep_summary(self.found)

    def run_summary(self) -> dict[str, Any]:
        return {"settings": len(self.found.settings), "networks": len(self.found.graphs)}

    def tables(self, everything: bool) -> dict[str, pd.DataFrame]:
        tables = {name: getattr(self.found, name) for name in _TABLES}
        return shared_tables(tables | {"excluded": self.excluded}, self.study.options)

    def drawings(self) -> dict[str, Callable[[], Figure]]:
        return {"agreement": self._heat_map} if len(self.found.agreement) else {}

    def _heat_map(self) -> Figure:
        found, count = self.found, len(self.found.graphs)
        terms, themes = np.full((2, count, count), np.nan)
        above = np.triu_indices(count, 1)
        index = "edges" if found.rivals else "communities"
        terms[above], themes[above] = found.agreement["top_terms"], found.agreement[index]
        noun = document_noun(self.study.corpus)
        settings = [(window_name(window, noun), measure) for window, measure in found.graphs]
        return agreement_figure(settings, terms, themes.T, heat_map_halves(found))
