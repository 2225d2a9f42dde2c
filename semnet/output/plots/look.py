"""The look that figures are drawn in: our house style, at the width that the user asked for.

with figure_style(options):
    figure = network_figure(graph)
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

import matplotlib

from semnet.layout.palette import INK, MUTED, RULE
from semnet.messages import in_language
from semnet.options.running import FigureOptions

SMALL = 7.0
"""The size of the smallest letters, in points."""
MARGIN = 10.0
_POINTS_A_CM = 72 / 2.54
TWO_COLUMNS = 18 * _POINTS_A_CM
"""Of a journal."""
PAGE_HEIGHT = 24 * _POINTS_A_CM

_OPTIONS: ContextVar[FigureOptions] = ContextVar("figure options")
_SETTINGS: dict[Any, Any] = {
    "font.family": "DejaVu Sans",
    "font.size": 8,
    "text.color": INK,
    "text.parse_math": False,
    "axes.edgecolor": MUTED,
    "axes.labelcolor": INK,
    "axes.linewidth": 0.6,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.formatter.useoffset": False,
    "grid.color": RULE,
    "grid.linewidth": 0.4,
    "legend.frameon": False,
    "svg.hashsalt": "semnet",
    "pdf.fonttype": 42,  # publishers refuse Type 3 fonts
    "ps.fonttype": 42,
    **{
        f"{axis}tick.{name}": value
        for axis in "xy"
        for name, value in [
            ("color", MUTED),
            ("labelsize", SMALL),
            ("major.size", 2.5),
            ("major.width", 0.6),
        ]
    },
}


@contextmanager
def figure_style(options: FigureOptions) -> Iterator[None]:
    """Figures that are made within the block follow these options, wherever they are saved."""
    token = _OPTIONS.set(options)
    try:
        with in_language(options.wording):
            yield
    finally:
        _OPTIONS.reset(token)


def figure_options() -> FigureOptions:
    return _OPTIONS.get(FigureOptions())


def page_width(natural: float = TWO_COLUMNS) -> float:
    """In points: the width that was asked for, or else the figure's `natural` one."""
    width = figure_options().width
    return float(width.removesuffix("cm")) * _POINTS_A_CM if width else natural


@contextmanager
def house_style() -> Iterator[None]:
    """Our settings over matplotlib's defaults, for the length of a block or a function."""
    defaults = matplotlib.rcParamsDefault
    session = ("backend", "interactive")
    settings = {name: defaults[name] for name in defaults if name not in session}
    with matplotlib.rc_context(settings | _SETTINGS):
        yield
