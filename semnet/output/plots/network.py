"""The network picture."""

from collections.abc import Collection, Sequence
from dataclasses import replace

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.collections import PathCollection, PolyCollection
from matplotlib.colors import to_rgba, to_rgba_array
from matplotlib.figure import Figure
from matplotlib.patches import Polygon
from matplotlib.path import Path

from semnet.layout.glyphs import text_size, wrap
from semnet.layout.outlines import ThemeOutline, theme_outlines
from semnet.layout.palette import BRIDGE, NEUTRAL, shade, tint
from semnet.layout.picture import SHARED
from semnet.layout.printing import Frame, for_print, network_frame, with_legible_labels
from semnet.layout.routes import MAX_EDGES, route_edges
from semnet.layout.sizes import (
    as_points,
    label_boxes,
    node_centres,
    node_label,
)
from semnet.network.graph import Graph
from semnet.output.plots.lettering import LabelHalos, draw_text
from semnet.output.plots.look import (
    MARGIN,
    PAGE_HEIGHT,
    SMALL,
    figure_options,
    house_style,
    page_width,
)
from semnet.output.plots.network_legend import ColorScale, network_legend
from semnet.output.plots.style import (
    BADGE_RADIUS,
    add_axes,
    axes_width,
    draw_badge,
    draw_shapes,
    marks_of,
    rim_color,
    rim_style,
)

_BACKGROUND_TINT = 0.84  # of a theme's colour, for its background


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
    colors = scale.colors(graph.nodes[scale.column].astype(float)) if scale else None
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
    draws the numbered background under each community. Labels are no smaller than `min_font`
    points; where they then collide, the more important one stays.
    """
    left, bottom, right, top = frame = frame or network_frame(graph)
    axes.set(xlim=(left, right), ylim=(bottom, top), aspect="equal")
    axes.set_axis_off()
    axes.apply_aspect()
    unit = axes_width(axes) / (right - left)

    nodes = _styled_nodes(graph, colors)
    nodes = nodes if only is None else nodes[nodes["id"].isin(only)]
    if nodes.empty:
        return
    if min_font:
        nodes = with_legible_labels(nodes, min_font / unit, frame)
    between = graph.edges["source"].isin(nodes["id"]) & graph.edges["target"].isin(nodes["id"])
    colored = colors is None and not figure_options().greyscale
    _draw_edges(
        axes, replace(graph, nodes=nodes, edges=graph.edges[between]), unit, colored=colored
    )
    backgrounds = {}
    if themes and graph.stress is None:
        outlines = theme_outlines(nodes, BADGE_RADIUS / unit)
        backgrounds = draw_backgrounds(axes, graph.communities, outlines, colored=colors is None)
    _draw_nodes(axes, nodes, unit)
    labelled = nodes[nodes["font_size"] > 0].sort_values("size", ascending=False, kind="stable")
    draw_node_labels(axes, labelled, unit, backgrounds)


def _styled_nodes(graph: Graph, colors: Sequence[str] | None) -> pd.DataFrame:
    """The nodes with the color, shape and rim that they have in the present look."""
    nodes, greyscale = graph.nodes, figure_options().greyscale
    if colors is not None:
        return nodes.assign(color=list(colors), shape=0, rim="#a8a8a8" if greyscale else "white")
    of_theme = marks_of(graph.communities).reindex(nodes["community"])
    nodes = nodes.assign(shape=of_theme["shape"].fillna(0).to_numpy(int), rim="white")
    if not greyscale:
        return nodes
    rims = np.where(nodes["community"] == SHARED, "white", "#969696")
    return nodes.assign(color=of_theme["color"].fillna(NEUTRAL).to_numpy(), rim=rims)


def draw_backgrounds(
    axes: Axes,
    communities: pd.DataFrame,
    outlines: dict[int, ThemeOutline],
    *,
    colored: bool = True,
    rimmed: bool = True,
) -> dict[int, str]:
    """Draw each theme's background and badge, and return the backgrounds' colours."""
    colors, fills = marks_of(communities)["color"], {}
    for theme in communities[communities["community"].isin(outlines)].to_dict("records"):
        number = theme["community"]
        rim, badge = outlines[number]
        color = colors[number] if colored else NEUTRAL
        tone = "#b4b4b4" if figure_options().greyscale else color
        fills[number] = tint(tone, _BACKGROUND_TINT)
        background = Polygon(
            as_points(rim),
            facecolor=fills[number],
            edgecolor=rim_color(tone) if rimmed else "none",
            linewidth=0.65,
            linestyle=rim_style(theme.get("verdict")),
            clip_on=False,
            zorder=-2,
        )
        axes.add_artist(background)
        if badge is not None:
            draw_badge(axes, badge.real, badge.imag, number, color)
    return fills


def _draw_nodes(axes: Axes, nodes: pd.DataFrame, unit: float) -> None:
    nodes = nodes.sort_values("size", kind="stable")
    radii = nodes["size"].to_numpy(float)
    draw_shapes(
        axes,
        node_centres(nodes),
        radii * unit,
        nodes["shape"].tolist(),
        facecolors=nodes["color"].tolist(),
        edgecolors=nodes["rim"].tolist(),
        linewidths=np.minimum(radii * unit / 6, 0.6 if unit > 0.35 else 0.4),
    )


def draw_node_labels(
    axes: Axes, nodes: pd.DataFrame, unit: float, backgrounds: dict[int, str]
) -> None:
    """A halo hides the edges around each label, but not the label's own circle."""
    halos = {}
    for label, x, y, size, theme in nodes[["label", "x", "y", "font_size", "community"]].to_numpy():
        drawn = draw_text(axes, x, y, node_label(label), size=size * unit)
        halos[drawn] = backgrounds.get(theme, "white")
    axes.add_artist(LabelHalos(halos))


