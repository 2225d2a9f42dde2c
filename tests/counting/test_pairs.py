import math
import statistics
from collections import Counter, defaultdict
from itertools import pairwise

import numpy as np
import pytest
from brute_force import (
    PLAIN,
    WINDOWS,
    as_texts,
    position_pairs,
    random_corpus,
    rows,
    table,
    window_name,
)

import semnet
from semnet.options.network import MEASURES


@pytest.mark.parametrize("options", WINDOWS, ids=window_name)
@pytest.mark.parametrize("seed", range(3))
def test_counts_and_expectations_equal_brute_force(options, seed):
    corpus = random_corpus(seed)
    counts, firsts, seconds, total = table(corpus, **options)
    dropped = ["wb", "we"] if seed else []
    self_pairs = seed == 2 and not isinstance(options["window"], str)
    found = semnet.pairs(
        as_texts(corpus),
        **PLAIN,
        **options,
        min_count=1,
        exclude=dropped,
        self_pairs=self_pairs,
        batch_size=150,
    )
    wanted = {
        pair: count
        for pair, count in counts.items()
        if not set(pair) & set(dropped) and (self_pairs or pair[0] != pair[1])
    }
    assert {(a, b): count for a, b, count in rows(found, "source", "target", "count")} == wanted
    for a, b, expected in rows(found, "source", "target", "expected"):
        assert expected == pytest.approx(firsts[a] * seconds[b] / total)


@pytest.mark.parametrize("options", WINDOWS[::4], ids=window_name)
@pytest.mark.parametrize(
    "narrowing",
    [{"word": "wc"}, {"min_count": 3}, {"nodes": 5}, {"min_frequency": 8}, {"min_score": 0.1}],
)
def test_a_filter_removes_rows_and_changes_no_score(options, narrowing):
    texts = as_texts(random_corpus(7, documents=12))
    whole = semnet.pairs(texts, **PLAIN, **options, min_count=1)
    part = semnet.pairs(texts, **PLAIN, **options, **{"min_count": 1, **narrowing})
    columns = ("source", "target", "count", "score")
    assert set(rows(part, *columns)) <= set(rows(whole, *columns))
    if "word" in narrowing:
        assert rows(part, *columns) == [row for row in rows(whole, *columns) if "wc" in row[:2]]


def test_rows_go_by_score_then_count_then_term():
    texts = as_texts(random_corpus(3))
    found = rows(
        semnet.pairs(texts, **PLAIN, measure="pmi", min_count=1),
        "score",
        "count",
        "source",
        "target",
    )
    assert found == sorted(found, key=lambda row: (-row[0], -row[1], *row[2:]))
    top = semnet.pairs(texts, **PLAIN, measure="pmi", min_count=1, top=7)
    assert rows(top, "score", "count", "source", "target") == found[:7]


@pytest.mark.parametrize("ordered", [False, True])
def test_distances_equal_brute_force(ordered):
    corpus = random_corpus(5)
    distances = defaultdict(list)
    for a, b, distance in position_pairs(corpus, 4, "paragraph"):
        distances[(a, b) if ordered else tuple(sorted((a, b)))].append(distance)
    found = semnet.pairs(
        as_texts(corpus), **PLAIN, window=4, within="paragraph", ordered=ordered, distances=True
    )
    assert len(found) > 10
    for row in found.to_dict("records"):
        own = distances[row["source"], row["target"]]
        assert [row[f"d{distance}"] for distance in range(1, 5)] == [
            own.count(d) for d in range(1, 5)
        ]
        assert row["mean_distance"] == pytest.approx(statistics.mean(own))
        assert row["sd_distance"] == pytest.approx(statistics.stdev(own), abs=1e-6)


@pytest.mark.parametrize("measure", MEASURES)
@pytest.mark.parametrize("ordered", [False, True])
def test_a_word_repeated_in_its_window_gives_finite_and_bounded_scores(measure, ordered):
    found = semnet.pairs(
        ["loan loan loan loan loan fee"],
        **PLAIN,
        window=4,
        min_count=1,
        measure=measure,
        ordered=ordered,
        self_pairs=True,
    )
    assert len(found) == 2
    assert np.isfinite(found["score"]).all()
    if measure in ("jaccard", "cosine", "npmi", "dice", "inclusion", "equivalence"):
        assert (found["score"] <= 1).all()


def test_every_pair_of_positions_counts_once():
    found = semnet.pairs(["go red go blue go green go"], **PLAIN, window=3, ordered=True)
    assert ("go", "blue", 2) in rows(found, "source", "target", "count")


def test_a_self_pair_fills_its_cell_twice_in_the_unordered_table():
    found = semnet.pairs(
        ["ab ab cd"], **PLAIN, window=1, min_count=1, measure="pmi", self_pairs=True
    )
    # N = 4 and "ab" has three partner positions, so E = 9/4 and O = 2.
    assert found.set_index("target").loc["ab", "score"] == pytest.approx(math.log2(2 / 2.25))


def test_a_pattern_keeps_pairs_by_their_tags_in_order():
    texts = ["The old library bought new books. Readers love the old library and its new books."]
    found = semnet.pairs(texts, pattern="adj noun", window=1, quiet=True)
    assert sorted(rows(found, "source", "target", "count")) == [
        ("new", "book", 2),
        ("old", "library", 2),
    ]
    assert rows(semnet.ngrams(texts, pattern="det adj noun", quiet=True), "ngram", "count") == [
        ("the old library", 2)
    ]


def test_a_vast_count_is_refused_before_it_starts():
    book = " ".join(f"w{number}" for number in range(30_000))
    with pytest.raises(semnet.SemnetError, match="--min-frequency"):
        semnet.pairs([book], **PLAIN, window="document", min_count=1)
    assert len(semnet.pairs([book], **PLAIN, window="document", word="w7", min_count=1)) == 29_999


@pytest.mark.parametrize("vocabulary", [2, 46_000, 47_000])
@pytest.mark.parametrize("batch_size", [150_000, 2_000_000])
def test_counts_and_keys_outgrow_their_narrow_integers(vocabulary, batch_size):
    """Two words meet over 2 ** 16 times, and the square of 47,000 is above 2 ** 31."""
    numbers = np.random.default_rng(0).permutation(150_000) % vocabulary
    lines = [[f"w{number}" for number in line] for line in numbers.reshape(-1, 1000).tolist()]
    wanted = Counter(tuple(sorted(pair)) for line in lines for pair in pairwise(line))
    options = {"window": 1, "min_count": 1, "self_pairs": True, "measure": "count"}
    found = semnet.pairs(
        [" ".join(line) for line in lines], **PLAIN, **options, batch_size=batch_size
    )
    assert {(a, b): count for a, b, count in rows(found, "source", "target", "count")} == wanted
    assert (found["score"] == found["count"]).all()


def test_pairs_are_the_same_when_batches_are_merged_in_many_ranges(monkeypatch):
    words = np.random.default_rng(0).zipf(1.3, (60, 20)) % 200
    texts = [" ".join(f"w{word}" for word in row) for row in words]
    options = {"pos": "all", "stopwords": "none", "normalize": "lower", "min_count": 1, "top": 0}
    whole = semnet.pairs(texts, quiet=True, **options)
    monkeypatch.setattr("semnet.counting.tally._MERGED_AT_ONCE", 50)
    assert len(whole) > 1000
    assert semnet.pairs(texts, quiet=True, batch_size=300, **options).equals(whole)
