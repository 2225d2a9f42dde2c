"""Where a sentence stands in its file: on which page or slide, or under which heading."""

import io
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import groupby
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import regex

from semnet.briefing.sentences import LONGEST_HEADING
from semnet.readers import Corpus
from semnet.readers.files.decoding import mended
from semnet.readers.formats import documents, markdown, pdf
from semnet.readers.formats.documents import ASIDE
from semnet.readers.formats.headings import is_labelled_heading
from semnet.readers.formats.source import Source
from semnet.readers.formats.web_pages import page_paragraphs
from semnet.text import strings
from semnet.text.cleaning import clean

PAGE, SLIDE, HEADING = "page", "slide", "heading"

_LIKE_A_HEADING = regex.compile(
    r"(?=[\p{Lu}\p{Lo}\p{N}#])(?=.{0,20}\p{L})[^。]{1,100}[\p{L}\p{N})]"
)
_HEADINGS_IN_A_ROW = 3
_FULL_LINE, _SMALL_PRINT = 0.8, 0.88


class Place(NamedTuple):
    kind: str = HEADING
    name: str = ""
    """A number from 1, or the heading. It is empty above the first heading."""
    label: str = ""
    """The number that is printed on the page, if that is another."""


class Stretch(NamedTuple):
    place: Place
    text: str
    level: int = 0
    """That of a heading, or 0 for prose, or ASIDE for a cell or a note."""


class Finder:
    """Reads a file again when a sentence of it is first sought."""

    def __init__(self, corpus: Corpus, fields: Sequence[Mapping[str, str]]) -> None:
        sources = (survey.source for survey in corpus.surveys if corpus.inputs)
        # A line or a record is found by its name, unless it has a page too.
        self._sources = {
            source.name: source
            for source in sources
            if _container(source) == "PDF" or not (source.format.records or corpus.options.lines)
        }
        self._fields = fields
        self._outlines: dict[str, tuple[list[Stretch], pa.StringArray]] = {}

    def find(self, document: int, sentence: str) -> Stretch | None:
        """The first stretch that holds all of it, and one of prose if there is any."""
        file = self._fields[document].get("file", "")
        if file not in self._sources:
            return Stretch(Place(HEADING, self._fields[document].get("section", "")), sentence)
        if file not in self._outlines:
            source = self._sources[file]
            found = list(_READERS.get(_container(source), _of_text)(source))
            self._outlines[file] = found, _letters([mended(stretch.text) for stretch in found])
        stretches, letters = self._outlines[file]
        holds = pc.match_substring(letters, _letters([sentence])[0].as_py())
        holders = (stretches[at] for at in pc.indices_nonzero(holds).to_pylist())
        return max(holders, key=lambda stretch: not stretch.level, default=None)


def _container(source: Source) -> str:
    """The format of the file, where its articles or turns are "... in PDF"."""
    return source.format.name.rpartition(" in ")[2]


def _letters(texts: list[str]) -> pa.StringArray:
    """Layout changes spaces, hyphens and marks."""
    return pc.replace_substring_regex(strings.strings(texts), r"[^\pL\pN]+", "")


def _under_headings(paragraphs: Iterable[tuple[str, int]]) -> Iterator[Stretch]:
    filled, place = [(text, level) for text, level in paragraphs if text], Place()
    is_marked = any(level > 0 for _, level in filled)
    for text, level in filled if is_marked else _with_guessed_headings(filled):
        if level > 0:
            place = Place(HEADING, " ".join(text.lstrip("#").split()))
        yield Stretch(place, text, level)


def _with_guessed_headings(paragraphs: list[tuple[str, int]]) -> Iterator[tuple[str, int]]:
    """A short paragraph that is no sentence is a heading, but many in a row are a list."""

    def is_short(paragraph: tuple[str, int]) -> bool:
        text, level = paragraph
        is_like = not level and _LIKE_A_HEADING.fullmatch(text)
        return bool(is_like) and len(text.split()) <= LONGEST_HEADING

    for are_short, group in groupby(paragraphs, is_short):
        run = list(group)
        are_headings = are_short and len(run) <= _HEADINGS_IN_A_ROW
        for text, level in run:
            yield text, level or int(are_headings or is_labelled_heading(text))


def _of_pdf(source: Source) -> Iterator[Stretch]:
    """Prose runs in lines of the usual width and size, each paragraph to a last, shorter one."""
    pages = pdf.printed_pages(source)
    lines = [line for _, page in pages for line in page]
    sizes = [(line.end - line.start, line.height) for line in lines]
    width, height = np.median(np.repeat(sizes, [len(line.text) for line in lines], axis=0), axis=0)
    for number, (label, page) in enumerate(pages, 1):
        place, run = Place(PAGE, str(number), label * (label != str(number))), []
        for line in page:
            is_body = line.height > _SMALL_PRINT * height
            run.append(line.text if is_body else "")
            if not is_body or line.end - line.start < _FULL_LINE * width or line is page[-1]:
                if len(run) > 1 or line is page[-1]:
                    yield Stretch(place, " ".join(run))
                run = []
        yield Stretch(place, " ".join(line.text for line in page), ASIDE)


def _of_slides(
    read: Callable[[io.BytesIO], Iterator[tuple[int, str, int]]], source: Source
) -> Iterator[Stretch]:
    with source.blob.open() as stream:
        paragraphs = list(read(io.BytesIO(stream.read())))
    if not any(number for number, *_ in paragraphs):
        return _under_headings(paragraph[1:] for paragraph in paragraphs)
    return (Stretch(Place(SLIDE, str(number)), text, level) for number, text, level in paragraphs)


def _of_html(html: str) -> Iterator[Stretch]:
    prose = set(page_paragraphs(html, also_unseen=("table", "figure", "pre")))
    return _under_headings(
        (text, level if level or (text, level) in prose else ASIDE)
        for text, level in page_paragraphs(html)
    )


def _of_text(source: Source) -> Iterator[Stretch]:
    if source.format.text:
        converted = source.format.text(source)
        numbered = enumerate(converted.text.split("\n"))
        return _under_headings((line, converted.headings.get(at, 0)) for at, line in numbered)
    with source.open() as stream:
        # In Chinese, an indent of two wide spaces starts a paragraph.
        lines = [line.strip() for line in stream.read().replace("\u3000\u3000", "\n\n").split("\n")]
    # A heading may have no blank line below it. It ends well short of where lines are wrapped.
    short = 0.7 * np.percentile([len(line) for line in lines if line], 90)
    for at, (before, line, after) in enumerate(zip(["", *lines], lines, lines[1:], strict=False)):
        is_apart = not before[-1:].isalnum() and before[-1:] != "," and not after[:1].islower()
        if is_apart and len(line) < short and _LIKE_A_HEADING.fullmatch(line):
            lines[at] = f"\n{line}\n"
    return _under_headings((paragraph, 0) for paragraph in clean("\n".join(lines)).split("\n"))


_READERS: dict[str, Callable[[Source], Iterator[Stretch]]] = {
    "PDF": _of_pdf,
    "PPTX": partial(_of_slides, documents.slide_paragraphs),
    "OpenDocument": partial(_of_slides, documents.open_document_paragraphs),
    "DOCX": lambda source: _under_headings(documents.word_paragraphs(source)),
    "HTML": lambda source: _of_html(source.read()),
    "Markdown": lambda source: _of_html(markdown.as_html(source)),
}
