"""The study as the draft of a paper: its methods, numbered tables and figures, and references."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import pandas as pd

from semnet.messages import (
    abridged,
    amount,
    commas,
    say,
    semicolons,
    sentences,
    several,
    with_aside,
)
from semnet.network.graph import stability_text
from semnet.output.export.word import WordFile
from semnet.output.plots.saving import Rendered
from semnet.output.report.content import Report, ReportTable, Term, Theme
from semnet.output.report.leaders import leader_table
from semnet.output.report.markup import column_style
from semnet.output.report.sections import (
    flow_steps,
    stability_headline,
    theme_headings,
    verdict_meanings,
)
from semnet.output.report.structure import structure_tables
from semnet.output.wording.captions import caption
from semnet.output.wording.software import software
from semnet.study.facts import theme_name

# A paper prints the top of a ranking, and a series whole. The study's own tables have the rest.
RANKED_ROWS, MOST_ROWS = 20, 60
_TERMS_A_THEME, _PAPERS_A_THEME = 8, 3
_OF_THE_MATERIAL = ("annual",)


def write_draft(report: Report, figures: Mapping[str, Rendered], path: Path) -> None:
    """`figures` are by the names of their files."""
    options, facts = report.options, report.facts
    draft, (paragraphs, references) = WordFile(report.shown_title), report.methods

    def add_figures(*names: str) -> None:
        for name in filter(figures.__contains__, names):
            words = (
                _network_caption(report) if name == "network" else caption(name, bool(options.by))
            )
            draft.figure(figures[name], *words)

    draft.heading(say("Methods"))
    for paragraph in paragraphs:
        draft.paragraph(paragraph)
    draft.paragraph(software(options, facts))

    draft.heading(say("Results"))
    for finding in report.findings:
        draft.paragraph(finding)
    if facts.items:
        draft.heading(say("Material"), 2)
        _add_flow(draft, report)
        add_figures(*_OF_THE_MATERIAL)
        for table in report.bibliography:
            _add(draft, table, MOST_ROWS if say("Year") in table.frame else RANKED_ROWS)

    draft.heading(say("Themes"), 2)
    draft.paragraph(stability_headline(report))
    _add(draft, _themes(report), MOST_ROWS)
    add_figures("network")
    for table in _within_themes(report):
        _add(draft, table, MOST_ROWS)
    add_figures(*(name for name in figures if name not in ("network", *_OF_THE_MATERIAL)))
    if report.tables:
        draft.heading(say("Groups") if options.by else say("Tables"), 2)
    for table in report.tables:
        _add(draft, table, MOST_ROWS)

    draft.heading(say("Statistics"), 2)
    for table in [_keywords(report), *structure_tables(report.graph)]:
        _add(draft, table, RANKED_ROWS)

    draft.heading(say("References"))
    for entry in references:
        draft.paragraph(entry, "Bibliography")
    draft.save(path)


def _network_caption(report: Report) -> tuple[str, str]:
    graph = report.graph
    size = say(
        "{nodes}, and {drawn:,} of the {links} among them.",
        nodes=amount(len(graph.nodes), "node"),
        drawn=len(graph.edges),
        links=amount(len(graph.links), "link"),
    )
    return say("The network"), size


def _add_flow(draft: WordFile, report: Report) -> None:
    nouns = several(report.facts.noun)
    rows = [(step, count) for step, count, _ in flow_steps(report)]
    draft.table(say("The flow of {nouns}", nouns=nouns), [say("Step"), say("Count")], rows, [1])


def _add(draft: WordFile, table: ReportTable, most: int) -> None:
    frame, note = table.frame.head(most), table.caption
    if frame.empty:
        return
    if len(table.frame) > most:
        rows = amount(len(table.frame), "row")
        note = sentences([say("The first {count:,} of {rows}.", count=most, rows=rows), note])
    numeric = [at for at, kind in enumerate(frame.dtypes) if kind.kind in "iuf"]
    columns = [
        _numbers(values) if at in numeric else list(map(_text, values))
        for at, (_, values) in enumerate(frame.items())
    ]
    heads = [str(head).replace("_", " ") for head in frame.columns]
    draft.table(table.title, heads, list(zip(*columns, strict=True)), numeric, note)


def _numbers(values: pd.Series) -> list[str]:
    style = column_style(values)
    texts = ("–" if pd.isna(value) else format(float(value), style) for value in values)
    return [text.replace("inf", "∞").replace("-", "−") for text in texts]


def _text(value: Any) -> str:
    if isinstance(value, list):
        return "".join(map(_text, value))
    if isinstance(value, Term | Theme):
        return value.label
    return "" if pd.isna(value) else str(value)


def _within_themes(report: Report) -> Iterator[ReportTable]:
    if report.subthemes is not None and len(parts := report.subthemes):
        columns = {
            say("No."): parts["subtheme"],
            say("Subtheme"): parts["label"],
            say("Terms"): [commas(terms.split("; ")[:_TERMS_A_THEME]) for terms in parts["terms"]],
            several(report.facts.noun).capitalize(): parts["documents"],
        }
        yield ReportTable(say("Subthemes"), "", pd.DataFrame(columns | _stability(parts)))
    if report.options.excerpts and report.most_cited is not None:
        yield _papers(report.most_cited)
    if report.leaders is not None:
        yield leader_table(report.leaders)


def _stability(themes: pd.DataFrame) -> dict[str, Any]:
    if themes["stability"].isna().all():
        return {}
    pairs = zip(themes["stability"], themes["verdict"], strict=True)
    cells = [with_aside(stability_text(value), say(word)) if word else "–" for value, word in pairs]
    return {say("Stability"): cells}


def _themes(report: Report) -> ReportTable:
    themes = report.graph.communities
    members = report.graph.nodes.groupby("community")["label"]
    leading = members.agg(lambda labels: commas(labels[:_TERMS_A_THEME]))
    columns = {
        say("No."): themes["community"],
        say("Theme"): themes["label"].map(theme_name),
        say("Leading nodes"): themes["community"].map(leading),
    }
    heads = theme_headings(report, ("centrality", "density"))
    columns |= {head: themes[name] for name, head in heads.items()}
    meanings = [
        say("“{verdict}”: {meaning}", verdict=say(word), meaning=meaning)
        for word, meaning in verdict_meanings().items()
        if word in set(themes["verdict"])
    ]
    return ReportTable(
        say("Themes"), sentences(meanings), pd.DataFrame(columns | _stability(themes))
    )


def _papers(papers: pd.DataFrame) -> ReportTable:
    papers = papers[papers["rank"] <= _PAPERS_A_THEME]
    columns = {
        say("Theme"): papers["community"],
        say("Authors"): [abridged(names.split("; "), 2, semicolons) for names in papers["authors"]],
        say("Year"): papers["year"],
        say("Title"): papers["title"],
        say("Citations"): papers["citations"],
    }
    return ReportTable(say("The most cited records of each theme"), "", pd.DataFrame(columns))


def _keywords(report: Report) -> ReportTable:
    heads = {"rank": say("Rank"), "keyword": say("Keyword"), "score": say("Score")}
    frame = report.keywords.head(RANKED_ROWS)[[*heads]].rename(columns=heads)
    return ReportTable(say("Keywords of the whole corpus"), "", frame)
