"""The network picture."""

from collections.abc import Collection, Sequence
from dataclasses import replace

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Polygon

from semnet.layout.geometry import as_points, node_centres
from semnet.layout.outlines import ThemeOutline, theme_outlines
from semnet.layout.picture import SHARED
from semnet.layout.printing import Frame, for_print, network_frame, with_legible_labels
from semnet.layout.sizes import node_label
from semnet.network.graph import Graph
from semnet.output.plots import marks
from semnet.output.plots.edges import draw_edges
from semnet.output.plots.lettering import Clearing
from semnet.output.plots.look import PAGE_HEIGHT, figure_options
from semnet.output.plots.network_key import network_legend
from semnet.output.plots.scales import ColorScale
from semnet.output.plots.style import (
    MARGIN,
    NEUTRAL,
    SMALL,
    add_axes,
    axes_width,
    draw_text,
    house_style,
    page_width,
    text_size,
    tint,
    wrap,
)

_PALING = 0.84  # of a theme's colour, for its ground


@house_style()
def network_figure(
    graph: Graph, *, color_by: str | None = None, title: str | None = None
) -> Figure:
    """An arranged graph with its legend, coloured by "community" or by a numeric column."""
    color_by = color_by or figure_options().color_by
    scale = None if color_by == "community" else ColorScale.of(graph.nodes, color_by)
    width = page_width()
    heading = wrap(title or "", width - 2 * MARGIN, 11, lines=3, bold=True)
    above = text_size(heading, 11, bold=True)[1] + 12 if heading else 0
    if figure_options().width:
        spare = PAGE_HEIGHT - above - network_legend(graph, width / 1000, scale).height
        graph = for_print(graph, SMALL / width, float(np.clip(spare / width, 1.0, 1.6)))
    frame = network_frame(graph)
    unit = width / (frame[2] - frame[0])
    # At no stated width every label stays, and the smallest grow only as far as there is room.
    fonts = graph.nodes["font_size"]
    least = (
        SMALL / unit if figure_options().width else min(SMALL / unit, 1.04 * fonts[fonts > 0].min())
    )
    graph = replace(graph, nodes=with_legible_labels(graph.nodes, least, frame))

    legend = network_legend(graph, unit, scale)
    figure = legend.figure(above + (frame[3] - frame[1]) * unit)
    axes = add_axes(figure, left=0, bottom=legend.height, right=0, top=above)
    colors = scale.colors(graph.nodes[color_by].astype(float)) if scale else None
    draw_network(axes, graph, frame=frame, colors=colors, min_font=0)
    if heading:
        corner = (MARGIN, -9)
        draw_text(figure, 0, 1, heading, size=11, bold=True, ha="left", va="top", offset=corner)
    return figure


def draw_network(
    axes: Axes,
    graph: Graph,
    *,
    only: Collection[str] | None = None,
    frame: Frame | None = None,
    colors: Sequence[str] | None = None,
    themes: bool = True,
    min_font: float = SMALL,
) -> None:
    """Draw an arranged graph on axes whose position is final, at the scale that they allow.

    `only` names the nodes to draw. Small multiples share a `frame` from `network_frame`.
    `colors` has one for each row of `graph.nodes`, in place of the communities' own. `themes`
    draws the numbered ground under each community. Labels are no smaller than `min_font`
    points; where they then collide, the more important one stays.
    """
    left, bottom, right, top = frame = frame or network_frame(graph)
    axes.set(xlim=(left, right), ylim=(bottom, top), aspect="equal")
    axes.set_axis_off()
    axes.apply_aspect()
    unit = axes_width(axes) / (right - left)

    nodes = _marked(graph, colors)
    nodes = nodes if only is None else nodes[nodes["id"].isin(only)]
    if nodes.empty:
        return
    if min_font:
        nodes = with_legible_labels(nodes, min_font / unit, frame)
    between = graph.edges["source"].isin(nodes["id"]) & graph.edges["target"].isin(nodes["id"])
    colored = colors is None and not figure_options().greyscale
    draw_edges(axes, replace(graph, nodes=nodes, edges=graph.edges[between]), unit, colored=colored)
    grounds = {}
    if themes:
        outlines = theme_outlines(nodes, marks.BADGE_RADIUS / unit)
        grounds = draw_grounds(axes, graph.communities, outlines, colored=colors is None)
    _draw_nodes(axes, nodes, unit)
    labelled = nodes[nodes["font_size"] > 0].sort_values("size", ascending=False, kind="stable")
    draw_node_labels(axes, labelled, unit, grounds)


def _marked(graph: Graph, colors: Sequence[str] | None) -> pd.DataFrame:
    """The nodes with the color, shape and rim that they have in the present look."""
    nodes, greyscale = graph.nodes, figure_options().greyscale
    if colors is not None:
        return nodes.assign(color=list(colors), shape=0, rim="#a8a8a8" if greyscale else "white")
    of_theme = marks.marks_of(graph.communities).reindex(nodes["community"])
    nodes = nodes.assign(shape=of_theme["shape"].fillna(0).to_numpy(int), rim="white")
    if not greyscale:
        return nodes
    rims = np.where(nodes["community"] == SHARED, "white", "#969696")
    return nodes.assign(color=of_theme["color"].fillna(NEUTRAL).to_numpy(), rim=rims)


def draw_grounds(
    axes: Axes,
    communities: pd.DataFrame,
    outlines: dict[int, ThemeOutline],
    *,
    colored: bool = True,
    rimmed: bool = True,
) -> dict[int, str]:
    """Draw the ground and the badge of each theme, and give the colours of the grounds."""
    colors, fills = marks.marks_of(communities)["color"], {}
    for theme in communities[communities["community"].isin(outlines)].to_dict("records"):
        number = theme["community"]
        rim, badge = outlines[number]
        color = colors[number] if colored else NEUTRAL
        tone = "#b4b4b4" if figure_options().greyscale else color
        fills[number] = tint(tone, _PALING)
        ground = Polygon(
            as_points(rim),
            facecolor=fills[number],
            edgecolor=marks.rim_color(tone) if rimmed else "none",
            linewidth=0.65,
            linestyle=marks.rim_style(theme.get("verdict")),
            clip_on=False,
            zorder=-2,
        )
        axes.add_artist(ground)
        if badge is not None:
            marks.draw_badge(axes, badge.real, badge.imag, number, color)
    return fills


def _draw_nodes(axes: Axes, nodes: pd.DataFrame, unit: float) -> None:
    nodes = nodes.sort_values("size", kind="stable")
    radii = nodes["size"].to_numpy(float)
    marks.draw_shapes(
        axes,
        node_centres(nodes),
        radii * unit,
        nodes["shape"].tolist(),
        facecolors=nodes["color"].tolist(),
        edgecolors=nodes["rim"].tolist(),
        linewidths=np.minimum(radii * unit / 6, 0.6 if unit > 0.35 else 0.4),
    )


def draw_node_labels(axes: Axes, nodes: pd.DataFrame, unit: float, grounds: dict[int, str]) -> None:
    """Edges give way around the letters, which are left clean where they lie on their circle."""
    for node in nodes.to_dict("records"):
        text, size = node_label(node["label"]), node["font_size"] * unit
        label = draw_text(axes, node["x"], node["y"], text, size=size)
        axes.add_artist(Clearing(label, grounds.get(node["community"], "white")))
