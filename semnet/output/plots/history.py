"""A study through the years: its annual output, and the timeline of its themes."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from semnet.layout.glyphs import shorten, text_size
from semnet.layout.palette import ACCENT, MUTED, NEUTRAL, RULE, tint
from semnet.layout.picture import SHARED
from semnet.layout.sizes import as_points, node_centres
from semnet.messages import say, several
from semnet.network.graph import Graph
from semnet.output.plots.legend import Legend, bar_sample, fitted_name
from semnet.output.plots.lettering import draw_text
from semnet.output.plots.look import MARGIN, PAGE_HEIGHT, SMALL, house_style
from semnet.output.plots.style import (
    add_axes,
    draw_axis_title,
    draw_badge,
    draw_lines,
    draw_shapes,
    marks_of,
    rim_color,
    round_ticks,
)
from semnet.output.plots.timelines import year_axis
from semnet.output.plots.words import themeless_name

MOST_LANES, MOST_ARCS = 12, 150
_MOST_IN_LANE = 60
# In points.
_RADIUS, _USUAL_RADIUS = 10.0, 3.0  # the most for the largest circle, and for the median one
_LINE, _GAP = 8.6, 2.0  # a label's height, and its distance from its circle
_LANE, _DEEPEST = 30.0, 260.0  # the least and greatest height of a lane
_COLUMN = 48.0  # the least width of a column of terms within a year
_INSET = _RADIUS + 2  # from the start of a wide year to its first column
_EDGE = _RADIUS  # before the first year and after the last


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
    """A lane for each theme, with each of its terms in the year of its first use."""
    legend, present = Legend(), set(timeline["community"])
    names = dict(zip(graph.communities["community"], graph.communities["label"], strict=True))
    lanes = [number for number in names if number in present][:MOST_LANES]
    lanes += [SHARED] * (SHARED in present)
    names[SHARED] = themeless_name(graph)
    width = legend.room - (beside := min(112, 0.28 * legend.room))
    first, last = timeline["first_year"].min(), timeline["last_year"].max()
    year_width = (width - 2 * _EDGE) / (last - first + 1)
    terms = timeline[timeline["community"].isin(lanes)].set_index("term")
    terms = terms.sort_values("documents", ascending=False, kind="stable")
    terms["start"] = _EDGE + (terms["first_year"] - first) * year_width
    roots = np.sqrt(terms["documents"])
    scale = min(_RADIUS / roots.max(), _USUAL_RADIUS / roots.median())
    terms["radius"] = np.maximum(scale * roots, 1.3)
    starts = terms.groupby("community")["start"].min()
    ends = _EDGE + (terms.groupby("community")["last_year"].max() - first + 1) * year_width
    terms, heights = _in_lanes(terms, lanes, width, year_width)
    tops = heights.cumsum() - heights + 6
    terms["y"] += terms["community"].map(tops)

    legend.add_note(
        say("Each term stands at the year of its first use, and its area shows its documents."),
        say("A theme's line runs to the last use of its terms. Arcs are the strongest links."),
        say("There is room for {some} of {all:,} terms.", some=len(terms), all=len(timeline))
        if len(terms) < len(timeline)
        else "",
    )
    figure = legend.figure(heights.sum() + 24)
    axes = add_axes(figure, left=MARGIN, bottom=legend.height + 18, right=MARGIN + beside, top=6)
    slack = 0.5 + _EDGE / year_width
    axes.set(xlim=(first - slack, last + slack), yticks=[])
    axes.spines["left"].set_visible(False)
    year_axis(axes)
    if year_width > 2 * _INSET:  # Terms are then not over the year's tick, so its bounds are drawn.
        bounds = np.arange(first - 0.5, last + 1)
        axes.vlines(bounds, 0, 1, RULE, linewidth=0.4, transform=axes.get_xaxis_transform())
        axes.set_xticks(range(first, last + 1))
        axes.tick_params(length=0, pad=4)
    else:
        axes.grid(axis="x", color=tint(RULE, 0.65))
    page = add_axes(figure, left=MARGIN, bottom=legend.height + 18, right=MARGIN, top=6)
    page.set(xlim=(0, legend.room), ylim=(heights.sum(), 0))
    page.set_axis_off()

    marks = marks_of(graph.communities)["color"]
    _draw_arcs(page, graph.edges, terms)
    for number in lanes:
        y, color = tops[number], NEUTRAL
        if number != SHARED:
            draw_badge(page, width + 6, y, number, color := marks[number])
        name = fitted_name(names[number], beside - 15, SMALL, 3)
        draw_text(page, width + 15, y - 4, name, size=SMALL, ha="left", va="top")
        span = [starts[number], ends[number]]
        page.plot(span, [y, y], color=rim_color(color), linewidth=1.2, solid_capstyle="butt")
        _draw_terms(page, terms[terms["community"] == number], color)
    return figure


def _in_lanes(
    terms: pd.DataFrame, lanes: list[int], width: float, year_width: float
) -> tuple[pd.DataFrame, pd.Series]:
    """The terms that a page has room for, each placed in its lane, and the lanes' heights."""
    terms = terms.groupby("community").head(_MOST_IN_LANE)
    terms = terms.assign(label=[shorten(one, 0.45 * width, SMALL) for one in terms["label"]])
    terms = pd.concat(_stacked(own, width, year_width) for _, own in terms.groupby("community"))
    bottoms = (terms["y"] + np.maximum(terms["radius"], _LINE / 2)).to_numpy()
    in_lane = terms["community"].to_numpy() == np.array(lanes)[:, None]
    for depth in np.arange(_DEEPEST, 2 * _RADIUS + 2, -_LINE / 2):
        fits = bottoms <= depth
        heights = np.maximum((bottoms * (fits & in_lane)).max(axis=1) + 9, _LANE)
        if heights.sum() <= PAGE_HEIGHT - 80:
            break
    return terms[fits], pd.Series(heights, lanes)


