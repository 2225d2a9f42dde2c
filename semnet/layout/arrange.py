"""Give a graph its look: the place, size, colour and label size of every node.

Every view of a network draws from these columns, by the same rules:

- The picture is about `WIDTH` (1000) units wide and centred on 0, with y upwards.
- A node is a circle of radius `size`, filled with `color`. Its area follows `size_by`.
- Its label is centred on it, both ways, in dark ink at `font_size` units to the em. A
  `font_size` of 0 means that the node is too minor to be labelled in a crowded picture.
- The label's text is `node_label(label)`: up to three centred lines, 1.15 em apart, joined by
  newlines. In a font no wider than DejaVu Sans Condensed (or Arial), no two labels overlap.
- Edges follow `routes.route_edges`, and the themes' backgrounds `outlines.theme_outlines`.
  A graph with a `stress` has no backgrounds, since its themes may mingle.
"""

from collections.abc import Callable
from dataclasses import replace

import numpy as np
import pandas as pd

from semnet.layout import scaling
from semnet.layout.forces import sum_by_node
from semnet.layout.palette import NEUTRAL, community_colors
from semnet.layout.picture import SHARED, Picture, Place
from semnet.layout.placement import Sheet, place_nodes
from semnet.layout.routes import edge_strengths, link_numbers
from semnet.layout.sizes import WIDTH, dimensions
from semnet.layout.spacing import Boxes, separate
from semnet.layout.steady import Previous, place_like, remove_overlaps
from semnet.network.graph import Graph
from semnet.options.running import LayoutOptions

LOOK = ["x", "y", "size", "color", "font_size"]
"""The columns that `arrange` gives to nodes."""
_LEAST_KEPT = 0.4  # of the nodes, for a picture to be worth keeping


def arrange(
    graph: Graph,
    options: LayoutOptions,
    seed: int,
    like: Picture | None = None,
    *,
    afresh: bool = False,
    dissimilarity: Callable[[Graph], np.ndarray] | None = None,
) -> Graph:
    """The graph with x, y, size, color and font_size for nodes, and color for communities.

    With `like`, nodes and themes keep that picture's places and colours where they can, and its
    pinned nodes are marked in a column `pinned`. `afresh` keeps only the colours and the pins.
    The layout mds always does so, and needs the `dissimilarity` of every two nodes.
    """
    nodes = graph.nodes.drop(columns="pinned", errors="ignore")
    radii, fonts, boxes, height = dimensions(nodes, options.size_by)
    sheet = sheet_of(graph, (boxes[:, 0] + 1j * boxes[:, 1]) / 2, fonts > 0, height)
    like = like or Picture((), ())
    old = pd.DataFrame(like.places, columns=Place._fields).drop_duplicates("id").set_index("id")
    old = old.reindex(nodes["id"]).astype(float)
    known = old["x"].notna().to_numpy()
    pinned = known & nodes["id"].isin(like.pinned).to_numpy()
    previous = Previous((old["x"] + 1j * old["y"]).to_numpy(), old["theme"].to_numpy(), pinned)

    stress = None
    if options.layout == "mds":
        assert dissimilarity is not None
        scaling.check_size(len(nodes))
        unlike = dissimilarity(graph)
        positions, scale = _on_page(scaling.scaled(unlike, seed), sheet)
        if pinned.any():
            positions = _apart(np.where(pinned, previous.places, positions), sheet, scale, pinned)
        stress = round(scaling.stress(positions.round(2), unlike), 4)
    elif afresh or known.sum() <= _LEAST_KEPT * min(len(nodes), len(like.places)):
        positions, scale = _fitted(place_nodes(sheet, options.layout, seed), sheet.half)
        if pinned.any():
            positions = np.where(pinned, previous.places, positions)
            positions = remove_overlaps(replace(sheet, half=sheet.half * scale), positions, pinned)
    elif len(like.places) == len(nodes) and (
        scale := _reusable_scale(sheet, previous, old, radii, nodes)
    ):
        positions = previous.places
        if ((old["font_size"] > 0) == sheet.labelled).all():
            radii, fonts, scale = old["size"].to_numpy(), old["font_size"].to_numpy(), 1.0
    else:
        # Fonts that had to shrink grow back slowly, so that no node moves far.
        shrunk = (old["font_size"] / np.where(fonts > 0, fonts, np.nan)).where(lambda at: at > 0)
        scale = float(np.clip(1.01 * shrunk.median(), 0.9, 1)) if shrunk.notna().any() else 1.0
        positions = place_like(replace(sheet, half=sheet.half * scale), previous)

    nodes = nodes.assign(x=positions.real.round(2) + 0.0, y=positions.imag.round(2) + 0.0)
    colors = _theme_colors(graph, positions, like)
    nodes = nodes.assign(
        size=(radii * scale).round(2),
        color=nodes["community"].map(colors),
        font_size=(fonts * scale).round(2),
        **({"pinned": pinned} if pinned.any() else {}),
    )
    themes = graph.communities.assign(color=graph.communities["community"].map(colors))
    graph = replace(graph, nodes=nodes, communities=themes, sized_by=options.size_by)
    return _with_stress(graph, stress)


def _with_stress(graph: Graph, stress: float | None) -> Graph:
    if stress is None:
        return graph
    return replace(graph, statistics=graph.statistics | {"stress": stress})


