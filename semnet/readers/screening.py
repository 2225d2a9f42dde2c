"""Leaving records out of a corpus, by conditions on their fields or by their ids."""

import operator
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

import numpy as np

from semnet.errors import SemnetError
from semnet.messages import abridged, alternatives, option, say, semicolons, sentences
from semnet.names import Names, Thesaurus, names_of, required_names
from semnet.options.reading import DATE, NUMBER, Condition, ScreenOptions
from semnet.readers import notes
from semnet.readers.corpus import Corpus
from semnet.readers.index import Excluded
from semnet.readers.nearest import nearest
from semnet.readers.records import values
from semnet.readers.records.fields import (
    COMMON_NAMES,
    field_key,
    is_type_field,
    kind,
    matching_kinds,
)
from semnet.readers.wordlists import ListContext, WordList, cells_beside, table_rows

_ORDER = {">": operator.gt, ">=": operator.ge, "<": operator.lt, "<=": operator.le}
_RANGE = re.compile(rf"({NUMBER}) ?[-–] ?({NUMBER})")
# The columns in which a table may have its ids, best first.
_ID_COLUMNS = ("document", "id", "accession", "doi", "pmid")
_VALUES_SHOWN, _LONGEST_VALUE = 15, 40
_MOST_COMMAS = 8


def screen(corpus: Corpus, options: ScreenOptions, thesaurus: Thesaurus = ()) -> Corpus:
    """The corpus less the records that fail a condition or are listed. Nothing is surveyed anew."""
    if not options.where and options.drop_records is None:
        return corpus
    kept = list(corpus.index.kept())
    reasons: dict[int, tuple[str, str]] = {}
    unmatched: list[tuple[str, str]] = []
    reading = ListContext(corpus.options.encoding)
    for text in options.where:
        condition = Condition.parse(text)
        passes, is_filled, unused = _judged(corpus, condition, thesaurus)
        unmatched += [(option("where", f'"{text}"'), value) for value in unused]
        failed = say("not {condition}", condition=text)
        lacking = say("not {condition} (no {field})", condition=text, field=condition.field)
        for at, is_kept, has_field in zip(kept, passes, is_filled, strict=True):
            if not is_kept:
                reasons.setdefault(at, ("screened", failed if has_field else lacking))
    if options.drop_records is not None:
        positions = _positions_by_id(corpus, kept)
        for id in listed_ids(options.drop_records, reading):
            if not (found := positions.get(_id_key(id), [])):
                unmatched.append((option("drop_records"), id))
            for at in found:
                reasons.setdefault(at, ("dropped", ""))
    if len(reasons) == len(kept):
        raise _nothing_left(reasons, values_in_place(corpus, options.where, thesaurus))

    left_out = dict(corpus.index.left_out)
    for at, (id, title) in corpus.index.labels(reasons).items():
        left_out[at] = Excluded(id, title, reasons[at][0], "", reasons[at][1])
    screened = replace(corpus, index=replace(corpus.index, left_out=left_out))
    told = notes.screening_notes(corpus, screened, unmatched)
    return replace(screened, notes=[*told, *reading.remarks])


def lines_for_names(corpus: Corpus, where: Sequence[str], thesaurus: Thesaurus) -> Thesaurus:
    """The lines that rename or merge a name in the field of a condition."""
    lines = [line for line in thesaurus if line[1]]
    kinds = {corpus.list_field(Condition.parse(text).field) for text in where if lines}
    labels = [label for label, _ in lines]
    found = [names_of(corpus, kind).find_all(labels) for kind in filter(None, kinds)]
    return tuple(line for at, line in enumerate(lines) if any(it[at] is not None for it in found))


