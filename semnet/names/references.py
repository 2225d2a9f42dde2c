"""The works that records cite, each once however it is spelled, with its author and source."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from semnet.names import cited_authors
from semnet.names.spelling import letters, main_words
from semnet.names.styles import Reference, parsed
from semnet.names.table import Mentions, Numbers, numbered, strings

if TYPE_CHECKING:
    from semnet.readers import Corpus

_AT_A_TIME = 50_000
_SHORTEST_TITLE = 12
_LONGEST_SOURCE = 60


class _Part(NamedTuple):
    """One part of every spelling, such as its year."""

    number: Numbers
    texts: pa.Array

    @classmethod
    def of(cls, texts: pa.Array) -> _Part:
        return cls(*numbered(texts))

    @property
    def is_given(self) -> np.ndarray:
        return (pc.binary_length(self.texts).to_numpy() > 0)[self.number]

    def at(self, spellings: Numbers) -> pa.Array:
        return self.texts.take(self.number[spellings])

    def replaced(self, texts: Iterable[str]) -> _Part:
        """With another text for each of the distinct ones."""
        number, distinct = numbered(strings(texts))
        return _Part(number[self.number], distinct)

    def mapped(self, change: Callable[[str], str]) -> _Part:
        return self.replaced(map(change, self.texts.to_pylist()))


@dataclass(frozen=True, eq=False)
class CitedWorks:
    record: Numbers
    spelling: Numbers
    spellings: pa.Array
    work: Numbers
    """Of each spelling, or -1 if it says too little to tell."""
    labels: pa.Array
    author: _Part
    """Those of each spelling's work."""
    source: _Part

    def works(self) -> Mentions:
        return Mentions(self.record, self.spelling, self.spellings, self.work, self.labels)

    def authors(self) -> Mentions:
        return self._mentions(self.author)

    def sources(self) -> Mentions:
        return self._mentions(self.source)

    def _mentions(self, part: _Part) -> Mentions:
        named = part.is_given[self.spelling]
        spelling, each = part.number[self.spelling[named]], np.arange(len(part.texts))
        return Mentions(self.record[named], spelling, part.texts, each, part.texts)


def cited_works(corpus: Corpus) -> CitedWorks:
    record, written = corpus.holdings.references()
    spelling, spellings = numbered(written)
    del written
    uses = np.bincount(spelling, minlength=len(spellings))
    author, year, source, volume, page, id, title = _parts(spellings)
    spellings = pc.utf8_slice_codeunits(spellings, 1)

    people = cited_authors.cited_authors(author.texts.to_pylist())
    author_key = author.replaced(person.key for person in people)
    author_uses = np.bincount(author.number, uses, len(people)).astype(int).tolist()
    author = author.replaced(cited_authors.labels(people, author_uses))
    source_key = source.mapped(lambda text: " ".join(main_words(text)))
    title_key = title.mapped(_title_key)

    # The fullest spelling of a work, and of those the commonest, stands for it.
    fullness = sum(part.is_given.astype(int) for part in (author, year, source))
    order = np.lexsort((pc.rank(spellings, tiebreaker="first").to_numpy(), -uses, -fullness))
    is_placed = volume.is_given & page.is_given
    is_titled = source_key.mapped(lambda key: "x" * (" " in key or len(key.encode()) > 15)).is_given
    is_told = (source.is_given & (author.is_given | (year.is_given & is_titled))) | is_placed
    place = _combined(author_key, year, volume, page.mapped(str.lower))
    cited_as, source_name = _in_one_source(place, source_key, order)
    work = _works(
        id,
        [
            (cited_as, is_placed & (author.is_given | source.is_given), False),
            (cited_as, is_told & ~title.is_given, True),
            (_combined(author_key, year, title_key), title_key.is_given, True),
        ],
    )
    leader = _leaders(work, order)
    is_known = np.bincount(work, is_told | id.is_given | title_key.is_given)[work] > 0
    shown = [part.at(leader) for part in (author, year, source, volume, page, id, title)]
    labels = _labels(shown, spellings.take(leader))
    source = _source_labels(source, source_key, source_name, uses, order)
    return CitedWorks(
        record,
        spelling,
        spellings,
        np.where(is_known, work, -1),
        labels,
        *(_Part(part.number[leader[work]], part.texts) for part in (author, source)),
    )


def _parts(spellings: pa.Array) -> list[_Part]:
    columns = [[strings([])] for _ in Reference._fields]
    for start in range(0, len(spellings), _AT_A_TIME):
        rows = map(parsed, spellings[start : start + _AT_A_TIME].to_pylist())
        for column, texts in zip(columns, zip(*rows, strict=True), strict=True):
            column.append(strings(texts))
    return [_Part.of(pa.concat_arrays(columns.pop(0))) for _ in Reference._fields]


def _title_key(title: str) -> str:
    """A title such as "Editorial" tells no work from another."""
    key = letters(title)
    return key if len(key.encode()) >= _SHORTEST_TITLE else ""


