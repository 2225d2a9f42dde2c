"""The tables and figures of a study, and of the other commands on the same cleaned terms."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Any

import pandas as pd

import semnet
from semnet import Comparison, Network, SemnetError, Table
from semnet.app.settings import Settings
from semnet.app.snapshot import Snapshot, arguments
from semnet.folder import list_files
from semnet.messages import say
from semnet.options.commands import COMMANDS, canonical, chosen_options

_ASKED = {
    "build": (),
    "keywords": ("by", "periods", "bins", "method", "top", "per_document"),
    "crosstab": ("by", "periods", "bins", "top"),
    "compare": ("by", "periods", "bins"),
}
"""The options that the page may add to the study's, for each command."""
_OF_THE_MAP = ("nodes", "min_frequency", "min_score")
"""A table has its own limits, and doesn't take these from the network."""


@dataclass(frozen=True)
class Exhibit:
    settings: Settings
    tables: dict[str, pd.DataFrame]
    result: Network | Comparison | Table
    result_file: Callable[[str], bytes]

    def file(self, name: str) -> bytes:
        return list_files(self.settings).get(name) or self.result_file(name)


def exhibit_of(snapshot: Snapshot, command: str, asked: Any) -> Exhibit:
    if command not in _ASKED or not isinstance(asked, dict):
        raise SemnetError(say("The workbench has no tables of {command!r}.", command=command))
    if others := [name for name in asked if canonical(name) not in _ASKED[command]]:
        raise SemnetError(say("{option} can't be set in the workbench.", option=others[0]))
    chosen = chosen_options(command, asked)
    key = command, *sorted(chosen.items())
    return snapshot.remembered(key, lambda: _exhibit(snapshot, command, chosen))


def _exhibit(snapshot: Snapshot, command: str, chosen: Settings) -> Exhibit:
    settings = snapshot.settings | {
        name: list(value) if isinstance(value, tuple) else value for name, value in chosen.items()
    }
    result: Network | Comparison | Table = snapshot.network
    if command == "compare":
        result = semnet.compare(
            snapshot.source, picture=snapshot.network.picture, **arguments(command, settings)
        )
    elif command != "build":
        settings = {name: value for name, value in settings.items() if name not in _OF_THE_MAP}
        if snapshot.network.options.phrases and "phrases" in COMMANDS[command].options:
            settings["phrases"] = True
        result = semnet.table(command, snapshot.source, **arguments(command, settings))
    tables = {command: result.arrow.to_pandas()} if isinstance(result, Table) else result.tables
    return Exhibit(settings, tables, result, cache(result.file))
