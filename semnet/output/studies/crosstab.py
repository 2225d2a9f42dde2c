"""The pictures that `crosstab --plot` asks for."""

import re
from pathlib import Path

from semnet.comparison.crosstab import Crosstab
from semnet.errors import SemnetError
from semnet.messages import say
from semnet.options.running import FigureOptions
from semnet.output.plots.crosstab import correspondence_figure, heat_map_figure, term_group_figure
from semnet.output.plots.look import figure_style
from semnet.output.studies.plot_files import plot_paths, save_plots
from semnet.pipeline.request import Request
from semnet.pipeline.study import Study

MOST_TERMS, MOST_GROUPS = 60, 100
_FIGURES = {
    "heatmap": heat_map_figure,
    "network": term_group_figure,
    "correspondence": correspondence_figure,
}
_IN_A_NAME = {
    "heatmap": "heat",
    "network": "network",
    "correspondence": "correspond|biplot|(?<![a-z])(ca|map)(?![a-z])",
}


def planned_plots(request: Request) -> dict[Path, str]:
    """Each file's kind of picture."""
    plots = {}
    for path in plot_paths(request):
        named = (kind for kind, sign in _IN_A_NAME.items() if re.search(sign, path.stem.lower()))
        plots[path] = request.options.plot_kind or next(named, "heatmap")
    return plots


def draw(plots: dict[Path, str], study: Study, table: Crosstab) -> None:
    if len(table.groups) > MOST_GROUPS:
        raise SemnetError(
            say(
                "{--plot} draws at most {most} groups, and there are {groups:,}. Use {--periods}, "
                "{--bins} or {--where}, or a field with fewer values.",
                groups=len(table.groups),
                most=MOST_GROUPS,
            )
        )
    if len(table.terms) > MOST_TERMS:
        study.note("plot_shows_leading", shown=MOST_TERMS, terms=len(table.terms))
    with figure_style(FigureOptions.of(study.options)):
        figures = {path: _FIGURES[kind](table.first(MOST_TERMS)) for path, kind in plots.items()}
    save_plots(study, figures)
