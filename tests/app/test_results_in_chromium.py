"""The map and the screens of results in a small window, by the keyboard where that can be done."""

import pytest
from page_words import web_of_science
from workbench_page import button, tab, term


@pytest.fixture(scope="module")
def opened(browser, server):
    assert server.upload({"savedrecs.txt": web_of_science()}, options={"resamples": 0})
    with tab(browser, server) as page:
        page.set_viewport_size({"width": 1024, "height": 680})
        yield page


@pytest.fixture
def page(opened):
    go(opened, "map")
    return opened


def go(page, screen):
    press(page.locator(f'.tabs a[href="#{screen}"]'))


def press(control, key="Enter"):
    control.focus()
    control.page.keyboard.press(key)


def test_a_remedy_leads_to_its_control(page, expect):
    press(button(page.locator("#panel"), "“Keep duplicate records”"))
    expect(page.locator("[name=keep_duplicates]")).to_be_focused()
    go(page, "map")
    press(page.locator("#stability"))
    press(button(page.locator("dialog"), "“Resamples behind stability”"))
    expect(page.locator("[name=resamples]")).to_be_focused()
    page.evaluate(
        """async () => {
          const { linked } = await import(new URL("static/parts/links.js", location.href));
          linked("See the table “Left out”.")[1].click();
        }"""
    )
    expect(page.locator(".viewer:visible h2")).to_have_text("Left out")


def test_a_term_that_is_dropped_on_the_map_is_no_longer_ticked(page, expect):
    press(button(page, "Terms"))
    press(page.get_by_role("checkbox", name="metadata", exact=True), "Space")
    press(term(page, "metadata"))
    press(page.locator("#canvas"), "Delete")
    expect(term(page, "metadata")).to_have_count(0)
    expect(button(page.locator(".tools"), "Drop")).to_be_hidden()
    press(page.get_by_role("checkbox", name="blogs", exact=True), "Space")
    press(button(page.locator(".tools"), "Drop"))
    expect(term(page, "blogs")).to_have_count(0)


def test_a_term_s_own_network_and_joining_themes(page, expect):
    press(page.locator("#canvas"), "n")
    press(button(page, "Its own network"))
    press(button(page, "Show the whole map"))
    expect(page.locator(".around")).to_be_empty()
    press(page.locator("#canvas"), "Escape")
    themes = page.locator("#panel .row:has(.numbered)")
    count = themes.count()
    press(themes.last)
    press(button(page, "Join"))
    press(button(page.locator("dialog"), "Join"))
    expect(page.locator(".strip")).to_contain_text(f"{count - 1} themes")


def test_a_keyword_is_dropped_in_place(page, expect):
    go(page, "keywords")
    name = page.locator(".keyword-chips button").first.get_attribute("aria-label")
    press(button(page, name))
    expect(button(page, name)).to_have_count(0)
    expect(page.locator(".keyword-chips button:focus")).to_have_count(1)


def test_only_years_are_shown_as_years(page):
    rows = {"columns": ["mean_year", "young year"], "rows": [[2011.26, 0.04321]], "numeric": [1, 1]}
    shown = """async (rows) => {
        const { pagedTable } = await import("./static/parts/rows.js");
        const table = pagedTable({ label: "", load: async () => rows });
        await table.refresh();
        return [...table.querySelectorAll("td")].map((cell) => cell.textContent);
    }"""
    assert page.evaluate(shown, rows) == ["2011.3", "0.0432"]


def test_a_map_of_authors_and_the_word_file(page, expect):
    page.locator("[name=items]").select_option("authors")
    expect(page.locator(".strip")).to_contain_text("12 of 12 authors")
    press(button(page, "Settings"))
    expect(page.get_by_label("Authors on the map", exact=True)).to_be_visible()
    expect(page.locator(".map .side")).not_to_contain_text("Terms on the map")
    press(button(page, "Names"))
    go(page, "tables")
    expect(button(page, "All authors")).to_be_visible()
    go(page, "finish")
    press(button(page, "Files to download"))
    with page.expect_download() as started:
        press(button(page, "Word"))
    assert started.value.path().read_bytes()[:2] == b"PK"


@pytest.mark.parametrize("screen", ["map", "tables", "finish"])
def test_nothing_is_wider_than_the_window(page, screen):
    go(page, screen)
    page.locator(".screen:visible :is(tbody tr, .offer)").first.wait_for()
    controls = page.locator(".screen:visible :is(button, input, select):visible:not(.rows *)")
    assert (
        max(controls.evaluate_all("all => all.map(it => it.getBoundingClientRect().right)")) <= 1024
    )