def _combined(*parts: _Part | Numbers) -> Numbers:
    """A number for each distinct combination."""
    first, *others = (part.number if isinstance(part, _Part) else part for part in parts)
    for other in others:
        first = pd.factorize(first.astype(np.int64) * (other.max(initial=0) + 1) + other)[0]
    return first


def _leaders(group: Numbers, order: Numbers) -> Numbers:
    """For each group, its first member in the order."""
    first = np.full(group.max(initial=-1) + 1, len(order) - 1)
    np.minimum.at(first, group[order], np.arange(len(order)))
    return order[first]


def _in_one_source(place: Numbers, source: _Part, order: Numbers) -> tuple[Numbers, Numbers]:
    """A number for each place in each source, where a title and its abbreviation are one source.

    Also the source that each spelling then has.
    """
    titles = source.texts.to_pylist()
    initials = source.replaced("".join(word[0] for word in title.split()) for title in titles)
    alike = _combined(place, initials)
    usual = source.number[_leaders(alike, order)[alike]]
    differing = np.flatnonzero(usual != source.number)

    @cache
    def are_one(first: int, second: int) -> bool:
        pairs = zip(titles[first].split(), titles[second].split(), strict=True)
        return all(_abbreviates(*sorted(pair, key=len)) for pair in pairs)

    pairs = usual[differing].tolist(), source.number[differing].tolist()
    same = differing[np.array(list(map(are_one, *pairs)), bool)]
    number = source.number.copy()
    number[same] = usual[same]
    return _combined(place, number), number


def _abbreviates(short: str, long: str) -> bool:
    """As "natl" does "national". Numbers of volumes and Chinese titles have no short forms."""
    if short == long:
        return True
    if not (long.isascii() and long.isalpha()) or not long.strip("ivx"):
        return False
    return long.startswith(short) or (long.startswith(short[:-1]) and long.endswith(short[-1]))


def _works(id: _Part, keys: list[tuple[Numbers, np.ndarray, bool]]) -> Numbers:
    """Spellings are one work if they share an id or a key.

    Each key has the spellings for which it counts, and whether it yields to ids: such a key
    joins nothing to a spelling with an id, if it is found with several.
    """
    has_id, count = id.is_given, len(id.number)
    everything = np.arange(count)
    groups = [(id.number, has_id)]
    for key, counts, yields in keys:
        if yields:
            both = counts & has_id
            one_each = np.unique(_combined(key[both], id.number[both]), return_index=True)[1]
            ids = np.bincount(key[both][one_each], minlength=count)
            counts = counts & ~(has_id & (ids[key] > 1))
        groups.append((key, counts))
    members = np.concatenate([everything[counts] for _, counts in groups])
    firsts = np.concatenate(
        [_leaders(key, everything[counts])[key[counts]] for key, counts in groups if counts.any()]
        or [members]
    )
    links = coo_array((np.ones(len(members), bool), (members, firsts)), (count, count))
    work: Numbers = connected_components(links, directed=False)[1]
    return work


def _labels(parts: list[pa.Array], spellings: pa.Array) -> pa.Array:
    """Author, year, source, volume and page, and more only where two works have the same."""
    author, year, source, volume, page, id, title = parts
    source = pc.utf8_slice_codeunits(source, 0, _LONGEST_SOURCE)
    labels = _joined(author, year, source, _marked("V", volume), _marked("P", page))
    labels = pc.if_else(pc.equal(source, ""), _joined(labels, id), labels)
    for more in (id, pc.utf8_slice_codeunits(title, 0, _LONGEST_SOURCE), spellings):
        same, _ = numbered(pc.utf8_lower(labels))
        if not (is_shared := np.bincount(same)[same] > 1).any():
            break
        longer = _joined(labels.filter(is_shared), more.filter(is_shared))
        labels = pc.replace_with_mask(labels, is_shared, longer)
    return labels


def _marked(mark: str, texts: pa.Array) -> pa.Array:
    return pc.if_else(pc.equal(texts, ""), texts, pc.utf8_replace_slice(texts, 0, 0, mark))


def _joined(*columns: pa.Array) -> pa.Array:
    """The texts of each row that are not empty, with commas."""
    first, *others = columns
    nothing = pa.scalar("", pa.large_string())
    joined = pc.binary_join_element_wise(first, *(_marked(", ", one) for one in others), nothing)
    return pc.utf8_ltrim(joined, ", ")


def _source_labels(
    source: _Part, key: _Part, standing_for: Numbers, uses: Numbers, order: Numbers
) -> _Part:
    """Each source under its commonest spelling.

    Two titles are one source if they were found to be so in references to the same work.
    """
    size = len(key.texts)
    links = coo_array((np.ones(len(uses), bool), (key.number, standing_for)), (size, size))
    same = connected_components(links, directed=False)[1][key.number]
    total = np.bincount(source.number, uses)[source.number]
    commonest = _leaders(same, order[np.argsort(-total[order], kind="stable")])
    return _Part(source.number[commonest[same]], source.texts)
