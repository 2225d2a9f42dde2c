"""The terms as a tree: average linkage on 1 - Ochiai."""

from typing import Any

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from semnet.layout.glyphs import shorten, text_size
from semnet.layout.palette import MUTED, NEUTRAL
from semnet.layout.picture import SHARED
from semnet.messages import say
from semnet.network.graph import Graph
from semnet.output.plots.legend import Legend
from semnet.output.plots.lettering import draw_text
from semnet.output.plots.look import (
    MARGIN,
    PAGE_HEIGHT,
    SMALL,
    figure_options,
    house_style,
    page_width,
)
from semnet.output.plots.style import (
    add_axes,
    draw_axis_title,
    draw_lines,
    draw_shapes,
    marks_of,
    rim_color,
    round_ticks,
)
from semnet.output.plots.words import themeless_name

MAX_LEAVES = 100
_LEAST_ROW = 1.17 * SMALL


@house_style()
def dendrogram_figure(graph: Graph, dissimilarity: pd.DataFrame) -> Figure:
    """The tree of the first `MAX_LEAVES` nodes; the square matrix is in the nodes' order."""
    # At a stated width there are fewer leaves; at none, their letters get smaller.
    most = int((PAGE_HEIGHT - 75) / _LEAST_ROW) if figure_options().width else MAX_LEAVES
    nodes, width = graph.nodes.head(most), page_width()
    count = len(nodes)
    merges, order = _tree(dissimilarity.iloc[:count, :count].to_numpy(float))
    row = float(np.clip(660 / count, _LEAST_ROW if figure_options().width else 7.4, 15))
    row = min(row, max((PAGE_HEIGHT - 75) / count, _LEAST_ROW))
    size = min(8.0, row / 1.17)
    names = [shorten(label, 0.38 * width, size) for label in nodes["label"]]
    left = max(text_size(name, size)[0] for name in names) + 22 + MARGIN
    notes = [say("Numbers and marks are the themes of the network.")]
    if (nodes["community"] == SHARED).any():
        notes.append(say("Terms without a number: {terms}.", terms=themeless_name(graph)))
    if count < (terms := len(graph.nodes)):
        notes.append(
            say("Shown: the {some} most important of {all:,} terms.", some=count, all=terms)
        )
    legend = Legend().add_note(*notes)
    figure = legend.figure(count * row + 38)
    axes = add_axes(figure, left=left, bottom=legend.height + 30, right=14, top=8)
    marks = marks_of(graph.communities).reindex(nodes["community"])
    fills = marks["color"].fillna(NEUTRAL).tolist()

    rows = np.argsort(order).astype(float).tolist()
    heights = [0.0] * count
    themes = nodes["community"].tolist()
    inks = [rim_color(color) for color in fills]
    segments: dict[str, list[Any]] = {color: [] for color in [*inks, MUTED]}
    for first, second, height, _ in merges:
        children = int(first), int(second)
        alike = themes[children[0]] == themes[children[1]]
        middle = (rows[children[0]] + rows[children[1]]) / 2
        for child in children:
            corner = height, rows[child]
            segments[inks[child]].append([(heights[child], rows[child]), corner])
            segments[inks[child] if alike else MUTED].append([corner, (height, middle)])
        rows.append(middle)
        heights.append(height)
        themes.append(themes[children[0]] if alike else None)
        inks.append(inks[children[0]] if alike else MUTED)
    for color, lines in segments.items():
        ends = np.reshape(lines, (-1, 2, 2))
        draw_lines(axes, ends, color=color, lw=0.9, solid_capstyle="round", clip_on=False)
    axes.set(xlim=(0, 1), ylim=(count, -0.5), yticks=[])
    axes.spines["left"].set_visible(False)
    axes.xaxis.set_major_locator(round_ticks(5 if width - left > 130 else 2))
    title = say("Dissimilarity (1 − Ochiai), average linkage")
    if text_size(title, 8)[0] > width - left - 14:
        title = say("1 − Ochiai, average linkage")
    draw_axis_title(axes, "x", title, 22, size=8 if width > 300 else SMALL)
    leaves, shapes = 1j * np.array(rows[:count]), marks["shape"].fillna(0).astype(int).tolist()
    look = {"facecolors": fills, "edgecolors": inks[:count], "linewidths": 0.4}
    draw_shapes(axes, leaves, np.full(count, 0.4 * size), shapes, **look)
    for name, y, theme in zip(names, rows, themes, strict=False):
        draw_text(axes, 0, y, str(theme or ""), size=min(size, SMALL), color=MUTED, offset=(-12, 0))
        draw_text(axes, 0, y, name, size=size, ha="right", offset=(-21, 0))
    return figure


def _tree(distances: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The merges, as SciPy gives them, and the leaves from top to bottom."""
    if len(distances) < 2:
        return np.empty((0, 4)), np.arange(len(distances))
    from scipy.cluster.hierarchy import leaves_list, linkage

    condensed = np.clip(distances[np.triu_indices(len(distances), 1)], 0, 1)
    merges = linkage(condensed, method="average", optimal_ordering=True)
    return merges, leaves_list(merges)
