"""How the communities of each period's links pass into those of the next.

Clustering cuts even unchanging text differently each time. So a split, merge, appearance or
vanishing is named only where the counts behind it have changed by more than chance.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations, pairwise
from typing import Any

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from semnet.comparison.chance import LEAST_COUNT, LEVEL, Sums, adjusted, contrast
from semnet.comparison.samples import Counts
from semnet.network.graph import Graph
from semnet.text.tokens import Booleans, Integers

LINKED = 1 / 3
"""The part of a theme that must pass into another for it to carry on."""
_ENDS = ("from", "to")
COLUMNS = (
    *("from_period", "from_theme", "from_label", "to_period", "to_theme", "to_label"),
    *("event", "inclusion", "shared", "terms"),
)


@dataclass(frozen=True)
class PeriodCounts:
    """The counts of the networks' terms, and of the pairs (`source`, `target`) among them."""

    ids: pd.Index
    terms: Counts
    source: Integers
    target: Integers
    pairs: Counts
    period: Integers
    """Of each sample."""
    periods: int

    @cached_property
    def _sums(self) -> list[tuple[Sums, Any]]:
        found = [Sums.of(one, self.period, self.periods) for one in (self.terms, self.pairs)]
        return [(sums, sums.usual_dispersion()) for sums in found]

    def commoner(self, period: int, others: Booleans, graph: Graph) -> set[str]:
        """The terms that are at least twice as frequent in a period as in others, beyond chance.

        The ends of such a link within a theme count too.
        """
        inside = np.arange(self.periods) == period
        marks = []
        for sums, usual in self._sums:
            found = contrast(sums, inside, others, usual)
            tested = found.count + found.other_count >= LEAST_COUNT
            q, p = np.ones(len(tested)), np.where(found.llr > 0, found.p / 2, 1)
            q[tested] = adjusted(p[tested], tested.sum() * 2 * (self.periods - 1))
            marks.append((q <= LEVEL) & (found.log_ratio >= 1))
        theme = graph.nodes.set_index("id")["community"].reindex(self.ids).to_numpy(float)
        links = marks[1] & (theme[self.source] == theme[self.target])
        return {*self.ids[marks[0]], *self.ids[self.source[links]], *self.ids[self.target[links]]}

    def parted(self, one: list[str], other: list[str], together: int, apart: int) -> float:
        """The p-value that two sets of terms are less tied in period `apart` than in `together`."""
        first, second = self.ids.isin(one), self.ids.isin(other)
        among = (first | second)[self.source] & (first | second)[self.target]
        across = among & (first[self.source] != first[self.target])
        crossing, every = (self.pairs.values @ np.column_stack([across, among]).astype(int)).T
        sums = Sums.of(Counts(csr_array(crossing[:, None]), every), self.period, self.periods)
        cells = np.arange(self.periods)
        found = contrast(sums, cells == together, cells == apart, 1.0)
        # Clustering chose this cut from all that there are, as the one with the fewest links.
        cuts = 2.0 ** min(len(one) + len(other) - 1, 100)
        return float(found.p[0] / 2 * cuts) if found.llr[0] > 0 else 1.0


def follow_themes(
    networks: dict[int, Graph], names: list[str], counts: PeriodCounts
) -> pd.DataFrame:
    """A row for each two themes of successive networks that share terms, and each start or end."""
    steps = {
        (earlier, later): shared_terms(networks[earlier], networks[later])
        for earlier, later in pairwise(networks)
    }
    tests = sum(len(list(_branches(links, end))) for links in steps.values() for end in _ENDS)
    cells = np.arange(len(names))
    rows: list[dict[str, Any]] = []
    for (earlier, later), links in steps.items():
        split = _confirmed(links, "from", (earlier, later), counts, tests)
        merge = _confirmed(links, "to", (later, earlier), counts, tests)
        same_core = np.sqrt(links["from_share"] * links["to_share"]) >= LINKED
        links["continues"] = _strong(links) | same_core
        event = np.select(
            [split & merge, split, merge, links["continues"]],
            ["split and merge", "split", "merge", "continue"],
            "overlap",
        )
        found = links.assign(event=event).to_dict("records")
        for end, period, others in (
            ("from", earlier, cells > earlier),
            ("to", later, cells < later),
        ):
            graph = networks[period]
            found += _unmatched(links, end, graph, counts.commoner(period, others, graph))
        for end, period in zip(_ENDS, (earlier, later), strict=True):
            labels = networks[period].communities.set_index("community")["label"]
            for row in found:
                row[f"{end}_period"] = names[period]
                row[f"{end}_label"] = labels.get(row.get(f"{end}_theme"), "")
        rows += found
    return flow_table(rows)


