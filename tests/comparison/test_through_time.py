"""The annual output, the timeline, trends, and what the summary says of flows."""

import numpy as np
import pandas as pd
import pytest
from scipy.sparse import csr_array
from scipy.stats import spearmanr

import semnet
from semnet.comparison.chance import Sums
from semnet.comparison.samples import Counts
from semnet.comparison.trends import drifts

SKY = "star planet comet orbit galaxy nebula".split()
SEA = "whale coral tide reef kelp shark".split()
QUICK = {"resamples": 0, "quiet": True}


@pytest.fixture(scope="module")
def frame():
    """The sea gains on the sky by small steps. One early record stands alone."""
    rng, rows = np.random.default_rng(0), [(1990, "star; oddity"), (1991, "")]
    for step, year in enumerate(range(2010, 2016)):
        for number in range(100):
            words = rng.choice(SEA if number < 30 + 8 * step else SKY, 3, replace=False).tolist()
            words += ["oddity"] * (number == 99) + ["drone"] * (number % 25 < step)
            rows.append((year, "; ".join(words)))
    frame = pd.DataFrame(rows, columns=["year", "keywords"])
    return frame.assign(title=[f"Paper {number}" for number in frame.index])


@pytest.fixture(scope="module")
def compared(frame):
    return semnet.compare(frame, by="year", periods=[2011, 2012, 2013, 2014, 2015], **QUICK)


def test_the_annual_output_has_every_year_and_record(frame):
    network = semnet.build(frame, **QUICK)
    annual = network.tables["annual"].set_index("year")
    assert annual.index.tolist() == list(range(1990, 2016))
    assert annual["documents"][lambda n: n > 0].to_dict() == frame["year"].value_counts().to_dict()
    assert annual.loc[1991].tolist() == [1, 0]
    bars = network.figures["annual"].figure.axes[1].patches
    assert [bar.get_height() for bar in bars] == [*annual["documents"], *annual["analysed"]]


def test_the_timeline_has_each_terms_years(frame, compared):
    uses = frame.assign(term=frame["keywords"].str.split("; ")).explode("term").groupby("term")
    table = compared.tables["timeline"].set_index("term")
    expected = uses["year"].agg(["size", "min", "median", "max"]).loc[table.index]
    assert (table.iloc[:, -4:].to_numpy() == expected.to_numpy()).all()
    written = {text.get_text() for text in compared.plot("timeline").axes[-1].texts}
    assert written >= {*SKY, *SEA}


def test_a_gradual_change_is_in_the_flows_as_in_the_summary(compared):
    flows, summary = compared.flows, compared.summary()
    differing = compared.shares.query("beyond_chance")["community"]
    changes = flows[flows["event"] != "continue"]
    assert set(changes["from_theme"]) == set(differing) == {1, 2}
    assert changes["gradual"].all() and len(changes) == 10
    assert ((changes["to_share"] > changes["from_share"]) == (changes["event"] == "grow")).all()
    assert "gradually, from 30% in 1990–2010 to 70% in 2015" in summary
    assert "Themes that grow" in summary and "Themes that shrink" in summary


def test_trends_lead_with_what_changes_and_not_with_one_record(compared):
    terms = compared.trends.drop_duplicates("term").set_index("term")
    assert terms.index[0] == "drone" and terms["change"]["drone"] == "rise"
    assert terms["beyond_chance"].is_monotonic_decreasing and not terms["beyond_chance"]["oddity"]
    assert "oddity" not in {text.get_text() for text in compared.plot("trends").artists}


def test_a_drift_is_a_rank_correlation_and_rare_by_chance():
    rng = np.random.default_rng(1)
    year = np.sort(rng.geometric(0.3, 2000).clip(max=12)) - 1
    held = rng.random((2000, 300)) < 0.02
    held[:, 0] = rng.random(2000) < 0.02 + 0.03 * year
    z, is_drifting = drifts(Sums.of(Counts(csr_array(held * 1), np.ones(2000, int)), year, 12))
    assert z[0] == pytest.approx(spearmanr(year, held[:, 0])[0] * np.sqrt(2000), rel=0.06)
    assert is_drifting[0] and is_drifting[1:].mean() < 0.01
