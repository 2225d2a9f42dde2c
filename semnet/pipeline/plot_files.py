"""The pictures that --plot asks of `keywords` and `crosstab`."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np
from matplotlib.figure import Figure

from semnet.comparison.crosstab import Crosstab
from semnet.comparison.groups import into_periods
from semnet.counting import terms
from semnet.counting.windows import Window
from semnet.errors import SemnetError
from semnet.keyphrases import Lists, Ranking
from semnet.keyphrases.single_terms import TermScorer
from semnet.messages import abridged, reworded, say, sentences
from semnet.output.plots.crosstab import correspondence_figure, heat_map_figure, term_group_figure
from semnet.output.plots.keywords import Panel, plot_bars, plot_cloud, plot_scatter
from semnet.output.saving import draw_figure, plot_paths, save_figures
from semnet.pipeline.keywords import KeywordLists, find_keywords
from semnet.study.request import Request
from semnet.study.study import CorpusStudy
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


@dataclass(frozen=True)
class Plot:
    path: Path
    kind: str
    top: int | None
    """As the user gave it."""

    def shown(self, panels: int) -> int:
        usual, most = _SHOWN[self.kind][panels > 1]
        return usual if self.top is None else min(self.top or most, most)


def keyword_plots(request: Request) -> list[Plot]:
    plots = []
    for path in plot_paths(request):
        named = next((kind for kind in ("scatter", "cloud") if kind in path.stem.lower()), "bars")
        plots.append(Plot(path, request.options.plot_kind or named, request.chosen.get("top")))
    return plots


def draw_keywords(plots: Sequence[Plot], study: CorpusStudy, keywords: KeywordLists) -> None:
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
    names, found = keywords.names, keywords.ranking
    owners = _owners_drawn(study, found)
    for plot in plots:
        shown = plot.shown(len(owners))
        if plot.top is not None and shown < found.rank.max() and shown != plot.top:
            study.note(
                say(
                    "{path} shows the best {shown} keywords of a list.", path=plot.path, shown=shown
                )
            )
        if plot.kind == "scatter":
            panels = _two_methods(study, keywords, owners, shown)
        else:
            panels = [_panel(names[owner], found, owner, shown) for owner in owners]
        note = sentences([remark, _not_drawn(names, panels)])
        figure = partial(_keyword_figure, plot.kind, panels, study.options.method, note)
        save_figures(study, {plot.path: draw_figure(study, figure)})


def _keyword_figure(kind: str, panels: list[Panel], method: str, note: str) -> Figure:
    if kind == "bars":
        return plot_bars(panels, _MEASURES[method], reworded(note))
    return (plot_cloud if kind == "cloud" else plot_scatter)(panels, reworded(note))


def _owners_drawn(study: CorpusStudy, found: Ranking) -> Integers:
    owners = np.unique(found.owner)
    if not len(owners):
        raise SemnetError(say("{--plot}: there is no keyword to draw. `semnet tokens` shows why."))
    if len(owners) <= MOST_PANELS:
        return owners
    if study.options.per_document:
        study.note(
            say(
                "The pictures show the first {shown} of {lists:,} documents.",
                shown=MOST_PANELS,
                lists=len(owners),
            )
        )
        return owners[:MOST_PANELS]
    study.note(
        say(
            "The pictures show {shown} of {lists:,} groups, evenly spaced from the first to the "
            "last. For years, {--periods} makes fewer.",
            shown=MOST_PANELS,
            lists=len(owners),
        )
    )
    return owners[np.linspace(0, len(owners) - 1, MOST_PANELS).round().astype(int)]


def _not_drawn(names: list[str], panels: Sequence[Panel]) -> str:
    """The figure itself says so, as it will be seen without the notes."""
    missing = list((Counter(names) - Counter(panel.title for panel in panels)).elements())
    return say("Not drawn: {names}.", names=abridged(missing, MOST_PANELS)) if missing else ""


def _panel(name: str, found: Ranking, owner: int, shown: int) -> Panel:
    rows = np.flatnonzero(found.owner == owner)[:shown]
    return Panel(name, strings.take(found.keyword, rows).to_pylist(), found.score[rows].tolist())


def _two_methods(
    study: CorpusStudy, keywords: KeywordLists, owners: Integers, shown: int
) -> list[Panel]:
    """The words that stand highest by either method."""
    names, panels = keywords.names, dict[int, Panel]()
    for layer in keywords.groups.layers() if keywords.groups else [keywords.lists.of_document]:
        if (drawn := np.isin(layer, owners)).any():
            some = Lists.of(study.terms, np.where(drawn, layer, -1))
            panels |= _scatters(study, some, names, shown)
    if not panels or not all(panel.keywords for panel in panels.values()):
        raise SemnetError(say("{--plot}: the scatter has no word to draw. Try {--plot-kind:bars}."))
    return [panels[owner] for owner in sorted(panels)]


def _scatters(study: CorpusStudy, some: Lists, names: list[str], shown: int) -> dict[int, Panel]:
    prepared = study.terms
    textrank, tfidf = (
        TermScorer(prepared, method, Window.of(study.options))(some.view(prepared), some)
        for method in ("textrank", "tfidf")
    )
    panels = {}
    for owner in np.unique(textrank.owner).tolist():
        rows = np.flatnonzero((textrank.owner == owner) & (tfidf.score > 0))
        ranks = [np.argsort(-one.score[rows], kind="stable").argsort() for one in (textrank, tfidf)]
        rows = rows[np.argsort(np.minimum(*ranks), kind="stable")[:shown]]
        words = terms.labels(prepared, textrank.term[rows])
        scores = textrank.score[rows].tolist(), tfidf.score[rows].tolist()
        panels[owner] = Panel(names[owner], words, *scores)
    return panels


def crosstab_plots(request: Request) -> dict[Path, str]:
    """Each file's kind of picture."""
    plots = {}
    for path in plot_paths(request):
        named = (kind for kind, sign in _IN_A_NAME.items() if re.search(sign, path.stem.lower()))
        plots[path] = request.options.plot_kind or next(named, "heatmap")
    return plots


def draw_crosstab(plots: dict[Path, str], study: CorpusStudy, table: Crosstab) -> None:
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
        study.note(
            say(
                "The pictures show the first {shown} of {terms:,} terms.",
                shown=MOST_TERMS,
                terms=len(table.terms),
            )
        )
    leading = table.first(MOST_TERMS)
    drawn = {path: draw_figure(study, partial(_FIGURES[it], leading)) for path, it in plots.items()}
    save_figures(study, drawn)
