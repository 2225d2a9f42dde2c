"""What the page holds, and what it must not."""

import dataclasses
import json
import random
import re

import numpy as np
import pandas as pd
import pytest
from browser import PHONE

from semnet.options import Options
from semnet.output.report.content import ReportFigure, ReportTable
from semnet.output.report.page import render_report
from semnet.results.evidence import Evidence, Passage
from semnet.study.request import Note

AWKWARD = ("</script><b>", "<!--<script>", "__proto__", '"><img src=x>', "$data &amp;", "null")


def data_of(page):
    return json.loads(re.search(r'type="application/json">(.*?)</script>', page)[1])


def column(page, table, number):
    return page.locator(f"[aria-label='{table}'] td:nth-child({number})").all_text_contents()


def test_the_same_report_gives_the_same_page(make_report):
    assert render_report(make_report()) == render_report(make_report())


def test_the_page_says_at_its_top_that_it_holds_excerpts(make_report):
    page = render_report(make_report())
    assert page.index("holds excerpts of the source text") < page.index("<h1>")
    bare = make_report(node_evidence={}, edge_evidence={}, records=None)
    assert "holds excerpts of" not in render_report(bare)


def test_without_excerpts_nothing_is_quoted_or_named_even_if_it_was_handed_over(make_report):
    private = ["We read", "diary.txt", "letter.txt", "On shelving", "Reading room", "Zebedee"]
    open_page = render_report(make_report(options=Options(exclude=("Zebedee",))))
    closed = render_report(make_report(options=Options(exclude=("Zebedee",), excerpts=False)))
    assert [text for text in private if text in open_page] == private
    assert [text for text in private if text in closed] == []
    assert "holds no excerpts" in closed


def test_marks_cover_the_same_characters_in_utf16(make_report):
    chance = random.Random(1)
    passages = []
    for _ in range(200):
        text = "".join(chance.choices("ab 书𠮷📚ک\u200c", k=12))
        starts = chance.choices(range(12), k=3)
        passages.append(Passage("d", text, tuple((s, s + chance.randrange(4)) for s in starts)))
    report = make_report(node_evidence={"library": Evidence(200, tuple(passages))})
    data = data_of(render_report(report))
    for passage, (place, marks) in zip(passages, data["nodes"]["evidence"][0][1], strict=True):
        units = data["texts"][place][1].encode("utf-16-le")
        marked = "".join(units[2 * start : 2 * end].decode("utf-16-le") for start, end in marks)
        assert marked == "".join(
            letter
            for at, letter in enumerate(passage.text)
            if any(start <= at < end for start, end in passage.marks)
        )


def test_evidence_is_found_under_either_order_only_without_direction(make_report):
    report = make_report(edge_evidence={("catalogue", "library"): Evidence(3, ())})
    assert data_of(render_report(report))["edges"]["evidence"][0] == [3, []]
    directed = dataclasses.replace(report, graph=dataclasses.replace(report.graph, directed=True))
    assert data_of(render_report(directed))["edges"]["evidence"][0] is None


def test_a_theme_just_short_of_solid_is_not_rounded_up_to_it(make_report):
    report = make_report()
    report.graph.communities.loc[0, ["stability", "verdict"]] = [0.7481, "tentative"]
    assert "tentative</span> 0.74<" in render_report(report)


def test_users_text_stays_text(show, make_report):
    everything = " ".join(AWKWARD)
    report = make_report(
        AWKWARD,
        title=everything,
        notes=[Note(everything, False)],
        advice=[everything],
        further_methods=(everything, [everything]),
        tables=[ReportTable(everything, everything, pd.DataFrame({everything: AWKWARD}))],
    )
    page = show(report)
    assert page.title() == page.text_content("h1") == everything
    assert column(page, "Terms of the network, by PageRank", 2) == list(AWKWARD)
    for label in AWKWARD:
        page.fill("#search", label)
        page.keyboard.press("Enter")
        assert page.text_content("#panel h2") == page.text_content("mark") == label
    assert page.locator("main b, img").count() == 0
    assert page.locator("script").count() == 2


def test_control_characters_do_not_shift_the_marks(show, make_report):
    text = "a\x00\x0b\u2028\r\n\udc80 library"
    evidence = Evidence(1, (Passage("\udcff.txt", text, ((8, 15),)),))
    labels = ("library", "nul\x00", "line\u2028break", "bell\x07", "tab\x0b", "end")
    page = show(make_report(labels, title="\x00\udcff", node_evidence={"library": evidence}))
    page.click("[data-node='0']")
    assert page.text_content("mark") == "library"


def test_persian_runs_right_to_left_even_after_a_latin_word(show, make_report):
    passages = (Passage("a", "MARC یک استاندارد است", ()), Passage("b", "کتاب means a book", ()))
    page = show(make_report(node_evidence={"library": Evidence(2, passages)}))
    page.click("[data-node='0']")
    directions = "quotes => quotes.map(quote => getComputedStyle(quote).direction)"
    assert page.locator("blockquote").evaluate_all(directions) == ["rtl", "ltr"]


