"""Co-authorship, co-citation and coupling: names that share a record or a cited work."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property

import numpy as np
import pandas as pd

from semnet.counting.incidence import Incidence
from semnet.counting.pairs import PairTable
from semnet.errors import SemnetError
from semnet.kinds.items.names import Named
from semnet.kinds.items.subjects import subjects
from semnet.kinds.links import describe_drawing
from semnet.kinds.links.cooccurrence import (
    Cooccurrences,
    describe_clustering,
    describe_links,
    describe_measure,
)
from semnet.kinds.themes.verdicts import stability_advice
from semnet.messages import amount, say, several
from semnet.messages.references import Citations
from semnet.network.choice import LEADING_SHARE, Counted, check_size, describe_terms
from semnet.network.edges import Edges
from semnet.network.graph import FEWEST_UNITS, Graph
from semnet.network.pruning import Roles, all_links
from semnet.options import Options
from semnet.options.network import StabilityOptions, ThemeOptions
from semnet.progress import progress
from semnet.study.facts import RunFacts, units_name
from semnet.study.study import CorpusStudy
from semnet.terms import Terms
from semnet.text.tokens import Integers
from semnet.themes.labels import short_label
from semnet.themes.stability import (
    RESAMPLES_OF_A_SHUFFLE,
    Method,
    Stability,
    best_stability,
    compare_resamples,
)

_LINKS_OF_A_SHUFFLE = 30_000
"""The best of many small clusters is high by luck unless each is resampled often."""


class SharedUnits(Cooccurrences):
    @classmethod
    def suits(cls, study: CorpusStudy) -> bool:
        return isinstance(study.items, Named)

    @property
    def _items(self) -> Named:
        assert isinstance(self.study.items, Named)
        return self.study.items

    @cached_property
    def _incidence(self) -> Incidence:
        return self._items.incidence(self.study, self.terms, self.chosen)

    @cached_property
    def counted(self) -> Counted:
        check_size(self.chosen)
        return self.study.memory(_count, self.terms, self.chosen, self._incidence)

    @property
    def resampled(self) -> tuple[str | None, int]:
        if not self.study.options.resamples:
            return None, 0
        distinct = self._incidence.distinct
        return self._items.unit, distinct if distinct < FEWEST_UNITS else len(self._incidence.sizes)

    def edges(self, roles: Roles) -> Edges:
        if not len(self.counted.table):
            raise SemnetError(self._why_no_links())
        return super().edges(roles)

    def _why_no_links(self) -> str:
        nouns = several(self._items.noun)
        if not self._incidence.links.all():
            return say(
                "No two {nouns} are linked, but by records with more than {most} of them. To "
                "count those, add {--counting:fractional}.",
                nouns=nouns,
                most=self._items.largest_team,
            )
        return say(
            "No two of the {names} are linked, so there is no network. Add records, or choose "
            "other {--items}.",
            names=amount(len(self.chosen), self._items.noun),
        )

    def _with_own(self, roles: Roles) -> Roles:
        """Every chosen name stays, since `Named.nodes` has left out the unlinked lesser ones."""
        if self.centre is not None:
            return super()._with_own(roles)
        return replace(roles, staying=tuple(range(len(self.chosen))))

    def stability(
        self, edges: Edges, roles: Roles, community: Integers, clustering: ThemeOptions | None
    ) -> Stability:
        options = self.study.options
        if self.resampled[1] < FEWEST_UNITS:
            return Stability.unmeasured(edges, community)
        method = Method(self._linking, self._with_own(roles), clustering, options.seed)
        inputs = self._incidence, self.counted.table, edges, community, method
        return self.study.memory(_test, *inputs, StabilityOptions.of(options), quiet=options.quiet)

    def graph(self, edges: Edges, community: Integers, stability: Stability) -> Graph:
        graph = super().graph(edges, community, stability)
        found, themes = subjects(self.study, self.membership(graph.nodes)), graph.communities
        members = [names.replace(",", "").split("; ") for names in themes["terms"]]
        labels = [short_label(terms or names) for terms, names in zip(found, members, strict=True)]
        themes = themes.assign(label=labels, subjects=pd.Series(map("; ".join, found), dtype=str))
        return replace(graph, communities=themes)

    @classmethod
    def describe(
        cls, options: Options, facts: RunFacts, graph: Graph, cite: Citations
    ) -> Iterator[str]:
        items = facts.items
        assert isinstance(items, Named)
        name, source = items.method
        yield say(items.linking, method=cite(say(name), source), nouns=several(items.noun))
        yield from _counting(options, facts, items, cite)
        yield describe_measure(options, cite)
        yield _nodes(options, facts, items)
        yield describe_links(options)
        yield from describe_drawing(options, facts)
        yield describe_clustering(cite)
        yield say(
            "Each record went to the cluster that its {nouns} fit best. A cluster was named by the "
            "keywords that set its records apart by {test} or, for want of those, by the key "
            "phrases of their titles and abstracts.",
            nouns=several(items.noun),
            test=cite(say("log-likelihood"), "dunning"),
        )

    @classmethod
    def advice(cls, facts: RunFacts, graph: Graph) -> list[str]:
        units = units_name(facts.units or "documents")
        sample = say("the {count:,} {units}", count=facts.unit_count, units=units)
        return stability_advice(facts, graph, sample, [])


def _count(terms: Terms, chosen: Integers, incidence: Incidence) -> Counted:
    return Counted(chosen, describe_terms(terms, chosen), incidence.table())


def _test(
    incidence: Incidence,
    table: PairTable,
    links: Edges,
    community: Integers,
    method: Method,
    options: StabilityOptions,
    quiet: bool,
) -> Stability:
    """Against the clusters that arise when the names are dealt to the units at random."""
    generator = np.random.default_rng(method.seed)
    tables = incidence.resampled(table, options.resamples, generator)
    shown = progress(tables, "Resampling", quiet, options.resamples)
    found = compare_resamples(shown, table, links, community, method)
    if not options.shuffles:
        return found
    if community.max() == 1 and community.all():
        return replace(found, chance=1.0)
    shuffles = (incidence.shuffled(generator) for _ in range(options.shuffles))
    chance = max(_best_by_chance(one, method, options.resamples, generator) for one in shuffles)
    return replace(found, chance=chance)


def _best_by_chance(
    noise: Incidence, method: Method, most: int, generator: np.random.Generator
) -> float:
    table = noise.table()
    links = all_links(table, method.pruning, method.roles)
    count = max(min(_LINKS_OF_A_SHUFFLE // max(len(links.rows), 1), most), RESAMPLES_OF_A_SHUFFLE)
    return best_stability(table, links, noise.resampled(table, count, generator), method)


def _counting(options: Options, facts: RunFacts, items: Named, cite: Citations) -> Iterator[str]:
    nouns = several(items.noun)
    if options.counting == "fractional":
        yield say(
            "We used {counting}: where n {nouns} were linked at once, each of their links counted "
            "1/(n − 1).",
            counting=cite(say("fractional counting"), "perianes"),
            nouns=nouns,
        )
        return
    yield say("We used {counting}.", counting=cite(say("full counting"), "perianes"))
    if large := facts.tallies["large teams"]:
        yield say(
            "The {records} with more than {most} {nouns} made no links.",
            records=amount(large, facts.noun),
            most=items.largest_team,
            nouns=nouns,
        )


def _nodes(options: Options, facts: RunFacts, items: Named) -> str:
    nouns = several(items.noun)
    if options.around:
        return say(
            "The nodes were the {nouns} within {steps} of “{name}”.",
            nouns=nouns,
            steps=amount(options.depth, "step"),
            name=options.around,
        )
    names = say("all {nouns}", nouns=nouns)
    if options.nodes:
        names = say(
            "up to {names} with most records, passing over those without a link to the others "
            "unless they were among the first {leading}",
            names=amount(options.nodes, items.noun),
            leading=int(LEADING_SHARE * options.nodes),
        )
    if (least := facts.min_frequency) > 1:
        names = say("{terms}, with a frequency of at least {least:,}", terms=names, least=least)
    return say("The nodes were {names}.", names=names)
