"""run.json: what a study was made from, and how, in enough detail to make it again."""

import json
import os
from collections.abc import Mapping
from pathlib import Path, PurePath
from typing import Any

from semnet.errors import SemnetError
from semnet.layout.picture import Picture
from semnet.meaning.models import model_folder
from semnet.messages import say
from semnet.options.commands import COMMANDS, list_files
from semnet.output.export.folder import digests
from semnet.ownership import MANIFEST
from semnet.study.facts import versions
from semnet.study.study import Study

FORMAT = 2
_AS_IN_FORMAT_1 = {
    "themes": "links",
    "merge": "basic",
    "size_by": "pagerank",
    "shuffles": 0,
    "bins": [0],
}
"""The options that format 1 lacks, with the values that give what it did."""
_AS_IN_FORMAT_2 = {"keep_references": True, "meaning": "none", "negation": False}
"""The same for the options that came later."""
_NOT_STORED = {"scheduler": None, "force": False, "like": None}
"""A rerun calls no server and replaces no file unasked, and has the picture itself."""
_SHAPE = {
    "versions": dict,
    "sources": list,
    "inputs": list,
    "word_lists": dict,
    "options": dict,
    "outputs": dict,
}


def portable(path: Path, folder: Path) -> str:
    """A path from the study's folder, which never spells out the home directory."""
    if str(path) == "-":
        return "-"
    path, folder, home = (Path(os.path.abspath(one)) for one in (path, folder, Path.home()))  # noqa: PTH100
    if path.is_relative_to(home) and not folder.is_relative_to(home):
        return "~/" + path.relative_to(home).as_posix()
    # Windows has no relative path to another drive.
    return PurePath(
        os.path.relpath(path, folder) if path.anchor == folder.anchor else path
    ).as_posix()


def write_run(
    study: Study,
    summary: Mapping[str, Any],
    like: Picture | None,
    stage: Path,
    folder: Path,
) -> None:
    """Write it last: it lists the files that are in `stage`, which will be those of `folder`."""
    paths = {name: portable(path, folder) for name, path in list_files(study.options).items()}
    options = {**vars(study.options), **paths, **_NOT_STORED}
    if model := model_folder(study.options.meaning):
        options["meaning"] = portable(model, folder)
    run = {
        "format": FORMAT,
        "command": study.request.command,
        "versions": versions(),
        "sources": [portable(path, folder) for path in study.sources],
        "inputs": [
            {**file._asdict(), "path": portable(file.path, folder)} for file in study.inputs
        ],
        "word_lists": {
            name: {"path": path, "sha256": study.list_digests[name]} for name, path in paths.items()
        },
        "options": {name: options[name] for name in study.option_names},
        "chosen": sorted(study.request.chosen.keys() - _NOT_STORED.keys()),
        "summary": summary,
        "picture": like and like.to_json(),
        "outputs": digests(stage),
    }
    text = json.dumps(run, ensure_ascii=False, indent=2) + "\n"
    (stage / MANIFEST).write_text(text, encoding="utf-8", errors="replace", newline="\n")


def load_run(path: Path) -> dict[str, Any]:
    """A run.json of any format so far, with the keys and options of the present one."""
    try:
        run = json.loads(path.read_bytes())
    except OSError as error:
        unread = "Can't read {path}: {cause}. Give a study's run.json."
        raise SemnetError(say(unread, path=path, cause=error.strerror)) from None
    except ValueError:
        run = None
    stated = run.get("format") if isinstance(run, dict) else None
    if isinstance(stated, int) and stated > FORMAT:
        raise SemnetError(
            say(
                "{path} has format {stated}, from a newer semnet; this one reads format {known}. "
                "Upgrade semnet to repeat that study.",
                path=path,
                stated=stated,
                known=FORMAT,
            )
        )
    if (
        stated not in range(1, FORMAT + 1)
        or not all(isinstance(run.get(key), kind) for key, kind in _SHAPE.items())
        or not all(map(_is_file_entry, [*run["inputs"], *run["word_lists"].values()]))
        or not all(isinstance(source, str) for source in run["sources"])
        or run.get("command") not in [name for name in COMMANDS if COMMANDS[name].writes_folder]
    ):
        raise SemnetError(
            say(
                "{path} is damaged, or is not a run.json that semnet wrote. Give one that is.",
                path=path,
            )
        )
    lacking = _AS_IN_FORMAT_2 | (_AS_IN_FORMAT_1 if stated == 1 else {})
    # The study of a user's own network has no options of text, and needs none.
    known = COMMANDS[run["command"]].options if "normalize" in run["options"] else ()
    run["options"] = {name: lacking[name] for name in lacking if name in known} | run["options"]
    return {"chosen": [*run["options"]], "picture": None, **run}


def _is_file_entry(entry: Any) -> bool:
    return isinstance(entry, dict) and all(
        isinstance(entry.get(key), str) for key in ("path", "sha256")
    )
