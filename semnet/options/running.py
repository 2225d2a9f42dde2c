"""The options of a run as a whole."""

from dataclasses import dataclass

from semnet.options import values
from semnet.options.declaring import StageOptions, option, switch

DEFAULT_FORMATS = ("gexf", "graphml", "png", "svg", "csv", "html")
FIGURE_FORMATS = ("png", "svg", "pdf", "tiff", "eps")
EXTRA_FORMATS = ("pdf", "tiff", "eps", "xlsx", "vosviewer", "pajek")
_FORMAT = values.choice(*DEFAULT_FORMATS, *EXTRA_FORMATS, aliases={"tif": "tiff"})


# fmt: off
@dataclass(frozen=True, kw_only=True)
class OutputOptions(StageOptions):
    """What is written."""

    formats: tuple[str, ...] = option(
        (), "output", values.listed(_FORMAT), "A,B",
        f"add {', '.join(EXTRA_FORMATS)}, or pick from {', '.join(DEFAULT_FORMATS)}")
    excerpts: bool = switch(True, "output", "quote passages, and name documents, groups and files")
    theme_names: str | tuple[tuple[str, ...], ...] | None = option(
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
