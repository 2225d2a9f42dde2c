"""The index of a corpus: which part holds each document, and which documents are left out.

A position counts the documents of all files from 0, with the duplicates.
"""

from array import array
from bisect import bisect_left
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain, islice, repeat
from typing import NamedTuple, TypeVar

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from semnet.readers.document import Document, Part
from semnet.readers.records import credits, duplicates
from semnet.readers.records.columns import Entry
from semnet.readers.records.duplicates import Copy
from semnet.readers.records.fields import common_name, field_key
from semnet.readers.records.parts import Content, RecordPart
from semnet.readers.survey import Survey

T = TypeVar("T")

_RECORDS_AT_A_TIME = 1000
_LISTS_OF_STRINGS = pa.large_list(pa.large_string())


class Excluded(NamedTuple):
    """A record that was read, and is no document of the corpus."""

    document: str
    title: str
    reason: str
    """One of "duplicate", "unparsed", "screened" (by a condition) or "dropped" (by its id)."""
    duplicate_of: str = ""
    detail: str = ""
    """The key that agreed, what is wrong with the line, or the condition that failed."""


class PartRange(NamedTuple):
    part: Part
    positions: range


@dataclass(frozen=True)
class FilteredPart:
    """A part less some of its documents, which are counted from 0."""

    part: Part
    skipped: frozenset[int]

    @property
    def size(self) -> int:
        return self.part.size

    def documents(self) -> Iterator[Document]:
        number = -1
        for document in self.part.documents():
            number += not document.continues
            if number not in self.skipped:
                yield document


