"""The main job: from a source to a network."""

from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, Unpack

import pandas as pd
from matplotlib.figure import Figure

from semnet.api.requests import StrPath, aloud, request_for, takes_options_of
from semnet.api.results import Result
from semnet.layout.picture import Picture
from semnet.network.graph import Graph
from semnet.options.typed import BuildArguments
from semnet.output.export import graphs
from semnet.output.export.staging import restore
from semnet.output.plots.network import network_figure
from semnet.output.saving import check_output
from semnet.output.studies.given import GivenPresentation
from semnet.output.studies.network import NetworkPresentation
from semnet.pipeline.confidential import shared_network
from semnet.pipeline.documents import left_out
from semnet.pipeline.given import given_graph, open_given
from semnet.pipeline.network import study_network, suited_to_short_text
from semnet.pipeline.picture import check_columns, pictured, saved_picture
from semnet.pipeline.records import with_record_figures
from semnet.pipeline.request import Request
from semnet.pipeline.study import open_study


@takes_options_of("build")
def build(
    source: Any, *, output: StrPath | None = None, **options: Unpack[BuildArguments]
) -> "Network":
    """Build the network of a source. With `output`, also save the study in that folder.

    The source may be a network already: a graph file or object, an edge list or a square matrix.

    >>> network = semnet.build("interviews/", window="sentence")
    >>> network.communities
    """
    return build_network(request_for("build", source, options, output))


def build_network(request: Request, like: Picture | None = None, afresh: bool = False) -> "Network":
    """It keeps the colours, names and places of `like`, or if `afresh` gets new places.

    A rerun follows the picture that is stored, so after `afresh` that is the new one.
    """
    check_output(request, NetworkPresentation)
    if folder := request.options.like:
        restore(Path(folder).expanduser())
        like = saved_picture(Path(folder).expanduser())
    if given := open_given(request):
        graph = pictured(given, shared_network(given_graph(given), given.options), like, afresh)
        like = Picture.of(graph) if afresh else like
        return Network(GivenPresentation(given, graph, like))._saved_as_asked()
    check_columns(request.options)
    study = suited_to_short_text(open_study(request))
    built = with_record_figures(study, study_network(study), left_out(study).analysed)
    graph = pictured(study, built.graph, like, afresh)
    like = Picture.of(graph) if afresh else like
    return Network(NetworkPresentation(study, replace(built, graph=graph), like))._saved_as_asked()


class Network(Result[NetworkPresentation | GivenPresentation]):
    """A semantic network, with its tables as pandas frames."""

    @property
    def graph(self) -> Graph:
        return self._shown.graph

    @property
    def nodes(self) -> pd.DataFrame:
        return self.graph.nodes

    @property
    def edges(self) -> pd.DataFrame:
        return self.graph.edges

    @property
    def communities(self) -> pd.DataFrame:
        return self.graph.communities

    @property
    def keywords(self) -> pd.DataFrame:
        return self._shown.keywords

    @property
    def documents(self) -> pd.DataFrame:
        """Every analysed document, with its theme and fit."""
        return self._shown.documents

    @takes_options_of("build")
    def update(self, **changes: Unpack[BuildArguments]) -> "Network":
        """A new network with these options in place of the present ones.

        Only the stages that they touch are redone. What stays keeps its place, colour and name.

        >>> network.update(exclude=["study", "paper"], resamples=0)
        """
        request = self._shown.study.request.changed({"like": None, **changes})
        request = aloud(replace(request, output=None), self.notes)
        now, before = request.options, self.options
        afresh = (now.layout, now.seed) != (before.layout, before.seed)
        return build_network(request, Picture.of(self.graph), afresh)

    def to_networkx(self) -> Any:
        return graphs.to_networkx(self.graph)

    def to_igraph(self) -> Any:
        return graphs.to_igraph(self.graph)

    def plot(
        self,
        path: StrPath | None = None,
        *,
        color_by: str | None = None,
        title: str | None = None,
        force: bool = False,
    ) -> Figure:
        """The picture, coloured by "community" or a numeric column; saved if a path is given."""
        draw = partial(network_figure, self.graph, color_by=color_by, title=title)
        return self._saved_figure(draw, path, force)

    def __repr__(self) -> str:
        nodes, edges, themes = len(self.nodes), len(self.edges), len(self.communities)
        return f"<Network: {nodes:,} nodes, {edges:,} edges, {themes:,} communities>"
