"""Any other language with spaces, known by its commonest words. It has no tagger."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from semnet.messages import say, translatable
from semnet.text import strings
from semnet.text.folding import lower_all
from semnet.text.languages import resources
from semnet.text.languages.base import Cut, Dictionary, Language, can_be_term, cut_by, word_pairs
from semnet.text.scripts import scripts
from semnet.text.tagger.features import TITLE, find_types, letterless_tags
from semnet.text.tagger.model import MODELS
from semnet.text.tokens import TAG

# The commonest words of some forty languages, which `tools/common_words.py` takes from wordfreq.
PATH = MODELS / "common_words.npz"
FLOOR = 30
"""Ten times the Zipf value, here once in a million words, at which commonness starts."""
_LISTED_AS = {"nb": "no", "nn": "no", "bs": "hr", "sr": "hr"}


@dataclass(frozen=True)
class CommonWords:
    codes: list[str]
    scripts: NDArray[np.uint8]
    words: pa.StringArray
    commonness: NDArray[np.uint8]
    """By word and language: ten more for a word that is ten times as frequent."""
    commonest: NDArray[np.int16]
    """By language and rank: an index in `words`."""

    def column(self, code: str) -> int | None:
        code = _LISTED_AS.get(code, code)
        return self.codes.index(code) if code in self.codes else None

    def of(self, code: str) -> list[str]:
        """A language's words, commonest first."""
        column = self.column(code)
        return (
            [] if column is None else strings.take(self.words, self.commonest[column]).to_pylist()
        )


@cache
def common_words() -> CommonWords:
    with np.load(PATH, allow_pickle=False) as table:
        words, commonest = strings.strings(table["words"].tolist()), table["commonest"]
        script = scripts(strings.take(words, commonest[:, 0]))
        return CommonWords(table["codes"].tolist(), script, words, table["commonness"], commonest)


# A stop list is a language's commonest words. It can be longer where the content
# words among them have been picked out (model-labelled).
_SHORT_LIST, _LONG_LIST = 70, 170
_COMMON_CONTENT = {
    "ar": """الله اليوم محمد يوم عام الناس العالم العام عدد عبد المتحدة العربية السعودية العمل الوقت
    الحياة مدينة مصر شخص عمل رئيس موقع الرئيس سنة مجموعة كبير أفضل الدولة الدين""",
    "ca": """anys any estat dia fet gran persones part gent lloc temps catalunya barcelona manera
    món govern ciutat millor vida nou país passat casa nova sant història poder dies dones grup bona
    forma partit""",
    "el": """χρόνια ζωή παιδιά ελλάδα νέα μέρος μέρα ώρα θέση σπίτι μεγάλη τέλος ομάδα στιγμή
    καλό καλή""",
    "hi": """भारत सरकार नाम दिन देश लोग लोगों समय काम घर मोदी साल प्रदेश जीवन दिल्ली दिल भारतीय भाई
    सिंह जय दुनिया""",
    "it": """anni anno tempo vita lavoro modo casa persone italia giorno mondo grande caso città
    nuovo fine storia stato parte primo""",
    "nl": """jaar mensen goed nieuwe dag staat tijd leven grote man uur werk kinderen plaats""",
    "tr": """türk türkiye yıl gün insan insanlar istanbul iş dünya adam saat alan gece kadın kız
    kişi devlet zaman yeni büyük küçük eski uzun yüksek önemli özel gerçek genel""",
    "ur": """پاکستان اللہ ملک حکومت وقت نام خان لوگوں لوگ سال دنیا اسلام کام محمد دن افراد استعمال
    عوام علی آباد زندگی گھر پاکستانی پنجاب شریف نظر پولیس وزیر شخص پارٹی""",
}

_NAMES = word_pairs(
    """af>Afrikaans ar>Arabic az>Azerbaijani be>Belarusian bg>Bulgarian bn>Bengali
    bs>Bosnian ca>Catalan cs>Czech cy>Welsh da>Danish de>German el>Greek eo>Esperanto et>Estonian
    eu>Basque fi>Finnish fr>French ga>Irish gl>Galician he>Hebrew hi>Hindi hr>Croatian
    hu>Hungarian hy>Armenian id>Indonesian is>Icelandic it>Italian ja>Japanese ka>Georgian
    kk>Kazakh ko>Korean la>Latin lt>Lithuanian lv>Latvian mk>Macedonian ms>Malay nb>Norwegian
    nl>Dutch nn>Norwegian no>Norwegian pl>Polish pt>Portuguese ro>Romanian ru>Russian sk>Slovak
    sl>Slovenian sq>Albanian sr>Serbian sv>Swedish sw>Swahili ta>Tamil th>Thai tl>Tagalog
    tr>Turkish uk>Ukrainian ur>Urdu vi>Vietnamese am>Amharic bo>Tibetan dv>Dhivehi dz>Dzongkha
    gu>Gujarati km>Khmer kn>Kannada ku>Kurdish ky>Kyrgyz lo>Lao ml>Malayalam mn>Mongolian
    mr>Marathi my>Burmese ne>Nepali or>Odia pa>Punjabi ps>Pashto sa>Sanskrit si>Sinhala te>Telugu
    tg>Tajik tt>Tatar ug>Uyghur uz>Uzbek"""
)
_SNOWBALL = frozenset("ar da de fi fr hu it nb nl nn no pt ro ru sv".split())
_SIMPLEMMA_CODES = {"no": "nb", "bs": "hbs", "hr": "hbs", "sr": "hbs"}
# Words that lose their vowel and are written onto the next one, as in l'Europe.
ELIDED = {
    "fr": "l d j m n s t c qu jusqu lorsqu puisqu quoiqu",
    "it": """l d c m s t v n un all dall dell nell sull coll quell quest anch com cos dov senz tutt
    nessun ciascun""",
    "ca": "l d m n s t",
}
_NOUNS_HAVE_CAPITALS = ("de", "lb")