def _stacked(terms: pd.DataFrame, width: float, year_width: float) -> pd.DataFrame:
    """One lane's terms, each as high as its circle and label touch no earlier one's.

    A wide year has several columns. `y` is the depth under the line, and `side` is 1 for a label
    on the right of its circle, or -1.
    """
    count = max(1, int(year_width // _COLUMN))
    columns = min(year_width / 2, _INSET) + np.arange(count) * year_width / count
    taken, places = np.empty((0, 4)), []
    for start, radius, label in zip(terms["start"], terms["radius"], terms["label"], strict=True):
        reach, half = radius + _GAP + text_size(label, SMALL)[0], max(radius + 0.5, _LINE / 2)
        choices = []
        for x in start + columns:
            side = 1 if x + reach <= width else -1
            left, right = sorted([x - side * radius, x + side * reach])
            beside = taken[(taken[:, 0] < right + 4) & (taken[:, 1] > left - 4)]
            tops = np.append(2.0, beside[:, 3])[:, None]
            clear = ((tops >= beside[:, 3]) | (tops + 2 * half <= beside[:, 2])).all(axis=1)
            choices.append((tops[clear].min(), x, side, left, right))
        top, x, side, left, right = min(choices)
        taken = np.vstack([taken, [left, right, top, top + 2 * half]])
        places.append((x, top + half, side))
    return terms.join(pd.DataFrame(places, terms.index, ["x", "y", "side"]))


def _draw_terms(axes: Axes, terms: pd.DataFrame, color: str) -> None:
    look = {"facecolors": color, "edgecolors": rim_color(color), "linewidths": 0.4}
    draw_shapes(axes, node_centres(terms), terms["radius"].to_numpy(), [0] * len(terms), **look)
    for label, x, y, side, radius in terms[["label", "x", "y", "side", "radius"]].to_numpy():
        flush = "left" if side > 0 else "right"
        draw_text(axes, x + side * (radius + _GAP), y, label, size=SMALL, ha=flush, halo="white")


def _draw_arcs(axes: Axes, edges: pd.DataFrame, terms: pd.DataFrame) -> None:
    """Those between lanes are fainter than those within one."""
    edges = edges[edges["source"].isin(terms.index) & edges["target"].isin(terms.index)][:MOST_ARCS]
    source, target = (terms.loc[edges[side]] for side in ("source", "target"))
    start, end = node_centres(source)[:, None], node_centres(target)[:, None]
    within = source["community"].to_numpy() == target["community"].to_numpy()
    # To the left, since labels are on the right.
    bulge = -np.minimum(abs(end - start) / 6, _RADIUS) * (1 + 0.5j)
    along = np.linspace(0, 1, 25)
    curves = start + (end - start) * along + 4 * along * (1 - along) * bulge
    for rows, paling in ((~within, 0.88), (within, 0.65)):
        draw_lines(axes, as_points(curves[rows]), color=tint(MUTED, paling), lw=0.4, zorder=0)
