"""Write a study's files, all or none."""

import codecs
from collections.abc import Callable
from operator import call
from pathlib import Path

from semnet.batches.local import core_count, in_parallel
from semnet.network.graph import Graph
from semnet.options import Options
from semnet.options.running import DEFAULT_FORMATS, FIGURE_FORMATS
from semnet.output.export.folder import check_folder, listed_outputs, staged
from semnet.output.export.graphs import write_dynamic_gexf, write_gexf, write_graphml
from semnet.output.export.tables import write_csv, write_table, write_workbook
from semnet.output.export.vosviewer import write_pajek_files, write_vosviewer
from semnet.output.report.page import render_report
from semnet.output.run_file import write_run
from semnet.output.studies.base import Presentation
from semnet.ownership import EDITABLE, MANIFEST
from semnet.pipeline.request import Request
from semnet.progress import progress

_GRAPH_FILES: dict[str, tuple[Callable[[Graph, Path], None], str]] = {
    "gexf": (write_gexf, "network.gexf"),
    "graphml": (write_graphml, "network.graphml"),
    "pajek": (write_pajek_files, "."),
    "vosviewer": (write_vosviewer, "."),
}


def wanted_formats(options: Options, further: tuple[str, ...] = ()) -> set[str]:
    """Naming a usual format picks exactly those named; naming only others adds them."""
    if set(options.formats) & set(DEFAULT_FORMATS):
        return set(options.formats)
    return {*DEFAULT_FORMATS, *options.formats, *further}


def check_output(request: Request, shown: type[Presentation]) -> None:
    """Refuse before the work, as far as the files' names are known by then."""
    options = request.options
    if request.output is not None:
        formats = wanted_formats(options)
        names = [name for name in shown.first_files if _format_of(name) in formats]
        check_folder(request.output, names, command=request.command, force=options.force)


def _format_of(name: str) -> str:
    return name.rpartition(".")[2]


def save(shown: Presentation, folder: Path, force: bool) -> list[Path]:
    formats = wanted_formats(shown.study.options, shown.further_formats)
    with staged(folder, force=force) as stage:
        for format in formats & _GRAPH_FILES.keys():
            graph = shown.graph_for(format)
            if graph and format == "gexf" and shown.periods():
                write_dynamic_gexf(graph, shown.periods(), stage / "network.gexf")
            elif graph:
                write, name = _GRAPH_FILES[format]
                write(graph, stage / name)
        # Another core packs one figure's pixels while the next is drawn.
        drawn = (
            figure.drawn_for(stage / f"{name}.{format}")
            for format in sorted(formats.intersection(FIGURE_FORMATS))
            for name, figure in progress(shown.figures.items(), "Drawing", True)
        )
        list(in_parallel(call, drawn, min(core_count(shown.study.options.jobs), 2)))
        if "csv" in formats:
            for name, frame in shown.tables(everything=False).items():
                write_table(frame, stage / f"{name}.csv")
            suggested = shown.suggested_thesaurus() if shown.study.options.excerpts else None
            if suggested is not None:
                with (stage / EDITABLE).open("wb") as file:
                    file.write(codecs.BOM_UTF8)
                    write_csv(suggested, file, "\t")
        if "xlsx" in formats:
            write_workbook(dict(shown.tables(everything=True)), stage / "study.xlsx")
        if "html" in formats and (report := shown.report()):
            page = render_report(report)
            (stage / "report.html").write_text(page, encoding="utf-8", newline="\n")
        summary = {"analysed": int(shown.left_out.analysed.sum()), **shown.run_summary()}
        write_run(shown.study, summary, shown.like, stage, folder)
    return [folder / name for name in [*(listed_outputs(folder) or ()), MANIFEST]]
