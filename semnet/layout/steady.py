"""Place a changed network so that it looks like its earlier picture.

The page is divided again, starting from where the themes were. A theme that still lies in its
cell keeps its nodes where they are, puts new nodes in the gaps and closes only wide holes. Any
other moves as a whole, keeping the order of its nodes. Places are complex (x + iy).
"""

from dataclasses import dataclass

import numpy as np

from semnet.layout.forces import sum_by_node
from semnet.layout.placement import Sheet
from semnet.layout.spacing import relax, separate, separate_cells, uncovered
from semnet.layout.territories import page_samples, redivide_page, spread

_MOST_OUTSIDE = 16.0  # how far outside its cell a theme's nodes may lie, on average
_SLACK = 0.33  # of the distance between nodes: how far off centre a node may stay
_LINK_PULL = 0.12  # in placing a new node: how much short links count against free space


@dataclass(frozen=True)
class Previous:
    """For each node: its old place (NaN for a new node), its old theme, whether it is pinned."""

    places: np.ndarray
    themes: np.ndarray
    pinned: np.ndarray


def place_like(sheet: Sheet, previous: Previous) -> np.ndarray:
    """The place of each node, as near its old one as a clean picture allows."""
    cells, half, kept_apart = sheet.cells, sheet.half, sheet.kept_apart
    same_theme = _in_same_theme(cells, previous)
    centres = _centres(sheet, previous.places, same_theme)
    walls = redivide_page(centres, sheet.shares, sheet.page, sheet.gap, sheet.has_centre)
    positions = np.where(np.isnan(previous.places), centres[cells], previous.places)
    outside = np.maximum(walls.excess(cells, positions, 0 * half).max(axis=1), 0)
    placed = (same_theme | previous.pinned) & kept_apart
    moving = np.zeros(len(cells), bool)
    margin = np.zeros(len(cells))
    grounds = walls.grounds(sheet.page, len(cells))
    for cell, (samples, area) in enumerate(grounds):
        members = (cells == cell) & ~previous.pinned
        staying = members & same_theme
        if not members.any():
            continue
        if 2 * staying.sum() < members.sum() or outside[staying].mean() > _MOST_OUTSIDE:
            moving |= members
            placed &= ~members
            targets = np.where(
                same_theme, positions, _neighbours_mean(sheet, positions, same_theme)
            )
            positions[members] = spread(targets[members], sheet.box_areas[members], samples)
            margin[members] = sheet.margin(members, area)
    placed |= moving & kept_apart
    if (rows := moving & kept_apart).any():
        positions[rows] = relax(
            positions[rows], half[rows], cells[rows], walls, margin[rows], *sheet.links_among(rows),
            final=True,
        )  # fmt: skip

    for cell, (samples, area) in enumerate(grounds):
        members = (cells == cell) & kept_apart & ~moving
        for node in np.flatnonzero(members & ~placed):
            positions[node] = _free_spot(sheet, int(node), positions, placed, samples)
            placed[node] = True
        if (members := members & ~previous.pinned).any() and kept_apart.all():
            positions[members] = _close_holes(
                positions[members], sheet.box_areas[members], samples, area
            )
    positions = remove_overlaps(sheet, positions, previous.pinned)

    # Where most nodes have no label, those fill the gaps between the labels.
    for cell, (samples, _) in enumerate(grounds):
        unplaced = (cells == cell) & ~kept_apart & ~previous.pinned & (moving | ~same_theme)
        if unplaced.any():
            clear = uncovered(samples, positions[kept_apart], half[kept_apart], unplaced.sum())
            positions[unplaced] = spread(
                positions[unplaced], sheet.box_areas[unplaced], clear, on_samples=True
            )
    return positions


def remove_overlaps(sheet: Sheet, positions: np.ndarray, pinned: np.ndarray) -> np.ndarray:
    """The nearest places at which no labels overlap and no themes interlock."""
    rows, positions = sheet.kept_apart, positions.copy()
    half, cells, fixed = sheet.half[rows], sheet.cells[rows], pinned[rows]
    parted = separate_cells(positions[rows], half, cells, fixed, sheet.page, 0.6 * sheet.gap)
    positions[rows] = separate(parted, half, cells, 0.3 * sheet.gap, fixed)
    return positions


