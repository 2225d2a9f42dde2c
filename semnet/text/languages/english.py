"""English."""

import re
from collections.abc import Callable
from typing import ClassVar

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from semnet.text.languages.base import Language, LemmaRules, Negator, word_pairs
from semnet.text.languages.resources import KnownWords
from semnet.text.strings import Integers, among, matches, take
from semnet.text.tokens import TAG, tag_mask

# Nouns that look plural but have no singular, or one that means something else.
_UNCHANGED = frozenset(
    """aids arms clothes commons customs diabetes earnings goods headquarters herpes
    humanities jeans kudos lens means measles news odds outskirts pants premises proceedings
    rabies remains riches sars savings scissors series species surroundings thanks trousers
    whereabouts acoustics aesthetics athletics civics classics dynamics economics
    electronics ethics genetics graphics linguistics logistics mathematics mechanics optics
    physics politics robotics semantics statistics""".split()
)
# Fields of study end in -ics and stay as they are; these are plurals.
_PLURALS_IN_ICS = re.compile(
    r"(topic|critic|clinic|characteristic|(?<!o)(?<!alt)(?<!r)metric|heuristic|fabric|republic"
    r"|academic|epidemic|pandemic|biotic|comic|lyric|mosaic|relic|rubric|tactic|plastic|catholic"
    r"|alcoholic|fanatic|[ck]eptic|heretic|cleric|mystic|lunatic|cynic|attic|picnic|tunic|pic"
    r"|narcotic|diabetic|ceramic|cosmetic|(?<!o)logic|medic|diuretic|analgesic|psychotic)s$"
)
_IRREGULAR_PLURALS = word_pairs(
    """analyses>analysis axes>axis appendices>appendix bases>base calves>calf children>child
    corpora>corpus criteria>criterion curricula>curriculum diagnoses>diagnosis elves>elf feet>foot
    foci>focus formulae>formula fungi>fungus geese>goose genera>genus halves>half hooves>hoof
    indices>index knives>knife larvae>larva leaves>leaf lives>life loaves>loaf loci>locus
    matrices>matrix mice>mouse nuclei>nucleus oxen>ox phenomena>phenomenon selves>self
    shelves>shelf spectra>spectrum stimuli>stimulus strata>stratum syllabi>syllabus teeth>tooth
    thesauri>thesaurus thieves>thief vertices>vertex wives>wife wolves>wolf"""
)
_IRREGULAR_DEGREES = {"better": "good", "best": "good", "worse": "bad", "worst": "bad"}
_ENDINGS = {
    "NOUN": "|".join(["s|men", *_IRREGULAR_PLURALS]),
    "ADJ": "|".join(["er|est", *_IRREGULAR_DEGREES]),
    "PROPN": "'",
}
# Not comparatives, or wanted as they are (higher education).
_NOT_DEGREES = frozenset(
    """former latter inner outer upper utter further elder other modest honest earnest proper
    bitter tender sober clever eager latest super cyber sheer manifest higher""".split()
)
_IRREGULAR_VERBS = word_pairs(
    """bit>bite bore>bear born>bear bound>bind broke>break fell>fall felt>feel found>find
    left>leave lit>light rose>rise saw>see shot>shoot spoke>speak stole>steal thought>think
    won>win drunk>drink gone>go shook>shake swore>swear bent>bend embed>embed is>be being>be
    dying>die lying>lie tying>tie"""
)

