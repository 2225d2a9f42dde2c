"""What a report holds."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

import pandas as pd

from semnet.messages import say
from semnet.network.graph import Graph
from semnet.options import Options
from semnet.output.wording.methods import Methods, methods_section
from semnet.results.evidence import Evidence
from semnet.study.facts import RunFacts
from semnet.study.request import Note


@dataclass(frozen=True)
class ReportFigure:
    title: str
    caption: str
    svg: str


@dataclass(frozen=True)
class Term:
    """In a table's cell, it leads to its panel, whether or not it is a node."""

    id: str
    label: str


@dataclass(frozen=True)
class Theme:
    number: int
    label: str


@dataclass(frozen=True)
class ReportTable:
    """A cell is a number, a string, a `Term` or a `Theme`, or a list of the last three."""

    title: str
    caption: str
    frame: pd.DataFrame


@dataclass(frozen=True)
class Chart:
    """A bar for each group or, if the labels are numbers, a column for each year."""

    title: str
    labels: Sequence[str] | Sequence[int]
    values: Sequence[float]
    marked: Sequence[bool]
    key: str
    """What it means to be marked."""


@dataclass(frozen=True)
class Profile:
    """How a term or theme fares in a comparison."""

    remarks: Sequence[str]
    chart: Chart | None = None


@dataclass(frozen=True)
class Report:
    """`keywords` has rank, keyword and score, and in `id` each one's term or "".

    `records` are each theme's most typical and `most_cited` its most cited. They have community,
    rank and title, and may have authors, year, source, doi and citations.
    """

    title: str
    graph: Graph
    options: Options
    keywords: pd.DataFrame
    facts: RunFacts
    notes: list[Note]
    advice: list[str]
    node_evidence: dict[str, Evidence] = field(default_factory=dict)
    edge_evidence: dict[tuple[str, str], Evidence] = field(default_factory=dict)
    figures: list[ReportFigure] = field(default_factory=list)
    records: pd.DataFrame | None = None
    most_cited: pd.DataFrame | None = None
    leaders: pd.DataFrame | None = None
    """As theme_leaders.csv."""
    bibliography: list[ReportTable] = field(default_factory=list)
    findings: list[str] = field(default_factory=list)
    tables: list[ReportTable] = field(default_factory=list)
    term_profiles: dict[str, Profile] = field(default_factory=dict)
    theme_profiles: dict[int, Profile] = field(default_factory=dict)
    subthemes: pd.DataFrame | None = None
    theme_maps: dict[int, Graph] = field(default_factory=dict)
    further_methods: tuple[str, list[str]] = ("", [])
    """Paragraphs beyond those on the network, and the works that they cite."""

    @property
    def shown_title(self) -> str:
        # Titles are made from file names, which may be those of the people interviewed.
        return self.title if self.options.excerpts and self.title else say("Semantic network")

    @property
    def methods(self) -> Methods:
        return methods_section(self.options, self.facts, self.graph, self.further_methods)

    @cached_property
    def keyword_terms(self) -> list[Term]:
        """A keyword that is no term stands for a node of its spelling, or else for itself."""
        nodes, words = self.graph.nodes, self.keywords["keyword"]
        by_label = dict(zip(nodes["label"].str.casefold(), nodes["id"], strict=True))
        ids = self.keywords.get("id", [""] * len(words))
        return [
            Term(id or by_label.get(word.casefold(), word), word)
            for id, word in zip(ids, words, strict=True)
        ]

    @cached_property
    def other_terms(self) -> dict[str, str]:
        """The labels of the terms that are in a table and not in the network, by id."""
        cells = [cell for table in self.tables for cell in table.frame.to_numpy(object).ravel()]
        parts = [part for cell in cells for part in (cell if isinstance(cell, list) else [cell])]
        drawn = set(self.graph.nodes["id"])
        terms = [term for term in [*self.keyword_terms, *parts] if isinstance(term, Term)]
        return {term.id: term.label for term in terms if term.id not in drawn}

    @cached_property
    def places(self) -> dict[str, int]:
        """Where the page's script finds each term."""
        return {id: at for at, id in enumerate([*self.graph.nodes["id"], *self.other_terms])}
