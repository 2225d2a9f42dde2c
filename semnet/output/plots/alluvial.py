"""The alluvial diagram (Rosvall and Bergstrom 2010): each period's themes, and shared terms."""

from collections.abc import Mapping
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle

from semnet.layout.glyphs import LINE_HEIGHT, shorten, text_size, wrap
from semnet.layout.palette import INK, PALETTE, RULE, tint
from semnet.messages import say
from semnet.network.graph import Graph
from semnet.output.plots.legend import Legend, Sample, bar_sample
from semnet.output.plots.lettering import draw_text
from semnet.output.plots.look import MARGIN, SMALL, TWO_COLUMNS, house_style, page_width
from semnet.output.plots.multiples import overall_note
from semnet.output.plots.network_legend import rim_key
from semnet.output.plots.style import add_axes, rim_color, rim_style
from semnet.output.plots.words import native_commas

_GAP = 5.0  # the least between two boxes
_MOST_THEMES = 16
_LOWEST_BOX, _USUAL_HEIGHT, _HEAD = 10.5, 400.0, 26.0
_USUAL_PITCH, _LEAST_PITCH, _LEAST_WIDTH_FOR_TERMS = 78.0, 28.0, 44.0
_MOST_TERMS = 4
_EVENTS = {
    "continue": "continues",
    "overlap": "shares a few terms",
    "split": "splits or merges",
    "appear": "appears",
    "vanish": "vanishes",
}


