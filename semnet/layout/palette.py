"""What tells themes apart: colours that are light enough for a dark label, shapes and dashes."""

from collections.abc import Collection, Mapping
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.colors import to_hex, to_rgb

INK = "#1b1f24"
MUTED = "#5b636e"
RULE = "#c9ced6"
ACCENT = "#3d78b4"
CONTRAST = "#d9663d"
NEUTRAL = "#d4d7dc"
BRIDGE = "#78828f"  # a link between themes

# Paul Tol's light scheme, extended and adjusted so that every two colours stay apart under
# simulated protanopia, deuteranopia and tritanopia.
PALETTE = (
    *("#7ea5dc", "#f08764", "#2ebc9e", "#f3d97b", "#ffb2ca", "#aa93ff"),
    *("#99e5ff", "#b7cc29", "#cf8e2c", "#c38683", "#b3e4b6", "#8499a7"),
)
GREYS = ("#a3a3a3", "#ffffff", "#d2d2d2")
# Dashes and gaps, in line widths. Any other verdict is a warning, and gets dashes with dots.
_DASHES = {"": (), "solid": (), "tentative": (4.5, 2.5), "unstable": (1.0, 2.2)}
_WARNING_DASHES = (6.0, 2.0, 1.0, 2.0, 1.0, 2.0)


def tint(color: Any, amount: float) -> str:
    """The colour mixed with white: 0 leaves it as it is, and 1 is white."""
    return to_hex(tuple(np.array(to_rgb(color)) * (1 - amount) + amount))


def shade(color: Any, amount: float) -> str:
    """The colour darkened, keeping its hue: 0 leaves it as it is, and 1 is black."""
    return to_hex(tuple(np.array(to_rgb(color)) ** (1 + amount) * (1 - amount)))


def community_colors(
    centres: np.ndarray, kept: Mapping[int, str], former: Collection[str] = ()
) -> list[str]:
    """A colour for each community, from its centre (x + iy), largest first.

    Those at the rows of `kept` have theirs already. The others take a free colour, one of the
    `former` picture's last. Once the palette is used up, each takes the colour whose nearest use
    is farthest away.
    """
    chosen = dict(kept)
    for row in range(len(centres)):
        if row not in chosen:
            nearest = dict.fromkeys(sorted(PALETTE, key=former.__contains__), np.inf)
            for other, color in chosen.items():
                if color in nearest:
                    nearest[color] = min(nearest[color], abs(centres[other] - centres[row]))
            chosen[row] = max(nearest, key=nearest.__getitem__)
    return [chosen[row] for row in range(len(centres))]


def _polygon(corners: int, turn: float) -> np.ndarray:
    """A regular polygon, as x + iy, with the area of the unit circle."""
    radius = np.sqrt(2 * np.pi / corners / np.sin(2 * np.pi / corners))
    return radius * 1j * np.exp(2j * np.pi * (np.arange(corners) + turn) / corners)


SHAPES = (
    np.empty(0, complex),  # a circle
    *(_polygon(4, 0.5), _polygon(4, 0), _polygon(5, 0)),
    *(_polygon(3, 0), _polygon(3, 0.5), _polygon(6, 0.5)),
)


def rim_dashes(verdict: object) -> tuple[float, ...]:
    """The dashes of the rim of a theme with this verdict: none for an unbroken line."""
    return _DASHES.get(verdict, _WARNING_DASHES) if isinstance(verdict, str) else ()


def theme_marks(communities: pd.DataFrame, greyscale: bool = False) -> pd.DataFrame:
    """Each theme's `color` and `shape` (its row in `SHAPES`), by the theme's number.

    A colour that is used again comes with another shape. In greyscale, shape and grey both
    change from one theme to the next.
    """
    numbers = communities["community"].to_numpy()
    if greyscale:
        colors, shapes = np.array(GREYS)[(numbers - 1) % len(GREYS)], numbers - 1
    else:
        colors = communities["color"].to_numpy()
        shapes = communities.groupby("color").cumcount().to_numpy()
    return pd.DataFrame({"color": colors, "shape": shapes % len(SHAPES)}, index=numbers)
