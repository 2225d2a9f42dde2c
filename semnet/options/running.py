"""The options of figures, of output, and of a run as a whole."""

import re
from dataclasses import dataclass

from semnet.messages import LANGUAGES, say
from semnet.options import values
from semnet.options.values import StageOptions, option, switch

DEFAULT_FORMATS = ("gexf", "graphml", "png", "svg", "csv", "html")
FIGURE_FORMATS = ("png", "svg", "pdf", "tiff", "eps")
EXTRA_FORMATS = ("pdf", "tiff", "eps", "xlsx", "docx", "vosviewer", "pajek")
_FORMAT = values.choice(*DEFAULT_FORMATS, *EXTRA_FORMATS, aliases={"tif": "tiff"})
NARROWEST, WIDEST = 7, 60
_CENTIMETRES = {"cm": 1.0, "mm": 0.1, "in": 2.54, "inch": 2.54, "inches": 2.54}


def _column(value: object) -> str:
    return values.text(value).lower().replace("-", "_").replace(" ", "_")


def _width(value: object) -> str:
    """In centimetres, however it was typed."""
    given = re.fullmatch(r"(\d*[.,]?\d+) *([a-z]+)", str(value).strip().lower())
    if not given or given[2] not in _CENTIMETRES:
        raise ValueError(say("give a length with its unit, such as 8.5cm, 85mm or 3.5in"))
    length = float(given[1].replace(",", ".")) * _CENTIMETRES[given[2]]
    if not NARROWEST <= length <= WIDEST:
        raise ValueError(
            say("use a width from {least}cm to {most}cm", least=NARROWEST, most=WIDEST)
        )
    return f"{length:g}cm"


# ruff: noqa: RUF009 (`option` is a field)
# fmt: off
@dataclass(frozen=True, kw_only=True)
class LayoutOptions(StageOptions):
    """How nodes are placed."""

    layout: str = option(
        "forceatlas2", "graph", values.choice("forceatlas2", "spring", "kamada-kawai", "mds"),
        "NAME", "forceatlas2, spring, kamada-kawai, or mds, where distances show dissimilarity")
    size_by: str = option(
        "frequency", "graph", _column, "COLUMN",
        "what a node's area shows: frequency, pagerank or any numeric column of nodes.csv")


@dataclass(frozen=True, kw_only=True)
class FigureOptions(StageOptions):
    """How figures are drawn. None of these changes a table."""

    color_by: str = option(
        "community", "output", _column, "COLUMN",
        "what a node's colour shows: community, a numeric column such as mean_year, or the mean "
        "of a numeric field such as a rating")
    width: str | None = option(
        None, "output", _width, "LENGTH",
        "lay figures out for this width, such as 8.5cm, with letters of 7 pt or more")
    greyscale: bool = switch(False, "output", "no colours: themes differ by shape and grey")
    wording: str = option(
        "en", "output", values.choice(*LANGUAGES), "LANG",
        "en or zh: the language of figures, notes, the summary and the report")


@dataclass(frozen=True, kw_only=True)
class OutputOptions(StageOptions):
    """What is written."""

    formats: tuple[str, ...] = option(
        (), "output", values.listed(_FORMAT), "A,B",
        f"add {', '.join(EXTRA_FORMATS)}, or pick from {', '.join(DEFAULT_FORMATS)}")
    excerpts: bool = switch(True, "output", "quote passages, and name documents, groups and files")
    theme_names: str | values.Rows | None = option(
        None, "output", values.word_list(), "FILE",
        "your names for themes: on each line a term, and its theme's name")
    like: str | None = option(
        None, "output", values.path_or(), "DIR",
        "keep the positions, colours and theme names of the study in this folder")


@dataclass(frozen=True, kw_only=True)
class RunOptions(StageOptions):
    """Where and how the work is done. None of these changes a result."""

    jobs: int = option(0, "run", values.integer(0, 1024), "N", "cores to use; 0 is all")
    batch_size: int = option(
        4_000_000, "run", values.integer(1, 200_000_000), "N", "most characters in a batch")
    scheduler: str | None = option(
        None, "run", values.text, "ADDRESS", "run the batches on this Dask scheduler")
    force: bool = switch(False, "run", "replace a file that is in the way")
    quiet: bool = switch(False, "run", "no progress, notes or summary")
# fmt: on
