"""Small reports made by hand, so that the page is tested apart from the stages before it."""

import dataclasses
from contextlib import ExitStack

import numpy as np
import pandas as pd
import pytest
from browser import DESKTOP, chromium, visit

from semnet.kinds.items.words import Words
from semnet.kinds.links.window import InWindow
from semnet.kinds.themes.communities import LinkCommunities
from semnet.network.graph import Graph, verdict
from semnet.options import Options
from semnet.output.report.content import Report
from semnet.output.report.page import render_report
from semnet.results.evidence import Evidence, Passage
from semnet.study.facts import RunFacts
from semnet.study.request import Note

LABELS = ("library", "catalogue", "metadata", "journal", "access", "Colocación")
COLORS = ("#0072b2", "#d55e00")
# Two triangles and a bridge, by falling weight.
LINKS = (
    (0, 1, 90.0),
    (3, 4, 60.0),
    (0, 2, 40.0),
    (1, 2, 30.0),
    (3, 5, 20.0),
    (4, 5, 9.5),
    (0, 3, 4),
)


def small_graph(labels):
    nodes = pd.DataFrame(
        {
            "id": [label.lower() for label in labels],
            "label": labels,
            "frequency": [100, 9, 30, 25, 20, 7],
            "documents": 4,
            "community": [1, 1, 1, 2, 2, 2],
            "degree": [3, 2, 2, 3, 2, 2],
            "stability": 0.9,
            "rank": range(1, 7),
            "rank_low": 1,
            "rank_high": 6,
            "x": [-200, -500, -500, 200, 500, 500],
            "y": [0, 250, -250, 0, 250, -250],
            "size": 24.0,
            "font_size": 20.0,
            "color": np.repeat(COLORS, 3),
        }
    )
    edges = pd.DataFrame(
        [(nodes["id"][a], nodes["id"][b], weight, 24, 1.5, 0.87) for a, b, weight in LINKS],
        columns=["source", "target", "weight", "count", "expected", "support"],
    )
    communities = pd.DataFrame(
        {
            "community": [1, 2],
            "label": [", ".join(labels[:2]), ", ".join(labels[3:5])],
            "size": 3,
            "centrality": [2.5, 10.0],
            "density": [12.5, 3.0],
            "quadrant": ["niche", "basic"],
            "stability": [0.91, 0.42],
            "verdict": [verdict(0.91), verdict(0.42)],
            "color": ("#0072b3", "#d55e01"),  # so that no badge is mistaken for a node
        }
    )
    return Graph(
        nodes,
        edges,
        communities,
        directed=False,
        measure="llr",
        modularity=0.41,
        links=edges.assign(drawn=True),
    )


def passage(document, *words):
    text, marks = "📚 We read", []
    for word in words:
        text += " of "
        marks.append((len(text), len(text) + len(word)))
        text += word
    return Passage(document, text + " today.", tuple(marks))


@pytest.fixture(scope="session")
def make_report():
    def make(labels=LABELS, **changes):
        graph = small_graph(labels)
        ids = list(graph.nodes["id"])
        report = Report(
            title="Reading room",
            graph=graph,
            options=Options(),
            keywords=pd.DataFrame(
                {"rank": [1, 2, 3], "keyword": labels[:3], "score": [10.0, 9.0, 0.5]}
            ),
            facts=RunFacts(
                links=InWindow,
                themes=LinkCommunities,
                items=Words(),
                documents=12,
                tokens=3456,
                languages={"en": 12},
                units="documents",
                unit_count=12,
            ),
            notes=[Note("Read diary.txt as UTF-8.", False)],
            advice=["More text would help."],
            node_evidence={
                term: Evidence(30, (passage("diary.txt", label),))
                for term, label in zip(ids, labels, strict=True)
            },
            edge_evidence={
                (ids[a], ids[b]): Evidence(24, (passage("letter.txt", labels[a], labels[b]),) * 5)
                for a, b, _ in LINKS
            },
            figures=[],
            records=pd.DataFrame(
                {"community": [1], "rank": [1], "title": ["On shelving"], "terms": [labels[0]]}
            ),
        )
        return dataclasses.replace(report, **changes)

    return make


@pytest.fixture(scope="module")
def browser():
    with chromium() as running:
        yield running


@pytest.fixture
def show(browser, make_report, tmp_path):
    """Open a report, by default the small one, and check afterwards that it caused no trouble."""
    with ExitStack() as pages:

        def open_page(report=None, device=DESKTOP, render=render_report):
            path = tmp_path / "report.html"
            path.write_text(render(report or make_report()), encoding="utf-8")
            return pages.enter_context(visit(browser, path, device))

        yield open_page
