"""Place a changed network so that it looks like its earlier picture.

The page is shared out again, starting from where the themes were. A theme that still lies in
its part keeps its nodes where they are, seats newcomers in the gaps and closes only wide holes.
Any other moves over as a whole, keeping the order of its nodes. Places are complex (x + iy).
"""

from dataclasses import dataclass

import numpy as np

from semnet.layout.forces import sum_by_node
from semnet.layout.placement import Sheet
from semnet.layout.spacing import part_themes, relax, separate, uncovered
from semnet.layout.territories import page_samples, redivide_page, spread

_MOST_ASTRAY = 16.0  # how far outside its part a theme's nodes may lie, on average
_SLACK = 0.33  # of the distance between nodes: how far off centre a node may stay
_LINK_PULL = 0.12  # in placing a newcomer: how much short links count against free space


@dataclass(frozen=True)
class Before:
    """For each node: its old place (NaN for a newcomer), its old theme, whether it is pinned."""

    places: np.ndarray
    themes: np.ndarray
    pinned: np.ndarray


def place_like(sheet: Sheet, before: Before) -> np.ndarray:
    """The place of each node, as near its old one as a clean picture allows."""
    cells, half, major = sheet.cells, sheet.half, sheet.major
    at_home = _at_home(cells, before)
    centres = _centres(sheet, before.places, at_home)
    walls = redivide_page(centres, sheet.shares, sheet.page, sheet.gap, sheet.has_centre)
    positions = np.where(np.isnan(before.places), centres[cells], before.places)
    astray = np.maximum(walls.excess(cells, positions, 0 * half).max(axis=1), 0)
    seated = (at_home | before.pinned) & major
    moving = np.zeros(len(cells), bool)
    air = np.zeros(len(cells))
    grounds = walls.grounds(sheet.page, len(cells))
    for cell, (samples, area) in enumerate(grounds):
        members = (cells == cell) & ~before.pinned
        staying = members & at_home
        if not members.any():
            continue
        if 2 * staying.sum() < members.sum() or astray[staying].mean() > _MOST_ASTRAY:
            moving |= members
            seated &= ~members
            wishes = np.where(at_home, positions, _beside_partners(sheet, positions, at_home))
            positions[members] = spread(wishes[members], sheet.needs[members], samples)
            air[members] = sheet.air(members, area)
    seated |= moving & major
    if (rows := moving & major).any():
        positions[rows] = relax(
            positions[rows], half[rows], cells[rows], walls, air[rows], *sheet.links_among(rows),
            final=True,
        )  # fmt: skip

    for cell, (samples, area) in enumerate(grounds):
        members = (cells == cell) & major & ~moving
        for node in np.flatnonzero(members & ~seated):
            positions[node] = _seat(sheet, int(node), positions, seated, samples)
            seated[node] = True
        if (members := members & ~before.pinned).any() and major.all():
            positions[members] = _close_holes(
                positions[members], sheet.needs[members], samples, area
            )
    positions = make_room(sheet, positions, before.pinned)

    # In a crowd the unlabelled nodes flow around the labels.
    for cell, (samples, _) in enumerate(grounds):
        lost = (cells == cell) & ~major & ~before.pinned & (moving | ~at_home)
        if lost.any():
            clear = uncovered(samples, positions[major], half[major], lost.sum())
            positions[lost] = spread(positions[lost], sheet.needs[lost], clear, on_samples=True)
    return positions


def make_room(sheet: Sheet, positions: np.ndarray, pinned: np.ndarray) -> np.ndarray:
    """The nearest places at which no labels overlap and no themes interlock."""
    rows, positions = sheet.major, positions.copy()
    half, cells, fixed = sheet.half[rows], sheet.cells[rows], pinned[rows]
    parted = part_themes(positions[rows], half, cells, fixed, sheet.page, 0.6 * sheet.gap)
    positions[rows] = separate(parted, half, cells, 0.3 * sheet.gap, fixed)
    return positions


