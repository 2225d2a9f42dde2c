"""The report's accounts of the material, the keywords, and the themes with their papers."""

from collections.abc import Iterable, Mapping
from typing import Any

import pandas as pd

from semnet.layout.picture import SHARED
from semnet.layout.sizes import field_means
from semnet.messages import abridged, amount, reworded, say, semicolons, sentences, several
from semnet.network.graph import COPIES, DOUBTFUL, SOLID, stability_text
from semnet.output.plots.words import column_heading, themeless_name
from semnet.output.report.content import Report
from semnet.output.report.leaders import leader_lists
from semnet.output.report.markup import (
    MAX_ROWS,
    Column,
    Content,
    Html,
    cell,
    column_style,
    extent,
    number_cell,
    prose,
    swatch,
    table,
    tag,
    term_button,
    theme_button,
    titled_table,
)
from semnet.output.wording.methods import criteria
from semnet.study.facts import lacking_fields, theme_name
from semnet.themes.strategic import CERTAIN

_STEPS = {
    "unparsed": "Could not be parsed",
    "duplicate": "Duplicates",
    "screened": "Did not meet the criteria: {criteria}",
    "dropped": "Excluded individually",
}


def material_section(report: Report) -> Content:
    said = [reworded(it.message) for it in report.notes if report.options.excerpts or it.is_safe]
    notes = [tag("li", prose(note)) for note in said]
    tables = [tag("div", titled_table(one, report.places)) for one in report.bibliography]
    parts = [
        _flow(report) if report.facts.excluded else None,
        tag("div", tables, class_="bibliography") if tables else None,
        [tag("h3", say("What was read")), tag("ul", notes, class_="notes")] if notes else None,
    ]
    return [part for part in parts if part]


def flow_steps(report: Report) -> list[tuple[str, str, bool]]:
    """From what was read to what was analysed: each step, its count, and whether it is a total."""
    facts, nouns = report.facts, several(report.facts.noun).capitalize()

    def cause(reason: str) -> str:
        if reason in _STEPS:
            return say(_STEPS[reason], criteria=criteria(report.options))
        return say("Without {fields}", fields=lacking_fields(reason))

    return [
        (say("{nouns} read", nouns=nouns), f"{facts.documents:,}", True),
        *((cause(reason), f"−{count:,}", False) for reason, count in facts.excluded.items()),
        (say("{nouns} analysed", nouns=nouns), f"{facts.analysed:,}", True),
    ]


def _flow(report: Report) -> Content:
    steps = [
        tag("li", tag("span", prose(text)), tag("b", count), class_="total" if is_total else None)
        for text, count, is_total in flow_steps(report)
    ]
    listed = say("excluded.csv lists each one that was left out, with the reason.")
    return [tag("ol", steps, class_="flow"), tag("p", listed, class_="aside")]


def keywords_section(report: Report) -> Content:
    lists = [_terms(report)] if report.keywords.empty else [_keywords(report), _terms(report)]
    return tag("div", lists, class_="pair")


def _titled(name: str, columns: list[Column], rows: list[list[Html]], total: int) -> Html:
    heading = tag("h3", name, data_printed=say("(first 30)"))
    return tag("div", heading, table(name, columns, rows), extent(total))


def _keywords(report: Report) -> Html:
    keywords, style = report.keywords, column_style(report.keywords["score"])
    rows = [
        [
            number_cell(rank),
            cell(term_button(term.label, report.places[term.id])),
            number_cell(score, style),
        ]
        for rank, term, score in zip(
            keywords["rank"][:MAX_ROWS], report.keyword_terms, keywords["score"], strict=False
        )
    ]
    columns = [Column(say("Rank"), True), Column(say("Keyword")), Column(say("Score"), True)]
    return _titled(say("Keywords of the whole corpus"), columns, rows, len(keywords))


def _terms(report: Report) -> Html:
    nodes = report.graph.nodes
    counts = {say("Uses"): "frequency", say("Links"): "degree", say("Theme"): "community"}
    counts = {head: name for head, name in counts.items() if nodes[name].notna().any()}
    shown = nodes.head(MAX_ROWS).replace({"community": {0: None}})
    rows = [
        [number_cell(index + 1), cell(term_button(str(label), index)), *map(number_cell, numbers)]
        for index, (label, *numbers) in enumerate(shown[["label", *counts.values()]].to_numpy())
    ]
    columns = [Column(say("Rank"), True), Column(say("Term"))]
    columns += [Column(head, True) for head in counts]
    return _titled(say("Terms of the network, by PageRank"), columns, rows, len(nodes))


_AUTHORS = 20


