"""Finding duplicates: hashes pick the candidates, and only those are read again and compared."""

from array import array
from collections.abc import Iterable, Mapping, Sequence
from hashlib import blake2b
from itertools import product, starmap, zip_longest

from semnet.readers.records.columns import Entries, Entry, joined
from semnet.readers.records.evidence import (
    Copy,
    are_different_works,
    identifiers,
    letters,
    same_work,
)

# A record's marks are hashes of these, with 0 for none.
ID, DOI, ACCESSION, PMID, TITLE, OPENING, CELLS = range(7)
MARKS = 7
# Those that pick candidates, surest first.
KEYS = DOI, ACCESSION, PMID, CELLS, TITLE
_NO_MARK = bytes(8)
_OPENING_SIZE = 150
# Among records that share a key, each is compared with so many others, the most alike by order.
_COMPARED = 20
# From this size on, only with its neighbours: such a key says little.
_LARGE_GROUP = 500


def marks(entries: Entries, are_passages: bool) -> bytes:
    """The marks of one record after another, in eight bytes each."""
    keys: list[str] = []
    names = "id", "fields", "accession", "pmid", "body", "paragraphs", "cells"
    rows = zip(*(entries[name] for name in names), strict=True)
    for id, fields, accession, pmid, body, paragraphs, cells in rows:
        of_work = [*identifiers(fields, accession, pmid), letters(fields.get("title", ""))]
        # Turns in a conversation are never duplicates, and passages only if their texts are equal.
        if "speaker" in fields:
            of_work, cells = [""] * len(of_work), ""
        elif are_passages:
            of_work = [key and key + joined(paragraphs) for key in of_work]
        opening = letters(body[: _OPENING_SIZE * 2])[:_OPENING_SIZE]
        keys += id, *of_work, opening if len(opening) > 50 else "", cells
    hashes = [
        blake2b(key.encode(errors="replace"), digest_size=8).digest() if key else _NO_MARK
        for key in keys
    ]
    return b"".join(hashes)


def sharing(all_marks: "array[int]", mark: int, left_out: Iterable[int] = ()) -> list[list[int]]:
    """The groups of positions that have the same value of one mark."""
    if not any(all_marks[mark::MARKS]):
        return []
    import numpy as np

    hashes = np.frombuffer(all_marks, np.uint64)[mark::MARKS].copy()
    hashes[list(left_out)] = 0
    order = np.argsort(hashes, kind="stable")
    values, starts, sizes = np.unique(hashes[order], return_index=True, return_counts=True)
    shared = (sizes > 1) & (values != 0)
    return [
        order[at : at + n].tolist() for at, n in zip(starts[shared], sizes[shared], strict=True)
    ]


def find_works(
    keys: Sequence[Sequence[Sequence[int]]], copies: Mapping[int, Copy], as_keywords: bool
) -> tuple[list[list[Copy]], dict[int, str]]:
    """The copies of each work that has several, best first, and what showed each to be one.

    `keys` has the groups of candidates for each key, surest key first. Records are ordered by
    their content, so that the order of the files changes nothing.
    """

    def likeness(copy: Copy) -> tuple[object, ...]:
        return copy.title_letters, copy.author, copy.year, *copy.ids.values(), *merit(copy)

    def merit(copy: Copy) -> tuple[object, ...]:
        entry = copy.entry
        # RIS mixes index terms with the authors' keywords, so another format is preferred.
        is_mixed = "index_keywords" not in copy.columns.vocabulary.aliases
        lacks = not (entry.keywords if as_keywords else entry.body)
        content = entry.id, entry.paragraphs, entry.keywords, sorted(entry.fields.items())
        return lacks, is_mixed, not entry.id, -len(entry.fields), content, copy.position

    works = {position: [copy] for position, copy in copies.items()}
    reasons: dict[int, str] = {}

    def join(one: Copy, another: Copy) -> None:
        work, other = works[one.position], works[another.position]
        if work is other or not (reason := same_work(one, another)):
            return
        # A record without a DOI must not join two works that have different ones.
        if not any(starmap(are_different_works, product(work[:_COMPARED], other[:_COMPARED]))):
            work += other
            works.update((copy.position, work) for copy in other)
            reasons.setdefault(one.position, reason)
            reasons.setdefault(another.position, reason)

    for groups in keys:
        ordered = [sorted((copies[at] for at in group), key=likeness) for group in groups]
        for group in sorted(ordered, key=lambda group: likeness(group[0])):
            reach = _COMPARED if len(group) < _LARGE_GROUP else 2
            for at, copy in enumerate(group):
                for earlier in reversed(group[max(0, at - reach) : at]):
                    join(earlier, copy)
    distinct = {id(work): work for work in works.values() if len(work) > 1}
    return [sorted(work, key=merit) for work in distinct.values()], reasons


def merged(work: Sequence[Copy]) -> Entry:
    """The first copy, with the fields that it lacks from the others."""
    entry = work[0].entry
    for other in (copy.entry for copy in work[1:]):
        paragraphs = zip_longest(entry.paragraphs, other.paragraphs, fillvalue="")
        entry = entry._replace(
            paragraphs=tuple(kept or gained for kept, gained in paragraphs),
            keywords=entry.keywords or other.keywords,
            fields=other.fields | entry.fields,
        )
    return entry
