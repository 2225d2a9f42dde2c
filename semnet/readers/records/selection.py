"""Whether a corpus is read as text or as keyword lists, and whether its files have the fields."""

from collections.abc import Sequence

from semnet.errors import SemnetError
from semnet.messages import abridged, alternatives, commas, option, say, sentences
from semnet.options.reading import ReadOptions
from semnet.readers.records.choosing import keyword_columns
from semnet.readers.records.columns import name_in_file
from semnet.readers.records.fields import USUAL_NAMES, field_key
from semnet.readers.survey import Survey


def wants_keywords(surveys: Sequence[Survey], options: ReadOptions, need_text: bool) -> bool:
    if options.keyword_field:
        return True
    if options.text_field or options.quoted:
        return False
    with_keywords = sum(s.with_keywords for s in surveys)
    records = sum(s.count for s in surveys if s.record_parts)
    texts = sum(s.count for s in surveys if s.text_parts)
    if not texts and not any(s.with_text for s in surveys):
        return with_keywords > 0
    # Keywords that stand alone link nothing.
    are_lone = sum(s.with_pairs for s in surveys) * 10 < with_keywords
    if need_text or (are_lone and sum(s.with_prose for s in surveys) * 2 > records):
        return False
    return with_keywords * 2 >= records and with_keywords > texts


def why_unusable(survey: Survey, options: ReadOptions, as_keywords: bool) -> str | None:
    """Why this file can be no part of the corpus."""
    if survey.text_parts:
        if as_keywords:
            return say(
                "it is running text, which has no keyword field; read it in a run of its own"
            )
        return None
    if survey.columns.vocabulary.is_export or survey.with_text:
        return None
    if as_keywords and _keyword_names(survey):
        return None
    if options.keyword_field or options.text_field:
        return None if _text_names(survey) and not as_keywords else _lacks(survey, options)
    if survey.with_keywords or _text_names(survey):
        return None
    return say(
        "it is not clear which column to read. Its columns are: {columns}. Name one with "
        "{--text-field} (running text) or {--keyword-field} (lists of keywords)",
        columns=_fields([survey]),
    )


def _lacks(survey: Survey, options: ReadOptions) -> str:
    wanted = ", ".join(options.keyword_field or options.text_field)
    return say(
        "it has no column {name} for {option}. Its columns are: {columns}",
        name=repr(wanted),
        option=option("keyword_field" if options.keyword_field else "text_field"),
        columns=_fields([survey]),
    )


def list_has_no_fields(option: str) -> SemnetError:
    return SemnetError(
        say("{option}: a list has no fields. Pass a data frame instead.", option=option)
    )


def check_fields(surveys: Sequence[Survey], options: ReadOptions) -> None:
    """Every field that an option names is in at least one file."""
    if options.split and not any(s.source.format.name.startswith("sections") for s in surveys):
        raise SemnetError(
            say("{--split} cuts files of running text, and this input has none. Omit it.")
        )
    sheets = [name for survey in surveys for name in survey.source.format.sheets]
    for name in options.sheet:
        if field_key(name) not in map(field_key, sheets):
            lacking = "{--sheet}: there is no sheet {name} in {files}. Check the name."
            raise SemnetError(say(lacking, name=repr(name), files=_origin(surveys)))
    for name in options.text_field:
        check_field(surveys, name, option("text_field"))
    if options.id_field:
        check_field(surveys, options.id_field, option("id_field"))
    tables = [s for s in surveys if s.record_parts]
    for name in options.keyword_field:
        # Of an export without keywords, nothing_to_build says it better.
        is_usual = name.lower() == "keywords" and any(
            s.columns.vocabulary.is_export for s in tables
        )
        is_numbered = any(
            keyword_columns(list(s.names), s.columns.vocabulary, name)[1:] for s in tables
        )
        if not (is_usual or is_numbered):
            check_field(surveys, name, option("keyword_field"))


