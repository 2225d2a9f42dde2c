"""`build`: from a source to a network."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any, Unpack

from semnet.batches.blas import one_blas_thread
from semnet.kinds.items import Items, Settings
from semnet.kinds.links.given import GivenLinks
from semnet.kinds.themes.communities import LinkCommunities
from semnet.layout.arrange import arrange
from semnet.layout.picture import Picture
from semnet.options import Options
from semnet.options.running import LayoutOptions
from semnet.options.typed import BuildArguments
from semnet.output.saving import check_output
from semnet.pipeline.calls import StrPath, aloud, errors_in, requested
from semnet.pipeline.networks import corpus_network, divided, links_of, note_estimates, themes_of
from semnet.pipeline.opening import given_network, open_network_study, open_study
from semnet.pipeline.picture import check_columns, named, saved_picture
from semnet.readers.networks.given import GivenNetwork
from semnet.results.documents import leading_papers, with_typical_titles
from semnet.results.network import CorpusNetwork, Network
from semnet.results.signatures import takes_options_of
from semnet.study.documents import left_out
from semnet.study.request import Request
from semnet.terms import Terms


@takes_options_of("build")
def build(
    source: Any,
    *,
    output: StrPath | None = None,
    picture: Picture | None = None,
    afresh: bool = False,
    **options: Unpack[BuildArguments],
) -> Network:
    """Build the network of a source. With `output`, also save the study in that folder.

    The source may be a network already: a graph file or object, an edge list or a square matrix.
    It keeps the colours, names and places of `picture`, or if `afresh` gets new places.

    >>> network = semnet.build("interviews/", window="sentence")
    >>> network.communities
    """
    with requested("build", source, options, output) as request:
        return build_network(request, picture, afresh)


def rebuild(network: Network, changes: Mapping[str, Any]) -> Network:
    """The network with other options, on its present picture."""
    before = network.options
    with errors_in(changes.get("wording") or before.wording):
        request = network.study.request.changed({"like": None, **changes})
        request = aloud(replace(request, output=None), network.notes)
        afresh = (request.options.layout, request.options.seed) != (before.layout, before.seed)
        return build_network(request, network.picture, afresh)


@one_blas_thread()
def build_network(request: Request, like: Picture | None, afresh: bool) -> Network:
    check_output(request)
    if folder := request.options.like:
        like = saved_picture(Path(folder).expanduser())
    given = given_network(request)
    network = _of_own_links(request, given) if given else _of_corpus(request)
    note_estimates(network.study, network.graph)

    options, graph = network.options, named(network.link_source, network.graph, like)
    layout, unlike = LayoutOptions.of(options), network.link_source.dissimilarity
    graph = arrange(graph, layout, options.seed, like, afresh=afresh, dissimilarity=unlike)
    # A rerun follows the picture that is stored, so after `afresh` that is the new one.
    network = replace(network, graph=graph, like=Picture.of(graph) if afresh else like)
    if isinstance(network, CorpusNetwork) and network.is_of_records and options.excerpts:
        typical = leading_papers(network.study, graph, network.themed_documents, "fit")
        graph = with_typical_titles(graph, typical)
        network = replace(network, graph=graph, typical_records=typical)
    if request.output:
        network.save(request.output)
    return network


def _of_corpus(request: Request) -> CorpusNetwork:
    check_columns(request)
    study = open_study(request, _for_network)
    themes = themes_of(study)
    links = links_of(study, themes)
    unused = left_out(study, shaping=themes.shaping_by_text(study))
    themed = divided(links, themes)
    return replace(corpus_network(links, themed, unused), dividing=themed.subthemes)


def _for_network(request: Request, items: Items, options: Options, terms: Terms) -> Settings:
    return items.for_network(request, options, terms)


def _of_own_links(request: Request, given: GivenNetwork) -> Network:
    links = GivenLinks(open_network_study(request, given), given)
    links.note_read()
    themed = LinkCommunities().divide(links)
    return Network(study=links.study, graph=themed.graph, link_source=links, theme_kind=themed.kind)
