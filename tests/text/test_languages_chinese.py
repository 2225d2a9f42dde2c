import random
import re
from itertools import pairwise

import numpy as np
import pyarrow as pa
import pytest

from semnet.options.values import TAG_NAMES
from semnet.text.folding import simplify
from semnet.text.languages import get_language
from tools.tagger import scoring
from tools.tagger.treebank import read_treebank


def tagged(runs, dictionary=()):
    cut, text = get_language("zh").cut(runs, dictionary), "".join(simplify(runs))
    words = [text[start:end] for start, end in pairwise([*cut.starts, len(text)])]
    return [(word, TAG_NAMES[tag]) for word, tag in zip(words, cut.tags, strict=True)]


def words_of(runs, dictionary=()):
    return [word for word, _ in tagged(runs, dictionary)]


@pytest.mark.parametrize(
    ("traditional", "simplified"),
    [
        ("臺灣學者運用社會網絡研究圖書館", "台湾学者运用社会网络研究图书馆"),
        ("這裏和那裡", "这里和那里"),
        ("隨著時間有顯著變化", "随着时间有显著变化"),
        ("他看著著名的著作", "他看着著名的著作"),
        ("孫乾喜歡乾燥的餅乾", "孙乾喜欢干燥的饼干"),
        ("乾隆的衞兵", "乾隆的卫兵"),
    ],
)
def test_both_scripts_give_the_same_words(traditional, simplified):
    assert simplify([traditional, simplified]) == [simplified, simplified]
    assert tagged([traditional]) == tagged([simplified])


def test_simplify_leaves_other_text_alone():
    texts = ["", "café\n1", "a\0b", "什么", "王力著", "哪吒", "𠮷"]
    assert simplify(texts) == texts


def test_the_stop_list_is_simplified():
    words = sorted(get_language("zh").stopwords)
    assert simplify(words) == words


def test_tags():
    assert tagged(["我们在北京学习", "经济的发展"]) == [
        *[("我们", "PRON"), ("在", "ADP"), ("北京", "PROPN"), ("学习", "VERB")],
        *[("经济", "NOUN"), ("的", "PART"), ("发展", "NOUN")],
    ]


def test_a_speaker_is_cut_from_said():
    assert words_of(["孔明曰", "玄德曰"]) == ["孔明", "曰", "玄德", "曰"]


def test_dictionary_terms_come_out_whole_and_only_in_that_call():
    runs = ["数字人文研究", "數字人文學者深度阅读"]
    before = tagged(runs)
    dictionary = (("數字人文", None), ("数字人文学者", "nr"), ("深度阅读", "VERB"), ("C++", None))
    assert tagged(runs, dictionary) == [
        *[("数字人文", "NOUN"), ("研究", "NOUN")],
        *[("数字人文学者", "PROPN"), ("深度阅读", "VERB")],
    ]
    assert tagged(runs) == before
    assert ("数字", "NOUN") in before


def test_words_tile_their_runs_whatever_else_is_in_the_call():
    generator = random.Random(2)
    alphabet = "图書館学者研究著乾曰的了〇々𠮷㐀数字人文"
    runs = ["".join(generator.choices(alphabet, k=generator.randint(1, 9))) for _ in range(300)]
    dictionary = (("〇々", None), ("人文", "a"), ("人文学", None), ("𠮷", "nr"))
    alone = [tagged([run], dictionary) for run in runs]
    assert ["".join(word for word, _ in pairs) for pairs in alone] == simplify(runs)
    assert tagged(runs, dictionary) == [pair for pairs in alone for pair in pairs]
    assert tagged([]) == []


def test_foreign_words_are_nouns_unless_function_words():
    forms = pa.array(["Python", "The", "GIS", "。"])
    tags = get_language("zh").tag(forms, np.arange(4, dtype=np.int32), np.arange(4) == 0)
    assert [TAG_NAMES[tag] for tag in tags] == ["NOUN", "X", "PROPN", "PUNCT"]


def test_both_treebanks_are_cut_equally_well(shared):
    traditional, simplified = (
        scoring.chinese_scores(read_treebank(shared / "data" / "treebanks", name))["cut F1"]
        for name in ("zh_gsd-ud-test", "zh_gsdsimp-ud-test")
    )
    assert simplified > 0.74
    assert abs(traditional - simplified) < 0.003


def test_cuts_agree_with_jieba(shared, tmp_path):
    import jieba

    text = (shared / "data" / "texts" / "zh_government_reports.txt").read_text(encoding="utf-8")
    runs = re.findall("[\u4e00-\u9fd5]+", text)[::20]
    assert simplify(runs) == runs
    reference = jieba.Tokenizer()
    reference.tmp_dir = str(tmp_path)
    expected = np.cumsum([len(word) for run in runs for word in reference.cut(run)])
    found = get_language("zh").cut(runs, ()).starts[1:]
    assert len(np.intersect1d(found, expected)) / len(np.union1d(found, expected)) > 0.995
