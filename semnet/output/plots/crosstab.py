"""Terms by group: a heat map, a network, and the map of a correspondence analysis."""

import numpy as np
from matplotlib.collections import LineCollection, PolyCollection
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.figure import Figure

from semnet.comparison.crosstab import NOTABLE, Correspondence, Crosstab, correspondence
from semnet.errors import SemnetError
from semnet.layout.glyphs import shorten, text_size, wrap
from semnet.layout.palette import ACCENT, CONTRAST, INK, MUTED, NEUTRAL, PALETTE, RULE, shade, tint
from semnet.messages import say
from semnet.output.plots.legend import Legend, line_sample
from semnet.output.plots.lettering import draw_text
from semnet.output.plots.look import (
    MARGIN,
    SMALL,
    TWO_COLUMNS,
    figure_options,
    house_style,
    page_width,
)
from semnet.output.plots.style import (
    add_axes,
    draw_axis_title,
    draw_tick_labels,
    place_labels,
    round_ticks,
)

_ROW = 11.5
_MAX_RESIDUAL = 4.0
"""The residual at which the colours end."""
_MIN_LINK_RESIDUAL = 1.0
_LEFT, _FOOT = 42.0, 30.0
_FEWEST_DOCUMENTS = 5
_GROUP_INK = shade(CONTRAST, 0.2)
_TERM_FILL = tint(ACCENT, 0.45)


def _shortened(texts: list[str], most: float, bold: bool = False) -> tuple[list[str], float]:
    """The texts within a width, and the width that they then take."""
    short = [shorten(text, most, SMALL, bold=bold) for text in texts]
    return short, max(text_size(text, SMALL, bold=bold)[0] for text in short)


def _no_difference_error(figure: str) -> SemnetError:
    return SemnetError(
        say(
            "These terms hardly differ between the groups, so {--plot} has no "
            "{figure} to draw. Try more terms with {--top}, or {--plot-kind:heatmap}.",
            figure=figure,
        )
    )


@house_style()
def heat_map_figure(table: Crosstab) -> Figure:
    residuals, count = table.residuals, len(table.groups)
    order = np.lexsort((-residuals.max(axis=1), residuals.argmax(axis=1)))
    stars = np.where(table.reliable, (table.p < 0.05).astype(int) + (table.p < 0.01), 0)
    names, room = _shortened(table.labels, 0.36 * page_width())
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
        short = _shortened(table.groups, 110)[0]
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
    figure = legend.figure(top + _ROW * len(order) + 4)
    axes = add_axes(figure, left=left, bottom=legend.height + 4, right=right, top=top)
    axes.set(xlim=(0, count), ylim=(len(order), 0))
    axes.set_axis_off()
    rows, columns = np.indices(residuals.shape).reshape(2, -1)
    squares = np.column_stack([columns, rows])[:, None] + [(0, 0), (1, 0), (1, 1), (0, 1)]
    fills = ramp(0.5 + residuals[order].ravel() / (2 * _MAX_RESIDUAL))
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
    excess = np.where(recurs & (table.residuals >= _MIN_LINK_RESIDUAL), table.residuals, 0)
    linked, count = np.flatnonzero(excess.any(axis=1)), len(table.groups)
    if not len(linked):
        raise _no_difference_error(say("network"))
    # A term stands level with its groups, so that few links cross.
    level = excess[linked] ** 2 @ np.arange(count) / (excess[linked] ** 2).sum(axis=1)
    order = linked[np.lexsort((-excess[linked].max(axis=1), level.round(9)))]
    width = page_width(0.75 * TWO_COLUMNS)
    terms, term_room = _shortened([table.labels[at] for at in order], 0.32 * width)
    groups = _shortened(table.groups, 0.26 * width, bold=True)[0]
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
    height = max(_ROW * len(order), _ROW * count, 60)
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
    totals = table.holders[order]
    areas = (_ROW - 1.5) ** 2 * totals / totals.max()
    axes.scatter(
        np.ones(len(order)), term_y, areas, NEUTRAL, ec=MUTED, lw=0.5, clip_on=False, zorder=3
    )
    axes.scatter(np.zeros(count), group_y, 60, colors, marker="s", lw=0, clip_on=False, zorder=3)
    for y, name in zip(term_y, terms, strict=True):
        draw_text(axes, 1, y, name, size=SMALL, ha="left", offset=(8, 0))
    for y, name in zip(group_y, groups, strict=True):
        draw_text(axes, 0, y, name, size=SMALL, bold=True, ha="right", offset=(-8, 0))
    return figure


@house_style()
def correspondence_figure(table: Crosstab) -> Figure:
    # A group of a document or two lies far out, and would take an axis for itself.
    tiny = (table.sizes < _FEWEST_DOCUMENTS) & (table.sizes < 0.02 * table.total)
    tiny &= (~tiny).sum() >= 2
    counts = table.documents * ~tiny
    found = correspondence(counts)
    if not len(found.inertias):
        raise _no_difference_error(say("correspondence map"))
    terms, groups = (np.flatnonzero(~np.isnan(side[:, 0])) for side in (found.rows, found.columns))
    totals = counts.sum(axis=1)
    radii = np.maximum(5 * np.sqrt(totals / totals.max()), 1.2)
    unused = len(table.terms) + len(table.groups) - len(terms) - len(groups) - int(tiny.sum())
    note = [
        say(
            "Correspondence analysis, in principal coordinates; total inertia {inertia:.3f}. "
            "Squares are groups. Circles are terms, with an area that shows their documents.",
            inertia=found.inertias.sum(),
        ),
        say(
            "Groups of under {least} documents, left out: {count:,}.",
            least=_FEWEST_DOCUMENTS,
            count=tiny.sum(),
        )
        * bool(tiny.any()),
        say("Terms or groups without a count, not drawn: {count:,}.", count=unused) * bool(unused),
    ]
    draw = _one_axis_figure if len(found.inertias) == 1 else _two_axes_figure
    return draw(table, found, terms, groups, radii, note)