def _draw_edges(axes: Axes, graph: Graph, unit: float, *, colored: bool) -> None:
    """Draw the edges, the strongest on top, at `unit` points to a unit of the picture."""
    nodes, weights = graph.nodes, graph.edges["weight"].to_numpy(float)
    rows = np.argsort(-weights, kind="stable")[:MAX_EDGES][::-1]
    if not len(rows):
        return
    links, inside, bends, widths, opacities = (part[rows] for part in route_edges(graph))
    source, target = links.T
    darker = {color: shade(color, 0.18) if colored else BRIDGE for color in set(nodes["color"])}
    colors = to_rgba_array(nodes["color"].map(darker).tolist())[source]
    colors[~inside] = to_rgba(BRIDGE)
    # Mixed with white, since EPS has no transparency.
    colors[:, :3] = 1 - (1 - colors[:, :3]) * (opacities * np.where(inside, 1, 0.9))[:, None]

    centres, radii = node_centres(nodes), nodes["size"].to_numpy(float)
    start, end = centres[source], centres[target]
    control = (start + end) / 2 + 1j * (end - start) * bends
    if graph.directed:
        heading = np.exp(1j * np.angle(end - control))
        text = label_boxes(nodes)[target]
        with np.errstate(divide="ignore", invalid="ignore"):
            past_label = np.fmin(text.real / abs(heading.real), text.imag / abs(heading.imag))
        tip = end - heading * (np.fmax(radii[target], past_label) + 1)
        crowding = np.clip((400 / len(rows)) ** 0.4, 0.2, 1)
        length = np.minimum((7 + 1.6 * widths) * crowding, abs(tip - start) / 2)
        end = tip - heading * length
        control = (start + end) / 2 + 1j * (end - start) * bends * 0.8
        wing = 1j * heading * (0.3 * length + widths / 4)
        heads = as_points(np.column_stack([tip, end + wing, end - wing]))
        arrows = PolyCollection(list(heads), facecolors=colors, linewidths=0, zorder=2)
        axes.add_collection(arrows, autolim=False)
    codes = [Path.MOVETO, Path.CURVE3, Path.CURVE3]
    curves = as_points(np.column_stack([start, control, end]))
    for layer, depth in ((~inside, -1), (inside, 1)):
        lines = PathCollection(
            [Path(points, codes) for points in curves[layer]],
            facecolors="none",
            edgecolors=colors[layer],
            linewidths=widths[layer] * unit,
            zorder=depth,
        )
        lines.set_snap(False)
        axes.add_collection(lines, autolim=False)
