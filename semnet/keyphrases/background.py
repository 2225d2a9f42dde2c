"""How rare a word is in its language at large, and which words any scholarly text uses.

The tables are jieba's IDF for Chinese, and wordfreq's frequencies for other languages.
"""

import warnings
from functools import cache
from itertools import chain

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from semnet.counting.measures import Floats
from semnet.text import strings
from semnet.text.languages.resources import loaded_once
from semnet.text.scripts import HAN
from semnet.text.tokens import Booleans

# A word's rarity is -ln of its share of running text.
_UNKNOWN = 18.5
_RARITY_OVER_JIEBA_IDF = 3.5
_WORDS_IN_A_DOCUMENT = 1000
NOT_CHINESE = ("ja", "ko")
_WORDFREQ_CODES = {"no": "nb", "nn": "nb", "bs": "sh", "hr": "sh", "sr": "sh", "tl": "fil"}


@cache
def has_table(language: str) -> bool:
    import wordfreq

    return _WORDFREQ_CODES.get(language, language) in wordfreq.available_languages()


def rarity(words: pa.StringArray, language: str) -> Floats:
    """-ln of each word's share of running text."""
    found = np.zeros(len(words))
    han = is_chinese(words, language)
    if han.any():
        found[han] = _jieba_idf(strings.take(words, np.flatnonzero(han))) + _RARITY_OVER_JIEBA_IDF
    if not han.all():
        others = pc.utf8_lower(strings.take(words, np.flatnonzero(~han)))
        found[~han] = _spaced_rarity(others, "en" if language == "zh" else language)
    return found


def inverse_document_frequency(words: pa.StringArray, language: str) -> Floats:
    """jieba's own, or what follows if words fall at random into documents of 1,000 words."""
    rare = rarity(words, language)
    by_chance = -np.log(-np.expm1(-_WORDS_IN_A_DOCUMENT * np.exp(-rare)))
    return np.where(is_chinese(words, language), rare - _RARITY_OVER_JIEBA_IDF, by_chance)


def are_coined(words: pa.StringArray, language: str) -> Booleans:
    """Chinese words that jieba's table lacks. In other languages, such a word is just very rare."""
    found = is_chinese(words, language) & strings.matches_beyond_ascii(words, "^...")
    if found.any():
        listed, unsure = _jieba_table(None)[0], strings.take(words, np.flatnonzero(found))
        found[found] = [word not in listed for word in unsure.to_pylist()]
    return np.asarray(found)


def is_chinese(words: pa.StringArray, language: str = "zh") -> np.ndarray:
    """Han words are Chinese in any document but a Japanese or a Korean one."""
    return strings.matches_beyond_ascii(words, f"^[{HAN}]") & (language not in NOT_CHINESE)


def _spaced_rarity(words: pa.StringArray, language: str) -> Floats:
    if not has_table(language):
        # Zipf's law of abbreviation: longer words are rarer.
        return np.minimum(5.0 + strings.integers(pc.utf8_length(words)), _UNKNOWN)
    split = pc.split_pattern(pc.replace_substring(words, "-", " "), " ")
    listed, rarities = _wordfreq_table(language)
    rows = strings.index_in(split.flatten(), listed)
    parts = np.where(rows < 0, _UNKNOWN, rarities[rows])
    bounds = strings.integers(split.offsets)
    # A compound is somewhat rarer than its rarest part.
    compound = np.maximum.reduceat(parts, bounds[:-1]) + 3 * (np.diff(bounds) - 1)
    return np.minimum(compound, _UNKNOWN)


def _jieba_idf(words: pa.StringArray) -> Floats:
    idf, median = _jieba_table(None)
    return np.array([idf.get(word, median) for word in words.to_pylist()])


@loaded_once
def _jieba_table(_: None) -> tuple[dict[str, float], float]:
    """Each word's IDF, and the median, which jieba gives to unknown words."""
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # its source has old escapes, and imports pkg_resources
        from jieba.analyse import default_tfidf

    return default_tfidf.idf_freq, default_tfidf.median_idf


@loaded_once
def _wordfreq_table(language: str) -> tuple[pa.StringArray, Floats]:
    """The words, and the rarity of each."""
    import wordfreq

    # Band number n holds the words of frequency 10 ** (-n / 100).
    bands = wordfreq.get_frequency_list(_WORDFREQ_CODES.get(language, language))
    values = np.repeat(np.arange(len(bands)) * np.log(10) / 100, strings.lengths(bands))
    return pa.array(chain.from_iterable(bands), pa.string()), values


