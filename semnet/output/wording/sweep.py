"""A sweep in words."""

from collections.abc import Iterator

from semnet.comparison.sensitivity import OTHER_RESOLUTIONS, Sensitivity, Setting
from semnet.messages import abridged, amount, say, semicolons
from semnet.network.graph import SOLID
from semnet.study.facts import theme_name


def sweep_summary(found: Sensitivity) -> str:
    """In plain words: what holds under every setting, and which choice matters most."""
    failed = found.settings[found.settings["nodes"] == 0]
    networks = amount(len(found.graphs), "network")
    lines = [
        say("{networks} from {count} settings", networks=networks, count=len(found.settings)),
        "",
    ]
    if len(found.agreement):
        lines += [*_on_terms(found), "", *_on_themes(found), ""]
    else:
        lines.append(say("With one network, there is nothing to compare."))
    for note, rows in failed.groupby("note", sort=False):
        named = (_name(found, at) for at in zip(rows["window"], rows["measure"], strict=True))
        lines.append(say("Left out: {settings}. {why}", settings=semicolons(named), why=note))
    return "\n".join(lines).rstrip()


def window_name(window: int | str, noun: str) -> str:
    """On the heat map. `noun` is what a document is called."""
    if isinstance(window, int):
        return say("window {window}", window=window)
    return say(noun if window == "document" else window)


def heat_map_halves(found: Sensitivity) -> dict[str, str]:
    """What the heat map shows above its diagonal, and below."""
    above = (
        say("the share of the top {count} terms in common", count=found.top)
        if found.top
        else say("the share of the terms in common")
    )
    below = say(
        "the share of the links in common (Jaccard index)"
        if found.rivals
        else "the agreement of the themes (adjusted Rand index)"
    )
    return {"above": above, "below": below}


def _name(found: Sensitivity, setting: Setting) -> str:
    window, measure = setting
    if found.settings["window"].nunique() == 1:
        return measure
    return say("window {window}, {measure}", window=say(str(window)), measure=measure)


def _on_terms(found: Sensitivity) -> Iterator[str]:
    shared = found.agreement["top_terms"]
    yield say(
        "The top terms {depend}: two settings share {mean:.0%} of their {terms} on average, and "
        "at least {least:.0%}.",
        depend=_dependence(shared.mean(), 0.8, 0.6),
        mean=shared.mean(),
        terms=say("top {count} terms", count=found.top) if found.top else say("terms"),
        least=shared.min(),
    )
    always = found.terms["label"][found.terms["among_top"] == len(found.graphs)].tolist()
    yield say("Among them under every setting: {terms}.", terms=abridged(always, 20) or say("none"))


def _on_themes(found: Sensitivity) -> Iterator[str]:
    pairs, index = found.agreement, found.agreement["communities"]
    holding = found.communities["label"][found.communities["mean_match"] >= SOLID]
    names = abridged(list(map(theme_name, holding)), 8, semicolons) or say("none")
    those = {"count": len(holding), "total": len(found.communities), "themes": names}
    if found.rivals:
        yield say(
            "The themes come from the documents, so no window or measure changes them. The links "
            "do change: two settings have {share:.0%} of theirs in common.",
            share=pairs["edges"].mean(),
        )
        yield say(
            "Themes that hold at {low} and {high} times the {--resolution} ({count:,} of "
            "{total:,}): {themes}.",
            low=OTHER_RESOLUTIONS[0],
            high=OTHER_RESOLUTIONS[1],
            **those,
        )
        return
    if index.isna().all():
        yield say("The networks share too few terms for their themes to be compared.")
        return
    yield say(
        "The themes {depend}: their agreement is {mean:.2f} on average, and at least {least:.2f} "
        "(adjusted Rand index: 1 is the same themes, 0 is chance).",
        depend=_dependence(index.mean(), 0.8, 0.5),
        mean=index.mean(),
        least=index.min(),
    )
    by_window = index[pairs["measure"] == pairs["measure2"]].mean()
    by_measure = index[pairs["window"] == pairs["window2"]].mean()
    if abs(by_window - by_measure) >= 0.05:
        yield say(
            "The {choice} matters more: agreement is {by_window:.2f} if only the window changes, "
            "and {by_measure:.2f} if only the measure does.",
            choice=say("window" if by_window < by_measure else "measure"),
            by_window=by_window,
            by_measure=by_measure,
        )
    yield say(
        "Themes of {setting} that hold under the other settings ({count:,} of {total:,}): "
        "{themes}.",
        setting=_name(found, found.reference),
        **those,
    )


def _dependence(value: float, high: float, fair: float) -> str:
    if value >= high:
        return say("depend little on the settings")
    return say(
        "depend in part on the settings" if value >= fair else "depend strongly on the settings"
    )
