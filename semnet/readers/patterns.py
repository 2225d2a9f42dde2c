"""Long regular expressions, which take long to compile and which few texts match."""

import re
from array import array
from collections.abc import Sequence
from itertools import accumulate
from typing import Any, cast

# What RE2 lacks: possessive repeats, and looking ahead or behind (with one level of groups inside).
_NOT_IN_RE2 = re.compile(r"(?<=[^\\]\*)\+|\(\?<?[=!](?:\\.|\[(?:\\.|[^]])*\]|\([^()]*\)|[^()])*\)")
_LONG_REPEAT = re.compile(r"\{\d+,\d\d+\}")


class _Lazy:
    def __init__(self, pattern: str, flags: int) -> None:
        self.pattern, self._flags = pattern, flags

    def __getattr__(self, name: str) -> Any:
        method = getattr(re.compile(self.pattern, self._flags), name)
        setattr(self, name, method)
        return method


def lazy_pattern(pattern: str, flags: int = 0) -> re.Pattern[str]:
    """As `re.compile`, but only once one of its methods is called."""
    return cast("re.Pattern[str]", _Lazy(pattern, flags))


def may_match(patterns: Sequence[str], texts: Sequence[str]) -> list[bool]:
    """False for the texts in which surely none of the patterns is found.

    Arrow's RE2 searches ten times as fast as `re`. It gets the patterns loosened to what it
    understands, and is trusted only with printable ASCII, where the two agree on what a letter is.
    """
    import pyarrow as pa
    import pyarrow.compute as pc

    loosened = [_LONG_REPEAT.sub("*", _NOT_IN_RE2.sub("", pattern)) for pattern in patterns]
    plain = [text if text.isascii() else "\0" for text in texts]
    # From buffers, since pa.array would import pandas.
    buffers = array("q", [0, *accumulate(map(len, plain))]), "".join(plain).encode()
    column = pa.Array.from_buffers(
        pa.large_string(), len(plain), [None, *map(pa.py_buffer, buffers)]
    )
    return pc.match_substring_regex(column, "|".join([r"[^\n -~]", *loosened])).to_pylist()
