"""What the links of a corpus share, whatever their window: counts, measures and resampling."""

from abc import abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd

from semnet.counting.measures import Floats
from semnet.counting.pairs import UnitTable
from semnet.counting.units import unit_table
from semnet.counting.windows import Window
from semnet.kinds.links import Links, describe_drawing
from semnet.messages import amount, countable, say, several
from semnet.messages.references import Citations
from semnet.network.choice import Counted, count_network, is_of_passages
from semnet.network.cowords import coword_matrices
from semnet.network.edges import Edges
from semnet.network.graph import FEWEST_UNITS, Graph, distinct_labels
from semnet.network.pruning import Roles, drawn_links, select_edges
from semnet.network.structure import measure_structure
from semnet.network.tables import cooccurrence_table, drawn_part, edge_table, node_table
from semnet.options import Options
from semnet.options.network import MEASURES, EdgeOptions, StabilityOptions, ThemeOptions
from semnet.study.facts import RunFacts
from semnet.study.study import CorpusStudy
from semnet.terms import Terms
from semnet.text.tokens import Integers
from semnet.themes import distinctive
from semnet.themes.communities import attempts_for, find_communities, modularity, without_centre
from semnet.themes.finding import nearest_communities
from semnet.themes.membership import Membership
from semnet.themes.stability import Method, Stability, measure_stability
from semnet.themes.table import theme_table


@dataclass(frozen=True, eq=False)
class Cooccurrences(Links):
    study: CorpusStudy
    terms: Terms
    """The study's, or a view of some of its documents."""
    chosen: Integers
    centre: int | None = None
    """The term of --around, whose links are all drawn."""
    described: pd.DataFrame | None = None
    """What `describe_terms` gives for the chosen, if it is known already."""

    @classmethod
    @abstractmethod
    def suits(cls, study: CorpusStudy) -> bool: ...

    @property
    def window(self) -> Window:
        """Which tokens are paired."""
        return Window.of(self.study.options)

    @cached_property
    def counted(self) -> Counted:
        return self.study.memory(
            count_network, self.terms, self.chosen, self.window, self.described
        )

    @cached_property
    def units(self) -> UnitTable | None:
        """The counts by the units that are resampled."""
        table = self.counted.table
        if not self.study.options.resamples or not len(table):
            return None
        return self.study.memory(unit_table, self.terms, self.chosen, self.window, table)

    @property
    def resampled(self) -> tuple[str | None, int]:
        """What is resampled, in the plural, and how many; or how many differ, if too few do."""
        if (units := self.units) is None:
            return None, 0
        return units.kind, units.distinct if units.distinct < FEWEST_UNITS else len(units.totals)

    @property
    def _linking(self) -> EdgeOptions:
        """Without the options of drawing, so that changing those repeats no work."""
        return replace(EdgeOptions.of(self.study.options), links_per_node=0, edges=0)

    def edges(self, roles: Roles) -> Edges:
        return self.study.memory(select_edges, self.counted, self._linking, self._with_own(roles))

    def communities(self, edges: Edges, clustering: ThemeOptions) -> Integers:
        seed, attempts = self.study.options.seed, attempts_for(edges)
        found = self.study.memory(find_communities, edges, clustering, seed, attempts, True)
        if self.centre is None:
            return found
        return self.study.memory(without_centre, found, edges, self._with_own(Roles()).centre)

    def _with_own(self, roles: Roles) -> Roles:
        if self.centre is not None:
            return replace(roles, centre=int(np.searchsorted(self.chosen, self.centre)))
        if self.study.items.is_fixed:
            return replace(roles, staying=tuple(range(len(self.chosen))), needs_an_edge=False)
        return roles

    def stability(
        self, edges: Edges, roles: Roles, community: Integers, clustering: ThemeOptions | None
    ) -> Stability:
        options, units = self.study.options, self.units
        if units is None or not len(edges.rows) or units.distinct < FEWEST_UNITS:
            return super().stability(edges, roles, community, clustering)
        method = Method(self._linking, self._with_own(roles), clustering, options.seed)
        inputs = units, edges, community, method, StabilityOptions.of(options)
        return self.study.memory(measure_stability, *inputs, quiet=options.quiet)

    def graph(self, edges: Edges, community: Integers, stability: Stability) -> Graph:
        counted, options = self.counted, self.study.options
        intervals = stability.rank_low, stability.rank_high
        structure = self.study.memory(measure_structure, edges, options.seed)
        nodes = node_table(counted.terms, edges, community, stability.nodes, intervals, structure)
        centre = self._with_own(Roles()).centre
        drawn = drawn_links(edges, EdgeOptions.of(options), community == 0, centre)
        links = edge_table(counted, edges, stability.support).assign(drawn=drawn)
        return Graph(
            nodes=nodes,
            edges=drawn_part(links),
            communities=theme_table(nodes, counted, stability),
            directed=counted.table.ordered,
            measure=options.measure,
            modularity=modularity(edges, community),
            links=links,
            cooccurrences=cooccurrence_table(counted, edges.terms),
            statistics=structure.statistics,
        )

    def dissimilarity(self, graph: Graph) -> Floats:
        square = coword_matrices(self.counted.table, self.counted.terms, graph)["dissimilarity"]
        order = square.index.get_indexer(pd.Index(distinct_labels(graph.nodes)))
        values = square.to_numpy()[np.ix_(order, order)]
        return np.asarray(values + values.T) / 2

    def membership(self, nodes: pd.DataFrame) -> Membership:
        return nearest_communities(self.terms, self.counted, nodes, self.study.items.in_sentences)

    def node_id(self, word: str) -> str | None:
        terms = self.study.terms
        number = terms.find_term(word)
        return None if number is None else terms.words(np.array([number]))[0]

    def nearest_label(self, word: str) -> str | None:
        return self.study.terms.nearest_term(word)

    @classmethod
    def describe(
        cls, options: Options, facts: RunFacts, graph: Graph, cite: Citations
    ) -> Iterator[str]:
        yield from cls.describe_counting(options, facts)
        yield describe_measure(options, cite)
        yield from _nodes(options, facts, cite)
        yield describe_links(options)
        yield from describe_drawing(options, facts)
        if not facts.themes.has_shared_terms:
            yield describe_clustering(cite)

    @classmethod
    def describe_counting(cls, options: Options, facts: RunFacts) -> Iterator[str]:
        """When two items co-occur."""
        yield from ()


