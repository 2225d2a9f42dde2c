"""The study that is open: its history, its present network and its folder."""

import json
import secrets
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from typing import IO, Any, NamedTuple

from semnet import Corpus, SemnetError, Source
from semnet.app.edits import abridged_subject, edited
from semnet.app.history import HISTORY, History, Step
from semnet.app.snapshot import Snapshot
from semnet.app.theme_names import with_names_placed, without_chance_joins
from semnet.app.uploads import Upload
from semnet.app.wording import page_terms
from semnet.app.worker import Job
from semnet.folder import (
    StudyFolder,
    adding_input,
    archive,
    discard_withdrawn,
    free_name,
    withdrawing_input,
    withdrawn_input,
)
from semnet.messages import reworded, say, sentences
from semnet.options.running import FigureOptions, LayoutOptions
from semnet.progress import watched_by

_OF_THE_PICTURE = {*vars(FigureOptions()), *vars(LayoutOptions()), "theme_names", "excerpts"}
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


def _changed(before: Snapshot, step: Step) -> set[str]:
    old, new = before.settings, step.settings
    return {name for name in old | new if old.get(name) != new.get(name)}


def _keeps_stability(before: Snapshot, step: Step) -> bool:
    return before.settled and _changed(before, step) <= _OF_THE_PICTURE


def _check_added(was: Corpus, now: Corpus) -> None:
    if now.mode != was.mode:
        raise SemnetError(
            say(
                "With these files the study would change between lists of keywords and "
                "running text. Choose one under {--text-field} first, or start a new study."
            )
        )
    if len(now.inputs) <= len(was.inputs):
        refusal = say("None of these files can be read together with the study's.")
        raise SemnetError(sentences([refusal, *(n for n in now.notes if n not in was.notes)]))


class Session:
    """Whoever calls a method holds the worker's turn."""

    def __init__(self, source: Source, history: History, folder: StudyFolder) -> None:
        self.id, self.folder = secrets.token_hex(4), folder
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

    @property
    def source(self) -> Source:
        return self.state.snapshot.source

    def edit(self, job: Job, action: str, arguments: Mapping[str, Any]) -> None:
        """Either the edit is built and kept, or all stays as it was."""
        self.folder.check_present()
        history, before, _ = self.state
        if action in ("undo", "redo"):
            self._go_to(job, history.moved(-1 if action == "undo" else 1))
            return
        step = edited(history, before, action, arguments)
        afresh = action == "arrange" or bool(_changed(before, step) & {"layout", "seed"})
        step, snapshot = _built(self.source, step, _keeps_stability(before, step), afresh)
        job.check()
        self._keep(history.then(step), snapshot)

    def add_files(self, job: Job, upload: Upload) -> None:
        self.folder.check_present()
        history, before, _ = self.state
        network = before.of_corpus().network
        with adding_input(self.folder.path, network, upload.folder) as (paths, names):
            step = replace(history.current, like=network.picture, added=names)
            step = replace(step, action="add_files", subject=abridged_subject(names))
            step, snapshot = _built(Source(*paths), step, settle=False, afresh=False)
            _check_added(network.corpus, snapshot.of_corpus().network.corpus)
            job.check()
        self._keep(history.then(step), snapshot)

    def _go_to(self, job: Job, target: History) -> None:
        """Undo or redo one step, with any files that it added."""
        (history, before, _), folder, step = self.state, self.folder.path, target.current

        def built(source: Source, settle: bool = False) -> Snapshot:
            snapshot = Snapshot(source, step, settle)
            job.check()
            return snapshot

        if target.at < history.at and (names := history.current.added):
            with withdrawing_input(folder, before.network, names, history.at) as paths:
                self._keep(target, built(Source(*paths)))
        elif target.at > history.at and step.added:
            held = withdrawn_input(folder, target.at)
            with adding_input(folder, before.network, held) as (paths, _):
                snapshot = built(Source(*paths))
            self._keep(target, snapshot)
        else:
            self._keep(target, built(self.source, _keeps_stability(before, step)))

    def _keep(self, history: History, snapshot: Snapshot) -> None:
        self.state = State(history, snapshot, self.state.revision + 1)
        with watched_by(lambda *_: None):  # It is too late to cancel.
            self.record()
        if not history.undone:
            discard_withdrawn(self.folder.path)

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