def _at_home(cells: np.ndarray, before: Before) -> np.ndarray:
    """The nodes that come from the old theme which gave their new one most of its nodes."""
    known = ~np.isnan(before.places) & ~before.pinned
    at_home = np.zeros(len(cells), bool)
    for cell in np.unique(cells[known]):
        members = known & (cells == cell)
        origins, counts = np.unique(before.themes[members], return_counts=True)
        at_home |= members & (before.themes == origins[counts.argmax()])
    return at_home


def _centres(sheet: Sheet, places: np.ndarray, at_home: np.ndarray) -> np.ndarray:
    """Where each theme was. A new one starts in the emptiest spot near those that it links."""
    cells, count = sheet.cells, len(sheet.shares)
    held = np.bincount(cells[at_home], minlength=count)
    centres = sum_by_node(cells[at_home], places[at_home], count) / np.maximum(held, 1)
    samples = page_samples(0.85 * sheet.page, 300)
    taken = places[at_home & sheet.major]
    for cell in np.flatnonzero(held == 0):
        known = (cells == cell) & ~np.isnan(places)
        partners = sheet.both_ways[cells[sheet.both_ways[:, 0]] == cell, 1]
        near = places[known] if known.any() else places[partners[at_home[partners]]]
        merit = np.abs(samples[:, None] - taken).min(axis=1, initial=sheet.page.real)
        if len(near):
            merit -= 0.3 * np.abs(samples - near.mean())
        centres[cell] = samples[merit.argmax()]
        taken = np.append(taken, centres[cell])
    return centres


def _beside_partners(sheet: Sheet, positions: np.ndarray, known: np.ndarray) -> np.ndarray:
    """For each node, the middle of the `known` nodes that it links, or else its own place."""
    node, partner = sheet.both_ways[known[sheet.both_ways[:, 1]]].T
    weights = np.where(sheet.cells[node] == sheet.cells[partner], 1, 0.1)
    total = sum_by_node(node, positions[partner] * weights, len(known)) + 0.01 * positions
    return np.asarray(total / (np.bincount(node, weights, len(known)) + 0.01))


def _seat(
    sheet: Sheet, node: int, positions: np.ndarray, seated: np.ndarray, samples: np.ndarray
) -> complex:
    """The spot of its theme's ground where a node has room and is near those that it links."""
    apart = samples[:, None] - positions[seated]
    room = sheet.half[seated] + sheet.half[node]
    room = room + sheet.gap * (1 + 1j) * (sheet.cells[seated] != sheet.cells[node])
    clearance = np.maximum(np.abs(apart.real) - room.real, np.abs(apart.imag) - room.imag)
    merit = clearance.min(axis=1, initial=12.0)
    box = sheet.half[node]
    merit -= np.maximum(np.abs(samples.real) + box.real - (sheet.page.real - sheet.gap) / 2, 0)
    merit -= np.maximum(np.abs(samples.imag) + box.imag - (sheet.page.imag - sheet.gap) / 2, 0)
    wish = _beside_partners(sheet, positions, seated)[node]
    return complex(samples[(merit - _LINK_PULL * np.abs(samples - wish)).argmax()])


def _close_holes(
    positions: np.ndarray, needs: np.ndarray, samples: np.ndarray, area: float
) -> np.ndarray:
    """Deal the ground out by need; a node far from the middle of its patch moves towards it."""
    squares = np.abs(samples[:, None] - positions) ** 2
    powers = np.zeros(len(positions))
    for _ in range(25):
        nearest = (squares - powers).argmin(axis=1)
        held = np.bincount(nearest, minlength=len(positions))
        powers += 0.25 * area * (needs / needs.sum() - held / len(samples))
    off = sum_by_node(nearest, samples - positions[nearest], len(held)) / np.maximum(held, 1)
    slack = _SLACK * np.sqrt(area / len(positions))
    return np.asarray(positions + off * (1 - slack / np.maximum(np.abs(off), slack)))
