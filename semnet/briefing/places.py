"""Where a sentence stands in its file: on which page or slide, or under which heading."""

import io
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

import pyarrow as pa
import pyarrow.compute as pc
import regex

from semnet.readers.files.decoding import mended
from semnet.readers.formats import documents, markdown, pdf
from semnet.readers.formats.documents import ASIDE
from semnet.readers.formats.source import Source
from semnet.readers.formats.web_pages import page_paragraphs
from semnet.text import strings
from semnet.text.cleaning import clean

PAGE, SLIDE, HEADING = "page", "slide", "heading"

_LIKE_A_HEADING = regex.compile(r"(?=[\p{Lu}\p{Lo}\p{N}#])(?=.*\p{L})[^。]{2,100}[\p{L}\p{N}]")
_LONGEST_HEADING = 12
"""In words."""


class Place(NamedTuple):
    kind: str = HEADING
    name: str = ""
    """A number from 1, or the heading. It is empty above the first heading."""


class Stretch(NamedTuple):
    place: Place
    text: str
    is_prose: bool = True
    """It is no heading, cell or note."""


class Outline:
    """A file as its pages or its paragraphs."""

    def __init__(self, source: Source) -> None:
        # Articles, turns and sections are "... in PDF".
        container = source.format.name.rpartition(" in ")[2]
        self._stretches = list(_READERS.get(container, _of_text)(source))
        self._letters = _letters([mended(stretch.text) for stretch in self._stretches])

    def __bool__(self) -> bool:
        return bool(self._stretches)

    def find(self, words: str) -> Stretch | None:
        """The first stretch that holds them all, and of prose if there is one."""
        holds = pc.match_substring(self._letters, _letters([words])[0].as_py())
        found = (self._stretches[at] for at in pc.indices_nonzero(holds).to_pylist())
        return max(found, key=lambda stretch: stretch.is_prose, default=None)


def _letters(texts: list[str]) -> pa.StringArray:
    """Layout changes spaces, hyphens and marks."""
    return pc.replace_substring_regex(strings.strings(texts), r"[^\pL\pN]+", "")


def _under_headings(paragraphs: Iterable[tuple[str, int]]) -> Iterator[Stretch]:
    """Where the file marks no heading, a short paragraph that is no sentence is one."""
    paragraphs = list(paragraphs)
    is_marked, place = any(level > 0 for _, level in paragraphs), Place()
    for text, level in paragraphs:
        if is_heading := level > 0 or (not is_marked and not level and _is_like_a_heading(text)):
            place = Place(HEADING, " ".join(text.lstrip("#").split()) or place.name)
        yield Stretch(place, text, not is_heading and level != ASIDE)


def _is_like_a_heading(text: str) -> bool:
    return bool(_LIKE_A_HEADING.fullmatch(text)) and len(text.split()) <= _LONGEST_HEADING


def _of_pdf(source: Source) -> Iterator[Stretch]:
    pages = enumerate(pdf.page_texts(source), 1)
    return (Stretch(Place(PAGE, str(number)), text) for number, text in pages)


def _of_slides(source: Source) -> Iterator[Stretch]:
    with source.blob.open() as stream:
        paragraphs = documents.slide_paragraphs(io.BytesIO(stream.read()))
    for number, text, level in paragraphs:
        yield Stretch(Place(SLIDE, str(number)), text, not level)


def _of_html(html: str) -> Iterator[Stretch]:
    prose = set(page_paragraphs(html, also_unseen=("table", "figure", "pre")))
    return _under_headings(
        (text, level if level or (text, level) in prose else ASIDE)
        for text, level in page_paragraphs(html)
    )


def _of_text(source: Source) -> Iterator[Stretch]:
    if source.format.records:
        return iter(())
    if source.format.text:
        converted = source.format.text(source)
        lines = enumerate(converted.text.split("\n"))
        return _under_headings((line, converted.headings.get(at, 0)) for at, line in lines if line)
    with source.open() as stream:
        # In Chinese, an indent of two wide spaces starts a paragraph.
        text = clean(stream.read().replace("\u3000\u3000", "\n\n"))
    return _under_headings((paragraph, 0) for paragraph in text.split("\n"))


_READERS: dict[str, Callable[[Source], Iterator[Stretch]]] = {
    "PDF": _of_pdf,
    "PPTX": _of_slides,
    "DOCX": lambda source: _under_headings(documents.word_paragraphs(source)),
    "HTML": lambda source: _of_html(source.read()),
    "Markdown": lambda source: _of_html(markdown.as_html(source)),
}
