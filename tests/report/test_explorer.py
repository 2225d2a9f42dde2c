"""The network view, used as a reader uses it. Nodes are found by their colour on the canvas."""

import dataclasses

import numpy as np
import pytest
from browser import PHONE
from drawn_canvas import BLUE, ORANGE, circles, drag, heading, pixels
from PIL import Image

from semnet.output.report.page import notebook_html


def test_nodes_stand_where_the_layout_put_them(show):
    page = show()
    top, hub, bottom = circles(page, BLUE)
    # The layout has them at (-500, 250), (-200, 0) and (-500, -250), with y upwards.
    scale = (bottom[1] - top[1]) / 500
    assert hub - top == pytest.approx(np.array([300, 250]) * scale, abs=2)
    assert circles(page, ORANGE)[1] - hub == pytest.approx((400 * scale, 0), abs=2)
    page.mouse.click(*top)
    assert heading(page) == "catalogue"


def test_a_link_and_a_node_show_their_passages(show):
    page = show()
    top, hub, _ = circles(page, BLUE)
    page.mouse.click(*(top + hub) / 2)
    assert heading(page) == "library – catalogue"
    text = page.inner_text("#panel")
    assert "showing 5 of 24" in text and "kept in 87% of resamples" in text
    first = page.locator(".passage").first
    assert first.locator("mark").all_text_contents() == ["library", "catalogue"]
    assert first.locator("figcaption").text_content() == "letter.txt"

    page.mouse.click(*hub)
    assert heading(page) == "library"
    assert "showing 1 of 30" in page.inner_text("#panel")
    assert page.text_content("blockquote") == "📚 We read of library today."


def test_a_link_bends_around_a_node_in_its_way(show, make_report):
    report = make_report()
    report.graph.nodes.loc[0, "x"] = -500  # now between its two neighbours
    page = show(report)
    top, hub, _ = circles(page, BLUE)
    reached = set()
    for offset in range(-14, 15):
        page.mouse.click(hub[0] + offset * (hub[1] - top[1]) / 40, hub[1] + 15)
        reached.add(heading(page))
    assert "catalogue – metadata" in reached


def test_hovering_keeps_only_the_neighbours_in_colour(show):
    page = show()
    page.mouse.move(*circles(page, BLUE)[1])
    assert (len(circles(page, BLUE)), len(circles(page, ORANGE))) == (3, 1)
    page.mouse.move(0, 0)
    assert len(circles(page, ORANGE)) == 3


def test_pan_drag_and_reset(show):
    page = show()
    before = circles(page, BLUE)
    drag(page, before[0] + (400, -20), (30, 20))
    assert circles(page, BLUE) == pytest.approx(before + np.array([30, 20]), abs=2)
    drag(page, before[1] + (30, 20), (-60, 40))
    assert circles(page, BLUE) - before == pytest.approx(
        np.array([(30, 20), (-30, 60), (30, 20)]), abs=2
    )
    assert heading(page) == "Themes"
    page.click("#reset")
    assert circles(page, BLUE) == pytest.approx(before, abs=1)


def test_the_wheel_zooms_at_the_pointer_and_then_scrolls_the_page(show):
    page = show()
    before = circles(page, BLUE)
    page.mouse.move(*before[1])
    page.mouse.wheel(0, -60)
    page.wait_for_selector("#canvas.zoomed")
    _, hub, _ = circles(page, BLUE)
    assert hub == pytest.approx(before[1], abs=2)
    page.click("#zoom-out")
    assert circles(page, BLUE) == pytest.approx(before, abs=1)
    page.mouse.move(*before[1])
    page.mouse.wheel(0, 200)
    page.wait_for_function("() => scrollY > 0")


def test_the_slider_hides_weak_links(show):
    page = show()
    top, _, bottom = circles(page, BLUE)
    middle, whole = (top + bottom) / 2, pixels(page)
    page.locator("#strength").fill("4")
    assert page.text_content("#links-shown") == "≥ 40 · 3 of the 7 links drawn"
    assert (pixels(page) != whole).any()
    page.mouse.click(*middle)
    assert heading(page) == "Themes"
    page.locator("#strength").fill("3")
    page.mouse.click(*middle)
    assert heading(page) == "catalogue – metadata"


def test_the_count_of_links_is_whole_at_any_width(show):
    page = show()
    page.locator("#strength").fill("4")
    for width in (375, 800, 1120, 1200):
        page.set_viewport_size({"width": width, "height": 800})
        assert page.locator("#links-shown").evaluate("it => it.scrollWidth <= it.clientWidth")