def describe_measure(options: Options, cite: Citations) -> str:
    name, source = MEASURES[options.measure]
    measure = cite(say(name), source) if source else say(name)
    return say("Pairs were weighted by their {measure}.", measure=measure)


def describe_clustering(cite: Citations) -> str:
    strength = cite(say("association strength"), "waltman")
    return say("All links were clustered by their {strength}.", strength=strength)


def _nodes(options: Options, facts: RunFacts, cite: Citations) -> Iterator[str]:
    assert facts.items is not None
    noun = countable("concept") if options.concepts is not None else facts.items.noun
    nouns, count = several(noun), options.nodes
    shows_themes = facts.themes.has_shared_terms and not options.around
    if facts.items.is_fixed:
        terms = say("the listed {nouns}", nouns=nouns)
    elif not count:
        terms = say("all {nouns}", nouns=nouns)
    elif shows_themes and not facts.items.in_sentences:
        terms = say(
            "the {count:,} most frequent {nouns}, of which up to {reserved:,} gave way to the most "
            "frequent ones of themes that would else have had fewer than {fewest}",
            count=count,
            nouns=nouns,
            reserved=int(distinctive.RESERVED_SHARE * count),
            fewest=distinctive.FEWEST_NODES,
        )
    elif shows_themes:
        terms = say(
            "up to {terms}, both the most frequent ones and those that best distinguish each "
            "theme by {test}",
            terms=amount(count, noun),
            test=cite(say("log-likelihood"), "dunning"),
        )
    else:
        terms = say("the {count:,} most frequent {nouns}", count=count, nouns=nouns)
    rule, least = options.min_frequency, facts.min_frequency
    if least > 1 or isinstance(rule, str):
        terms = say("{terms}, with a frequency of at least {least:,}", terms=terms, least=least)
    if isinstance(rule, str):
        formula = cite(say("Price's formula" if rule == "price" else "Donohue's formula"), rule)
        terms = say("{terms}, the cut-off given by {formula}", terms=terms, formula=formula)
    if word := options.around:
        steps = amount(options.depth, "step")
        terms = say("{terms}, within {steps} of “{word}”", terms=terms, steps=steps, word=word)
    yield say("The candidate nodes were {terms}.", terms=terms)
    if options.around and is_of_passages(options.depth, options.window, options.measure):
        yield say("Only the passages that hold this word were counted.")
    if facts.themes.has_shared_terms:
        yield say(
            "A {noun} was regarded as shared unless it was at least {times} times as common in one "
            "theme as in the rest.",
            noun=say(noun),
            times=distinctive.threshold(facts.items.in_sentences).ratio,
        )


def describe_links(options: Options) -> str:
    needs, least = say("a positive weight"), options.min_score
    if least and least > 0:
        needs = say("a weight of at least {least:g}", least=least)
    if options.min_count > 1:
        count = say("a count of at least {least:,}", least=options.min_count)
        needs = say("{count} and {weight}", count=count, weight=needs)
    return say("A link required {needs}.", needs=needs)
