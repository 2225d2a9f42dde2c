"""What the results of `build`, `compare` and `sweep` have in common."""

from collections.abc import Callable
from functools import cached_property
from pathlib import Path
from typing import Generic, Self, TypeVar

import pandas as pd
from matplotlib.figure import Figure

from semnet.api.requests import StrPath
from semnet.output import saving
from semnet.output.export.staging import replacing
from semnet.output.plots.saving import font_note, save_figure
from semnet.output.report.page import notebook_html
from semnet.output.studies.base import Presentation

Shown = TypeVar("Shown", bound=Presentation)


class Result(Generic[Shown]):
    def __init__(self, shown: Shown) -> None:
        self._shown = shown
        self.options = shown.study.options
        self.files: list[Path] = []
        """What the last `save` wrote."""

    @property
    def notes(self) -> list[str]:
        """What was read and how."""
        return self._shown.notes

    @property
    def excluded(self) -> pd.DataFrame:
        """Every record that was read and not analysed, with the reason."""
        return self._shown.excluded

    @cached_property
    def tables(self) -> dict[str, pd.DataFrame]:
        """Every table of the study, by the name of its file."""
        return self._shown.tables(everything=True)

    def summary(self) -> str:
        """What was found, in plain words."""
        return self._shown.summary()

    def save(self, folder: StrPath, *, force: bool = False) -> list[Path]:
        """Write the study's files, all or none, and return their paths."""
        self.files = saving.save(self._shown, Path(folder), force or self.options.force)
        return self.files

    def _saved_as_asked(self) -> Self:
        if output := self._shown.study.request.output:
            self.save(output)
        return self

    def _saved_figure(
        self, draw: Callable[[], Figure], path: StrPath | None, force: bool
    ) -> Figure:
        with self._shown.style():
            figure = draw()
        if advice := font_note(figure):
            self._shown.study.note("missing_font", advice=advice)
        if path is not None:
            with replacing(Path(path), force=force or self.options.force) as temporary:
                save_figure(figure, temporary)
        return figure

    def _repr_html_(self) -> str | None:
        report = self._shown.report()
        return notebook_html(report) if report else None
