"""TextRank and TF-IDF against independent answers."""

import json
import math
import random
from collections import Counter

import networkx as nx
import numpy as np
import pandas as pd
import pytest
import wordfreq
from sklearn.feature_extraction.text import TfidfVectorizer

import semnet
from semnet.keyphrases import background
from semnet.text.strings import strings

EVERY_WORD = {"pos": "all", "stopwords": "none", "normalize": "lower", "top": 0, "quiet": True}


def random_documents(seed, count=6):
    chance = random.Random(seed)
    words = [f"w{number}" for number in range(25)]
    return [chance.choices(words, range(25, 0, -1), k=chance.randint(5, 60)) for _ in range(count)]


def reference_textrank(documents, reach):
    graph = nx.Graph()
    for words in documents:
        for at, word in enumerate(words):
            for other in words[at + 1 : at + 1 + reach]:
                if other != word:
                    weight = graph.get_edge_data(word, other, {"weight": 0})["weight"]
                    graph.add_edge(word, other, weight=weight + 1)
    ranks = nx.pagerank(graph, tol=1e-13, max_iter=1000)
    return {word: rank * len(graph) for word, rank in ranks.items()}


def scores(frame):
    return dict(zip(frame["keyword"], frame["score"], strict=True))


@pytest.mark.parametrize("window", [1, 2, 5])
def test_textrank_is_weighted_pagerank(window):
    documents = random_documents(window)
    texts = [" ".join(words) for words in documents]
    options = {"method": "textrank", "window": window, **EVERY_WORD}
    whole = semnet.keywords(texts, **options)
    assert scores(whole) == pytest.approx(reference_textrank(documents, window), rel=1e-5)
    each = semnet.keywords(texts, per_document=True, batch_size=200, **options)
    for number, words in enumerate(documents, 1):
        own = scores(each[each["document"] == str(number)])
        assert own == pytest.approx(reference_textrank([words], window), rel=1e-5)


def test_textrank_converges_on_a_long_chain():
    words = [f"w{number}" for number in range(300)]
    found = semnet.keywords([" ".join(words)], method="textrank", window=1, **EVERY_WORD)
    assert scores(found) == pytest.approx(reference_textrank([words], 1), rel=1e-5)


def test_within_shapes_the_graph():
    options = {"method": "textrank", **EVERY_WORD}
    assert set(semnet.keywords(["Loans. Fees."], **options)["score"]) == {0.15}
    assert set(semnet.keywords(["Loans. Fees."], within="document", **options)["score"]) == {1}


def test_tfidf_is_in_proportion_to_scikit_learns():
    documents = random_documents(3)
    texts = [" ".join(words) for words in documents]
    vectorizer = TfidfVectorizer(norm=None)
    matrix = vectorizer.fit_transform(texts).toarray()
    found = semnet.keywords(texts, method="tfidf", per_document=True, **EVERY_WORD)
    for number, row in enumerate(matrix):
        pairs = zip(vectorizer.get_feature_names_out(), row / len(documents[number]), strict=True)
        expected = {word: value for word, value in pairs if value}
        own = scores(found[found["document"] == str(number + 1)])
        assert own == pytest.approx(expected, rel=1e-5)


@pytest.mark.parametrize(
    ("text", "first", "source"),
    [
        ("The people met people and more people near the thesaurus.", "thesaurus", "wordfreq"),
        ("La gente y la gente con el tesauro de la casa.", "tesauro", "wordfreq"),
        ("问题是问题，查准率也是。", "查准率", "jieba"),
    ],
)
def test_a_lone_document_takes_idf_from_a_table(text, first, source, capsys):
    assert semnet.keywords([text], method="tfidf")["keyword"][0] == first
    assert source in capsys.readouterr().err


def test_a_language_without_a_table_says_so(capsys):
    found = semnet.keywords(["mtu mtu maktaba kitabu"], method="tfidf", language="sw")
    assert "length of words" in capsys.readouterr().err
    assert scores(found)["maktaba"] > scores(found)["kitabu"]


@pytest.mark.parametrize(
    ("language", "words"),
    [("en", ["the", "library", "thesaurus"]), ("es", ["año", "libro"]), ("fa", ["کتاب", "شهر"])],
)
def test_rarity_is_wordfreqs(language, words):
    expected = [-math.log(wordfreq.word_frequency(word, language)) for word in words]
    assert background.rarity(strings(words), language) == pytest.approx(expected, abs=0.01)


def test_chinese_idf_is_jiebas():
    from jieba.analyse import default_tfidf

    words = ["图书馆", "发展", "龘龘"]
    expected = [default_tfidf.idf_freq.get(word, default_tfidf.median_idf) for word in words]
    found = background.inverse_document_frequency(strings(words), "zh")
    np.testing.assert_allclose(found, expected)


@pytest.mark.parametrize("method", ["tfidf", "textrank"])
def test_the_2016_report_agrees_with_jieba(shared, method):
    published = json.loads((shared / "expected" / "published.json").read_text("utf-8"))
    reports = (shared / "data" / "texts" / "zh_government_reports.txt").read_text("utf-8")
    report = reports.strip().split("\n")[-1].partition("\t")[2]
    found = semnet.keywords([report], method=method, top=50, quiet=True)
    assert len(set(found["keyword"]) & set(published["government_report_2016"][method])) >= 40


def test_listed_keywords_rank_by_their_records():
    lists = ["Open access; Metadata", "open access; Peer review", "Metadata; Open access", "Maps"]
    frame = pd.DataFrame({"keywords": lists})
    found = semnet.keywords(frame, keyword_field="keywords", quiet=True)
    expected = Counter(word.lower() for own in lists for word in own.split("; "))
    assert {word.lower(): score for word, score in scores(found).items()} == expected
    assert list(found["keyword"][:2]) == ["Open access", "Metadata"]
    each = semnet.keywords(frame, keyword_field="keywords", per_document=True, quiet=True)
    assert list(each["keyword"][4:6]) == ["Open access", "Metadata"]


def test_a_vast_graph_is_refused():
    text = " ".join(f"w{number}" for number in range(7000))
    with pytest.raises(semnet.SemnetError, match="--window 10"):
        semnet.keywords([text], method="textrank", window="document", **EVERY_WORD)
