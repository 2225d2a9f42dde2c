"""The opening of the methods paragraph: what was read, what was left out, and what was analysed."""

import re
from collections.abc import Iterator

from semnet.messages import (
    alternatives,
    amount,
    commas,
    listing,
    say,
    semicolons,
    several,
    with_aside,
)
from semnet.options import Options
from semnet.options.reading import Condition
from semnet.output.report.content import RunFacts
from semnet.output.wording.phrases import (
    document_noun,
    exclusions,
    language_names,
    quoted,
)
from semnet.pipeline.confidential import may_name_people, may_quote
from semnet.readers.notes import field_name
from semnet.version import __version__

_CONDITIONS = {
    "=": "{field} was {value}",
    "!=": "{field} was not {value}",
    ">": "{field} was above {value}",
    ">=": "{field} was at least {value}",
    "<": "{field} was below {value}",
    "<=": "{field} was at most {value}",
    "~": "{field} contained {value}",
    "!~": "{field} did not contain {value}",
}
_OF_DATES = {
    ">": "{field} was after {value}",
    ">=": "{field} was {value} or later",
    "<": "{field} was before {value}",
    "<=": "{field} was {value} or earlier",
}
_FIELDS = {
    **{"year": "the year", "date": "the date", "type": "the document type", "title": "the title"},
    **{"source": "the source", "citations": "the number of citations", "authors": "the author"},
    **{"abstract": "the abstract", "language": "the language"},
}


def material_sentences(options: Options, facts: RunFacts) -> Iterator[str]:
    noun = document_noun(facts)
    if options.split:
        yield say(
            "The text was divided into its chapters, each of which counted as a document."
            if options.split == "chapters"
            else "The text was divided at headings of our choice, and each section counted as a "
            "document."
        )
    if options.where:
        conditions = criteria(options)
        yield say("We included {nouns} if {criteria}.", nouns=several(noun), criteria=conditions)
    if facts.excluded:
        yield say(
            "Of {documents}, we left out {reasons}.",
            documents=amount(facts.documents, noun),
            reasons=listing(exclusions(facts)),
        )
    yield _analysed(options, facts)


def criteria(options: Options) -> str:
    """Every --where in words."""
    each = [_criterion(Condition.parse(text), options) for text in options.where]
    if len(each) < 2:
        return "".join(each)
    return say("{conditions}, and {last}", conditions=commas(each[:-1]), last=each[-1])


def _criterion(condition: Condition, options: Options) -> str:
    name, sign, value = condition
    key = name.lower()
    field = say(_FIELDS[key]) if key in _FIELDS else say("the field “{name}”", name=name)
    field = field if may_quote(name, options) else say("a withheld field")
    is_order = sign[0] in "<>"
    is_safe = (is_order and key == "citations") or not may_name_people([name], options.id_field)
    if not options.excerpts and not is_safe:
        return say("{field} met a condition that is withheld here", field=field)
    if is_order and key in ("year", "date"):
        return say(_OF_DATES[sign], field=field, value=value)
    values = [value] if "~" in sign else [part.strip() for part in re.split("[,，،]", value)]
    is_numeric = re.fullmatch(r"[\d\s.,–-]+", value)
    shown = alternatives(values if is_numeric else quoted(values)) if value else say("empty")
    return say(_CONDITIONS[sign], field=field, value=shown)


def _analysed(options: Options, facts: RunFacts) -> str:
    as_keywords, names = facts.mode == "keywords", language_names(facts.languages)
    about = [amount(facts.tokens, "keyword occurrence" if as_keywords else "word")]
    if facts.field and may_quote(facts.field, options):
        about.insert(0, say("field “{name}”", name=field_name(facts.field)))
    values = {
        "documents": with_aside(amount(facts.analysed, document_noun(facts)), semicolons(about)),
        "version": __version__,
    }
    if as_keywords:
        return say("We analysed the keywords of {documents} with semnet {version}.", **values)
    if not names:
        return say("We analysed {documents} with semnet {version}.", **values)
    return say(
        "We analysed {documents} in {languages} with semnet {version}.",
        languages=listing(names),
        **values,
    )
