"""What a comparison found and how, in sentences."""

from collections.abc import Iterator, Mapping
from typing import Any

import pandas as pd

from semnet.comparison.chance import LEAST_COUNT, LEVEL
from semnet.comparison.changes import Changes
from semnet.comparison.flows import NEW
from semnet.comparison.groups import Groups, span_name
from semnet.comparison.trends import RISE, through_time
from semnet.messages import (
    abridged,
    amount,
    commas,
    countable,
    say,
    semicolons,
    sentences,
    several,
    with_aside,
)
from semnet.messages.references import Citations
from semnet.output.wording.summary import material
from semnet.study.facts import RunFacts, percent, theme_name

TERMS_NAMED = 6
_THEMES_NAMED = 4
_GROUPS_NAMED = 8
_EVENTS = {
    "appear": "Themes that appear: {themes}.",
    "grow": "Themes that grow: {themes}.",
    "shrink": "Themes that shrink: {themes}.",
    "vanish": "Themes that vanish: {themes}.",
    "split": "Themes that split: {themes}.",
    "merge": "Themes that arise from a merger: {themes}.",
}


def group_noun(groups: Groups) -> str:
    return countable("period" if groups.spans else "group")


def leading_terms(changes: Changes, sign: int) -> dict[Any, pd.DataFrame]:
    """By group, the terms that are most clearly more frequent in it, or with -1 less."""
    rows = changes.differences
    rows = rows[(rows["kind"] == "term") & (rows["llr"] * sign > 0)][::sign]
    return {group: terms.head(TERMS_NAMED) for group, terms in rows.groupby("group", sort=False)}


def comparison_summary(
    groups: Groups, changes: Changes, table: pd.DataFrame, facts: RunFacts
) -> str:
    count, leading = amount(len(groups.names), group_noun(groups)), leading_terms(changes, 1)
    lines = [say("{documents} in {groups}", documents=material(facts), groups=count), ""]
    for name, documents, themes in table[["group", "documents", "communities"]].to_numpy():
        network = amount(themes, "theme") if themes else say("too little for a network")
        lines.append(with_aside(name, semicolons([amount(documents, facts.noun), network])))
        if name in leading:
            lines.append(
                "    " + say("More frequent: {terms}", terms=commas(leading[name]["label"]))
            )
    return "\n".join([*lines, "", *_overall(groups, changes), *_changes(groups, changes, table)])


def comparison_findings(groups: Groups, changes: Changes, table: pd.DataFrame) -> list[str]:
    """The first sentence says whether anything differs."""
    leading = [
        say("More frequent in {group}: {terms}.", group=name, terms=commas(terms["label"]))
        for name, terms in leading_terms(changes, 1).items()
    ]
    if more := len(leading[_GROUPS_NAMED:]):
        others = say("The table of groups has the terms of {count:,} more.", count=more)
        leading[_GROUPS_NAMED:] = [others]
    return [*_overall(groups, changes), *leading, *_changes(groups, changes, table)]


def _overall(groups: Groups, changes: Changes) -> Iterator[str]:
    kinds = several(group_noun(groups))
    found = changes.differences.drop_duplicates(["term", "term2"])["kind"].value_counts()
    if found.empty:
        yield say(
            "No term or link differs between the {groups} by more than chance. keyness.csv ranks "
            "them all the same; fewer {groups} or more text would show smaller differences.",
            groups=kinds,
        )
    else:
        yield say(
            "Beyond chance, the {groups} differ in {terms} and {links}.",
            groups=kinds,
            terms=amount(found.get("term", 0), "term"),
            links=amount(found.get("edge", 0), "link"),
        )
    if changes.in_parts:
        yield say("With so few documents, this holds for these texts, not for others like them.")


def _changes(groups: Groups, changes: Changes, table: pd.DataFrame) -> Iterator[str]:
    events = [] if changes.flows is None else list(_events(changes.flows))
    yield from events
    if changes.shares is not None:
        yield from _shares(changes.shares, group_noun(groups), has_events=bool(events))
    elif changes.flows is not None and not events and (table["nodes"] > 0).sum() > 1:
        yield say("No theme splits, merges, appears or vanishes beyond chance.")
    if changes.bursts is not None:
        yield _bursts(changes.bursts)


def _events(flows: pd.DataFrame) -> Iterator[str]:
    if "from_share" in flows:
        change = (flows["to_share"] - flows["from_share"]).abs()
        flows = flows.loc[change.sort_values(ascending=False, kind="stable").index]
    for event in _EVENTS:
        side = "to" if event in ("merge", "appear") else "from"
        rows = flows[flows["event"].str.contains(event)]
        rows = rows.drop_duplicates([f"{side}_period", f"{side}_theme"])
        if named := [_step(row, side) for row in rows.to_dict("records")]:
            yield say(_EVENTS[event], themes=abridged(named, _THEMES_NAMED, semicolons))


