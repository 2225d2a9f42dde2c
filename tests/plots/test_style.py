import io
import subprocess
import sys
from xml.etree import ElementTree

import matplotlib
import numpy as np
import pytest
from drawn_graphs import AWKWARD_LABELS, lettering_faults
from PIL import Image

from semnet.errors import SemnetError
from semnet.layout.glyphs import outline, printable, text_size, wrap
from semnet.output.plots import style
from semnet.output.plots.lettering import draw_text
from semnet.output.plots.saving import save_figure, svg_text

pytestmark = pytest.mark.filterwarnings("error")


def page(*texts, **options):
    figure = style.new_figure(216, 216)
    for row, text in enumerate(texts):
        draw_text(figure, 0.5, (row + 1) / (len(texts) + 1), text, **options)
    return figure


def ink(figure):
    buffer = io.BytesIO()
    figure.savefig(buffer, format="png")
    return np.asarray(Image.open(buffer).convert("L")) < 200


def same_shape(first, second):
    a, b = outline(first).path.vertices, outline(second).path.vertices
    return a.shape == b.shape and np.allclose(a, b, atol=0.02)


@pytest.mark.parametrize("letter", "圖书館館ひ한óñکیپЖΩ")
def test_each_script_has_glyphs_of_its_own(letter):
    assert same_shape("\u0378", "□")
    assert not same_shape(letter, "□")
    assert ink(page(letter, size=30)).sum() > 100


def test_persian_is_joined_and_runs_right_to_left():
    # The initial, medial and final forms, which Unicode also encodes one by one.
    assert same_shape("کتا", "\ufb90\ufe98\ufe8e")
    assert not same_shape("کتاب", "\u200c".join("کتاب"))
    x, y = outline("اب").path.vertices.T
    assert x[y.argmax()] > 0, "the tall alef comes first, so on the right"


def test_persian_stays_joined_among_other_scripts():
    assert len(outline("圖 کتاب a").path) == sum(len(outline(w).path) for w in ("圖", "کتاب", "a"))


def test_dollar_signs_are_not_tex():
    assert len(outline("$5 and $6").path) == sum(len(outline(c).path) for c in "$5and$6")


@pytest.mark.parametrize("text", ["Ångström gy", "圖書館", "کتابخانه", "two\nlines"])
@pytest.mark.parametrize("options", [{}, {"ha": "left", "va": "top"}, {"rotation": 90}])
def test_the_extent_holds_the_ink_closely(text, options):
    figure = page(text, size=16, **options)
    rows, columns = np.nonzero(ink(figure)[::-1])
    box = figure.artists[0].get_window_extent()
    inked = np.array([columns.min(), rows.min(), columns.max() + 1, rows.max() + 1])
    slack = (inked - box.extents) * [1, 1, -1, -1]
    assert (slack > -1).all() and (slack < 14).all()


def test_svg_parses_needs_no_font_and_can_be_searched():
    root = ElementTree.fromstring(svg_text(page(*AWKWARD_LABELS, "in two\nlines")))
    texts = list(root.iter("{http://www.w3.org/2000/svg}text"))
    found = {text.text for text in texts}
    assert {"圖書館", "colocación", "کتابخانه", "$5 and $6", "R&D <b>", "in two lines"} <= found
    assert all(text.get("fill-opacity") == "0" for text in texts)
    glyphs = {f"#{path.get('id')}" for path in root.iter("{http://www.w3.org/2000/svg}path")}
    uses = [use.get("{http://www.w3.org/1999/xlink}href") for use in root.findall(".//{*}use")]
    assert len(uses) > 300 and set(uses) <= glyphs


@pytest.mark.parametrize("kind", ["png", "svg", "pdf", "tiff", "eps"])
def test_saving_gives_the_same_bytes_signed_and_undated(kind, tmp_path):
    files = [tmp_path / f"a.{kind}", tmp_path / f"b.{kind.upper()}"]
    for file in files:
        figure = page(*AWKWARD_LABELS)
        style.add_axes(figure, left=30, bottom=30, right=9, top=9).plot([1, 2])
        save_figure(figure, file)
    content = files[0].read_bytes()
    assert content == files[1].read_bytes()
    assert b"semnet" in content
    assert not any(mark in content for mark in (b"CreationDate", b"dc:date", b"/Type3"))
    if kind == "png":
        with Image.open(files[0]) as image:
            assert image.size == (900, 900) and image.info["Software"] == "semnet"


def test_an_unknown_suffix_names_the_known_ones(tmp_path):
    with pytest.raises(SemnetError, match=r"a\.bmp.*\.png, \.svg or \.pdf"):
        save_figure(page("a"), tmp_path / "a.bmp")


def test_the_callers_settings_neither_count_nor_change():
    plain = svg_text(page("a"))
    with matplotlib.rc_context({"savefig.bbox": "tight", "text.usetex": True, "font.size": 30}):
        before = dict(matplotlib.rcParams.copy())
        assert svg_text(page("a")) == plain
        assert dict(matplotlib.rcParams.copy()) == before


def test_neither_pyplot_nor_the_chinese_font_is_loaded_without_need():
    code = (
        "import sys; from semnet.output.plots import lettering, network, saving, style;"
        "figure = style.new_figure(510, 345);"
        "lettering.draw_text(figure, 0, 0, 'a\\u00f1o'); saving.svg_text(figure);"
        "sys.exit('matplotlib.pyplot' in sys.modules or 'noto_cjk_sans_otc' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


@pytest.mark.parametrize("text", [*AWKWARD_LABELS, "", " ", "\u200c", "one two three four five"])
def test_wrapped_text_keeps_within_its_width(text):
    wrapped = wrap(text, 40, 8, lines=2)
    assert text_size(wrapped, 8)[0] <= 40 and wrapped.count("\n") <= 1
    assert "…" in wrapped or "".join(wrapped.split()) == "".join(printable(text).split())


def test_scatter_labels_avoid_each_other_and_the_markers():
    def scatter():
        figure = style.new_figure(510, 345)
        axes = style.add_axes(figure, left=40, bottom=30, right=10, top=10)
        points = np.random.default_rng(1).normal(size=(120, 2))
        axes.scatter(*points.T)
        labels = style.place_labels(axes, *points.T, [f"term {n}" for n in range(120)])
        return figure, axes.transData.transform(points), [label for label in labels if label]

    figure, pixels, labels = scatter()
    assert len(labels) > 90
    assert lettering_faults(figure) == []
    assert not any(label.get_window_extent().count_contains(pixels) for label in labels)
    assert [a.get_position() for a in labels] == [b.get_position() for b in scatter()[2]]
