"""A study through the years: its annual output, and the timeline of its themes."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure

from semnet.layout.glyphs import shorten, text_size
from semnet.layout.palette import ACCENT, MUTED, NEUTRAL, RULE, tint
from semnet.layout.picture import SHARED
from semnet.layout.sizes import as_points
from semnet.messages import say, several
from semnet.network.graph import Graph
from semnet.output.plots.legend import Legend, bar_sample, theme_name
from semnet.output.plots.lettering import draw_text
from semnet.output.plots.look import MARGIN, PAGE_HEIGHT, SMALL, house_style
from semnet.output.plots.style import (
    add_axes,
    draw_axis_title,
    draw_badge,
    draw_shapes,
    marks_of,
    rim_color,
    round_ticks,
)
from semnet.output.plots.timelines import year_axis
from semnet.output.plots.words import themeless_name

MOST_LANES, MOST_ARCS = 12, 150
_RADIUS, _LINE = 10.0, 8.6
_LANE = 2 * _RADIUS + 6
"""A lane's height without its labels."""


@house_style()
def annual_figure(annual: pd.DataFrame, noun: str, starts: Sequence[int] = ()) -> Figure:
    """A bar for each year. Periods begin in the years of `starts`."""
    legend, years = Legend(), annual["year"]
    looks = {"documents": tint(ACCENT, 0.68), "analysed": ACCENT}
    if (annual["analysed"] < annual["documents"]).any():
        names = {"analysed": say("analysed"), "documents": say("with nothing to analyse")}
        legend.add_key([bar_sample(names[one], {"color": looks[one], "lw": 0}) for one in names])
    if len(starts):
        legend.add_note(say("Dotted: a new period begins."))
    figure = legend.figure(min(190, 0.6 * legend.width))
    axes = add_axes(figure, left=MARGIN + 36, bottom=legend.height + 18, right=MARGIN, top=12)
    for column, color in looks.items():
        axes.bar(years, annual[column], 0.8, color=color, linewidth=0)
    for start in starts:
        axes.axvline(start - 0.5, color=MUTED, linewidth=0.6, linestyle=(0, (1, 2)))
    if len(years) * text_size(str(annual["documents"].max()), SMALL)[0] < legend.width * 0.7:
        for year, count in zip(years, annual["documents"], strict=True):
            draw_text(axes, year, count, str(count or ""), size=SMALL, color=MUTED, offset=(0, 5))
    axes.set_xlim(years.min() - 0.7, years.max() + 0.7)
    axes.yaxis.set_major_locator(round_ticks(5, integer=True))
    draw_axis_title(axes, "y", several(noun).capitalize(), 36, size=SMALL)
    year_axis(axes)
    return figure


