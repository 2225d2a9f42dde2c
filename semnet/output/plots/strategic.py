"""The strategic diagram (Callon, Courtial and Laville 1991): themes by centrality and density."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from semnet.layout.glyphs import shorten, text_size
from semnet.layout.palette import INK, MUTED, RULE, rim_dashes, shade, tint
from semnet.layout.sizes import MAX_LISTED, extent_column
from semnet.messages import say
from semnet.network.graph import Graph
from semnet.output.plots.legend import Legend
from semnet.output.plots.lettering import draw_text
from semnet.output.plots.look import MARGIN, SMALL, figure_options, house_style, page_width
from semnet.output.plots.network_legend import rim_key
from semnet.output.plots.style import (
    add_axes,
    axes_width,
    draw_axis_title,
    marks_of,
    place_labels,
    rim_color,
    rim_style,
    round_ticks,
)
from semnet.output.plots.words import leading_terms, native_commas
from semnet.themes.strategic import CERTAIN

_NARROW = 300.0
_AREAS = {
    "passages": "Area: number of passages.",
    "documents": "Area: number of documents.",
    "size": "Area: number of terms.",
}
_QUADRANTS = (
    (1, 1, "Motor themes", "Motor"),
    (0, 1, "Niche themes", "Niche"),
    (0, 0, "Emerging or declining", "Emerging or\ndeclining"),
    (1, 0, "Basic themes", "Basic"),
)


@house_style()
def strategic_figure(graph: Graph) -> Figure:
    """The strategic diagram of an arranged graph."""
    themes, width, legend = graph.communities, page_width(), Legend()
    narrow = width - 50 < _NARROW
    if narrow or len(themes) > 15:  # then some names are short or missing in the diagram
        legend.add_themes(themes, shaped=False)
    legend.add_key(rim_key(themes, broken_only=True))
    legend.add_note(*strategic_notes(themes, narrow), say("The quadrants meet at the medians."))
    figure = legend.figure(width * (1 if narrow else 0.76 if len(themes) <= 15 else 0.9))
    axes = add_axes(figure, left=42, bottom=legend.height + 30, right=MARGIN, top=MARGIN)
    draw_strategic(axes, graph)
    return figure


def strategic_notes(themes: pd.DataFrame, narrow: bool) -> list[str]:
    axes = say("Centrality: ties to other themes. Density: ties within the theme.")
    area = say(_AREAS[extent_column(themes)])
    notes = [axes, area] if narrow else [area]
    if _has_certainty(themes):
        shares = say("Percentages: how often resamples put a theme in its quadrant.")
        notes += [shares] * (not narrow) + [say("A ? marks an uncertain quadrant.")]
    return notes


def _has_certainty(themes: pd.DataFrame) -> bool:
    return "quadrant_certainty" in themes and bool(themes["quadrant_certainty"].notna().all())


def draw_strategic(axes: Axes, graph: Graph) -> None:
    """Draw the diagram on axes whose position is final. Small axes get shorter names.

    A column `overall` of the communities stands in for their numbers.
    """
    themes = graph.communities
    if themes.empty:
        axes.set_axis_off()
        return
    x, y = (themes[name].fillna(0).to_numpy(float) for name in ("centrality", "density"))
    width = axes_width(axes)
    small = width < _NARROW
    size = SMALL if small else 7.5
    across = say("Centrality") if small else say("Centrality: ties to other themes")
    _scale(axes, "x", x, across, small)
    _scale(axes, "y", y, say("Density") if small else say("Density: ties within the theme"), small)
    _draw_quadrants(axes, float(np.median(x)), float(np.median(y)), size, small)

    amounts = themes[extent_column(themes)].fillna(0).to_numpy(float)
    largest = max(width / 26, 10) * min(1, (12 / len(themes)) ** 0.35)
    radii = np.maximum(largest * np.sqrt(amounts / amounts.max()), 1.5)
    verdicts = list(themes.get("verdict", [""] * len(themes)))
    colors = themes["color"].tolist()
    if figure_options().greyscale:
        colors = ["#d2d2d2"] * len(themes) if "overall" in themes else marks_of(themes)["color"]
    paling = [0.5 if rim_dashes(word) and word != "tentative" else 0.1 for word in verdicts]
    bubbles = np.argsort(-radii, kind="stable")  # so that a small one is never hidden
    fills = np.array([tint(color, amount) for color, amount in zip(colors, paling, strict=True)])
    axes.scatter(
        x[bubbles],
        y[bubbles],
        s=(2 * radii[bubbles]) ** 2,
        facecolors=fills[bubbles],
        edgecolors=[rim_color(list(colors)[row]) for row in bubbles],
        linestyles=[rim_style(verdicts[row]) for row in bubbles],
        linewidths=0.7,
        zorder=3,
    )
    named = themes.head(MAX_LISTED)
    numbers = [str(number) for number in named.get("overall", named["community"])]
    marked = _number_bubbles(axes, x, y, radii, numbers, size)
    terms_shown, room = (1 if small or len(themes) > 20 else 3), min(width / size / 2.5, 17)
    # These invisible marks keep a number on the left of a right-to-left name.
    names = [
        ("" if inside or not number else f"\u200e{number} \u2068") + _name(label, terms_shown, room)
        for number, label, inside in zip(numbers, named["label"], marked, strict=True)
    ]
    if _has_certainty(themes):
        sure = named["quadrant_certainty"]
        marks = [("" if small else f" {share:.0%}") + " ?" * (share < CERTAIN) for share in sure]
        names = [name + mark for name, mark in zip(names, marks, strict=True)]
    placed = place_labels(axes, x, y, names, size=size, radius=radii, reach=width / 4)
    # A theme with no room for its name may still have room for its number.
    rest = ["" if marked[row] or placed[row] else number for row, number in enumerate(numbers)]
    place_labels(axes, x, y, rest, size=size, radius=radii, reach=width / 4)


def _number_bubbles(
    axes: Axes, x: np.ndarray, y: np.ndarray, radii: np.ndarray, numbers: list[str], size: float
) -> list[bool]:
    """Write its number in each bubble that has room for it to itself, and say which those are."""
    points = axes.transData.transform(np.column_stack([x, y])) * 72 / axes.figure.dpi
    marked = []
    for row, number in enumerate(numbers):
        distances = np.delete(np.linalg.norm(points - points[row], axis=1), row)
        fits = (
            radii[row] > 0.4 * size * (1 + 0.7 * len(number))
            and distances.min(initial=np.inf) > 1.6 * size
        )
        if fits:
            draw_text(axes, x[row], y[row], number, size=SMALL, bold=True)
        marked.append(bool(fits))
    return marked


def _name(label: str, terms: int, width: float) -> str:
    """The theme's leading terms, on up to two lines of `width` em."""
    name = leading_terms(label, terms)
    if text_size(name)[0] > width * 0.85:
        name = ",\n".join(shorten(term, width) for term in name.split(", ")[: min(terms, 2)])
    return native_commas(name)


