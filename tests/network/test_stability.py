import numpy as np
import pytest
from planted import count, network, shuffled, topics
from stability_figures import KINDS, mean_stability

from semnet.kinds.links.window import InWindow
from semnet.kinds.themes.communities import LinkCommunities
from semnet.study.facts import RunFacts
from semnet.themes import stability
from semnet.themes.stability import best_matches


def stability_advice(graph, units, count):
    facts = RunFacts(links=InWindow, themes=LinkCommunities, units=units, unit_count=count)
    return LinkCommunities.advice(facts, graph)


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize(("documents", "skew"), [(400, 0), (400, 1), (1500, 1)])
def test_planted_themes_are_stable_and_shuffled_words_are_not(kind, documents, skew):
    length, window, measure = KINDS[kind]
    corpus = topics(documents, length, skew=skew)
    assert mean_stability(corpus, window, measure, 20) > 0.9
    themes = network(shuffled(corpus), window, measure=measure, resamples=20).communities
    assert themes["stability"].max() < 0.5


@pytest.mark.parametrize(("window", "ordered"), [(None, False), (2, False), (2, True)])
def test_a_resample_equals_counting_the_drawn_documents(window, ordered):
    documents = topics(30, 20, 2, 3)
    generator = np.random.default_rng(7)
    tables = list(stability._resample(count(documents, window, ordered)[1], 25, 7))
    assert len(tables) == 25
    for table in tables:
        drawn = [documents[place] for place in generator.integers(30, size=30)]
        expected = count(drawn, window, ordered)[1].table
        assert np.array_equal(table.take(table.count > 0).scores("llr"), expected.scores("llr"))


def test_support_is_the_chance_that_a_record_is_drawn():
    records = [["a", "b"]] * 39 + [["x", "y"]]
    graph = network(records, measure="count", min_count=1, resamples=400)
    chance = 1 - (39 / 40) ** 40
    assert graph.edges["support"].tolist() == [1, pytest.approx(chance, abs=0.07)]
    assert graph.communities["stability"].tolist() == graph.edges["support"].tolist()
    assert graph.nodes["stability"].tolist() == np.repeat(graph.edges["support"], 2).tolist()


def test_best_matches_equal_brute_force():
    generator = np.random.default_rng(0)
    for _ in range(50):
        ours, theirs = generator.permutation(12) % 4 + 1, generator.integers(4, size=12)
        for number, (jaccard, match) in enumerate(zip(*best_matches(ours, theirs), strict=True), 1):
            indices = {
                other: ((ours == number) & (theirs == other)).sum()
                / ((ours == number) | (theirs == other)).sum()
                for other in (1, 2, 3)
            }
            assert jaccard == max(indices.values()) == indices.get(match, 0)


def test_rank_interval_is_narrow_only_where_the_rank_is_certain():
    corpus = topics(300, 12, 2, 10, skew=1.5)
    nodes = network(corpus, 5, resamples=40).nodes
    assert nodes["rank_high"][:2].tolist() == [2, 2]
    assert nodes["rank"].between(nodes["rank_low"], nodes["rank_high"]).all()
    noise = network(shuffled(corpus), 5, resamples=40).nodes
    assert noise["rank_high"][0] > 5


@pytest.mark.parametrize(("documents", "resamples", "why"), [(1, 9, "little"), (9, 0, "--resam")])
def test_stability_is_missing_without_resampling(documents, resamples, why):
    graph = network(topics(documents, 40), 2, measure="count", resamples=resamples)
    assert graph.edges["support"].isna().all()
    assert graph.nodes[["stability", "rank_low", "rank_high"]].isna().all(axis=None)
    assert set(graph.communities["verdict"]) == {""}
    assert why in stability_advice(graph, "documents", documents)[0]


def advice(corpus, window=5, **options):
    graph = network(corpus, window, resamples=20, **options)
    return graph, " ".join(stability_advice(graph, "documents", len(corpus)))


def test_advice_names_the_themes_and_a_remedy():
    corpus = topics(100, 12, 3, 12)
    _, text = advice(corpus)
    assert text.startswith("All 3 themes are solid when the 100 documents")
    assert "help" not in text
    graph, text = advice([*corpus, ["x", "y", "x"]])
    assert text.startswith("3 of the 4 themes are solid")
    assert all(label in text for label in graph.communities["label"])
    _, text = advice(shuffled(corpus))
    assert text.startswith("No theme")
    assert text.count("shuffled data") == 1
    assert "--themes corpus" in text
    assert "ewer --nodes" not in text


def test_advice_doubts_a_stable_network_that_has_no_groups():
    corpus = shuffled(topics(200, 12, 1, 8, skew=2))
    graph, text = advice(corpus, measure="count")
    assert set(graph.communities["verdict"]) == {"unstable"}
    assert "hardly fall into separate groups" in text
    graph, _ = advice(corpus, measure="count", resolution=0.5)
    assert graph.communities[["stability", "chance", "verdict"]].values.tolist() == [
        [1, 1, "unstable"]
    ]
