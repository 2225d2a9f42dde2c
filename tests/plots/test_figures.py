from dataclasses import replace
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest
from drawn_graphs import (
    AWKWARD_LABELS,
    arranged,
    drawn_texts,
    lettering_faults,
    planted_graph,
    with_shared,
)
from matplotlib.collections import PathCollection, PolyCollection
from matplotlib.colors import to_hex
from matplotlib.path import Path

from semnet.errors import SemnetError
from semnet.layout.sizes import node_label
from semnet.output.plots import style
from semnet.output.plots.dendrogram import MAX_LEAVES, dendrogram_figure
from semnet.output.plots.network import draw_network, network_figure, network_frame
from semnet.output.plots.saving import svg_text
from semnet.output.plots.strategic import draw_strategic, strategic_figure

pytestmark = pytest.mark.filterwarnings("error")

SHAPES = {
    "usual": {"sizes": [16, 13, 12, 10, 9, 8, 6, 4, 2]},
    "two nodes": {"sizes": [2]},
    "one community": {"sizes": [40]},
    "many components": {"sizes": [3] * 10 + [2] * 26, "bridges": 0},
    "long labels": {"sizes": [8] * 5 + [3] * 20, "words": 4},
    "awkward labels": {"sizes": [3, 3, 3, 3], "labels": AWKWARD_LABELS},
    "directed": {"sizes": [10, 8, 6], "directed": True},
    "no links": {"sizes": [1, 1, 1], "bridges": 0},
    "crowded": {"sizes": [300, 200, 100, 50, 2]},
}


@pytest.fixture(scope="module", params=SHAPES)
def shape(request):
    return arranged(planted_graph(**SHAPES[request.param]))


@pytest.fixture(scope="module")
def graph():
    return arranged(planted_graph([12, 10, 8, 6, 4]))


def words(figure):
    return [text for text, _ in drawn_texts(figure)]


def collection(axes, kind):
    return next((item for item in axes.collections if isinstance(item, kind)), None)


def shapes(axes):
    return [
        item
        for item in axes.collections
        if isinstance(item, PathCollection) and len(item.get_sizes())
    ]


def test_every_label_is_drawn_legibly_and_none_collides(shape):
    figure = network_figure(shape, title="A title that is long " * 9)
    assert lettering_faults(figure) == []
    legend, picture = figure.axes
    assert picture.bbox.y0 >= legend.bbox.y1 - 0.01
    assert figure.get_figwidth() * 2.54 == pytest.approx(18)
    labelled = shape.nodes[shape.nodes["font_size"] > 0]
    drawn = {text.get_position(): text for text in picture.texts}
    for node in labelled.itertuples():
        assert drawn[node.x, node.y].get_text() == node_label(node.label)
        assert drawn[node.x, node.y].get_fontsize() > 5
    assert (collection(picture, PolyCollection) is not None) == shape.directed


def test_each_ground_holds_its_own_nodes_and_no_others(graph):
    picture = network_figure(graph).axes[1]
    assert len(picture.patches) == 5
    for number, ground in enumerate(picture.patches, 1):
        held = Path(ground.get_xy()).contains_points(graph.nodes[["x", "y"]].to_numpy())
        assert (held == (graph.nodes["community"] == number)).all()


def test_the_strategic_diagram_has_no_colliding_labels(shape):
    figure = strategic_figure(shape)
    assert lettering_faults(figure) == []
    assert ElementTree.fromstring(svg_text(figure)).tag.endswith("svg")


def test_the_legend_names_themes_and_says_how_far_they_hold(graph):
    themes = graph.communities.assign(
        stability=[0.9, 0.7, 0.597, 0.3, np.nan],
        verdict=["solid", "tentative", "unstable", "unstable", ""],
    )
    shown = words(network_figure(replace(graph, communities=themes)))
    assert set(themes["label"]) <= set(shown)
    assert {"solid 0.90", "tentative 0.70", "unstable 0.59", "Width: log-likelihood"} <= set(shown)
    assert "unstable: it may be chance" in shown


@pytest.mark.parametrize("absent", [True, False])
def test_without_resampling_nothing_is_said_of_stability(graph, absent):
    themes = graph.communities.assign(stability=np.nan, verdict="")
    bare = replace(graph, communities=themes.drop(columns=["stability", "verdict"] * absent))
    for figure in (network_figure(bare), strategic_figure(bare)):
        assert "stab" not in " ".join(words(figure)).lower()


@pytest.mark.parametrize("size_by", ["frequency", "pagerank"])
def test_the_key_to_size_is_true_to_scale(size_by):
    graph = arranged(planted_graph([12, 10, 8]), size_by=size_by)
    figure = network_figure(graph)
    legend, picture = figure.axes
    sample = shapes(legend)[-1]
    x, y = sample.get_offsets()[0]
    beside = [text for text in legend.texts if text.get_position()[1] == y]
    assert size_by in beside[0].get_text().lower()
    value = float(next(text for text in beside if text.get_position()[0] > x).get_text())
    ratio = sample.get_sizes()[0] / shapes(picture)[-1].get_sizes().max()
    assert ratio == pytest.approx(value / graph.nodes[size_by].max(), rel=0.01)


def test_the_legend_has_shared_terms_documents_and_near_duplicates():
    graph = arranged(with_shared(planted_graph([9, 8, 7]), 2))
    themes = graph.communities.assign(
        documents=[1200, 30, 300], verdict=["solid", "near-duplicates", ""]
    )
    graph = replace(graph, communities=themes)
    figure = network_figure(graph)
    shown = set(words(figure))
    assert {
        "shared by all themes",
        "1,200",
        "near-duplicates: a few almost identical records",
    } <= shown
    assert "0" not in shown and len(figure.axes[1].patches) == 3
    bubbles = strategic_figure(graph).axes[1].collections[0].get_sizes()
    assert bubbles / bubbles[0] == pytest.approx([1, 0.25, 0.025])


