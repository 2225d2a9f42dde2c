"""What a run found out about its material, and the words for it in summaries and reports."""

from __future__ import annotations

import dataclasses
import platform
import re
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from functools import cache
from importlib.metadata import PackageNotFoundError, requires, version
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
from semnet.readers.notes import field_name
from semnet.text.languages import get_language
from semnet.version import __version__

if TYPE_CHECKING:
    from semnet.kinds.items import Items
    from semnet.kinds.links import Links
    from semnet.kinds.themes import Themes

_USUAL_FIELDS = (
    *translatable(("year", "type", "source", "file", "folder", "section", "speaker")),
    *translatable(("authors", "institutions", "countries", "references")),
)
_REASONS = {
    "unparsed": "{count:,} that could not be parsed",
    "screened": "{count:,} that did not meet the criteria",
    "dropped": "{count:,} excluded individually",
}


@dataclasses.dataclass(frozen=True, kw_only=True)
class RunFacts:
    """All that the methods paragraph needs beside the options and the graph."""

    links: type[Links]
    themes: type[Themes]
    items: Items | None = None
    """None for a user's own network, which has no documents."""
    documents: int = 0
    """All that were read."""
    excluded: dict[str, int] = dataclasses.field(default_factory=dict)
    """Those that were not analysed, by reason."""
    tokens: int = 0
    languages: dict[str, int] = dataclasses.field(default_factory=dict)
    """The documents with words, by ISO code."""
    field: str | None = None
    units: str | None = None
    """What was resampled, in the plural."""
    unit_count: int = 0
    min_frequency: int = 1
    merged: dict[str, int] = dataclasses.field(default_factory=dict)
    """How many spellings joined another term, by the reason."""
    omitted: Mapping[str, int] = dataclasses.field(default_factory=dict)
    """The words of boilerplate, by its kind."""
    tallies: Mapping[str, int] = dataclasses.field(default_factory=dict)
    """As `Items.tallies` gives them."""
    conversions: tuple[str, ...] = ()
    """The remarks on how a user's own network was read."""

    @property
    def analysed(self) -> int:
        return self.documents - sum(self.excluded.values())

    @property
    def noun(self) -> str:
        """What a document is called."""
        return countable("record" if self.field else "document")


@cache
def versions() -> dict[str, str]:
    """Of every installed library that semnet depends on, the languages' extras included."""
    found = {"semnet": __version__, "python": platform.python_version()}
    for requirement in requires("semnet-builder") or ():
        if not re.search("extra == .(dev|tuning|cluster)", requirement):
            name = re.split(r"[^\w.-]", requirement)[0]
            with suppress(PackageNotFoundError):
                found[name] = version(name)
    return found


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
    if single == kind:
        return say({"documents": "documents", "records": "records"}.get(kind, kind))
    return say("groups of {units}", units=say(single))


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
