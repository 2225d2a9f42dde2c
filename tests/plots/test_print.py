"""Figures to a journal's rules, judged by the files that are saved."""

import io
import re
from itertools import pairwise
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest
from drawn_graphs import arranged, drawn_texts, lettering_faults, planted_graph, with_shared
from matplotlib.collections import PathCollection
from matplotlib.patches import Rectangle
from PIL import Image

import semnet
from semnet.layout.arrange import placed_on
from semnet.layout.sizes import node_label
from semnet.options.running import FigureOptions
from semnet.output.plots.agreement import agreement_figure
from semnet.output.plots.alluvial import alluvial_figure
from semnet.output.plots.dendrogram import dendrogram_figure
from semnet.output.plots.differences import differences_figure
from semnet.output.plots.history import timeline_figure
from semnet.output.plots.keywords import Panel as KeywordPanel
from semnet.output.plots.keywords import plot_bars, plot_cloud, plot_scatter
from semnet.output.plots.look import figure_style
from semnet.output.plots.multiples import Panel, networks_figure, strategic_panels_figure
from semnet.output.plots.network import network_figure
from semnet.output.plots.saving import render
from semnet.output.plots.shares import share_pages, shares_figure
from semnet.output.plots.strategic import strategic_figure
from semnet.output.plots.timelines import bursts_figure, trends_figure

pytestmark = pytest.mark.filterwarnings("error")


@pytest.fixture(scope="module")
def graph():
    return arranged(with_shared(planted_graph([20, 16, 14, 12, 10, 6], words=2), 2))


def regrouped(graph):
    """On the graph's layout, with its first theme parted in two."""
    nodes = graph.nodes.drop(columns=["x", "y", "size", "color", "font_size"])
    nodes.loc[nodes.index[nodes["community"] == 1][::2], "community"] = 7
    themes = pd.concat([graph.communities, graph.communities[:1].assign(community=7, density=1)])
    parted = type(graph)(nodes, graph.edges, themes.reset_index(drop=True), False, "llr", 0.5)
    return placed_on(parted, graph)


def keyness(labels):
    count = len(labels)
    sure = np.arange(count) >= 12
    return pd.DataFrame(
        {"group": "a", "label": labels, "llr": np.linspace(900, 9, count), "beyond_chance": sure}
    ).assign(count=9, log_ratio=1.5)


def flows_figure(graph, periods):
    names = [f"{1950 + 5 * at}–{1954 + 5 * at}" for at in range(periods)]
    rows = [(a, 1, b, 2, 4, "continue") for a, b in pairwise(names)]
    columns = ["from_period", "from_theme", "to_period", "to_theme", "shared", "event"]
    networks = dict.fromkeys(names, regrouped(graph))
    return alluvial_figure(networks, pd.DataFrame(rows, columns=columns), graph.communities)


def theme_shares(graph, groups, linked):
    names = [f"{1950 + 5 * at}–{1954 + 5 * at}" for at in range(groups)]
    shares = pd.merge(pd.DataFrame({"group": names}), graph.communities["community"], how="cross")
    first = shares["community"] == 1
    shares = shares.assign(share=np.where(first, 0.6, 0.15), log_ratio=1.0, beyond_chance=first)
    shares.loc[5, "share"] = 0
    flows = pd.DataFrame({"to_period": [names[1]], "to_theme": [6], "event": ["appear"]})
    page = dict.fromkeys(share_pages(names, linked=linked)[0], 120)
    return shares_figure(shares, graph.communities, page, flows if linked else None)


def agreement(windows):
    settings = [(f"window {n}", m) for n in range(windows) for m in ("llr", "association", "t")]
    values = np.random.default_rng(0).random((len(settings),) * 2)
    return agreement_figure(settings, values, values, {"above": "terms", "below": "themes"})


def first_uses(graph, years):
    rng, nodes = np.random.default_rng(0), graph.nodes
    return pd.DataFrame(
        {"community": nodes["community"], "term": nodes["id"], "label": nodes["label"]}
    ).assign(
        documents=1 + 200 // rng.integers(1, 60, len(nodes)),
        first_year=2024 - rng.integers(0, years, len(nodes)),
        last_year=2024,
    )


