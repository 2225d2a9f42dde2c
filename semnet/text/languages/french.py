"""French."""

import re
from typing import ClassVar

from semnet.text.languages.base import (
    Cut,
    Dictionary,
    Language,
    LemmaRules,
    Negator,
    cut_by,
    word_pairs,
)
from semnet.text.languages.other import ELIDED
from semnet.text.languages.resources import KnownWords
from semnet.text.tokens import TAG

_ELIDED = f"(?:{'|'.join(ELIDED['fr'].split())})['’ʼ]"
# As in dit-il and a-t-elle.
_INVERTED = "(?:-t)?-(?:je|tu|ils?|elles?|on|nous|vous|ce|moi)$"
_WORD = re.compile(rf"(?i){_ELIDED}(?=[^\W\d])|rendez-vous|.+?(?={_INVERTED})(?<!-t)|.+")
_INFINITIVE = ("er", "ir", "re", "ïr")
_UNCHANGED = frozenset(
    """pays temps fois mois corps cours fils sens fonds poids bras cas repas succès procès accès
    progrès congrès décès univers discours concours parcours recours secours printemps bois dos
    héros taux frais gens vacances mœurs mathématiques os pas bas gros mars tiers puits
    blues""".split()
)
_IRREGULAR_PLURALS = word_pairs("yeux>œil vœux>vœu cieux>ciel messieurs>monsieur mesdames>madame")
_IRREGULAR_ADJECTIVES = word_pairs(
    """bel>beau belle>beau nouvel>nouveau nouvelle>nouveau vieil>vieux vieille>vieux folle>fou
    fraîche>frais douce>doux fausse>faux longue>long blanche>blanc publique>public grecque>grec
    turque>turc sèche>sec franche>franc brève>bref favorite>favori motrice>moteur nette>net
    cadette>cadet tous>tout"""
)
_BOTH_GENDERS = frozenset(
    "sale ovale sévère sincère prospère austère éphémère rebelle lisse".split()
)
_FEMININES = word_pairs(
    """ive>if euse>eux trice>teur ère>er ète>et elle>el eille>eil enne>en onne>on ette>et sse>s
    ée>é"""
)
_IRREGULAR_VERBS = word_pairs(
    "est>être sommes>être suis>être a>avoir faut>falloir dû>devoir vu>voir"
)
# The ends of participles that the dictionary has as nouns or adjectives.
_PARTICIPLES = word_pairs(
    """crit>crire uit>uire mis>mettre pris>prendre paru>paraître ndu>ndre vert>vrir fert>frir
    mort>mourir vécu>vivre fait>faire dit>dire tenu>tenir venu>venir int>indre çu>cevoir"""
)
_PARTICIPLE = re.compile(f"(.*?)({'|'.join(_PARTICIPLES)})e?s?")

_NOT = "pas|jamais|guère|nullement|aucunement"
_ONLY = " (?:pas|non) (?:seulement|uniquement|simplement|que|qu'|mal) "
_BEFORE_VERB = "l[ae']|les|lui|leur|[mts][e']|nous|vous|y|en"
_SEEMING = r"(?:sembl|paraî|paraiss)\pL+"
_GRADING = "du|tout|très|si|une?|été"
_NEGATORS = (
    # In "n'est pas propre" and "n'a pas aimé", the word comes after pas.
    Negator(_NOT, "pas {}", negates="ADJ", over=_GRADING, unless=_ONLY),
    Negator("non|ni", "pas {}", negates="ADJ", unless=_ONLY),
    Negator(
        "ne|n'",
        "ne pas {}",
        negates="VERB",
        over=f"{_BEFORE_VERB}|{_NOT}|rien|du|tout",
        only_if=f" (?:{_NOT}|plus|point|rien|aucune?|ni|personne) ",
        unless=f"{_ONLY}| {_SEEMING} ",
    ),
    Negator("ne|n'", "pas {}", negates="ADJ", over=f"{_SEEMING}|{_GRADING}", only_if=" plus "),
    Negator(_NOT, "ne pas {}", looks=-1, negates="VERB", unless=_ONLY),
    Negator("non", "ne pas {}", negates="VERB", unless=_ONLY),
)


