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

from semnet.names import cited_authors
from semnet.names.spelling import HAN, letters, main_words
from semnet.names.styles import Reference, parsed
from semnet.names.table import Mentions, Numbers, numbered, strings
from semnet.progress import check_stopped

if TYPE_CHECKING:
    from semnet.readers import Corpus

_AT_A_TIME = 50_000
_SHORTEST_TITLE = 12
_LONGEST_TITLE = 60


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
        spelling, used = pd.factorize(part.number[self.spelling[named]])
        texts = part.texts.take(used)
        return Mentions(self.record[named], spelling, texts, np.arange(len(used)), texts)


def cited_works(corpus: Corpus) -> CitedWorks:
    record, spelling, spellings = corpus.index.references()
    uses = np.bincount(spelling, minlength=len(spellings))
    author, year, source, volume, page, id, title = _parts(spellings)
    spellings = pc.utf8_slice_codeunits(spellings, 1)

    author, author_key = _people(author, uses)
    source_key = source.mapped(lambda text: " ".join(main_words(text)))
    title_key = title.mapped(_title_key)

    # The fullest spelling of a work, and of those the commonest, stands for it.
    fullness = np.sum([part.is_given for part in (author, year, source)], axis=0)
    order = np.lexsort((pc.rank(spellings, tiebreaker="first").to_numpy(), -uses, -fullness))
    is_placed = volume.is_given & page.is_given
    has_words = np.array(
        [" " in key or HAN.match(key) for key in source_key.texts.to_pylist()], bool
    )
    has_words = has_words[source_key.number]
    # "[Anonymous], 2016, THESIS" is any number of works.
    is_told = (source.is_given & (author.is_given | (year.is_given & has_words))) | is_placed
    place = _combined(year, volume, page.mapped(str.lower))
    short = _in_one_source(_combined(author_key, place), source_key, order, is_placed | has_words)
    cited_as = _combined(author_key, place, short)
    work = _works(
        [
            _Key(id.number, id.is_given),
            _Key(cited_as, is_placed & (author.is_given | source.is_given)),
            _Key(cited_as, is_told & ~title.is_given, unless=id),
            _Key(_combined(author_key, year, title_key), title_key.is_given, unless=id),
            # A reference may lack its author.
            _Key(_combined(place, short), is_placed & source.is_given, unless=author_key),
        ]
    )
    leader = _leaders(work, order)
    is_known = np.bincount(work, is_told | id.is_given | title_key.is_given)[work] > 0
    parts = author, year, source, volume, page, id, title
    shown = [_Part(part.number[leader], part.texts) for part in parts]
    labels = _described(_labels(shown, _Part(leader, spellings)), id.at(leader), corpus)
    source = _source_labels(source, source_key, short, uses, order)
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
        check_stopped()
        for column, texts in zip(
            columns, parsed(spellings[start : start + _AT_A_TIME]), strict=True
        ):
            column.append(texts)
    return [_Part.of(pa.concat_arrays(columns.pop(0))) for _ in Reference._fields]


def _people(author: _Part, uses: Numbers) -> tuple[_Part, _Part]:
    """The label and the key of each spelling's author."""
    people = cited_authors.cited_authors(author.texts.to_pylist())
    author_uses = np.bincount(author.number, uses, len(people)).astype(int).tolist()
    labels = cited_authors.labels(people, author_uses)
    return author.replaced(labels), author.replaced(person.key for person in people)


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


def _in_one_source(place: Numbers, source: _Part, order: Numbers, may: np.ndarray) -> Numbers:
    """The source of each spelling. In one place, a title and its abbreviation `may` be one."""
    titles = source.texts.to_pylist()
    initials = source.replaced("".join(word[0] for word in title.split()) for title in titles)
    alike = _combined(place, initials)
    usual = source.number[_leaders(alike, order)[alike]]
    differing = np.flatnonzero((usual != source.number) & may)

    @cache
    def are_one(first: int, second: int) -> bool:
        pairs = zip(titles[first].split(), titles[second].split(), strict=True)
        return all(_abbreviates(*sorted(pair, key=len)) for pair in pairs)

    pairs = usual[differing].tolist(), source.number[differing].tolist()
    same = differing[np.array(list(map(are_one, *pairs)), bool)]
    number = source.number.copy()
    number[same] = usual[same]
    return number


def _abbreviates(short: str, long: str) -> bool:
    """As "natl" does "national". Numbers of volumes and Chinese titles have no short forms."""
    if short == long:
        return True
    if not (long.isascii() and long.isalpha()) or not long.strip("ivx"):
        return False
    return long.startswith(short) or (long.startswith(short[:-1]) and long.endswith(short[-1]))


