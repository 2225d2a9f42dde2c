"""What sets the groups of a comparison apart, from their networks to the tables."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from semnet.batches import Prepared
from semnet.comparison.bursts import find_bursts
from semnet.comparison.chance import LEAST_COUNT, LEVEL, Sums, adjusted
from semnet.comparison.flows import PeriodCounts, follow_themes
from semnet.comparison.groups import Groups
from semnet.comparison.samples import Counts, Samples
from semnet.comparison.shares import Shares
from semnet.comparison.similarity import Similarity, compare_networks, tested_terms
from semnet.comparison.trends import trend_table
from semnet.counting import terms
from semnet.counting.measures import significant
from semnet.counting.pairs import PairTable
from semnet.counting.windows import Window
from semnet.network.choice import Counted
from semnet.network.graph import Graph
from semnet.text.tokens import Integers

MOST_TERMS = 10_000
"""The commonest are tested, along with those of the networks."""
MOST_PAIRS = 100_000


@dataclass(frozen=True)
class Networks:
    of_group: dict[int, Graph]
    """What `build` gives for the group's documents alone."""
    reasons: dict[int, str]
    """Why each other group has none."""
    whole: Graph
    """Of all groups' documents, over the terms of all groups' networks."""
    counted: Counted


def union(networks: Networks) -> Graph:
    """Every node and edge of any group, with the whole network's themes and centralities.

    An edge has its highest weight in any group. Terms that have links only within a group make up
    one further theme.
    """
    whole = networks.whole
    if not networks.of_group:
        return whole
    edges = pd.concat([graph.edges for graph in networks.of_group.values()])
    edges = edges.groupby(["source", "target", "type"], as_index=False)["weight"].max()
    edges = edges.sort_values("weight", ascending=False, kind="stable", ignore_index=True)
    described = networks.counted.terms
    loose = described[~described["id"].isin(whole.nodes["id"])]
    nodes, themes = whole.nodes, whole.communities
    if len(loose):
        number = len(themes) + 1
        loose = loose.assign(community=number, pagerank=nodes["pagerank"].min())
        nodes = pd.concat([nodes, loose], ignore_index=True)
        further = {"community": [number], "label": ["other terms"], "size": [len(loose)]}
        themes = pd.concat([themes, pd.DataFrame(further)], ignore_index=True)
    return replace(whole, nodes=nodes, edges=edges, communities=themes)


def keyness(sums: Sums, items: pd.DataFrame, names: list[str], candidates: int = 0) -> pd.DataFrame:
    """A row for each group and each of `items`, whose index holds their columns in `sums`.

    All columns are tested, listed or not, and `candidates` also counts those that `sums` lacks.
    """
    usual, total = sums.usual_dispersion(), sums.total
    tested = total >= LEAST_COUNT
    found = [sums.against_rest(cell, usual) for cell in range(len(names))]
    p = np.array([one.p[tested] for one in found])
    q = np.ones(sums.count.shape)
    q[:, tested] = significant(adjusted(p.ravel(), candidates * len(names)), 3).reshape(p.shape)

    items = items[tested[items.index]]
    columns, frames = items.index.to_numpy(), []
    for cell, one in enumerate(found):
        frame = items.assign(
            count=one.count[columns].astype(np.int64),
            expected=significant(total[columns] * one.size / (one.size + one.other_size), 6),
            count_elsewhere=one.other_count[columns].astype(np.int64),
            llr=significant(one.llr[columns], 6),
            log_ratio=significant(one.log_ratio[columns], 6),
            dispersion=significant(one.dispersion[columns], 4),
            q=q[cell, columns],
            beyond_chance=q[cell, columns] <= LEVEL,
        )
        frame.insert(0, "group", names[cell])
        frame = frame.sort_values(["llr", "count"], ascending=False, kind="stable")
        frames.append(frame if one.size else frame[:0])
    return pd.concat(frames, ignore_index=True)


@dataclass(frozen=True)
class Changes:
    """`shares` is there only for the corpus's themes, and the last three only for years."""

    keyness: pd.DataFrame
    sizes: Integers
    """What each group's counts of terms are out of."""
    in_parts: bool
    similarity: Similarity
    shares: pd.DataFrame | None = None
    flows: pd.DataFrame | None = None
    bursts: pd.DataFrame | None = None
    trends: pd.DataFrame | None = None

    @property
    def differences(self) -> pd.DataFrame:
        beyond = self.keyness[self.keyness["beyond_chance"]]
        return beyond.drop(columns="beyond_chance").reset_index(drop=True)


def find_changes(
    prepared: Prepared,
    groups: Groups,
    networks: Networks,
    window: Window,
    shares: Shares | None,
    by_presence: bool,
    most_nodes: int,
    seed: int,
) -> Changes:
    samples, names = Samples(prepared, groups, by_presence), groups.names
    grouped, nodes = prepared.restricted(groups.of_document >= 0), networks.counted
    frequency = terms.frequencies(grouped)
    commonest = np.argsort(-frequency, kind="stable")[:MOST_TERMS]
    chosen = np.union1d(commonest[frequency[commonest] >= LEAST_COUNT], nodes.chosen)
    named = pd.DataFrame({"term": prepared.words(chosen), "label": terms.labels(grouped, chosen)})
    of_terms = samples.terms(chosen)
    sums = Sums.of_members(of_terms, samples.members)

    table, size = nodes.table, len(nodes.chosen)
    keys = table.source.astype(np.int64) * size + table.target
    is_edge = np.isin(keys, _edge_keys(networks))
    rows = np.union1d(np.argsort(-table.count, kind="stable")[:MOST_PAIRS], np.flatnonzero(is_edge))
    pairs, is_edge = table.take(rows), is_edge[rows]
    of_pairs = samples.pairs(nodes.chosen, window, keys[rows])
    of_links = Sums.of_members(of_pairs, samples.members)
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
    tested = tested_terms(frequency, most_nodes)
    similarity = compare_networks(samples, tested, window, names, graphs, seed)
    if groups.years is None:
        return Changes(scores, sizes, samples.in_parts, similarity, share_table)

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
    differing = found[0]["term"][found[0]["beyond_chance"]]
    return Changes(
        scores,
        sizes,
        samples.in_parts,
        similarity,
        share_table,
        shares.flows(graphs) if shares else follow_themes(graphs, names, counts),
        bursts,
        trend_table(yearly, years, named, is_node, bursts, differing),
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
