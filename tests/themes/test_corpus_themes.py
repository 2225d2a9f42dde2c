"""Themes found from the corpus, through the public functions."""

import numpy as np
import pandas as pd
import pytest
from planted import shuffled, topics

import semnet
from semnet.themes import passages

PLAIN = {"pos": "all", "normalize": "lower", "stopwords": "none", "quiet": True, "resamples": 10}
CORPUS = topics(180, 12, themes=3, words=30)


def texts(documents):
    return [" ".join(f"t{word}" for word in document) + "." for document in documents]


def build(documents, **options):
    return semnet.build(texts(documents), **PLAIN | options)


def planted_theme(ids):
    return ids.str[1].astype(int)


def agree(ours, theirs):
    """The share of the items that have the commonest value of `theirs` in their group."""
    table = pd.crosstab(np.asarray(ours), np.asarray(theirs))
    return table.max(axis=1).sum() / len(ours)


@pytest.fixture(scope="module")
def network():
    return build([["search", *document] for document in CORPUS], nodes=40)


def test_planted_themes_are_found_and_solid(network):
    themes, documents = network.communities, network.documents
    assert themes["verdict"].tolist() == ["solid"] * 3
    assert (themes["chance"] < 0.7).all()
    assert agree(documents["theme"], np.arange(180) % 3) == 1
    assert themes["documents"].tolist() == [60, 60, 60]
    assert documents["fit"].between(0.05, 1).all()
    drawn = network.nodes[network.nodes["community"] > 0]
    assert agree(drawn["community"], planted_theme(drawn["id"])) == 1
    for theme in themes.itertuples():
        assert {*theme.core.split("; ")} <= {*theme.terms.split("; ")}
        assert theme.core.count(";") >= 5


def test_a_term_of_every_theme_has_none_and_is_no_hub(network):
    counted = network.update(measure="count")
    nodes = counted.nodes.set_index("id")
    assert nodes.index[nodes["community"] == 0].tolist() == ["tsearch"]
    assert (counted.edges[["source", "target"]] == "tsearch").to_numpy().sum() == 3
    assert len(nodes) == 40


def test_excluding_a_minor_term_leaves_the_themes(network):
    rarest = network.nodes.sort_values("frequency")["id"].iloc[0]
    after = network.update(exclude=[rarest], resamples=0)
    assert after.communities["label"].tolist() == network.communities["label"].tolist()
    assert len(set(after.nodes["id"]) - set(network.nodes["id"])) == 1


@pytest.mark.parametrize(("count", "themes", "words"), [(150, 3, 6), (600, 2, 10), (60, 4, 8)])
def test_an_even_theme_of_few_words_stays_whole(count, themes, words):
    found = build(topics(count, 5, themes, words, skew=0.5, noise=0))
    assert found.communities["verdict"].tolist() == ["solid"] * themes


@pytest.mark.parametrize(("length", "seed"), [(3, 0), (4, 1), (12, 2), (40, 3)])
def test_shuffled_words_give_no_solid_theme_and_still_a_network(length, seed):
    found = build(shuffled(topics(200, length, 4, 40), seed))
    assert "solid" not in set(found.communities["verdict"])
    assert len(found.edges) > 10


@pytest.mark.parametrize("sample_size", [100, 2000])
def test_order_batches_and_jobs_change_nothing(sample_size, monkeypatch):
    monkeypatch.setattr(passages, "SAMPLE_SIZE", sample_size)
    corpus = topics(150, 8, 4, 30, noise=0.4)
    first, other = build(corpus), build(corpus[::-1], batch_size=1000, jobs=2)
    assert first.graph.basis.sampled == min(sample_size, 150)
    assert first.communities["documents"].sum() == 150
    for table in ("nodes", "edges", "communities"):
        pd.testing.assert_frame_equal(getattr(first, table), getattr(other, table))
    assert first.documents["fit"].tolist() == other.documents["fit"].tolist()[::-1]


def test_long_texts_are_divided_by_their_passages():
    sentences = texts(topics(900, 12, 3, 30))
    parts = [" ".join(sentences[theme::3]) for theme in range(3)]
    found = semnet.build([f"{parts[0]} {parts[1][:5000]}", parts[1], parts[2]], **PLAIN)
    assert found.graph.basis.are_passages
    assert found.communities["verdict"].tolist() == ["solid"] * 3
    assert found.communities["passages"].min() > 30
    fit = found.documents["fit"]
    assert found.documents["theme"].nunique() == 3 and fit[0] < 0.9 * fit[1]


def records():
    """No keyword is shared by more than four records, so only the abstracts show the themes."""
    keywords = [f"search; kw{at % 3}x{at // 12}" for at in range(180)]
    table = pd.DataFrame({"abstract": texts(CORPUS), "keywords": keywords})
    table.loc[:8, "keywords"] = ""
    return table


def test_abstracts_are_evidence_while_only_keywords_are_drawn():
    found = semnet.build(records(), keyword_field="keywords", resamples=0, quiet=True)
    drawn = found.nodes[found.nodes["community"] > 0]
    assert agree(drawn["community"], drawn["id"].str[2]) == 1
    assert found.communities["documents"].tolist() == [57, 57, 57]
    assert found.graph.basis.sampled == 180  # Also the nine without keywords.
    words = sorted({word for text in texts(CORPUS) for word in text[:-1].split()})
    assert len(found.update(exclude=words).communities) != 3


def test_a_repeated_notice_is_flagged_and_never_solid():
    notices = [[f"n{word}" for word in range(15)] + [f"issue{at}"] for at in range(12)]
    themes = build(CORPUS + notices, keep_references=True).communities
    assert themes["verdict"].tolist() == ["solid"] * 3 + ["near-duplicates"]
    assert themes["documents"].iloc[-1] == 12


def test_a_frequent_term_stays_without_an_edge():
    nodes = build(CORPUS + [["alone"]] * 40).nodes.set_index("id")
    assert nodes["degree"]["talone"] == 0
    assert "talone" not in set(build(CORPUS + [["alone"]] * 40, themes="links").nodes["id"])


def test_the_alphabet_settles_no_tie():
    tied = [f"z{letter}" for letter in "abcdefghijklmnopqrstuvwxyz"]
    ids = build([tied] * 3 + [["a", "b"]] * 4, nodes=12, measure="count", window=30).nodes["id"]
    assert len(ids) == 12
    assert sorted(ids)[2:] != [f"t{word}" for word in tied[:10]]


def test_around_gives_the_nodes_and_no_themes_of_the_corpus(network):
    found = network.update(around="tsearch", measure="count", nodes=12, resamples=0)
    assert len(found.nodes) == 12 and not found.graph.basis
    assert found.nodes["id"][found.nodes["community"] == 0].tolist() == ["tsearch"]


@pytest.mark.parametrize("method", ["louvain", "walktrap", "infomap"])
def test_other_algorithms_find_them_too(method):
    found = build(CORPUS, communities=method, resamples=0)
    assert agree(np.arange(180) % 3, found.documents["theme"]) == 1
    assert len(found.communities) == 3


@pytest.mark.parametrize("count", [2, 4, 20])
def test_a_tiny_corpus_gets_the_communities_of_its_links(count):
    found = build(topics(count, 14, 2, 5, noise=0), measure="count")
    assert found.graph.basis is None
    assert agree(found.nodes["community"], planted_theme(found.nodes["id"])) == 1
    assert found.documents["theme"].notna().all()