_NOT = (
    r"not|never|cannot|neither|nor|hardly|scarcely|barely|\pL+n't"
    "|(?:do|does|did|is|are|was|were|has|have|had|ca|wo|could|would|should)nt"
)
_GRADING = "an?|that|as|at|all|too|so|very|quite|always|even|be|been|being"
_LINKING = "(?:seem|look|sound|appear|feel|get|smell|taste)(?:s|ed|ing)?|felt|got|become|to"
_SUBJECTS = "(?:it|that|he|she)(?:'s)?|(?:they|we|you)(?:'re)?|this|is|are|was|were"
# These stress what follows, or ask about it.
_AFFIRMING = (
    "(?:not|n'?t) (?:only|just|merely|simply|solely|least|where|when|how|why) "
    r"| (?:why|whether or) not |^ \pL+n't that "
    "|(?:can'?t|cannot|can not|couldn'?t|could not) (?:wait|help but|agree more) "
    r"|(?:(?:couldn'?t|could not|can'?t|cannot)(?: have)?|never) (?:be|been|felt) "
    r"(?:more|so|better|worse|\pL+ier|nicer|prouder|stronger|higher|greater) "
)
_NEGATORS = (
    Negator(
        _NOT,
        "not {}",
        negates="ADJ",
        over=f"think|believe|{_SUBJECTS}|{_GRADING}",
        only_if=f" (?:think|believe) (?:{_SUBJECTS}) ",
        unless=_AFFIRMING,
    ),
    Negator(_NOT, "not {}", over=f"{_GRADING}|{_LINKING}", unless=_AFFIRMING, carried_by="or"),
    Negator(_NOT, "not {}", 1, "ADJ", "the", _AFFIRMING, r" the (?:most|\pL+est|right) "),
    Negator("no", "not {}", over="longer|be", only_if=" no (?:longer|good|different) "),
    Negator("none|nothing", "not {}", negates="ADJ", over=f"of|them|which|{_SUBJECTS}"),
)


def _singular(word: str, known: KnownWords) -> str:
    if word in _IRREGULAR_PLURALS:
        return _IRREGULAR_PLURALS[word]
    if word.endswith("men"):
        return word[:-2] + "an" if known.listed(word, "man").endswith("man") else word
    if word in _UNCHANGED or (word.endswith("ics") and not _PLURALS_IN_ICS.search(word)):
        return word
    return _without_s(word, known)


def _without_s(word: str, known: KnownWords) -> str:
    if not word.endswith("s") or word.endswith("ss") or len(word) < 3:
        return word
    if word.endswith(("ings", "ics")):  # the dictionary may go on to the verb or adjective
        return word[:-1]
    if word.endswith("sses") and known.commonness(word[:-2]):
        return word[:-2]
    listed = known.listed(word, "")
    if listed != word and listed.islower() and known.commonness(listed):
        return listed
    if word.endswith(("us", "is", "os", "as")) and listed == word:
        return word
    if word.endswith(("us", "sis", "tis")) or (len(word) == 3 and known.commonness(word) > 30):
        return word
    if word.endswith("ies"):
        return known.commonest([word[:-3] + "y", word[:-1]])
    if word.endswith(("sses", "shes", "ches", "xes")):
        return known.commonest([word[:-2], word[:-1]])
    return word[:-1]


def _uninflected(word: str, stem: str, known: KnownWords) -> str:
    """The base of a word that is `stem` and an ending such as -ed or -er."""
    candidates = [stem, stem + "e"]
    if re.fullmatch(r"[^aeiou]*[aeiou][^aeiouwxy]", stem):  # hoping is not from hop
        candidates = [stem + "e"]
    elif stem.endswith("i"):
        candidates = [stem[:-1] + "y", stem + "e"]
    elif (
        len(stem) > 3 and stem[-1] == stem[-2] and not re.fullmatch(r".*(ss|ff|zz)|.{2,3}ll", stem)
    ):
        candidates = [stem, stem[:-1]]
    elif re.search(r"(at|[iy]z|is|[cuv]|[^aeioulr]l)$", stem):
        candidates.reverse()
    guess, listed = known.commonest(candidates), known.listed(word, word).lower()
    # The dictionary has some obsolete bases, such as thinke and develope.
    if listed != word and known.commonness(listed) + 15 > known.commonness(guess):
        return listed
    return guess


def _positive(word: str, known: KnownWords) -> str:
    word = _without_possessive(word, known)
    if "-" in word or word in _IRREGULAR_DEGREES or word in _NOT_DEGREES:
        return _IRREGULAR_DEGREES.get(word, word)
    if degree := re.fullmatch(r"(.{2,})(er|est)", word):
        base = _uninflected(word, degree[1], known)
        if known.listed(word, word) != word or known.listed(degree[1] + "est") == base:
            return base
    return word


