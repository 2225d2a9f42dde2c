"""The steps that a workbench study has been through."""

import json
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple, Self

from semnet import Picture
from semnet.app.settings import Settings, changed, with_lists_read
from semnet.folder import StoredStudy, StudyFolder

STEPS_KEPT = 200
HISTORY = ".workbench.json"


class ThemeName(NamedTuple):
    """A name, with the theme as it was when it was named. It is empty where one was taken away."""

    name: str
    terms: tuple[str, ...]
    method: str
    """The options by which themes were found then."""


@dataclass(frozen=True)
class Step:
    """With the study's input, all that its network is made from."""

    settings: Settings
    like: Picture | None = None
    rejected: list[str] = field(default_factory=list)
    """The labels of the suggestions that the user turned down."""
    action: str = ""
    subject: str = ""
    """These two say what led here, such as "drop" and the term."""
    names: tuple[ThemeName, ...] = ()
    added: tuple[str, ...] = ()
    """The short names of the files that this step added to the input."""


@dataclass(frozen=True)
class History:
    steps: tuple[Step, ...]
    at: int = 0

    @property
    def current(self) -> Step:
        return self.steps[self.at]

    @property
    def undone(self) -> Step | None:
        return self.steps[self.at + 1] if self.at + 1 < len(self.steps) else None

    def then(self, step: Step) -> Self:
        steps = (*self.steps[: self.at + 1], step)[-STEPS_KEPT:]
        return replace(self, steps=steps, at=len(steps) - 1)

    def moved(self, by: int) -> Self:
        return replace(self, at=min(max(self.at + by, 0), len(self.steps) - 1))

    def to_json(self) -> dict[str, Any]:
        """Each step has only the settings that it changed, as word lists can be long."""
        steps, before = [], Settings()
        for step in self.steps:
            now = step.settings
            changes = {n: now.get(n) for n in sorted(now | before) if now.get(n) != before.get(n)}
            like = step.like and step.like.to_json()
            steps.append({**vars(step), "settings": changes, "like": like})
            before = now
        return {"format": 1, "at": self.at, "steps": steps}

    @classmethod
    def from_json(cls, stored: Any) -> Self | None:
        """None if it is damaged: the study itself is in run.json."""
        steps, settings = [], Settings()
        try:
            for step in stored["steps"]:
                settings = changed(settings, step["settings"])
                like = step["like"] and Picture.from_json(step["like"])
                rejected = list(map(str, step["rejected"]))
                names = tuple(
                    ThemeName(str(name), tuple(map(str, terms)), str(method))
                    for name, terms, method in step.get("names", ())
                )
                led_here = str(step["action"]), str(step["subject"])
                added = tuple(map(str, step.get("added", ())))
                steps.append(Step(settings, like, rejected, *led_here, names, added))
            return cls(tuple(steps), range(len(steps))[stored["at"]])
        except (AttributeError, LookupError, TypeError, ValueError):
            return None

    def write(self, folder: StudyFolder, is_recorded: bool) -> None:
        """Until it `is_recorded`, it names the run.json that it is newer than."""
        ahead = {} if is_recorded else {"ahead_of": folder.run_digest}
        folder.write_file(HISTORY, json.dumps(self.to_json() | ahead).encode())


def stored_history(study: StoredStudy) -> tuple[History, bool]:
    """The workbench's own, and then whatever has been done to the study outside it.

    Also whether it has edits that have not reached run.json.
    """
    step = Step(with_lists_read(study.options), study.picture)
    folder, history = StudyFolder(study.folder), None
    with suppress(OSError, ValueError, RecursionError):
        stored = json.loads(folder.read_file(HISTORY))
        if (history := History.from_json(stored)) and stored.get("ahead_of") == folder.run_digest:
            return history, True
    step = Step(step.settings, study.edited_picture or step.like)
    if not history:
        return History((step,)), False
    last = history.current
    return history if Step(last.settings, last.like) == step else history.then(step), False
