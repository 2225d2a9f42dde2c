"""A brief's topics: the share of each, and where in the text it comes up."""

import re
from collections.abc import Sequence

import numpy as np
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.figure import Figure

from semnet.briefing.finding import Topic
from semnet.layout.glyphs import shorten, text_size
from semnet.layout.palette import ACCENT, INK, MUTED, shade, tint
from semnet.messages import say
from semnet.output.plots.legend import Legend, PanelGrid
from semnet.output.plots.lettering import draw_text
from semnet.output.plots.look import SMALL, figure_options, house_style, page_width
from semnet.output.plots.style import draw_tick_labels

_TEXT_WIDTH = 16 * 72 / 2.54
_PITCH, _HEAD, _FOOT = 17.0, 16.0, 14.0


@house_style()
def plot_topics(topics: Sequence[Topic]) -> Figure:
    width = page_width(_TEXT_WIDTH)
    size, color = 8.5 if width > 350 else SMALL, MUTED if figure_options().greyscale else ACCENT
    page = PanelGrid(1, 1, len(topics) * _PITCH + _HEAD + _FOOT, Legend(width))
    room = min(max(text_size(topic.name, size)[0] for topic in topics) + 0.1, 0.42 * page.width)
    rest = page.width - room - 6
    margins = {"top": _HEAD, "bottom": _FOOT}
    bars = page.axes(0, left=room + 6, right=0.68 * rest, **margins)
    strips = page.axes(0, left=page.width - 0.66 * rest, **margins)

    places, shares = range(len(topics)), [topic.share for topic in topics]
    bars.barh(places, shares, height=0.7, color=color)
    bars.set_xlim(0, max(shares) * 0.32 * rest / (0.32 * rest - 24))
    draw_tick_labels(bars, places, [_fitted(topic.name, room, size) for topic in topics], size=size)
    shades = LinearSegmentedColormap.from_list("", [tint(color, 0.92), shade(color, 0.2)])
    for at, topic in enumerate(topics):
        draw_text(bars, topic.share, at, f"{topic.share:.0%}", size=SMALL, ha="left", offset=(3, 0))
        edges = np.linspace(0, 1, len(topic.spread) + 1)
        strength = topic.spread / topic.spread.max()
        strips.pcolormesh(edges, [at - 0.35, at + 0.35], [strength], cmap=shades, vmin=0, vmax=1)
    for axes, head in ((bars, say("Share")), (strips, say("Where it comes up"))):
        axes.set_ylim(len(topics) - 0.5, -0.5)
        axes.set_axis_off()
        draw_text(axes, 0, -0.5, head, size=size, color=INK, bold=True, ha="left", offset=(0, 8))
    for x, text, side in ((0, say("Start of the text"), "left"), (1, say("End"), "right")):
        foot = len(topics) - 0.5
        draw_text(strips, x, foot, text, size=SMALL, color=MUTED, ha=side, offset=(0, -6))
    return page.figure


def _fitted(name: str, room: float, size: float) -> str:
    """Without its last keywords, where it is too long."""
    starts = [name, *reversed([name[: comma.start()] for comma in re.finditer("[,،] |、", name)])]
    fitting = (start for start in starts if text_size(start, size)[0] <= room)
    return next(fitting, None) or shorten(starts[-1], room, size)