@house_style()
def timeline_figure(graph: Graph, timeline: pd.DataFrame) -> Figure:
    """A lane for each theme, with each of its terms at the year of its first use."""
    legend, present = Legend(), set(timeline["community"])
    names = dict(zip(graph.communities["community"], graph.communities["label"], strict=True))
    lanes = [number for number in names if number in present][:MOST_LANES]
    lanes += [SHARED] * (SHARED in present)
    names[SHARED] = themeless_name(graph)
    width = legend.room - (beside := min(112, 0.28 * legend.room))
    first, last = timeline["first_year"].min(), timeline["last_year"].max()
    unit = (width - 2 * _RADIUS - 8) / max(last - first, 1)
    terms = timeline[timeline["community"].isin(lanes)]
    terms = terms.sort_values("documents", ascending=False, kind="stable").set_index("term")
    terms["x"] = _RADIUS + 4 + (terms["first_year"] - first) * unit
    terms = _with_labels(terms, lanes, width)
    depths = terms.groupby("community")["line"].max()[lanes] + 1
    heights = _LANE + _LINE * depths
    middles = heights.cumsum() - heights + _RADIUS + 4
    terms["y"] = terms["community"].map(middles)

    named = int((terms["line"] >= 0).sum())
    legend.add_note(
        say("Each term stands at the year of its first use, and its area shows its documents."),
        say("A theme's line runs to the last use of its terms. Arcs are the strongest links."),
        say("{some} leading terms of {all:,} are labelled.", some=named, all=len(timeline))
        if named < len(timeline)
        else "",
    )
    figure = legend.figure(heights.sum() + 28)
    axes = add_axes(figure, left=MARGIN, bottom=legend.height + 18, right=MARGIN + beside, top=10)
    start = first - (_RADIUS + 4) / unit
    axes.set(xlim=(start, start + width / unit), yticks=[])
    axes.spines["left"].set_visible(False)
    year_axis(axes)
    axes.grid(axis="x", color=tint(RULE, 0.65))
    page = add_axes(figure, left=MARGIN, bottom=legend.height + 18, right=MARGIN, top=10)
    page.set(xlim=(0, legend.room), ylim=(heights.sum(), 0))
    page.set_axis_off()

    marks = marks_of(graph.communities)["color"]
    _draw_arcs(page, graph.edges, terms)
    for number in lanes:
        own, y, color = terms[terms["community"] == number], middles[number], NEUTRAL
        if number != SHARED:
            draw_badge(page, width + 6, y, number, color := marks[number])
        end = _RADIUS + 4 + (own["last_year"].max() - first) * unit
        page.plot([own["x"].min(), end], [y, y], color=rim_color(color), linewidth=1.2, zorder=2)
        radii = np.maximum(_RADIUS * np.sqrt(own["documents"] / terms["documents"].max()), 1.3)
        look = {"facecolors": color, "edgecolors": rim_color(color), "linewidths": 0.4, "zorder": 3}
        draw_shapes(page, own["x"].to_numpy() + 1j * y, radii.to_numpy(), [0] * len(own), **look)
        name = theme_name(names[number], beside - 15, SMALL, 3)
        draw_text(page, width + 15, y - 4, name, size=SMALL, ha="left", va="top")
        for term in own[own["line"] >= 0].to_dict("records"):
            below = y + radii.max() + 6 + _LINE * term["line"]
            page.plot(
                [term["x"]] * 2,
                [y, below],
                color=tint(rim_color(color), 0.4),
                linewidth=0.4,
                zorder=1,
            )
            place = term["x"] + (1.5 if term["side"] == "left" else -1.5), below
            draw_text(page, *place, term["label"], size=SMALL, ha=term["side"], halo="white")
    return figure


def _with_labels(terms: pd.DataFrame, lanes: list[int], width: float) -> pd.DataFrame:
    """Each label's `line` under its lane, or -1, and the `side` of it that touches its year."""
    most = int(np.clip(((PAGE_HEIGHT - 70) / len(lanes) - _LANE) // _LINE, 2, 10))
    labels = [shorten(label, 0.49 * width, SMALL) for label in terms["label"]]
    taken: dict[tuple[int, int], list[tuple[float, float]]] = {}
    lines, sides = [], []
    for label, x, lane in zip(labels, terms["x"], terms["community"], strict=True):
        length = text_size(label, SMALL)[0] + 2
        sides.append("left" if x + length <= width else "right")
        low, high = (x, x + length) if sides[-1] == "left" else (x - length, x)
        free = (
            line
            for line in range(most)
            if all(high + 4 < a or b + 4 < low for a, b in taken.get((lane, line), ()))
        )
        lines.append(next(free, -1))
        taken.setdefault((lane, lines[-1]), []).append((low, high))
    return terms.assign(label=labels, line=lines, side=sides)


def _draw_arcs(axes: Axes, edges: pd.DataFrame, terms: pd.DataFrame) -> None:
    """Those within a lane arch over it. Those between lanes are fainter."""
    places = terms["x"] + 1j * terms["y"]
    edges = edges[edges["source"].isin(terms.index) & edges["target"].isin(terms.index)][:MOST_ARCS]
    start, end = (places[edges[side]].to_numpy()[:, None] for side in ("source", "target"))
    within, along = start.imag == end.imag, np.linspace(0, 1, 25)
    rise = np.where(
        within, -1j * np.minimum(abs(end - start) / 4, _RADIUS + 3), abs(end - start) / 14
    )
    curves = start + (end - start) * along + 4 * along * (1 - along) * rise
    colors = [tint(MUTED, 0.45 if one else 0.86) for one in within.ravel()]
    arcs = LineCollection(list(as_points(curves)), colors=colors, linewidths=0.4, zorder=0)
    axes.add_collection(arcs, autolim=False)
