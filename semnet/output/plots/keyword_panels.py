"""The page of a keyword figure: one panel, or small multiples with a heading each."""

from collections.abc import Sequence
from dataclasses import dataclass

from semnet.output.plots.legend import Legend
from semnet.output.plots.sheets import HEADING, Sheet


@dataclass(frozen=True)
class Panel:
    title: str
    """Empty where there is one list."""
    keywords: Sequence[str]
    scores: Sequence[float]
    other_scores: Sequence[float] = ()
    """By a second method."""


def keyword_sheet(
    panels: Sequence[Panel], columns: int, height: float, note: str, width: float | None = None
) -> tuple[Sheet, float]:
    """A sheet of panels, `height` points tall under their headings, and a heading's height."""
    top = HEADING if any(panel.title for panel in panels) else 2.0
    sheet = Sheet(len(panels), columns, height + top, Legend(width).add_note(note))
    for number, panel in enumerate(panels):
        if panel.title:
            sheet.head(number, panel.title)
    return sheet, top
