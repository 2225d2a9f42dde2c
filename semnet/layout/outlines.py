"""The outline of each theme's background and the place of its number, for figures and report."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from semnet.layout.picture import SHARED
from semnet.layout.placement import MAX_TERRITORIES
from semnet.layout.sizes import MAX_LISTED, WIDTH, label_boxes, node_boxes, node_centres

_MOST_MARGIN = 18.0
BORDER = _MOST_MARGIN + 16
"""Around the nodes of a picture: room for a badge on a rim."""
_MARGIN = 12.0
_NORMALS = np.exp(2j * np.pi * np.arange(120) / 120)


class ThemeOutline(NamedTuple):
    """Places are x + iy. A theme that no legend lists has no badge."""

    rim: np.ndarray
    badge: complex | None


def theme_outlines(nodes: pd.DataFrame, badge_radius: float = 12.0) -> dict[int, ThemeOutline]:
    """The outline of each theme that has a background, by its number."""
    centres, radii = node_centres(nodes), nodes["size"].to_numpy(float)
    communities, labelled = nodes["community"].to_numpy(), nodes["font_size"].to_numpy() > 0
    noticeable = (labelled | (communities <= MAX_LISTED)) & (communities < MAX_TERRITORIES)
    numbers = np.unique(communities[noticeable & (communities != SHARED)]).tolist()
    if not numbers:
        return {}
    enclosed = ~_dragged_away(nodes)
    groups = [np.flatnonzero((communities == number) & enclosed) for number in numbers]
    # A rim also keeps clear of the shared terms beside it.
    groups += list(np.flatnonzero((communities == SHARED) & labelled)[:MAX_LISTED, None])
    rims = np.array(_rims(centres, radii, label_boxes(nodes), groups)[: len(numbers)])
    in_the_way = labelled | (radii > badge_radius / 3)
    obstacles, reaches = centres[in_the_way], node_boxes(nodes)[in_the_way]
    outlines = {}
    for row, number in enumerate(numbers):
        badge = None
        if number <= MAX_LISTED:
            others = np.delete(rims, row, axis=0).ravel()
            badge = _badge_place(rims[row], others, obstacles, reaches, badge_radius)
            obstacles = np.append(obstacles, badge)
            reaches = np.append(reaches, badge_radius * (1 + 1j))
        outlines[number] = ThemeOutline(rims[row], badge)
    return outlines


def _dragged_away(nodes: pd.DataFrame) -> np.ndarray:
    """The nodes that were dragged among those of another theme. Outlines leave them out."""
    away = np.zeros(len(nodes), bool)
    if "pinned" in nodes:
        centres, communities = node_centres(nodes), nodes["community"].to_numpy()
        free = np.flatnonzero(~nodes["pinned"].to_numpy(bool))
        for node in np.flatnonzero(nodes["pinned"] & np.isin(communities, communities[free])):
            nearest = free[np.abs(centres[free] - centres[node]).argmin()]
            away[node] = communities[nearest] != communities[node]
    return away


def _rims(
    centres: np.ndarray, radii: np.ndarray, half: np.ndarray, groups: list[np.ndarray]
) -> list[np.ndarray]:
    """For each group of nodes, a rounded convex rim (x + iy) around its circles and labels.

    Shapes are held as support functions: how far they reach in each direction.
    """
    reaches = np.array([_reach(centres[rows], radii[rows], half[rows]) for rows in groups])
    behind = np.roll(reaches, len(_NORMALS) // 2, axis=1)
    rims = []
    for rows, reach in zip(groups, reaches, strict=True):
        rounded = _smooth(reach, 4.5)
        bounds = np.minimum(rounded + _MARGIN - (rounded - reach).mean() / 2, reach + _MOST_MARGIN)
        # Neighbours share the gap between them.
        gaps = -behind - reach
        for towards, gap in zip(gaps.argmax(axis=1), gaps.max(axis=1), strict=True):
            if gap > 0:
                bounds[towards] = min(bounds[towards], reach[towards] + max(gap / 2 - 3, 1))
        middle = centres[rows].mean()
        bounds -= (middle * _NORMALS.conj()).real
        lengths = 1 / ((_NORMALS[:, None] * _NORMALS.conj()).real / bounds).max(axis=1)
        rims.append(middle + _smooth(lengths * _NORMALS, 1.0))
    return rims


def _reach(centres: np.ndarray, radii: np.ndarray, half: np.ndarray) -> np.ndarray:
    across, up = np.abs(_NORMALS.real), np.abs(_NORMALS.imag)
    extent = np.maximum(half.real[:, None] * across + half.imag[:, None] * up, radii[:, None])
    return np.asarray(((centres[:, None] * _NORMALS.conj()).real + extent).max(axis=0))


def _smooth(values: np.ndarray, spread: float) -> np.ndarray:
    """An average over nearby directions that leaves a circle as it is, wherever it lies."""
    shifts = np.arange(-12, 13)
    kernel = np.exp(-((shifts / spread) ** 2))
    kernel /= (kernel * np.cos(shifts * 2 * np.pi / len(_NORMALS))).sum()
    return np.asarray(np.convolve(np.pad(values, 12, mode="wrap"), kernel, mode="valid"))


def _badge_place(
    rim: np.ndarray, other_rims: np.ndarray, centres: np.ndarray, half: np.ndarray, radius: float
) -> complex:
    """The spot at the rim nearest its upper left that is clear of boxes, and ideally of rims."""
    spots = rim + np.array([[0], [0.8]]) * radius * _NORMALS  # on the rim, or just outside it
    apart = spots[..., None] - centres
    clearance = np.maximum(np.abs(apart.real) - half.real, np.abs(apart.imag) - half.imag)
    room = clearance.min(axis=2, initial=np.inf) / radius
    alone = np.abs(spots[..., None] - other_rims[::2]).min(axis=2, initial=np.inf) / radius
    merit = 0.8 * np.minimum(room, 2.4) + np.minimum(alone, 2) - np.array([[0], [1]])
    # Nor may it reach past the page's border.
    for side, least in ((np.real, WIDTH), (np.imag, 0)):
        low, high = (side(centres) - side(half)).min(), (side(centres) + side(half)).max()
        reach = max(high - low, least) / 2 + BORDER - 4
        merit -= 5 * np.maximum(np.abs(side(spots) - (low + high) / 2) + radius - reach, 0)
    merit += 0.3 * (_NORMALS * np.exp(-2.3j)).real - 100 * np.maximum(0.95 - room, 0)
    return complex(spots.flat[merit.argmax()])
