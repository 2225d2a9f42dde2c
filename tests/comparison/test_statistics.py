from itertools import product

import igraph
import numpy as np
import pytest
from scipy import stats
from scipy.sparse import csr_array

from semnet.comparison.bursts import burst_states, gains
from semnet.comparison.chance import Sums, adjusted, contrast
from semnet.comparison.samples import Counts
from semnet.comparison.sensitivity import adjusted_rand

FIRST = np.array([True, False])


def two_groups(counts, sizes):
    table = Counts(csr_array(np.array(counts)[:, None]), np.array(sizes))
    sums = Sums.of(table, np.arange(len(sizes)) * 2 // len(sizes), 2)
    return contrast(sums, FIRST, ~FIRST, 1.0)


@pytest.mark.parametrize("seed", range(5))
def test_scores_and_dispersion_agree_with_scipy(seed):
    random = np.random.default_rng(seed)
    counts, sizes = random.integers(1, 60, 10), random.integers(500, 2000, 10)
    found = two_groups(counts, sizes)
    used, total = counts.reshape(2, 5).sum(1), sizes.reshape(2, 5).sum(1)
    g2 = stats.chi2_contingency([used, total - used], False, "log-likelihood").statistic
    ratio = np.log2((used / total)[0] / (used / total)[1])
    pearson = [
        stats.chisquare(own, size * own.sum() / size.sum()).statistic / 4
        for own, size in zip(counts.reshape(2, 5), sizes.reshape(2, 5), strict=True)
    ]
    assert found.llr[0] == pytest.approx(np.sign(ratio) * g2)
    assert found.log_ratio[0] == pytest.approx(ratio)
    assert found.dispersion[0] == pytest.approx(max(*pearson, 1))


def test_one_document_that_repeats_a_word_is_no_difference():
    spread = two_groups([6] * 10 + [0] * 10, [1000] * 20)
    clumped = two_groups([60] + [0] * 19, [1000] * 20)
    assert spread.llr == clumped.llr
    assert spread.p[0] < 1e-9 < 0.2 < clumped.p[0]


def test_q_values_agree_with_scipy():
    p = np.random.default_rng(1).random(50) ** 4
    assert adjusted(p) == pytest.approx(stats.false_discovery_control(p))
    padded = stats.false_discovery_control(np.append(p, np.ones(30)))
    assert adjusted(p, 80) == pytest.approx(padded[:50])


@pytest.mark.parametrize("seed", range(10))
def test_burst_states_are_the_cheapest_of_all(seed):
    random = np.random.default_rng(seed)
    size = random.integers(100, 300, 8)
    count = random.binomial(size, random.choice([0.03, 0.15], 8))
    base = count.sum() / size.sum()

    def cost(states):
        fit = -stats.binom.logpmf(count, size, base * (1 + np.array(states))).sum()
        return fit + np.log(8) * (np.diff([0, *states]) > 0).sum()

    best = min(product([0, 1], repeat=8), key=cost)
    assert burst_states(gains(count[:, None] * 1.0, size * 1.0))[:, 0].tolist() == list(best)


@pytest.mark.parametrize("seed", range(5))
def test_adjusted_rand_agrees_with_igraph(seed):
    random = np.random.default_rng(seed)
    one = random.integers(5, size=40)
    other = np.where(random.random(40) < 0.6, one, random.integers(7, size=40))
    expected = igraph.compare_communities(one.tolist(), other.tolist(), "adjusted_rand")
    assert adjusted_rand(one, other) == pytest.approx(expected)
