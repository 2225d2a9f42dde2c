"""Chinese, in either script: simplified first, then cut and tagged by jieba's algorithm."""

from functools import lru_cache
from operator import itemgetter

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from semnet.messages import translatable
from semnet.text.folding import simplify
from semnet.text.languages.base import Cut, Dictionary, Negator, can_be_term
from semnet.text.languages.unspaced import UnspacedLanguage, WholeTerms
from semnet.text.scripts import HAN
from semnet.text.strings import (
    among,
    index_in,
    integers,
    matches,
    offsets_of,
    replace_at,
    strings,
    take,
)
from semnet.text.tokens import TAG, by_member, tag_mask, tag_of_label

_SHORT_ADJECTIVES = "好差坏贵脏吵大小高低远近旧新慢冷热暗硬软破乱挤窄香臭棒烂薄厚强弱难甜咸辣累"
# jieba has these as words, though 很脏 is 脏 and 不太好 is 不好.
_GRADED = f"^(?:不是?太|[不很太挺真较])[{_SHORT_ADJECTIVES}]$|^最差$"
# jieba has one tag for each word. For these it would lose a content word, or make a name of it.
_CORRECTIONS = by_member(
    {
        "NOUN": """层次 良种 少年 零部件 零件 进步 大将 仿真 立法 积分 阵列 蚁群 对照 自我 西部 东部
        中部 南部 北部 南方 北方 东北 西北 东南 西南 沿海 两岸 内部 外部 周边 初中 城市 城镇 文明
        友谊 和平 养老金 纳米 外国 大国 智能 智慧 文献 青少年""",
        "VERB": "整顿 反对 更新 重复 同步 普及 新建 拓宽 深化",
        "ADJ": "多元 多边 随机 最优 正常 快速 必要 公正 普通 崇高 安静 不便 不值 不行 "
        + " ".join(_SHORT_ADJECTIVES),
        "ADV": "有点 有点儿",
        "AUX": "是 会 能 能够 可以 可能 要 应 应该 应当 必须",
    }
)
# In classical prose jieba would join this "said" to the speaker's name.
_ALWAYS_APART: Dictionary = (("曰", "v"),)
_RUN_END, _TERM_PLACE = "\n", "\t"
_GRADING = "很|太|那么|这么|怎么|十分|非常|特别|够|算|是|会|再|能|要|想|敢|愿意?|可能|觉得|值得|被"
# These ask, or affirm by negating twice.
_AFFIRMING = r" (?:不能|不得|不会|不可|没有|不是|无|要|是|能|会) 不 | 不 (?:只|仅|光|单|止|愧)"
_NEGATORS = (
    # Only a verb or an adjective can follow 不, whatever jieba's one tag for the word is.
    Negator(
        "不|不是?太|不够|不怎么|不大|不算|不很|不甚",
        "不{}",
        1,
        "ADJ VERB NOUN",
        _GRADING,
        _AFFIRMING,
    ),
    Negator(
        "不是|不会|不再|不要|不想|不敢|不愿|不必|不用|不曾|并不|从不|绝不|决不|毫不|并非|算不上|谈不上|说不上",
        "不{}",
        over=_GRADING,
        unless=f"{_AFFIRMING}| 不是 (?:只|仅|说)",
    ),
    Negator("不能|无法|不可|不得|没法|未能", "不能{}", over=_GRADING, unless=_AFFIRMING),
    Negator("没有?", "不{}", negates="ADJ", over=_GRADING, only_if=" (?:那么|这么|很|太|特别) "),
    Negator("没有?|未|从未|尚未|并未", "没有{}", over="被", unless=_AFFIRMING),
)


class Chinese(UnspacedLanguage):
    code = "zh"
    name = "Chinese"
    analyser = "jieba"
    content_description = translatable(
        "nouns, adjectives, and proper nouns and verbs of two or more characters"
    )
    cut_pattern = f"^[{HAN}]"
    negators = _NEGATORS

    def cut(self, texts: list[str], dictionary: Dictionary) -> Cut:
        import rjieba

        terms = _whole_terms(dictionary)
        text, found = _take_out(terms, _RUN_END.join(simplify(texts)))
        pairs = rjieba.tag(text)
        words = strings(list(map(itemgetter(0), pairs)))
        tags = np.frombuffer(bytes(map(tag_of_label, map(itemgetter(1), pairs))), np.uint8)

        corrected = index_in(words, strings(_CORRECTIONS))
        corrections = np.array([*_CORRECTIONS.values()], np.uint8)
        tags = np.where(corrected < 0, tags, corrections[corrected])
        places = np.flatnonzero(among(words, [_TERM_PLACE]))
        tags[places] = [terms.tags[term] for term in found]
        real = np.flatnonzero(~among(words, [_RUN_END]))
        graded = np.flatnonzero(matches(words, _GRADED)[real])
        words, tags = take(replace_at(words, places, found), real), tags[real]
        bounds = offsets_of(integers(pc.utf8_length(words)))
        tags[graded] = TAG["ADV"]
        starts = np.insert(bounds[:-1], graded + 1, bounds[graded + 1] - 1)
        return Cut(starts, np.insert(tags, graded + 1, TAG["ADJ"]))

    def content(self, words: pa.StringArray, tags: NDArray[np.uint8]) -> NDArray[np.bool_]:
        long = integers(pc.utf8_length(words)) > 1
        wanted = tag_mask(["NOUN", "ADJ"])[tags] | (tag_mask(["PROPN", "VERB"])[tags] & long)
        return wanted & can_be_term(words)


@lru_cache(maxsize=4)
def _whole_terms(dictionary: Dictionary) -> WholeTerms:
    terms, labels = zip(*_ALWAYS_APART, *dictionary, strict=True)
    return WholeTerms(tuple(zip(simplify(list(terms)), labels, strict=True)))


def _take_out(terms: WholeTerms, text: str) -> tuple[str, list[str]]:
    """The text with a place holder for each term, and those terms."""
    between, found, done = [], [], 0
    for start, term in terms.find(text):
        between.append(text[done:start])
        found.append(term)
        done = start + len(term)
    return _TERM_PLACE.join([*between, text[done:]]), found
