"""A batch of text as arrays with one element for each word, and the parts of speech as integers."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, fields, replace
from functools import lru_cache
from typing import Any, Self

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from semnet.options.values import TAG_NAMES
from semnet.text.strings import Integers, byte_lengths

TAG = {name: code for code, name in enumerate(TAG_NAMES)}


def tag_mask(names: Iterable[str]) -> NDArray[np.bool_]:
    """A lookup by tag code that is true for the named tags, or for every tag given "any"."""
    wanted = {name.upper() for name in names}
    return np.array([name in wanted or "ANY" in wanted for name in TAG_NAMES])


def by_member(groups: dict[str, str]) -> dict[str, int]:
    """The tag code of each of the members that are listed under a tag's name."""
    return {member: TAG[name] for name, members in groups.items() for member in members.split()}


# A jieba tag that is not listed goes by its first letter. Measure words count as numbers, and
# words of position as adpositions, so that a filter for nouns leaves them out.
_JIEBA_TAGS = by_member(
    {
        "NOUN": "n vn an j l i s t g x eng",
        "PROPN": "nr nrt nrfg ns nt nz",
        "ADJ": "a b z",
        "VERB": "v",
        "ADV": "d ad vd zg",
        "ADP": "p f",
        "CCONJ": "c",
        "INTJ": "e o",
        "NUM": "m q",
        "PART": "u y k h",
        "PRON": "r",
    }
)


@lru_cache(maxsize=256)
def tag_of_label(label: str) -> int:
    """The code of a UD tag or a jieba tag; a noun's for any other label."""
    if len(label) > 1 and label.upper() in TAG:
        return TAG[label.upper()]
    return _JIEBA_TAGS.get(label.lower(), _JIEBA_TAGS.get(label[:1].lower(), TAG["NOUN"]))


Booleans = NDArray[np.bool_]

# What lies between a token and the one before it. Each level includes those below it.
NOTHING, PUNCTUATION, SENTENCE, PARAGRAPH, DOCUMENT = range(5)
LEVELS = {"sentence": SENTENCE, "paragraph": PARAGRAPH, "document": DOCUMENT}


@dataclass(frozen=True)
class Documents:
    """The documents of a batch, including those without a token."""

    ids: list[str]
    fields: list[Mapping[str, str]]
    languages: list[str]
    starts: Integers
    """The first token of each, and then the number of tokens."""
    continues: bool
    """The first of them began in an earlier batch."""

    def __len__(self) -> int:
        return len(self.ids)

    def of_tokens(self) -> Integers:
        return np.repeat(np.arange(len(self), dtype=np.int32), np.diff(self.starts))


@dataclass(frozen=True)
class _Text:
    """Words in the order of the text. Punctuation has no element; it shows in `boundary`."""

    forms: pa.StringArray
    """The spellings, exactly as in `text`. Some may be unused, and a few are there twice."""
    form: Integers
    tag: NDArray[np.uint8]
    boundary: NDArray[np.uint8]
    start: Integers
    """Byte offset in `text`."""
    text: bytes
    """UTF-8, with wrapped lines joined and a line feed after each paragraph."""
    piece_starts: Integers
    """Byte offset of each document or piece of one, and then the length of `text`."""
    documents: Documents

    def __len__(self) -> int:
        return len(self.form)

    def take(self, places: Integers) -> Self:
        """The words at these rising places."""
        documents = replace(self.documents, starts=np.searchsorted(places, self.documents.starts))
        taken: dict[str, Any] = {
            name: values.take(places)
            for name, values in vars(self).items()
            if isinstance(values, np.ndarray) and name != "piece_starts"
        }
        return replace(self, documents=documents, **taken)

    def end(self, positions: Integers) -> Integers:
        """The byte offsets at which these tokens end."""
        return self.start[positions] + byte_lengths(self.forms)[self.form[positions]]


@dataclass(frozen=True)
class TaggedWords(_Text):
    """A batch as it was cut and tagged, which no word list or filter changes."""

    folded: pa.StringArray
    """Each of `forms` in its unified spelling."""
    lower: pa.StringArray
    """The same in lower case."""
    language: NDArray[np.uint8]
    """Index in `language_codes`."""
    language_codes: list[str]
    base: pa.StringArray
    """As `lower`, or the base form where the spelling or the analyser shows one."""
    omitted: Counter[str] = field(default_factory=Counter)
    """How many words of `text` have no element as they are boilerplate, by its kind."""

    def with_forms(
        self, written: pa.StringArray, folded: pa.StringArray, lower: pa.StringArray
    ) -> "TaggedWords":
        """With these after its own forms. Each is its own base form."""
        return replace(
            self,
            forms=pa.concat_arrays([self.forms, written]),
            folded=pa.concat_arrays([self.folded, folded]),
            lower=pa.concat_arrays([self.lower, lower]),
            base=pa.concat_arrays([self.base, lower]),
        )

    def as_tokens(
        self, terms: pa.StringArray, term: Integers, kept: Booleans, counts_for_themes: Booleans
    ) -> "Tokens":
        shared = {one.name: getattr(self, one.name) for one in fields(_Text)}
        return Tokens(
            **shared, terms=terms, term=term, kept=kept, counts_for_themes=counts_for_themes
        )


@dataclass(frozen=True)
class Tokens(_Text):
    """A batch in which each word has its term."""

    terms: pa.StringArray
    """What is counted: lemmas, stems or spellings, as the options ask. Some may be unused."""
    term: Integers
    kept: Booleans
    counts_for_themes: Booleans
    """Shows what the text is about: kept, or left out only as a verb or as an unlisted word."""
    matched: frozenset[str] = frozenset()
    """The thesaurus labels that occur."""
    negated: frozenset[str] = frozenset()
    """The terms that negation has made."""
    stacked: Booleans | None = None
    """The tokens that share the position of the one before, as two concepts of one word do."""

    @property
    def word_count(self) -> int:
        return len(self) - (0 if self.stacked is None else int(self.stacked.sum()))


def unit_numbers(boundary: NDArray[np.uint8], level: int) -> Integers:
    """Number each token's sentence, paragraph or document, from 0."""
    opens = boundary >= level
    opens[:1] = False
    return np.cumsum(opens, dtype=np.int32)
