"""XML: the records that it repeats, or the text of an article or a book."""

import re
from collections.abc import Callable, Generator, Iterator, Mapping
from contextlib import closing
from dataclasses import replace
from functools import partial
from html.entities import html5
from itertools import islice
from typing import Any
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from semnet.messages import say, translatable
from semnet.options.reading import ReadOptions
from semnet.readers.files.blobs import UnusableFile, check_loadable
from semnet.readers.formats import marc
from semnet.readers.formats.cells import table_format
from semnet.readers.formats.nesting import RecordPath, find_records, flattened
from semnet.readers.formats.source import HEAD_SIZE, Converted, Format, Records, Source, join_lines
from semnet.readers.formats.web_pages import tags
from semnet.readers.records.fields import Record, vocabulary

MAX_DEPTH = 200

_INLINE = tags(
    "a b i em strong span font sub sup inf sc italic bold underline style hi emph emphasis br"
)
_PARAGRAPHS = tags("p para simpara l lg ab h h1 h2 h3 h4 head blockquote ul ol li")
_TEXT_TAGS = tags("p para simpara l ab h head u s seg title article-title")
# <field name="title"> is a title, as Solr, DSpace and MySQL write it.
_NAMED_BY_ATTRIBUTE = tags("field str arr int date element dcvalue column property")
# Pages that were saved one after another each have their prolog. Without a document type, no
# entity can be declared, so none can expand or name a file.
_PROLOG = re.compile(r"<\?xml\s[^<>]*>|<!DOCTYPE[^<>\[]*+(?:\[[^\[\]]*+\]\s*)?>")
_ILLEGAL = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ufeff]")
_ENTITY = re.compile(r"&(?!(?:amp|lt|gt|quot|apos);)(\w{2,31};)")
_ROOT = re.compile(
    r"(?:\s|<\?[^<>]*>|<!--.*?-->|<!DOCTYPE[^<>\[]*+(?:\[.*?\]\s*)?>)*+"
    r"<((?:[\w.-]+:)?([^\W\d][\w.-]*))[\s/>]",
    re.DOTALL,
)
# What the reader of web pages takes, Excel's XML among it.
_PAGE_TAGS = _INLINE | _PARAGRAPHS | tags("html workbook")
_FRAGMENT_TAGS = tags("body meta title script link table div article section main header nav")
_DOCUMENTS = tags("TEI TEI.2 article book chapter FictionBook")
_DIVISIONS = _PARAGRAPHS | tags("div div1 div2 sec section sect1 chapter s w")
_NOT_BODY_TEXT = tags(
    "teiHeader front back ref-list listBibl bibliography info xref fw del sic abbr orig rdg "
    "table-wrap disp-formula inline-formula formula math label object-id speaker binary "
    "instrText delText"
)
_DOCUMENT_FIELDS = {
    "title": "front//title-group/article-title teiHeader/fileDesc/titleStmt/title title",
    "abstract": "front/article-meta/abstract//p teiHeader/profileDesc/abstract",
    "keywords": "front/article-meta/kwd-group/kwd teiHeader//keywords/term",
    "year": "front/article-meta/pub-date/year teiHeader//date@when teiHeader//date",
    "authors": "front//contrib/name/surname teiHeader/fileDesc/titleStmt/author",
    "doi": "front/article-meta/article-id[@pub-id-type='doi']",
}
# The records' place is found from this many elements.
_SAMPLED = 50_000

# Exports whose fields need more than their names to be told apart.
# Each format: what its start looks like, its records' tags, and the paths to each field.
_FORMATS: dict[str, tuple[str, tuple[str, ...], dict[str, str]]] = {
    "PubMed XML": (
        r"<Pubmed(?:Book)?Article(?:Set)?[\s>]",
        ("PubmedArticle", "PubmedBookArticle"),
        {
            "title": ".//ArticleTitle .//BookTitle",
            "abstract": ".//Abstract/AbstractText",
            "keywords": ".//KeywordList/Keyword",
            "index_keywords": ".//MeshHeading/DescriptorName",
            "year": ".//PubDate/Year .//PubDate/MedlineDate",
            "authors": ".//AuthorList/Author/LastName",
            "source": ".//Journal/Title",
            "type": ".//PublicationType",
            "page": ".//Pagination/StartPage .//Pagination/MedlinePgn",
            "doi": "*/ArticleIdList/ArticleId[@IdType='doi'] .//ELocationID[@EIdType='doi']",
            "pmid": "*/PMID",
            "affiliations": ".//Author/AffiliationInfo/Affiliation",
        },
    ),
    "EndNote XML": (
        r"<xml>\s*<records>",
        ("record",),
        {
            "title": "titles/title",
            "abstract": "abstract",
            "keywords": "keywords/keyword",
            "year": "dates/year",
            "authors": "contributors/authors/author",
            "source": "titles/secondary-title periodical/full-title",
            "type": "ref-type@name",
            "page": "pages",
            "notes": "notes",
            "doi": "electronic-resource-num",
            "accession": "accession-num",
            "affiliations": "auth-address",
        },
    ),
}


