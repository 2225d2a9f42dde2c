"""Groups or periods side by side."""

from typing import Any, Unpack

import pandas as pd
from matplotlib.figure import Figure

from semnet.api.requests import StrPath, request_for, takes_options_of
from semnet.api.results import Result
from semnet.errors import SemnetError
from semnet.options.typed import CompareArguments
from semnet.output.saving import check_output
from semnet.output.studies.comparison import ComparisonPresentation
from semnet.pipeline.comparison import compare_groups
from semnet.pipeline.picture import check_columns
from semnet.pipeline.study import open_study


@takes_options_of("compare")
def compare(
    source: Any, *, output: StrPath | None = None, **options: Unpack[CompareArguments]
) -> "Comparison":
    """Compare the groups that the field `by` gives. With `output`, also save in that folder.

    >>> comparison = semnet.compare("savedrecs.txt", by="year", periods=[2015, 2020])
    >>> comparison.differences
    """
    request = request_for("compare", source, options, output)
    check_output(request, ComparisonPresentation)
    check_columns(request.options)
    study = open_study(request)
    return Comparison(ComparisonPresentation(study, compare_groups(study)))._saved_as_asked()


class Comparison(Result[ComparisonPresentation]):
    """The groups' networks and what sets them apart, as pandas frames.

    `flows`, `bursts` and `trends` are None unless the groups are years or periods, and `shares`
    where the themes are communities of links.
    """

    def __init__(self, shown: ComparisonPresentation) -> None:
        super().__init__(shown)
        tables = self.tables
        self.groups, self.differences = tables["groups"], tables["differences"]
        self.keyness, self.communities = tables["keyness"], tables["communities"]
        self.nodes, self.edges = tables["nodes"], tables["edges"]
        self.documents, self.themes = tables["documents"], tables["themes"]
        self.shares: pd.DataFrame | None = tables.get("shares")
        self.flows: pd.DataFrame | None = tables.get("flows")
        self.bursts: pd.DataFrame | None = tables.get("bursts")
        self.trends: pd.DataFrame | None = tables.get("trends")

    def plot(
        self,
        name: str = "networks",
        path: StrPath | None = None,
        *,
        terms: list[str] | None = None,
        force: bool = False,
    ) -> Figure:
        """One of the figures, by the name of its file. `terms` picks those of "trends"."""
        with self._shown.style():  # the width decides how many pages there are
            drawings = self._shown.drawings()
        if name not in drawings:
            raise SemnetError(f"There is no figure {name!r}. Choose from: {', '.join(drawings)}.")
        if terms is not None and name != "trends":
            raise SemnetError("Only the figure 'trends' takes terms. Name it, or leave them out.")
        draw = drawings[name] if terms is None else lambda: self._shown.trends_of(terms)
        return self._saved_figure(draw, path, force)

    def __repr__(self) -> str:
        return f"<Comparison: {len(self.groups):,} groups, {len(self.differences):,} differences>"
