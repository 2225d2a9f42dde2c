"""What the stability figures mean, in plain words, and what to do next."""

from collections.abc import Collection, Iterator

import pandas as pd

from semnet.messages import abridged, amount, say, semicolons, sentences, with_aside
from semnet.network.graph import COPIES, DOUBTFUL, FEWEST_UNITS, SOLID, Basis, Graph
from semnet.output.wording.phrases import theme_name, units_name

NAMED = 4
"""Themes named in one sentence. The rest are counted."""
FEW_UNITS, FEW_TEXTS = 20, 300
"""Too few to resample a network's edges well, and too few for subtle themes to hold."""
UNDIVIDED = 0.2
"""Below this modularity, even shuffled words can give the same few big groups each time."""

_MEANING = {
    "solid": "Solid themes (stability {solid} or more, and far above chance) came back in nearly "
    "the same form",
    "tentative": "Tentative themes (stability {doubtful} or more, and above chance) kept their "
    "core terms",
    "unstable": "Unstable themes (stability below {doubtful}, or near chance) often broke up or "
    "merged",
}


def given_advice(remarks: Collection[str]) -> list[str]:
    """`remarks` has the kinds of note on how the user's own network was read."""
    stability = say(
        "Stability was not measured: that takes the texts or records behind the network."
    )
    if "unweighted" in remarks:
        return [stability]
    ties = (
        "Large numbers were taken as strong ties. If they are distances, add "
        "{--dissimilarities:True}."
    )
    if "dissimilarities" in remarks or "distances" in remarks:
        ties = "Small numbers were taken as strong ties."
    return [say(ties), stability]


def stability_advice(
    graph: Graph, units_kind: str | None, unit_count: int, analysed: int | None = None
) -> list[str]:
    """Sentences on which themes are solid, which are not, and what would help."""
    themes, kind = graph.communities, units_kind or "documents"
    warning = list(_copies(themes[themes["verdict"] == COPIES]))
    if themes["stability"].isna().all():
        if units_kind is not None and unit_count < FEWEST_UNITS:
            return [say("Stability was not measured: there is too little text to resample.")]
        unmeasured = "Stability was not measured, so the themes may be chance: see {--resamples}."
        return [say(unmeasured), *warning]

    sample = say("the {count:,} {units}", count=unit_count, units=units_name(kind))
    if basis := graph.basis:
        noun = "passage" if basis.are_passages else "record" if "record" in kind else "document"
        which = "the {units}" if basis.sampled >= basis.assigned else "a sample of {units}"
        sample = say(which, units=amount(basis.sampled, noun))
        if analysed and not basis.are_passages and basis.sampled >= basis.assigned > analysed:
            sample = say("the texts of all {units}", units=amount(basis.sampled, noun))
    chance = themes.get("chance", pd.Series([None])).iloc[0]
    remedy = _for_corpus(graph, basis) if basis else _for_links(graph, unit_count)
    if pd.notna(chance) and not themes["verdict"].isin(["solid", "tentative"]).any():
        return [_none_holds(themes, sample, chance), *warning, *remedy]

    opening = [say("{finding} when {sample} are resampled.", finding=_tally(themes), sample=sample)]
    if pd.notna(chance):
        opening.append(say("Shuffled text reaches a stability of {chance:.2f}.", chance=chance))
    return [sentences(opening), *_by_verdict(themes), *warning, *remedy]


def _copies(themes: pd.DataFrame) -> Iterator[str]:
    if len(themes):
        yield say(
            "{subject} on near-identical texts, such as a repeated notice: {themes}. Read its "
            "documents in documents.csv, and leave them out with {--where} or {--drop-records}.",
            subject=say("One theme rests" if len(themes) == 1 else "Some themes rest"),
            themes=_names(themes),
        )


def _none_holds(themes: pd.DataFrame, sample: str, chance: float) -> str:
    best = themes["stability"][themes["verdict"] != COPIES].max()
    return say(
        "{finding} when {sample} are resampled: the best stability is {best:.2f}, and shuffled "
        "text reaches {chance:.2f}. The terms and links are as counted, but don't report the "
        "groups as findings.",
        finding=say("No theme holds" if best >= chance + 0.1 else "No theme clearly beats chance"),
        sample=sample,
        best=best,
        chance=chance,
    )


def _tally(themes: pd.DataFrame) -> str:
    solid, total = int((themes["verdict"] == "solid").sum()), len(themes)
    if total == 1:
        verdict = say(themes["verdict"].iloc[0])
        return say("The network is a single theme, which is {verdict}", verdict=verdict)
    tallies = {
        0: "None of the {total} themes is solid",
        1: "1 of the {total} themes is solid",
        total: "All {total} themes are solid",
    }
    return say(
        tallies.get(solid, "{count} of the {total} themes are solid"), count=solid, total=total
    )


def _by_verdict(themes: pd.DataFrame) -> Iterator[str]:
    for word in _MEANING:
        group = themes[themes["verdict"] == word]
        finding = say(_MEANING[word], solid=SOLID, doubtful=DOUBTFUL)
        if len(group) == len(themes):
            yield say("{finding}.", finding=finding)
        elif len(group):
            yield say("{finding}: {themes}.", finding=finding, themes=_names(group))


def _names(themes: pd.DataFrame) -> str:
    pairs = zip(themes["community"], themes["label"], strict=True)
    names = [with_aside(str(number), theme_name(label)) for number, label in pairs]
    return abridged(names, NAMED, semicolons)


def _for_corpus(graph: Graph, basis: Basis) -> list[str]:
    verdicts = graph.communities["verdict"]
    if verdicts.isin(["solid", COPIES]).all():
        return []
    if verdicts.isin(["solid", "tentative"]).any():
        return [
            say(
                "Describe a weaker theme by its core terms (communities.csv) and its most typical "
                "documents (documents.csv). {--resolution:0.7} shows whether it is part of a "
                "broader one."
            )
        ]
    more = say("More text would help most.") if basis.sampled < FEW_TEXTS else ""
    options = say(
        "Try {--resolution:0.7} for broader themes, {--around:WORD} for the company that one term "
        "keeps, or {--concepts} for themes that you define."
    )
    return [sentences([more, options])]


def _for_links(graph: Graph, unit_count: int) -> list[str]:
    if graph.modularity < UNDIVIDED:
        return [
            say(
                "The terms hardly fall into separate groups (modularity {modularity:.2f}), so "
                "even a stable theme may only gather the commonest terms. Try {--measure:llr}, "
                "more {--nodes}, or {--exclude} for the terms that go with everything.",
                modularity=graph.modularity,
            )
        ]
    if unit_count < FEW_UNITS:
        return [say("More text would help most: there is little to resample.")]
    if (graph.communities["verdict"] == "solid").all():
        return []
    typical = int(graph.edges["count"].median())
    return [
        say(
            "These themes are communities of the drawn links, and the typical link is seen "
            "{times}. With enough text, {--themes:corpus} finds firmer ones from all of its terms.",
            times=say("once") if typical == 1 else amount(typical, "time"),
        )
    ]
