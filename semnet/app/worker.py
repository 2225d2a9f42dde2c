"""One piece of work at a time. The user's comes first, and any can be stopped."""

import ctypes
import re
import sys
import threading
import time
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass

from semnet.progress import watched_by

PATIENCE = 0.3
"""The seconds that cancelled work has to stop by itself, at its next report of progress."""
_NEVER_CUT_SHORT = re.compile(r"importlib._bootstrap|^filelock|\.export\.(staging|folder)$")
"""Imports, which can't be repeated, and the swapping of a study's files."""


class Cancelled(Exception):
    pass


class _Interruption(BaseException):
    """No `except Exception` on its way may take it for a fault of the input."""


@dataclass
class Job:
    in_background: bool
    label: str = ""
    done: int = 0
    total: int | None = None
    unit: str = ""
    """The label's last word, which says what is counted if it is "bytes" or "documents"."""
    cancelled: bool = False
    interruptible_thread: int | None = None

    def report(self, label: str, done: int, total: int | None) -> None:
        if label:
            self.label, self.done, self.total = label, done, total
            self.unit = label.rpartition(" ")[2]
        self.check()

    def check(self) -> None:
        if self.cancelled:
            raise Cancelled


_JOB: ContextVar[Job | None] = ContextVar("job", default=None)
_INTERRUPTING = threading.Lock()


@contextmanager
def interruptible() -> Iterator[None]:
    """Cancel may stop the block anywhere, as Ctrl+C would."""
    if (job := _JOB.get()) is None or job.interruptible_thread:
        yield
        return
    job.check()
    job.interruptible_thread = threading.get_ident()
    try:
        yield
    finally:
        with _INTERRUPTING:
            job.interruptible_thread = None


def _interrupt(job: Job) -> None:
    with _INTERRUPTING:
        if not (thread := job.interruptible_thread):
            return
        stack = [frame for frame, _ in traceback.walk_stack(sys._current_frames()[thread])]
        modules = [str(frame.f_globals.get("__name__")) for frame in stack]
        if modules[0] != "threading" and not any(map(_NEVER_CUT_SHORT.search, modules)):
            job.interruptible_thread = None
            ctypes.pythonapi.PyThreadState_SetAsyncExc(
                ctypes.c_ulong(thread), ctypes.py_object(_Interruption)
            )


class Worker:
    """The stages' memory and matplotlib's settings are not made for several threads."""

    def __init__(self) -> None:
        self._turn = threading.Condition()
        self._waiting: list[Job] = []
        self.job: Job | None = None
        self._last_asked = 0.0

    @contextmanager
    def working(self, in_background: bool = False) -> Iterator[Job]:
        job = Job(in_background)
        with self._turn:
            if not in_background:
                self._waiting.append(job)
                if self.job and self.job.in_background:
                    self._stop(self.job)
            self._turn.wait_for(lambda: job.cancelled or self._is_next(job))
            self._waiting = [other for other in self._waiting if other is not job]
            self._turn.notify_all()
            job.check()
            self.job = job
        token = _JOB.set(job)
        try:
            with watched_by(job.report):
                yield job
        except _Interruption:
            raise Cancelled from None
        finally:
            _JOB.reset(token)
            with self._turn:
                self.job = None
                self._last_asked = self._last_asked if in_background else time.monotonic()
                self._turn.notify_all()

    def _is_next(self, job: Job) -> bool:
        return self.job is None and next(iter(self._waiting), job) is job

    def cancel(self) -> None:
        """Stop all that the user has asked for."""
        with self._turn:
            for job in (self.job, *self._waiting):
                if job and not job.in_background:
                    self._stop(job)
            self._turn.notify_all()

    def _stop(self, job: Job) -> None:
        def insist() -> None:
            time.sleep(PATIENCE)
            while self.job is job:
                _interrupt(job)
                time.sleep(0.02)

        if not job.cancelled:
            job.cancelled = True
            threading.Thread(target=insist, daemon=True).start()

    @property
    def idle_seconds(self) -> float:
        return 0.0 if self.job or self._waiting else time.monotonic() - self._last_asked
