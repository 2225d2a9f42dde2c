"""Terms' relative frequency from year to year."""

import numpy as np
import pandas as pd

from semnet.comparison.chance import Sums
from semnet.counting.rounding import significant
from semnet.text.tokens import Booleans, Integers


def trend_table(sums: Sums, years: Integers, terms: pd.DataFrame, wanted: Booleans) -> pd.DataFrame:
    """A row for each wanted term and year. The terms whose rate varies most come first."""
    count = sums.count[:, wanted]
    expected = np.outer(sums.size / sums.size.sum(), count.sum(axis=0))
    ratio = np.where(count > 0, count / np.maximum(expected, 1e-300), 1)
    variation = (count * np.log(ratio)).sum(axis=0)
    order = np.lexsort((-count.sum(axis=0), -significant(variation, 9)))
    frame = terms[wanted].iloc[np.repeat(order, len(years))].reset_index(drop=True)
    counts, totals = count[:, order].T.ravel(), np.tile(sums.size, len(order))
    return frame.assign(
        year=np.tile(years, len(order)),
        count=counts.astype(np.int64),
        total=totals.astype(np.int64),
        relative_frequency=significant(counts / totals, 6),
    )
