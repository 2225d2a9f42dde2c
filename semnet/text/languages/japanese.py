"""Japanese, cut and tagged by Sudachi into its longest units."""

import re
from collections.abc import Iterable
from functools import cached_property
from threading import local
from typing import Any

from semnet.text.languages.base import Negator, word_pairs
from semnet.text.languages.resources import loaded_once
from semnet.text.languages.unspaced import AnalysedLanguage, Word
from semnet.text.scripts import HAN, KANA, is_unspaced

# Sudachi's classes. The subclass decides where it is listed.
_TAGS = word_pairs(
    """名詞>NOUN 固有名詞>PROPN 数詞>NUM 助動詞語幹>AUX 代名詞>PRON 動詞>VERB 形容詞>ADJ 形状詞>ADJ
    連体詞>DET 副詞>ADV 接続詞>CCONJ 感動詞>INTJ 助動詞>AUX 助詞>ADP 接続助詞>SCONJ 準体助詞>SCONJ
    終助詞>PART 接頭辞>PART 接尾辞>PART 記号>SYM 補助記号>SYM"""
)
# Plurals, forms of address and the like, which make no new word as 性 and 者 do.
_LOOSE_AFFIXES = frozenset(
    "達 等 共 方 さん ちゃん 君 様 氏 殿 中 上 後 内 毎 目 御 各 本 同 約 第 全 当 諸".split()
)
_A_ROW = str.maketrans("うくぐすつぬぶむる", "わかがさたなばまら")


@loaded_once
def _dictionary(edition: str) -> Any:
    import sudachipy

    return sudachipy.Dictionary(dict=edition)


def _negative_adjective(base: str) -> str:
    if base.endswith("い") and not base.endswith(("きれい", "嫌い", "きらい")):
        return ("よ" if base == "いい" else base[:-1]) + "くない"
    return base + "ではない"


def _negative_verb(base: str) -> str:
    if base.endswith("する"):
        return base[:-2] + "しない"
    if re.search("[いきぎじちにびみりえけげせぜてでねべめれ見寝出着来似]る$", base):
        return base[:-1] + "ない"
    return base[:-1] + base[-1].translate(_A_ROW) + "ない"


_ASKING_OR_STRESSING = " (?:ない|ん) か | (?:だけ|ばかり) で "
_NEGATORS = tuple(
    # Only after ませ is ん a negator.
    Negator(words, term, -1, tag, over, _ASKING_OR_STRESSING, needed)
    for words, ending in (("ない|なかっ|なく|無い|無かっ|ず", ""), ("ん", "ませ ん "))
    for term, tag, over, needed in (
        (_negative_adjective, "ADJ", "は|も|で|じゃ|あり", ending),
        ("{}ではない", "NOUN", "は|で|じゃ|あり", f" (?:で|じゃ) .*{ending}"),
        ("{}しない", "NOUN", "し|でき|出来", f" (?:し|でき|出来) {ending}"),
        (_negative_verb, "VERB", "て|い", ending),
    )
)


class Japanese(AnalysedLanguage):
    code = "ja"
    name = "Japanese"
    analyser = "Sudachi"
    extra_modules = ("sudachipy", "sudachidict_core")
    negators = _NEGATORS
    cut_pattern = f"^[{HAN}{KANA}]"

    @cached_property
    def _thread(self) -> local:
        return local()

    def _tokenizer(self) -> Any:
        """One for each thread, as a tokenizer can't be shared."""
        if not hasattr(self._thread, "tokenizer"):
            dictionary = _dictionary("core")
            create = getattr(dictionary, "tokenizer", None) or dictionary.create  # before 0.7
            self._thread.tokenizer = create()
        return self._thread.tokenizer

    def analyse(self, text: str) -> Iterable[Word]:
        words: list[Word] = []
        after_prefix = False
        for morpheme in self._tokenizer().tokenize(text):
            start, end = morpheme.begin(), morpheme.end()
            if start == end:  # the rest of a character that stands for several, such as ㍿
                continue
            kind, subclass, use = morpheme.part_of_speech()[:3]
            tag = _TAGS.get(subclass) or _TAGS.get(kind, "X")
            # One spelling for コンピュータ and コンピューター, but no rare kanji for する.
            base = morpheme.normalized_form() if tag == "NOUN" else morpheme.dictionary_form()
            binds = morpheme.normalized_form() not in _LOOSE_AFFIXES
            first, tag_before, base_before = words[-1] if words else (0, "", "")
            is_suffix = kind == "接尾辞" and subclass in ("名詞的", "形状詞的") and binds
            if tag_before == "NUM" and (kind == "接尾辞" or use.startswith("助数詞")):
                tag = "NUM"
            elif is_unspaced(text[first:end]) and (
                (after_prefix and tag in ("NOUN", "ADJ"))
                or (is_suffix and tag_before in ("NOUN", "PROPN", "ADJ"))
            ):
                if is_suffix:
                    tag = "ADJ" if subclass == "形状詞的" or base == "的" else "NOUN"
                if tag_before == "ADJ":  # 高さ, not 高いさ
                    base_before = text[first:start]
                start, base = first, base_before + base
                words.pop()
            words.append((start, tag, base))
            after_prefix = kind == "接頭辞" and binds
        return words
