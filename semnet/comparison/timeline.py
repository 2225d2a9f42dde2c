"""A study through the years: its annual output, and when each term was in use."""

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from semnet.text.tokens import Booleans

FEWEST_YEARS = 3


def annual_output(years: pd.Series, analysed: Booleans) -> pd.DataFrame:
    """By year, with none skipped: all `documents`, and those that were `analysed`."""
    found = pd.Series(analysed, years.index).groupby(years).agg(["size", "sum"])
    every = range(found.index.min(), found.index.max() + 1)
    found = found.reindex(every, fill_value=0).set_axis(["documents", "analysed"], axis=1)
    return found.rename_axis("year").reset_index()


def term_years(nodes: pd.DataFrame, held: csr_array, years: pd.Series) -> pd.DataFrame:
    """A row for each node that a dated document holds. `held` is documents by `nodes`."""
    document, node = held.nonzero()
    uses = pd.DataFrame({"node": node, "year": years.array[document]}).dropna().astype(np.int64)
    spans = uses.groupby("node")["year"].agg(
        documents="size", first_year="min", median_year="median", last_year="max"
    )
    named = (
        nodes[["community", "id", "label"]].reset_index(drop=True).rename(columns={"id": "term"})
    )
    order = ["community", "first_year", "documents", "term"]
    table = named.join(spans, how="inner")
    return table.sort_values(order, ascending=[True, True, False, True], ignore_index=True)
