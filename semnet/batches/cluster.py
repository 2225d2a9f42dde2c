"""Batches on a Dask cluster. Workers read their own files and keep the tokens.

Everything on the cluster is the result of a task, so Dask redoes what a dead worker held.
"""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from itertools import accumulate
from typing import Any

from semnet.batches.local import Extras, Merge, Stored, Task, wanted_batches
from semnet.batches.prepared import annotate_batch, group
from semnet.errors import SemnetError
from semnet.messages import say
from semnet.options.running import RunOptions
from semnet.progress import progress
from semnet.readers import Corpus
from semnet.readers.document import Part
from semnet.text.settings import TextSettings

BATCHES_A_SHARE = 4
MERGED_AT_ONCE = 4
SECONDS_TO_CONNECT = 10


@cache
def _client(address: str) -> Any:
    try:
        from distributed import Client
    except ImportError:
        raise SemnetError(
            say(
                "{--scheduler} needs Dask. Install it from semnet's folder: "
                'pip install ".[cluster]"'
            )
        ) from None
    try:
        return Client(address, timeout=SECONDS_TO_CONNECT, set_as_default=False)
    except (OSError, ValueError) as error:
        raise SemnetError(
            say(
                "{--scheduler:{address}}: no Dask scheduler answers there ({error}). "
                "Give the address that `dask scheduler` prints, such as tcp://127.0.0.1:8786.",
                address=address,
                error=str(error),
            )
        ) from error


def connect(address: str) -> Any:
    if _client(address).status != "running":
        _client.cache_clear()
    client = _client(address)
    try:
        client.wait_for_workers(1, timeout=6 * SECONDS_TO_CONNECT)
    except TimeoutError:
        raise SemnetError(
            say(
                "{--scheduler:{address}}: it has no workers. Start one with: dask worker {address}",
                address=address,
            )
        ) from None
    return client


def map_on_cluster(address: str, function: Callable[[Any], Any], items: Iterable[Any]) -> list[Any]:
    client = connect(address)
    return list(client.gather(client.map(function, list(items), pure=False)))


class _Share:
    """The batches of one reading task. Dask would search a bare list for things to compute."""

    def __init__(self, batches: list[Stored]) -> None:
        self.batches = batches

    def __sizeof__(self) -> int:
        return sum(len(tokens.text) + 15 * len(tokens) for tokens in self.batches)


class _Sealed:
    """Keeps Dask from looking inside an argument."""

    def __init__(self, value: Any) -> None:
        self.value = value


def _same(sealed: _Sealed) -> _Sealed:
    return sealed


def _read(parts: _Sealed, how: _Sealed) -> _Share:
    settings, batch_size = how.value
    batches = group(parts.value, batch_size)
    return _Share([annotate_batch(pieces, settings) for pieces in batches])


def _length(share: _Share) -> int:
    return len(share.batches)


def _run(share: _Share, task: _Sealed, extras: _Sealed) -> list[Any]:
    return [task.value(share.batches[at], *extra) for at, extra in extras.value]


def _run_and_merge(share: _Share, task: _Sealed, extras: _Sealed, merge: _Sealed) -> Any:
    return merge.value(_run(share, task, extras))


def _run_and_keep(share: _Share, task: _Sealed, extras: _Sealed) -> _Share:
    return _Share(_run(share, task, extras))


def _merge(merge: _Sealed, *results: Any) -> Any:
    return merge.value(list(results))


def _shares(parts: Iterable[Part], size: int) -> Iterator[list[Part]]:
    share: list[Part] = []
    filled = 0
    for part in parts:
        share.append(part)
        filled += part.size
        if filled >= size:
            yield share
            share, filled = [], 0
    if share:
        yield share


class ClusterStore:
    def __init__(self, client: Any, shares: list[Any], lengths: list[int], quiet: bool) -> None:
        self._client, self._shares, self._lengths, self._quiet = client, shares, lengths, quiet
        self._firsts = [0, *accumulate(lengths)]

    @classmethod
    def read(cls, corpus: Corpus, settings: TextSettings, options: RunOptions) -> "ClusterStore":
        client = connect(options.scheduler or "")
        how = client.submit(_same, _Sealed((settings, options.batch_size)), pure=False)
        shares = [
            client.submit(_read, _Sealed(parts), how, pure=False)
            for parts in _shares(corpus.parts, BATCHES_A_SHARE * options.batch_size)
        ]
        lengths = progress(client.map(_length, shares, pure=False), "Reading", options.quiet)
        return cls(client, shares, [length.result() for length in lengths], options.quiet)

    def __len__(self) -> int:
        return self._firsts[-1]

    def _submit(
        self, runner: Callable[..., Any], task: Task, extras: Extras, *args: Any
    ) -> list[Any]:
        by_share = defaultdict(list)
        for number, extra in wanted_batches(self, extras).items():
            share = bisect_right(self._firsts, number) - 1
            by_share[share].append((number - self._firsts[share], extra))
        sent_once = self._client.submit(_same, _Sealed(task), pure=False)
        return [
            self._client.submit(
                runner, self._shares[at], sent_once, _Sealed(its_extras), *args, pure=False
            )
            for at, its_extras in by_share.items()
        ]

    def map(self, task: Task, label: str, extras: Extras = None) -> Iterator[Any]:
        for future in progress(self._submit(_run, task, extras), label, self._quiet):
            yield from future.result()

    def reduce(
        self, task: Task, merge: Merge, label: str, extras: Extras = None, last: Merge | None = None
    ) -> Any:
        level = self._submit(_run_and_merge, task, extras, _Sealed(merge))
        while len(level) > MERGED_AT_ONCE:
            level = [
                self._client.submit(
                    _merge, _Sealed(merge), *level[at : at + MERGED_AT_ONCE], pure=False
                )
                for at in range(0, len(level), MERGED_AT_ONCE)
            ]
        return self._client.submit(_merge, _Sealed(last or merge), *level, pure=False).result()

    def derive(self, task: Task, label: str, extras: Extras = None) -> "ClusterStore":
        shares = self._submit(_run_and_keep, task, extras)
        return ClusterStore(
            self._client, shares, [size for size in self._lengths if size], self._quiet
        )
