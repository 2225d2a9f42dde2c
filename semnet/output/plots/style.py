"""What all figures share: the page, the marks of nodes and themes, and the placing of labels.

Draw words with `draw_text`, `draw_tick_labels` or `draw_axis_title`, never with matplotlib's own
text, which needs installed fonts and reads `$` as TeX, and pass our own words through `say`.
Use `tint` in place of transparency, which EPS lacks. Decorate a figure's function with
`@house_style()`, so that the caller's rcParams neither shape the figure nor change.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.backend_bases import RendererBase
from matplotlib.collections import Collection, PathCollection
from matplotlib.colors import to_rgba_array
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Patch
from matplotlib.path import Path
from matplotlib.text import Text
from matplotlib.ticker import MaxNLocator
from matplotlib.transforms import IdentityTransform
from numpy.typing import ArrayLike

from semnet.layout.glyphs import text_size
from semnet.layout.palette import INK, MUTED, SHAPES, rim_dashes, shade, theme_marks
from semnet.layout.sizes import as_points
from semnet.output.plots.lettering import Label, draw_text
from semnet.output.plots.look import SMALL, figure_options
from semnet.output.plots.saving import render

BADGE_RADIUS = 5.4  # points
_PATHS = [
    Path(as_points(np.append(corners, corners[0])), closed=True) if len(corners) else Path.circle()
    for corners in SHAPES
]
_GAP = 1.5
# Beside, above and below read best, so they come first.
_ANGLES = np.radians([0, 180, 90, 270, 45, 135, 315, 225, 20, 160, 340, 200, 70, 110, 290, 250])
_DIRECTIONS = np.column_stack([np.cos(_ANGLES), np.sin(_ANGLES)])
_COLORED: dict[type, tuple[str, ...]] = {
    Text: ("color",),
    Line2D: ("color", "markerfacecolor", "markeredgecolor"),
    Patch: ("facecolor", "edgecolor"),
    Collection: ("facecolor", "edgecolor"),
}


class _Page(Figure):
    greyscale = False

    def draw(self, renderer: RendererBase) -> None:
        if self.greyscale:
            _turn_grey(self)
        super().draw(renderer)

    def _repr_png_(self) -> bytes:
        """Show in a notebook even where pyplot was never imported."""
        return render(self, "png", dpi=130)


def _turn_grey(figure: Figure) -> None:
    """Give every mark the grey that is as light as its colour."""
    for kind, names in _COLORED.items():
        for artist in figure.findobj(kind):
            for name in names:
                colors = to_rgba_array(getattr(artist, f"get_{name}")()).copy()
                if np.ptp(colors[:, :3], axis=1).any():
                    colors[:, :3] = (colors[:, :3] @ [0.299, 0.587, 0.114])[:, None]
                    artist.set(**{name: colors if kind is Collection else tuple(colors[0])})


def new_figure(width: float, height: float) -> Figure:
    """A white figure, sized in points, that pyplot knows nothing of."""
    figure = _Page(figsize=(width / 72, height / 72), dpi=150, facecolor="white")
    figure.set_layout_engine("none")
    figure.greyscale = figure_options().greyscale
    return figure


def add_axes(figure: Figure, *, left: float, bottom: float, right: float, top: float) -> Axes:
    """Axes that leave these margins, in points, to the edges of the figure."""
    width, height = figure.get_size_inches() * 72
    inner = (width - left - right) / width, (height - bottom - top) / height
    return figure.add_axes((left / width, bottom / height, *inner))


def axes_width(axes: Axes) -> float:
    """In points."""
    return axes.bbox.width * 72 / axes.figure.dpi


def round_ticks(most: int, *, integer: bool = False) -> MaxNLocator:
    """At most so many steps, of 1, 2 or 5 times a power of ten."""
    return MaxNLocator(most, steps=[1, 2, 5, 10], integer=integer)


def draw_tick_labels(
    axes: Axes, positions: Sequence[float], texts: Sequence[str], **style: Any
) -> None:
    """Users' text in place of the tick labels on the left."""
    axes.set_yticks([])
    place: dict[str, Any] = {
        "ha": "right",
        "offset": (-4, 0),
        "transform": axes.get_yaxis_transform(),
    }
    for position, text in zip(positions, texts, strict=True):
        draw_text(axes, 0, position, text, **place | style)


def draw_axis_title(axes: Axes, name: str, title: str, away: float, **style: Any) -> None:
    """The title of the "x" or "y" axis, with its middle `away` points from the axis."""
    place: dict[str, Any] = {"offset": (0, -away)} if name == "x" else {"offset": (-away, 0)}
    x, y, rotation = (0.5, 0.0, 0) if name == "x" else (0.0, 0.5, 90)
    draw_text(axes, x, y, title, transform=axes.transAxes, rotation=rotation, **place | style)


def marks_of(communities: pd.DataFrame) -> pd.DataFrame:
    """Each theme's color and shape in the present look, by its number."""
    return theme_marks(communities, figure_options().greyscale)


def rim_color(color: str) -> str:
    return shade(color, 0.55 if figure_options().greyscale else 0.2)


def rim_style(verdict: object) -> Any:
    """The line style that says how far a theme holds."""
    dashes = rim_dashes(verdict)
    return (0, dashes) if dashes else "solid"


