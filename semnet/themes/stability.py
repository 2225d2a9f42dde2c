"""How much of a network survives a bootstrap of its text, after Hennig (2007)."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

import numpy as np
from scipy.sparse import csr_array, vstack

from semnet.counting.measures import Floats
from semnet.counting.pairs import PairTable, UnitTable
from semnet.counting.tally import Tally
from semnet.network.edges import Edges, pagerank
from semnet.network.pruning import Roles, all_links, passing
from semnet.options.network import EdgeOptions, StabilityOptions, ThemeOptions
from semnet.progress import progress
from semnet.text.tokens import Integers
from semnet.themes.communities import attempts_for, find_communities, without_centre
from semnet.themes.strategic import callon_of_resample

RESAMPLES_OF_A_SHUFFLE = 10
_CELLS_AT_ONCE = 4_000_000


@dataclass(frozen=True)
class Stability:
    """By edge (`support`), by community, and by node (the rest)."""

    support: Floats
    communities: Floats
    nodes: Floats
    rank_low: Floats
    rank_high: Floats
    chance: float | Floats = np.nan
    """The highest stability that is reached when the corpus is shuffled, for all or for each."""
    places: Floats | None = None
    """Each resample's strategic diagram, as `callon` gives it."""

    @classmethod
    def unmeasured(cls, edges: Edges, community: Integers) -> "Stability":
        sizes = len(edges.weight), community.max(), edges.size
        by_edge, by_theme, by_node = (np.full(size, np.nan) for size in sizes)
        return cls(by_edge, by_theme, by_node, by_node, by_node)


@dataclass(frozen=True)
class Method:
    """How a table of pairs becomes a network, and that network's communities if it has any."""

    pruning: EdgeOptions
    roles: Roles
    clustering: ThemeOptions | None
    seed: int

    def communities(self, links: Edges) -> Integers:
        assert self.clustering is not None
        attempts = attempts_for(links, 2)
        found = find_communities(links, self.clustering, self.seed, attempts, by_association=True)
        return without_centre(found, links, self.roles.centre)


def measure_stability(
    units: UnitTable,
    links: Edges,
    community: Integers,
    method: Method,
    options: StabilityOptions,
    quiet: bool = True,
) -> Stability:
    """Compare the network with those of resampled units."""
    tables = _resample(units, options.resamples, method.seed)
    shown = progress(tables, "Resampling", quiet, options.resamples)
    found = compare_resamples(shown, units.table, links, community, method)
    if method.clustering is None or not options.shuffles:
        return found
    if community.max() == 1:
        # A community that holds everything comes back whatever the text.
        return replace(found, chance=1.0)
    generator = np.random.default_rng(method.seed)
    reached = [_by_chance(units.table, method, generator) for _ in range(options.shuffles)]
    return replace(found, chance=max(reached))


def compare_resamples(
    tables: Iterable[PairTable], whole: PairTable, links: Edges, community: Integers, method: Method
) -> Stability:
    term_count = len(whole.first_totals)
    kept, ranks = np.zeros(len(whole), dtype=np.int32), []
    jaccard, stayed = np.zeros(community.max()), np.zeros(links.size)
    of_term, places = np.full(term_count, -1), []
    of_term[links.terms], generator = community, np.random.default_rng(method.seed)
    for table in tables:
        places.append(callon_of_resample(table, of_term, community.max(), generator))
        new = Edges.from_rows(table, *passing(table, method.pruning), method.roles.staying)
        kept[new.rows] += 1
        if method.clustering is not None:
            found = np.zeros(term_count, dtype=np.int64)
            if len(new.rows):
                found[new.terms] = method.communities(new)
            overlap, match = best_matches(community, found[links.terms])
            jaccard += overlap
            stayed += found[links.terms] == np.append(0, match)[community]

        importance = np.zeros(term_count)
        importance[new.terms] = pagerank(new, tolerance=1e-6)
        negated = -importance[links.terms]
        rank = np.searchsorted(np.sort(negated), negated) + 1
        ranks.append(rank.astype(np.min_scalar_type(term_count + 1)))
    return Stability(
        support=(kept[links.rows] / len(ranks)).round(4),
        communities=(jaccard / len(ranks)).round(4),
        nodes=(stayed / len(ranks)).round(4),
        rank_low=np.quantile(ranks, 0.025, axis=0, method="lower").astype(np.float64),
        rank_high=np.quantile(ranks, 0.975, axis=0, method="higher").astype(np.float64),
        places=np.array(places),
    )


