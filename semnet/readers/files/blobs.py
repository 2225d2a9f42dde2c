"""The bytes of a file, or of a file inside gzip or zip, as a stream that can be opened again."""

import gzip
import hashlib
import io
import lzma
import os
import tempfile
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import Any, Generic, TypeVar

from semnet.errors import SemnetError
from semnet.messages import say
from semnet.ownership import file_digest
from semnet.progress import report

T = TypeVar("T")

BLOCK = 1 << 20
# Opening a file smaller than this takes longer than reading it.
SMALL_FILE = 1 << 16
_REPORTED_BYTES = 1 << 16
_UNPACKED_ONCE = 8_000_000
# An archive may unpack to the larger of these two: a size, and a multiple of its own size.
MAX_UNPACKED = 500_000_000
MAX_EXPANSION = 100
MAX_NESTING = 3
# For the formats that can't be streamed.
MAX_LOADED = 500_000_000


@dataclass(slots=True)
class Cache(Generic[T]):
    """A value that is dropped on pickling, so that a worker process reads the file itself."""

    value: T | None = None

    def take(self) -> T | None:
        """The value, for one use: what recognition has parsed is kept only for the survey."""
        value, self.value = self.value, None
        return value

    def __reduce__(self) -> tuple[Any, ...]:
        return Cache, ()


@contextmanager
def temporary_space(for_what: str) -> Iterator[None]:
    """Wrap the writing of a temporary file, including its last flush."""
    try:
        yield
    except OSError as error:
        # Where no folder can be written, gettempdir() fails too.
        raise SemnetError(
            say(
                "The temporary folder {folder} can't hold {what} ({error}). Free some space, "
                "or set the environment variable TMPDIR to another folder.",
                folder=tempfile.tempdir or "",
                what=for_what,
                error=error.strerror or error,
            )
        ) from error


class UnusableFile(SemnetError):
    """A file can't be read. The message gives cause and remedy, and the caller adds the name."""


def _damaged(error: Exception) -> UnusableFile:
    return UnusableFile(say("it is damaged or cut short ({error}); get it again", error=str(error)))


def _unreadable(error: OSError) -> UnusableFile:
    return UnusableFile(say("it can't be read ({error})", error=error.strerror or str(error)))


def check_unpacked(unpacked: int, packed: int) -> None:
    if unpacked > max(MAX_UNPACKED, MAX_EXPANSION * packed):
        raise UnusableFile(
            say(
                "it unpacks to over {size} MB and over {times} times its size; if that is "
                "meant, unpack it first",
                size=MAX_UNPACKED // 10**6,
                times=MAX_EXPANSION,
            )
        )


def check_loadable(size: int) -> None:
    if size > MAX_LOADED:
        raise UnusableFile(
            say(
                "a file of this format may have {size} MB at most; split it, or save it as "
                "plain text, CSV or JSON Lines",
                size=MAX_LOADED // 10**6,
            )
        )


