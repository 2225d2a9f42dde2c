"""Chinese, in either script: simplified first, then cut and tagged by jieba's algorithm."""

from functools import lru_cache
from operator import itemgetter

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from semnet.messages import translatable
from semnet.text.folding import simplify
from semnet.text.languages.base import Cut, Dictionary, can_be_term
from semnet.text.languages.unspaced import UnspacedLanguage, WholeTerms
from semnet.text.scripts import HAN
from semnet.text.strings import among, index_in, integers, offsets_of, replace_at, strings, take
from semnet.text.tokens import TAG, by_member, tag_mask, tag_of_label

# jieba has one tag for each word. For these it would lose a content word, or make a name of it.
_CORRECTIONS = by_member(
    {
        "NOUN": """层次 良种 少年 零部件 零件 进步 大将 仿真 立法 积分 阵列 蚁群 对照 自我 西部 东部
        中部 南部 北部 南方 北方 东北 西北 东南 西南 沿海 两岸 内部 外部 周边 初中 城市 城镇 文明
        友谊 和平 养老金 纳米 外国 大国 智能 智慧 文献 青少年""",
        "VERB": "整顿 反对 更新 重复 同步 普及 新建 拓宽 深化",
        "ADJ": "多元 多边 随机 最优 正常 快速 必要 公正 普通 崇高",
        "AUX": "是 会 能 能够 可以 可能 要 应 应该 应当 必须",
    }
)
# In classical prose jieba would join this "said" to the speaker's name.
_ALWAYS_APART: Dictionary = (("曰", "v"),)
_RUN_END, _TERM_PLACE = "\n", "\t"


class Chinese(UnspacedLanguage):
    code = "zh"
    name = "Chinese"
    analyser = "jieba"
    content_description = translatable(
        "nouns, and proper nouns, verbs and adjectives of two or more characters"
    )
    cut_pattern = f"^[{HAN}]"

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
        words = take(replace_at(words, places, found), real)
        return Cut(offsets_of(integers(pc.utf8_length(words)))[:-1], tags[real])

    def content(self, words: pa.StringArray, tags: NDArray[np.uint8]) -> NDArray[np.bool_]:
        long = integers(pc.utf8_length(words)) > 1
        wanted = (tags == TAG["NOUN"]) | (tag_mask(["PROPN", "VERB", "ADJ"])[tags] & long)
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
