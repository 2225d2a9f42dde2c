"""The parts of cited references, in the style of each database."""

import re
from collections.abc import Callable
from functools import partial
from typing import NamedTuple
from unicodedata import normalize

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from semnet.names.spelling import HAN
from semnet.names.table import Numbers, numbered, strings


class Reference(NamedTuple):
    author: str = ""
    """The first one, surname first."""
    year: str = ""
    source: str = ""
    """The journal, or the title of a book."""
    volume: str = ""
    page: str = ""
    id: str = ""
    """The DOI in lower case, or else a database's id."""
    title: str = ""
    """Of an article. Web of Science gives none."""


_LONGEST = 2000
_YEAR = r"(?:1[4-9]|20)\d\d"
_DOI = re.compile(r"10\.\d{4,9}/[^\s,\]]+")
_ARXIV = re.compile(r"arxiv[:. ]+(\d{4}\.\d{4,5})")
_PMID = re.compile(r"pmid:? ?(\d+)")
_ID = re.compile(r"(?:https://openalex\.org/)?(W\d+|\d{3}(?:-\d{3}){3}-\d\d[\dX]|pub\.\d+)")
_NOT_GIVEN = r"^(?:\[Anon|\[ANON|\[No title|Anonymous)"
_WOS_VOLUME = re.compile(r"[Vv](\w{0,3} ?\d.{0,9}|[IVXLC]{1,7})")
_WOS_PAGE = re.compile(r"[Pp]\[?(\S{0,12}\d\S{0,9}(?: \d+)?|[ivxlc]{1,7}|[IVXLC]{1,7})")
_YEAR_IN_BRACKETS = re.compile(rf"\(({_YEAR})\)")
_INITIALS = r"(?:[^\W\d_a-z]\w?\.[ -]{0,2}){1,5}"
_OLD_AUTHOR = re.compile(rf"([^,()]{{1,50}}), ({_INITIALS})(?:, Jr\.)?(?:, |$)")
_NEW_AUTHOR = re.compile(
    rf"([^,;()]{{1,50}} (?:{_INITIALS}|[A-Z](?:-?[A-Z]){{0,2}}))(?:; |, |$)|[Ee]t al\., "
)
_CAPITALISED = r"[^\W\d_a-z][\w.'’-]*(?: [^\W\d_a-z][\w.'’-]*){0,2}"
_FULL_NAMES = re.compile(
    rf"((?:[a-z]{{2,3}} ){{0,2}}{_CAPITALISED}), ({_CAPITALISED})(?:; [^,;]+, [^,;]+)*, (?=\D)"
)
_PAGES = re.compile(r", pp?\. ?([A-Za-z]?\d+)")
_VOLUME = re.compile(r", (\d{1,4})(?: \([^()]*\))?(?=[,.]|$)")
_NUMBERS = re.compile(r"(?:, (?:[\d–-]+|pp?\. [^,]*))+$")
_VANCOUVER = re.compile(rf"\. ([^.]+)\.? ({_YEAR})[^;.]{{0,12}}; ?(\d+)[^:]{{0,20}}(?:: ?(\w+))?")
_CSSCI_YEAR = re.compile(rf"[.,]({_YEAR})(?:\.(\d*)(?:\(([^()]*)\))?)?(?::(\d+)[\d-]*)?\.?$")
_CSSCI_AUTHOR = re.compile(r"((?:[^.]|\.(?=[A-Z]?\.))*)\.")


