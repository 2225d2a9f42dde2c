"""The pictures that `keywords --plot` asks for."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from semnet.comparison.groups import into_periods
from semnet.counting import terms
from semnet.counting.windows import Window
from semnet.errors import SemnetError
from semnet.keyphrases import Lists, Ranking
from semnet.keyphrases.single_terms import TermScorer
from semnet.messages import abridged, reworded, say, sentences
from semnet.options.running import FigureOptions
from semnet.output.plots.keywords import Panel, plot_bars, plot_cloud, plot_scatter
from semnet.output.plots.look import figure_style
from semnet.output.studies.plot_files import plot_paths, save_plots
from semnet.pipeline.keywords import KeywordLists, find_keywords
from semnet.pipeline.request import Request
from semnet.pipeline.study import Study
from semnet.text import strings
from semnet.text.tokens import Integers

MOST_PANELS = 12
# The keywords drawn in one panel and in each of several: without --top, and at most.
_SHOWN = {
    "bars": ((20, 60), (10, 30)),
    "cloud": ((80, 200), (25, 50)),
    "scatter": ((40, 80), (12, 25)),
}
_MEASURES = {"phrases": "Score", "textrank": "TextRank", "tfidf": "TF-IDF"}


@dataclass(frozen=True)
class Plot:
    path: Path
    kind: str
    top: int | None
    """As the user gave it."""

    def shown(self, panels: int) -> int:
        usual, most = _SHOWN[self.kind][panels > 1]
        return usual if self.top is None else min(self.top or most, most)


def planned_plots(request: Request) -> list[Plot]:
    plots = []
    for path in plot_paths(request):
        named = next((kind for kind in ("scatter", "cloud") if kind in path.stem.lower()), "bars")
        plots.append(Plot(path, request.options.plot_kind or named, request.chosen.get("top")))
    return plots


def draw(plots: Sequence[Plot], study: Study, keywords: KeywordLists) -> None:
    remark, groups = "", keywords.groups
    are_yearly = groups and all(first == last for first, last in groups.spans)
    if groups and groups.years is not None and are_yearly and len(groups.names) > MOST_PANELS:
        periods = into_periods(groups.years, [MOST_PANELS])
        keywords = find_keywords(study, max(plot.shown(MOST_PANELS) for plot in plots), periods)
        remark = say(
            "The {years} years are joined into {periods} periods of about equal size.",
            years=len(groups.names),
            periods=MOST_PANELS,
        )
    names, lists, found = keywords.names, keywords.lists, keywords.ranking
    owners = _owners_drawn(study, found)
    for plot in plots:
        shown = plot.shown(len(owners))
        if plot.top is not None and shown < found.rank.max() and shown != plot.top:
            study.note("plot_shows_best", path=plot.path, shown=shown)
        with figure_style(FigureOptions.of(study.options)):
            if plot.kind == "scatter":
                panels = _two_methods(study, lists, names, owners, shown)
            else:
                panels = [_panel(names[owner], found, owner, shown) for owner in owners]
            note = sentences([reworded(remark), _not_drawn(names, panels)])
            if plot.kind == "bars":
                figure = plot_bars(panels, _MEASURES[study.options.method], note)
            else:
                figure = (plot_cloud if plot.kind == "cloud" else plot_scatter)(panels, note)
        save_plots(study, {plot.path: figure})


def _owners_drawn(study: Study, found: Ranking) -> Integers:
    owners = np.unique(found.owner)
    if not len(owners):
        raise SemnetError("--plot: there is no keyword to draw. `semnet tokens` shows why.")
    if len(owners) <= MOST_PANELS:
        return owners
    if study.options.per_document:
        study.note("plot_shows_first", shown=MOST_PANELS, lists=len(owners))
        return owners[:MOST_PANELS]
    study.note("plot_shows_some", shown=MOST_PANELS, lists=len(owners))
    return owners[np.linspace(0, len(owners) - 1, MOST_PANELS).round().astype(int)]


def _not_drawn(names: list[str], panels: Sequence[Panel]) -> str:
    """The figure itself says so, as it will be seen without the notes."""
    missing = list((Counter(names) - Counter(panel.title for panel in panels)).elements())
    return say("Not drawn: {names}.", names=abridged(missing, MOST_PANELS)) if missing else ""


def _panel(name: str, found: Ranking, owner: int, shown: int) -> Panel:
    rows = np.flatnonzero(found.owner == owner)[:shown]
    return Panel(name, strings.take(found.keyword, rows).to_pylist(), found.score[rows].tolist())


def _two_methods(
    study: Study, lists: Lists, names: list[str], owners: Integers, shown: int
) -> list[Panel]:
    """The words that stand highest by either method."""
    prepared = study.terms
    some = lists.only(np.isin(np.arange(len(names)), owners))
    textrank, tfidf = (
        TermScorer(prepared, method, Window.of(study.options))(some.view(prepared), some)
        for method in ("textrank", "tfidf")
    )
    panels = []
    for owner in np.unique(textrank.owner):
        rows = np.flatnonzero((textrank.owner == owner) & (tfidf.score > 0))
        ranks = [np.argsort(-one.score[rows], kind="stable").argsort() for one in (textrank, tfidf)]
        rows = rows[np.argsort(np.minimum(*ranks), kind="stable")[:shown]]
        words = terms.labels(prepared, textrank.term[rows])
        scores = textrank.score[rows].tolist(), tfidf.score[rows].tolist()
        panels.append(Panel(names[owner], words, *scores))
    if not panels or not all(panel.keywords for panel in panels):
        raise SemnetError("--plot: the scatter has no word to draw. Try --plot-kind bars.")
    return panels
