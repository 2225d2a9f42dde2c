"""The columns and sheets of the input, with examples by which a user can choose among them."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from semnet.readers.formats.source import named_errors
from semnet.readers.records.columns import Block, in_blocks, name_in_file, word_count
from semnet.readers.records.fields import OPEN_ENDED, USUAL_NAMES, field_key
from semnet.readers.survey import Survey

_TABLES_SAMPLED, _RECORDS_SAMPLED, _EXAMPLE_SIZE = 5, 300, 160
_WORDS_OF_PROSE = 3


class Column(NamedTuple):
    name: str
    wording: str
    """The question that it answers, where a questionnaire gives that beside its name."""
    example: str
    is_prose: bool
    is_read: bool
    """As running text."""


class Outline(NamedTuple):
    sheets: dict[str, bool]
    """The filled sheets of workbooks, and whether each is read."""
    columns: list[Column]
    """Of someone's own tables, and not of databases' exports."""

    @classmethod
    def of(cls, surveys: Sequence[Survey]) -> "Outline":
        sheets: dict[str, bool] = {}
        for survey in surveys:
            for name, is_read in survey.source.format.sheets.items():
                sheets[name] = is_read or sheets.get(name, False)
        columns: dict[str, Column] = {}
        for survey in islice(filter(is_own_table, surveys), _TABLES_SAMPLED):
            for column in _columns(survey):
                columns.setdefault(field_key(column.name), column)
        return cls(sheets, list(columns.values()))


def is_own_table(survey: Survey) -> bool:
    return bool(survey.record_parts) and not survey.columns.vocabulary.is_export


def blocks_of(survey: Survey, most: int | None = None) -> Iterator[Block]:
    """Its records with all their fields, read anew."""
    source = survey.source
    assert source.format.records is not None
    with named_errors(source.name):
        yield from in_blocks(islice(source.format.records(source), most))


def _columns(survey: Survey) -> Iterator[Column]:
    block, columns = next(blocks_of(survey, _RECORDS_SAMPLED)), survey.columns
    read = {name_in_file(keys, survey.names) for keys in columns.text}
    for key, name in survey.names.items():
        cells = [cell for cell in block.cleaned([key], str.strip) if cell]
        by_size = sorted(set(cells), key=lambda cell: (len(cell), cell))
        words = sum(word_count(cell[:_EXAMPLE_SIZE]) for cell in cells)
        wording = columns.vocabulary.wordings.get(key, "")
        is_prose = words >= _WORDS_OF_PROSE * len(cells) > 0 and len(by_size) * 3 >= min(
            len(cells), 30
        )
        yield Column(
            name,
            "" if wording == OPEN_ENDED or field_key(wording) in key else wording,
            by_size[len(by_size) // 2][:_EXAMPLE_SIZE] if cells else "",
            is_prose or wording == OPEN_ENDED,
            name in read,
        )


def field_names(surveys: Sequence[Survey]) -> list[str]:
    """The common names first, and then the files' other columns."""
    names: dict[str, str] = {}
    tables = [survey for survey in surveys if survey.record_parts]
    for name in (*USUAL_NAMES, "speaker", "section"):
        for survey in tables:
            if column := name_in_file(survey.columns.vocabulary.keys(name), survey.names):
                names.setdefault(field_key(column), name)
    for survey in tables:
        names |= {key: name for key, name in survey.names.items() if key not in names}
    return list(dict.fromkeys(names.values()))
