"""Which figures a comparison has, and what goes on each of their pages."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeVar

from matplotlib.figure import Figure

from semnet.messages import amount, listing, say
from semnet.output.plots.alluvial import alluvial_figure
from semnet.output.plots.differences import differences_figure, groups_a_page, standing_out
from semnet.output.plots.multiples import (
    Panel,
    networks_figure,
    panels_a_page,
    strategic_panels_figure,
)
from semnet.output.plots.network import network_figure
from semnet.output.plots.shares import share_pages, shares_figure
from semnet.output.plots.timelines import bursts_figure
from semnet.pipeline.comparison import Compared

T = TypeVar("T")
Drawing = Callable[[], Figure]


def comparison_drawings(compared: Compared, noun: str, trends: Drawing) -> dict[str, Drawing]:
    """`noun` is what a document is called."""
    groups, changes, layout = compared.groups, compared.changes, compared.layout
    names, graphs = groups.names, compared.networks.of_group
    panels = [
        Panel(names[at], amount(groups.sizes[at], noun), graph, changes.sizes[at])
        for at, graph in graphs.items()
    ]
    lacking = [names[group] for group in compared.networks.reasons]
    named = listing(lacking) if len(lacking) <= 4 else amount(len(lacking), "group")
    aside = say("Too little for a network: {groups}.", groups=named) if lacking else ""
    found: dict[str, Drawing] = {}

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
        if len(rows := standing_out(changes.keyness, kind)):
            add(name, _paged(names, groups_a_page()), partial(differences_figure, rows))
    if changes.shares is not None:
        linked = changes.flows is not None
        add("flows" if linked else "shares", share_pages(names, linked=linked), draw_shares)
    elif changes.flows is not None and len(graphs) > 1:
        by_name = {names[group]: graph for group, graph in graphs.items()}
        found["flows"] = partial(alluvial_figure, by_name, changes.flows, layout.communities, aside)
    if changes.trends is not None and changes.bursts is not None:
        if changes.trends["year"].nunique() > 1:
            found["trends"] = trends
        if len(changes.bursts):
            years = groups.spans[0][0], groups.spans[-1][1]
            found["bursts"] = partial(bursts_figure, changes.bursts, *years)
        add("strategic", pages, partial(strategic_panels_figure, aside=aside))
    return found | {"network": partial(network_figure, compared.networks.whole)}


def _paged(items: Sequence[T], size: int) -> list[Sequence[T]]:
    return [items[at : at + size] for at in range(0, len(items), size)]
