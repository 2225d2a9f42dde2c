"""XML as a stream of elements, and an element as text or as nested values."""

import re
from collections.abc import Generator, Iterator
from html.entities import html5
from typing import Any
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from semnet.readers.files.blobs import UnusableFile
from semnet.readers.formats.source import HEAD_SIZE, Source
from semnet.readers.formats.wrapping import join_lines
from semnet.translation import say

MAX_DEPTH = 200


def tags(names: str) -> frozenset[str]:
    return frozenset(names.split())


INLINE = tags(
    "a b i em strong span font sub sup inf sc italic bold underline style hi emph emphasis br"
)
PARAGRAPHS = tags("p para simpara l lg ab h h1 h2 h3 h4 head blockquote ul ol li")
_OF_TEXT = tags("p para simpara l ab h head u s seg title article-title")
# <field name="title"> is a title, as Solr, DSpace and MySQL write it.
_NAMED_BY_ATTRIBUTE = tags("field str arr int date element dcvalue column property")
# Pages that were saved one after another each have their prolog. Without a document type, no
# entity can be declared, so none can expand or name a file.
_PROLOG = re.compile(r"<\?xml\s[^<>]*>|<!DOCTYPE[^<>\[]*+(?:\[[^\[\]]*+\]\s*)?>")
_ILLEGAL = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ufeff]")
_ENTITY = re.compile(r"&(?!(?:amp|lt|gt|quot|apos);)(\w{2,31};)")


def elements(source: Source) -> Generator[list[Element], None, None]:
    """At each element's end, the elements from the top down to it. Tags lose their namespace.

    The first of them stands for the file, which may have several roots.
    """
    parser: ElementTree.XMLPullParser = ElementTree.XMLPullParser(["start", "end"])
    lineage: list[Element] = []
    try:
        for block in _blocks(source):
            parser.feed(block)
            for event in parser.read_events():
                element = event[-1]
                assert isinstance(element, Element)
                if event[0] == "start":
                    element.tag = _name(element)
                    lineage.append(element)
                    if len(lineage) > MAX_DEPTH:
                        raise UnusableFile(
                            say("its XML is nested over {depth} deep", depth=MAX_DEPTH)
                        )
                else:
                    if element.tag == "recordData" and (element.text or "").lstrip()[:1] == "<":
                        _unpack(element)
                    yield lineage
                    lineage.pop()
        parser.close()
    except ElementTree.ParseError as error:
        raise UnusableFile(f"its XML is damaged or cut short ({error}); get it again") from None


def _blocks(source: Source) -> Iterator[str]:
    yield "<file>"
    with source.open() as stream:
        rest = ""
        while block := stream.read(HEAD_SIZE):
            whole, end, after = (rest + block).rpartition(">")
            whole, rest = (whole + end, after) if end else (after, "")
            whole = _PROLOG.sub(lambda prolog: "\n" * prolog[0].count("\n"), whole)
            yield _ENTITY.sub(_character, _ILLEGAL.sub(" ", whole))
    yield rest + "</file>"


def _unpack(element: Element) -> None:
    """An SRU server may send each record as a string."""
    packed = ElementTree.fromstring(f"<file>{_PROLOG.sub('', element.text or '')}</file>")
    for inner in packed.iter():
        inner.tag = _name(inner)
    element.text = None
    element.extend(packed)


def _character(entity: re.Match[str]) -> str:
    """Those of HTML, which DBLP, JATS and many feeds use."""
    return "".join(f"&#{ord(c)};" for c in html5.get(entity[1], "")) or entity[0]


def _name(element: Element) -> str:
    tag, attributes = element.tag.rpartition("}")[2], element.attrib
    if tag not in _NAMED_BY_ATTRIBUTE:
        return tag
    name = attributes.pop("name", "") or attributes.pop("element", "") or tag
    qualifier = attributes.pop("qualifier", "none")
    return name if qualifier == "none" else f"{name}.{qualifier}"


def text_of(element: Element, unread: frozenset[str] = frozenset()) -> str:
    """Its paragraphs, without the `unread` elements."""
    pieces: list[str] = []

    def add(inner: Element, is_in_text: bool) -> None:
        is_block = inner.tag in PARAGRAPHS or not (is_in_text or inner.tag in INLINE)
        pieces.append("\0" if is_block else " " * (inner.tag in ("br", "lb")))
        pieces.append(inner.text or "")
        holds_text = not is_block or inner.tag in _OF_TEXT or _has_own_text(inner)
        for child in inner:
            if child.tag not in unread:
                add(child, holds_text)
            pieces.append(" " if child.tag in ("w", "s") and not child.tail else child.tail or "")
        pieces.append("\0" * is_block)

    add(element, False)
    paragraphs = (join_lines(text.split("\n")) for text in "".join(pieces).split("\0"))
    return "\n\n".join(filter(None, paragraphs))


def _has_own_text(element: Element) -> bool:
    return any(text and text.strip() for text in (element.text, *(e.tail for e in element)))


def is_text(element: Element) -> bool:
    """Whether its children, if any, are paragraphs or emphasis, and not fields or records."""
    if _has_own_text(element):
        own = len(element.text or "") + sum(len((child.tail or "").strip()) for child in element)
        # A stray word may stand between records.
        has_records = sum(len(child) > 1 and not _has_own_text(child) for child in element) > 1
        return not has_records or own * 5 > sum(map(len, element.itertext()))
    children = {child.tag for child in element}
    if not children <= INLINE | PARAGRAPHS:
        return False
    # Fields may be named "a" and "b".
    return "p" in children or (len(children) < 2 and all(map(is_text, element)))


def value_of(element: Element) -> Any:
    """As JSON would have it: a text, or a dict of attributes and children."""
    value: dict[str, Any] = {
        name.rpartition("}")[2]: text
        for name, text in element.attrib.items()
        if "XMLSchema-instance" not in name
    }
    if not len(element):
        text = (element.text or "").strip()
    elif is_text(element):
        text = text_of(element)
    else:
        children: dict[str, list[Any]] = {}
        # In MODS, the first part of a heading is followed by its subdivisions.
        is_heading = element.tag == "subject" and "authority" in value
        for child in element[:1] if is_heading else element:
            children.setdefault(child.tag, []).append(value_of(child))
        return value | {tag: found if found[1:] else found[0] for tag, found in children.items()}
    return value | {"": text} if value and text else value or text
