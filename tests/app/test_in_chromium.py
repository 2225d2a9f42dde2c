"""The workbench as its user has it: a real server, and a browser on a laptop's screen."""

import re

import pandas as pd
import pytest
from workbench_page import button, download, fill_dialog, go, tab, term
from workbench_server import DATA, Server

import semnet

SCREENS = ["data", "records", "map", "concepts", "keywords", "groups", "tables", "finish"]


def drag(page, server, id):
    """A canvas has no elements, so this takes hold of the map about where the node must be."""
    term(page, id).click()
    box, before = page.locator("#canvas").bounding_box(), server.ask("study")
    nodes = before["network"]["nodes"]
    at, spans = nodes["label"].index(id), [(min(nodes[axis]), max(nodes[axis])) for axis in "xy"]
    scale = min(
        box["width"] / (spans[0][1] - spans[0][0] + 150),
        box["height"] / (spans[1][1] - spans[1][0] + 100),
    )
    x = box["x"] + box["width"] / 2 + (nodes["x"][at] - sum(spans[0]) / 2) * scale
    y = box["y"] + box["height"] / 2 - (nodes["y"][at] - sum(spans[1]) / 2) * scale
    page.mouse.move(x, y)
    with page.expect_response("**/api/study/edit*") as answer:
        page.mouse.down()
        page.mouse.move(x + 30, y + 20, steps=3)
        page.mouse.up()
    return answer.value.request.post_data_json["arguments"]


def test_a_study_from_upload_to_download(browser, expect, server, tmp_path):
    with tab(browser, server) as page:
        expect(page.locator(".dropzone")).to_contain_text("Up to 1 GB")
        page.locator("input[multiple]").set_input_files(DATA / "records.csv")
        expect(page.locator(".strip")).to_contain_text("120 records")
        go(page, "data")
        expect(page.locator(".page")).to_contain_text("Read 120 records from records.csv")

        go(page, "records")
        page.get_by_label("From", exact=True).fill("2012")
        page.keyboard.press("Enter")
        expect(page.locator(".record.out").first).to_be_attached()
        page.locator(".rows input:checked").first.click()
        expect(page.locator(".message")).to_contain_text("Left out")

        go(page, "map")
        term(page, "metadata").click()
        expect(page.locator("#panel mark").first).to_have_text(re.compile("metadata", re.I))
        button(page.locator("#panel"), "Drop").click()
        expect(term(page, "metadata")).to_have_count(0)
        page.keyboard.press("Control+z")
        expect(term(page, "metadata")).to_have_count(1)
        button(page, "Redo").click()
        expect(term(page, "metadata")).to_have_count(0)
        for label in ("open access", "open science"):
            page.get_by_role("checkbox", name=label, exact=True).check()
        button(page.locator(".tools"), "Merge").click()
        fill_dialog(page, "Openness")
        page.locator("#panel .row").first.click()
        button(page, "Name this theme").click()
        fill_dialog(page, "My theme")
        expect(page.locator("#panel h2")).to_have_text("My theme")
        button(page, "Reset").click()
        moved = drag(page, server, "Openness")

        page.reload()
        expect(term(page, "Openness")).to_be_visible()
        expect(page.locator("#panel")).to_contain_text("My theme")
        expect(page.locator("#stability")).to_contain_text("resampled")

        go(page, "finish")
        page.get_by_role("combobox", name="Width").select_option("8.5cm")
        expect(page.locator(".titlebar:visible")).to_contain_text("8.5 ×")
        assert page.locator(".sheet img").bounding_box()["width"] == pytest.approx(321, abs=1)
        assert download(page, button(page, "PDF"), tmp_path).read_bytes().startswith(b"%PDF")
        go(page, "tables")
        page.locator('.menu [value="table nodes"]').click()
        nodes = pd.read_csv(download(page, button(page, "CSV"), tmp_path), index_col="id")

    assert "metadata" not in nodes.index and "Openness" in nodes["label"].tolist()
    place = nodes.loc[moved["term"], ["x", "y"]].tolist()
    assert place == pytest.approx([moved["x"], moved["y"]], abs=0.01)
    repeated = semnet.rerun(server.written(), tmp_path / "again", quiet=True)
    assert repeated.identical and repeated.result.options.where == ("year>=2012",)
    assert repeated.result.nodes["id"].tolist() == nodes.index.tolist()
    assert "My theme" in repeated.result.communities["label"].tolist()


