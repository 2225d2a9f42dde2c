"""Themes as communities of a network's links."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from semnet.kinds.links import Links
from semnet.kinds.themes import ThemedGraph, Themes, naming
from semnet.kinds.themes.verdicts import (
    algorithm_name,
    bootstrap_samples,
    describe_stability,
    stability_advice,
)
from semnet.messages import amount, say
from semnet.messages.references import Citations
from semnet.network.edges import Edges
from semnet.network.graph import Graph, Naming
from semnet.network.pruning import Roles
from semnet.options import Options
from semnet.options.network import ThemeOptions
from semnet.readers.theme_names import subtheme_term
from semnet.study.facts import RunFacts, units_name
from semnet.text.tokens import Integers
from semnet.themes.communities import adjusted_rand, modularity
from semnet.themes.stability import Stability

FEW_UNITS = 20
"""Too few to resample a network's edges well."""
UNDIVIDED = 0.2
"""Below this modularity, even shuffled words can give the same few big groups each time."""


@dataclass(frozen=True)
class LinkCommunities(Themes):
    staying: tuple[int, ...] = ()
    """The places of the terms that are nodes even without a link."""
    needs_documents: bool = False
    """A community that is nearest to no document is dissolved."""

    def divide(self, links: Links) -> ThemedGraph:
        options, roles = links.study.options, Roles(staying=self.staying)
        edges, clustering = links.edges(roles), ThemeOptions.of(options)

        def nodes_in(community: Integers) -> pd.DataFrame:
            untested = Stability.unmeasured(edges, community)
            return links.graph(edges, community, untested).nodes

        community = links.communities(edges, clustering)
        if self.needs_documents and (membership := links.membership(nodes_in(community))):
            kept = membership.passages.sum(axis=0) > 0
            community = np.append(0, np.cumsum(kept) * kept)[community]
        names = _claims(links, nodes_in(community)) if links.study.request.theme_names else {}
        if shared := naming.repeated(names):
            number = np.array(naming.joined(community.max() + 1, names))
            sizes = np.bincount(number[community])[1:]
            number = np.append(0, np.argsort(np.argsort(-sizes, kind="stable")) + 1)[number]
            community = number[community]
            names = {int(number[theme]): name for theme, name in names.items()}
        graph = links.graph(edges, community, links.stability(edges, roles, community, clustering))
        graph = replace(graph, naming=Naming(names, shared))
        return ThemedGraph(graph, LinkCommunities, links.membership(graph.nodes))

    @classmethod
    def describe_result(cls, options: Options, graph: Graph, cite: Citations) -> str:
        return say(
            "The {algorithm} found {communities} (modularity {modularity:.2f}).",
            algorithm=algorithm_name(options, cite),
            communities=amount(len(graph.communities), "community", "communities"),
            modularity=graph.modularity,
        )

    @classmethod
    def describe_test(
        cls, options: Options, facts: RunFacts, graph: Graph, cite: Citations
    ) -> Iterator[str]:
        yield say(
            "To assess stability, we drew {samples} and repeated weighting and clustering on each.",
            samples=bootstrap_samples(options, facts),
        )
        runs, dealt = amount(options.shuffles, "run"), say("the terms were paired at random")
        yield from describe_stability(graph, cite, say("a community"), runs, dealt)

    @classmethod
    def advice(cls, facts: RunFacts, graph: Graph) -> list[str]:
        units = units_name(facts.units or "documents")
        sample = say("the {count:,} {units}", count=facts.unit_count, units=units)
        return stability_advice(facts, graph, sample, _remedy(graph, facts.unit_count))


def _claims(links: Links, nodes: pd.DataFrame) -> dict[int, str]:
    theme_of = dict(zip(nodes["id"], nodes["community"].tolist(), strict=True))
    return naming.claims(
        (theme, name)
        for word, name in links.study.request.theme_names
        if not subtheme_term(word) and (theme := theme_of.get(links.node_id(word)))
    )


def beside_link_clusters(graph: Graph, links: Links, edges: Edges, community: Integers) -> Graph:
    """With the statistics of clustering its links, for themes that were found another way."""
    if not len(edges.weight):
        return graph
    # Walktrap would refuse a large network.
    clustering = replace(ThemeOptions.of(links.study.options), communities="leiden")
    clusters = links.communities(edges, clustering)
    in_both = (community > 0) & (clusters > 0)
    figures = {
        "link_clusters": float(clusters.max()),
        "link_clusters_modularity": modularity(edges, clusters),
        "link_clusters_agreement": round(adjusted_rand(community[in_both], clusters[in_both]), 4),
    }
    return replace(graph, statistics=graph.statistics | figures)


def describe_division(graph: Graph, measure: str) -> str:
    """How well the themes divide the links, if `beside_link_clusters` has measured it."""
    figures = graph.statistics
    if np.isnan(figures.get("link_clusters_agreement", np.nan)):
        return ""
    return say(
        "The themes divide the links with a modularity of {modularity:.2f}; clustering the links "
        "themselves by {measure} gives {clusters} and {other:.2f}, and the two divisions have an "
        "adjusted Rand index of {agreement:.2f}.",
        modularity=graph.modularity,
        measure=measure,
        clusters=amount(int(figures["link_clusters"]), "cluster"),
        other=figures["link_clusters_modularity"],
        agreement=figures["link_clusters_agreement"],
    )


def _remedy(graph: Graph, unit_count: int) -> list[str]:
    if graph.edges.empty:
        return []
    if graph.modularity < UNDIVIDED:
        return [
            say(
                "The terms hardly fall into separate groups (modularity {modularity:.2f}), so "
                "even a stable theme may only gather the commonest terms. Try {--measure:llr}, "
                "more {--nodes}, or {--exclude} for the terms that go with everything.",
                modularity=graph.modularity,
            )
        ]
    if unit_count < FEW_UNITS:
        return [say("More text would help most: there is little to resample.")]
    if (graph.communities["verdict"] == "solid").all():
        return []
    typical = int(graph.links["count"].median())
    return [
        say(
            "These themes are communities of the links, and the typical link is seen "
            "{times}. With enough text, {--themes:corpus} finds firmer ones from all of its terms.",
            times=say("once") if typical == 1 else amount(typical, "time"),
        )
    ]
