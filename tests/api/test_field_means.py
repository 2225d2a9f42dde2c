"""--color-by a numeric field of the documents."""

import random

import pandas as pd
import pytest

import semnet
from semnet.errors import SemnetError

SUBJECTS = ("pool garden terrace sauna beach", "noise traffic street window night")
QUICK = {"resamples": 0, "quiet": True, "text_field": "text", "phrases": False}


@pytest.fixture(scope="module")
def reviews():
    chance = random.Random(2)
    rows = [
        {
            "text": "The " + " and the ".join(chance.sample(SUBJECTS[at % 2].split(), 3)) + ".",
            "Star rating": "n/a" if at % 17 == 0 else str(chance.randint(1, 3) + 2 * (at % 2 == 0)),
            "city": chance.choice(["Oslo", "Lima"]),
        }
        for at in range(120)
    ]
    return pd.DataFrame(rows)


def test_terms_and_themes_have_the_means_of_their_documents(reviews, tmp_path):
    network = semnet.build(reviews, color_by="Star rating", output=tmp_path, **QUICK)
    stars = pd.to_numeric(reviews["Star rating"], errors="coerce")
    nodes, themes = (pd.read_csv(tmp_path / f"{name}.csv") for name in ("nodes", "communities"))
    wanted = [stars[reviews["text"].str.contains(term)].mean() for term in nodes["id"]]
    assert nodes["mean_star_rating"].tolist() == pytest.approx(wanted, abs=1e-4)
    by_theme = stars.groupby(network.documents["theme"].to_numpy()).mean()
    assert themes["mean_star_rating"].tolist() == pytest.approx(by_theme.tolist(), abs=1e-4)
    assert "Colour: mean star rating" in (tmp_path / "network.svg").read_text(encoding="utf-8")
    assert "Mean star rating" in (tmp_path / "report.html").read_text(encoding="utf-8")
    assert "mean star rating" in network.file("methods.txt").decode()
    assert any("without a number (8," in note for note in network.notes)


def test_a_tag_is_not_printed_as_a_word(reviews):
    network = semnet.build(reviews.rename(columns={"Star rating": "PG"}), color_by="PG", **QUICK)
    assert b"Colour: mean of the field PG" in network.file("network.svg")
    assert network.view_data()["meanName"] == "Mean of the field PG"


def test_a_figure_may_ask_for_a_field_later(reviews):
    figure = semnet.build(reviews, **QUICK).plot(color_by="star_rating")
    texts = figure.findobj(lambda artist: hasattr(artist, "get_text"))
    assert "Colour: mean star rating" in [text.get_text() for text in texts]


@pytest.mark.parametrize(
    "name, cause", [("stars", "pagerank.*Star rating, city"), ("city", "few numbers")]
)
def test_another_field_is_refused_before_the_work(reviews, name, cause, monkeypatch):
    monkeypatch.setattr("semnet.pipeline.build.open_study", lambda *_: pytest.fail("too late"))
    with pytest.raises(SemnetError, match=cause):
        semnet.build(reviews, color_by=name, **QUICK)


def test_without_excerpts_a_heading_stays_unnamed(reviews, tmp_path):
    table = reviews.rename(columns={"Star rating": "trust in zelda"})
    semnet.build(table, color_by="trust in zelda", excerpts=False, output=tmp_path, **QUICK)
    assert "mean_value" in pd.read_csv(tmp_path / "nodes.csv")
    shared = (path for path in tmp_path.iterdir() if path.is_file() and path.name != "run.json")
    assert [path.name for path in shared if b"zelda" in path.read_bytes().lower()] == []
