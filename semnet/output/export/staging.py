"""All-or-nothing saving: files are written in a hidden folder, and then moved into place.

A run keeps four hidden things beside the target: its new files in .semnet-ID, the earlier ones in
.semnet-ID-earlier, a lock that shows it to be alive, and a plan of the swap. Until the plan is
deleted the swap can be undone, by the run itself or, if that is killed, by the next.

`replacing` saves a single file in this way, and `folder.staged` a whole study.
"""

import filecmp
import json
import os
import re
import secrets
import shutil
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager, suppress
from fnmatch import fnmatch
from itertools import count
from pathlib import Path
from typing import Any

from filelock import FileLock

from semnet.errors import SemnetError
from semnet.messages import say
from semnet.output.export.tables import label_paths
from semnet.ownership import (
    EDITED,
    FIGURE_MARKS,
    MANIFEST,
    file_digest,
    has_mark,
    is_result,
    read_run,
    record_result,
    written_by,
)

Inputs = Collection[str | os.PathLike[str]]

_ASIDE, _PLAN, _LOCK = "-earlier", ".plan", ".lock"
_HIDDEN = re.compile(r"(\.semnet-[0-9a-f]{8})(?:-earlier|\.plan|\.lock)?")


def check_file(path: Path, *, force: bool = False, inputs: Inputs = ()) -> None:
    """Refuse what is known before the work. Whether a table differs is known only after it.

    `inputs` are the files, folders, patterns and word lists that the command reads.
    """
    with write_errors_explained(path):
        check_writable(path.parent)
        for target in (path, *(label_paths(path) if path.suffix.lower() == ".mtx" else ())):
            named = (given for given in _paths(inputs) if given.exists() and target.exists())
            if taken(target.parent, [target.name]) and any(map(target.samefile, named)):
                raise input_error(target)
        if path.suffix.lower() in FIGURE_MARKS and not (force or _may_replace(path)):
            raise _exists_error(path)


@contextmanager
def replacing(path: Path, *, force: bool = False, inputs: Inputs = ()) -> Iterator[Path]:
    """A temporary path of the same name, which takes the place of `path` on success."""
    check_file(path, force=force, inputs=inputs)
    folder = path.parent
    with write_errors_explained(path), hidden_in(folder) as stage:
        yield stage / path.name
        for name in sorted(taken(folder, names_in(stage))):
            if is_as_staged(folder / name, stage):
                (stage / name).unlink()
            elif not _may_replace(folder / name):
                if _is_among(path, inputs) and not is_result(folder / name):
                    raise SemnetError(
                        say(
                            "{path} lies among the inputs, and may be one: semnet has no record of "
                            "writing it. Choose another name, or delete that file yourself.",
                            path=folder / name,
                        )
                    )
                if not force:
                    raise _exists_error(folder / name)
        if names_in(stage) == [path.name]:
            (stage / path.name).replace(path)
        else:
            move_in(stage, folder, taken(folder, names_in(stage)))
        if _is_among(path, inputs):
            record_result(path)


def _may_replace(path: Path) -> bool:
    """Whether nothing is lost with it: it is absent, empty, or a figure as semnet drew it."""
    if not is_plain_file(path):
        return not os.path.lexists(path)
    return not path.stat().st_size or (path.suffix.lower() in FIGURE_MARKS and has_mark(path))


def _paths(inputs: Inputs) -> list[Path]:
    return [Path(given).expanduser() for given in inputs]


def _is_among(path: Path, inputs: Inputs) -> bool:
    real = path.resolve()
    places = map(Path.resolve, _paths(inputs))
    return any(real.is_relative_to(place) or fnmatch(str(real), str(place)) for place in places)


def _exists_error(path: Path) -> SemnetError:
    return SemnetError(
        say(
            "{path} exists and differs from what would be written, so it was left as "
            "it is. Choose another name, or add {--force:True} to replace it.",
            path=path,
        )
    )


def names_in(folder: Path) -> list[str]:
    return sorted(path.name for path in folder.iterdir())


def is_plain_file(path: Path) -> bool:
    return path.is_file() and not path.is_symlink()


def taken(folder: Path, names: Iterable[str]) -> set[str]:
    """The names that are taken. Not even --force replaces a folder."""
    present = {name for name in names if os.path.lexists(folder / name)}
    for name in sorted(present):
        if (folder / name).is_dir():
            raise SemnetError(
                say("{path} is a folder, not a file. Choose another name.", path=folder / name)
            )
    return present


def is_as_staged(path: Path, stage: Path) -> bool:
    return is_plain_file(path) and filecmp.cmp(path, stage / path.name, shallow=False)


def input_error(path: Path) -> SemnetError:
    return SemnetError(
        say(
            "{path} is also an input, and would be lost. Choose another name or "
            "folder with {--output}.",
            path=path,
        )
    )


