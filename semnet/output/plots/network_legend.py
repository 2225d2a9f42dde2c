"""The legend of the network picture: its themes, its colour scale, and the key to its marks."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np
import pandas as pd
from matplotlib import colormaps

from semnet.layout.palette import MUTED, NEUTRAL, rim_dashes, tint
from semnet.layout.picture import SHARED
from semnet.layout.routes import MAX_EDGES, edge_widths
from semnet.layout.sizes import (
    area_origin,
    color_column,
    extent_column,
    field_means,
    numeric_column,
)
from semnet.messages import option, say
from semnet.network.graph import COPIES, Graph, stability_text
from semnet.output.plots.legend import Legend, Sample, line_sample, shape_sample
from semnet.output.plots.look import (
    figure_options,
)
from semnet.output.plots.style import (
    rim_style,
    round_ticks,
)
from semnet.output.plots.words import (
    column_heading,
    column_name,
    font_advice,
    measure_name,
    rounded,
    stress_note,
    themeless_name,
)

_LARGEST_SAMPLE = 10.0  # a radius, in points
_VERDICTS = {
    "solid": "solid: it holds",
    "tentative": "tentative: it holds in part",
    "unstable": "unstable: it may be chance",
    COPIES: "near-duplicates: a few almost identical records",
}


@dataclass(frozen=True)
class ColorScale:
    """Colours for the values from `low` to `high`; those beyond take the colour of their end."""

    column: str
    low: float
    high: float

    @classmethod
    def of(cls, nodes: pd.DataFrame, column: str) -> Self:
        """Over the middle 90% of the values, so that one far term doesn't flatten the rest."""
        column = color_column(nodes, column)
        values = numeric_column(nodes, column, option("color_by"))
        low, high = np.nanquantile(values, [0.05, 0.95])
        if low == high:
            low, high = np.nanmin(values), np.nanmax(values)
        least = 0.2 if column == "mean_year" or low == high else 0
        widening = max(0.0, least - (high - low)) / 2
        return cls(column, low - widening, high + widening)

    def colors(self, values: Any) -> list[str]:
        """Light enough to carry a dark label. A missing value is grey, or white among greys."""
        shares = np.clip((np.asarray(values, float) - self.low) / (self.high - self.low), 0, 1)
        if figure_options().greyscale:
            ramp, whitening, missing = colormaps["gray"](0.92 - 0.38 * shares), 0.0, "#ffffff"
        else:
            ramp, whitening, missing = colormaps["viridis"](0.22 + 0.78 * shares), 0.32, NEUTRAL
        pairs = zip(shares, ramp, strict=True)
        return [missing if np.isnan(share) else tint(color, whitening) for share, color in pairs]

    def ticks(self) -> dict[float, str]:
        locator = round_ticks(5)
        ticks = np.asarray(locator.tick_values(self.low, self.high))
        decimals = max(0, int(np.ceil(-np.log10(ticks[1] - ticks[0]) - 1e-6)))
        within = ticks[(ticks >= self.low) & (ticks <= self.high)]
        return {tick: f"{tick + 0:.{decimals}f}" for tick in within}


def network_legend(graph: Graph, unit: float, scale: ColorScale | None) -> Legend:
    """For the graph as it is drawn, at `unit` points to a unit of the picture."""
    legend, nodes = Legend(), graph.nodes
    if scale:
        title = say("Colour: {column}", column=column_name(scale.column))
        span = scale.high - scale.low
        ticks = {(tick - scale.low) / span: text for tick, text in scale.ticks().items()}
        legend.add_scale(title, scale.colors(np.linspace(scale.low, scale.high, 55)), ticks)
    if len(graph.communities):
        remarks = _theme_columns(graph.communities, scale)
        legend.add_themes(graph.communities, remarks, colored=not scale, shaped=not scale)
    others = []
    if scale and nodes[scale.column].isna().any():
        others.append(shape_sample(say("no value"), 4, scale.colors([np.nan])[0], rim=MUTED))
    has_outlines = graph.stress is None
    if (nodes["community"] == SHARED).any() and (has_outlines or not scale):
        name = themeless_name(graph)
        outside = Sample(say("Outside the outlines: {terms}", terms=name))
        others.append(outside if scale else shape_sample(name, 4, NEUTRAL))
    rims = rim_key(graph.communities) if has_outlines else []
    legend.add_key(_area_key(graph, unit), _width_key(graph, unit), others, rims)
    return legend.add_note(*_notes(graph))


