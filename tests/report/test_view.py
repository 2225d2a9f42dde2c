"""The network view as another page mounts it: from its module files, with changing data."""

import json
from dataclasses import replace
from importlib.resources import files

import numpy as np
import pytest
from browser import DESKTOP, settle
from drawn_canvas import BLUE, circles, drag, heading

from semnet.output.report.payload import network_data

PAGE = """<link rel="stylesheet" href="page.css">
<link rel="stylesheet" href="explorer.css"><div id="here"></div>
<script type="module">
import { mountNetwork } from "./network/view.js";
window.calls = [];
window.view = mountNetwork(document.getElementById("here"), DATA, {
  onMove: (...place) => calls.push(place),
  details: (item) => `More on ${item.label}`,
});
</script>"""


@pytest.fixture
def mount(browser):
    def open_page(graph):
        def serve(route):
            if path := route.request.url.removeprefix("http://view.test/"):
                route.fulfill(path=str(files("semnet.output.report") / "assets" / path))
            else:
                body = PAGE.replace("DATA", json.dumps(network_data(graph)))
                route.fulfill(body=body, content_type="text/html")

        page.route("**/*", serve)
        page.goto("http://view.test/")
        settle(page)
        return page

    errors = []
    with browser.new_context(offline=True, **DESKTOP) as context:
        page = context.new_page()
        page.on("pageerror", lambda error: errors.append(error))
        yield open_page
    assert not errors


def test_an_update_keeps_the_view_and_what_is_chosen_while_it_exists(mount, make_report):
    graph = make_report().graph
    page = mount(graph)
    before = circles(page, BLUE)
    page.evaluate("view.select('catalogue')")
    renamed = graph.nodes.replace({"label": {"catalogue": "catalog"}})[::-1]
    page.evaluate("data => view.update(data)", network_data(replace(graph, nodes=renamed)))
    assert heading(page) == "catalog" and "More on catalog" in page.inner_text("#panel")
    assert circles(page, BLUE) == pytest.approx(before, abs=2)

    linked = graph.edges[["source", "target"]].eq("catalogue").any(axis=1)
    fewer = replace(graph, nodes=graph.nodes.drop(index=1), edges=graph.edges[~linked])
    page.evaluate("data => view.update(data)", network_data(fewer))
    assert (
        heading(page) == "Themes" and page.text_content("#links-shown") == "5 of the 5 links drawn"
    )
    assert circles(page, BLUE) == pytest.approx(before[1:], abs=2)
    page.evaluate("view.destroy()")
    assert page.inner_html("#here") == ""


def test_a_drag_is_reported_in_the_units_of_the_data(mount, make_report):
    page = mount(make_report().graph)
    top, hub, bottom = circles(page, BLUE)
    drag(page, hub, np.array([50, -100]) * (bottom[1] - top[1]) / 500)
    ((node, x, y),) = page.evaluate("calls")
    assert node == "library" and (x, y) == pytest.approx((-150, 100), abs=3)


def test_terms_without_a_theme_or_links_have_a_panel(mount, make_report):
    graph = make_report().graph
    nodes = graph.nodes.assign(community=[0, 1, 1, 2, 2, 2])
    page = mount(replace(graph, nodes=nodes, edges=graph.edges[:0]))
    page.click("text=Without links")
    page.click(".chip")
    assert heading(page) == "library" and "None of its links" in page.inner_text("#panel")
