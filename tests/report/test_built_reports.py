"""From the samples to a page in the browser, checked against the tables and the source."""

import csv
from pathlib import Path

import pytest
from browser import visit

import semnet

DATA = Path(__file__).resolve().parents[2] / "data"


def build(sample, folder, **options):
    semnet.build(DATA / sample, formats="html,csv", resamples=10, quiet=True, **options).save(
        folder
    )
    return folder / "report.html"


@pytest.mark.parametrize("sample", ["libraries_en", "libraries_zh"])
def test_the_strongest_link_leads_to_its_sentences(browser, tmp_path, sample):
    report = build(sample, tmp_path)
    with (tmp_path / "edges.csv").open(encoding="utf-8-sig") as table:
        edge = next(csv.DictReader(table))
    with visit(browser, report) as page:
        page.fill("#search", edge["source"])
        page.keyboard.press("Enter")
        page.click("#panel .link")
        assert f"showing 5 of {edge['count']}" in page.inner_text("#panel")
        for passage in page.locator(".passage").all():
            name = Path(passage.locator("figcaption").text_content()).name
            source = " ".join((DATA / sample / name).read_text(encoding="utf-8").split())
            assert passage.locator("blockquote").text_content().strip("… ") in source
            marked = " ".join(passage.locator("mark").all_text_contents()).lower()
            assert all(edge[end].removesuffix("y") in marked for end in ("source", "target"))


def test_a_co_word_study_shows_its_figures_and_records(browser, tmp_path):
    with visit(browser, build("records.csv", tmp_path)) as page:
        widths = page.locator("#figures img").evaluate_all("all => all.map(i => i.naturalWidth)")
        assert len(widths) == 5 and all(widths)
        page.click("summary >> nth=0")
        titles = page.locator(".records cite").all_text_contents()
        source = (DATA / "records.csv").read_text(encoding="utf-8")
        assert titles and all(title in source for title in titles)
        assert "the keywords of 120 records" in page.inner_text("#methods-text")


def test_without_excerpts_no_sentence_or_file_name_is_in_the_page(tmp_path):
    page = build("libraries_en", tmp_path, excerpts=False).read_text(encoding="utf-8")
    assert "libraries_en" not in page
    for path in (DATA / "libraries_en").iterdir():
        words = path.read_text(encoding="utf-8").split()
        assert path.stem not in page
        assert not [at for at in range(len(words) - 6) if " ".join(words[at : at + 6]) in page]
