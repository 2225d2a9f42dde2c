"""Find the records that describe one work, and merge them.

Records that share a hash of an id or title are candidates (blocking; Christen 2012, Data Matching,
chapter 4). Two candidates are one work only if a second field agrees too.
"""

import re
import unicodedata
from array import array
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from hashlib import blake2b
from itertools import product, starmap, zip_longest

import numpy as np

from semnet.readers.records.columns import Columns, Entries, Entry, joined, word_count

# True where two records agree, False where they differ, and None where one doesn't say.
Verdict = bool | None

# A record's fingerprint is a hash of each of these, with 0 for none.
ID, DOI, ACCESSION, PMID, TITLE, OPENING, CELLS = range(7)
FINGERPRINT_SIZE = 7
# Those that pick candidates, surest first.
KEYS = DOI, ACCESSION, PMID, CELLS, TITLE
_NO_HASH = bytes(8)
_OPENING_SIZE = 150
# Among records that share a key, each is compared with so many others, the most alike by order.
_COMPARED = 20
# From this size on, only with its neighbours: such a key says little.
_LARGE_GROUP = 500

_ID_NAMES = ("DOI", "accession number", "PubMed id")
_INITIALS = re.compile(r"(?:\s+(?:[^\W\d_a-z][.\-]*){1,3})+$")
_WORD = re.compile(r"[\u2e80-\u9fff]|[^\W_\u2e80-\u9fff]+")
_NOT_LETTERS = re.compile(r"[^\w+#]+|_")
_NOT_LETTERS_IN_ASCII = bytes(code for code in range(128) if _NOT_LETTERS.match(chr(code)))
# Accession numbers of one database. A bare number may be from any.
_DATABASE = re.compile(r"2-S2\.0-|[A-Z]+[:.]|HTTPS://OPENALEX")
_SERIAL = re.compile(r"\d+|\b[ivx]{1,4}\b|(?<=\()[一二三四五六七八九十上中下](?=\))")
# Titles that don't tell works apart: a single word, or a journal's regular sections.
_COMMON_TITLE = re.compile(
    r"(?i)\W*\w{1,4}\W*|[a-z]+\W*|(?:\S+ ){0,3}(?:editor(?:ial|s?'?s?)|introduction|preface|"
    r"foreword|reviews?|reply|response|comment(?:ary|s)?|letters?|news|notes?|message|corner|column|"
    r"issue|untitled|erratum|correction|call for papers)\W*(?: \S+){0,2}"
)


class Copy:
    """A record, in the form in which it is compared."""

    def __init__(self, position: int, entry: Entry, columns: Columns) -> None:
        self.position, self.entry, self.columns = position, entry, columns
        ids = _identifiers(entry.fields, entry.accession, entry.pmid)
        self.ids = dict(zip(_ID_NAMES, ids, strict=True))
        self.title = entry.fields.get("title", "")
        self.title_letters = _letters(self.title)
        self.year = int(entry.fields.get("year", 0))
        self.author = _first_surname(entry.fields.get("authors", ""))

    @cached_property
    def keywords(self) -> set[str]:
        return set(map(_letters, self.entry.keywords))

    @cached_property
    def phrases(self) -> set[tuple[str, str]]:
        words = _WORD.findall(_folded(self.entry.body))
        return set(zip(words, [*words[1:], ""], strict=False))


def fingerprints(entries: Entries, are_passages: bool) -> bytes:
    """The fingerprints of one record after another, in eight bytes each."""
    keys: list[str] = []
    names = "id", "fields", "accession", "pmid", "body", "paragraphs", "cells"
    rows = zip(*(entries[name] for name in names), strict=True)
    for id, fields, accession, pmid, body, paragraphs, cells in rows:
        of_work = [*_identifiers(fields, accession, pmid), _letters(fields.get("title", ""))]
        # Turns in a conversation are never duplicates, and passages only if their texts are equal.
        if "speaker" in fields:
            of_work, cells = [""] * len(of_work), ""
        elif are_passages:
            of_work = [key and key + joined(paragraphs) for key in of_work]
        opening = _letters(body[: _OPENING_SIZE * 2])[:_OPENING_SIZE]
        keys += id, *of_work, opening if len(opening) > 50 else "", cells
    hashes = [
        blake2b(key.encode(errors="replace"), digest_size=8).digest() if key else _NO_HASH
        for key in keys
    ]
    return b"".join(hashes)


