"""How messages read on the page: an option is its control, and a file is its table."""

import re
import sys
from collections.abc import Collection, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from functools import lru_cache
from typing import Any

from flask import g, request

from semnet.app.controls import LABELS, choices, control_words
from semnet.app.headings import FIELDS, TABLES, TAGS, VALUES, field_name, value_name
from semnet.messages import (
    LANGUAGES,
    Message,
    alternatives,
    as_flag,
    for_scripts,
    in_language,
    language,
    naming_options,
    reworded,
    say,
    translatable,
    with_glossary,
)
from semnet.options.reading import Condition

# By how a key begins: those that the rules of `_PageGlossary.text` would not leave whole.
OTHERWISE = translatable(
    {
        "For a copy without them, run again": "For a copy without them, untick {--excerpts} in "
        "the workbench and download it again.",
        "not {condition} (no {field})": "{field} is empty",
        "not {condition}": "{condition:opposite}",
        "{--where} left out {records}": "{--where} left out {records} in which {why}.",
        "{--drop-records} left out {records}": "{--drop-records}: {records}.",
        "listed in {--drop-records}": "left out by you",
        "{--color-by} can't be {name}": "{--color-by} needs a field that holds numbers.",
        "{option} can't be {name}, as {reason}": "{option} can't be {name}, as {reason}.",
        "These {--theme-names} found no theme": "These names found no theme of their own: {names}.",
        "That would be {nodes:,} nodes": "That would be {nodes:,} nodes, and a network holds at "
        "most {most:,}. Lower {--nodes} or raise {--min-frequency}.",
        "Square matrices hold at most": "Square matrices hold at most {most:,} terms, and the "
        "network has {nodes:,}. Lower {--nodes}.",
        "A full matrix of {rows:,} by {columns:,}": "A full matrix of {rows:,} by {columns:,} has "
        "over {most:,} cells. Keep fewer terms with {--nodes} or {--min-frequency}.",
        "VOSviewer needs at least": "VOSviewer needs at least {least} terms, and the network has "
        "{count}. Lower {--min-count}.",
        "The table {name} has {extent}": "This table has {extent}, and Excel takes at most "
        "{limit:,}. Download it as CSV.",
        "Above {most:,} links, network_all": "Above {most:,} links, all of them are only in "
        "links.csv, which Gephi also opens.",
        "These terms hardly differ between": "These terms hardly differ between the groups, so "
        "there is nothing to draw here. Try the heat map.",
        "{--plot} draws at most": "A figure holds at most {most} groups, and there are "
        "{groups:,}. Use {--periods}, or a field with fewer values.",
        "{--plot}: ": "There is no keyword to draw.",
        "For {doubtful:,} of {terms:,} terms, expected": "For {doubtful:,} of {terms:,} terms, "
        "expected counts are too small to trust the test. Fewer, larger groups help; for "
        "years and numbers, use {--periods}.",
        "The commonest terms are in nearly every": "The commonest terms are in nearly every "
        "document, so the table has the commonest of those in at most {share:.0%}.",
        "No link of the network is left": "No link of the network is left. Lower {--min-score}, "
        "raise {--nodes}, or drop fewer terms.",
        "The terms hardly fall into separate groups": "The terms hardly fall into separate groups "
        "(modularity {modularity:.2f}), so even a stable theme may only gather the commonest "
        "terms. Try {--measure:llr} or more {--nodes}, or drop those that go with everything.",
        "no pair that reaches {--min-count": "no pair occurs more often than chance predicts. "
        "Try {--measure:count}, another {--window}, or more text.",
        "the best {options.measure} score is": "the strongest link has {best:.4g}, which is below "
        "the {--min-score}. Lower that, or leave it empty.",
        "it is not clear which column to read": "it is not clear which column to read. Choose one "
        "under {--text-field}",
        "leaving {--keyword-field} out": "choosing running text under {--text-field}",
        "{--where} and {--drop-records} leave no record": "No record would be left, as in each "
        "{causes}.",
        "{--periods:{periods}} is neither one": "{--periods} takes a number of periods, such as "
        "4, or years, such as 1978, 1992.",
        "write a field, then one of": "choose a field, a comparison and a value",
        "`semnet {command}` needs links that lie": "Journals are linked by what different records "
        "cite, so groups can't be compared. Use {--where} for one group, or "
        "{--items:cited-sources}.",
        "`semnet {command}` does not use it": "this table does not use it",
        "it is a network ({format}), which has no text": "it is a network ({format}), which has "
        "no text; start a study of it alone",
        "{path} is damaged, or is not a run": "The file that describes this study is damaged. "
        "Open a copy of the study, or start a new one from your files.",
        "Can't read {path}: {cause}. Give a study's": "The file that describes this study can't "
        "be read: {cause}.",
        "About {share:.0%} of the text is {language.name}, whose": "About {share:.0%} of the text "
        "is {language.name}, whose words semnet finds only with an extra. The installation guide "
        "says how to add it.",
        "{language} was not cut into words": "{language} was not cut into words, so its runs of "
        "letters count as terms. The installation guide says how to add what cuts it.",
    }
)
_CONDITIONS = translatable(
    {
        "=": "{field} is {value}",
        "!=": "{field} is not {value}",
        "~": "{field} contains {value}",
        "!~": "{field} does not contain {value}",
        ">=": "{field} is at least {value}",
        "<": "{field} is below {value}",
        "<=": "{field} is at most {value}",
        ">": "{field} is above {value}",
    }
)
_OPPOSITES = {"=": "!=", "~": "!~", ">=": "<", "<=": ">"}
_OPPOSITES |= {other: one for one, other in _OPPOSITES.items()}
_BLANKS = re.compile(r"\b(WORDS?|FILE|FIELD|N)$")
"""What the user would fill in on the command line."""
_CLAUSE = re.compile(r".+?(?:[.;](?: |$)|[。；]|$)", re.DOTALL)
_TABLE_FILE = re.compile(r"([a-z_]+)\.csv")
_TICKS = {"add": "tick", "Leave out": "Untick", "加上": "勾选", "添加": "勾选", "去掉": "取消勾选"}
_TICKING = re.compile(rf"(?:{'|'.join(_TICKS)})(?= ?\{{--[a-z-]+:True)")
"""What is done to a switch."""
_SPACE_IN_CHINESE = re.compile(r" ?(\{--[^{}]*(?:\{[^{}]*\}[^{}]*)*\}|\{option\}|[a-z_]+\.csv) ?")
"""Latin letters stand apart there, and a label doesn't."""
_OPTION = re.compile(r"\{--([a-z-]+)")

