"""Fit an arranged graph to a printed width, at which its letters may not be too small."""

from dataclasses import replace

import numpy as np
import pandas as pd

from semnet.layout.arrange import sheet_of
from semnet.layout.outlines import BORDER
from semnet.layout.sizes import WIDTH, label_boxes, labelling_order, node_boxes, node_centres
from semnet.layout.steady import Previous, place_like
from semnet.network.graph import Graph

Frame = tuple[float, float, float, float]

_FILL = 0.44  # of the page that boxes may take
_MOST_KEPT_APART = 300


def network_frame(graph: Graph) -> Frame:
    """Left, bottom, right and top of the picture, labels and a border included."""
    centres, half = node_centres(graph.nodes), node_boxes(graph.nodes)
    low, high = centres - half, centres + half
    middle = (low.real.min() + high.real.max()) / 2
    reach = max(high.real.max() - middle, WIDTH / 2) + BORDER
    return middle - reach, low.imag.min() - BORDER, middle + reach, high.imag.max() + BORDER


def for_print(graph: Graph, least_font: float, tallest: float) -> Graph:
    """The graph with no label under `least_font`, on a page no taller than `tallest`.

    Both are shares of the page's width. Nodes keep their neighbours and move to make room. The
    page grows taller first, and then the smallest nodes lose their labels.
    """
    nodes, (left, bottom, right, top) = graph.nodes, network_frame(graph)
    fonts, radii = nodes["font_size"].to_numpy(float), nodes["size"].to_numpy(float)
    smallest = fonts[fonts > 0].min()
    # Where distances are measurements, labels give way and nodes stay.
    if graph.stress is not None or 1.04 * smallest >= least_font * (right - left):
        return graph
    least = least_font * (WIDTH + 2 * BORDER)
    fonts = np.where(fonts > 0, np.maximum(fonts, least + 0.7 * (fonts - smallest)), 0)
    # Circles grow too, or the letters would hide them.
    radii = radii * np.clip((least / smallest) ** 0.35, 1, max(70 / radii.max(), 1))
    nodes = nodes.assign(size=radii)
    padding = least * (0.38 + 0.12j)
    boxes, dots = node_boxes(nodes.assign(font_size=fonts)) + padding, radii * (1 + 1j)
    apart = len(nodes) <= _MOST_KEPT_APART
    dots = dots + apart * (2 + 2j)
    order = labelling_order(nodes, radii, heads=6)
    order = order[fonts[order] > 0]
    cost = 4 * (boxes.real * boxes.imag - dots.real * dots.imag)[order]
    demand = (4 * (dots.real * dots.imag).sum() + np.cumsum(cost)) / (_FILL * WIDTH)
    former, most = top - bottom - 2 * BORDER, tallest * (WIDTH + 2 * BORDER) - 2 * BORDER
    kept = max(1, int(np.searchsorted(demand, most)))
    height = max(min(former, most), min(1.45 * demand[kept - 1], most))

    centres = node_centres(nodes) - complex(left + right, bottom + top) / 2
    places = (
        centres.real * WIDTH / (right - left - 2 * BORDER) + 1j * centres.imag * height / former
    )
    pinned = nodes["pinned"].to_numpy(bool) if "pinned" in nodes else np.zeros(len(nodes), bool)
    previous = Previous(places, nodes["community"].to_numpy(float), pinned)
    for _ in range(5):
        labelled = np.isin(np.arange(len(nodes)), order[:kept])
        sheet = sheet_of(graph, np.where(labelled, boxes, dots), labelled | apart, height)
        positions = place_like(replace(sheet, gap=max(sheet.gap, min(1.7 * least, 56))), previous)
        placed = nodes.assign(x=positions.real, y=positions.imag, font_size=fonts * labelled)
        left, bottom, right, top = network_frame(replace(graph, nodes=placed))
        if right - left < 1.02 * (WIDTH + 2 * BORDER) and top - bottom < 1.04 * most + 2 * BORDER:
            break
        kept = max(1, int(0.88 * kept))
    return replace(graph, nodes=placed)


def with_legible_labels(nodes: pd.DataFrame, least: float, frame: Frame) -> pd.DataFrame:
    """The nodes with no font under `least`. Where labels then collide, the larger node's stays."""
    fonts = nodes["font_size"].to_numpy(float)
    fonts = np.where(fonts > 0, np.maximum(fonts, least), 0)
    centres, half = node_centres(nodes), label_boxes(nodes.assign(font_size=fonts))
    low, high = centres - half, centres + half
    fonts[(low.real < frame[0]) | (low.imag < frame[1])] = 0
    fonts[(high.real > frame[2]) | (high.imag > frame[3])] = 0
    kept: list[int] = []
    for index in np.argsort(-nodes["size"].to_numpy(), kind="stable"):
        if not fonts[index]:
            continue
        apart, room = centres[kept] - centres[index], half[kept] + half[index] + 0.1 * least
        if ((np.abs(apart.real) < room.real) & (np.abs(apart.imag) < room.imag)).any():
            fonts[index] = 0
        else:
            kept.append(index)
    return nodes.assign(font_size=fonts)