def recognise(head: str, source: Source, options: ReadOptions) -> Format | None:
    if not (root := _ROOT.match(head)) or not _is_xml(root, source, options):
        return None
    if "<!ENTITY" in head:
        raise UnusableFile(say("its XML declares entities, which no export does"))
    for name, (start, record_tags, paths) in _FORMATS.items():
        if re.search(start, head[:2000]):
            names = vocabulary(";；", **{field: field for field in paths})
            reader = partial(_tagged_records, record_tags, partial(_by_paths, paths))
            return Format(name, reader, vocabulary=names)
    file = _tree(source, _SAMPLED)
    if (field := file.find(".//datafield[subfield]/..")) is not None:
        reader = partial(_tagged_records, (field.tag,), marc.from_xml)
        return Format("MARCXML", reader, vocabulary=marc.NAMES)
    place = find_records([value := _value_of(file)])
    if len(file) == 1 and root[2] in _DOCUMENTS and _is_document(file[0]):
        return Format(translatable("XML document"), text=_document)
    if documents := {e.tag for e in file.iter() if e.tag in _DOCUMENTS and _is_document(e)}:
        return Format(
            translatable("XML documents"), partial(_tagged_records, tuple(documents), _as_record)
        )
    if place.names & _DIVISIONS or _is_text(file) or (len(file) == 1 and _is_text(file[0])):
        return Format("XML document", text=_document)
    if place.path is None:
        if (error := file.find("*/error")) is not None:
            raise UnusableFile(
                say("it holds no records but an error: {text}", text=_text_of(error)[:200])
            )
        place = RecordPath((), frozenset([file[0].tag]))
    sample = islice(place.items(value), 20)
    names_found = [name for item in sample if isinstance(item, dict) for name in item]
    format = table_format("XML", names_found, partial(_records, place))
    return replace(format, remark=place.remark)


def _is_xml(root: re.Match[str], source: Source, options: ReadOptions) -> bool:
    """Not a web page, nor text that starts with a name in angle brackets."""
    head, tag = root.string, root[2].lower()
    if tag in ("html", "workbook") or source.suffix in (".html", ".htm", ".xhtml"):
        return False
    if source.suffix in (".xml", ".nxml") or head.lstrip().startswith("<?xml"):
        return not (tag == "table" and "<td" in head)
    if (
        options.lines
        or tag in _PAGE_TAGS
        or (tag in _FRAGMENT_TAGS and "<article-meta" not in head)
    ):
        return False
    opening = head[root.start(1) :].partition(">")[0]
    is_closed = f"</{root[1]}>" in head and head.rstrip().endswith(">")
    return is_closed or "xmlns" in opening or len(re.findall(r"</[\w:.-]+>\s*<", head)) > 10


def _tree(source: Source, most: int | None = None) -> Element:
    """The file, or as much of it as has been parsed after so many elements."""
    with closing(_elements(source)) as stream:
        for ancestors in islice(stream, most):
            file = ancestors[0]
    return file


def _is_document(element: Element) -> bool:
    """TEI, JATS or DocBook, and not a record that happens to be called an article."""
    marks = "teiHeader", "front/article-meta", "body/sec", "body/section", "*/para", "para"
    return any(element.find(mark) is not None for mark in marks)


def _text(document: Element) -> str:
    opening = document.findall("front/article-meta/title-group/article-title")
    parts = *opening, *document.findall("front/article-meta/abstract"), document
    return "\n\n".join(filter(None, (_text_of(part, _NOT_BODY_TEXT) for part in parts)))


def _document(source: Source) -> Converted:
    check_loadable(source.size)
    return Converted("\n\n".join(map(_text, _tree(source))))


def _as_record(document: Element) -> Record:
    return {**_by_paths(_DOCUMENT_FIELDS, document), "text": _text_of(document, _NOT_BODY_TEXT)}


def _tagged_records(
    record_tags: tuple[str, ...], read: Callable[[Element], Record], source: Source
) -> Iterator[Record]:
    for ancestors in _elements(source):
        if (element := ancestors[-1]).tag in record_tags:
            # In an OAI or SRU response, a <record> holds the <record>.
            if record := read(element):
                yield record
            ancestors[-2].remove(element)


def _records(place: RecordPath, source: Source) -> Records:
    assert place.path is not None
    for ancestors in _elements(source):
        if len(ancestors) == len(place.path) + 2:
            *_, parent, element = ancestors
            is_withdrawn = element.find("header[@status='deleted']") is not None  # In OAI-PMH.
            if tuple(e.tag for e in ancestors[1:-1]) == place.path and not is_withdrawn:
                value = _value_of(element)
                if value and place.holds(element.tag, value):
                    yield flattened(value)
            parent.remove(element)


