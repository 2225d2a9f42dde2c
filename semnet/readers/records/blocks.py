"""Records in blocks that are read a column at a time, which is faster than a record at a time."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, repeat

from semnet.readers.garbling import mended
from semnet.readers.records.fields import Record, Unparsed, Value, field_key

_MOST_RECORDS, _MOST_CHARACTERS = 1000, 50_000_000


class Block:
    def __init__(self, parsed: Sequence[Record | Unparsed]) -> None:
        self.records = [record for record in parsed if isinstance(record, dict)]
        self.unparsed = [record for record in parsed if isinstance(record, Unparsed)]
        self.spellings: dict[str, list[str]] = {}
        """The names that the records have for each field, by its key."""
        for name in dict.fromkeys(chain.from_iterable(self.records)):
            self.spellings.setdefault(field_key(name), []).append(name)

    def __len__(self) -> int:
        return len(self.records)

    def column(self, keys: Sequence[str], missing: Value = "") -> list[Value]:
        """Each record's value under the first of the keys that it has."""
        column = [missing] * len(self)
        for key in reversed(keys):
            for name in self.spellings.get(key, ()):
                column = list(map(dict.get, self.records, repeat(name), column))
        return column

    def cleaned(self, keys: Sequence[str], clean: Callable[[str], str]) -> list[str]:
        """The column with its lists joined, and each distinct value cleaned once."""
        texts = [v if isinstance(v, str) else "; ".join(v) for v in self.column(keys)]
        known = {text: clean(text) for text in set(texts)}
        return list(map(known.__getitem__, texts))


def in_blocks(records: Iterator[Record | Unparsed]) -> Iterator[Block]:
    parsed, size = list[Record | Unparsed](), 0
    for record in records:
        if isinstance(record, dict):
            record = {mended(name): _mended(value) for name, value in record.items()}
            size += sum(map(len, record.values()))
        parsed.append(record)
        if len(parsed) == _MOST_RECORDS or size > _MOST_CHARACTERS:
            yield Block(parsed)
            parsed, size = [], 0
    if parsed:
        yield Block(parsed)


def _mended(value: Value) -> Value:
    return mended(value) if isinstance(value, str) else list(map(mended, value))


def first_filled(*columns: Iterable[str]) -> list[str]:
    """For each record, its value in the first of the columns that has one."""
    filled = list(columns[0])
    for column in columns[1:]:
        if not all(filled):
            filled = [value or other for value, other in zip(filled, column, strict=True)]
    return filled
