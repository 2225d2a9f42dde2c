"""What sets each group apart from the others taken together."""

import numpy as np
import pandas as pd

from semnet.comparison.chance import LEAST_COUNT, LEVEL, Sums, adjusted, contrast
from semnet.counting.rounding import significant


def keyness(sums: Sums, items: pd.DataFrame, names: list[str], candidates: int = 0) -> pd.DataFrame:
    """A row for each group and each of `items`, whose index holds their columns in `sums`.

    All columns are tested, listed or not, and `candidates` also counts those that `sums` lacks.
    """
    usual, cells = sums.usual_dispersion(), np.arange(len(names))
    total = sums.count.sum(axis=0)
    tested = total >= LEAST_COUNT
    found = [contrast(sums, cells == cell, cells != cell, usual) for cell in cells]
    p = np.array([one.p[tested] for one in found])
    q = np.ones(sums.count.shape)
    q[:, tested] = significant(adjusted(p.ravel(), candidates * len(names)), 3).reshape(p.shape)

    items = items[tested[items.index]]
    columns, frames = items.index.to_numpy(), []
    for cell, one in enumerate(found):
        frame = items.assign(
            count=one.count[columns].astype(np.int64),
            expected=significant(total[columns] * one.size / sums.size.sum(), 6),
            count_elsewhere=one.other_count[columns].astype(np.int64),
            llr=significant(one.llr[columns], 6),
            log_ratio=significant(one.log_ratio[columns], 6),
            dispersion=significant(one.dispersion[columns], 4),
            q=q[cell, columns],
            beyond_chance=q[cell, columns] <= LEVEL,
        )
        frame.insert(0, "group", names[cell])
        frame = frame.sort_values(["llr", "count"], ascending=False, kind="stable")
        frames.append(frame if one.size else frame[:0])
    return pd.concat(frames, ignore_index=True)
