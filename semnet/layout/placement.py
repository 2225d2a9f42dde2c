"""Where nodes go: a classical layout, then fitted to a page so that it can be read.

The chosen algorithm decides which communities are neighbours and how their nodes lie. Each
community then gets a part of the page to itself, in which its nodes move apart by their boxes.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from semnet.layout.forces import ALGORITHMS, sum_by_node
from semnet.layout.spacing import relax, separate, uncovered
from semnet.layout.territories import divide_page, spread
from semnet.layout.untangling import untangle

MAX_TERRITORIES = 60  # the smallest communities beyond these share one
_COHESION = 6.0  # how much harder a link pulls inside a community


@dataclass(frozen=True)
class Sheet:
    """What is to be placed, on a `page` (width + i height) that is centred on 0.

    `links` holds pairs of node numbers and `weights` how hard they pull. Communities are numbered
    from 0, largest first, and lie `gap` apart. `half` is half the width + i height of each
    node's box. The boxes of `labelled` nodes never overlap, even if the page must grow for it.
    """

    links: np.ndarray
    weights: np.ndarray
    communities: np.ndarray
    half: np.ndarray
    labelled: np.ndarray
    page: complex
    gap: float
    has_centre: bool = False
    """Whether the first community is the terms that all share, around which the others lie."""

    @cached_property
    def cells(self) -> np.ndarray:
        """The cell of the page that each node belongs in: one for each community."""
        return np.minimum(self.communities, MAX_TERRITORIES - 1)

    @cached_property
    def kept_apart(self) -> np.ndarray:
        """The nodes that may not overlap: all or, if most have no label, the labelled ones."""
        return np.asarray(self.labelled | (self.labelled.mean() >= 0.5))

    @cached_property
    def both_ways(self) -> np.ndarray:
        """Each link in both directions."""
        return np.vstack([self.links, self.links[:, ::-1]])

    @cached_property
    def box_areas(self) -> np.ndarray:
        """The area that each node needs."""
        margin = np.where(self.labelled, 7.0, 1.0)
        return np.asarray(4 * (self.half.real + margin) * (self.half.imag + margin))

    @cached_property
    def shares(self) -> np.ndarray:
        """Each cell's share of the page."""
        box_areas, page = self.box_areas, self.page
        inner = np.bincount(self.cells, box_areas) / box_areas.sum() * page.real * page.imag * 0.6
        np.maximum.at(inner, self.cells, 0.6 * (2 * self.half.real) ** 2)  # the longest label
        outer = (np.sqrt(inner) + self.gap) ** 2
        return np.asarray(outer / outer.sum())

    def margin(self, members: np.ndarray, area: float) -> float:
        """The margin around each of these boxes at which they fill the area."""
        half = self.half[members]
        count, sides = len(half), (half.real + half.imag).sum()
        spare = area * 1.25 / 4 - (half.real * half.imag).sum()
        return float(max(4, (np.sqrt(max(sides**2 + 4 * count * spare, 0)) - sides) / (2 * count)))

    def links_among(self, rows: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The links between these nodes, numbered among them, and their weights."""
        kept = rows[self.links].all(axis=1)
        return (np.cumsum(rows) - 1)[self.links[kept]], self.weights[kept]


def place_nodes(sheet: Sheet, layout: str, seed: int) -> np.ndarray:
    """The place of each node, as x + iy."""
    rng = np.random.default_rng(seed)
    links, weights, communities = sheet.links, sheet.weights, sheet.communities
    half, cells, labelled, box_areas = sheet.half, sheet.cells, sheet.labelled, sheet.box_areas
    if len(half) < 2:
        return np.zeros(len(half), complex)
    inside = communities[links[:, 0]] == communities[links[:, 1]]
    start = _scatter(communities.max() + 1, rng)[communities] + 0.3 * _scatter(len(half), rng)
    free = ALGORITHMS[layout](start, links, weights * np.where(inside, _COHESION, 1) / 2, rng)

    count = len(sheet.shares)
    centres = sum_by_node(cells, free - free.mean(), count) / np.bincount(cells)
    link_counts = np.zeros((count, count))
    np.add.at(link_counts, tuple(cells[links[~inside]].T), 1)
    walls, rotation = divide_page(
        centres, sheet.shares, link_counts, sheet.page, sheet.gap, sheet.has_centre
    )
    grounds = walls.grounds(sheet.page, len(half))
    positions = 0.1 * _scatter(len(half), rng)  # no two nodes start on the very same spot
    margin = np.zeros(len(half))
    for cell, (samples, area) in enumerate(grounds):
        members = cells == cell
        positions[members] += spread(free[members] * rotation, box_areas[members], samples)
        margin[members] = sheet.margin(members, area)

    if sheet.kept_apart.all():
        positions = relax(positions, half, cells, walls, margin, links, weights, final=False)
        # Shared terms have most of their links outside, and should face the strong ones.
        outward = 3 * weights**2 if sheet.has_centre else 1.0
        positions = untangle(positions, half, cells, links, weights, outward)
        positions = relax(positions, half, cells, walls, margin, links, weights, final=True)
        return separate(positions, half, cells, 0.6 * sheet.gap)
    # Most nodes have no label. The labelled ones are moved apart, and the rest fill the gaps.
    boxes = half[labelled], cells[labelled]
    unlinked = links[:0], weights[:0]
    eased = relax(positions[labelled], *boxes, walls, margin[labelled] + 3, *unlinked, final=False)
    positions[labelled] = separate(eased, *boxes, 0.6 * sheet.gap)
    for cell, (samples, _) in enumerate(grounds):
        minor = (cells == cell) & ~labelled
        if minor.any():
            clear = uncovered(samples, positions[labelled], half[labelled], minor.sum())
            positions[minor] = spread(positions[minor], box_areas[minor], clear, on_samples=True)
    return positions


def _scatter(count: int, rng: np.random.Generator) -> np.ndarray:
    return rng.normal(size=count) + 1j * rng.normal(size=count)
