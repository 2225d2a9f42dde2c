"""All that semnet says: notes, errors, captions, the methods paragraph and the workbench's page.

A message is a key and its values. The key is the English sentence, as gettext has it, and `zh.po`
is the Chinese catalogue. An option in a key is a placeholder, which each front end words its way:

>>> note = say("Try {--window:{size}}, or {--phrases:False}.", size=3)
>>> note
'Try window=3, or phrases=False.'
>>> with naming_options(as_flag):
...     reworded(note)
'Try --window 3, or --no-phrases.'
"""

import gettext
import io
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from functools import cache
from importlib.resources import files
from string import Formatter
from typing import Any, Self, TypeVar

from semnet.errors import SemnetError

T = TypeVar("T")
OptionWording = Callable[[str, str], str]
"""From an option's name, such as "min_count", and a value or "", to the words for them."""

LANGUAGES = ("en", "zh")
_LANGUAGE: ContextVar[str] = ContextVar("language")
_OPTION_WORDING: ContextVar[OptionWording] = ContextVar("option wording")
_NODE_NOUN: ContextVar[str] = ContextVar("node noun", default="")
_PLACE_OR_TERM = re.compile(r"\{[^{}]*\}|`[^`]*`|\b([Aa] )?([Tt]erm)(s?)\b|(词语|词(?![表对频性]))")


@contextmanager
def _setting(variable: ContextVar[T], value: T) -> Iterator[None]:
    token = variable.set(value)
    try:
        yield
    finally:
        variable.reset(token)


def in_language(code: str) -> AbstractContextManager[None]:
    return _setting(_LANGUAGE, code)


def language(otherwise: str = "en") -> str:
    """That of the innermost `in_language` block."""
    return _LANGUAGE.get(otherwise)


def naming_options(wording: OptionWording) -> AbstractContextManager[None]:
    """Outside any such block, options are worded as Python's arguments."""
    return _setting(_OPTION_WORDING, wording)


def calling_nodes(noun: str) -> AbstractContextManager[None]:
    """In the block, messages have this noun, such as "author", in place of "term"."""
    return _setting(_NODE_NOUN, noun)


def _with_node_noun(key: str, text: str) -> str:
    """`text` is the key's translation."""
    noun = _NODE_NOUN.get()
    if not noun or not any(found[2] for found in _PLACE_OR_TERM.finditer(key)):
        return text

    def replacement(found: re.Match[str]) -> str:
        article, term, plural, chinese = found.groups()
        if not term:
            return _translations(language()).gettext(noun) if chinese else found[0]
        word = _plural(noun) if plural else noun
        opening = article[0] + ("n " if noun[0] in "aeiou" else " ") if article else ""
        return opening + (word.capitalize() if term.istitle() else word)

    return _PLACE_OR_TERM.sub(replacement, text)


def _plural(noun: str) -> str:
    return re.sub(r"(?<![aeou])y$", "ie", noun) + "s"


def as_flag(name: str, value: str = "") -> str:
    """An option as the command line has it."""
    words = ("no-" if value == "False" else "") + name.rstrip("_").replace("_", "-")
    flag = {"n": "-n", "output": "-o", "inputs": "--input"}.get(name, f"--{words}")
    return flag if value in ("", "True", "False") else f"{flag} {value}"


def as_argument(name: str, value: str = "") -> str:
    """An option as Python has it."""
    is_literal = re.fullmatch(r'|True|False|-?\d+(\.\d+)?|".*"', value, re.DOTALL)
    return f"{name}={value}" if is_literal else f'{name}="{value}"'


class Message(str):
    """Its text is in the wording of the moment when it was made, and `reworded` gives another."""

    key: str
    values: Mapping[str, Any]

    def __new__(cls, key: str, values: Mapping[str, Any]) -> Self:
        message = super().__new__(cls, cls._text(key, values))
        message.key, message.values = key, values
        return message

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.key, self.values)

    @staticmethod
    def _text(key: str, values: Mapping[str, Any]) -> str:
        text = _with_node_noun(key, _translations(language()).gettext(key)) if key else ""
        return _Filler().vformat(text, (), values)


class _Amount(Message):
    @staticmethod
    def _text(key: str, values: Mapping[str, Any]) -> str:
        count = values["count"]
        text = _translations(language()).ngettext(key, values["plural"], count)
        return _with_node_noun(key, text).format(count=count)


class _Plural(Message):
    @staticmethod
    def _text(key: str, values: Mapping[str, Any]) -> str:
        return _plural(say(key)) if language() == "en" else say(key)