def _by_chance(table: PairTable, method: Method, generator: np.random.Generator) -> float:
    """The best stability among as many pairs, whose ends have been dealt out anew."""
    size, totals = len(table.first_totals), (table.first_totals, table.second_totals)
    shares = [side / side.sum() for side in totals]
    meetings = float(table.first_totals.sum()) * float(table.second_totals.sum()) / table.total
    by_first = generator.multinomial(round(meetings / (2 - table.ordered)), shares[0])
    # One row of counts at a time, so that the work is bounded by the pairs and not by the text.
    rows = [csr_array(generator.multinomial(count, shares[1])[None]) for count in by_first]
    cells = vstack(rows, format="coo")
    first, second = cells.row.astype(np.int64), cells.col.astype(np.int64)
    if not table.ordered:
        first, second = np.minimum(first, second), np.maximum(first, second)
    pairs = Tally.summed((first * size + second)[first != second], cells.data[first != second])
    source, target = np.divmod(pairs.keys, size)
    most = np.minimum(totals[0][source], totals[1][target])

    def with_counts(counts: Integers) -> PairTable:
        count = np.minimum(counts, most)
        return replace(table, source=source, target=target, count=count, distances=None)

    noise = with_counts(pairs.counts)
    tables = (with_counts(generator.poisson(noise.count)) for _ in range(RESAMPLES_OF_A_SHUFFLE))
    return best_stability(noise, all_links(noise, method.pruning, method.roles), tables, method)


def best_stability(
    whole: PairTable, links: Edges, resampled: Iterable[PairTable], method: Method
) -> float:
    """That of the most stable of the links' communities."""
    if not len(links.rows):
        return 0.0
    tested = compare_resamples(resampled, whole, links, method.communities(links), method)
    return float(tested.communities.max(initial=0))


def best_matches(community: Integers, other: Integers) -> tuple[Floats, Integers]:
    """For communities 1, 2, ...: the highest Jaccard index with one of `other`, and which.

    Both are by node. In `other`, 0 is a node that has lost its links; no match at all is -1.
    """
    sizes, other_sizes = np.bincount(community), np.bincount(other)
    keys, shared = np.unique(
        (community * len(other_sizes) + other)[(other > 0) & (community > 0)], return_counts=True
    )
    ours, theirs = np.divmod(keys, len(other_sizes))
    index = shared / (sizes[ours] + other_sizes[theirs] - shared)
    order = np.lexsort((-index, ours))
    best = order[np.unique(ours[order], return_index=True)[1]]
    jaccard, match = np.zeros(len(sizes) - 1), np.full(len(sizes) - 1, -1)
    jaccard[ours[best] - 1], match[ours[best] - 1] = index[best], theirs[best]
    return jaccard, match


def _resample(units: UnitTable, resamples: int, seed: int) -> Iterator[PairTable]:
    """The pair tables of units drawn with replacement.

    A pair seen once passes `min_count` when its unit is drawn twice. That is meant: were such
    pairs kept out, nothing could rival the links of a sparse network, and noise would look stable.
    """
    generator = np.random.default_rng(seed)
    size = len(units.totals)
    by_unit = (units.counts, units.first_totals, units.second_totals)
    matrices = [matrix.astype(np.int64, copy=False).T for matrix in by_unit]
    at_once = max(1, min(20, _CELLS_AT_ONCE // max(size, len(units.table))))
    for start in range(0, resamples, at_once):
        draws = range(min(at_once, resamples - start))
        drawn = [np.bincount(generator.integers(size, size=size), minlength=size) for _ in draws]
        times = np.column_stack(drawn)
        counts, first, second = (np.ascontiguousarray((matrix @ times).T) for matrix in matrices)
        totals = units.totals.astype(np.int64) @ times
        for draw in draws:
            yield replace(
                units.table,
                count=counts[draw],
                first_totals=first[draw],
                second_totals=second[draw],
                total=int(totals[draw]),
                distances=None,
            )
