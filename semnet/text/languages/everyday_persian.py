"""Persian as it is typed in reviews and posts, in the spelling that the tagger learned."""

import re
from functools import lru_cache

from semnet.text.languages import resources
from semnet.text.languages.base import word_pairs

HALF_SPACE = "\u200c"
_STANDARD = word_pairs(
    """رو>را یه>یک اون>آن اونا>آنها اونها>آنها اینا>اینها اگه>اگر دیگه>دیگر واسه>برای برا>برای
    همون>همان نیس>نیست نیستش>نیست نیستن>نیستند هستن>هستند باشه>باشد نباشه>نباشد بشه>شود نشه>نشود
    میشه>می‌شود نمیشه>نمی‌شود داره>دارد نداره>ندارد دارن>دارند ندارن>ندارند کنه>کند نکنه>نکند
    کنین>کنید نکنین>نکنید اومد>آمد نیومد>نیامد اومده>آمده نیومده>نیامده نخرید>نکنید
    زیاده>زیاد خرابه>خراب"""
)
# The owner, "is" or "am", the object marker and the plural, each with the least by which the bare
# word must be commoner. Ten is ten times.
_CLITICS = (
    *((ending, 8) for ending in ("ش", "شون", "تون", "مون", "شه", "شو", "شم")),
    ("ه", 3),
    ("م", 12),
    ("و", 15),
    ("ا", 20),
)
_LEAST_COMMON_STEM = 35
MAY_BE_EVERYDAY = f"^ن?می|(?:[شهموا]|ون|[او]ست)$|^(?:{'|'.join(_STANDARD)})$"
"""A quick test, which spares the rest most words."""


def without_clitic(word: str, known: resources.KnownWords) -> str:
    """قیمتش is قیمت and خوبه is خوب, but the dictionary has ارزش and دسته as words."""
    listed = known.listed(word)
    if listed == word or (listed and word.endswith("ه")):
        return _STANDARD.get(word, word)
    after_vowel = (("ست", 8),) if word.endswith(("است", "وست")) else ()
    for ending, margin in (*_CLITICS, *after_vowel):
        stem = word.removesuffix(ending).rstrip(HALF_SPACE)
        least = max(_LEAST_COMMON_STEM, known.commonness(word) + margin)
        if word.endswith(ending) and len(stem) > 1 and known.commonness(stem) >= least:
            return stem
    return word


def _is_verb(word: str, known: resources.KnownWords) -> bool:
    """میروم is one, with or without its half-space, and میزان is not."""
    if not (prefixed := re.fullmatch(f"ن?می{HALF_SPACE}?(..+)", word)):
        return False
    if word.startswith(("نمی", f"می{HALF_SPACE}")) or known.commonness("ن" + word):
        return True
    apart = f"می{HALF_SPACE}{prefixed[1]}"
    return known.listed(word) != word and bool(known.commonness(apart) or known.listed(apart))


@lru_cache(maxsize=100_000)  # batches share most of their words
def for_tagger(word: str) -> str:
    """A word that takes the same place in a sentence."""
    known = resources.known_words("fa")
    if word in _STANDARD:
        return _STANDARD[word]
    if _is_verb(word, known):
        is_standard = HALF_SPACE in word and not word.endswith(("ه", "ن"))
        return word if is_standard else f"می{HALF_SPACE}رود"
    return without_clitic(word, known)
