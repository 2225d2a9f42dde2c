"""BibTeX, as databases write it: with repeated keys, bare % signs and spaces in field names."""

import re
import unicodedata
from collections.abc import Iterable, Iterator

from semnet.messages import say
from semnet.options.reading import ReadOptions
from semnet.readers.formats.source import Format, Records, Source
from semnet.readers.records.fields import Record, Unparsed, vocabulary

_ENTRY = re.compile(r"[\s\ufeff]*@\s*([A-Za-z]+)\s*[{(]")
_FIRST_ENTRY = re.compile(r"^[ \t]*@\s*[A-Za-z]+\s*[{(][^=@]{0,300}=", re.MULTILINE)
_KEY = re.compile(r"[^,=]*,")
_FIELD = re.compile(r"(?:[\s,]|%.*\n)*+([^\s=,{}\"@][^=,{}\"\n]*)=\s*")
_FIELD_LINE_END = re.compile(r"[}\"],?\s*\n(?=\s*[\w -]+=\s*[{\"\d]|\s*\}\s*\Z)|\}\s*\}\s*\Z")
_NEXT_FIELD = re.compile(r"\},\n[\w -]+=\s*\{")
_DELIMITER = re.compile(r'\\[\\{}"]|\{|\}|"')
_BARE = re.compile(r"[^\s,#})]*")
_CONCATENATION = re.compile(r"\s*#\s*")
_CLOSE = re.compile(r"(?:[\s,]|%.*\n)*+[})]")

_MAX_DEPTH = 20
# Web of Science gives each item of these fields a line.
_WOS_LISTS = ("affiliation", "cited-references", "orcid-numbers", "researcherid-numbers")

_VOCABULARY = vocabulary(
    title="title",
    abstract="abstract",
    keywords="author_keywords, keywords, keyword",
    index_keywords="index_keywords, keywords-plus",
    year="year, date",
    authors="author, editor",
    source="journal, journaltitle, booktitle",
    type="document_type, type, entry type",
    citations="times-cited",
    notes="note",
    page="pages",
    doi="doi",
    accession="unique-id",
    pmid="pmid, pubmed_id",
    link="url",
    id="citation key",
)

_COMBINING = "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0323\u0327\u0328"
_ACCENTS = dict(zip("`'^~=u.\"rHvdck", _COMBINING, strict=True))
_SYMBOLS = {
    **{"ss": "ß", "o": "ø", "O": "Ø", "l": "ł", "L": "Ł", "aa": "å", "AA": "Å", "ae": "æ"},
    **{"AE": "Æ", "oe": "œ", "OE": "Œ", "i": "i", "j": "j", "textendash": "–", "textemdash": "—"},
    **{"textquoteright": "’", "textquoteleft": "‘", "textquotesingle": "'", "ldots": "…"},
    **{"textless": "<", "textgreater": ">", "LaTeX": "LaTeX", "TeX": "TeX", "lambda": "λ"},
}
_ACCENTED = re.compile(r"""\\([`'^~=."]|[urHvdck](?![A-Za-z]))\s*\{?(?:\\([ij])\b ?|([A-Za-z]))""")
_MATH = re.compile(r"\$(?<!\\\$)([^$\s\d][^$]{0,80})(?<![\\\s])\$")
# Searching is several times faster where each alternative starts with one fixed character.
_MARKUP = re.compile(r"\\([A-Za-z]+) ?|\\(.)|\{|\}|~(?<=\w~)(?=\w)|``|''|---?")
_LIGATURES = {"~": " ", "``": "“", "''": "”", "--": "–", "---": "—"}


def recognise(head: str, source: Source, options: ReadOptions) -> Format | None:
    entry = "@" in head and _FIRST_ENTRY.search(head)
    if not entry:
        return None
    before = [line for line in head[: entry.start()].split("\n") if line.strip()]
    remarks = sum(len(line) for line in before if not line.lstrip().startswith(("%", "@")))
    # An article that cites itself in BibTeX is still an article.
    if remarks > 200 and source.suffix != ".bib":
        return None
    return Format("BibTeX", _records, vocabulary=_VOCABULARY)


def _records(source: Source) -> Records:
    macros: dict[str, str] = {}
    with source.open() as stream:
        for line, text in _stretches(stream):
            position = 0
            while entry := _ENTRY.match(text, position):
                kind = entry[1].lower()
                if kind in ("comment", "preamble"):
                    break
                key = _KEY.match(text, entry.end())
                fields, position = _fields(text, (key or entry).end(), macros)
                if kind == "string":
                    macros.update(fields)
                elif not fields or position < 0:
                    yield Unparsed(
                        line, say("its braces or quotation marks don't match, or it has no field")
                    )
                else:
                    yield _record(fields, kind, key.group()[:-1].strip() if key else "")
                if position < 0:
                    break