def test_themes_of_one_colour_differ_in_shape():
    graph = arranged(planted_graph([3] * 26))
    drawn = shapes(network_figure(graph).axes[1])[-1]
    marks = zip(drawn.get_facecolor(), drawn.get_paths(), strict=True)
    assert len({(to_hex(color), path.vertices.tobytes()) for color, path in marks}) == 26


def test_the_overlay_colours_by_year(graph):
    years = np.where(graph.nodes["community"] == 1, 2000.0, 2020.0)
    years[-1] = np.nan
    dated = replace(graph, nodes=graph.nodes.assign(mean_year=years))
    figure = network_figure(dated, color_by="mean_year")
    circles = shapes(figure.axes[1])[-1]
    fills = dict(zip(map(tuple, circles.get_offsets()), circles.get_facecolor(), strict=True))
    colors = pd.Series([to_hex(fills[node.x, node.y]) for node in graph.nodes.itertuples()])
    assert colors.nunique() == 3 and (colors.groupby(years).nunique() == 1).all()
    assert {"2000", "2010", "2020"} <= set(words(figure))
    assert lettering_faults(figure) == []


def test_the_overlay_holds_when_all_years_are_one(graph):
    dated = replace(graph, nodes=graph.nodes.assign(mean_year=2020.0))
    assert lettering_faults(network_figure(dated, color_by="mean_year")) == []


def test_a_colouring_that_cannot_be_drawn_says_why(graph):
    undated = replace(graph, nodes=graph.nodes.drop(columns="mean_year"))
    with pytest.raises(SemnetError, match="no years"):
        network_figure(undated, color_by="mean_year")
    with pytest.raises(SemnetError, match=r"can't be age.*frequency, pagerank"):
        network_figure(graph, color_by="age")


def test_small_multiples_share_a_frame_and_stay_legible(graph):
    figure = style.new_figure(800, 500)
    panels = figure.subplots(2, 3).ravel()
    subsets = [graph.nodes["id"], graph.nodes["id"][::2], graph.nodes["id"][:1], []]
    for axes, subset in zip(panels, subsets, strict=False):
        draw_network(axes, graph, only=subset, frame=network_frame(graph))
    panels[4].remove()
    draw_strategic(panels[5], graph)
    assert len({axes.get_xlim() for axes in panels[:4]}) == 1
    assert len(shapes(panels[1])[-1].get_offsets()) == 20
    assert node_label(graph.nodes["label"][0]) in [text.get_text() for text in panels[0].texts]
    assert min(t.get_fontsize() for t in panels[0].texts if not t.get_text().isdigit()) >= 6.99
    assert lettering_faults(figure) == []


def test_quadrants_meet_at_the_medians_and_every_theme_is_named(graph):
    themes = graph.communities.assign(centrality=[0, 0, 1, 2, 30], density=[9, 9, 4, 50, 2])
    figure = strategic_figure(replace(graph, communities=themes))
    vertical, horizontal = figure.axes[1].lines[:2]
    assert (vertical.get_xdata()[0], horizontal.get_ydata()[0]) == (1, 9)
    shown = " ".join(words(figure))
    assert all(name in shown for name in ("Motor", "Niche", "Basic", "Emerging"))
    assert all(label.split(", ")[0] in shown for label in themes["label"])


def test_the_dendrogram_joins_at_average_distances():
    tiny = arranged(planted_graph([2, 2]), layout="spring")
    matrix = [[0, 0.7, 0.1, 0.9], [0.7, 0, 0.8, 0.3], [0.1, 0.8, 0, 1.0], [0.9, 0.3, 1.0, 0]]
    axes = dendrogram_figure(tiny, pd.DataFrame(matrix)).axes[1]
    heights = np.unique(np.concatenate([line.get_xdata() for line in axes.lines]))
    assert heights[np.isfinite(heights)] == pytest.approx([0, 0.1, 0.3, 0.85])
    rows = {text.get_text(): text.get_position()[1] for text in axes.texts}
    a, b, c, d = (rows[label] for label in tiny.nodes["label"])
    assert abs(a - c) == abs(b - d) == 1


def test_the_dendrogram_is_bounded_and_legible(shape):
    count = len(shape.nodes)
    halves = np.triu(np.random.default_rng(0).random((count, count)), 1)
    figure = dendrogram_figure(shape, pd.DataFrame(halves + halves.T))
    assert lettering_faults(figure) == []
    assert figure.get_figheight() < 11.5
    assert any("most important" in text for text in words(figure)) == (count > MAX_LEAVES)


@pytest.mark.parametrize(
    ("density", "scale"),
    [([5, 6, 9, 12, 20], None), ([5, 6, 9, 12, 900], "log"), ([0, 6, 9, 12, 900], "root")],
)
def test_a_far_theme_does_not_flatten_the_diagram(graph, density, scale):
    themes = graph.communities.assign(density=density)
    figure = strategic_figure(replace(graph, communities=themes))
    axes = figure.axes[1]
    title = next(word for word in words(figure) if word.startswith("Density"))
    assert title.endswith(f"({scale} scale)" if scale else "theme")
    heights = axes.transData.transform(np.c_[themes["centrality"], density])[:, 1]
    assert heights[3] - heights[0] > 0.07 * axes.bbox.height
    assert len(axes.get_yticks()) >= 3 and lettering_faults(figure) == []