class _Key(NamedTuple):
    """Spellings with the same number are one work, among those for which it `counts`."""

    number: Numbers
    counts: np.ndarray
    unless: _Part | None = None
    """Where a number is found with several of these, such as DOIs, it joins none that has one."""

    def members(self) -> Numbers:
        if self.unless is None:
            return np.flatnonzero(self.counts)
        given = self.counts & self.unless.is_given
        numbers = self.number[given]
        is_first = ~pd.Index(_combined(numbers, self.unless.number[given])).duplicated()
        rivals = np.bincount(numbers[is_first], minlength=len(given))[self.number]
        return np.flatnonzero(self.counts & ~(given & (rivals > 1)))


def _works(keys: list[_Key]) -> Numbers:
    members = [key.members() for key in keys]
    firsts = [
        _leaders(key.number, own)[key.number[own]] if len(own) else own
        for key, own in zip(keys, members, strict=True)
    ]
    return _joined_up(np.concatenate(members), np.concatenate(firsts), len(keys[0].number))


def _joined_up(first: Numbers, second: Numbers, count: int) -> Numbers:
    """A number for each of `count` things, which is the same for those that pairs connect."""
    if not len(first):
        return np.arange(count)
    from scipy.sparse.csgraph import connected_components  # slow to load

    links = coo_array((np.ones(len(first), bool), (first, second)), (count, count))
    return np.asarray(connected_components(links, directed=False)[1])


def _labels(parts: list[_Part], spellings: _Part) -> pa.Array:
    """Author, year, source, volume and page, and more only where two works have the same."""
    author, year, source, volume, page, id, title = parts
    usual = [
        author,
        year,
        source._replace(texts=_shortened(source.texts)),
        volume._replace(texts=pc.replace_substring(_marked("V", volume.texts), "V(", "(")),
        page._replace(texts=_marked("P", page.texts)),
    ]
    works = np.arange(len(spellings.number))
    blocks = np.array_split(works, len(works) // _AT_A_TIME + 1)
    labels = pa.concat_arrays([_joined(*(part.at(block) for part in usual)) for block in blocks])
    labels = _lengthened(labels, ~source.is_given, id)
    title = title._replace(texts=_shortened(title.texts))
    for more, is_new in ((id, source.is_given), (title, True), (spellings, True)):
        same, _ = numbered(pc.utf8_lower(labels))
        if not (is_shared := np.bincount(same)[same] > 1).any():
            break
        labels = _lengthened(labels, is_shared & is_new, more)
    return labels


def _lengthened(labels: pa.Array, chosen: np.ndarray, more: _Part) -> pa.Array:
    if not chosen.any():
        return labels
    longer = _joined(labels.filter(chosen), more.at(np.flatnonzero(chosen)))
    return pc.replace_with_mask(labels, chosen, longer)


def _described(labels: pa.Array, own_ids: pa.Array, corpus: Corpus) -> pa.Array:
    """OpenAlex and Lens give only ids, but some of these are the ids of the records themselves."""
    is_bare = pc.and_(pc.equal(labels, own_ids), pc.not_equal(labels, ""))
    if not pc.any(pc.match_substring_regex(labels.filter(is_bare), r"^W|^\d{3}-")).as_py():
        return labels
    ids, years, sources = map(corpus.index.field_values, ("accession", "year", "source"))
    known = {}
    for id, authors, *rest in zip(ids, corpus.index.authors(), years, sources, strict=True):
        id = id.rpartition("/")[2]
        known[id] = ", ".join(filter(None, [*authors.names[:1], *rest, id]))
    found = strings(known.get(id, id) for id in labels.filter(is_bare).to_pylist())
    return pc.replace_with_mask(labels, is_bare, found)


def _shortened(titles: pa.Array) -> pa.Array:
    is_long = pc.greater(pc.utf8_length(titles), _LONGEST_TITLE)
    starts = pc.utf8_slice_codeunits(titles.filter(is_long), 0, _LONGEST_TITLE)
    return pc.replace_with_mask(
        titles, is_long, pc.replace_substring_regex(starts, r",? \S*$", "…")
    )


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
    same = _joined_up(key.number, standing_for, len(key.texts))[key.number]
    total = np.bincount(source.number, uses)[source.number]
    commonest = _leaders(same, order[np.argsort(-total[order], kind="stable")])
    return _Part(source.number[commonest[same]], source.texts)
