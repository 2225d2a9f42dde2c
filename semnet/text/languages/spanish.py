"""Spanish."""

import re
from typing import ClassVar

from semnet.text.languages.base import Language, LemmaRules, Negator, word_pairs
from semnet.text.languages.resources import KnownWords
from semnet.text.tokens import TAG

_PLAIN = str.maketrans("áéíóú", "aeiou")
_ACCENTED = str.maketrans("aeiou", "áéíóú")
_INFINITIVE = ("ar", "er", "ir", "ír")
_PRONOUNS = re.compile(r"(?:me|te|se|nos|os)?(?:l[aeo]s?)?$")
_SHORTENED = word_pairs("buen>bueno mal>malo gran>grande primer>primero tercer>tercero")
_PARTICIPLES = word_pairs(
    """puest>poner escrit>escribir muert>morir cubiert>cubrir abiert>abrir vist>ver dich>decir
    hech>hacer vuelt>volver suelt>solver rot>romper"""
)
_PARTICIPLE = re.compile(f"(.*?)({'|'.join(_PARTICIPLES)})[oa]s?")
_UNCHANGED = frozenset(
    """lunes martes miércoles jueves viernes dios mes país interés gas caos cosmos atlas tos res
    diabetes matemáticas afueras víveres gafas adiós compás revés arnés ciprés""".split()
)


def _singular(word: str, known: KnownWords) -> str:
    """Only the number changes: política is not político, nor puerta puerto."""
    if not word.endswith(("as", "es", "os")) or word in _UNCHANGED or len(word) < 4:
        return word[:-1] if known.listed(word) == word[:-1] and word.endswith("s") else word
    if not word.endswith("es"):
        return word[:-1]
    stem = word[:-2]
    after_consonant = [
        stem,
        stem[:-2] + stem[-2:].translate(_ACCENTED),  # naciones, ingleses
        stem.translate(_PLAIN),  # imágenes
        stem[:-1] + "z" if stem.endswith("c") else stem,
    ]
    listed = known.listed(word)
    if listed in (word[:-1], *after_consonant):
        return listed
    if re.search(r"[aeiou][lrndzjsyc]$|[íú]$", stem):
        for singular in after_consonant:
            if known.listed(singular) == singular:
                return singular
        if not known.listed(word[:-1]):
            return after_consonant[1 if stem.endswith("on") else 3]
    return word[:-1]


def _masculine(word: str, known: KnownWords) -> str:
    word = _singular(word, known)
    if word.endswith("a") and not word.endswith("ista"):
        stem = word[:-1]
        if known.listed(word) in (stem, stem[:-2] + stem[-2:].translate(_ACCENTED)):
            word = known.listed(word, word)
        elif word.endswith(("dora", "tora", "sora")):
            word = stem
        elif word.endswith(("ada", "ida", "ica", "iva", "osa", "ísima")) or (
            known.listed(stem + "o") and known.commonness(stem + "o") + 12 >= known.commonness(word)
        ):
            word = stem + "o"
    return _SHORTENED.get(word, word)


def _infinitive(word: str, known: KnownWords) -> str:
    if (participle := _PARTICIPLE.fullmatch(word)) and known.listed(
        verb := participle[1] + _PARTICIPLES[participle[2]]
    ):
        return verb
    bare = _PRONOUNS.sub("", word, count=1)
    for form in (word, bare, bare.translate(_PLAIN)):
        lemma = known.listed(form, "")
        if lemma.endswith(_INFINITIVE):
            break
    else:
        lemma = ""
    # The dictionary has one lemma a form: cuenta only as a noun, and sale from salar.
    stem = re.sub(r"(?:[ai]d[ao]s?|[aeo]s?)$", "", word)
    relatives = (known.listed(stem + ending, "") for ending in ("ar", "er", "ir", "an", "en"))
    verbs = [verb for verb in relatives if verb.endswith(_INFINITIVE) and len(stem) > 1]
    guess = known.commonest(verbs) if verbs and stem != word else ""
    if lemma and known.commonness(lemma) + 15 > known.commonness(guess):
        return lemma
    return guess or known.listed(word, word).lower()


class Spanish(Language):
    code = "es"
    name = "Spanish"
    snowball = "spanish"
    lettered = frozenset(
        "hepatitis vitamina gripe influenza proteína tipo grupo clase plan generación serie".split()
    )
    negators = (
        Negator(
            "no|nunca|jamás|tampoco|ni",
            "no {}",
            over="me|te|se|nos|os|l[aeo]s?|nada|tan|muy|del|todo|una?|demasiado"
            r"|es|era|eran|son|fue|fueron|est(?:á|aba)n?|estuvo|(?:parec|result)\pL+",
            unless=" no (?:\\pL+ )?(?:s[oó]lo|solamente|únicamente|obstante) ",
        ),
        Negator("nada|poco", "no {}", negates="ADJ", unless=" un poco "),
    )
    lemma_rules: ClassVar[LemmaRules] = {
        TAG["NOUN"]: _singular,
        TAG["ADJ"]: _masculine,
        TAG["VERB"]: _infinitive,
        TAG["AUX"]: _infinitive,
    }