def values_in_place(corpus: Corpus, where: Sequence[str], thesaurus: Thesaurus = ()) -> list[str]:
    """For each condition that asks for what no record has, a sentence on what the field holds."""
    found = []
    for condition in map(Condition.parse, where):
        passes, _, unused = _judged(corpus, condition, thesaurus)
        if not unused and any(passes):
            continue
        fields = corpus.field_values(condition.field, option("where"))
        items = Counter(item.strip() for value in fields for item in re.split("[;；|]", value))
        if is_type_field(condition.field) and corpus.types:
            items = Counter(corpus.types)
        held = sorted(filter(None, items), key=lambda item: (-items[item], item))
        first = filter(None, (nearest(value, held) for value in unused[:_VALUES_SHOWN]))
        shown = [
            item[:_LONGEST_VALUE] + "…" * (len(item) > _LONGEST_VALUE)
            for item in dict.fromkeys([*first, *held])
        ]
        if listed := abridged(shown, _VALUES_SHOWN, semicolons):
            sentence = "The values of {field} are: {values}."
            found.append(say(sentence, field=condition.field, values=listed))
    return found


def _judged(
    corpus: Corpus, condition: Condition, thesaurus: Thesaurus
) -> tuple[list[bool], list[bool], list[str]]:
    """Whether each document passes and has the field, and what no document has."""
    field, sign, wanted = condition
    if sign in _ORDER or not wanted or not (listed := corpus.list_field(field)):
        fields = corpus.field_values(field, option("where"))
        passes, unused = judge(condition, set(fields))
        return [passes[value] for value in fields], list(map(bool, fields)), unused
    names = required_names(corpus, listed, thesaurus, option("where"))
    if "~" in sign:
        asked = names.containing(wanted).tolist()
        unused = [wanted] * (not asked)
    else:
        asked, unused = names_asked(names, wanted)
        # A name that the thesaurus has replaced stands for its replacement.
        renamed = {_plain(label): replacement for label, replacement in thesaurus}
        found = {old: names.find(renamed[_plain(old)]) for old in unused if _plain(old) in renamed}
        asked += [name for name in found.values() if name is not None]
        unused = [value for value in unused if found.get(value) is None]
    matches = np.bincount(names.record[np.isin(names.name, asked)], minlength=len(corpus)) > 0
    # The export's own field may have what the names lack: a department, or a name's short form.
    if listed == "authors" or field_key(field) != listed:
        written = corpus.index.field_values(field)
        passes, still_unused = judge(Condition(field, sign.lstrip("!"), wanted), set(written))
        matches |= [passes[value] for value in written]
        unused = unused if still_unused else []
    return (matches != sign.startswith("!")).tolist(), (names.sizes > 0).tolist(), unused


def names_asked(names: Names, wanted: str) -> tuple[list[int], list[str]]:
    """The names in a condition, and what else it lists. A comma may part names or be in one."""
    asked, unknown = [], []
    for listed in re.split("[;；]", wanted):
        pieces = re.split("(?<=[,，،])", listed)
        runs = {
            (start, end): "".join(pieces[start:end]).strip(" ,，،")
            for start in range(len(pieces))
            for end in range(start + 1, min(start + _MOST_COMMAS, len(pieces)) + 1)
        }
        found, start = dict(zip(runs, names.find_all([*runs.values()]), strict=True)), 0
        while start < len(pieces):
            ends = [
                end for (first, end), name in found.items() if first == start and name is not None
            ]
            if ends:
                asked.append(found[start, max(ends)] or 0)
            else:
                unknown.append(runs[start, start + 1])
            start = max(ends, default=start + 1)
        if all(name is None for name in found.values()):
            unknown[-len(pieces) :] = [listed.strip()]
    return asked, list(filter(None, unknown))


def judge(condition: Condition, fields: set[str]) -> tuple[dict[str, bool], list[str]]:
    """Whether each value of the field passes, and what it asks for that no record has.

    A record that lacks the field fails, except under != and !~.
    """
    name, sign, wanted = condition
    unused: list[str] = []
    if sign in _ORDER:
        bound = _magnitude(wanted, wanted) or 0
        sizes = {value: _magnitude(value, wanted) for value in fields}
        if all(size is None for size in sizes.values()):
            lacking = (
                "{condition}: {field} holds no numbers."
                if re.fullmatch(NUMBER, wanted)
                else "{condition}: {field} holds no dates such as 2020-06-30."
            )
            where = option("where", f'"{name}{sign}{wanted}"')
            raise SemnetError(say(lacking, condition=where, field=name))
        matching = {
            v for v, size in sizes.items() if size is not None and _ORDER[sign](size, bound)
        }
    elif "~" in sign:
        matching = {value for value in fields if _plain(wanted) in _plain(value)}
        unused += [wanted] * (not matching)
    else:
        is_type = is_type_field(name)
        # The comma may be part of one value, as in "Science, Technology & Society".
        matching = _equal_to(wanted, fields, is_type)
        for alternative in [] if matching else re.split("[,，،]", wanted):
            found = _equal_to(alternative.strip(), fields, is_type)
            matching |= found
            unused += [alternative.strip()] * (not found and bool(alternative.strip()))
    return {value: (value in matching) != sign.startswith("!") for value in fields}, unused


