"""The result of `build`: a network and, unless it is the user's own, the documents behind it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any, Unpack

import numpy as np
import pandas as pd

from semnet import bibliography
from semnet.comparison.timeline import FEWEST_YEARS, annual_output, term_years
from semnet.counting.matrices import document_terms
from semnet.counting.passages import Places
from semnet.counting.terms import document_sizes
from semnet.counting.windows import Window
from semnet.errors import SemnetError
from semnet.kinds.links import Links
from semnet.kinds.links.cooccurrence import Cooccurrences
from semnet.kinds.themes import Themes
from semnet.kinds.themes.subthemes import Subthemes, subtheme_table
from semnet.layout.arrange import arrange
from semnet.layout.picture import SHARED, Picture
from semnet.messages import say
from semnet.network.choice import cut_off
from semnet.network.graph import Graph
from semnet.network.tables import statistics_table
from semnet.options.running import LayoutOptions
from semnet.options.typed import BuildArguments
from semnet.readers import Corpus
from semnet.results.base import Result, StrPath
from semnet.results.columns import field_names
from semnet.results.coword import frequency_table, name_tables, square_matrices
from semnet.results.documents import leading_papers, themed_documents
from semnet.results.evidence import Evidence, gather_evidence
from semnet.results.field_means import with_field_means
from semnet.results.field_uses import field_uses
from semnet.results.records import Records, all_records
from semnet.results.signatures import takes_options_of
from semnet.results.vocabulary import Vocabulary
from semnet.study.confidential import shared_documents, shared_tables
from semnet.study.documents import LeftOut, excluded_table, whole_catalogue
from semnet.study.facts import RunFacts
from semnet.study.study import CorpusStudy
from semnet.text.tokens import Booleans
from semnet.themes.membership import Membership

if TYPE_CHECKING:
    from matplotlib.figure import Figure

KEYWORDS = 50
_STEPS = ["unparsed", "duplicate", "screened", "dropped"]
"""The order in which records are left out. Those that lack a field go last."""

NodeEvidence = dict[str, Evidence]
EdgeEvidence = dict[tuple[str, str], Evidence]


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Network(Result):
    """A semantic network, with its tables as pandas frames."""

    graph: Graph
    link_source: Links
    theme_kind: type[Themes]
    like: Picture | None = None
    """The picture that its own was made to resemble."""

    @property
    def nodes(self) -> pd.DataFrame:
        return self.graph.nodes

    @property
    def edges(self) -> pd.DataFrame:
        """The links that are drawn."""
        return self.graph.edges

    @property
    def links(self) -> pd.DataFrame:
        """Every link, with whether it is `drawn`. All centralities come from these."""
        return self.graph.links

    @property
    def statistics(self) -> pd.DataFrame:
        return statistics_table(self.graph)

    @property
    def communities(self) -> pd.DataFrame:
        return self.graph.communities

    @property
    def picture(self) -> Picture:
        """Its places, colours and names, for `build` to follow."""
        return Picture.of(self.graph)

    @cached_property
    def subthemes(self) -> pd.DataFrame:
        """The parts of each theme that divides, numbered such as "3.2"."""
        return subtheme_table(self._theme_graphs)

    @cached_property
    def _theme_graphs(self) -> dict[int, Graph]:
        return {}

    def theme_map(self, number: int) -> Graph:
        """The network of one theme's documents, in which the communities are its subthemes."""
        if number not in self._theme_graphs:
            raise SemnetError(say("Theme {number} does not divide into subthemes.", number=number))
        if number not in self._theme_maps:
            graph = self._theme_graphs[number]
            self._theme_maps[number] = arrange(graph, LayoutOptions(), self.options.seed)
        return self._theme_maps[number]

    @cached_property
    def _theme_maps(self) -> dict[int, Graph]:
        """Those that have been laid out so far."""
        return {}

    def view_data(self, theme: int | None = None) -> dict[str, Any]:
        """What the report's interactive map draws, or a theme's own, as JSON holds it."""
        from semnet.output.report.payload import network_data

        with self._naming():
            return network_data(self.theme_map(theme) if theme else self.graph, self.facts.noun)

    @cached_property
    def ranked_terms(self) -> pd.DataFrame:
        """The keywords, each with the `id` of its term, or "" if it is none."""
        return pd.DataFrame(columns=["rank", "keyword", "score", "id"])

    @cached_property
    def keywords(self) -> pd.DataFrame:
        return self.ranked_terms.drop(columns="id")

    @cached_property
    def documents(self) -> pd.DataFrame:
        """Every analysed document, with its theme and fit."""
        return self.undivided_documents

    @cached_property
    def undivided_documents(self) -> pd.DataFrame:
        """As `documents`, but without the work of finding their subthemes."""
        return pd.DataFrame(columns=["document", "theme", "fit"])

    @cached_property
    def facts(self) -> RunFacts:
        source = self.link_source
        return RunFacts(links=type(source), themes=self.theme_kind, conversions=source.conversions)

    @property
    def advice(self) -> list[str]:
        """How far the themes can be trusted, and what would help."""
        with self.wording():
            return self.link_source.advice(self.facts, self.graph)

    def evidence(self, other_terms: Sequence[str] = ()) -> tuple[NodeEvidence, EdgeEvidence]:
        """A sample of the passages behind each node or other term, and behind each edge."""
        return {}, {}

    def _tables(self, everything: bool) -> dict[str, pd.DataFrame]:
        names = ("nodes", "edges", "links", "communities", "statistics")
        return {name: getattr(self, name) for name in names}

    @property
    def run_summary(self) -> dict[str, Any]:
        sizes = {name: len(getattr(self.graph, name)) for name in ("nodes", "edges", "communities")}
        return {"analysed": self.facts.analysed, **sizes, "modularity": self.graph.modularity}

    @takes_options_of("build")
    def update(self, **changes: Unpack[BuildArguments]) -> Network:
        """A new network with these options in place of the present ones.

        Only the stages that they touch are redone. What stays keeps its place, colour and name.

        >>> network.update(exclude=["study", "paper"], resamples=0)
        """
        from semnet.pipeline.build import rebuild

        return rebuild(self, changes)

    def to_networkx(self, all_links: bool = False) -> Any:
        from semnet.output.export.graphs import to_networkx

        return to_networkx(self.graph.with_all_links() if all_links else self.graph)

    def to_igraph(self, all_links: bool = False) -> Any:
        from semnet.output.export.graphs import to_igraph

        return to_igraph(self.graph.with_all_links() if all_links else self.graph)

    def plot(
        self,
        path: StrPath | None = None,
        *,
        color_by: str | None = None,
        title: str | None = None,
        force: bool = False,
    ) -> Figure:
        """The picture, coloured by "community" or a numeric column; saved if a path is given."""
        from semnet.output.plots.network import network_figure

        graph = self._with_column(color_by) if color_by else self.graph
        draw = partial(network_figure, graph, color_by=color_by, title=title)
        return self._plot(draw, path, force)

    def _with_column(self, name: str) -> Graph:
        return self.graph

    def __repr__(self) -> str:
        nodes, edges, themes = len(self.graph.nodes), len(self.edges), len(self.communities)
        return f"<Network: {nodes:,} nodes, {edges:,} edges, {themes:,} communities>"


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class CorpusNetwork(Network):
    study: CorpusStudy
    link_source: Cooccurrences
    membership: Membership
    """Of every document of the corpus. Its theme i is the graph's community i + 1."""
    left_out: LeftOut
    typical_records: pd.DataFrame | None = None
    dividing: Callable[[], Subthemes] | None = None

    @cached_property
    def _subthemes(self) -> Subthemes | None:
        return self.dividing() if self.dividing else None

    @cached_property
    def _theme_graphs(self) -> dict[int, Graph]:
        found, analysed = self._subthemes, self.left_out.analysed
        return {number: found.graph(number, analysed) for number in found.divided} if found else {}

    @cached_property
    def nodes(self) -> pd.DataFrame:
        nodes, found = self.graph.nodes, self._subthemes
        return nodes.assign(subtheme=found.of_nodes(nodes) if found else "")

    @property
    def is_of_records(self) -> bool:
        """So it is a co-word study, with the further tables and figures of one."""
        return self.corpus.field is not None

    @property
    def corpus(self) -> Corpus:
        return self.study.corpus

    @cached_property
    def vocabulary(self) -> Vocabulary:
        study = self.study
        linking = partial(study.items.meetings, study, study.terms)
        return Vocabulary(study.terms, Window.of(self.options), linking)

    def in_theme(self, number: int, subtheme: int = 0) -> Booleans:
        """By document: whether it has a passage of this theme. All have the shared terms of 0."""
        if number not in self.graph.nodes["community"].to_numpy():
            raise SemnetError(say("The study has no theme {number}.", number=number))
        if subtheme and self._subthemes:
            return self._subthemes.holding(f"{number}.{subtheme}")
        held = self.membership.passages
        if number == SHARED:
            return np.ones(held.shape[0], bool)
        return np.asarray(held[:, number - 1 : number].sum(axis=1) > 0)

    def theme_passages(self, number: int, subtheme: int = 0) -> Places:
        """Of a theme's terms, in its documents; or the same for its first, second ... subtheme."""
        documents, nodes = self.in_theme(number, subtheme), self.graph.nodes
        if subtheme and number in self._theme_graphs:
            nodes, number = self._theme_graphs[number].nodes, subtheme
        return self.vocabulary.passages(*nodes["id"][nodes["community"] == number]).within(
            documents
        )

    @cached_property
    def records_read(self) -> Records:
        """All that the input holds, to search, and to see its fields, sheets and speakers."""
        return Records.of(self.study)

    @cached_property
    def all_records(self) -> pd.DataFrame:
        """All that were read, with a theme or a reason, by document number (-1 if left out)."""
        return all_records(self.study, self.records_read, self.themed_documents, self.left_out)

    def record(self, document: str) -> tuple[dict[str, str], str]:
        """A record's fields and its text, also if it was screened out."""
        return self.records_read.whole(document)

    @property
    def fields(self) -> list[str]:
        return field_names(self.corpus.surveys)

    @cached_property
    def field_uses(self) -> pd.DataFrame:
        """Which of the fields make `groups`, are `numeric`, or are only a database's `tag`."""
        return self.study.memory(field_uses, self.corpus, tuple(self.fields))

    def value_counts(self, field: str) -> dict[str, int]:
        """The records with each value of a field, before any screening, commonest first."""
        return self.records_read.value_counts(field)

    @cached_property
    def ranked_terms(self) -> pd.DataFrame:
        terms = self.link_source.terms
        table = self.study.items.keywords(terms, KEYWORDS)
        numbers, ids = table["term"].to_numpy(), np.full(len(table), "", object)
        ids[numbers >= 0] = terms.words(numbers[numbers >= 0])
        return table.drop(columns="term").assign(id=ids)

    @cached_property
    def themed_documents(self) -> pd.DataFrame:
        """As `documents`, but with nothing withheld, and indexed by their number in the corpus."""
        return themed_documents(self.study, self.graph, self.membership, self.left_out.analysed)

    @cached_property
    def documents(self) -> pd.DataFrame:
        documents, found = self.undivided_documents, self._subthemes
        return documents.assign(
            subtheme=found.of_documents[self.themed_documents.index] if found else ""
        )

    @cached_property
    def undivided_documents(self) -> pd.DataFrame:
        return shared_documents(self.themed_documents, self.options).reset_index(drop=True)

    @cached_property
    def excluded(self) -> pd.DataFrame:
        return excluded_table(self.study, self.left_out)

    @cached_property
    def facts(self) -> RunFacts:
        study, analysed = self.study, self.left_out.analysed
        languages = study.terms.languages
        if self.left_out.ungrouped.any():
            codes = pd.Series(study.terms.document_languages())
            languages = codes[analysed].value_counts().to_dict()
        reasons: dict[Any, int] = self.excluded["reason"].value_counts(sort=False).to_dict()
        facts = RunFacts(
            links=type(self.link_source),
            themes=self.theme_kind,
            items=study.items,
            documents=study.corpus.read,
            excluded={one: reasons[one] for one in [*_STEPS, *reasons] if one in reasons},
            tokens=int(study.memory(document_sizes, study.terms)[analysed].sum()),
            languages=dict(sorted(languages.items())),
            field=study.corpus.field,
            min_frequency=cut_off(study.frequency(), study.options.min_frequency),
            merged=Counter(merge.reason for merge in study.terms.merges),
            omitted=study.terms.omitted,
            tallies=study.items.tallies(study.terms),
        )
        units, count = self.link_source.resampled
        return replace(
            facts, units=units and units.replace("document", study.noun), unit_count=count
        )

    def _with_column(self, name: str) -> Graph:
        with self.wording():
            analysed = self.left_out.analysed
            return with_field_means(self.study, self.graph, self.membership, analysed, name)

    def evidence(
        self, other_terms: Sequence[str] = (), origins: pd.DataFrame | None = None
    ) -> tuple[NodeEvidence, EdgeEvidence]:
        """`origins` has what is said of a passage beside its `document`: by default, its year."""
        if not self.options.excerpts:
            return {}, {}
        origins = self.undivided_documents[["document", "year"]] if origins is None else origins
        terms, window = self.link_source.terms, Window.of(self.options)
        meetings = self.study.items.meetings(self.study, terms)
        return gather_evidence(terms, self.graph, other_terms, window, origins, meetings)

    @cached_property
    def bibliography(self) -> dict[str, pd.DataFrame]:
        """The records by each of their usual fields, and who and what leads each theme."""
        records = self.undivided_documents
        known = records.replace("", None).dropna(axis="columns", how="all").columns
        fields = [name for name in ("year", "type", "source") if name in known]
        tables = {f"by_{name}": bibliography.records_by(records, name) for name in fields}
        if self.typical_records is not None and "citations" in known:
            papers = self.themed_documents
            tables["most_cited"] = leading_papers(self.study, self.graph, papers, "citations")
        if self.is_of_records:
            tables |= name_tables(self.study, self.graph, self.themed_documents)
        return shared_tables(tables, self.options)

    @cached_property
    def _years(self) -> pd.Series | None:
        """Of every document of the corpus, if those that are analysed span a few."""
        years = whole_catalogue(self.study)["year"]
        return years if years[self.left_out.analysed].nunique() >= FEWEST_YEARS else None

    @cached_property
    def annual(self) -> pd.DataFrame | None:
        """The documents of each year, also those that have no keywords."""
        return None if self._years is None else annual_output(self._years, self.left_out.analysed)

    @cached_property
    def timeline(self) -> pd.DataFrame | None:
        """The years in which each node is used."""
        if self._years is None:
            return None
        terms, nodes = self.link_source.terms, self.graph.nodes
        held = document_terms(terms, terms.numbers(nodes["id"].tolist()))
        return term_years(nodes, held, self._years)

    @cached_property
    def matrices(self) -> dict[str, pd.DataFrame]:
        return square_matrices(self.link_source, self.graph)

    @cached_property
    def frequencies(self) -> pd.DataFrame:
        """Every kept term, commonest first, and whether Price's and Donohue's rules admit it."""
        return frequency_table(self.study)

    @cached_property
    def suggested_thesaurus(self) -> pd.DataFrame:
        """The merges that are too doubtful to be made unasked."""
        rows = self.study.items.suggestions(self.study)
        return pd.DataFrame(rows, columns=["label", "replace by", "reason"], dtype=str)

    def _tables(self, everything: bool) -> dict[str, pd.DataFrame]:
        tables = super()._tables(everything)
        if self.study.items.has_keywords:
            tables["keywords"] = self.keywords
        tables["subthemes"] = self.subthemes
        if everything or self.is_of_records:
            tables["frequencies"] = self.frequencies
            for name, square in self.matrices.items():
                tables[f"matrix_{name}"] = square.reset_index(allow_duplicates=True)
        if self.typical_records is not None:
            tables["records"] = self.typical_records
        if self.annual is not None and self.timeline is not None:
            tables |= {"annual": self.annual, "timeline": self.timeline}
        tables["merges"] = self.vocabulary.merges
        return tables | self.bibliography | {"documents": self.documents, "excluded": self.excluded}

    @property
    def run_summary(self) -> dict[str, Any]:
        return self.study.run_summary | super().run_summary