@dataclass(frozen=True)
class DocumentIndex:
    ranges: Sequence[PartRange]
    fingerprints: "array[int]"
    """Those of duplicates.fingerprints, for every position. Empty if there are no records."""
    left_out: Mapping[int, Excluded] = field(default_factory=dict)
    copies: Mapping[int, Sequence[int]] = field(default_factory=dict)
    """The duplicates of each record that has some, best first."""

    @classmethod
    def of(cls, surveys: Sequence[Survey]) -> "DocumentIndex":
        ranges, fingerprints, start = [], array("Q"), 0
        has_records = any(survey.record_parts for survey in surveys)
        for survey in surveys:
            parts: list[Part] = [*survey.text_parts, *survey.record_parts]
            for part, count in zip(parts, survey.counts, strict=True):
                ranges.append(PartRange(part, range(start, start + count)))
                start += count
            if has_records:
                fingerprints += survey.fingerprints or array("Q", [0]) * (
                    duplicates.FINGERPRINT_SIZE * survey.count
                )
        return cls(ranges, fingerprints)

    def kept(self) -> Iterator[int]:
        return (at for each in self.ranges for at in each.positions if at not in self.left_out)

    def parts(self) -> list[Part]:
        left_out, parts = sorted(self.left_out), []
        for part, positions in self.ranges:
            skipped = frozenset(at - positions.start for at in _among(left_out, positions))
            if len(skipped) < len(positions):
                parts.append(FilteredPart(part, skipped) if skipped else part)
        return parts

    def field_values(self, name: str) -> list[str]:
        """The field of each document that is kept."""
        name, values = common_name(name), []
        for part, positions in self.ranges:
            if name in ("file", "folder") and (source := getattr(part, "source", None)):
                values += [source.place()[name]] * len(positions)
            elif isinstance(part, RecordPart):
                values += part.field_values(name)
            else:
                values += [d.fields.get(field_key(name), "") for d in _first_pieces(part)]
        return self.for_documents(values)

    def authors(self) -> list[credits.Authors]:
        found = self.for_documents(list(self._credited("authors", credits.authors)))
        return [authors or credits.Authors() for authors in found]

    def affiliations(self) -> list[credits.Affiliations]:
        found = self.for_documents(list(self._credited("affiliations", credits.affiliations)))
        return [places or credits.Affiliations() for places in found]

    def references(self) -> tuple[np.ndarray, np.ndarray, pa.Array]:
        """The document and the spelling of every reference, and the distinct spellings."""
        cited = self._credited("references", credits.references)
        # A few at a time, since millions of Python's strings would take twice the memory again.
        blocks = iter(lambda: list(islice(cited, _RECORDS_AT_A_TIME)), [])
        lists = pa.chunked_array([pa.array(block, _LISTS_OF_STRINGS) for block in blocks])
        sizes = pc.list_value_length(lists).to_numpy()
        if not sizes.any():
            return np.zeros(0, np.int64), np.zeros(0, np.int32), pa.array([], pa.large_string())
        encoded = pc.list_flatten(lists).dictionary_encode().combine_chunks()
        del lists
        chosen = self.for_documents([(at,) * bool(size) for at, size in enumerate(sizes.tolist())])
        positions = np.fromiter(chain.from_iterable(chosen), np.int64)
        numbers = pa.LargeListArray.from_arrays(np.append([0], sizes.cumsum()), encoded.indices)
        used = numbers.take(positions).flatten().dictionary_encode()
        citing = np.repeat(np.flatnonzero(list(map(bool, chosen))), sizes[positions])
        return citing, used.indices.to_numpy(), encoded.dictionary.take(used.dictionary)

    def _credited(self, group: str, read: Callable[[credits.Fields], T]) -> Iterator[T]:
        for part, positions in self.ranges:
            if isinstance(part, RecordPart):
                yield from map(read, part.credited(group))
            else:
                yield from repeat(read({}), len(positions))

    def for_documents(self, values: list[T]) -> list[T]:
        """From a value for each position, those of the documents. Duplicates fill the gaps."""
        for at, others in self.copies.items():
            values[at] = next(filter(None, (values[copy] for copy in (at, *others))), values[at])
        return [values[at] for at in self.kept()]

    def labels(self, wanted: Collection[int]) -> dict[int, tuple[str, str]]:
        """The id and title at each of these positions."""
        labels, ordered = {}, sorted(wanted)
        for part, positions in self.ranges:
            if among := set(_among(ordered, positions)):
                for at, document in zip(positions, _first_pieces(part), strict=False):
                    if at in among:
                        labels[at] = document.id, document.fields.get("title", "")
        return labels

    def reading(self, content: Content) -> "DocumentIndex":
        ranges = [
            PartRange(replace(part, content=content) if isinstance(part, RecordPart) else part, at)
            for part, at in self.ranges
        ]
        return replace(self, ranges=ranges)

    def deduplicated(self, as_keywords: bool, keep_duplicates: bool) -> "DocumentIndex":
        """With each work once, and a distinct id for each record."""
        keys = duplicates.KEYS
        groups = (
            [] if keep_duplicates else [duplicates.sharing(self.fingerprints, key) for key in keys]
        )
        candidates = sorted({at for by_key in groups for group in by_key for at in group})
        copies = {copy.position: copy for copy in self._copies(candidates)}
        works, reasons = duplicates.find_works(groups, copies, as_keywords)
        others = {work[0].position: [copy.position for copy in work[1:]] for work in works}
        dropped = [at for positions in others.values() for at in positions]
        completed = {w[0].position: e for w in works if (e := duplicates.merged(w)) != w[0].entry}
        # Of the records that share an id, the dropped ones get their place added to it, and so do
        # those that stay if there are several.
        staying = duplicates.sharing(self.fingerprints, duplicates.ID, dropped)
        sharing_an_id = set(
            chain.from_iterable(duplicates.sharing(self.fingerprints, duplicates.ID))
        )
        renamed = sharing_an_id.intersection(dropped).union(*staying)
        ranges = list(self._amended(completed, sorted(renamed)))

        ids = {
            at: part.document_id(part.first_number + at - positions.start, copies[at].entry.id)
            for part, positions in ranges
            if isinstance(part, RecordPart)
            for at in _among(candidates, positions)
        }
        left_out = {
            at: Excluded(ids[at], copies[at].title, "duplicate", ids[kept], reasons[at])
            for kept, positions in others.items()
            for at in positions
        }
        return replace(self, ranges=ranges, left_out=left_out, copies=others)

    def _copies(self, candidates: Sequence[int]) -> Iterator[Copy]:
        for part, positions in self.ranges:
            if isinstance(part, RecordPart) and (among := set(_among(candidates, positions))):
                for at, row in zip(positions, part.rows(*Entry._fields), strict=False):
                    if at in among:
                        yield Copy(at, Entry(*row), part.columns)

    def _amended(
        self, completed: Mapping[int, Entry], renamed: Sequence[int]
    ) -> Iterator[PartRange]:
        gaining = sorted(completed)
        for part, positions in self.ranges:
            if isinstance(part, RecordPart):
                shift = part.first_number - positions.start
                part = replace(
                    part,
                    completed={at + shift: completed[at] for at in _among(gaining, positions)},
                    renamed=frozenset(at + shift for at in _among(renamed, positions)),
                )
            yield PartRange(part, positions)


def _among(ordered: Sequence[int], positions: range) -> Sequence[int]:
    return ordered[bisect_left(ordered, positions.start) : bisect_left(ordered, positions.stop)]


def _first_pieces(part: Part) -> Iterable[Document]:
    """The first piece of each document, for its id and fields. Records spare their text."""
    part = replace(part, content="keywords") if isinstance(part, RecordPart) else part
    return (document for document in part.documents() if not document.continues)
