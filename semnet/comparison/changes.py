"""Put the steps of a comparison in order, from prepared text to its tables."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from semnet.batches import Prepared
from semnet.comparison.bursts import find_bursts
from semnet.comparison.chance import LEAST_COUNT, Sums
from semnet.comparison.differences import keyness
from semnet.comparison.flows import PeriodCounts, follow_themes
from semnet.comparison.groups import Groups
from semnet.comparison.networks import Networks
from semnet.comparison.samples import Counts, Samples
from semnet.comparison.shares import Shares
from semnet.comparison.trends import trend_table
from semnet.counting import terms
from semnet.counting.table import PairTable
from semnet.counting.windows import Window
from semnet.text.tokens import Integers

MOST_TERMS = 10_000
"""The commonest are tested, along with those of the networks."""
MOST_PAIRS = 100_000


@dataclass(frozen=True)
class Changes:
    """`shares` is there only for the corpus's themes, and the last three only for years."""

    keyness: pd.DataFrame
    sizes: Integers
    """What each group's counts of terms are out of."""
    in_parts: bool
    shares: pd.DataFrame | None = None
    flows: pd.DataFrame | None = None
    bursts: pd.DataFrame | None = None
    trends: pd.DataFrame | None = None

    @property
    def differences(self) -> pd.DataFrame:
        beyond = self.keyness[self.keyness["beyond_chance"]]
        return beyond.drop(columns="beyond_chance").reset_index(drop=True)


def find_changes(
    prepared: Prepared, groups: Groups, networks: Networks, window: Window, shares: Shares | None
) -> Changes:
    samples, names = Samples(prepared, groups), groups.names
    grouped, nodes = prepared.restricted(groups.of_document >= 0), networks.counted
    frequency = terms.frequencies(grouped)
    commonest = np.argsort(-frequency, kind="stable")[:MOST_TERMS]
    chosen = np.union1d(commonest[frequency[commonest] >= LEAST_COUNT], nodes.chosen)
    named = pd.DataFrame({"term": prepared.words(chosen), "label": terms.labels(grouped, chosen)})
    of_terms = samples.terms(chosen)
    sums = Sums.of(of_terms, samples.group, len(names))

    table, size = nodes.table, len(nodes.chosen)
    keys = table.source.astype(np.int64) * size + table.target
    is_edge = np.isin(keys, _edge_keys(networks))
    rows = np.union1d(np.argsort(-table.count, kind="stable")[:MOST_PAIRS], np.flatnonzero(is_edge))
    pairs, is_edge = table.take(rows), is_edge[rows]
    of_pairs = samples.pairs(nodes.chosen, window, keys[rows])
    of_links = Sums.of(of_pairs, samples.group, len(names))
    edges = _name_pairs(pairs.take(is_edge), nodes.terms).set_axis(np.flatnonzero(is_edge))
    found = [
        keyness(sums, named.assign(kind="term", term2=""), names),
        keyness(of_links, edges, names, int((table.count >= LEAST_COUNT).sum())),
    ]
    scores = pd.concat(found, ignore_index=True)
    first = ["group", "kind", "term", "term2", "label"]
    scores = scores[[*first, *scores.columns.drop(first)]]
    sizes = sums.size.astype(np.int64)
    graphs, share_table = networks.of_group, shares.table() if shares else None
    if groups.years is None:
        return Changes(scores, sizes, samples.in_parts, share_table)

    is_node = np.isin(chosen, nodes.chosen)
    counts = PeriodCounts(
        ids=pd.Index(nodes.terms["id"]),
        terms=replace(of_terms, values=of_terms.values[:, np.flatnonzero(is_node)]),
        source=pairs.source,
        target=pairs.target,
        pairs=of_pairs,
        period=samples.group,
        periods=len(names),
    )
    year = np.where(of_terms.sizes > 0, groups.years[samples.document], 0)
    years = np.unique(year[year > 0])
    cell = np.where(year > 0, np.searchsorted(years, year), -1)
    yearly = Sums.of(of_terms, cell, len(years))
    holders = Sums.of(Counts(of_terms.values.sign(), of_terms.sizes), cell, len(years)).count
    bursts = find_bursts(yearly, holders, years, named)
    marked = [*bursts["term"], *found[0]["term"][found[0]["beyond_chance"]]]
    return Changes(
        scores,
        sizes,
        samples.in_parts,
        share_table,
        shares.flows(graphs) if shares else follow_themes(graphs, names, counts),
        bursts,
        trend_table(yearly, years, named, is_node | named["term"].isin(marked).to_numpy()),
    )


def _edge_keys(networks: Networks) -> Integers:
    ids = pd.Index(networks.counted.terms["id"])
    edges = pd.concat([graph.edges for graph in (networks.whole, *networks.of_group.values())])
    source, target = ids.get_indexer(edges["source"]), ids.get_indexer(edges["target"])
    return np.asarray(source.astype(np.int64) * len(ids) + target)


def _name_pairs(pairs: PairTable, described: pd.DataFrame) -> pd.DataFrame:
    source, target = (described.iloc[end].reset_index() for end in (pairs.source, pairs.target))
    # Unlike an arrow, > turns round in right-to-left text.
    label = source["label"] + (" > " if pairs.ordered else " \N{EN DASH} ") + target["label"]
    return pd.DataFrame(
        {"kind": "edge", "term": source["id"], "term2": target["id"], "label": label}
    )
