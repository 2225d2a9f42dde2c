"""Move nodes apart by their label boxes. A box is given by its half size, width + i height."""

import numpy as np

from semnet.layout.forces import link_pull, sum_by_node
from semnet.layout.territories import Walls
from semnet.layout.untangling import nearest_on_segment

_STEPS = 45
_MAX_AVOIDED = 500
_SEPARATING_STEPS = 120
_DIRECTIONS = np.exp(2j * np.pi * np.arange(40) / 40)


def relax(
    positions: np.ndarray,
    half: np.ndarray,
    cells: np.ndarray,
    walls: Walls,
    margin: np.ndarray,
    links: np.ndarray,
    weights: np.ndarray,
    *,
    final: bool,
) -> np.ndarray:
    """A force simulation: links pull, boxes with their `margin` repel, and none leaves its cell.

    In the `final` round links pull gently, and nodes also move off links that pass through them.
    """
    count = len(positions)
    first, second = np.nonzero(np.triu(cells[:, None] == cells, 1))
    pairs = np.column_stack([first, second])
    room = half[first] + half[second] + (margin[first] + margin[second]) * (1 + 1j)
    inside = cells[links[:, 0]] == cells[links[:, 1]]
    stiffness = weights * np.where(inside, 1, 0.04)
    load = np.maximum(np.bincount(links.ravel(), np.repeat(stiffness, 2), count), 1)
    near_links = _near_links(positions, cells, links[inside]) if final else None
    members = np.bincount(cells)
    hubs = _hubs(cells, links[inside])
    for pull in np.linspace(0.06 if final else 0.2, 0.02, _STEPS):
        apart = positions[first] - positions[second]
        closeness = np.hypot(apart.real / room.real, apart.imag / room.imag) + 1e-3
        move = link_pull(positions, pairs, -0.3 * np.maximum(1 / closeness - 1, 0))
        move += pull * link_pull(positions, links, stiffness) / load
        middles = sum_by_node(cells, positions, len(members))[cells[hubs]] / members[cells[hubs]]
        move[hubs] = 0.4 * (middles - positions[hubs])
        if near_links is not None:
            move += _push_off_links(positions, half, near_links)
        positions = _keep_inside(positions + move, half, cells, walls)
    return positions


def _hubs(cells: np.ndarray, links: np.ndarray) -> np.ndarray:
    """The nodes that belong in the middle of a large cell, being linked to most of it."""
    degrees = np.bincount(links.ravel(), minlength=len(cells))
    order = np.argsort(-degrees, kind="stable")
    leaders = order[np.unique(cells[order], return_index=True)[1]]
    members = np.bincount(cells)[cells[leaders]]
    return np.asarray(leaders[(members >= 12) & (degrees[leaders] > 0.65 * members)])


def _near_links(positions: np.ndarray, cells: np.ndarray, links: np.ndarray) -> np.ndarray:
    """Rows of a node and the two ends of a link near it, in the same cell, that it is no end of."""
    links = links[:_MAX_AVOIDED]
    nodes, rows = np.nonzero(cells[:, None] == cells[links[:, 0]])
    triples = np.column_stack([nodes, links[rows]])[(nodes[:, None] != links[rows]).all(axis=1)]
    point, start, end = positions[triples.T]
    miss = point - start - nearest_on_segment(point, start, end) * (end - start)
    return np.asarray(triples[np.abs(miss) < 90])


def _push_off_links(positions: np.ndarray, half: np.ndarray, near_links: np.ndarray) -> np.ndarray:
    point, start, end = positions[near_links.T]
    along = nearest_on_segment(point, start, end)
    miss = point - start - along * (end - start)
    away = miss / (np.abs(miss) + 1e-9)
    box = half[near_links[:, 0]]
    depth = np.hypot(box.real * away.real, box.imag * away.imag) + 3 - np.abs(miss)
    push = 0.15 * away * np.maximum(depth, 0) * ((along > 0) & (along < 1))
    shares = np.concatenate([push, -push * (1 - along), -push * along])
    move = sum_by_node(near_links.T.ravel(), shares, len(positions))
    return np.asarray(move / np.maximum(np.abs(move) / 2.5, 1))


def _keep_inside(
    positions: np.ndarray, half: np.ndarray, cells: np.ndarray, walls: Walls
) -> np.ndarray:
    excess = np.maximum(walls.excess(cells, positions, half), 0)
    touching = np.maximum((excess > 0).sum(axis=1), 1)
    return np.asarray(positions - (excess * walls.normals[cells]).sum(axis=1) / touching)