def test_persian_names_keep_their_places_in_an_english_sentence(show, make_report):
    page = show(make_report(advice=["Solid: 1 (شهر, عظیم); 2 (آب, نیل); 3 (گز)."]))
    lefts = [name.bounding_box()["x"] for name in page.locator("#themes .advice bdi").all()]
    assert len(lefts) == 3 and lefts == sorted(lefts)


def test_a_figure_keeps_its_styles_and_scripts_to_itself(show, make_report):
    svg = (
        '<svg xmlns="http://www.w3.org/2000/svg" width="40" height="30" id="panel">'
        "<style>h1 { display: none }</style><script>alert(1)</script><text>图</text></svg>"
    )
    page = show(make_report(figures=[ReportFigure("Map", "A caption.", svg)]))
    assert page.is_visible("h1") and page.locator("#panel").count() == 1
    assert page.locator("#figures img").evaluate("image => image.naturalWidth") == 40


def test_the_policy_allows_no_source_outside_the_file(make_report):
    policy = re.search(r'Policy" content="(.*?)"', render_report(make_report()))[1]
    rules = dict(rule.split(" ", 1) for rule in policy.split("; "))
    assert rules["default-src"] == "'none'"
    assert all(re.fullmatch(r"'none'|data:|'sha256-\S+'", value) for value in rules.values())


def test_tables_sort_numbers_as_numbers_with_gaps_last(show, make_report):
    frame = pd.DataFrame({"term": list("bdcae"), "log_ratio": [10, np.nan, -np.inf, 9.5, -2]})
    page = show(make_report(tables=[ReportTable("Differences", "", frame)]))
    for head, order in [("log ratio", "ceabd"), ("log ratio", "baecd"), ("term", "abcde")]:
        page.click(f"#tables th >> text={head}")
        assert column(page, "Differences", 1) == list(order)
    page.click("#themes th >> text=Stability")
    assert column(page, "Themes", 3) == ["unstable 0.42", "solid 0.91"]


def test_a_long_table_says_that_it_was_cut(make_report):
    table = ReportTable("Long", "", pd.DataFrame({"n": range(1500)}))
    assert "The first 1,000 of 1,500 rows" in render_report(make_report(tables=[table]))


@pytest.mark.parametrize("excerpts", [True, False])
def test_a_run_without_resampling_shows_no_stability(show, make_report, excerpts):
    report = make_report(options=Options(resamples=0, excerpts=excerpts), advice=[])
    report.graph.nodes[["stability", "rank_low", "rank_high"]] = np.nan
    report.graph.edges["support"] = np.nan
    report.graph.communities[["stability", "verdict"]] = [np.nan, ""]
    page = show(report)
    for control in ("#panel .row", ".chip", "#panel .link"):
        page.click(control)
        assert not re.search(r"\b(nan|NaN|null|undefined|resamples)\b", page.inner_text("body"))
    assert "Stability was not measured" in page.inner_text("#themes")
    assert ("without excerpts" in page.inner_text("#panel")) != excerpts


def test_the_methods_are_copied_with_their_references(show):
    page = show()
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.click("#copy")
    page.wait_for_selector("#copy >> text=Copied")
    copied = page.evaluate("navigator.clipboard.readText()")
    assert copied.startswith("We analysed 12 documents") and "Dunning, T. (1993)" in copied


def test_printing_replaces_the_controls_by_a_picture(show):
    page = show()
    assert page.pdf().startswith(b"%PDF")
    page.emulate_media(media="print")
    assert page.is_visible("#printed") and not page.is_visible("#search")
    assert page.locator("#printed").evaluate("canvas => canvas.width") == 3000
    assert page.is_visible("text=On shelving")


def test_passages_go_on_to_the_last_that_the_file_holds(show, make_report):
    held = tuple(Passage(f"d{at}", "library", ((0, 7),), "1999") for at in range(60))
    page = show(make_report(node_evidence={"library": Evidence(80, held)}))
    page.click("[data-node='0']")
    for shown in (5, 55):
        assert f"showing {shown} of 80" in page.inner_text("#panel")
        page.click("#panel .more")
    assert page.locator("figcaption").all_text_contents() == [f"1999 · d{at}" for at in range(60)]
    assert "This file holds 60" in page.inner_text("#panel") and not page.is_visible(".more")


def test_a_keyword_outside_the_network_is_found_and_leads_to_its_parts(show, make_report):
    keywords = pd.DataFrame({"rank": [1], "keyword": ["library catalogue"], "score": [1.0]})
    page = show(make_report(keywords=keywords))
    page.click("#keywords >> text=library catalogue")
    assert page.locator(".chip").all_text_contents() == ["library", "catalogue"]
    page.fill("#search", "catalogue")
    assert page.locator("[role=option]").all_text_contents() == ["catalogue", "library catalogue"]


def test_a_figure_can_be_enlarged_on_a_phone(show, make_report):
    svg = '<svg xmlns="http://www.w3.org/2000/svg" width="40" height="30"/>'
    page = show(make_report(figures=[ReportFigure("Map", "", svg)]), PHONE)
    page.tap(".enlarge")
    assert page.locator("dialog img").bounding_box()["width"] == 900
    page.tap("dialog >> text=Close")
    page.wait_for_selector("dialog", state="detached")
