"""Deal the documents into groups: by the values of a field, into periods, or into bins."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from semnet.counting.measures import Floats
from semnet.errors import SemnetError
from semnet.messages import say
from semnet.text.tokens import Booleans, Integers

FIRST_YEAR, LAST_YEAR = 1000, 2199
OTHERS = "(others)"
MOST_VALUES = 12
"""A field with more different numbers comes in bins unasked. A scale from 0 to 10 does not."""
MOST_BINS = 12
"""A larger number in --bins is a cut point, and not a number of bins."""
USUAL_BINS = 4
_CANDIDATE_CUTS = 500
_YEAR = re.compile(r"(?<!\d)(1\d{3}|2[01]\d{2})(?:[01]\d[0-3]\d)?(?!\d)")


@dataclass(frozen=True)
class Groups:
    names: list[str]
    of_document: Integers
    """Each document's group, or -1 where it lacks the field. Of several, the first."""
    years: Integers | None = None
    """Each document's year, or 0, where the groups are years or periods."""
    spans: Sequence[tuple[int, int]] = ()
    """Each period's first and last year."""
    overlap: csr_array | None = None
    """Documents by groups, if some document is in several."""

    @classmethod
    def of_pairs(cls, names: list[str], document: Integers, group: Integers, size: int) -> "Groups":
        """From each document with each of its groups. `size` counts all documents."""
        first = np.full(size, len(names))
        np.minimum.at(first, document, group)
        members = csr_array((np.ones(len(group), np.int64), (document, group)), (size, len(names)))
        overlaps = len(document) > np.sum(first < len(names))
        return cls(
            names, np.where(first < len(names), first, -1), overlap=members if overlaps else None
        )

    @cached_property
    def members(self) -> csr_array:
        """Documents by groups."""
        if self.overlap is not None:
            return self.overlap
        grouped = np.flatnonzero(self.of_document >= 0)
        ones, shape = np.ones(len(grouped), np.int64), (len(self.of_document), len(self.names))
        return csr_array((ones, (grouped, self.of_document[grouped])), shape)

    def holding(self, group: int) -> Booleans:
        """Whether each document is in this group."""
        return np.asarray(self.members[:, [group]].toarray().ravel() > 0)

    @property
    def in_several(self) -> int:
        return int(np.sum(self.members.sum(axis=1) > 1))

    def layers(self) -> list[Integers]:
        """Each like `of_document`, for groups that share no document. Every group is in one."""
        if self.overlap is None:
            return [self.of_document]
        layers: list[Integers] = []
        for group in range(len(self.names)):
            held = self.holding(group)
            layer = next((layer for layer in layers if (layer[held] < 0).all()), None)
            if layer is None:
                layers.append(layer := np.full(len(held), -1))
            layer[held] = group
        return layers

    @property
    def sizes(self) -> Integers:
        """The documents in each group."""
        return np.asarray(self.members.sum(axis=0))


def cross(parts: Sequence[Groups]) -> Groups:
    """A group for each combination that occurs."""
    pairs = pd.DataFrame({"document": np.arange(size := len(parts[0].of_document))})
    for at, part in enumerate(parts):
        document, group = part.members.nonzero()
        pairs = pairs.merge(pd.DataFrame({"document": document, at: group}))
    combinations, of_pair = np.unique(pairs.to_numpy()[:, 1:], axis=0, return_inverse=True)
    names = [
        " / ".join(part.names[at] for part, at in zip(parts, row, strict=True))
        for row in combinations
    ]
    return Groups.of_pairs(names, pairs["document"].to_numpy(), of_pair.ravel(), size)


def group_lists(labels: Sequence[str], held: csr_array, chosen: Integers) -> Groups:
    """A group for each chosen label, and one for the documents that have only others.

    `held` is documents by labels.
    """
    document, group = held[:, chosen].nonzero()
    others = np.setdiff1d(held.nonzero()[0], document)
    names = [labels[at] for at in chosen] + [OTHERS] * bool(len(others))
    group = np.append(group, np.full(len(others), len(chosen)))
    return Groups.of_pairs(names, np.append(document, others), group, held.shape[0])