def test_a_second_tab_bad_input_and_a_killed_server(browser, expect, tmp_path):
    (tmp_path / "empty.txt").write_text("")
    with Server(tmp_path, DATA / "records.csv") as server, tab(browser, server) as page:
        expect(term(page, "metadata")).to_be_visible()
        with tab(browser, server) as second:
            term(second, "metadata").press("Delete")
            expect(term(page, "metadata")).to_have_count(0)
            second.locator(".brand").click()
            second.locator("input[multiple]").set_input_files(tmp_path / "empty.txt")
            expect(second.locator(".draft")).to_contain_text("Can't use empty.txt: it is empty")
        term(page, "open access").press("F2")
        fill_dialog(page, "Free reading")
        server.kill()
        expect(page.locator("#warning")).to_contain_text("Your work is saved")

    with Server(tmp_path) as server, tab(browser, server) as page:
        page.get_by_role("button", name=re.compile("^records")).click()
        expect(term(page, "Free reading")).to_be_visible()
        for _ in range(2):
            page.keyboard.press("Control+z")
        expect(term(page, "metadata")).to_be_visible()


def test_users_text_stays_text(browser, expect, server):
    tags = ["<img src=x onerror=alert(1)>", "</script><b>bold</b>", "__proto__", "{n}|$&"]
    rows = [f'{at},<i>title</i> {at},"{";".join(tags[at % 2 :])}"' for at in range(8)]
    table = "\n".join(["id,title,keywords", *rows])
    server.upload({"<u>.csv": table}, options={"measure": "count", "resamples": 0})
    with tab(browser, server) as page:
        term(page, "__proto__").click()
        button(page.locator("#panel"), "Rename").click()
        fill_dialog(page, tags[0])
        expect(page.locator(".message")).to_contain_text(tags[0])
        term(page, tags[0]).click()
        page.locator("#panel figcaption button").first.click()
        expect(page.locator("dialog")).to_contain_text("__proto__")
        assert page.locator("img[src=x], #screens u, #panel b, dialog i").count() == 0


def test_every_screen_in_chinese_fits_a_laptop(browser, expect, server):
    text = "\n\n".join(path.read_text("utf-8") for path in sorted(DATA.glob("libraries_zh/*")))
    with tab(browser, server, "zh-CN") as page:
        page.locator(".brand").click()
        button(page, "粘贴文本").click()
        page.locator("dialog textarea").fill(text)
        button(page, "生成图谱").click()
        expect(term(page, "图书馆")).to_be_visible()
        for screen in SCREENS:
            go(page, screen)
            if screen == "concepts":
                page.get_by_label("概念", exact=True).first.fill("馆")
                page.get_by_label("所含词语").first.fill("图书馆，档案馆")
                expect(page.locator(".found mark").first).to_contain_text("馆")
            elif screen in ("keywords", "finish"):
                expect(page.locator(".sheet img:visible")).to_be_visible()
            expect(page.locator("[aria-busy=true]")).to_have_count(0)
            expect(page.locator(".problem, .failure")).to_have_count(0)
            root = "document.documentElement"
            assert page.evaluate(f"[{root}.scrollWidth, {root}.scrollHeight]") == [1366, 680]
        button(page, "方法描述").click()
        expect(page.locator(".paper")).to_contain_text(re.compile("[一-鿿]{6}"))
        button(page, "English").click()
        expect(page.locator(".tabs")).to_contain_text("Finish")


def test_a_chosen_folder_is_studied_by_keyboard(browser, expect, server):
    with tab(browser, server) as page:
        page.locator(".brand").click()
        page.locator("input[webkitdirectory]").set_input_files(DATA / "libraries_en")
        expect(page.locator(".strip")).to_contain_text("12 documents")
        page.get_by_label("Search all terms").fill("metadata")
        expect(page.locator(".named").first).to_have_text("metadata")
        page.locator("#canvas").press("n")
        label = page.locator("#panel h2").inner_text()
        with page.expect_response("**/api/study/edit*") as answer:
            page.keyboard.press("Shift+ArrowUp")
        assert answer.value.json()["undo"] == {"action": "move", "subject": label}
        page.keyboard.press("Delete")
        expect(page.locator(".message")).to_contain_text(f"Dropped: {label}")
        go(page, "groups")
        expect(page.get_by_role("img", name="Heat map")).to_be_visible()


