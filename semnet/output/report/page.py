"""The report as one page, with its styles, script, data and figures inside it."""

import base64
import hashlib
import html
import json
import posixpath
import re
from functools import cache
from importlib.resources import files
from string import Template

from semnet.messages import (
    abridged,
    amount,
    as_flag,
    in_language,
    listing,
    naming_options,
    say,
    with_aside,
)
from semnet.output.report.content import Report, ReportFigure
from semnet.output.report.fonts import carried_fonts
from semnet.output.report.markup import Content, Html, join, prose, tag, titled_table
from semnet.output.report.payload import network_json
from semnet.output.report.sections import (
    keywords_section,
    material_section,
    stability_headline,
    themes_section,
)
from semnet.output.report.structure import structure_section
from semnet.output.wording.software import software
from semnet.study.facts import language_name, languages_by_size
from semnet.version import __version__

# A page in one file can import nothing, so the modules of `assets/` are joined into one script.
# They may only use `import { a, b } from "./other.js";` and `export` before a declaration.
_IMPORT = re.compile(r'^import (\{[^}]*\}) from "([^"]+)";$', re.MULTILINE)
_EXPORT = re.compile(r"^export (?=(?:async )?(?:const|function|class) (\w+))", re.MULTILINE)


@cache
def joined_modules(entry: str) -> str:
    """The module at this path under `assets/`, after all that it imports, each in its own scope."""
    scopes: dict[str, str] = {}

    def add(path: str) -> None:
        def link(statement: re.Match[str]) -> str:
            other = posixpath.normpath(posixpath.join(posixpath.dirname(path), statement[2]))
            if other not in scopes:
                add(other)
            return f'const {statement[1]} = modules["{other}"];'

        source = files("semnet.output.report").joinpath("assets", path).read_text(encoding="utf-8")
        body, exported = _EXPORT.sub("", _IMPORT.sub(link, source)), _EXPORT.findall(source)
        scopes[path] = f'{{\n{body}modules["{path}"] = {{ {", ".join(exported)} }};\n}}'

    add(entry)
    return "\n".join(["const modules = {};", *scopes.values()])


_STYLES = ("page.css", "explorer.css", "print.css")
_LANGUAGE_TAGS = {"zh": "zh-Hans"}
Section = tuple[str, str, Content]
"""Its id, heading and content."""


def render_report(report: Report) -> str:
    """The whole page. The same report always gives the same text."""
    with in_language(report.options.wording), naming_options(as_flag):
        return _page(report)


def _page(report: Report) -> str:
    style, script, wording = _assets(*_STYLES), joined_modules("report.js"), report.options.wording
    findings = [tag("p", prose(finding)) for finding in report.findings]
    lead = ("findings", say("Findings"), tag("div", findings, class_="advice"))
    first: list[Section] = [lead] if findings else []
    rest = _sections(report)
    links = [*first, ("network", say("Network"), None), *rest]

    def sections(parts: list[Section]) -> Html:
        return join(tag("section", tag("h2", name), body, id=key) for key, name, body in parts)

    texts = {
        "title": report.shown_title,
        "headline": stability_headline(report),
        "sections_name": say("Sections"),
        "network_name": say("Network"),
        "no_script": say("The network needs JavaScript. The tables below don't."),
        "footer": say(
            "Made with semnet {version}. This file works offline and makes no requests.",
            version=__version__,
        ),
    }
    parts = {name: join(text) for name, text in texts.items()} | {
        "notice": _notice(report),
        "figures": _key_figures(report),
        "links": join(tag("a", heading, href=f"#{key}") for key, heading, _ in links),
        "findings": sections(first),
        "sections": sections(rest),
    }
    data = network_json(report)
    fonts = carried_fonts("".join([*parts.values(), data]), "".join(report.graph.nodes["label"]))
    return Template(_assets("page.html")).substitute(
        parts,
        language=_LANGUAGE_TAGS.get(wording, wording),
        policy=(
            f"default-src 'none'; script-src {_digest(script)}; style-src {_digest(style)}; "
            "img-src data:; base-uri 'none'; form-action 'none'"
        ),
        version=__version__,
        data=f'{data.removesuffix("}")},"fonts":{json.dumps(fonts)}}}',
        style=style,
        script=script,
    )