def _theme_columns(themes: pd.DataFrame, scale: ColorScale | None) -> dict[str, list[str]]:
    def cells(column: str, form: str) -> list[str]:
        return [format(value, form) if pd.notna(value) else "" for value in themes[column]]

    remarks = {}
    if (extent := extent_column(themes)) != "size":
        remarks[say("Passages" if extent == "passages" else "Docs")] = cells(extent, ",.0f")
    if scale and scale.column in {"mean_year", "citations"} & set(themes.columns):
        remarks[column_heading(scale.column)] = cells(scale.column, ".1f")
    elif scale and scale.column in field_means(themes):
        # Enough places to tell a hundredth of the scale.
        places = max(0, 1 - int(np.floor(np.log10(scale.high - scale.low))))
        remarks[say("Mean")] = cells(scale.column, f",.{places}f")
    elif _verdicts(themes):
        remarks[say("Stability")] = [
            f"{say(verdict)} {stability_text(stability) if pd.notna(stability) else ''}".strip()
            for verdict, stability in zip(
                themes["verdict"].fillna(""), themes["stability"], strict=True
            )
        ]
    return remarks


def _verdicts(themes: pd.DataFrame) -> list[str]:
    given = {word for word in themes.get("verdict", ()) if isinstance(word, str) and word}
    return [word for word in _VERDICTS if word in given] + sorted(given - _VERDICTS.keys())


def rim_key(themes: pd.DataFrame, *, broken_only: bool = False) -> list[Sample]:
    """The key to the line styles of these themes' outlines."""
    samples = [
        line_sample(_meaning(word), 0.7, rim_style(word))
        for word in _verdicts(themes)
        if rim_dashes(word) or not broken_only
    ]
    return [Sample(say("Outline: stability")), *samples] if samples else []


def _meaning(verdict: str) -> str:
    return say(_VERDICTS.get(verdict, verdict))


def _area_key(graph: Graph, unit: float) -> list[Sample]:
    values = graph.nodes[graph.sized_by].to_numpy(float, na_value=np.nan)
    origin, top = area_origin(values, graph.sized_by), int(np.nanargmax(values))
    if values[top] == origin:
        return []
    per_area = (values[top] - origin) / (graph.nodes["size"].iloc[top] * unit) ** 2
    largest = _round_down(min(values[top] - origin, per_area * _LARGEST_SAMPLE**2))
    whole = not origin and (values % 1 == 0).all()
    samples = [Sample(say("Area: {column}", column=column_name(graph.sized_by)))]
    for value in dict.fromkeys([np.ceil(largest / 4) if whole else largest / 4, largest]):
        text = f"{origin + value:.1f}" if graph.sized_by == "mean_year" else rounded(origin + value)
        samples.append(shape_sample(text, np.sqrt(value / per_area), NEUTRAL))
    return samples


def _width_key(graph: Graph, unit: float) -> list[Sample]:
    weights = graph.edges["weight"].to_numpy(float)
    if not len(weights):
        return []
    widths, ends = edge_widths(weights), dict.fromkeys([weights.argmin(), weights.argmax()])
    title = Sample(say("Width: {measure}", measure=measure_name(graph.measure)))
    return [title, *(line_sample(rounded(weights[row]), widths[row] * unit) for row in ends)]


def _notes(graph: Graph) -> list[str]:
    """What the picture leaves out."""
    nodes, notes = graph.nodes, []
    labelled = nodes["font_size"] > 0
    if graph.stress is not None:
        notes.append(stress_note(graph.stress))
    if not labelled.all():
        notes.append(
            say(
                "{some} leading terms of {all:,} are labelled.", some=labelled.sum(), all=len(nodes)
            )
        )
    if (count := len(graph.edges)) > MAX_EDGES:
        notes.append(
            say("The {some:,} strongest links of {all:,} are drawn.", some=MAX_EDGES, all=count)
        )
    if graph.directed and graph.measure != "weight":  # a user's own arrows may mean anything
        notes.append(say("An arrow points from the earlier word to the later."))
    return [*notes, font_advice(nodes["label"][labelled])]


def _round_down(value: float) -> float:
    """The largest of 1, 2, 4 and 8 times a power of ten that is not above the value."""
    power = 10 ** np.floor(np.log10(value))
    return float(power * max(step for step in (1, 2, 4, 8) if step == 1 or step * power <= value))