QUICK = {"resamples": 0, "formats": ["csv"]}
SLOW_EDITS = """() => {
    const plain = fetch;
    window.fetch = async (address, how) => {
        if (address.includes("/edit")) await new Promise((done) => setTimeout(done, 700));
        return plain(address, how);
    };
}"""


def test_edits_in_quick_succession_all_hold(browser, expect, server):
    server.start(sample="records.csv", options=QUICK)
    with tab(browser, server) as page:
        page.evaluate(SLOW_EDITS)
        go(page, "records")
        page.get_by_label("By field").select_option("year")
        expect(page.get_by_label("From", exact=True)).to_be_visible()
        years = page.locator(".values input")
        for at in (0, 1, 2, 3, 1):
            years.nth(at).click()
            expect(page.locator("#saved")).to_have_text("Saving")
            page.wait_for_timeout(400)
        for at in (-1, -2, -3):
            page.locator(".rows input:enabled").nth(at).click()
        expect(page.locator("#saved")).to_have_text("Saved")
        assert [years.nth(at).is_checked() for at in range(5)] == [False, True, False, False, True]
        study = server.ask("study")
        assert (len(study["options"]["where"]), study["lists"]["drop_records"]) == (3, 3)

        go(page, "map")
        term(page, "metadata").click()
        for key in ("Shift+ArrowUp", "Shift+ArrowUp", "Shift+ArrowUp", "Control+z"):
            page.locator("#canvas").press(key)
        expect(page.locator("#saved")).to_have_text("Saved")
    before, after = (one["network"]["nodes"] for one in (study, server.ask("study")))
    at = before["id"].index("metadata")
    assert after["y"][at] - before["y"][at] == pytest.approx(24)


def test_saved_is_shown_only_when_it_is_true(browser, expect, tmp_path):
    with Server(tmp_path, with_locks=True) as server:
        server.start(sample="records.csv", options=QUICK)
        folder = server.written()
        with tab(browser, server) as page:
            saved, warning = page.locator("#saved"), page.locator("#warning")
            with server.locked("nodes.csv"):
                term(page, "metadata").press("Delete")
                expect(warning).to_contain_text(re.compile("edits are saved.*nodes.csv"))
                expect(saved).to_have_text("Saved")
            expect(warning).to_be_hidden()

            folder.rename(tmp_path / "moved")
            expect(warning).to_contain_text("is gone")
            expect(saved).to_have_text("Not saved")
            (tmp_path / "moved").rename(folder)
            expect(saved).to_have_text("Saved")

            with server.locked(".workbench.json"):
                term(page, "open access").press("Delete")
                expect(saved).to_have_text("Not saved")
                server.kill()
            expect(warning).to_contain_text("your last edit may be lost")


def test_a_themes_records_stay_that_themes(browser, expect, server):
    server.start(sample="records.csv", options=QUICK)
    nodes = server.ask("study")["network"]["nodes"]
    server.edit("name_theme", term=nodes["id"][nodes["community"].index(1)], name="Mine")
    with tab(browser, server) as page:
        page.locator("#panel .row", has_text="Mine").click()
        button(page, "See its records →").click()
        numbers = set()
        for resolution in (0.3, 3, 1):
            themes = server.edit("options", changes={"resolution": resolution})["network"]["themes"]
            numbers.add(at := themes["label"].index("Mine"))
            expect(page.locator(".themed")).to_have_text(
                [re.compile(f"^{at + 1}Mine")] * themes["documents"][at]
            )
            expect(page.locator(".limiter")).to_contain_text("Mine")
        assert len(numbers) > 1
        server.edit(
            "options", changes={"text_field": "title", "where": ["year=2020"], "min_count": 1}
        )
        expect(page.locator(".framed .foot")).to_have_text("The study no longer has that theme.")


