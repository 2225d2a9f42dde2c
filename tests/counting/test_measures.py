import numpy as np
import pytest
from nltk.metrics import BigramAssocMeasures as Nltk
from scipy.spatial import distance
from scipy.stats import chi2_contingency

import semnet
from semnet.options.network import MEASURES


def random_tables():
    for both, first, second, neither in np.random.default_rng(4).integers(1, 400, (60, 4)).tolist():
        yield both, both + first, both + second, both + first + second + neither


@pytest.mark.parametrize(
    ("measure", "peer", "signed"),
    [
        ("pmi", Nltk.pmi, False),
        ("t", Nltk.student_t, False),
        ("dice", Nltk.dice, False),
        ("jaccard", Nltk.jaccard, False),
        ("chi2", Nltk.chi_sq, True),
        ("phi2", Nltk.phi_sq, True),
        ("llr", Nltk.likelihood_ratio, True),
    ],
)
def test_measures_agree_with_nltk(measure, peer, signed):
    for o, r, c, n in random_tables():
        sign = np.sign(o - r * c / n) if signed else 1
        assert semnet.score(measure, o, r, c, n) == pytest.approx(
            sign * peer(o, (r, c), n), abs=1e-9
        )


def test_measures_agree_with_scipy():
    for o, r, c, n in random_tables():
        cells = [[o, r - o], [c - o, n - r - c + o]]
        for measure, statistic in (("chi2", "pearson"), ("llr", "log-likelihood")):
            peer = chi2_contingency(cells, correction=False, lambda_=statistic)
            assert abs(semnet.score(measure, o, r, c, n)) == pytest.approx(peer.statistic, abs=1e-9)
        first, second = np.repeat([[1, 1, 0, 0], [1, 0, 1, 0]], np.ravel(cells), axis=1)
        cosine = 1 - distance.cosine(first, second)
        assert semnet.score("ochiai", o, r, c, n) == pytest.approx(cosine)
        assert semnet.score("equivalence", o, r, c, n) == pytest.approx(cosine**2)
        assert semnet.score("association", o, r, c, n) == pytest.approx(
            o / peer.expected_freq[0, 0]
        )


def test_npmi_and_inclusion_by_hand():
    assert semnet.score("npmi", 2, 4, 4, 32) == pytest.approx(2 / 4)
    assert semnet.score("inclusion", 2, 4, 10, 32) == 0.5


@pytest.mark.parametrize("measure", MEASURES)
def test_tables_with_empty_cells_give_finite_scores(measure):
    assert np.isfinite(
        semnet.score(measure, [5, 5, 5, 1], [5, 5, 9, 1], [5, 9, 6, 1], [5, 9, 10, 10**12])
    ).all()


@pytest.mark.parametrize(
    "counts", [(5, 4, 9, 100), (1, 60, 60, 100), (-1, 4, 4, 100), (0, 0, 0, 0)]
)
def test_impossible_counts_are_refused(counts):
    with pytest.raises(semnet.SemnetError, match="form no table"):
        semnet.score("pmi", *counts)
