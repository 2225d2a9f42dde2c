"""What one server holds: the open study, the one being started, and the work behind them."""

import hashlib
import threading
import time
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path

from semnet import SemnetError, Source
from semnet.app.history import HISTORY, History, Step, stored_history
from semnet.app.library import Library
from semnet.app.session import Session, message_of
from semnet.app.settings import Settings
from semnet.app.uploads import Upload
from semnet.app.wording import tell
from semnet.app.worker import Cancelled, Job, Worker
from semnet.folder import StoredStudy, StudyFolder, mark_continuation, new_folder
from semnet.messages import say

PAUSE_BEFORE_SETTLING, PAUSE_BEFORE_WRITING = 0.3, 2.0
"""In seconds without a request, since one edit is often followed by another."""
PAUSE_BEFORE_RETRYING = 3.0
"""After a file could not be written. A slow attempt adds to it."""


@dataclass
class Draft:
    """What a study is to be started from. It stays until that works, so it can be corrected."""

    origin: Upload | list[Path] | Path
    """Files from the browser, files named on the command line, or a study's folder."""
    error: str = ""
    outside: list[Path] = field(default_factory=list)
    """The files that a stored study wants to read, and the user is asked about."""
    is_opening: bool = False
    purpose: str = ""
    """What the user has come for, which chooses between an export's keywords and its text."""
    copy: Path | None = None
    """The folder in which a copy of the stored study is to be opened."""


