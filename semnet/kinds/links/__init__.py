"""The kinds of link: a window, a shared record, a shared reference, or the user's own."""

from abc import ABC, abstractmethod
from collections.abc import Iterator

import numpy as np
import pandas as pd

from semnet.counting.measures import Floats
from semnet.messages import say
from semnet.messages.references import Citations
from semnet.network.edges import Edges
from semnet.network.graph import Graph
from semnet.network.pruning import Roles
from semnet.options import Options
from semnet.options.network import ThemeOptions
from semnet.study.facts import RunFacts
from semnet.study.study import Study
from semnet.text.tokens import Integers
from semnet.themes.membership import Membership
from semnet.themes.stability import Stability


class Links(ABC):
    """The candidate nodes of one network, and all that is known of their pairs."""

    study: Study

    @property
    def conversions(self) -> tuple[str, ...]:
        """What was done to links that came from the user."""
        return ()

    @abstractmethod
    def edges(self, roles: Roles) -> Edges:
        """All links, drawn or not, best first."""

    @abstractmethod
    def communities(self, edges: Edges, clustering: ThemeOptions) -> Integers:
        """Each node's community, as `find_communities` numbers them."""

    def stability(
        self, edges: Edges, roles: Roles, community: Integers, clustering: ThemeOptions | None
    ) -> Stability:
        """Of the edges and, if they were found by this `clustering`, of the communities."""
        return Stability.unmeasured(edges, community)

    @abstractmethod
    def graph(self, edges: Edges, community: Integers, stability: Stability) -> Graph:
        """The tables of nodes, edges and communities."""

    def dissimilarity(self, graph: Graph) -> Floats:
        """Of every two of the graph's nodes, in their order. Only its ranks mean anything."""
        ids, links = pd.Index(graph.nodes["id"]), graph.links
        weights = np.zeros((len(ids), len(ids)))
        source, target = ids.get_indexer(links["source"]), ids.get_indexer(links["target"])
        weights[source, target] = links["weight"]
        return -(weights + weights.T)

    def membership(self, nodes: pd.DataFrame) -> Membership | None:
        """The community that each document is nearest to, if there are documents."""
        return None

    @abstractmethod
    def node_id(self, word: str) -> str | None:
        """Of the node that a user means by a word."""

    @abstractmethod
    def nearest_label(self, word: str) -> str | None:
        """What they may have meant by one that names no node."""

    @classmethod
    @abstractmethod
    def describe(
        cls, options: Options, facts: RunFacts, graph: Graph, cite: Citations
    ) -> Iterator[str]:
        """The methods paragraph's sentences on how the links came about and which are drawn."""

    @classmethod
    def advice(cls, facts: RunFacts, graph: Graph) -> list[str]:
        """How far the themes can be trusted, and what would help."""
        return facts.themes.advice(facts, graph)


def describe_drawing(options: Options, facts: RunFacts) -> Iterator[str]:
    if drawn := _strongest_links(options, facts):
        yield say("All links enter the statistics, and the figure shows {links}.", links=drawn)


def _strongest_links(options: Options, facts: RunFacts) -> str:
    """The links that are drawn, in words, or nothing if all are."""
    each = ""
    if best := options.links_per_node:
        each = say("each node's {count} strongest links", count=best)
        each = say("each node's strongest link") if best == 1 else each
        if facts.themes.has_shared_terms:
            each = say("{links}, links to shared nodes counting last", links=each)
    if not options.edges:
        return each
    overall = say("at most {count:,} links overall", count=options.edges)
    return say("{links}, and {overall}", links=each, overall=overall) if each else overall
