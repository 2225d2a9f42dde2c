"""Library catalogues: MARC 21 and UNIMARC, as ISO 2709, XML, JSON or MarcEdit's text."""

from __future__ import annotations

import logging
import re
import unicodedata
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby
from typing import TYPE_CHECKING, Any, NamedTuple
from xml.etree.ElementTree import Element

from semnet.messages import say, translatable
from semnet.options.reading import ReadOptions
from semnet.readers.files.blobs import UnusableFile
from semnet.readers.files.decoding import encoding_of
from semnet.readers.formats.source import Format, Records, Source
from semnet.readers.records.fields import Record, Unparsed, vocabulary
from semnet.readers.records.values import without_end_mark, year

if TYPE_CHECKING:
    import pymarc


class _Scheme(NamedTuple):
    """Each field as tags, each with the codes of the subfields that are read."""

    title: str
    abstract: str
    subjects: str
    free_terms: str
    authors: str
    source: str
    dates: str
    coded_date: tuple[str, int]


# Subdivisions ($v, $x, $y and $z) are left out, as MeSH's qualifiers are.
_MARC_21 = _Scheme(
    "245abnp", "520ab", "600abcdq 610ab 611a 630ap 647a 650ab 651a 690a", "653a",
    "100a 110ab 111a 700a 710ab", "773t", "264c 260c", ("008", 7),
)  # fmt: skip
_UNIMARC = _Scheme(
    "200aehi", "330a", "600ab 601ab 602a 605a 606a 607a", "610a",
    "700ab 701ab 710ab 711ab", "461t", "210d 214d", ("100", 9),
)  # fmt: skip
_FIELDS = "title abstract year authors source doi".split()
NAMES = replace(
    vocabulary(";；", keywords="subjects", id="001", **{name: name for name in _FIELDS}),
    subjects=("subjects",),
)

_LEADER = re.compile(rb"(?:\xef\xbb\xbf)?\s*\d{5}.{7}\d{5}.{7}(?:\w{3}\d{9}){2}")
# In MARC-8, bytes above ASCII are accents, or else follow an escape to another script.
_OTHER_SCRIPT = re.compile(rb"[\xa1-\xff]{6}")
_END_OF_RECORD, _ESCAPE = b"\x1d", b"\x1b"
_PARTS = re.compile(rb"\x1e|\x1f.")
_ENOUGH_TO_GUESS = 200
_MAX_RECORD = 1_000_000
# These enclose an article that is skipped in sorting.
_NON_SORTING = re.compile("[\x88\x89\x98\x9c]|<<|>>")
# It would print each field whose indicators are odd, and those are not read.
logging.getLogger("pymarc").addHandler(logging.NullHandler())


def recognise(head: bytes) -> Format | None:
    return Format("MARC", _binary_records, vocabulary=NAMES) if _LEADER.match(head) else None


def code_page(start: bytes) -> str | None:
    """The encoding of a catalogue in a script such as Chinese, if it is not UTF-8 or MARC-8."""
    records = start.split(_END_OF_RECORD)[:-1]
    if _ESCAPE in start or any(not data.isascii() and _is_utf8(data) for data in records):
        return None
    parts = (part for data in records for part in _PARTS.split(data))
    text = b"\n".join(filter(_OTHER_SCRIPT.search, parts))
    return encoding_of(text) if len(text) >= _ENOUGH_TO_GUESS else None


def _is_utf8(data: bytes) -> bool:
    # Many catalogues write UTF-8 without saying so in the leader. MARC-8 is never valid UTF-8.
    return _ESCAPE not in data and data.decode(errors="ignore").encode() == data


def recognise_mnemonic(head: str, source: Source, options: ReadOptions) -> Format | None:
    if not head.lstrip().startswith("=LDR  "):
        return None
    return Format(translatable("MARC text"), _mnemonic_records, vocabulary=NAMES)


def _binary_records(source: Source) -> Records:
    # Cut at the terminators, since pymarc's reader stops at the first wrong length or line break.
    rest = b""
    for block in source.blob.blocks():
        *whole, rest = (rest + block).split(_END_OF_RECORD)
        yield from (_decoded(data + _END_OF_RECORD, source.encoding) for data in whole)
        if len(rest) > _MAX_RECORD:
            break
    if rest.strip(b"\0\x1a\r\n "):
        raise UnusableFile(say("its last MARC record is cut short; get the file again"))


def _decoded(data: bytes, encoding: str | None) -> Record | Unparsed:
    import pymarc

    data = data.lstrip(b"\xef\xbb\xbf\0\r\n ")
    is_utf8 = _is_utf8(data)
    try:
        if encoding:
            unmarked = data[:9] + b" " + data[10:]
            # To pymarc, Latin-1 under this one name stands for MARC-8.
            record = pymarc.Record(unmarked, file_encoding=encoding.replace("iso8859-1", "latin-1"))
        else:
            record = pymarc.Record(data, force_utf8=is_utf8, hide_utf8_warnings=True)
    except (pymarc.PymarcException, ValueError, IndexError) as error:
        if isinstance(error, UnicodeDecodeError) and error.encoding != "ascii":
            raise _needs_encoding() from None
        return Unparsed(cause=say("its MARC directory is damaged"))
    is_marc_8 = not (encoding or is_utf8 or data[9:10] == b"a" or _ESCAPE in data)
    if is_marc_8 and (_scheme(record) is _UNIMARC or _OTHER_SCRIPT.search(data)):
        raise _needs_encoding()
    return _described(record)


