"""The options of finding and testing themes."""

from dataclasses import dataclass

from semnet.options import values
from semnet.options.declaring import StageOptions, option


# fmt: off
@dataclass(frozen=True, kw_only=True)
class ThemeOptions(StageOptions):
    """How themes are found."""

    themes: str = option(
        "corpus", "graph", values.choice("corpus", "links"), "HOW",
        "corpus: found from all of the documents' terms; links: communities of the drawn network")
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