def _by_paths(paths: Mapping[str, str], element: Element) -> Record:
    record: Record = {field: _values(element, path) for field, path in paths.items()}
    return record | _pubmed_credits(element) if element.tag.startswith("Pubmed") else record


def _pubmed_credits(article: Element) -> Record:
    """The fields whose items are each made of several elements."""
    authors, profiles, references = [], [], []
    for author in article.iterfind(".//AuthorList/Author[LastName]"):
        authors.append(", ".join(_values(author, "LastName") + _values(author, "ForeName")))
        profiles += [f"{authors[-1]}/{id}" for id in _values(author, "Identifier[@Source='ORCID']")]
    for cited in article.iterfind(".//Reference"):
        ids = [f"PMID: {id}" for id in _values(cited, "*/ArticleId[@IdType='pubmed']")]
        ids += _values(cited, "*/ArticleId[@IdType='doi']")
        references.append(" ".join([*" ".join(_values(cited, "Citation")).split(), *ids]))
    return {"authors": authors, "ORCIDs": profiles, "references": list(filter(None, references))}


def _values(record: Element, paths: str) -> list[str]:
    for path in paths.split():
        if named := re.fullmatch(r"([\w/-]+)@(\w+)", path):
            texts = (element.get(named[2], "") for element in record.iterfind(named[1]))
        else:
            texts = ("".join(element.itertext()).strip() for element in record.iterfind(path))
        if found := list(filter(None, texts)):
            return found
    return []


def _elements(source: Source) -> Generator[list[Element], None, None]:
    """At each element's end, the elements from the top down to it. Tags lose their namespace.

    The first of them stands for the file, which may have several roots.
    """
    parser: ElementTree.XMLPullParser = ElementTree.XMLPullParser(["start", "end"])
    ancestors: list[Element] = []
    try:
        for block in _blocks(source):
            parser.feed(block)
            for event in parser.read_events():
                element = event[-1]
                assert isinstance(element, Element)
                if event[0] == "start":
                    element.tag = _name(element)
                    ancestors.append(element)
                    if len(ancestors) > MAX_DEPTH:
                        raise UnusableFile(
                            say("its XML is nested over {depth} deep", depth=MAX_DEPTH)
                        )
                else:
                    if element.tag == "recordData" and (element.text or "").lstrip()[:1] == "<":
                        _unpack(element)
                    yield ancestors
                    ancestors.pop()
        parser.close()
    except ElementTree.ParseError as error:
        raise UnusableFile(
            say("its XML is damaged or cut short ({error}); get it again", error=str(error))
        ) from None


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


def _text_of(element: Element, unread: frozenset[str] = frozenset()) -> str:
    """Its paragraphs, without the `unread` elements."""
    pieces: list[str] = []

    def add(inner: Element, is_in_text: bool) -> None:
        is_block = inner.tag in _PARAGRAPHS or not (is_in_text or inner.tag in _INLINE)
        pieces.append("\0" if is_block else " " * (inner.tag in ("br", "lb")))
        pieces.append(inner.text or "")
        holds_text = not is_block or inner.tag in _TEXT_TAGS or _has_own_text(inner)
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


def _is_text(element: Element) -> bool:
    """Whether its children, if any, are paragraphs or emphasis, and not fields or records."""
    if _has_own_text(element):
        own = len(element.text or "") + sum(len((child.tail or "").strip()) for child in element)
        # A stray word may stand between records.
        has_records = sum(len(child) > 1 and not _has_own_text(child) for child in element) > 1
        return not has_records or own * 5 > sum(map(len, element.itertext()))
    children = {child.tag for child in element}
    if not children <= _INLINE | _PARAGRAPHS:
        return False
    # Fields may be named "a" and "b".
    return "p" in children or (len(children) < 2 and all(map(_is_text, element)))


def _value_of(element: Element) -> Any:
    """As JSON would have it: a text, or a dict of attributes and children."""
    value: dict[str, Any] = {
        name.rpartition("}")[2]: text
        for name, text in element.attrib.items()
        if "XMLSchema-instance" not in name
    }
    if not len(element):
        text = (element.text or "").strip()
    elif _is_text(element):
        text = _text_of(element)
    else:
        children: dict[str, list[Any]] = {}
        # In MODS, the first part of a heading is followed by its subdivisions.
        is_heading = element.tag == "subject" and "authority" in value
        for child in element[:1] if is_heading else element:
            children.setdefault(child.tag, []).append(_value_of(child))
        return value | {tag: found if found[1:] else found[0] for tag, found in children.items()}
    return value | {"": text} if value and text else value or text
