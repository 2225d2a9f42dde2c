"""Where studies are kept, and the samples."""

from pathlib import Path
from typing import Any

from semnet import SemnetError
from semnet.app.uploads import RUN_FILE, Upload, safe_name
from semnet.folder import StoredStudy, StudyFolder, free_name, is_study
from semnet.messages import say

HOME = "semnet-studies"
SAMPLES = ("records.csv", "libraries_en", "libraries_zh", "survey.csv")


class Library:
    def __init__(self, home: Path) -> None:
        self.home = home

    def studies(self) -> dict[str, Path]:
        """By name, latest first."""
        folders = filter(is_study, self.home.glob("*/"))
        latest = sorted(folders, key=lambda folder: -(folder / RUN_FILE).stat().st_mtime)
        return {folder.name: folder for folder in latest}

    def listing(self) -> list[dict[str, Any]]:
        found = []
        for name, folder in self.studies().items():
            summary = StudyFolder(folder).run.get("summary")
            size = summary.get("analysed") if isinstance(summary, dict) else None
            changed = (folder / RUN_FILE).stat().st_mtime
            found.append({"name": name, "documents": size, "changed": changed})
        return found

    def study_of(self, paths: list[Path]) -> Path | None:
        """The latest study of just this input."""
        return next((one for one in self.studies().values() if is_study_of(one, paths)), None)

    def new_folder(self, after: str) -> Path:
        """Named after a file or folder. It is not made yet."""
        name = safe_name(after.lstrip(".").partition(".")[0])[:60].strip("_ ") or "study"
        return free_name(self.home / name)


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
