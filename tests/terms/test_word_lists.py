import random

import numpy as np
import pandas as pd
import pytest
from brute_force import rows
from kept_terms import kept

import semnet
from semnet.text.joining import Sequences, leftmost_longest


@pytest.fixture
def listed(tmp_path):
    def write(text, encoding="utf-8"):
        path = tmp_path / f"list{len(list(tmp_path.iterdir()))}.txt"
        path.write_bytes(text.encode(encoding))
        return path

    return write


def test_a_dictionary_keeps_terms_whole(listed):
    dictionary = listed(
        "Neural Network\r\n.NET\r\nTCP/IP\r\nSt. Louis\r\n数字人文 10 n\r\n维生素C\r\n", "utf-8-sig"
    )
    text = "Neural networks and a neural-network on .NET with TCP/IP in St. Louis. Neural, network."
    assert kept(text, dictionary=dictionary) == [
        *("neural network", "neural network", ".net", "tcp/ip", "st. louis", "neural", "network"),
    ]
    assert {"数字人文", "维生素c"} <= set(kept("數字人文不研究维生素C。", dictionary=dictionary))


def test_a_stop_list_takes_the_place_of_the_built_in_one(listed):
    stop_list = listed("BOOKS\r\n图书馆\r\n读者服务\r\n信息资源\r\n", "gbk")
    assert kept("The books of 圖書館", stopwords=stop_list, pos="all") == ["the", "of"]


def test_exclude_takes_the_label_as_well_as_the_term():
    text = "Social conditions and one condition of the working class, a class."
    assert kept(text, exclude="Conditions,working class") == ["social", "class"]


def test_a_thesaurus_merges_and_drops_in_running_text(listed, capsys):
    thesaurus = listed(
        "label\treplace by\nAI\tArtificial Intelligence\nlending\tloan\n"
        "loan\tcredit\nstudy\t\nunicorn\thorse\n"
    )
    texts = ["AI in the lending of studies.", "Artificial intelligence for loans in a study."]
    nodes = semnet.build(texts, thesaurus=thesaurus, measure="count").nodes
    assert sorted(rows(nodes, "id", "label", "frequency")) == [
        ("artificial intelligence", "Artificial Intelligence", 2),
        ("credit", "credit", 2),
    ]
    assert "matched nothing: unicorn." in capsys.readouterr().err


@pytest.mark.parametrize(("lines", "cause"), [("a\tb\nb\ta\n", "circle"), ("a\tb\nA\tc\n", "both")])
def test_a_thesaurus_that_contradicts_itself_is_refused(listed, lines, cause):
    with pytest.raises(semnet.SemnetError, match=cause):
        kept("a b c", thesaurus=listed(f"label\treplace by\n{lines}"))


def keyword_counts(*records, **options):
    found = semnet.ngrams(pd.DataFrame({"keywords": records}), quiet=True, **options)
    return dict(rows(found, "ngram", "count"))


def test_keyword_variants_merge_and_count_once_in_a_record():
    records = [
        "Social Networks; co-word analysis",
        "social network; Social-Networks; coword analyses",
        "LLMs; 圖書館; chatbots",
        "ＬＬＭ; 图书馆; Chatbot",
    ]
    assert keyword_counts(*records) == {
        "social network": 2,
        "co-word analysis": 2,
        "llm": 2,
        "图书馆": 2,
        "chatbot": 2,
    }
    assert len(keyword_counts(*records, normalize="lower")) == 11


def test_keywords_with_brackets_merge_too():
    assert list(keyword_counts("Language Models (LMs)", "language model(LM)").values()) == [2]


def test_keywords_that_only_look_alike_stay_apart():
    record = "AIDS; aid; news; new; -omics; omics; 1-2; 12; C; C++; GIS; GI; economics; economic"
    assert len(keyword_counts(record)) == 14


def test_word_lists_apply_to_every_variant_of_a_keyword(listed):
    thesaurus = listed("label,replace by\r\nLLM,Large Language Models\r\nReview,\r\n", "utf-8-sig")
    records = ["LLMs; reviews; surveys", "large-language model; Ethics"]
    assert keyword_counts(*records, thesaurus=thesaurus, exclude="survey") == {
        "large language models": 2,
        "ethics": 1,
    }


@pytest.mark.parametrize("seed", range(20))
def test_sequences_are_chosen_leftmost_and_longest(seed):
    draw = random.Random(seed)
    words = draw.choices(range(3), k=60)
    sequences = sorted({tuple(draw.choices(range(3), k=draw.randint(1, 4))) for _ in range(6)})
    wanted, place = [], 0
    while place < len(words):
        size = max(
            (len(own) for own in sequences if tuple(words[place : place + len(own)]) == own),
            default=0,
        )
        wanted += [(place, size)] * bool(size)
        place += size or 1
    steps = [[(word, False) for word in own] for own in sequences]
    starts, which = Sequences(steps).find(np.array(words), np.zeros(60, np.uint8))
    sizes = np.array([len(own) for own in sequences])[which]
    chosen = leftmost_longest(starts, sizes, which)
    assert list(zip(starts[chosen], sizes[chosen], strict=True)) == wanted
