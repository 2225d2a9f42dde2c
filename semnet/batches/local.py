"""What any store of batches offers, and the store on this machine.

It works on threads, and moves batches to a temporary file once memory is full. Threads suffice
because NumPy and Arrow release the interpreter's lock. They also start at once, and need no
`if __name__ == "__main__"` in a user's script.
"""

import os
import pickle
import tempfile
import threading
import weakref
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping
from concurrent.futures import Future, ThreadPoolExecutor, wait
from typing import IO, Any, Protocol, TypeVar

from semnet.messages import say
from semnet.options.running import RunOptions
from semnet.progress import check_stopped, progress
from semnet.readers.files.blobs import temporary_space
from semnet.text.tokens import TaggedWords, Tokens

Stored = TaggedWords | Tokens
Task = Callable[..., Any]
"""Takes a stored batch, and then that batch's extra arguments. It must be picklable."""
Extras = Mapping[int, tuple[Any, ...]] | None
"""By the rising numbers of the batches to work on. None is all of them, with no arguments."""
Merge = Callable[[list[Any]], Any]
"""Makes one result of those of successive batches."""


T = TypeVar("T")
R = TypeVar("R")

TOKENS_IN_MEMORY = 8_000_000
MERGED_AT_ONCE = 24


class Store(Protocol):
    def __len__(self) -> int: ...

    def map(self, task: Task, label: str, extras: Extras = None) -> Iterator[Any]: ...

    def reduce(
        self, task: Task, merge: Merge, label: str, extras: Extras = None, last: Merge | None = None
    ) -> Any:
        """Merge the results as a tree. `last` takes the place of `merge` at its root."""

    def derive(self, task: Task, label: str, extras: Extras = None) -> "Store":
        """A store of the tokens that the task returns for every batch."""


def wanted_batches(store: Store, extras: Extras) -> Mapping[int, tuple[Any, ...]]:
    return dict.fromkeys(range(len(store)), ()) if extras is None else extras


def core_count(jobs: int) -> int:
    allowed = getattr(os, "sched_getaffinity", None)
    return jobs or (len(allowed(0)) if allowed else os.cpu_count() or 1)


def in_parallel(
    function: Callable[[T], R], items: Iterable[T], jobs: int, only_reads: bool = False
) -> Iterator[R]:
    """Results in order, with only a few items taken ahead of the consumer.

    If the work is stopped, calls that are under way are waited for, unless each `only_reads`.
    """
    workers = core_count(jobs)
    if workers == 1:
        for item in items:
            check_stopped()
            yield function(item)
        return
    pending: deque[Future[R]] = deque()
    pool = ThreadPoolExecutor(workers)
    try:
        for item in items:
            pending.append(pool.submit(function, item))
            if len(pending) > 2 * workers:
                yield _result(pending.popleft())
        while pending:
            yield _result(pending.popleft())
    finally:
        pool.shutdown(wait=not only_reads, cancel_futures=True)


def _result(future: Future[R]) -> R:
    """It waits in short spells, between which the work can be stopped."""
    check_stopped()
    while not wait([future], timeout=0.1).done:
        check_stopped()
    return future.result()


class LocalStore:
    """A corpus that outgrows memory goes to the file whole, since its vocabulary needs the room."""

    def __init__(self, batches: Iterable[Stored], options: RunOptions, fits: bool = True) -> None:
        self._options = options
        self._batches: list[Stored | int] = []
        self._file: IO[bytes] | None = None
        self._lock = threading.Lock()
        held = 0
        for tokens in batches:
            held += max(len(tokens), len(tokens.text) // 6)
            if fits and held > TOKENS_IN_MEMORY:
                fits = False
                self._batches = [self._spill(self._load(at)) for at in range(len(self))]
            self._batches.append(tokens if fits else self._spill(tokens))

    def __len__(self) -> int:
        return len(self._batches)

    def _spill(self, tokens: Stored) -> int:
        with (
            temporary_space(say("the prepared text, about ten times the size of the input")),
            self._lock,
        ):
            if self._file is None:
                # A buffered file on a full disk would fail once more when it is closed at exit.
                self._file = tempfile.TemporaryFile(buffering=0)  # noqa: SIM115 (it lives as long as the store)
                weakref.finalize(self, self._file.close)
            offset = self._file.seek(0, os.SEEK_END)
            with open(self._file.fileno(), "wb", closefd=False) as buffered:
                pickle.dump(tokens, buffered, pickle.HIGHEST_PROTOCOL)
        return offset

    def _load(self, number: int) -> Stored:
        batch = self._batches[number]
        if not isinstance(batch, int):
            return batch
        assert self._file is not None
        with self._lock:
            self._file.seek(batch)
            with open(self._file.fileno(), "rb", closefd=False) as buffered:
                tokens: Stored = pickle.load(buffered)
        return tokens

    def map(self, task: Task, label: str, extras: Extras = None) -> Iterator[Any]:
        wanted = wanted_batches(self, extras)
        jobs = self._options.jobs if len(wanted) > 1 else 1
        results = in_parallel(
            lambda at: task(self._load(at), *wanted[at]), wanted, jobs, only_reads=True
        )
        return iter(progress(results, label, self._options.quiet, len(wanted)))

    def reduce(
        self, task: Task, merge: Merge, label: str, extras: Extras = None, last: Merge | None = None
    ) -> Any:
        # Like carrying in addition: each level holds merges of the level below, oldest first.
        levels: list[list[Any]] = [[]]
        for result in self.map(task, label, extras):
            levels[0].append(result)
            for height, level in enumerate(levels):
                if len(level) < (MERGED_AT_ONCE if height == 0 else 4):
                    break
                if height + 1 == len(levels):
                    levels.append([])
                levels[height + 1].append(merge(level))
                level.clear()
        return (last or merge)([result for level in reversed(levels) for result in level])

    def derive(self, task: Task, label: str, extras: Extras = None) -> "LocalStore":
        return LocalStore(self.map(task, label, extras), self._options, fits=self._file is None)
