"""Russian."""

import re
from functools import lru_cache
from typing import ClassVar

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from semnet.text.languages import resources
from semnet.text.languages.base import Language, LemmaRules, Negator, word_pairs
from semnet.text.languages.resources import KnownWords
from semnet.text.strings import among, matches
from semnet.text.tokens import TAG

# Most texts write е for ё, and reference works mark the stress.
_PLAIN = str.maketrans("ё", "е", "\u0301")
_ADJECTIVE = re.compile(r"(.{2,}?)([ыи][йехм]|[ыи]ми|[ое](?:го|му|[йме])|ая|яя|ую|юю)(ся)?")
_INFINITIVE = ("ть", "ти", "чь", "ться", "тись", "чься")
_PARTICIPLE = re.compile(
    r"(.{3,}?)(?:[уюая]щ|вш|е?нн?|[еи]м|т|в)(?:[аоы]|[аяуюыиое][яюйехм]|[ыи]ми|[ое](?:го|му))?(?:с[яь])?"
)
_NOUN_ENDING = re.compile(r"(?<=...)(?:[ая]ми|[ая][мх]|[ое][вмй]|ью|[аяуюыиеоьй])$")
_UNLISTED_NOUNS = word_pairs(
    """остью>ость остей>ость ости>ость нием>ние нию>ние ниям>ние ниях>ние ниями>ние ния>ние нии>ние
    ний>ние цией>ция цию>ция циям>ция циях>ция циями>ция ции>ция ций>ция ов> ом> ами> ах> ам>"""
)
# Forms that the dictionary gives to another word.
_NOUNS = word_pairs(
    """данные>данные данных>данные данным>данные данными>данные стали>сталь деньги>деньги
    денег>деньги деньгам>деньги деньгами>деньги деньгах>деньги выборы>выборы выборов>выборы
    выборах>выборы выборам>выборы выборами>выборы сша>сша сми>сми матери>мать матерью>мать
    дочери>дочь имени>имя речи>речь войск>войско войска>войско гол>гол пара>пара округу>округ"""
)
_MASCULINE_IN_A = frozenset("мужчина папа дядя дедушка юноша судья глава коллега слуга".split())
_IRREGULAR_PLURALS = word_pairs("человек>люди ребенок>дети год>годы друг>друзья")
_MASCULINE, _FEMININE, _NEUTER, _PLURAL = range(4)


def _listed(word: str, known: KnownWords) -> str:
    return (known.listed(word) or known.listed(word.capitalize(), "")).lower().translate(_PLAIN)


def _noun(word: str, known: KnownWords) -> str:
    word = word.translate(_PLAIN)
    if word in _NOUNS:
        return _NOUNS[word]
    listed = _listed(word, known)
    is_verb = listed.endswith(_INFINITIVE) and not known.listed(listed[:-1] + "ям")
    is_verb |= listed.endswith(_INFINITIVE) and word.endswith(("их", "ых", "ие", "ые", "ий"))
    if listed and (listed == word or not is_verb):
        return listed
    if re.search("(нн|[вю]ш|[аяую]щ)[ыи](й|е|х|ми?)(ся)?$", word):
        return _agreeing(word, _MASCULINE)
    start, hyphen, last = word.rpartition("-")
    if start and last:
        return start + hyphen + _noun(last, known)
    # Another case of the same noun may be listed.
    stem = _NOUN_ENDING.sub("", word)
    for ending in ("ами", "ями", "ом", "е"):
        if (other := _listed(stem + ending, known)) and not other.endswith(_INFINITIVE[1:]):
            return other
    ending = next(filter(word.endswith, _UNLISTED_NOUNS), "")
    return word.removesuffix(ending) + _UNLISTED_NOUNS.get(ending, "")


