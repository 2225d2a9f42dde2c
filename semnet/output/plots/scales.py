"""Colours for a numeric column of the nodes."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np
import pandas as pd
from matplotlib import colormaps

from semnet.layout.palette import NEUTRAL, tint
from semnet.layout.sizes import numeric_column
from semnet.output.plots.look import figure_options
from semnet.output.plots.style import round_ticks


@dataclass(frozen=True)
class ColorScale:
    """Colours for the values from `low` to `high`; those beyond take the colour of their end."""

    column: str
    low: float
    high: float

    @classmethod
    def of(cls, nodes: pd.DataFrame, column: str) -> Self:
        """Over the middle 90% of the values, so that one far term doesn't flatten the rest."""
        values = numeric_column(nodes, column, "--color-by")
        low, high = np.nanquantile(values, [0.05, 0.95])
        if low == high:
            low, high = np.nanmin(values), np.nanmax(values)
        least = 0.2 if column == "mean_year" or low == high else 0
        widening = max(0.0, least - (high - low)) / 2
        return cls(column, low - widening, high + widening)

    def colors(self, values: Any) -> list[str]:
        """Light enough to carry a dark label. A missing value is grey, or white among greys."""
        shares = np.clip((np.asarray(values, float) - self.low) / (self.high - self.low), 0, 1)
        if figure_options().greyscale:
            ramp, paling, missing = colormaps["gray"](0.92 - 0.38 * shares), 0.0, "#ffffff"
        else:
            ramp, paling, missing = colormaps["viridis"](0.22 + 0.78 * shares), 0.32, NEUTRAL
        pairs = zip(shares, ramp, strict=True)
        return [missing if np.isnan(share) else tint(color, paling) for share, color in pairs]

    def ticks(self) -> dict[float, str]:
        locator = round_ticks(5)
        ticks = np.asarray(locator.tick_values(self.low, self.high))
        decimals = max(0, int(np.ceil(-np.log10(ticks[1] - ticks[0]) - 1e-6)))
        within = ticks[(ticks >= self.low) & (ticks <= self.high)]
        return {tick: f"{tick + 0:.{decimals}f}" for tick in within}
