"""A methods paragraph for a paper, written from what a run really did."""

from collections.abc import Iterable, Iterator

from semnet.messages import amount, say, sentences, several
from semnet.network.graph import Graph
from semnet.options import Options
from semnet.options.network import MEASURES
from semnet.output.plots.words import column_name
from semnet.output.report.content import RunFacts
from semnet.output.wording.methods_material import material_sentences
from semnet.output.wording.methods_text import preparation
from semnet.output.wording.methods_themes import finding, stability, structure
from semnet.output.wording.phrases import document_noun
from semnet.output.wording.references import Citations
from semnet.themes import distinctive
from semnet.version import __version__

_LAYOUTS = {
    "forceatlas2": "ForceAtlas2",
    "spring": "the Fruchterman–Reingold algorithm",
    "kamada-kawai": "the Kamada–Kawai algorithm",
}
_LAYOUT_SOURCES = {"forceatlas2": "jacomy", "spring": "fruchterman", "kamada-kawai": "kamada"}
_CONVERSIONS = {
    "dissimilarities": "The input's dissimilarities d were converted to weights of 1 − d.",
    "distances": "The input's distances d were converted to weights of 1 / d.",
    "links_added_up": "The weights of repeated links in the input were added up.",
    "loops_left_out": "Links from a node to itself were removed.",
}


def methods_paragraph(options: Options, facts: RunFacts, graph: Graph) -> tuple[str, list[str]]:
    """The paragraph, and the works that it cites in alphabetical order."""
    cite = Citations()
    making: Iterable[str] = _given_network(options, facts, graph)
    if facts.mode != "network":
        making = [
            *material_sentences(options, facts),
            *preparation(options, facts, cite),
            *finding(options, facts, graph, cite),
            *_counting(options, facts, cite),
            *_nodes(options, facts, graph, cite),
            _links(options, graph),
        ]
    parts = [
        *making,
        _size(graph),
        *structure(options, facts, graph, cite),
        *_picture(options, graph, cite),
        *stability(options, facts, graph, cite),
        say("The random seed was {seed}.", seed=options.seed),
    ]
    return sentences(parts), cite.references()


def _given_network(options: Options, facts: RunFacts, graph: Graph) -> Iterator[str]:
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
    if kept := _strongest(options, graph):
        yield say("We kept {links}.", links=kept)


def _counting(options: Options, facts: RunFacts, cite: Citations) -> Iterator[str]:
    if facts.mode == "keywords":
        yield say(
            "Two keywords were counted as co-occurring once for each record that listed both."
        )
    elif isinstance(options.window, str):
        yield say(
            "Two terms were counted as co-occurring once for each {unit} with both.",
            unit=say(document_noun(facts) if options.window == "document" else options.window),
        )
    else:
        near = say("stood at most {count} words apart", count=options.window)
        yield say(
            "Two terms were counted as co-occurring whenever they {near} in the same {unit}; "
            "removed words kept their positions.",
            near=say("were adjacent") if options.window == 1 else near,
            unit=say(options.within),
        )
        if options.ordered:
            yield say("The two orders of a pair were counted separately.")
    name, source = MEASURES[options.measure]
    measure = cite(say(name), source) if source else say(name)
    yield say("Pairs were weighted by their {measure}.", measure=measure)


def _nodes(options: Options, facts: RunFacts, graph: Graph, cite: Citations) -> Iterator[str]:
    noun = "keyword" if facts.mode == "keywords" else "term"
    noun = "concept" if options.concepts is not None else noun
    nouns, count = several(noun), options.nodes
    if options.fixed_vocabulary:
        terms = say("the listed {nouns}", nouns=nouns)
    elif not count:
        terms = say("all {nouns}", nouns=nouns)
    elif graph.basis and not options.around:
        terms = say(
            "up to {terms}, both the most frequent ones and those that best distinguish each "
            "theme by {test}",
            terms=amount(count, noun),
            test=cite(say("log-likelihood"), "dunning"),
        )
    else:
        terms = say("the {count:,} most frequent {nouns}", count=count, nouns=nouns)
    rule, least = options.min_frequency, facts.min_frequency
    if least > 1 or isinstance(rule, str):
        terms = say("{terms}, with a frequency of at least {least:,}", terms=terms, least=least)
    if isinstance(rule, str):
        formula = cite(say("Price's formula" if rule == "price" else "Donohue's formula"), rule)
        terms = say("{terms}, the cut-off given by {formula}", terms=terms, formula=formula)
    if word := options.around:
        steps = amount(options.depth, "step")
        terms = say("{terms}, within {steps} of “{word}”", terms=terms, steps=steps, word=word)
    yield say("The candidate nodes were {terms}.", terms=terms)
    if graph.basis:
        yield say(
            "A {noun} was regarded as shared unless it was at least {times} times as common in one "
            "theme as in the rest.",
            noun=say(noun),
            times=distinctive.LEAST_RATIO,
        )


def _links(options: Options, graph: Graph) -> str:
    needs, least = say("a positive weight"), options.min_score
    if least and least > 0:
        needs = say("a weight of at least {least:g}", least=least)
    if options.min_count > 1:
        count = say("a count of at least {least:,}", least=options.min_count)
        needs = say("{count} and {weight}", count=count, weight=needs)
    if kept := _strongest(options, graph):
        return say("A link required {needs}; of these we kept {links}.", needs=needs, links=kept)
    return say("A link required {needs}.", needs=needs)


def _strongest(options: Options, graph: Graph) -> str:
    each = ""
    if best := options.links_per_node:
        each = say("each node's {count} strongest links", count=best)
        each = say("each node's strongest link") if best == 1 else each
        if graph.basis:
            each = say("{links}, links to shared nodes counting last", links=each)
    if not options.edges:
        return each
    overall = say("at most the {count:,} strongest links overall", count=options.edges)
    return say("{links}, and {overall}", links=each, overall=overall) if each else overall


def _size(graph: Graph) -> str:
    return say(
        "The resulting directed network has {nodes} and {links}."
        if graph.directed
        else "The resulting undirected network has {nodes} and {links}.",
        nodes=amount(len(graph.nodes), "node"),
        links=amount(len(graph.edges), "link"),
    )


def _picture(options: Options, graph: Graph, cite: Citations) -> Iterator[str]:
    yield say(
        "Nodes were ranked by {ranking} and placed with {layout}, adjusted to set communities and "
        "labels apart.",
        ranking=cite(say("weighted PageRank"), "brin"),
        layout=cite(say(_LAYOUTS[options.layout]), _LAYOUT_SOURCES[options.layout]),
    )
    if "pinned" in graph.nodes and (moved := int(graph.nodes["pinned"].sum())):
        yield say("We then placed {nodes} by hand.", nodes=amount(moved, "node"))
    yield say("A node's area shows its {quantity}.", quantity=column_name(graph.sized_by))
    if "citations_normalized" in graph.nodes and graph.nodes["citations_normalized"].notna().any():
        yield say(
            "To normalise citations, each record's count was divided by the mean of the analysed "
            "records of its year."
        )
