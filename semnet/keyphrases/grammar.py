"""The places that each word may take in a phrase, by the grammar of its language."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property, partial, reduce
from operator import or_

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from semnet.keyphrases.background import NOT_CHINESE, is_chinese
from semnet.terms import TermSettings
from semnet.terms.entries import Entries
from semnet.text import strings
from semnet.text.folding import fold
from semnet.text.languages import get_language
from semnet.text.tokens import NOTHING, PUNCTUATION, TAG, Booleans, Integers, Tokens

Roles = NDArray[np.uint8]
ALONE, FIRST, INSIDE, LAST, LINK, DOUBTFUL = (np.uint8(1 << bit) for bit in range(6))
ANYWHERE = ALONE | FIRST | INSIDE | LAST
OPENING_QUOTES, CLOSING_QUOTES = '“"‘《「『', '”"’》」』'

LINKING_WORDS = frozenset("of de del la los las el du des d' l' à en do da dos das".split())

# Bound forms that jieba cuts off, as in 稳定性, 有限元法 and 非线性.
_CHINESE_SUFFIXES = frozenset("性化法区体量值期制率度型式器学者论史观权力业品物剂素机网图场感比")
_CHINESE_PREFIXES = frozenset("非无单双微多超高低大小新半反亚自可不")
# After a noun these close it, as in 背景下, and open nothing.
_CHINESE_PLACES = frozenset("前后内外上下")
_PERSIAN_LIGHT_VERBS = (
    "^(ن?می.?|[نب])?(کرد|[کك]ن|شد|شو|داد|ده|یافت|یاب|گرفت|گیر|نمود|نمای|گردید|گرد|ساخت|ساز|زد|زن)"
)
# Titles are stop words, but Mr Samsa is not Mrs Samsa.
_ENGLISH_TITLES = frozenset(["mr", "mrs", "ms", "dr"])
_SPANISH_TITLES = frozenset(["don", "doña", "fray", "sor"])
_MONTHS = frozenset(
    """january february march april may june july august september october november december jan feb
    apr aug sept oct nov dec enero febrero marzo abril mayo junio julio agosto septiembre octubre
    noviembre diciembre janvier février mars avril mai juin juillet août septembre octobre novembre
    décembre janeiro fevereiro março maio junho julho setembro outubro novembro dezembro januar
    februar märz juni juli oktober dezember""".split()
)
_RUSSIAN_GENITIVE = "(?i)([^оеуюм]|ого|его|[^аяое]м)$"


@dataclass(frozen=True)
class Text:
    """What the rules may ask about the tokens of a batch."""

    tokens: Tokens
    settings: TermSettings

    @cached_property
    def glued(self) -> Booleans:
        """Only a slash or a hyphen parts this token from the one before, as in TCP/IP."""
        tokens, found = self.tokens, np.zeros(len(self.tokens), bool)
        marked = np.flatnonzero(tokens.boundary[1:] == PUNCTUATION) + 1
        before = np.frombuffer(tokens.text, np.uint8).take(tokens.start.take(marked) - 1)
        marked = marked[(before == ord("/")) | (before == ord("-"))]
        found[marked] = tokens.end(marked - 1) + 1 == tokens.start.take(marked)
        return found

    @cached_property
    def breaks(self) -> Booleans:
        """No phrase runs on into this token."""
        tokens = self.tokens
        found = (tokens.boundary > NOTHING) & ~self.glued
        found[1:] &= ~(self.english_titles[:-1] & (tokens.boundary[1:] == PUNCTUATION))
        return found

    @cached_property
    def _marks(self) -> tuple[Integers, Integers]:
        """The character before each token that follows punctuation, and that after the one before.

        Both are UTF-8 read as a number. A space next to the token is passed over.
        """
        tokens, text = self.tokens, np.frombuffer(self.tokens.text + b"\n" * 4, np.uint8)
        before, after = np.zeros((2, len(tokens)), np.int32)
        parted = np.append(tokens.boundary > NOTHING, True)
        places = np.flatnonzero(parted[:-1])
        at = tokens.start.take(places) - 1
        at -= text.take(at) == ord(" ")
        before[places] = _character(text, at - 2 * (text.take(at) > 127))
        places = np.flatnonzero(parted[1:])
        at = tokens.end(places)
        after[places] = _character(text, at + (text.take(at) == ord(" ")))
        return before, after

    def after_mark(self, marks: str) -> Booleans:
        return _is_one_of(self._marks[0], marks)

    def before_mark(self, marks: str) -> Booleans:
        return _is_one_of(self._marks[1], marks)

    @cached_property
    def lower(self) -> pa.StringArray:
        return pc.utf8_lower(self.tokens.forms)

    @cached_property
    def han(self) -> Booleans:
        documents = self.tokens.documents
        possible = np.repeat(~np.isin(documents.languages, NOT_CHINESE), np.diff(documents.starts))
        return possible & is_chinese(self.tokens.terms).take(self.tokens.term)

    def tagged(self, *names: str) -> Booleans:
        return reduce(or_, (self.tokens.tag == TAG[name] for name in names))

    def among(self, words: frozenset[str] | set[str]) -> Booleans:
        """The tokens that are written as one of the words, or have it as their term."""
        return self.spelled(words) | strings.among(self.tokens.terms, words).take(self.tokens.term)

    def spelled(self, words: frozenset[str] | set[str]) -> Booleans:
        return strings.among(self.lower, words).take(self.tokens.form)

    @cached_property
    def english_titles(self) -> Booleans:
        return self.spelled(_ENGLISH_TITLES)

    def written(self, pattern: str, among: Booleans | None = None) -> Booleans:
        if among is None:
            return strings.matches(self.tokens.forms, pattern).take(self.tokens.form)
        found = among.copy()
        found[among] = strings.matches(
            strings.take(self.tokens.forms, self.tokens.form[among]), pattern
        )
        return found

    @cached_property
    def acronyms(self) -> Booleans:
        return self.written(r"\p{Lu}.*\p{Lu}")

    @cached_property
    def dates(self) -> Booleans:
        """The names of months that have a number beside them, or beyond a "de" or an "of"."""
        month = self.spelled(_MONTHS)
        if not month.any():
            return month
        number, link = self.written(r"^\d"), self.spelled({"de", "of"})
        following = self.before(number | link & self.before(number))
        return month & (following | self.after(number | link & self.after(number)))

    def ending(self, suffix: str) -> Booleans:
        return strings.booleans(pc.ends_with(self.lower, suffix)).take(self.tokens.form)

    def after(self, marked: Booleans) -> Booleans:
        return np.append(False, marked[:-1]) & ~self.breaks

    def before(self, marked: Booleans) -> Booleans:
        return np.append((marked & ~self.breaks)[1:], False)

    @property
    def is_restricted(self) -> bool:
        """The user has named the parts of speech, or the terms, that count."""
        options = self.settings.options
        return options.fixed_vocabulary or not {"content", "all"} & set(options.pos)

    @cached_property
    def borrowable(self) -> Booleans:
        """Words that a phrase may hold though they aren't kept: the user has not ruled them out."""
        tokens, settings = self.tokens, self.settings
        if self.is_restricted:
            return tokens.kept
        free = ~self.among(settings.stopwords) if settings.stopwords else np.ones_like(tokens.kept)
        if settings.entries:
            lower = fold(tokens.forms, *settings.main.spellings)[1]
            free &= Entries(settings.entries).apply(replace(tokens, kept=free), lower, lower).kept
        return free | tokens.kept