@dataclass(frozen=True)
class Blob:
    """A file, a member of an archive, or a byte range of a file."""

    path: str | Path
    # The way in from the file on disk: None for gzip, or a member's number in a zip archive.
    layers: tuple[int | None, ...] = ()
    start: int = 0
    end: int | None = None
    held: Cache[bytes] = field(default_factory=Cache, compare=False, repr=False)

    def hold_if_small(self) -> None:
        """Read or unpack it once, for all the passes over it."""
        if self.layers:
            data = self.head(_UNPACKED_ONCE)
            check_unpacked(len(data), self.size_on_disk)
            self.held.value = data if len(data) < _UNPACKED_ONCE else None
            return
        try:
            with io.FileIO(self.path) as file:
                data = file.read(SMALL_FILE)
                self.held.value = None if file.read(1) else data
        except OSError as error:
            raise _unreadable(error) from None

    @property
    def size_on_disk(self) -> int:
        """Of the file itself, or of the outermost archive."""
        return Path(self.path).stat().st_size

    def digest(self) -> str:
        """The SHA-256 of the file on disk."""
        held = self.held.value
        return file_digest(self.path) if held is None else hashlib.sha256(held).hexdigest()

    def inside(self, layer: int | None) -> "Blob":
        if len(self.layers) >= MAX_NESTING:
            raise UnusableFile(
                say("archives lie over {depth} deep in it; unpack it first", depth=MAX_NESTING)
            )
        return Blob(self.path, (*self.layers, layer))

    def open(self) -> AbstractContextManager[io.BufferedReader]:
        if self.held.value is None:
            return self._opened()
        return io.BufferedReader(io.BytesIO(self.held.value[self.start : self.end]))

    @contextmanager
    def _opened(self) -> Iterator[io.BufferedReader]:
        try:
            with ExitStack() as stack:
                stream = self._unpacked(stack)
                if self.end is not None:
                    stream.seek(self.start)
                    stream = io.BufferedReader(_Range(stream, self.end - self.start), BLOCK)
                yield stream
        except (
            gzip.BadGzipFile,
            zipfile.BadZipFile,
            zlib.error,
            lzma.LZMAError,
            EOFError,
        ) as error:
            raise _damaged(error) from None
        except OSError as error:
            raise _unreadable(error) from None

    def _unpacked(self, stack: ExitStack) -> Any:
        if not self.layers:
            return stack.enter_context(io.BufferedReader(_Reported(self.path), _REPORTED_BYTES))
        outer, layer = Blob(self.path, self.layers[:-1]), self.layers[-1]
        if layer is None:
            return stack.enter_context(gzip.GzipFile("", "rb", fileobj=outer._unpacked(stack)))
        archive = outer.as_zip()
        member = archive.infolist()[layer]
        if member.flag_bits & 1:
            raise UnusableFile(say("it is encrypted; unpack it with its password first"))
        try:
            return stack.enter_context(archive.open(member))
        except NotImplementedError:
            raise UnusableFile(say("its compression method is unusual; unpack it first")) from None

    def as_zip(self) -> zipfile.ZipFile:
        """The archive, which needs no closing."""
        status = Path(self.path).stat()
        try:
            return _zip_file(self, (status.st_mtime_ns, status.st_size))
        except (zipfile.BadZipFile, NotImplementedError, UnicodeDecodeError, OSError) as error:
            raise _damaged(error) from None

    def size(self) -> int:
        if self.held.value is not None:
            return len(self.held.value)
        return sum(map(len, self.blocks())) if self.layers else self.size_on_disk

    def head(self, size: int) -> bytes:
        if self.held.value is not None:
            return self.held.value[:size]
        with self.open() as stream:
            return stream.read(size)

    def blocks(self) -> Iterator[bytes]:
        with self.open() as stream:
            packed, unpacked = self.size_on_disk, 0
            while block := stream.read(BLOCK):
                unpacked += len(block)
                if self.layers:
                    check_unpacked(unpacked, packed)
                yield block

    def load(self) -> io.BytesIO:
        whole = io.BytesIO()
        for block in self.blocks():
            whole.write(block)
            check_loadable(whole.tell())
        whole.seek(0)
        return whole


@lru_cache(maxsize=MAX_NESTING + 1)
def _zip_file(blob: Blob, version: tuple[int, int]) -> zipfile.ZipFile:
    # Kept, since reading the directory again for every member would take quadratic time.
    return zipfile.ZipFile(blob.load() if blob.layers else _Reopened(Path(blob.path)))


class _Reported(io.FileIO):
    """A file that reports how far it has been read."""

    def readinto(self, buffer: Any) -> int | None:
        if (size := os.fstat(self.fileno()).st_size) > BLOCK:
            report("Reading bytes", self.tell(), size)
        return super().readinto(buffer)


class _Reopened(io.RawIOBase):
    """A file that is open only during a read. Windows can't replace one that is kept open."""

    def __init__(self, path: Path) -> None:
        self.path, self.position = path, 0

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        if whence == io.SEEK_END:
            self.position = self.path.stat().st_size
        self.position = max(offset if whence == io.SEEK_SET else self.position + offset, 0)
        return self.position

    def readinto(self, buffer: Any) -> int:
        with self.path.open("rb", buffering=0) as file:
            file.seek(self.position)
            count = file.readinto(buffer)
        self.position += count
        return count


class _Range(io.RawIOBase):
    def __init__(self, stream: io.BufferedReader, size: int) -> None:
        self.stream, self.left = stream, size

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        count = self.stream.readinto(memoryview(buffer)[: self.left])
        self.left -= count
        return count
