"""Which pairs become edges."""

from dataclasses import dataclass

import numpy as np

from semnet.counting.measures import significant
from semnet.counting.pairs import PairTable
from semnet.network.choice import Counted
from semnet.network.links import Links
from semnet.options.network import EdgeOptions
from semnet.refusals import Refusal
from semnet.text.tokens import Booleans, Integers
from semnet.translation import amount, say


@dataclass(frozen=True)
class Roles:
    """The terms, by their places in the pair table, that pruning treats apart."""

    centre: int | None = None
    """Its links stay whatever `links_per_node` says, and are the last that `edges` removes."""
    shared: tuple[int, ...] = ()
    """These go with everything, so they are the last choice of the other terms."""
    staying: tuple[int, ...] = ()
    """These are nodes even without a link."""
    needs_an_edge: bool = True
    """The user's own terms are worth counting by group even if none of them meet."""


def select_edges(counted: Counted, options: EdgeOptions, roles: Roles) -> Links:
    """The pruned network."""
    table, centre = counted.table, roles.centre
    links = pruned(table, options, roles)
    if centre is not None and centre not in (*table.source[links.rows], *table.target[links.rows]):
        its_pairs = table.take((table.source == centre) | (table.target == centre))
        word = counted.terms["id"].iloc[centre]
        raise Refusal("lone_centre", word=word, cause=_why_no_edges(its_pairs, options))
    if roles.needs_an_edge and not len(links.rows):
        raise Refusal("no_edges", cause=_why_no_edges(table, options))
    return links


def pruned(table: PairTable, options: EdgeOptions, roles: Roles) -> Links:
    """The pairs that become edges, best first. There may be none."""
    rows = np.flatnonzero((table.count >= options.min_count) & (table.source != table.target))
    pairs = table.take(rows)
    weights = significant(pairs.scores(options.measure))
    passing = np.isfinite(weights) & (weights > 0)
    if options.min_score is not None:
        passing &= weights >= options.min_score
    rows, weights = rows[passing], weights[passing]

    # The sort is stable and rows are in the order of their terms, which settles the last ties.
    order = np.lexsort((-pairs.count[passing].astype(np.int64), -weights))
    rows, weights = rows[order], weights[order]
    source, target = table.source[rows], table.target[rows]
    central = np.zeros(len(rows), dtype=bool)
    if roles.centre is not None:
        central = (source == roles.centre) | (target == roles.centre)

    kept = np.arange(len(rows))
    if options.links_per_node:
        shared = np.zeros(len(table.first_totals), bool)
        shared[list(roles.shared)] = True
        kept = kept[central | _among_best(source, target, options.links_per_node, shared)]
    if options.edges:
        kept = np.sort(kept[np.argsort(~central[kept], kind="stable")[: options.edges]])
    return Links.from_rows(table, rows[kept], weights[kept], roles.staying)


def _among_best(source: Integers, target: Integers, most: int, shared: Booleans) -> Booleans:
    """For links listed best first, whether each is among the `most` best of either end.

    A term that is not `shared` chooses one that is only where it has no other.
    """
    ends = np.column_stack((source, target)).ravel()
    last_resort = shared[np.column_stack((target, source)).ravel()] & ~shared[ends]
    keys = 2 * ends + last_resort
    # NumPy sorts 16-bit integers by radix, several times faster than wider ones.
    order = np.argsort(keys.astype(np.min_scalar_type(keys.max(initial=0))), kind="stable")
    links = np.bincount(ends.astype(np.intp))
    place = np.arange(len(ends)) - np.repeat(np.cumsum(links) - links, links)
    best = np.zeros(len(source), dtype=bool)
    best[order[place < np.where(last_resort[order], 1, most)] // 2] = True
    return best


def _why_no_edges(table: PairTable, options: EdgeOptions) -> Refusal:
    """The filter that left none of these pairs."""
    if not len(table):
        return Refusal("no_pairs")
    if table.total == 1 and not table.ordered:
        return Refusal("one_unit")
    highest = int(table.count.max())
    if highest < options.min_count:
        times = say("once") if highest == 1 else amount(highest, "time")
        return Refusal("pairs_too_rare", times=times, highest=highest, options=options)
    scores = table.take(table.count >= options.min_count).scores(options.measure)
    best = scores[np.isfinite(scores)].max(initial=0)
    return Refusal(
        "scores_too_low" if best > 0 else "no_positive_score", best=best, options=options
    )
