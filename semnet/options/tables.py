"""The options that only some commands have."""

from dataclasses import dataclass

from semnet.options import values
from semnet.options.network import parse_measure, parse_window
from semnet.options.values import StageOptions, option, switch

PLOT_KINDS = {
    "keywords": ("bars", "cloud", "scatter"),
    "crosstab": ("heatmap", "network", "correspondence"),
}
_PLOT_ALIASES = {"heat": "heatmap", "heat-map": "heatmap", "ca": "correspondence"}


# fmt: off
@dataclass(frozen=True, kw_only=True)
class GroupOptions(StageOptions):
    """How documents are divided into groups."""

    by: tuple[str, ...] = option(
        (), "command", values.repeated(values.text), "FIELD",
        "group by a field, or by file or folder; repeat it to cross fields")
    periods: tuple[int, ...] = option(
        (), "command", values.listed(values.integer(0)), "N|Y1,Y2",
        "a number of periods of about equal size, or the years in which new periods begin")
    bins: tuple[float, ...] = option(
        (), "command", values.listed(values.real()), "N|A,B",
        "for a numeric field: up to 12 bins of about equal size, the values at which new bins "
        "begin, or 0 for none")


@dataclass(frozen=True, kw_only=True)
class TableOptions(StageOptions):
    """What a table command shows."""

    top: int | None = option(None, "command", values.integer(0), "N",
        "first N rows; in crosstab terms, and in brief topics; 0 is all")
    word: str | None = option(None, "command", values.text, "W", "the word to look at")
    with_: str | None = option(None, "command", values.text, "W2", "the other word of a pair")
    context: int = option(
        50, "command", values.integer(0, 2000), "N", "characters shown on each side")
    distances: bool = switch(False, "command", "add the count at each distance, with mean and SD")
    self_pairs: bool = switch(False, "command", "also list a word paired with itself")
    n: tuple[int, int] = option(
        (1, 1), "command", values.size_range, "N", "length of the n-grams: 2, or a range as 2-5")
    kind: str = option(
        "cooccurrence", "command", values.choice(
            "cooccurrence", "dissimilarity", "document-term", "tfidf"), "KIND",
        "cooccurrence, dissimilarity (1 - Ochiai), document-term or tfidf")
    norm: str = option(
        "l2", "command", values.choice("l2", "l1", "none"), "NORM",
        "scaling of TF-IDF rows: l2, l1 or none")
    method: str = option(
        "phrases", "command", values.choice("phrases", "textrank", "tfidf"), "NAME",
        "phrases, textrank or tfidf")
    per_document: bool = switch(False, "command", "one list for each document")
    plot: tuple[str, ...] = option(
        (), "command", values.repeated(values.path_or()), "FILE",
        "draw the table to a .png, .svg, .pdf, .tiff or .eps file; repeatable")
    plot_kind: str | None = option(
        None, "command", values.choice(*sum(PLOT_KINDS.values(), ()), aliases=_PLOT_ALIASES),
        "KIND",
        "keywords: bars, cloud or scatter (TF-IDF against TextRank); crosstab: heatmap, network or "
        "correspondence; else the one in the file's name")


@dataclass(frozen=True, kw_only=True)
class SweepOptions(StageOptions):
    """The settings that a sweep tries."""

    windows: tuple[int | str, ...] = option(
        (2, 5, 10, "sentence"), "command", values.listed(parse_window), "A,B", "windows to try")
    measures: tuple[str, ...] = option(
        ("llr", "count", "npmi", "cosine"), "command", values.listed(parse_measure), "A,B",
        "measures to try")
# fmt: on
