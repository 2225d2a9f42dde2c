"""The network and its evidence as JSON for the page's script."""

import json
import math
import re
from functools import cache
from itertools import accumulate
from typing import Any

import numpy as np
import pandas as pd

from semnet.layout.outlines import theme_outlines
from semnet.layout.palette import SHAPES, rim_dashes, shade, theme_marks
from semnet.layout.routes import route_edges
from semnet.layout.sizes import as_points, field_means, node_label
from semnet.messages import for_scripts, say
from semnet.network.graph import Graph, stability_text
from semnet.options.network import MEASURES
from semnet.output.plots.words import column_heading, column_name, themeless_name
from semnet.output.report.content import Profile, Report
from semnet.output.report.markup import Html, printable
from semnet.results.evidence import Evidence, Passage
from semnet.study.facts import theme_name
from semnet.text.folding import simplify

_FIRST, _LAST = "\u4e00", "\u9fff"


@cache
def _traditional() -> dict[str, str]:
    # The spaces keep neighbours from being read as a word.
    characters = " ".join(map(chr, range(ord(_FIRST), ord(_LAST) + 1)))
    pairs = zip(characters[::2], simplify([characters])[0][::2], strict=True)
    # These two are simplified or not by their context, which a search may leave out.
    return {old: new for old, new in pairs if old != new} | {"乾": "干", "著": "着"}


def simplified_as(labels: str) -> dict[str, str]:
    """Each traditional character that is in the labels, or whose simplified form is."""
    if not (present := set(re.findall(f"[{_FIRST}-{_LAST}]", labels))):
        return {}
    wanted = {_traditional().get(character, character) for character in present}
    return {old: new for old, new in _traditional().items() if new in wanted}


_NODE_NUMBERS = (
    *("x", "y", "size", "font_size", "community", "frequency", "documents", "stability"),
    *("rank", "rank_low", "rank_high", "mean_year", "citations"),
)
_THEME_NUMBERS = (
    *("community", "documents", "passages", "share", "chance", "mean_year", "citations"),
)
_EDGE_NUMBERS = ("weight", "count", "expected", "support")


class _Excerpts:
    """Keeps each passage once, since one sentence is often the evidence for many links."""

    def __init__(self, wanted: bool) -> None:
        self.wanted = wanted
        self.texts: dict[tuple[str, str, str], int] = {}

    def add(self, evidence: Evidence | None) -> list[Any] | None:
        if evidence is None or not self.wanted:
            return None
        return [int(evidence.total), [self._passage(passage) for passage in evidence.passages]]

    def _passage(self, passage: Passage) -> list[Any]:
        key = (passage.document, passage.text, passage.origin)
        return [self.texts.setdefault(key, len(self.texts)), _utf16_marks(passage)]


def _utf16_marks(passage: Passage) -> list[list[int]]:
    """Marks in order and not overlapping, counted as JavaScript counts."""
    merged: list[list[int]] = []
    length = len(passage.text)
    for start, end in sorted(passage.marks):
        end = min(end, length)
        if merged and start < merged[-1][1]:
            merged[-1][1] = max(merged[-1][1], end)
        elif start < end:
            merged.append([start, end])
    if len(passage.text.encode("utf-16-le", "surrogatepass")) == 2 * length:
        return merged
    offsets = [0, *accumulate(1 + (letter > "\uffff") for letter in passage.text)]
    return [[offsets[start], offsets[end]] for start, end in merged]


def _number(value: float) -> float | None:
    if not math.isfinite(value):
        return None
    return int(value) if value.is_integer() else float(f"{value:.6g}")


def _numbers(frame: pd.DataFrame, names: tuple[str, ...]) -> dict[str, list[Any]]:
    def column(name: str) -> list[float | None]:
        return list(map(_number, frame[name].to_numpy(float, na_value=np.nan).tolist()))

    return {name: column(name) if name in frame else [None] * len(frame) for name in names}


def _field_mean(frame: pd.DataFrame, graph: Graph) -> dict[str, list[Any]]:
    names = field_means(graph.communities)
    return {"mean": _numbers(frame, (names[0],))[names[0]]} if names else {}


def _texts(frame: pd.DataFrame, *names: str) -> dict[str, list[str]]:
    return {name: [printable(str(value)) for value in frame[name].tolist()] for name in names}


def _points(places: np.ndarray) -> list[Any]:
    return list(as_points(places).round(2).tolist())


def _lines(label: str, font_size: float) -> list[str]:
    """Wrapping shapes the text, which the thousands of short labels in a crowd can do without."""
    return printable(node_label(label) if font_size or len(label) > 20 else label).split("\n")


