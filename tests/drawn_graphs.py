"""Graphs with planted communities, and checks on what a figure really draws."""

from dataclasses import replace

import numpy as np
import pandas as pd
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.text import Text

from semnet.layout.arrange import arrange
from semnet.network.graph import Graph, verdict
from semnet.options.running import LayoutOptions

AWKWARD_LABELS = [
    *("圖書館", "colocación", "کتابخانه", "$5 and $6", "R&D <b>", "nul\x00l\x0btab", "😀🧪"),
    *(r"\frac{a}{b}_^", "کتاب\u200cها library 圖書館", "x" * 300, "many words " * 40, "--"),
]
SYLLABLES = ["ka", "lo", "mi", "ren", "tu", "sha", "vor", "el", "in", "dra", "po", "wen"]


def planted_graph(sizes, *, labels=(), bridges=None, directed=False, words=1, seed=0):
    """Communities of these sizes, each grown around hubs, with some links between them."""
    rng = np.random.default_rng(seed)
    count = sum(sizes)
    community = np.repeat(np.arange(1, len(sizes) + 1), sizes)
    weights = {}
    for start, size in zip(np.cumsum([0, *sizes]), sizes, strict=False):
        for node in range(1, size):
            for other in (node * rng.random(2) ** 2).astype(int):
                weights[start + other, start + node] = 10 + rng.exponential(30)
    for _ in range(count // 3 if bridges is None else bridges):
        first, second = sorted(rng.integers(count, size=2))
        if community[first] != community[second]:
            weights[first, second] = 5 + rng.exponential(5)
    links, weight = np.array(list(weights), int).reshape(-1, 2), np.array(list(weights.values()))
    strength = np.bincount(links.ravel(), np.repeat(weight, 2), count) + 20
    ids = np.array([f"n{node}" for node in range(count)])

    def word():
        return "".join(rng.choice(SYLLABLES, rng.integers(2, 5)))

    made_up = [" ".join(word() for _ in range(rng.integers(words) + 1)) for _ in range(count)]
    nodes = pd.DataFrame(
        {
            "id": ids,
            "label": [*labels, *made_up][:count],
            "community": community,
            "frequency": (strength**1.2).astype(int),
            "pagerank": strength / strength.sum(),
            "mean_year": 2010 + community % 7 + rng.random(count),
        }
    ).sort_values("pagerank", ascending=False, ignore_index=True)
    edges = pd.DataFrame({"source": ids[links[:, 0]], "target": ids[links[:, 1]], "weight": weight})
    members = nodes.groupby("community")
    stability = rng.uniform(0.4, 0.95, len(sizes))
    communities = pd.DataFrame(
        {
            "community": np.arange(1, len(sizes) + 1),
            "label": [", ".join(group["label"].head(3)) for _, group in members],
            "size": sizes,
            "centrality": rng.exponential(5, len(sizes)),
            "density": rng.exponential(12, len(sizes)),
            "stability": stability,
            "verdict": [verdict(value) for value in stability],
            "mean_year": members["mean_year"].mean().to_numpy(),
        }
    )
    edges = edges.sort_values("weight", ascending=False, ignore_index=True)
    return Graph(nodes, edges, communities, directed, "llr", 0.5, edges.assign(drawn=True))


def arranged(graph, like=None, seed=1, **options):
    return arrange(graph, LayoutOptions(**options), seed, like)


def with_shared(graph, count):
    """The graph with terms that all themes share, each linked to the head of every theme."""
    heads = graph.nodes.groupby("community")["id"].first()
    ids = [f"shared{number}" for number in range(count)]
    shared = graph.nodes.head(count).assign(id=ids, label=ids, community=0)
    links = pd.DataFrame([(one, head, 8.0) for one in ids for head in heads])
    links.columns = ["source", "target", "weight"]
    return replace(
        graph,
        nodes=pd.concat([shared, graph.nodes], ignore_index=True),
        edges=pd.concat([graph.edges, links], ignore_index=True),
    )


def drawn_texts(figure):
    """Each text that the figure shows, with its box in pixels."""
    FigureCanvasAgg(figure).draw()
    texts = list(figure.texts) + [item for item in figure.artists if isinstance(item, Text)]
    for axes in figure.axes:
        texts += axes.texts
        if axes.axison:
            texts += [axes.xaxis.label, axes.yaxis.label]
            for axis in (axes.xaxis, axes.yaxis):
                low, high = sorted(axis.get_view_interval())
                ticks = zip(axis.get_ticklocs(), axis.get_ticklabels(), strict=True)
                texts += [label for place, label in ticks if low <= place <= high]
    return [(text.get_text(), text.get_window_extent()) for text in texts if text.get_text()]


def lettering_faults(figure):
    """Texts that overlap another or run off the page."""
    texts = drawn_texts(figure)
    faults = [
        ("cut off", text)
        for text, box in texts
        if not (figure.bbox.contains(*box.min) and figure.bbox.contains(*box.max))
    ]
    boxes = np.array([box.extents for _, box in texts])
    overlap = ((boxes[:, None, :2] < boxes[:, 2:]) & (boxes[:, None, 2:] > boxes[:, :2])).all(2)
    pairs = zip(*np.nonzero(np.triu(overlap, 1)), strict=True)
    return faults + [(texts[first][0], texts[second][0]) for first, second in pairs]
