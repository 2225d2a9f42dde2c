"""Which pairs become edges."""

from dataclasses import dataclass

import numpy as np

from semnet.counting.measures import significant
from semnet.counting.pairs import PairTable
from semnet.errors import SemnetError
from semnet.messages import amount, say
from semnet.network.choice import Counted
from semnet.network.edges import Edges
from semnet.options.network import EdgeOptions
from semnet.text.tokens import Booleans, Integers


@dataclass(frozen=True)
class Roles:
    """The terms, by their places in the pair table, that pruning treats apart."""

    centre: int | None = None
    """Its links stay whatever `links_per_node` says, and are the last that `edges` removes."""
    shared: tuple[int, ...] = ()
    """These belong to no theme, so other terms link to them last."""
    staying: tuple[int, ...] = ()
    """These are nodes even without a link."""
    needs_an_edge: bool = True
    """The user's own terms are worth counting by group even if none of them meet."""


def select_edges(counted: Counted, options: EdgeOptions, roles: Roles) -> Edges:
    """The pruned network."""
    table, centre = counted.table, roles.centre
    links = pruned(table, options, roles)
    if centre is not None and centre not in (*table.source[links.rows], *table.target[links.rows]):
        its_pairs = table.take((table.source == centre) | (table.target == centre))
        word = counted.terms["id"].iloc[centre]
        raise SemnetError(
            say(
                "{--around:{word}} has no links: {cause}",
                word=word,
                cause=_why_no_edges(its_pairs, options),
            )
        )
    if roles.needs_an_edge and not len(links.rows):
        raise SemnetError(
            say("The network has no edges: {cause}", cause=_why_no_edges(table, options))
        )
    return links


def pruned(table: PairTable, options: EdgeOptions, roles: Roles) -> Edges:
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
    return Edges.from_rows(table, rows[kept], weights[kept], roles.staying)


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


def _why_no_edges(table: PairTable, options: EdgeOptions) -> str:
    """The filter that left none of these pairs."""
    if not len(table):
        return say(
            "no two of the chosen terms occur together. Try a wider {--window}, more {--nodes}, "
            "or more text."
        )
    if table.total == 1 and not table.ordered:
        return say(
            "the whole input is one window, so every word goes with every other. Try "
            "{--window:sentence}, or {--lines:True} if each line is a document."
        )
    highest = int(table.count.max())
    if highest < options.min_count:
        times = say("once") if highest == 1 else amount(highest, "time")
        return say(
            "no pair occurs more than {times}, and {--min-count} is {options.min_count}. Try "
            "{--min-count:{highest}}, a wider {--window}, or more text.",
            times=times,
            highest=highest,
            options=options,
        )
    scores = table.take(table.count >= options.min_count).scores(options.measure)
    best = scores[np.isfinite(scores)].max(initial=0)
    if best > 0:
        return say(
            "the best {options.measure} score is {best:.4g}, below "
            "{--min-score:{options.min_score:g}}. Lower {--min-score} or leave it out.",
            best=best,
            options=options,
        )
    return say(
        "no pair that reaches {--min-count:{options.min_count}} occurs more often than chance "
        "predicts, so none has a {options.measure} score above 0. Try {--measure:count}, another "
        "{--window}, or more text.",
        options=options,
    )