def _in_same_theme(cells: np.ndarray, previous: Previous) -> np.ndarray:
    """The nodes that come from the old theme which gave their new one most of its nodes."""
    known = ~np.isnan(previous.places) & ~previous.pinned
    same_theme = np.zeros(len(cells), bool)
    for cell in np.unique(cells[known]):
        members = known & (cells == cell)
        origins, counts = np.unique(previous.themes[members], return_counts=True)
        same_theme |= members & (previous.themes == origins[counts.argmax()])
    return same_theme


def _centres(sheet: Sheet, places: np.ndarray, same_theme: np.ndarray) -> np.ndarray:
    """Where each theme was. A new one starts in the emptiest spot near those that it links."""
    cells, count = sheet.cells, len(sheet.shares)
    sizes = np.bincount(cells[same_theme], minlength=count)
    centres = sum_by_node(cells[same_theme], places[same_theme], count) / np.maximum(sizes, 1)
    samples = page_samples(0.85 * sheet.page, 300)
    taken = places[same_theme & sheet.kept_apart]
    for cell in np.flatnonzero(sizes == 0):
        known = (cells == cell) & ~np.isnan(places)
        neighbours = sheet.both_ways[cells[sheet.both_ways[:, 0]] == cell, 1]
        near = places[known] if known.any() else places[neighbours[same_theme[neighbours]]]
        score = np.abs(samples[:, None] - taken).min(axis=1, initial=sheet.page.real)
        if len(near):
            score -= 0.3 * np.abs(samples - near.mean())
        centres[cell] = samples[score.argmax()]
        taken = np.append(taken, centres[cell])
    return centres


def _neighbours_mean(sheet: Sheet, positions: np.ndarray, known: np.ndarray) -> np.ndarray:
    """For each node, the middle of the `known` nodes that it links, or else its own place."""
    node, neighbour = sheet.both_ways[known[sheet.both_ways[:, 1]]].T
    weights = np.where(sheet.cells[node] == sheet.cells[neighbour], 1, 0.1)
    total = sum_by_node(node, positions[neighbour] * weights, len(known)) + 0.01 * positions
    return np.asarray(total / (np.bincount(node, weights, len(known)) + 0.01))


def _free_spot(
    sheet: Sheet, node: int, positions: np.ndarray, placed: np.ndarray, samples: np.ndarray
) -> complex:
    """The spot in its theme's cell where a node has room and is near those that it links."""
    apart = samples[:, None] - positions[placed]
    room = sheet.half[placed] + sheet.half[node]
    room = room + sheet.gap * (1 + 1j) * (sheet.cells[placed] != sheet.cells[node])
    clearance = np.maximum(np.abs(apart.real) - room.real, np.abs(apart.imag) - room.imag)
    score = clearance.min(axis=1, initial=12.0)
    box = sheet.half[node]
    score -= np.maximum(np.abs(samples.real) + box.real - (sheet.page.real - sheet.gap) / 2, 0)
    score -= np.maximum(np.abs(samples.imag) + box.imag - (sheet.page.imag - sheet.gap) / 2, 0)
    target = _neighbours_mean(sheet, positions, placed)[node]
    return complex(samples[(score - _LINK_PULL * np.abs(samples - target)).argmax()])


def _close_holes(
    positions: np.ndarray, box_areas: np.ndarray, samples: np.ndarray, area: float
) -> np.ndarray:
    """Divide the cell by box area; a node far from the middle of its part moves towards it."""
    squares = np.abs(samples[:, None] - positions) ** 2
    powers = np.zeros(len(positions))
    for _ in range(25):
        nearest = (squares - powers).argmin(axis=1)
        sizes = np.bincount(nearest, minlength=len(positions))
        powers += 0.25 * area * (box_areas / box_areas.sum() - sizes / len(samples))
    off = sum_by_node(nearest, samples - positions[nearest], len(sizes)) / np.maximum(sizes, 1)
    slack = _SLACK * np.sqrt(area / len(positions))
    return np.asarray(positions + off * (1 - slack / np.maximum(np.abs(off), slack)))