_GENERAL_WORDS = {
    "en": """paper article study work research result finding method approach way use problem issue
    case example purpose aim goal objective author conclusion implication analysis number type kind
    form set part term order fact basis aspect role effect impact influence importance need lack
    range variety series amount level degree context field area domain topic question idea point
    view overview review discussion introduction section subsection category subcategory reference
    abstract keyword contribution advantage benefit challenge opportunity limitation insight
    understanding development application process factor experiment performance comparison
    methodology originality evidence addition respect researcher year time thing lot
    today tonight yesterday tomorrow
    new novel proposed present presented different important significant main major key recent
    current existing previous future good better best great large small high low simple general
    specific particular possible potential effective efficient useful first second third last next
    following given available numerous additional similar common related relevant overall original
    practical experimental preliminary detailed comprehensive typical whole sufficient necessary""",
    "zh": """研究 分析 方法 问题 结果 结论 目的 意义 作用 影响 应用 为例 探讨 讨论 介绍
    提出 采用 利用 使用 运用 实现 建立 构建 提供 提高 解决 结合 获得 发现 证明 验证 显示 说明
    阐述 论述 认为 指出 总结 观察 考察 给出 存在 情况 过程 基础 条件 特点 现状 进展 对策 建议
    措施 因素 效果 关系 内容 方式 领域 背景 视角 角度 文章 论文 笔者 作者 我国 主要 重要 不同
    相关 有效 显著 明显 新 新型 良好 较好 初步 综述 浅谈 浅析 试论 思考 探析 探索 实验 试验
    参考 依据 面向 达到 增加 降低 开展 推进 推动 促进 加强 加快 加大 完善 深化 深入 坚持 实施
    支持 增强 提升 大力 积极 继续 进一步 取得""",
    "es": """artículo trabajo estudio investigación resultado método objetivo propósito conclusión
    análisis problema caso ejemplo autor tipo forma parte manera modo vez cosa aspecto papel número
    nivel contexto ámbito tema uso proceso factor año tiempo nuevo diferente importante principal
    presente actual posible general gran grande bueno primero último""",
    "fr": """article travail étude recherche résultat méthode objectif but conclusion analyse
    problème cas exemple auteur type forme partie manière façon fois chose aspect rôle nombre niveau
    contexte cadre sujet question processus facteur an année temps nouveau différent important
    principal présent actuel possible général grand bon premier dernier""",
    "pt": """artigo trabalho estudo pesquisa investigação resultado método objetivo conclusão
    análise problema caso exemplo autor tipo forma parte maneira modo vez coisa aspecto papel número
    nível contexto âmbito tema uso processo fator ano tempo novo diferente importante principal
    presente atual possível geral grande bom primeiro último""",
    "de": """artikel beitrag studie untersuchung ergebnis methode ziel analyse problem fall beispiel
    autor art form teil weise mal ding aspekt rolle zahl anzahl rahmen bereich thema frage prozess
    faktor jahr zeit neu verschieden wichtig vorliegend aktuell möglich allgemein groß gut erste
    letzte""",
    "ru": """статья работа исследование результат метод цель вывод анализ проблема случай пример
    автор тип вид форма часть образ раз аспект роль число уровень рамка тема вопрос процесс фактор
    год время новый различный важный основной настоящий возможный общий большой хороший
    первый последний""",
    "fa": """مقاله پژوهش تحقیق مطالعه بررسی نتیجه نتایج یافته روش هدف تحلیل مسئله مورد نمونه
    نویسنده نوع صورت بخش نقش تعداد میزان سطح زمینه موضوع استفاده عامل سال زمان حاضر جدید
    مختلف مهم اصلی""",
}
# An adverb and a verb that the dictionary has as one word, such as 大力发展.
_CHINESE_FORMULAS = "^(深入|大力|严厉|切实|不断|继续)..$|^..(实施|推进|开展|加强)$"


def general_words(language: str) -> list[str]:
    return _GENERAL_WORDS.get(language, "").split()


def are_general(words: pa.StringArray, language: str) -> Booleans:
    """Which words say nothing of a subject, as "study". Chinese ones do so in any language."""
    listed = general_words(language) + general_words("zh")
    return strings.among(words, listed) | strings.matches(words, _CHINESE_FORMULAS)
