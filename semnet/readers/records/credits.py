"""Whom and what a record credits: its authors, their addresses and its references, as lists.

Each database has its own fields and separators for these. What the names mean is for `names`.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, filterfalse
from typing import NamedTuple
from unicodedata import normalize

from semnet.names.spelling import HAN
from semnet.readers.records import values
from semnet.readers.records.columns import Block
from semnet.readers.records.compressed import CompressedColumns
from semnet.readers.records.fields import FieldVocabulary, Value, vocabulary

Fields = Mapping[str, Value]

# The columns of tables, and the fields of JSON. A tagged format lists its tags under these names.
_COLUMNS = vocabulary(
    full_names="Author full names, 作者全名",
    surnames="authors.last_name, author.family",
    given_names="authors.first_name, author.given",
    author_ids="Author(s) ID, 作者 ID, authorships.author.id",
    group_authors="Group Authors",
    profiles="ORCIDs, orcid-numbers, Researcher Ids, researcherid-numbers",
    wos_addresses="Addresses",
    reprint_addresses="Reprint Addresses",
    other_addresses="Affiliations, Affiliation, Author Address, Author Affiliations, Afiliaciones, "
    "authorships.raw_affiliation_strings, author.affiliation.name, 归属机构, Organ-单位, "
    "Organ-机构, Organ, 机构名称, 作者单位, 机构, 单位, 第一机构",
    by_author="Authors Affiliations",
    raw_by_author="Authors (Raw Affiliation)",
    institution_names="institutions, authorships.institutions.display_name, "
    "authorships.institutions, Research Organizations - standardized, "
    "Authors Affiliations - Name of Research organization, authors.affiliations.name, Institution",
    country_names="countries, authorships.countries, authorships.institutions.country_code, "
    "Country of standardized research organization, Country of Research organization, "
    "Authors Affiliations - Country of Research organization, authors.affiliations.country_code",
    wos_references="Cited References",
    other_references="References, referenced_works, references.lens_id, reference.DOI, "
    "Referencias, 参考文献",
).aliases
_GROUPS = {
    "authors": (
        *("authors", "full_names", "surnames", "given_names"),
        *("author_ids", "group_authors", "profiles"),
    ),
    "affiliations": (
        *("wos_addresses", "reprint_addresses", "other_addresses", "by_author", "raw_by_author"),
        *("institution_names", "country_names", "accession"),
    ),
    "references": ("wos_references", "other_references", "notes"),
}

_SEPARATOR = re.compile("[;；|\n]")
_BETWEEN_REFERENCES = re.compile(r";\s|[；\n]")
_CHINESE_NAMES = re.compile(r" ?[\u3400-\u9fff]{2,4}(?: [\u3400-\u9fff]{2,4})+ ?")
_ENDS_IN_INITIALS = re.compile(r"\S (?:(?:\w\.-? ?){1,5}|[A-Z]{1,3}\.?)$")
_SUFFIX = re.compile(r", (?=(?:Jr|Sr|I{2,3})\b)")
_NOBODY = re.compile(
    r"(?i)\[?(?:anonymous|anon|et al|others|unknown|佚名|等|本刊\w*|本报\w*)\.?\]?"
)
_SCOPUS_ID = re.compile(r" \((\d{6,})\)$")
_PROFILE = re.compile(
    r"([^/;]+)/\D{0,30}?(?:((?:\d{4}-?){3}\d{3}[\dX])|\b([A-Z]{1,3}-\d{4}-\d{4}))"
)
_NAMES_IN_BRACKETS = re.compile(r"\[[^\[\]]*\]")
_REPRINT_AUTHOR = re.compile(r"(?i)\((?:reprint|corresponding) author\)[,，]")
_EMAIL = re.compile(r"(?i)(?:(?:electronic address|e-?mail): ?)?(?<![^\s:,(<])[^\s@]+@\S+")
_DISPLAY_NAME = re.compile(r"""'display_name': (['"])(.*?)\1[,}]""")
_BEFORE_COLON = re.compile(r"(?m)^[^,:\n]{1,40}, [^,:\n]{1,40}:")
_AUTHOR_ID = re.compile(r"\d+|(?:https://openalex\.org/)?(A(?!9{10})\d+)")
# Since 2023, Scopus has a semicolon after each author of a reference too.
_SCOPUS_REFERENCE = re.compile(
    r"(?:[^,;()\d]{1,60}(?:[.A-Z]|, [^,;()\d]{1,30}); )*+(?:[^;]|;(?! ))++"
)
_YEAR_LAST = re.compile(r", \(\d{4}\)(?:;|$)")
_NUMBERED = re.compile(r"(?:^| )(\d{1,4})\.")


class Authors(NamedTuple):
    names: Sequence[str] = ()
    ids: Sequence[tuple[str, ...]] = ()
    """For each name. An id starts with its register, as in "scopus:7004666224"."""
    profiles: Sequence[tuple[str, str]] = ()
    """Further ids, each with a name that may be spelled otherwise."""
    short_names: Sequence[str] = ()
    """For each name, where the export has it with initials too."""


class Affiliations(NamedTuple):
    addresses: Sequence[str] = ()
    largest_first: bool = False
    """Each address starts with its institution."""
    institutions: Sequence[str] = ()
    """As the database itself has picked them out of the addresses."""
    countries: Sequence[str] = ()


class PackedCredits:
    """These fields of a block, compressed and unparsed until they are wanted."""

    def __init__(self, block: Block, known: FieldVocabulary) -> None:
        self._count = len(block)
        self._groups: dict[str, CompressedColumns] = {}
        for group, roles in _GROUPS.items():
            columns = {role: column for role in roles if (column := _column(block, known, role))}
            if columns:
                self._groups[group] = CompressedColumns(columns)
        self.size = sum(group.size for group in self._groups.values())

    def records(self, group: str) -> Iterator[Fields]:
        if group not in self._groups:
            return iter([{}] * self._count)
        columns = self._groups[group].columns()
        rows = zip(*columns.values(), strict=True)
        return ({role: v for role, v in zip(columns, row, strict=True) if v} for row in rows)


def _column(block: Block, known: FieldVocabulary, role: str) -> list[Value]:
    if role == "wos_addresses" and not known.is_export:  # They may be where people live.
        return []
    keys = dict.fromkeys([*known.aliases.get(role, ()), *_COLUMNS.get(role, ())])
    found = [
        column for key in keys if key in block.spellings and any(column := block.column([key]))
    ]
    if len(found) < 2:
        return found[0] if found else []
    rows = zip(*found, strict=True)
    if role == "profiles":
        return ["; ".join(map(values.as_text, row)) for row in rows]
    return [next(filter(None, row), "") for row in rows]


def _items(value: Value, separator: re.Pattern[str] = _SEPARATOR) -> list[str]:
    if not value:
        return []
    text = normalize("NFC", values.unescape(value if isinstance(value, str) else "\n".join(value)))
    items = map(" ".join, map(str.split, separator.split(text)))
    return list(filterfalse(values.is_placeholder, filter(None, items)))


def authors(fields: Fields) -> Authors | None:
    written = fields.get("full_names") or fields.get("authors", "")
    ids = (
        values.as_text(fields.get("author_ids", "")).removesuffix(";").replace("|", ";").split(";")
    )
    names = _items(written)
    if "surnames" in fields:
        names, given = _items(fields["surnames"]), _items(fields.get("given_names", ""))
        names = (
            list(map(", ".join, zip(names, given, strict=True)))
            if len(names) == len(given)
            else names
        )
    elif len(names) == 1 or HAN.search("".join(names)):
        names = [name for several in names for name in _parted(several)]
    own: list[tuple[str, ...]] = (
        list(map(_registered, ids)) if len(ids) == len(names) else [()] * len(names)
    )
    for at, name in enumerate(names):
        if name.endswith(")") and (id := _SCOPUS_ID.search(name)):
            names[at], own[at] = name[: id.start()], _registered(id[1])
    kept = [at for at, name in enumerate(names) if not _NOBODY.fullmatch(name)]
    if not kept:
        groups = _items(fields.get("group_authors", ""))
        return Authors(groups, [()] * len(groups)) if groups else None
    profiles = [
        (found[1].strip(), f"orcid:{found[2]}" if found[2] else f"wos:{found[3]}")
        for profile in _items(fields.get("profiles", ""))
        if (found := _PROFILE.match(profile))
    ]
    short = _items(fields.get("authors", "")) if "full_names" in fields else []
    short = [short[at] for at in kept] if len(short) == len(names) else []
    return Authors([names[at] for at in kept], [own[at] for at in kept], profiles, short)


def _registered(id: str) -> tuple[str, ...]:
    """OpenAlex has one id of nines for all whom it doesn't know."""
    if not (found := _AUTHOR_ID.fullmatch(id.strip())):
        return ()
    return (f"openalex:{found[1]}" if found[1] else f"scopus:{found[0]}",)


def _parted(text: str) -> list[str]:
    """Names without semicolons between them. A single comma may follow a surname."""
    if HAN.search(text):
        names = re.split("[,，、/]", re.sub(r"\[[\d,]+\]|(?<=[\u3400-\u9fff])\d+", "", text))
        # A space also pads a name of two characters.
        spaced = (n.split() if _CHINESE_NAMES.fullmatch(n) else [n.strip()] for n in names)
        return list(filter(None, chain.from_iterable(spaced)))
    if not re.search(",| and | & ", text):
        return [text]
    joined = _SUFFIX.sub(" ", text)
    parts = re.split(r",? (?:and|&) |, ", joined)
    if parts[1:] and 2 * sum(bool(_ENDS_IN_INITIALS.search(part)) for part in parts) > len(parts):
        # PubMed has no full stops after initials, but one after the list.
        return [*parts[:-1], parts[-1] if "." in parts[0] else parts[-1].removesuffix(".")]
    inverted = re.split(r",? (?:and|&) |(?<=\.), ", joined)
    if inverted[1:] and all("," in name for name in inverted):
        return inverted
    is_list = len(parts) > 2 or "," not in text
    return parts if is_list and all(0 < part.count(" ") < 3 for part in parts) else [text]


def affiliations(fields: Fields) -> Affiliations | None:
    if fields.keys() <= {"accession"}:
        return None
    is_wos = values.as_text(fields.get("accession", "")).startswith(("WOS:", "ISI:"))
    named = fields.get("institution_names", "")
    if isinstance(named, str) and "{'id'" in named:  # OpenAlex's CSV has Python's notation.
        named = [name for _, name in _DISPLAY_NAME.findall(named)]
    institutions = _items(named) or _after_authors(fields.get("by_author", ""))
    if "wos_addresses" in fields:
        addresses, is_wos = _addresses(fields["wos_addresses"]), True
    elif "reprint_addresses" in fields:
        found = _REPRINT_AUTHOR.split(values.as_text(fields["reprint_addresses"]))[1:]
        addresses, is_wos = _addresses([text.partition(";")[0] for text in found]), True
    else:
        addresses = _addresses(
            fields.get("other_addresses") or _after_authors(fields.get("raw_by_author", ""))
        )
    codes = fields.get("country_names", "")
    # Beside OpenAlex's ids, NA is no blank.
    if "openalex.org" in values.as_text(fields.get("accession", "")):
        codes = re.sub(r"\bNA\b", "Namibia", values.as_text(codes).replace("None", ""))
    countries = _items(codes)
    if not (addresses or institutions or countries):
        return None
    return Affiliations(addresses, is_wos, institutions, countries)


def _addresses(value: Value) -> list[str]:
    text = value if isinstance(value, str) else "\n".join(value)
    text = _NAMES_IN_BRACKETS.sub("\n", text)
    text = _BEFORE_COLON.sub("", text) if ":" in text else text  # Ovid starts with the author.
    text = _EMAIL.sub("", text) if "@" in text else text
    found = (address.strip(" .,:/") for address in _items(text))
    return list(dict.fromkeys(filter(None, found)))


def _after_authors(value: Value) -> list[str]:
    """Dimensions writes "Author (one; another); Author (one)", and a name may have brackets too."""
    found, depth, start, text = [], 0, 0, values.as_text(value)
    for mark in re.finditer(r"\(|\)(?:; (?=[^;(),]+, [^;(),]+ \()|$)?", text):
        if mark[0] == "(":
            depth, start = depth + 1, start if depth else mark.end()
        elif depth:
            depth = depth - 1 if mark[0] == ")" and mark.end() < len(text) else 0
            found += [] if depth else _items(text[start : mark.start()])
    return found


def references(fields: Fields) -> list[str]:
    """Each starts with a letter for its style: w for Web of Science, c for CSSCI, or else o."""
    style, cited = "w", fields.get("wos_references")
    if not cited:
        notes = values.as_text(fields.get("notes", ""), "\n")
        noted = notes.partition("References: ")[2].partition("\n")[0]
        style, cited = "o", fields.get("other_references") or noted
    if isinstance(cited, list):
        if style == "o" and _NUMBERED.match(cited[0]):
            return _numbered(" ".join(cited))
        return [style + text for text in cited]
    if "]|[" in cited:  # Dimensions
        style, found = "o", re.split(r"; ?(?=\[)", cited)
    elif style == "w":
        found = cited.replace("\n", "; ").split("; ")
    elif re.match(r"1\.(?!\d)", cited):
        return _numbered(" ".join(cited.split()))
    elif _YEAR_LAST.search(cited):
        found = _SCOPUS_REFERENCE.findall(values.unescape(cited))
    else:
        found = _items(cited, _BETWEEN_REFERENCES if " " in cited else _SEPARATOR)
    return [style + text for text in map(str.strip, found) if text]


def _numbered(text: str) -> list[str]:
    """CSSCI's lines, which start with 1., 2. and so on."""
    starts: list[re.Match[str]] = []
    for number in _NUMBERED.finditer(text):
        if int(number[1]) == len(starts) + 1:
            starts.append(number)
    ends = [number.start() for number in starts[1:]] + [len(text)] * bool(starts)
    return ["c" + text[number.end() : end] for number, end in zip(starts, ends, strict=True)]