def paper_lists(report: Report) -> Content:
    lists = {
        say("The most typical records of each theme"): report.records,
        say("The most cited records of each theme"): report.most_cited,
    }
    return [
        tag("details", tag("summary", title), _cards(records, report.graph.communities))
        for title, records in lists.items()
        if report.options.excerpts and records is not None and not records.empty
    ]


def _cards(records: pd.DataFrame, themes: pd.DataFrame) -> Html:
    papers = records.sort_values("rank").to_dict("records")
    cards = [
        tag("div", tag("h4", swatch(color), tag("bdi", theme_name(label))), tag("ol", items))
        for number, label, color in themes[["community", "label", "color"]].to_numpy()
        if (items := [_paper(paper) for paper in papers if paper["community"] == number])
    ]
    return tag("div", cards, class_="records")


def _paper(paper: Mapping[Any, Any]) -> Html:
    known = {name: value for name, value in paper.items() if pd.notna(value) and value != ""}
    if "authors" in known:
        known["authors"] = abridged(known["authors"].split("; "), _AUTHORS, semicolons)
    details = [str(known[name]) for name in ("authors", "year", "source") if name in known]
    if "doi" in known:
        details.append(f"doi:{known['doi']}")
    if "citations" in known:
        details.append(amount(int(known["citations"]), "citation"))
    parts = [part for detail in details for part in (" · ", tag("bdi", detail))][1:]
    return tag("li", tag("cite", str(paper["title"])), tag("small", parts), dir="auto")


TERMS_SHOWN, SHARED_SHOWN = 10, 40
_MEANINGS = {
    "solid": "comes back in other samples (stability {solid} or more, and far above chance).",
    "tentative": "has a core that comes back, but its members shift ({doubtful} or more).",
    "unstable": "may be an accident of this sample: don't rest a claim on it "
    "(below {doubtful}, or near what shuffled data reaches).",
    COPIES: "rests on a few near-identical texts, such as a repeated notice.",
}
_FIGURES = {
    **{"share": "Share (%)", "size": "Terms", "mean_year": "Mean year"},
    **{"citations": "Mean citations", "centrality": "Centrality", "density": "Density"},
}


def verdict_meanings() -> dict[str, str]:
    return {word: say(_MEANINGS[word], solid=SOLID, doubtful=DOUBTFUL) for word in _MEANINGS}


def _badge(verdict: str) -> Html:
    return tag("span", say(verdict), class_=f"verdict {verdict}")


def stability_headline(report: Report) -> str:
    communities = report.graph.communities
    if communities["stability"].isna().all():
        return say("Stability was not measured, so these themes may be accidents of the sample.")
    solid, total = int((communities["verdict"] == "solid").sum()), len(communities)
    if total == 1:
        verdict = say(communities["verdict"].iloc[0])
        return say("The only theme is {verdict} under resampling.", verdict=verdict)
    themes = amount(total, "theme")
    if solid == total:
        return say("All {themes} are solid under resampling.", themes=themes)
    if not solid:
        return say("None of the {themes} is solid under resampling.", themes=themes)
    return say(
        "{count} of the {themes} are solid under resampling."
        if solid > 1
        else "{count} of the {themes} is solid under resampling.",
        count=solid,
        themes=themes,
    )


def themes_section(report: Report) -> Content:
    themes = report.graph.communities
    advice = report.advice or [stability_headline(report)]
    meanings = [
        tag("li", _badge(word), " ", meaning)
        for word, meaning in verdict_meanings().items()
        if word != COPIES or COPIES in set(themes["verdict"])
    ]
    return [
        tag("div", (tag("p", prose(line)) for line in advice), class_="advice"),
        _themes_table(report),
        _unassigned(report),
        _themeless(report),
        tag("ul", meanings, class_="key") if _has(themes, "stability") else None,
        tag("p", _definitions(report), class_="aside"),
        _subthemes(report),
        paper_lists(report),
        leader_lists(report),
    ]


def _subthemes(report: Report) -> Content:
    if report.subthemes is None or report.subthemes.empty:
        return None
    title, nouns = say("Subthemes"), several(report.facts.noun).capitalize()
    columns = [Column(say("Subtheme")), Column(nouns, True), Column(say("Terms"))]
    is_tested = _has(report.subthemes, "stability")
    rows = []
    for row in report.subthemes.to_dict("records"):
        name = row["subtheme"], " ", tag("bdi", row["label"])
        link = tag("button", *name, type="button", data_subtheme=row["subtheme"])
        rows.append(
            [
                cell(link),
                number_cell(row["documents"]),
                cell(tag("span", tag("bdi", row["terms"]), class_="terms")),
            ]
        )
        if is_tested:
            rows[-1].append(cell(_badge(row["verdict"]), " ", stability_text(row["stability"])))
    columns += [Column(say("Stability"))] * is_tested
    return tag("details", tag("summary", title), table(title, columns, rows))


