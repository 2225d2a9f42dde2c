"""The map of a correspondence analysis of terms by groups."""

import numpy as np
from matplotlib.figure import Figure

from semnet.comparison.crosstab import Correspondence, Crosstab, correspondence
from semnet.output.plots.crosstab import ROW, fitted
from semnet.output.plots.legend import Legend
from semnet.output.plots.look import TWO_COLUMNS
from semnet.output.plots.style import (
    ACCENT,
    CONTRAST,
    INK,
    MARGIN,
    RULE,
    SMALL,
    add_axes,
    draw_axis_title,
    draw_text,
    draw_tick_labels,
    house_style,
    page_width,
    place_labels,
    round_ticks,
    say,
    shade,
    tint,
)
from semnet.refusals import Refusal

_LEFT, _FOOT = 42.0, 30.0
_FEWEST_DOCUMENTS = 5
_GROUP_INK = shade(CONTRAST, 0.2)
_TERM_FILL = tint(ACCENT, 0.45)


@house_style()
def correspondence_figure(table: Crosstab) -> Figure:
    # A group of a document or two lies far out, and would take an axis for itself.
    tiny = (table.sizes < _FEWEST_DOCUMENTS) & (table.sizes < 0.02 * table.sizes.sum())
    tiny &= (~tiny).sum() >= 2
    counts = table.documents * ~tiny
    found = correspondence(counts)
    if not len(found.inertias):
        raise Refusal("nothing_to_plot", figure="correspondence map")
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
    draw = _line if len(found.inertias) == 1 else _plane
    return draw(table, found, terms, groups, radii, note)


def _title(found: Correspondence, axis: int) -> str:
    return say("Axis {axis} ({share:.1%} of inertia)", axis=axis + 1, share=found.shares[axis])


def _plane(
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
        draw_axis_title(axes, name, _title(found, at), away, size=SMALL + 0.5)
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
        fitted(names, max(0.3 * width, 80))[0],
        size=[SMALL + 1.5] * count + [SMALL] * len(terms),
        radius=[3.2] * count + list(scale * radii[terms]),
        color=[_GROUP_INK] * count + [INK] * len(terms),
    )
    if unnamed := placed.count(None):
        text = say("No room for {count:,} labels", count=unnamed)
        draw_text(axes, 1, 1, text, size=SMALL, ha="right", va="bottom", transform=axes.transAxes)
    return figure


def _line(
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
    names, room = fitted(names, 0.4 * legend.width, bold=True)
    figure = legend.figure(ROW * len(places) + _FOOT + MARGIN)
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
    draw_axis_title(axes, "x", _title(found, 0), 21, size=SMALL + 0.5)
    return figure
