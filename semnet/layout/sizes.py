"""How large each node, its label and the page are, and where they lie once arranged."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
import pandas as pd

from semnet.errors import SemnetError
from semnet.layout.glyphs import text_size, wrap_evenly
from semnet.messages import commas, option, say

WIDTH = 1000.0
MAX_LABELS = 250
MAX_LISTED = 30  # communities in a legend
_PADDING = np.array([6.0, 3.5])  # beside and above a label or a circle
_FILL = 0.41  # of the page that boxes may take
_LEAST_HEIGHT, _USUAL_HEIGHT, _MOST_HEIGHT = 260.0, 780.0, 1080.0
NODE_NUMBERS = (
    *("frequency", "documents", "pagerank", "degree", "strength", "betweenness", "closeness"),
    *("link_strength", "k_core", "coreness", "constraint"),
    *("eigenvector", "stability", "rank", "rank_low", "rank_high"),
    *("mean_year", "citations", "citations_normalized"),
)
"""The numeric columns that the terms of a corpus can have. A user's own network may have any."""
UNNAMED_MEAN = "mean_value"
"""The column for the mean of a field whose name is withheld."""
_DRAWING_COLUMNS = ("community", "x", "y", "size", "font_size", "pinned")
_LEAST_SCALE, _MOST_SCALE = 0.84, 1.25


@lru_cache(maxsize=4096)
def node_label(label: str) -> str:
    """A label as it stands on its node: wrapped if long, and shortened if very long."""
    return wrap_evenly(label, 8.0, limit=12.0, lines=3)


def mean_column(field: str) -> str:
    return "mean_" + field.removeprefix("mean_")


def field_means(themes: pd.DataFrame) -> list[str]:
    """The columns with the mean of a field that the user chose."""
    return [name for name in themes if name.startswith("mean_") and name not in NODE_NUMBERS]


def color_column(nodes: pd.DataFrame, name: str) -> str:
    """The column that --color-by means: one of that name, or else the mean of that field."""
    if name in NODE_NUMBERS or (name in nodes and name not in (*_DRAWING_COLUMNS, "label", "id")):
        return name
    return next((one for one in (mean_column(name), UNNAMED_MEAN) if one in nodes), name)


def numeric_column(nodes: pd.DataFrame, name: str, named_option: str) -> np.ndarray:
    """The values of the column that an option names."""

    def is_usable(column: str) -> bool:
        is_numeric = column not in _DRAWING_COLUMNS and nodes[column].dtype.kind in "iuf"
        return is_numeric and bool(nodes[column].notna().any())

    if name not in nodes or not is_usable(name):
        raise unusable_column(named_option, name, [*filter(is_usable, nodes.columns)])
    return nodes[name].to_numpy(float, na_value=np.nan)


def unusable_column(named_option: str, name: str, usable: Sequence[str]) -> SemnetError:
    """`named_option` is a message, as `option` gives it."""
    reasons = {
        "mean_year": say("the records have no years"),
        "citations": say("the records have no citations"),
    }
    reason = reasons.get(name, say("the terms have no such numbers"))
    return SemnetError(
        say(
            "{option} can't be {name}, as {reason}. Use one of {columns}.",
            option=named_option,
            name=name,
            reason=reason,
            columns=commas(usable),
        )
    )


def extent_column(communities: pd.DataFrame) -> str:
    """What tells how large themes are: their "passages", their "documents", or their "size"."""
    counts = (name for name in ("passages", "documents") if name in communities)
    return next((name for name in counts if communities[name].sum() > 0), "size")


def area_origin(values: np.ndarray, size_by: str) -> float:
    """The value that has no area: 0, or the lowest where 0 means nothing."""
    lowest = float(np.nanmin(values))
    return lowest if size_by == "mean_year" or lowest < 0 else 0.0


def _importance(nodes: pd.DataFrame, size_by: str) -> np.ndarray:
    """What the area of each circle follows."""
    values = numeric_column(nodes, size_by, option("size_by"))
    if size_by == "pagerank":
        return values
    values = np.nan_to_num(values - area_origin(values, size_by))
    return values if values.any() else values + 1