def every_figure(graph):
    rng, labels = np.random.default_rng(0), list(graph.nodes["label"])
    panels = [Panel(name, "30 records", regrouped(graph), 5000) for name in "ab"]
    keywords = [KeywordPanel("a", labels[:20], *(1 + rng.random((2, 20))))]
    series = pd.merge(
        pd.DataFrame({"term": labels[:16], "label": labels[:16]}),
        pd.DataFrame({"year": range(1990, 2024), "total": 100}),
        how="cross",
    )
    trends = series.assign(
        relative_frequency=rng.random(len(series)) / 50, beyond_chance=True, count=2
    )
    bursts = series[::35].assign(start=series["year"], end=series["year"] + 3, weight=12.5)
    return {
        "network": lambda: network_figure(graph, title="A title that is long " * 3),
        "overlay": lambda: network_figure(graph, color_by="mean_year"),
        "crowd": lambda: network_figure(arranged(planted_graph([200, 150, 50, 3]))),
        "strategic": lambda: strategic_figure(graph),
        "dendrogram": lambda: dendrogram_figure(graph, pd.DataFrame(rng.random((80, 80)))),
        "networks": lambda: networks_figure(panels, graph, panels, ""),
        "strategic panels": lambda: strategic_panels_figure(panels, ""),
        "differences": lambda: differences_figure(keyness(labels[:20]), ["a", "b"]),
        "flows": lambda: flows_figure(graph, 6),
        "long flows": lambda: flows_figure(graph, 12),
        "shares": lambda: theme_shares(graph, 30, linked=False),
        "flows of shares": lambda: theme_shares(graph, 6, linked=True),
        "trends": lambda: trends_figure(trends, bursts, labels[:16], True),
        "bursts": lambda: bursts_figure(bursts, 1990, 2023),
        "timeline": lambda: timeline_figure(graph, first_uses(graph, 30)),
        "short timeline": lambda: timeline_figure(graph, first_uses(graph, 3)),
        "agreement": lambda: agreement(3),
        "large agreement": lambda: agreement(9),
        "bars": lambda: plot_bars(keywords * 2, "Score"),
        "cloud": lambda: plot_cloud(keywords),
        "scatter": lambda: plot_scatter(keywords),
    }


FIGURES = """network overlay crowd strategic dendrogram networks strategic_panels differences flows
long_flows shares flows_of_shares trends bursts timeline short_timeline agreement large_agreement
bars cloud scatter""".split()


def letter_sizes(svg):
    """The em of each text in points, from the transform that scales its glyphs of 100 units."""
    sizes = []
    for group in ElementTree.fromstring(svg).findall(".//{*}g[@transform]"):
        transform = group.get("transform")
        if group.find("{*}text") is not None:
            sizes.append(100 * np.hypot(*map(float, transform[7:].split()[:2])))
        elif scale := re.search(r"scale\(([\d.]+) -", transform):
            sizes.append(100 * float(scale[1]))
    return sizes


@pytest.mark.parametrize("name", FIGURES)
def test_at_a_columns_width_every_figure_fits_with_letters_of_seven_points(graph, name):
    with figure_style(FigureOptions(width="8.5cm", greyscale=True)):
        figure = every_figure(graph)[name.replace("_", " ")]()
    svg = render(figure, "svg")
    page = ElementTree.fromstring(svg)
    width, height = (float(page.get(side)[:-2]) * 2.54 / 72 for side in ("width", "height"))
    assert width == pytest.approx(8.5) and height < 24.5
    sizes = letter_sizes(svg)
    assert len(sizes) >= len(drawn_texts(figure)) > 5
    assert min(sizes) > 6.995
    assert lettering_faults(figure) == []
    assert all(len({c[:2], c[2:4], c[4:]}) == 1 for c in re.findall(rb": ?#(\w{6})", svg))
    assert not re.search(rb"opacity: ?0\.", svg), "EPS has no transparency"


@pytest.mark.parametrize("years", [3, 30])
def test_the_timelines_circles_lie_apart_and_each_in_its_year(graph, years):
    uses = first_uses(graph, years)
    _, scale, page = timeline_figure(graph, uses).axes
    # A badge is a single shape on top, and the arcs lie below.
    marks = [one for one in page.collections if one.get_zorder() == 3]
    centres = np.vstack([one.get_offsets() for one in marks])
    radii = np.sqrt(np.concatenate([one.get_sizes() for one in marks]))
    apart = np.linalg.norm(centres[:, None] - centres, axis=2) + 99 * np.eye(len(radii))
    assert len(radii) > 70 and (apart >= radii[:, None] + radii).all()
    drawn = (page.transData + scale.transData.inverted()).transform(centres)[:, 0].round()
    first_years = dict(zip(uses["label"], uses["first_year"], strict=True))
    labels = [text.get_text() for text in page.texts if text.halo]
    assert drawn.tolist() == [first_years[label] for label in labels]


