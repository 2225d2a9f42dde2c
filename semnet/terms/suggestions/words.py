"""Terms that differ in one word, which is mistyped, shortened, empty or a synonym."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache
from itertools import chain, islice, permutations
from pathlib import Path
from typing import NamedTuple

import numpy as np

from semnet.progress import stoppable
from semnet.terms.suggestions.labels import Labels, Suggestion, Words, is_chinese
from semnet.text.languages import resources

_MOST_IN_FRAME = 12
"""Of the terms that share all other words, the commonest, with which the rest are compared."""
_MOST_WORDS = 8
_SINGLE_WORDS_COMPARED = 1500
_EVERYDAY = 42
"""Ten times the Zipf value."""
_SHORTEST_TYPO, _LONGEST_TYPO = 6, 30

# Cosines, of the two words' vectors and of the two terms' neighbours.
_CLIPPED, _CLIPPED_CHINESE = 0.45, 0.7
_SAME, _SAME_ALONE, _SAME_CHINESE = 0.6, 0.8, 0.88
_RELATED, _RELATED_CHINESE = 0.4, 0.55
_SIMILAR_NEIGHBOURS, _SAME_NEIGHBOURS = 0.2, 0.4

_LATIN = re.compile("[a-zà-ɏ]+").fullmatch
_ENDING = re.compile(r"(?<=\w{3}ic)(?:al|s)$")
_VERB_ENDING = re.compile(r"(?<=\w{4})(?:ing|e)$")
_NEGATING = re.compile(r"(?:not?|non|un|in|im|ir|il|dis|de|anti|a|less|free|sin|without)")
_NEGATING_CHINESE = re.compile("[非无不没未反否]")
_DERIVING = re.compile(
    r".{0,2}|.*(?:is[mt]|ity|ness|less|ful|ship|hood|ology|[eo]r|al|ive|ic|ian|ed|ly|est|able|free)"
)
"""What makes another word of a word, and is no mere rest of it."""
_DERIVING_CHINESE = re.compile(
    "[化性学家者史观论派馆生员人界系期权力量度式型法会所院部业品物率房典]$"
)
_CONTRASTING = re.compile(
    r"[逆负正内外中西东南北上下前后新旧古今近现当早晚初末大小高低长短多少强弱男女父母"
    r"老幼左右公私主客显隐软硬优劣增减输入出进供需买卖师生城乡国省市县区村美英日法德俄韩欧亚"
    r"秦汉唐宋元明清一二三四五六七八九十年月]"
)
"""Characters that tell a thing from its opposite, or from another of its series."""
_CONTRASTS = [
    frozenset(line.split())
    for line in """positive negative neutral; high low higher lower upper middle; good bad poor;
    male female man woman boy girl; mother father maternal paternal; husband wife; son daughter;
    brother sister; north south east west northern southern eastern western; left right;
    early late earlier later; young old younger older; large small big little; long short;
    strong weak; hot cold warm cool; fast slow; increase decrease; success failure; buy sell;
    buyer seller; supply demand; import export; input output; urban rural; public private;
    local global; static dynamic; active passive; acute chronic; primary secondary tertiary;
    first second third; one two three four five six; maximum minimum; major minor; win lose;
    spring summer autumn winter; black white red green blue yellow; million billion trillion;
    democrat democratic republican; teacher student; teaching learning; love hate""".split(";")
]
_EMPTY = frozenset("technology technique method approach algorithm concept".split())
_EMPTY_CHINESE = re.compile(
    r"(.+[代朝国汉唐宋明清])时期|(.{2,3})(?:先生|教授)|(.{3,})(?:问题|研究|现象|技术|方法)"
    r"|(.{2,}主义)(?:思潮|思想)|(.{2,}分析)法"
)


class _Pair(NamedTuple):
    """Two terms by their numbers, the rarer first, and the words in which they differ."""

    rarer: int
    commoner: int
    one: str
    other: str
    is_alone: bool


def typos(labels: Labels) -> Iterator[Suggestion]:
    """A rare word that no dictionary has, one slip away from a commoner one."""
    counts: Counter[str] = Counter()
    for label, words in zip(labels.ranked, labels.words, strict=True):
        for word in words:
            counts[word] += labels.frequency[label]
    long = [w for w in counts if _SHORTEST_TYPO <= len(w) <= _LONGEST_TYPO and _LATIN(w)]
    by_slip: dict[str, str] = {}
    for word in sorted((w for w in long if counts[w] > 2), key=lambda w: (-counts[w], w)):
        for key in _slips(word):
            by_slip.setdefault(key, word)
    meant = {
        word: right
        for word in long
        if not labels.speller.is_listed(word)
        for key in _slips(word)
        if counts[right := by_slip.get(key, word)] >= 3 * counts[word]
        and (key in (word, right) or _is_one_slip(word, right))
    }
    for label, words in zip(labels.ranked, labels.words, strict=True):
        if not meant.keys().isdisjoint(words):
            number = labels.by_words.get(tuple(meant.get(word, word) for word in words))
            if number is not None:
                yield Suggestion(label, labels.ranked[number], "likely typo")


def _slips(word: str) -> list[str]:
    """The first two letters stay, since they tell micro from macro."""
    return [word, *(word[:at] + word[at + 1 :] for at in range(2, len(word)))]


def _is_one_slip(word: str, other: str) -> bool:
    """For words of one length: a wrong letter or two swapped ones, unlike inter and intra."""
    differ = [(one, two) for one, two in zip(word, other, strict=False) if one != two]
    return len(differ) == 1 or (len(differ) == 2 and differ[0] == differ[1][::-1])


def empty_words(labels: Labels) -> Iterator[Suggestion]:
    """A last word that adds nothing, as in "blockchain technology" and 民国时期."""
    for number, words in enumerate(labels.words):
        rest = ""
        if words[-1] in _EMPTY and (words[2:] or _is_technical(words[0])):
            rest = "".join(words[:-1])
        elif found := _EMPTY_CHINESE.fullmatch("".join(words)):
            rest = found[found.lastindex or 0]
        other = labels.by_text.get(rest, number) if rest else number
        if other < number or (other > number and rest + "时期" == "".join(words)):
            yield Suggestion(labels.ranked[number], labels.ranked[other], "an empty word added")


def _is_technical(word: str) -> bool:
    """Education technology is not education."""
    return resources.known_words("en").commonness(word) < _EVERYDAY


def contractions(labels: Labels) -> Iterator[Suggestion]:
    """Chinese keeps the first characters of two words, as in 思政教育 for 思想政治教育."""
    for number, words in enumerate(labels.words):
        for at in range(len(words) - 1 if 2 < len(words) <= _MOST_WORDS else 0):
            first, second = words[at : at + 2]
            if len(first) == len(second) == 2 and is_chinese(first):
                short = "".join((*words[:at], first[0], second[0], *words[at + 2 :]))
                other = labels.by_text.get(short)
                if other is not None and not re.search("主义|[者史]$", second):
                    commoner, rarer = (labels.ranked[end] for end in sorted((number, other)))
                    yield Suggestion(rarer, commoner, "short form")


def substitutes(labels: Labels) -> Iterator[Suggestion]:
    synonyms = _synonyms()
    doubtful = []
    in_english = labels.speller.main.latin == "en"
    pairs = chain(_listed_pairs(labels), _framed_pairs(labels), _lone_pairs(labels))
    for pair in stoppable(sorted(set(stoppable(pairs)))):
        ends = labels.ranked[pair.rarer], labels.ranked[pair.commoner]
        if pair.other in synonyms.get(pair.one, ()):
            yield Suggestion(*ends, "synonym")
        elif _is_word_form(pair):
            yield Suggestion(*ends, "form of a word")
        elif _may_be_alike(pair, in_english) and not _are_contrasted(pair.one, pair.other):
            doubtful.append(pair)
    # One character says too little by itself, so the whole terms are compared.
    texts = [
        (labels.ranked[pair.rarer], labels.ranked[pair.commoner])
        if min(len(pair.one), len(pair.other)) == 1
        else (pair.one, pair.other)
        for pair in doubtful
    ]
    likeness = labels.likeness([one for one, _ in texts], [other for _, other in texts])
    judged = [
        (pair, alike if labels.embed else None)
        for pair, alike in zip(doubtful, likeness, strict=True)
        if alike >= _RELATED or not labels.embed
    ]
    rarer, commoner = [p.rarer for p, _ in judged], [p.commoner for p, _ in judged]
    neighbours = labels.shared_neighbours(rarer, commoner)
    for (pair, close), shared in zip(judged, neighbours, strict=True):
        if reason := _reason(pair, close, shared):
            yield Suggestion(labels.ranked[pair.rarer], labels.ranked[pair.commoner], reason)


def _may_be_alike(pair: _Pair, in_english: bool) -> bool:
    """Only English and Chinese have their opposites listed, so no other language is guessed at."""
    short, long = sorted((pair.one, pair.other), key=len)
    if not is_chinese(short) and not (in_english and (short + long).isascii()):
        return False
    if short in long:
        # Any other part of a word is a broader term: subjectivity, intersubjectivity.
        return not pair.is_alone and _is_clipped(short, long)
    if is_chinese(short):
        return len(short) == len(long) == 2 and bool({*short} & {*long}) and not pair.is_alone
    # Vectors are sums over a word's pieces, so mereology looks like theology to them.
    shares_an_end = short[:3] == long[:3] or short[-3:] == long[-3:]
    return len(short) > 2 and not shares_an_end and (short + long).isalpha()


def _reason(pair: _Pair, alike: float | None, shared: float) -> str:
    """Without vectors, `alike` is None, and the neighbours have to decide alone."""
    chinese = bool(is_chinese(pair.one))
    is_clipped = pair.one in pair.other or pair.other in pair.one
    if alike is None:
        if shared < _SAME_NEIGHBOURS:
            return ""
        return "short form" if is_clipped else "same neighbours" if chinese else ""
    if is_clipped:
        return "short form" if alike >= (_CLIPPED_CHINESE if chinese else _CLIPPED) else ""
    if shared >= _SIMILAR_NEIGHBOURS and alike >= (_RELATED_CHINESE if chinese else _RELATED):
        return "similar meaning and neighbours"
    least = _SAME_CHINESE if chinese else _SAME_ALONE if pair.is_alone else _SAME
    return "similar meaning" if alike >= least else ""


def _is_clipped(short: str, long: str) -> bool:
    if not long.startswith(short):
        return False
    if is_chinese(short):
        is_other_word = _DERIVING_CHINESE.search(long) or _CONTRASTING.search(short)
        is_other_word = is_other_word or _NEGATING_CHINESE.search(short)
        return len(short) == 1 and len(long) == 2 and not is_other_word
    return 3 <= len(short) <= 4 and long.isalpha() and not _DERIVING.fullmatch(long[len(short) :])


def _is_word_form(pair: _Pair) -> bool:
    """By itself, marketing is no market."""
    if pair.one[:4] != pair.other[:4]:
        return pair.one.removesuffix("性") == pair.other.removesuffix("性") and not pair.is_alone
    if pair.is_alone:
        return _ENDING.sub("", pair.one) == _ENDING.sub("", pair.other) and (
            pair.one.removesuffix("s") == pair.other.removesuffix("s")
        )
    return any(end.sub("", pair.one) == end.sub("", pair.other) for end in (_ENDING, _VERB_ENDING))


def _are_contrasted(one: str, other: str) -> bool:
    if is_chinese(one):
        differ = "".join({*one} ^ {*other})
        return len(_CONTRASTING.findall(differ)) > 1 or bool(_NEGATING_CHINESE.search(differ))
    is_negation = _NEGATING.fullmatch(one) or _NEGATING.fullmatch(other)
    return bool(is_negation) or other in _contrasts().get(one, ())


@cache
def _contrasts() -> dict[str, frozenset[str]]:
    return {word: words for words in _CONTRASTS for word in words}


@cache
def _synonyms() -> dict[str, list[str]]:
    lines = Path(__file__).with_name("synonyms.txt").read_text(encoding="utf-8").splitlines()
    found = defaultdict(list)
    for line in lines:
        for word, other in permutations([] if line.startswith("#") else line.split(), 2):
            found[word].append(other)
    return dict(found)


def _listed_pairs(labels: Labels) -> Iterator[_Pair]:
    """Pairs with a listed synonym or another ending, however many terms share their frame."""
    synonyms = _synonyms()
    for words, number in labels.by_words.items():
        for at, word in enumerate(words[:_MOST_WORDS]):
            forms = [word + "s", word + "al"] if word.endswith("ic") else []
            for other in (*synonyms.get(word, ()), *forms):
                found = labels.by_text.get("".join((*words[:at], other, *words[at + 1 :])), number)
                if found != number:
                    ends = max(number, found), min(number, found)
                    yield _Pair(*ends, word, other, len(words) == 1)


def _framed_pairs(labels: Labels) -> Iterator[_Pair]:
    """Pairs that share all words but one. Two terms that occur once are not worth a guess."""
    frames: dict[tuple[Words, Words], list[tuple[int, str]]] = defaultdict(list)
    for number, words in enumerate(labels.words):
        for at in range(len(words) if 1 < len(words) <= _MOST_WORDS else 0):
            frames[words[:at], words[at + 1 :]].append((number, words[at]))
    for members in frames.values():
        for place, (commoner, other) in enumerate(members[:-1][:_MOST_IN_FRAME]):
            is_repeated = labels.frequency[labels.ranked[commoner]] > 1
            for rarer, one in members[place + 1 :]:
                if one != other and (is_repeated or one[:1] == other[:1]):
                    yield _Pair(rarer, commoner, one, other, False)


def _lone_pairs(labels: Labels) -> Iterator[_Pair]:
    """Pairs of common single words with close vectors. Names of one kind are close too."""
    listed = (
        number
        for number, label in enumerate(labels.ranked)
        if len(labels.words[number]) == 1
        and label[1:].islower()
        and labels.speller.is_listed(label.lower())
    )
    lone = list(islice(listed, _SINGLE_WORDS_COMPARED))
    words = [labels.words[number][0] for number in lone]
    vectors = labels.vectors(words)
    for first, second in np.argwhere(np.triu(vectors @ vectors.T > _SAME, 1)).tolist():
        yield _Pair(lone[second], lone[first], words[second], words[first], True)
