"""What differs between languages: cuts, stop words, parts of speech, lemmas and stems."""

from functools import lru_cache
from importlib.util import find_spec

from semnet.text.languages.base import Language
from semnet.text.languages.chinese import Chinese
from semnet.text.languages.english import English
from semnet.text.languages.french import French
from semnet.text.languages.german import German
from semnet.text.languages.japanese import Japanese
from semnet.text.languages.korean import Korean
from semnet.text.languages.other import OtherLanguage, QuotedLanguage, UncutLanguage
from semnet.text.languages.persian import Persian
from semnet.text.languages.portuguese import Portuguese
from semnet.text.languages.russian import Russian
from semnet.text.languages.spanish import Spanish

__all__ = ["WITH_EXTRAS", "WITH_HEADINGS", "Language", "get_language", "when_quoted"]

_OWN_TAGGER = (English, Spanish, Persian, French, German, Portuguese, Russian)
_LANGUAGES = {language.code: language for language in (*_OWN_TAGGER, Chinese, Japanese, Korean)}
WITH_HEADINGS = tuple(code for code, language in _LANGUAGES.items() if language.has_headings)
WITH_EXTRAS = tuple(code for code, language in _LANGUAGES.items() if language.extra_modules)
_WITHOUT_SPACES = ("th", "lo", "km", "my", "bo", "dz")
_QUOTED = "-quoted"


@lru_cache(maxsize=256)
def get_language(code: str) -> Language:
    """The language with this ISO 639-1 code. Its models and dictionaries load on first use."""
    if code.endswith(_QUOTED):
        return QuotedLanguage(code.removesuffix(_QUOTED))
    if code not in _LANGUAGES:
        return UncutLanguage(code) if code in _WITHOUT_SPACES else OtherLanguage(code)
    language = _LANGUAGES[code]
    installed = all(map(find_spec, language.extra_modules))
    return language() if installed else UncutLanguage(code, has_extra=True)


def when_quoted(code: str) -> str:
    """The code for a language's few sentences in a text of another."""
    is_costly = code in WITH_HEADINGS or type(get_language(code)) is OtherLanguage
    return code + _QUOTED if is_costly else code
