"""Which terms become nodes, and the counts among them."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import pandas as pd

from semnet.batches import Prepared
from semnet.counting import terms
from semnet.counting.pairs import PairTable, count_pairs
from semnet.counting.tally import places_in_runs
from semnet.counting.windows import Window
from semnet.errors import SemnetError
from semnet.messages import say
from semnet.network.graph import MAX_NODES
from semnet.options.network import EdgeOptions, NodeOptions
from semnet.text.tokens import Integers

_OF_CHANCE = ("pmi", "npmi", "chi2", "phi2", "llr", "t")
LEADING_SHARE = 0.1
"""So many of the nodes are the first in rank, whether or not they have a link."""


def cut_off(frequency: Integers, rule: int | str) -> int:
    """The least frequency that a rule asks of a term."""
    if rule == "price":
        return max(1, math.ceil(0.749 * math.sqrt(frequency.max(initial=0))))
    if rule == "donohue":
        once = int((frequency == 1).sum())
        return max(1, math.ceil((math.sqrt(1 + 8 * once) - 1) / 2))
    return int(rule)


def qualifying(frequency: Integers, rule: int | str) -> Integers:
    """The rising numbers of the terms that --min-frequency lets through."""
    least = cut_off(frequency, rule)
    chosen = np.flatnonzero(frequency >= least)
    if not len(chosen):
        asked = rule if rule == least else f"{rule} ({least})"
        raise SemnetError(
            say(
                "No term is as frequent as {--min-frequency:{asked}} asks: the commonest occurs "
                "{highest:,} times. Lower it.",
                asked=asked,
                highest=frequency.max(initial=0),
            )
        )
    return chosen


def commonest(frequency: Integers, options: NodeOptions) -> Integers:
    """The rising numbers of the terms that --min-frequency and --nodes let through."""
    chosen = qualifying(frequency, options.min_frequency)
    if 0 < options.nodes < len(chosen):
        chosen = np.sort(chosen[np.argsort(-frequency[chosen], kind="stable")[: options.nodes]])
    return chosen


def commonest_first(
    prepared: Prepared, frequency: Integers, options: NodeOptions, window: Window
) -> Integers:
    """The terms that --min-frequency lets through, by falling frequency.

    Of those that tie for the last of the --nodes, the best linked to commoner ones come first.
    """
    chosen = qualifying(frequency, options.min_frequency)
    chosen = chosen[np.argsort(-frequency[chosen], kind="stable")]
    if not 0 < options.nodes < len(chosen):
        return chosen
    least = frequency[chosen[options.nodes - 1]]
    rivals, strength = np.flatnonzero(frequency >= least), np.zeros(len(frequency))
    pairs = count_pairs(prepared, rivals, window, involving=frequency[rivals] > least)
    ends = np.append(pairs.source, pairs.target)
    strength[rivals] = np.bincount(ends, np.tile(pairs.count, 2), len(rivals))
    return chosen[np.lexsort((-strength[chosen], -frequency[chosen]))]


def best_linked(
    pairs_among: Callable[[int], PairTable], size: int, wanted: int, options: EdgeOptions
) -> Integers:
    """The places of up to `wanted` of `size` ranked terms: the first that have links among them.

    `pairs_among` gives the pairs of so many of the first.
    """
    count = min(wanted, size)
    leading = min(int(LEADING_SHARE * wanted), size)
    while True:
        table = pairs_among(count)
        table = table.take(table.meetings >= options.min_count)
        # A term enters once both it and a partner are reached, and the target is the later one.
        entry = np.full(count, count)
        np.minimum.at(entry, np.append(table.source, table.target), np.tile(table.target, 2))
        entry[:leading] = np.arange(leading)
        if (entry < count).sum() >= wanted or count == size:
            break
        count = min(2 * count, size)
    is_chosen = np.zeros(count, bool)
    is_chosen[np.lexsort((entry != np.arange(count), entry))[:wanted]] = True
    table = table.take(is_chosen[table.source] & is_chosen[table.target])
    linked = np.append(table.source, table.target)
    return np.union1d(np.arange(leading), linked) if len(linked) else np.flatnonzero(is_chosen)


def is_of_passages(depth: int, window: int | str, measure: str) -> bool:
    """Whether a network --around a word is counted in that word's passages alone.

    Further steps lead out of them. So must a measure of chance, where each window holds the word.
    """
    needs_rest = window in ("paragraph", "document") and measure in _OF_CHANCE
    return depth == 1 and not needs_rest


def neighbourhood(
    prepared: Prepared,
    frequency: Integers,
    centre: int,
    options: NodeOptions,
    window: Window,
    edges: EdgeOptions,
) -> Integers:
    """The terms within --depth steps of one. Each step takes its share of --nodes, best first."""
    candidates = np.union1d(qualifying(frequency, options.min_frequency), [centre])
    reached = candidates == centre
    frontier = reached.copy()
    for step in range(options.depth):
        table = count_pairs(
            prepared,
            candidates,
            window,
            min_count=edges.min_count,
            involving=frontier,
        )
        scores = table.scores(edges.measure)
        least = -np.inf if edges.min_score is None else edges.min_score
        outward = reached[table.source] != reached[table.target]
        rows = np.flatnonzero(outward & (scores > 0) & (scores >= least))
        inner = np.where(frontier[table.source], table.source, table.target)[rows]
        outer = table.source[rows] + table.target[rows] - inner
        order = np.lexsort((outer, -table.count[rows], -scores[rows], inner))
        turn = places_in_runs(inner[order])
        # Every term of the frontier adds its best neighbour before any adds its second.
        outer = outer[order[np.lexsort((-scores[rows][order], turn))]]
        new = outer[np.sort(np.unique(outer, return_index=True)[1])]
        if options.nodes:
            new = new[: math.ceil((options.nodes - reached.sum()) / (options.depth - step))]
        frontier = np.zeros(len(candidates), bool)
        frontier[new] = reached[new] = True
    if reached.sum() == 1:
        raise SemnetError(
            say(
                "{--around:{word}} has no links that pass {--min-count:{options.min_count}} and "
                "the other filters. Try {--min-count:1}, {--measure:count} or a wider {--window}.",
                word=options.around,
                options=edges,
            )
        )
    return candidates[reached]


@dataclass(frozen=True)
class Counted:
    chosen: Integers
    """The candidate nodes' numbers in the vocabulary, in the order of `terms`."""
    terms: pd.DataFrame
    table: PairTable


def describe_terms(prepared: Prepared, chosen: Integers) -> pd.DataFrame:
    """id, label, frequency and documents; and mean_year where documents differ in their year."""
    usage = terms.usage(prepared, chosen)
    frame = pd.DataFrame(
        {
            "id": prepared.words(chosen),
            "label": terms.labels(prepared, chosen),
            "frequency": usage.frequency,
            "documents": usage.documents,
        }
    )
    years = usage.mean_year[~np.isnan(usage.mean_year)]
    if len(years) and np.ptp(years) > 0:
        frame["mean_year"] = usage.mean_year
    return frame


def check_size(chosen: Integers) -> None:
    if len(chosen) > MAX_NODES:
        raise SemnetError(
            say(
                "That would be {nodes:,} nodes, and a network holds at most {most:,}. Lower "
                "{--nodes} or raise {--min-frequency}, or use `semnet pairs` for the links alone.",
                nodes=len(chosen),
                most=MAX_NODES,
            )
        )


def count_network(
    prepared: Prepared, chosen: Integers, window: Window, described: pd.DataFrame | None = None
) -> Counted:
    check_size(chosen)
    described = describe_terms(prepared, chosen) if described is None else described
    return Counted(chosen, described, count_pairs(prepared, chosen, window))
