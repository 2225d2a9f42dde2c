"""German."""

import re
from typing import ClassVar

from semnet.text.languages import resources
from semnet.text.languages.base import Language, LemmaRules, Negator, word_pairs
from semnet.text.languages.resources import KnownWords
from semnet.text.tokens import TAG

_ENDING = re.compile(r"(?<=...)e[mnrs]?$")
_DEGREE = re.compile(r"(?<=...)(?:er|e?st)$")
_PLAIN = str.maketrans("äöü", "aou")
_SHORTEST_HEAD, _LONGEST_HEAD = 4, 25
# Datum is a date, and Medium seldom one of the media.
_PLURAL_ONLY = ("daten", "medien", "kosten", "eltern", "leute", "ferien", "finanzen", "schulden")
_IRREGULAR_ADJECTIVES = word_pairs(
    """hoh>hoch höher>hoch höchst>hoch besser>gut best>gut näher>nah letzt>letzte erst>erste
    nächst>nächste"""
)
_DECLINED = ("scher", "licher", "iger", "iver", "aler", "eller", "ärer", "ierter", "ender")
_FEMININE = tuple(
    "ung heit keit schaft ion tät ik ie enz anz ur ei thek erin istin entin atin orin".split()
)
_WEAK_MASCULINE = tuple(
    "ent ant ist oge graf mensch herr kunde kollege experte junge bauer held nachbar name".split()
)
_NEUTER_ENDINGS = tuple("chen lein ment um nis ma ing o et ett ell ar iv em amm il ol at".split())
# Nouns, also as the end of a compound, whose gender their ending doesn't tell (model-labelled).
_NEUTER = tuple(
    """amt alter auge bad bein beispiel bett bier bild blatt blut boot brot buch budget büro dach
    ding dorf drittel eis erbe fach fahrrad feld fenster fest feuer fleisch gas gebäude gebiet
    gebirge gefühl gehalt gehirn gelände geld gemälde gemüse gerät gericht geschäft geschenk
    geschlecht gesetz gesicht gespräch gewebe gewerbe gewicht glas glück gold gut handwerk handy
    haus heer heim herz holz hotel ideal institut interesse internet interview jahr jahrhundert
    jahrzehnt kapital kapitel kind kleid kloster konzept konzert kreuz lager land leben licht lied
    mal maß material meer merkmal denkmal militär mitglied mittel modul muster netz niveau objekt
    öl opfer organ paar papier personal phänomen portal potenzial potential prinzip produkt projekt
    protokoll recht regime reich restaurant schiff schloss signal spiel stück system tal team
    theater tier tor ufer unternehmen urteil gegenteil verbot angebot verfahren verhalten vermögen
    vertrauen viertel volk wasser werk wesen wetter wissen wort zeichen zeug ziel zimmer essen
    abkommen einkommen ende gesundheitswesen wochenende volumen vorhaben treffen rennen lernen
    denken handeln telefon pfund prozent alphabet wunder gedicht aussehen fernsehen gutachten
    schwein eisen turnier smartphone lob ereignis profil risiko ausland defizit format labor
    semester studium verzeichnis magazin""".split()
)
_MASCULINE = tuple(
    """raum baum traum staat senat monat salat rat teil stil ring kommentar kuchen knochen reichtum
    irrtum bereich vergleich moment euro unterricht bericht faktor sektor motor autor direktor käse
    friede gedanke glaube wille buchstabe service preis kreis beweis hinweis nachweis ausweis
    soldat kandidat dollar aufwand planet magnet januar februar april eur sprung kuss wein stein
    termin pharao kopf""".split()
)
_OTHER_FEMININE = tuple(
    """kenntnis erlaubnis firma tat heimat gefahr pflicht zeit arbeit welt stadt kraft mutter
    tochter schwester frau kunft luft gegend antwort gewalt schrift wende geburt bahn macht nacht
    sicht sucht flucht schicht fahrt kunst wahl zahl form norm person regel steuer dauer mauer
    feier kammer nummer hand wand bank schuld jugend praxis basis see uhr insel mail app medizin
    freundin eigenart angst werkstatt""".split()
)
_MOST_TELLING = re.compile(
    "|".join(
        f"(?P<{gender}>{'|'.join(endings)})$"
        for gender, endings in (
            ("e", _FEMININE + _OTHER_FEMININE),
            ("es", _NEUTER + _NEUTER_ENDINGS),
            ("er", _MASCULINE + _WEAK_MASCULINE),
        )
    )
)