def _axis_title(found: Correspondence, axis: int) -> str:
    return say("Axis {axis} ({share:.1%} of inertia)", axis=axis + 1, share=found.shares[axis])


def _two_axes_figure(
    table: Crosstab,
    found: Correspondence,
    terms: np.ndarray,
    groups: np.ndarray,
    radii: np.ndarray,
    note: list[str],
) -> Figure:
    """Both axes have one scale, or distances would mislead."""
    terms = terms[np.argsort(-table.chi2[terms], kind="stable")]
    points = np.vstack([found.columns[groups, :2], found.rows[terms, :2]])
    legend = Legend().add_note(
        *note, say("A term is typical of the groups that lie in its direction from the origin.")
    )
    width, spans = legend.width - _LEFT - MARGIN, np.ptp(points, axis=0)
    height = width * float(np.clip(spans[1] / spans[0], 0.6 if width > 300 else 1, 1.15))
    figure = legend.figure(height + _FOOT + MARGIN)
    axes = add_axes(figure, left=_LEFT, bottom=legend.height + _FOOT, right=MARGIN, top=MARGIN)
    room = np.array([width, height])
    half = room / 2 * (spans / (room - [min(80, 0.25 * width), 36])).max()
    middle = points.min(axis=0) + spans / 2
    low, high = middle - half, middle + half
    axes.set(xlim=(low[0], high[0]), ylim=(low[1], high[1]))
    for at, (name, away) in enumerate((("x", 21), ("y", 33))):
        getattr(axes, f"{name}axis").set_major_locator(round_ticks(6))
        draw_axis_title(axes, name, _axis_title(found, at), away, size=SMALL + 0.5)
    axes.axhline(0, color=RULE, lw=0.5, zorder=0)
    axes.axvline(0, color=RULE, lw=0.5, zorder=0)
    x, y = points.T
    count, scale = len(groups), min(1, width / 300)
    areas = (2 * scale * radii[terms]) ** 2
    axes.scatter(x[count:], y[count:], areas, _TERM_FILL, ec="white", lw=0.3, zorder=3)
    axes.scatter(x[:count], y[:count], 26, _GROUP_INK, marker="s", ec="white", lw=0.3, zorder=4)
    names = [*(table.groups[at] for at in groups), *(table.labels[at] for at in terms)]
    placed = place_labels(
        axes,
        x,
        y,
        _shortened(names, max(0.3 * width, 80))[0],
        size=[SMALL + 1.5] * count + [SMALL] * len(terms),
        radius=[3.2] * count + list(scale * radii[terms]),
        color=[_GROUP_INK] * count + [INK] * len(terms),
    )
    if unnamed := placed.count(None):
        text = say("No room for {count:,} labels", count=unnamed)
        draw_text(axes, 1, 1, text, size=SMALL, ha="right", va="bottom", transform=axes.transAxes)
    return figure


def _one_axis_figure(
    table: Crosstab,
    found: Correspondence,
    terms: np.ndarray,
    groups: np.ndarray,
    radii: np.ndarray,
    note: list[str],
) -> Figure:
    """Two groups give one axis, so each point gets a row of its own."""
    places = np.append(found.columns[groups, 0], found.rows[terms, 0])
    order = np.argsort(places, kind="stable")
    row, count = np.argsort(order), len(groups)
    legend = Legend(page_width(0.7 * TWO_COLUMNS)).add_note(
        *note, say("There is only one axis. A term is typical of the group on its side of 0.")
    )
    names = [*(table.groups[at] for at in groups), *(table.labels[at] for at in terms)]
    names, room = _shortened(names, 0.4 * legend.width, bold=True)
    figure = legend.figure(_ROW * len(places) + _FOOT + MARGIN)
    left, bottom = MARGIN + room + 4, legend.height + _FOOT
    axes = add_axes(figure, left=left, bottom=bottom, right=MARGIN, top=MARGIN)
    axes.set_ylim(len(places) - 0.4, -0.6)
    axes.margins(x=0.08)
    axes.spines["left"].set_visible(False)
    axes.xaxis.set_major_locator(round_ticks(5))
    axes.axvline(0, color=RULE, lw=0.5, zorder=0)
    axes.hlines(row, 0, places, RULE, lw=0.5, zorder=1)
    axes.scatter(places[count:], row[count:], (2 * radii[terms]) ** 2, _TERM_FILL, lw=0, zorder=3)
    axes.scatter(places[:count], row[:count], 36, _GROUP_INK, marker="s", lw=0, zorder=3)
    draw_tick_labels(axes, row[count:].tolist(), names[count:], size=SMALL)
    draw_tick_labels(axes, row[:count].tolist(), names[:count], size=SMALL, bold=True)
    draw_axis_title(axes, "x", _axis_title(found, 0), 21, size=SMALL + 0.5)
    return figure
