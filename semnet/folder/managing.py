"""The files that are copied into a study's folder, and removing a study without harm to others."""

import hashlib
import json
import os
import shutil
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from filelock import FileLock

from semnet.errors import SemnetError
from semnet.folder.keeping import INPUT_FOLDER, StudyFolder, free_name, lies_in
from semnet.folder.lists import list_files
from semnet.messages import commas, say
from semnet.output.export.staging import check_writable, is_plain_file, write_errors_explained
from semnet.ownership import LIST_FOLDER, MANIFEST, file_digest, read_by, read_run, written_by
from semnet.progress import report
from semnet.readers.files.blobs import BLOCK
from semnet.readers.files.discovery import Found, discover
from semnet.results.network import Network

PROVENANCE = ".provenance.json"
"""The SHA-256 of each file that was copied into the folder, and the study that it continues."""
_UNFINISHED = ".unfinished.lock"
_WITHDRAWN = ".withdrawn"


@contextmanager
def new_folder(folder: Path) -> Iterator[Path]:
    """For filling a folder that is empty or missing, and is so again if the block fails."""
    if folder.is_dir() and any(folder.iterdir()):
        raise SemnetError(
            say("{folder} holds other files. Choose a new or empty folder.", folder=folder)
        )
    missing = [path for path in (folder, *folder.parents) if not path.exists()]
    with write_errors_explained(folder):
        check_writable(folder)
        try:
            folder.mkdir(parents=True, exist_ok=True)
            with FileLock(folder / _UNFINISHED):
                _store(folder, {})
                yield folder
            (folder / _UNFINISHED).unlink(missing_ok=True)
        except BaseException:
            shutil.rmtree(folder, ignore_errors=True)
            if not missing:
                folder.mkdir(exist_ok=True)
            _remove_if_empty(missing)
            raise


def clear_unfinished(folder: Path) -> None:
    """Remove what a killed program left of a `new_folder`. One that is still at work stays."""
    if (folder / _UNFINISHED).is_file() and not read_run(folder):
        with suppress(OSError):
            with FileLock(folder / _UNFINISHED, timeout=0):
                shutil.rmtree(folder / INPUT_FOLDER, ignore_errors=True)
            for name in (PROVENANCE, _UNFINISHED):
                (folder / name).unlink(missing_ok=True)
            folder.rmdir()


def provenance(folder: Path) -> dict[str, Any]:
    """Empty unless `new_folder` made the folder, or files were copied into it."""
    with suppress(OSError, ValueError, RecursionError, LookupError, TypeError):
        stored = json.loads(StudyFolder(folder).read_file(PROVENANCE))
        return {"copies": dict(stored["copies"]), "continues": str(stored["continues"])}
    return {}


def _store(folder: Path, changes: Mapping[str, Any]) -> None:
    stored = {"copies": {}, "continues": "", **provenance(folder), **changes}
    StudyFolder(folder).write_file(PROVENANCE, json.dumps(stored).encode())


def mark_continuation(folder: Path, digest: str) -> None:
    """It goes on from the stored study that has this `digest`."""
    _store(folder, {"continues": digest})


def copy_into(folder: Path, files: Mapping[Path, Path]) -> None:
    """`files` has the original of each new file of the folder."""
    done, total, copies = 0, sum(path.stat().st_size for path in files.values()), {}
    for target, original in files.items():
        target.parent.mkdir(parents=True, exist_ok=True)
        digest = hashlib.sha256()
        with original.open("rb") as source, target.open("xb") as copy:
            while block := source.read(BLOCK):
                copy.write(block)
                digest.update(block)
                report("Copying bytes", done := done + len(block), total)
        copies[target.relative_to(folder).as_posix()] = digest.hexdigest()
    _store(folder, {"copies": provenance(folder).get("copies", {}) | copies})


def files_under(path: Path, target: Path) -> dict[Path, Path]:
    """For `copy_into`: a file, or all that a folder holds, at another place."""
    files = filter(Path.is_file, [path, *sorted(path.rglob("*"))])
    own = (PROVENANCE, _UNFINISHED)
    return {target / file.relative_to(path): file for file in files if file.name not in own}


@contextmanager
def adding_input(
    folder: Path, network: Network, added: Path
) -> Iterator[tuple[list[Path], tuple[str, ...]]]:
    """The study's sources with copies of what `added` holds, and the short names of the copies.
    They go if the block fails.

    Documents are known by their files' short names, and those must stay. So input from elsewhere
    is copied too, and all of it lies in one folder.
    """
    sources, read = network.study.sources, network.study.inputs
    known, own = {file.sha256 for file in read}, folder / INPUT_FOLDER
    present, paths = discover(sources, (), None), {file.path for file in read}
    roots = set(map(_root, present))
    is_inside = len(roots) == 1 and all(root.is_relative_to(own) for root in roots)
    root = roots.pop() if is_inside else free_name(own)
    files = {} if is_inside else {root / one.name: one.path for one in present if one.path in paths}
    new = files_under(added, root)
    if not new:
        raise SemnetError(say("The files are no longer here. Add them again."))
    names = []
    for target, file in new.items():
        if file_digest(file) not in known:
            while target in files or os.path.lexists(target):
                target = target.with_name(f"_{target.name}")
            files[target] = file
            names.append(target.relative_to(root).as_posix())
    if not names:
        listed = commas(sorted(file.name for file in new.values())[:5])
        raise SemnetError(say("The study has these files already: {files}.", files=listed))
    entries = {root / target.relative_to(root).parts[0] for target in files}
    staying = [*sources] if is_inside else []
    further = [one for one in entries if not any(map(one.is_relative_to, staying))]
    before = provenance(folder)
    try:
        with write_errors_explained(folder):
            copy_into(folder, files)
        yield sorted([*staying, *further]), tuple(names)
    except BaseException:
        with suppress(OSError, SemnetError):
            _remove(folder, files)
            if before:
                _store(folder, before)
            else:
                (folder / PROVENANCE).unlink(missing_ok=True)
        raise


