"""The options of a workbench study, with its word lists as rows."""

import json
from collections.abc import Iterable, Mapping
from typing import Any

from semnet import SemnetError
from semnet.folder import read_list
from semnet.messages import option, say
from semnet.options.commands import (
    COMMANDS,
    DECLARED,
    LISTS,
    canonical,
    chosen_options,
    is_file_name,
)

Settings = dict[str, Any]
"""What the user chose, as JSON holds it."""

HEADERS = {
    "thesaurus": ["label", "replace by"],
    "concepts": ["concept", "words"],
    "theme_names": ["term", "name"],
    "drop_records": ["document"],
    "speakers": ["label", "speaker", "file"],
}
"""The first row of these lists. Without it, an entry such as "word" could be taken for one."""

SETTABLE = [
    name
    for name in COMMANDS["build"].options
    if name in (*LISTS, "seed")
    or not (
        DECLARED[name].metadata["value"] in ("FILE", "DIR", "ADDRESS")
        or name in ("jobs", "batch_size", "force", "quiet")
    )
]


def checked(given: Mapping[str, Any]) -> Settings:
    """Options from the page or from a stored history. None, for the default, is left out."""
    given = {canonical(name): value for name, value in given.items()}
    for name, value in given.items():
        if name not in SETTABLE:
            raise SemnetError(say("{option} can't be set in the workbench.", option=option(name)))
        if name in LISTS and is_file_name(value):
            raise SemnetError(
                say(
                    "{option} can't name a file here. Import the list instead.", option=option(name)
                )
            )
    return dict(json.loads(json.dumps(chosen_options("build", given))))


def changed(settings: Settings, changes: Mapping[str, Any]) -> Settings:
    """None restores an option's default."""
    staying = {name: value for name, value in settings.items() if name not in changes}
    return staying | checked(changes)


def check_list_name(name: str) -> None:
    if name not in LISTS:
        raise SemnetError(say("There is no word list called {name!r}.", name=name))


def entries(settings: Settings, name: str) -> list[list[str]]:
    rows = settings.get(name)
    return rows[1 if name in HEADERS else 0 :] if isinstance(rows, list) else []


def with_entries(settings: Settings, name: str, rows: Iterable[list[str]]) -> Settings:
    distinct = [list(row) for row in dict.fromkeys(map(tuple, rows))]
    others = {key: value for key, value in settings.items() if key != name}
    header = [HEADERS[name]] if name in HEADERS else []
    return others | {name: header + distinct} if distinct else others


def with_lists_read(options: Mapping[str, Any]) -> Settings:
    """From the options of a run, whose files the user has agreed to have read."""
    parsed = chosen_options("build", {name: options.get(name) for name in SETTABLE})
    lists = {n: v for n, v in parsed.items() if n in LISTS and v not in ("builtin", "none")}
    settings = {name: value for name, value in parsed.items() if name not in lists}
    for name, source in lists.items():
        settings = with_entries(settings, name, read_list(name, source))
        if name == "stopwords":
            settings.setdefault(name, "none")  # An empty list replaces the built-in one too.
    return checked(settings)