class OtherLanguage(Language):
    has_tagger = False
    content_description = translatable("all words")

    def __init__(self, code: str) -> None:
        self.code = code
        self.name = _NAMES.get(code, f"Language '{code}'")
        self.snowball = self.name.lower() if code in _SNOWBALL else None
        self._elided = ELIDED.get(code, "").split()
        if self._elided:
            self.cut_pattern = rf"(?i)(^|-)({'|'.join(self._elided)})['’ʼ]\pL"

    @property
    def note(self) -> str:
        return say(
            "{language} has no part-of-speech tagger, so words of every kind are kept; its stop "
            "list is made from its commonest words (see {--stopwords})."
            if self.stopwords
            else (
                "{language} has no part-of-speech tagger, so words of every kind are kept, and no "
                "stop list: give one with {--stopwords}."
            ),
            language=say(self.name),
        )

    @cached_property
    def stopwords(self) -> frozenset[str]:
        content = lower_all(_COMMON_CONTENT.get(self.code, "").split(), self.code)
        words = common_words().of(self.code)[: _LONG_LIST if content else _SHORT_LIST]
        elided = [f"{word}'" for word in self._elided]
        return frozenset([*lower_all(words, self.code), *elided]).difference(content)

    def cut(self, texts: list[str], dictionary: Dictionary) -> Cut:
        elided = re.compile(rf"(?i)(?:(?:{'|'.join(self._elided)})['’ʼ](?=[^\W\d]))|.+")
        return cut_by(elided, texts)

    @property
    def _dictionary(self) -> Mapping[str, str]:
        return resources.lemma_dictionary(_SIMPLEMMA_CODES.get(self.code, self.code))

    def tag(
        self, forms: pa.StringArray, ids: NDArray[np.int32], starts: NDArray[np.bool_]
    ) -> NDArray[np.uint8]:
        """Only capitals are judged, so that the name Paris is not taken for the plural of pari."""
        if not len(ids):
            return np.empty(0, np.uint8)
        types = find_types(forms, ids, starts)
        tags = letterless_tags(types.forms)
        capitalised = np.flatnonzero(strings.matches(types.forms, r"^\p{Lu}\p{Ll}"))
        words = strings.take(types.forms, capitalised)
        # A capital that opens a sentence or stands in a headline proves nothing.
        named = types.cases[capitalised] == TITLE
        named |= np.array([self._is_name(word) for word in words.to_pylist()], bool)
        named &= ~strings.among(pc.utf8_lower(words), self.stopwords)
        tags[capitalised[named]] = TAG["NOUN" if self.code in _NOUNS_HAVE_CAPITALS else "PROPN"]
        return tags[types.of_token]

    def _is_name(self, word: str) -> bool:
        """Whether the dictionary has it with a capital, or else English has it only as a name."""
        if word in self._dictionary:
            return True
        if self._dictionary.get(word.lower(), word.lower()) == word.lower() or not word.isascii():
            return False
        english = resources.known_words("en")
        return english.commonness(word.lower()) >= 40 and english.listed(word.lower(), word) == word

    def lemmas(self, words: list[str], tags: NDArray[np.uint8]) -> list[str]:
        from simplemma import Lemmatizer
        from simplemma.strategies import DefaultStrategy

        if not (listed := self._dictionary):
            return list(words)
        code = _SIMPLEMMA_CODES.get(self.code, self.code)
        strategy = DefaultStrategy(dictionary_factory=resources.dictionary_factory(code))
        lemmatize = Lemmatizer(lemmatization_strategy=strategy).lemmatize

        def lemma(word: str, tag: int) -> str:
            if tag == TAG["PROPN"]:
                return listed.get(word.capitalize(), word)
            if word.endswith("'") or not word:
                return word
            return lemmatize(word.capitalize() if tag == TAG["NOUN"] and is_german else word, code)

        is_german = code in _NOUNS_HAVE_CAPITALS
        return [found.lower() for found in map(lemma, words, tags.tolist())]

    def stems(self, words: list[str]) -> list[str]:
        if self.snowball:
            return super().stems(words)
        return self.lemmas(words, np.zeros(len(words), np.uint8))

    def content(self, words: pa.StringArray, tags: NDArray[np.uint8]) -> NDArray[np.bool_]:
        return can_be_term(words)


class QuotedLanguage(OtherLanguage):
    """A few sentences in a text of another language, which aren't worth loading a dictionary."""

    @cached_property
    def stopwords(self) -> frozenset[str]:
        is_written = (resources.STOP_LISTS / f"{self.code}.txt").exists()
        return resources.stop_list(self.code) if is_written else super().stopwords

    @property
    def _dictionary(self) -> Mapping[str, str]:
        return {}


class UncutLanguage(OtherLanguage):
    """A language whose words can't be found: semnet has no analyser, or its extra is missing."""

    def __init__(self, code: str, has_extra: bool = False) -> None:
        super().__init__(code)
        self._has_extra = has_extra

    @property
    def note(self) -> str:
        return say(
            "{language} was not cut into words, so its runs of letters count as terms. To cut it: "
            "{command}"
            if self._has_extra
            else "{language} was not cut into words, so its runs of letters count as terms. To cut "
            "it, put spaces between its words with another tool.",
            language=say(self.name),
            command=f'pip install "semnet-builder[{self.code}]"',
        )
