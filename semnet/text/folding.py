"""One spelling for what Unicode, keyboards and the Chinese scripts write in several."""

import re
import unicodedata
from functools import cache
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from semnet.text.scripts import HAN
from semnet.text.strings import beyond_ascii, replace_at, take

# Regional variants that OpenCC's t2s table leaves.
_VARIANTS = str.maketrans("衞妳牠痺", "卫你它痹")
# Simplified text uses these too, so they change only as the expressions below allow.
_SHARED = "乾著拚捱吒薹坏"
_DOUBTFUL = re.compile(f"[{_SHARED}衞妳牠痺]")
_DRY = re.compile(
    "乾(?=[燥净旱涸枯杯脆粮柴草冰洗货果瘪涩渴爹妈娘咳笑裂湿电性式季重扁瘦])"
    "|(?<=[饼晒烘风晾擦吹榨烤肉果卜腐口喝吸抽流冻])乾(?![隆坤])"
)
# Taiwan writes 著 for both zhù (to write, notable) and the particle and verb 着.
_NOTABLE = re.compile("(?<=[显名专论编原巨土卓昭合译所遗新拙素撰])著|著(?=[名作称述录者书有于])")
_PARTICLE = re.compile(
    "(?<=[随接跟看沿朝向带有味在穿拿笑坐站躺活睡等望想说走执本对临挥演循绕附黏沉])著"
    "|著(?=[手重眼力想急陆色火迷凉落实装])"
)


@cache
def _converter() -> Any:
    import opencc

    return opencc.OpenCC("t2s")


def simplify(texts: list[str]) -> list[str]:
    """Each text in simplified characters, at the same length. Simplified text stays as it is."""
    convert = _converter().convert
    # One call is several times as fast, where the texts can be told apart again.
    results = convert("\n".join(texts)).split("\n")
    if len(results) != len(texts):
        results = list(map(convert, texts))
    simplified = []
    for text, result in zip(texts, results, strict=True):
        if len(result) != len(text):
            result = "".join(convert(character)[:1] or character for character in text)
        simplified.append(_settle(text, result) if _DOUBTFUL.search(text) else result)
    return simplified


def _settle(original: str, converted: str) -> str:
    characters = zip(original, converted, strict=True)
    text = "".join(old if old in _SHARED else new for old, new in characters).translate(_VARIANTS)
    traditional = text != original

    def decide(match: re.Match[str]) -> str:
        at = match.start()
        if _NOTABLE.match(text, at):
            return "著"
        return "着" if traditional or _PARTICLE.match(text, at) else "著"

    return _DRY.sub("干", re.sub("著", decide, text))


has_han = re.compile(f"[{HAN}]").search

_ARABIC_MARKS = [0x640, 0x670, 0x654, *range(0x64B, 0x653)]
_SAME_LETTER = {**str.maketrans("’ʼ‐‑", "''--"), **dict.fromkeys(_ARABIC_MARKS)}
_AS_PERSIAN = _SAME_LETTER | str.maketrans("يىكۀ", "ییکه")
_AS_ARABIC = _SAME_LETTER | str.maketrans("یک", "يك")
SPELLED_APART = ("ar", "ja", "ko")
"""The languages whose letters must not become those of Persian or of simplified Chinese."""


def fold_all(words: list[str], *languages: str) -> list[str]:
    """Unify width, accents, apostrophes, Persian letters and Chinese script. Case stays."""
    letters = _AS_ARABIC if "ar" in languages else _AS_PERSIAN
    folded = [
        word if word.isascii() else unicodedata.normalize("NFKC", word).translate(letters) or word
        for word in words
    ]
    if "ja" in languages or "ko" in languages:
        return folded
    chinese = [place for place, word in enumerate(folded) if not word.isascii() and has_han(word)]
    if chinese:
        for place, word in zip(chinese, simplify([folded[at] for at in chinese]), strict=True):
            folded[place] = word
    return folded


def lower_all(words: list[str], *languages: str) -> list[str]:
    """Words as a word list's entries are compared: folded, in lower case, singly spaced."""
    return [" ".join(word.lower().split()) for word in fold_all(words, *languages)]


def fold(
    forms: pa.StringArray, *languages: str, skip: np.ndarray | None = None
) -> tuple[pa.StringArray, pa.StringArray]:
    """The folded forms, with their case and in lower case."""
    places = np.flatnonzero(beyond_ascii(forms) if skip is None else beyond_ascii(forms) & ~skip)
    words = fold_all(take(forms, places).to_pylist(), *languages)
    lower = replace_at(pc.ascii_lower(forms), places, [word.lower() for word in words])
    return replace_at(forms, places, words), lower


def compose(forms: pa.StringArray) -> pa.StringArray:
    """Only join accents to their letters, which no reader can see."""
    places = np.flatnonzero(beyond_ascii(forms))
    words = take(forms, places).to_pylist()
    return replace_at(forms, places, [unicodedata.normalize("NFC", word) for word in words])
