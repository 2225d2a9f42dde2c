"""Files on their way from the browser into a study."""

import re
import shutil
import tempfile
import threading
import weakref
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path, PurePosixPath
from typing import IO, Self

from filelock import BaseFileLock, FileLock

from semnet import SemnetError
from semnet.folder import INPUT_FOLDER, StudyFolder, copy_into, files_under
from semnet.messages import commas, say
from semnet.progress import check_stopped

MOST_BYTES, MOST_FILES = 1_000_000_000, 20_000
RUN_FILE = "run.json"
_FORBIDDEN = re.compile(r'[\x00-\x1f<>:"|?*\ud800-\udfff]')
_DEVICES = re.compile(r"(?i)(con|prn|aux|nul|com\d|lpt\d)(\.|$)")
_PREFIX, _IN_USE = "semnet-upload-", "lock"
_LONGEST_NAME, _DEEPEST = 200, 20


def safe_name(name: str) -> str:
    """A name that means a plain file on every system."""
    name = _FORBIDDEN.sub("_", re.sub(r"[/\\]", "_", name)).rstrip(". ") or "_"
    stem, suffix = Path(name).stem, Path(name).suffix[:20]
    name = stem.encode()[:_LONGEST_NAME].decode(errors="ignore") + suffix
    return f"_{name}" if _DEVICES.match(name) else name


class Upload:
    """A temporary folder, which is removed by `discard`, or else with this object."""

    def __init__(self) -> None:
        temporary = Path(tempfile.mkdtemp(prefix=_PREFIX))
        (in_use := FileLock(temporary / _IN_USE, thread_local=False)).acquire()
        self.discard = weakref.finalize(self, _discard, temporary, in_use)
        self.folder = temporary / "files"
        self.folder.mkdir()
        self._bytes = self._files = 0
        self._unpacked: list[Path] = []
        self._lock = threading.Lock()

    @classmethod
    def of(cls, paths: Iterable[Path]) -> Self:
        """Copies of these files and folders."""
        upload = cls()
        for path in paths:
            for one in filter(Path.is_file, [path, *sorted(path.rglob("*"))]):
                with _copying(str(one)), one.open("rb") as file:
                    upload.add(one.relative_to(path.parent).as_posix(), file)
        return upload

    def add(self, name: str, stream: IO[bytes]) -> Path:
        """`name` may lead through folders, but never out of this one."""
        parts = re.split(r"[/\\]", name)
        if len(parts) > _DEEPEST or any(part in ("", ".", "..") for part in parts):
            raise SemnetError(say("{name!r} is no name for a file. Rename it.", name=name))
        path = self.folder.joinpath(*map(safe_name, parts))
        with self._lock, _copying(name):
            self._files += 1
            path.parent.mkdir(parents=True, exist_ok=True)
            while path.exists():
                path = path.with_name(f"_{path.name}")
            with path.open("xb") as file:
                while block := stream.read(1 << 20):
                    self._bytes += len(block)
                    if self._bytes > MOST_BYTES or self._files > MOST_FILES:
                        raise SemnetError(_too_large())
                    file.write(block)
                    check_stopped()
        return path

    @property
    def entries(self) -> list[Path]:
        return sorted(self.folder.iterdir())

    def study(self) -> Path | None:
        """The folder of the study that was uploaded, perhaps beside its input or in an archive."""
        if not self._unpacked:
            if folder := next(filter(_has_run, [self.folder, *self.entries]), None):
                return folder
            for archive in sorted(filter(holds_study, self.folder.rglob("*"))):
                self._unpack(archive)
        if len(found := list(filter(_has_run, self._unpacked))) > 1:
            raise SemnetError(
                say(
                    "These are several studies: {names}. Open one at a time.",
                    names=commas([folder.name for folder in found]),
                )
            )
        return next(iter(found), None)

    def _unpack(self, archive: Path) -> None:
        """Into a folder of its name, in its place."""
        folder = archive.with_suffix("")
        self._bytes -= archive.stat().st_size
        packed = archive.replace(self.folder.with_name("study.zip"))
        while folder.exists():
            folder = folder.with_name(f"_{folder.name}")
        start = folder.relative_to(self.folder).as_posix()
        try:
            with zipfile.ZipFile(packed) as members:
                for member in members.infolist():
                    if not member.is_dir():
                        path = self.add(f"{start}/{member.filename}", members.open(member))
                        self._unpacked += [path.parent] * (path.name == RUN_FILE)
        except (zipfile.BadZipFile, RuntimeError, EOFError) as error:
            raise SemnetError(
                say("Can't unpack {name}: {cause}.", name=archive.name, cause=str(error))
            ) from None

    def copy_to(self, study: Path) -> Path:
        """Returns the one file or folder of the study that then holds it all."""
        entries, folder = self.entries, study / INPUT_FOLDER
        if not entries:
            raise SemnetError(say("No file arrived. Choose some files, or a folder that has some."))
        target = folder if len(entries) == 1 else folder / study.name
        copy_into(study, files_under(self.folder, target))
        return target / entries[0].name if len(entries) == 1 else target


def _discard(temporary: Path, in_use: BaseFileLock) -> None:
    in_use.release()
    shutil.rmtree(temporary, ignore_errors=True)


def discard_abandoned() -> None:
    """The uploads of servers that were killed."""
    for files in Path(tempfile.gettempdir()).glob(f"{_PREFIX}*/files"):
        with suppress(OSError):
            if not files.parent.is_symlink():
                (in_use := FileLock(files.with_name(_IN_USE), timeout=0)).acquire()
                _discard(files.parent, in_use)


@contextmanager
def _copying(name: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        failure = "Can't copy {name}: {cause}. Check the file, and that the disk has room."
        raise SemnetError(say(failure, name=name, cause=error.strerror or str(error))) from None


def _too_large() -> str:
    return say(
        "The workbench takes up to {size} GB and {files:,} files at a time. Add the rest later, "
        "under Data.",
        size=MOST_BYTES // 10**9,
        files=MOST_FILES,
    )


def _has_run(folder: Path) -> bool:
    return bool(StudyFolder(folder).run)


def holds_study(path: Path) -> bool:
    if path.suffix.lower() != ".zip":
        return False
    try:
        with zipfile.ZipFile(path) as archive:
            return any(PurePosixPath(name).name == RUN_FILE for name in archive.namelist())
    except (OSError, zipfile.BadZipFile):
        return False
