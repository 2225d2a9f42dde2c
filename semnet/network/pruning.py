"""Which pairs are links, and which of those are drawn."""

from dataclasses import dataclass

import numpy as np

from semnet.counting.measures import Floats, significant
from semnet.counting.pairs import PairTable
from semnet.errors import SemnetError
from semnet.messages import amount, say
from semnet.network.choice import Counted
from semnet.network.edges import Edges
from semnet.options.network import EdgeOptions
from semnet.text.tokens import Booleans, Integers


@dataclass(frozen=True)
class Roles:
    """The terms, by their places in the pair table, that are treated apart."""

    centre: int | None = None
    """It must have a link."""
    staying: tuple[int, ...] = ()
    """These are nodes even without a link."""
    needs_an_edge: bool = True
    """The user's own terms are worth counting by group even if none of them meet."""


def select_edges(counted: Counted, options: EdgeOptions, roles: Roles) -> Edges:
    """All links of the network."""
    table, centre = counted.table, roles.centre
    links = all_links(table, options, roles)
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


def passing(table: PairTable, options: EdgeOptions) -> tuple[Integers, Floats]:
    """The rows of the pairs that are links, and their weights."""
    rows = np.flatnonzero((table.meetings >= options.min_count) & (table.source != table.target))
    weights = significant(table.take(rows).scores(options.measure))
    passes = np.isfinite(weights) & (weights > 0) & (weights >= (options.min_score or 0))
    return rows[passes], weights[passes]


def all_links(table: PairTable, options: EdgeOptions, roles: Roles) -> Edges:
    """Best first. There may be none."""
    rows, weights = passing(table, options)
    # The sort is stable and rows are in the order of their terms, which settles the last ties.
    order = np.lexsort((-table.wide_count[rows], -weights))
    return Edges.from_rows(table, rows[order], weights[order], roles.staying)


def drawn_links(
    links: Edges, options: EdgeOptions, shared: Booleans, centre: int | None = None
) -> Booleans:
    """For links listed best first, whether each is in the picture. `shared` is by node.

    The links of the `centre` are drawn whatever `links_per_node` says. Within `edges` they come
    first, and then each node's best, so that as few nodes as possible are left without a link.
    """
    source, target = links.source, links.target
    central = (links.terms[source] == centre) | (links.terms[target] == centre)
    drawn = np.ones(len(source), bool)
    if options.links_per_node:
        drawn = central | _among_best(source, target, options.links_per_node, shared)
    if options.edges:
        is_best = _among_best(source, target, 1, shared)
        drawn[np.lexsort((~is_best, ~central, ~drawn))[options.edges :]] = False
    return drawn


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
    highest = int(table.meetings.max())
    if highest < options.min_count:
        times = say("once") if highest == 1 else amount(highest, "time")
        return say(
            "no pair occurs more than {times}, and {--min-count} is {options.min_count}. Try "
            "{--min-count:{highest}}, a wider {--window}, or more text.",
            times=times,
            highest=highest,
            options=options,
        )
    scores = table.take(table.meetings >= options.min_count).scores(options.measure)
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
