"""Write a study's files, all or none, or a single one."""

import codecs
import shutil
import tempfile
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from operator import call
from pathlib import Path

from matplotlib.figure import Figure

from semnet.batches.local import core_count, in_parallel
from semnet.errors import SemnetError
from semnet.messages import say
from semnet.network.graph import MOST_LINKS_WRITTEN, Graph
from semnet.options import Options
from semnet.options.running import DEFAULT_FORMATS, FIGURE_FORMATS, FigureOptions
from semnet.output.contents import drawings, methods, report, save_draft
from semnet.output.export.columns import Table
from semnet.output.export.folder import check_folder, listed_outputs, staged
from semnet.output.export.graphs import write_dynamic_gexf, write_gexf, write_graphml
from semnet.output.export.pajek import write_pajek_files
from semnet.output.export.staging import check_file, replacing
from semnet.output.export.tables import SUFFIXES, write_csv, write_table
from semnet.output.export.vosviewer import MIN_ITEMS, write_vosviewer
from semnet.output.export.workbook import write_workbook
from semnet.output.plots.look import figure_style
from semnet.output.plots.saving import PIXEL_FORMATS, figure_format, font_note, save_figure
from semnet.output.report.page import render_report
from semnet.output.run_file import write_run
from semnet.ownership import EDITABLE, MANIFEST
from semnet.progress import progress, stoppable
from semnet.results.base import Result
from semnet.results.comparison import Comparison
from semnet.results.network import CorpusNetwork, Network
from semnet.study.request import Request
from semnet.study.study import Study

_GRAPH_FILES: dict[str, tuple[Callable[[Graph, Path], None], str]] = {
    "gexf": (write_gexf, "network.gexf"),
    "graphml": (write_graphml, "network.graphml"),
    "pajek": (write_pajek_files, "."),
    "vosviewer": (write_vosviewer, "."),
}
ALL_LINKS = "network_all_links.gexf"
_OF_A_NETWORK = (
    *("links.csv", "statistics.csv", ALL_LINKS),
    *("nodes.csv", "edges.csv", "communities.csv", "report.html"),
    *(f"network.{format}" for format in ("gexf", "graphml", *FIGURE_FORMATS)),
)
# What each command is known to write before it has any result.
_SURE_FILES = {
    "build": (*_OF_A_NETWORK, "keywords.csv"),
    "compare": (*_OF_A_NETWORK, "groups.csv", "differences.csv", "keyness.csv", "similarity.csv"),
    "sweep": (
        *("settings.csv", "agreement.csv", "terms.csv", "communities.csv"),
        *("agreement.png", "agreement.svg"),
    ),
}


def wanted_formats(options: Options, further: tuple[str, ...] = ()) -> set[str]:
    """Naming a usual format picks exactly those named; naming only others adds them."""
    if set(options.formats) & set(DEFAULT_FORMATS):
        return set(options.formats)
    return {*DEFAULT_FORMATS, *options.formats, *further}


def check_output(request: Request) -> None:
    """Refuse before the work, as far as the files' names are known by then."""
    options = request.options
    if request.output is not None:
        formats = wanted_formats(options)
        names = [name for name in _SURE_FILES[request.command] if name.split(".")[1] in formats]
        check_folder(request.output, names, command=request.command, force=options.force)


def save(result: Result, folder: Path, force: bool) -> list[Path]:
    with staged(folder, force=force) as stage:
        cores = min(core_count(result.options.jobs), 2)
        list(in_parallel(call, _write_files(result, stage), cores))
        like = result.like if isinstance(result, Network) else None
        write_run(result.study, result.run_summary, like, stage, folder)
    return [folder / name for name in [*(listed_outputs(folder) or ()), MANIFEST]]


def _write_files(result: Result, stage: Path) -> Iterator[Callable[[], object]]:
    """Write all files. Those of pixels are yielded as calls, for another core to compress."""
    formats = wanted_formats(result.options, _further_formats(result))
    kinds = formats.intersection(FIGURE_FORMATS)
    for name, figure in progress(result.figures.items(), "Drawing", True) if kinds else ():
        for kind in sorted(kinds & PIXEL_FORMATS):
            yield partial(_write_bytes, stage / f"{name}.{kind}", figure.drawn_as(kind))
        for kind in sorted(kinds - PIXEL_FORMATS):
            (stage / f"{name}.{kind}").write_bytes(figure.file(kind))
    for format in formats & _GRAPH_FILES.keys():
        _write_graph(result, format, stage)
    if "gexf" in formats and (whole := _whole_graph(result)):
        write_gexf(whole, stage / ALL_LINKS)
    if "csv" in formats:
        for name, frame in stoppable(result.csv_tables.items()):
            write_table(frame, stage / f"{name}.csv")
        if isinstance(result, CorpusNetwork) and result.options.excerpts:
            with (stage / EDITABLE).open("wb") as file:
                file.write(codecs.BOM_UTF8)
                write_csv(result.suggested_thesaurus, file, "\t")
    if "xlsx" in formats:
        write_workbook(_sheets(result), stage / "study.xlsx")
    if "docx" in formats and isinstance(result, Network | Comparison):
        save_draft(result, stage / "study.docx")
    if "html" in formats and (content := report(result)):
        (stage / "report.html").write_text(render_report(content), encoding="utf-8", newline="\n")


