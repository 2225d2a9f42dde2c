"""Our own sentences in the language that the user asked for.

The English stays in the code, as whole sentences with named places. `zh.toml` has the Chinese of
each, and a test fails if one is missing:

    with in_language("zh"):
        say("Read {records}.", records=amount(469, "record"))
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from importlib.resources import files
from typing import Any

from semnet.errors import SemnetError
from semnet.plurals import counted

LANGUAGES = ("en", "zh")
_CHOSEN: ContextVar[str] = ContextVar("wording")


@contextmanager
def in_language(code: str) -> Iterator[None]:
    token = _CHOSEN.set(code)
    try:
        yield
    finally:
        _CHOSEN.reset(token)


def language(otherwise: str = "en") -> str:
    """That of the innermost `in_language` block."""
    return _CHOSEN.get(otherwise)


@cache
def catalogue(code: str) -> dict[str, dict[str, str]]:
    """By section. English has no catalogue."""
    if code == "en":
        return {}
    import tomllib

    sections: dict[str, dict[str, str]] = {}
    for file in sorted(files(__name__).iterdir(), key=lambda file: file.name):
        if file.name.startswith(code) and file.name.endswith(".toml"):
            for name, section in tomllib.loads(file.read_text(encoding="utf-8")).items():
                sections.setdefault(name, {}).update(section)
    return sections


@cache
def _translations(code: str) -> dict[str, str]:
    return {key: text for section in catalogue(code).values() for key, text in section.items()}


class _Said(str):
    """Text that knows how it was made, as readers word their notes before a language is chosen."""

    recipe: tuple[Callable[..., str], tuple[Any, ...]]


def _made(make: Callable[..., str], *parts: Any) -> str:
    text = _Said(make(*parts))
    text.recipe = make, parts
    return text


def restated(text: Any) -> Any:
    """What came from this module, in the present language. Anything else stays as it is.

    An error stands for its message.
    """
    if isinstance(text, SemnetError):
        text = text.args[0]
    if not isinstance(text, _Said):
        return text
    make, parts = text.recipe
    return _made(make, *parts)


def say(english: str, /, **values: Any) -> str:
    """A whole phrase, with `{names}` for what is filled in."""
    return _made(_filled, english, values)


def _filled(english: str, values: dict[str, Any]) -> str:
    text = _translations(language()).get(english, english)
    return text.format(**{name: restated(one) for name, one in values.items()}) if values else text


def amount(number: int, noun: str, plural: str = "") -> str:
    """Such as "469 records". Its key in a catalogue is "# record"."""
    return _made(_amount, number, noun, plural)


def _amount(number: int, noun: str, plural: str) -> str:
    form = _translations(language()).get(f"# {noun}")
    return form.replace("#", f"{number:,}") if form else counted(number, noun, plural)


def several(noun: str) -> str:
    """The plural."""
    return _translations(language()).get(noun, f"{noun}s")


def _joined(mark: str, items: list[str]) -> str:
    return say(mark).join(map(restated, items))


def commas(items: Iterable[str]) -> str:
    return _made(_joined, ", ", list(items))


def semicolons(items: Iterable[str]) -> str:
    return _made(_joined, "; ", list(items))


def alternatives(items: Iterable[str]) -> str:
    return _made(_joined, " or ", list(items))


def sentences(items: Iterable[str]) -> str:
    return _made(_joined, " ", list(filter(None, items)))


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