def _character(text: NDArray[np.uint8], at: Integers) -> Integers:
    """Punctuation takes one byte or three."""
    first, second, third = (text.take(at + step).astype(np.int32) for step in range(3))
    return np.where(first > 127, first << 16 | second << 8 | third, first)


def _is_one_of(characters: Integers, marks: str) -> Booleans:
    return np.any([characters == int.from_bytes(mark.encode(), "big") for mark in marks], axis=0)


def roles(text: Text, language: str) -> Roles:
    """Doubtful words are admitted too, and marked so. It is for the scorer to tell them apart."""
    tagged = text.settings.tagged and language in _GRAMMARS and get_language(language).has_tagger
    found = _GRAMMARS[language](text) if tagged else _without_tags(text, language)
    if text.is_restricted:
        return found | text.tokens.kept * ALONE
    # As in "Industry 4.0", "IEEE 802.15.4" and "type 2 diabetes".
    numeral = text.borrowable & ~text.tokens.kept & text.after(found & ALONE > 0)
    numeral &= text.written(r"^\d")
    found |= text.written(r"^\d+(\.\d+)+$", numeral) * (INSIDE | LAST)
    return found | text.written(r"^\d$", numeral) * INSIDE


def _with_doubtful(sure: Roles, doubtful: Roles) -> Roles:
    return sure | doubtful | ((sure == 0) & (doubtful > 0)) * DOUBTFUL


