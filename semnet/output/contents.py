"""The summary, the figures and the report of each kind of result."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial, singledispatch
from pathlib import Path
from typing import TypeVar

import numpy as np
from matplotlib.figure import Figure

from semnet.messages import (
    abridged,
    amount,
    as_flag,
    in_language,
    listing,
    naming_options,
    say,
)
from semnet.network.graph import Graph
from semnet.options.running import FigureOptions
from semnet.output.plots.agreement import agreement_figure
from semnet.output.plots.alluvial import alluvial_figure
from semnet.output.plots.dendrogram import dendrogram_figure
from semnet.output.plots.differences import differences_figure, groups_a_page, significant_rows
from semnet.output.plots.history import annual_figure, timeline_figure
from semnet.output.plots.look import figure_style
from semnet.output.plots.multiples import (
    Panel,
    networks_figure,
    panels_a_page,
    strategic_panels_figure,
)
from semnet.output.plots.network import network_figure
from semnet.output.plots.saving import Rendered, font_note
from semnet.output.plots.shares import share_pages, shares_figure
from semnet.output.plots.strategic import strategic_figure
from semnet.output.plots.timelines import bursts_figure, changing_terms, trends_figure
from semnet.output.report.content import Report, ReportFigure
from semnet.output.wording.captions import caption
from semnet.output.wording.comparison import (
    comparison_findings,
    comparison_methods,
    comparison_summary,
)
from semnet.output.wording.methods import methods_section
from semnet.output.wording.profiles import term_profiles, theme_profiles
from semnet.output.wording.summary import network_summary
from semnet.output.wording.sweep import heat_map_halves, sweep_summary, window_name
from semnet.output.wording.tables import bibliography_tables, comparison_tables, name_methods
from semnet.progress import progress, stoppable
from semnet.results.base import Result
from semnet.results.comparison import Comparison
from semnet.results.network import CorpusNetwork, Network
from semnet.results.sweep import Sweep
from semnet.study.confidential import may_quote
from semnet.study.facts import grouping_fields

T = TypeVar("T")
Drawings = dict[str, Callable[..., Figure]]


@singledispatch
def summary(result: Result) -> str:
    raise NotImplementedError


def drawings(result: Result) -> Drawings:
    """How to draw each figure that has something to show, by the name of its file."""
    with figure_style(FigureOptions.of(result.options)):  # The width decides the number of pages.
        return _drawings(result)


def captions(result: Result) -> dict[str, str]:
    is_compared, plain = isinstance(result, Comparison), ("network", "agreement")
    return {
        name: "" if name in plain else caption(name, is_compared)[1] for name in drawings(result)
    }


def methods(result: Network | Comparison) -> str:
    """The report's methods paragraph and its references, as plain text."""
    network = result.whole if isinstance(result, Comparison) else result
    with in_language(result.options.wording), naming_options(as_flag):
        section = methods_section(
            result.options, network.facts, network.graph, _further_methods(result)
        )
    return "\n\n".join([*section.paragraphs, *section.references]) + "\n"


def figures(result: Result) -> dict[str, Rendered]:
    with figure_style(FigureOptions.of(result.options)):
        every = progress(_drawings(result).items(), "Drawing", True)
        drawn = {name: draw() for name, draw in every}
    if advice := font_note(*drawn.values()):
        result.study.note(advice)
    return {name: Rendered(figure) for name, figure in drawn.items()}


def report(result: Result) -> Report | None:
    """Always in the language of --wording, as its figures are. A sweep has none."""
    if not isinstance(result, Network | Comparison):
        return None
    with in_language(result.options.wording), naming_options(as_flag):
        content = _report(result)
        maps = _theme_maps(result) if isinstance(result, Network) else {}
        pictures = [
            ReportFigure(*caption(name, bool(result.options.by)), figure.file("svg").decode())
            for name, figure in result.figures.items()
            if name != "network"
        ]
    of_nodes, of_edges = result.evidence(list(content.other_terms))
    return replace(
        content, figures=pictures, theme_maps=maps, node_evidence=of_nodes, edge_evidence=of_edges
    )


def _theme_maps(network: Network) -> dict[int, Graph]:
    divided = network.subthemes["community"].unique()
    return {number: network.theme_map(number) for number in stoppable(divided)}


