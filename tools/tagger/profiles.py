"""Profiles of words that treebanks are too small to hold, from simplemma and wordfreq.

A word's relatives betray its class: what has a common form in -ly is an adjective. A profile is a
few short codes for which relatives exist and how common they are beside the word itself.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from itertools import takewhile

import numpy as np
import pyarrow as pa
import wordfreq
from simplemma.strategies.dictionaries import DEFAULT_DICTIONARY_FACTORY

from semnet.text.tagger.features import Lexicon
from tools.tagger.written import read_sections

LEXICON_SIZE = 70_000
JOINER = "\u200c"


class Evidence:
    def __init__(self, code: str) -> None:
        self.frequency = wordfreq.get_frequency_dict(code)
        self.lemma = dict(DEFAULT_DICTIONARY_FACTORY.get_dictionary(code).items())
        if code == "de":  # wordfreq writes ss for ß.
            sharp = {form.lower(): form.casefold() for form in self.lemma if "ß" in form}
            both = self.frequency | {a: self.frequency.get(b, 0) for a, b in sharp.items()}
            self.frequency = {
                w: both[w] for w in sorted(both, key=lambda w: (-both[w], w)) if both[w]
            }
        self.forms: dict[str, list[str]] = defaultdict(list)
        for form, lemma in self.lemma.items():
            self.forms[lemma].append(form)
        sections = read_sections(f"{code}_classes.txt")
        self.classes = {
            word: name for name, lines in sections.items() for word in " ".join(lines).split()
        }

    def ratio(self, word: str, relatives: Iterable[str]) -> str:
        """How common the relatives are beside the word, in steps of a factor of three."""
        total = sum(self.frequency.get(other, 0) for other in sorted(set(relatives) - {word}))
        own = self.frequency.get(word, 1e-8)
        if not total:  # says more about a common word than about a rare one
            return f"none{min(-4, round(math.log10(own)))}"
        return str(max(-6, min(3, round(math.log(total / own, 3)))))

    def listing(self, word: str) -> str:
        """In which letter cases the dictionary has the word, and how common it is."""
        size = min(-4, round(math.log10(self.frequency.get(word, 1e-8))))
        return f"{word in self.lemma} {word.capitalize() in self.lemma} {size}"

    def inflection(self, word: str) -> str:
        """The endings by which the word and its lemma differ."""
        if word not in self.lemma:
            return "unlisted"
        lemma = self.lemma[word].lower()
        shared = len(list(takewhile(bool, map(str.__eq__, word, lemma))))
        return f"{word[shared:][-3:]}>{lemma[shared:][-2:]}" if shared else "other stem"

    def paradigm(self, word: str, endings: str) -> str:
        """The last letter of the word's lemma, and which of the endings its forms have."""
        if word not in self.lemma:
            return "unlisted"
        lemma = self.lemma[word]
        found = sorted({_ending(form, endings) for form in self.forms[lemma]})
        return f"{lemma[-1]} {lemma.istitle()} {found}"

    def abroad(self, word: str, code: str) -> str:
        """How common the word is in another language. Names are about as common in all."""
        there = wordfreq.get_frequency_dict(code).get(word)
        if not there:
            return self.ratio(word, [])
        return str(max(-6, min(2, round(math.log(there / self.frequency.get(word, 1e-8), 3)))))


def _ending(word: str, endings: str) -> str:
    return next((ending for ending in endings.split() if word.endswith(ending)), "")


def _english(word: str, known: Evidence) -> list[str]:
    lemma = known.lemma.get(word, word).lower()
    forms = known.forms.get(lemma, [])
    kind = _ending(word, "ing ed s er est") if lemma != word else _ending(word, "ing ed ly") + "="
    stems = {word, word.removesuffix("e"), word[:-1] + "i" if word.endswith("y") else word}
    paradigm = sorted({_ending(form, "ing ed s est") for form in forms if form != lemma})
    relatives = [
        [form for form in forms if form.endswith("ed")],
        [form for form in forms if form.endswith("ing")],
        [word + "s", word + "es", word[:-1] + "ies"] if kind != "s" else [lemma],
        [stem + end for stem in stems for end in ("ly", "ally")]
        + [word[:-1] + "y"] * word.endswith("le"),
        [stem + end for stem in stems for end in ("ness", "ity", "est")] + ["un" + word],
        [word + "'s"],
        [lemma]
        if lemma != word
        else [stem + end for stem in stems for end in ("al", "ic", "less")],
    ]
    return [
        known.listing(word),
        f"{kind} {paradigm}",
        *(f"{kind} {known.ratio(word, others)}" for others in relatives),
    ]