def group_values(values: Sequence[str], field: str, periods: Sequence[int] = ()) -> Groups:
    """Values that differ only in letter case, width or spacing are one group."""
    raw = sorted(set(values))
    place = {value: at for at, value in enumerate(raw)}
    of_value = np.array([place[value] for value in values], dtype=np.int64)
    is_path = field.lower() in ("file", "folder")
    keys = raw if is_path else [_folded(value) for value in raw]
    distinct = sorted(set(keys) - {""}, key=_natural)
    if field.lower() == "section":
        distinct = [key for key in dict.fromkeys(keys[at] for at in of_value) if key]
    if not distinct:
        raise SemnetError(
            say("{--by:{field}}: no document has a value for it. Name another field.", field=field)
        )

    if periods or all(len(key) == 4 and _year(key) for key in distinct):
        years = np.array([_year(key) for key in keys])[of_value]
        if not has_years([keys[at] for at in of_value]):
            undated = [value for value in raw if value and not _year(_folded(value))]
            raise SemnetError(
                say(
                    "{--periods} needs years, and {--by:{field}} has values such as {examples}. "
                    "Use {--by:year}, or omit {--periods}.",
                    field=field,
                    examples=", ".join(map(repr, undated[:3])),
                )
            )
        return into_periods(years, periods)

    number = {key: at for at, key in enumerate(distinct)}
    names = {}
    # A group is named by its commonest spelling, which is written last.
    for at in np.argsort(np.bincount(of_value), kind="stable"):
        names[keys[at]] = raw[at].strip()
    of_document = np.array([number.get(key, -1) for key in keys])[of_value]
    return Groups([names[key] for key in distinct], of_document)


def into_periods(years: Integers, periods: Sequence[int]) -> Groups:
    """`periods` is empty (every year), one small number, or the years that begin periods."""
    distinct, sizes = np.unique(years[years > 0], return_counts=True)
    if not periods or len(distinct) == 1:
        spans = [(int(year), int(year)) for year in distinct]
    elif len(periods) == 1 and periods[0] < FIRST_YEAR:
        if not 2 <= periods[0] <= len(distinct):
            raise SemnetError(
                say(
                    "{--periods:{periods}}: the documents are from {years} different years. Ask "
                    "for at least 2 periods and at most {years}.",
                    periods=periods[0],
                    years=len(distinct),
                )
            )
        bounds = most_equal(sizes, periods[0])
        spans = [(int(distinct[start]), int(distinct[end - 1])) for start, end in pairwise(bounds)]
    else:
        spans = _between_cuts(distinct, periods)
    of_document = np.searchsorted([first for first, _ in spans], years, "right") - 1
    return Groups([span_name(*span) for span in spans], of_document, years, spans)


def span_name(first: int, last: int) -> str:
    return str(first) if first == last else f"{first}\N{EN DASH}{last}"


def _between_cuts(years: Integers, periods: Sequence[int]) -> list[tuple[int, int]]:
    first, last = int(years[0]), int(years[-1])
    given = ",".join(map(str, periods))
    if not all(FIRST_YEAR <= cut <= LAST_YEAR for cut in periods):
        raise SemnetError(
            say(
                "{--periods:{periods}} is neither one number of periods nor a list of years. "
                "Write it as {--periods:4}, or as {--periods:1978,1992}.",
                periods=given,
            )
        )
    # The year in which the first period begins may be given too.
    starts = [first, *sorted({cut for cut in periods if cut > first})]
    spans = [(start, end - 1) for start, end in pairwise([*starts, last + 1])]
    empty = [start for start, end in spans if not ((years >= start) & (years <= end)).any()]
    if empty:
        raise SemnetError(
            say(
                "{--periods:{periods}} leaves no document in the period from {start}: the "
                "documents are from {first} to {last}. Give the years in which new periods begin, "
                "or a number of periods.",
                periods=given,
                start=empty[0],
                first=first,
                last=last,
            )
        )
    if len(spans) < 2:
        raise SemnetError(
            say(
                "{--periods:{periods}} leaves only one period: the documents are from {first} to "
                "{last}. Give the years in which new periods begin, or a number of periods.",
                periods=given,
                first=first,
                last=last,
            )
        )
    return spans


