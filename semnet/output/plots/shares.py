"""Each theme's share of each group or period: a row of bars for a theme."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from semnet.layout.glyphs import shorten, text_size, wrap
from semnet.layout.palette import INK, MUTED, RULE, tint
from semnet.messages import say, sentences
from semnet.output.plots.legend import Legend, fitted_name
from semnet.output.plots.lettering import draw_text
from semnet.output.plots.look import MARGIN, SMALL, figure_options, house_style, page_width
from semnet.output.plots.style import add_axes, draw_badge, marks_of, rim_color

_MOST_THEMES = 18
_LEAST_PITCH, _NAMES, _TALLEST = 22.0, 135.0, 560.0
_SIGNS = {"grow": "▲", "shrink": "▼", "appear": "▲▲", "vanish": "▼▼"}


def _name_column() -> float:
    """The width beside the bars for the themes' names. On a narrow page they stand above."""
    return _NAMES if page_width() > 380 else 0.0


def share_pages(names: Sequence[str], *, linked: bool) -> list[Sequence[str]]:
    """The groups of each page. `linked` periods go on from the last of the page before."""
    across = int((page_width() - 2 * MARGIN - _name_column()) // _LEAST_PITCH)
    starts = range(0, max(len(names) - linked, 1), across - linked)
    return [names[start : start + across] for start in starts]


@house_style()
def shares_figure(
    shares: pd.DataFrame,
    themes: pd.DataFrame,
    sizes: Mapping[str, int],
    flows: pd.DataFrame | None = None,
) -> Figure:
    """`sizes` has the documents of each group to draw. With `flows`, ribbons join the periods."""
    names = list(sizes)
    shown, legend = themes[themes["community"].isin(shares["community"])], Legend()
    cut, shown = len(shown) > _MOST_THEMES, shown.head(_MOST_THEMES)
    table = shares.pivot(index="community", columns="group", values="share").loc[shown["community"]]
    signs = _signs(shares, flows)
    legend.add_note(
        say("Per cent of the passages." if "passages" in shares else "Per cent of the documents."),
        say("Under each heading: its number of documents."),
        _sign_note(set(signs.values()), flows is not None),
        say("Only the {count} largest themes are drawn.", count=_MOST_THEMES) if cut else "",
    )
    left = MARGIN + _name_column()
    pitch = min((legend.width - MARGIN - left) / len(names), 110.0)
    xs = left + pitch * (np.arange(len(names)) + 0.5)
    heads, turned = _heads(names, pitch)
    top = 21 + max(text_size(head, SMALL, bold=True)[1 - turned] for head in heads)
    spare, peaks = 14.0 if _name_column() else 26.0, table.max(axis=1).to_numpy()
    unit = min(130.0, (_TALLEST - spare * len(shown)) / (peaks.sum() or 1))
    heights = np.maximum(peaks * unit + spare, 22)
    figure = legend.figure(top + heights.sum() + 4)
    axes = add_axes(figure, left=0, bottom=legend.height + 4, right=0, top=0)
    axes.set(xlim=(0, legend.width), ylim=(top + heights.sum(), 0))
    axes.set_axis_off()
    for x, head, size in zip(xs, heads, sizes.values(), strict=True):
        place: dict[str, Any] = {"rotation": 90, "ha": "left"} if turned else {"va": "bottom"}
        draw_text(axes, x, top - 12, head, size=SMALL, bold=True, **place)
        count = f"{size:,}" if size < 10_000 or pitch > 32 else f"{size / 1000:.0f}k"
        draw_text(axes, x, top - 7, count, size=SMALL, color=MUTED)

    colors = marks_of(themes)["color"]
    rows = zip(shown["community"], shown["label"], top + np.cumsum(heights), heights, strict=True)
    for number, label, base, height in rows:
        y = base - 11 if _name_column() else base - height + 9
        room, lines = (_NAMES - 16, 2) if _name_column() else (legend.room - 14, 1)
        draw_badge(axes, MARGIN + 5, y, number, colors[number])
        draw_text(
            axes, MARGIN + 14, y, fitted_name(label, room, SMALL, lines), size=SMALL, ha="left"
        )
        axes.plot([MARGIN, legend.width - MARGIN], [base, base], color=RULE, linewidth=0.5)
        values = table.loc[number, names].to_numpy(float)
        color = "#a3a3a3" if figure_options().greyscale else colors[number]
        _draw_bars(axes, xs, base, values * unit, min(0.55 * pitch, 36), color, flows is not None)
        for x, name, value in zip(xs, names, values, strict=True):
            sign = signs.get((name, number), "")
            text = ("<1" if 0 < value < 0.005 else f"{100 * value:.0f}") + "%" * (pitch > 32) + sign
            ink = INK if sign else MUTED
            draw_text(axes, x, base - value * unit - 5, text, size=SMALL, color=ink)
    return figure


def _signs(shares: pd.DataFrame, flows: pd.DataFrame | None) -> dict[tuple[str, int], str]:
    """The sign of each change that is beyond chance, by group and theme."""
    if flows is not None:
        events = zip(flows["to_period"], flows["to_theme"], flows["event"], strict=True)
    else:
        sure = shares[shares["beyond_chance"]]
        ways = np.where(sure["log_ratio"] > 0, "grow", "shrink")
        events = zip(sure["group"], sure["community"], ways, strict=True)
    return {(group, theme): _SIGNS[event] for group, theme, event in events if event in _SIGNS}


def _sign_note(signs: set[str], linked: bool) -> str:
    if not signs:
        return say("No change is beyond chance." if linked else "No difference is beyond chance.")
    if not linked:
        return say("▲ More, ▼ less than in the other groups, beyond chance.")
    note = say("▲ More, ▼ less than in the period before, beyond chance.")
    doubled = any(len(sign) > 1 for sign in signs)
    return sentences([note, say("▲▲ Appears, ▼▼ vanishes.")]) if doubled else note


def _heads(names: Sequence[str], pitch: float) -> tuple[list[str], bool]:
    """The groups' names, and whether they must be turned upright to fit."""
    breakable = [name.replace("\N{EN DASH}", "\N{EN DASH} ") for name in names]
    if all(text_size(name, SMALL, bold=True)[0] <= pitch - 3 for name in names):
        return list(names), False
    wrapped = [wrap(name, pitch - 3, SMALL, lines=3, bold=True) for name in breakable]
    if not any("…" in name for name in wrapped):
        return wrapped, False
    return [shorten(name, 90, SMALL, bold=True) for name in names], True


def _draw_bars(
    axes: Axes,
    xs: np.ndarray,
    base: float,
    heights: np.ndarray,
    width: float,
    color: str,
    linked: bool,
) -> None:
    if linked:
        corners = (xs[:, None] + [-width / 2, width / 2]).ravel()
        axes.fill_between(corners, base, base - np.repeat(heights, 2), color=tint(color, 0.7), lw=0)
    axes.bar(xs, -heights, width, base, color=color, edgecolor=rim_color(color), lw=0.4, zorder=2)
