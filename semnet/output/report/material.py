"""The report's account of the material: from what was read to what was analysed, and its tables."""

from semnet.output.report.content import Report
from semnet.output.report.markup import Content, Html, prose, tag
from semnet.output.report.tables import titled_table
from semnet.output.wording.methods_material import criteria
from semnet.output.wording.phrases import document_noun, lacking_fields
from semnet.translation import say, several

_STEPS = {
    "unparsed": "Could not be parsed",
    "duplicate": "Duplicates",
    "screened": "Did not meet the criteria: {criteria}",
    "dropped": "Excluded individually",
}


def material_section(report: Report) -> Content:
    said = report.notes if report.options.excerpts else report.safe_notes
    notes = [tag("li", prose(note)) for note in said]
    tables = [tag("div", titled_table(one, report.places)) for one in report.bibliography]
    parts = [
        _flow(report) if report.facts.excluded else None,
        tag("div", tables, class_="bibliography") if tables else None,
        [tag("h3", say("What was read")), tag("ul", notes, class_="notes")] if notes else None,
    ]
    return [part for part in parts if part]


def _flow(report: Report) -> Content:
    facts, nouns = report.facts, several(document_noun(report.facts)).capitalize()

    def step(text: str, count: str, kind: str | None = None) -> Html:
        return tag("li", tag("span", prose(text)), tag("b", count), class_=kind)

    def cause(reason: str) -> str:
        if reason in _STEPS:
            return say(_STEPS[reason], criteria=criteria(report.options))
        return say("Without {fields}", fields=lacking_fields(reason))

    steps = [
        step(say("{nouns} read", nouns=nouns), f"{facts.documents:,}", "total"),
        *(step(cause(reason), f"−{count:,}") for reason, count in facts.excluded.items()),
        step(say("{nouns} analysed", nouns=nouns), f"{facts.analysed:,}", "total"),
    ]
    listed = say("excluded.csv lists each one that was left out, with the reason.")
    return [tag("ol", steps, class_="flow"), tag("p", listed, class_="aside")]
