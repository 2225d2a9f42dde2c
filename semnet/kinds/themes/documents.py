"""Themes as groups of like documents, which the network shows by their distinctive terms."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial

import numpy as np
from scipy.sparse import csr_array

from semnet.counting.matrices import document_terms
from semnet.counting.measures import Floats
from semnet.counting.pairs import count_pairs
from semnet.counting.windows import Window
from semnet.kinds.links import Links
from semnet.kinds.links.cooccurrence import Cooccurrences
from semnet.kinds.themes import ThemedGraph, Themes
from semnet.kinds.themes.communities import LinkCommunities, beside_link_clusters, describe_division
from semnet.kinds.themes.hierarchy import Hierarchy
from semnet.kinds.themes.verdicts import (
    algorithm_name,
    bootstrap_samples,
    describe_meaning,
    describe_stability,
    stability_advice,
)
from semnet.messages import alternatives, amount, countable, say, sentences, several
from semnet.messages.references import Citations
from semnet.network.graph import COPIES, SOLID, Basis, Graph
from semnet.network.pruning import Roles
from semnet.options import Options
from semnet.options.network import NodeOptions, ThemeOptions
from semnet.study.facts import RunFacts, lacking_fields
from semnet.study.study import CorpusStudy
from semnet.terms import Terms
from semnet.text.tokens import Booleans, Integers
from semnet.themes import chance, grouping, likeness
from semnet.themes.distinctive import (
    Threshold,
    best_themes,
    choose_nodes,
    commonest_with_themes,
    leading_places,
    threshold,
)
from semnet.themes.finding import CorpusThemes, corpus_themes, divide_sample, read_sample
from semnet.themes.labels import theme_labels
from semnet.themes.likeness import NO_THEME
from semnet.themes.membership import ThemeTermCounts, assign
from semnet.themes.parts import FEWEST_TO_DIVIDE, regrouped
from semnet.themes.stability import Stability

SPARSE_TEXT, REPLACING_ROUNDS = 100_000, 8
"""In a text of fewer words, nodes without an edge are replaced, up to so many times."""
FEW_TEXTS = 300
"""Too few for subtle themes to hold."""


@dataclass(frozen=True, eq=False)
class _Shown:
    """The themes as the chosen terms show them."""

    themes: Integers
    """Those with a term among the chosen, largest first. They are communities 1, 2, ..."""
    community: Integers
    keyness: Floats
    """Both by chosen term."""
    presence: csr_array
    """The sample's passages by the chosen terms."""