class Boxes:
    """All pairs of boxes, which need `gap` between them where their cells differ.

    A `pinned` box only keeps others off itself, as it may lie in any cell.
    """

    def __init__(self, half: np.ndarray, cells: np.ndarray, gap: float, pinned: np.ndarray) -> None:
        first, second = np.triu_indices(len(half), 1)
        free = ~(pinned[first] & pinned[second])
        self.first, self.second = first, second = first[free], second[free]
        foreign = (cells[first] != cells[second]) & ~pinned[first] & ~pinned[second]
        self.room = half[first] + half[second] + gap * (1 + 1j) * foreign
        self.pinned = pinned

    def pushes(self, positions: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The nodes whose boxes overlap, once for each overlap, and the way out of it."""
        apart = positions[self.first] - positions[self.second]
        across, up = self.room.real - np.abs(apart.real), self.room.imag - np.abs(apart.imag)
        hit = np.flatnonzero((across > 0) & (up > 0))
        sideways = np.copysign(across[hit] + 1, apart.real[hit])
        upwards = np.copysign(up[hit] + 1, apart.imag[hit])
        move = 0.55 * np.where(across[hit] < up[hit], sideways, 1j * upwards)
        nodes = np.concatenate([self.first[hit], self.second[hit]])
        return nodes, np.concatenate([move, -move]) * ~self.pinned[nodes]


def separate(
    positions: np.ndarray,
    half: np.ndarray,
    cells: np.ndarray,
    gap: float,
    pinned: np.ndarray | None = None,
) -> np.ndarray:
    """Positions at which no two boxes overlap, with `gap` between those of different cells."""
    pinned = np.zeros(len(half), bool) if pinned is None else pinned
    boxes = Boxes(half, cells, gap, pinned)
    for step in range(400):
        nodes, moves = boxes.pushes(positions)
        if not len(nodes):
            break
        # Enlarge the picture slowly, in case the boxes are stuck.
        positions = np.where(pinned, positions, positions * (1 + 2e-5 * max(step - 40, 0)))
        np.add.at(positions, nodes, moves)
        if pinned.any() and step % 50 == 49:
            # A box that is caught between pinned ones jumps out.
            caught = np.unique(nodes[~pinned[nodes]])
            positions[caught] += step / 2 * np.exp(1j * (step + caught))
    return positions


def separate_cells(
    positions: np.ndarray,
    half: np.ndarray,
    cells: np.ndarray,
    pinned: np.ndarray,
    page: complex,
    gap: float,
) -> np.ndarray:
    """Move boxes off each other until a straight gap, `gap` wide, lies between any two cells."""
    boxes = Boxes(half, cells, 0, pinned)
    free = np.flatnonzero(~pinned)
    free = free[np.argsort(cells[free], kind="stable")]
    if not len(free):
        return positions
    _, starts, cell = np.unique(cells[free], return_index=True, return_inverse=True)
    extent = (
        np.abs(_DIRECTIONS.real) * half[free, None].real
        + np.abs(_DIRECTIONS.imag) * half[free, None].imag
    )
    limit = page / 2 - half[free] - 15 * (1 + 1j)
    for step in range(_SEPARATING_STEPS):
        reach = (positions[free, None] * _DIRECTIONS.conj()).real + extent
        outer = np.maximum.reduceat(reach, starts)
        gaps = -np.roll(outer, len(_DIRECTIONS) // 2, axis=1) - outer[:, None]
        way, shortfall = gaps.argmax(axis=2), gap - gaps.max(axis=2)
        np.fill_diagonal(shortfall, 0)
        nodes, moves = boxes.pushes(positions)
        if not len(nodes) and shortfall.max() < 0.15 * gap:
            break
        edge = np.take_along_axis(outer, way, axis=1) - shortfall / 2
        beyond = np.take_along_axis(reach, way[cell], axis=1) - edge[cell]
        moved = positions + sum_by_node(nodes, moves, len(half))
        moved[free] -= (np.maximum(beyond, 0) * _DIRECTIONS[way[cell]]).sum(axis=1)
        # After 20 steps the page may grow in height.
        height = limit.imag + 2 * max(step - 20, 0)
        moved[free] = np.clip(moved[free].real, -limit.real, limit.real) + 1j * np.clip(
            moved[free].imag, -height, height
        )
        positions = moved
    return positions


def uncovered(samples: np.ndarray, centres: np.ndarray, half: np.ndarray, least: int) -> np.ndarray:
    """The samples that lie under no box, or all of them if fewer than `least` do."""
    clear = samples
    for centre, reach in zip(centres, half, strict=True):
        apart = clear - centre
        clear = clear[(np.abs(apart.real) > reach.real) | (np.abs(apart.imag) > reach.imag)]
    return clear if len(clear) >= least else samples