def most_equal(sizes: Integers, parts: int) -> list[int]:
    """The bounds of the runs of values whose sizes have the least sum of squares."""
    sums = np.append(0, np.cumsum(sizes)).astype(np.float64)
    cost = (sums[None, :] - sums[:, None]) ** 2
    cost[np.tril_indices(len(sums))] = np.inf
    best, starts = cost[0], []
    for _ in range(parts - 1):
        totals = best[:, None] + cost
        starts.append(totals.argmin(axis=0))
        best = totals.min(axis=0)
    bounds = [len(sizes)]
    for start in reversed(starts):
        bounds.append(int(start[bounds[-1]]))
    return [0, *reversed(bounds)]


def _folded(value: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", value).casefold().split())


def has_years(values: Sequence[str], share: float = 0.5) -> bool:
    """Whether more than this share of the values that there are hold a year."""
    return sum(bool(_year(value)) for value in values) > share * sum(map(bool, values))


def _year(value: str) -> int:
    match = _YEAR.search(value)
    return int(match[1]) if match else 0


def _natural(value: str) -> tuple[list[str | tuple[int, str]], str]:
    """Sort "part 2" before "Part 10"."""
    parts = re.split(r"([0-9]+)", value.casefold())
    digits = [part.lstrip("0") for part in parts]
    return [
        (len(digits[at]), digits[at]) if at % 2 else part for at, part in enumerate(parts)
    ], value


def into_bins(numbers: Floats, bins: Sequence[float], field: str) -> Groups:
    """`bins` is one small whole number, or the values at which new bins begin."""
    known = ~np.isnan(numbers)
    distinct, sizes = np.unique(numbers[known], return_counts=True)
    if len(bins) == 1 and bins[0] in range(2, MOST_BINS + 1):
        bounds = _equal_bins(sizes, int(bins[0]))
        starts = distinct[bounds[:-1]]
        names = [_name(distinct[start], distinct[end - 1]) for start, end in pairwise(bounds)]
    else:
        cuts = np.unique([distinct[0], *(cut for cut in bins if distinct[0] < cut <= distinct[-1])])
        if len(cuts) < 2:
            given = ",".join(map(_written, bins))
            span = _name(distinct[0], distinct[-1])
            raise SemnetError(
                say(
                    "The cut points {bins} leave only one bin, as the values of {field} are "
                    "{span}. Give values within that range, or a number of bins from 2 to 12.",
                    bins=given,
                    field=field,
                    span=span,
                )
            )
        is_whole = not (np.append(distinct, cuts) % 1).any()
        names = [
            _name(low, high - 1) if is_whole else _name(low, high, "<")
            for low, high in pairwise(cuts)
        ]
        names.append(_name(cuts[-1], distinct[-1]))
        filled = np.unique(np.searchsorted(cuts, distinct, "right") - 1)
        starts, names = cuts[filled], [names[at] for at in filled]
    return Groups(names, np.where(known, np.searchsorted(starts, numbers, "right") - 1, -1))


def _equal_bins(sizes: np.ndarray, count: int) -> np.ndarray:
    """The bounds of the bins among the different values. Equal values are never parted."""
    starts = np.arange(len(sizes))
    if len(sizes) > _CANDIDATE_CUTS:
        below = np.cumsum(sizes) - sizes
        starts = np.unique(below * _CANDIDATE_CUTS // sizes.sum(), return_index=True)[1]
    bounds = most_equal(np.add.reduceat(sizes, starts), min(count, len(starts)))
    return np.append(starts, len(sizes))[bounds]


def _name(low: float, high: float, below: str = "") -> str:
    between = " to " if low < 0 else "\N{EN DASH}"
    return _written(low) if low == high else f"{_written(low)}{between}{below}{_written(high)}"


def _written(number: float) -> str:
    return f"{number + 0:.12g}"