def _singular(word: str, known: KnownWords) -> str:
    """Only the number changes: étudiante is not étudiant, nor été être."""
    word = word.replace("oeu", "œu")
    if word in _UNCHANGED or len(word) < 3 or not word.endswith(("s", "ux")):
        return _IRREGULAR_PLURALS.get(word, word)
    if word in _IRREGULAR_PLURALS:
        return _IRREGULAR_PLURALS[word]
    listed = known.listed(word)
    if "-" in word and not listed:
        return "-".join(part and _singular(part, known) for part in word.split("-"))
    if word.endswith("x"):
        if word.endswith("aux") and not word.endswith("eaux"):
            return listed or word[:-3] + "al"
        return word[:-1] if listed == word[:-1] or word.endswith("eaux") else word
    # The s of avis, virus and français is their own.
    has_singular = known.commonness(word[:-1]) + 17 > known.commonness(word)
    if listed == word and not word.endswith("es"):
        return word
    if listed == word[:-1] or word.endswith(("es", "és")):
        return word[:-1]
    return word[:-1] if has_singular and not word.endswith(("ss", "us", "is", "ès", "os")) else word


def _masculine(word: str, known: KnownWords) -> str:
    start, hyphen, last = word.rpartition("-")
    if start and last:
        return start + hyphen + _masculine(last, known)
    listed, word = known.listed(word, ""), _singular(word, known)
    if word in _IRREGULAR_ADJECTIVES or not word.endswith("e"):
        return _IRREGULAR_ADJECTIVES.get(word, word)
    # The dictionary lists a feminine that is a noun too, as droite is, as its own lemma.
    has_masculine = known.listed(word[:-1]) and known.commonness(word[:-1]) + 5 > known.commonness(
        word
    )
    is_feminine = word.endswith(("ée", "ive", "euse", "ale", "ante", "ienne", "elle", "ère"))
    if word in _BOTH_GENDERS or re.search("^[ivx]+e$|fère$", word):
        return word
    if listed == word and not has_masculine and not is_feminine:
        return word
    for feminine, masculine in _FEMININES.items():
        if word.endswith(feminine):
            return listed if listed.endswith("eur") else word.removesuffix(feminine) + masculine
    is_regular = word.endswith(("ale", "ante", "ente", "aine", "aise", "oise", "ie", "ue", "te"))
    is_regular &= not word.endswith(("que", "gue", "ste"))
    is_regular |= bool(has_masculine)
    return word[:-1] if is_regular or listed == word[:-1] or listed.endswith(_INFINITIVE) else word


def _infinitive(word: str, known: KnownWords) -> str:
    if word in _IRREGULAR_VERBS:
        return _IRREGULAR_VERBS[word]
    if (participle := _PARTICIPLE.fullmatch(word)) and known.listed(
        verb := participle[1] + _PARTICIPLES[participle[2]]
    ):
        return verb
    listed = known.listed(word, word).lower()
    if listed.endswith(_INFINITIVE) and (listed != word or not known.listed(word + "r")):
        return listed
    # The dictionary has one lemma a form: porte only as a noun, and donnée too.
    stem = re.sub(r"(?:ée?s?|es?|ent|ant|e?s)$", "", word)
    relatives = (known.listed(stem + ending, "") for ending in ("er", "ent", "ait", "r", "ir"))
    verbs = [verb for verb in relatives if verb.endswith(_INFINITIVE)]
    return known.commonest(verbs) if verbs else listed


class French(Language):
    code = "fr"
    name = "French"
    snowball = "french"
    has_headings = True
    negators = _NEGATORS
    cut_pattern = rf"(?i)^{_ELIDED}\pL|\pL{_INVERTED}"
    lemma_rules: ClassVar[LemmaRules] = {
        TAG["NOUN"]: _singular,
        TAG["ADJ"]: _masculine,
        TAG["VERB"]: _infinitive,
        TAG["AUX"]: _infinitive,
    }

    def cut(self, texts: list[str], dictionary: Dictionary) -> Cut:
        return cut_by(_WORD, texts)
