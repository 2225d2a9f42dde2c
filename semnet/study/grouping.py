"""The groups that --by, --periods and --bins make of a study's documents."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from scipy.sparse import csr_array

from semnet.comparison.groups import (
    MOST_VALUES,
    OTHERS,
    USUAL_BINS,
    Groups,
    cross,
    group_lists,
    group_values,
    has_years,
    into_bins,
    into_periods,
)
from semnet.errors import SemnetError
from semnet.messages import option, say
from semnet.names import required_names
from semnet.options.reading import Condition
from semnet.readers.numbers import numbers_in
from semnet.readers.records.fields import field_key, is_type_field, main_types
from semnet.readers.screening import names_asked
from semnet.study.confidential import may_name_people, may_quote
from semnet.study.documents import left_out, study_names
from semnet.study.facts import lacking_fields
from semnet.study.study import CorpusStudy
from semnet.text.tokens import Booleans

LONG_SERIES = 24
"""More years than this get six periods, and fewer four."""
LEADING_NAMES = 10
"""So many authors or countries are compared, unless --where names those that are wanted."""

_CODE_FIELDS = frozenset(
    """id file folder section chapter speaker participant respondent group class code zip postcode
    编号 序号 章 组 código""".split()
)
"""Their numbers are names, which come in bins only on request."""
_ONE_GROUP = {
    "file": "{--by:{field}} gives only one group, {name!r}, and a comparison needs two. Give "
    "several files, or name another field.",
    "folder": "{--by:{field}} gives only one group, {name!r}, and a comparison needs two. Put each "
    "group in a folder of its own, or name another field.",
    "": "{--by:{field}} gives only one group, {name!r}, and a comparison needs two. Add documents "
    "of another group, or name another field.",
}


def shared_groups(study: CorpusStudy, groups: Groups) -> Groups:
    """Without excerpts, groups whose names may be those of people are numbered."""
    options = study.options
    if options.excerpts or groups.spans or not may_name_people(options.by, options.id_field):
        return groups
    field, *others = options.by
    heading = field.capitalize() if may_quote(field, options) and not others else "Group"
    names = [f"{heading} {at + 1}" for at in range(len(groups.names))]
    study.note(
        say(
            "Without excerpts the groups are numbered, as their names may be those of people or "
            "documents: {key}.",
            key="; ".join(map("{} = {}".format, names, groups.names)),
        )
    )
    return replace(groups, names=names)


def group_documents(
    study: CorpusStudy, most_single_years: int | None = None, most_names: int = LEADING_NAMES
) -> Groups:
    """The two or more groups of --by, --periods and --bins. An empty document is in none."""
    fields, periods, bins = study.options.by, study.options.periods, study.options.bins
    empty = left_out(study).empty
    columns: list[Sequence[str]] = [
        ["" if is_empty else value for value, is_empty in zip(values, empty, strict=True)]
        for values in (_field_values(study, field) for field in fields)
    ]
    parts = _binned(study, columns)
    listed = {at: kind for at, one in enumerate(fields) if (kind := study.corpus.list_field(one))}
    others = [at for at in range(len(fields)) if at not in parts and at not in listed]
    dated = next(
        (at for at in others if has_years(columns[at])),
        None if parts else min(others, default=None),
    )
    if (periods or any(bins)) and not (parts or others):
        raise SemnetError(
            say(
                "{--periods} and {--bins} need years or numbers, and {--by:{field}} has names. "
                "Add such a field to {--by}, or omit them.",
                field=fields[0],
            )
        )
    if any(bins) and not parts:
        if not any(map(has_years, columns)):
            raise SemnetError(
                say(
                    "{--bins} needs numbers, and {--by:{field}} has values such as {examples}. "
                    "Name a numeric field, or omit {--bins}.",
                    field=fields[0],
                    examples=_examples(columns[0]),
                )
            )
        periods = periods or tuple(map(int, bins))
    for at in others:
        part = group_values(columns[at], fields[at], periods if at == dated else ())
        years = len(part.names)
        if part.years is not None and not periods and years > (most_single_years or years):
            part = into_periods(part.years, [6 if years > LONG_SERIES else 4])
            study.note(
                say(
                    "The {years} years are joined into {periods} periods of about equal size; "
                    "trends and bursts stay yearly. {--periods} sets others.",
                    years=years,
                    periods=len(part.names),
                ),
                is_safe=True,
            )
        parts[at] = part
    parts |= {at: _by_names(study, kind, ~empty, most_names) for at, kind in listed.items()}

    groups = parts[0] if len(parts) == 1 else cross([parts[at] for at in sorted(parts)])
    field = ", ".join(fields)
    if not groups.names:
        raise SemnetError(
            say("{--by:{field}}: no document has a value for it. Name another field.", field=field)
        )
    if len(groups.names) == 1:
        message = _ONE_GROUP.get(field.lower(), _ONE_GROUP[""])
        raise SemnetError(say(message, field=field, name=groups.names[0]))
    if lacking := int(np.sum(left_out(study, groups).ungrouped)):
        without = "Documents left out because they have no {fields}: {documents:,}."
        study.note(say(without, fields=lacking_fields(" or ".join(fields)), documents=lacking))
    if groups.in_several:
        overlap = (
            "Records in several groups: {count:,}. They count in each, and each group is tested "
            "against the records outside it."
        )
        study.note(say(overlap, count=groups.in_several), is_safe=True)
    return groups


def _by_names(study: CorpusStudy, kind: str, wanted: Booleans, most: int) -> Groups:
    """Those that --where names, or else those with most records."""
    required_names(study.corpus, kind, option=option("by", kind))
    names = study_names(study, kind)
    held = csr_array(names.presence * wanted[:, None])
    counts = held.sum(axis=0)
    ranked = np.argsort(-counts, kind="stable")[: np.count_nonzero(counts)]
    asked = [
        name
        for one in map(Condition.parse, study.options.where)
        if one.operator == "=" and study.corpus.list_field(one.field) == kind
        for name in names_asked(names, one.value)[0]
    ]
    if len(named := ranked[np.isin(ranked, asked)]) > 1:
        return group_lists(names.labels, held, named)
    if len(ranked) > most:
        study.note(
            say(
                "{--by:{field}} has {count:,} values. The {most} with most records are groups, "
                'and records with none of them are in {others}; {--where:"{field}=A;B"} picks '
                "others.",
                field=kind,
                count=len(ranked),
                most=most,
                others=OTHERS,
            ),
            is_safe=True,
        )
    return group_lists(names.labels, held, ranked[:most])


def _field_values(study: CorpusStudy, field: str) -> list[str]:
    """Nothing for a list of names, which holds no years or numbers to group by."""
    if study.corpus.list_field(field):
        return [""] * len(study.corpus)
    values = study.corpus.field_values(field)
    return main_types(values) if is_type_field(field) else values


def _binned(study: CorpusStudy, columns: list[Sequence[str]]) -> dict[int, Groups]:
    """The bins of the numeric fields, by their places in --by.

    --bins is for the one with most values, and so is --periods if no field holds years.
    """
    options, parts = study.options, {}
    numeric = {
        at: numbers for at, values in enumerate(columns) if (numbers := _numbers(values)).size
    }
    has_dates = any(has_years(values) for at, values in enumerate(columns) if at not in numeric)
    asked: Sequence[float] = options.bins if any(options.bins) or has_dates else options.periods
    variety = {at: len(np.unique(numbers[~np.isnan(numbers)])) for at, numbers in numeric.items()}
    for at, numbers in numeric.items():
        field, values = options.by[at], columns[at]
        is_code = field_key(field) in {*_CODE_FIELDS, field_key(options.id_field or "")} or any(
            value[:1] == "0" and value.isdigit() and int(value) for value in set(values)
        )
        if any(asked) and at == max(variety, key=variety.__getitem__):
            parts[at] = into_bins(numbers, asked, field)
        elif variety[at] > MOST_VALUES and not is_code and options.bins != (0,):
            parts[at] = into_bins(numbers, [USUAL_BINS], field)
            study.note(
                say(
                    "{--by:{field}} is a number, so it comes in bins: {bins}. {--bins} sets "
                    "others, and {--bins:0} keeps each value apart.",
                    field=field,
                    bins=", ".join(parts[at].names),
                )
            )
        else:
            continue
        if others := _examples([values[row] for row in np.flatnonzero(np.isnan(numbers)).tolist()]):
            study.note(
                say(
                    "These values of {field} are not numbers, and count as missing: {examples}.",
                    field=field,
                    examples=others,
                )
            )
    return parts


def _numbers(values: Sequence[str]) -> np.ndarray:
    """The values as numbers if most are, and these are not years or dates; otherwise none."""
    numbers = numbers_in(values)
    rows = np.flatnonzero(~np.isnan(numbers)).tolist()
    if 3 * len(rows) <= 2 * sum(map(bool, values)):
        return np.zeros(0)
    return np.zeros(0) if has_years([values[row] for row in rows], share=0.9) else numbers


def _examples(values: Sequence[str], most: int = 5) -> str:
    counts = Counter(sorted(filter(None, values)))
    shown = [repr(value[:40] + "…" * (len(value) > 40)) for value, _ in counts.most_common(most)]
    return ", ".join(shown + ["…"] * (len(counts) > most))