def withdrawn_input(folder: Path, key: int) -> Path:
    """Where `withdrawing_input` keeps the files, for `adding_input` to bring them back."""
    held = folder / _WITHDRAWN / str(key)
    if links := [path for path in (held, *held.rglob("*")) if not lies_in(path, folder)]:
        raise SemnetError(say("{folder} is a link to another place. Remove it.", folder=links[0]))
    return held


@contextmanager
def withdrawing_input(
    folder: Path, network: Network, names: Collection[str], key: int
) -> Iterator[list[Path]]:
    """The study's sources without the copies of these short names, unless the block fails."""
    sources, copies = network.study.sources, provenance(folder).get("copies", {})
    digests, wanted = {folder / name: digest for name, digest in copies.items()}, set(names)
    present, held = discover(sources, (), None), withdrawn_input(folder, key)
    going = {
        one.path: held / one.name
        for one in present
        if one.name in wanted and one.path in digests and lies_in(one.path, folder)
    }
    others = {part for one in present if one.path not in going for part in _with_parents(one.path)}
    if not (going and others):
        yield sources
        return
    staying = [source for source in sources if source in others]
    if len(staying) == 1 and staying[0].is_dir():  # Its own name may be part of its files' names.
        staying = [_root(present[0])]
    # A whole source goes only once run.json no longer names it.
    early = {old: new for old, new in going.items() if _with_parents(old) & {*staying}}
    with write_errors_explained(folder):
        kept = {new.relative_to(folder).as_posix(): digests[old] for old, new in going.items()}
        _store(folder, {"copies": copies | kept})
    try:
        _move(folder, early)
        yield staying
    except BaseException:
        _move(folder, {new: old for old, new in early.items() if not old.exists()})
        raise
    with suppress(SemnetError):  # They are no longer read.
        _move(folder, {old: new for old, new in going.items() if old not in early})


def discard_withdrawn(folder: Path) -> None:
    """Delete those of the withdrawn copies that nobody has changed."""
    if (folder / _WITHDRAWN).is_dir():
        copies, files = provenance(folder).get("copies", {}), _files_in(folder / _WITHDRAWN)
        with suppress(OSError):
            _remove(folder, [path for path in files if _has_digest(path, folder, copies)])


def remove_study(
    folder: Path, settings: Mapping[str, Any], further: Sequence[str], others: Sequence[Path]
) -> list[Path]:
    """Delete what semnet wrote or copied there and nobody has changed. Returns the other files.

    `settings` has its word lists, and `further` names files of the caller's own. What one of the
    `others` studies reads stays too.
    """
    run, copies = read_run(folder), provenance(folder).get("copies", {})
    written = written_by(run) | {
        f"{LIST_FOLDER}/{name}": hashlib.sha256(content).hexdigest()
        for name, content in list_files(settings).items()
    }
    needed = {path for other in others for path in read_by(read_run(other), other)}
    own_input = read_by(run, folder)

    def is_ours(path: Path) -> bool:
        if (real := path.resolve()) in needed:
            return False
        is_result = real not in own_input and _has_digest(path, folder, written)
        return is_result or _has_digest(path, folder, copies)

    with write_errors_explained(folder):
        last = [folder / name for name in (*further, PROVENANCE, _UNFINISHED, MANIFEST)]
        files = _files_in(folder)
        ours = [path for path in files if path not in last and is_ours(path)]
        # Until run.json goes it is a study, which can be removed again after a failure.
        _remove(folder, [*ours, *last])
    _remove_if_empty([folder / LIST_FOLDER, folder])
    return sorted({*files} - {*ours, *last})


def _root(file: Found) -> Path:
    """The folder from which its short name leads to it."""
    return file.path.parents[file.name.count("/")]


def _files_in(folder: Path) -> list[Path]:
    return [Path(at, name) for at, _, names in os.walk(folder) for name in sorted(names)]


def _with_parents(path: Path) -> set[Path]:
    return {path, *path.parents}


def _has_digest(path: Path, folder: Path, digests: Mapping[str, str]) -> bool:
    """Whether it is as `digests` lists it, by its name in the folder."""
    digest = digests.get(path.relative_to(folder).as_posix())
    is_listed = digest is not None and is_plain_file(path) and lies_in(path, folder)
    return is_listed and file_digest(path) == digest


def _move(folder: Path, targets: Mapping[Path, Path]) -> None:
    with write_errors_explained(folder):
        for path, target in targets.items():
            target.parent.mkdir(parents=True, exist_ok=True)
            path.replace(target)
        _remove(folder, targets)


def _remove(folder: Path, files: Collection[Path]) -> None:
    """With the folders inside this one that they leave empty."""
    for path in files:
        path.unlink(missing_ok=True)
    parents = {parent for path in files for parent in path.parents if folder in parent.parents}
    _remove_if_empty(sorted(parents, reverse=True))


def _remove_if_empty(folders: Sequence[Path]) -> None:
    for folder in folders:
        with suppress(OSError):
            folder.rmdir()
