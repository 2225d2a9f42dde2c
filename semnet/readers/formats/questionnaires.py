"""The further header rows of Qualtrics and SurveyMonkey, which hold the questions' wording."""

from collections.abc import Sequence
from itertools import zip_longest
from typing import NamedTuple

from semnet.readers.records.fields import OPEN_ENDED, field_key

_DATES = ("startdate", "enddate", "recordeddate")
_LABELS = (*_DATES, "responseid", "progress", "finished")


class Header(NamedTuple):
    names: list[str]
    height: int = 1
    wordings: Sequence[str] = ()
    """What else each column is called."""


def read_header(rows: Sequence[Sequence[str]]) -> Header:
    """From a table's rows, of which the first has the columns' names."""
    names, second, third = (list(row) for row in [*rows[:3], [], []][:3])
    second = [cell.strip() for cell in second]
    if sum(map(bool, names)) < min(2, len(second)):  # A title above the table.
        return Header(names)
    if _is_import_row(second):
        return Header(names, 2)
    if _is_import_row(third):
        return Header(names, 3, second)
    if _words_the_codes(second, names):
        return Header(names, 2, second)
    is_unnumbered = field_key(names[0]) == "respondentid" and second[:1] == [""]
    if is_unnumbered or OPEN_ENDED in second:
        return _with_choices(names, second)
    return Header(names)


def _is_import_row(row: list[str]) -> bool:
    return any(cell.startswith(('{"ImportId"', "{'ImportId'")) for cell in row)


def _words_the_codes(row: list[str], names: list[str]) -> bool:
    if names[:2] == ["V1", "V2"]:
        return any(field_key(cell[:20]) in _LABELS for cell in row)
    pairs = list(zip(map(field_key, names), row, strict=False))
    # In any language, a word stands where an answer has its date.
    dates = [cell for name, cell in pairs if name in _DATES]
    if "responseid" in dict(pairs) and dates and all(d.replace(" ", "").isalpha() for d in dates):
        return True
    return any(name in _LABELS and name == field_key(cell[:20]) for name, cell in pairs)


def _with_choices(questions: list[str], choices: list[str]) -> Header:
    """A question stands only above the first of its choices."""
    names, wordings, question = [], [], ""
    for cell, choice in zip_longest(questions, choices, fillvalue=""):
        question = cell or question
        in_full = f"{question} - {choice}" if choice else ""
        names.append(cell or in_full)
        wordings.append(choice if choice == OPEN_ENDED else in_full)
    return Header(names, 2, wordings)
