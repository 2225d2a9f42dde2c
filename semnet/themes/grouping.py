"""Groups of like units, and those of them that rest on near-identical texts.

The groups are the consensus of many quick clusterings of the units' nearest-neighbour graph, after
Lancichinetti and Fortunato (2012).
"""

from dataclasses import dataclass
from functools import cached_property
from itertools import chain

import numpy as np
from scipy.sparse import coo_array, csr_array, triu

from semnet.batches.local import in_parallel
from semnet.counting.measures import Floats
from semnet.network.edges import Edges, as_igraph
from semnet.options.network import ThemeOptions
from semnet.progress import progress
from semnet.text.hashes import Hashes
from semnet.text.tokens import Booleans, Integers
from semnet.themes import likeness
from semnet.themes.coherence import components
from semnet.themes.communities import find_communities, seeded_igraph
from semnet.themes.likeness import NO_THEME, Units, members

DIVISIONS = 20
DRAWN_SHARE = 0.9
"""Each division of the consensus sees this share of the units."""
PATCHES = 64
"""A division first assigns the units to this many seeds, which makes it quick and steady."""
SPREADING_STEPS = 3
REASSIGNING_ROUNDS = 3
LEAST_AGREEMENT = 0.25
"""Neighbours that a smaller share of the divisions puts together are no longer linked."""
FEWEST_FOR_THREADS = 400
"""With fewer units, threads would mostly wait for the interpreter."""
DIVISIONS_AT_ONCE = 5
"""So many are refined in one product. It is fixed, so that --jobs can change no rounding."""
COPY_LIKENESS, COPY_TERMS = 0.8, 5
"""Passages are near-identical if they have this share and this number of their terms in common."""


def scrambled(hashes: Hashes, salt: int) -> Hashes:
    """Numbers that look random, and depend only on each hash and the salt (SplitMix64)."""
    mixed = hashes + np.uint64((salt + 1) * 0x9E3779B97F4A7C15 % 2**64)
    for shift, factor in ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB)):
        mixed = (mixed ^ mixed >> np.uint64(shift)) * np.uint64(factor)
    return mixed ^ mixed >> np.uint64(31)


@dataclass(frozen=True)
class UnitGraph(Units):
    """Units, each linked to those most like it."""

    hashes: Hashes
    """Of each unit's text. Draws come from these, so they stay as they are when a term goes."""
    nearest: csr_array
    jobs: int = 1

    @classmethod
    def linking(cls, units: Units, hashes: Hashes, jobs: int = 1) -> "UnitGraph":
        jobs = jobs if len(hashes) >= FEWEST_FOR_THREADS else 1
        nearest = likeness.nearest_units(units, jobs)
        return cls(units.vectors, units.embeddings, units.share, hashes, nearest, jobs)

    @cached_property
    def links(self) -> csr_array:
        return likeness.neighbour_graph(self.nearest)

    @cached_property
    def pairs(self) -> coo_array:
        return triu(self.links, 1, format="coo")


@dataclass(frozen=True)
class Division:
    drawn: Booleans
    group: Integers
    """Of every unit, drawn or not."""


def divide_often(
    units: UnitGraph, share: float, resolution: float, seed: int, numbers: range, label: str
) -> list[Division]:
    """For each number, group a share of the units, and give the others to the nearest group."""

    def divide(some: range) -> list[Division]:
        rough = [_rough_division(units, share, resolution, seed, number) for number in some]
        drawn, groups = (
            np.array([one.drawn for one in rough]),
            np.array([one.group for one in rough]),
        )
        return list(
            map(Division, drawn, likeness.reassign(units, groups, drawn, REASSIGNING_ROUNDS))
        )

    lots = (
        numbers[at : at + DIVISIONS_AT_ONCE] for at in range(0, len(numbers), DIVISIONS_AT_ONCE)
    )
    divisions = chain.from_iterable(in_parallel(divide, lots, units.jobs))
    return list(progress(divisions, label, True, len(numbers)))