def test_a_narrow_network_names_its_leading_terms_and_all_its_themes(graph):
    with figure_style(FigureOptions(width="8.5cm")):
        legend, picture = network_figure(graph).axes
    shown = [text.get_text() for text in picture.texts]
    leading = graph.nodes.nlargest(40, "frequency")["label"]
    assert {node_label(label) for label in leading} | set("123456") <= set(shown)
    notes = " ".join(text.get_text() for text in legend.texts)
    assert f"{len(shown) - 6} leading terms of 80" in notes


def test_in_greyscale_no_two_themes_look_alike():
    with figure_style(FigureOptions(greyscale=True)):
        picture = network_figure(arranged(planted_graph([3] * 20))).axes[1]
    nodes = [item for item in picture.collections if isinstance(item, PathCollection)][-1]
    marks = zip(nodes.get_facecolor()[:, 0], nodes.get_paths(), strict=True)
    assert len({(grey, path.vertices.tobytes()) for grey, path in marks}) == 20


def test_every_format_has_the_stated_width(graph, caplog):
    with figure_style(FigureOptions(width="7.62cm")):
        figure = strategic_figure(graph)
    for kind, dpi in (("png", 300), ("tiff", 600)):
        image = Image.open(io.BytesIO(render(figure, kind)))
        assert (image.width, image.mode) == (3 * dpi, "RGB")
        assert image.info["dpi"] == pytest.approx((dpi, dpi), abs=0.01)
    assert re.search(rb"/MediaBox \[ 0 0 216 ", render(figure, "pdf"))
    assert re.search(rb"%%HiResBoundingBox: 0.0+ 0.0+ 216.0+ ", render(figure, "eps"))
    assert not caplog.records


def test_leading_terms_that_may_be_chance_are_hollow_and_hide_no_sure_ones():
    figure = differences_figure(keyness([f"term {n}" for n in range(20)]), ["a"])
    shown = [text for text, _ in drawn_texts(figure)]
    terms = [int(text.split()[1]) for text in shown if text.startswith("term")]
    assert terms == [*range(10), *range(12, 17)]
    bars = [bar for bar in figure.axes[1].patches if isinstance(bar, Rectangle)]
    assert [bar.get_facecolor() == (1, 1, 1, 1) for bar in bars] == [True] * 10 + [False] * 5
    assert any(text.startswith("hollow") for text in shown)


def test_bars_are_as_tall_as_shares_and_changes_are_marked_where_they_arrive(graph):
    axes = theme_shares(graph, 2, linked=True).axes[1]
    heights = np.array([-bar.get_height() for bar in axes.patches])
    assert heights / heights[0] == pytest.approx([1, 1, *[0.25] * 8, 0, 0.25])
    assert [text.get_text() for text in axes.texts][-2:] == ["0%", "15%▲▲"]


@pytest.mark.parametrize("linked", [False, True])
def test_pages_of_shares_hold_every_group_and_every_step(linked):
    names = [str(number) for number in range(40)]
    with figure_style(FigureOptions(width="8.5cm")):
        pages = share_pages(names, linked=linked)
    assert len(pages) > 1
    assert [name for at, page in enumerate(pages) for name in page[linked and at > 0 :]] == names


def test_a_groups_themes_take_the_overall_numbers_with_letters_where_two_share_one(graph):
    themes = regrouped(graph).communities
    assert themes["overall"].tolist() == ["1a", "2", "3", "4", "5", "6", "1b"]
    assert themes["color"][6] == graph.communities["color"][0]


@pytest.mark.parametrize("width", ["8.5cm", "85 MM", "8,5cm", "3.346457in"])
def test_the_width_reaches_the_file_however_it_is_typed(width, tmp_path):
    path = tmp_path / "words.tif"
    semnet.keywords(["Maps."], plot=path, width=width, greyscale=True, quiet=True)
    with Image.open(path) as image:
        assert (image.width, image.mode) == (2008, "L")


@pytest.mark.parametrize("width", ["8.5", "wide", "1cm", "900cm", "-9cm"])
def test_a_width_that_cannot_be_used_is_refused(width):
    with pytest.raises(semnet.SemnetError, match=r"8\.5cm|from 7cm to 60cm"):
        semnet.keywords(["Maps."], width=width)
