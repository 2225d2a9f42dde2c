"""PDF, Word files, slides, OpenDocument, Rich Text and EPUB."""

import io
import posixpath
import re
import zipfile
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import IO, Any
from urllib.parse import unquote
from xml.etree import ElementTree

from semnet.messages import say
from semnet.readers.files.blobs import Blob, UnusableFile, check_loadable
from semnet.readers.files.decoding import encoding_of
from semnet.readers.files.discovery import zip_directory
from semnet.readers.formats.source import Converted, Format, Source, joined_paragraphs
from semnet.readers.formats.web_pages import page_paragraphs

_PDF = re.compile(rb"\W*%PDF-\d")
_WORD_PARTS = re.compile(r"word/(document\d*|footnotes|endnotes)\.xml")
_CHARACTERS = {"tab": " ", "ptab": " ", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
# Deleted and moved text, a text box's second copy, phonetic guides, old formatting, tab stops.
_WORD_UNSEEN = frozenset(("del", "moveFrom", "Fallback", "rt", "pPrChange", "rPrChange", "tabs"))
_HEADING_STYLE = re.compile(r"heading (\d)", re.IGNORECASE)
_OFF = ("0", "false", "off")

Paragraphs = Iterator[tuple[str, int]]
"""Each with its level as a heading, which is 0 for body text."""
ASIDE = -1
"""The level of a table's cell or a note."""

_ODF_UNSEEN = (
    "//text:tracked-changes | //office:annotation | //text:note-citation | //text:ruby-text"
    " | //text:section[@text:display='none'] | //text:page-number"
    " | //draw:frame[contains('header footer date-time page-number', @presentation:class)"
    " and @presentation:class]"
)
# Word writes deleted and hidden text as a group of its own.
_RTF_UNSEEN = re.compile(
    r"(?<!\\)\{(?=[^{}]*\\(?:deleted|v)\b)(?![^{}]*\\(?:deleted0|v0|plain)\b)[^{}]*\}"
)
_RTF_PARAGRAPH_END = re.compile(r"(?<!\\)\\(?:par|cell|nestcell)\b")
_RTF_LINK = re.compile(r'HYPERLINK\s+"[^"]*"')


@dataclass
class _WordParagraph:
    pieces: list[str] = field(default_factory=list)
    level: int = 0
    is_drop_cap: bool = False
    is_hidden: bool = False


def recognise(head: bytes, blob: Blob) -> Format | None:
    if _PDF.match(head):
        from semnet.readers.formats import pdf

        return Format("PDF", text=pdf.converted)
    if head.lstrip().startswith(b"{\\rtf"):
        return _format("RTF", _rich_text)
    if not head.startswith(b"PK\x03\x04"):
        return None
    entries = zip_directory(blob)
    names = [entry.filename for entry in entries]
    if any(map(_WORD_PARTS.fullmatch, names)):
        return Format("DOCX", text=_word_text)
    check_loadable(sum(entry.file_size for entry in entries))
    if "ppt/presentation.xml" in names:
        return _format("PPTX", _slides)
    if "META-INF/container.xml" in names:
        return _format("EPUB", _epub)
    if "content.xml" in names:
        return _format("OpenDocument", _open_document)
    raise UnusableFile(say("semnet can't read this kind of document; save it as DOCX, PDF or text"))


def _format(name: str, paragraphs: Callable[[io.BytesIO], Paragraphs]) -> Format:
    return Format(name, text=partial(_converted, paragraphs))


def _converted(paragraphs: Callable[[io.BytesIO], Paragraphs], source: Source) -> Converted:
    check_loadable(source.size)
    with source.blob.open() as stream:
        content = io.BytesIO(stream.read())
    try:
        return _joined(paragraphs(content))
    except (LookupError, SyntaxError, ValueError, RuntimeError, zipfile.BadZipFile) as error:
        cause = say("it is damaged or protected ({error}); save it again", error=error)
        raise UnusableFile(cause) from None


def _joined(paragraphs: Iterable[tuple[str, int]]) -> Converted:
    return joined_paragraphs((text.strip(), max(level, 0)) for text, level in paragraphs)


def _word_text(source: Source) -> Converted:
    return _joined(word_paragraphs(source))


def word_paragraphs(source: Source) -> list[tuple[str, int]]:
    paragraphs: list[tuple[str, int]] = []
    with source.blob.open() as stream, zipfile.ZipFile(stream) as archive:
        try:
            styles = {}
            if "word/styles.xml" in archive.namelist():
                with _open_part(archive, "word/styles.xml") as part:
                    styles = _word_styles(ElementTree.parse(part).getroot())
            for name in sorted(filter(_WORD_PARTS.fullmatch, archive.namelist())):
                with _open_part(archive, name) as part:
                    found = _word_paragraphs(part, styles)
                    paragraphs += ((text, ASIDE) for text, _ in found) if "notes" in name else found
        except (ElementTree.ParseError, RuntimeError) as error:
            raise UnusableFile(
                say("it is a damaged Word file ({error}); save it again", error=error.args[0])
            ) from None
    return paragraphs


def _open_part(archive: zipfile.ZipFile, name: str) -> IO[bytes]:
    check_loadable(archive.getinfo(name).file_size)
    with archive.open(name) as part:
        if b"<!DOCTYPE" in part.read(4096):
            raise ElementTree.ParseError(say("it declares a document type"))
    return archive.open(name)


def _attribute(element: ElementTree.Element | None, name: str = "val") -> str:
    attributes = element.items() if element is not None else ()
    return next((value for key, value in attributes if key.endswith(f"}}{name}")), "")


def _outline_level(element: ElementTree.Element | None) -> int:
    """Word counts from 0, and has 9 for body text."""
    value = _attribute(element)
    return int(value) + 1 if value in tuple("012345678") else 0


def _word_styles(root: ElementTree.Element) -> dict[str, tuple[int, bool]]:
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


def _word_paragraphs(part: IO[bytes], styles: Mapping[str, tuple[int, bool]]) -> Paragraphs:
    nested, unseen, drop_cap, is_hidden = [_WordParagraph()], 0, "", False
    tables = 0
    for event, element in ElementTree.iterparse(part, ("start", "end")):
        tag, paragraph = element.tag.rpartition("}")[2], nested[-1]
        if tag in _WORD_UNSEEN:
            unseen += 1 if event == "start" else -1
        elif unseen:
            continue
        elif tag == "tbl":
            tables += 1 if event == "start" else -1
        elif event == "start":
            if tag == "p":
                nested.append(_WordParagraph())
            elif tag == "r":
                is_hidden = paragraph.is_hidden
        elif tag == "p":
            text, drop_cap = drop_cap + "".join(nested.pop().pieces), ""
            if paragraph.is_drop_cap:  # A large first letter is a paragraph of its own.
                drop_cap = text
            else:
                yield text.strip(), paragraph.level or (ASIDE if tables else 0)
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


def _slides(file: io.BytesIO) -> Paragraphs:
    return ((text, level) for _, text, level in slide_paragraphs(file))


def slide_paragraphs(file: io.BytesIO) -> Iterator[tuple[int, str, int]]:
    """With the number of each slide that is shown: its title first, its speaker's notes last."""
    from pptx import Presentation

    for number, slide in enumerate(Presentation(file).slides, 1):
        if slide.element.get("show") in ("0", "false"):
            continue
        title = slide.shapes.title
        yield number, (" ".join(title.text.split()) if title else ""), 1
        texts = list(_shape_texts(shape for shape in slide.shapes if shape != title))
        if slide.has_notes_slide and (notes := slide.notes_slide.notes_text_frame):
            texts.append((notes.text, 0))
        for text, level in texts:
            yield from ((number, line.replace("\v", "\n"), level) for line in text.split("\n"))


def _shape_texts(shapes: Iterable[Any]) -> Paragraphs:
    from pptx.enum.shapes import PP_PLACEHOLDER as Kind
    from pptx.shapes.group import GroupShape

    for shape in shapes:
        kind = shape.placeholder_format.type if shape.is_placeholder else None
        if kind in (Kind.DATE, Kind.FOOTER, Kind.HEADER, Kind.SLIDE_NUMBER):
            continue
        if isinstance(shape, GroupShape):
            yield from _shape_texts(shape.shapes)
        elif shape.has_text_frame:
            yield shape.text_frame.text, 0
        elif getattr(shape, "has_table", False):
            yield from ((cell.text, ASIDE) for cell in shape.table.iter_cells())


def _open_document(file: io.BytesIO) -> Paragraphs:
    return ((text, level) for _, text, level in open_document_paragraphs(file))


def open_document_paragraphs(file: io.BytesIO) -> Iterator[tuple[int, str, int]]:
    """With the number of its slide, or 0. A note or a text box follows the paragraph with it."""
    from odfdo import Document

    body: Any = Document(file).body
    for element in body.get_elements(_ODF_UNSEEN):
        element.delete()
    slides = body.get_elements("draw:page")
    for number, part in enumerate(slides or [body], bool(slides)):
        for paragraph in part.get_elements(".//text:p | .//text:h"):
            level = paragraph.get_attribute_integer("text:outline-level") or 0
            is_aside = paragraph.parent.tag in ("table:table-cell", "text:note-body")
            yield int(number), _own_text(paragraph), level or ASIDE * is_aside


def _own_text(element: Any) -> str:
    if element.tag in ("text:s", "text:tab", "text:line-break"):
        return "\n" if element.tag == "text:line-break" else " "
    pieces = [element.text]
    for child in element.children:
        is_inline = child.tag.startswith("text:") and child.tag != "text:note"
        pieces += [_own_text(child) if is_inline else "", child.tail or ""]
    return "".join(pieces)


def _rich_text(file: io.BytesIO) -> Paragraphs:
    from striprtf.striprtf import rtf_to_text

    # RTF is ASCII, and names the code page of its escapes itself.
    rtf = _RTF_UNSEEN.sub("", _RTF_LINK.sub("", file.read().decode("latin-1")))
    text = rtf_to_text(_RTF_PARAGRAPH_END.sub(r"\\sect", rtf))
    text = text.encode("utf-16", "surrogatepass").decode("utf-16")  # An emoji comes in halves.
    return ((paragraph, 0) for paragraph in text.split("\n\n"))


def _epub(file: io.BytesIO) -> Paragraphs:
    """The pages in the reading order of the package's spine (EPUB 3.3, section 5.7)."""
    with zipfile.ZipFile(file) as book:
        container = ElementTree.fromstring(book.read("META-INF/container.xml"))
        path = container.findall(".//{*}rootfile")[0].attrib["full-path"]
        package = ElementTree.fromstring(book.read(path))
        links = {item.get("id"): item.get("href", "") for item in package.iterfind(".//{*}item")}
        locks = "META-INF/encryption.xml"
        locked = book.read(locks).decode() if locks in book.namelist() else ""
        for page in package.iterfind(".//{*}itemref"):
            link = posixpath.join(posixpath.dirname(path), links[page.get("idref")])
            if link in locked:
                raise UnusableFile(say("it is copy-protected (DRM); get a copy that is not"))
            html = book.read(posixpath.normpath(unquote(link)))
            # As an article: in a book, headers and asides are titles and notes, and not menus.
            yield from page_paragraphs(
                "<article>" + html.decode(encoding_of(html)).lstrip("\ufeff")
            )
