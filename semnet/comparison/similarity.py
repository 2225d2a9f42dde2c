"""Two groups' networks as wholes: how alike they are, and whether they differ."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import combinations

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from semnet.comparison.samples import Samples
from semnet.counting.measures import Floats
from semnet.counting.windows import Window
from semnet.network.graph import Graph
from semnet.text.tokens import Booleans, Integers

MOST_TERMS = 100
MOST_DEALT = 5_000
"""Of two groups with more documents, so many are sampled for the test of their difference."""
ROUNDS, FEWER_ROUNDS, MANY_GROUPS = 999, 199, 8
_AT_ONCE = 100
_ROUNDING = 1e-9
_COLUMNS = {"group": str, "group2": str, "shared_links": int}
_COLUMNS |= dict.fromkeys(["qap_r", "qap_p", "difference_p"], float) | {"links": int, "links2": int}


@dataclass(frozen=True)
class Similarity:
    table: pd.DataFrame
    terms: int
    rounds: int


def tested_terms(frequency: Integers, nodes: int) -> Integers:
    """The commonest of all groups together. Each group's own would make any two look different."""
    commonest = np.argsort(-frequency, kind="stable")[: min(nodes or MOST_TERMS, MOST_TERMS)]
    return np.sort(commonest[frequency[commonest] > 0])


def compare_networks(
    samples: Samples,
    chosen: Integers,
    window: Window,
    names: list[str],
    graphs: Mapping[int, Graph],
    seed: int,
) -> Similarity:
    """A row for each two groups that have a network.

    A document that is in both would make them alike, and can't be dealt to one: it is left out.
    """
    size, rounds = len(chosen), ROUNDS if len(graphs) <= MANY_GROUPS else FEWER_ROUNDS
    cells = ~np.eye(size, dtype=bool) if window.ordered else ~np.tri(size, dtype=bool)
    counts = samples.pairs(chosen, window, np.flatnonzero(cells)).values
    # In the order of their content, so that the order of the files doesn't show in a p-value.
    marks = counts @ np.random.default_rng(0).integers(1, 2**31, counts.shape[1])
    order = np.lexsort((*samples.members.toarray().T, marks))
    order = order[marks[order] > 0]
    counts, held = counts[order].astype(np.float64), samples.members[order].toarray().T > 0

    totals = held[[*graphs]].astype(np.float64) @ counts
    r, p = qap(totals, cells, rounds, np.random.default_rng(seed))
    links = {group: _links(graph) for group, graph in graphs.items()}
    rows = []
    for (row, one), (column, other) in combinations(enumerate(graphs), 2):
        both: Integers = np.flatnonzero(held[one] ^ held[other])
        alike = r[row, column], p[row, column]
        if (held[one] & held[other]).any():
            apart = held[[one, other]][:, both].astype(np.float64) @ counts[both]
            own_r, own_p = qap(apart, cells, rounds, np.random.default_rng(seed))
            alike = own_r[0, 1], own_p[0, 1]
        rng = np.random.default_rng(seed)
        if len(both) > MOST_DEALT:
            both = _sampled(both, held[one, both], rng)
        tests = *alike, difference(counts[both], held[one, both], rounds, rng)
        ours, theirs = links[one], links[other]
        rows.append((names[one], names[other], len(ours & theirs), *tests, len(ours), len(theirs)))
    table = pd.DataFrame(rows, columns=list(_COLUMNS)).astype(_COLUMNS)
    return Similarity(table.round({"qap_r": 4, "qap_p": 4, "difference_p": 4}), size, rounds)


def _links(graph: Graph) -> set[tuple[str, str]]:
    return set(zip(graph.links["source"], graph.links["target"], strict=True))


def _sampled(rows: Integers, in_first: Booleans, rng: np.random.Generator) -> Integers:
    """The smaller group keeps up to half of the places."""
    fewer, more = sorted((rows[in_first], rows[~in_first]), key=len)
    fewer = rng.permutation(fewer)[: MOST_DEALT // 2]
    return np.append(fewer, rng.permutation(more)[: MOST_DEALT - len(fewer)])


def qap(
    counts: Floats, cells: Booleans, rounds: int, rng: np.random.Generator
) -> tuple[Floats, Floats]:
    """The correlation of every two rows, and the chance of one as high with the terms shuffled.

    A row holds the `cells` of a square matrix: those above its diagonal, or all beside it.
    """
    centred = counts - counts.sum(axis=1, keepdims=True) / max(counts.shape[1], 1)
    length = np.linalg.norm(centred, axis=1)
    unit = centred / np.where(length > 0, length, 1)[:, None]
    column = np.zeros(cells.shape, np.int64)
    column[cells] = np.arange(cells.sum())
    column = np.where(cells, column, column.T)
    r, as_high = unit @ unit.T, np.ones((len(counts), len(counts)))
    for _ in range(rounds):
        terms = rng.permutation(len(cells))
        as_high += unit @ unit[:, column[terms][:, terms][cells]].T >= r - _ROUNDING
    is_defined = np.outer(length, length) > 0
    return np.where(is_defined, r, np.nan), np.where(is_defined, as_high / (rounds + 1), np.nan)


def difference(
    counts: csr_array, in_first: Booleans, rounds: int, rng: np.random.Generator
) -> float:
    """The chance of as large a chi-square between two groups when the rows are dealt at random."""
    if in_first.all() or not in_first.any():
        return np.nan
    total = counts.sum(axis=0)
    by_pair, total = csr_array(counts.T)[np.flatnonzero(total)], total[total > 0]

    def chi_square(members: Booleans) -> Floats:
        first = by_pair @ members.T.astype(np.float64)
        share = first.sum(axis=0) / total.sum()
        excess = first - total[:, None] * share
        return np.asarray((1 / total) @ excess**2 / (share * (1 - share)))

    least, as_large = chi_square(in_first[None])[0] * (1 - _ROUNDING) - _ROUNDING, 1
    for start in range(0, rounds, _AT_ONCE):
        dealt = rng.permuted(np.tile(in_first, (min(_AT_ONCE, rounds - start), 1)), axis=1)
        as_large += int((chi_square(dealt) >= least).sum())
    return as_large / (rounds + 1)
