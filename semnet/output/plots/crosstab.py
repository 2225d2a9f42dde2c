"""Terms by group as a heat map, and as a network of terms and groups."""

import numpy as np
from matplotlib.collections import LineCollection, PolyCollection
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.figure import Figure

from semnet.comparison.crosstab import NOTABLE, Crosstab
from semnet.layout.palette import PALETTE
from semnet.output.plots.legend import Legend
from semnet.output.plots.look import TWO_COLUMNS, figure_options
from semnet.output.plots.samples import line_sample
from semnet.output.plots.style import (
    ACCENT,
    CONTRAST,
    INK,
    MARGIN,
    MUTED,
    NEUTRAL,
    SMALL,
    add_axes,
    draw_text,
    house_style,
    page_width,
    say,
    shade,
    shorten,
    text_size,
    wrap,
)
from semnet.refusals import Refusal

ROW = 11.5
_DEEPEST = 4.0
"""The residual at which the colours end."""
_FAINTEST_LINK = 1.0


def fitted(texts: list[str], most: float, bold: bool = False) -> tuple[list[str], float]:
    """The texts within a width, and the width that they then take."""
    short = [shorten(text, most, SMALL, bold=bold) for text in texts]
    return short, max(text_size(text, SMALL, bold=bold)[0] for text in short)


@house_style()
def heat_map_figure(table: Crosstab) -> Figure:
    residuals, count = table.residuals, len(table.groups)
    order = np.lexsort((-residuals.max(axis=1), residuals.argmax(axis=1)))
    stars = np.where(table.reliable, (table.p < 0.05).astype(int) + (table.p < 0.01), 0)
    names, room = fitted(table.labels, 0.36 * page_width())
    left, right = MARGIN + room + 4, MARGIN + 9 * bool(stars.any())
    width = page_width(float(np.clip(left + right + 58 * count, 0.6 * TWO_COLUMNS, TWO_COLUMNS)))
    cell = (width - left - right) / count
    numbered, step = bool(cell >= 14.5), int(np.ceil(1.1 * SMALL / cell))

    heads = [wrap(name, cell - 3, SMALL, lines=3) for name in table.groups]
    upright = cell >= 30 and all(
        head.split() == name.split() for head, name in zip(heads, table.groups, strict=True)
    )
    if upright:
        heads = [f"{head}\nn = {size:,}" for head, size in zip(heads, table.sizes, strict=True)]
    else:
        short = fitted(table.groups, 110)[0]
        heads = [f"{head} ({size:,})" for head, size in zip(short, table.sizes, strict=True)]
    top = MARGIN + max(text_size(head, SMALL)[upright] for head in heads)

    ends = ("white", "#c8c8c8", "#202020") if figure_options().greyscale else None
    ramp = LinearSegmentedColormap.from_list("", ends or (ACCENT, "#f6f6f6", shade(CONTRAST, 0.05)))
    ticks = {0: "≤ −4", 0.25: "−2", 0.5: "0", 0.75: "2", 1: "≥ 4"}
    legend = Legend(width)
    legend.add_scale(say("Adjusted residual"), list(ramp(np.linspace(0, 1, 41))), ticks)
    legend.add_note(
        say(
            "Numbers: percent of the group's documents with the term, in bold where the residual "
            "is beyond ±1.96."
        )
        * numbered,
        say("In brackets: the group's documents.") * (not upright),
        say("There is room to name only one group in {step}; the table has all.", step=step)
        * (step > 1),
        say("Chi-square: * p < 0.05, ** p < 0.01, where expected counts allow the test.")
        * bool(stars.any()),
    )
    figure = legend.figure(top + ROW * len(order) + 4)
    axes = add_axes(figure, left=left, bottom=legend.height + 4, right=right, top=top)
    axes.set(xlim=(0, count), ylim=(len(order), 0))
    axes.set_axis_off()
    rows, columns = np.indices(residuals.shape).reshape(2, -1)
    squares = np.column_stack([columns, rows])[:, None] + [(0, 0), (1, 0), (1, 1), (0, 1)]
    fills = ramp(0.5 + residuals[order].ravel() / (2 * _DEEPEST))
    rim = min(0.6, cell / 15)
    axes.add_collection(PolyCollection(list(squares), facecolors=fills, ec="white", lw=rim))
    if numbered:
        percents, notable = table.percent[order].ravel(), abs(residuals[order].ravel()) >= NOTABLE
        inks = np.where(fills[:, :3] @ [0.299, 0.587, 0.114] < 0.5, "white", INK)
        for x, y, percent, bold, ink in zip(columns, rows, percents, notable, inks, strict=True):
            text = "<1" if 0 < percent < 0.5 else f"{percent:.0f}"
            draw_text(axes, x + 0.5, y + 0.5, text, size=SMALL, color=ink, bold=bold)
    for y, at in enumerate(order):
        draw_text(axes, 0, y + 0.5, names[at], size=SMALL, ha="right", offset=(-4, 0))
        draw_text(axes, count, y + 0.5, "*" * stars[at], size=SMALL, ha="left", offset=(2, -1))
    for x in range(0, count, step):
        if upright:
            draw_text(axes, x + 0.5, 0, heads[x], size=SMALL, va="bottom", offset=(0, 3))
        else:
            draw_text(axes, x + 0.5, 0, heads[x], size=SMALL, ha="left", rotation=90, offset=(0, 3))
    return figure


