"""Scripts that our own fonts lack, on a machine with and without a font for them."""

import numpy as np
import pytest
from drawn_graphs import arranged, drawn_texts, planted_graph
from fontTools.feaLib.builder import addOpenTypeFeaturesFromString
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from matplotlib.font_manager import get_font
from matplotlib.textpath import text_to_path

from semnet.layout import glyphs, sizes
from semnet.output.plots.network import network_figure
from semnet.output.plots.saving import font_note

KA, SSA, VIRAMA, SIGN_I = "\u0915\u0937\u094d\u093f"
HEIGHTS = {".notdef": 100, "ka": 500, "ssa": 400, "virama": 150, "sign_i": 900, "kssa": 700}


def write_devanagari_font(path):
    """Each glyph is a bar whose height tells which it is."""
    builder, bars = FontBuilder(1000), {}
    for name, height in HEIGHTS.items():
        pen = TTGlyphPen(None)
        pen.moveTo((0, 0))
        for corner in (0, height), (400, height), (400, 0):
            pen.lineTo(corner)
        pen.closePath()
        bars[name] = pen.glyph()
    builder.setupGlyphOrder(list(HEIGHTS))
    builder.setupCharacterMap(
        {ord(KA): "ka", ord(SSA): "ssa", ord(VIRAMA): "virama", ord(SIGN_I): "sign_i"}
    )
    builder.setupGlyf(bars)
    builder.setupHorizontalMetrics(dict.fromkeys(HEIGHTS, (500, 0)))
    builder.setupHorizontalHeader(ascent=900, descent=-100)
    builder.setupNameTable({"familyName": "Bars", "styleName": "Regular", "psName": "Bars"})
    builder.setupPost()
    conjunct = "languagesystem dev2 dflt; feature akhn { sub ka virama ssa by kssa; } akhn;"
    addOpenTypeFeaturesFromString(builder.font, conjunct)
    builder.save(path)


@pytest.fixture
def installed(monkeypatch):
    """The machine's font files."""

    def forget():
        for cached in (glyphs.font_for, glyphs._installed_fonts, glyphs._run, glyphs._line):
            cached.cache_clear()
        glyphs._outline.cache_clear()
        sizes.node_label.cache_clear()

    paths = []
    monkeypatch.setattr(glyphs, "findSystemFonts", lambda: list(map(str, paths)))
    forget()
    yield paths
    forget()


def heights(text):
    bars = glyphs.outline(text).path.to_polygons()
    return [round(1000 * (bar[:, 1].max() - bar[:, 1].min()), -1) for bar in bars]


def test_a_font_of_the_machine_draws_and_shapes_the_script(installed, tmp_path):
    installed += [tmp_path / "bars.ttf", tmp_path / "a damaged one.ttf"]
    write_devanagari_font(installed[0])
    installed[1].write_text("no font")
    assert heights(KA + SIGN_I) == [900, 500], "the vowel sign stands before its consonant"
    assert heights(KA + VIRAMA + SSA) == [700], "three letters make one conjunct"
    assert font_note(network_figure(arranged(planted_graph([3], labels=[KA + SSA])))) == ""


def test_without_one_the_figure_and_a_note_say_what_to_install(installed):
    labels = ["पुस्तकालय", "ห้องสมุด", "としょかん", "도서관"]
    figure = network_figure(arranged(planted_graph([4], labels=labels)))
    assert "Install Noto Sans Devanagari, Noto Sans Thai (" in font_note(figure)
    assert any("□ for Devanagari, Thai," in text for text, _ in drawn_texts(figure))


@pytest.mark.parametrize(
    "text", ["AVA Taxi, Yale office", "Тест (A) 图书馆 服务，数字", "داده باز 2020"]
)
def test_a_line_of_words_is_spaced_as_if_shaped_whole(text):
    fonts = dict.fromkeys(map(glyphs.font_for, "a" + text))
    font = get_font(list(fonts))
    font.set_size(glyphs.GLYPH_SCALE, text_to_path.DPI)
    placed, shapes, _ = text_to_path.get_glyphs_with_font(font, text)
    expected = [x for name, x, _, _ in placed if len(shapes[name][1])]
    found = [x for _, x, _ in glyphs.outline(text).lines[0][1].glyphs]
    assert np.diff(found) == pytest.approx(np.diff(expected))