def _rough_division(
    units: UnitGraph, share: float, resolution: float, seed: int, number: int
) -> Division:
    """Gather the drawn units into patches, and cluster those."""
    order = np.argsort(scrambled(scrambled(units.hashes, seed), number), kind="stable")
    order = order[: round(share * len(order))]
    drawn = np.zeros(len(units.hashes), bool)
    drawn[order] = True
    count = min(PATCHES, len(order))
    patch = _patches(units.links, order[:count], drawn)

    pairs, side = units.pairs, count + 1
    cells = np.bincount(patch[pairs.row] * side + patch[pairs.col], pairs.data, side * side)
    between = cells.reshape(side, side)[:count, :count]
    between = between + between.T
    strength = between.sum(axis=1)
    source, target = np.nonzero(np.triu(between, 1))
    graph = as_igraph(count, source, target)
    with seeded_igraph(seed + number):
        # This is modularity, with each patch's inner links counted in its strength.
        found = graph.community_leiden(
            "CPM",
            between[source, target].tolist(),
            resolution=resolution / max(strength.sum(), 1e-9),
            node_weights=strength.tolist(),
        )
    return Division(drawn, np.array([*found.membership, NO_THEME])[patch])


def _patches(links: csr_array, origins: Integers, drawn: Booleans) -> Integers:
    """The origin whose short walks most often reach each unit, or len(origins) for none."""
    reach = links[origins].T.toarray(order="C")
    rows = np.flatnonzero(drawn)
    from_drawn = links[rows].T
    for _ in range(SPREADING_STEPS):
        reach = from_drawn @ reach[rows]
    reach /= np.maximum(reach.sum(axis=0), 1e-9)
    best = likeness.best_groups(reach)
    return np.where(drawn & (best != NO_THEME), best, len(origins))


def consensus(
    units: UnitGraph, divisions: list[Division], options: ThemeOptions, seed: int
) -> Integers:
    """The communities of the graph, once each link is weighed by how often its ends agree."""
    pairs = units.pairs
    agreement = np.zeros(pairs.nnz)
    for division in divisions:
        first = division.group[pairs.row]
        agreement += (first == division.group[pairs.col]) & (first != NO_THEME)
    agreement /= len(divisions)
    stays = agreement >= LEAST_AGREEMENT
    size = len(units.hashes)
    weight = (pairs.data * agreement)[stays]
    links = Edges(np.arange(size), pairs.row[stays], pairs.col[stays], weight, False)
    group = find_communities(links, options, seed, attempts=1) * stays.any() - 1
    [group] = likeness.reassign(units, group[None], np.ones((1, size), bool), REASSIGNING_ROUNDS)
    return likeness.without_small(group)


def find_groups(units: UnitGraph, options: ThemeOptions, seed: int, times: int) -> Integers:
    """Each unit's group, from 0, or NO_THEME."""
    numbers, label = range(times), "Finding themes"
    divisions = divide_often(units, DRAWN_SHARE, options.resolution, seed, numbers, label)
    return consensus(units, divisions, options, seed)


def families(units: UnitGraph, presence: csr_array) -> Integers:
    """For each passage, a number that it shares with its near-identical ones."""
    pairs, lengths = units.nearest.tocoo(), np.diff(presence.indptr).astype(np.float64)
    close = pairs.data >= COPY_LIKENESS**2
    first, second = pairs.row[close], pairs.col[close]
    # Texts that only mean the same are no copies.
    close = units.vectors[first].multiply(units.vectors[second]).sum(axis=1) >= COPY_LIKENESS
    first, second = first[close], second[close]
    common = presence[first].multiply(presence[second]).sum(axis=1)
    least = np.maximum(COPY_TERMS, COPY_LIKENESS * np.sqrt(lengths[first] * lengths[second]))
    return components(len(lengths), first[common >= least], second[common >= least])


def rests_on_copies(units: UnitGraph, family: Integers, group: Integers) -> Booleans:
    """By group, whether most of its members' likeness is that of near-identical passages."""
    inside = csr_array(members(group).T)
    by_family = inside @ csr_array((np.ones(len(family)), (np.arange(len(family)), family)))
    sizes = inside.sum(axis=1)
    among_copies = by_family.power(2).sum(axis=1) - sizes
    return 2 * among_copies > np.maximum((inside @ units.vectors).power(2).sum(axis=1) - sizes, 0)


def original_share(family: Integers, presence: csr_array) -> Floats:
    """By term, the share of its passages that remains when each family counts once."""
    holders = presence.sum(axis=0)
    distinct = presence.T @ (1 / np.bincount(family)[family])
    return np.divide(distinct, holders, out=np.ones(len(holders)), where=holders > 0)
