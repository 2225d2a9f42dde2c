"""From files, folders, globs, archives and "-" to a sorted list of files with short names."""

import atexit
import glob
import os
import re
import shutil
import sys
import tempfile
import zipfile
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path, PurePosixPath
from typing import Any, NamedTuple

from semnet.errors import SemnetError
from semnet.messages import commas, say
from semnet.ownership import (
    EDITABLE,
    EDITED,
    LIST_FOLDER,
    MANIFEST,
    parsed_run,
    read_by,
    read_run,
    result_test,
    written_by,
)
from semnet.readers.files.blobs import Blob, UnusableFile, check_unpacked, temporary_space
from semnet.readers.files.decoding import encoding_of

# Paths stay strings until the end, since pathlib would take longer than reading small files does.
# ruff: noqa: PTH100, PTH110, PTH111, PTH112, PTH113, PTH118, PTH207

STDIN = Path("-")
_SYSTEM_FILES = {"thumbs.db", "desktop.ini", "__macosx", "__pycache__"}
_EDITED = re.compile(rf"{re.escape(EDITED)}\d*(?=\.)")
_STUDY_TABLES = ("nodes.csv", "edges.csv", "communities.csv")

MAX_MEMBERS = 200_000
_UTF8_NAME = 0x800
_LARGEST_RUN = 20_000_000
# A zip file with one of these members is an Office, OpenDocument or EPUB document.
_DOCUMENT_MEMBERS = {
    "[Content_Types].xml",
    "mimetype",
    "META-INF/manifest.xml",
    "META-INF/container.xml",
}


class Found(NamedTuple):
    file: str
    name: str
    # The user named this very file, so it is an error if it can't be used.
    is_named: bool
    is_stream: bool = False

    @property
    def path(self) -> Path:
        return Path(self.file)


def is_hidden(name: str) -> bool:
    return name.startswith((".", "~$")) or name.lower() in _SYSTEM_FILES


def discover(
    inputs: Sequence[str | os.PathLike[str]],
    ignored: Iterable[str | os.PathLike[str]],
    output: Path | None,
) -> list[Found]:
    """The files to read. In a folder, results and the `ignored` files (word lists) are none."""
    named: dict[str, bool] = {}
    roots: set[Path] = set()
    streams: set[Path] = set()
    results = _Results(ignored, output)
    for given in (os.fspath(each) for each in inputs):
        path = Path(os.path.abspath(os.path.expanduser(given)))
        # os.path's tests, unlike Path's, take a name that is too long to be no file.
        if given == "-":
            streams.add(STDIN)
        elif os.path.isfile(path):
            roots.add(path.parent)
            named[str(path)] = True
        elif os.path.exists(path) and not path.is_dir():
            streams.add(path)
        else:
            is_folder = bool(given) and os.path.isdir(path)
            root, files = (path, list(_walk(path))) if is_folder else _matches(given, path)
            if not files and not (is_folder and len(inputs) > 1):
                cause = (
                    "The folder {name} is empty (hidden files don't count). Check the name."
                    if is_folder
                    else "No file matches {name} (hidden files don't count). Check the name."
                )
                raise SemnetError(say(cause, name=given))
            if files := results.others(files, root):
                roots.add(root)
                named = dict.fromkeys(files, False) | named
    # A shell's * names the results of the last run too. Named alone, they are meant.
    named = {
        path: is_named for path, is_named in named.items() if not (is_named and path in results)
    } or named
    if not named and not streams:
        raise SemnetError(
            say(
                "There is nothing to read in {inputs}: semnet's own results and word lists "
                "don't count. Name the texts or exports.",
                inputs=commas(map(str, inputs)),
            )
        )

    unique: dict[str, str] = {}
    for file in sorted(sorted(named), key=named.__getitem__, reverse=True):
        unique.setdefault(results.real(file), file)
    names = _short_names(list(unique.values()), roots)
    found = [Found(path, name, named[path]) for path, name in names.items()]
    for stream in streams:
        spool = _spool(sys.stdin if stream == STDIN else stream)
        found.append(Found(str(spool), "stdin" if stream == STDIN else stream.name, True, True))
    return sorted(found, key=lambda file: file.name)