def _themes(graph: Graph) -> dict[str, list[Any]]:
    themes = graph.communities.fillna({"verdict": ""})
    outlines = theme_outlines(graph.nodes) if graph.stress is None else {}
    drawn = [outlines.get(number, (np.empty(0), None)) for number in themes["community"]]
    return {
        **_texts(themes.assign(label=themes["label"].map(theme_name)), "label", "color", "verdict"),
        **_numbers(themes, _THEME_NUMBERS),
        **_field_mean(themes, graph),
        **(_texts(themes, "subtheme") if "subtheme" in themes else {}),
        "stability": [stability_text(value) for value in themes["stability"]],
        "shade": [shade(color, 0.16) for color in themes["color"]],
        "dashes": [rim_dashes(verdict) for verdict in themes["verdict"]],
        "shape": [_points(SHAPES[shape]) for shape in theme_marks(themes)["shape"]],
        "rim": [_points(rim) for rim, _ in drawn],
        "badge": [None if badge is None else _points(np.array(badge)) for _, badge in drawn],
    }


def _script_words() -> dict[str, str]:
    return for_scripts("output/report")


def _profile(profile: Profile | None) -> dict[str, Any] | None:
    if profile is None:
        return None
    remarks, chart = list(map(printable, profile.remarks)), profile.chart
    if chart is None:
        return {"remarks": remarks}
    return {
        "remarks": remarks,
        "title": chart.title,
        "labels": [printable(one) if isinstance(one, str) else one for one in chart.labels],
        "values": [_number(float(f"{value:.3g}")) for value in chart.values],
        "marked": [at for at, is_marked in enumerate(chart.marked) if is_marked],
        "key": chart.key,
    }


def network_data(graph: Graph, noun: str = "document") -> dict[str, Any]:
    """What `mountNetwork` takes, without evidence. `noun` is what a document is called.

    Tables go by column. Nothing is keyed by a term, so a term can be `__proto__`.
    """
    nodes, routes = graph.nodes, route_edges(graph)
    measure = MEASURES[graph.measure].full_name if graph.measure in MEASURES else graph.measure
    return {
        "directed": bool(graph.directed),
        "words": _script_words(),
        "simplified": simplified_as("".join(nodes["label"])),
        "measure": say(measure),
        "sizedBy": column_name(graph.sized_by),
        "meanName": "".join(map(column_heading, field_means(graph.communities))),
        "themeless": themeless_name(graph),
        "documentNoun": noun,
        "nodes": {
            **_texts(nodes, "id", "label", "color"),
            **_numbers(nodes, _NODE_NUMBERS),
            **_field_mean(nodes, graph),
            "lines": list(map(_lines, nodes["label"], nodes["font_size"])),
        },
        "edges": {
            "source": routes.links[:, 0].tolist(),
            "target": routes.links[:, 1].tolist(),
            **_numbers(graph.edges, _EDGE_NUMBERS),
            "inside": routes.inside.astype(int).tolist(),
            "bend": routes.bends.tolist(),
            "width": routes.widths.round(2).tolist(),
            "opacity": routes.opacities.round(2).tolist(),
        },
        "themes": _themes(graph),
    }


def network_json(report: Report) -> Html:
    """The report's network with its evidence, as text that can stand in a script element."""
    graph, excerpts = report.graph, _Excerpts(report.options.excerpts)

    def pair_evidence(pair: tuple[str, str]) -> Evidence | None:
        found = report.edge_evidence.get(pair)
        return found if found or graph.directed else report.edge_evidence.get((pair[1], pair[0]))

    data = network_data(graph, report.facts.noun)
    pairs = zip(graph.edges["source"], graph.edges["target"], strict=True)
    others = report.other_terms
    data["others"] = _texts(
        pd.DataFrame({"id": [*others], "label": [*others.values()]}), "id", "label"
    )
    data["simplified"] |= simplified_as("".join(others.values()))
    for table, terms in (("nodes", graph.nodes["id"].tolist()), ("others", others)):
        data[table]["evidence"] = [excerpts.add(report.node_evidence.get(term)) for term in terms]
        data[table]["profile"] = [_profile(report.term_profiles.get(term)) for term in terms]
    data["edges"]["evidence"] = [excerpts.add(pair_evidence(pair)) for pair in pairs]
    themes = graph.communities["community"]
    data["themes"]["profile"] = [_profile(report.theme_profiles.get(theme)) for theme in themes]
    maps = {at: network_data(one, report.facts.noun) for at, one in report.theme_maps.items()}
    data["themes"]["map"] = [maps[at] | {"words": None} if at in maps else None for at in themes]
    data["excerpts"] = report.options.excerpts
    items = report.facts.items
    data["hasText"] = items is not None
    data["ofKeywords"] = bool(items and not items.in_sentences)
    data["linksByWorks"] = bool(items and not items.links_within_documents)
    data["texts"] = [list(map(printable, parts)) for parts in excerpts.texts]
    text = json.dumps(data, ensure_ascii=False, separators=(",", ":"), allow_nan=False)
    # Without "<", nothing in the data can end its script element or open a comment.
    return Html(text.replace("<", "\\u003c"))