def _needs_encoding() -> UnusableFile:
    return UnusableFile(
        say(
            "a MARC record in it is neither UTF-8 nor MARC-8; name its encoding with "
            "{--encoding}, such as gb18030 or cp1256"
        )
    )


def from_xml(element: Element) -> Record:
    fields = [
        (e.get("tag", ""), [(s.get("code", ""), s.text or "") for s in e] or e.text or "")
        for e in element
        if e.tag in ("controlfield", "datafield")
    ]
    return _from_fields(fields) if fields else {}


def is_json(item: Any) -> bool:
    return isinstance(item, dict) and "leader" in item and isinstance(item.get("fields"), list)


def from_json(item: dict[str, Any]) -> Record | Unparsed:
    def content(value: Any) -> str | list[tuple[str, str]]:
        if isinstance(value, str):
            return value
        return [(code, str(text)) for pair in value["subfields"] for code, text in pair.items()]

    try:
        fields = [(tag, content(value)) for pair in item["fields"] for tag, value in pair.items()]
    except (AttributeError, KeyError, TypeError):
        return Unparsed()
    return _from_fields(fields)


def _mnemonic_records(source: Source) -> Iterator[Record]:
    fields: list[tuple[str, str | list[tuple[str, str]]]] = []
    with source.open() as lines:
        for is_leader, group in groupby(lines, lambda line: line.startswith("=LDR")):
            fields.clear()
            for line in () if is_leader else filter(str.strip, group):
                tag, (data, *parts) = line[1:4], line[6:].rstrip("\n").split("$")
                if re.search(r"\{(?!dollar)[a-z]{3,}\}[^\W\d]", line):
                    raise UnusableFile(
                        say("it spells accents as codes, such as {{acute}}; save it as UTF-8")
                    )
                subfields = [(part[:1], part[1:].replace("{dollar}", "$")) for part in parts]
                fields.append((tag, subfields or data.replace("\\", " ")))
            if fields:
                yield _from_fields(fields)


def _from_fields(fields: list[tuple[str, str | list[tuple[str, str]]]]) -> Record:
    import pymarc

    record = pymarc.Record()
    for tag, content in fields:
        if isinstance(content, str):
            record.add_field(pymarc.Field(tag, data=content))
        else:
            record.add_field(pymarc.Field(tag, subfields=[pymarc.Subfield(*s) for s in content]))
    return _described(record)


def _scheme(record: pymarc.Record) -> _Scheme:
    return _UNIMARC if "245" not in record and "200" in record else _MARC_21


def _described(record: pymarc.Record) -> Record:
    """The common fields, and every field under its tag."""
    scheme = _scheme(record)
    by_tag: dict[str, list[pymarc.Field]] = {}
    for field in record.fields:
        by_tag.setdefault(field.tag, []).append(field)

    def parts(wanted: str) -> list[list[str]]:
        return [
            [_tidy(text) for text in field.get_subfields(*tag[3:])]
            for tag in wanted.split()
            for field in by_tag.get(tag[:3], ())
        ]

    def texts(wanted: str) -> list[str]:
        return [text for each in parts(wanted) if (text := " ".join(each))]

    described: Record = {tag: list(map(_whole, fields)) for tag, fields in by_tag.items()}
    tag, start = scheme.coded_date
    coded = by_tag[tag][0].value()[start : start + 4] if tag in by_tag else ""
    free_terms = [term for terms in parts(scheme.free_terms) for term in terms]
    titles = (": ".join(filter(None, map(without_end_mark, each))) for each in parts(scheme.title))
    return described | {
        "title": next(titles, ""),
        "abstract": texts(scheme.abstract),
        "subjects": texts(scheme.subjects) + free_terms,
        "authors": list(map(without_end_mark, texts(scheme.authors))),
        "source": list(map(without_end_mark, texts(scheme.source))),
        "year": year(coded) or year(" ".join(texts(scheme.dates))),
        "doi": [text for text in texts("024a 856u") if re.match(r"10\.|\S+doi\.org/", text)][:1],
    }


def _whole(field: pymarc.Field) -> str:
    if field.control_field:
        return (field.data or "").strip()
    marks = dict.fromkeys("vxyz" if field.tag.startswith("6") else "", "-- ")
    texts = (marks.get(code, "") + _tidy(text) for code, text in field.subfields if code.isalpha())
    text = " ".join(texts)
    return without_end_mark(text) if marks else text


def _tidy(text: str) -> str:
    return unicodedata.normalize("NFC", _NON_SORTING.sub("", text).strip())
