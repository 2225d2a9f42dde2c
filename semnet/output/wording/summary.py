"""What `build` says when it is done."""

from collections.abc import Mapping
from typing import Any

import pandas as pd

from semnet.kinds.themes.verdicts import by_verdict
from semnet.layout.picture import SHARED
from semnet.messages import amount, commas, listing, say, semicolons, with_aside
from semnet.network.graph import Graph, stability_text
from semnet.output.plots.words import stress_note
from semnet.study.facts import RunFacts, exclusions, theme_name

KEYWORDS_SHOWN = 8
THEMES_SHOWN = 10
SHARED_SHOWN = 5


def material(facts: RunFacts) -> str:
    """What was analysed, and what became of the rest."""
    documents = amount(facts.analysed, facts.noun)
    if not facts.excluded:
        return documents
    return say(
        "{documents} (of {read:,} read; left out: {reasons})",
        documents=documents,
        read=facts.documents,
        reasons=listing(exclusions(facts)),
    )


def network_summary(
    graph: Graph, facts: RunFacts, keywords: pd.DataFrame, advice: list[str]
) -> str:
    if facts.items:
        opening = say(
            "{documents}, {words}: {network}",
            documents=material(facts),
            words=amount(facts.tokens, facts.items.token_noun),
            network=_size(graph),
        )
        leading = say("Keywords: {terms}", terms=commas(keywords["keyword"][:KEYWORDS_SHOWN]))
        if keywords.empty:
            names = graph.nodes.sort_values("frequency", ascending=False, kind="stable")["label"]
            leading = say("In most records: {names}", names=semicolons(names[:KEYWORDS_SHOWN]))
    else:
        opening = _size(graph)
        leading = say("Most central: {terms}", terms=commas(graph.nodes["label"][:KEYWORDS_SHOWN]))
    # Each theme's line has its verdict, and the report says what those mean.
    explained = {*by_verdict(graph.communities)}
    checks = [line for line in advice if line not in explained]
    if graph.stress is not None:
        checks.append(stress_note(graph.stress))
    return "\n".join([opening, leading, "", *_themes(graph, facts.noun), "", *checks]).rstrip()


def _size(graph: Graph) -> str:
    return say(
        "{nodes}, {edges}, {themes} (modularity {modularity:.2f})",
        nodes=amount(len(graph.nodes), "node"),
        edges=amount(len(graph.links), "link"),
        themes=amount(len(graph.communities), "theme"),
        modularity=graph.modularity,
    )


def _themes(graph: Graph, noun: str) -> list[str]:
    themes = graph.communities.to_dict("records")
    lines = [say("Themes:"), *(_theme(theme, noun) for theme in themes[:THEMES_SHOWN])]
    if more := len(themes[THEMES_SHOWN:]):
        lines.append("      " + say("and {count:,} smaller ones", count=more))
    if shared := graph.nodes["label"][graph.nodes["community"] == SHARED].tolist():
        join = semicolons if any("," in label for label in shared) else commas
        terms = join(shared[:SHARED_SHOWN]) + " …" * (len(shared) > SHARED_SHOWN)
        is_linked = graph.nodes["degree"][graph.nodes["community"] == SHARED].any()
        line = "Shared by all themes: {terms}" if is_linked else "Without links: {terms}"
        lines.append("      " + say(line, terms=terms))
    return lines


def _theme(theme: Mapping[Any, Any], noun: str) -> str:
    # A long document can have passages in every theme.
    column = "passages" if "passages" in theme else "documents"
    noun = "passage" if "passages" in theme else noun
    sizes = [amount(int(theme[column]), noun)] if noun and pd.notna(theme.get(column)) else []
    about = [commas([*sizes, amount(theme["size"], "term")])]
    if theme["verdict"]:
        stability = stability_text(theme["stability"])
        about.append(say("{verdict}, {value}", verdict=say(theme["verdict"]), value=stability))
    return f"{theme['community']:>4}  {with_aside(theme_name(theme['label']), semicolons(about))}"