def sharing(prints: "array[int]", key_index: int, left_out: Iterable[int] = ()) -> list[list[int]]:
    """The groups of positions that have the same hash of one key."""
    if not any(prints[key_index::FINGERPRINT_SIZE]):
        return []
    hashes = np.frombuffer(prints, np.uint64)[key_index::FINGERPRINT_SIZE].copy()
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

    def sort_key(copy: Copy) -> tuple[object, ...]:
        return copy.title_letters, copy.author, copy.year, *copy.ids.values(), *preference(copy)

    def preference(copy: Copy) -> tuple[object, ...]:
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
        if not any(starmap(_are_different_works, product(work[:_COMPARED], other[:_COMPARED]))):
            work += other
            works.update((copy.position, work) for copy in other)
            reasons.setdefault(one.position, reason)
            reasons.setdefault(another.position, reason)

    for groups in keys:
        ordered = [sorted((copies[at] for at in group), key=sort_key) for group in groups]
        for group in sorted(ordered, key=lambda group: sort_key(group[0])):
            reach = _COMPARED if len(group) < _LARGE_GROUP else 2
            for at, copy in enumerate(group):
                for earlier in reversed(group[max(0, at - reach) : at]):
                    join(earlier, copy)
    distinct = {id(work): work for work in works.values() if len(work) > 1}
    return [sorted(work, key=preference) for work in distinct.values()], reasons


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


def _letters(text: str) -> str:
    """Without case, accents and punctuation, except that of C++ and C#."""
    if text.isascii():  # Ten times as fast, and every record comes here.
        return text.encode().lower().translate(None, _NOT_LETTERS_IN_ASCII).decode()
    return _NOT_LETTERS.sub("", _folded(text))


def _folded(text: str) -> str:
    return unicodedata.normalize("NFKD", text).casefold()


def _identifiers(fields: Mapping[str, str], accession: str, pmid: str) -> tuple[str, str, str]:
    """Those of _ID_NAMES, as they are compared."""
    doi = fields.get("doi", "").lower().rstrip(".,;")
    return doi, accession.upper().replace("ISI:", "WOS:"), pmid.lstrip("0")


def same_work(a: Copy, b: Copy) -> str:
    """What shows that two records are one work, or "" if nothing does."""
    if a.entry.cells and a.entry.cells == b.entry.cells:
        return "id and every cell"
    if a.columns.has_passages or b.columns.has_passages:
        if a.entry.text != b.entry.text:
            return ""
    elif _are_different_works(a, b):
        return ""
    are_exports = a.columns.vocabulary.is_export and b.columns.vocabulary.is_export
    shared = [name for name, id in a.ids.items() if id and id == b.ids[name]]
    text, keywords = _texts_agree(a, b), _keywords_agree(a, b)
    # Databases index one paper differently, but in someone's own table each row is their coding.
    is_coded_apart = keywords is not None and a.keywords != b.keywords and not text
    if not are_exports and (text is False or is_coded_apart):
        return ""
    title, author = _titles_agree(a, b), _equal(a.author, b.author)
    has_distinctive_title = not any(_COMMON_TITLE.fullmatch(copy.title) for copy in (a, b))

    if shared:
        if title is None:
            agrees = False not in (text, keywords, author)
        elif title:
            agrees = (
                has_distinctive_title
                or bool(text)
                or False not in (text, author, _pages_agree(a, b))
            )
        else:  # One of the titles may be a translation.
            agrees = bool(text and author) or (len(shared) > 1 and "accession number" in shared)
        return shared[0] if agrees else ""

    if a.title_letters != b.title_letters or not title or False in (text, _pages_agree(a, b)):
        return ""
    if a.year and b.year and abs(a.year - b.year) > 1:
        return ""
    source = _sources_agree(a, b)
    if author and a.year == b.year != 0:
        is_confirmed = has_distinctive_title or keywords or _pages_agree(a, b)
        if text or (is_confirmed and source is not False):
            return "title, first author and year"
    # Years differ between early access and print, and names between transliterations.
    if (
        text
        and has_distinctive_title
        and word_count(a.entry.body[:400]) > 20
        and source is not False
    ):
        return "title and abstract"
    is_in_one_place = (
        source and a.year == b.year and a.entry.issue and b.entry.issue and _pages_agree(a, b)
    )
    return "title, issue and page" if is_in_one_place and author is not False else ""