def parsed(marked: pa.Array) -> list[pa.Array]:
    """A column for each part. A text's first character is its style, as `credits` marks it."""
    texts = pc.utf8_slice_codeunits(marked, 1, _LONGEST)
    texts = _changed(texts, pc.invert(pc.string_is_ascii(texts)), partial(normalize, "NFC"))
    others = np.flatnonzero(pc.invert(pc.starts_with(marked, "w")))
    styles = pc.utf8_slice_codeunits(marked.take(others), 0, 1).to_pylist()
    rows = list(map(_in_other_style, styles, texts.take(others).to_pylist()))
    is_other = np.zeros(len(texts), bool)
    is_other[others] = [row is not None for row in rows]
    columns = _web_of_science(texts.filter(~is_other))
    if not is_other.any():
        return columns
    places = np.argsort(np.argsort(is_other, kind="stable"))
    pairs = zip(columns, zip(*filter(None, rows), strict=True), strict=True)
    return [pa.concat_arrays([column, strings(more)]).take(places) for column, more in pairs]


def _changed(texts: pa.Array, chosen: pa.Array, change: Callable[[str], str]) -> pa.Array:
    changed = strings(map(change, texts.filter(chosen).to_pylist()))
    return pc.replace_with_mask(texts, chosen, changed)


def _in_other_style(style: str, text: str) -> Reference | None:
    """None for one that is in the style of Web of Science after all."""
    if style == "c":
        return _cssci(text)
    if id := _ID.fullmatch(text):
        return Reference(id=id[1])
    if text.startswith("10.") and " " not in text:
        return Reference(id=_id(text))
    if text.count("|") > 7:
        return _dimensions(text)
    year = _YEAR_IN_BRACKETS.search(text)
    if text.endswith(")") and (last := _YEAR_IN_BRACKETS.fullmatch(text[-6:])):
        return _scopus(text[:-6].rstrip(", "), last[1])
    if year and (_OLD_AUTHOR.match(text) or not _VANCOUVER.search(text)):
        return _scopus_until_2022(text, year)
    if cited := _VANCOUVER.search(text):
        authors, _, title = text[: cited.start()].partition(". ")
        source, date, volume, page = cited.groups("")
        return Reference(authors.partition(",")[0], date, source, volume, page, _id(text), title)
    if re.match(rf"[^,]*, {_YEAR}, ", text):
        return None
    return _scopus_until_2022(text, None) if _OLD_AUTHOR.match(text) else _scopus(text, "")


def _id(text: str) -> str:
    text = text.lower()
    doi = _DOI.search(text)
    if "arxiv" in text and (preprint := _ARXIV.search(text)) and (not doi or "arxiv" in doi[0]):
        return f"10.48550/arxiv.{preprint[1]}"
    if doi:
        return doi[0].rstrip(".;")
    return f"PMID {pmid[1]}" if "pmid" in text and (pmid := _PMID.search(text)) else ""


def _web_of_science(texts: pa.Array) -> list[pa.Array]:
    """Zahavi D, 2004, INQUIRY, V47, P42, DOI 10.1080/00201740310004404

    There may be millions, so each step takes a part off one end of them all.
    """
    texts = _changed(texts, pc.match_substring(texts, "  "), lambda text: " ".join(text.split()))
    halves = pc.split_pattern(texts, ", DOI ", max_splits=1)
    first = halves.offsets.to_numpy()[:-1]
    dois = _taken(halves.flatten(), first + 1, halves.value_lengths().to_numpy() > 1)
    lists = pc.split_pattern(halves.flatten().take(first), ", ")
    parts, offsets = lists.flatten(), lists.offsets.to_numpy()
    start, last = offsets[:-1].copy(), offsets[1:] - 1

    def from_end(pattern: re.Pattern[str]) -> pa.Array:
        number, distinct = numbered(_taken(parts, last, last > start))
        matches = map(pattern.fullmatch, distinct.to_pylist())
        found = strings(match[1] if match else "" for match in matches).take(number)
        last[pc.binary_length(found).to_numpy() > 0] -= 1
        return found

    page, volume = from_end(_WOS_PAGE), from_end(_WOS_VOLUME)
    is_number = np.asarray(pc.utf8_is_decimal(parts))
    has_author = (last > start) & ~is_number[start]
    author = pc.utf8_ltrim(_taken(parts, start, has_author), "*")
    start += has_author
    has_year = is_number[start] & (pc.utf8_length(parts).to_numpy()[start] == 4)
    year = _taken(parts, start, has_year)
    start += has_year
    # Every other list is a source, and those between are what has been taken off.
    bounds = np.column_stack([start, last + 1]).ravel()
    lists = pa.LargeListArray.from_arrays(np.append(bounds, [len(parts)]), parts)
    source = pc.binary_join(lists[::2], pa.scalar(", ", pa.large_string()))
    author, source = (
        pc.if_else(pc.match_substring_regex(one, _NOT_GIVEN), "", one) for one in (author, source)
    )
    ids = _changed(dois, pc.not_equal(dois, ""), _id)
    return [author, year, source, volume, page, ids, strings([""] * len(texts))]


