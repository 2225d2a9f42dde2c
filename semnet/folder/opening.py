"""From a study's folder to the input, options and picture that it was made from."""

import glob
import os
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import filterfalse
from pathlib import Path, PurePosixPath
from typing import Any

from semnet.errors import SemnetError
from semnet.folder.keeping import INPUT_FOLDER, RECORDED_TABLES, lies_in
from semnet.folder.managing import copy_into, files_under
from semnet.layout.picture import Picture
from semnet.messages import commas, say
from semnet.options.commands import LISTS
from semnet.output.export.staging import write_errors_explained
from semnet.output.run_file import load_run
from semnet.ownership import MANIFEST, file_digest, other_release, written_by
from semnet.pipeline.picture import saved_picture
from semnet.pipeline.rerun import locate, stored_options
from semnet.readers.files.discovery import discover, is_hidden
from semnet.results.network import Network

_PICTURE_TABLES = ("nodes.csv", "communities.csv")


@dataclass(frozen=True)
class StoredStudy:
    folder: Path
    run: dict[str, Any]
    sources: list[Path]
    options: dict[str, Any]
    upload: Path | None
    """The folder of all that came with it, if it came from elsewhere."""

    @classmethod
    def of(cls, folder: Path, upload: Path | None = None) -> "StoredStudy":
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

    @property
    def other_release(self) -> str:
        """The version of semnet that stored it, unless that is this one."""
        return other_release(self.run)

    @property
    def may_be_updated(self) -> bool:
        """The results of another command or release are never replaced."""
        return self.run["command"] == "build" and not self.other_release

    @property
    def _digests(self) -> set[str]:
        """Of all the files that it was made from."""
        return {one["sha256"] for one in [*self.run["inputs"], *self.run["word_lists"].values()]}

    def needing_consent(self) -> list[Path]:
        """The files outside its folder that it would read.

        A study on this computer may read the unchanged files that it was made from without asking.
        """
        known = set() if self.upload else self._digests
        lists = [self.options[name] for name in LISTS if isinstance(self.options.get(name), Path)]

        def is_allowed(file: Path) -> bool:
            is_inside = lies_in(file, self.upload or self.folder)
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
        """Give it a new folder, with the input that came with it. Returns where its sources are."""
        is_whole = bool(self.upload) and self.may_be_updated
        sources, files = [], files_under(self.folder, copy) if is_whole else {}
        for path in self.sources:
            target = path
            if path.is_relative_to(self.folder if is_whole else self.folder / INPUT_FOLDER):
                target = copy / path.relative_to(self.folder)
            elif self.upload and path.is_relative_to(self.upload):
                target = copy / INPUT_FOLDER / path.name
            if target != path and (is_whole or path.exists()):
                files |= files_under(path, target)
                path = target
            sources.append(path)
        with write_errors_explained(copy):
            copy_into(copy, files)
        return sources

    def unused(self) -> list[str]:
        """The names of the files that were uploaded beside it, and are none of its input."""
        places, known = [self.folder, *self.sources], self._digests
        return [
            file.name
            for file in sorted(self.upload.rglob("*") if self.upload else ())
            if file.is_file() and not any(map(file.is_relative_to, places))
            if not is_hidden(file.name) and file_digest(file) not in known
        ]

    @property
    def picture(self) -> Picture | None:
        """The one that the study was built on."""
        return Picture.from_json(self.run["picture"]) if self.run["picture"] else None

    @property
    def edited_picture(self) -> Picture | None:
        """That of its tables, if the user has changed them."""
        listed, paths = written_by(self.run), [self.folder / name for name in _PICTURE_TABLES]
        is_edited = all(path.is_file() and not path.is_symlink() for path in paths) and any(
            file_digest(path) != listed.get(path.name) for path in paths
        )
        return saved_picture(self.folder) if is_edited else None

    def is_complete(self, network: Network) -> bool:
        """Whether the folder has all its files, and they were made from the input as it now is."""
        was = sorted(entry["sha256"] for entry in self.run["inputs"])
        is_same = was == sorted(file.sha256 for file in network.study.inputs)
        for name, entry in self.run["word_lists"].items():
            path = self.options.get(name)
            is_same &= isinstance(path, Path) and file_digest(path) == entry["sha256"]
        return is_same and len(self.run["outputs"]) > len(RECORDED_TABLES)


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
