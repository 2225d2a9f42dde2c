"""Records whose lines begin with a tag, as databases and reference managers export them."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import islice
from typing import TextIO

from semnet.messages import translatable
from semnet.options.reading import ReadOptions
from semnet.readers.formats.source import Format, Source, join_lines
from semnet.readers.records.fields import (
    COLUMNS,
    WOS_CREDITS,
    FieldVocabulary,
    Record,
    Unparsed,
    field_key,
    vocabulary,
)

# A database's name and a copyright notice take up this many lines at most.
_MAX_PREAMBLE = 12
_BLOCK = 200_000
_CONTENT = ("title", "abstract", "keywords", "authors", "year", "source")


def _first_lines(head: str, count: int) -> list[str]:
    return list(islice(filter(str.strip, head.split("\n")), count))


@dataclass(frozen=True)
class Tagged:
    name: str
    # Matches a tag at the start of a line, and never a line break.
    # Any other line carries the value on.
    line: str
    vocabulary: FieldVocabulary
    # The tag that starts a record. With none, a record ends where a tag comes a second time.
    first: str = ""
    # Matches the line that ends a record.
    last: str = r"-{10,}[ \t]*$"
    # Tags under which each line is a value of its own.
    listed: tuple[str, ...] = ()
    # A tag that belongs to the author before it, and that of authors. It becomes "name/value".
    of_author: tuple[str, str] = ("", "")
    tidy: Callable[[Record], None] | None = None

    def fits(self, lines: list[str]) -> bool:
        """Whether a file's first lines are of this format."""
        match_tag = re.compile(self.line).match
        if not any(map(match_tag, lines[:_MAX_PREAMBLE])):
            return False
        tags = [match and match[1] for match in map(match_tag, lines)]
        opening = list(filter(None, tags[:_MAX_PREAMBLE]))
        keys = {field_key(tag) for tag in tags if tag}
        found = {name for name in _CONTENT if keys.intersection(self.vocabulary.keys(name))}
        if self.first:
            return self.first in opening and bool(found)
        # An article has a title and keywords too, but then goes on in prose.
        is_list = len(opening) * 2 > len(tags[:_MAX_PREAMBLE]) or len(found) > 3
        is_list = is_list and sum(map(bool, tags)) * 10 > len(tags) and "正文" not in keys
        return is_list and len(found) > 1

    def records(self, source: Source) -> Iterator[Record | Unparsed]:
        with source.open() as stream:
            for line, fields in self._group(stream):
                record: Record = {}
                for tag, values in fields.items():
                    if len(values) == 1 and "\n" not in (value := values[0].strip()):
                        if value:
                            record[tag] = value
                    elif texts := self._values(tag, values):
                        record[tag] = texts if len(texts) > 1 else texts[0]
                if self.tidy:
                    self.tidy(record)
                yield record if len(record) > (self.first in record) else Unparsed(line)

    def _values(self, tag: str, values: list[str]) -> list[str]:
        if tag in self.listed:
            return list(filter(None, map(str.strip, "\n".join(values).split("\n"))))
        return list(filter(None, (join_lines(value.split("\n")) for value in values)))

    def _group(self, stream: TextIO) -> Iterator[tuple[int, dict[str, list[str]]]]:
        """Each record's first line, and its tags with their values as they are wrapped."""
        # Cutting whole blocks at their tags is several times faster than looking at each line.
        # Files that were joined keep their byte order marks.
        cut = re.compile(rf"\n\ufeff*(?:(?:{self.last}).*|{self.line})", re.MULTILINE).split
        fields: dict[str, list[str]] = {}
        tag, start, line = "", 0, 0
        owned, author = self.of_author
        while block := stream.read(_BLOCK):
            pieces = iter(cut("\n" + (block + stream.readline()).removesuffix("\n")))
            carried = next(pieces)
            line += carried.count("\n")
            if fields:
                fields[tag][-1] += carried
            for found, value in zip(pieces, pieces, strict=True):
                if found is None or (found in fields and self._starts(found, tag, len(fields))):
                    if fields:
                        yield start, fields
                    fields = {}
                if found is not None:
                    start, tag = start if fields else line + 1, found
                    owner = (
                        f"{fields[author][-1].strip()}/"
                        if tag == owned and author in fields
                        else ""
                    )
                    fields.setdefault(tag, []).append(owner + value)
                line += 1 + value.count("\n")
        if fields:
            yield start, fields

    def _starts(self, repeated: str, previous: str, tags: int) -> bool:
        """Whether a tag that the record has already starts the next one."""
        return repeated == self.first if self.first else repeated != previous or tags == 1