def test_a_theme_is_isolated_until_something_outside_it_is_chosen(show):
    page = show()
    page.click("#themes [data-theme='2']")
    assert (len(circles(page, BLUE)), len(circles(page, ORANGE))) == (0, 3)
    assert page.locator(".chip").all_text_contents() == ["journal", "access", "Colocación"]
    page.click("#keywords [data-node='1']")
    assert heading(page) == "catalogue"
    assert page.text_content("#links-shown") == "7 of the 7 links drawn"


@pytest.mark.parametrize(
    ("typed", "found"),
    [("COLOCACION", "Colocación"), ("كتابها", "کتاب‌ها"), ("書館", "图书馆"), ("data", "data")],
)
def test_search_forgives_spelling(show, make_report, typed, found):
    page = show(make_report(("metadata", "database", "data", "图书馆", "کتاب‌ها", "Colocación")))
    page.fill("#search", typed)
    page.keyboard.press("Enter")
    assert heading(page) == found


def test_search_lists_matches_and_says_when_there_are_none(show):
    page = show()
    page.fill("#search", "ta")
    assert page.locator("[role=option]").all_text_contents() == ["catalogue", "metadata"]
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    assert heading(page) == "metadata"
    page.fill("#search", "(.*")
    assert page.inner_text("#matches") == "No such term in this network"


def test_every_node_and_link_is_reached_by_keys(show):
    page = show()
    page.focus("#canvas")
    seen = set()
    for _ in range(6):
        for key in "nlll":
            page.keyboard.press(key)
            seen.add(heading(page))
    assert len(seen) == 6 + 7
    page.keyboard.press("Escape")
    before = circles(page, BLUE)
    page.keyboard.press("ArrowLeft")
    assert circles(page, BLUE) == pytest.approx(before + np.array([60, 0]), abs=1)


def test_the_panel_leads_from_a_theme_to_a_link_by_tab_and_enter(show):
    page = show()
    page.focus("#zoom-fit")
    for keys, reached in [
        (["Tab", "Enter"], "library, catalogue"),
        (["Tab", "Enter"], "library"),
        (["Tab", "Tab", "Enter"], "library – catalogue"),
    ]:
        for key in keys:
            page.keyboard.press(key)
        assert heading(page) == reached


def test_the_view_is_saved_as_a_large_picture(show):
    page = show()
    page.click("#panel .row")
    with page.expect_download() as download:
        page.click("#save")
    image = np.asarray(Image.open(download.value.path()).convert("RGB"))
    assert image.shape[1] == 3000
    assert (image == BLUE).all(axis=2).any() and not (image == ORANGE).all(axis=2).any()


def test_a_phone_taps_and_pinches(show):
    page = show(device=PHONE)
    assert page.evaluate("document.documentElement.scrollWidth") == 375
    top, hub, bottom = circles(page, BLUE)
    page.touchscreen.tap(*hub)
    assert heading(page) == "library"
    assert 0 < page.locator("#panel h2").bounding_box()["y"] < 600
    top, hub, bottom = circles(page, BLUE)

    device = page.context.new_cdp_session(page)
    for kind, spread in [("touchStart", 50), ("touchMove", 60), ("touchMove", 70)]:
        fingers = [{"x": top[0], "y": hub[1] + side * spread} for side in (-1, 1)]
        device.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
    device.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    after = circles(page, BLUE)
    assert after[2][1] - after[0][1] == pytest.approx(1.4 * (bottom[1] - top[1]), rel=0.05)


def test_a_directed_network_shows_the_direction(show, make_report):
    report = make_report()
    page = show(dataclasses.replace(report, graph=dataclasses.replace(report.graph, directed=True)))
    page.focus("#canvas")
    page.keyboard.press("l")
    assert heading(page) == "library → catalogue"


def test_the_notebook_view_works_and_cannot_reach_the_notebook(show):
    page = show(render=notebook_html)
    frame = page.frames[1]
    frame.fill("#search", "journal")
    frame.press("#search", "Enter")
    assert heading(frame) == "journal"
    frame.click("nav >> text=Methods")
    frame.click("#copy")
    assert frame.text_content("#copy") == "Copied"
    assert frame.evaluate("() => { try { return parent.document.title } catch { return 0 } }") == 0
