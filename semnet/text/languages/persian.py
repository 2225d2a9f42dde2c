"""Persian."""

import re
from typing import ClassVar

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from semnet.text import strings
from semnet.text.languages import resources
from semnet.text.languages.base import Language, LemmaRules, Negator
from semnet.text.languages.everyday_persian import (
    HALF_SPACE,
    MAY_BE_EVERYDAY,
    for_tagger,
    without_clitic,
)
from semnet.text.languages.resources import KnownWords
from semnet.text.tokens import TAG

_OWNER = "(?:ی|یی|یم|یت|یش|یمان|یتان|یشان|شان)?"
# After a zero-width non-joiner these can only be endings.
_DETACHED = re.compile(f"{HALF_SPACE}(?:ها{_OWNER}|ا?ی|ام|ات|اش|مان|تان|شان|اند|ایم|اید|)$")
_PLURAL = re.compile(f"(..+?){HALF_SPACE}?ها{_OWNER}")
_DEGREE = re.compile(f"(..+?){HALF_SPACE}?تر(?:ین|ی)?")
# Words that only look inflected, and plurals with a meaning of their own.
_UNCHANGED = frozenset(
    """تنها تنهایی انتها بها رها اژدها اشتها منتها اطلاعات انتخابات ادبیات ارتباطات تبلیغات مالیات
    عملیات ریاضیات امکانات تسهیلات مطبوعات انتشارات مخابرات تأسیسات تاسیسات تجهیزات لبنیات حقوق
    اخلاق اسباب ارباب اعمال اشراف عرب مردم دوران پایان میان جریان تهران ایران گیلان کرمان همدان
    آبادان باران درمان زندان سازمان ساختمان فرمان میدان پیمان مهمان کاروان دندان دیوان جهان زمان
    بیابان داستان دستان چای رای وای پهلوی شوروی موسوی رضوی علوی گروی بازجوی
    نهایی برتر بیشتر بهتر کمتر دختر دفتر""".split()
)
# Written apart, these still belong to their neighbour. Each pattern is for two spaced tokens.
_AFFIXED = (
    rf"^(بر|در|فرا|باز)?ن?می (\pL+[دمیته]|توان)$|\pL\pL (ها({_OWNER}|مان|تان)|تر|ترین|تری)$"
    r"|\pL[هی] (ای|ام|ات|اش|اند|ایم|اید)$|\pL[هاو] ی$"
)
_BOUND_STEMS = "^((گرا|زدا|زا)(یی|یان)?|(پرداز|پذیر|شناس|گذار|آموز)(ی|ان)?|بندی|آلود)$"
_PREFIXES = ("بی", "هم", "پیش", "زیر", "بین", "میان", "خود", "باز")
_ENDING = f"{HALF_SPACE}?(ها{_OWNER}|ان|انی|ی)$"
_LEAST_COMMON_COMPOUND = 20


def _singular(word: str, known: KnownWords) -> str:
    if word in _UNCHANGED:
        return word
    if (bare := _DETACHED.sub("", word)) != word:
        return bare
    word = without_clitic(word, known)
    if word.endswith(("ای", "وی")) and known.commonness(word[:-1]) + 10 >= max(
        known.commonness(word), 35
    ):
        word = word[:-1]  # the ezafe after a vowel
    plural = _PLURAL.fullmatch(word)
    if (
        plural
        and word not in _UNCHANGED
        and known.commonness(plural[1]) + 10 >= known.commonness(word)
    ):
        return plural[1]
    # Plurals in -ān and -āt and broken plurals need the dictionary, which also links some
    # derived words and verb forms to their roots.
    listed = known.listed(word, word)
    derived = word.endswith(("ی", "ه")) or listed.endswith(("دن", "تن"))
    if derived or word in _UNCHANGED or known.commonness(listed) + 8 < known.commonness(word):
        return word
    return listed if word.endswith(("ان", "ات")) or _is_broken_plural(word, listed) else word


def _is_broken_plural(word: str, singular: str) -> bool:
    """Whether the word has the shape of an Arabic plural, such as افراد, نتایج or علوم."""
    shaped = re.fullmatch("[اآ]..ا.|آ.ا.|..ا..|..ا.ی.|..و.", word)
    return bool(shaped) and not word.startswith(singular) and not word.endswith(singular)


def _positive(word: str, known: KnownWords) -> str:
    word = without_clitic(word, known)
    plain = word.removesuffix("ی")
    superlative = max(known.commonness(plain + gap + "ترین") for gap in ("", HALF_SPACE))
    if superlative and known.commonness(plain) > known.commonness(word) + 2:
        word = plain  # as in کیفیت خوبی
    degree = _DEGREE.fullmatch(word)
    if not degree or word.removesuffix("ین").removesuffix("ی") in _UNCHANGED:
        return word.rstrip(HALF_SPACE)
    return (
        degree[1]
        if HALF_SPACE in word or known.commonness(degree[1]) > known.commonness(word)
        else word
    )


