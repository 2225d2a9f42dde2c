"""The commands: which options each takes, and where its defaults differ."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from functools import cached_property
from typing import Any

from semnet.options import Options

_PREPARING = ("read", "text", "run")
_TERMS = ("nodes", "min_frequency")
_PLOTS = ("plot", "plot_kind", "width", "greyscale", "wording")
_GROUPS = ("by", "periods", "bins")
_EVERY_WORD = {"normalize": "lower", "pos": ("all",), "stopwords": "none"}


@dataclass(frozen=True)
class Command:
    help: str
    groups: tuple[str, ...]
    further: tuple[str, ...] = ()
    defaults: Mapping[str, Any] = field(default_factory=dict)
    without: tuple[str, ...] = ()
    writes_folder: bool = False
    ignores: tuple[str, ...] = ()
    """Options that are accepted without effect, so that those of `pairs` can be pasted."""

    @cached_property
    def options(self) -> list[str]:
        return [
            option.name
            for option in fields(Options)
            if option.metadata["group"] in self.groups or option.name in self.further + self.ignores
            if option.name not in self.without
        ]

    def default(self, name: str) -> Any:
        """None where it depends on the input or on other options."""
        adaptive = {"measure", "min_count", "nodes", "phrases", "top", "themes"}
        adaptive |= {"normalize"} if "normalize" in self.defaults else set()
        adaptive |= {"pos", "ordered", "n"} if "pattern" in self.further else set()
        adaptive |= {"merge"} if "method" in self.further else set()
        adaptive |= {"window"} if "windows" in self.further else set()
        return None if name in adaptive else self.defaults.get(name, getattr(Options, name))


COMMANDS = {
    "build": Command(
        "the whole study: network, themes, keywords, pictures and report",
        (*_PREPARING, "count", "graph", "output"),
        ("dissimilarities",),
        writes_folder=True,
    ),
    "pairs": Command(
        "scored pairs of words (collocations)",
        (*_PREPARING, "count"),
        (*_TERMS, "min_score", "top", "word", "distances", "self_pairs", "pattern", "phrases"),
        {"nodes": 0},
    ),
    "ngrams": Command(
        "frequent runs of words; -n 1 is the word list",
        _PREPARING,
        ("within", "min_count", "min_frequency", "top", "n", "pattern"),
        {**_EVERY_WORD, "nodes": 0, "n": (2, 3)},
        ignores=("window", "ordered", "measure"),
    ),
    "keywords": Command(
        "keywords of the corpus, of each document or of each group",
        _PREPARING,
        ("window", "within", "top", "method", "per_document", "excerpts", *_GROUPS, *_PLOTS),
        {"top": 20},
    ),
    "crosstab": Command(
        "terms or concepts by group, with chi-square and residuals",
        _PREPARING,
        (*_TERMS, "top", "phrases", "excerpts", *_GROUPS, *_PLOTS),
        {"nodes": 30},
    ),
    "matrix": Command(
        "the co-occurrence, document-term or TF-IDF matrix",
        (*_PREPARING, "count"),
        (*_TERMS, "top", "kind", "n", "norm", "self_pairs", "phrases", "excerpts"),
        {"nodes": 0, "min_count": 1, "measure": "count"},
    ),
    "concordance": Command(
        "the passages behind a word or a pair",
        (*_PREPARING, "count"),
        ("top", "word", "with_", "context", "pattern", "phrases"),
        _EVERY_WORD,
    ),
    "tokens": Command(
        "how the text was cut and tagged, and what is kept",
        _PREPARING,
        ("top", "phrases"),
        ignores=("window", "within", "ordered", "measure", "min_count"),
    ),
    "compare": Command(
        "groups or periods side by side",
        (*_PREPARING, "count", "graph", "output"),
        _GROUPS,
        without=("around", "depth", "like"),
        writes_folder=True,
    ),
    "sweep": Command(
        "how far the results depend on window and measure",
        (*_PREPARING, "count", "graph"),
        ("windows", "measures", "top", "width", "greyscale", "wording", "excerpts"),
        {"top": 20},
        without=("around", "depth", "layout", "size_by", "resamples"),
        writes_folder=True,
    ),
    "read": Command("", ("read",), ("quiet",)),
}

REPEATABLE = [one.name for one in fields(Options) if "is_repeated" in vars(one.metadata["parse"])]
"""A comma can be part of their values, so the command line takes these once for each value."""


def flag(name: str) -> str:
    """An option's name on the command line."""
    return "-n" if name == "n" else "--" + name.rstrip("_").replace("_", "-")