def _name(word: str, known: KnownWords) -> str:
    word = word.translate(_PLAIN)
    listed = known.listed(word.capitalize(), "").lower().translate(_PLAIN)
    if listed or len(word) < 5:
        return listed or word
    if surname := re.fullmatch(r"(.{2,}(?:ов|ев|ин))(?:а|у|ым|ом|е)", word):
        return surname[1]
    if surname := re.fullmatch(r"(.{2,}[сц]к)(?:ого|ому|им|ом)", word):
        return surname[1] + "ий"
    if country := re.fullmatch("(.{3,}и)(?:и|ю|ей)", word):
        return country[1] + "я"
    # A foreign name is commonest in the nominative.
    stem = re.sub("(?:ом|ем|ой|ей|[аяуюыие])$", "", word)
    best = known.commonest([word, stem, *(stem + ending for ending in "аяьй")])
    is_other_word = known.listed(best) and not known.listed(best.capitalize())
    return word if is_other_word else best


def _adjective(word: str, known: KnownWords) -> str:
    """A participle stays one: вооруженных becomes вооруженный, and not вооружить."""
    word = word.translate(_PLAIN)
    listed, parts = known.listed(word, "").translate(_PLAIN), _ADJECTIVE.fullmatch(word)
    if parts and parts[1] == "больш":
        return "большой"
    if listed.endswith(("ый", "ий", "ой")) and listed != word:
        return listed
    if not parts or "0" <= word[0] <= "9":
        return word
    if known.listed(parts[1] + "ого") == parts[1] + "ой":
        return parts[1] + "ой"
    return _agreeing(word, _MASCULINE)


def _infinitive(word: str, known: KnownWords) -> str:
    word = word.translate(_PLAIN)
    listed = known.listed(word, word).lower().translate(_PLAIN)
    if listed.endswith(_INFINITIVE) or not (participle := _PARTICIPLE.fullmatch(word)):
        return listed
    # The dictionary lacks most forms of participles.
    stem, reflexive = participle[1], "ся" * word.endswith(("ся", "сь"))
    endings = ("ть", "ить", "ет", "ит", "ут", "ют", "ят", "л")
    relatives = (known.listed(stem + ending + reflexive, "") for ending in endings)
    return next((verb for verb in relatives if verb.endswith(_INFINITIVE)), listed)


def _agreeing(adjective: str, gender: int) -> str:
    """In the nominative."""
    if not (parts := _ADJECTIVE.fullmatch(adjective)):
        return adjective
    stem, ending, reflexive = parts.groups("")
    if stem[-1] in "гкх":
        endings = "ий ая ое ие"
    elif stem[-1] in "жшчщ":
        endings = "ий ая ое ие" if stem.endswith(("больш", "чуж")) else "ий ая ее ие"
    else:
        endings = "ий яя ее ие" if ending[0] in "иеяю" else "ый ая ое ые"
    return stem + endings.split()[gender] + reflexive


def gender(noun: str, known: KnownWords) -> int:
    """Of a noun in its base form."""
    if noun.endswith(("ы", "ги", "ки", "ые")) or noun == "сми":
        return _PLURAL
    if noun.endswith(("о", "е", "мя", "и", "у", "ю")):
        return _NEUTER
    if noun.endswith("ь"):
        is_feminine = noun.endswith(("ость", "чь", "мать")) or _listed(noun + "ю", known) == noun
        return _FEMININE if is_feminine else _MASCULINE
    return _FEMININE if noun.endswith(("а", "я")) and noun not in _MASCULINE_IN_A else _MASCULINE


