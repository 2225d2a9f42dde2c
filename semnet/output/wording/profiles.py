"""How each term and theme fares in a comparison, for its panel in the report."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from typing import Any

import pandas as pd

from semnet.comparison.changes import Changes
from semnet.comparison.groups import Groups, span_name
from semnet.messages import commas, listing, say, several
from semnet.network.graph import Graph
from semnet.output.plots.timelines import well_covered_years
from semnet.output.report.content import Chart, Profile
from semnet.study.facts import percent, quoted, theme_name

_SHARE_EVENTS = {
    "appear": "In {period} it appears, from {before} to {after}.",
    "grow": "In {period} it grows, from {before} to {after}.",
    "shrink": "In {period} it shrinks, from {before} to {after}.",
    "vanish": "In {period} it vanishes, from {before} to {after}.",
}
_LINK_EVENTS = {
    "continue": "In {period}, “{earlier}” continues as “{later}”.",
    "split": "In {period}, “{later}” splits from “{earlier}”.",
    "merge": "In {period}, “{earlier}” merges into “{later}”.",
    "split and merge": "In {period}, part of “{earlier}” merges into “{later}”.",
    "appear": "In {period}, “{later}” appears.",
    "vanish": "In {period}, “{earlier}” has vanished.",
}
_STEADY = "Its differences between groups may be chance, or due to a few documents."
_WAYS = {1: "More frequent in {groups}.", -1: "Less frequent in {groups}."}


def term_profiles(
    groups: Groups, changes: Changes, terms: Collection[str], of_records: bool
) -> dict[str, Profile]:
    """A term's frequency by year, or else by group, and where that is beyond chance."""
    scores = changes.keyness
    scores = scores[(scores["kind"] == "term") & scores["term"].isin(terms)]
    remarks: dict[str, list[str]] = defaultdict(list)
    for sign in _WAYS:
        named = defaultdict(list)
        beyond = scores[scores["beyond_chance"] & (scores["llr"] * sign > 0)]
        for term, group in zip(beyond["term"], beyond["group"], strict=True):
            named[term].append(group)
        for term, names in named.items():
            remarks[term].append(say(_WAYS[sign], groups=listing(names)))
    for term in set(scores["term"]) - set(remarks):
        remarks[term].append(say(_STEADY))

    unit = say("Share of records, in per cent" if of_records else "Uses in 10,000 words")
    scale = 100 if of_records else 10_000
    charts = _by_group(scores, groups, changes, unit, scale)
    if changes.trends is not None and changes.bursts is not None:
        spans = defaultdict(list)
        for term, *span in changes.bursts.sort_values("start")[["term", "start", "end"]].to_numpy():
            spans[term].append(span)
        for term in spans.keys() & terms:
            years = commas(span_name(*span) for span in spans[term])
            remarks[term].append(say("It bursts in {years}.", years=years))
        charts |= _by_year(changes.trends, spans, terms, unit, scale)
    return {term: Profile(remarks[term], charts.get(term)) for term in sorted({*remarks, *charts})}


def _by_group(
    scores: pd.DataFrame, groups: Groups, changes: Changes, unit: str, scale: int
) -> dict[str, Chart]:
    counts, beyond = (
        scores.pivot(index="term", columns="group", values=name).reindex(columns=groups.names)
        for name in ("count", "beyond_chance")
    )
    rates = counts.fillna(0).to_numpy(float) / changes.sizes.clip(1) * scale
    rows = zip(counts.index, rates.tolist(), beyond.eq(True).to_numpy().tolist(), strict=True)
    key = say("Dark: beyond chance.")
    return {term: Chart(unit, groups.names, rate, marked, key) for term, rate, marked in rows}


def _by_year(
    trends: pd.DataFrame, spans: Mapping[str, Any], terms: Collection[str], unit: str, scale: int
) -> dict[str, Chart]:
    years = well_covered_years(trends).tolist()
    rates = trends[trends["term"].isin(terms)].pivot(
        index="term", columns="year", values="relative_frequency"
    )
    charts, key = {}, say("Dark: a burst.")
    for term, rate in zip(rates.index, rates.reindex(columns=years).to_numpy(), strict=True):
        marked = [any(a <= year <= b for a, b in spans.get(term, ())) for year in years]
        charts[term] = Chart(unit, years, (rate * scale).tolist(), marked, key)
    return charts


def theme_profiles(
    groups: Groups, changes: Changes, graphs: Mapping[int, Graph], noun: str
) -> dict[int, Profile]:
    """What became of each theme of the network of all groups."""
    if changes.shares is None:
        return _of_communities(groups, changes.flows, graphs)
    steps: dict[int, list[str]] = defaultdict(list)
    for row in [] if changes.flows is None else changes.flows.to_dict("records"):
        if row["event"] in _SHARE_EVENTS:
            shares = {"before": percent(row["from_share"]), "after": percent(row["to_share"])}
            step = say(_SHARE_EVENTS[row["event"]], period=row["to_period"], **shares)
            steps[row["to_theme"]].append(step)
    units = several("passage" if "passages" in changes.shares else noun)
    title, key = say("Share of {units}, in per cent", units=units), say("Dark: beyond chance.")
    profiles = {}
    for number in changes.shares["community"].unique().tolist():
        rows = changes.shares[changes.shares["community"] == number]
        beyond = rows[rows["beyond_chance"]]
        remarks = steps[number] + [
            say(_WAYS[sign], groups=listing(names))
            for sign in _WAYS
            if (names := beyond["group"][beyond["llr"] * sign > 0].tolist())
        ]
        chart = Chart(
            title, [*rows["group"]], [*rows["share"] * 100], [*rows["beyond_chance"]], key
        )
        profiles[number] = Profile(remarks or [say(_STEADY)], chart)
    return profiles


def _of_communities(
    groups: Groups, flows: pd.DataFrame | None, graphs: Mapping[int, Graph]
) -> dict[int, Profile]:
    """Each group has its own communities, and each is told under the overall one most like it."""
    remarks: dict[int, list[str]] = defaultdict(list)
    overall: dict[tuple[str, int], int] = {}
    for at, graph in graphs.items():
        name, themes = groups.names[at], graph.communities
        homes = pd.to_numeric(themes["overall"].str.extract(r"(\d+)")[0]).fillna(0).astype(int)
        overall |= {(name, n): home for n, home in zip(themes["community"], homes, strict=True)}
        for home in homes.unique().tolist() if flows is None else ():
            labels = listing(quoted(map(theme_name, themes["label"][homes == home])))
            remarks[home].append(say("In {group} it is {themes}.", group=name, themes=labels))
    for row in [] if flows is None else flows.to_dict("records"):
        if row["event"] in _LINK_EVENTS:
            labels_of = {"earlier": row["from_label"], "later": row["to_label"]}
            names = {place: theme_name(label) for place, label in labels_of.items()}
            step = say(_LINK_EVENTS[row["event"]], period=row["to_period"], **names)
            ends = ((row[f"{end}_period"], row[f"{end}_theme"]) for end in ("from", "to"))
            for home in {overall.get(end, 0) for end in ends if pd.notna(end[1])}:
                remarks[home].append(step)
    return {number: Profile(lines) for number, lines in remarks.items() if number}