def edited_name(path: Path) -> str:
    """A free name under which to keep a result that the user has edited."""
    names = (f"{path.stem}{EDITED}{n if n > 1 else ''}{path.suffix}" for n in count(1))
    return next(name for name in names if not os.path.lexists(path.with_name(name)))


def move_in(stage: Path, folder: Path, earlier: Collection[str]) -> None:
    """Set the earlier files aside and move the new ones in. `stage` is from `hidden_in`."""
    names = sorted(names_in(stage), key=lambda name: name == MANIFEST)
    aside, plan = _beside(stage, _ASIDE), _beside(stage, _PLAN)
    new = {name: file_digest(stage / name) for name in names if is_plain_file(stage / name)}
    plan.write_text(json.dumps({"new": new, "earlier": sorted(earlier)}), encoding="ascii")
    aside.mkdir()
    for name in sorted(earlier):
        (folder / name).replace(aside / name)
    for name in names:
        (stage / name).replace(folder / name)
    plan.unlink()


@contextmanager
def hidden_in(folder: Path) -> Iterator[Path]:
    """A temporary folder on the same disk. Folders made for it go again if they stay empty."""
    restore(folder)
    missing = [path for path in (folder, *folder.parents) if not path.exists()]
    # Files from tempfile's private folders would keep their private permissions on Windows.
    stage = folder / f".semnet-{secrets.token_hex(4)}"
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with _locked(stage):
            stage.mkdir()
            yield stage
    finally:
        for path in missing:
            with suppress(OSError):
                path.rmdir()


def restore(folder: Path) -> None:
    """Undo what killed runs left half done in a folder. Those still at work are left alone."""
    found = (_HIDDEN.fullmatch(path.name) for path in folder.glob(".semnet-*"))
    for name in sorted({match[1] for match in found if match}):
        with write_errors_explained(folder), suppress(TimeoutError), _locked(folder / name):
            pass


def _beside(stage: Path, ending: str) -> Path:
    return stage.with_name(stage.name + ending)


@contextmanager
def _locked(stage: Path) -> Iterator[None]:
    """Lock a hidden folder, and remove it afterwards. The lock ends with its process."""
    lock = FileLock(_beside(stage, _LOCK), timeout=0)
    lock.acquire()
    try:
        yield
    finally:
        try:
            # If this fails, all stays for the next run to try again.
            _undo_swap(stage)
            shutil.rmtree(_beside(stage, _ASIDE), ignore_errors=True)
            shutil.rmtree(stage, ignore_errors=True)
        finally:
            lock.release()
            with suppress(OSError):
                _beside(stage, _LOCK).unlink()


def _undo_swap(stage: Path) -> None:
    """Undo an unfinished `move_in`. This may be cut short too, so it goes by where files are."""
    folder, aside = stage.parent, _beside(stage, _ASIDE)
    if aside.is_dir() and not aside.is_symlink() and (plan := _unfinished_plan(stage)):
        waiting = names_in(aside)
        for name in plan["new"].keys() & names_in(folder):
            may_be_new = name in waiting or name not in plan["earlier"]
            path = folder / name
            if may_be_new and is_plain_file(path) and file_digest(path) == plan["new"][name]:
                path.unlink()
        for name in sorted(waiting, key=lambda name: name == MANIFEST):
            if os.path.lexists(folder / name):
                (folder / name).rename(folder / edited_name(folder / name))
            (aside / name).replace(folder / name)
    _beside(stage, _PLAN).unlink(missing_ok=True)


def _unfinished_plan(stage: Path) -> dict[str, Any] | None:
    """The plan of a swap that was begun and not ended."""
    with suppress(FileNotFoundError, ValueError):
        return dict(json.loads(_beside(stage, _PLAN).read_bytes()))
    # Version 0.2 wrote no plan. The files that it set aside are the only copy, so put them back.
    earlier = read_run(_beside(stage, _ASIDE))
    if earlier and not (stage.parent / MANIFEST).exists():
        return {"new": read_run(stage).get("outputs", {}), "earlier": written_by(earlier)}
    return None


def check_writable(folder: Path) -> None:
    nearest = next((path for path in (folder, *folder.parents) if os.path.lexists(path)), folder)
    if os.path.lexists(nearest) and not nearest.is_dir():
        raise SemnetError(
            say("{path} is a file, where a folder is needed. Choose another name.", path=nearest)
        )
    # On Windows and on network drives, the permissions do not tell whether one can write.
    with hidden_in(folder):
        pass


@contextmanager
def write_errors_explained(target: Path) -> Iterator[None]:
    """Turn a failure to write into an error for the user."""
    try:
        yield
    except OSError as error:
        name = Path(str(error.filename or target)).name
        file = "" if name == target.name or name.startswith(".semnet-") else f" ({name})"
        raise SemnetError(
            say(
                "Can't write {place}: {cause}. If a file there is open in Excel or another "
                "program, close it; otherwise choose another place.",
                place=f"{target}{file}",
                cause=str(error.strerror or error),
            )
        ) from error
