"""Two networks as wholes, against brute force and SciPy's permutation test."""

from itertools import combinations, permutations

import numpy as np
import pandas as pd
import pytest
from scipy.sparse import csr_array
from scipy.stats import chi2_contingency, permutation_test

import semnet
from semnet.comparison import similarity

WORDS = "apple bread cheese dates eggs figs grapes honey".split()
QUICK = {"by": "site", "resamples": 0, "quiet": True, "themes": "links"}


def records(seed, partners, count=150):
    """Each record has a word, its partner so many places on, and one more."""
    rng, rows = np.random.default_rng(seed), []
    for site, step in partners.items():
        for first, other in rng.integers(0, len(WORDS), (count, 2)):
            held = {WORDS[first], WORDS[(first + step) % len(WORDS)], WORDS[other]}
            rows.append((f"Paper {len(rows)}", site, "; ".join(sorted(held))))
    return pd.DataFrame(rows, columns=["title", "site", "keywords"])


def test_the_correlation_and_shared_links_are_those_of_the_records():
    frame = records(0, {"a": 1, "b": 1, "c": 3})
    found = semnet.compare(frame, **QUICK)
    held = frame["keywords"].str.get_dummies("; ")
    pairs = pd.DataFrame({pair: held[pair[0]] & held[pair[1]] for pair in combinations(WORDS, 2)})
    counts = pairs.groupby(frame["site"]).sum().T
    table = found.similarity.set_index(["group", "group2"])
    links = {
        name: {*zip(graph.links["source"], graph.links["target"], strict=True)}
        for name, graph in zip("abc", found.networks.of_group.values(), strict=True)
    }
    for one, other in combinations("abc", 2):
        row = table.loc[one, other]
        assert row["qap_r"] == pytest.approx(counts[one].corr(counts[other]), abs=1e-4)
        assert row["shared_links"] == len(links[one] & links[other])
    assert table.loc["a", "b"]["qap_p"] < 0.01 < table.loc["a", "b"]["difference_p"]
    assert table.loc["a", "c"]["difference_p"] < 0.01 < table.loc["a", "c"]["qap_p"]
    assert "2 of 3 pairs of networks differ" in found.summary()


def test_neither_the_order_of_records_nor_excerpts_change_the_table():
    frame = records(1, {"a": 1, "b": 1}).rename(columns={"site": "region"})
    options = QUICK | {"by": "region"}
    one = semnet.compare(frame, **options)
    other = semnet.compare(frame[::-1], **options, batch_size=50, excerpts=False)
    pd.testing.assert_frame_equal(one.similarity, other.similarity)
    assert "differ no more than by chance" in one.summary()


@pytest.mark.parametrize("ordered", [False, True])
def test_qap_agrees_with_all_permutations(ordered):
    rng = np.random.default_rng(2)
    one, other = (m if ordered else m + m.T for m in rng.poisson(3, (2, 6, 6)).astype(float))
    cells = ~np.eye(6, dtype=bool) if ordered else ~np.tri(6, dtype=bool)
    every = [
        np.corrcoef(one[cells], other[np.ix_(order, order)][cells])[0, 1]
        for order in permutations(range(6))
    ]
    r, p = similarity.qap(np.array([one[cells], other[cells]]), cells, 4000, rng)
    assert r[0, 1] == pytest.approx(every[0])
    assert p[0, 1] == pytest.approx(np.mean(np.array(every) >= every[0] - 1e-9), abs=0.025)


def test_the_difference_agrees_with_scipys_exact_test():
    rng = np.random.default_rng(3)
    counts = rng.poisson(2, (11, 5)).astype(float)

    def chi_square(one, other):
        return chi2_contingency([counts[rows].sum(axis=0) for rows in (one, other)])[0]

    exact = permutation_test((np.arange(4), np.arange(4, 11)), chi_square, alternative="greater")
    found = similarity.difference(csr_array(counts), np.arange(11) < 4, 4000, rng)
    assert found == pytest.approx(exact.pvalue, abs=0.025)


def test_clumped_documents_are_seldom_taken_for_a_difference():
    rng = np.random.default_rng(4)
    corpora = rng.negative_binomial(0.2, 0.05, (200, 30, 20)).astype(float)
    p = [similarity.difference(csr_array(one), np.arange(30) < 10, 99, rng) for one in corpora]
    assert 0.01 <= np.mean(np.array(p) <= 0.05) <= 0.09


def test_a_sample_of_large_groups_keeps_the_small_one(monkeypatch):
    monkeypatch.setattr(similarity, "MOST_DEALT", 160)
    frame = pd.concat([records(5, {"a": 1}, 900), records(6, {"b": 3}, 80)])
    frame["title"] = [f"Paper {number}" for number in range(len(frame))]
    assert semnet.compare(frame, **QUICK).similarity["difference_p"][0] < 0.01