@dataclass(frozen=True, eq=False)
class DocumentThemes(Themes):
    found: CorpusThemes
    """As the user has regrouped them."""
    terms: Terms
    """Those that may be drawn."""
    term_counts: ThemeTermCounts
    hierarchy: Hierarchy

    has_shared_terms = True

    @classmethod
    def of(cls, study: CorpusStudy) -> "DocumentThemes":
        """Of the whole corpus: a record without keywords or a group still has a subject."""
        options, (evidence, is_text) = study.options, study.items.theme_evidence(study)
        method = study.items.in_sentences, is_text, options.meaning
        reading, length = study.memory(read_sample, evidence, *method, quiet=options.quiet)
        clustering = ThemeOptions.of(options), options.seed, evidence.jobs
        divided = study.memory(divide_sample, reading, *clustering)
        found = study.memory(corpus_themes, evidence, length, divided)
        hierarchy = Hierarchy(divided, found, evidence).following_names(study)
        if hierarchy.regrouping:
            found = study.memory(regrouped, hierarchy.parts(study), hierarchy.regrouping)
        return study.memory(cls, found, study.terms, hierarchy.term_counts(study, found), hierarchy)

    @property
    def from_abstracts(self) -> bool:
        """The themes were found from other terms than those that are drawn."""
        return self.hierarchy.evidence is not self.terms

    def nodes(self, study: CorpusStudy) -> Integers:
        options = NodeOptions.of(study.options)
        if not study.items.in_sentences:
            inputs = self.terms, study.frequency(), self.term_counts, options
            return study.memory(commonest_with_themes, *inputs, Window.of(study.options))
        choice = self.terms, study.frequency(), options, study.items.leading_terms(study), None
        linking = Window.of(study.options), study.options.min_count
        return study.memory(DocumentThemes._linked_nodes, self, *choice, *linking)

    def _linked_nodes(
        self,
        terms: Terms,
        frequency: Integers,
        options: NodeOptions,
        leading: tuple[int, ...],
        view: ThemeTermCounts | None,
        window: Window,
        min_count: int,
    ) -> Integers:
        """Choose the nodes of a text, and replace those that would have no link."""
        unlinked, rounds = np.zeros(0, np.int64), REPLACING_ROUNDS * (terms.tokens < SPARSE_TEXT)
        choose = partial(
            choose_nodes, terms, frequency, self.term_counts, options, leading, view=view
        )
        chosen = choose()
        for _ in range(rounds):
            pairs = count_pairs(terms, chosen, window, min_count=min_count)
            alone = np.delete(chosen, np.concatenate((pairs.source, pairs.target)))
            if np.isin(alone, unlinked).all():
                break
            unlinked = np.union1d(unlinked, alone)
            chosen = choose(tuple(unlinked.tolist()))
        return chosen

    def nodes_of_group(self, study: CorpusStudy, group: Terms) -> Integers:
        found, options = self.found, NodeOptions.of(study.options)
        if not study.items.in_sentences:
            inputs = group, group.frequency, self.term_counts, options
            return commonest_with_themes(*inputs, Window.of(study.options))
        in_group = assign(group, found.length, found.centres).term_counts
        linking = Window.of(study.options), study.options.min_count
        return self._linked_nodes(group, group.frequency, options, (), in_group, *linking)

    def divide(self, links: Links) -> ThemedGraph:
        assert isinstance(links, Cooccurrences)
        study, chosen = links.study, links.chosen
        shown = study.memory(
            DocumentThemes._shown_by, self, chosen, threshold(study.items.in_sentences)
        )
        if shown is None:
            staying = leading_places(links.counted)
            return LinkCommunities(staying, self.found.could_be_divided).divide(links)
        roles = Roles(staying=tuple(range(len(chosen))))
        edges = links.edges(roles)
        stability = links.stability(edges, roles, shown.community, None)
        if study.options.resamples:
            stability = self._tested(study, shown, stability)
        graph = self._labelled(links.graph(edges, shown.community, stability), links, shown)
        graph = beside_link_clusters(graph, links, edges, shown.community)
        membership = self.found.membership.among(shown.themes)
        graph = self.hierarchy.with_naming(study, graph, shown.themes)
        if study.items.is_fixed:  # A document has no theme whose concepts it lacks.
            return ThemedGraph(graph, DocumentThemes, links.membership(graph.nodes), shown.themes)
        subthemes = partial(self.hierarchy.subthemes, links, membership, shown.themes)
        return ThemedGraph(graph, DocumentThemes, membership, shown.themes, subthemes)

    def _shown_by(self, chosen: Integers, least: Threshold) -> _Shown | None:
        """None if the corpus is undivided, or none of the terms belongs to a theme."""
        term_counts = self.term_counts
        best_theme = best_themes(term_counts.holders[chosen], term_counts.sizes, least)
        theme = best_theme.theme_if_distinctive
        shown = np.unique(theme[theme != NO_THEME])
        if self.found.units is None or not len(shown):
            return None
        shown = shown[np.argsort(-term_counts.sizes[shown], kind="stable")]
        number = np.zeros(len(term_counts.sizes) + 1, np.int64)
        number[shown] = np.arange(1, len(shown) + 1)
        sample = self.found.sample
        if self.from_abstracts:
            presence = document_terms(self.terms, chosen)[sample.documents].sign()
        else:
            presence = sample.presence[:, chosen]
        return _Shown(shown, number[theme], best_theme.keyness, presence)

    def _tested(self, study: CorpusStudy, shown: _Shown, of_edges: Stability) -> Stability:
        """Add the stability of the themes and their terms to that of the edges."""
        tested = self.hierarchy.tested(study)
        theme = np.append(NO_THEME, shown.themes)[shown.community]
        return replace(
            of_edges,
            communities=tested.stability[shown.themes],
            nodes=chance.term_stability(
                tested, shown.presence, theme, threshold(study.items.in_sentences)
            ),
            chance=tested.chance[shown.themes],
        )

    def _labelled(self, graph: Graph, links: Cooccurrences, shown: _Shown) -> Graph:
        """With the themes' names and basis, and the verdict on those that rest on copies."""
        found, table = self.found, graph.communities
        assert found.units is not None
        family = grouping.families(found.units, found.sample.presence)
        copies = grouping.rests_on_copies(found.units, family, found.group)[shown.themes]
        # The words of one repeated notice are not to name a theme of many other texts.
        merit = shown.keyness * grouping.original_share(family, shown.presence) ** 2
        as_phrases = links.study.items.in_sentences
        labels = theme_labels(self.terms, links.counted.terms, shown.community, merit, as_phrases)
        table = table.assign(label=labels, verdict=table["verdict"].mask(copies, COPIES))
        sizes = len(found.group), int(found.term_counts.sizes.sum())
        meaning = found.meaning.table_name, found.meaning.weight
        basis = Basis(found.membership.in_passages, *sizes, self.from_abstracts, *meaning)
        return replace(graph, communities=table, basis=basis)

    def shaping_by_text(self, study: CorpusStudy) -> Booleans:
        if not self.from_abstracts:
            return super().shaping_by_text(study)
        shaping = self.found.membership.theme != NO_THEME
        shaping[self.found.sample.documents] = True
        return shaping

    @classmethod
    def describe_finding(
        cls, options: Options, facts: RunFacts, graph: Graph, cite: Citations
    ) -> Iterator[str]:
        assert graph.basis is not None
        return _finding(options, facts, graph.basis, cite)

    @classmethod
    def describe_result(cls, options: Options, graph: Graph, cite: Citations) -> str:
        themes = say(
            "Its nodes fall into {themes}.", themes=amount(len(graph.communities), "theme")
        )
        return sentences(
            [themes, describe_division(graph, cite(say("association strength"), "waltman"))]
        )

    @classmethod
    def describe_test(
        cls, options: Options, facts: RunFacts, graph: Graph, cite: Citations
    ) -> Iterator[str]:
        assert graph.basis is not None
        nouns = several(_unit_noun(facts, graph.basis))
        yield say(
            "To assess stability, we found themes anew in {resamples} of the {nouns}, without "
            "their repeats, and repeated weighting and pruning on {samples}.",
            resamples=amount(min(options.resamples, chance.MOST_RESAMPLES), "bootstrap sample"),
            nouns=nouns,
            samples=bootstrap_samples(options, facts),
        )
        is_high = "chance" in graph.communities and graph.communities["chance"].max() >= SOLID
        most = options.shuffles * (chance.FURTHER_SHUFFLES if is_high else 1)
        yield from describe_stability(
            graph,
            cite,
            subject=say("a theme's {nouns}", nouns=nouns),
            runs=say("up to {runs}", runs=amount(most, "run")),
            dealt=say("the terms were shuffled among the {nouns}", nouns=nouns),
        )
        if options.shuffles:
            yield say(
                "A theme's baseline was the best stability, in those runs, of the theme itself or "
                "of a group whose split-half consistency was not significantly lower."
            )

    @classmethod
    def advice(cls, facts: RunFacts, graph: Graph) -> list[str]:
        basis = graph.basis
        assert basis is not None
        units = amount(basis.sampled, _unit_noun(facts, basis))
        if basis.sampled < basis.assigned:
            sample = say("{units} drawn from the corpus", units=units)
        elif basis.assigned > facts.analysed > 0 and not basis.are_passages:
            sample = say("the texts of all {units}", units=units)
        else:
            sample = say("the {units}", units=units)
        return stability_advice(facts, graph, sample, _remedy(graph, basis))