class Russian(Language):
    code = "ru"
    name = "Russian"
    snowball = "russian"
    has_headings = True
    negators = (
        Negator(
            "не|ни",
            "не {}",
            over="очень|так(?:ой|ая|ое|ие|им)?|сам(?:ый|ая|ое|ые|ым)|столь|слишком|совсем|особо",
            unless=" не (?:только|просто|менее|более|раз|случайно) | (?:чуть|едва|ли|пока) не "
            r"| (?:как|что|где|кто|бы) ни ",
        ),
    )
    lemma_rules: ClassVar[LemmaRules] = {
        TAG["NOUN"]: _noun,
        TAG["PROPN"]: _name,
        TAG["ADJ"]: _adjective,
        TAG["VERB"]: _infinitive,
        TAG["AUX"]: _infinitive,
    }

    def content(self, words: pa.StringArray, tags: NDArray[np.uint8]) -> NDArray[np.bool_]:
        """The treebanks give no class to words in Latin letters, which are mostly names."""
        foreign = (tags == TAG["X"]) & matches(words, r"^\p{Latin}.")
        return super().content(words, tags) | foreign & ~among(words, resources.stop_list("en"))

    def heading(self, spellings: list[list[str]], is_name: bool) -> list[str]:
        """The first noun and its adjectives take the nominative. Genitives after it stay."""
        known = resources.known_words(self.code)
        usual = spellings[0]
        head = next(
            (at for at, word in enumerate(usual[:-1]) if not _is_adjective(word, known)),
            len(usual) - 1,
        )
        if is_name and not head:
            return _personal_name(spellings, known)
        base = (_name if is_name and not known.listed(usual[head]) else _noun)(usual[head], known)
        if head and usual[head - 1].endswith(("ой", "ую")) and usual[head][:-1] == base:
            base += "а"  # The adjective shows that Каролине is not from Каролин.
        numbers = {_is_plural(words[: head + 1], base, known) for words in spellings}
        if True in numbers and False not in numbers and (plural := _plural(base, known)):
            noun, its_gender = plural, _PLURAL
        else:
            noun, its_gender = base, gender(base, known)
        adjectives = [
            _adjective(word, known) if its_gender == _MASCULINE else _agreeing(word, its_gender)
            for word in usual[:head]
        ]
        return [*adjectives, noun, *usual[head + 1 :]]


def _personal_name(spellings: list[list[str]], known: KnownWords) -> list[str]:
    for words in spellings:
        if _name(words[0], known) == words[0].translate(_PLAIN):
            return words
    first, *rest = (_name(word, known) for word in spellings[0])
    if gender(first, known) == _FEMININE:
        rest = [re.sub("(ов|ев|ин)(ой|у)?$", r"\1а", word) for word in rest]
        rest = [re.sub("(?<=[сц]к)(ий|ой|ую)$", "ая", word) for word in rest]
    return [first, *rest]


@lru_cache(maxsize=50_000)  # phrases share their words, and this dictionary is slow
def _is_adjective(word: str, known: KnownWords) -> bool:
    if not (parts := _ADJECTIVE.fullmatch(word.translate(_PLAIN).rpartition("-")[2])):
        return word == "не"
    listed = known.listed(parts[0], "")
    if not listed:
        is_name = known.commonness(parts[1] + "а") > known.commonness(parts[1] + "ая") + 10  # Анной
        return not is_name and bool(re.search("(ск|н|ов|ев|щ|вш|ем|ыт)$", parts[1]))
    # Of these, only nouns such as герой and область have a dative plural in -ям.
    is_alike = listed.endswith(("ый", "ий", "ой", "ая", "ое", "ее", "ые", "ся", *_INFINITIVE))
    return is_alike and word not in _NOUNS and not known.listed(listed[:-1] + "ям")


def _is_plural(words: list[str], base: str, known: KnownWords) -> bool | None:
    """Of a noun after its adjectives. None for a lone form such as права, which may be either."""
    *adjectives, noun = (word.translate(_PLAIN) for word in words)
    if noun.endswith(("ами", "ями", "ах", "ях", "ам", "ям", "ов", "ев")) and noun != base:
        return True
    if adjectives:
        return bool(re.search("[ыи](е|х|ми)(ся)?$", adjectives[-1]))
    if noun == base or noun.endswith(("ом", "ем", "ой", "у", "ю", "е")):
        return False
    return None if noun[-1] in "аяыи" else True


def _plural(base: str, known: KnownWords) -> str:
    """The nominative, or nothing where the dictionary doesn't confirm one."""
    if base in _IRREGULAR_PLURALS or gender(base, known) == _PLURAL:
        return _IRREGULAR_PLURALS.get(base, base)
    if base.endswith(("ый", "ая", "ое")):
        return _agreeing(base, _PLURAL)
    stem = base[:-1] if base[-1] in "аяоеьй" else base
    stems = stem, re.sub("[ое](?=[кцл]$)", "", stem)  # рынок, рынки
    endings = "аяи" if gender(base, known) == _NEUTER else "ыиая"
    forms = (stem + ending for ending in endings for stem in stems)
    return next((form for form in forms if form != base and _listed(form, known) == base), "")