def _are_different_works(a: Copy, b: Copy) -> bool:
    """Whether their ids rule out that they are one, whatever else agrees."""
    doi, accession, pmid = (_equal(id, b.ids[name]) for name, id in a.ids.items())
    if _accessions_differ(a, b) and not (doi or pmid):
        return True
    return (doi is False and not (accession or pmid)) or (pmid is False and not (doi or accession))


def _equal(a: str, b: str) -> Verdict:
    return a == b if a and b else None


def _accessions_differ(a: Copy, b: Copy) -> bool:
    one, other = (_DATABASE.match(copy.ids["accession number"]) for copy in (a, b))
    return bool(one and other and one[0] == other[0] and one.string != other.string)


def _titles_agree(a: Copy, b: Copy) -> Verdict:
    short, long = sorted((a.title_letters, b.title_letters), key=len)
    if not short or short == long:
        return _equal(short, long)
    # A database may add the subtitle, or the title in a second language.
    if len(short) >= 20 and (long.startswith(short) or long.endswith(short)):
        return len(long) - len(short) > 3
    if _SERIAL.findall(_folded(a.title)) != _SERIAL.findall(_folded(b.title)):
        return False  # "Part 1" and "Part 2".
    one, other = ({title[at : at + 3] for at in range(len(title))} for title in (short, long))
    return len(one & other) >= 0.8 * len(one | other)


def _texts_agree(a: Copy, b: Copy) -> Verdict:
    """Much of the shorter one is in the longer one: databases cut abstracts short."""
    if not (a.entry.body and b.entry.body):
        return None
    if a.entry.body == b.entry.body:
        return True
    shorter = min(len(a.phrases), len(b.phrases))
    return len(a.phrases & b.phrases) >= (0.7 if shorter > 20 else 1) * max(shorter, 1)


def _keywords_agree(a: Copy, b: Copy) -> Verdict:
    one, other = a.keywords, b.keywords
    return one <= other or other <= one if one and other else None


def _pages_agree(a: Copy, b: Copy) -> Verdict:
    if _equal(_first_number(a.entry.issue), _first_number(b.entry.issue)) is False:
        return False
    return _equal(_first_number(a.entry.page), _first_number(b.entry.page))


def _first_number(text: str) -> str:
    # Excel turns pages such as 3-10 into a date.
    number = re.match(r"(?!\d{4}-\d\d-\d\d|\d+(?:月|-[A-Z]|/))0*(\d+)", text)
    return number[1] if number else ""


def _sources_agree(a: Copy, b: Copy) -> Verdict:
    """An abbreviation keeps the letters in order, and a conference most words of its name."""
    names = sorted((_folded(copy.entry.fields.get("source", "")) for copy in (a, b)), key=len)
    if not names[0]:
        return None
    rest = iter(names[1])
    short, long = (set(re.findall(r"\w{3,}", name)) for name in names)
    is_abbreviation = all(letter in rest for letter in _letters(names[0]))
    return is_abbreviation or len(short & long) > max(2, 0.7 * len(short))


def _first_surname(authors: str) -> str:
    """The same for "van Eck, NJ", "van Eck N.J." and "Nees Jan van Eck"."""
    name = re.split(r"[;；|,，/]| and ", authors, maxsplit=1)[0].strip()
    return _letters(_INITIALS.sub("", name).rpartition(" ")[2])
