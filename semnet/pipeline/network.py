"""From terms to a network: nodes, counts, edges, themes and stability, each a step of its own."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from semnet.counting.pairs import UnitTable, count_pairs
from semnet.counting.terms import document_sizes
from semnet.counting.units import unit_table
from semnet.counting.windows import Window
from semnet.network.choice import Counted, commonest, count_network, neighbourhood
from semnet.network.graph import FEWEST_UNITS, Graph
from semnet.network.links import paths_are_sampled
from semnet.network.pruning import Roles, select_edges
from semnet.network.tables import cooccurrence_table, edge_table, node_table
from semnet.options import Options
from semnet.options.network import EdgeOptions, NodeOptions, StabilityOptions, ThemeOptions
from semnet.pipeline.memory import Memory
from semnet.pipeline.study import Study
from semnet.pipeline.themes import (
    CorpusThemes,
    corpus_themes,
    described,
    draw_themes,
    key_terms,
    linked_nodes,
    tested_themes,
)
from semnet.terms import Terms
from semnet.text.tokens import Booleans, Integers
from semnet.themes.communities import find_communities, modularity
from semnet.themes.distinctive import leading_places
from semnet.themes.finding import nearest_communities
from semnet.themes.membership import Membership
from semnet.themes.stability import Method, Stability, measure_stability
from semnet.themes.table import theme_sizes, theme_table

SHORT_TEXT = range(300, 3000)
"""In words: from half a page to about six."""
FEWEST_RECURRING_WORDS = 10


@dataclass(frozen=True)
class Built:
    """A network, with the counts that it was made from."""

    graph: Graph
    counted: Counted
    units: UnitTable | None
    membership: Membership
    """Of every document of the corpus. Its theme i is the graph's community i + 1."""
    themes: Integers | None
    """For each community, which of the corpus's themes it is; None for communities of edges."""


def study_network(study: Study) -> Built:
    """The network of the whole corpus."""
    options, memory, centre = study.options, study.memory, None
    nodes, frequency = NodeOptions.of(options), study.frequency()
    themes = corpus_themes(study)
    if options.around:
        centre = study.required_term(options.around, "--around")
        around = centre, nodes, Window.of(options), EdgeOptions.of(options)
        chosen = memory(neighbourhood, study.terms, frequency, *around)
    elif themes is None:
        chosen = memory(commonest, frequency, nodes)
    else:
        linking = Window.of(options), options.min_count
        chosen = memory(linked_nodes, themes, frequency, nodes, key_terms(study), *linking)
    built = network_of(study.terms, chosen, options, memory, centre, themes)
    if paths_are_sampled(len(built.graph.nodes), len(built.graph.edges)):
        study.note("paths_sampled")
    return built


def network_of(
    terms: Terms,
    chosen: Integers,
    options: Options,
    memory: Memory,
    centre: int | None = None,
    themes: CorpusThemes | None = None,
) -> Built:
    """The network among the chosen terms. The links of the term `centre` are not pruned.

    Its communities are the corpus's `themes` if it has several, and else those of its edges.
    """
    window, units = Window.of(options), None
    counted = memory(count_network, terms, chosen, window)
    if options.resamples and len(counted.table):
        units = memory(unit_table, terms, chosen, window, counted.table)
    roles = Roles(None if centre is None else int(np.searchsorted(chosen, centre)))
    drawn = None if themes is None else memory(draw_themes, themes, chosen)
    if terms.fixed_vocabulary and centre is None:
        roles = Roles(staying=tuple(range(len(chosen))), needs_an_edge=False)
    if themes is None or drawn is None:
        if themes is not None and not roles.staying:
            roles = replace(roles, staying=leading_places(counted))
        graph = assemble(counted, options, memory, units, roles)
        membership = nearest_communities(terms, counted, graph.nodes)
        has_passages = membership.passages.sum(axis=0) > 0
        if themes is not None and themes.found.could_be_divided and not has_passages.all():
            graph = assemble(counted, options, memory, units, roles, kept=has_passages)
            membership = nearest_communities(terms, counted, graph.nodes)
    else:
        shared = tuple(np.flatnonzero(drawn.community == 0).tolist())
        roles = replace(roles, shared=shared, staying=tuple(range(len(chosen))))
        tested = partial(tested_themes, themes, drawn, options, memory)
        graph = assemble(counted, options, memory, units, roles, (drawn.community, tested))
        graph = described(graph, counted, themes, drawn)
        membership = themes.found.membership.among(drawn.themes)
        if terms.fixed_vocabulary:  # A document has no theme whose concepts it lacks.
            membership = nearest_communities(terms, counted, graph.nodes)
    analysed = memory(document_sizes, terms) > 0
    sizes = theme_sizes(membership, analysed)
    graph = replace(graph, communities=graph.communities.assign(**sizes))
    return Built(graph, counted, units, membership, None if drawn is None else drawn.themes)


def assemble(
    counted: Counted,
    options: Options,
    memory: Memory,
    units: UnitTable | None = None,
    roles: Roles | None = None,
    given: tuple[Integers, Callable[[Stability], Stability]] | None = None,
    kept: Booleans | None = None,
) -> Graph:
    """`given` has each term's community, and what adds their stability to that of the edges.

    Of communities of the edges, only the `kept` stay, and the terms of the others have none.
    """
    seed, clustering = options.seed, None if given else ThemeOptions.of(options)
    method = Method(EdgeOptions.of(options), roles or Roles(), clustering, seed)
    links = memory(select_edges, counted, method.pruning, method.roles)
    community = given[0] if given else memory(find_communities, links, clustering, seed)
    if kept is not None:
        community = np.append(0, np.cumsum(kept) * kept)[community]
    if units is not None and len(links.rows) and units.distinct >= FEWEST_UNITS:
        inputs = units, links, community, method, StabilityOptions.of(options)
        stability = memory(measure_stability, *inputs, quiet=options.quiet)
    else:
        stability = Stability.unmeasured(len(links.weight), community.max(), links.size)
    if given and options.resamples:
        stability = given[1](stability)
    intervals = stability.rank_low, stability.rank_high
    nodes = node_table(counted.terms, links, community, stability.nodes, intervals, seed)
    return Graph(
        nodes=nodes,
        edges=edge_table(counted, links, stability.support),
        communities=theme_table(nodes, counted, stability.communities, stability.chance),
        directed=counted.table.ordered,
        measure=options.measure,
        modularity=modularity(links, community),
        cooccurrences=cooccurrence_table(counted, links.terms),
    )


def suited_to_short_text(study: Study) -> Study:
    """Where the pairs that repeat are too few to join up the words that do, one meeting counts."""
    options, frequency = study.options, study.frequency()
    if "min_count" in study.request.chosen or options.min_frequency != 1 or options.around:
        return study
    is_short = study.corpus.mode == "text" and study.terms.tokens in SHORT_TEXT
    if not is_short or (frequency > 1).sum() < FEWEST_RECURRING_WORDS:
        return study
    eased = replace(options, min_count=1, min_frequency=2)
    recurring = commonest(frequency, NodeOptions.of(eased))
    if len(count_pairs(study.terms, recurring, Window.of(options), min_count=2)) >= len(recurring):
        return study
    study.note("short_text")
    return replace(study, options=eased)