def _step(row: Mapping[Any, Any], side: str) -> str:
    when = row["to_period"]
    if "from_share" in row:
        before, after = percent(row["from_share"]), percent(row["to_share"])
        when = say("{before} to {after} in {period}", before=before, after=after, period=when)
    return with_aside(theme_name(row[f"{side}_label"]), when)


def _shares(shares: pd.DataFrame, kind: str, has_events: bool) -> Iterator[str]:
    differing = shares[shares["beyond_chance"]].sort_values("llr", key=abs, ascending=False)
    named = []
    for number in differing["community"].unique():
        rows = shares[shares["community"] == number].sort_values("share", kind="stable")
        low, high = rows.iloc[0], rows.iloc[-1]
        extremes = say(
            "{most} of {first}, against {least} of {last}",
            most=percent(high["share"]),
            first=high["group"],
            least=percent(low["share"]),
            last=low["group"],
        )
        named.append(with_aside(theme_name(high["label"]), extremes))
    kinds = several(kind)
    if named:
        themes = abridged(named, _THEMES_NAMED, semicolons)
        yield say(
            "Themes whose share differs between the {groups}: {themes}.",
            groups=kinds,
            themes=themes,
        )
    elif not has_events:
        yield say(
            "No theme's share differs between the {groups} by more than chance.", groups=kinds
        )


def _bursts(bursts: pd.DataFrame) -> str:
    if bursts.empty:
        return say("No term bursts beyond chance.")
    heaviest = through_time(bursts, TERMS_NAMED)[["label", "start", "end"]].to_numpy()
    return say(
        "{bursts}, such as: {terms}." if len(bursts) > TERMS_NAMED else "{bursts}: {terms}.",
        bursts=amount(len(bursts), "burst"),
        terms=commas(with_aside(label, span_name(*years)) for label, *years in heaviest),
    )


def comparison_methods(
    groups: Groups, changes: Changes, noun: str, fields: str
) -> tuple[str, list[str]]:
    """Further sentences for the methods paragraph, and the works that they cite."""
    cite = Citations()
    parts = [*_grouping(groups, changes, noun, fields, cite), *_themes(groups, changes, noun)]
    if changes.bursts is not None:
        parts.append(
            say(
                "Bursts were detected in yearly counts with the {automaton}, at s = {rise:g} and "
                "\N{GREEK SMALL LETTER GAMMA} = 1, with costs scaled by the dispersion, and kept "
                "if they passed the same test.",
                automaton=cite(say("two-state automaton"), "kleinberg"),
                rise=RISE,
            )
        )
    return sentences(parts), cite.references()


def _grouping(
    groups: Groups, changes: Changes, noun: str, fields: str, cite: Citations
) -> Iterator[str]:
    kind, sized = group_noun(groups), zip(groups.names, groups.sizes, strict=True)
    sizes = [say("{group}: {count:,}", group=name, count=size) for name, size in sized]
    yield say(
        "We divided the {nouns} by {fields} into {groups}.",
        nouns=several(noun),
        fields=fields,
        groups=with_aside(amount(len(sizes), kind), semicolons(sizes)),
    )
    yield say(
        "Nodes and links were chosen as described for each {group} separately; the figures above "
        "are those of the network of all {groups} together, over the nodes of any {group}, which "
        "gave the shared layout.",
        group=say(kind),
        groups=several(kind),
    )
    yield say(
        "Each {group}'s terms and links with at least {least} occurrences overall were compared "
        "with the rest by {test}, with the binary logarithm of the ratio of relative frequencies "
        "as the effect size. Tests were corrected for overdispersion between {samples}, at a "
        "{rate} of {level:g}.",
        group=say(kind),
        least=LEAST_COUNT,
        test=cite(say("signed log-likelihood"), "dunning"),
        samples=say("consecutive parts of the texts") if changes.in_parts else several(noun),
        rate=cite(say("false discovery rate"), "benjamini"),
        level=LEVEL,
    )


def _themes(groups: Groups, changes: Changes, noun: str) -> Iterator[str]:
    kind = group_noun(groups)
    if changes.shares is None:
        yield say("Communities were found in each {group}'s own network.", group=say(kind))
        if changes.flows is not None:
            yield say(
                "Themes of successive periods were linked by the inclusion index (shared terms "
                "over the smaller theme); splits, merges, appearances and disappearances were "
                "reported only where the underlying counts changed significantly."
            )
        return
    yield say(
        "Themes were found once, for all {groups} together. A theme's size in a {group} was its "
        "share of that {group}'s {units}, and shares were tested like the frequencies of terms.",
        group=say(kind),
        groups=several(kind),
        units=several("passage" if "passages" in changes.shares else noun),
    )
    if changes.flows is not None:
        yield say(
            "A theme was said to grow or shrink where its share differed significantly from that "
            "of the period before, and to appear or vanish where it changed by a factor of at "
            "least {factor} and differed significantly from all earlier or all later periods.",
            factor=NEW,
        )