def _write_bytes(path: Path, content: Callable[[], bytes]) -> None:
    path.write_bytes(content())


def single_file(result: Result, name: str) -> bytes:
    """The name is only ever looked up, so it can't lead to any other file."""
    stem, _, format = name.rpartition(".")
    has_graph = isinstance(result, Network | Comparison)
    if name == "methods.txt" and isinstance(result, Network | Comparison):
        return methods(result).encode()
    if name == "report.html" and (content := report(result)):
        return render_report(content).encode()
    with tempfile.TemporaryDirectory(prefix="semnet-") as temporary:
        path = Path(temporary, name)
        if format in FIGURE_FORMATS and (draw := drawings(result).get(stem)):
            save_figure(draw_figure(result.study, draw), path)
        elif f".{format}" in SUFFIXES and stem in result.tables:
            write_table(result.tables[stem], path)
        elif name == "study.xlsx":
            write_workbook(_sheets(result), path)
        elif name == "study.docx" and isinstance(result, Network | Comparison):
            save_draft(result, path)
        elif has_graph and name in ("network.gexf", "network.graphml"):
            _write_graph(result, format, path.parent)
        elif name == ALL_LINKS and (whole := _whole_graph(result)):
            write_gexf(whole, path)
        elif has_graph and name in ("pajek.zip", "vosviewer.zip"):
            (parts := path.with_suffix("")).mkdir()
            _write_graph(result, stem, parts)
            shutil.make_archive(str(parts), "zip", parts)
        else:
            raise SemnetError(say("The study has no file called {name!r}.", name=name))
        return path.read_bytes()


def _further_formats(result: Result) -> tuple[str, ...]:
    """Those that a co-word study has by default, beyond the usual ones."""
    if isinstance(result, CorpusNetwork) and result.is_of_records:
        return ("xlsx", "pajek", *["vosviewer"] * (len(result.graph.nodes) >= MIN_ITEMS))
    return ()


def _whole_graph(result: Result) -> Graph | None:
    """With all its links. A comparison's is that of all groups together."""
    network = result.whole if isinstance(result, Comparison) else result
    if not isinstance(network, Network) or len(network.links) > MOST_LINKS_WRITTEN:
        return None
    return network.graph.with_all_links()


def _sheets(result: Result) -> dict[str, Table]:
    tables = result.tables.items()
    return {name: one for name, one in tables if name != "links" or len(one) <= MOST_LINKS_WRITTEN}


def _write_graph(result: Result, format: str, stage: Path) -> None:
    write, name = _GRAPH_FILES[format]
    match result:
        case Network():
            write(result.graph, stage / name)
        case Comparison() if format == "gexf" and result.periods:
            write_dynamic_gexf(result.layout, result.periods, stage / name)
        case Comparison():
            has_attributes = format in ("gexf", "graphml")
            write(result.combined_graph if has_attributes else result.whole.graph, stage / name)


def plot_paths(request: Request) -> list[Path]:
    """Those of --plot. What could not be written after the work is refused before it."""
    paths = [Path(name).expanduser() for name in request.options.plot]
    for path in paths:
        figure_format(path)
        check_file(path, force=request.options.force, inputs=request.inputs)
    return paths


def draw_figure(study: Study, draw: Callable[[], Figure]) -> Figure:
    """One figure, at the width and in the colours that were asked for."""
    with figure_style(FigureOptions.of(study.options)):
        figure = draw()
    if advice := font_note(figure):
        study.note(advice)
    return figure


def save_figures(study: Study, figures: Mapping[Path, Figure], force: bool = False) -> None:
    force, inputs = force or study.options.force, study.request.inputs
    for path, figure in figures.items():
        with replacing(path, force=force, inputs=inputs) as temporary:
            save_figure(figure, temporary)
