"""From terms to a comparison: groups, a network for each, their shared layout and differences."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from semnet.comparison.changes import Changes, Networks, find_changes, union
from semnet.comparison.flows import Shares
from semnet.comparison.groups import Groups
from semnet.counting.terms import frequencies
from semnet.counting.windows import Window
from semnet.errors import SemnetError
from semnet.layout.arrange import arrange, placed_on
from semnet.messages import reworded, say
from semnet.network.choice import commonest
from semnet.network.graph import Graph
from semnet.options.network import NodeOptions
from semnet.options.running import LayoutOptions
from semnet.pipeline.documents import group_documents, shared_groups
from semnet.pipeline.names import named
from semnet.pipeline.network import Built, network_of
from semnet.pipeline.records import with_record_figures
from semnet.pipeline.study import Study
from semnet.pipeline.themes import CorpusThemes, corpus_themes, nodes_of_view
from semnet.progress import progress
from semnet.terms import Terms
from semnet.text.tokens import Integers

MAX_GROUPS = 40
MOST_SINGLE_YEARS = 6


@dataclass(frozen=True)
class Compared:
    groups: Groups
    values: list[str]
    """The groups' values of the field, which `groups.names` may hide."""
    networks: Networks
    """Each on the shared layout."""
    layout: Graph
    """Every node and edge of any group."""
    changes: Changes
    built: Built
    """Of all groups together."""


def compare_groups(study: Study) -> Compared:
    options = study.options
    study.frequency()  # An empty corpus is refused for that, and not for its groups.
    groups = group_documents(study, MOST_SINGLE_YEARS)
    values = groups.names
    if len(values) > MAX_GROUPS:
        facts = {"field": ", ".join(options.by), "groups": len(values), "most": MAX_GROUPS}
        if groups.spans:
            raise SemnetError(
                say(
                    "{--by:{field}} gives {groups:,} groups, and a comparison holds at most "
                    "{most}. Ask for fewer {--periods}.",
                    **facts,
                )
            )
        raise SemnetError(
            say(
                "{--by:{field}} gives {groups:,} groups, and a comparison holds at most {most}. "
                "Use a field with fewer values, or sort the files into folders for {--by:folder}; "
                "`semnet keywords --by {field}` takes any number of groups.",
                **facts,
            )
        )
    groups = shared_groups(study, groups)

    networks, built = _networks(study, groups)
    for group, reason in networks.reasons.items():
        study.note("group_without_network", group=groups.names[group], reason=reason)
    shares = None
    if built.themes is not None:
        shares = Shares(built.membership, groups, networks.whole.communities)
    changes = find_changes(study.terms, groups, networks, Window.of(options), shares)

    # The whole network's own links shape the layout, which also places every other term.
    every, whole = union(networks), networks.whole
    linked = every.edges[["source", "target"]].isin(set(whole.nodes["id"])).all(axis=1)
    links = pd.concat([whole.edges[every.edges.columns], every.edges[~linked]])
    placed = arrange(replace(every, edges=links), LayoutOptions.of(options), options.seed)
    layout = replace(placed, edges=every.edges)
    of_group = {group: placed_on(graph, layout) for group, graph in networks.of_group.items()}
    networks = replace(networks, whole=placed_on(whole, layout), of_group=of_group)
    return Compared(groups, values, networks, layout, changes, built)


def _networks(study: Study, groups: Groups) -> tuple[Networks, Built]:
    options, memory = study.options, study.memory
    grouped = study.terms.restricted(groups.of_document >= 0)
    themes = corpus_themes(study)
    built, reasons = {}, {}
    for group in progress(range(len(groups.names)), "Groups", options.quiet):
        terms = study.terms.restricted(groups.of_document == group)
        try:
            chosen = _chosen(terms, themes, NodeOptions.of(options))
            if options.window == "document" and groups.sizes[group] == 1:
                raise SemnetError(say("All its terms are in one document, and that is the window."))
            quietly = replace(options, quiet=True)
            built[group] = network_of(terms, chosen, quietly, memory, themes=themes)
        except SemnetError as error:
            reasons[group] = reworded(error)

    chosen = _chosen(grouped, themes, NodeOptions.of(options))
    if ids := {term for one in built.values() for term in one.graph.nodes["id"]}:
        chosen = np.sort(grouped.numbers(list(ids)))
    try:
        whole = network_of(grouped, chosen, options, memory, themes=themes)
    except SemnetError as error:
        raise SemnetError(
            say("All groups together give no network to lay out. {cause}", cause=error)
        ) from None
    whole = with_record_figures(study, whole, groups.of_document >= 0)
    whole = replace(whole, graph=named(study, whole.graph))
    graphs = {group: _numbered_like(one, whole) for group, one in built.items()}
    return Networks(graphs, reasons, whole.graph, whole.counted), whole


def _chosen(terms: Terms, themes: CorpusThemes | None, options: NodeOptions) -> Integers:
    frequency = frequencies(terms)
    if not frequency.any():
        raise SemnetError(say("It has no terms."))
    if themes is None:
        return commonest(frequency, options)
    return nodes_of_view(themes, terms, options)


def _numbered_like(group: Built, whole: Built) -> Graph:
    """A theme of the corpus has one number and one name in all groups."""
    graph = group.graph
    if group.themes is None or whole.themes is None:
        return graph
    numbers = np.append(0, pd.Index(whole.themes).get_indexer(group.themes) + 1)
    themes = graph.communities.assign(
        community=numbers[1:], label=whole.graph.communities["label"].to_numpy()[numbers[1:] - 1]
    )
    nodes = graph.nodes.assign(community=numbers[graph.nodes["community"]])
    return replace(graph, nodes=nodes, communities=themes)
