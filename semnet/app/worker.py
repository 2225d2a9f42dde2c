"""One piece of work at a time. The user's comes first, and any can be stopped."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from semnet.progress import watched_by


class Cancelled(Exception):
    pass


@dataclass
class Job:
    in_background: bool
    label: str = ""
    done: int = 0
    total: int | None = None
    unit: str = ""
    """The label's last word, which says what is counted if it is "bytes" or "documents"."""
    cancelled: bool = False

    def report(self, label: str, done: int, total: int | None) -> None:
        if label:
            self.label, self.done, self.total = label, done, total
            self.unit = label.rpartition(" ")[2]
        self.check()

    def check(self) -> None:
        if self.cancelled:
            raise Cancelled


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
                    self.job.cancelled = True
            self._turn.wait_for(lambda: job.cancelled or self._is_next(job))
            self._waiting = [other for other in self._waiting if other is not job]
            self._turn.notify_all()
            job.check()
            self.job = job
        try:
            with watched_by(job.report):
                yield job
        finally:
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
                    job.cancelled = True
            self._turn.notify_all()

    @property
    def idle_seconds(self) -> float:
        return 0.0 if self.job or self._waiting else time.monotonic() - self._last_asked
