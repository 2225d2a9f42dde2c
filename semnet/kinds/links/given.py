"""The links of a user's own network: a graph file or object, an edge list or a square matrix."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from semnet.kinds.links import Links, describe_drawing
from semnet.messages import amount, listing, say
from semnet.messages.references import Citations
from semnet.network.edges import Edges
from semnet.network.given import chosen_part, edge_table, links_of, node_table
from semnet.network.graph import Graph
from semnet.network.pruning import Roles, drawn_links
from semnet.network.structure import measure_structure
from semnet.network.tables import drawn_part
from semnet.options import Options
from semnet.options.network import EdgeOptions, ThemeOptions
from semnet.readers.nearest import nearest
from semnet.readers.networks.given import GivenNetwork
from semnet.readers.networks.shapes import EDGE_LIST
from semnet.study.confidential import shared_network
from semnet.study.facts import RunFacts
from semnet.study.study import Study
from semnet.text.tokens import Integers
from semnet.themes.communities import attempts_for, find_communities, modularity
from semnet.themes.stability import Stability
from semnet.themes.table import member_table
from semnet.version import __version__

_REMARKS = {
    "end_columns": "Links are between the columns headed {source} and {target}.",
    "unweighted": "The links have no weights, so each counts 1.",
    "weight_column": "The weights are from the column {column}. To use another, name it weight.",
    "weights_missing": "Links without a weight, which count 1: {links:,}.",
    "loops_left_out": "Links from a node to itself, left out: {links:,}.",
    "zeros_left_out": "Pairs with a weight of 0, which are no links: {links:,}.",
    "listed_both_ways": "Every link is listed in both directions, and counts once.",
    "links_added_up": "Links that repeat a pair, and add to its weight: {links:,}.",
    "not_symmetric": "The matrix is not symmetric, so links run from a row to a column.",
    "one_triangle": "One triangle of the matrix is filled, so links have no direction.",
    "dissimilarities": (
        "The numbers are dissimilarities from 0 to 1, so a link's weight is 1 minus its number."
    ),
    "distances": "The numbers are distances, so a link's weight is 1 divided by its distance.",
    "zero_distances": (
        "Pairs at distance 0, which get the weight of the closest others: {links:,}. If they have "
        "no link, leave their cells empty."
    ),
    "sheets_left_out": "Further sheets of the workbook, which are not used: {sheets:,}.",
    "rows_left_out": "Rows of totals or units, left out: {rows:,}.",
    "diagonal_frequencies": "The diagonal gives each node's frequency.",
    "diagonal_left_out": "The diagonal is not used.",
}
_CONVERSIONS = {
    "dissimilarities": "The input's dissimilarities d were converted to weights of 1 − d.",
    "distances": "The input's distances d were converted to weights of 1 / d.",
    "links_added_up": "The weights of repeated links in the input were added up.",
    "loops_left_out": "Links from a node to itself were removed.",
}


@dataclass(frozen=True, eq=False)
class GivenLinks(Links):
    study: Study
    given: GivenNetwork

    @property
    def conversions(self) -> tuple[str, ...]:
        return tuple(self.given.remarks)

    def note_read(self) -> None:
        given, note = self.given, self.study.note
        note(
            say(
                "Read {name} as a network ({format}, {direction}). Nodes: {nodes:,}; links: "
                "{links:,}.",
                name=listing([file.path.name for file in given.inputs]) or say("the input"),
                format=say(given.format),
                nodes=len(given.nodes),
                links=len(given.edges),
                direction=say("directed" if given.directed else "undirected"),
            )
        )
        for remark, values in given.remarks.items():
            note(say(_REMARKS[remark], **values))
        may_have_direction = given.format.startswith(EDGE_LIST) and not given.directed
        if may_have_direction and "links_added_up" in given.remarks:
            note(say("If a link runs from its source to its target, add {--ordered:True}."))
        unknown = [name for name in self.study.options.exclude if self.node_id(name) is None]
        self.study.request.note_unmatched("exclude", unknown, self.nearest_label)
        nodes, links = map(len, self._kept)
        if (nodes, links) != (len(given.nodes), len(given.edges)):
            kept = "Kept by the options: nodes {nodes:,}; links {links:,}."
            note(say(kept, nodes=nodes, links=links))

    @cached_property
    def _kept(self) -> tuple[pd.DataFrame, pd.DataFrame]:
        options = self.study.options
        return chosen_part(self.given, options.exclude, options.nodes, EdgeOptions.of(options))

    def edges(self, roles: Roles) -> Edges:
        return links_of(*self._kept, self.given.directed)

    def communities(self, edges: Edges, clustering: ThemeOptions) -> Integers:
        """By the weights as they are, which may be no counts."""
        return find_communities(edges, clustering, self.study.options.seed, attempts_for(edges))

    def graph(self, edges: Edges, community: Integers, stability: Stability) -> Graph:
        options, (given_nodes, given_edges) = self.study.options, self._kept
        structure = measure_structure(edges, options.seed)
        nodes = node_table(given_nodes, edges, community, structure)
        drawn = drawn_links(edges, EdgeOptions.of(options), community == 0)
        links = edge_table(given_edges, edges.directed).assign(drawn=drawn)
        graph = Graph(
            nodes=nodes,
            edges=drawn_part(links),
            communities=member_table(nodes).assign(stability=np.nan, verdict=""),
            directed=edges.directed,
            measure="weight",
            modularity=modularity(edges, community),
            links=links,
            statistics=structure.statistics,
        )
        return shared_network(graph, options)

    def node_id(self, word: str) -> str | None:
        """Of the node with this label or id, in any letter case."""
        nodes = self.given.nodes
        for column in ("label", "id"):
            if len(found := nodes["id"][nodes[column].str.casefold() == word.casefold()]):
                return str(found.iloc[0])
        return None

    def nearest_label(self, word: str) -> str | None:
        return nearest(word, self.given.nodes["label"])

    @classmethod
    def describe(
        cls, options: Options, facts: RunFacts, graph: Graph, cite: Citations
    ) -> Iterator[str]:
        yield say("An existing network was analysed with semnet {version}.", version=__version__)
        yield from (say(_CONVERSIONS[kind]) for kind in _CONVERSIONS if kind in facts.conversions)
        if options.exclude:
            yield say("We removed {nodes}.", nodes=amount(len(options.exclude), "node"))
        if options.nodes:
            yield say(
                "We kept the {count:,} most frequent nodes."
                if graph.nodes["frequency"].notna().any()
                else "We kept the {count:,} most strongly linked nodes.",
                count=options.nodes,
            )
        if options.min_score is not None:
            weight = say("a weight of at least {least:g}", least=options.min_score)
            yield say("A link required {needs}.", needs=weight)
        yield from describe_drawing(options, facts)

    @classmethod
    def advice(cls, facts: RunFacts, graph: Graph) -> list[str]:
        stability = say(
            "Stability was not measured: that takes the texts or records behind the network."
        )
        if "unweighted" in facts.conversions:
            return [stability]
        ties = (
            "Large numbers were taken as strong ties. If they are distances, add "
            "{--dissimilarities:True}."
        )
        if "dissimilarities" in facts.conversions or "distances" in facts.conversions:
            ties = "Small numbers were taken as strong ties."
        return [say(ties), stability]
