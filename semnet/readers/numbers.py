"""Numbers as people type them."""

import re
import unicodedata
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

_NUMBER = re.compile(
    r"[$€£¥]? ?([-+]?(?:\d[\d.,]*|[.,]\d+)(?:e[-+]?\d+)?) ?(?:[%$€元岁歲]|years?|yrs?|años|سال)?"
)
_SIGNS = str.maketrans("−٫٬", "-.,")
_THOUSANDS_BY_COMMA = re.compile(r"[-+]?[1-9]\d{0,2}(,\d{3})+(\.\d+)?")
_THOUSANDS_BY_POINT = re.compile(r"[-+]?[1-9]\d{0,2}(\.\d{3})+(,\d+)?")
_EITHER_WAY = re.compile(r"[-+]?[1-9]\d{0,2}[.,]\d{3}")


def ambiguous_number(numbers: Sequence[str]) -> str | None:
    """One such as 1.200, if no other shows whether its mark parts decimals or thousands."""
    marked = [text for text in numbers if "." in text or "," in text]
    return marked[0] if marked and all(map(_EITHER_WAY.fullmatch, marked)) else None


def numbers_in(values: Sequence[str]) -> NDArray[np.float64]:
    """Each value as a number, or NaN. The whole column says which mark is the decimal one."""
    typed = {}
    for value in set(values):
        plain = unicodedata.normalize("NFKC", value).translate(_SIGNS).strip().lower()
        if match := _NUMBER.fullmatch(re.sub(r"(?<=\d) (?=\d{3}\b)", "", plain)):
            typed[value] = match[1]
    with_comma = [text for text in typed.values() if text.count(",") == 1]
    with_point = [text for text in typed.values() if "." in text]
    comma_is_decimal = not all(map(_THOUSANDS_BY_COMMA.fullmatch, with_comma))
    if points_may_group := all(map(_THOUSANDS_BY_POINT.fullmatch, with_point)):
        comma_is_decimal |= any(text.count(".") > 1 for text in with_point)

    def number(text: str) -> float:
        if comma_is_decimal and (points_may_group or text.rfind(",") > text.rfind(".")):
            text = text.replace(".", "").replace(",", ".")
        elif _THOUSANDS_BY_COMMA.fullmatch(text):
            text = text.replace(",", "")
        try:
            return float(text)
        except ValueError:
            return np.nan

    known = {value: number(text) for value, text in typed.items()}
    numbers = np.array([known.get(value, np.nan) for value in values])
    return np.where(np.isfinite(numbers), numbers, np.nan)
