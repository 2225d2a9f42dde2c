"""The options of counting pairs, of choosing nodes and edges, and of themes."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from semnet.messages import translatable
from semnet.options import values
from semnet.options.values import StageOptions, option, switch


class Measure(NamedTuple):
    full_name: str
    source: str = ""
    """The key of the work that the methods paragraph cites for it."""


MEASURES = {
    "llr": Measure(translatable("log-likelihood ratio"), "dunning"),
    "count": Measure(translatable("co-occurrence count")),
    "chi2": Measure(translatable("chi-squared statistic"), "manning"),
    "pmi": Measure(translatable("pointwise mutual information"), "church"),
    "npmi": Measure(translatable("normalised pointwise mutual information"), "bouma"),
    "t": Measure(translatable("t-score"), "manning"),
    "phi2": Measure(translatable("phi-squared coefficient"), "manning"),
    "dice": Measure(translatable("Dice coefficient"), "dice"),
    "jaccard": Measure(translatable("Jaccard index"), "van eck"),
    "cosine": Measure(translatable("cosine (Ochiai) coefficient"), "van eck"),
    "association": Measure(translatable("association strength"), "van eck"),
    "equivalence": Measure(translatable("equivalence index"), "callon"),
    "inclusion": Measure(translatable("inclusion index"), "van eck"),
}


def parse_measure(value: Any) -> str:
    return str(values.choice(*MEASURES, aliases={"ochiai": "cosine"})(value))


ITEMS = (
    *("terms", "authors", "institutions", "countries", "sources"),
    *("references", "cited-authors", "cited-sources"),
)
UNITS = translatable(("sentence", "paragraph", "document"))
MAX_WINDOW = 1000

parse_window = values.number_or(*UNITS, least=1, most=MAX_WINDOW)


# fmt: off
@dataclass(frozen=True, kw_only=True)
class WindowOptions(StageOptions):
    """Which tokens are paired."""

    window: int | str = option(
        5, "count", parse_window, "N",
        "pair words up to N apart, or in a sentence, paragraph, document")
    within: str = option(
        "sentence", "count", values.choice(*UNITS), "UNIT",
        "what a numeric window never crosses: sentence, paragraph or document")
    ordered: bool = switch(False, "count", "(a, b) and (b, a) are different pairs")
    pattern: tuple[tuple[str, ...], ...] = option(
        (), "command", values.tag_pattern, "TAGS",
        'only this sequence of tags, such as "adj noun" or "adj|noun any noun"')


@dataclass(frozen=True, kw_only=True)
class ItemOptions(StageOptions):
    """What the nodes are, and how a record's links between names count."""

    items: str = option(
        "terms", "count", values.choice(*ITEMS), "KIND", f"what the nodes are: {', '.join(ITEMS)}")
    counting: str = option(
        "full", "count", values.choice("full", "fractional"), "HOW",
        "full, or fractional: a record's links for one author or reference add up to 1")


@dataclass(frozen=True, kw_only=True)
class GivenOptions(StageOptions):
    """How a user's own network is understood."""

    dissimilarities: bool = switch(
        False, "command", "in your own matrix or edge list, small numbers are close ties")


@dataclass(frozen=True, kw_only=True)
class NodeOptions(StageOptions):
    """Which terms may become nodes."""

    nodes: int = option(
        80, "graph", values.integer(0), "N", "how many terms become nodes; 0 is all")
    min_frequency: int | str = option(
        1, "graph", values.number_or("price", "donohue", least=1), "N",
        "least frequency of a term: a number, price or donohue")
    around: str | None = option(
        None, "graph", values.text, "WORD", "only the neighbourhood of this word")
    depth: int = option(1, "graph", values.integer(1, 10), "D", "steps from the --around word")


@dataclass(frozen=True, kw_only=True)
class EdgeOptions(StageOptions):
    """How pairs are scored, and which become edges."""

    measure: str = option(
        "llr", "count", parse_measure, "NAME",
        f"{', '.join(MEASURES)}; cosine (also ochiai) is the default for keyword lists")
    min_count: int = option(
        2, "count", values.integer(1), "N", "least count of a pair; 1 in networks of keywords")
    min_score: float | None = option(None, "graph", values.real(), "X", "least score of a pair")
    links_per_node: int = option(
        3, "graph", values.integer(0), "K", "draw each node's K best links; 0 draws all")
    edges: int = option(0, "graph", values.integer(0), "N", "draw at most N links; 0 is no limit")


@dataclass(frozen=True, kw_only=True)
class ThemeOptions(StageOptions):
    """How themes are found."""

    themes: str = option(
        "corpus", "graph", values.choice("corpus", "links"), "HOW",
        "corpus: found from all of the documents' terms; links: clusters of the network's links")
    meaning: str = option(
        "builtin", "graph", values.path_or("builtin", "none"), "NAME",
        "what words mean to themes: builtin, none, or a sentence-transformers model or its folder")
    communities: str = option(
        "leiden", "graph", values.choice("leiden", "louvain", "walktrap", "infomap"), "NAME",
        "leiden, louvain, walktrap or infomap")
    resolution: float = option(
        1.0, "graph", values.real(above=0), "X", "higher gives more and smaller communities")


@dataclass(frozen=True, kw_only=True)
class StabilityOptions(StageOptions):
    """How themes are tested."""

    resamples: int = option(
        100, "graph", values.integer(0, 10_000), "N", "resamples behind stability; 0 skips it")
    shuffles: int = option(
        3, "graph", values.integer(0, 100), "N",
        "shuffles of the corpus that stability is held against; 0 skips them")
# fmt: on
