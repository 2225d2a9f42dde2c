"""Names and phrases that several figures print."""

from collections.abc import Iterable

import numpy as np
import regex

from semnet.layout.glyphs import missing_letters, printable
from semnet.layout.picture import SHARED
from semnet.messages import commas, language, say
from semnet.network.graph import Graph

_COLUMNS = {
    "frequency": "frequency",
    "betweenness": "betweenness",
    "link_strength": "total link strength",
    "k_core": "k-core",
    "coreness": "coreness",
    "constraint": "constraint",
    "closeness": "closeness",
    "stability": "stability",
    "pagerank": "importance (PageRank)",
    "documents": "number of documents",
    "degree": "number of links",
    "strength": "strength of links",
    "eigenvector": "eigenvector centrality",
    "mean_year": "mean year",
    "mean_value": "mean value",
    "citations": "mean citations",
    "citations_normalized": "mean citations, normalised by year",
}
_MEASURES = {
    "llr": "log-likelihood",
    "count": "co-occurrences",
    "chi2": "chi-square",
    "pmi": "PMI",
    "npmi": "normalised PMI",
    "t": "t-score",
    "phi2": "phi-square",
    "dice": "Dice",
    "jaccard": "Jaccard",
    "cosine": "cosine (Ochiai)",
    "association": "association strength",
    "equivalence": "equivalence",
    "inclusion": "inclusion",
    "weight": "weight",
}


def column_name(column: str) -> str:
    """What a column of the nodes is called in a legend."""
    if column.startswith("mean_") and column not in _COLUMNS:
        field = column.removeprefix("mean_").replace("_", " ")
        if len(field) <= 2 and field.isascii():  # a database's tag or a question's code, no word
            return say("mean of the field {field}", field=field.upper())
        return say("mean {field}", field=field)
    return say(_COLUMNS.get(column, column.replace("_", " ")))


def column_heading(column: str) -> str:
    """The same over a table's column. A tag keeps its capitals."""
    name = column_name(column)
    return name[:1].upper() + name[1:]


def measure_name(measure: str) -> str:
    return say(_MEASURES.get(measure, measure))


def themeless_name(graph: Graph) -> str:
    """What the terms without a theme are: shared by all or, if none has a link, just that."""
    themeless = set(graph.nodes["id"][graph.nodes["community"] == SHARED])
    linked = graph.edges[["source", "target"]].isin(themeless).any(axis=None)
    return say("shared by all themes" if linked else "without links")


def font_advice(texts: Iterable[str]) -> str:
    """Which letters of these texts no font has, and what to install; "" if all can be drawn."""
    missing = missing_letters(printable(text) for text in texts)
    if not missing:
        return ""
    scripts = [script or say("some symbols") for script in missing]
    return say(
        "Figures show □ for {scripts}, which no font on this computer has; tables and the report "
        "have the real text. Install {font} (free from Google Fonts; on Debian or Ubuntu, "
        "fonts-noto-core) and run again.",
        scripts=commas(scripts),
        font=commas(f"Noto Sans {script}" if script else "Noto Emoji" for script in missing),
    )


def leading_terms(label: str, count: int) -> str:
    """The first terms of a community's label."""
    return ", ".join(str(label).split(", ")[:count])


def native_commas(terms: str) -> str:
    """A list of terms with the comma that Persian or Chinese would put between them."""
    listed = regex.split(r",\s", terms)
    if all(regex.search(r"\p{Arabic}", term) for term in listed):
        return regex.sub(r",(?=\s)", "،", terms)
    if language() == "zh" or all(regex.search(r"\p{Han}", term) for term in listed):
        return regex.sub(r", |,(?=\n)", "、", terms)
    return terms


def rounded(value: float) -> str:
    """A number for a key: whole from 100 up, and otherwise with two digits."""
    if abs(value) >= 100:
        return f"{value:,.0f}"
    return np.format_float_positional(value, precision=2, fractional=False, trim="-")


def stress_note(stress: float) -> str:
    """Kruskal called 0.2 a poor fit."""
    return say(
        "Distances follow the terms' dissimilarity only roughly: the stress is {stress:.2f}."
        if stress >= 0.2
        else "Distances follow the terms' dissimilarity: the stress is {stress:.2f}.",
        stress=stress,
    )
