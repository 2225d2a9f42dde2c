"""The result of `sweep`: how far the networks of several settings agree."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any

import pandas as pd

from semnet.comparison.sensitivity import Sensitivity
from semnet.errors import SemnetError
from semnet.messages import say
from semnet.results.base import Result, StrPath
from semnet.study.documents import LeftOut, excluded_table
from semnet.study.study import CorpusStudy

if TYPE_CHECKING:
    from matplotlib.figure import Figure


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Sweep(Result):
    study: CorpusStudy
    sensitivity: Sensitivity
    left_out: LeftOut

    @property
    def settings(self) -> pd.DataFrame:
        return self.sensitivity.settings

    @property
    def agreement(self) -> pd.DataFrame:
        return self.sensitivity.agreement

    @property
    def terms(self) -> pd.DataFrame:
        return self.sensitivity.terms

    @property
    def communities(self) -> pd.DataFrame:
        return self.sensitivity.communities

    @cached_property
    def excluded(self) -> pd.DataFrame:
        return excluded_table(self.study, self.left_out)

    def _tables(self, everything: bool) -> dict[str, pd.DataFrame]:
        names = ("settings", "agreement", "terms", "communities", "excluded")
        return {name: getattr(self, name) for name in names}

    @property
    def run_summary(self) -> dict[str, Any]:
        return self.study.run_summary | {
            "analysed": int(self.left_out.analysed.sum()),
            "settings": len(self.settings),
            "networks": len(self.sensitivity.graphs),
        }

    def plot(self, path: StrPath | None = None, *, force: bool = False) -> Figure:
        """The heat map, saved if a path is given."""
        from semnet.output.contents import drawings

        if self.agreement.empty:
            lacking = "Only one setting gives a network, so there is no heat map to draw."
            raise SemnetError(say(lacking))
        return self._plot(drawings(self)["agreement"], path, force)

    def __repr__(self) -> str:
        networks = len(self.sensitivity.graphs)
        return f"<Sweep: {len(self.settings):,} settings, {networks:,} networks>"