def _scale(axes: Axes, name: str, values: np.ndarray, title: str, small: bool) -> None:
    """Set up one axis. It is linear, unless a far theme would press the others into a line."""
    axis = axes.xaxis if name == "x" else axes.yaxis
    skewed = values.max() > 5 * np.median(values) > 0
    if skewed and values.min() > 0:
        getattr(axes, f"set_{name}scale")("log")
        title = say("{axis} (log scale)", axis=title)
    elif skewed:
        getattr(axes, f"set_{name}scale")("function", functions=(_root, lambda at: at * abs(at)))
        title = say("{axis} (root scale)", axis=title)
    scale = axis.get_transform()
    start, end = _limits(scale.transform(values), 0.3 if small and name == "y" else 0.16)
    low, high = scale.inverted().transform(np.array([start, end]))
    axes.set(**{f"{name}lim": (low, high)})

    most = 4 if small else 7
    if skewed:
        powers = 10.0 ** np.arange(np.floor(np.log10(high)) - 8, np.log10(high))
        options = np.append([] if low > 0 else [0], np.outer(powers, [1, 2, 5]))
    else:
        options = np.asarray(round_ticks(most).tick_values(low, high))
    ticks: list[float] = []
    for tick in options[(options >= max(low, 0)) & (options <= high)]:
        if not ticks or np.ptp(scale.transform([ticks[-1], tick])) > (end - start) / (2 * most):
            ticks.append(tick)
    axis.set_ticks(ticks, [f"{tick + 0:g}" for tick in ticks])
    axis.set_ticks([], minor=True)
    axis.set_tick_params(labelsize=SMALL, color=RULE, labelcolor=MUTED, pad=2)
    widest = max((text_size(f"{tick:g}", SMALL)[0] for tick in ticks), default=0) / 0.9
    away = 20 if name == "x" else min(widest + 14, axes.bbox.x0 * 72 / axes.figure.dpi - 6)
    draw_axis_title(axes, name, title, away, size=SMALL if small else 8, color=INK)


def _root(values: np.ndarray) -> np.ndarray:
    return np.asarray(np.sign(values) * np.sqrt(np.abs(values)))


def _limits(values: np.ndarray, below: float) -> tuple[float, float]:
    """Room for bubbles, and for both sides of the median even where most values are equal."""
    middle = float(np.median(values))
    span = float(np.ptp(values)) or abs(middle) or 1.0
    low = min(values.min() - below * span, middle - 0.4 * span)
    return low, max(values.max() + 0.16 * span, middle + 0.4 * span)


def _draw_quadrants(axes: Axes, x: float, y: float, size: float, small: bool) -> None:
    axes.axvline(x, color=shade(RULE, 0.12), linewidth=0.6, zorder=1)
    axes.axhline(y, color=shade(RULE, 0.12), linewidth=0.6, zorder=1)
    for right, top, name, short_name in _QUADRANTS:
        draw_text(
            axes,
            right,
            top,
            say(short_name if small else name),
            size=size,
            color=MUTED,
            bold=not small,
            ha="right" if right else "left",
            va="top" if top else "bottom",
            offset=(-5 if right else 5, -4 if top else 4),
            transform=axes.transAxes,
        )
    for spine in axes.spines.values():
        spine.set(visible=True, color=RULE)
