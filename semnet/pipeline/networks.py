"""From a study to its network: nodes, links and themes, each by its kind."""

from dataclasses import replace

from semnet.counting.terms import document_sizes
from semnet.counting.windows import Window
from semnet.errors import SemnetError
from semnet.kinds.links.cooccurrence import Cooccurrences
from semnet.kinds.links.names import SharedUnits
from semnet.kinds.links.record import InRecord
from semnet.kinds.links.window import InWindow
from semnet.kinds.themes import ThemedGraph, Themes
from semnet.kinds.themes.communities import LinkCommunities
from semnet.kinds.themes.documents import DocumentThemes
from semnet.messages import say
from semnet.network.choice import is_of_passages, neighbourhood
from semnet.network.graph import MOST_LINKS_WRITTEN, Graph
from semnet.network.structure import paths_are_sampled
from semnet.options.network import EdgeOptions, NodeOptions
from semnet.results.documents import with_record_figures, with_theme_sizes
from semnet.results.field_means import with_field_means
from semnet.results.network import CorpusNetwork
from semnet.study.documents import LeftOut
from semnet.study.study import CorpusStudy, Study
from semnet.terms import Terms
from semnet.text.tokens import DOCUMENT, PARAGRAPH, Booleans, Integers

# The first that suits the study is taken.
_LINK_KINDS: tuple[type[Cooccurrences], ...] = (
    SharedUnits,
    InWindow,
    InRecord,
)


def themes_of(study: CorpusStudy) -> Themes:
    study.frequency()  # An empty corpus is refused for that, and not for what follows from it.
    if study.options.themes == "links" or study.options.around:
        return LinkCommunities()
    return DocumentThemes.of(study)


def links_among(
    study: CorpusStudy, terms: Terms, chosen: Integers, centre: int | None = None
) -> Cooccurrences:
    kind = next(kind for kind in _LINK_KINDS if kind.suits(study))
    return kind(study, terms, chosen, centre)


def links_of(study: CorpusStudy, themes: Themes) -> Cooccurrences:
    """Of the whole corpus, among the nodes that show its themes or that lie --around a word."""
    if study.options.around:
        return links_around(study)
    return links_among(study, study.terms, themes.nodes(study))


def links_around(study: CorpusStudy, documents: Booleans | None = None) -> Cooccurrences:
    """The terms near the word of --around, as they are linked in the passages that hold it."""
    options, terms, window = study.options, study.terms, Window.of(study.options)
    assert options.around
    centre, passages = study.required_term(options.around, "around"), terms
    level = max(window.level, PARAGRAPH) if study.items.in_sentences else DOCUMENT
    if is_of_passages(options.depth, options.window, options.measure):
        passages = study.memory(type(terms).holding, terms, centre, level)
    if documents is not None:
        terms, passages = terms.restricted(documents), passages.restricted(documents)
    if not terms.frequency[centre]:
        raise SemnetError(say("“{word}” does not occur there.", word=options.around))
    reach = NodeOptions.of(options), window, EdgeOptions.of(options)
    chosen = study.memory(neighbourhood, terms, terms.frequency, centre, *reach)
    return links_among(study, passages, chosen, centre)


def divided(links: Cooccurrences, themes: Themes) -> ThemedGraph:
    """The network, with the number of each theme's documents."""
    themed = themes.divide(links)
    assert themed.membership is not None
    analysed = links.study.memory(document_sizes, links.terms) > 0
    return replace(themed, graph=with_theme_sizes(themed.graph, themed.membership, analysed))


def corpus_network(links: Cooccurrences, themed: ThemedGraph, left_out: LeftOut) -> CorpusNetwork:
    """With what the records' own fields add. It has no picture yet."""
    study, membership = links.study, themed.membership
    assert membership is not None
    graph = with_record_figures(study, themed.graph, membership, left_out.analysed)
    return CorpusNetwork(
        study=study,
        graph=with_field_means(study, graph, membership, left_out.analysed, study.options.color_by),
        link_source=links,
        theme_kind=themed.kind,
        membership=membership,
        left_out=left_out,
    )


def note_estimates(study: Study, graph: Graph) -> None:
    if paths_are_sampled(len(graph.nodes), len(graph.links)):
        sampled = "At this size, betweenness, closeness and distances are estimated from a sample."
        study.note(say(sampled), is_safe=True)
    if len(graph.links) > MOST_LINKS_WRITTEN:
        left_out = say(
            "Above {most:,} links, network_all_links.gexf and the workbook's sheet of links are "
            "left out. Gephi also opens links.csv.",
            most=MOST_LINKS_WRITTEN,
        )
        study.note(left_out, is_safe=True)