def dimensions(
    nodes: pd.DataFrame, size_by: str
) -> tuple[np.ndarray, np.ndarray, np.ndarray, float]:
    """Radii, font sizes, the box of each node, and the height of a page that holds them."""
    count = len(nodes)
    importance = _importance(nodes, size_by)
    relative = np.sqrt(importance / importance.mean())
    # Counts are far more skewed than PageRank, so their circles have a wider range and a floor.
    largest, least = (56, 0.6) if size_by == "pagerank" else (68, max(min(5, 400 / count), 0.6))
    usual = 16.0 * (90 / max(count, 20)) ** (0.45 if count > 90 else 0.25)
    radii = np.maximum(min(usual, largest / relative.max()) * relative, least)
    rise = np.clip((relative - 0.7) / max(relative.max() - 0.7, 1.2), 0, 1)
    fonts = 14.5 + 10.5 * rise

    candidates = labelling_order(nodes, importance)[:MAX_LABELS]
    text = np.zeros((count, 2))
    text[candidates] = [text_size(node_label(label)) for label in nodes["label"].iloc[candidates]]
    dots = np.repeat(2 * radii[:, None], 2, axis=1)
    boxes = np.maximum(text * fonts[:, None], dots) + 2 * _PADDING

    # The page grows taller first, then the type shrinks, and only then are labels left out.
    cost = (boxes.prod(axis=1) - dots.prod(axis=1))[candidates]
    demand = (dots.prod(axis=1).sum() + np.cumsum(cost)) / (_FILL * WIDTH)
    kept = max(1, int(np.searchsorted(demand, _MOST_HEIGHT / _LEAST_SCALE**2, side="right")))
    needed = demand[kept - 1]
    scale = np.clip((_USUAL_HEIGHT / needed) ** 0.2, 1, _MOST_SCALE)
    scale = min(scale, np.sqrt(_MOST_HEIGHT / needed))
    if kept < count:
        scale = min(scale, 0.9)
    height = max(
        min(1.25 * needed * scale**2, _MOST_HEIGHT),
        min(_USUAL_HEIGHT, 140 * np.sqrt(count)),
        _LEAST_HEIGHT,
    )

    labelled = np.isin(np.arange(count), candidates[:kept])
    boxes = np.where(labelled[:, None], boxes, dots)
    return radii * scale, fonts * labelled * scale, boxes * scale, float(height)


def labelling_order(nodes: pd.DataFrame, importance: np.ndarray, heads: int = 1) -> np.ndarray:
    """The `heads` of each larger community first, and then all nodes by importance."""
    order = np.argsort(-importance, kind="stable")
    communities = nodes["community"].iloc[order]
    turns = communities.groupby(communities).cumcount().where(communities <= MAX_LISTED, heads)
    return np.asarray(order[np.argsort(np.minimum(turns.to_numpy(), heads), kind="stable")])


def node_centres(nodes: pd.DataFrame) -> np.ndarray:
    return np.asarray(nodes["x"].to_numpy(float) + 1j * nodes["y"].to_numpy(float))


def as_points(positions: np.ndarray) -> np.ndarray:
    return np.stack([positions.real, positions.imag], axis=-1)


def label_boxes(nodes: pd.DataFrame) -> np.ndarray:
    """Half the width + i height of each label."""
    labels = zip(nodes["label"], nodes["font_size"], strict=True)
    sizes = [complex(*text_size(node_label(text), size)) if size else 0j for text, size in labels]
    return np.array(sizes) / 2


def node_boxes(nodes: pd.DataFrame) -> np.ndarray:
    """Half the width + i height of each circle together with its label."""
    half, radii = label_boxes(nodes), nodes["size"].to_numpy(float)
    return np.asarray(np.maximum(half.real, radii) + 1j * np.maximum(half.imag, radii))
