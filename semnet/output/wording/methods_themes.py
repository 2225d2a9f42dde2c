"""The part of the methods paragraph on how themes were found and tested."""

from collections.abc import Iterator

from semnet.messages import alternatives, amount, countable, listing, say, several
from semnet.network.graph import COPIES, SOLID, Graph, stability_text
from semnet.options import Options
from semnet.output.report.content import RunFacts
from semnet.output.wording.phrases import document_noun, lacking_fields, units_name
from semnet.output.wording.references import Citations
from semnet.themes import chance, grouping, likeness

_ALGORITHM_SOURCES = {
    "leiden": "traag",
    "louvain": "blondel",
    "walktrap": "pons",
    "infomap": "rosvall",
}
_OTHER_VERDICTS = {
    "tentative": "{count} tentative",
    "unstable": "{count} unstable",
    COPIES: "{count} made of near-identical texts",
}


def _algorithm(options: Options, cite: Citations) -> str:
    name = say("{name} algorithm", name=options.communities.title())
    name = cite(name, _ALGORITHM_SOURCES[options.communities])
    if options.communities not in ("leiden", "louvain"):
        return name
    return say("{algorithm} at resolution {value:g}", algorithm=name, value=options.resolution)


def unit_noun(facts: RunFacts, graph: Graph) -> str:
    """What the themes are groups of."""
    return (
        countable("passage") if graph.basis and graph.basis.are_passages else document_noun(facts)
    )


def finding(options: Options, facts: RunFacts, graph: Graph, cite: Citations) -> Iterator[str]:
    if not (basis := graph.basis):
        return
    noun = unit_noun(facts, graph)
    units = amount(basis.sampled, noun)
    if basis.are_passages:
        units = say("{passages} of a few sentences", passages=units)
    if basis.sampled < basis.assigned:
        units = say("a random sample of {units}", units=units)
    evidence = say("keywords" if facts.mode == "keywords" else "terms and verbs")
    if basis.from_abstracts:
        evidence = say("stemmed words in its title, abstract and keywords")
    yield say(
        "Themes were found among {units}. Each was described by the {evidence}, weighted by "
        "inverse document frequency, and linked to its {factor}√n nearest neighbours by cosine.",
        units=units,
        evidence=evidence,
        factor=likeness.NEIGHBOURS_PER_ROOT,
    )
    yield say(
        "Each link was weighted by how often {count} clusterings of subsamples put its ends "
        "together, the {algorithm} divided this graph, and every {noun} was assigned to the "
        "nearest theme centroid.",
        count=grouping.DIVISIONS,
        algorithm=_algorithm(options, cite),
        noun=say(noun),
    )
    without_evidence = {"no text", *["no keywords"] * (not basis.from_abstracts)}
    lacking = [
        one for one in facts.excluded if one.startswith("no ") and one not in without_evidence
    ]
    if lacking:
        yield say(
            "The {documents} without {fields} also counted towards finding the themes, by their "
            "text, but are in no count or table.",
            documents=amount(sum(facts.excluded[one] for one in lacking), document_noun(facts)),
            fields=alternatives(map(lacking_fields, lacking)),
        )


def structure(options: Options, facts: RunFacts, graph: Graph, cite: Citations) -> Iterator[str]:
    themes = graph.communities
    if graph.basis:
        yield say("Its nodes fall into {themes}.", themes=amount(len(themes), "theme"))
    else:
        yield say(
            "The {algorithm} found {communities} (modularity {modularity:.2f}).",
            algorithm=_algorithm(options, cite),
            communities=amount(len(themes), "community", "communities"),
            modularity=graph.modularity,
        )
    if options.theme_names:
        yield say("We named themes ourselves, from their terms.")
    if "density" in themes and themes["density"].notna().any():
        yield say(
            "Community centrality and density were computed from the {index} before links were "
            "pruned.",
            index=cite(say("equivalence index"), "callon"),
        )


def stability(options: Options, facts: RunFacts, graph: Graph, cite: Citations) -> Iterator[str]:
    themes, noun = graph.communities, unit_noun(facts, graph)
    measured = themes["stability"].dropna()
    if not options.resamples or measured.empty:
        yield say("The stability of the communities was not assessed.")
        return
    yield _resampling(options, facts, graph)
    low, high = stability_text(measured.min()), stability_text(measured.max())
    result = say("ranged from {low} to {high}", low=low, high=high)
    result = say("was {value}", value=low) if low == high else result
    rule = say("a stability of {least} or more", least=SOLID)
    if "chance" in themes and themes["chance"].notna().any():
        shuffled = say("the terms were shuffled among the {nouns}", nouns=several(noun))
        runs = amount(options.shuffles, "run")
        result = say(
            "{result}, against at most {chance:.2f} in {runs} in which {dealt}",
            result=result,
            chance=themes["chance"].max(),
            runs=say("up to {runs}", runs=runs) if graph.basis else runs,
            dealt=shuffled if graph.basis else say("the terms were paired at random"),
        )
        rule = say("{rule}, and at least halfway from that baseline to 1", rule=rule)
    members = say("a theme's {nouns}", nouns=several(noun))
    yield say(
        "The {similarity} of {subject} to the best match in a sample {result}.",
        similarity=cite(say("mean Jaccard similarity"), "hennig"),
        subject=members if graph.basis else say("a community"),
        result=result,
    )
    counts = themes["verdict"].value_counts()
    others = [
        say(_OTHER_VERDICTS[one], count=counts[one]) for one in _OTHER_VERDICTS if one in counts
    ]
    values = {"total": len(themes), "rule": rule}
    finding = (
        say("We regard {count} of the {total} as solid ({rule})", count=counts["solid"], **values)
        if "solid" in counts
        else say("We regard none of the {total} as solid ({rule})", **values)
    )
    yield say(
        "{finding}, with {others}." if others else "{finding}.",
        finding=finding,
        others=listing(others),
    )


def _resampling(options: Options, facts: RunFacts, graph: Graph) -> str:
    drawn = say(
        "{samples} of the {count:,} {units}",
        samples=amount(options.resamples, "bootstrap sample"),
        count=facts.unit_count,
        units=units_name(facts.units or "documents"),
    )
    if not graph.basis:
        return say(
            "To assess stability, we drew {samples} and repeated weighting, pruning and "
            "clustering on each.",
            samples=drawn,
        )
    return say(
        "To assess stability, we found themes anew in {subsamples} of {share:.0%} of the {nouns}, "
        "and repeated weighting and pruning on {samples}.",
        subsamples=amount(min(options.resamples, chance.MOST_RESAMPLES), "subsample"),
        share=chance.TESTED_SHARE,
        nouns=several(unit_noun(facts, graph)),
        samples=drawn,
    )
