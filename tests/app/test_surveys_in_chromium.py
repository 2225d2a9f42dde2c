"""Surveys, interviews, briefs and stored studies, in a narrow window, from LibreOffice's files."""

import re
import zipfile

import pandas as pd
import pytest
from workbench_page import button, download, go, tab, term
from workbench_server import DATA, ROOT

import semnet

QUICK = {"resamples": 0, "formats": ["csv"]}
FILES = ROOT / "tests" / "inputs" / "libreoffice"
WORKBOOK = FILES / "survey_of_two_sheets.xlsx"


@pytest.fixture
def page(browser, server):
    with tab(browser, server) as opened:
        opened.set_viewport_size({"width": 1024, "height": 680})
        yield opened
        assert opened.evaluate("document.documentElement.scrollWidth") == 1024


def choose(page, *files):
    page.locator(".brand").click()
    page.locator(".start input[multiple]").set_input_files(files)


def tick(page, value):
    return page.locator(".value", has=page.get_by_title(value, exact=True)).locator("input")


@pytest.mark.parametrize("file", [WORKBOOK, WORKBOOK.with_suffix(".ods")], ids=["xlsx", "ods"])
def test_a_named_sheet_is_read(file):
    corpus = semnet.read(file, sheet="staff", text_field="Your best moment", quiet=True)
    assert corpus.field_values("Badge") == [str(badge) for badge in range(100, 120)]
    with pytest.raises(semnet.SemnetError, match="Its sheets are: Students, Staff"):
        semnet.read(file, sheet="Guests")


