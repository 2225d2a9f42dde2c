"""The study that is open: its history, its present network and its folder."""

import secrets
from collections.abc import Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from semnet.app.edits import edited
from semnet.app.history import History
from semnet.app.snapshot import Snapshot, Source
from semnet.app.storing import StudyFolder, free_name
from semnet.app.worker import Job
from semnet.errors import SemnetError

_OF_THE_PICTURE = {
    *("theme_names", "layout", "size_by", "color_by", "width", "greyscale", "wording", "excerpts"),
}
"""After a change in these alone, stability is still in the stages' memory."""


class State(NamedTuple):
    """Replaced whole, so that a thread which only reads needs no lock."""

    history: History
    snapshot: Snapshot
    revision: int


class Session:
    """Whoever calls a method holds the worker's turn."""

    def __init__(self, source: Source, history: History, folder: StudyFolder) -> None:
        self.id, self.source, self.folder = secrets.token_hex(4), source, folder
        self.state = State(history, Snapshot(source, history.current, settle=False), 0)
        self.is_written = False
        """Whether the folder has all the files of the present state."""
        self.trouble = ""
        """Why the present state could not be saved."""
        self.has_failed = False
        """Whether work in the background went wrong, and is not to be tried again."""

    def edit(self, job: Job, action: str, arguments: Mapping[str, Any]) -> None:
        """Either the edit is built and kept, or all stays as it was."""
        history, before, revision = self.state
        if is_new := action not in ("undo", "redo"):
            step = edited(history.current, before, action, arguments)
        else:
            history = history.moved(-1 if action == "undo" else 1)
            step = history.current
        old, new = before.settings, step.settings
        changed = {name for name in old | new if old.get(name) != new.get(name)}
        afresh = is_new and (action == "arrange" or bool(changed & {"layout", "seed"}))
        keeps_stability = before.settled and changed <= _OF_THE_PICTURE
        snapshot = Snapshot(self.source, step, keeps_stability, afresh)
        job.check()
        if is_new:
            history = history.then(replace(step, like=snapshot.shown.like))
        self.state = State(history, snapshot, revision + 1)
        self.record()

    def record(self) -> None:
        self.is_written, self.trouble, self.has_failed = False, "", False
        if self.folder.is_taken:  # Both studies are kept: this one goes on beside the other.
            self.folder = StudyFolder(free_name(self.folder.path), {})
            self.state = self.state._replace(revision=self.state.revision + 1)
        try:
            self.folder.record(self.state.snapshot, self.state.history)
        except SemnetError as error:
            self.trouble = str(error)

    def settle(self) -> Snapshot:
        """The present network, with its stability."""
        if not self.state.snapshot.settled:
            snapshot = Snapshot(self.source, self.state.history.current, settle=True)
            self.state = self.state._replace(snapshot=snapshot)
        return self.state.snapshot

    def write(self) -> None:
        if self.folder.is_taken:
            self.record()
        if not self.is_written:
            self.folder.save(self.settle())
            self.is_written = True
