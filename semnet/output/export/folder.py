"""What a run may replace or remove in a study's folder."""

import json
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from semnet.errors import SemnetError
from semnet.messages import commas, say
from semnet.output.export.staging import (
    check_writable,
    edited_name,
    hidden_in,
    input_error,
    is_as_staged,
    is_plain_file,
    move_in,
    names_in,
    taken,
    write_errors_explained,
)
from semnet.ownership import (
    EDITABLE,
    MANIFEST,
    file_digest,
    files_by_command,
    other_release,
    read_by,
    read_run,
    written_by,
)

Run = dict[str, Any]
_NO_EFFECT_ON_RESULTS = {
    *("formats", "force", "quiet", "jobs", "batch_size", "scheduler", "config"),
    *("size_by", "color_by", "width", "greyscale", "wording"),
}


def digests(stage: Path) -> dict[str, str]:
    """The SHA-256 of each file written so far, for the "outputs" of run.json."""
    return {name: file_digest(stage / name) for name in names_in(stage) if name != MANIFEST}


def listed_outputs(folder: Path) -> dict[str, str] | None:
    """The outputs that the folder's run.json lists, or None if semnet wrote no such file."""
    return read_run(folder).get("outputs")


def check_folder(
    folder: Path, names: Iterable[str], *, command: str = "", force: bool = False
) -> None:
    """Refuse, before the work, if `command` could not write files of these names there."""
    with write_errors_explained(folder):
        check_writable(folder)
        earlier = read_run(folder)
        existing = taken(folder, {*names, MANIFEST} - {EDITABLE})
        if not force:
            _refuse_other_command(folder, earlier, command)
            _refuse_other_release(folder, earlier)
            _refuse_foreign(folder, existing - _unchanged(folder, earlier))


@contextmanager
def staged(folder: Path, *, force: bool = False) -> Iterator[Path]:
    """A hidden folder to write a run's files in. On success they replace the earlier run's."""
    with write_errors_explained(folder), hidden_in(folder) as stage:
        yield stage
        earlier, run = read_run(folder), read_run(stage)
        unchanged, read = _unchanged(folder, earlier), read_by(run, folder)
        inputs = {name for name in names_in(folder) if (folder / name).resolve() in read}
        if (folder / EDITABLE).exists() and EDITABLE not in unchanged - inputs:
            (stage / EDITABLE).unlink(missing_ok=True)
            run.get("outputs", {}).pop(EDITABLE, None)

        existing = taken(folder, names_in(stage))
        if lost := sorted(existing & inputs):
            raise input_error(folder / lost[0])
        foreign = {name for name in existing - unchanged if not is_as_staged(folder / name, stage)}
        if not force:
            _refuse_other_command(folder, earlier, run.get("command", ""))
            _refuse_other_release(folder, earlier)
            _refuse_foreign(folder, foreign)
        for name in sorted(foreign & written_by(earlier).keys()):
            shutil.copy2(folder / name, stage / edited_name(folder / name), follow_symlinks=False)

        outdated = _outdated(earlier, run) & unchanged - inputs
        if kept := _kept(earlier, set(names_in(folder)) - existing - outdated - {EDITABLE}):
            run["kept"] = kept
        if "outputs" in run and run != read_run(stage):
            text = json.dumps(run, ensure_ascii=False, indent=2) + "\n"
            (stage / MANIFEST).write_text(text, encoding="utf-8", errors="replace", newline="\n")
        move_in(stage, folder, existing | outdated)


def _unchanged(folder: Path, run: Run) -> set[str]:
    """The run's files that are still as it wrote them."""
    if not run:
        return set()
    listed = written_by(run)
    # Going by what is in the folder, a name in run.json can never point outside it.
    present = (name for name in names_in(folder) if is_plain_file(folder / name))
    return {
        name
        for name in present
        if name == MANIFEST or (name in listed and file_digest(folder / name) == listed[name])
    }


def _outdated(earlier: Run, run: Run) -> set[str]:
    """The same command's earlier files, if it now found something else: they would mislead.

    A run without excerpts keeps none, as it can't tell what they hold.
    """

    def options_of(run: Run) -> dict[str, Any]:
        return run["options"] if isinstance(run.get("options"), dict) else {}

    def study(run: Run) -> list[Any]:
        options = options_of(run)
        method = {name: options[name] for name in options.keys() - _NO_EFFECT_ON_RESULTS}
        return [method, *map(run.get, ("inputs", "word_lists", "summary"))]

    is_same = study(run) == study(earlier) and options_of(run).get("excerpts", True)
    if run.get("command") != earlier.get("command") or is_same:
        return set()
    return set(files_by_command(earlier).get(str(run.get("command")), ()))


def _kept(earlier: Run, staying: set[str]) -> dict[str, dict[str, str]]:
    """The earlier files that stay, for run.json, so that they are still known as results."""
    return {
        command: {name: files[name] for name in names}
        for command, files in files_by_command(earlier).items()
        if (names := sorted(files.keys() & staying))
    }


def _refuse_other_command(folder: Path, earlier: Run, command: str) -> None:
    if command and earlier.get("command", command) != command:
        raise SemnetError(
            say(
                "{folder} holds the results of semnet {earlier}, which {command} would "
                "overwrite. Choose another folder with {--output}, or add {--force:True}.",
                folder=folder,
                earlier=earlier["command"],
                command=command,
            )
        )


def _refuse_other_release(folder: Path, earlier: Run) -> None:
    if release := other_release(earlier):
        raise SemnetError(
            say(
                "{folder} holds a study of semnet {release}, whose numbers this release may not "
                "give again. Nothing was overwritten: choose another folder with {--output}, or "
                "add {--force:True} to replace it.",
                folder=folder,
                release=release,
            )
        )


def _refuse_foreign(folder: Path, names: set[str]) -> None:
    if names:
        raise SemnetError(
            say(
                "{folder} holds {files}, which semnet did not write, or which changed "
                "since, as far as a {manifest} there tells. Nothing was overwritten: "
                "choose another folder with {--output}, move what is in the way, or add "
                "{--force:True} to replace it.",
                folder=folder,
                files=commas(sorted(names)),
                manifest=MANIFEST,
            )
        )
