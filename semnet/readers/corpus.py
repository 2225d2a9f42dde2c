"""A corpus: what was found in the input, and the parts that read it."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import accumulate
from pathlib import Path
from typing import Any, Literal, NamedTuple, TypeVar

from semnet.messages import amount, as_stored, option
from semnet.names import LIST_FIELDS, kind_of_field, required_names
from semnet.options.reading import ReadOptions
from semnet.progress import check_stopped
from semnet.readers.document import Document, Part
from semnet.readers.index import DocumentIndex, Excluded
from semnet.readers.records import duplicates, fields, selection
from semnet.readers.survey import Survey

T = TypeVar("T")

_BY = option("by")

# A title or text that so many records share is a notice, such as a call for papers.
_REPEATED = 3
_EXCERPTS = 100
_EXCERPT_SIZE = 1000
# How many characters are looked through for each excerpt, at most.
_EXCERPT_REACH = 100_000


class InputFile(NamedTuple):
    path: Path
    sha256: str
    format: str
    encoding: str | None


class Repeated(NamedTuple):
    """Records that are no duplicates, and yet have one title or start with the same text."""

    title: str
    records: int


@dataclass(frozen=True, repr=False, eq=False)
class Corpus:
    """Documents that are read on demand, as often as needed."""

    surveys: Sequence[Survey]
    index: DocumentIndex
    mode: Literal["text", "keywords"]
    inputs: list[InputFile]
    notes: list[str]
    field: str | None
    source: Any
    options: ReadOptions

    @cached_property
    def parts(self) -> Sequence[Part]:
        return self.index.parts()

    @property
    def read(self) -> int:
        """All the records and texts that were found: the documents and the excluded."""
        return sum(survey.count + len(survey.unparsed) for survey in self.surveys)

    @cached_property
    def excluded(self) -> list[Excluded]:
        """What was read and is no document. A record that lacks the field is an empty document."""
        unparsed = [
            Excluded(_row_name(survey, line), "", "unparsed", "", as_stored(cause))
            for survey in self.surveys
            for line, cause in survey.unparsed
        ]
        return unparsed + [record for _, record in sorted(self.index.left_out.items())]

    @property
    def duplicates(self) -> int:
        return sum(map(len, self.index.copies.values()))

    @property
    def separators(self) -> list[str]:
        """What parts the keywords, in the files that have several to a record."""
        tables = [s for s in self.surveys if s.with_pairs and self.mode != "text"]
        return sorted({mark.name for s in tables for mark in s.columns.keywords.values()})

    @cached_property
    def types(self) -> dict[str, int]:
        """The documents of each type, commonest first."""
        if not any(any(survey.types) for survey in self.surveys):
            return {}
        types = [name for s in self.surveys for name in s.types or [""] * s.count]
        counts = Counter(filter(None, fields.main_types(self.index.for_documents(types))))
        return dict(sorted(counts.items(), key=lambda item: (-item[1], item[0])))

    @cached_property
    def repeated(self) -> list[Repeated]:
        """The notices that many documents repeat, commonest first."""
        fingerprints, left_out = self.index.fingerprints, self.index.left_out
        groups = duplicates.sharing(fingerprints, duplicates.TITLE, left_out)
        groups += duplicates.sharing(fingerprints, duplicates.OPENING, left_out)
        notices: list[list[int]] = []
        seen: set[int] = set()
        for group in sorted(groups, key=len, reverse=True):
            if len(group) >= _REPEATED and seen.isdisjoint(group):
                notices.append(group)
                seen.update(group)
        labels = self.index.labels(seen)
        found = (Repeated(min(labels[at][1] or labels[at][0] for at in g), len(g)) for g in notices)
        return sorted(found, key=lambda notice: (-notice.records, notice.title))

    @property
    def databases(self) -> list[str]:
        """Where the records were exported from, with "" for those of unknown origin."""
        return sorted({survey.database for survey in self.surveys if survey.record_parts})

    @cached_property
    def _made(self) -> dict[tuple[Any, ...], Any]:
        return {}

    def once(self, make: Callable[..., T], *inputs: Any) -> T:
        """`make(corpus, *inputs)`, which is remembered."""
        if (key := (make, *inputs)) not in self._made:
            check_stopped()
            self._made[key] = make(self, *inputs)
        made: T = self._made[key]
        return made

    def list_field(self, name: str) -> str | None:
        """Which of LIST_FIELDS it is, if any. In someone's own table, "Country" is a column."""
        kind, key = kind_of_field(name), fields.field_key(name)
        if kind not in LIST_FIELDS:
            return None
        tables = [survey for survey in self.surveys if survey.record_parts]
        own = [survey for survey in tables if not survey.columns.vocabulary.is_export]
        is_alias = len(own) < len(tables) and not any(key in survey.names for survey in own)
        return kind if key == kind or is_alias else None

    def field_values(self, name: str, option: str = _BY) -> list[str]:
        """A field of each document, or "" where it has none. `option` is named in errors."""
        if kind := self.list_field(name):
            return list(map("; ".join, required_names(self, kind, option=option).lists()))
        values = self.index.field_values(name)
        if not any(values):
            if not self.inputs and not self.surveys[0].record_parts:
                raise selection.list_has_no_fields(option)
            if name.lower() not in ("file", "folder"):
                selection.check_field(self.surveys, name, option, ("file", "folder"))
        return values

    def with_text(self) -> "Corpus | None":
        """The same documents as running text: title, abstract and keywords, if there is text."""
        if self.mode == "text":
            return self
        if not any(survey.with_text for survey in self.surveys):
            return None
        field = selection.field_in_words(self.surveys, self.options, as_keywords=False)
        index = self.index.reading("both as text")
        return replace(self, index=index, mode="text", field=f"{field} and keywords")

    @property
    def size(self) -> int:
        """About how many bytes of input there are, once unpacked."""
        return sum(part.size for part in self.parts)

    def documents(self) -> Iterator[Document]:
        for part in self.parts:
            yield from part.documents()

    def sample(self) -> list[str]:
        """About 100,000 characters from all over the corpus."""
        ends = list(accumulate(max(part.size, 1) for part in self.parts))
        if self.size <= _EXCERPTS * _EXCERPT_SIZE:
            return [text for part in self.parts for text in _excerpts(part, _EXCERPTS)]
        shares = Counter(bisect_right(ends, ends[-1] * n // _EXCERPTS) for n in range(_EXCERPTS))
        return [text for at, count in shares.items() for text in _excerpts(self.parts[at], count)]

    def __len__(self) -> int:
        return self.index.ranges[-1].positions.stop - len(self.index.left_out)

    def __repr__(self) -> str:
        content = "keyword lists" if self.mode == "keywords" else "text"
        field = f" ({self.field})" if self.field else ""
        origin = f" from {amount(len(self.inputs), 'file')}" if self.inputs else ""
        return f"<Corpus: {amount(len(self), 'document')} of {content}{field}{origin}>"


def _row_name(survey: Survey, line: int) -> str:
    return f"{survey.source.name}, line {line}" if line else survey.source.name


def _excerpts(part: Part, count: int) -> list[str]:
    texts, size = [], 0
    for document in part.documents():
        text = document.text or " ".join(document.keywords or document.tokens or ())
        if text:
            texts.append(text)
            size += len(text)
        if size > count * _EXCERPT_REACH:
            break
    if size <= count * _EXCERPT_SIZE:
        return texts
    starts = [0, *accumulate(map(len, texts))]
    excerpts = []
    for position in (size * n // count for n in range(count)):
        end = position + _EXCERPT_SIZE
        while position < end:
            index = bisect_right(starts, position) - 1
            excerpts.append(texts[index][position - starts[index] : end - starts[index]])
            position += len(excerpts[-1])
    return excerpts
