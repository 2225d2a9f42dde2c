"""A corpus as batches of tokens over one vocabulary, and the functions that run over them."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from itertools import compress, islice, pairwise
from typing import Any, NamedTuple, Self, TypeVar

import numpy as np
import pyarrow as pa

from semnet.batches.local import Extras, Store
from semnet.readers.document import Document, Part
from semnet.text import keyword_lists, running_text, strings
from semnet.text.boilerplate import without_apparatus
from semnet.text.cleaning import seam
from semnet.text.folding import has_han
from semnet.text.settings import TextSettings
from semnet.text.tokens import DOCUMENT, Booleans, Integers, TaggedWords, Tokens

Pieces = tuple[list[Document], list[int]]
"""Documents or pieces of them, and the boundary before each."""

# In characters of English, which take about as much time and memory.
_COST_OF_A_DOCUMENT = 50
_COST_OF_CHINESE = 6


class Surroundings(NamedTuple):
    """The paragraphs or documents of a batch that hold a term."""

    term: int
    level: int
    ends: tuple[bool, bool] = (False, False)
    """Whether the first and the last of them hold it, counting their parts in other batches."""

    def of(self, tokens: Tokens, numbers: Integers) -> tuple[Integers, Booleans]:
        """Each token's passage, where 0 began in an earlier batch, and whether each holds it."""
        passage = np.cumsum(tokens.boundary >= self.level, dtype=np.int64)
        holds = np.zeros(passage.max(initial=0) + 1, bool)
        holds[passage[tokens.kept & (numbers.take(tokens.term) == self.term)]] = True
        holds[0] |= self.ends[0]
        holds[-1] |= self.ends[1]
        return passage, holds


class Homes(NamedTuple):
    """The group of documents to which each term belongs."""

    members: Booleans
    """Documents by groups."""
    group: Integers
    """By term of the vocabulary."""


@dataclass(frozen=True)
class Place:
    """Where a batch stands in its corpus."""

    index: int
    numbers: Integers
    """For each of the batch's own terms, its number in the corpus's vocabulary."""
    first_document: int
    open_end: bool
    """The last document goes on in the next batch."""
    visible: Booleans | None = None
    """Which of its documents have their tokens, where only a group is looked at."""
    surroundings: Surroundings | None = None
    """Those that have their tokens, where only a word's surroundings are looked at."""
    homes: Homes | None = None
    """Of its documents, where each chosen term counts only in its own group."""


@dataclass(frozen=True)
class Batch:
    tokens: Tokens
    place: Place

    @cached_property
    def term(self) -> Integers:
        """Each token's number in the corpus's vocabulary."""
        return self.place.numbers.take(self.tokens.term)

    @cached_property
    def document(self) -> Integers:
        """The number in the corpus of each token's document."""
        return self.tokens.documents.of_tokens() + self.place.first_document

    @classmethod
    def at(cls, tokens: Tokens, place: Place) -> "Batch":
        if place.surroundings is not None:
            passage, holds = place.surroundings.of(tokens, place.numbers)
            tokens = tokens.take(np.flatnonzero(holds[passage]))
        if place.visible is None:
            return cls(tokens, place)
        starts = tokens.documents.starts
        seen = np.flatnonzero(place.visible[: len(tokens.documents)])
        stays = strings.ranges(starts[seen], starts[seen + 1] - starts[seen])
        return cls(tokens.take(stays), place)


def group(parts: Iterable[Part], size: int) -> Iterator[Pieces]:
    """Read the parts into batches of about `size` characters."""
    pieces: list[Document] = []
    seams: list[int] = []
    filled, before = 0, ""
    for part in parts:
        for piece in part.documents():
            pieces.append(piece)
            seams.append(seam(before) if piece.continues else DOCUMENT)
            before = piece.text
            listed = piece.keywords or piece.tokens
            length = sum(map(len, listed)) if listed else len(before)
            filled += (
                length
                * (_COST_OF_CHINESE if not before.isascii() and has_han(before, 0, 50) else 1)
                + _COST_OF_A_DOCUMENT
            )
            if filled >= size:
                yield pieces, seams
                pieces, seams, filled = [], [], 0
    if pieces:
        yield pieces, seams


