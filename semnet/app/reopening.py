"""Where studies are kept, and from a study's folder to its input and history."""

import glob
import os
import shutil
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import filterfalse
from pathlib import Path, PurePosixPath
from typing import Any

from semnet.app.history import History, Step, with_lists_read
from semnet.app.storing import INPUT_FOLDER, RECORDED_TABLES, free_name, is_study, stored_history
from semnet.app.uploads import Upload, safe_name
from semnet.errors import SemnetError
from semnet.layout.picture import Picture
from semnet.messages import commas, say
from semnet.options.commands import LISTS
from semnet.output.export.staging import write_errors_explained
from semnet.output.run_file import load_run
from semnet.ownership import MANIFEST, file_digest, read_run, written_by
from semnet.pipeline.picture import saved_picture
from semnet.pipeline.rerun import locate, stored_options
from semnet.readers.files.discovery import discover, is_hidden
from semnet.study.study import CorpusStudy

_PICTURE_TABLES = ("nodes.csv", "communities.csv")


@dataclass(frozen=True)
class Stored:
    folder: Path
    run: dict[str, Any]
    sources: list[Path]
    options: dict[str, Any]
    upload: Path | None
    """The folder of all that came with it, if it came from the browser."""

    @classmethod
    def of(cls, folder: Path, upload: Path | None = None) -> "Stored":
        run = load_run(folder / MANIFEST)
        if not run["sources"] or "-" in run["sources"]:
            raise SemnetError(
                say(
                    "The study in {folder} was read from standard input or from Python, so its "
                    "texts can't be found. Start a new study with them.",
                    folder=folder,
                )
            )
        try:
            sources = [
                _uploaded(name, folder, upload) or locate(name, folder) for name in run["sources"]
            ]
            options = stored_options(run, folder)
        except SemnetError:
            names = [*run["sources"], *(entry["path"] for entry in run["word_lists"].values())]
            raise SemnetError(
                say(
                    "The study was made from {files}, and not all of that can be found. Drop the "
                    "study's folder on the page together with those files.",
                    files=commas(names),
                )
            ) from None
        chosen = {name: value for name, value in options.items() if name in run["chosen"]}
        return cls(folder, run, sources, chosen, upload)

    def needing_consent(self) -> list[Path]:
        """The files outside its folder that it would read.

        A study on this computer may read the unchanged files that it was made from without asking.
        """
        entries = [*self.run["inputs"], *self.run["word_lists"].values()]
        known = set() if self.upload else {entry["sha256"] for entry in entries}
        lists = [self.options[name] for name in LISTS if isinstance(self.options.get(name), Path)]
        folder = (self.upload or self.folder).resolve()

        def is_allowed(file: Path) -> bool:
            is_inside = file.resolve().is_relative_to(folder)
            return is_inside or (bool(known) and file.is_file() and file_digest(file) in known)

        outside: list[Path] = []
        for path in (*self.sources, *lists):
            others = filterfalse(is_allowed, _files(path, lists))
            if path.is_relative_to(self.folder):
                outside += [file.resolve() for file in others]  # Symbolic links that lead out.
            elif any(others):
                outside.append(path)
        return outside

    def copied_to(self, copy: Path) -> list[Path]:
        """Give an uploaded study a lasting folder. Returns where its sources then are."""
        assert self.upload is not None
        is_kept, sources = self.run["command"] == "build", []
        with write_errors_explained(copy):
            if is_kept:
                shutil.copytree(self.folder, copy, dirs_exist_ok=True)
            for path in self.sources:
                if is_kept and path.is_relative_to(self.folder):
                    path = copy / path.relative_to(self.folder)
                elif path.is_relative_to(self.upload):
                    (copy / INPUT_FOLDER).mkdir(parents=True, exist_ok=True)
                    duplicate = shutil.copytree if path.is_dir() else shutil.copyfile
                    path = Path(duplicate(path, copy / INPUT_FOLDER / path.name))
                sources.append(path)
        return sources

    def unused(self) -> list[str]:
        """The names of the files that were uploaded beside it, and are none of its input."""
        known = {
            entry["sha256"] for entry in [*self.run["inputs"], *self.run["word_lists"].values()]
        }
        places = [self.folder, *self.sources]
        return [
            file.name
            for file in sorted(self.upload.rglob("*") if self.upload else ())
            if file.is_file() and not any(map(file.is_relative_to, places))
            if not is_hidden(file.name) and file_digest(file) not in known
        ]

    def history(self) -> History:
        """The workbench's own, and then whatever has been done to the study outside it."""
        like = self.run["picture"] and Picture.from_json(self.run["picture"])
        step = Step(with_lists_read(self.options), like)
        history, is_ahead = stored_history(self.folder)
        if history and is_ahead:
            return history
        if self._has_edited_picture():
            step = Step(step.settings, saved_picture(self.folder))
        if not history:
            return History((step,))
        last = history.current
        return history if Step(last.settings, last.like) == step else history.then(step)

    def is_complete(self, study: CorpusStudy) -> bool:
        """Whether the folder has all its files, and they were made from the input as it now is."""
        was = sorted(entry["sha256"] for entry in self.run["inputs"])
        is_same = was == sorted(file.sha256 for file in study.corpus.inputs)
        for name, entry in self.run["word_lists"].items():
            path = self.options.get(name)
            is_same &= isinstance(path, Path) and file_digest(path) == entry["sha256"]
        is_same &= not stored_history(self.folder).is_ahead
        return is_same and self.run["outputs"].keys() != set(RECORDED_TABLES)

    def _has_edited_picture(self) -> bool:
        listed, paths = written_by(self.run), [self.folder / name for name in _PICTURE_TABLES]
        return all(path.is_file() and not path.is_symlink() for path in paths) and any(
            file_digest(path) != listed.get(path.name) for path in paths
        )


