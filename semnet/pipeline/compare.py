"""`compare`: groups, a network for each, their shared layout and their differences."""

from dataclasses import replace
from typing import Any, Unpack

import numpy as np
import pandas as pd

from semnet.comparison.changes import Networks, find_changes, union
from semnet.comparison.groups import Groups
from semnet.comparison.shares import Shares
from semnet.counting.windows import Window
from semnet.errors import SemnetError
from semnet.kinds.links.cooccurrence import Cooccurrences
from semnet.kinds.themes import ThemedGraph, Themes
from semnet.layout.arrange import arrange, placed_on
from semnet.layout.picture import Picture
from semnet.messages import abridged, reworded, say
from semnet.network.graph import Graph
from semnet.options.running import LayoutOptions
from semnet.options.typed import CompareArguments
from semnet.output.saving import check_output
from semnet.pipeline.calls import StrPath, requested
from semnet.pipeline.networks import corpus_network, divided, links_among, links_around, themes_of
from semnet.pipeline.opening import open_study
from semnet.pipeline.picture import check_columns, named
from semnet.progress import progress
from semnet.results.comparison import Comparison
from semnet.results.network import CorpusNetwork
from semnet.results.signatures import takes_options_of
from semnet.study.documents import left_out
from semnet.study.grouping import group_documents, shared_groups
from semnet.study.study import CorpusStudy
from semnet.text.tokens import Booleans

MAX_GROUPS = 40
MOST_SINGLE_YEARS = 6


@takes_options_of("compare")
def compare(
    source: Any,
    *,
    output: StrPath | None = None,
    picture: Picture | None = None,
    **options: Unpack[CompareArguments],
) -> Comparison:
    """Compare the groups that the field `by` gives. With `output`, also save in that folder.

    Themes keep the names and colours that they have in `picture`, that of the study's network.

    >>> comparison = semnet.compare("savedrecs.txt", by="year", periods=[2015, 2020])
    >>> comparison.differences
    """
    with requested("compare", source, options, output) as request:
        check_output(request)
        check_columns(request)
        comparison = compare_groups(open_study(request), picture)
        if request.output:
            comparison.save(request.output)
        return comparison


def compare_groups(study: CorpusStudy, like: Picture | None = None) -> Comparison:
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

    networks, together = _networks(study, groups, like)
    _note_lacking(study, groups, networks.reasons)
    shares = None
    if networks.whole.basis:
        shares = Shares(together.membership, groups, networks.whole.communities)
    terms = together.link_source.terms if options.around else study.terms
    window, by_presence = Window.of(options), not study.items.in_sentences
    changes = find_changes(
        terms, groups, networks, window, shares, by_presence, options.nodes, options.seed
    )

    # The whole network's own links shape the layout, which also places every other term.
    every, whole = union(networks), networks.whole
    linked = every.edges[["source", "target"]].isin(set(whole.nodes["id"])).all(axis=1)
    links = pd.concat([whole.edges[every.edges.columns], every.edges[~linked]])
    look, unlike = LayoutOptions.of(options), together.link_source.dissimilarity
    placed = arrange(replace(every, edges=links), look, options.seed, like, dissimilarity=unlike)
    layout = replace(placed, edges=every.edges)
    of_group = {group: placed_on(graph, layout) for group, graph in networks.of_group.items()}
    networks = replace(networks, whole=placed_on(whole, layout), of_group=of_group)
    return Comparison(
        study=study,
        grouping=groups,
        values=values,
        whole=replace(together, graph=networks.whole),
        networks=networks,
        layout=layout,
        changes=changes,
    )


def _note_lacking(study: CorpusStudy, groups: Groups, reasons: dict[int, str]) -> None:
    """One note for each reason why groups have no network."""
    for reason in dict.fromkeys(reasons.values()):
        names = [groups.names[group] for group in reasons if reasons[group] == reason]
        study.note(
            say(
                "{group} gets no network. {reason}"
                if len(names) == 1
                else "These get no network: {group}. {reason}",
                group=abridged(names, 3),
                reason=reason,
            )
        )


def _networks(
    study: CorpusStudy, groups: Groups, like: Picture | None
) -> tuple[Networks, CorpusNetwork]:
    """Each group's, and that of all groups together on the nodes of any."""
    options, themes = study.options, themes_of(study)
    quiet = replace(study, options=replace(options, quiet=True))
    built, reasons = {}, {}
    for group in progress(range(len(groups.names)), "Groups", options.quiet):
        try:
            links = _links(quiet, groups.holding(group), themes)
            if options.window == "document" and groups.sizes[group] == 1:
                raise SemnetError(say("All its terms are in one document, and that is the window."))
            built[group] = divided(links, themes)
        except SemnetError as error:
            reasons[group] = reworded(error)

    links = _links(study, groups.of_document >= 0, themes)
    if ids := {term for one in built.values() for term in one.graph.nodes["id"]}:
        links = replace(links, chosen=np.sort(study.terms.numbers(list(ids))))
    try:
        themed = divided(links, themes)
    except SemnetError as error:
        raise SemnetError(
            say("All groups together give no network to lay out. {cause}", cause=error)
        ) from None
    whole = corpus_network(links, themed, left_out(study, groups, themes.shaping_by_text(study)))
    themed = replace(
        themed, graph=named(links, whole.graph, like, same_themes=bool(whole.graph.basis))
    )
    graphs = {group: _numbered_like(one, themed) for group, one in built.items()}
    return Networks(graphs, reasons, themed.graph, links.counted), whole


def _links(study: CorpusStudy, documents: Booleans, themes: Themes) -> Cooccurrences:
    """Among the nodes that these documents alone would have."""
    if study.options.around:
        return links_around(study, documents)
    terms = study.terms.restricted(documents)
    if not terms.frequency.any():
        raise SemnetError(say("It has no terms."))
    return links_among(study, terms, themes.nodes_of_group(study, terms))


def _numbered_like(group: ThemedGraph, whole: ThemedGraph) -> Graph:
    """A theme of the corpus has one number and one name in all groups."""
    graph = group.graph
    if group.identities is None or whole.identities is None:
        return graph
    numbers = np.append(0, pd.Index(whole.identities).get_indexer(group.identities) + 1)
    themes = graph.communities.assign(
        community=numbers[1:], label=whole.graph.communities["label"].to_numpy()[numbers[1:] - 1]
    )
    nodes = graph.nodes.assign(community=numbers[graph.nodes["community"]])
    return replace(graph, nodes=nodes, communities=themes)
