"""Reports of whole studies: their counts, their findings and their language."""

import html
import json
import re
from pathlib import Path

import pandas as pd
import pytest
from browser import PHONE
from drawn_canvas import heading

import semnet
from semnet.messages import in_language
from semnet.output import contents
from semnet.output.report.page import render_report

RECORDS = Path(__file__).parents[2] / "data" / "records.csv"
TOPICS = [("河流", "洪水", "堤坝", "灌溉"), ("学校", "教师", "课程", "考试")]
NAMES = """semnet Leiden PageRank ForceAtlas Jaccard JavaScript Ochiai Callon CSV UTF csv keyness
Armitage Cochran Pearson QAP paraphrase multilingual MiniLM"""


def chinese_records():
    """Rivers give way to schools in 2012, and 疫情 is there in two years only."""
    rows = []
    for at in range(160):
        year, topic = 2008 + at // 20, TOPICS[(at >= 80) != (at % 10 == 0)]
        words = [*(word for word in topic if word != topic[at % 4]), *["疫情"] * (at >= 120)]
        rows.append({"题名": f"第{at}篇", "year": year, "keywords": "；".join(words)})
    return pd.DataFrame(rows)


def report_of(result):
    return contents.report(result)


def text_of(page, section="body"):
    part = re.search("(?s)<body>.*?<script", page)[0]
    if section != "body":
        part = re.search(rf'(?s)<section id="{section}">.*?</section>', page)[0]
    part = re.sub(r'(?s)<ul class="references".*?</ul>|<p class="aside software".*?</p>', "", part)
    return html.unescape(re.sub("<[^>]*>?", " ", re.sub("<code>.*?</code>", "", part)))


@pytest.fixture(scope="module")
def comparison():
    options = {"by": "year", "periods": 2, "exclude": "考试", "nodes": 4, "resamples": 10}
    return semnet.compare(chinese_records(), wording="zh", quiet=True, **options)


def test_a_study_in_chinese_has_no_english_but_names_and_references(comparison):
    page = render_report(report_of(comparison))
    data = json.loads(re.search(r'type="application/json">(.*?)</script>', page)[1])
    profiles = [one for part in ("nodes", "others", "themes") for one in data[part]["profile"]]
    remarks = [line for one in profiles if one for line in (*one["remarks"], one["title"])]
    text = " ".join([text_of(page), comparison.summary(), *remarks])
    text = re.sub(r"（[^（）]*，\d{4}）|--[a-z-]+( [a-z]+)?|\w+\.csv", "", text, flags=re.ASCII)
    assert " ".join(sorted(set(re.findall("[A-Za-z]{2,}", text)) - set(NAMES.split()))) == ""
    assert 'lang="zh-Hans"' in page and "共词分析" in text and "向心度" in text


def test_a_caller_can_ask_for_another_language_than_the_studys(comparison):
    assert comparison.notes[0] == "读取160条记录。"
    with in_language("en"):
        assert comparison.notes[0] == "Read 160 records."
        assert re.search(
            r"Themes that (grow|appear): .* to \d+% in 2012–2015", comparison.summary()
        )
        assert "共词分析" in render_report(report_of(comparison))


def test_a_comparison_opens_with_its_findings_and_describes_its_method(comparison):
    page = render_report(report_of(comparison))
    assert page.index('id="findings"') < page.index('id="network"')
    assert "差异显著" in text_of(page, "findings")
    assert "占比的检验方法与词频相同" in page and "包容指数" not in text_of(page, "methods")


def test_a_comparison_without_findings_says_so_and_has_no_blank_columns():
    records = chinese_records().assign(half=["ab"[at // 20 % 2] for at in range(160)])
    report = report_of(semnet.compare(records, by="half", resamples=0, quiet=True))
    assert report.findings[0].startswith("No term or link differs between the groups")
    assert report.findings[-1].startswith("No theme's share differs")
    groups, as_wholes = ([*table.frame] for table in report.tables)
    assert groups == ["Group", "Records", "Themes"] and "QAP r" in as_wholes


def test_a_term_of_a_table_and_a_theme_show_what_became_of_them(show, comparison):
    report = report_of(comparison)
    page = show(report, PHONE)
    page.tap("#tables [data-node] >> text=疫情 >> nth=-1")
    assert heading(page) == "疫情" and "突现期：2014–2015" in page.inner_text("#panel")
    assert 0 < page.locator("#panel h2").bounding_box()["y"] < 600
    bars = page.locator(".by-year .bar").evaluate_all("all => all.map(bar => bar.title)")
    assert bars == [f"{year}: {100 * (year > 2013)}" for year in range(2008, 2016)]
    assert page.text_content("figcaption b") == "2012–2015 · 2014"
    page.fill("#search", "學校")
    page.keyboard.press("Enter")
    assert heading(page) == "学校"
    page.tap("#themes [data-theme='1']")
    assert page.locator(".by-group .bar").count() == 2
    assert "2012–2015年：" in page.inner_text("#panel")


@pytest.mark.parametrize("excerpts", [True, False])
def test_the_flow_adds_up_and_hides_what_may_name_someone(tmp_path, excerpts):
    records = pd.read_csv(RECORDS).assign(reader="Anyone", source="Zebedee Weekly")
    records.loc[:9, "reader"], records.loc[10:12, "keywords"] = "Zebedee", ""
    where = ["reader!=Zebedee", "year>=2000"]
    built = semnet.build(records, where=where, resamples=0, excerpts=excerpts, quiet=True)
    page = render_report(report_of(built))
    flow = re.search(r'<ol class="flow">.*?</ol>', page)[0]
    assert re.findall("<b>(.*?)</b>", flow) == ["120", "−10", "−3", "107"]
    assert "the year was 2000 or later" in flow and "Records by year" in page
    assert (
        ("Zebedee" in page) == ("reader” was not “Zebedee”" in text_of(page, "methods")) == excerpts
    )
