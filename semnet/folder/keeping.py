"""A study's folder, kept up to date: run.json at once, and the other files when there is time."""

import os
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from itertools import chain, count
from pathlib import Path
from typing import Any

from semnet.errors import SemnetError
from semnet.folder.lists import list_files
from semnet.messages import say
from semnet.output.export.folder import staged
from semnet.output.export.staging import (
    edited_name,
    hidden_in,
    is_plain_file,
    names_in,
    restore,
    write_errors_explained,
)
from semnet.output.export.tables import write_table
from semnet.output.run_file import write_run
from semnet.ownership import EDITABLE, LIST_FOLDER, MANIFEST, file_digest, read_run, written_by
from semnet.results.network import Network

INPUT_FOLDER = "input"
RECORDED_TABLES = ("keywords.csv", "excluded.csv")
"""They need neither stability nor subthemes, so they are written at once, to check a rerun by."""


class StudyFolder:
    def __init__(self, path: Path, settings: Mapping[str, Any] | None = None) -> None:
        """`settings` are those that the folder was last saved with."""
        self.path, self._lists = path, list_files(settings or {})
        self._run = read_run(path)

    @property
    def is_taken(self) -> bool:
        """Whether another program has written a study here since."""
        return self.run not in (self._run, {})

    @property
    def is_gone(self) -> bool:
        return bool(self._run) and not self.path.is_dir()

    def check_present(self) -> None:
        """A folder that was moved is not made again, as there would then be two of the study."""
        if self.is_gone:
            raise SemnetError(
                say(
                    "The study's folder {folder} is gone: it was moved, renamed or deleted. Put it "
                    "back to go on, or open the study from its new place.",
                    folder=self.path,
                )
            )

    @property
    def run(self) -> dict[str, Any]:
        """What its run.json now holds, or nothing if it is no study."""
        return read_run(self.path)

    @property
    def run_digest(self) -> str:
        with write_errors_explained(self.path):
            return file_digest(self.path / MANIFEST) if (self.path / MANIFEST).is_file() else ""

    def read_file(self, name: str) -> bytes:
        """Empty if it is missing, or a link to another place."""
        return (self.path / name).read_bytes() if is_plain_file(self.path / name) else b""

    def write_file(self, name: str, content: bytes) -> None:
        """All of it or none."""
        self.check_present()
        path = self.path / name
        with write_errors_explained(path), hidden_in(path.parent) as stage:
            (stage / path.name).write_bytes(content)
            (stage / path.name).replace(path)

    def record(self, network: Network, resamples: int | None = None) -> None:
        """Enough to rerun the study, with so many resamples. Files that would mislead go."""
        request = network.study.request.changed({"resamples": resamples})
        options = replace(network.options, resamples=request.options.resamples)
        study = replace(network.study, request=request, options=options)
        tables = network.keywords, network.excluded
        self._make_way()
        with staged(self.path) as stage:
            for name, table in zip(RECORDED_TABLES, tables, strict=True):
                write_table(table, stage / name)
            write_run(study, network.run_summary, network.like, stage, self.path)
        self._run = self.run

    def save(self, network: Network) -> None:
        self._make_way()
        try:
            network.save(self.path)
        except BaseException as error:
            if not isinstance(error, Exception):  # An interruption may come just after the swap.
                self._run = self.run
            raise
        self._run = self.run

    def _make_way(self) -> None:
        """Results that the user has edited are set aside, under names that say so."""
        self.check_present()
        listed = written_by(self._run)
        with write_errors_explained(self.path):
            for name in names_in(self.path) if self.path.is_dir() else ():
                path = self.path / name
                is_result = name in listed and name != EDITABLE and is_plain_file(path)
                if is_result and file_digest(path) != listed[name]:
                    _set_aside(path)

    def write_lists(self, settings: Mapping[str, Any]) -> None:
        """Copies for the command line and for other studies. The study's own are in run.json."""
        folder, lists = self.path / LIST_FOLDER, list_files(settings)
        if folder.is_symlink():
            raise SemnetError(say("{folder} is a link to another place. Remove it.", folder=folder))
        with write_errors_explained(folder):
            for name in lists | self._lists:
                path = folder / name
                present = path.read_bytes() if is_plain_file(path) else None
                is_ours = present and present in (self._lists.get(name), lists.get(name))
                if os.path.lexists(path) and not is_ours:
                    _set_aside(path)
                if name not in lists:
                    path.unlink(missing_ok=True)
                elif present != lists[name]:
                    self.write_file(f"{LIST_FOLDER}/{name}", lists[name])
        self._lists = lists


def free_name(path: Path) -> Path:
    """The path itself, or with the first number that no folder has yet."""
    numbered = (path.with_name(f"{path.name}-{number}") for number in count(2))
    return next(one for one in chain([path], numbered) if not os.path.lexists(one))


def is_study(folder: Path) -> bool:
    """A study whose server was killed while it swapped files first gets the earlier ones back."""
    with suppress(SemnetError):  # A study that can't be written can still be read.
        restore(folder)
    return bool(read_run(folder))


def lies_in(path: Path, folder: Path) -> bool:
    """Not if a link leads out of the folder."""
    return path.resolve().is_relative_to(folder.resolve())


def _set_aside(path: Path) -> None:
    path.rename(path.with_name(edited_name(path)))
