"""What a comparison found and how, in sentences."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import pandas as pd

from semnet.comparison.bursts import RISE, through_time
from semnet.comparison.chance import LEAST_COUNT, LEVEL, adjusted
from semnet.comparison.changes import Changes
from semnet.comparison.groups import OTHERS, Groups, span_name
from semnet.comparison.shares import NEW
from semnet.comparison.similarity import MOST_DEALT
from semnet.messages import (
    abridged,
    amount,
    commas,
    countable,
    say,
    semicolons,
    several,
    with_aside,
)
from semnet.messages.references import Citations
from semnet.output.wording.methods import paragraphs
from semnet.output.wording.summary import material
from semnet.study.facts import RunFacts, percent, theme_name

Neighbours = Mapping[str, Sequence[str]]
"""By group, the terms that go with the word of --around."""

TERMS_NAMED, _CLOSEST = 6, 8
_THEMES_NAMED, _THEMES_ON_SCREEN = 4, 2
_GROUPS_NAMED = 8
_EVENTS = {
    "appear": "Themes that appear: {themes}.",
    "grow": "Themes that grow: {themes}.",
    "shrink": "Themes that shrink: {themes}.",
    "vanish": "Themes that vanish: {themes}.",
    "split": "Themes that split: {themes}.",
    "merge": "Themes that arise from a merger: {themes}.",
}
_DRIFTS = {
    "rise": "Terms that rise over the years: {terms}.",
    "fall": "Terms that fall over the years: {terms}.",
}


def group_noun(groups: Groups) -> str:
    return countable("period" if groups.spans else "group")


def leading_terms(changes: Changes, sign: int) -> dict[Any, pd.DataFrame]:
    """By group, the terms that are most clearly more frequent in it, or with -1 less."""
    rows = changes.differences
    rows = rows[(rows["kind"] == "term") & (rows["llr"] * sign > 0)][::sign]
    return {group: terms.head(TERMS_NAMED) for group, terms in rows.groupby("group", sort=False)}


def comparison_summary(
    groups: Groups, changes: Changes, table: pd.DataFrame, facts: RunFacts, neighbours: Neighbours
) -> str:
    count, leading = amount(len(groups.names), group_noun(groups)), leading_terms(changes, 1)
    lines = [say("{documents} in {groups}", documents=material(facts), groups=count), ""]
    shown = table
    if len(table) > _GROUPS_NAMED:
        with_network = table[table["nodes"] > 0]
        shown = with_network.nlargest(_GROUPS_NAMED, "documents").sort_index()
    for name, documents, nodes in shown[["group", "documents", "nodes"]].to_numpy():
        about = [amount(documents, facts.noun), *[say("too little for a network")] * (not nodes)]
        line = with_aside(name, semicolons(about))
        if name in leading:
            terms = commas(leading[name]["label"])
            line = say("{group}. More frequent: {terms}", group=line, terms=terms)
        lines.append(line)
        if name in neighbours:
            lines.append(
                "    " + say("Closest: {terms}", terms=commas(neighbours[name][:_CLOSEST]))
            )
    if more := len(table) - len(shown):
        lines.append(say("and {count:,} more in groups.csv", count=more))
    findings = [*_overall(groups, changes), *_changes(groups, changes, table, _THEMES_ON_SCREEN)]
    return "\n".join([*lines, "", *findings])


def comparison_findings(
    groups: Groups, changes: Changes, table: pd.DataFrame, neighbours: Neighbours
) -> list[str]:
    """The first sentence says whether anything differs."""
    leading = [
        say("More frequent in {group}: {terms}.", group=name, terms=commas(terms["label"]))
        for name, terms in leading_terms(changes, 1).items()
    ]
    if more := len(leading[_GROUPS_NAMED:]):
        others = say("The table of groups has the terms of {count:,} more.", count=more)
        leading[_GROUPS_NAMED:] = [others]
    leading += [
        say("Closest to the word in {group}: {terms}.", group=name, terms=commas(terms[:_CLOSEST]))
        for name, terms in [*neighbours.items()][:_GROUPS_NAMED]
    ]
    return [*_overall(groups, changes), *leading, *_changes(groups, changes, table, _THEMES_NAMED)]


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
    yield from _as_wholes(changes.similarity.table)
    if changes.in_parts:
        yield say("With so few documents, this holds for these texts, not for others like them.")


def _as_wholes(similarity: pd.DataFrame) -> Iterator[str]:
    tested = similarity.dropna()
    if len(similarity) == len(tested) == 1:
        row = tested.iloc[0]
        yield say(
            "The two networks share {links}, and their counts correlate at {r:.2f} (QAP p = "
            "{qap:.3f}). {verdict} (p = {p:.3f}).",
            links=amount(row["shared_links"], "link"),
            r=row["qap_r"],
            qap=row["qap_p"],
            verdict=say("As wholes they differ beyond chance")
            if row["difference_p"] <= LEVEL
            else say("As wholes they differ no more than by chance"),
            p=row["difference_p"],
        )
    elif len(tested):
        yield say(
            "As wholes, {count} of {pairs} pairs of networks differ beyond chance; their counts "
            "correlate at {low:.2f} to {high:.2f}.",
            count=int((adjusted(tested["difference_p"].to_numpy()) <= LEVEL).sum()),
            pairs=len(tested),
            low=tested["qap_r"].min(),
            high=tested["qap_r"].max(),
        )


def _changes(groups: Groups, changes: Changes, table: pd.DataFrame, most: int) -> Iterator[str]:
    """Where there are flows, all that is said of the themes is read from them."""
    if changes.flows is not None and (table["nodes"] > 0).sum() > 1:
        if events := list(_events(changes.flows, most)):
            yield from events
        elif changes.shares is None:
            yield say("No theme splits, merges, appears or vanishes beyond chance.")
        else:
            yield say("No theme grows or shrinks beyond chance.")
    elif changes.shares is not None:
        yield _shares(changes.shares, group_noun(groups), most)
    if changes.trends is not None:
        yield from _drifting(changes.trends)
    if changes.bursts is not None:
        yield _bursts(changes.bursts)


def _drifting(trends: pd.DataFrame) -> Iterator[str]:
    terms = trends.drop_duplicates("term")
    for change, finding in _DRIFTS.items():
        if named := terms["label"][terms["change"] == change].tolist():
            yield say(finding, terms=abridged(named, TERMS_NAMED))


def _events(flows: pd.DataFrame, most: int) -> Iterator[str]:
    if "from_share" in flows:
        # The steps of a gradual change are told as one.
        ends = {name: "last" if name.startswith("to_") else "first" for name in flows}
        slow = flows[flows["gradual"]].groupby(flows["from_theme"].to_numpy()[flows["gradual"]])
        flows = pd.concat([flows[~flows["gradual"]], slow.agg(ends)], ignore_index=True)
        change = (flows["to_share"] - flows["from_share"]).abs()
        flows = flows.loc[change.sort_values(ascending=False, kind="stable").index]
    for event in _EVENTS:
        side = "to" if event in ("merge", "appear") else "from"
        rows = flows[flows["event"].str.contains(event)]
        rows = rows.drop_duplicates([f"{side}_period", f"{side}_theme"])
        if named := [_step(row, side) for row in rows.to_dict("records")]:
            yield say(_EVENTS[event], themes=abridged(named, most, semicolons))


def _step(row: Mapping[Any, Any], side: str) -> str:
    when = row["to_period"]
    if "from_share" in row:
        when = say(
            "gradually, from {before} in {start} to {after} in {period}"
            if row["gradual"]
            else "{before} to {after} in {period}",
            before=percent(row["from_share"]),
            after=percent(row["to_share"]),
            start=row["from_period"],
            period=when,
        )
    return with_aside(theme_name(row[f"{side}_label"]), when)


def _shares(shares: pd.DataFrame, kind: str, most: int) -> str:
    differing = shares[shares["beyond_chance"]].sort_values("llr", key=abs, ascending=False)
    named = []
    for number in differing["community"].unique():
        rows = shares[shares["community"] == number].sort_values("llr", kind="stable")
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
    if not named:
        return say(
            "No theme's share differs between the {groups} by more than chance.", groups=kinds
        )
    themes = abridged(named, most, semicolons)
    return say(
        "Themes whose share differs between the {groups}: {themes}.", groups=kinds, themes=themes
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
    """Further paragraphs of the methods, and the works that they cite."""
    cite = Citations()
    grouping = [*_grouping(groups, changes, noun, fields, cite)]
    wholes, themes = [*_wholes(changes, noun, cite)], [*_themes(groups, changes, noun)]
    years = [*_years(cite)] if changes.bursts is not None else []
    return paragraphs(grouping, wholes, themes, years), cite.references()


def _wholes(changes: Changes, noun: str, cite: Citations) -> Iterator[str]:
    similarity = changes.similarity
    yield say(
        "Each two networks were compared on their counts among the {terms:,} most frequent terms "
        "overall, by Pearson's correlation, which was tested by {qap} with {rounds} permutations "
        "of the terms.",
        terms=similarity.terms,
        qap=cite(say("the quadratic assignment procedure"), "krackhardt"),
        rounds=similarity.rounds,
    )
    yield say(
        "To test whether they differed, we dealt their {samples} (at most {most:,}) to the two at "
        "random as many times, and compared the chi-square between the two sets of counts.",
        samples=say("consecutive parts of the texts") if changes.in_parts else several(noun),
        most=MOST_DEALT,
    )


def _years(cite: Citations) -> Iterator[str]:
    yield say(
        "A term was said to rise or fall by the Cochran–Armitage test on the ranks of the years, "
        "with the same corrections."
    )
    yield say(
        "Bursts were detected in yearly counts with the {automaton}, at s = {rise:g} and "
        "\N{GREEK SMALL LETTER GAMMA} = 1, with costs scaled by the dispersion, and kept "
        "if they passed the same test.",
        automaton=cite(say("two-state automaton"), "kleinberg"),
        rise=RISE,
    )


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
    if groups.in_several:
        yield say(
            "{count:,} of them were in several groups, and counted fully in each. Each group was "
            "tested against the {nouns} outside it, and two networks were compared without the "
            "{nouns} that they shared.",
            count=groups.in_several,
            nouns=several(noun),
        )
    if OTHERS in groups.names:
        yield say(
            "The group {others} holds the {nouns} that belonged to none of those named.",
            others=OTHERS,
            nouns=several(noun),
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
        if changes.flows["gradual"].any():
            yield say(
                "Where a period differed from the rest though no single step did, the change "
                "between the theme's lowest and highest share was called gradual."
            )
