"""Renaming, copying and removing studies."""

import os
from pathlib import Path

from semnet import SemnetError
from semnet.app.history import HISTORY
from semnet.app.library import LONGEST_NAME, folder_name
from semnet.app.workbench import Draft, Workbench
from semnet.folder import StudyFolder, remove_study
from semnet.messages import say


def rename(workbench: Workbench, folder: Path, name: str) -> None:
    """The open study is opened again, since its input has moved with it."""
    if (target := folder.with_name(_checked(name))).name == folder.name:
        return
    with workbench.worker.working():
        _check_free(target, folder)
        session = workbench.session_in(folder)
        if session and session.unsaved:
            raise SemnetError(session.unsaved)
        try:
            folder.rename(target)
        except OSError as error:
            failure = "Can't rename {name}: {cause}. Close its files in other programs."
            raise SemnetError(say(failure, name=folder.name, cause=error.strerror)) from None
        workbench.library.remember(target)
        workbench.library.forget(folder)
        if session:
            workbench.session = None
    if session:
        workbench.start(Draft(target), {})


def copy(workbench: Workbench, folder: Path, name: str) -> None:
    """The copy is opened."""
    target = workbench.library.home / _checked(name)
    _check_free(target)
    workbench.start(Draft(folder, copy=target), {})


def remove(workbench: Workbench, folder: Path) -> list[Path]:
    """Returns the files that stay in its folder, unless the study is only taken off the list."""
    library, kept = workbench.library, []
    with workbench.worker.working():
        if library.is_ours(folder):
            options = StudyFolder(folder).run.get("options")
            settings = options if isinstance(options, dict) else {}
            others = [other for other in library.studies().values() if other != folder]
            kept = remove_study(folder, settings, [HISTORY], others)
        if workbench.session_in(folder):
            workbench.session = None
        library.forget(folder)
    return kept


def _checked(name: str) -> str:
    if not folder_name(name) or len(name.strip()) > LONGEST_NAME:
        raise SemnetError(say("Give a name of 1 to {most} characters.", most=LONGEST_NAME))
    return folder_name(name)


def _check_free(target: Path, own: Path | None = None) -> None:
    """Where letter case doesn't count, a study's new name may seem to be taken by itself."""
    if os.path.lexists(target) and not (own and target.exists() and target.samefile(own)):
        raise SemnetError(say("The name {name} is taken. Choose another.", name=target.name))