class _Series(Message):
    """Its key joins two items, as "{one}, {next}" does."""

    @staticmethod
    def _text(key: str, values: Mapping[str, Any]) -> str:
        return say(key, one="", next="").join(map(reworded, values["items"]))


class _LanguageName(Message):
    @staticmethod
    def _text(key: str, values: Mapping[str, Any]) -> str:
        if language() == "en":
            return key
        from babel import Locale

        return str(Locale(language()).languages.get(values["code"], key))


class _OptionName(str):
    def __format__(self, value: str) -> str:
        name = "with_" if self == "--with" else self[2:].replace("-", "_")
        return _OPTION_WORDING.get(as_argument)(name, value)


class _Filler(Formatter):
    def get_value(self, key: int | str, args: Sequence[Any], values: Mapping[str, Any]) -> Any:
        return _OptionName(key) if str(key).startswith("--") else reworded(values[str(key)])


def say(key: str, /, **values: Any) -> str:
    """A whole phrase. `{name}` is a value, and `{--name}` or `{--name:value}` an option."""
    return Message(key, values)


def reworded(text: Any) -> Any:
    """A message, or an error's, in the present wording. Users' text stays as it is."""
    if isinstance(text, SemnetError):
        text = text.args[0]
    return type(text)(text.key, text.values) if isinstance(text, Message) else text


def as_stored(text: Any) -> str:
    """For a table's cell, which must depend neither on the language nor on who asked."""
    with in_language("en"), naming_options(as_flag):
        return str(reworded(text))


def translatable(keys: T) -> T:
    """Marks a key, or a table of them, that reaches `say` only in another module."""
    return keys


def countable(nouns: T) -> T:
    """Marks a noun, or a table of them, that reaches `amount` or `several` in another module."""
    return nouns


def option(name: str, value: object = "") -> str:
    """For a message in which the option itself varies."""
    return say("{--" + name.rstrip("_").replace("_", "-") + ":{value}}", value=str(value))


def amount(count: int, noun: str, plural: str = "") -> str:
    """Such as "469 records"."""
    values = {"count": int(count), "plural": "{count:,} " + (plural or _plural(noun))}
    return _Amount("{count:,} " + noun, values)


def several(noun: str) -> str:
    """The plural by itself."""
    return _Plural(noun, {})


def named_language(code: str, english: str) -> str:
    return _LanguageName(english, {"code": code})


def commas(items: Iterable[str]) -> str:
    return _Series(translatable("{one}, {next}"), {"items": list(items)})


def semicolons(items: Iterable[str]) -> str:
    return _Series(translatable("{one}; {next}"), {"items": list(items)})


def alternatives(items: Iterable[str]) -> str:
    return _Series(translatable("{one} or {next}"), {"items": list(items)})


def sentences(items: Iterable[str]) -> str:
    return _Series(translatable("{one} {next}"), {"items": list(filter(None, items))})


def listing(items: Sequence[str]) -> str:
    """Items as in a sentence: a, b and c."""
    if len(items) < 2:
        return commas(items)
    return say("{others} and {last}", others=commas(items[:-1]), last=items[-1])


def abridged(items: Sequence[str], most: int, join: Callable[[Iterable[str]], str] = commas) -> str:
    """The first items, and how many more there are."""
    if len(items) <= most:
        return join(items)
    return say("{first} and {more:,} more", first=join(items[:most]), more=len(items) - most)


def with_aside(text: str, aside: str) -> str:
    return say("{text} ({aside})", text=text, aside=aside)


def for_scripts(folder: str) -> dict[str, str]:
    """The translations that the JavaScript under this folder of the package uses, by key."""
    found, is_english = {}, language() == "en"
    if is_english and not _NODE_NOUN.get():
        return {}
    for message in _catalogue("zh" if is_english else language()):
        if any(name.startswith(folder) and name.endswith(".js") for name, _ in message.locations):
            key = message.id[0] if message.pluralizable else message.id
            text = message.string[0] if message.pluralizable else message.string
            text = _with_node_noun(key, key if is_english else text)
            # A script takes a translated amount to have no plural.
            if not is_english or (text != key and not message.pluralizable):
                found[key] = text
    return found


@cache
def _catalogue(code: str) -> Any:
    from babel.messages.pofile import read_po

    with (files(__name__) / f"{code}.po").open("rb") as file:
        return read_po(file)


@cache
def _translations(code: str) -> gettext.NullTranslations:
    if code == "en":
        return gettext.NullTranslations()
    from babel.messages.mofile import write_mo

    write_mo(compiled := io.BytesIO(), _catalogue(code))
    return gettext.GNUTranslations(io.BytesIO(compiled.getvalue()))
