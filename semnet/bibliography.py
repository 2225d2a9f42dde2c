"""The records as a bibliography: how many there are of each kind, and how they are cited."""

from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from semnet.counting.measures import score
from semnet.names import Names
from semnet.readers.records.fields import main_types

PAPERS_PER_THEME = 5
NAMES_PER_THEME = 10
_FEWEST_RECORDS = 2
_NOTABLE = 3.84
"""The log-likelihood that chance exceeds once in twenty."""


def catalogue(ids: Sequence[str], fields: Sequence[Mapping[str, str]]) -> pd.DataFrame:
    """A row for each document. `year` and `citations` are whole numbers or missing."""
    names = ["title", "authors", "year", "source", "doi", "type", "citations"]
    names += [name for name in ("speaker", "section") if any(name in one for one in fields)]
    columns = {name: [of_one.get(name, "") for of_one in fields] for name in names}
    frame = pd.DataFrame({"document": ids, **columns}, dtype=str)
    for name in ("year", "citations"):
        frame[name] = pd.to_numeric(frame[name], errors="coerce").astype("Int64")
    return frame


def normalized_citations(records: pd.DataFrame) -> pd.Series:
    """As in VOSviewer: each record's citations over the mean of the records of its year."""
    citations = records["citations"].astype(float)
    usual = citations.groupby(records["year"]).transform("mean")
    return citations / usual.where(usual > 0)


def term_citations(records: pd.DataFrame, presence: csr_array) -> dict[str, np.ndarray]:
    """Means over the records that hold each term. `presence` is records by terms."""
    scores = {
        "citations": records["citations"],
        "citations_normalized": normalized_citations(records),
    }
    return {
        name: means(presence > 0, score.to_numpy(float, na_value=np.nan))
        for name, score in scores.items()
    }


def means(weights: csr_array | np.ndarray, values: np.ndarray) -> np.ndarray:
    """For each column of weights, the mean of the rows' values that are not missing."""
    columns = csr_array(weights).T.astype(float)
    counted = columns @ np.isfinite(values)
    return np.round(columns @ np.nan_to_num(values) / np.where(counted, counted, np.nan), 4)


def _summarised(records: pd.DataFrame, groups: pd.Series) -> pd.DataFrame:
    found = records.groupby(groups, dropna=False)
    table = found.size().to_frame("documents")
    table["share"] = (table["documents"] / len(records)).round(4)
    for name, column in (("mean_year", "year"), ("citations", "citations")):
        if records[column].notna().any() and column != groups.name:
            table[name] = found[column].mean().astype(float).round(2)
    return table


def records_by(records: pd.DataFrame, field: str) -> pd.DataFrame:
    """Years in order; types and sources commonest first, whatever their letter case."""
    if field == "year":
        return _summarised(records, records["year"]).reset_index()
    names = records[field]
    if field == "type":
        names = pd.Series(main_types(names.tolist()), names.index, name=field)
    keys = names.str.casefold()
    table = _summarised(records, keys).sort_values("documents", ascending=False, kind="stable")
    # The commonest spelling comes last, and so stays.
    uses = names.value_counts().sort_index(ascending=False).sort_values(kind="stable")
    spellings = dict(zip(uses.index.str.casefold(), uses.index, strict=True))
    return table.rename(index=spellings).reset_index()


def records_by_name(records: pd.DataFrame, names: Names) -> pd.DataFrame:
    """A record counts fully for each of its names. The index of `records` is their numbers."""
    held = names.presence[records.index.to_numpy()]
    counts, cited = held.sum(axis=0), records["citations"].to_numpy(float, na_value=np.nan)
    order = np.flatnonzero(counts)
    table = pd.DataFrame(
        {
            "name": pd.Series([names.labels[at] for at in order], dtype=str),
            "records": counts[order],
            "share": (counts[order] / len(records)).round(4),
            "citations": means(held, cited)[order].round(2),
        }
    )
    return table.sort_values(["records", "name"], ascending=[False, True], ignore_index=True)


def leading_names(records: pd.DataFrame, names: Names, by_contrast: bool) -> pd.DataFrame:
    """Those in most of each theme's records, or those most clearly in more than elsewhere.

    Shares are of the records that have a theme and any such name.
    """
    themes = records["theme"].dropna()
    themes = themes[names.sizes[themes.index] > 0]
    theme, held = themes.to_numpy(np.int64), names.presence[themes.index.to_numpy()]
    sizes, totals = np.bincount(theme, minlength=1), held.sum(axis=0)
    members = csr_array(
        (np.ones_like(theme), (theme, np.arange(len(theme)))), (len(sizes), len(theme))
    )
    cells = (members @ held).tocoo()
    community, name, count = (
        part[cells.data >= _FEWEST_RECORDS] for part in (*cells.coords, cells.data)
    )
    size, total = sizes[community], totals[name]
    outside = np.where(size < len(theme), len(theme) - size, np.nan)
    table = pd.DataFrame(
        {
            "community": community.astype(np.int64),
            "name": pd.Series([names.labels[at] for at in name], dtype=str),
            "records": count,
            "share": (count / size).round(4),
            "share_elsewhere": ((total - count) / outside).round(4),
            "llr": score("llr", count, total, size, len(theme)),
        }
    )
    table["llr"] = table["llr"].round(2) + 0.0
    if by_contrast:
        table = table[table["llr"] >= _NOTABLE]
    order = ["community", *(["llr", "records"] if by_contrast else ["records", "llr"]), "name"]
    best = table.sort_values(order, ascending=[True, False, False, True])
    best = best.groupby("community").head(NAMES_PER_THEME)
    best.insert(1, "rank", best.groupby("community").cumcount() + 1)
    return best


def theme_profiles(records: pd.DataFrame) -> pd.DataFrame:
    """By `theme`: its documents, their share of all, their mean year and their mean citations."""
    table = _summarised(records, records["theme"])
    return table[table.index.notna()]


def leading_papers(records: pd.DataFrame, by: str) -> pd.DataFrame:
    """The records of each theme with most `fit` or `citations`."""
    known = records.dropna(subset=["theme", by])
    # Sorting all of them by title would take long.
    known = known[known.groupby("theme")[by].rank("min", ascending=False) <= PAPERS_PER_THEME]
    order = list(dict.fromkeys(["theme", by, "fit", "title", "document"]))
    rising = [name not in (by, "fit") for name in order]
    best = known.sort_values(order, ascending=rising).groupby("theme").head(PAPERS_PER_THEME)
    return best.assign(community=best["theme"], rank=best.groupby("theme").cumcount() + 1)