def _spanish(word: str, known: Evidence) -> list[str]:
    lemma = known.lemma.get(word, word).lower()
    size = len(known.forms.get(lemma, []))
    kind = _ending(word, "os as es o a e") + ("v" if size > 12 else "")
    singulars = [word]
    if word.endswith("s"):
        singulars = [word[:-1], word[:-2], word[:-3] + "z"] if word.endswith("es") else [word[:-1]]
    single = max(singulars, key=lambda form: (known.lemma.get(word) == form, form in known.lemma))
    stem = single[:-1] if single.endswith(("a", "e", "o")) else single
    other_gender = {"a": [stem + "o", stem + "os"], "o": [stem + "a", stem + "as"]}
    relatives = [
        [single] if single != word else [word + "s", word + "es", word[:-1] + "ces"],
        other_gender.get(single[-1:], [single + "a", single + "as"]),
        [stem + "amente", single + "mente"],
        [stem + end for end in ("ar", "er", "ir", "ó", "ió", "ando", "iendo")],
        [stem + end for end in ("idad", "ismo", "ísimo", "eza")],
        [lemma] if size > 12 else [word + "n"],
    ]
    return [
        known.listing(word),
        known.inflection(word),
        f"{kind} {lemma == word} {min(size, 5)}",
        *(f"{kind} {known.ratio(word, others)}" for others in relatives),
    ]


def _persian(word: str, known: Evidence) -> list[str]:
    lemma = known.lemma.get(word, word)
    forms = known.forms.get(lemma, [])
    kind = _ending(word, "ی ه ان ند")

    def suffixed(endings: str, stem: str = word) -> list[str]:
        return [stem + gap + end for end in endings.split() for gap in ("", JOINER)]

    paradigm = [
        any(form.startswith("می") and not lemma.startswith("می") for form in forms),
        any(form.endswith(("ها", "های")) for form in forms),
        any(form.endswith("ترین") for form in forms),
    ]
    base = word[:-1]
    relatives = [
        suffixed("ها های هایی"),
        suffixed("تر ترین"),
        suffixed("ی ای یی"),
        suffixed("ش شان اش"),
        suffixed("ان ات"),
        ["می" + word, "می" + JOINER + word, "ن" + word, "ن" + word[1:] if word[0] == "ب" else ""],
        [base + "ند", base + "یم", word + "ند", word + "یم"],
        [base],
        suffixed("ها های", base),
    ]
    return [
        known.listing(word),
        known.inflection(word),
        f"{kind} {lemma == word} {paradigm}",
        f"{known.classes.get(word)} {kind} {known.frequency.get(word, 0) > 2e-5}",
        f"{known.classes.get(word)} {known.classes.get(base)} {kind == 'ی'}",
        f"{known.classes.get(word) or known.classes.get(lemma)}",
        *(f"{kind} {known.ratio(word, others)}" for others in relatives),
    ]


def _french(word: str, known: Evidence) -> list[str]:
    lemma = known.lemma.get(word, word).lower()
    is_verb = len(known.forms.get(lemma, [])) > 12
    kind = _ending(word, "ées és ée é ant ent es s e") + "v" * is_verb
    single = word[:-3] + "al" if word.endswith("aux") else word.removesuffix("s")
    stem = single.removesuffix("e")
    genders = [("if", "ive"), ("eux", "euse"), ("er", "ère"), ("el", "elle"), ("en", "enne")]
    genders += [("teur", "trice"), ("on", "onne"), ("", "e")]
    feminine = next((single.removesuffix(a) + b for a, b in genders if single.endswith(a)), "")
    masculine = next((single.removesuffix(b) + a for a, b in genders if single.endswith(b)), "")
    relatives = [
        [single] if single != word else [word + "s", word + "x", word[:-1] + "ux"],
        [masculine, masculine + "s"] if masculine else [feminine, feminine + "s"],
        [single + "ment", feminine + "ment", stem[:-2] + "mment"],
        [stem + end for end in ("er", "é", "ait", "ant", "ent")],
        [stem + end for end in ("ité", "isme", "esse", "eté")] + ["in" + single],
        [lemma] if is_verb else [stem + end for end in ("al", "el", "ique", "aire", "eux")],
    ]
    return [
        known.listing(word),
        known.inflection(word),
        known.paradigm(word, "aient ées es s x e"),
        f"{word in known.lemma} {known.abroad(word, 'en')}",
        known.abroad(word, "de"),
        *(f"{kind} {known.ratio(word, others)}" for others in relatives),
    ]