_NOT = "nicht|nie|niemals|keineswegs|keinesfalls|kaum"
_ONLY = " nicht (?:nur|bloß|allein|zuletzt|umsonst) "
_GRADING = "so|zu|sehr|ganz|allzu|besonders|wirklich|gerade|immer|mehr|unbedingt|richtig"
_PRONOUNS = "ich|du|er|sie|es|wir|man|[mds]ich|[md]ir|uns|ih[mnr]|ihnen"
_NEGATORS = (
    Negator(f"{_NOT}|weder", "nicht {}", over=_GRADING, unless=_ONLY, carried_by="noch|oder"),
    Negator("keine?|keine[mnrs]", "nicht {}", negates="ADJ", over=_GRADING),
    # A main clause has its verb first, as in "funktioniert leider nicht".
    Negator(_NOT, "nicht {}", looks=-1, negates="VERB", over=_PRONOUNS, unless=_ONLY),
)


def _noun(word: str, known: KnownWords) -> str:
    """A compound that the dictionary lacks inflects like its longest end that is listed."""
    start, hyphen, last = word.rpartition("-")
    if start and last:
        return start + hyphen + _noun(last, known)
    if word.endswith(_PLURAL_ONLY) and not word.endswith(("soldaten", "didaten", "mandaten")):
        return word
    word = word.replace("strasse", "straße")
    cuts = range(max(3, len(word) - _LONGEST_HEAD), len(word) - _SHORTEST_HEAD + 1)
    for cut in (0, *cuts):
        if listed := known.listed(word[cut:].capitalize()):
            # It may be a plural itself, or a rare word, as Wünsch for Wünschen is.
            if listed.lower() != word[cut:] and word.endswith("en") and "e" not in listed[-2:]:
                listed = known.listed(word[cut:-1].capitalize(), listed)
            # The dictionary keeps the spelling of before 1996, as in Einfluß.
            reformed = listed.replace("ß", "ss")
            if "ss" in word[cut:] or known.listed(reformed) == listed:
                listed = reformed
            return word[:cut] + listed.lower()
    return re.sub(r"(?<=ung|eit|aft|ion|tät)en$|(?<=in)nen$", "", word)


def _name(word: str, known: KnownWords) -> str:
    """Without the s of the genitive, which Paris and Thomas don't have."""
    if not word.endswith("s") or len(word) < 5:
        return word
    is_listed = known.listed(word.capitalize(), "").lower() == word[:-1]
    lead = known.commonness(word[:-1]) - known.commonness(word)
    return word[:-1] if lead >= (3 if is_listed else 8) and word[-2] != "s" else word


def _adjective(word: str, known: KnownWords) -> str:
    """A participle stays one: erneuerte becomes erneuert, and not erneuern."""
    listed, stem = known.listed(word, ""), _ENDING.sub("", word)
    if irregular := _IRREGULAR_ADJECTIVES.get(word) or _IRREGULAR_ADJECTIVES.get(stem):
        return irregular
    if word.endswith("er") and not listed and known.listed(word.capitalize()):
        return word  # Berliner
    is_verb = listed.endswith(("en", "rn", "ln")) and not word.startswith(listed + "e")
    if listed.islower() and not is_verb:
        return listed
    if known.listed(word + "em") or (listed == word and not known.listed(stem + "em")):
        return word  # offen
    if not listed and not _takes_endings(stem, known) and not known.listed(stem):
        return word
    positive = _DEGREE.sub("", stem).translate(_PLAIN)
    return positive if not is_verb and known.listed(positive + "em") == positive else stem


