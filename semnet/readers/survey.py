"""A first pass over one file: its format and encoding, its counts, and the parts to read it by."""

import re
import sys
from array import array
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import islice, repeat
from math import ceil

from semnet.errors import SemnetError
from semnet.messages import say, with_aside
from semnet.names.spelling import HAN
from semnet.options.reading import ReadOptions
from semnet.readers.document import Part
from semnet.readers.files.blobs import BLOCK, SMALL_FILE, Blob, Cache, UnusableFile, check_unpacked
from semnet.readers.files.decoding import splits_at_newlines
from semnet.readers.files.discovery import Found, members
from semnet.readers.formats.recognition import recognise
from semnet.readers.formats.source import Converted, Source
from semnet.readers.records import duplicates
from semnet.readers.records.choosing import choose_columns
from semnet.readers.records.columns import Block, Columns, Entries, in_blocks, joined, word_count
from semnet.readers.records.credits import PackedCredits
from semnet.readers.records.fields import Unparsed
from semnet.readers.records.parts import Packed, RecordPart
from semnet.readers.texts import parts
from semnet.readers.texts.parts import TextPart

PART_SIZE = 16_000_000
# So many bytes of small files, packed records and converted text are kept for the next pass.
MAX_CACHED = 200_000_000
# More records than this that can't be parsed are a fault of the whole file.
FEW_UNPARSED = 5
_DATABASES = {
    "Web of Science": "Web of Science|WOS:|ISI:",
    "Scopus": r"Scopus|2-s2\.0",
    **{name: name for name in ("OpenAlex", "Dimensions", "Lens", "PubMed", "CSSCI", "CNKI")},
}


@dataclass
class Survey:
    """What the first pass found in one file, or in one member of an archive."""

    source: Source
    text_parts: list[Part] = field(default_factory=list)
    record_parts: list[RecordPart] = field(default_factory=list)
    counts: list[int] = field(default_factory=list)
    """The documents in each part."""
    cached: int = 0
    unparsed: list[Unparsed] = field(default_factory=list)
    remark: str = ""
    is_gutenberg: bool = False
    has_index_keywords: bool = False
    names: dict[str, str] = field(default_factory=dict)
    """How the file spells each field, by its key."""
    filled: set[str] = field(default_factory=set)
    """The keys of the fields that some record has anything in."""
    # How many records have several keywords, and more than a label as their text.
    with_pairs: int = 0
    with_prose: int = 0
    # For each record: whether it has keywords and text, its type, and its duplicates.fingerprints.
    has_keywords: bytearray = field(default_factory=bytearray)
    has_text: bytearray = field(default_factory=bytearray)
    types: list[str] = field(default_factory=list)
    fingerprints: "array[int]" = field(default_factory=lambda: array("Q"))

    @property
    def count(self) -> int:
        return sum(self.counts)

    @property
    def with_keywords(self) -> int:
        return self.has_keywords.count(1)

    @property
    def with_text(self) -> int:
        return self.has_text.count(1)

    @property
    def columns(self) -> Columns:
        return self.record_parts[0].columns

    @cached_property
    def database(self) -> str:
        """By the format's name, or in a format that many write, by the first records."""
        first = list(islice(self.record_parts[0].rows("accession", "fields"), 20))
        signs = " ".join([self.source.format.name, *(id for id, _ in first)])
        if self.columns.vocabulary.is_export and HAN.search(first[0][1].get("title", "")):
            signs += " CNKI"
        return next((name for name, sign in _DATABASES.items() if re.search(sign, signs)), "")

    def add(self, block: Block, entries: Entries) -> None:
        for key, spellings in block.spellings.items():
            self.names.setdefault(key, spellings[0])
            values = (map(dict.get, block.records, repeat(name)) for name in spellings)
            if key not in self.filled and any(map(any, values)):
                self.filled.add(key)
        self.unparsed += block.unparsed
        starts = [joined(paragraphs)[:40] for paragraphs in entries["paragraphs"]]
        self.counts[-1] += len(starts)
        self.has_keywords.extend(map(bool, entries["keywords"]))
        self.with_pairs += sum(len(keywords) > 1 for keywords in entries["keywords"])
        self.has_text.extend(map(bool, starts))
        self.with_prose += sum(word_count(start) > 2 for start in starts)
        self.types += [sys.intern(fields.get("type", "")) for fields in entries["fields"]]
        self.fingerprints.frombytes(duplicates.fingerprints(entries, self.columns.has_passages))

    def drop_caches(self) -> None:
        self.source.blob.held.value = None
        for text_part in self.text_parts:
            if isinstance(text_part, TextPart):
                text_part.held.value = None
        for record_part in self.record_parts:
            record_part.cache.value = record_part.credits.value = None


@dataclass(slots=True)
class FileSurvey:
    found: Found
    sha256: str = ""
    surveys: list[Survey] = field(default_factory=list)
    # Name and cause.
    failures: list[tuple[str, str]] = field(default_factory=list)


