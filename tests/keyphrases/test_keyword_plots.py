"""Pictures of keywords."""

import re
from itertools import combinations
from pathlib import Path
from xml.etree import ElementTree

import pandas as pd
import pytest

import semnet
from semnet.output.plots.keywords import Panel, plot_bars, plot_cloud, plot_scatter
from semnet.output.plots.lettering import Label

SAMPLE = Path(__file__).parents[2] / "data" / "libraries_en"
PLACES = """rivers hills towns roads lakes farms villages ports canals forests bridges castles
    islands valleys deserts churches harbours railways cities glaciers marshes""".split()
WORDS = ["圖書館", "colocación", "کتابخانه", "$5 and $6", "<b>&", "very long " * 20, "open access"]


def texts_in(path):
    return [node.text for node in ElementTree.parse(path).iter("{http://www.w3.org/2000/svg}text")]


@pytest.mark.parametrize("count", [1, 5])
@pytest.mark.parametrize("plot", [lambda own: plot_bars(own, "Score"), plot_cloud, plot_scatter])
def test_labels_neither_overlap_nor_leave_the_page(plot, count):
    scores = [2.0**-at for at in range(len(WORDS))]
    panels = [Panel(f"组 {number}", WORDS, scores, scores[::-1]) for number in range(count)]
    figure = plot(panels)
    boxes = [label.get_window_extent() for label in figure.findobj(Label)]
    assert len(boxes) >= count * (len(WORDS) + 1)
    assert all(figure.bbox.contains(*corner) for box in boxes for corner in box.corners())
    assert not any(one.padded(-0.5).overlaps(other) for one, other in combinations(boxes, 2))


def test_the_name_chooses_the_kind_and_the_table_stays(tmp_path):
    paths = [tmp_path / name for name in ("top.svg", "Cloud.svg", "scatter.svg")]
    found = semnet.keywords(SAMPLE, plot=paths, quiet=True)
    assert found.equals(semnet.keywords(SAMPLE, quiet=True))
    assert texts_in(paths[0]) == ["Score", *found["keyword"]]
    assert texts_in(paths[1])[:20] == list(found["keyword"])
    assert len(texts_in(paths[1])) == 80
    assert "record" in texts_in(paths[2])


def test_many_documents_are_drawn_in_part(tmp_path, capsys):
    path = tmp_path / "each.svg"
    semnet.keywords(["Maps."] * 30, per_document=True, plot=path, plot_kind="cloud")
    assert texts_in(path).count("Maps") == 12
    assert "first 12 of 30 documents" in capsys.readouterr().err
    assert re.search(r"Not drawn: .* and 6 more\.", " ".join(texts_in(path)))


@pytest.mark.parametrize("kind", ["bars", "cloud", "scatter"])
def test_many_years_are_drawn_as_periods_and_the_table_stays_yearly(kind, tmp_path):
    path, years = tmp_path / "years.svg", list(range(2000, 2021))
    frame = pd.DataFrame({"year": years, "text": [f"We drew the {w}." for w in PLACES]})
    found = semnet.keywords(frame, by="year", plot=path, plot_kind=kind, quiet=True)
    assert found["group"].unique().tolist() == list(map(str, years))
    heads = [text for text in texts_in(path) if re.fullmatch(r"20\d\d(–20\d\d)?", text)]
    assert [year for head in heads for year in range(int(head[:4]), int(head[-4:]) + 1)] == years
    assert "The 21 years are joined into 12 periods" in " ".join(texts_in(path))
    assert kind == "scatter" or all(word in " ".join(texts_in(path)) for word in PLACES)


def test_a_figure_names_the_groups_that_it_lacks(tmp_path):
    path, rooms = tmp_path / "rooms.svg", [f"Room {number}" for number in range(15)]
    frame = pd.DataFrame({"room": rooms, "text": ["Of the.", *(f"Old {w}." for w in PLACES[:14])]})
    semnet.keywords(frame, by="room", plot=path, quiet=True)
    missing = re.search(r"Not drawn: (.*?)\.", " ".join(texts_in(path)))[1].split(", ")
    assert missing == [room for room in rooms if room not in texts_in(path)] and len(missing) == 3


@pytest.mark.parametrize("kind", ["bars", "cloud", "scatter"])
def test_one_word_is_drawn_and_drawn_again(kind, tmp_path):
    path = tmp_path / "one.png"
    semnet.keywords(["Maps."], plot=path, plot_kind=kind, quiet=True)
    first = path.read_bytes()
    semnet.keywords(["Maps."], plot=path, plot_kind=kind, quiet=True)
    assert first.startswith(b"\x89PNG")
    assert path.read_bytes() == first


def test_mistakes_are_refused_before_the_input_is_read(tmp_path):
    missing, own = tmp_path / "missing.txt", tmp_path / "photo.png"
    own.write_bytes(b"mine")
    with pytest.raises(semnet.SemnetError, match=r"\.png, \.svg or \.pdf"):
        semnet.keywords(missing, plot=tmp_path / "words.jpg")
    with pytest.raises(semnet.SemnetError, match=r"photo\.png exists"):
        semnet.keywords(missing, plot=own)
    with pytest.raises(semnet.SemnetError, match="--plot-kind needs --plot"):
        semnet.keywords(missing, plot_kind="cloud")
    assert own.read_bytes() == b"mine"


def test_no_keyword_gives_no_picture(tmp_path):
    with pytest.raises(semnet.SemnetError, match="no keyword to draw"):
        semnet.keywords(["of the"], plot=tmp_path / "none.png", quiet=True)
    assert not list(tmp_path.iterdir())
