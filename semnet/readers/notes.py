"""What was read and how, in a few plain sentences."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence

from semnet.messages import abridged, alternatives, amount, commas, option, say, translatable
from semnet.readers.corpus import Corpus
from semnet.readers.records.choosing import keyword_columns
from semnet.readers.survey import Survey

_SEPARATORS = {
    **{";": "semicolons", ",": "commas", "|": "bars", "/": "slashes", " ": "spaces"},
    **{"\n": "line breaks", "\t": "tabs"},
}
_REMARKS_SHOWN = 5


def field_name(field: str) -> str:
    """Such as "title and abstract". A column's name is the user's, and stays as it is."""
    first, joined, last = field.rpartition(" and ")
    if joined:
        return say("{others} and {last}", others=field_name(first), last=field_name(last))
    if tagged := re.fullmatch(r"keywords \((.+)\)", field):
        return say("keywords ({column})", column=tagged[1])
    return say(field) if field in translatable(("title", "abstract", "text", "keywords")) else field


def format_name(name: str) -> str:
    """A format's English name, which run.json stores, in the user's language."""
    layout, joined, container = name.partition(" in ")
    if joined:
        return say("{layout} in {container}", layout=say(layout), container=say(container))
    for table in translatable(("tab-delimited table", "HTML table", "table", "workbook")):
        if name.endswith(table):
            database = name.removesuffix(table)
            return say("{database}{table}", database=database, table=say(table))
    return say(name)


def list_note(count: int, is_text: bool) -> str:
    return say("Read {records}.", records=amount(count, "text" if is_text else "token list"))


def reading_notes(
    corpus: Corpus, skipped: Sequence[tuple[str, str]], need_text: bool
) -> Iterator[str]:
    yield from _file_notes(corpus.surveys)
    if corpus.duplicates:
        copies = amount(corpus.duplicates, "duplicate")
        yield say("Removed {duplicates}; {--keep-duplicates:True} keeps them.", duplicates=copies)
    yield from _on_fields(corpus, need_text)
    yield from _unused_notes(corpus)
    yield from content_notes(corpus)
    if corpus.options.quoted:
        yield say("Kept only the text inside quotation marks.")
    for name, cause in skipped:
        yield say("Skipped {name}: {cause}.", name=name, cause=cause)


def field_notes(corpus: Corpus) -> list[str]:
    """Those of its notes that say which field gave the text or the keywords."""
    # Screening has changed the counts since they were made, so they are known by their keys.
    starts = ("Used {field}", "Keywords are parted", "Each record has one keyword")
    return [note for note in corpus.notes if getattr(note, "key", "").startswith(starts)]


def _on_fields(corpus: Corpus, need_text: bool) -> Iterator[str]:
    if corpus.field:
        yield _field_note(corpus, corpus.field, corpus.mode == "keywords", need_text)
        if corpus.mode == "keywords":
            yield _separator_note(corpus)


def screening_notes(
    before: Corpus, after: Corpus, unmatched: Sequence[tuple[str, str]]
) -> list[str]:
    """`unmatched` has each option with a value or id of it that no record has."""
    outdated = set(content_notes(before))
    notes = [note for note in before.notes if note not in outdated]
    reasons = Counter((record.reason, record.detail) for record in after.excluded)
    for (reason, detail), count in reasons.items():
        records = amount(count, "record")
        if reason == "screened":
            notes.append(say("{--where} left out {records}: {why}.", records=records, why=detail))
        elif reason == "dropped":
            notes.append(say("{--drop-records} left out {records}.", records=records))
    for asked_by in dict.fromkeys(named for named, _ in unmatched):
        values = abridged([value for named, value in unmatched if named == asked_by], 10)
        notes.append(say("{option}: nothing matched {values}.", option=asked_by, values=values))
    read = amount(after.read, "record")
    notes.append(say("Kept {kept:,} of the {records} read.", kept=len(after), records=read))
    return [*notes, *content_notes(after)]


def content_notes(corpus: Corpus) -> Iterator[str]:
    """What the user may want to screen out."""
    if len(corpus.types) > 1:
        yield say(
            'Document types: {types}; {--where:"type={commonest}"} would keep only the first.',
            types=abridged([f"{name} {count:,}" for name, count in corpus.types.items()], 8),
            commonest=next(iter(corpus.types)),
        )
    if corpus.repeated:
        titles = [f'"{t[:60]}{"…" * (len(t) > 60)}" ({count:,})' for t, count in corpus.repeated]
        yield say(
            'Several records share a title or text: {titles}; {--where:"title!~WORDS"} leaves '
            "such records out.",
            titles=abridged(titles, 3),
        )


def _field_note(corpus: Corpus, field: str, as_keywords: bool, need_text: bool) -> str:
    tables, options = [s for s in corpus.surveys if s.record_parts], corpus.options

    def of_records(flags: Callable[[Survey], bytearray]) -> list[int]:
        every = [flag for s in corpus.surveys for flag in flags(s) or [-1] * s.count]
        return [flag for flag in corpus.index.for_documents(every) if flag >= 0]

    has_keywords = of_records(lambda survey: survey.has_keywords)
    has_field = has_keywords if as_keywords else of_records(lambda survey: survey.has_text)
    used, with_keywords = field_name(field), sum(has_keywords)
    if lacking := has_field.count(0):
        used = say(
            "{field}, which {lacking:,} of {records} lacked",
            field=used,
            lacking=lacking,
            records=amount(len(has_field), "record"),
        )
    if not with_keywords or as_keywords or need_text or options.text_field or options.quoted:
        return say("Used {field}.", field=used)
    if not any(s.with_pairs for s in tables):
        return say("Used {field}, since no record has more than one keyword.", field=used)
    return say(
        "Used {field}; {--keyword-field:keywords} would use the keywords that {count:,} have.",
        field=used,
        count=with_keywords,
    )


def _unused_notes(corpus: Corpus) -> Iterator[str]:
    """What the user gave, and had no effect."""
    tables, options = [s for s in corpus.surveys if s.record_parts], corpus.options
    for asked_by, names in (
        (option("text_field"), options.text_field),
        (option("keyword_field"), options.keyword_field),
        (option("id_field"), filter(None, [options.id_field])),
    ):
        for name in names:
            columns = (
                (s, keyword_columns(list(s.names), s.columns.vocabulary, name)) for s in tables
            )
            if all(s.filled.isdisjoint(keys) for s, found in columns for keys in found):
                yield say("{option}: no record has anything in {name}.", option=asked_by, name=name)


def _separator_note(corpus: Corpus) -> str:
    marks = alternatives(
        say(_SEPARATORS[mark]) if mark in _SEPARATORS else f'"{mark}"' for mark in corpus.separators
    )
    if not marks:
        return say(
            "Each record has one keyword at most; if that is wrong, give {--keyword-separator}."
        )
    if corpus.options.keyword_separator:
        return say("Keywords are parted by {marks}.", marks=marks)
    return say("Keywords are parted by {marks}; {--keyword-separator} sets another.", marks=marks)


def _file_notes(surveys: Sequence[Survey]) -> Iterator[str]:
    groups: dict[str, list[Survey]] = {}
    for survey in surveys:
        groups.setdefault(survey.source.format.name, []).append(survey)
    for group in groups.values():
        yield _format_note(group)
    if broken := [s for s in surveys if s.unparsed]:
        yield say(
            "Could not parse {records} in {files}.",
            records=amount(sum(len(s.unparsed) for s in broken), "record"),
            files=abridged(list(map(_bad_lines, broken)), 3),
        )
    if books := abridged([s.source.name for s in surveys if s.is_gutenberg], 3):
        yield say("Left out the Project Gutenberg header and licence of {books}.", books=books)
    remarked = [survey for survey in surveys if survey.remark]
    for survey in remarked[:_REMARKS_SHOWN]:
        yield say("{name}: {remark}.", name=survey.source.name, remark=survey.remark)
    if others := len(remarked[_REMARKS_SHOWN:]):
        yield say("Parts of {files} were left out likewise.", files=amount(others, "more file"))


def _format_note(group: list[Survey]) -> str:
    first, count = group[0], sum(s.count + len(s.unparsed) for s in group)
    records = amount(count, "record" if first.record_parts else "document")
    if not (origin := first.source.name if len(group) == 1 else amount(len(group), "file")):
        return say("Read {records}.", records=records)
    encodings = Counter(s.source.encoding for s in group if s.source.encoding).most_common()
    how = commas([format_name(first.source.format.name), *(name.upper() for name, _ in encodings)])
    return say("Read {records} from {origin} ({how}).", records=records, origin=origin, how=how)


def _bad_lines(survey: Survey) -> str:
    lines = [str(record.line) for record in survey.unparsed if record.line]
    if not lines:
        return survey.source.name
    place = "{name} (lines {lines})" if lines[1:] else "{name} (line {lines})"
    return say(place, name=survey.source.name, lines=abridged(lines, 3))
