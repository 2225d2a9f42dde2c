"""A finished network, as the tables that plots, exports and the report read."""

from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from semnet.messages import translatable

SOLID = 0.75
DOUBTFUL = 0.6
SOLID_LEAD, DOUBTFUL_LEAD = 0.5, 0.25
"""How much of the way from chance to 1 a stability must also have come."""
LEAST_LEAD = 0.05
COPIES = translatable("near-duplicates")
"""The verdict on a theme that rests on a few near-identical records."""
VERDICTS = translatable(("solid", "tentative", "unstable"))
FEWEST_UNITS = 5
"""With fewer to draw from, every resample is nearly the sample, and stability says nothing."""
MAX_NODES = 50_000
MOST_LINKS_WRITTEN = 300_000
"""More are only in links.csv, as XML and a workbook would take minutes."""


@dataclass(frozen=True)
class Basis:
    """The units of text that a corpus's themes were found among."""

    are_passages: bool
    """Long documents were cut up; else each unit is a document."""
    sampled: int
    assigned: int
    """Those of the whole corpus that have a theme."""
    from_abstracts: bool
    """The nodes are keywords, and the records' titles and abstracts were evidence too."""
    vectors: str = ""
    """The name of the built-in table of word vectors, if meaning counted."""
    meaning_weight: float = 0.0


@dataclass(frozen=True)
class Naming:
    """What --theme-names did."""

    names: dict[int, str] = field(default_factory=dict)
    """By community."""
    joined: tuple[str, ...] = ()
    """The name of each theme that was joined with others."""
    raised: tuple[str, ...] = ()
    """That of each subtheme that was taken out of its theme."""


@dataclass(frozen=True)
class Graph:
    """Nodes by falling PageRank, edges by falling weight, communities from 1 by falling size.

    Every number describes all `links`. The `edges` are those of them that are drawn.

    nodes: id, label, frequency, documents, community, pagerank, the columns of `Structure`,
        stability, rank, rank_low, rank_high; mean_year where records
        have years; and once arranged x, y (upwards), size (a radius, in the units of x and y)
        and color (#rrggbb).
    edges: source, target (node ids), type, weight, count, expected, chi2, pmi, llr, support.
    links: the same, and drawn.
    communities: community, label, size, terms, centrality, density, quadrant, stability,
        verdict, chance, core, documents; passages where long documents were cut; mean_year where
        records have years; records (the most typical) where there are many; and then color.

    A node of community 0 belongs to no theme. Without resampling, stability, chance, support and
    the rank interval are NaN.
    """

    nodes: pd.DataFrame
    edges: pd.DataFrame
    communities: pd.DataFrame
    directed: bool
    measure: str
    modularity: float
    links: pd.DataFrame = field(default_factory=pd.DataFrame)
    cooccurrences: pd.DataFrame | None = None
    """source, target and count of every two nodes that meet, also below the options' limits."""
    statistics: dict[str, float] = field(default_factory=dict)
    """Of the network as a whole, by their names in statistics.csv."""
    sized_by: str = "pagerank"
    """The column of `nodes` that the area of a circle follows, once arranged."""
    basis: "Basis | None" = None
    """What the themes were found among, or None if they are communities of the edges."""
    naming: Naming = field(default_factory=Naming)

    @property
    def stress(self) -> float | None:
        """Kruskal's, where the distances between nodes show their dissimilarity."""
        return self.statistics.get("stress")

    def with_all_links(self) -> "Graph":
        """The same, as if every link were drawn."""
        return replace(self, edges=self.links)


def verdict(stability: float, chance: float = 0) -> str:
    """A theme's stability in a word, or nothing where it was not measured."""
    if pd.isna(stability):
        return ""
    for word, least, lead in zip(
        VERDICTS, (SOLID, DOUBTFUL), (SOLID_LEAD, DOUBTFUL_LEAD), strict=False
    ):
        needed = 0 if pd.isna(chance) else chance + max(LEAST_LEAD, lead * (1 - chance))
        if stability >= max(least, needed):
            return word
    return VERDICTS[-1]


def stability_text(stability: float) -> str:
    """Two decimals, rounded down where rounding up would cross into another verdict."""
    misleads = verdict(round(stability, 2)) != verdict(stability)
    return f"{stability - 0.005 if misleads else stability:.2f}"


def link_counts(links: pd.DataFrame) -> NDArray[Any]:
    """In a user's own network that has no counts, the weights stand in for them."""
    counts = links["count" if "count" in links else "weight"].to_numpy()
    are_counts = counts.dtype.kind in "if" and (np.isfinite(counts) & (counts > 0)).all()
    return counts if are_counts else links["weight"].to_numpy()


def distinct_labels(nodes: pd.DataFrame) -> list[str]:
    """For files that know a node by its label alone: the id stands in for a shared label."""
    return nodes["label"].where(~nodes["label"].duplicated(keep=False), nodes["id"]).tolist()