def _english(text: Text) -> Roles:
    kept, stopped = text.tokens.kept, text.among(get_language("en").stopwords)
    noun, adjective = kept & text.tagged("NOUN", "PROPN"), kept & text.tagged("ADJ")
    verb = text.tagged("VERB") & text.borrowable & ~stopped
    gerund, participle = verb & text.ending("ing"), verb & text.ending("ed")
    # "A distributed system" is a phrase, and "they distributed leaflets" is not.
    attributive = text.after(text.tagged("DET", "ADJ")) & (gerund | participle)
    attributive |= participle & (text.after(text.tagged("ADP", "VERB")) | text.breaks)
    found = noun * ANYWHERE | (adjective | attributive) * (FIRST | INSIDE)
    found |= (text.english_titles & text.borrowable) * FIRST
    doubtful = (gerund | participle) * (FIRST | INSIDE) | gerund * (LAST | ALONE)
    free = text.borrowable & ~stopped
    # As in "partially observable process", "Haskell 98" and "I/O throughput".
    adverb = free & text.tagged("ADV") & text.before(adjective | participle | gerund)
    symbol = free & ~kept & text.tagged("NOUN", "PROPN", "NUM", "X", "SYM")
    doubtful |= (adverb | symbol & ~text.tagged("NUM")) * (FIRST | INSIDE)
    # As in "left ventricle" and "hidden layer", whose participles are irregular.
    between = text.before(noun | adjective) & ~text.after(text.tagged("PRON", "AUX") | noun)
    doubtful |= text.written("(en|wn|ft|lt|nt|ght|und)$", verb & between) * (FIRST | INSIDE)
    doubtful |= (symbol & text.after(text.tagged("PROPN"))) * (INSIDE | LAST)
    doubtful |= (text.borrowable & ~kept & text.before(text.glued)) * (FIRST | INSIDE)
    link = text.spelled({"of"}) & text.borrowable & text.after(noun)
    return np.where(link, INSIDE | LINK, _with_doubtful(found, doubtful))


def _romance(
    text: Text, links: str, articles: str = "", titles: frozenset[str] = frozenset()
) -> Roles:
    """A noun with its adjectives, and with at most one of the words for "of"."""
    kept = text.tokens.kept
    noun, adjective = kept & text.tagged("NOUN", "PROPN"), kept & text.tagged("ADJ")
    adjective &= ~text.written(" .* ", adjective)  # It has taken in a clause's "no es".
    following = adjective & text.after(noun | adjective)
    link = text.spelled({*links.split()}) & text.borrowable & text.after(noun | following)
    article = text.spelled({*articles.split()}) & text.borrowable & text.after(link)
    found = noun * ANYWHERE | following * (INSIDE | LAST)
    found |= (adjective & ~following) * (FIRST | INSIDE)
    found |= (text.spelled(titles) & text.borrowable) * FIRST
    return np.where(link, INSIDE | LINK, np.where(article, INSIDE, found))


def _french(text: Text) -> Roles:
    found = _romance(text, links="de du des d' d’", articles="la l' l’")
    # As in "mise en œuvre" and "prise en charge".
    opens = text.among({"mise", "prise"}) & (found & FIRST > 0)
    link = text.spelled({"à", "en"}) & text.borrowable & text.after(opens)
    return np.where(link, INSIDE | LINK, found)


def _german(text: Text) -> Roles:
    """Inflected adjectives and a noun, or a name. Nouns that belong together are one word."""
    kept = text.tokens.kept
    noun, name = kept & text.tagged("NOUN"), kept & text.tagged("PROPN")
    adjective = text.written("(?i)e[mnrs]?$", kept & text.tagged("ADJ"))
    closes = noun & text.after(adjective) | name & text.after(adjective | name)
    opens = name & text.before(name) | adjective
    return (noun | name) * ALONE | opens * (FIRST | INSIDE) | closes * LAST


