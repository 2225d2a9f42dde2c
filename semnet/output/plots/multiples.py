"""Small multiples: each group's network on one layout, and each group's strategic diagram."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from semnet.layout.glyphs import text_size
from semnet.layout.outlines import theme_outlines
from semnet.layout.palette import RULE
from semnet.layout.printing import Frame, network_frame
from semnet.layout.sizes import MAX_LABELS, node_centres, node_label
from semnet.messages import say, sentences
from semnet.network.graph import Graph
from semnet.output.plots.legend import HEADING, Legend, PanelGrid, columns_for, panel_width
from semnet.output.plots.look import SMALL, figure_options, house_style
from semnet.output.plots.network import draw_backgrounds, draw_network, draw_node_labels
from semnet.output.plots.network_legend import rim_key
from semnet.output.plots.strategic import draw_strategic, strategic_notes
from semnet.output.plots.style import BADGE_RADIUS

_LEAST_WIDTH = 190.0
_SHIFTS = np.array(
    [(0, 0), (0, 0.5), (0, -0.5), (0.5, 0), (-0.5, 0), (0, 1), (0, -1), (1, 0), (-1, 0)]
)
_USUAL_RADIUS, _LARGEST_RADIUS = 14.0, 42.0
_ROOMY_NODES = 150


@dataclass(frozen=True)
class Panel:
    name: str
    detail: str
    graph: Graph
    """With the places of the shared layout."""
    size: int
    """What its terms' frequencies are out of."""


def panels_a_page() -> int:
    return columns_for(_LEAST_WIDTH, 2) * (2 if figure_options().width else 3)


@house_style()
def networks_figure(
    panels: Sequence[Panel], layout: Graph, every: Sequence[Panel], aside: str
) -> Figure:
    """One page of networks. Circles are on one scale with those of `every` panel."""
    frame, columns = network_frame(layout), columns_for(_LEAST_WIDTH, 2)
    unit = panel_width(columns) / (frame[2] - frame[0])
    rates = np.concatenate([panel.graph.nodes["frequency"] / panel.size for panel in every])
    room = min(1, np.sqrt(_ROOMY_NODES / len(layout.nodes)))
    growth, largest = room * _USUAL_RADIUS / np.sqrt(np.median(rates)), room * _LARGEST_RADIUS
    capped = growth * np.sqrt(rates.max()) > largest
    legend = Legend().add_themes(layout.communities)
    legend.add_note(
        say("A term has the same place in every panel; themes are those of all groups together."),
        say("Area: relative frequency, up to a limit." if capped else "Area: relative frequency."),
        say("Lines: the group's own links. Grey dots: terms of other groups."),
        say("Where labels would collide, the commoner term is named."),
        aside,
    )
    grid = PanelGrid(len(panels), columns, (frame[3] - frame[1]) * unit + HEADING + 2, legend)
    outlines = theme_outlines(layout.nodes, BADGE_RADIUS / unit) if layout.stress is None else {}
    centres = node_centres(layout.nodes)
    badges = np.array([badge for _, badge in outlines.values() if badge is not None], complex)
    for at, panel in enumerate(panels):
        grid.head(at, panel.name, panel.detail)
        axes = grid.axes(at, top=HEADING, bottom=2)
        backgrounds = draw_backgrounds(axes, layout.communities, outlines, rimmed=False)
        absent = centres[~layout.nodes["id"].isin(panel.graph.nodes["id"])]
        axes.scatter(absent.real, absent.imag, s=1.6, color=RULE, linewidths=0, zorder=-1.5)
        shared = layout.nodes.set_index("id").loc[panel.graph.nodes["id"]]
        nodes = panel.graph.nodes.assign(
            **{name: shared[name].to_numpy() for name in ("community", "color", "label")},
            size=np.minimum(growth * np.sqrt(panel.graph.nodes["frequency"] / panel.size), largest),
            font_size=0.0,
        )
        drawn = replace(panel.graph, nodes=nodes, communities=layout.communities)
        draw_network(axes, drawn, frame=frame, themes=False)
        draw_node_labels(axes, _labels(nodes, badges, frame, unit), unit, backgrounds)
    return grid.figure


@house_style()
def strategic_panels_figure(panels: Sequence[Panel], aside: str) -> Figure:
    themes = pd.concat([panel.graph.communities for panel in panels])
    legend = Legend().add_key(rim_key(themes, broken_only=True))
    legend.add_note(
        *strategic_notes(themes, narrow=True),
        say("Each panel has its own scales, and its quadrants meet at its medians."),
        overall_note(themes),
        aside,
    )
    grid = PanelGrid(len(panels), columns_for(_LEAST_WIDTH, 2), 208, legend)
    for at, panel in enumerate(panels):
        grid.head(at, panel.name, panel.detail)
        draw_strategic(grid.axes(at, left=34, bottom=28, right=3, top=HEADING), panel.graph)
    return grid.figure


def overall_note(themes: pd.DataFrame) -> str:
    """What the numbers of groups' themes mean."""
    if "overall" not in themes or (themes["overall"] == themes["community"].astype(str)).all():
        return ""
    note = say("A number is that of the overall theme which a theme shares most with.")
    parted = themes["overall"].str.contains("[a-z]").any()
    return sentences([note, say("Letters tell apart those with one number.")]) if parted else note


def _labels(nodes: pd.DataFrame, badges: np.ndarray, frame: Frame, unit: float) -> pd.DataFrame:
    """Commonest first, each label goes on its circle or, where that is taken, against it."""
    corners = np.column_stack([badges.real, badges.imag])
    taken = np.hstack([corners - BADGE_RADIUS / unit, corners + BADGE_RADIUS / unit])
    nodes = nodes.sort_values("frequency", ascending=False, kind="stable").head(MAX_LABELS)
    placed = []
    for node in nodes.to_dict("records"):
        size = max(SMALL / unit, 16 + 0.35 * node["size"])
        half = np.array(text_size(node_label(node["label"]), size)) / 2
        centres = [node["x"], node["y"]] + _SHIFTS * (half + 0.5 * node["size"])
        low, high, gap = centres - half, centres + half, np.array([0.35 * size, 0])
        clash = (low[:, None] - gap < taken[:, 2:]) & (high[:, None] + gap > taken[:, :2])
        free = ~clash.all(axis=2).any(axis=1) & ((low > frame[:2]) & (high < frame[2:])).all(axis=1)
        if free.any():
            best = free.argmax()
            placed.append(node | {"x": centres[best, 0], "y": centres[best, 1], "font_size": size})
            taken = np.vstack([taken, [*low[best], *high[best]]])
    return pd.DataFrame(placed, columns=nodes.columns)
