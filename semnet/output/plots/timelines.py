"""Terms through the years: their trends and their bursts."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from semnet.comparison.bursts import through_time
from semnet.comparison.chance import LEAST_COUNT
from semnet.layout.glyphs import shorten, text_size
from semnet.layout.palette import ACCENT, CONTRAST, MUTED, RULE, tint
from semnet.messages import commas, say
from semnet.output.plots.legend import Legend, PanelGrid, columns_for
from semnet.output.plots.lettering import draw_text
from semnet.output.plots.look import MARGIN, SMALL, house_style
from semnet.output.plots.style import add_axes, axes_width, draw_tick_labels, round_ticks

TRENDS, BURSTS = 16, 36
_THIN = 0.15  # of the median year's size
_ROW = 11.5


def well_covered_years(trends: pd.DataFrame) -> pd.Index:
    """A year with a record or two has wild rates, which would flatten all the others."""
    totals = trends.groupby("year")["total"].first()
    thin = totals < max(_THIN * totals.median(), min(10, totals.median() / 2))
    return totals.index[~thin] if (~thin).sum() > 1 else totals.index


def changing_terms(trends: pd.DataFrame) -> list[str]:
    """The first that change beyond chance, or else that are not rare, by their mean years."""
    if trends["beyond_chance"].any():
        trends = trends[trends["beyond_chance"]]
    totals = trends.groupby("term", sort=False)["count"].sum()
    common = totals.index[totals >= min(totals.max(), LEAST_COUNT)][:TRENDS]
    shown = trends[trends["term"].isin(common)]
    weighted = (shown["year"] * shown["relative_frequency"]).groupby(shown["term"]).sum()
    middle = weighted / shown.groupby("term")["relative_frequency"].sum()
    return list(middle.round(6).sort_values(kind="stable").index)


@house_style()
def trends_figure(
    trends: pd.DataFrame, bursts: pd.DataFrame, terms: Sequence[str], of_records: bool
) -> Figure:
    """A panel for each term, with its bursts shaded."""
    years = well_covered_years(trends)
    share = say("Share of records with the keyword, in per cent.")
    notes = [share if of_records else say("Uses in 10,000 words.")]
    notes.append(say("Each panel has its own scale."))
    if bursts["term"].isin(terms).any():
        notes.append(say("Shaded: a burst."))
    drawn = trends[trends["term"].isin(terms) & trends["year"].isin(years)]
    if not drawn["beyond_chance"].any():
        notes.insert(0, say("None of these changes is beyond chance."))
    elif drawn["beyond_chance"].all():
        notes.insert(0, say("Each of these terms changes beyond chance."))
    if (drawn["count"] == 1).any():
        notes.append(say("Hollow: a single use."))
    steps = np.diff(years)
    gaps = np.flatnonzero(steps > 2 * np.median(steps)) + 1
    if len(gaps):
        notes.append(say("Dotted: years without documents."))
    if thin := sorted({*trends["year"].unique()} - {*years}):
        notes.append(say("Too little text to draw: {years}.", years=commas(map(str, thin))))
    columns = columns_for(88, 4 if len(terms) > 9 else min(len(terms), 3))
    grid = PanelGrid(len(terms), columns, 84 if columns > 2 else 76, Legend().add_note(*notes))
    slack = (years[-1] - years[0]) * 0.03 + 0.1
    for at, term in enumerate(terms):
        series = drawn[drawn["term"] == term]
        rate = series["relative_frequency"] * (100 if of_records else 10_000)
        grid.head(at, series["label"].iloc[0], size=7.8)
        axes = grid.axes(at, left=20, bottom=17, right=6, top=17)
        line: dict[str, Any] = {"color": ACCENT, "clip_on": False, "zorder": 3}
        axes.plot(years, rate, lw=0.5, linestyle=(0, (1, 2)), **line)
        unbroken = (np.insert(np.asarray(part, float), gaps, np.nan) for part in (years, rate))
        axes.plot(*unbroken, lw=0.9, marker="o", ms=1.9, mew=0, **line)
        once = (series["count"] == 1).to_numpy()
        axes.plot(years[once], rate[once], "o", ms=2.8, mew=0.5, mfc="white", **line)
        for burst in bursts[bursts["term"] == term].to_dict("records"):
            axes.axvspan(burst["start"] - 0.5, burst["end"] + 0.5, color=tint(CONTRAST, 0.82), lw=0)
        axes.set(xlim=(years[0] - slack, years[-1] + slack), ylim=(0, rate.max() * 1.08 or 1))
        axes.yaxis.set_major_locator(round_ticks(3))
        year_axis(axes)
    return grid.figure


@house_style()
def bursts_figure(bursts: pd.DataFrame, first: int, last: int) -> Figure:
    """The strongest bursts in the order of their beginning."""
    shown = through_time(bursts, BURSTS)
    notes = [
        say(
            "A burst is a run of years in which a term is about twice as frequent as overall, or "
            "more."
        ),
        say("Weight: Kleinberg's measure of its strength; heavier bursts are darker."),
    ]
    if len(bursts) > BURSTS:
        part = "Of {count:,} bursts, these are the heaviest to begin in each part of the span."
        notes.append(say(part, count=len(bursts)))
    legend = Legend().add_note(*notes)
    figure = legend.figure(len(shown) * _ROW + 42)
    labels = [shorten(label, legend.width / 3, SMALL) for label in shown["label"]]
    left = MARGIN + 6 + max(text_size(label, SMALL)[0] for label in labels)
    beside = 84 if legend.width - left > 190 else 36  # a narrow page has no column of years
    axes = add_axes(figure, left=left, bottom=legend.height + 18, right=MARGIN + beside, top=22)
    rows = np.arange(len(shown))
    strength = np.sqrt(shown["weight"] / shown["weight"].max())
    colors = [tint(CONTRAST, 0.75 * (1 - share)) for share in strength]
    axes.hlines(rows, first - 0.5, last + 0.5, color=RULE, linewidth=0.4, zorder=1)
    lengths = shown["end"] - shown["start"] + 1
    axes.barh(rows, lengths, 0.58, left=shown["start"] - 0.5, color=colors, zorder=2)
    axes.set(xlim=(first - 0.5, last + 0.5), ylim=(len(shown) - 0.4, -0.6))
    draw_tick_labels(axes, rows.tolist(), labels, size=SMALL)
    axes.spines["left"].set_visible(False)
    year_axis(axes)
    axes.grid(axis="x", color=tint(RULE, 0.5))
    axes.set_axisbelow(True)

    spans = zip(shown["start"], shown["end"], strict=True)
    years = [str(start) if start == end else f"{start}\N{EN DASH}{end}" for start, end in spans]
    weights = [f"{weight:,.1f}" for weight in shown["weight"]]
    columns = [([say("Weight"), *weights], beside, "right"), ([say("Years"), *years], 8, "left")]
    for texts, x, side in columns[: 1 + (beside > 36)]:
        for row, text in enumerate(texts, -1):
            place: dict[str, Any] = {"offset": (x, 0), "transform": axes.get_yaxis_transform()}
            draw_text(axes, 1, row, text, size=SMALL, color=MUTED, ha=side, bold=row < 0, **place)
    return figure


def year_axis(axes: Axes) -> None:
    most = int(np.clip(axes_width(axes) / 24, 2, 10))
    axes.xaxis.set_major_locator(round_ticks(most, integer=True))
    axes.tick_params(color=RULE, labelcolor=MUTED, pad=2)
    for spine in axes.spines.values():
        spine.set_color(RULE)