def _as_list(value: str | list[str]) -> list[str]:
    return [value] if isinstance(value, str) else value


def _tidy_ris(record: Record) -> None:
    if any(map(str.isdigit, "".join(record.get("M3", "")))):
        record.setdefault("DO", record.pop("M3"))  # Some programs put the DOI in place of the type.


def _tidy_medline(record: Record) -> None:
    if "PT" in record:  # The first type is the one that the summary counts.
        order = ("Review", "Editorial", "Letter", "News", "Journal Article")
        record["PT"] = sorted(_as_list(record["PT"]), key=lambda name: (*order, name).index(name))
    ids = _as_list(record.get("AID", [])) + _as_list(record.get("LID", []))
    if dois := [id for id in ids if id.endswith("[doi]")]:
        record["DOI"] = dois[0]


# fmt: off
_CHINESE = vocabulary(
    title="来源篇名, 篇名, 题名, 标题, 论文题目, 文献题名", abstract="摘要, 文摘, 中文摘要",
    keywords="关键词, 关键字, 中文关键词, 标引词", index_keywords="主题词",
    year="年代卷期, 年, 年份, 年卷期, 年，卷(期), 出版年, 发表时间, 出版日期, 学位年度, 出处",
    authors="来源作者, 作者, 第一作者", source="期刊, 刊名, 文献来源, 来源, 出处", doi="DOI",
    type="文献类型, 文章类型", citations="被引频次, 被引次数",
)
_BRACKETED = r"(?:\d+\.)?【([^【】\n]{1,14})】[:：]?"
FORMATS = (
    Tagged(
        "RIS", r"([A-Z][A-Z0-9])[^\S\n]{1,2}[-–](?:[^\S\n]|$)",
        vocabulary(
            title="TI, T1, CT, BT", abstract="AB, N2", keywords="KW", year="PY, Y1, DA, Y2",
            authors="AU, A1", source="T2, JF, JO, JA, J2", doi="DO, DI",
            accession="AN", link="UR", type="M3, TY", notes="N1", page="SP", issue="IS",
            other_addresses="AD",
        ),
        first="TY", last=r"ER[^\S\n]{1,2}[-–]", listed=("KW", "AU", "A1", "UR"), tidy=_tidy_ris,
    ),
    Tagged(
        "PubMed", r"(?=.{4}-)([A-Z]{2,4}) *-(?: |$)",
        vocabulary(
            "\n", title="TI, BTI, TT", abstract="AB, OAB", keywords="OT", index_keywords="MH",
            year="DP", authors="FAU, AU, CN", source="JT, TA", doi="DOI", pmid="PMID",
            type="PT", page="PG", issue="IP", other_addresses="AD", profiles="AUID",
        ),
        first="PMID", of_author=("AUID", "FAU"), tidy=_tidy_medline,
    ),
    Tagged(
        translatable("Web of Science plain text"), r"([A-Z][A-Z0-9])(?:[ \t]|$)",
        vocabulary(
            ";；", title="TI, Z1", abstract="AB, Z4", keywords="DE, Z5", index_keywords="ID",
            year="PY, EA", authors="AU, AF, CA", source="SO", doi="DI", accession="UT", pmid="PM",
            type="DT", citations="TC, Z9", page="BP", issue="IS", **WOS_CREDITS,
        ),
        first="PT", last=r"E[RF][ \t]*(?:\ufeff?FN .*)?$|EF\ufeff?FN |FN (?:Cl|Th|ISI)|VR \d",
        listed=("AU", "AF", "CR", "C1"),
    ),
    Tagged(
        "RefWorks", r"([A-Z][A-Z0-9]|vo)(?:[ \t]|$)",
        vocabulary(
            title="T1", abstract="AB", keywords="K1", year="YR, FD", authors="A1",
            source="JF, JO, T2, PB", doi="DO", accession="AN", type="RT", page="SP, OP",
            issue="IS", other_addresses="AD",
        ),
        first="RT",
    ),
    Tagged(
        "EndNote", r"(%[^\sa-z])(?:[ \t]|$)",
        vocabulary(
            title="%T", abstract="%X", keywords="%K", year="%D, %8", authors="%A",
            source="%J, %B, %I", doi="%R", accession="%M", link="%U", type="%0", notes="%Z",
            page="%P", issue="%N", other_addresses="%+",
        ),
        first="%0", listed=("%K", "%A"),
    ),
    Tagged(
        "NoteExpress", r"\{([^{}\n]{1,40})\} ?[:：]",
        vocabulary(
            title="Title", abstract="Abstract", keywords="Keywords", year="Year, Date",
            authors="Author", source="Journal, Secondary Title, Publisher", doi="DOI",
            type="Reference Type", page="Pages",
        ),
        first="Reference Type", listed=("Keywords", "Author"),
    ),
    Tagged(
        translatable("CNKI text"),
        r"(DataType|[A-Za-z]+(?=-))"
        r"(?:-(?:[A-Za-z/]*[\u4e00-\u9fff][^\s:：]{0,12}|[A-Z/]+))? ?[:：]",
        vocabulary(
            ";；", title="Title", abstract="Summary", keywords="Keyword", year="Year, PubTime",
            authors="Author", source="Source", doi="DOI", type="SrcDatabase", page="PageCount",
            issue="Period",
        ),
    ),
    Tagged(
        translatable("CSSCI text"), _BRACKETED, replace(_CHINESE, separators="/;；"),
        first="来源篇名", listed=("参考文献",),
    ),
    Tagged(translatable("CSSCI or Wanfang text"), _BRACKETED, _CHINESE),
    Tagged(
        translatable("CNKI or Wanfang text"),
        r"(?:\[?\d+[.\]] ?)?((?:英文|中文|文献)?"
        r"(?:[题篇刊] *名|作 *者|关 *键 *[词字]|摘 *要|来 *源)"
        r"|单位|机构|作者单位|基金|年份?|卷|期|页码|发表时间|出处|DOI)[:：]",
        _CHINESE,
    ),
)
# fmt: on

