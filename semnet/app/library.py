"""Where studies are kept, and the samples."""

import json
from contextlib import suppress
from pathlib import Path
from typing import Any

from semnet import SemnetError
from semnet.app.uploads import RUN_FILE, Upload, safe_name
from semnet.folder import (
    StoredStudy,
    StudyFolder,
    clear_unfinished,
    free_name,
    is_study,
    provenance,
)
from semnet.messages import say

HOME = "semnet-studies"
SAMPLES = ("records.csv", "libraries_en", "libraries_zh", "survey.csv")
ELSEWHERE = ".elsewhere.json"
"""Lists the studies that were opened from other folders."""
LONGEST_NAME = 60


class Library:
    def __init__(self, home: Path) -> None:
        self.home = home
        for folder in home.glob("*/"):
            clear_unfinished(folder)

    def studies(self) -> dict[str, Path]:
        """Latest first. Each is known by its name or, if it lies elsewhere, by its path."""
        folders = filter(is_study, [*self.home.glob("*/"), *self._elsewhere()])
        latest = sorted(folders, key=lambda folder: -(folder / RUN_FILE).stat().st_mtime)
        return {one.name if one.parent == self.home else str(one): one for one in latest}

    def folder_of(self, key: object) -> Path:
        if not isinstance(key, str) or key not in (studies := self.studies()):
            raise SemnetError(say("There is nothing to open. Choose the files or the study again."))
        return studies[key]

    def listing(self) -> list[dict[str, Any]]:
        found = []
        for key, folder in self.studies().items():
            summary = StudyFolder(folder).run.get("summary")
            found.append(
                {
                    "key": key,
                    "name": folder.name,
                    "folder": str(folder),
                    "documents": summary.get("analysed") if isinstance(summary, dict) else None,
                    "changed": (folder / RUN_FILE).stat().st_mtime,
                    "isOurs": self.is_ours(folder),
                }
            )
        return found

    def is_ours(self, folder: Path) -> bool:
        """Any other study is only ever taken off the list."""
        return not folder.is_symlink() and (folder.parent == self.home or bool(provenance(folder)))

    def remember(self, folder: Path) -> None:
        if folder.parent != self.home and folder not in (known := self._elsewhere()):
            with suppress(SemnetError):  # The study itself is safe without the list.
                self._list([*known, folder])

    def forget(self, folder: Path) -> None:
        if folder in (known := self._elsewhere()):
            self._list([other for other in known if other != folder])

    def _elsewhere(self) -> list[Path]:
        with suppress(OSError, ValueError, TypeError):
            return [*map(Path, json.loads(StudyFolder(self.home).read_file(ELSEWHERE)))]
        return []

    def _list(self, folders: list[Path]) -> None:
        StudyFolder(self.home).write_file(ELSEWHERE, json.dumps([*map(str, folders)]).encode())

    def study_of(self, paths: list[Path]) -> Path | None:
        """The latest study of just this input."""
        return next((one for one in self.studies().values() if is_study_of(one, paths)), None)

    def continuation_of(self, digest: str) -> Path | None:
        folders = self.studies().values()
        return next((one for one in folders if provenance(one).get("continues") == digest), None)

    def new_folder(self, after: str) -> Path:
        """Named after a file or folder. It is not made yet."""
        return free_name(self.home / (folder_name(after.lstrip(".").partition(".")[0]) or "study"))


def folder_name(name: str) -> str:
    """Empty if nothing of it can name a folder."""
    name = safe_name(" ".join(name.split()).lstrip(". ")[:LONGEST_NAME])
    return name if name.strip("_ ") else ""


def is_study_of(folder: Path, paths: list[Path]) -> bool:
    try:
        return set(StoredStudy.of(folder).sources) == set(paths)
    except SemnetError:
        return False


def sample(name: str) -> Upload:
    if name not in SAMPLES:
        raise SemnetError(say("There is no sample called {name!r}.", name=name))
    # The wheel has them in the package, and a checkout beside it.
    places = Path(__file__).with_name("samples"), Path(__file__).parents[2] / "data"
    return Upload.of([next(place / name for place in places if (place / name).exists())])
