"""The tables and figures of a study, and of the other commands on the same cleaned terms."""

import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import pandas as pd

from semnet.app.history import Settings
from semnet.app.snapshot import Snapshot
from semnet.errors import SemnetError
from semnet.messages import reworded
from semnet.options.commands import COMMANDS, canonical, chosen_options
from semnet.options.tables import PLOT_KINDS
from semnet.output.contents import drawings
from semnet.output.plots.saving import render
from semnet.output.saving import draw_figure
from semnet.output.wording.captions import caption
from semnet.pipeline.compare import compare_groups
from semnet.pipeline.opening import open_study
from semnet.pipeline.tables import table
from semnet.results.base import Result
from semnet.study.request import Request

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
    figures: list[str]
    figure: Callable[[str, str], bytes]
    """A figure's file, by its name and format."""
    request: Request
    shown: Result | None = None

    def captions(self) -> dict[str, str]:
        names = [name for name in self.figures if self.shown and not name.startswith("network")]
        return {name: caption(name, self.request.command == "compare")[1] for name in names}

    def notes_beyond(self, snapshot: Snapshot) -> list[str]:
        """Those that the study itself doesn't have."""
        lines = (reworded(note.message) for note in self.request.notes)
        known = set(snapshot.shown.notes)
        return [line for line in dict.fromkeys(lines) if line not in known]


def exhibit_of(snapshot: Snapshot, command: str, asked: Any) -> Exhibit:
    if command not in _ASKED or not isinstance(asked, dict):
        raise SemnetError(f"The workbench has no tables of {command!r}.")
    if others := [name for name in asked if canonical(name) not in _ASKED[command]]:
        raise SemnetError(f"{others[0]} can't be set for {command} in the workbench.")
    chosen = chosen_options(command, asked)
    key = command, *sorted(chosen.items())
    return snapshot.remembered(key, lambda: _exhibit(snapshot, command, chosen))


def _exhibit(snapshot: Snapshot, command: str, chosen: Settings) -> Exhibit:
    settings = snapshot.settings | {
        name: list(value) if isinstance(value, tuple) else value for name, value in chosen.items()
    }
    if command == "build":
        return _of_study(snapshot.shown, settings)
    if command == "compare":
        study = open_study(snapshot.source.request(command, settings))
        return _of_study(compare_groups(study), settings)

    options = snapshot.study.options
    settings = {name: value for name, value in settings.items() if name not in _OF_THE_MAP}
    if options.phrases and "phrases" in COMMANDS[command].options:
        settings["phrases"] = True
    request = snapshot.source.request(command, settings)
    frame = table(request).to_pandas()

    @cache
    def figure(kind: str, format: str) -> bytes:
        with tempfile.TemporaryDirectory(prefix="semnet-") as folder:
            path = Path(folder, f"{kind}.{format}")
            table(snapshot.source.request(command, settings | {"plot": path, "plot_kind": kind}))
            return path.read_bytes()

    figures = list(PLOT_KINDS.get(command, ())) if len(frame) else []
    return Exhibit(settings, {command: frame}, figures, figure, request)


def _of_study(shown: Result, settings: Settings) -> Exhibit:
    draw = drawings(shown)

    @cache
    def drawn(name: str) -> Any:
        return draw_figure(shown.study, draw[name])

    @cache
    def figure(name: str, format: str) -> bytes:
        return render(drawn(name), format)

    tables = shown.tables
    return Exhibit(settings, tables, list(draw), figure, shown.study.request, shown)
