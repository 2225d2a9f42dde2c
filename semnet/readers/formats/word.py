"""Word documents: body, tables and text boxes in reading order, and then the notes."""

import re
import zipfile
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import IO
from xml.etree import ElementTree

from semnet.readers.files.blobs import UnusableFile, check_loadable
from semnet.readers.formats.layouts import joined_paragraphs
from semnet.readers.formats.source import Converted, Format, Source
from semnet.readers.patterns import lazy_pattern

_PARTS = lazy_pattern(r"word/(document\d*|footnotes|endnotes)\.xml")
_CHARACTERS = {"tab": " ", "ptab": " ", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
# Deleted and moved text, a text box's second copy, phonetic guides, old formatting, tab stops.
_UNSEEN = frozenset(("del", "moveFrom", "Fallback", "rt", "pPrChange", "rPrChange", "tabs"))
_HEADING_STYLE = lazy_pattern(r"heading (\d)", re.IGNORECASE)
_OFF = ("0", "false", "off")


@dataclass
class _Paragraph:
    pieces: list[str] = field(default_factory=list)
    level: int = 0
    is_drop_cap: bool = False
    is_hidden: bool = False


def is_word(names: list[str]) -> bool:
    return any(map(_PARTS.fullmatch, names))


def _text(source: Source) -> Converted:
    paragraphs: list[tuple[str, int]] = []
    with source.blob.open() as stream, zipfile.ZipFile(stream) as archive:
        try:
            styles = {}
            if "word/styles.xml" in archive.namelist():
                with _open_part(archive, "word/styles.xml") as part:
                    styles = _styles(ElementTree.parse(part).getroot())
            for name in sorted(filter(_PARTS.fullmatch, archive.namelist())):
                with _open_part(archive, name) as part:
                    paragraphs += _paragraphs(part, styles)
        except (ElementTree.ParseError, RuntimeError) as error:
            raise UnusableFile(f"it is a damaged Word file ({error}); save it again") from None
    return joined_paragraphs(paragraphs)


def _open_part(archive: zipfile.ZipFile, name: str) -> IO[bytes]:
    check_loadable(archive.getinfo(name).file_size)
    with archive.open(name) as part:
        if b"<!DOCTYPE" in part.read(4096):
            raise ElementTree.ParseError("it declares a document type")
    return archive.open(name)


def _attribute(element: ElementTree.Element | None, name: str = "val") -> str:
    attributes = element.items() if element is not None else ()
    return next((value for key, value in attributes if key.endswith(f"}}{name}")), "")


def _outline_level(element: ElementTree.Element | None) -> int:
    """Word counts from 0, and has 9 for body text."""
    value = _attribute(element)
    return int(value) + 1 if value in tuple("012345678") else 0


def _styles(root: ElementTree.Element) -> dict[str, tuple[int, bool]]:
    """By its id, each style's level as a heading and whether it hides text."""
    styles = {}
    for style in root.iterfind("{*}style"):
        # Ids are in the language of the writer's Word, and built-in names always in English.
        heading = _HEADING_STYLE.fullmatch(_attribute(style.find("{*}name")))
        level = int(heading[1]) if heading else _outline_level(style.find("{*}pPr/{*}outlineLvl"))
        vanish = style.find("{*}rPr/{*}vanish")
        hides = vanish is not None and _attribute(vanish) not in _OFF
        styles[_attribute(style, "styleId")] = level, hides
    return styles


def _paragraphs(
    part: IO[bytes], styles: Mapping[str, tuple[int, bool]]
) -> Iterator[tuple[str, int]]:
    nested, unseen, drop_cap, is_hidden = [_Paragraph()], 0, "", False
    for event, element in ElementTree.iterparse(part, ("start", "end")):
        tag, paragraph = element.tag.rpartition("}")[2], nested[-1]
        if tag in _UNSEEN:
            unseen += 1 if event == "start" else -1
        elif unseen:
            continue
        elif event == "start":
            if tag == "p":
                nested.append(_Paragraph())
            elif tag == "r":
                is_hidden = paragraph.is_hidden
        elif tag == "p":
            text, drop_cap = drop_cap + "".join(nested.pop().pieces), ""
            if paragraph.is_drop_cap:  # A large first letter is a paragraph of its own.
                drop_cap = text
            else:
                yield text.strip(), paragraph.level
            element.clear()
        elif tag == "pStyle":
            paragraph.level, paragraph.is_hidden = styles.get(_attribute(element), (0, False))
        elif tag == "outlineLvl":
            paragraph.level = _outline_level(element)
        elif tag == "framePr":
            paragraph.is_drop_cap = _attribute(element, "dropCap") in ("drop", "margin")
        elif tag == "rStyle":
            is_hidden = is_hidden or styles.get(_attribute(element), (0, False))[1]
        elif tag == "vanish":
            is_hidden = _attribute(element) not in _OFF
        elif not is_hidden:
            paragraph.pieces.append(element.text or "" if tag == "t" else _CHARACTERS.get(tag, ""))


DOCX = Format("DOCX", text=_text)