def draw_shapes(
    axes: Axes, centres: np.ndarray, radii: np.ndarray, shapes: Sequence[int], **style: Any
) -> None:
    """Shapes at these places (x + iy), as large as circles with these radii in points."""
    shown = PathCollection(
        [_PATHS[shape] for shape in shapes],
        sizes=np.asarray(radii, float) ** 2,
        offsets=as_points(centres),
        offset_transform=axes.transData,
        transform=IdentityTransform(),
        **{"zorder": 3, "clip_on": False, "snap": False} | style,
    )
    axes.add_collection(shown, autolim=False)


def draw_lines(axes: Axes, lines: np.ndarray, **style: Any) -> None:
    """Lines of one look, given as lines x points x 2. As one path they are quick and small."""
    broken = np.pad(lines.astype(float), ((0, 0), (0, 1), (0, 0)), constant_values=np.nan)
    axes.add_artist(Line2D(*broken.reshape(-1, 2).T, **style))


def draw_badge(axes: Axes, x: float, y: float, number: int, color: str) -> None:
    """A theme's number on a square of its colour."""
    look = {"facecolors": color, "edgecolors": rim_color(color), "linewidths": 0.5, "zorder": 4}
    draw_shapes(axes, np.array([complex(x, y)]), np.array([1.04 * BADGE_RADIUS]), [1], **look)
    draw_text(axes, x, y, str(number), size=SMALL, color=INK, bold=number < 10, offset=(0, -0.25))


def place_labels(
    axes: Axes,
    x: ArrayLike,
    y: ArrayLike,
    texts: Sequence[str],
    *,
    size: ArrayLike = 7.5,
    radius: ArrayLike = 2.5,
    color: Any = INK,
    reach: float = 60.0,
) -> list[Label | None]:
    """Label points in the order given, so put the important ones first.

    Call it last, when the limits and position of the axes are final. A label stays inside the
    axes and clear of every marker (`radius`, in points) and of text already there. One that has
    to stand off, by up to `reach` points, gets a leader line; one with no room is None.
    An empty text marks a point that is only to be avoided. `color` may be a list.
    """
    axes.apply_aspect()
    axes.get_xlim()  # settles limits that are still automatic
    to_points = 72 / axes.figure.dpi
    points = axes.transData.transform(np.column_stack([x, y])) * to_points
    sizes = np.broadcast_to(np.asarray(size, float), len(points))
    radii = np.broadcast_to(np.asarray(radius, float), len(points))
    colors = color if isinstance(color, list) else [color] * len(points)
    frame = axes.bbox.get_points() * to_points
    written = [text for text in axes.texts if isinstance(text, Text) and text.get_text()]
    taken = np.array([text.get_window_extent().extents for text in written])
    taken = taken.reshape(-1, 4) * to_points
    leaders = np.empty((0, 2))
    stand_offs = np.arange(0, reach + 1, 5.0)[:, None, None]

    labels: list[Label | None] = [None] * len(points)
    for index, text in enumerate(texts):
        if not text:
            continue
        point, half = points[index], np.array(text_size(text, sizes[index])) / 2
        tips = (point + _DIRECTIONS * (radii[index] + _GAP + 0.5 + stand_offs)).reshape(-1, 2)
        sides = np.tile(np.clip(_DIRECTIONS * 2, -1, 1), (len(stand_offs), 1))
        centres = tips + sides * half
        free = ((centres - half > frame[0] + _GAP) & (centres + half < frame[1] - _GAP)).all(axis=1)
        free &= ~_touches(centres, half + _GAP, taken)
        free &= ~_touches(centres, half, np.hstack([leaders, leaders]))
        near = np.abs(points - point).max(axis=1) < reach + 2 * half.max() + 2 * radii.max()
        outside = np.maximum(np.abs(centres[:, None] - points[near]) - half, 0)
        clearance = np.hypot(outside[..., 0], outside[..., 1]) - radii[near]
        free &= clearance.min(axis=1) > 0.5
        if not free.any():
            continue
        options = np.flatnonzero(free)
        rims = point + _DIRECTIONS[options % len(_ANGLES)] * radii[index]
        paths = np.linspace(rims, tips[options], 12, endpoint=False, axis=1)
        crossed = _touches(paths.reshape(-1, 2), np.zeros(2), taken).reshape(len(options), -1)
        # A label that also brushes another marker could be read as that marker's.
        ambiguous = (clearance[options] < 4).sum(axis=1) > (options < len(_ANGLES))
        cost = options + len(_ANGLES) * (8 * crossed.any(axis=1) + 2.5 * ambiguous)
        choice = int(cost.argmin())
        best = options[choice]
        anchor = axes.transData.inverted().transform(centres[best] / to_points)
        labels[index] = draw_text(
            axes, anchor[0], anchor[1], text, size=sizes[index], color=colors[index], halo="white"
        )
        taken = np.vstack([taken, [*(centres[best] - half), *(centres[best] + half)]])
        if best >= len(_ANGLES):
            leaders = np.vstack([leaders, paths[choice]])
            ends = axes.transData.inverted().transform(
                np.array([rims[choice], tips[best]]) / to_points
            )
            axes.plot(*ends.T, color=MUTED, linewidth=0.4, scalex=False, scaley=False, zorder=2)
    return labels


def _touches(centres: np.ndarray, half: np.ndarray, boxes: np.ndarray) -> np.ndarray:
    """Whether a box of that half size at each centre meets any of the boxes (x0, y0, x1, y1)."""
    low, high = (centres - half)[:, None], (centres + half)[:, None]
    return np.asarray(((low < boxes[:, 2:]) & (high > boxes[:, :2])).all(axis=2).any(axis=1))