def _equal_to(wanted: str, fields: set[str], is_type: bool) -> set[str]:
    """The values that are this one, or list it, or lie in this range of numbers."""
    target = kind(wanted) if is_type else _plain(wanted)

    def is_wanted(item: str) -> bool:
        return target in matching_kinds(item) if is_type else target == _plain(item)

    found = {v for v in fields if any(map(is_wanted, (v, *filter(None, re.split("[;；|]", v)))))}
    if span := _RANGE.fullmatch(wanted):
        low, high = sorted(map(float, span.groups()))
        found |= {v for v in fields if re.fullmatch(NUMBER, v) and low <= float(v) <= high}
    return found


def _magnitude(value: str, bound: str) -> float | None:
    """A value as a number, or if the bound is a date, as a date of the same precision."""
    if re.fullmatch(NUMBER, bound):
        if re.fullmatch(NUMBER, value):
            return float(value)
        bound = bound if len(bound) == 4 else ""  # A year can be compared with dates.
    date = re.match(DATE, value.replace("/", "-"))
    if not (bound and date):
        return None
    return float(f"{date[0]}-01"[: len(bound)].replace("-", ""))


def _plain(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text).casefold().replace("\\", "/").split())


def _id_key(id: str) -> str:
    return _plain(re.sub(r"(?i)^(?:https?://(?:dx\.)?doi\.org/|doi: ?)", "", id))


def _positions_by_id(corpus: Corpus, kept: list[int]) -> Mapping[str, list[int]]:
    """A document answers to its id, to its DOI, and to the ids of its duplicates."""
    index, positions = corpus.index, defaultdict(list)
    for at, (id, _) in index.labels(kept).items():
        positions[_id_key(id)].append(at)
    for at, copies in index.copies.items():
        for copy in copies:
            positions[_id_key(index.left_out[copy].document)].append(at)
    by_doi = defaultdict(list)
    for at, doi in zip(kept, index.field_values("doi"), strict=True):
        by_doi[_id_key(doi)].append(at)
    return by_doi | positions


def listed_ids(source: WordList, reading: ListContext | None = None) -> Iterable[str]:
    """The first column, or the one that a header says has ids, or all of a single line."""
    reading = reading or ListContext()
    rows, column = table_rows(source, option("drop_records"), reading=reading), 0
    for index, (_, cells) in enumerate(rows[:5]):
        names = [COMMON_NAMES.get(key, key) for key in map(field_key, cells)]
        names = ["accession" if name in ("eid", "ut") else name for name in names]
        if known := [name for name in _ID_COLUMNS if name in names]:
            rows, column = rows[index + 1 :], names.index(known[0])
            break
    else:
        if len(rows) == 1:
            rows = [rows[0]._replace(cells=[cell]) for cell in rows[0].cells]
    reading.unused(option("drop_records"), cells_beside(rows, column))
    ids = (cells[column] for _, cells in rows if column < len(cells))
    return dict.fromkeys(id for id in ids if id and not values.is_placeholder(id))


def _nothing_left(reasons: Mapping[int, tuple[str, str]], held: list[str]) -> SemnetError:
    causes = sorted({detail or say("listed in {--drop-records}") for _, detail in reasons.values()})
    refusal = "{--where} and {--drop-records} leave no record: each is {causes}. Loosen them."
    return SemnetError(sentences([say(refusal, causes=alternatives(causes)), *held]))
