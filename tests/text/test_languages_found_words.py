"""Chinese words that the corpus itself shows, and jieba's own cuts."""

import random
import re

import pytest
from studies import study_of

import semnet
from semnet.batches import cluster
from semnet.text import found_words
from semnet.text.languages import get_language
from tools.tagger.treebank import read_treebank

TEXTS = [
    "我们推进供给侧改革，从供给侧发力，供给侧问题仍然突出。",
    "各地参与“一带一路”建设，一带一路带来机遇，《数字丝路》和“数字丝路”都已出版。",
    "十三五时期任务很重，落实十三五规划，出席二十国集团峰会，发展“互联网+”和互联网金融。",
    "警方调查N号房事件，舆论关注N号房。城市建设5G网络，农村也有5G网络。",
    "他十五六岁，她也十五六岁。实体经济很好，支持实体经济，实体经济发展。",
]
WORDS = {"供给侧", "一带一路", "数字丝路", "十三五", "二十国集团", "互联网+", "n号房", "5g网络"}


def tokens(texts, **options):
    return semnet.tokens(texts, quiet=True, **options)


def kept(texts, **options):
    found = tokens(texts, **options)
    return list(found["term"][found["kept"]])


def report_of_2016(shared):
    text = (shared / "data" / "texts" / "zh_government_reports.txt").read_text(encoding="utf-8")
    return text[text.rindex("现在，我代表国务院") :]


def test_words_are_found_and_phrases_are_left():
    found = set(kept(TEXTS))
    assert found >= WORDS | {"互联网", "实体", "经济"}
    assert found.isdisjoint({"实体经济", "十五六", "十国集团"})


def test_the_cuts_depend_on_no_option_and_no_script():
    import opencc

    usual = list(tokens(TEXTS)["term"])
    assert kept(TEXTS, pos="all", stopwords="none", normalize="lower") == usual
    assert list(tokens(list(map(opencc.OpenCC("s2t").convert, TEXTS)))["term"]) == usual
    untagged = study_of("pairs", TEXTS, {"pos": "all", "normalize": "lower", "quiet": True})
    assert not untagged.terms.settings.tagged
    assert (untagged.terms.numbers(sorted(WORDS)) >= 0).all()


def test_the_users_lists_come_first(tmp_path):
    (tmp_path / "words.txt").write_text("供给", encoding="utf-8")
    assert kept(TEXTS, dictionary=tmp_path / "words.txt").count("供给") == 3
    assert "供给侧" not in kept(TEXTS, exclude=["供给侧"])


@pytest.mark.parametrize("quotes", [True, False])
def test_the_government_report(shared, quotes):
    text = report_of_2016(shared) if quotes else report_of_2016(shared).replace('"', "")
    found = kept([text])
    for word in ("供给侧", "一带一路", "十三五", "二十国集团"):
        assert found.count(word) == text.count(word) > 1


def test_a_sample_is_the_same_for_any_order_and_batches(shared, monkeypatch):
    monkeypatch.setattr(found_words, "MOST_CLAUSES", 1500)
    texts = report_of_2016(shared).split("。")
    usual = sorted(kept(texts, jobs=1))
    assert "一带一路" in usual or "供给侧" in usual
    random.Random(1).shuffle(texts)
    assert sorted(kept(texts, jobs=3, batch_size=5000)) == usual


def test_a_cluster_finds_the_same_words_in_every_language(inputs, tmp_path):
    from distributed import LocalCluster

    for module in ("sudachipy", "kiwipiepy"):
        pytest.importorskip(module)
    names = ("japanese.txt", "korean.txt", "persian_space.txt")
    texts = [*TEXTS, *((inputs / name).read_text(encoding="utf-8") for name in names)]
    loopback = {"host": "127.0.0.1", "dashboard_address": None, "scheduler_port": 0}
    with LocalCluster(
        n_workers=1, threads_per_worker=2, local_directory=tmp_path, **loopback
    ) as local:
        found = tokens(texts, scheduler=local.scheduler_address, batch_size=100)
        cluster.connect(local.scheduler_address).close()
    assert found.equals(tokens(texts))
    assert set(found["term"]) >= {*WORDS, "図書館", "도서관"}


def test_a_treebank_is_hardly_changed(shared):
    treebank = read_treebank(shared / "data" / "treebanks", "zh_gsdsimp-ud-test")
    texts = ["".join(word.form for word in sentence) for sentence in treebank]
    runs = re.findall("[\u4e00-\u9fff]+", "\n".join(texts))
    before = len(get_language("zh").cut(runs, ()).starts)
    after = tokens(texts, negation=False)["token"].str.contains("[\u4e00-\u9fff]").sum()
    assert 0 <= before - after < 0.002 * before


def jieba_words(text, tmp_path, dictionary=None):
    import jieba

    reference = jieba.Tokenizer()
    reference.tmp_dir = str(tmp_path)
    if dictionary:
        reference.load_userdict(str(dictionary))
    return [word for word in reference.lcut(text) if any(map(str.isalnum, word))]


def test_jieba_itself_cuts_the_text_as_written(shared, tmp_path):
    text = (
        report_of_2016(shared)
        + "\n臺灣學者研究圖書\n館的COVID-19資料，C++占3.5%。\n我們 e-mail ひらがな"
    )
    assert list(tokens([text], tokenizer="jieba")["token"]) == jieba_words(text, tmp_path)


def test_jieba_with_a_dictionary(tmp_path):
    dictionary = tmp_path / "words.txt"
    dictionary.write_text("供给侧\n带一 1 n\n实体经济 50 n\nN号房\n进供 1\n", encoding="utf-8")
    text = "".join(TEXTS)
    found = list(tokens([text], tokenizer="jieba", dictionary=dictionary)["token"])
    assert found == jieba_words(text, tmp_path, dictionary)
    # A rare word of the dictionary doesn't win, as it does with semnet's own cuts.
    assert "供给侧" in found and "进供" not in found