def _has(themes: pd.DataFrame, column: str) -> bool:
    return column in themes and bool((themes[column].notna() & (themes[column] != "")).any())


def _definitions(report: Report) -> str:
    themes = report.graph.communities
    theme = say(
        "A theme is a group of texts with like words, shown by the terms that set it apart."
        if report.graph.basis
        else "A theme is a community of terms that are linked more to each other than to the rest."
    )
    core = say("Terms in bold are its core, which stays together under resampling.")
    strategic = say(
        "Centrality is the strength of its ties to other themes, and density that of its ties "
        "within. Motor themes are high in both, basic themes only in centrality, and niche themes "
        "only in density."
    )
    named = say(
        "A quadrant is named if {share:.0%} of the resamples put the theme there.", share=CERTAIN
    )
    parts = {"core": core, "density": strategic, "quadrant_certainty": named}
    return sentences([theme, *(text for column, text in parts.items() if _has(themes, column))])


def _term_list(nodes: pd.DataFrame, most: int, core: str = "") -> Content:
    """The index of `nodes` says where the page's script finds each."""
    in_core = set(core.split("; "))
    terms = [
        term_button(label, place, "core" if label in in_core else None)
        for place, label in zip(nodes.index[:most], nodes["label"], strict=False)
    ]
    return [[part for term in terms for part in (" · ", term)][1:], "\u00a0…" * (len(nodes) > most)]


def _unassigned(report: Report) -> Content:
    """So that the themes' documents add up to those that were analysed."""
    themes, facts = report.graph.communities, report.facts
    if "passages" in themes or not _has(themes, "documents"):
        return None
    if (count := facts.analysed - int(themes["documents"].sum())) <= 0:
        return None
    text = say("In no theme: {documents}.", documents=amount(count, facts.noun))
    return tag("p", text, class_="aside")


def _themeless(report: Report) -> Content:
    nodes = report.graph.nodes.reset_index(drop=True)
    if (nodes := nodes[nodes["community"] == SHARED]).empty:
        return None
    heading = say("Terms {kind}: ", kind=themeless_name(report.graph))
    return tag("p", heading, _term_list(nodes, SHARED_SHOWN), class_="aside themeless")


def _quadrant(theme: Mapping[Any, Any]) -> Content:
    name, certainty = theme.get("quadrant"), theme.get("quadrant_certainty")
    if pd.isna(name):
        return ""
    share = None if pd.isna(certainty) else say("{share:.0%} of resamples", share=certainty)
    return [say(name) if name else say("uncertain"), share and tag("small", share)]


def theme_headings(report: Report, figures: Iterable[str]) -> dict[str, str]:
    """By column, where the themes have it: their size, these figures, and any field's mean."""
    themes = report.graph.communities
    size, noun = (
        ("passages", "passage") if "passages" in themes else ("documents", report.facts.noun)
    )
    heads = {size: several(noun).capitalize()} | {name: say(_FIGURES[name]) for name in figures}
    heads |= {name: column_heading(name) for name in field_means(themes)}
    return {name: head for name, head in heads.items() if _has(themes, name)}


def _themes_table(report: Report) -> Html:
    themes, nodes = report.graph.communities, report.graph.nodes.reset_index(drop=True)
    if "share" in themes:
        themes = themes.assign(share=(themes["share"] * 100).round(1))
    heads = theme_headings(report, _FIGURES)
    styles = {name: column_style(themes[name]) for name in heads}
    placed = _has(themes, "density")

    def row(theme: dict[Any, Any]) -> Content:
        number, stability = int(theme["community"]), theme["stability"]
        members = nodes[nodes["community"] == number]
        core = theme["core"] if isinstance(theme.get("core"), str) else ""
        terms = tag("div", _term_list(members, TERMS_SHOWN, core), class_="terms", dir="auto")
        verdict: Content = say("not measured")
        if pd.notna(stability):
            verdict = [_badge(theme["verdict"]), " ", stability_text(stability)]
        if pd.notna(stability) and pd.notna(chance := theme.get("chance")):
            verdict = [verdict, tag("small", say("by chance {value:.2f}", value=chance))]
        return [
            cell(swatch(theme["color"]), str(number), sort=number, numeric=True),
            cell(theme_button(theme_name(theme["label"]), number), terms),
            cell(verdict, sort=stability, numeric=True),
            (number_cell(theme[name], style) for name, style in styles.items()),
            cell(_quadrant(theme)) if placed else None,
        ]

    columns = [Column(say("No."), True), Column(say("Theme")), Column(say("Stability"), True)]
    columns += [Column(heads[name], True) for name in styles]
    columns += [Column(say("Quadrant"))] if placed else []
    return table(say("Themes"), columns, map(row, themes.to_dict("records")))
