"""Korean, analysed by Kiwi. Nouns lose their particles, and verbs keep their endings."""

import unicodedata
from collections.abc import Iterable
from typing import Any

from semnet.text.languages.base import Negator, word_pairs
from semnet.text.languages.resources import loaded_once
from semnet.text.languages.unspaced import AnalysedLanguage, Word
from semnet.text.scripts import HAN, HANGUL, is_unspaced

# The Sejong tags. One that is not listed goes by its first letter.
_TAGS = word_pairs(
    """NNG>NOUN NNP>PROPN NNB>PART NP>PRON NR>NUM SN>NUM SH>NOUN XR>NOUN UN>NOUN VV>VERB VA>ADJ
    V>AUX XSV>AUX XSA>AUX MM>DET MAG>ADV MAJ>CCONJ IC>INTJ J>ADP E>PART X>PART"""
)
# Plurals, forms of address and the like, which make no new word as 성 and 화 do.
_LOOSE_AFFIXES = frozenset("들 님 씨 네 쯤 씩 째 끼리 간 별 상 하 당 여 제".split())
_NOUNS = ("NOUN", "PROPN")


@loaded_once
def _kiwi(_: str) -> Any:
    from kiwipiepy import Kiwi

    # Without the names of several words, which take seconds to load and are phrases to us.
    kiwi = Kiwi(num_workers=1, load_multi_dict=False)
    kiwi.tokenize("")  # finishes loading, which threads must not do at once
    return kiwi


def _negative(base: str) -> str:
    return base.removesuffix("다") + "지 않다"


_NOT = "않.*|못[하한할함합해했].*"
_NEGATORS = (
    Negator(_NOT, _negative, -1, over="는|도|가"),
    Negator(_NOT, "{}하지 않다", -1, "NOUN", "는|도", only_if=" [하되]지 "),
    Negator("안|못", _negative),
)


class Korean(AnalysedLanguage):
    code = "ko"
    name = "Korean"
    analyser = "Kiwi"
    extra_modules = ("kiwipiepy", "kiwipiepy_model")
    negators = _NEGATORS
    cut_pattern = f"^[{HANGUL}{HAN}]"

    def analyse(self, text: str) -> Iterable[Word]:
        words: list[Word] = []
        reach, kind_before = 0, ""
        for morpheme in _kiwi(self.code).tokenize(text):
            start, kind = morpheme.start, morpheme.tag.partition("-")[0]
            tag = _TAGS.get(kind) or _TAGS.get(kind[0], "X")
            base = morpheme.form + "다" * (kind[0] == "V" or kind in ("XSV", "XSA"))
            first, tag_before, base_before = words[-1] if words else (0, "", "")
            attached = bool(words) and start <= reach
            # Nouns that are written without a space are one word, and so are their affixes.
            extends = attached and is_unspaced(text[first : morpheme.end]) and start == reach
            is_affix = kind == "XSN" and base not in _LOOSE_AFFIXES
            is_prefixed = kind_before == "XPN" and base_before not in _LOOSE_AFFIXES
            if extends and (tag_before in _NOUNS or is_prefixed) and (tag in _NOUNS or is_affix):
                words[-1] = (first, "PROPN" if "PROPN" in (tag, tag_before) else "NOUN", "")
            elif extends and tag_before in _NOUNS and kind == "XSA":
                words[-1] = (first, "ADJ", unicodedata.normalize("NFC", text[first:start]) + base)
            elif not (attached and (start < reach or not morpheme.len or kind[0] == "E")):
                counts = tag_before == "NUM" and attached and len(base) == 1 and tag in _NOUNS
                words.append((start, "NUM" if counts else tag, "" if tag in _NOUNS else base))
            reach, kind_before = max(reach, morpheme.end), kind
        return words