def _past_stem(word: str, known: KnownWords) -> str:
    """The form by which the treebanks name a verb."""
    bare = re.sub("^نمی", "می", _DETACHED.sub("", word))
    lemma = known.listed(word) or known.listed(bare, bare)
    if not lemma.endswith(("د", "ت", "دن", "تن")):  # a present stem or a participle
        lemma = known.listed(f"می{HALF_SPACE}{lemma}د") or known.listed(lemma, lemma)
    if (
        word.removeprefix("ن")
        .removeprefix(f"می{HALF_SPACE}")
        .removeprefix("ب")
        .startswith(("شد", "شو"))
    ):
        return "شد" if lemma in ("کرد", "شو", "شدن", "شده") else lemma
    return lemma[:-1] if lemma.endswith(("دن", "تن")) else lemma


def _negative(stem: str) -> str:
    if stem.startswith("ن") and not re.match("نو|نشست|نشان|نمود|نهاد|نامید|نگریست", stem):
        return stem  # a form that the dictionary lacks
    return "نیست" if stem == "است" else "ن" + re.sub("^آ", "یا", stem)


_NOT = f"ن(?:می{HALF_SPACE}?)?"
_PERSON = f"(?:ه{HALF_SPACE}?ا?)?(?:[مهیدن]|ی[مدن]|ند|ست)?ش?"
_NOT_BEING = f"(?:نیست?|نبود|نباش){_PERSON}"
_NOT_HAVING = f"ن(?:دار|داشت){_PERSON}"
_FILLERS = "هم|را|رو|اصلا|که|ای|ازش|خواهد"
# Persian has few simple verbs: most are a noun or an adjective with a light verb, which is negated.
_NEGATORS = (
    Negator(f"{_NOT_BEING}|{_NOT_HAVING}", "{} نیست", -1, "ADJ", _FILLERS),
    Negator(_NOT_BEING, "غیرقابل {}", -1, "NOUN", only_if=r"^ قابل \S+ ن"),
    Negator(_NOT_BEING, "{} نیست", -1, "NOUN", _FILLERS),
    Negator(_NOT_HAVING, "{} نداشتن", -1, "NOUN", f"{_FILLERS}|خریدن?"),
    Negator(f"{_NOT}(?:کن|کرد){_PERSON}", "{} نکردن", -1, "NOUN ADJ", _FILLERS),
    Negator(
        f"{_NOT}ش(?:د{_PERSON}|و(?:[مید]|ی[مد]|ند)|[مهین]|ی[مدن])",
        "{} نشدن",
        -1,
        "NOUN ADJ",
        _FILLERS,
    ),
    Negator(f"{_NOT}د(?:اد|ه)?{_PERSON}", "{} ندادن", -1, "NOUN ADJ", _FILLERS),
    Negator(f"نی[او]مد{_PERSON}|نمیاد", "{} نیامدن", -1, "NOUN ADJ", only_if=r" خوش\S* ن"),
    # Some verbs, such as نوشت and نشست, merely begin with the prefix.
    Negator(
        "ن(?:می|[بپتجچخدرزسفکل]|ی[اوف]|ش[دوهنک]|گ(?:[فذوی]|ر[فد]|شت)|مان).+", _negative, 0, "VERB"
    ),
    Negator(f"نخواه{_PERSON}|نباید|{_NOT}توان", _negative, 1, "VERB"),
)


class Persian(Language):
    code = "fa"
    name = "Persian"
    lemma_rules: ClassVar[LemmaRules] = {
        TAG["NOUN"]: _singular,
        TAG["ADJ"]: _positive,
        TAG["VERB"]: _past_stem,
        TAG["AUX"]: _past_stem,
    }
    joiner = HALF_SPACE
    negators = _NEGATORS

    def tag(
        self, forms: pa.StringArray, ids: NDArray[np.int32], starts: NDArray[np.bool_]
    ) -> NDArray[np.uint8]:
        rows = np.flatnonzero(strings.matches(forms, MAY_BE_EVERYDAY))
        standard = list(map(for_tagger, strings.take(forms, rows).to_pylist()))
        return super().tag(strings.replace_at(forms, rows, standard), ids, starts)

    def are_one_word(self, first: pa.StringArray, second: pa.StringArray) -> NDArray[np.bool_]:
        """An affix and its word, or a compound that the lexicon has with a half-space."""
        spaced = strings.spaced([first, second])
        whole = pc.replace_substring(spaced, " ", HALF_SPACE)
        lexicon = resources.tagger(self.code).features.lexicon
        known = strings.take(
            lexicon.words, np.flatnonzero(lexicon.commonness >= _LEAST_COMMON_COMPOUND)
        )
        listed = strings.index_in(whole, known) >= 0
        listed |= strings.index_in(pc.replace_substring_regex(whole, _ENDING, ""), known) >= 0
        # Some writers also tie prepositions and auxiliaries to a word.
        listed &= ~strings.among(first, self.stopwords.difference(_PREFIXES))
        listed &= ~strings.among(second, self.stopwords)
        follows_word = ~strings.among(first, self.stopwords)
        bound = strings.matches(second, _BOUND_STEMS) & follows_word
        return listed | bound | strings.matches(spaced, _AFFIXED)

    def stems(self, words: list[str]) -> list[str]:
        """Every word loses a noun's endings."""
        return self.lemmas(words, np.full(len(words), TAG["NOUN"], np.uint8))
