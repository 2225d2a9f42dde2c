"""Figures that are saved one by one, as `--plot` asks."""

from pathlib import Path

from matplotlib.figure import Figure

from semnet.output.export.staging import check_file, replacing
from semnet.output.plots.saving import figure_format, font_note, save_figure
from semnet.pipeline.request import Request
from semnet.pipeline.study import Study


def plot_paths(request: Request) -> list[Path]:
    """What could not be written after the work is refused before it."""
    paths = [Path(name).expanduser() for name in request.options.plot]
    for path in paths:
        figure_format(path)
        check_file(path, force=request.options.force, inputs=request.inputs)
    return paths


def save_plots(study: Study, figures: dict[Path, Figure]) -> None:
    note_missing_fonts(study, *figures.values())
    for path, figure in figures.items():
        with replacing(path, force=study.options.force, inputs=study.request.inputs) as temporary:
            save_figure(figure, temporary)


def note_missing_fonts(study: Study, *figures: Figure) -> None:
    if advice := font_note(*figures):
        study.note("missing_font", advice=advice)
