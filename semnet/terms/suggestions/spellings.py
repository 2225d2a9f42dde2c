"""Terms that differ in spelling, punctuation or the order of their words."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator

from semnet.terms.suggestions.labels import Labels, Suggestion, Words

# British and American spellings, brought to one key. A pattern that starts with its letters, and
# only then looks behind for the length of the word, is found many times faster.
_SPELLINGS = [
    (re.compile(pattern), replacement)
    for pattern, replacement in [
        # Accents, but not that of ñ; marks, but not those of C++, .NET or 2.0; a leading article.
        (r"[\u0300-\u0302\u0304-\u0328](?<=[a-z].)", ""),
        (r"\(s\)|[\"“”‘’'«»「」|]|[.,:·/](?<=[^\W\d].)|[.,](?=\0)", ""),
        (r"\0\s*(?:the )?", "\0"),
        (r"([iy])s(?<=\w{5})(e|ed|es|er|ers|ing|ation|ations|ational)\b", r"\1z\2"),
        (r"our(?<=\w{6})(s|al|ed|ing|able|ite|hood|ism)?\b", r"or\1"),
        (r"([tb])re(?<=\w{5})(s?)\b", r"\1er\2"),
        (r"ell(?<=\w{6})(ed|ing|er|ers|or)\b", r"el\1"),
        (r"ogu(?<=\w{6})(?:e(s?)|(ing))\b", r"og\1\2"),
        (r"gramme(?<=\w{9})", "gram"),
        (r"ence(?<=\w{6})(s?)\b", r"ense\1"),
        (r"[ao]e(?=[a-z]{3})", "e"),
        (r"ageing", "aging"),
        (r"artefact", "artifact"),
        (r"[\s\-](?<=[^\W\d][\s\-])[\s\-]*(?=\w)", ""),
    ]
]
_PREPOSITIONS = frozenset("for in on to by with from without versus vs".split())


def spellings(labels: Labels) -> Iterator[Suggestion]:
    keys = "".join("\0" + label.replace("\0", "") for label in labels.ranked) + "\0"
    keys = unicodedata.normalize("NFKD", keys).lower()
    for pattern, replacement in _SPELLINGS:
        keys = pattern.sub(replacement, keys)
    commonest: dict[str, str] = {}
    for label, key in zip(labels.ranked, keys.split("\0")[1:], strict=False):
        if key and commonest.setdefault(key, label) != label:
            yield Suggestion(label, commonest[key], "spelling")


def word_orders(labels: Labels) -> Iterator[Suggestion]:
    """Terms with the very same words were kept apart on purpose, as Times and time are."""
    groups = defaultdict(list)
    for words, number in labels.by_words.items():
        groups[_in_plain_order(words)].append(number)
    for commonest, *others in map(sorted, groups.values()):
        for other in others:
            yield Suggestion(labels.ranked[other], labels.ranked[commonest], "same words")


def _in_plain_order(words: Words) -> Words:
    """ "Ethics of care" is "care ethics", but "history of art" is not "art of history"."""
    if len(words) < 3 or not _PREPOSITIONS.isdisjoint(words):
        return words
    words = tuple(word.removesuffix("'s") for word in words if word not in ("the", "的"))
    if len(words) == 3 and words[1] in ("and", "&", "与", "和", "及", "y"):
        return min(words[::2]), "and", max(words[::2])
    if words.count("of") == 1 and "and" not in words:
        at = words.index("of")
        return words[at + 1 :] + words[:at]
    return words
