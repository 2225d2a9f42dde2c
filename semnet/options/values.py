"""How an option is declared, and the parsers of its value as typed, from Python or from a file."""

import codecs
import math
import operator
import os
import re
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, fields
from typing import Any, Self

from semnet.messages import commas, say

Parser = Callable[[Any], Any]
Rows = tuple[tuple[str, ...], ...]
"""A word list that was given in Python or in a config file, and not as a file of its own."""

TAG_NAMES = (
    *("X", "NOUN", "PROPN", "ADJ", "VERB", "ADV", "ADP", "AUX", "CCONJ", "SCONJ", "DET"),
    *("INTJ", "NUM", "PART", "PRON", "SYM", "PUNCT"),
)
_TAGS = tuple(name.lower() for name in TAG_NAMES if name != "PUNCT")
MAX_NGRAM = 50


@dataclass(frozen=True, kw_only=True)
class StageOptions:
    """The options of one stage, checked and in their canonical form."""

    @classmethod
    def of(cls, options: Self) -> Self:
        """The options of a run that this stage uses. Equal options give equal results."""
        return cls(**{option.name: getattr(options, option.name) for option in fields(cls)})


def option(default: Any, group: str, parse: Parser, value: str, help: str) -> Any:
    """Declare an option. `value` names its argument in the help, and is empty for a switch.

    A command takes whole groups of options, and its help lists them by group.
    """
    metadata = {"group": group, "parse": parse, "value": value, "help": help}
    return field(default=default, metadata=metadata)


def switch(default: bool, group: str, help: str) -> Any:
    return option(default, group, boolean, "", help)


def boolean(value: Any) -> bool:
    if value not in (True, False):
        raise ValueError(say("use true or false"))
    return bool(value)


def text(value: Any) -> str:
    if not isinstance(value, str | int) or not str(value).strip():
        raise ValueError(say("give some text"))
    return str(value).strip()


def integer(least: int, most: int | None = None) -> Parser:
    def parse(value: Any) -> int:
        with suppress(TypeError, ValueError):
            number = int(value) if isinstance(value, str) else operator.index(value)
            if not isinstance(value, bool) and least <= number <= (most or number):
                return number
        if most:
            raise ValueError(
                say("use a whole number from {least} to {most:,}", least=least, most=most)
            )
        raise ValueError(say("use a whole number from {least} up", least=least))

    return parse


def real(above: float = -math.inf) -> Parser:
    def parse(value: Any) -> float:
        try:
            number = float(value)
        except (TypeError, ValueError):
            raise ValueError(say("use a number, such as 0.5")) from None
        if not above < number < math.inf:
            if above >= 0:
                raise ValueError(say("use a finite number above {least}", least=above))
            raise ValueError(say("use a finite number"))
        return number

    return parse


def choice(*names: str, aliases: Mapping[str, str] | None = None) -> Parser:
    def parse(value: Any) -> str:
        name = str(value).strip().lower()
        name = (aliases or {}).get(name, name)
        if name not in names:
            raise ValueError(say("use one of {names}", names=commas(names)))
        return name

    vars(parse)["choices"] = (*names, *(aliases or ()))
    return parse


def number_or(*names: str, least: int, most: int | None = None) -> Parser:
    def parse(value: Any) -> int | str:
        if str(value).lower() in names:
            return str(value).lower()
        try:
            return int(integer(least, most)(value))
        except ValueError as error:
            raise ValueError(
                say("{advice}, or one of {names}", advice=error.args[0], names=commas(names))
            ) from None

    return parse


def path_or(*names: str) -> Parser:
    def parse(value: Any) -> str:
        if not isinstance(value, str | os.PathLike):
            raise ValueError(say("give the path of a file"))
        return str(value).lower() if str(value).lower() in names else str(os.fspath(value))

    return parse


def _items(value: Any) -> list[Any]:
    if isinstance(value, set | frozenset):
        return sorted(value)
    return list(value) if isinstance(value, Iterable) and not isinstance(value, str) else [value]


def word_list(*names: str) -> Parser:
    """A file, one of these names, or the entries themselves: a list, a dict or a data frame."""

    def cell(value: Any) -> str:
        return "" if value is None or str(value) == "<NA>" or value != value else str(value)

    def parse(value: Any) -> str | Rows:
        if isinstance(value, str | os.PathLike):
            return str(path_or(*names)(value))
        if isinstance(value, bytes) or not isinstance(value, Iterable):
            raise ValueError(say("give the path of a file, a list, a dict or a data frame"))
        rows: list[Any]
        if hasattr(value, "itertuples"):
            frame: Any = value
            is_headed = frame.shape[1] > 1 and all(isinstance(name, str) for name in frame.columns)
            rows = [*[frame.columns] * is_headed, *frame.itertuples(index=False)]
        elif isinstance(value, Mapping):
            rows = [(key, item) for key, items in value.items() for item in _items(items)]
        else:
            rows = _items(value)
        return tuple(tuple(map(cell, _items(row))) for row in rows)

    return parse


def repeated(parse_item: Parser) -> Parser:
    """One value or several, where a comma is part of a value."""

    def parse(value: Any) -> tuple[Any, ...]:
        return tuple(dict.fromkeys(parse_item(item) for item in _items(value)))

    vars(parse)["is_repeated"] = True
    return parse


def listed(parse_item: Parser, distinct: bool = True) -> Parser:
    """Several values: a sequence, or one string with commas of any script between them."""

    def parse(value: Any) -> tuple[Any, ...]:
        if isinstance(value, str):
            value = [item for item in re.split("[,，、،]", value) if item.strip()]
        return tuple(repeated(parse_item)(value) if distinct else map(parse_item, _items(value)))

    return parse


def encoding(value: Any) -> str:
    try:
        "".encode(str(value))
        return codecs.lookup(str(value)).name
    except LookupError:
        raise ValueError(
            say("use an encoding such as utf-8, utf-16, gb18030, big5 or cp1252")
        ) from None


def language(value: Any) -> str:
    code = re.split("[-_]", str(value).strip().lower())[0]
    if not re.fullmatch("auto|[a-z]{2}", code):
        raise ValueError(say("use auto or a two-letter code such as en, zh, es or fa"))
    return code


def pattern(value: Any) -> str:
    try:
        return str(re.compile(value).pattern)
    except (re.error, TypeError) as error:
        raise ValueError(say("this is no regular expression ({cause})", cause=str(error))) from None


def parts_of_speech(value: Any) -> tuple[str, ...]:
    names: tuple[str, ...] = listed(choice("content", "all", *_TAGS))(value)
    if not names:
        raise ValueError(say("name at least one part of speech"))
    return ("all",) if "all" in names else names


def tag_pattern(value: Any) -> tuple[tuple[str, ...], ...]:
    """The tags allowed at each place: "adj|noun noun" is (("adj", "noun"), ("noun",))."""
    places = value.replace(",", " ").split() if isinstance(value, str) else _items(value)
    tags = repeated(choice("any", *_TAGS))
    return tuple(tags(place.split("|") if isinstance(place, str) else place) for place in places)


def size_range(value: Any) -> tuple[int, int]:
    ends = re.split("[-–,]", value) if isinstance(value, str) else _items(value)
    sizes = [integer(1, MAX_NGRAM)(end) for end in ends]
    if not sizes or sizes != sorted(sizes) or (len(sizes) > 2 and not isinstance(value, range)):
        raise ValueError(say("use a number, or a range from low to high such as 2-5"))
    return sizes[0], sizes[-1]