def test_a_surveys_question_and_sheet_are_chosen_and_its_answers_searched(page, expect, server):
    answers = pd.read_excel(WORKBOOK, engine="openpyxl")
    choose(page, WORKBOOK)
    expect(page.locator(".draft h2")).to_have_text("Which question do you want to study?")
    for key in ("Tab", "Space", "Tab", "Space", "Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(term(page, "printers")).to_be_visible()

    go(page, "records")
    page.get_by_label("By field").select_option("Age")
    page.get_by_label("From", exact=True).fill("20")
    page.keyboard.press("Enter")
    expect(page.locator(".side .chip")).to_contain_text("Age is at least 20")
    for value, is_in in [("19", False), ("20", True), ("retired", False)]:
        expect(tick(page, value)).to_be_checked(checked=is_in)
    first = page.locator(".record.out").first
    expect(first).to_contain_text(answers["What should change?"][0])
    expect(first).to_contain_text("Faculty: Arts")
    for words, column in [("sockets", "What should change?"), ("science", "Faculty")]:
        page.get_by_label("Search the records").fill(words)
        count = answers[column].str.contains(words, case=False).sum()
        expect(page.locator(".rows mark")).to_have_text([re.compile(words, re.I)] * count)

    go(page, "data")
    page.get_by_role("combobox", name="Sheet").select_option(label="Staff")
    page.get_by_role("checkbox", name="Your worst moment").check()
    button(page, "Apply").click()
    expect(page.locator(".tile").first).to_have_text("20read")
    assert {"rota", "software"} < {row["id"] for row in server.rows("terms")}


def test_the_names_of_one_type_are_one_tick_and_a_band_can_be_unticked(page, expect, server):
    table = pd.read_csv(DATA / "records.csv")[["title", "keywords"]]
    table["type"] = ["Article", "Article; Early Access", "Journal Article", "Review"] * 30
    table["band"] = ["<18", "18 to 64", ""] * 40
    server.upload({"types.csv": table.to_csv(index=False).encode()}, options=QUICK)
    page.reload()
    go(page, "records")
    page.get_by_label("By field").select_option("type")
    expect(page.locator(".value .tick")).to_have_text(["Article90", "Early Access30", "Review30"])
    tick(page, "Review").focus()
    button(page, "Only Review").press("Enter")
    expect(tick(page, "Article")).not_to_be_checked()
    tick(page, "Article").check()
    expect(page.locator(".side .chip")).to_contain_text("Type is Review or Article")
    page.get_by_label("By field").select_option("band")
    tick(page, "<18").uncheck()
    page.locator(".value", has_text="empty").locator("input").uncheck()
    expect(page.locator(".titlebar:visible")).to_contain_text("80 left out")


def test_who_speaks_is_corrected_and_the_study_repeated(page, expect, server, tmp_path):
    def correct(control, name, scope):
        control.press("Enter")
        page.locator("dialog input").fill(name)
        page.locator("dialog select").select_option(label=scope)
        page.locator("dialog input").press("Enter")
        expect(page.locator("dialog")).to_have_count(0)

    files = {name: (FILES / name).read_bytes() for name in ("ana.docx", "ben.docx")}
    server.upload(files, options=QUICK | {"measure": "count"})
    page.reload()
    go(page, "records")
    tick(page, "Speaker 1").uncheck()
    expect(page.locator(".record.out")).to_have_count(6)
    correct(button(page, "Change Speaker 1"), "Interviewer", "All their 6 turns")
    correct(button(page, "Change Speaker 2"), "Ana", "Their 3 turns in ana.docx")
    correct(page.locator("td.speaker button").last, "Guest", "This turn alone")
    said = ["Ana", "Ana", "Ana", "Speaker 2", "Speaker 2", "Guest"]
    turns = [name for answer in said for name in ("Interviewer", answer)]
    expect(page.locator("td.speaker")).to_have_text(turns)
    expect(tick(page, "Interviewer")).not_to_be_checked()

    repeated = semnet.rerun(folder := server.written(), tmp_path / "again", quiet=True)
    assert repeated.identical and repeated.result.documents["speaker"].tolist() == said
    listed = semnet.read(FILES.glob("*.docx"), speakers=folder / "lists" / "speakers.txt")
    assert listed.field_values("speaker") == turns


def test_concepts_are_read_as_the_help_says_and_a_mistake_marks_its_row(page, expect, server):
    answers = [
        "The library should stay open very late.",
        "Open a library cafe.",
        "Late fines hurt.",
    ]
    answers += ["The study room is too loud.", "The study room is so noisy."]
    table = "id,text\n" + "".join(f"{at},{text}\n" for at, text in enumerate(answers * 2))
    server.upload({"hours.csv": table}, options=QUICK | {"measure": "count"})
    page.reload()
    go(page, "concepts")
    rules = [("Hours", "open and late"), ("Noise", "loud\nnoisy"), ("Food", "cafe or (")]
    for at, (name, words) in enumerate(rules):
        page.get_by_label("Concept", exact=True).nth(at).fill(name)
        page.get_by_label("Its words").nth(at).fill(words)
    expect(page.locator(".mistake")).to_have_text(["", "", "A word is missing after ("])
    expect(page.locator(".matches")).to_have_text(["2 records", "4 records", ""])
    button(page, "Apply").click()
    expect(page.get_by_label("Its words").nth(2)).to_be_focused()
    page.get_by_label("Its words").nth(2).fill("cafe")
    button(page, "Apply").click()
    button(page, "Records without a concept →").click()
    expect(page.locator(".untitled > button")).to_have_text(["Late fines hurt."] * 2)


def test_the_start_page_leads_to_a_brief_and_manages_its_study(page, expect, server, tmp_path):
    page.locator(".brand").click()
    page.get_by_role("button", name="A brief of a report").press("Enter")
    page.get_by_role("button", name="Essays in English").press("Enter")
    sentence = page.locator(".briefing blockquote").first.inner_text()
    with zipfile.ZipFile(download(page, button(page, "Download as Word"), tmp_path)) as word:
        assert sentence[:30] in re.sub("<[^>]*>", "", word.read("word/document.xml").decode())

    server.edit("options", changes=QUICK)
    page.locator(".brand").click()
    button(page, "Rename: libraries_en").press("Enter")
    page.keyboard.type("Essays\n")
    expect(page.locator(".study-name")).to_have_text("Essays")
    button(page, "Remove: Essays").press("Enter")
    page.keyboard.press("Enter")
    expect(page.locator("dialog")).to_have_count(0)
    assert (server.home / "Essays").is_dir()
    button(page, "Remove: Essays").press("Enter")
    button(page.locator("dialog"), "Remove").press("Enter")
    expect(page.locator(".tabs")).to_be_hidden()
    assert not (server.home / "Essays").exists()