def test_merges_take_only_what_was_meant(browser, expect, server):
    lists = ["colour; behaviour; art", "color; behavior; art", "colour; behaviour; art; light"]
    table = "id,keywords\n" + "".join(f"{at},{words}\n" for at, words in enumerate(lists * 2))
    server.upload({"spellings.csv": table}, options=QUICK)
    with tab(browser, server) as page:
        term(page, "light").click()
        button(page.locator("#panel"), "Merge").click()
        page.locator("dialog input").fill("colouur")
        page.keyboard.press("Enter")
        expect(page.locator("dialog")).to_contain_text("No term is called “colouur”")
        assert server.ask("study")["undo"] is None
        button(page, "Merge into colour").click()
        expect(page.locator("dialog")).to_have_count(0)

        button(page, "Suggestions").click()
        page.get_by_label("Search the list").fill("behav")
        expect(page.locator(".listing tbody tr")).to_have_count(1)
        button(page, "Merge all").click()
        expect(page.locator(".message")).to_contain_text("Accepted")
    assert {row["id"] for row in server.rows("terms")} == {"art", "behaviour", "color", "colour"}


def test_typed_concepts_outlast_an_import(browser, expect, server, tmp_path):
    server.start(sample="libraries_en", options=QUICK | {"measure": "count", "window": "document"})
    server.edit("set_list", name="concepts", rows=[["Books", "book"], ["Readers", "reader"]])
    (tmp_path / "more.csv").write_text("concept,words\nData,metadata\nPlaces,library\n")
    with tab(browser, server) as page:
        go(page, "concepts")
        names = page.get_by_label("Concept", exact=True)
        names.nth(2).fill("Typed")
        page.get_by_label("Its words").nth(2).fill("archive")
        page.locator(".reversed input[type=file]").set_input_files(tmp_path / "more.csv")
        expect(names).to_have_count(5)
        wanted = ["Books", "Readers", "Data", "Places", "Typed"]
        assert [name.input_value() for name in names.all()] == wanted
        button(page, "Apply").click()
        expect(button(page, "Apply")).to_be_disabled()
    assert [name for name, _ in server.ask("study")["concepts"]] == wanted


@pytest.mark.parametrize("words", [["newspaper"], ["newspaper", "ramp", "printer"]], ids=len)
def test_concepts_that_never_meet_are_mapped_and_crossed(browser, expect, server, words):
    answers = pd.read_csv(DATA / "survey.csv")["answer"].fillna("")
    holders = [answers.str.contains(rf"\b{word}s?\b", case=False) for word in words]
    assert sum(holders).max() == 1
    server.start(sample="survey.csv", options={"resamples": 5})
    with tab(browser, server) as page:
        go(page, "concepts")
        for at, word in enumerate(words):
            page.get_by_label("Concept", exact=True).nth(at).fill(word.title())
            page.get_by_label("Its words").nth(at).fill(word)
        button(page, "Apply").click()
        expect(button(page, "Apply")).to_be_disabled()
        assert not server.ask("study")["network"]["edges"]["source"]
        for screen in SCREENS:
            go(page, screen)
            if screen == "map":
                term(page, "Newspaper").click()
                expect(page.locator("#panel mark").first).to_contain_text("newspaper")
            elif screen == "records":
                expect(page.locator(".framed th")).to_contain_text(["Concepts", "Theme"])
            elif screen == "groups":
                page.locator("#screens > :visible").get_by_label("Group by").select_option("role")
                expect(page.get_by_role("img", name="Heat map")).to_be_visible()
            elif screen == "finish":
                expect(page.locator(".sheet img:visible")).to_be_visible()
            expect(page.locator("[aria-busy=true]")).to_have_count(0)
            expect(page.locator(".problem, .failure")).to_have_count(0)
    asked = '{"by": "role"}'
    table = server.fetch("study/exhibits/crosstab/files/crosstab.csv", options=asked).decode()
    assert all(word.title() in table for word in words)
    for command, options in [("build", "{}"), ("compare", asked)]:
        for name in ("report.html", "methods.txt", "study.xlsx", "network.gexf"):
            assert server.fetch(f"study/exhibits/{command}/files/{name}", options=options)
    assert (server.written() / "report.html").is_file()
