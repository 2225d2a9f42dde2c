"""Which files semnet wrote: those that it listed, and those that carry its mark."""

import hashlib
import json
import os
import re
import zipfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

from semnet.version import __version__

MANIFEST = "run.json"
LIST_FOLDER = "lists"
"""Where a workbench study has copies of its word lists."""
EDITABLE = "thesaurus_suggested.txt"
"""The one output that users are meant to edit in place."""
EDITED = ".edited"
"""In the name of an edited output that had to make way: nodes.edited.csv."""
LEDGER = ".semnet-tables"
"""Lists the tables that were written into an input folder, since CSV has no room for a mark."""
MATRIX_MARK = "Made by semnet"
FIGURE_MARKS = {
    ".png": rb"tEXtSoftware\0semnet",
    ".svg": rb"<dc:creator>\s*<cc:Agent>\s*<dc:title>semnet",
    ".pdf": rb"/Creator\s*\(semnet",
    ".eps": rb"%%Creator: semnet",
    ".tif": rb"semnet\0",
    ".tiff": rb"semnet\0",
}
_MARKS = {**FIGURE_MARKS, ".mtx": rb"\A%%MatrixMarket.*\n% " + MATRIX_MARK.encode()}
_MAY_HAVE_MARK = (*_MARKS, ".xlsx", ".docx", ".rows.txt", ".columns.txt")
_END_BYTES = 1 << 16


def file_digest(path: str | os.PathLike[str]) -> str:
    """The SHA-256 of a file, in hexadecimal."""
    with Path(path).open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def read_run(folder: Path) -> dict[str, Any]:
    """The folder's run.json, or nothing if it is absent, damaged or another program's."""
    try:
        return parsed_run((folder / MANIFEST).read_bytes()) if (folder / MANIFEST).is_file() else {}
    except OSError:
        return {}


def parsed_run(content: bytes) -> dict[str, Any]:
    try:
        run = json.loads(content)
    except (ValueError, RecursionError):
        return {}
    is_run = isinstance(run, dict) and "format" in run and isinstance(run.get("outputs"), dict)
    return run if is_run else {}


def other_release(run: dict[str, Any]) -> str:
    """The version of semnet that wrote a run, unless it is this one."""
    versions = run.get("versions")
    release = str(versions.get("semnet", "")) if isinstance(versions, dict) else ""
    return "" if release == __version__ else release


def files_by_command(run: dict[str, Any]) -> dict[str, dict[str, str]]:
    """The SHA-256 by name of a run's outputs, and of the earlier ones that it left in place."""
    kept = run["kept"] if isinstance(run.get("kept"), dict) else {}
    files = {command: dict(each) for command, each in kept.items() if isinstance(each, dict)}
    files.setdefault(str(run.get("command")), {}).update(run.get("outputs", {}))
    return files


def written_by(run: dict[str, Any]) -> dict[str, str]:
    return {name: sha for files in files_by_command(run).values() for name, sha in files.items()}


def read_by(run: dict[str, Any], folder: Path) -> set[Path]:
    """The real paths of the inputs and word lists of a run whose folder is `folder`."""
    found = set()
    for key in ("inputs", "word_lists"):
        entries = run.get(key)
        entries = list(entries.values()) if isinstance(entries, dict) else entries
        for entry in entries if isinstance(entries, list) else ():
            if isinstance(entry, dict) and isinstance(entry.get("path"), str):
                path = os.path.abspath(folder / os.path.expanduser(entry["path"]))  # noqa: PTH100, PTH111
                found.add(Path(path).resolve())
    return found


def is_result(path: Path) -> bool:
    """Whether a single file is known to be semnet's output, and so is no input."""
    return result_test(path.parent)(path.name)


def result_test(folder: Path) -> Callable[[str], bool]:
    """`is_result` for the names of many files in one folder."""
    entries = _ledger(folder)

    def test(name: str) -> bool:
        if name.lower().endswith(_MAY_HAVE_MARK) and has_mark(folder / name):
            return True
        return bool(entries) and (folder / name).is_file() and _entry(folder / name) in entries

    return test


def record_result(path: Path) -> None:
    if not is_result(path):
        with (path.parent / LEDGER).open("a", encoding="ascii") as ledger:
            ledger.write(_entry(path) + "\n")


def _ledger(folder: Path) -> list[str]:
    try:
        return (folder / LEDGER).read_text("ascii").split()
    except (OSError, ValueError):
        return []


def _entry(path: Path) -> str:
    """It survives edited cells and another separator, but not another file under that name."""
    with path.open("rb") as file:
        headings = re.findall(rb"\w+", file.readline(_END_BYTES))
    return hashlib.sha256(b" ".join([os.fsencode(path.name), *headings])).hexdigest()


def has_mark(path: Path) -> bool:
    """Whether a figure, Office file or sparse matrix says that semnet was the last to write it."""
    suffix = path.suffix.lower()
    try:
        if suffix in (".xlsx", ".docx"):
            with zipfile.ZipFile(path) as book, book.open("docProps/core.xml") as properties:
                # Excel and Word put their user's name here when they save.
                return b"<cp:lastModifiedBy>semnet<" in properties.read(_END_BYTES)
        if path.name.endswith((".rows.txt", ".columns.txt")):
            stem = path.name.rsplit(".", 2)[0]
            matrices = (path.with_name(stem + ending) for ending in (".mtx", ".MTX"))
            return any(file_digest(path).encode() in _ends(m) for m in matrices if m.is_file())
        if suffix not in _MARKS:
            return False
        content = _ends(path)
    except (OSError, ValueError, KeyError, zipfile.BadZipFile):
        return False
    if suffix == ".svg" and re.search(rb"xmlns:(inkscape|sodipodi)", content):
        return False
    # A PDF that was annotated has a second ending.
    annotated = suffix == ".pdf" and content.count(b"%%EOF") > 1
    return not annotated and bool(re.search(_MARKS[suffix], content))


def _ends(path: Path) -> bytes:
    """The start and the end of a file, where its metadata is."""
    with path.open("rb") as file:
        start = file.read(_END_BYTES)
        file.seek(max(len(start), path.stat().st_size - 16 * _END_BYTES))
        return start + file.read()
