"""A whole study as one ZIP file: its results, word lists and input, wherever that lies."""

import json
import tempfile
import zipfile
from collections.abc import Mapping
from pathlib import Path
from typing import IO, Any

from semnet.errors import SemnetError
from semnet.folder.keeping import INPUT_FOLDER, lies_in
from semnet.folder.lists import list_files
from semnet.messages import say
from semnet.output.run_file import portable
from semnet.ownership import LIST_FOLDER, MANIFEST, file_digest, read_run
from semnet.readers.files.discovery import discover
from semnet.results.network import Network


def archive(
    network: Network, folder: Path, settings: Mapping[str, Any], further: Mapping[str, bytes]
) -> IO[bytes]:
    """Of the folder in which it was saved. `settings` has its word lists as rows."""
    run = read_run(folder)
    files = {name: folder / name for name in run["outputs"] if (folder / name).is_file()}
    files = {name: path for name, path in files.items() if lies_in(path, folder)}
    run["sources"], places = _input_places(network.study.sources, folder)
    for read in network.study.inputs:
        if not read.path.is_file() or file_digest(read.path) != read.sha256:
            raise SemnetError(
                say(
                    "{file} has been moved or changed since it was read. Put it back, or open the "
                    "study again.",
                    file=read.path,
                )
            )
        files[places[read.path]] = read.path
    run["inputs"] = [{**read._asdict(), "path": places[read.path]} for read in network.study.inputs]
    # A study that `build` made names the files of its lists.
    run["options"] |= {name: settings.get(name) for name in run["word_lists"]}
    run["word_lists"] = {}
    contents = {f"{LIST_FOLDER}/{name}": rows for name, rows in list_files(settings).items()}
    contents |= {
        MANIFEST: json.dumps(run, ensure_ascii=False, indent=2).encode(errors="replace"),
        **further,
    }

    file = tempfile.TemporaryFile()  # noqa: SIM115 (the caller closes it)
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as packed:
        for name, path in files.items():
            packed.write(path, f"{folder.name}/{name}")
        for name, content in contents.items():
            packed.writestr(f"{folder.name}/{name}", content)
    file.seek(0)
    return file


def _input_places(sources: list[Path], folder: Path) -> tuple[list[str], dict[Path, str]]:
    """The sources in the archive, and each file's place there.

    A file keeps its short name, since documents are known by it.
    """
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