@house_style()
def term_group_figure(table: Crosstab) -> Figure:
    """Groups on the left, each linked to the terms that it has more than its share of."""
    # In a tiny group, one document gives a huge residual.
    recurs = table.documents >= min(2, table.sizes.max())
    excess = np.where(recurs & (table.residuals >= _FAINTEST_LINK), table.residuals, 0)
    linked, count = np.flatnonzero(excess.any(axis=1)), len(table.groups)
    if not len(linked):
        raise Refusal("nothing_to_plot", figure="network")
    # A term stands level with its groups, so that few links cross.
    level = excess[linked] ** 2 @ np.arange(count) / (excess[linked] ** 2).sum(axis=1)
    order = linked[np.lexsort((-excess[linked].max(axis=1), level.round(9)))]
    width = page_width(0.75 * TWO_COLUMNS)
    terms, term_room = fitted([table.labels[at] for at in order], 0.32 * width)
    groups = fitted(table.groups, 0.26 * width, bold=True)[0]
    groups = [f"{name} ({size:,})" for name, size in zip(groups, table.sizes, strict=True)]
    left = MARGIN + max(text_size(name, SMALL, bold=True)[0] for name in groups) + 8

    def thickness(residual: np.ndarray | float) -> np.ndarray:
        return np.asarray(0.45 * np.minimum(residual, 8))

    legend = Legend(width).add_key(
        [
            line_sample(say("Adjusted residual 1 to 1.96"), 0.5, (0, (3, 2))),
            *(line_sample(f"{value}", float(thickness(value))) for value in (2, 4)),
        ]
    )
    unlinked = len(table.terms) - len(order)
    legend.add_note(
        say(
            "A link joins a group to a term that more of its documents have than expected. A "
            "circle's area shows the term's documents; the group's are in brackets."
        ),
        say("Terms without a link, not drawn: {count:,}.", count=unlinked) * bool(unlinked),
    )
    height = max(ROW * len(order), ROW * count, 60)
    figure = legend.figure(height + MARGIN + 4)
    right = MARGIN + term_room + 8
    axes = add_axes(figure, left=left, bottom=legend.height + 4, right=right, top=MARGIN)
    axes.set(xlim=(0, 1), ylim=(1, 0))
    axes.set_axis_off()
    term_y, group_y = ((np.arange(n) + 0.5) / n for n in (len(order), count))
    is_plain = figure_options().greyscale or count > len(PALETTE)
    colors = [MUTED] * count if is_plain else [shade(color, 0.12) for color in PALETTE[:count]]

    x = np.linspace(0, 1, 30)
    bend = x * x * (3 - 2 * x)
    term, group = np.nonzero(excess[order])
    strength = excess[order][term, group]
    ys = group_y[group, None] + (term_y[term] - group_y[group])[:, None] * bend
    links = LineCollection(
        [np.column_stack([x, y]) for y in ys],
        colors=[colors[at] for at in group],
        linewidths=np.where(strength >= NOTABLE, thickness(strength), 0.5).tolist(),
        linestyles=["solid" if value >= NOTABLE else (0, (6, 4)) for value in strength],
    )
    axes.add_collection(links)
    totals = table.documents.sum(axis=1)[order]
    areas = (ROW - 1.5) ** 2 * totals / totals.max()
    axes.scatter(
        np.ones(len(order)), term_y, areas, NEUTRAL, ec=MUTED, lw=0.5, clip_on=False, zorder=3
    )
    axes.scatter(np.zeros(count), group_y, 60, colors, marker="s", lw=0, clip_on=False, zorder=3)
    for y, name in zip(term_y, terms, strict=True):
        draw_text(axes, 1, y, name, size=SMALL, ha="left", offset=(8, 0))
    for y, name in zip(group_y, groups, strict=True):
        draw_text(axes, 0, y, name, size=SMALL, bold=True, ha="right", offset=(-8, 0))
    return figure