class Workbench:
    def __init__(self, library: Library, first_folder: Path | None = None) -> None:
        """`first_folder` is where the user wants the next new study."""
        self.library, self._first_folder = library, first_folder
        self.worker = Worker()
        self.session: Session | None = None
        self.draft: Draft | None = None
        self.stopped = threading.Event()
        self._retry_at = 0.0

    def start(self, draft: Draft, settings: Settings, agreed: bool = False) -> None:
        """Open the draft in place of the present study, which stays if that fails."""
        if self.draft is not draft:
            self.discard_draft()
        draft.is_opening, self.draft = True, draft
        try:
            with self.worker.working() as job:
                self._finish_writing()
                origin = draft.origin
                stored = origin.study() if isinstance(origin, Upload) else origin
                if isinstance(stored, Path):
                    upload = origin.folder if isinstance(origin, Upload) else None
                    session = self._reopened(job, draft, StoredStudy.of(stored, upload), agreed)
                else:
                    session = self._new(job, draft, settings)
                if session:
                    self.session = session
                    self.library.remember(session.folder.path)
                    self.discard_draft(draft)
        except Cancelled:
            self.discard_draft(draft)
            raise
        except Exception as error:
            draft.error, draft.outside = message_of(error), []
            raise
        finally:
            draft.is_opening = False

    def discard_draft(self, finished: Draft | None = None) -> None:
        """One that is still being opened keeps its files until it is `finished`."""
        draft = finished or self.draft
        if draft and isinstance(draft.origin, Upload) and (finished or not draft.is_opening):
            draft.origin.discard()
        if self.draft is draft:
            self.draft = None

    def session_in(self, folder: Path) -> Session | None:
        return self.session if self.session and self.session.folder.path == folder else None

    def _new(self, job: Job, draft: Draft, settings: Settings) -> Session:
        origin = draft.origin
        paths = origin.entries if isinstance(origin, Upload) else origin
        assert isinstance(paths, list)
        with self._new_folder(paths[0].name if paths else "") as folder:
            if isinstance(origin, Upload):
                paths = [origin.copy_to(folder)]
            settings = _for_purpose(draft.purpose, Source(*paths)) | settings
            session = Session(Source(*paths), History((Step(settings),)), StudyFolder(folder))
            job.check()
            session.record()
            return session

    def _reopened(
        self, job: Job, draft: Draft, stored: StoredStudy, agreed: bool
    ) -> Session | None:
        folder, digest = stored.folder, _digest(stored)
        if not (draft.copy or stored.may_be_updated) and (
            later := self.library.continuation_of(digest)
        ):
            if session := self._reopened(job, draft, StoredStudy.of(later), agreed):
                _tell_origin(session, stored)
            return session
        outside, is_upload = stored.needing_consent(), stored.upload is not None
        if outside and not (agreed and outside == draft.outside):
            draft.outside = outside
            return None
        history, is_ahead = stored_history(stored)
        if not (is_upload or draft.copy) and stored.may_be_updated:
            saved = StudyFolder(folder, history.current.settings)
            session = Session(Source(*stored.sources), history, saved)
            session.is_written = not is_ahead and stored.is_complete(session.state.snapshot.network)
            if session.is_written:
                with suppress(SemnetError):  # A study that can't be written can still be read.
                    saved.write_lists(history.current.settings)
            else:
                session.record()
            return session
        with new_folder(draft.copy) if draft.copy else self._new_folder(folder.name) as copy:
            sources = stored.copied_to(copy)
            session = Session(
                Source(*sources), history, StudyFolder(copy, history.current.settings)
            )
            session.unused = stored.unused()
            job.check()
            session.record()
            if not (draft.copy or stored.may_be_updated):
                mark_continuation(copy, digest)
                _tell_origin(session, stored)
            return session

    @contextmanager
    def _new_folder(self, after: str) -> Iterator[Path]:
        folder = self._first_folder or self.library.new_folder(after)
        if folder.is_dir() and any(folder.iterdir()):
            folder = self.library.new_folder(after)
        with new_folder(folder):
            yield folder
        self._first_folder = None

    def follow_up(self) -> None:
        """Until the server stops: add stability to the latest network, then write its files."""
        while not self.stopped.wait(0.1):
            if not (session := self.session) or session.folder.is_gone:
                continue
            idle, is_settled = self.worker.idle_seconds, session.state.snapshot.settled
            if not is_settled and not session.has_failed and idle > PAUSE_BEFORE_SETTLING:
                self._in_background(session, session.settle)
            elif (
                not session.is_written and idle > PAUSE_BEFORE_WRITING and self._may_write(session)
            ):
                self._in_background(session, session.write)

    def _may_write(self, session: Session) -> bool:
        if session.trouble or session.unsaved:
            return not session.has_failed and time.monotonic() > self._retry_at
        return True

    def _in_background(self, session: Session, work: Callable[[], object]) -> None:
        start = time.monotonic()
        try:
            with self.worker.working(in_background=True):
                work()
        except Cancelled:
            pass
        except Exception as error:
            if not isinstance(error, SemnetError):
                traceback.print_exc()
            session.trouble = message_of(error)
            session.has_failed = work != session.write or not isinstance(error, SemnetError)
            now = time.monotonic()
            self._retry_at = now + PAUSE_BEFORE_RETRYING + min(5 * (now - start), 60)

    def _finish_writing(self) -> None:
        if (session := self.session) and (session.unsaved or not session.has_failed):
            try:
                session.write()
            except SemnetError as error:
                session.trouble = message_of(error)

    def close(self) -> None:
        self.stopped.set()
        draft = self.draft
        self.worker.cancel()
        while draft and draft.is_opening:  # Its thread has files to remove first.
            time.sleep(0.05)
            self.worker.cancel()
        with self.worker.working():
            if not (session := self.session) or (session.is_written and not session.loss()):
                return
            if not session.loss():
                tell(say("Your work is saved. Writing its figures and report..."))
            self._finish_writing()
        if loss := session.loss():
            unsaved = say("Your latest edits are not saved. {cause}", cause=loss)
            tell(unsaved if session.unsaved else loss, "semnet: error: ")
        elif session.trouble:
            tell(
                say("{cause} The results follow when the study is reopened.", cause=session.trouble)
            )


def _for_purpose(purpose: str, source: Source) -> Settings:
    """Only an export that has both keywords and abstracts leaves a choice."""
    fields = source.fields() if purpose in ("coword", "texts") else []
    if "keywords" not in fields or "abstract" not in fields:
        return {}
    if purpose == "coword":
        return {"keyword_field": ["keywords"]}
    return {"text_field": [name for name in ("title", "abstract") if name in fields]}


def _digest(stored: StoredStudy) -> str:
    """It is the same wherever the study is moved, until the study is changed."""
    folder = StudyFolder(stored.folder)
    return hashlib.sha256(folder.run_digest.encode() + folder.read_file(HISTORY)).hexdigest()


def _tell_origin(session: Session, stored: StoredStudy) -> None:
    if release := stored.other_release:
        session.origin = say(
            "{study} was made with semnet {release}, and is kept as it is, since this release may "
            "give other numbers. Your lists, names and settings go on in {folder}.",
            study=stored.folder.name,
            release=release,
            folder=session.folder.path,
        )
        tell(session.origin)