_PROGRESS = {
    "Reading": "Reading the texts",
    "Reading documents": "Reading the texts",
    "Opening files": "Reading the files",
    "Reading bytes": "Reading the files",
    "Copying bytes": "Copying the files",
    "Resampling": "Testing stability",
    "Drawing": "Drawing figures",
    "Groups": "Comparing groups",
    "Finding themes": "Finding themes",
    "Assigning": "Finding themes",
    "Finding passages": "Finding passages",
}


class _PageGlossary:
    """A label stands in quotation marks, by which the page finds it and makes it a link."""

    def __init__(self, tags: Collection[str] = ()) -> None:
        self._tags = tags

    def key(self, key: str) -> str:
        return _page_key(key)

    def text(self, text: str) -> str:
        is_chinese = language() == "zh"
        text = _TICKING.sub(lambda verb: _TICKS[verb[0]], _without_commands(text))
        return _TABLE_FILE.sub(
            _as_table, _SPACE_IN_CHINESE.sub(r"\1", text) if is_chinese else text
        )

    def option(self, name: str, value: str) -> str:
        label = str(say(LABELS[name])) if name in LABELS else name.replace("_", " ").strip()
        if value in ("", "True") or _BLANKS.fullmatch(value):
            return say("“{label}”", label=label)
        if value == "False":
            return say("“{label}” (off)", label=label)
        if name == "where":
            value = format(_Condition(value.strip('"')))
        value = choices(name).get(value) or self._field(value)
        return say("“{label}” ({value})", label=label, value=value)

    def value(self, place: str, value: Any) -> Any:
        if not isinstance(value, str) or isinstance(value, Message):
            return value
        if place == "condition":
            return _Condition(value)
        if place == "column" and value in TAGS:
            return say(TAGS[value])
        return self._field(value) if place == "field" or "_" in value else value

    def _field(self, name: str) -> str:
        return say(TAGS[name.upper()]) if name.upper() in self._tags else field_name(name)


class _Condition(str):
    """Such as "year>=2015", which is put into words."""

    def __format__(self, how: str) -> str:
        with suppress(ValueError):
            field, sign, value = Condition.parse(str(self))
            sign = _OPPOSITES[sign] if how == "opposite" else sign
            values = [_BLANKS.sub("…", value)] if "~" in sign else value.split(",")
            shown = alternatives(one.strip() for one in values) if value else say("empty")
            return say(_CONDITIONS[sign], field=field, value=shown)
        return str(self)


@lru_cache(maxsize=4096)
def _page_key(key: str) -> str:
    return next((OTHERWISE[start] for start in OTHERWISE if key.startswith(start)), key)


@lru_cache(maxsize=4096)
def _without_commands(text: str) -> str:
    """Less the later clauses that name a command, or an option that has no control."""

    def is_for_the_page(clause: str) -> bool:
        options = {name.replace("-", "_") for name in _OPTION.findall(clause)}
        return options <= LABELS.keys() and not re.search("`semnet|pip install", clause)

    first, *others = _CLAUSE.findall(text) or [""]
    if all(map(is_for_the_page, others)):
        return text
    kept = "".join([first, *filter(is_for_the_page, others)]).rstrip(" .;。；")
    return kept + text[-1] * (text[-1] in ".。")


def _as_table(file: re.Match[str]) -> str:
    if (name := file[1]) not in TABLES:
        return file[0]
    table = say("the table “{title}”", title=str(say(TABLES[name])))
    starts_sentence = not file.start() or file.string[: file.start()].endswith(". ")
    return table[0].upper() + table[1:] if starts_sentence else table


def page_language() -> str:
    """Notes, advice and errors are in the page's language. Files are in the study's `wording`."""
    return asked if (asked := request.args.get("language", "")) in LANGUAGES else "en"


def page_terms() -> AbstractContextManager[None]:
    """Also for the report, since whoever makes it here has no command line."""
    return with_glossary(_PageGlossary())


@contextmanager
def page_wording() -> Iterator[None]:
    """`g.tags` has those of the open study's fields that are a database's tags."""
    with in_language(page_language()), with_glossary(_PageGlossary(g.get("tags", ()))):
        yield


def page_words() -> dict[str, Any]:
    """The scripts' translations, and what the controls, tables and fields are called."""
    return control_words() | {
        "translations": for_scripts("app"),
        "tables": {name: say(title) for name, title in TABLES.items()},
        "fields": {key: field_name(key) for key in FIELDS},
        "values": {
            column: {it: value_name(column, it) for it in VALUES[column]} for column in VALUES
        },
    }


def condition_in_words(condition: str) -> str:
    return format(_Condition(condition))


def progress_label(work: str) -> str:
    return say(_PROGRESS.get(work, "Working"))


def tell(message: object, lead: str = "") -> None:
    """In the terminal that the workbench was started from."""
    with naming_options(as_flag), with_glossary(None):
        print(f"{lead}{reworded(message)}", file=sys.stderr)
