"""A study's folder, kept up to date: the history first, then run.json, and later the rest."""

import codecs
import csv
import io
import json
import os
from contextlib import suppress
from dataclasses import replace
from itertools import chain, count
from pathlib import Path
from typing import NamedTuple

from semnet.app.history import History, Settings
from semnet.app.snapshot import Snapshot
from semnet.errors import SemnetError
from semnet.messages import say
from semnet.options.commands import LISTS
from semnet.output import saving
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

HISTORY = ".workbench.json"
INPUT_FOLDER = "input"
RECORDED_TABLES = ("documents.csv", "excluded.csv")
"""Stability changes neither, so they are written at once, for a rerun to be checked against."""


class StudyFolder:
    def __init__(self, path: Path, settings: Settings) -> None:
        """`settings` are those that the folder was last saved with."""
        self.path, self._lists = path, list_files(settings)
        self._run = read_run(path)

    @property
    def is_taken(self) -> bool:
        """Whether another program has written a study here since."""
        return read_run(self.path) not in (self._run, {})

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

    def write_history(self, history: History, is_recorded: bool) -> None:
        """Until it `is_recorded`, it names the run.json that it is newer than."""
        self.check_present()
        ahead = {} if is_recorded else {"ahead_of": _run_digest(self.path)}
        self._write(self.path / HISTORY, json.dumps(history.to_json() | ahead).encode())

    def record(self, snapshot: Snapshot) -> None:
        """Enough to rerun the study. Files that would now mislead are removed."""
        shown, request = snapshot.shown, snapshot.source.request("build", snapshot.settings)
        options = replace(shown.study.options, resamples=request.options.resamples)
        study = replace(shown.study, request=request, options=options)
        summary = {"analysed": len(snapshot.documents), **shown.run_summary}
        self._make_way()
        with staged(self.path) as stage:
            for name, table in zip(RECORDED_TABLES, (shown.documents, shown.excluded), strict=True):
                write_table(table, stage / name)
            write_run(study, summary, shown.like, stage, self.path)
        self._run = read_run(self.path)

    def save(self, snapshot: Snapshot) -> None:
        self._make_way()
        saving.save(snapshot.shown, self.path, force=False)
        self._run = read_run(self.path)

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

    def write_lists(self, settings: Settings) -> None:
        """Copies for the command line and for other studies. The study's own are in run.json."""
        folder, lists = self.path / LIST_FOLDER, list_files(settings)
        if folder.is_symlink():
            raise SemnetError(f"{folder} is a link to another place. Remove it.")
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
                    self._write(path, lists[name])
        self._lists = lists

    def _write(self, path: Path, content: bytes) -> None:
        with write_errors_explained(path), hidden_in(path.parent) as stage:
            (stage / path.name).write_bytes(content)
            (stage / path.name).replace(path)


def list_files(settings: Settings) -> dict[str, bytes]:
    """The content of each list's file, by its name."""
    files = {}
    for name in LISTS:
        if isinstance(rows := settings.get(name), list):
            text = io.StringIO()
            for row in rows:
                # A spreadsheet would run such a cell, and a line that begins so is a comment.
                cells = [f"'{cell}" if cell[:1] in tuple("=+-@") else cell for cell in row]
                is_special = cells[0].startswith("#") or any(map(cells[0].count, ",;，；"))
                quoting = csv.QUOTE_ALL if is_special else csv.QUOTE_MINIMAL
                writer = csv.writer(text, "excel-tab", quoting=quoting, lineterminator="\n")  # type: ignore[arg-type]
                writer.writerow(cells)
            files[f"{name}.txt"] = codecs.BOM_UTF8 + text.getvalue().encode(errors="replace")
    return files


class StoredHistory(NamedTuple):
    history: History | None
    is_ahead: bool = False
    """It has edits that have not reached run.json."""


def stored_history(folder: Path) -> StoredHistory:
    try:
        if is_plain_file(folder / HISTORY):
            stored = json.loads((folder / HISTORY).read_bytes())
            if history := History.from_json(stored):
                return StoredHistory(history, stored.get("ahead_of") == _run_digest(folder))
    except (OSError, ValueError, RecursionError):
        pass
    return StoredHistory(None)


def _run_digest(folder: Path) -> str:
    with write_errors_explained(folder):
        return file_digest(folder / MANIFEST) if (folder / MANIFEST).is_file() else ""


def free_name(path: Path) -> Path:
    """The path itself, or with the first number that no folder has yet."""
    numbered = (path.with_name(f"{path.name}-{number}") for number in count(2))
    return next(one for one in chain([path], numbered) if not os.path.lexists(one))


def is_study(folder: Path) -> bool:
    """A study whose server was killed while it swapped files first gets the earlier ones back."""
    with suppress(SemnetError):  # A study that can't be written can still be read.
        restore(folder)
    return bool(read_run(folder))


def _set_aside(path: Path) -> None:
    path.rename(path.with_name(edited_name(path)))
