"""A report carries the glyphs of its own Chinese and Persian."""

import base64
import io
import json
import re

import pytest
from browser import visit
from fontTools.ttLib import TTFont

import semnet
from semnet.output.report import fonts
from semnet.output.report.page import render_report

LISTS = {
    "Carried CJK": ["图书馆; 阅读推广; 饕餮", "图书馆; 元数据; 编目", "元数据; 编目; 阅读推广"],
    "Carried Arabic": ["کتابخانه; پژوهش; گزارش", "کتابخانه; داده; فهرست", "داده; فهرست; پژوهش"],
}


def carried(page):
    found = json.loads(re.search(r'<script id="data"[^>]*>(.*?)</script>', page)[1])["fonts"]
    return {family: TTFont(io.BytesIO(base64.b64decode(data))) for family, data in found}


@pytest.mark.parametrize("family", LISTS)
def test_the_browser_draws_the_labels_from_the_report_s_own_font(family, browser, tmp_path):
    rows = "".join(f"Paper {at},{words}\n" for at, words in enumerate(LISTS[family] * 2))
    (source := tmp_path / "a.csv").write_text(f"title,keywords\n{rows}", "utf-8")
    network = semnet.build(source, resamples=0, quiet=True)
    (path := tmp_path / "report.html").write_bytes(network.file("report.html"))
    [(name, font)] = carried(path.read_text("utf-8")).items()
    letters = set("".join(network.nodes["label"]))
    assert name == family and {*map(ord, letters)} <= font.getBestCmap().keys()
    assert ("GSUB" in font) == (family == "Carried Arabic")
    with visit(browser, path) as page:
        loaded = page.evaluate("[...document.fonts].map(font => [font.family, font.status])")
        assert [[name.strip('"'), status] for name, status in loaded] == [[family, "loaded"]]
        assert family in page.evaluate("getComputedStyle(document.body).fontFamily")


def test_latin_letters_need_none(make_report):
    assert carried(render_report(make_report())) == {}


def test_rare_characters_give_way_to_those_of_the_labels(monkeypatch):
    monkeypatch.setattr(fonts, "MOST_CHARACTERS", 2)
    [(_, data)] = fonts.carried_fonts("一一一二二三四", "四")
    assert set(map(chr, TTFont(io.BytesIO(base64.b64decode(data))).getBestCmap())) == set("一二四")