def check_field(
    surveys: Sequence[Survey], name: str, option: str, also: Sequence[str] = ()
) -> None:
    """`also` are fields that the option takes beside those of the records."""
    tables = [s for s in surveys if s.record_parts]
    if any(name_in_file(s.columns.vocabulary.keys(name), s.names) for s in tables):
        return
    fields = commas(filter(None, [*also, _fields(tables)]))
    missing = say(
        "{option}: there is no field {name} in {files}.",
        option=option,
        name=repr(name),
        files=_origin(surveys),
    )
    remedy = "The fields are: {fields}." if fields else "Running text has none; omit the option."
    raise SemnetError(sentences([missing, say(remedy, fields=fields)]))


def nothing_to_build(
    surveys: Sequence[Survey], options: ReadOptions, as_keywords: bool
) -> SemnetError:
    field = ", ".join(options.keyword_field or options.text_field)
    cause = (
        "There is nothing to build from: no record in {files} has anything in {field}."
        if field
        else "There is nothing to build from: no record in {files} has keywords, a title "
        "or an abstract."
    )
    if as_keywords and (ways := _other_fields(surveys)):
        remedy = say("Try {ways}.", ways=alternatives(ways))
    else:
        remedy = say(
            "Export the records with that, or name another field: {fields}.",
            fields=_fields(surveys),
        )
    return SemnetError(sentences([say(cause, files=_origin(surveys), field=repr(field)), remedy]))


def field_in_words(
    surveys: Sequence[Survey], options: ReadOptions, as_keywords: bool
) -> str | None:
    tables = [s for s in surveys if s.record_parts]
    if as_keywords:
        common, *more = options.keyword_field or ["keywords"]
        names = list(dict.fromkeys(name for s in tables for name in _keyword_names(s)))
        if more:
            return " and ".join(names)
        is_plain = all(field_key(n) == field_key(common) or "word" in n.lower() for n in names)
        if len(names) == 1 and is_plain:
            return names[0]
        if field_key(common) not in map(field_key, USUAL_NAMES) or len(tables) == 1 < len(names):
            return abridged(names, 3)
        return f"{common} ({names[0]})" if len(names) == 1 else common
    names = list(dict.fromkeys(name for survey in tables for name in _text_names(survey)))
    return " and ".join(names) or None


def _keyword_names(survey: Survey) -> list[str]:
    return list(filter(None, (name_in_file(k, survey.names) for k in survey.columns.keywords)))


def _text_names(survey: Survey) -> list[str]:
    vocabulary = survey.columns.vocabulary
    common = {vocabulary.keys(name): name for name in ("title", "abstract", "text")}
    found = ((keys, name_in_file(keys, survey.names)) for keys in survey.columns.text)
    return [common.get(keys, name) for keys, name in found if name]


def _other_fields(surveys: Sequence[Survey]) -> list[str]:
    ways = []
    if any(s.has_index_keywords for s in surveys):
        ways.append(option("keyword_field", "index_keywords"))
    if any(s.with_text for s in surveys):
        ways.append(say("leaving {--keyword-field} out to read the text"))
    return ways


def _origin(surveys: Sequence[Survey]) -> str:
    return abridged([s.source.name or say("the table") for s in surveys], 3)


def _fields(surveys: Sequence[Survey]) -> str:
    common = (
        name
        for s in surveys
        for name in USUAL_NAMES
        if s.columns.vocabulary.is_export and name_in_file(s.columns.vocabulary.keys(name), s.names)
    )
    names: dict[str, str] = {}
    for name in (*common, *(name for s in surveys for name in s.names.values())):
        names.setdefault(field_key(name), name)
    for survey in filter(lambda survey: survey.record_parts, surveys):
        for key, wording in survey.columns.vocabulary.wordings.items():
            if key in names and not wording.startswith(names[key]) and field_key(wording) != key:
                names[key] += f" ({wording})"
    return abridged(list(names.values()), 60)
