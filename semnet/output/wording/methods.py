"""The methods section of a paper, written from what a run really did.

The kinds of item, link and theme each describe their own step.
"""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from semnet.kinds.items import Items
from semnet.layout.sizes import field_means
from semnet.messages import (
    alternatives,
    amount,
    commas,
    listing,
    say,
    semicolons,
    sentences,
    several,
    with_aside,
)
from semnet.messages.references import Citations
from semnet.network.graph import Graph
from semnet.options import Options
from semnet.options.reading import Condition
from semnet.output.plots.words import column_name
from semnet.readers.notes import field_name
from semnet.study.confidential import may_name_people, may_quote, shared_options
from semnet.study.facts import RunFacts, exclusions, language_names, quoted
from semnet.themes.strategic import CERTAIN
from semnet.version import __version__

_LAYOUTS = {
    "forceatlas2": "ForceAtlas2",
    "spring": "the Fruchterman–Reingold algorithm",
    "kamada-kawai": "the Kamada–Kawai algorithm",
}
_LAYOUT_SOURCES = {"forceatlas2": "jacomy", "spring": "fruchterman", "kamada-kawai": "kamada"}
_CONDITIONS = {
    "=": "{field} was {value}",
    "!=": "{field} was not {value}",
    ">": "{field} was above {value}",
    ">=": "{field} was at least {value}",
    "<": "{field} was below {value}",
    "<=": "{field} was at most {value}",
    "~": "{field} contained {value}",
    "!~": "{field} did not contain {value}",
}
_OF_DATES = {
    ">": "{field} was after {value}",
    ">=": "{field} was {value} or later",
    "<": "{field} was before {value}",
    "<=": "{field} was {value} or earlier",
}
_FIELDS = {
    **{"year": "the year", "date": "the date", "type": "the document type", "title": "the title"},
    **{"source": "the source", "citations": "the number of citations", "authors": "the author"},
    **{"abstract": "the abstract", "language": "the language"},
}


class Methods(NamedTuple):
    paragraphs: list[str]
    references: list[str]


def methods_section(
    options: Options, facts: RunFacts, graph: Graph, further: tuple[str, list[str]]
) -> Methods:
    """Those of the network, and `further` paragraphs with the works that they cite."""
    text, cited = methods_paragraph(shared_options(options), facts, graph)
    further_text, further_cited = further
    return Methods(
        [*filter(None, f"{text}\n\n{further_text}".split("\n\n"))],
        sorted({*cited, *further_cited}, key=lambda entry: (entry.casefold(), entry)),
    )


def methods_paragraph(options: Options, facts: RunFacts, graph: Graph) -> tuple[str, list[str]]:
    """The text, with blank lines between its paragraphs, and the works that it cites."""
    cite, terms = Citations(), list[str]()
    material = [*_material(options, facts, facts.items)] if facts.items else []
    if items := facts.items:
        terms += [*items.describe(options, facts, cite), *_word_lists(options, facts, items)]
    finding = [*facts.themes.describe_finding(options, facts, graph, cite)]
    links = [*facts.links.describe(options, facts, graph, cite)]
    result = [_size(graph), _structure(cite), facts.themes.describe_result(options, graph, cite)]
    result += _theme_measures(options, graph, cite)
    test = [say("The stability of the communities was not assessed.")]
    if options.resamples and graph.communities["stability"].notna().any():
        test = [*facts.themes.describe_test(options, facts, graph, cite)]
    picture = [*_picture(options, facts, graph, cite)]
    picture.append(say("The random seed was {seed}.", seed=options.seed))
    return paragraphs(material, terms, finding, links, result, test, picture), cite.references()


def paragraphs(*topics: Sequence[str]) -> str:
    """One for each topic's sentences. A lone sentence stays with the paragraph before it."""
    joined: list[list[str]] = []
    for topic in filter(None, topics):
        if joined and 1 in (len(topic), len(joined[-1])):
            joined[-1] += topic
        else:
            joined.append([*topic])
    return "\n\n".join(map(sentences, joined))


def _material(options: Options, facts: RunFacts, items: Items) -> Iterator[str]:
    noun = facts.noun
    if options.split:
        yield say(
            "The text was divided into its chapters, each of which counted as a document."
            if options.split == "chapters"
            else "The text was divided at headings of our choice, and each section counted as a "
            "document."
        )
    if options.speakers is not None:
        yield say("We corrected the labels of the speakers by a list of our own.")
    if options.where:
        conditions = criteria(options)
        yield say("We included {nouns} if {criteria}.", nouns=several(noun), criteria=conditions)
    if facts.excluded:
        yield say(
            "Of {documents}, we left out {reasons}.",
            documents=amount(facts.documents, noun),
            reasons=listing(exclusions(facts)),
        )
    yield items.describe_material(facts) or _analysed(options, facts, items)


def criteria(options: Options) -> str:
    """Every --where in words."""
    each = [_criterion(Condition.parse(text), options) for text in options.where]
    if len(each) < 2:
        return "".join(each)
    return say("{conditions}, and {last}", conditions=commas(each[:-1]), last=each[-1])