def flow_table(rows: list[dict[str, Any]], *further: str) -> pd.DataFrame:
    """`further` names numeric columns beyond the usual ones."""
    kinds = {"from_theme": "Int64", "to_theme": "Int64", "shared": int, "inclusion": float}
    frame = pd.DataFrame(rows, columns=[*COLUMNS, *further])
    return frame.astype(dict.fromkeys(COLUMNS, str) | kinds | dict.fromkeys(further, float))


def shared_terms(before: Graph, after: Graph) -> pd.DataFrame:
    """Each two themes with a term in common, and their inclusion index: shared over the smaller.

    `from_share` and `to_share` are the part of each theme's PageRank that those terms hold.
    """
    both = _members(before, "from").merge(_members(after, "to"), on="id", suffixes=("", "_later"))
    links = both.groupby(["from_theme", "to_theme"], as_index=False).agg(
        shared=("id", "size"),
        terms=("label", "; ".join),
        ids=("id", list),
        **{f"{end}_share": (f"{end}_share", "sum") for end in _ENDS},
        **{f"{end}_size": (f"{end}_size", "first") for end in _ENDS},
    )
    smaller = np.minimum(links["from_size"], links["to_size"])
    return links.assign(inclusion=(links["shared"] / smaller).round(6))


def _members(graph: Graph, end: str) -> pd.DataFrame:
    nodes = graph.nodes
    of_theme = nodes.groupby("community")["pagerank"]
    return nodes[["id", "label"]].assign(
        **{
            f"{end}_theme": nodes["community"],
            f"{end}_size": of_theme.transform("size"),
            f"{end}_share": nodes["pagerank"] / of_theme.transform("sum"),
        }
    )


def _strong(links: pd.DataFrame) -> pd.Series:
    return (links["shared"] >= 2) & (links["inclusion"] >= round(LINKED, 6))


def _branches(links: pd.DataFrame, end: str) -> Iterator[tuple[int, int]]:
    """Each two strong links that meet in one theme."""
    for _, meeting in links[_strong(links)].groupby(f"{end}_theme"):
        yield from combinations(meeting.index, 2)


def _confirmed(
    links: pd.DataFrame, end: str, periods: tuple[int, int], counts: PeriodCounts, tests: int
) -> Booleans:
    """The branches whose terms are less tied in the second period than in the first."""
    marked = np.zeros(len(links), bool)
    for one, other in _branches(links, end):
        if counts.parted(links["ids"][one], links["ids"][other], *periods) * tests <= LEVEL:
            marked[[one, other]] = True
    return marked


def _unmatched(
    links: pd.DataFrame, end: str, graph: Graph, commoner: set[str]
) -> Iterator[dict[str, Any]]:
    """The themes that have no counterpart, and owe much to terms that are commoner here."""
    theme, share = f"{end}_theme", f"{end}_share"
    matched = set(links[theme][links["continues"] | (links[share] >= LINKED)])
    for number, members in _members(graph, end).groupby(theme):
        if number not in matched and members[share][members["id"].isin(commoner)].sum() >= LINKED:
            event, terms = "appear" if end == "to" else "vanish", "; ".join(members["label"])
            yield {theme: number, "event": event, "inclusion": 0, "shared": 0, "terms": terms}
