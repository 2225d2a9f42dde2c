"""Every file that the page offers, and the whole study as one ZIP file."""

import io
import json
import tempfile
import zipfile
from collections.abc import Callable
from pathlib import Path
from typing import IO, Any

from semnet.app.exhibits import Exhibit
from semnet.app.session import Session
from semnet.app.storing import HISTORY, INPUT_FOLDER, LIST_FOLDER, list_files
from semnet.errors import SemnetError
from semnet.messages import in_language, say
from semnet.network.graph import Graph
from semnet.options.running import FIGURE_FORMATS
from semnet.output.contents import report
from semnet.output.export.graphs import write_gexf, write_graphml
from semnet.output.export.tables import SUFFIXES, write_table, write_workbook
from semnet.output.export.vosviewer import write_pajek_files, write_vosviewer
from semnet.output.report.page import render_report
from semnet.output.run_file import portable
from semnet.output.wording.methods import methods_paragraph
from semnet.ownership import MANIFEST, file_digest, read_run
from semnet.readers.files.discovery import discover
from semnet.study.confidential import shared_options


def whole_study(session: Session) -> IO[bytes]:
    """Its results, history, word lists and input, wherever that lies."""
    session.write()
    folder, (history, snapshot, _) = session.folder.path, session.state
    run = read_run(folder)
    files = {name: folder / name for name in run["outputs"] if (folder / name).is_file()}
    files = {name: path for name, path in files.items() if _lies_in(path, folder)}
    run["sources"], places = _input_places(session)
    for read in snapshot.study.corpus.inputs:
        if not read.path.is_file() or file_digest(read.path) != read.sha256:
            raise SemnetError(
                say(
                    "{file} has been moved or changed since it was read. Put it back, or open the "
                    "study again.",
                    file=read.path,
                )
            )
        files[places[read.path]] = read.path
    run["inputs"] = [
        {**read._asdict(), "path": places[read.path]} for read in snapshot.study.corpus.inputs
    ]
    # A study that `build` made names the files of its lists.
    run["options"] |= {name: snapshot.settings.get(name) for name in run["word_lists"]}
    run["word_lists"] = {}
    contents = {
        f"{LIST_FOLDER}/{name}": rows for name, rows in list_files(snapshot.settings).items()
    }
    contents |= {MANIFEST: _json(run, indent=2), HISTORY: _json(history.to_json())}

    file = tempfile.TemporaryFile()  # noqa: SIM115 (the response closes it)
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
        for name, path in files.items():
            archive.write(path, f"{folder.name}/{name}")
        for name, content in contents.items():
            archive.writestr(f"{folder.name}/{name}", content)
    file.seek(0)
    return file


def _input_places(session: Session) -> tuple[list[str], dict[Path, str]]:
    """The sources in the archive, and each file's place there.

    A file keeps its short name, since documents are known by it.
    """
    folder, sources = session.folder.path, session.source.paths
    found = discover(sources, (), None)
    if all(source.is_relative_to(folder) for source in sources):
        inside = [portable(source, folder) for source in sources]
        return inside, {file.path: portable(file.path, folder) for file in found}
    if len(sources) == 1 and sources[0].is_file():
        source = f"{INPUT_FOLDER}/{found[0].name}"
        return [source], {found[0].path: source}
    is_one_folder = len(sources) == 1 and sources[0].is_dir()
    source = f"{INPUT_FOLDER}/{(sources[0] if is_one_folder else folder).name}"
    return [source], {file.path: f"{source}/{file.name}" for file in found}


def _lies_in(path: Path, folder: Path) -> bool:
    return path.resolve().is_relative_to(folder.resolve())


def _json(value: Any, indent: int | None = None) -> bytes:
    return json.dumps(value, ensure_ascii=False, indent=indent).encode(errors="replace")


def _zipped(write: Callable[[Graph, Path], None], graph: Graph, path: Path) -> None:
    (folder := path.with_suffix("")).mkdir()
    write(graph, folder)
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for file in sorted(folder.iterdir()):
            archive.write(file, file.name)


_OF_A_STUDY: dict[str, Callable[[Any, Path], object]] = {
    "network.gexf": lambda shown, path: write_gexf(shown.graph, path),
    "network.graphml": lambda shown, path: write_graphml(shown.graph, path),
    "vosviewer.zip": lambda shown, path: _zipped(write_vosviewer, shown.graph, path),
    "pajek.zip": lambda shown, path: _zipped(write_pajek_files, shown.graph, path),
    "study.xlsx": lambda shown, path: write_workbook(shown.tables, path),
    "report.html": lambda shown, path: path.write_bytes(render_report(report(shown)).encode()),
    "methods.txt": lambda shown, path: path.write_bytes(_methods(shown).encode()),
}


def _methods(shown: Any) -> str:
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