def _portuguese(word: str, known: Evidence) -> list[str]:
    lemma = known.lemma.get(word, word).lower()
    is_verb = len(known.forms.get(lemma, [])) > 20
    kind = _ending(word, "ados adas ado ada idos idas ido ida os as es o a e") + "v" * is_verb
    numbers = [("ão", "ões"), ("l", "is"), ("m", "ns"), ("r", "res"), ("z", "zes"), ("", "s")]
    single = next((word.removesuffix(b) + a for a, b in numbers if word.endswith(b)), word)
    plural = next(word.removesuffix(a) + b for a, b in numbers if word.endswith(a))
    stem = single[:-1] if single.endswith(("a", "e", "o")) else single
    plain = stem.translate(str.maketrans("áéíóúâêô", "aeiouaeo"))
    other_gender = {"a": [stem + "o", stem + "os"], "o": [stem + "a", stem + "as"]}
    relatives = [
        [single if single != word else plural],
        other_gender.get(single[-1:], [single + "a", single + "as"]),
        [plain + end for end in ("amente", "emente", "mente")],
        [stem + end for end in ("ar", "er", "ir", "ou", "eu", "iu", "ando", "endo", "indo")],
        [plain + end for end in ("idade", "ismo", "íssimo", "eza")],
        [lemma] if is_verb else [word + "m"],
    ]
    return [
        known.listing(word),
        known.inflection(word),
        known.paradigm(word, "ndo íssimo as os s a o"),
        f"{word in known.lemma} {known.abroad(word, 'en')}",
        known.abroad(word, "de"),
        *(f"{kind} {known.ratio(word, others)}" for others in relatives),
    ]


def _german(word: str, known: Evidence) -> list[str]:
    noun = word.capitalize()
    ending = _ending(word, "en er es em e")
    stem = word.removesuffix(ending)
    kind = f"{ending or _ending(word, 't s')} {word in known.lemma}"
    relatives = [
        [stem + "em", stem + "es"],
        [word + "e", word + "er"],
        [word + "en", word + "n"],
        [word + "s"],
        [stem.removesuffix("t") + end for end in ("te", "ten", "ete")],
        [known.lemma.get(word, word).lower()],
    ]
    return [
        known.listing(word),
        known.paradigm(word, "stem em test st end t"),
        known.inflection(word),
        known.paradigm(noun, "innen ern en es s n e"),
        f"{known.lemma.get(noun) == noun} {noun in known.lemma} {known.abroad(word, 'en')}",
        f"{noun in known.lemma} {known.abroad(word, 'fr')}",
        *(f"{kind} {known.ratio(word, others)}" for others in relatives),
    ]


def _russian(word: str, known: Evidence) -> list[str]:
    endings = "ами ями ыми ими ого его ешь ишь ся ла ом ой"
    lemma = known.lemma.get(word, word).lower()
    forms = known.forms.get(known.lemma.get(word) or known.lemma.get(word.capitalize(), ""), [])
    kind = _ending(lemma, "ть ся ый ий ой о")

    def common(ends: str) -> str:
        return known.ratio(word, [form.lower() for form in forms if _ending(form, ends)])

    return [
        known.listing(word),
        known.paradigm(word, endings),
        known.inflection(word),
        known.paradigm(word.capitalize(), endings),
        f"{kind} {known.ratio(word, [lemma])}",
        f"{kind} {common('ами ями ах ях ам ям')}",
        f"{kind} {common('ая яя ое ее ую')}",
    ]


_PROFILERS: dict[str, Callable[[str, Evidence], list[str]]] = {
    "en": _english,
    "es": _spanish,
    "fa": _persian,
    "fr": _french,
    "de": _german,
    "pt": _portuguese,
    "ru": _russian,
}


def build_lexicon(code: str) -> Lexicon:
    known = Evidence(code)
    candidates = dict.fromkeys([*known.classes, *known.frequency, *sorted(known.lemma)])
    spelled = [word for word in candidates if word.replace(JOINER, "").isalpha()]
    words = sorted(spelled[:LEXICON_SIZE])
    columns = list(zip(*(_PROFILERS[code](word, known) for word in words), strict=True))
    profiles = np.zeros((len(words) + 1, len(columns)), np.uint8)
    for place, column in enumerate(columns):
        commonest = Counter(column).most_common(254)
        numbers = {value: number for number, (value, _) in enumerate(commonest, start=2)}
        profiles[1:, place] = [numbers.get(value, 1) for value in column]
    zipf = np.log10([known.frequency.get(word, 1e-8) for word in words]) + 9
    return Lexicon(pa.array(words), np.rint(10 * zipf).astype(np.uint8), profiles)
