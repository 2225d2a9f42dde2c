"""Ranked bars of the terms or links that set each group apart."""

from collections.abc import Sequence
from typing import Any

import pandas as pd
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle

from semnet.layout.glyphs import shorten, text_size
from semnet.layout.palette import ACCENT, INK, MUTED, RULE
from semnet.messages import say
from semnet.output.plots.legend import Legend, PanelGrid, bar_sample, columns_for, panel_width
from semnet.output.plots.lettering import draw_text
from semnet.output.plots.look import SMALL, house_style
from semnet.output.plots.style import draw_axis_title, draw_tick_labels, round_ticks

BARS = 10
_LEAST_LLR = 3.84
"""G² at p = 0.05. Less is not significant even before any correction."""
_LEAST_SURE = 5  # bars beyond chance that a group gets, however many longer ones may be chance
_ROW, _ABOVE, _BELOW = 10.5, 19.0, 28.0
_SURE = {"facecolor": ACCENT, "edgecolor": ACCENT, "linewidth": 0.5}
_HOLLOW = {"facecolor": "white", "edgecolor": MUTED, "linewidth": 0.5}


def groups_a_page() -> int:
    return {1: 3, 2: 6, 3: 12}[columns_for(140, 3)]


def significant_rows(keyness: pd.DataFrame, kind: str) -> pd.DataFrame:
    """The rows of that kind, "term" or "edge", which are worth a bar."""
    return keyness[
        (keyness["kind"] == kind) & (keyness["llr"] > _LEAST_LLR) & (keyness["count"] > 1)
    ]


@house_style()
def differences_figure(keyness: pd.DataFrame, names: Sequence[str]) -> Figure:
    """Of rows from `significant_rows`. A group's leading ones are drawn, beyond chance or not."""
    higher = keyness[keyness["group"].isin(names)].sort_values(
        "llr", ascending=False, kind="stable"
    )
    sure_rank = higher["beyond_chance"].groupby(higher["group"]).cumsum()
    leading = higher.groupby("group").cumcount() < BARS
    shown = higher[leading | (higher["beyond_chance"] & (sure_rank <= _LEAST_SURE))]
    widest = max((text_size(label, SMALL)[0] for label in shown["label"]), default=0)
    columns = columns_for(
        140, 2 if len(names) in (2, 4) or (widest > 85 and len(names) <= 8) else 3
    )
    room = min(widest, panel_width(columns) * 0.52)
    rows = max([3, *shown["group"].value_counts()])

    legend = Legend()
    if not shown["beyond_chance"].all():
        hollow = say("hollow: may be chance, or due to a few documents")
        legend.add_key([bar_sample(say("beyond chance"), _SURE), bar_sample(hollow, _HOLLOW)])
    legend.add_note(
        say("Bars: log-likelihood (G²) against all other groups together."),
        say("Figures: log ratio; 1 is twice as frequent, 2 four times."),
    )
    grid = PanelGrid(len(names), columns, rows * _ROW + _ABOVE + _BELOW, legend)
    for at, name in enumerate(names):
        bars = shown[shown["group"] == name]
        grid.head(at, name)
        axes = grid.axes(at, left=room + 5, bottom=_BELOW, right=20, top=_ABOVE)
        if bars.empty:
            axes.set_axis_off()
            place: dict[str, Any] = {"ha": "left", "va": "top", "offset": (-room - 5, -2)}
            draw_text(axes, 0, 1, say("Nothing stands out"), size=SMALL, color=MUTED, **place)
            continue
        axes.set(xlim=(0, max([1, *shown["llr"]])), ylim=(rows - 0.4, -0.6), yticks=[])
        axes.spines["left"].set_visible(False)
        axes.spines["bottom"].set_color(RULE)
        axes.xaxis.set_major_locator(round_ticks(3 if grid.width - room > 110 else 2))
        axes.tick_params(color=RULE, labelcolor=MUTED, pad=2)
        draw_axis_title(axes, "x", say("Log-likelihood"), 18, size=SMALL, color=MUTED)
        for row, bar in enumerate(bars.to_dict("records")):
            sure = bar["beyond_chance"]
            look: dict[str, Any] = _SURE if sure else _HOLLOW
            axes.add_artist(Rectangle((0, row - 0.31), bar["llr"], 0.62, clip_on=False, **look))
            label = shorten(bar["label"], room + 0.01, SMALL)
            draw_tick_labels(axes, [row], [label], size=SMALL, color=INK if sure else MUTED)
            beside: dict[str, Any] = {"size": SMALL, "color": MUTED, "ha": "left", "offset": (3, 0)}
            draw_text(axes, bar["llr"], row, f"{bar['log_ratio']:.1f}", **beside)
    return grid.figure
