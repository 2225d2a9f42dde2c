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
from typing import Any, Protocol, Self, TypeVar

from semnet.errors import SemnetError

T = TypeVar("T")
OptionWording = Callable[[str, str], str]
"""From an option's name, such as "min_count", and a value or "", to the words for them."""


class Glossary(Protocol):
    """The terms of a reader who has no command line, in place of options, files and codes."""

    def key(self, key: str) -> str:
        """The same, or one that says it to this reader."""

    def text(self, text: str) -> str:
        """From a key's translation, before its places are filled."""

    def option(self, name: str, value: str) -> str: ...

    def value(self, place: str, value: Any) -> Any: ...


LANGUAGES = ("en", "zh")
_LANGUAGE: ContextVar[str] = ContextVar("language")
_OPTION_WORDING: ContextVar[OptionWording] = ContextVar("option wording")
_GLOSSARY: ContextVar[Glossary | None] = ContextVar("glossary", default=None)
_NODE_NOUN: ContextVar[str] = ContextVar("node noun", default="")
_IN_CHINESE = {"term": "词语|(?<!整)词(?![表对频性])", "theme": "主题"}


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


def with_glossary(glossary: Glossary | None) -> AbstractContextManager[None]:
    """It goes before `naming_options`, so it also holds for a report that is made in the block."""
    return _setting(_GLOSSARY, glossary)


def calling_nodes(noun: str) -> AbstractContextManager[None]:
    """In the block, a "term" is this noun, such as "author", and a "theme" is a "cluster"."""
    return _setting(_NODE_NOUN, noun)


def _with_node_noun(key: str, text: str) -> str:
    """`text` is the key's translation."""
    if not (noun := _NODE_NOUN.get()):
        return text
    return _replaced(key, _replaced(key, text, "term", noun), "theme", translatable("cluster"))


def _replaced(key: str, text: str, old: str, new: str) -> str:
    """Places and commands stay as they are."""
    pattern = re.compile(rf"(?i)\{{[^{{}}]*\}}|`[^`]*`|\b(a )?({old})(s?)\b|({_IN_CHINESE[old]})")

    def replacement(found: re.Match[str]) -> str:
        article, word, plural, chinese = found.groups()
        if not word:
            return _translations(language()).gettext(new) if chinese else found[0]
        noun = _plural(new) if plural else new
        opening = article[0] + ("n " if new[0] in "aeiou" else " ") if article else ""
        return opening + (noun.capitalize() if word.istitle() else noun)

    return pattern.sub(replacement, text) if any(it[2] for it in pattern.finditer(key)) else text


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
        glossary = _GLOSSARY.get()
        key = glossary.key(key) if glossary else key
        text = _with_node_noun(key, _translations(language()).gettext(key)) if key else ""
        return _Filler().vformat(glossary.text(text) if glossary else text, (), values)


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
        glossary = _GLOSSARY.get()
        return (glossary.option if glossary else _OPTION_WORDING.get(as_argument))(name, value)


class _Filler(Formatter):
    def get_value(self, key: int | str, args: Sequence[Any], values: Mapping[str, Any]) -> Any:
        if str(key).startswith("--"):
            return _OptionName(key)
        glossary, value = _GLOSSARY.get(), reworded(values[str(key)])
        return glossary.value(str(key), value) if glossary else value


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
    with in_language("en"), naming_options(as_flag), with_glossary(None):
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
    listed = list(items)
    if _NODE_NOUN.get() and any("," in item for item in listed):  # as in "Zahavi, Dan"
        return semicolons(listed)
    return _Series(translatable("{one}, {next}"), {"items": listed})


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
