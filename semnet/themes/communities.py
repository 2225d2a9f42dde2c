"""Seeded community detection: Leiden (Traag et al. 2019), Louvain, walktrap or Infomap."""

import random
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from operator import itemgetter

import igraph
import numpy as np

from semnet.counting.measures import Floats, significant
from semnet.errors import SemnetError
from semnet.messages import say
from semnet.network.edges import Edges
from semnet.options.network import ThemeOptions
from semnet.text.tokens import Integers

MAX_WALKTRAP_NODES = 5_000
_LINKS_OF_ALL_ATTEMPTS = 200_000

_generator_in_use = threading.RLock()


@contextmanager
def seeded_igraph(seed: int) -> Iterator[None]:
    """Give igraph a generator of its own, and afterwards its default, which is `random`."""
    with _generator_in_use:
        igraph.set_random_number_generator(random.Random(seed))
        try:
            yield
        finally:
            igraph.set_random_number_generator(random)


def without_centre(community: Integers, links: Edges, centre: int | None) -> Integers:
    """The word of --around belongs to no theme. Lone terms join the one that it leaves."""
    is_centre = links.terms == centre
    if not community[is_centre].any():
        return community
    is_alone = (np.bincount(community)[community] == 1) & (community > 0)
    community = np.where(is_alone, community[is_centre], community) * ~is_centre
    order = np.argsort(-np.bincount(community)[1:], kind="stable")
    return np.asarray(np.append(0, np.argsort(order) + 1)[community])


def find_communities(
    links: Edges, options: ThemeOptions, seed: int, attempts: int = 10, by_association: bool = False
) -> Integers:
    """Each node's community, from 1, largest first, or 0 without a link. Direction plays no part.

    Where there is no link at all, each node is a community. The randomised methods keep the
    best of several `attempts`. `by_association` is VOSviewer's clustering (Waltman et al. 2010).
    """
    if not len(links.weight):
        return np.arange(1, links.size + 1)
    plain = links.undirected
    weights = association_strength(plain) if by_association else plain.weight
    with seeded_igraph(seed):
        found = _cluster(plain.igraph, weights.tolist(), options, attempts, by_association)
    _, first_member, group, sizes = np.unique(
        found, return_index=True, return_inverse=True, return_counts=True
    )
    inside = group[plain.source] == group[plain.target]
    weight = np.bincount(group[plain.source[inside]], plain.weight[inside], len(sizes))
    linked = np.bincount(np.append(plain.source, plain.target), minlength=links.size) > 0
    # Nodes without links come last, so that they leave no gap in the numbers.
    order = np.lexsort((first_member, -weight, -sizes, ~linked[first_member]))
    number = np.argsort(order) + 1
    return np.where(linked, number[group], 0)


def association_strength(links: Edges) -> Floats:
    """Each link's count, over what the total link strengths of its ends lead one to expect."""
    totals = np.bincount(np.append(links.source, links.target), np.tile(links.count, 2))
    return significant(links.count * totals.sum() / (totals[links.source] * totals[links.target]))


def attempts_for(links: Edges, most: int = 10) -> int:
    """Fewer in a large network, where each takes long and they differ little."""
    return int(np.clip(_LINKS_OF_ALL_ATTEMPTS // max(len(links.weight), 1), 1, most))


def modularity(links: Edges, community: Integers) -> float:
    """Newman's weighted modularity, without direction and at resolution 1."""
    if not len(links.weight):
        return 0.0
    plain = links.undirected
    return round(plain.igraph.modularity(community.tolist(), plain.weight.tolist()), 10) + 0.0


def adjusted_rand(one: Integers, other: Integers) -> float:
    """Hubert and Arabie's index: 1 for the same partition, and about 0 for unrelated ones."""
    if len(one) < 2:
        return np.nan

    def pairs(labels: Integers) -> int:
        sizes = np.unique(labels, return_counts=True)[1]
        return int((sizes * (sizes - 1)).sum()) // 2

    both, first, second = pairs(one * (other.max() + 1) + other), pairs(one), pairs(other)
    if both == first == second:
        return 1.0
    expected = first * second / (len(one) * (len(one) - 1) / 2)
    return (both - expected) / ((first + second) / 2 - expected)


def _cluster(
    graph: igraph.Graph,
    weights: list[float],
    options: ThemeOptions,
    attempts: int,
    by_association: bool,
) -> list[int]:
    if options.communities == "infomap":
        return graph.community_infomap(weights, trials=attempts).membership

    def attempt() -> tuple[float, list[int]]:
        if options.communities == "louvain":
            found = graph.community_multilevel(weights, resolution=options.resolution)
        else:
            # "Until nothing changes" can cycle for ever between partitions of equal quality.
            objective = "CPM" if by_association else "modularity"
            found = graph.community_leiden(
                objective, weights, resolution=options.resolution, n_iterations=3
            )
            if by_association:
                return round(found.quality, 10), found.membership
        quality = graph.modularity(found.membership, weights, options.resolution)
        return round(quality, 10), found.membership

    if options.communities != "walktrap":
        return max((attempt() for _ in range(attempts)), key=itemgetter(0))[1]
    if graph.vcount() > MAX_WALKTRAP_NODES:
        raise SemnetError(
            say(
                "{--communities:walktrap} takes at most {most:,} nodes, and this network has "
                "{nodes:,}. Use {--communities:leiden}, or fewer {--nodes}.",
                nodes=graph.vcount(),
                most=MAX_WALKTRAP_NODES,
            )
        )
    return graph.community_walktrap(weights).as_clustering().membership
