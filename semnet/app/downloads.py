"""Every file that the page offers, written from what it shows."""

import io
import tempfile
import zipfile
from collections.abc import Callable
from pathlib import Path
from typing import IO

from semnet.app.exhibits import Exhibit
from semnet.app.storing import list_files
from semnet.errors import SemnetError
from semnet.network.graph import Graph
from semnet.options.running import FIGURE_FORMATS
from semnet.output.export.gexf import write_gexf
from semnet.output.export.graphml import write_graphml
from semnet.output.export.pajek import write_pajek_files
from semnet.output.export.tables import SUFFIXES, write_table, write_workbook
from semnet.output.export.vosviewer import write_vosviewer
from semnet.output.report.page import render_report
from semnet.output.studies.graph_study import GraphPresentation
from semnet.output.wording.methods import methods_paragraph
from semnet.pipeline.confidential import shared_options
from semnet.translation import in_language


def _zipped(write: Callable[[Graph, Path], None], graph: Graph, path: Path) -> None:
    (folder := path.with_suffix("")).mkdir()
    write(graph, folder)
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for file in sorted(folder.iterdir()):
            archive.write(file, file.name)


_OF_A_STUDY: dict[str, Callable[[GraphPresentation, Path], object]] = {
    "network.gexf": lambda shown, path: write_gexf(shown.graph, path),
    "network.graphml": lambda shown, path: write_graphml(shown.graph, path),
    "vosviewer.zip": lambda shown, path: _zipped(write_vosviewer, shown.graph, path),
    "pajek.zip": lambda shown, path: _zipped(write_pajek_files, shown.graph, path),
    "study.xlsx": lambda shown, path: write_workbook(shown.tables(everything=True), path),
    "report.html": lambda shown, path: path.write_bytes(render_report(shown.report()).encode()),
    "methods.txt": lambda shown, path: path.write_bytes(_methods(shown).encode()),
}


def _methods(shown: GraphPresentation) -> str:
    with in_language(shown.study.options.wording):
        options = shared_options(shown.study.options)
        text, references = methods_paragraph(options, shown.facts, shown.graph)
    return "\n\n".join([text, *references]) + "\n"


def file_of(exhibit: Exhibit, name: str) -> IO[bytes]:
    """The name is only ever looked up, so it can't lead to any other file."""
    stem, _, format = name.rpartition(".")
    if stem in exhibit.figures and format in FIGURE_FORMATS:
        return io.BytesIO(exhibit.figure(stem, format))
    if name in (lists := list_files(exhibit.settings)):
        return io.BytesIO(lists[name])
    with tempfile.TemporaryDirectory(prefix="semnet-") as folder:
        if stem in exhibit.tables and f".{format}" in SUFFIXES:
            write_table(exhibit.tables[stem], Path(folder, name))
        elif name in _OF_A_STUDY and exhibit.shown:
            _OF_A_STUDY[name](exhibit.shown, Path(folder, name))
        else:
            raise SemnetError(f"The study has no file called {name!r}.")
        return io.BytesIO(Path(folder, name).read_bytes())
