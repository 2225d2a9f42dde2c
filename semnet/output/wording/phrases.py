"""Small pieces of wording that the summaries, the report and the methods paragraph share."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING

from semnet.messages import (
    alternatives,
    amount,
    commas,
    countable,
    listing,
    named_language,
    say,
    translatable,
    with_aside,
)
from semnet.readers import Corpus
from semnet.readers.notes import field_name
from semnet.text.languages import get_language

if TYPE_CHECKING:  # The table commands use this module, and do without pandas.
    from semnet.output.report.content import RunFacts

_USUAL_FIELDS = translatable(("year", "type", "source", "file", "folder", "section", "speaker"))
_REASONS = {
    "unparsed": "{count:,} that could not be parsed",
    "screened": "{count:,} that did not meet the criteria",
    "dropped": "{count:,} excluded individually",
}


def language_name(code: str) -> str:
    return named_language(code, get_language(code).name)


def languages_by_size(documents: Mapping[str, int]) -> list[str]:
    return sorted(documents, key=lambda code: (-documents[code], code))


def language_names(documents: Mapping[str, int]) -> list[str]:
    """The commonest first, each with its number of documents if there are several."""
    if len(documents) == 1:
        return list(map(language_name, documents))
    codes = languages_by_size(documents)
    return [with_aside(language_name(code), f"{documents[code]:,}") for code in codes]


def document_noun(read: Corpus | RunFacts) -> str:
    """In English, for `amount` or `say`."""
    return countable("record" if read.field or read.mode == "keywords" else "document")


def token_noun(read: Corpus | RunFacts) -> str:
    return countable("keyword use" if read.mode == "keywords" else "word")


def quoted(texts: Iterable[str]) -> list[str]:
    return [f"“{text}”" for text in texts]


def theme_name(label: str) -> str:
    """A name that is made of terms gets the commas of the language."""
    return commas(str(label).split(", "))


def percent(share: float) -> str:
    return f"{share:.1%}" if 0 < share < 0.01 else f"{share:.0%}"


def units_name(kind: str) -> str:
    """What was resampled, as `RunFacts.units` has it."""
    single = kind.removeprefix("groups of ")
    return say(kind) if single == kind else say("groups of {units}", units=say(single))


def grouping_fields(fields: Sequence[str]) -> str:
    """Those of --by."""
    return listing([say(name) if name in _USUAL_FIELDS else name for name in fields])


def lacking_fields(reason: str) -> str:
    """Of a reason such as "no keywords"."""
    fields = reason.removeprefix("no ").split(" or ")
    return alternatives(field_name(grouping_fields([field])) for field in fields)


def exclusions(facts: RunFacts) -> list[str]:
    """How many were left out for each reason, such as "2 duplicates"."""

    def worded(reason: str, count: int) -> str:
        if reason == "duplicate":
            return amount(count, "duplicate")
        if reason in _REASONS:
            return say(_REASONS[reason], count=count)
        return say("{count:,} without {fields}", count=count, fields=lacking_fields(reason))

    return [worded(*pair) for pair in facts.excluded.items()]