def _russian(text: Text) -> Roles:
    """Adjectives and a noun, which others may follow in the genitive; or a name."""
    kept, tokens = text.tokens.kept, text.tokens
    noun, name = kept & text.tagged("NOUN"), kept & text.tagged("PROPN", "X")
    adjective = text.written("(?i)([ыиое][йехм]|ми|го|му|[ая]я|[ую]ю)$", kept & text.tagged("ADJ"))
    inflected = noun | name
    places = np.flatnonzero(inflected)
    written = pc.replace_substring(strings.take(text.lower, tokens.form[places]), "ё", "е")
    inflected[places] = ~strings.equal(written, strings.take(tokens.terms, tokens.term[places]))
    inflected |= noun & text.ending("ых")
    genitive = text.written(_RUSSIAN_GENITIVE, inflected) & ~text.written(
        "(?i)[ая](ми|х)$", inflected
    )
    # The name in "президента Путина" only shares the noun's case, unlike "президента России".
    genitive &= noun | ~text.after(genitive) | text.ending("ии")
    genitive |= name & text.acronyms
    follows = text.after(adjective) | genitive & text.after(noun) | name & text.after(name)
    inner = adjective & (
        ~text.after(noun | name) | text.written("(?i)(го|[ое]й|[ыи]х)$", adjective)
    )
    found = (noun | name) * (ALONE | FIRST) | ((noun | name) & follows) * (INSIDE | LAST)
    return found | adjective * FIRST | (inner & ~text.after(name)) * INSIDE


def _persian(text: Text) -> Roles:
    """The ezafe that ties a noun to what follows is not written, so any run may be a chain."""
    kept = text.tokens.kept
    light = text.tagged("VERB", "AUX") & text.written(_PERSIAN_LIGHT_VERBS)
    # The noun of a compound verb belongs to the verb, unless it is a name.
    kept = kept & ~(text.before(light) & ~text.tagged("PROPN"))
    noun, adjective = kept & text.tagged("NOUN", "PROPN"), kept & text.tagged("ADJ")
    tied = text.ending("های") & text.before(noun | adjective)
    return np.where(tied, FIRST | INSIDE, ANYWHERE) * noun | adjective * (INSIDE | LAST)


def _chinese(text: Text) -> Roles:
    """jieba gives a word one tag wherever it stands, so tags rule out little."""
    kept, stopped = text.tokens.kept, text.among(get_language("zh").stopwords)
    content = kept & ~text.tagged("PART", "ADP", "CCONJ", "PRON", "DET", "AUX", "ADV", "NUM")
    sizes = strings.integers(pc.utf8_length(text.tokens.terms)).take(text.tokens.term)
    found = content * (FIRST | INSIDE | LAST) | (content & (sizes > 1)) * ALONE
    found |= (text.among(_CHINESE_SUFFIXES) & text.borrowable) * (INSIDE | LAST)
    found |= (text.among(_CHINESE_PREFIXES) & text.borrowable) * (FIRST | INSIDE)
    place = (
        text.among(_CHINESE_PLACES) & text.borrowable & ~text.after(text.tagged("NOUN", "PROPN"))
    )
    found |= place * (FIRST | INSIDE)
    free = text.borrowable & ~stopped
    worded = free & (text.han | ~text.tagged("NUM", "X", "SYM"))
    alone = worded & (sizes > 1) & ~text.tagged("NUM", "PRON", "CCONJ", "ADP")
    return _with_doubtful(found, free * (FIRST | INSIDE) | worded * LAST | alone * ALONE)


def _noun_runs(text: Text) -> Roles:
    return (text.tokens.kept & text.tagged("NOUN", "PROPN")) * ANYWHERE


def _without_tags(text: Text, language: str) -> Roles:
    """Runs of words between stop words."""
    terms = text.tokens.terms
    worded = strings.matches(terms, r"\pL.|.\pL").take(text.tokens.term)
    return (text.tokens.kept & worded & ~text.among(get_language(language).stopwords)) * ANYWHERE


_GRAMMARS: dict[str, Callable[[Text], Roles]] = {
    "en": _english,
    "es": partial(_romance, links="de del", articles="la los las", titles=_SPANISH_TITLES),
    "fr": _french,
    "pt": partial(_romance, links="de do da dos das"),
    "de": _german,
    "ru": _russian,
    "fa": _persian,
    "zh": _chinese,
    "ja": _noun_runs,
    "ko": _noun_runs,
}