def save_draft(result: Network | Comparison, path: Path) -> None:
    """The report as a Word file. Without --width, its figures are laid out for its page."""
    from semnet.output.draft import write_draft
    from semnet.output.export.word import TEXT_WIDTH

    options = FigureOptions.of(result.options)
    with figure_style(replace(options, width=options.width or f"{TEXT_WIDTH}cm")):
        if options.width:
            drawn = result.figures
        else:
            drawn = {name: Rendered(draw()) for name, draw in _drawings(result).items()}
        with naming_options(as_flag):
            write_draft(_report(result), drawn, path)


@singledispatch
def _drawings(result: Result) -> Drawings:
    raise NotImplementedError


@singledispatch
def _report(result: Result) -> Report:
    raise NotImplementedError


@singledispatch
def _further_methods(result: Result) -> tuple[str, list[str]]:
    return "", []


def _report_of(network: Network, result: Result) -> Report:
    """What a network's report has in common with a comparison's."""
    options, sources = result.options, result.study.sources
    further_methods = _further_methods(result)  # First, as its tables add to the notes.
    return Report(
        title=abridged([path.name for path in sources if str(path) != "-"], 1),
        graph=network.graph,
        options=options,
        keywords=network.ranked_terms,
        facts=network.facts,
        notes=list(result.study.request.notes),
        advice=network.advice,
        further_methods=further_methods,
    )


# A network


@summary.register
def _(result: Network) -> str:
    return network_summary(result.graph, result.facts, result.keywords, result.advice)


@_drawings.register
def _(result: Network) -> Drawings:
    return {"network": partial(network_figure, result.graph)}


@_drawings.register
def _(result: CorpusNetwork) -> Drawings:
    graph = result.graph
    found: Drawings = {"network": partial(network_figure, graph)}
    if not result.is_of_records:
        return found | _through_time(result)
    if not result.options.around:
        found["strategic"] = partial(strategic_figure, graph)
    if "mean_year" in graph.nodes and graph.nodes["mean_year"].notna().any():
        found["years"] = partial(network_figure, graph, color_by="mean_year")
    if "citations" in graph.nodes:
        dated = graph.nodes["citations_normalized"].notna().any()
        score = "citations_normalized" if dated else "citations"
        found["citations"] = partial(network_figure, graph, color_by=score)
    if result.matrices:
        nodes = graph.nodes.sort_values(["frequency", "id"], ascending=[False, True])
        order = np.argsort(nodes.index)
        square = result.matrices["dissimilarity"].iloc[order, order]
        found["dendrogram"] = partial(dendrogram_figure, graph, square)
    wanted = {
        name: found[name] for name in found if name not in result.study.items.needless_figures
    }
    return wanted | _through_time(result)


def _through_time(network: CorpusNetwork, starts: Sequence[int] = ()) -> Drawings:
    annual, timeline = network.annual, network.timeline
    if annual is None or timeline is None:
        return {}
    found: Drawings = {"annual": partial(annual_figure, annual, network.study.noun, starts)}
    # The common words of running text are nearly all there from the start.
    if (timeline["first_year"] > timeline["first_year"].min()).mean() > 0.5:
        found["timeline"] = partial(timeline_figure, network.graph, timeline)
    return found


@_report.register
def _(result: Network) -> Report:
    return _report_of(result, result)


@_further_methods.register
def _(result: CorpusNetwork) -> tuple[str, list[str]]:
    return name_methods(result.bibliography, result.options.items)


@_report.register
def _(result: CorpusNetwork) -> Report:
    tables = result.bibliography
    return replace(
        _report_of(result, result),
        records=result.typical_records,
        subthemes=result.subthemes,
        most_cited=tables.get("most_cited"),
        leaders=tables.get("theme_leaders"),
        bibliography=list(bibliography_tables(tables)),
    )


# A comparison


@summary.register
def _(result: Comparison) -> str:
    return comparison_summary(
        result.grouping, result.changes, result.groups, result.whole.facts, result.neighbours
    )


def _fields(result: Comparison) -> str:
    options = result.options
    return grouping_fields(
        [name if may_quote(name, options) else say("a withheld field") for name in options.by]
    )


@_further_methods.register
def _(result: Comparison) -> tuple[str, list[str]]:
    return comparison_methods(result.grouping, result.changes, result.study.noun, _fields(result))


