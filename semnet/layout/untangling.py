"""Shorten the links inside each community's cell, and keep them from crossing.

Nodes swap places by tabu search (Glover 1989). Places are complex (x + iy).
"""

import numpy as np

_MAX_UNTANGLED = 30  # the work grows with the fourth power of a community's size
_MAX_LINKS = 70
_LOOKUPS = 1_500_000  # for one community
# What `untangle` charges for two links that cross, a link through a box, the length of a link to
# another cell, and a box in a place that was sized for another.
_CROSSING, _THROUGH, _BRIDGE, _MISFIT = 1.1, 2.0, 0.25, 1.0


def untangle(
    positions: np.ndarray,
    half: np.ndarray,
    cells: np.ndarray,
    links: np.ndarray,
    weights: np.ndarray,
    outward: np.ndarray | float = 1.0,
) -> np.ndarray:
    """The same places, reassigned to the nodes inside each cell. `half` is each box's half size.

    `outward` is how much each link counts if it leaves its cell.
    """
    positions = positions.copy()
    both_ways = np.vstack([links, links[:, ::-1]])
    pulls = _BRIDGE * np.tile(outward * np.ones(len(links)), 2)
    for cell in np.unique(cells):
        member = cells == cell
        inner = np.flatnonzero(member[links].all(axis=1))
        if not 3 <= member.sum() <= _MAX_UNTANGLED:
            continue
        inner = inner[np.argsort(-weights[inner], kind="stable")[:_MAX_LINKS]]
        number, places = np.cumsum(member) - 1, positions[member]
        apart = np.abs(places[:, None] - places)
        spacing = np.sort(apart, axis=1)[:, 1].mean() + 1e-9

        # A place costs less if it is near the linked nodes of other cells, and fits the box.
        leaving = member[both_ways[:, 0]] & ~member[both_ways[:, 1]]
        bridges = both_ways[leaving]
        place_costs = _MISFIT * (np.abs(half[member][:, None] - half[member]) / spacing) ** 2
        distances = np.abs(positions[bridges[:, 1], None] - places) / spacing
        np.add.at(place_costs, number[bridges[:, 0]], pulls[leaving, None] * distances)

        costs = (apart / spacing) ** 1.5 / 2, _THROUGH * _box_crossings(places, half[member])
        assigned = _tabu_search(
            number[links[inner]], weights[inner], place_costs, *costs, _crossings(places)
        )
        positions[member] = places[assigned]
    return positions


def all_swaps(count: int) -> np.ndarray:
    """The numbers below `count` in order, and then a row for each swap of two of them."""
    first, second = np.triu_indices(count, 1)
    swaps = np.tile(np.arange(count), (len(first) + 1, 1))
    rows = np.arange(1, len(swaps))
    swaps[rows, first], swaps[rows, second] = second, first
    return swaps


def nearest_on_segment(points: np.ndarray, start: np.ndarray, end: np.ndarray) -> np.ndarray:
    """How far along each segment, from 0 to 1, its point comes closest."""
    span = end - start
    along = ((points - start) * span.conj()).real / (span.real**2 + span.imag**2 + 1e-9)
    return np.asarray(np.clip(along, 0, 1))


def _box_crossings(places: np.ndarray, half: np.ndarray) -> np.ndarray:
    """For the line between any two places, how much it runs through the boxes at others."""
    start, end = places[:, None, None], places[None, :, None]
    along = nearest_on_segment(places, start, end)
    miss = start + along * (end - start) - places
    closeness = np.hypot(miss.real / half.real, miss.imag / half.imag)
    between = (along > 0.01) & (along < 0.99)
    return np.asarray((np.clip(1.2 - closeness, 0, 1) * between).sum(axis=2))


def _crossings(places: np.ndarray) -> np.ndarray:
    """Whether line (a, b) crosses line (c, d), at row a * n + b and column c * n + d."""
    start, end = places[:, None, None], places[None, :, None]
    area = ((end - start).conj() * (places - start)).imag
    side = (np.sign(area) * (np.abs(area) > 1e-6)).astype(np.int8).reshape(-1, len(places))
    splits = (side[:, :, None] * side[:, None, :] < 0).reshape(len(side), -1)
    return np.asarray(splits & splits.T)


def _tabu_search(
    links: np.ndarray,
    weights: np.ndarray,
    place_costs: np.ndarray,
    lengths: np.ndarray,
    box_crossings: np.ndarray,
    crossings: np.ndarray,
) -> np.ndarray:
    """The place of each node, by tabu search over swaps of two."""
    count = len(place_costs)
    nodes = np.arange(count)
    swaps = all_swaps(count)
    one, other = np.triu_indices(len(links), 1)
    steps = int(np.clip(_LOOKUPS / (len(swaps) * (len(one) + 1)), 6, 3 * count))

    assigned, best, lowest = nodes, nodes, np.inf
    tabu_until = np.zeros(len(swaps))
    tabu_until[0] = np.inf
    for step in range(steps):
        trials = assigned[swaps]
        lines = trials[:, links[:, 0]] * count + trials[:, links[:, 1]]
        cost = (lengths.take(lines) * weights + box_crossings.take(lines)).sum(axis=1)
        cost += place_costs[nodes, trials].sum(axis=1)
        crossed = crossings.take((lines * count**2)[:, one] + lines[:, other])
        cost += _CROSSING * np.count_nonzero(crossed, axis=1)
        cost = cost.round(6)
        if cost.min() < lowest:
            best, lowest = trials[cost.argmin()], cost.min()
        choice = np.where(tabu_until > step, np.inf, cost).argmin()
        assigned, tabu_until[choice] = trials[choice], step + count
    return best
