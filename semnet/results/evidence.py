"""The passages that a report holds for each term and link, as many as its size allows."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np
import pandas as pd

from semnet.counting.passages import Excerpt, Search, sample_excerpts
from semnet.counting.terms import renumbering
from semnet.counting.windows import Window
from semnet.layout.routes import link_numbers
from semnet.network.graph import Graph
from semnet.terms import Terms

SENTENCES_QUOTED, LISTS_QUOTED = (1_000, 3_000), (3_000, 30_000)
"""For all terms and for all links. A record's keywords are stored once, however many links."""
FEWEST, PASSAGES_IN_ALL = 5, 15_000
"""In a large network each term or link still gets a few, and in the largest one."""
MOST_CHARACTERS = 2_500_000
"""Of the different passages of all terms, and again of all links."""


@dataclass(frozen=True)
class Passage:
    """Source text in its own wording. Marks are (start, end) offsets in code points."""

    document: str
    text: str
    marks: tuple[tuple[int, int], ...]
    origin: str = ""
    """Its year or group."""


@dataclass(frozen=True)
class Evidence:
    """Some of the `total` places where a term or a pair occurs."""

    total: int
    passages: tuple[Passage, ...]


def gather_evidence(
    terms: Terms,
    graph: Graph,
    others: Sequence[str],
    window: Window,
    origins: pd.DataFrame,
    meetings: Terms | None = None,
) -> tuple[dict[str, Evidence], dict[tuple[str, str], Evidence]]:
    """`others` are terms beside the nodes, and `origins` has each `document`'s group or year.

    The links' passages are sought in `meetings`, if given, which has the same vocabulary.
    """
    nodes, edges = graph.nodes, graph.edges
    for_terms, for_links = LISTS_QUOTED if terms.in_lists else SENTENCES_QUOTED
    ids = np.array([*nodes["id"], *others], object)
    chosen = terms.numbers(ids.tolist())
    ids, chosen = ids[chosen >= 0], chosen[chosen >= 0]
    totals = terms.frequency[chosen]
    search = Search(renumbering(terms, chosen), window, None)
    of_terms = _sample(terms, search, totals, for_terms, origins)

    ends = link_numbers(graph)
    keys = (ends if graph.directed else np.sort(ends)) @ [len(nodes), 1]
    edges = edges.iloc[np.argsort(keys)]
    search = Search(renumbering(terms, chosen[: len(nodes)]), window, np.sort(keys))
    totals = edges.get("full_count", edges["count"]).to_numpy()
    of_links = _sample(meetings or terms, search, totals, for_links, origins)
    pairs = zip(edges["source"], edges["target"], strict=True)
    return dict(zip(ids, of_terms, strict=True)), dict(zip(pairs, of_links, strict=True))


def most_for_each(totals: np.ndarray, room: int) -> int:
    """The largest cap under which all fit, so that the rare are complete and the common cut."""
    sizes = np.sort(totals)
    later = len(sizes) - np.arange(len(sizes))
    caps = (room - (np.cumsum(sizes) - sizes)) // later
    cap = caps[caps < sizes][0] if (caps < sizes).any() else sizes.max(initial=0)
    return int(max(cap, np.clip(PASSAGES_IN_ALL // max(len(sizes), 1), 1, FEWEST)))


def _sample(
    terms: Terms, search: Search, totals: np.ndarray, room: int, origins: pd.DataFrame
) -> list[Evidence]:
    most = most_for_each(totals, room)
    found = sample_excerpts(terms, search, most)
    while most > 1 and _characters(found) > MOST_CHARACTERS:
        most = most * 2 // 3
        found = {row: _spread(excerpts, most) for row, excerpts in found.items()}
    origin = _origins(origins, {one.document for excerpts in found.values() for one in excerpts})

    def passage(excerpt: Excerpt) -> Passage:
        name = f"{excerpt.title} ({excerpt.document})" if excerpt.title else excerpt.document
        return Passage(name, excerpt.text, excerpt.marks, origin.get(excerpt.document, ""))

    return [
        Evidence(total, tuple(map(passage, found.get(row, ()))))
        for row, total in enumerate(totals.tolist())
    ]


def _origins(origins: pd.DataFrame, quoted: set[str]) -> dict[str, str]:
    rows = (
        origins[origins["document"].astype(object).isin(quoted)]
        .astype("string")
        .fillna("")
        .to_numpy()
    )
    return {id: " · ".join(dict.fromkeys(filter(None, values))) for id, *values in rows}


def _characters(found: dict[int, list[Excerpt]]) -> int:
    different = {(one.document, one.title, one.text) for row in found.values() for one in row}
    return sum(map(len, chain.from_iterable(different)))


def _spread(excerpts: list[Excerpt], most: int) -> list[Excerpt]:
    count = min(most, len(excerpts))
    return [excerpts[at * len(excerpts) // count] for at in range(count)]
