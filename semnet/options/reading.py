"""The options that say what is read, and which of the records are analysed."""

import re
from dataclasses import dataclass
from typing import Any, NamedTuple

from semnet.messages import say
from semnet.options import values
from semnet.options.values import StageOptions, option, switch

_CONDITION = re.compile(r"(.+?)\s*(>=|<=|!=|!~|==?|~|>|<)\s*(.*)", re.DOTALL)
_SIGNS = str.maketrans({"≥": ">=", "≤": "<=", "≠": "!=", "＝": "=", "＞": ">", "＜": "<"})
NUMBER = r"-?\d+(?:\.\d+)?"
DATE = r"\d{4}-\d\d(?:-\d\d)?"


def separator(value: Any) -> str:
    """Any string. Those that are hard to type in a shell have names."""
    if not isinstance(value, str) or not value:
        raise ValueError(say('give a character such as ";", or one of space, tab, newline'))
    names = {"space": " ", "tab": "\t", "\\t": "\t", "newline": "\n", "\\n": "\n"}
    return (names | {"comma": ",", "semicolon": ";"}).get(value.lower(), value)


class Condition(NamedTuple):
    field: str
    operator: str
    value: str

    @classmethod
    def parse(cls, text: Any) -> "Condition":
        match = _CONDITION.fullmatch(values.text(text).translate(_SIGNS))
        # A band of ages may be called "<18".
        signs = "=~" if match and match[2] == "!=" else "<>=~"
        if not match or match[1][0] in "<>=!~" or match[3][:1] in tuple(signs):
            raise ValueError(
                say(
                    "write a field, then one of = != > >= < <= ~ !~, then a value, all in "
                    'quotes, such as "year>=2015" or "type=Article,Review"'
                )
            )
        name, operator, value = match[1], match[2].replace("==", "="), match[3]
        if operator[0] in "<>" and not re.fullmatch(f"{NUMBER}|{DATE}", value):
            raise ValueError(
                say("{operator} needs a number, or a date such as 2020-06-30", operator=operator)
            )
        if "~" in operator and not value:
            raise ValueError(say("{operator} needs the words to look for", operator=operator))
        if re.search(r"(?i)(?:\s(?:and|or)\s|&&?|,)\s*[\w ]+(?:[<>!]=|[=~<>])", value):
            raise ValueError(say("give each condition to {--where} separately"))
        return cls(name, operator, value)


def condition(text: Any) -> str:
    return "".join(Condition.parse(text))


# ruff: noqa: RUF009 (`option` is a field)
# fmt: off
@dataclass(frozen=True, kw_only=True)
class ReadOptions(StageOptions):
    """What is read from the input."""

    lines: bool = switch(False, "read", "each line of a text file is a document")
    split: str | None = option(
        None, "read", values.text, "chapters|REGEX",
        "cut a long text into documents at its headings; section is then a field")
    sheet: tuple[str, ...] = option(
        (), "read", values.repeated(values.text), "NAME",
        "sheet of a workbook; repeatable (default: the likeliest, and those like it)")
    text_field: tuple[str, ...] = option(
        (), "read", values.repeated(values.text), "F",
        "column with running text; repeatable (known exports: title and abstract)")
    keyword_field: tuple[str, ...] = option(
        (), "read", values.repeated(values.text), "F",
        "column with lists of keywords; repeatable (known exports: author keywords)")
    keyword_separator: str | None = option(
        None, "read", separator, "S", "what parts the keywords (default: found from the file)")
    id_field: str | None = option(None, "read", values.text, "F", "column that names a record")
    encoding: str | None = option(
        None, "read", values.encoding, "E", "encoding of the files, such as gb18030 or cp1252")
    keep_duplicates: bool = switch(False, "read", "keep records that repeat another")
    quoted: bool = switch(False, "read", "only text inside quotation marks")


@dataclass(frozen=True, kw_only=True)
class ScreenOptions(StageOptions):
    """Which of the records that were read are analysed."""

    speakers: str | values.Rows | None = option(
        None, "read", values.word_list(), "FILE",
        "who speaks in transcripts: a label or a turn's id, the speaker, and perhaps the file")
    where: tuple[str, ...] = option(
        (), "read", values.repeated(condition), "CONDITION",
        'only records that meet it, such as "year>=2015" or "type=Article,Review"; repeatable')
    drop_records: str | values.Rows | None = option(
        None, "read", values.word_list(), "FILE", "ids of records to leave out, one a line")
# fmt: on
