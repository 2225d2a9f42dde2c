"""What a network looked like, kept so that the next one can look the same."""

import math
import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, Self

import pandas as pd

from semnet.errors import SemnetError
from semnet.messages import say
from semnet.network.graph import Graph

SHARED = 0
"""The `community` of a term that all themes share."""
_LEAST_OVERLAP = 0.15
_FARTHEST = 20_000  # from the middle of a page that is 1,000 wide


class Place(NamedTuple):
    id: str
    x: float
    y: float
    theme: int
    size: float = 0.0
    font_size: float = 0.0


class Theme(NamedTuple):
    number: int
    color: str
    label: str


class ThemeMatch(NamedTuple):
    """A theme of the old picture, and the Jaccard index of its terms and the new theme's."""

    theme: Theme
    overlap: float


@dataclass(frozen=True)
class Picture:
    """The places of nodes and the colours of themes. `pinned` nodes never move."""

    places: tuple[Place, ...]
    themes: tuple[Theme, ...]
    pinned: frozenset[str] = frozenset()

    @classmethod
    def of(cls, graph: Graph) -> Self:
        """The picture of an arranged graph."""
        return cls.of_tables(graph.nodes, graph.communities)

    @classmethod
    def of_tables(cls, nodes: pd.DataFrame, communities: pd.DataFrame) -> Self:
        """From a study's tables. Where only the nodes have colours, themes take theirs."""
        try:
            columns = [nodes[name] for name in ("id", "x", "y", "community")]
            sizes = [nodes.get(name, [0] * len(nodes)) for name in ("size", "font_size")]
            colors = (communities if "color" in communities else nodes).groupby("community")
            color_of = colors["color"].first()
            numbers = communities["community"]
            stored = {
                "nodes": zip(*columns, *sizes, strict=True),
                "themes": zip(numbers, numbers.map(color_of), communities["label"], strict=True),
                "pinned": nodes["id"][nodes["pinned"]] if "pinned" in nodes else (),
            }
        except KeyError as error:
            raise SemnetError(
                say("The earlier study's tables lack the column {column}.", column=str(error))
            ) from None
        return cls.from_json(stored)

    def to_json(self) -> dict[str, Any]:
        """Plain lists and numbers, for `json.dumps`."""
        return {
            "nodes": [list(place) for place in self.places],
            "themes": [list(theme) for theme in self.themes],
            "pinned": sorted(self.pinned),
        }

    @classmethod
    def from_json(cls, stored: Mapping[str, Any]) -> Self:
        try:
            places = [
                Place(str(node), _length(x), _length(y), int(theme), *map(_length, sizes))
                for node, x, y, theme, *sizes in stored["nodes"]
            ]
            themes = [
                Theme(int(number), _color(color), str(label))
                for number, color, label in stored["themes"]
            ]
            pinned = frozenset(map(str, stored.get("pinned", ())))
        except (KeyError, TypeError, ValueError) as error:
            raise SemnetError(
                say("The earlier study's picture can't be read: {cause}.", cause=error.args[0])
            ) from None
        return cls(tuple(sorted(places)), tuple(sorted(themes)), pinned)

    def dragged(self, node: str, x: float, y: float) -> Self:
        """With that node at x and y, and pinned there."""
        x, y = round(_length(x), 2), round(_length(y), 2)
        places = (place._replace(x=x, y=y) if place.id == node else place for place in self.places)
        return replace(self, places=tuple(places), pinned=self.pinned | {node})

    def labelled(self, labels: Mapping[int, str]) -> Self:
        """With these labels, by theme. An empty one is not passed on to the next network."""
        themes = (one._replace(label=labels.get(one.number, one.label)) for one in self.themes)
        return replace(self, themes=tuple(themes))

    def match_themes(self, graph: Graph) -> dict[int, ThemeMatch]:
        """The old theme that each of the graph's themes continues, by the new theme's number.

        The pairs with most in common are matched first, and no theme twice.
        """
        old_of = {place.id: place.theme for place in self.places}
        new_of = dict(zip(graph.nodes["id"], graph.nodes["community"].tolist(), strict=True))
        old_sizes, new_sizes = Counter(old_of.values()), Counter(new_of.values())
        common = Counter((new, old_of[node]) for node, new in new_of.items() if node in old_of)
        overlaps = {
            (new, old): count / (old_sizes[old] + new_sizes[new] - count)
            for (new, old), count in common.items()
        }
        free = {theme.number: theme for theme in self.themes}
        matches: dict[int, ThemeMatch] = {}
        for (new, old), overlap in sorted(overlaps.items(), key=lambda pair: (-pair[1], pair[0])):
            if overlap >= _LEAST_OVERLAP and new != SHARED and new not in matches and old in free:
                matches[new] = ThemeMatch(free.pop(old), overlap)
        return matches


def _length(value: Any) -> float:
    number = float(value)
    if not math.isfinite(number) or abs(number) > _FARTHEST:
        raise ValueError(say("{value} is no place on the page", value=value))
    return number


def _color(value: Any) -> str:
    if not re.fullmatch("#[0-9a-fA-F]{6}", str(value)):
        raise ValueError(say("{value} is no colour such as #7ea5dc", value=value))
    return str(value).lower()