@_report.register
def _(result: Comparison) -> Report:
    groups, changes, noun = result.grouping, result.changes, result.study.noun
    tables = comparison_tables(changes, result.groups, noun)
    content = replace(_report_of(result.whole, result), tables=tables)
    title = content.title or say("Semantic network")
    by_presence = not result.study.items.in_sentences
    return replace(
        content,
        title=say("{title}, by {fields}", title=title, fields=_fields(result)),
        findings=comparison_findings(groups, changes, result.groups, result.neighbours),
        term_profiles=term_profiles(groups, changes, {*content.places}, by_presence),
        theme_profiles=theme_profiles(groups, changes, result.networks.of_group, noun),
    )


def _trends(result: Comparison, terms: Sequence[str] = ()) -> Figure:
    """Of these terms, or else of those that change most."""
    trends, bursts = result.changes.trends, result.changes.bursts
    assert trends is not None and bursts is not None
    by_presence = not result.study.items.in_sentences
    return trends_figure(trends, bursts, [*terms] or changing_terms(trends), by_presence)


@_drawings.register
def _(result: Comparison) -> Drawings:
    groups, changes, layout = result.grouping, result.changes, result.layout
    names, graphs = groups.names, result.networks.of_group
    panels = [
        Panel(names[at], _extent(result, at), graph, changes.sizes[at])
        for at, graph in graphs.items()
    ]
    lacking = [names[group] for group in result.networks.reasons]
    named = listing(lacking) if len(lacking) <= 4 else amount(len(lacking), "group")
    aside = say("Too little for a network: {groups}.", groups=named) if lacking else ""
    found: Drawings = {}

    def add(name: str, pages: Sequence[T], draw: Callable[[T], Figure]) -> None:
        for number, page in enumerate(pages, 1):
            found[name if number == 1 else f"{name}_{number}"] = partial(draw, page)

    def draw_shares(some: Sequence[str]) -> Figure:
        assert changes.shares is not None
        sizes = {name: groups.sizes[names.index(name)] for name in some}
        return shares_figure(changes.shares, layout.communities, sizes, changes.flows)

    pages = _paged(panels, panels_a_page())
    add("networks", pages, lambda page: networks_figure(page, layout, panels, aside))
    for name, kind in (("differences", "term"), ("differences_edges", "edge")):
        if len(rows := significant_rows(changes.keyness, kind)):
            add(name, _paged(names, groups_a_page()), partial(differences_figure, rows))
    if changes.shares is not None:
        linked = changes.flows is not None
        add("flows" if linked else "shares", share_pages(names, linked=linked), draw_shares)
    elif changes.flows is not None and len(graphs) > 1:
        by_name = {names[group]: graph for group, graph in graphs.items()}
        found["flows"] = partial(alluvial_figure, by_name, changes.flows, layout.communities, aside)
    if changes.trends is not None and changes.bursts is not None:
        if changes.trends["year"].nunique() > 1:
            found["trends"] = partial(_trends, result)
        if len(changes.bursts):
            years = groups.spans[0][0], groups.spans[-1][1]
            found["bursts"] = partial(bursts_figure, changes.bursts, *years)
        if not result.options.around:
            add("strategic", pages, partial(strategic_panels_figure, aside=aside))
        found |= _through_time(result.whole, [start for start, _ in groups.spans[1:]])
    return found | {"network": partial(network_figure, result.networks.whole)}


def _extent(result: Comparison, group: int) -> str:
    """What a group's network is made from."""
    documents = amount(result.grouping.sizes[group], result.study.noun)
    if result.word is None:
        return documents
    word = result.networks.of_group[group].nodes.set_index("id").loc[result.word]
    return say(
        "“{word}” in {count:,} of {documents}",
        word=word["label"],
        count=word["documents"],
        documents=documents,
    )


def _paged(items: Sequence[T], size: int) -> list[Sequence[T]]:
    return [items[at : at + size] for at in range(0, len(items), size)]


# A sweep


@summary.register
def _(result: Sweep) -> str:
    return sweep_summary(result.sensitivity)


@_drawings.register
def _(result: Sweep) -> Drawings:
    return {"agreement": partial(_heat_map, result)} if len(result.agreement) else {}


def _heat_map(result: Sweep) -> Figure:
    found, count = result.sensitivity, len(result.sensitivity.graphs)
    terms, themes = np.full((2, count, count), np.nan)
    above = np.triu_indices(count, 1)
    index = "edges" if found.rivals else "communities"
    terms[above], themes[above] = found.agreement["top_terms"], found.agreement[index]
    settings = [
        (window_name(window, result.study.noun), measure) for window, measure in found.graphs
    ]
    return agreement_figure(settings, terms, themes.T, heat_map_halves(found))
