"""Progress of long work: a bar on standard error, or calls to whoever watches."""

import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeVar

T = TypeVar("T")
Watcher = Callable[[str, int, int | None], None]
"""Takes the work's label, the steps done and their total. It may raise, to stop the work.

Without a label there is no news.
"""

_WATCHER: ContextVar[Watcher | None] = ContextVar("watcher", default=None)


@contextmanager
def watched_by(watcher: Watcher) -> Iterator[None]:
    """Within the block, this thread's progress goes to the watcher."""
    token = _WATCHER.set(watcher)
    try:
        yield
    finally:
        _WATCHER.reset(token)


def report(label: str, done: int, total: int | None) -> None:
    """For a watcher alone: counts, such as of bytes, that are no steps of a loop."""
    if watcher := _WATCHER.get():
        watcher(label, done, total)


def check_stopped() -> None:
    """Lets a watcher stop work that has no progress to report."""
    report("", 0, None)


def stoppable(items: Iterable[T]) -> Iterable[T]:
    """The same for each step of a long loop."""
    return _watched(items, "", None, watcher) if (watcher := _WATCHER.get()) else items


def progress(items: Iterable[T], label: str, quiet: bool, total: int | None = None) -> Iterable[T]:
    """Pass `items` through, showing a bar on a terminal once the work has taken a second."""
    if watcher := _WATCHER.get():
        return _watched(items, label, total, watcher)
    if quiet or sys.stderr is None or not sys.stderr.isatty():
        return items
    from tqdm import tqdm

    return tqdm(items, desc=label, total=total, delay=1, leave=False, unit=" steps")


def _watched(items: Iterable[T], label: str, total: int | None, watcher: Watcher) -> Iterator[T]:
    watcher(label, 0, total)
    for done, item in enumerate(items, 1):
        yield item
        watcher(label, done, total)
