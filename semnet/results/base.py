"""What the results of `build`, `compare` and `sweep` have in common.

A result computes, and `semnet.output` only reads it. The methods that save or draw hand it over to
that package, which is imported then.
"""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pandas as pd

from semnet.messages import calling_nodes, in_language, language, reworded
from semnet.options import Options
from semnet.study.confidential import shared_tables
from semnet.study.study import Study

if TYPE_CHECKING:
    from matplotlib.figure import Figure

    from semnet.output.plots.saving import Rendered

StrPath = str | os.PathLike[str]


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Result:
    study: Study
    files: list[Path] = field(default_factory=list, init=False)
    """What the last `save` wrote."""

    @property
    def options(self) -> Options:
        """As they were settled for this input."""
        return self.study.options

    @contextmanager
    def wording(self) -> Iterator[None]:
        """The language of --wording, unless the caller's own `in_language` block has set one."""
        with in_language(language(self.options.wording)), self._naming():
            yield

    def _naming(self) -> AbstractContextManager[None]:
        """In the block, messages call the nodes what they are."""
        return calling_nodes(self.study.node_noun)

    @property
    def notes(self) -> list[str]:
        """What was read and how."""
        with self.wording():
            return [reworded(note.message) for note in self.study.request.notes]

    @cached_property
    def excluded(self) -> pd.DataFrame:
        """Every record that was read and not analysed, with the reason."""
        return pd.DataFrame(columns=["document", "title", "reason", "duplicate_of", "detail"])

    @cached_property
    def tables(self) -> dict[str, pd.DataFrame]:
        """Every table of the study, by the name of its file."""
        return shared_tables(self._tables(everything=True), self.options)

    @cached_property
    def csv_tables(self) -> dict[str, pd.DataFrame]:
        """Those that are saved as CSV files. A workbook has all."""
        return shared_tables(self._tables(everything=False), self.options)

    def _tables(self, everything: bool) -> dict[str, pd.DataFrame]:
        raise NotImplementedError

    @property
    def run_summary(self) -> dict[str, Any]:
        """Its figures in run.json."""
        raise NotImplementedError

    def summary(self) -> str:
        """What was found, in plain words."""
        from semnet.output.contents import summary

        with self.wording():
            return summary(self)

    @cached_property
    def figures(self) -> dict[str, Rendered]:
        """All that have something to show, drawn, by the names of their files."""
        from semnet.output.contents import figures

        with self._naming():
            return figures(self)

    @property
    def captions(self) -> dict[str, str]:
        """Each figure's caption, or "", by the name of its file. Nothing is drawn for this."""
        from semnet.output.contents import captions

        with self.wording():
            return captions(self)

    def file(self, name: str) -> bytes:
        """One file, such as "network.pdf", "nodes.xlsx", "report.html" or "methods.txt"."""
        from semnet.output.saving import single_file

        with self._naming():
            return single_file(self, name)

    def save(self, folder: StrPath, *, force: bool = False) -> list[Path]:
        """Write the study's files, all or none, and return their paths."""
        from semnet.output.saving import save

        with self._naming():
            self.files[:] = save(self, Path(folder), force or self.options.force)
        return list(self.files)

    def _plot(self, draw: Callable[[], Figure], path: StrPath | None, force: bool) -> Figure:
        from semnet.output.saving import draw_figure, save_figures

        with self._naming():
            figure = draw_figure(self.study, draw)
        if path is not None:
            save_figures(self.study, {Path(path): figure}, force)
        return figure

    def _repr_html_(self) -> str | None:
        from semnet.output.contents import report
        from semnet.output.report.page import notebook_html

        with self._naming():
            content = report(self)
            return notebook_html(content) if content else None