def _infinitive(word: str, known: KnownWords) -> str:
    listed = known.listed(word, word).lower()
    if listed.endswith("n"):
        return listed
    # The dictionary has some participles only as adjectives.
    stem = re.sub("e?t$|e$", "", word)
    for form in (stem + "en", stem + "n", re.sub("ge", "", stem, count=1) + "en"):
        if (verb := known.listed(form, "")).endswith("n"):
            return verb.lower()
    return listed


def strong_ending(noun: str, known: KnownWords) -> str:
    """An adjective's ending before this singular noun, where there is no article."""
    noun = noun.rpartition("-")[2]
    if told := _MOST_TELLING.search(noun):
        return str(told.lastgroup)
    # A feminine noun ends in e or a, or has a plural in en and no other form.
    forms = {end for end in ("e", "en", "es") if _noun(noun + end, known) == noun}
    return "e" if noun.endswith(("e", "a")) or (forms == {"en"} and noun[-2:] != "or") else "er"


class German(Language):
    code = "de"
    name = "German"
    snowball = "german"
    has_headings = True
    negators = _NEGATORS
    lemma_rules: ClassVar[LemmaRules] = {
        TAG["NOUN"]: _noun,
        TAG["PROPN"]: _name,
        TAG["ADJ"]: _adjective,
        TAG["VERB"]: _infinitive,
        TAG["AUX"]: _infinitive,
    }

    def heading(self, spellings: list[list[str]], is_name: bool) -> list[str]:
        """Adjectives and their noun, in the nominative and without an article."""
        known = resources.known_words(self.code)
        singulars = [words for words in spellings if not _is_plural(words, known)]
        *adjectives, noun = (singulars or spellings)[0]
        if not all(_is_adjective(word, is_name, known) for word in adjectives):
            return [*adjectives, _name(noun, known)]
        base = _noun(noun, known)
        if not singulars:
            noun, ending = _without_dative(noun, base, known), "e"
        elif any(words[-1] == base and words[-2].endswith("es") for words in singulars):
            noun, ending = base, "es"
        else:
            noun, ending = base, strong_ending(base, known)
        inflected = (
            word if _is_of_a_place(word, known) else _ENDING.sub(ending, word)
            for word in adjectives
        )
        return [*inflected, noun]


def _is_of_a_place(word: str, known: KnownWords) -> bool:
    """Berliner and Schweizer never change."""
    is_declined = word.endswith(_DECLINED) or known.commonness(word[:-1] + "n") > 0
    return word.endswith("er") and not is_declined and not known.listed(word[:-1] + "m")


def _is_adjective(word: str, in_name: bool, known: KnownWords) -> bool:
    """Whether it is an inflected one, and no first name such as Peter or Anne."""
    if not _ENDING.search(word):
        return word == "nicht"
    stem = _ENDING.sub("", word)
    return (
        not in_name
        or (len(stem) > 3 and _takes_endings(stem, known))
        or stem in ("neu", "rot", "alt")
    )


def _takes_endings(stem: str, known: KnownWords) -> bool:
    is_derived = stem.endswith(
        ("isch", "lich", "ig", "iv", "al", "bar", "ell", "är", "os", "t", "end")
    )
    return is_derived or bool(known.listed(stem + "em") or known.commonness(stem + "em"))


def _is_plural(words: list[str], known: KnownWords) -> bool:
    *_, before, noun = words
    base = _noun(noun, known)
    is_genitive = noun in (base + "s", base + "es") and not before.endswith("e")
    return noun.endswith(_PLURAL_ONLY) or (noun != base and not is_genitive)


def _without_dative(plural: str, base: str, known: KnownWords) -> str:
    """Kindern and Systemen lose their n, but not Staaten or Regeln."""
    shorter = plural[:-1]
    if not plural.endswith("n") or plural.endswith(_PLURAL_ONLY) or _noun(shorter, known) != base:
        return plural
    if shorter == base:
        is_strong = base.endswith(("er", "el")) and strong_ending(base, known) != "e"
        return shorter if is_strong else plural
    return shorter if known.commonness(shorter) + 7 >= known.commonness(plural) else plural
