"""The words for stability and verdicts that all kinds of theme share."""

from collections.abc import Iterator
from pathlib import PurePath

import pandas as pd

from semnet.meaning.tables import ENGLISH
from semnet.messages import abridged, amount, listing, say, semicolons, sentences, with_aside
from semnet.messages.references import Citations
from semnet.network.graph import COPIES, DOUBTFUL, FEWEST_UNITS, SOLID, Basis, Graph, stability_text
from semnet.options import Options
from semnet.study.facts import RunFacts, theme_name, units_name

NAMED = 4
"""Themes named in one sentence. The rest are counted."""

_MEANING = {
    "solid": "Solid themes (stability {solid} or more, and far above chance) came back in nearly "
    "the same form",
    "tentative": "Tentative themes (stability {doubtful} or more, and above chance) kept their "
    "core terms",
    "unstable": "Unstable themes (stability below {doubtful}, or near chance) often broke up or "
    "merged",
}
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


def algorithm_name(options: Options, cite: Citations) -> str:
    name = say("{name} algorithm", name=options.communities.title())
    name = cite(name, _ALGORITHM_SOURCES[options.communities])
    if options.communities not in ("leiden", "louvain"):
        return name
    return say("{algorithm} at resolution {value:g}", algorithm=name, value=options.resolution)


def describe_meaning(options: Options, basis: Basis, cite: Citations) -> Iterator[str]:
    if not basis.vectors:
        return
    if options.meaning != "builtin":
        model = cite(PurePath(options.meaning).name, "reimers")
        source = say("the sentence-transformers model {model}", model=model)
    elif basis.vectors == ENGLISH:
        source = say("the word vectors of {name}", name=cite(ENGLISH, "miller"))
    else:
        model = cite("paraphrase-multilingual-MiniLM-L12-v2", "reimers")
        source = say("word vectors derived from {model}", model=model)
    yield say(
        "That cosine was averaged with the cosine of centred embeddings from {source}, which had "
        "a weight of {weight:g} once each was divided by its standard deviation.",
        source=source,
        weight=basis.meaning_weight,
    )
    if options.meaning != "builtin" and basis.sampled < basis.assigned:
        yield say("The model read only the sample; other texts were assigned by their words.")


def bootstrap_samples(options: Options, facts: RunFacts) -> str:
    return say(
        "{samples} of the {count:,} {units}",
        samples=amount(options.resamples, "bootstrap sample"),
        count=facts.unit_count,
        units=units_name(facts.units or "documents"),
    )


def describe_stability(
    graph: Graph, cite: Citations, subject: str, runs: str, dealt: str
) -> Iterator[str]:
    """For the methods: the Jaccard index of `subject`, against `runs` in which `dealt`."""
    themes = graph.communities
    measured = themes["stability"].dropna()
    low, high = stability_text(measured.min()), stability_text(measured.max())
    result = say("ranged from {low} to {high}", low=low, high=high)
    result = say("was {value}", value=low) if low == high else result
    rule = say("a stability of {least} or more", least=SOLID)
    if "chance" in themes and themes["chance"].notna().any():
        result = say(
            "{result}, against at most {chance:.2f} in {runs} in which {dealt}",
            result=result,
            chance=themes["chance"].max(),
            runs=runs,
            dealt=dealt,
        )
        rule = say(
            "{rule}, and by our own rule at least halfway from that baseline to 1", rule=rule
        )
    yield say(
        "The {similarity} of {subject} to the best match in a sample {result}.",
        similarity=cite(say("mean Jaccard similarity"), "hennig"),
        subject=subject,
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


def stability_advice(facts: RunFacts, graph: Graph, sample: str, remedy: list[str]) -> list[str]:
    """Which themes are solid when the `sample` is resampled, and then the `remedy`."""
    themes = graph.communities
    warning = list(_copies(themes[themes["verdict"] == COPIES]))
    if themes["stability"].isna().all():
        if facts.units is not None and facts.unit_count < FEWEST_UNITS:
            return [say("Stability was not measured: there is too little text to resample.")]
        unmeasured = "Stability was not measured, so the themes may be chance: see {--resamples}."
        return [say(unmeasured), *warning]
    chances = themes.get("chance", pd.Series(float("nan"), themes.index))
    chance = chances.iloc[themes["stability"].mask(themes["verdict"] == COPIES, 0).argmax()]
    if pd.notna(chance) and not themes["verdict"].isin(["solid", "tentative"]).any():
        return [_none_holds(themes, sample, chance), *warning, *remedy]

    opening = [say("{finding} when {sample} are resampled.", finding=_tally(themes), sample=sample)]
    if chances.nunique() > 1:
        reach = "Comparable groups in shuffled data reach a stability of {low:.2f} to {high:.2f}."
        opening.append(say(reach, low=chances.min(), high=chances.max()))
    elif pd.notna(chance):
        opening.append(say("Shuffled data reaches a stability of {chance:.2f}.", chance=chance))
    return [sentences(opening), *by_verdict(themes), *warning, *remedy]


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
        "data reaches {chance:.2f}. The terms and links are as counted, but don't report the "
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


def by_verdict(themes: pd.DataFrame) -> Iterator[str]:
    """What each verdict means, and which themes have it."""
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