def _stretches(lines: Iterable[str]) -> Iterator[tuple[int, str]]:
    """The text cut before each line that opens an entry, so that a broken one spoils no other."""
    start, stretch = 1, list[str]()
    for number, line in enumerate(lines, 1):
        if "@" in line and _ENTRY.match(line):
            yield start, "".join(stretch)
            start, stretch = number, []
        stretch.append(line)
    yield start, "".join(stretch)


def _fields(text: str, position: int, macros: dict[str, str]) -> tuple[dict[str, str], int]:
    """An entry's fields and its end, which is -1 if the entry is broken."""
    fields: dict[str, str] = {}
    while field := _FIELD.match(text, position):
        value, position = _value(text, field.end(), macros)
        while position >= 0 and (more := _CONCATENATION.match(text, position)):
            addition, position = _value(text, more.end(), macros)
            value += addition
        if position < 0:
            return fields, -1
        name = field[1].strip().lower()
        is_more = name in fields and "keyword" in name
        fields[name] = f"{fields[name]}; {value}" if is_more else fields.get(name, value)
    if close := _CLOSE.match(text, position):
        return fields, close.end()
    return fields, -1 if text[position:].strip(", \n") else len(text)


def _value(text: str, start: int, macros: dict[str, str]) -> tuple[str, int]:
    opener = text[start : start + 1]
    if opener not in ("{", '"'):
        bare = _BARE.match(text, start)
        assert bare is not None
        return macros.get(bare.group().lower(), bare.group()), bare.end()
    depth = 0
    for mark in _DELIMITER.finditer(text, start + 1):
        if not depth and mark.group() == ("}" if opener == "{" else '"'):
            value = text[start + 1 : mark.start()]
            is_followed = text[mark.end() : mark.end() + 80].lstrip()[:1] in tuple(",})#%")
            if is_followed and not ("=" in value and _NEXT_FIELD.search(value)):
                return value, mark.end()
            break
        depth += {"{": 1, "}": -1}.get(mark.group(), 0)
        if depth > _MAX_DEPTH:
            break
    # Databases don't escape a stray brace in an abstract, but they do give each field a line.
    end = _FIELD_LINE_END.search(text, start + 1)
    return (text[start + 1 : end.start()], end.start() + 1) if end else ("", -1)


def _record(fields: dict[str, str], kind: str, key: str) -> Record:
    is_scopus = "author_keywords" in fields or fields.get("source") == "Scopus"
    if is_scopus and "keywords" in fields:
        fields["index_keywords"] = fields.pop("keywords")
    by_line = _WOS_LISTS if "unique-id" in fields else ()
    record: Record = {
        name: [_plain(line).removesuffix(".") for line in value.split("\n") if line.strip()]
        if name in by_line
        else _plain(value)
        for name, value in fields.items()
    }
    if "author" in record:
        record["author"] = str(record["author"]).split(" and ")
    if by_line and "affiliation" in record:
        record |= _wos_addresses(record["affiliation"], record.get("author", []))
    return record | {"entry type": "Article" if kind == "article" else kind, "citation key": key}


def _wos_addresses(lines: Iterable[str], authors: Iterable[str]) -> Record:
    """Each line starts with the authors who are at its address, or has the corresponding one."""
    addresses, reprint, known = [], [], set(authors)
    for line in lines:
        if re.search(r"\((?:Corresponding|Reprint) Author\)", line):
            reprint.append(line)
            continue
        parts = line.rpartition("; ")[2].split(", ")
        named = (size for size in (3, 2, 1) if ", ".join(parts[:size]) in known)
        addresses.append(", ".join(parts[next(named, 2 * ("; " in line)) :]))
    return {"addresses": addresses, "reprint addresses": reprint}


def _plain(latex: str) -> str:
    text = " ".join(latex.split())
    if "\\" in text:
        text = _ACCENTED.sub(_accented, text)
    return _MARKUP.sub(_symbol, _MATH.sub(r"\1", text) if "$" in text else text)


def _accented(match: re.Match[str]) -> str:
    return unicodedata.normalize("NFC", (match[2] or match[3]) + _ACCENTS[match[1]])


def _symbol(match: re.Match[str]) -> str:
    command, escaped = match.groups()
    if escaped:
        return " " if escaped in "\\,;" else "" if escaped in "-/()" else escaped
    if not command or command in _SYMBOLS:
        return _SYMBOLS.get(command) or _LIGATURES.get(match.group(), "")
    case = "CAPITAL" if command[0].isupper() else "SMALL"
    try:
        return unicodedata.lookup(f"GREEK {case} LETTER {command}") + " " * match[0].endswith(" ")
    except KeyError:
        return ""
