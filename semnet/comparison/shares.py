"""How much of each group the corpus's themes take, and how that changes between periods."""

from itertools import pairwise

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from semnet.comparison.chance import LEVEL, Contrast, Sums, adjusted, contrast
from semnet.comparison.flows import flow_table
from semnet.comparison.groups import Groups
from semnet.comparison.samples import Counts
from semnet.counting.measures import significant
from semnet.network.graph import Graph
from semnet.text.tokens import Booleans
from semnet.themes.membership import Membership

NEW = 8
"""A theme appears where its share is this many times what it was before, or vanishes likewise."""


class Shares:
    """A long document counts by its passages, and a short one as one."""

    def __init__(self, membership: Membership, groups: Groups, themes: pd.DataFrame) -> None:
        self.groups, self.themes, self.theme_of = groups, themes, membership.theme
        self.in_passages = membership.in_passages
        counts = Counts(csr_array(membership.passages, dtype=np.int64), membership.sizes)
        self.sums = Sums.of_members(counts, groups.members)
        self.share = self.sums.count / np.maximum(self.sums.size, 1)[:, None]

    def _contrast(self, inside: Booleans, outside: Booleans) -> Contrast:
        """A theme's only peers in dispersion are the other themes, and there are few."""
        return contrast(self.sums, inside, outside, self.sums.usual_dispersion(), len(self.themes))

    def table(self) -> pd.DataFrame:
        """A row for each group and theme, tested against all other groups together."""
        usual, frames = self.sums.usual_dispersion(), []
        for cell, name in enumerate(self.groups.names):
            found = self.sums.against_rest(cell, usual, len(self.themes))
            of_group = self.theme_of[self.groups.holding(cell)]
            columns = {
                "documents": np.bincount(of_group[of_group >= 0], minlength=len(self.themes)),
                **({"passages": found.count.astype(np.int64)} if self.in_passages else {}),
                "share": self.share[cell].round(4),
                "llr": significant(found.llr, 6),
                "log_ratio": significant(found.log_ratio, 6),
                "q": found.p,
            }
            frames.append(
                pd.DataFrame({"group": name, **self.themes[["community", "label"]], **columns})
            )
        table = pd.concat(frames, ignore_index=True)
        table["q"] = significant(adjusted(table["q"].to_numpy()), 3)
        return table.assign(beyond_chance=table["q"] <= LEVEL)

    def flows(self, networks: dict[int, Graph]) -> pd.DataFrame:
        """A row for each theme and each two successive periods that have a network."""
        steps, rows = list(pairwise(networks)), []
        gradual: list[bool] = []
        sudden = self._events(steps)
        every = self._with_gradual(sudden, list(networks))
        for step, events, at_once in zip(steps, every, sudden, strict=True):
            nodes = [networks[period].nodes for period in step]
            for at, event in enumerate(events):
                number, label = self.themes[["community", "label"]].iloc[at]
                before, after = (one["label"][one["community"] == number] for one in nodes)
                common = before[before.isin(after)]
                terms = {"appear": after, "vanish": before}.get(event, common)
                row = {"event": event, "shared": len(common), "terms": "; ".join(terms)}
                row["inclusion"] = round(len(common) / max(min(len(before), len(after)), 1), 6)
                for end, period in zip(("from", "to"), step, strict=True):
                    row[f"{end}_period"] = self.groups.names[period]
                    row |= {f"{end}_theme": number, f"{end}_label": label}
                    row[f"{end}_share"] = round(self.share[period, at], 4)
                rows.append(row)
            gradual += [*(events != at_once)]
        table = flow_table(rows, "from_share", "to_share")
        return table.assign(gradual=np.array(gradual, bool))

    def _with_gradual(self, events: np.ndarray, periods: list[int]) -> np.ndarray:
        """A theme can differ between periods though no single step is beyond chance.

        It then grows or shrinks in the steps that lead from its one extreme to the other.
        """
        differs = self.table()["beyond_chance"].to_numpy().reshape(self.share.shape).any(axis=0)
        events, share = events.copy(), self.share[periods]
        for theme in np.flatnonzero(
            differs & (events == "continue").all(axis=0) & bool(len(events))
        ):
            low, high = share[:, theme].argmin(), share[:, theme].argmax()
            steps = np.arange(min(low, high), max(low, high))
            steps = steps[np.diff(share[:, theme])[steps] * (high - low) > 0]
            events[steps, theme] = "grow" if high > low else "shrink"
        return events

    def _events(self, steps: list[tuple[int, int]]) -> np.ndarray:
        """By step and theme. What appears is held against all earlier periods, and conversely."""
        cells, shape = np.arange(len(self.groups.names)), (len(steps), 3, len(self.themes))
        tests = [
            self._contrast(cells == period, others)
            for a, b in steps
            for period, others in ((b, cells == a), (b, cells < b), (a, cells > a))
        ]
        q = adjusted(np.ravel([test.p for test in tests])).reshape(shape)
        ratio = np.reshape([test.log_ratio for test in tests], shape)
        change, since, until = np.where(q <= LEVEL, ratio, 0).transpose(1, 0, 2)
        before, after = (self.share[[step[end] for step in steps]] for end in (0, 1))
        appears = (since > 0) & (after >= NEW * before) & (ratio[:, 1] >= np.log2(NEW))
        vanishes = (until > 0) & (before >= NEW * after) & (ratio[:, 2] >= np.log2(NEW))
        cases = [appears, vanishes, change > 0, change < 0]
        return np.select(cases, ["appear", "vanish", "grow", "shrink"], "continue")
