import numpy as np
import pytest
from planted import count, network, topics

from semnet.errors import SemnetError
from semnet.network.pruning import Roles, all_links, drawn_links
from semnet.options import Options
from semnet.options.network import MEASURES


def by_brute_force(table, options, centre):
    scores = [float(f"{score:.11e}") for score in table.scores(options.measure)]
    ends = list(zip(table.source.tolist(), table.target.tolist(), strict=True))
    rows = [
        row
        for row, score in enumerate(scores)
        if table.count[row] >= options.min_count and score > 0 and score >= (options.min_score or 0)
    ]
    rows.sort(key=lambda row: (-scores[row], -table.count[row], ends[row]))
    best, first = set(), set()
    for term in range(len(table.first_totals)):
        own = [row for row in rows if term in ends[row]]
        best.update(own if term == centre else own[: options.links_per_node or None])
        first.update(own[:1])
    drawn = [row for row in rows if row in best]
    drawn.sort(key=lambda row: (centre not in ends[row], row not in first))
    return rows, set(drawn[: options.edges or None])


@pytest.mark.parametrize("measure", MEASURES)
def test_pruning_equals_brute_force(measure):
    random = np.random.default_rng(list(MEASURES).index(measure))
    for seed in range(8):
        window, ordered = [(None, False), (2, False), (3, True)][seed % 3]
        table = count(topics(30, 6, 3, 6, noise=0.5, seed=seed), window, ordered)[1].table
        options = Options(
            measure=measure,
            min_count=random.integers(1, 4),
            links_per_node=random.integers(4),
            edges=random.choice([0, 7]),
            min_score=random.choice([None, 0.125]),
        )
        centre = random.choice([None, 0])
        links = all_links(table, options, Roles(centre))
        rows, weights = links.rows, links.weight
        drawn = drawn_links(links, options, np.zeros(links.size, bool), centre)
        assert (rows.tolist(), set(rows[drawn])) == by_brute_force(table, options, centre)
        assert weights == pytest.approx(table.scores(measure)[rows])


def test_pairs_at_or_below_chance_are_no_edges():
    records = [["a", "b"]] * 5 + [["c", "d"]] * 5 + [["a", "c"]] * 2
    edges = network(records, measure="pmi").edges
    assert sorted(edges["source"] + edges["target"]) == ["ab", "cd"]


def test_around_keeps_every_link_of_its_word():
    records = [["a", "b", "c", "d"]] * 2 + [["b", "c", "d"]] * 3
    assert (network(records, measure="count", links_per_node=1).edges["source"] == "a").sum() == 1
    edges = network(records, measure="count", links_per_node=1, around="a").edges
    assert (edges["source"] == "a").sum() == 3


@pytest.mark.parametrize(
    ("records", "options", "message"),
    [
        ([["a"], ["b"]], {}, "occur together.*--window"),
        ([["a", "b"], ["c"]], {}, "more than once.*--min-count 1"),
        ([["a", "b"]] * 3, {}, "chance.*--measure count"),
        ([["a", "b"]] * 3, {"measure": "count", "min_score": 4.0}, "is 3, below --min-score 4"),
        ([["a", "b"], ["a", "b"], ["c", "d"]], {"around": "c"}, "--around c.*--min-count 1"),
    ],
)
def test_no_edges_names_the_filter(records, options, message):
    with pytest.raises(SemnetError, match=message):
        network(records, **options)