_ANY_TAG = re.compile("|".join(tagged.line for tagged in FORMATS))
_SCOPUS = vocabulary(";", **COLUMNS, notes="Citation")
_SCOPUS_START = re.compile(r"\s*Scopus\s*\nEXPORT DATE:")
_SCOPUS_LABEL = re.compile(r"([A-Z][A-Z /]{1,40}):\s*(.*)")
_SCOPUS_CITATION = re.compile(r"\((\d{4})\) ([^,]*)")


def recognise(head: str, source: Source, options: ReadOptions) -> Format | None:
    if _SCOPUS_START.match(head):
        return Format(translatable("Scopus plain text"), _scopus_records, vocabulary=_SCOPUS)
    if not any(map(_ANY_TAG.match, _first_lines(head, _MAX_PREAMBLE))):  # As in most prose.
        return None
    lines = _first_lines(head, _MAX_PREAMBLE + 400)
    for tagged in FORMATS:
        if tagged.fits(lines):
            return Format(tagged.name, tagged.records, vocabulary=tagged.vocabulary)
    return None


def _scopus_records(source: Source) -> Iterator[Record]:
    """Scopus labels its fields, but for authors, title and a line "(2020) Journal, ..."."""
    record: Record = {}
    unlabelled: list[str] = []
    with source.open() as stream:
        for line in map(str.strip, stream):
            if (citation := _SCOPUS_CITATION.match(line)) and unlabelled:
                if record:
                    yield record
                record = {"Title": unlabelled[-1], "Year": citation[1], "Source title": citation[2]}
                record["Citation"] = line
                record["Authors"] = unlabelled[0] if len(unlabelled) > 1 else ""
                unlabelled = []
            elif not line:
                unlabelled = []
            elif line.startswith(("https://", "http://")) and record:
                record.setdefault("Link", line)
            elif (label := _SCOPUS_LABEL.match(line)) and record and not unlabelled:
                record.setdefault(label[1], label[2])
            else:
                unlabelled.append(line)
    if record:
        yield record