def _unit_noun(facts: RunFacts, basis: Basis) -> str:
    return countable("passage") if basis.are_passages else facts.noun


def _finding(options: Options, facts: RunFacts, basis: Basis, cite: Citations) -> Iterator[str]:
    noun = _unit_noun(facts, basis)
    units = amount(basis.sampled, noun)
    if basis.are_passages:
        units = say("{passages} of a few sentences", passages=units)
    if basis.sampled < basis.assigned:
        units = say("a random sample of {units}", units=units)
    is_text = facts.items is not None and facts.items.in_sentences
    evidence = say("terms and verbs" if is_text else "keywords")
    if basis.from_abstracts:
        evidence = say("stemmed words in its title, abstract and keywords")
    yield say(
        "Themes were found among {units}. Each was described by the {evidence}, weighted by "
        "inverse document frequency, and linked to its {factor}√n nearest neighbours by cosine.",
        units=units,
        evidence=evidence,
        factor=likeness.NEIGHBOURS_PER_ROOT,
    )
    yield from describe_meaning(options, basis, cite)
    yield say(
        "Each link was weighted by how often {count} clusterings of subsamples put its ends "
        "together, the {algorithm} divided this graph, and every {noun} was assigned to the "
        "nearest theme centroid.",
        count=grouping.DIVISIONS,
        algorithm=algorithm_name(options, cite),
        noun=say(noun),
    )
    is_fixed = facts.items is not None and facts.items.is_fixed
    if basis.sampled >= 2 * FEWEST_TO_DIVIDE and not (options.by or is_fixed):
        yield say(
            "Any theme with at least {count} of these {nouns} was divided into subthemes in the "
            "same way.",
            count=FEWEST_TO_DIVIDE,
            nouns=several(noun),
        )
    without_evidence = {"no text", *["no keywords"] * (not basis.from_abstracts)}
    lacking = [
        one for one in facts.excluded if one.startswith("no ") and one not in without_evidence
    ]
    if lacking:
        yield say(
            "The {documents} without {fields} also counted towards finding the themes, by their "
            "text, but are in no count or table.",
            documents=amount(sum(facts.excluded[one] for one in lacking), facts.noun),
            fields=alternatives(map(lacking_fields, lacking)),
        )


def _remedy(graph: Graph, basis: Basis) -> list[str]:
    verdicts = graph.communities["verdict"]
    if verdicts.isin(["solid", COPIES]).all():
        return []
    if verdicts.isin(["solid", "tentative"]).any():
        return [
            say(
                "Describe a weaker theme by its core terms (communities.csv) and its most typical "
                "documents (documents.csv). {--resolution:0.7} shows whether it is part of a "
                "broader one."
            )
        ]
    more = say("More text would help most.") if basis.sampled < FEW_TEXTS else ""
    options = say(
        "Try {--resolution:0.7} for broader themes, {--around:WORD} for the company that one term "
        "keeps, or {--concepts} for themes that you define."
    )
    return [sentences([more, options])]