def sheet_of(graph: Graph, half: np.ndarray, labelled: np.ndarray, height: float) -> Sheet:
    """The graph's nodes, with boxes of these half sizes, on a page of this height."""
    communities, links = graph.nodes["community"], link_numbers(graph)
    # In the middle, nodes without a link would look central.
    has_shared = (communities.to_numpy()[links] == SHARED).any()
    return Sheet(
        links,
        0.4 + edge_strengths(graph.edges["weight"].to_numpy(float)),
        np.unique(communities, return_inverse=True)[1],
        half,
        labelled,
        page=complex(WIDTH + 30, height + 30),
        gap=float(np.clip(150 / np.sqrt(communities.nunique()), 24, 50)),
        has_centre=bool(has_shared) and communities.nunique() > 2,
    )


def _on_page(places: np.ndarray, sheet: Sheet) -> tuple[np.ndarray, float]:
    """As `_fitted`, stretched alike in all directions and moved only to clear their labels."""
    page = np.sqrt(sheet.page.real * sheet.page.imag)
    places = places * 0.92 * page / (max(np.ptp(places.real), np.ptp(places.imag)) or 1)
    return _fitted(_apart(places, sheet, 1.0, np.zeros(len(places), bool)), sheet.half)


def _apart(places: np.ndarray, sheet: Sheet, scale: float, pinned: np.ndarray) -> np.ndarray:
    rows, places = sheet.kept_apart, places.copy()
    one_cell = np.zeros(rows.sum(), int)
    places[rows] = separate(places[rows], sheet.half[rows] * scale, one_cell, 0, pinned[rows])
    return places


def _fitted(positions: np.ndarray, half: np.ndarray) -> tuple[np.ndarray, float]:
    """The positions centred and no wider than the page, and the scale that this took."""
    lows, highs = positions - half, positions + half
    low = complex(lows.real.min(), lows.imag.min())
    high = complex(highs.real.max(), highs.imag.max())
    scale = min(1.0, WIDTH / (high - low).real)
    return (positions - (low + high) / 2) * scale, scale


def _reusable_scale(
    sheet: Sheet, previous: Previous, old: pd.DataFrame, radii: np.ndarray, nodes: pd.DataFrame
) -> float:
    """The scale of the old picture if it still serves as it is, and otherwise 0."""
    new, former = nodes["community"].to_numpy(), previous.themes
    if np.isnan(former).any() or ((new == SHARED) != (former == SHARED)).any():
        return 0.0
    if not len(set(zip(new, former, strict=True))) == len(set(new)) == len(set(former)):
        return 0.0
    sizes = old["size"].to_numpy()
    scale = float(sizes.sum() / radii.sum()) or 1.0
    if sizes.any() and np.abs(radii * scale - sizes).max() > 0.02:
        return 0.0
    rows = sheet.kept_apart
    snug = sheet.half[rows] * scale - (0.5 + 0.5j)  # places were rounded
    overlapping, _ = Boxes(snug, sheet.cells[rows], 0, previous.pinned[rows]).pushes(
        previous.places[rows]
    )
    return 0.0 if len(overlapping) else scale


def _theme_colors(graph: Graph, positions: np.ndarray, like: Picture) -> dict[int, str]:
    communities = graph.nodes["community"].to_numpy()
    themed = communities != SHARED
    numbers, rows = np.unique(communities[themed], return_inverse=True)
    centres = sum_by_node(rows, positions[themed], len(numbers)) / np.bincount(rows)
    matches = like.match_themes(graph)
    kept = {row: matches[new].theme.color for row, new in enumerate(numbers) if new in matches}
    colors = community_colors(centres, kept, {theme.color for theme in like.themes})
    return dict(zip(numbers.tolist(), colors, strict=True)) | {SHARED: NEUTRAL}


def placed_on(graph: Graph, layout: Graph) -> Graph:
    """The graph with the places and colours that its terms have in `layout`.

    Each of its themes takes the colour of the overall theme where most of its importance lies,
    and in `overall` that theme's number, with a letter if others take it too: "3", or "3a".
    """
    placed = layout.nodes.set_index("id")
    nodes = graph.nodes.join(placed[LOOK], on="id")
    with_overall = nodes.assign(overall=nodes["id"].map(placed["community"]))
    shares = (
        with_overall[with_overall["overall"] != SHARED]
        .groupby(["community", "overall"])["pagerank"]
        .sum()
    )
    best = shares.sort_values(ascending=False, kind="stable").reset_index()
    overall_of = best.drop_duplicates("community").set_index("community")["overall"]
    overall = graph.communities["community"].map(overall_of).fillna(SHARED).astype(int)
    turns = overall.groupby(overall).cumcount()
    letters = [chr(ord("a") + turn % 26) * (1 + turn // 26) for turn in turns]
    letter = pd.Series(letters, overall.index, str).where(overall.duplicated(keep=False), "")
    themes = graph.communities.assign(
        color=overall.map(layout.communities.set_index("community")["color"]).fillna(NEUTRAL),
        overall=(overall.astype(str) + letter).where(overall != SHARED, ""),
    )
    graph = replace(graph, nodes=nodes, communities=themes, sized_by=layout.sized_by)
    return _with_stress(graph, layout.stress)