def survey_file(found: Found, options: ReadOptions) -> FileSurvey:
    result, room, unpacked = FileSurvey(found), MAX_CACHED, 0

    def visit(blob: Blob, name: str) -> None:
        nonlocal room, unpacked
        is_kept = False
        try:
            blob.hold_if_small()
            if (inner := members(blob, name)) is None:
                source, whole = recognise(blob, name, options)
                unpacked += source.size
                result.surveys.append(survey := _survey(source, whole, options))
                is_kept = source.size < SMALL_FILE
                survey.cached += source.size * is_kept
                if (room := room - survey.cached) < 0:
                    survey.drop_caches()
            for member in inner or ():
                check_unpacked(unpacked, blob.size_on_disk)
                visit(*member)
        except UnusableFile as error:
            result.failures.append((name, error.args[0]))
        if not is_kept:
            blob.held.value = None

    visit(file := Blob(found.file), found.name)
    if result.surveys:
        result.sha256 = file.digest()
    return result


def _survey(source: Source, whole: Converted | None, options: ReadOptions) -> Survey:
    if source.format.records:
        survey = survey_records(source, options)
    else:
        survey = _survey_text(source, whole, options)
    if survey.count:
        return survey
    if source.format.records:
        cause = say(
            "it looks like {format} but has no record that can be read",
            format=say(source.format.name),
        )
        if survey.unparsed and survey.unparsed[0].line:
            cause = with_aside(cause, say("line {line}: {cause}", **survey.unparsed[0]._asdict()))
        raise UnusableFile(cause)
    raise UnusableFile(say("it is empty; give a file with some text"))


def _survey_text(source: Source, whole: Converted | None, options: ReadOptions) -> Survey:
    survey = Survey(source)
    if whole:
        head, survey.remark, survey.cached = whole.text, whole.remark, len(whole.text)
    else:
        with source.open() as stream:
            head = stream.read(50_000)
    is_book = survey.is_gutenberg = parts.is_gutenberg(head[:50_000])
    by_line = options.lines and not is_book and not source.format.text
    first_line = 1
    for share in _shares(source) if by_line else [source]:
        held = Cache(whole.text if whole and share is source else None)
        part = TextPart(share, options.lines, options.quoted, is_book, first_line, held)
        documents, lines = part.count()
        survey.text_parts.append(part)
        survey.counts.append(documents)
        first_line += lines
    return survey


def survey_records(source: Source, options: ReadOptions) -> Survey:
    assert source.format.records is not None
    survey, columns = Survey(source, remark=source.format.remark), None
    vocabulary = source.format.vocabulary
    for share in _shares(source) if source.format.record_per_line else [source]:
        # A file in several shares is read by several processes, to which no cache travels.
        cache = Cache[list[Packed]]([] if share is source else None)
        credits = Cache[list[PackedCredits]]([] if share is source else None)
        for number, block in enumerate(in_blocks(source.format.records(share))):
            if columns is None:
                columns = choose_columns(block, vocabulary, options)
                survey.has_index_keywords = any(
                    block.column(columns.vocabulary.keys("index_keywords"))
                )
            if not number:
                first = survey.count + 1
                part = RecordPart(
                    share, columns, options.quoted, first, cache=cache, credits=credits
                )
                survey.record_parts.append(part)
                survey.counts.append(0)
            survey.add(block, entries := columns.entries(block))
            if cache.value is not None and credits.value is not None:
                cache.value.append(Packed(entries))
                credits.value.append(PackedCredits(block, columns.vocabulary))
                survey.cached += cache.value[-1].size + credits.value[-1].size
                if survey.cached > MAX_CACHED:
                    cache.value, credits.value, survey.cached = None, None, 0
    _check_unparsed(survey)
    return survey


def _check_unparsed(survey: Survey) -> None:
    """What is left of a file with many bad rows would give a result that looks right, and isn't."""
    bad, good = len(survey.unparsed), survey.count
    if good and (bad > max(FEW_UNPARSED, good / 1000) or bad > good):
        line, cause = survey.unparsed[0]
        first = "The first is at line {line}: {cause}." if line else "The first: {cause}."
        raise SemnetError(
            say(
                "Can't use {name}: {bad:,} of its {all:,} records can't be parsed. {first} "
                "Correct them, or if several exports were pasted together, give each as a "
                "file of its own.",
                name=survey.source.name,
                bad=bad,
                all=bad + good,
                first=say(first, line=line, cause=cause),
            )
        )


def _shares(source: Source) -> Iterator[Source]:
    """A large file in byte ranges of whole lines, where it can be entered midway."""
    blob, size = source.blob, source.size
    if size <= PART_SIZE or blob.layers or not splits_at_newlines(source.encoding or ""):
        yield source
        return
    step, start = ceil(size / ceil(size / PART_SIZE)), 0
    with blob.open() as stream:
        while start < size:
            stream.seek(min(start + step, size))
            while (line := stream.readline(BLOCK)) and not line.endswith(b"\n"):
                pass
            end = stream.tell()
            yield replace(source, blob=replace(blob, start=start, end=end), size=end - start)
            start = end