def annotate_batch(batch: Pieces, settings: TextSettings) -> TaggedWords:
    words = (keyword_lists if settings.in_lists else running_text).annotate(*batch, settings)
    return without_apparatus(words) if settings.drops_boilerplate else words


R = TypeVar("R")


@dataclass(frozen=True)
class Prepared:
    """Runs functions over the batches of a corpus.

    A function takes a `Batch`, then the batch's own item of `each` if that is given, then `args`.
    It may run on another machine, so it stands at the top of a module and returns little.
    """

    store: Store
    jobs: int
    vocabulary: pa.StringArray
    """Every term, kept or not, in code point order."""
    places: list[Place]
    documents: int
    """Documents are numbered below this."""
    tokens: int
    """In the whole corpus, like `languages`, also where the view is restricted."""
    languages: Counter[str]
    matched: frozenset[str]
    labels: Mapping[str, str] = field(default_factory=dict)
    """The labels of the terms that are not to be shown in their commonest spelling."""
    restyle: Callable[[list[str]], list[str]] | None = None
    """Gives labels one style."""

    @property
    def headed_languages(self) -> tuple[str, ...]:
        """Those whose terms are labelled in dictionary form."""
        return ()

    def map(
        self,
        function: Callable[..., R],
        *args: Any,
        each: Sequence[Any] = (),
        label: str = "Counting",
    ) -> Iterator[R]:
        return self.store.map(partial(_call, function, args), label, self._extras(each))

    def reduce(
        self,
        function: Callable[..., R],
        merge: Callable[[list[R]], R],
        *args: Any,
        each: Sequence[Any] = (),
        last: Callable[[list[R]], R] | None = None,
        label: str = "Counting",
    ) -> R:
        """`last` takes the place of `merge` where all counts are known, and may drop rare ones."""
        task = partial(_call, function, args)
        result: R = self.store.reduce(task, merge, label, self._extras(each), last)
        return result

    def transformed(self, function: Callable[..., Tokens], *args: Any, label: str) -> Self:
        """The corpus of the tokens that the function makes of each batch."""
        store = self.store.derive(partial(_call, function, args), label, self._extras(()))
        indexed = index_batches(store, self.jobs)
        return replace(self, **vars(replace(indexed, labels=self.labels, restyle=self.restyle)))

    @property
    def document_spans(self) -> list[tuple[int, int]]:
        """Each batch's first document, and the next batch's, which may have begun in this one."""
        return list(pairwise([*(place.first_document for place in self.places), self.documents]))

    def restricted(self, documents: Booleans) -> Self:
        """A view in which all other documents are empty. Terms and documents keep their numbers."""
        places = [
            replace(place, visible=documents[start : end + place.open_end])
            for place, (start, end) in zip(self.places, self.document_spans, strict=True)
        ]
        seen = [place for place in places if place.visible is not None and place.visible.any()]
        return replace(self, places=seen or places[:1])

    def at_home(self, homes: Homes) -> Self:
        """A view for `chosen_tokens`, so that one pass describes the terms of all groups."""
        places = [
            replace(place, homes=Homes(homes.members[start : end + 1], homes.group))
            for place, (start, end) in zip(self.places, self.document_spans, strict=True)
        ]
        return replace(self, places=places)

    def holding(self, term: int, level: int) -> Self:
        """A view of the whole corpus with only the paragraphs or documents that hold a term."""
        wanted = Surroundings(term, level)
        begun, first, last = np.array(list(self.map(_passage_ends, wanted)), np.int64).T
        numbers = np.column_stack([np.cumsum(begun) - begun, np.cumsum(begun)])
        ends = np.isin(numbers, numbers[np.column_stack([first, last]) > 0]).tolist()
        places = [
            replace(place, surroundings=wanted._replace(ends=tuple(held)))
            for place, held in zip(self.places, ends, strict=True)
        ]
        return replace(self, places=places)

    def numbers(self, terms: list[str]) -> Integers:
        """Each term's number in the vocabulary, or -1."""
        distinct, inverse = strings.encode(strings.strings(terms))
        found = strings.index_in(self.vocabulary, distinct)
        numbers = np.full(len(distinct), -1)
        numbers[found[found >= 0]] = np.flatnonzero(found >= 0)
        return numbers[inverse]

    def words(self, numbers: Integers) -> list[str]:
        return list(strings.take(self.vocabulary, numbers).to_pylist())

    def document_ids(self) -> list[str]:
        return self._of_documents("ids")

    def document_fields(self) -> list[Mapping[str, str]]:
        return self._of_documents("fields")

    def document_languages(self) -> list[str]:
        return self._of_documents("languages")

    def _of_documents(self, name: str) -> list[Any]:
        assert all(place.visible is None for place in self.places), "a view lacks some batches"
        return [value for values in self.map(_of_documents, name) for value in values]

    def _extras(self, each: Sequence[Any]) -> Extras:
        return {place.index: (place, *each[at : at + 1]) for at, place in enumerate(self.places)}


