"""Every option, declared once, with the stage that uses it.

The command line, Python, config files and run.json follow from these declarations.
"""

from dataclasses import dataclass

from semnet.options import values
from semnet.options.network import (
    EdgeOptions,
    GivenOptions,
    ItemOptions,
    NodeOptions,
    StabilityOptions,
    ThemeOptions,
    WindowOptions,
)
from semnet.options.reading import ReadOptions, ScreenOptions
from semnet.options.running import FigureOptions, LayoutOptions, OutputOptions, RunOptions
from semnet.options.tables import GroupOptions, SweepOptions, TableOptions
from semnet.options.terms import TermOptions, TextOptions
from semnet.options.values import option


# Fields come in the reverse order of the bases.
@dataclass(frozen=True, kw_only=True)
class Options(
    RunOptions,
    SweepOptions,
    GroupOptions,
    TableOptions,
    FigureOptions,
    OutputOptions,
    LayoutOptions,
    StabilityOptions,
    ThemeOptions,
    NodeOptions,
    EdgeOptions,
    WindowOptions,
    ItemOptions,
    TermOptions,
    TextOptions,
    GivenOptions,
    ScreenOptions,
    ReadOptions,
):
    """All the settings of one run. A stage takes only its own share."""

    seed: int = option(1, "run", values.integer(0, 2**32 - 1), "N", "seed for all that is random")
