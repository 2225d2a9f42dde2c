"""The study that is open: its history, its present network and its folder."""

import json
import secrets
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from typing import IO, Any, NamedTuple

from semnet import SemnetError, Source
from semnet.app.edits import edited
from semnet.app.history import HISTORY, History, Step
from semnet.app.snapshot import Snapshot
from semnet.app.speakers import with_speaker
from semnet.app.theme_names import with_names_placed, without_chance_joins
from semnet.app.uploads import Upload
from semnet.app.wording import page_terms
from semnet.app.worker import Job
from semnet.folder import StudyFolder, adding_input, archive, free_name
from semnet.messages import reworded, say, sentences

_OF_THE_PICTURE = {
    *("theme_names", "layout", "size_by", "color_by", "width", "greyscale", "wording", "excerpts"),
}
"""After a change in these alone, stability is still in the stages' memory."""


def message_of(error: Exception) -> str:
    """As `reworded` can put it into the page's language."""
    return reworded(error) if isinstance(error, SemnetError) else str(error) or type(error).__name__


class State(NamedTuple):
    """Replaced whole, so that a thread which only reads needs no lock."""

    history: History
    snapshot: Snapshot
    revision: int


def _built(source: Source, step: Step, settle: bool, afresh: bool) -> tuple[Step, Snapshot]:
    """With the names of themes put where they belong in the new network."""
    snapshot = Snapshot(source, step, settle, afresh)
    for corrected in (without_chance_joins, with_names_placed):
        if (other := corrected(step, snapshot.network)) is not step:
            step, snapshot = other, Snapshot(source, other, settle, afresh)
    return replace(step, like=snapshot.network.like), snapshot


class Session:
    """Whoever calls a method holds the worker's turn."""

    def __init__(self, source: Source, history: History, folder: StudyFolder) -> None:
        self.id, self.source, self.folder = secrets.token_hex(4), source, folder
        self.state = State(history, Snapshot(source, history.current, settle=False), 0)
        self.is_written = False
        """Whether the folder has all the files of the present state."""
        self._is_recorded = True
        """Whether its run.json and word lists are those of the present state."""
        self.unsaved = ""
        """Why the latest edits would be lost if the server stopped now."""
        self.trouble = ""
        """Why the results are behind the edits."""
        self.unused: list[str] = []
        """The files that were dropped on the page with the study, and are no part of it."""
        self.origin = ""
        """Why it goes on in another folder than the one that was opened."""
        self.has_failed = False
        """Whether work in the background went wrong, in a way that trying again won't mend."""

    def edit(self, job: Job, action: str, arguments: Mapping[str, Any]) -> None:
        """Either the edit is built and kept, or all stays as it was."""
        self.folder.check_present()
        history, before, revision = self.state
        is_new = action not in ("undo", "redo")
        if action == "name_speaker":
            step = with_speaker(history.current, before, arguments)
        elif is_new:
            step = edited(history, before, action, arguments)
        else:
            history = history.moved(-1 if action == "undo" else 1)
            step = history.current
        old, new = before.settings, step.settings
        changed = {name for name in old | new if old.get(name) != new.get(name)}
        afresh = is_new and (action == "arrange" or bool(changed & {"layout", "seed"}))
        keeps_stability = before.settled and changed <= _OF_THE_PICTURE
        if is_new:
            step, snapshot = _built(self.source, step, keeps_stability, afresh)
            history = history.then(step)
        else:
            snapshot = Snapshot(self.source, step, keeps_stability)
        job.check()
        self.state = State(history, snapshot, revision + 1)
        self.record()

    def add_files(self, job: Job, upload: Upload) -> None:
        """They are the input of every step from now on, so this is no step of its own."""
        self.folder.check_present()
        history, before, revision = self.state
        was = before.of_corpus().network.corpus
        with adding_input(self.folder.path, before.network, upload.folder) as paths:
            source, step = Source(*paths), replace(history.current, like=before.network.picture)
            step, snapshot = _built(source, step, settle=False, afresh=False)
            now = snapshot.of_corpus().network.corpus
            if now.mode != was.mode:
                raise SemnetError(
                    say(
                        "With these files the study would change between lists of keywords and "
                        "running text. Choose one under {--text-field} first, or start a new study."
                    )
                )
            if len(now.inputs) <= len(was.inputs):
                refusal = say("None of these files can be read together with the study's.")
                raise SemnetError(
                    sentences([refusal, *(n for n in now.notes if n not in was.notes)])
                )
            job.check()
        self.source, self.state = source, State(history.amended(step), snapshot, revision + 1)
        self.record()

    def record(self) -> None:
        """Save the edits, and only then touch the results, which another program may have open."""
        self.is_written = self._is_recorded = self.has_failed = False
        if self.folder.is_taken:  # Both studies are kept: this one goes on beside the other.
            self.folder = StudyFolder(free_name(self.folder.path))
            self.state = self.state._replace(revision=self.state.revision + 1)
        history, snapshot, _ = self.state
        unsaved = trouble = ""
        try:
            history.write(self.folder, is_recorded=False)
        except SemnetError as error:
            unsaved = message_of(error)
        try:
            self.folder.record(snapshot.network, snapshot.settings.get("resamples"))
            with suppress(SemnetError):
                history.write(self.folder, is_recorded=True)
            self.folder.write_lists(snapshot.settings)
            self._is_recorded = True
        except SemnetError as error:
            trouble = message_of(error)
        # A history opens only beside a run.json.
        self.unsaved = unsaved or ("" if self.folder.run else trouble)
        self.trouble = trouble

    def settle(self) -> Snapshot:
        """The present network, with its stability."""
        if not self.state.snapshot.settled:
            snapshot = Snapshot(self.source, self.state.history.current, settle=True)
            self.state = self.state._replace(snapshot=snapshot)
        return self.state.snapshot

    def write(self) -> None:
        """Whatever the folder still lacks, also what could not be written earlier."""
        self.folder.check_present()
        if self.folder.is_taken or self.unsaved or not self._is_recorded:
            self.record()
            if self.unsaved or self.trouble:
                raise SemnetError(self.unsaved or self.trouble)
        if not self.is_written:
            network = self.settle().network
            with page_terms():
                self.folder.save(network)
            self.is_written, self.trouble = True, ""

    def archive(self) -> IO[bytes]:
        self.write()
        history, snapshot, _ = self.state
        further = {HISTORY: json.dumps(history.to_json()).encode()}
        with page_terms():
            return archive(snapshot.network, self.folder.path, snapshot.settings, further)

    def loss(self) -> str:
        """Why the study can't be said to be saved, if it can't."""
        try:
            self.folder.check_present()
        except SemnetError as error:
            return message_of(error)
        return self.unsaved