def _infinitive(word: str, known: KnownWords) -> str:
    if "'" in word or word in _IRREGULAR_VERBS:  # contractions stay whole
        return _IRREGULAR_VERBS.get(word, word)
    if regular := re.fullmatch(r"(.*[aeiouy].*)(ing|(?<!e)ed)", word):
        return _uninflected(word, regular[1], known)
    if word.endswith("s"):
        return _without_s(word, known)
    return known.listed(word, word).lower()


def _without_possessive(word: str, known: KnownWords) -> str:
    return word.removesuffix("'s").removesuffix("'")


def _on_last_part(rule: Callable[[str, KnownWords], str]) -> Callable[[str, KnownWords], str]:
    def lemma(word: str, known: KnownWords) -> str:
        front, hyphen, last = _without_possessive(word, known).rpartition("-")
        return front + hyphen + (rule(last, known) if last.isalpha() else last)

    return lemma


def _pronoun_acronyms(
    forms: pa.StringArray, ids: NDArray[np.int32], starts: NDArray[np.bool_]
) -> Integers:
    """The places of WHO, IT and US, unless they go on or open a stretch of capitals."""
    places = np.flatnonzero(among(forms, ["WHO", "IT", "US", "WHO's"]).take(ids))
    neighbours = np.where(starts[places], places + 1, places - 1)
    return places[~matches(take(forms, ids.take(neighbours, mode="clip")), "^[A-Z']{2,}$")]


class English(Language):
    code = "en"
    name = "English"
    snowball = "english"
    negators = _NEGATORS
    lettered = frozenset(
        """hepatitis vitamin influenza meningitis streptococcus strep immunoglobulin hemophilia
        haemophilia protein kinase cyclin cytochrome troponin coenzyme bisphenol type group class
        grade phase plan generation gen series part title schedule medicare""".split()
    )
    lemma_rules: ClassVar[LemmaRules] = {
        TAG["NOUN"]: _on_last_part(_singular),
        TAG["PROPN"]: _without_possessive,
        TAG["ADJ"]: _positive,
        TAG["VERB"]: _on_last_part(_infinitive),
        TAG["AUX"]: _infinitive,
    }

    def may_be_inflected(self, words: pa.StringArray, tags: NDArray[np.uint8]) -> NDArray[np.bool_]:
        found = tag_mask(["VERB", "AUX"])[tags]
        for tag, endings in _ENDINGS.items():
            found |= matches(words, f"(?:'s?|{endings})$", tags == TAG[tag])
        return found

    def tag(
        self, forms: pa.StringArray, ids: NDArray[np.int32], starts: NDArray[np.bool_]
    ) -> NDArray[np.uint8]:
        names = _pronoun_acronyms(forms, ids, starts)
        if len(names):  # The tagger would take them for pronouns, and misread their neighbours.
            forms, ids = pa.concat_arrays([forms, pa.array(["NATO"])]), ids.copy()
            ids[names] = len(forms) - 1
        tags = super().tag(forms, ids, starts)
        tags[names] = TAG["PROPN"]
        in_capitals = matches(forms, "^[A-Z]{2}")
        tags[matches(forms, r"^[A-Z]{2,}s$", in_capitals).take(ids)] = TAG["NOUN"]
        # Lemmas are found in lower case, so the tag has to tell that GIS is no plural.
        acronyms = matches(forms, r"^[A-Z]{2,3}Ss?$", in_capitals).take(ids)
        tags[acronyms & (tags == TAG["NOUN"])] = TAG["PROPN"]
        # In "the working class" the participle is an adjective, though treebanks call it a verb.
        verbs = np.flatnonzero((tags[1:-1] == TAG["VERB"]) & (tags[2:] == TAG["NOUN"])) + 1
        verbs = verbs[
            tag_mask(["DET", "ADJ"])[tags[verbs - 1]] & ~starts[verbs] & ~starts[verbs + 1]
        ]
        tags[verbs[matches(take(forms, ids[verbs]), "(?i)..(ing|ed)$")]] = TAG["ADJ"]
        return tags
