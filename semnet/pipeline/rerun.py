"""Repeat a study from its run.json, and say what is not as it was."""

import glob
import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import Any

import semnet
from semnet.errors import SemnetError
from semnet.layout.picture import Picture
from semnet.meaning.models import model_folder
from semnet.messages import commas, option, say
from semnet.options.commands import LISTS, is_file_name
from semnet.output.export.staging import restore
from semnet.output.run_file import load_run
from semnet.ownership import MANIFEST


@dataclass(frozen=True)
class Rerun:
    result: Any
    """What `build`, `compare` or `sweep` returned."""
    tables: list[str]
    """The tables that were compared, or all the files of a study that has none."""
    differing: list[str]
    changes: list[str]
    """The inputs, word lists and versions that have changed."""

    @property
    def identical(self) -> bool:
        return not self.differing

    def summary(self) -> str:
        if self.identical:
            verdict = "The tables are identical to the first run's: {tables}."
        else:
            verdict = "These tables differ from the first run's: {tables}."
        changes = self.changes or [say("The inputs, word lists and versions are the same.")]
        return "\n".join([say(verdict, tables=commas(self.differing or self.tables)), *changes])


def rerun(
    run: str | os.PathLike[str],
    output: str | os.PathLike[str],
    *,
    inputs: Sequence[str | os.PathLike[str]] = (),
    jobs: int | None = None,
    scheduler: str | None = None,
    force: bool = False,
    quiet: bool = False,
) -> Rerun:
    """Repeat the study in `output`. `inputs` says where the input is, if it can't be found.

    >>> semnet.rerun("study/run.json", "again").identical
    """
    path = Path(run) / MANIFEST if Path(run).is_dir() else Path(run)
    restore(path.parent)
    before, folder = load_run(path), path.absolute().parent
    if Path(output).resolve() == folder.resolve():
        raise SemnetError(
            say(
                "{--output:{output}} is the first run's own folder. Choose another, to compare "
                "with it.",
                output=output,
            )
        )
    sources = [*map(Path, inputs)] or [locate(name, folder) for name in before["sources"]]
    if not sources or (not inputs and "-" in before["sources"]):
        raise SemnetError(
            say(
                "{path}: that study was read from standard input or from Python, not from files. "
                "Give the same texts with {--inputs:FILE}.",
                path=path,
            )
        )
    options = stored_options(before, folder)
    options |= {"jobs": jobs, "scheduler": scheduler, "force": force, "quiet": quiet}
    if before["picture"]:
        options["picture"] = Picture.from_json(before["picture"])
    result = getattr(semnet, before["command"])(sources, output=output, **options)

    after = load_run(Path(output) / MANIFEST)
    names = sorted(before["outputs"])
    tables = [name for name in names if name.endswith(".csv")] or names
    differing = [name for name in tables if before["outputs"][name] != after["outputs"].get(name)]
    return Rerun(result, tables, differing, list(_changes(before, after)))


def stored_options(run: dict[str, Any], folder: Path) -> dict[str, Any]:
    """A run's options, with its lists where they now are. It can't name a config file."""
    options: dict[str, Any] = {**run["options"], "config": None, "like": None}
    if (name := options.get("meaning")) and (model := model_folder(str(name), folder)):
        options["meaning"] = model
    lists = (name for name in LISTS if is_file_name(options.get(name)))
    return options | {name: locate(options[name], folder) for name in lists}


def locate(stored: str, folder: Path) -> Path:
    """Where it was from the study's folder; or, if that alone has moved, somewhere near."""
    if stored == "-" or stored.startswith("~/"):
        places = [Path(stored).expanduser()]
    else:
        places = [Path(os.path.normpath(folder / stored))]
    rest = [part for part in PurePosixPath(stored).parts if part not in ("..", "~", "/")]
    if rest:
        places += [base.joinpath(*rest) for base in (folder, *folder.parents, Path.cwd())]
        places += [base / rest[-1] for base in (folder, folder.parent, Path.cwd())]
    for place in places:
        if stored == "-" or place.exists() or glob.glob(str(place), recursive=True):  # noqa: PTH207
            return place
    raise SemnetError(
        say(
            "{stored} is missing: the study needs it at that path from {folder}, or beside "
            "run.json. Put it back, or give the input's new place with {--inputs}.",
            stored=stored,
            folder=folder,
        )
    )


def _changes(before: dict[str, Any], after: dict[str, Any]) -> Iterator[str]:
    def unmatched(run: dict[str, Any], other: dict[str, Any]) -> list[str]:
        known = {file["sha256"] for file in other["inputs"]}
        return [
            PurePosixPath(file["path"]).name
            for file in run["inputs"]
            if file["sha256"] not in known
        ]

    gone, new = unmatched(before, after), unmatched(after, before)
    for name in gone:
        change = "The input {name} has changed." if name in new else "The input {name} is missing."
        yield say(change, name=name)
    yield from (say("The input {name} is new.", name=name) for name in new if name not in gone)
    for name, was in before["word_lists"].items():
        if after["word_lists"].get(name, {}).get("sha256") != was["sha256"]:
            file = PurePosixPath(was["path"]).name
            yield say("The {option} file {file} has changed.", option=option(name), file=file)
    for name, was in before["versions"].items():
        if (now := after["versions"].get(name, was)) != was:
            change = "The version of {name} has changed: {was}, now {now}."
            yield say(change, name=name, was=was, now=now)