def _walk(folder: Path) -> Iterator[str]:
    seen = set()
    for parent, folders, files in os.walk(folder, followlinks=True, onerror=_refuse_folder):
        seen.add(Path(parent).resolve())
        folders[:] = [
            name
            for name in sorted(folders)
            if not is_hidden(name) and Path(parent, name).resolve() not in seen
        ]
        start = os.path.join(parent, "")
        yield from (start + name for name in files if not is_hidden(name))


def _refuse_folder(error: OSError) -> None:
    raise SemnetError(
        say("Can't list the folder {name}: {error}.", name=error.filename, error=error.strerror)
    )


def _matches(given: str, pattern: Path) -> tuple[Path, list[str]]:
    """The folder where a glob starts, and its files."""
    is_text = "\n" in given or (len(given.split()) > 2 and not Path(given).suffix[1:].isalnum())
    is_text = is_text or len(given) > 1000 or any(mark in given for mark in "。，！？\0")
    files: list[str] = []
    if len(given) <= 1000 and "\0" not in given and any(mark in given for mark in "*?["):
        root = next(p for p in pattern.parents if os.path.isdir(p))
        for match in glob.glob(str(pattern.relative_to(root)), root_dir=root, recursive=True):
            path = root / match
            if not is_hidden(path.name):
                files += _walk(path) if path.is_dir() else [str(path)]
        if files or not is_text:
            return root, files
    if is_text:
        raise SemnetError(
            say(
                "There is no file named {name}. If that is the text itself, pass it in a list "
                "as [text], or on standard input with -.",
                name=repr(given[:40]) + "..." * (len(given) > 40),
            )
        )
    raise SemnetError(
        say("There is no file or folder {name}. Check the name and the spelling.", name=repr(given))
    )


class _Results:
    """Results and word lists, which lie among the inputs without being any."""

    def __init__(self, ignored: Iterable[str | os.PathLike[str]], output: Path | None) -> None:
        self.output = Path(output).resolve() if output else None
        self.study_in = cache(_study_in)
        self.regular: dict[str, str] = {}
        """The real path of each file that its folder's listing has shown to be no link or pipe."""
        self.ignored = {self.real(os.path.expanduser(path)) for path in ignored}

    def real(self, file: str) -> str:
        """With all links followed."""
        return self.regular.get(file) or os.path.realpath(file)

    def __contains__(self, file: str) -> bool:
        folder, name = os.path.split(real := self.real(file))
        return real in self.ignored or _is_own(name, self.study_in(Path(folder))[0])

    def others(self, files: Iterable[str], root: Path) -> list[str]:
        """Those files of a folder or glob that are input."""
        real_root, unread = root.resolve(), {*self.ignored, str(self.output)}

        @cache
        def is_set_apart(path: Path) -> bool:
            if real_root.is_relative_to(path) or path == path.parent:
                return False
            return path == self.output or self.study_in(path)[1] or is_set_apart(path.parent)

        @cache
        def is_listed(folder: str) -> bool:
            if is_set_apart(real := Path(folder).resolve()):
                return False
            start = os.path.join(real, "")
            with suppress(OSError), os.scandir(folder) as entries:
                regular = (entry for entry in entries if entry.is_file(follow_symlinks=False))
                self.regular.update((entry.path, start + entry.name) for entry in regular)
            return True

        @cache
        def results_in(folder: str) -> tuple[set[str], Callable[[str], bool]]:
            return self.study_in(Path(folder))[0], result_test(Path(folder))

        def is_input(file: str) -> bool:
            if not is_listed(file.rpartition(os.sep)[0] + os.sep):
                return False
            folder, separator, name = (real := self.real(file)).rpartition(os.sep)
            own, is_result = results_in(folder + separator)
            # A pipe or socket would never end. A broken link is kept, to be named as skipped.
            is_readable = file in self.regular or os.path.isfile(file) or not os.path.exists(file)
            return is_readable and not (real in unread or _is_own(name, own) or is_result(name))

        return list(filter(is_input, files))


def _is_own(name: str, results: set[str]) -> bool:
    name = _EDITED.sub("", name) if EDITED in name else name
    return name == EDITABLE or name in results


def _study_in(folder: Path) -> tuple[set[str], bool]:
    """The names of the results in a folder, and whether it is there for results alone."""
    if run := read_run(folder):
        holds_inputs = any(
            path.is_relative_to(folder) for path in read_by({"inputs": run.get("inputs")}, folder)
        )
        return {MANIFEST, *written_by(run)}, not holds_inputs
    # A study whose run.json was deleted or damaged.
    return set(), all(os.path.isfile(folder / name) for name in _STUDY_TABLES)


