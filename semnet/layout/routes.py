"""The course, width and opacity of each edge, for the figures and the report alike."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from semnet.layout.picture import SHARED
from semnet.layout.sizes import node_boxes, node_centres
from semnet.network.graph import Graph

MAX_EDGES = 20_000  # beyond these, more lines only darken the page
_MAX_STEERED = 100_000  # edges times nodes


class Routes(NamedTuple):
    """A value for each row of `graph.edges`."""

    links: np.ndarray
    inside: np.ndarray
    """Whether both ends are in one theme."""
    bends: np.ndarray
    """How far a quadratic curve's control point lies to the left, as a share of the length."""
    widths: np.ndarray
    opacities: np.ndarray


def route_edges(graph: Graph) -> Routes:
    """The routes of an arranged graph's edges."""
    links, weights = link_numbers(graph), graph.edges["weight"].to_numpy(float)
    source, target = links.T
    communities = graph.nodes["community"].to_numpy()
    inside = (communities[source] == communities[target]) & (communities[source] != SHARED)
    crowding = np.clip((400 / max(len(links), 1)) ** 0.2, 0.45, 1)
    fading = np.clip((40 / max((~inside).sum(), 1)) ** 0.3, 0.4, 1.2)
    opacities = np.where(inside, 0.8 * crowding, (0.32 + 0.3 * edge_strengths(weights)) * fading)
    bends = _bends(graph.nodes, source, target, inside, graph.directed)
    return Routes(links, inside, bends, edge_widths(weights), opacities)


def edge_strengths(weights: np.ndarray) -> np.ndarray:
    """Weights from 0 to 1, by their root, so that one huge weight doesn't hide the rest."""
    if not len(weights):
        return weights
    roots = np.sqrt(weights / weights.max())
    # Weights that hardly differ all come out middling.
    slack = max(0.6 - (1 - roots.min()), 0)
    strengths = (roots - roots.min() + slack / 2) / (1 - roots.min() + slack)
    # Where most weights are still tiny beside the largest, compress further.
    typical = np.clip(np.median(strengths), 0.1, 0.27)
    return np.asarray(strengths ** (np.log(0.27) / np.log(typical)))


def edge_widths(weights: np.ndarray) -> np.ndarray:
    """The width of each edge, in the units of x and y."""
    thinning = np.clip(np.sqrt(300 / max(len(weights), 1)), 0.3, 1.15)
    return np.asarray((0.9 + 5.3 * edge_strengths(weights) ** 1.25) * thinning)


def link_numbers(graph: Graph, pairs: pd.DataFrame | None = None) -> np.ndarray:
    """The edges, or else these `pairs`, as an m x 2 array of row numbers in `graph.nodes`."""
    ids, pairs = pd.Index(graph.nodes["id"]), graph.edges if pairs is None else pairs
    return np.column_stack([ids.get_indexer(pairs[end]) for end in ("source", "target")])


def _bends(
    nodes: pd.DataFrame,
    source: np.ndarray,
    target: np.ndarray,
    inside: np.ndarray,
    directed: bool,
) -> np.ndarray:
    """How far each edge bends to its left: no more than it must to pass clear of other nodes.

    Arrows all bend one way, so that a to b and b to a are two lines.
    """
    choices = np.array([0.12, 0.2, 0.3] if directed else [0, 0.1, -0.1, 0.2, -0.2, 0.3, -0.3])
    if len(source) * len(nodes) > _MAX_STEERED:
        return np.where(inside, choices[0], choices[1])
    centres, half = node_centres(nodes), node_boxes(nodes)
    others = np.arange(len(nodes))
    foreign = (others != source[:, None]) & (others != target[:, None])
    start, span = centres[source, None], (centres[target] - centres[source])[:, None] + 1e-9
    # Each node as seen from each edge: how far along it, and how far to its left.
    seen, heading = (centres - start) / span, span / np.abs(span)
    beside = foreign & (seen.real > 0) & (seen.real < 1)
    reach = np.hypot(half.real * heading.imag, half.imag * heading.real) + 4
    costs = []
    for bend in choices:
        miss = np.abs(seen.imag - 2 * bend * seen.real * (1 - seen.real)) * np.abs(span)
        hidden = (np.maximum(1 - (miss / reach) ** 2, 0) * beside).sum(axis=1)
        swerve = bend * span[:, 0] / 2
        apex = start[:, 0] + span[:, 0] / 2 + 1j * swerve
        astray = (np.abs(swerve) / 110) ** 2 + 9 * ~(
            _within(apex.real, centres.real) & _within(apex.imag, centres.imag)
        )
        costs.append(hidden + astray + np.where(inside, 2 * abs(bend), 1.5 * abs(abs(bend) - 0.1)))
    return np.asarray(choices[np.argmin(costs, axis=0)])


def _within(values: np.ndarray, places: np.ndarray) -> np.ndarray:
    return np.asarray((values > places.min() - 25) & (values < places.max() + 25))