def _uploaded(stored: str, folder: Path, upload: Path | None) -> Path | None:
    """Input that came with the study: in its own place, or else the only one of that name."""
    if upload is None:
        return None
    place, name = Path(os.path.normpath(folder / stored)), PurePosixPath(stored).name
    if place.is_relative_to(upload) and place.exists():
        return place
    found = [path for path in upload.rglob("*") if path.name == name]
    found = [path for path in found if not path.is_relative_to(folder)]
    found = [path for path in found if not folder.is_relative_to(path)]
    return found[0] if len(found) == 1 else None


def _files(path: Path, lists: list[Path]) -> Iterator[Path]:
    if path.is_dir() or (glob.has_magic(str(path)) and not path.exists()):
        yield from (found.path for found in discover([path], lists, None))
    else:
        yield path


HOME = "semnet-studies"
SAMPLES = ("records.csv", "libraries_en", "libraries_zh", "survey.csv")


class Library:
    def __init__(self, home: Path) -> None:
        self.home = home

    def studies(self) -> dict[str, Path]:
        """By name, latest first."""
        folders = filter(is_study, self.home.glob("*/"))
        latest = sorted(folders, key=lambda folder: -(folder / MANIFEST).stat().st_mtime)
        return {folder.name: folder for folder in latest}

    def listing(self) -> list[dict[str, Any]]:
        found = []
        for name, folder in self.studies().items():
            summary = read_run(folder).get("summary")
            size = summary.get("analysed") if isinstance(summary, dict) else None
            changed = (folder / MANIFEST).stat().st_mtime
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
        return set(Stored.of(folder).sources) == set(paths)
    except SemnetError:
        return False


def sample(name: str) -> Upload:
    if name not in SAMPLES:
        raise SemnetError(f"There is no sample called {name!r}.")
    # The wheel has them in the package, and a checkout beside it.
    places = Path(__file__).with_name("samples"), Path(__file__).parents[2] / "data"
    return Upload.of([next(place / name for place in places if (place / name).exists())])