def _short_names(files: list[str], roots: set[Path]) -> dict[str, str]:
    """Names from the folder that the inputs share, which never spell out the home folder."""
    if not files:
        return {}
    home = Path(os.path.expanduser("~"))
    if len({root.anchor for root in roots}) == 1:
        shared = Path(os.path.commonpath(list(roots)))
        if shared not in (Path(shared.anchor), *home.parents):
            start = len(os.path.join(shared, ""))
            return {file: _printable(file[start:].replace(os.sep, "/")) for file in files}
    names: dict[str, str] = {}
    taken: Counter[str] = Counter()
    for file in sorted(map(Path, files)):
        root = next(parent for parent in file.parents if parent in roots)
        base = home if root == home or (root in home.parents and home in file.parents) else None
        name = _printable(file.relative_to(base or root.parent).as_posix())
        taken[name] += 1
        names[str(file)] = name if taken[name] == 1 else f"{name} ({taken[name]})"
    return names


def _printable(name: str) -> str:
    # A name that isn't valid in the file system's encoding couldn't be written to a table.
    return name.encode(errors="backslashreplace").decode()


@cache
def _spool(stream: Any) -> Path:
    """A copy of standard input or a pipe, which can be read only once."""
    if stream is None or (stream is sys.stdin and stream.isatty()):
        raise SemnetError(
            say("Nothing was piped to standard input (-). Pipe text in, or name a file.")
        )
    with (
        temporary_space(say("the piped input")),
        tempfile.NamedTemporaryFile(prefix="semnet-", delete=False) as copy,
    ):
        atexit.register(Path(copy.name).unlink, missing_ok=True)
        if isinstance(stream, Path):
            with stream.open("rb") as pipe:
                shutil.copyfileobj(pipe, copy)
        elif hasattr(stream, "buffer"):
            shutil.copyfileobj(stream.buffer, copy)
        else:
            copy.write(stream.read().encode())
    return Path(copy.name)


def zip_directory(blob: Blob) -> list[zipfile.ZipInfo]:
    entries = blob.as_zip().infolist()
    check_unpacked(sum(entry.file_size for entry in entries), blob.size_on_disk)
    if len(entries) > MAX_MEMBERS:
        raise UnusableFile(say("it holds over {count:,} files; unpack it first", count=MAX_MEMBERS))
    return entries


def members(blob: Blob, name: str) -> list[tuple[Blob, str]] | None:
    """What an archive holds, by name; None for any other file, a zipped document too."""
    magic = blob.head(4)
    if magic.startswith(b"\x1f\x8b"):
        return [(blob.inside(None), name)]
    if magic not in (b"PK\x03\x04", b"PK\x05\x06"):
        return None
    entries = zip_directory(blob)
    if _DOCUMENT_MEMBERS & {entry.filename for entry in entries}:
        return None
    files = {
        path: number
        for number, path in enumerate(_member_names(entries))
        if not entries[number].is_dir() and not _is_hidden_member(path)
    }
    for run, number in [it for it in files.items() if PurePosixPath(it[0]).name == MANIFEST]:
        folder = run.removesuffix(MANIFEST)
        if results := written_by(parsed_run(blob.inside(number).head(_LARGEST_RUN))):
            own = {folder + name for name in (MANIFEST, *results)}
            own.update(path for path in files if path.startswith(f"{folder}{LIST_FOLDER}/"))
            files = {path: number for path, number in files.items() if path not in own}
    if not files:
        raise UnusableFile(say("the archive holds no input"))
    return [(blob.inside(files[path]), f"{name}/{path}") for path in sorted(files)]


def _is_hidden_member(path: str) -> bool:
    # Members are never written to disk, so one that is named "../a.txt" is read like any other.
    return any(is_hidden(part) for part in PurePosixPath(path).parts if part != "..")


def _member_names(entries: list[zipfile.ZipInfo]) -> list[str]:
    # Windows writes names in its own code page, and zipfile takes them all for cp437.
    raw = {e: e.filename.encode("cp437") for e in entries if not e.flag_bits & _UTF8_NAME}
    encoding = encoding_of(b"\n".join(raw.values()))
    names = (raw[e].decode(encoding, "replace") if e in raw else e.filename for e in entries)
    return [name.replace("\\", "/").lstrip("/") for name in names]