def notebook_html(report: Report) -> str:
    """The page in a frame that can reach neither the notebook nor its server."""
    return (
        '<iframe title="Semantic network report" sandbox="allow-scripts allow-downloads" '
        'style="width:100%;height:860px;border:1px solid #d9dde3;border-radius:8px" '
        f'srcdoc="{html.escape(render_report(report))}"></iframe>'
    )


def _assets(*names: str) -> str:
    folder = files("semnet.output.report") / "assets"
    return "\n".join((folder / name).read_text(encoding="utf-8") for name in names)


def _digest(source: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()}'"


def _notice(report: Report) -> Html:
    quoted = [*report.node_evidence.values(), *report.edge_evidence.values()]
    titled = report.records is not None and not report.records.empty
    if not report.options.excerpts:
        text = say(
            "It has no passages, titles or document names. Its terms and keywords still come "
            "from the source: check them for names before you share it."
        )
        lead = tag("strong", say("This file holds no excerpts."))
        return tag("p", lead, say("{one} {next}", one="", next=""), text, class_="notice")
    if not titled and not any(evidence.passages for evidence in quoted):
        return Html()
    lead = tag("strong", say("This file holds excerpts of the source text and names documents."))
    remedy = prose(say("For a copy without them, run again with {--excerpts:False}."))
    return tag("p", lead, say("{one} {next}", one="", next=""), remedy, class_="notice excerpts")


def _key_figures(report: Report) -> Html:
    facts, graph = report.facts, report.graph
    links = amount(len(graph.links), "link")
    drawn = say("{count:,} drawn", count=len(graph.edges))
    counts = [
        amount(len(graph.nodes), "term"),
        links if len(graph.edges) == len(graph.links) else with_aside(links, drawn),
        amount(len(graph.communities), "theme"),
    ]
    if facts.items:
        material = amount(facts.analysed, facts.noun), amount(facts.tokens, facts.items.token_noun)
        counts = [*material, *counts]
    parts = (re.split(r"([\d,]+)", count, maxsplit=1) for count in counts)
    items = [tag("li", before, tag("b", number), after) for before, number, after in parts]
    if facts.items and facts.items.in_sentences and facts.languages:
        names = list(map(language_name, languages_by_size(facts.languages)))
        items.append(tag("li", listing(names) if len(names) < 4 else abridged(names, 2)))
    return join(items)


def _sections(report: Report) -> list[Section]:
    keywords = say("Terms" if report.keywords.empty else "Keywords")
    sections: list[Section] = [
        ("themes", say("Themes"), themes_section(report)),
        ("keywords", keywords, keywords_section(report)),
        ("structure", say("Statistics"), structure_section(report)),
        ("figures", say("Figures"), [_figure(*pair) for pair in enumerate(report.figures, 1)]),
        ("tables", say("Tables"), [titled_table(one, report.places) for one in report.tables]),
        ("material", say("Material"), material_section(report)),
        ("methods", say("Methods"), _methods(report)),
    ]
    if report.options.by:
        # A comparison is about its figures and tables; the themes are those of all groups together.
        sections.sort(key=lambda section: section[0] not in ("figures", "tables"))
    return [section for section in sections if section[2]]


def _figure(number: int, figure: ReportFigure) -> Html:
    # As an image, an SVG runs no script, loads nothing and keeps its ids and styles to itself.
    source = base64.b64encode(figure.svg.encode()).decode()
    image = tag("img", src=f"data:image/svg+xml;base64,{source}", alt=figure.title)
    name = say("Figure {number}. {title}.", number=number, title=figure.title.rstrip("."))
    enlarge = tag("button", say("Enlarge"), type="button", class_="enlarge")
    caption = tag("figcaption", tag("strong", name), " ", prose(figure.caption), " ", enlarge)
    return tag("figure", image, caption)


def _methods(report: Report) -> Content:
    paragraphs, references = report.methods
    paper = tag(
        "div",
        (tag("p", prose(one)) for one in paragraphs),
        tag("h3", say("References")),
        tag("ul", (tag("li", entry) for entry in references), class_="references", lang="en"),
        id="methods-text",
    )
    return [
        tag(
            "p",
            tag("span", say("Written from the options of this run, for use in a paper.")),
            tag("button", say("Copy with references"), type="button", id="copy", class_="action"),
            class_="lead",
        ),
        paper,
        tag("p", software(report.options, report.facts), class_="aside software"),
    ]