@house_style()
def alluvial_figure(
    networks: Mapping[str, Graph],
    flows: pd.DataFrame,
    overall: pd.DataFrame | None = None,
    aside: str = "",
) -> Figure:
    """`networks` is by period, in order, each `placed_on` a layout with the themes `overall`."""
    boxes = pd.concat(
        graph.communities.head(_MOST_THEMES).assign(period=name, column=column)
        for column, (name, graph) in enumerate(networks.items())
    ).reset_index(drop=True)
    rows = {
        key: row for row, key in enumerate(zip(boxes["period"], boxes["community"], strict=True))
    }
    ends = {
        end: [
            rows.get(key, -1)
            for key in zip(flows[f"{end}_period"], flows[f"{end}_theme"].fillna(0), strict=True)
        ]
        for end in ("from", "to")
    }
    flows = flows.assign(source=ends["from"], target=ends["to"])
    ribbons = flows[(flows["source"] >= 0) & (flows["target"] >= 0)]

    legend = Legend(page_width(max(TWO_COLUMNS, len(networks) * _USUAL_PITCH)))
    # Too many periods for the width go on in further bands, each from the last of the one above.
    across = min(len(networks), int(legend.room // _LEAST_PITCH))
    starts = range(0, max(len(networks) - 1, 1), max(across - 1, 1))
    box_width = min(0.7 * legend.room / across, 118.0)
    has_terms = box_width >= _LEAST_WIDTH_FOR_TERMS or "overall" not in boxes
    box_width = box_width if has_terms else 17.0
    tallest = (_USUAL_HEIGHT if has_terms else 0.6 * _USUAL_HEIGHT) / len(starts)
    unit = min(tallest / boxes.groupby("column")["size"].sum().max(), 8.5)
    boxes["height"] = np.maximum(boxes["size"] * unit, _LOWEST_BOX)
    height = float((boxes["height"] + _GAP).groupby(boxes["column"]).sum().max() - _GAP)
    boxes["top"] = _box_tops(boxes, ribbons, height)

    if overall is not None and not has_terms:
        legend.add_themes(overall, shaped=False)
    legend.add_key(_key(set(flows["event"])), rim_key(boxes, broken_only=True))
    cut = any(len(graph.communities) > _MOST_THEMES for graph in networks.values())
    legend.add_note(
        say("Boxes: each period's themes, as tall as their number of terms."),
        overall_note(boxes),
        say("Ribbons: shared terms. A change is marked only where it is beyond chance."),
        say("Only the {count} largest themes of a period are drawn.", count=_MOST_THEMES)
        if cut
        else "",
        aside,
    )
    band = _HEAD + height + 6
    figure = legend.figure(band * len(starts))
    inset = MARGIN if has_terms else MARGIN + 4
    pitch = (legend.width - 2 * inset - box_width) / max(across - 1, 1)
    for row, start in enumerate(starts):
        below = legend.height + band * (len(starts) - 1 - row)
        axes = add_axes(figure, left=0, bottom=below, right=0, top=band * row)
        axes.set(xlim=(0, legend.width), ylim=(height + 6, -_HEAD))
        axes.set_axis_off()
        boxes["left"] = inset + (boxes["column"] - start) * pitch
        shown = boxes[boxes["column"].between(start, start + across - 1)]
        for name, left in shown.groupby("period")["left"].first().items():
            _draw_period(
                axes, left + box_width / 2, str(name), min(pitch - 3, box_width + 2 * inset)
            )
        within = ribbons["source"].isin(shown.index) & ribbons["target"].isin(shown.index)
        _draw_ribbons(axes, boxes, ribbons[within], unit, box_width)
        for box in shown.to_dict("records"):
            _draw_box(axes, box, box_width, has_terms)
        for event, end, side in (("appear", "target", 0), ("vanish", "source", 1)):
            for at in flows[end][(flows["event"] == event) & flows[end].isin(shown.index)]:
                left, top, tall = boxes.loc[at, ["left", "top", "height"]]
                _mark(axes, left + side * box_width + (6 * side - 2.6), top + tall / 2, event)
    return figure


def _box_tops(boxes: pd.DataFrame, ribbons: pd.DataFrame, height: float) -> np.ndarray:
    """Each box's top. Columns are sorted in turn by where their ribbons lead, so few cross."""
    pull = np.zeros((len(boxes), len(boxes)))
    pull[ribbons["source"], ribbons["target"]] = ribbons["shared"] ** 2
    pull += pull.T
    heights, middle = boxes["height"].to_numpy(), np.zeros(len(boxes))
    columns = list(boxes.groupby("column").indices.values())

    def stack(rows: np.ndarray) -> None:
        gap = min((height - heights[rows].sum()) / max(len(rows) - 1, 1), 3 * _GAP)
        bottoms = np.cumsum(heights[rows] + gap) - gap
        middle[rows] = bottoms - heights[rows] / 2 + (height - bottoms[-1]) / 2

    def ribbon_length() -> float:
        return float((pull * np.abs(middle[:, None] - middle)).sum())

    for rows in columns:
        stack(rows)
    for turn, rows in enumerate(columns[1:] + columns[::-1] + columns):
        # On the first pass, only the columns on the left are in order yet.
        weights = pull[rows] * (np.arange(len(boxes)) < rows[0] if turn < len(columns) - 1 else 1)
        wanted = (weights @ middle + 0.01 * middle[rows]) / (weights.sum(axis=1) + 0.01)
        stack(rows[np.argsort(wanted, kind="stable")])
    for rows in columns * 2:
        for row in rows:
            others = [other for other in rows[np.argsort(middle[rows])] if other != row]
            orders = [np.insert(np.array(others, int), at, row) for at in range(len(rows))]
            lengths = []
            for order in orders:
                stack(order)
                lengths.append(round(ribbon_length(), 6))
            stack(orders[int(np.argmin(lengths))])
    return np.asarray(middle - heights / 2)


def _draw_period(axes: Axes, x: float, name: str, room: float) -> None:
    size = 8.5 if text_size(name, 8.5, bold=True)[0] <= room else SMALL
    if text_size(name, size, bold=True)[0] > room:
        name = name.replace("\N{EN DASH}", "\N{EN DASH}\n").replace("-", "-\n")
    draw_text(axes, x, -5, name, size=size, bold=True, va="bottom")


def _draw_ribbons(
    axes: Axes, boxes: pd.DataFrame, ribbons: pd.DataFrame, unit: float, box_width: float
) -> None:
    ribbons = ribbons.assign(thickness=ribbons["shared"] * unit)
    for end, other in (("source", "target"), ("target", "source")):
        ribbons = ribbons.iloc[np.argsort(boxes["top"].to_numpy()[ribbons[other]], kind="stable")]
        ends, thickness = boxes.loc[ribbons[end]], ribbons.groupby(end)["thickness"]
        spare = ends["height"].to_numpy() - thickness.transform("sum")
        before = thickness.cumsum() - ribbons["thickness"]
        ribbons = ribbons.assign(**{f"{end}_top": ends["top"].to_numpy() + spare / 2 + before})
    along = np.linspace(0, 1, 33)
    eased = along**2 * (3 - 2 * along)
    for ribbon in ribbons.to_dict("records"):
        source, target = boxes.loc[ribbon["source"]], boxes.loc[ribbon["target"]]
        x = np.interp(along, (0, 1), (source["left"] + box_width, target["left"]))
        y = np.interp(eased, (0, 1), (ribbon["source_top"], ribbon["target_top"]))
        axes.fill_between(
            x, y, y + ribbon["thickness"], **_ribbon_style(ribbon["event"], source["color"])
        )


def _ribbon_style(event: str, color: str) -> dict[str, Any]:
    if event == "overlap":
        return {"facecolor": tint(RULE, 0.65), "linewidth": 0, "zorder": 1}
    if event == "continue":
        return {"facecolor": tint(color, 0.38), "edgecolor": "white", "linewidth": 0.3, "zorder": 2}
    return {"facecolor": tint(color, 0.15), "edgecolor": INK, "linewidth": 0.6, "zorder": 3}


def _draw_box(axes: Axes, box: dict[Any, Any], width: float, has_terms: bool) -> None:
    shape = Rectangle(
        (box["left"], box["top"]),
        width,
        box["height"],
        facecolor=tint(box["color"], 0.45),
        edgecolor=rim_color(box["color"]),
        linestyle=rim_style(box["verdict"]),
        linewidth=0.6,
        zorder=4,
    )
    axes.add_artist(shape)
    number, left, y = box.get("overall", ""), box["left"], box["top"] + box["height"] / 2
    indent = width if not has_terms else text_size(number, SMALL, bold=True)[0] + 4 * bool(number)
    draw_text(axes, left + indent / 2, y, number, size=SMALL, bold=True)
    if not has_terms:
        return
    room, most = width - indent - 3, max(int((box["height"] - 1) // (SMALL * LINE_HEIGHT)), 1)
    lines: list[str] = []
    for term in str(box["label"]).split(", ")[:_MOST_TERMS]:
        longer = f"{lines[-1]}, {term}" if lines else ""
        if longer and text_size(native_commas(longer), SMALL)[0] <= room - 2:
            lines[-1] = longer
        elif len(lines) < most:
            lines += wrap(term, room, SMALL, lines=min(3, most - len(lines))).split("\n")
        else:
            break
    text = "\n".join(shorten(native_commas(line), room, SMALL) for line in lines)
    draw_text(axes, left + (indent + width - 1) / 2, y, text, size=SMALL)


def _mark(axes: Axes, x: float, y: float, event: str) -> None:
    marker = ">" if event == "appear" else "X"
    axes.plot([x], [y], marker=marker, ms=5.5, color=INK, mec="white", mew=0.3, zorder=6)


def _key(events: set[str]) -> list[Sample]:
    if events & {"merge", "split and merge"}:
        events = events | {"split"}
    return [
        Sample(say(meaning), partial(_mark, event=event), 6)
        if event in ("appear", "vanish")
        else bar_sample(say(meaning), _ribbon_style(event, PALETTE[0]))
        for event, meaning in _EVENTS.items()
        if event in events
    ]
