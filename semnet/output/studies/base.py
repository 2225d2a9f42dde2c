"""What every study shows, whichever command made it."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from functools import cached_property
from typing import Any, ClassVar

import pandas as pd
from matplotlib.figure import Figure

from semnet.layout.picture import Picture
from semnet.messages import in_language, language
from semnet.network.graph import Graph
from semnet.options.running import FigureOptions
from semnet.output.plots.look import figure_style
from semnet.output.plots.saving import Rendered
from semnet.output.report.content import Report
from semnet.output.studies.plot_files import note_missing_fonts
from semnet.output.wording.notes import worded
from semnet.pipeline.confidential import SAFE_NOTES
from semnet.pipeline.documents import LeftOut, excluded_table, left_out
from semnet.pipeline.study import Study
from semnet.pipeline.themes import shaping_by_text
from semnet.progress import progress


class Presentation:
    """Each part is worked out when it is first wanted."""

    first_files: ClassVar[tuple[str, ...]]
    """The files that it is sure to have, which are checked for before the work."""
    further_formats: tuple[str, ...] = ()
    """Those that it writes by default, beyond the usual ones."""
    like: Picture | None = None
    """The picture that its own was made to resemble."""

    def __init__(self, study: Study) -> None:
        self.study = study

    @property
    def notes(self) -> list[str]:
        with self.wording():
            return [line for note in self.study.request.notes for line in worded(note)]

    @property
    def safe_notes(self) -> list[str]:
        """Those that a report without excerpts may hold."""
        notes = (note for note in self.study.request.notes if note.kind in SAFE_NOTES)
        with self.wording():
            return [line for note in notes for line in worded(note)]

    def wording(self) -> AbstractContextManager[None]:
        """The language of --wording, unless the caller's own `in_language` block has set one."""
        return in_language(language(self.study.options.wording))

    @cached_property
    def left_out(self) -> LeftOut:
        return left_out(self.study)

    @cached_property
    def excluded(self) -> pd.DataFrame:
        return excluded_table(self.study, self.left_out, shaping_by_text(self.study))

    def summary(self) -> str:
        with self.wording():
            return self._summary()

    def _summary(self) -> str:
        raise NotImplementedError

    def run_summary(self) -> dict[str, Any]:
        """Its part of the summary in run.json."""
        raise NotImplementedError

    def tables(self, everything: bool) -> dict[str, pd.DataFrame]:
        """By the names of their files. `everything` adds those that only a workbook gets."""
        raise NotImplementedError

    def drawings(self) -> dict[str, Callable[[], Figure]]:
        """How to draw each figure that has something to show, by the name of its file."""
        raise NotImplementedError

    def style(self) -> AbstractContextManager[None]:
        """The block in which figures get the width and colours that were asked for."""
        return figure_style(FigureOptions.of(self.study.options))

    @cached_property
    def figures(self) -> dict[str, Rendered]:
        with self.style():
            drawn = {
                name: draw() for name, draw in progress(self.drawings().items(), "Drawing", True)
            }
        note_missing_fonts(self.study, *drawn.values())
        return {name: Rendered(figure) for name, figure in drawn.items()}

    def graph_for(self, format: str) -> Graph | None:
        """The network that a graph file of this format holds."""
        return None

    def periods(self) -> list[tuple[int, int, Graph]]:
        """Each period's years and network, for a graph file that changes with time."""
        return []

    def suggested_thesaurus(self) -> pd.DataFrame | None:
        return None

    def report(self) -> Report | None:
        """Always in the language of --wording, as its figures are."""
        return None
