"""The groups of spellings that are one term in a corpus. No word list changes them."""

from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import NamedTuple, TypeVar

import numpy as np
import pyarrow as pa

from semnet.batches import Annotated
from semnet.counting.tally import run_starts
from semnet.terms.entries import CASED, Entry, Restatement
from semnet.terms.speller import Speller
from semnet.terms.variants.abbreviations import Definition, find_definitions
from semnet.text import strings
from semnet.text.scripts import is_unspaced
from semnet.text.tokens import TAG, Integers, TaggedWords

T = TypeVar("T")
CLASSES = ("NOUN", "PROPN", "ADJ", "X", "VERB", "ADV")
"""The tags that words are counted by. The last stands for all others."""
_CLASS_OF_TAG = np.array([CLASSES.index(name if name in CLASSES else "ADV") for name in TAG])


class Group(NamedTuple):
    """Each member has the term that it would be alone, and the first one names the group."""

    members: tuple[Entry, ...]
    label: str | None = None
    """Where the commonest spelling would not do."""
    merges: bool = True
    """False for a keyword with one spelling, which is only here for word lists to find."""


def spelling(entry: Entry) -> str:
    words = [word for word, _ in entry.words] or [entry.term or ""]
    return "".join(words) if is_unspaced("".join(words)) else " ".join(words)


@dataclass(frozen=True, eq=False)
class Variants:
    speller: Speller
    groups: list[Group] = field(default_factory=list)
    by_key: dict[str, int] = field(default_factory=dict)
    """The numbers of groups by `Speller.keys`, for spellings that the corpus doesn't have."""
    restatements: list[Restatement] = field(default_factory=list)
    undecided: Counter[tuple[str, str]] = field(default_factory=Counter)
    """The short and long forms of the abbreviations that have several meanings."""

    @cached_property
    def _by_spelling(self) -> dict[str, int]:
        found: dict[str, int] = {}
        for number, group in enumerate(self.groups):
            for member in group.members:
                found.setdefault(text := spelling(member), number)
                if CASED in member.views and not self.speller.is_ordinary(text.lower()):
                    found.setdefault(text.lower(), number)
        return found

    def find(self, texts: list[str]) -> list[int | None]:
        """The number of the group that has each text as one of its spellings."""
        if not (self.groups and texts):
            return [None] * len(texts)
        main, known = self.speller.main, self._by_spelling
        forms = zip(main.fold_all(texts), main.lower_all(texts), strict=True)
        numbers = [known.get(cased, known.get(lower)) for cased, lower in forms]
        others = [at for at, number in enumerate(numbers) if number is None]
        for at, key in zip(others, self.speller.keys([texts[at] for at in others]), strict=True):
            numbers[at] = self.by_key.get(key)
        return numbers


@dataclass(frozen=True)
class Forms:
    """The distinct spellings of a corpus or a batch."""

    written: pa.StringArray
    cased: pa.StringArray
    lower: pa.StringArray
    counts: Integers
    """A column for each of `CLASSES`."""
    definitions: dict[Definition, list[str]]
    """With the id of the document, each time that one is given."""


def count_forms(annotated: Annotated, tagged: bool, with_definitions: bool = False) -> Forms:
    count = partial(_forms, tagged=tagged, with_definitions=with_definitions)
    forms: Forms = annotated.store.reduce(count, _merge, "Finding variants")
    return forms


def _forms(words: TaggedWords, tagged: bool, with_definitions: bool) -> Forms:
    kind = words.form.astype(np.intp) * len(CLASSES)
    kind += _CLASS_OF_TAG[words.tag] if tagged else CLASSES.index("X")
    counts = np.bincount(kind, minlength=len(words.forms) * len(CLASSES)).reshape(-1, len(CLASSES))
    used = np.flatnonzero(counts.any(axis=1))
    written, cased, lower = (
        strings.take(s, used) for s in (words.forms, words.folded, words.lower)
    )
    definitions = find_definitions(words) if with_definitions else {}
    return Forms(written, cased, lower, counts[used], definitions)


def _merge(parts: list[Forms]) -> Forms:
    written, number = strings.encode(pa.concat_arrays([part.written for part in parts]))
    # Numbers go by first appearance.
    first = run_starts(np.maximum.accumulate(number))
    definitions: dict[Definition, list[str]] = {}
    for part in parts:
        for definition, documents in part.definitions.items():
            definitions.setdefault(definition, []).extend(documents)
    return Forms(
        written,
        strings.take(pa.concat_arrays([part.cased for part in parts]), first),
        strings.take(pa.concat_arrays([part.lower for part in parts]), first),
        add_rows(number, np.concatenate([part.counts for part in parts])),
        definitions,
    )


def added(parts: list[Counter[T]]) -> Counter[T]:
    total: Counter[T] = Counter()
    for part in parts:
        total.update(part)
    return total


def add_rows(number: Integers, counts: Integers) -> Integers:
    """The sums of the rows that have the same number."""
    return np.column_stack([np.bincount(number, column) for column in counts.T]).astype(np.int64)


def commonest(counts: Counter[str]) -> str:
    """Ties go to lower case before capitals."""
    return max(counts, key=lambda text: (counts[text], text))