def _criterion(condition: Condition, options: Options) -> str:
    name, sign, value = condition
    key = name.lower()
    field = say(_FIELDS[key]) if key in _FIELDS else say("the field “{name}”", name=name)
    field = field if may_quote(name, options) else say("a withheld field")
    is_order = sign[0] in "<>"
    is_safe = (is_order and key == "citations") or not may_name_people([name], options.id_field)
    if not options.excerpts and not is_safe:
        return say("{field} met a condition that is withheld here", field=field)
    if is_order and key in ("year", "date"):
        return say(_OF_DATES[sign], field=field, value=value)
    values = [value] if "~" in sign else [part.strip() for part in re.split("[,，،]", value)]
    is_numeric = re.fullmatch(r"[\d\s.,–-]+", value)
    shown = alternatives(values if is_numeric else quoted(values)) if value else say("empty")
    return say(_CONDITIONS[sign], field=field, value=shown)


def _analysed(options: Options, facts: RunFacts, items: Items) -> str:
    as_keywords, names = not items.in_sentences, language_names(facts.languages)
    about = [amount(facts.tokens, "keyword occurrence" if as_keywords else "word")]
    if facts.field and may_quote(facts.field, options):
        about.insert(0, say("field “{name}”", name=field_name(facts.field)))
    values = {
        "documents": with_aside(amount(facts.analysed, facts.noun), semicolons(about)),
        "version": __version__,
    }
    if as_keywords:
        return say("We analysed the keywords of {documents} with semnet {version}.", **values)
    if not names:
        return say("We analysed {documents} with semnet {version}.", **values)
    return say(
        "We analysed {documents} in {languages} with semnet {version}.",
        languages=listing(names),
        **values,
    )


def _word_lists(options: Options, facts: RunFacts, items: Items) -> Iterator[str]:
    if options.thesaurus:
        yield say("Terms were merged or removed according to our own thesaurus.")
    if options.only_terms is not None:
        yield say("Only the terms on our own list were counted.")
    if options.concepts is not None:
        whole = not items.in_sentences or options.concept_unit == "document"
        yield say(
            "We counted concepts in place of words, by our own coding rules; conditions that "
            "combine words were judged within each {unit}.",
            unit=say(facts.noun if whole else options.concept_unit),
        )
    if options.stopwords not in ("builtin", "none") and not items.is_fixed:
        yield say("Terms on our own stop list were removed.")
    if options.exclude:
        # Excluded terms are often the very names that a report without excerpts must not hold.
        terms = amount(len(options.exclude), "further term")
        if options.excerpts and len(options.exclude) <= 10:
            terms = listing(quoted(options.exclude))
        yield say("We excluded {terms}.", terms=terms)


def _theme_measures(options: Options, graph: Graph, cite: Citations) -> Iterator[str]:
    themes = graph.communities
    if options.theme_names:
        yield say("We named themes ourselves, from their terms.")
    if joined := graph.naming.joined:
        yield say(
            "By our own judgement we joined {themes} into {fewer}. A joined theme's stability is "
            "that of the whole.",
            themes=amount(len(joined), "theme"),
            fewer=len(set(joined)),
        )
    if raised := graph.naming.raised:
        yield say(
            "By our own judgement we took {subthemes} out of the themes found, to stand under "
            "names of our choice.",
            subthemes=amount(len(raised), "subtheme"),
        )
    if "density" in themes and themes["density"].notna().any():
        yield say(
            "Community centrality and density were computed from the {index} of all node pairs.",
            index=cite(say("equivalence index"), "callon"),
        )
    if "quadrant_certainty" in themes and themes["quadrant_certainty"].notna().any():
        yield say(
            "A quadrant was named only if {share:.0%} of the bootstrap samples, each with between "
            "half and all of the nodes, put the theme there.",
            share=CERTAIN,
        )


def _structure(cite: Citations) -> str:
    return say(
        "Betweenness and closeness were computed on unweighted paths, and eigenvector centrality, "
        "{coreness} and {constraint} on the links' counts.",
        coreness=cite(say("coreness"), "borgatti"),
        constraint=cite(say("constraint"), "burt"),
    )


def _size(graph: Graph) -> str:
    return say(
        "The resulting directed network has {nodes} and {links}."
        if graph.directed
        else "The resulting undirected network has {nodes} and {links}.",
        nodes=amount(len(graph.nodes), "node"),
        links=amount(len(graph.links), "link"),
    )


def _picture(options: Options, facts: RunFacts, graph: Graph, cite: Citations) -> Iterator[str]:
    ranking = cite(say("weighted PageRank"), "brin")
    if graph.stress is None:
        yield say(
            "Nodes were ranked by {ranking} and placed with {layout}, adjusted to set communities "
            "and labels apart.",
            ranking=ranking,
            layout=cite(say(_LAYOUTS[options.layout]), _LAYOUT_SOURCES[options.layout]),
        )
    else:
        yield say(
            "Nodes were ranked by {ranking} and placed by {scaling} of {values}, with ties kept "
            "equal. After labels were moved apart, stress-1 was {stress:.3f}.",
            ranking=ranking,
            scaling=cite(say("non-metric multidimensional scaling"), "kruskal"),
            values=say("1 − Ochiai") if facts.items else say("the links' weights"),
            stress=graph.stress,
        )
    if "pinned" in graph.nodes and (moved := int(graph.nodes["pinned"].sum())):
        yield say("We then placed {nodes} by hand.", nodes=amount(moved, "node"))
    yield say("A node's area shows its {quantity}.", quantity=column_name(graph.sized_by))
    for column in field_means(graph.communities):
        yield say(
            "Its colour shows the {quantity} of the documents that contain the term. A theme's "
            "value is the mean of its documents.",
            quantity=column_name(column),
        )
    if "citations_normalized" in graph.nodes and graph.nodes["citations_normalized"].notna().any():
        yield say(
            "To normalise citations, each record's count was divided by the mean of the analysed "
            "records of its year."
        )