def _call(
    function: Callable[..., R], args: tuple[Any, ...], tokens: Tokens, place: Place, *own: Any
) -> R:
    return function(Batch.at(tokens, place), *own, *args)


def _passage_ends(batch: Batch, surroundings: Surroundings) -> tuple[int, bool, bool]:
    """How many begin in the batch, and whether its first and last hold the term there."""
    holds = surroundings.of(batch.tokens, batch.place.numbers)[1]
    return len(holds) - 1, holds[0], holds[-1]


def _of_documents(batch: Batch, name: str) -> list[Any]:
    documents = batch.tokens.documents
    return list(getattr(documents, name)[documents.continues :])


@dataclass(frozen=True)
class _Summary:
    documents: int
    continues: bool
    tokens: int
    languages: Counter[str]
    matched: frozenset[str]


def _summarise(tokens: Tokens) -> tuple[pa.StringArray, _Summary]:
    documents = tokens.documents
    has_words = (np.diff(documents.starts) > 0)[documents.continues :]
    languages = Counter(compress(documents.languages[documents.continues :], has_words.tolist()))
    return tokens.terms, _Summary(
        len(documents), documents.continues, tokens.word_count, languages, tokens.matched
    )


def index_batches(store: Store, jobs: int) -> Prepared:
    """Merge the batches' terms into one vocabulary, and number their documents."""
    vocabulary = strings.strings([])
    numbers: list[Integers] = []
    summaries: list[_Summary] = []
    results = store.map(_summarise, "Indexing")
    while some := list(islice(results, 32)):
        lists = [vocabulary, *(terms for terms, _ in some)]
        # Earlier terms keep their numbers, since numbers go by first appearance.
        vocabulary, numbered = strings.encode(pa.concat_arrays(lists))
        numbers += np.split(numbered, np.cumsum(strings.lengths(lists))[:-1])[1:]
        summaries += [summary for _, summary in some]
    order = strings.sort_order(vocabulary)
    rank = np.empty(len(order), np.int32)
    rank[order] = np.arange(len(order))

    places, documents = [], 0
    for index, summary in enumerate(summaries):
        documents -= summary.continues
        open_end = index + 1 < len(summaries) and summaries[index + 1].continues
        places.append(Place(index, rank[numbers[index]], documents, open_end))
        documents += summary.documents
    return Prepared(
        store=store,
        jobs=jobs,
        vocabulary=strings.take(vocabulary, order),
        places=places,
        documents=documents,
        tokens=sum(summary.tokens for summary in summaries),
        languages=sum((summary.languages for summary in summaries), Counter()),
        matched=frozenset().union(*(summary.matched for summary in summaries)),
    )