def _taken(texts: pa.Array, places: Numbers, is_there: np.ndarray) -> pa.Array:
    return texts.take(pa.array(places, mask=~is_there)).fill_null("")


def _authors(pattern: re.Pattern[str], text: str) -> tuple[str, str]:
    """The first author, and what follows the last."""
    first, end = pattern.match(text), 0
    while author := pattern.match(text, end):
        end = author.end()
    return " ".join(filter(None, first.groups())) if first else "", text[end:]


def _scopus_until_2022(text: str, year: re.Match[str] | None) -> Reference:
    """Zahavi, D., Title (2004) Inquiry, 47 (1), pp. 42-66. A book's title follows the year."""
    author, title = _authors(_OLD_AUTHOR, text[: year.start()] if year else text)
    after = text[year.end() :].strip() if year else title
    details = after.partition(", ,")[0]
    volume, page = _VOLUME.search(details), _PAGES.search(details)
    ends = [found.start() for found in (volume, page) if found]
    source = details[: min(ends, default=len(details))].partition("., ")[0]
    numbers = volume[1] if volume else "", page[1] if page else ""
    date, title = (year[1], title.strip()) if year else ("", "")
    return Reference(author, date, source.strip(" ,."), *numbers, _id(after), title)


def _scopus(text: str, year: str) -> Reference:
    """Zahavi D.; Gallagher S., Title, Inquiry, 47, 1, pp. 42-66, (2004)"""
    author, rest = _authors(_NEW_AUTHOR, text)
    if not author and (names := _FULL_NAMES.match(text)):
        author, rest = f"{names[1]} {names[2]}", text[names.end() :]
    numbers = _NUMBERS.search(rest[-80:])
    details = numbers[0] if numbers else ""
    volume, page = _VOLUME.match(details), _PAGES.search(details)
    title, source = "", rest.removesuffix(details)
    if details:
        title, _, source = source.rpartition(", ")
    found = volume[1] if volume else "", page[1] if page else ""
    return Reference(author, year, source, *found, _id(text), title)


def _dimensions(text: str) -> Reference:
    """[Authors]|[their ids]|source|year|volume|issue|pages|DOI|id|citations"""
    authors, _, source, year, volume, _, pages, doi, id, *_ = text.split("|")
    author = authors.strip("[]").partition(";")[0].replace(",", "")
    return Reference(author, year, source, volume, pages.partition("-")[0], _id(doi) or id)


def _cssci(text: str) -> Reference:
    """Author.Title.Journal.2013.32(3), or Author.Title.Town:Publisher,2010"""
    first = _CSSCI_AUTHOR.match(text)
    author, rest = (first[1], text[first.end() :]) if first else ("", text)
    author = author if HAN.search(author) else author.replace(",", " ")
    date = _CSSCI_YEAR.search(rest)
    year, volume, issue, page = date.groups("") if date else ("", "", "", "")
    rest = rest[: date.start()] if date else rest
    title, _, last = rest.rpartition(".")
    if title and (volume or issue):
        # Chinese journals are cited by their issue, with or without the volume.
        volume = f"({issue})" if issue and HAN.search(last) else volume
        return Reference(author, year, last, volume, page, _id(text), title)
    return Reference(author, year, title if title and ":" in last else rest, id=_id(text))
