"""run.json: what a study was made from, and how, in enough detail to make it again."""

import codecs
import hashlib
import io
import json
import os
import platform
import re
from collections.abc import Mapping
from contextlib import suppress
from functools import cache
from importlib.metadata import PackageNotFoundError, requires, version
from pathlib import Path, PurePath
from typing import Any

import pandas as pd

from semnet.errors import SemnetError
from semnet.layout.picture import Picture
from semnet.network.choice import cut_off
from semnet.options.commands import COMMANDS, list_files
from semnet.output.export.folder import digests
from semnet.output.export.tables import write_csv
from semnet.ownership import MANIFEST
from semnet.pipeline.given import GIVEN_OPTIONS, GivenStudy
from semnet.pipeline.study import Study
from semnet.version import __version__

FORMAT = 2
_AS_IN_FORMAT_1 = {
    "themes": "links",
    "merge": "basic",
    "size_by": "pagerank",
    "shuffles": 0,
    "bins": [0],
}
"""The options that format 1 lacks, with the values that give what it did."""
_COLUMNS_SINCE_FORMAT_1 = {
    "nodes": "citations citations_normalized",
    "communities": "chance core documents passages share citations overall",
    "records": "authors source doi citations fit",
}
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


@cache
def versions() -> dict[str, str]:
    """Of every installed library that semnet depends on, the languages' extras included."""
    found = {"semnet": __version__, "python": platform.python_version()}
    for requirement in requires("semnet-builder") or ():
        if not re.search("extra == .(dev|tuning|cluster)", requirement):
            name = re.split(r"[^\w.-]", requirement)[0]
            with suppress(PackageNotFoundError):
                found[name] = version(name)
    return found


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
    study: Study | GivenStudy,
    summary: Mapping[str, Any],
    like: Picture | None,
    stage: Path,
    folder: Path,
) -> None:
    """Write it last: it lists the files that are in `stage`, which will be those of `folder`."""
    command = study.request.command
    if isinstance(study, GivenStudy):
        inputs, names = study.given.inputs, GIVEN_OPTIONS
    else:
        inputs, names = list(study.corpus.inputs), COMMANDS[command].options
        summary = {**_corpus_summary(study), **summary}
    paths = {name: portable(path, folder) for name, path in list_files(study.options).items()}
    options = {**vars(study.options), **paths, **_NOT_STORED}
    run = {
        "format": FORMAT,
        "command": command,
        "versions": versions(),
        "sources": [portable(path, folder) for path in study.sources],
        "inputs": [{**file._asdict(), "path": portable(file.path, folder)} for file in inputs],
        "word_lists": {
            name: {"path": path, "sha256": study.list_digests[name]} for name, path in paths.items()
        },
        "options": {name: options[name] for name in names},
        "chosen": sorted(study.request.chosen.keys() - _NOT_STORED.keys()),
        "summary": summary,
        "picture": like and like.to_json(),
        "outputs": digests(stage),
    }
    text = json.dumps(run, ensure_ascii=False, indent=2) + "\n"
    (stage / MANIFEST).write_text(text, encoding="utf-8", errors="replace", newline="\n")


def _corpus_summary(study: Study) -> dict[str, Any]:
    return {
        "documents": study.corpus.read,
        "duplicates": study.corpus.duplicates,
        "tokens": study.terms.tokens,
        "field": study.corpus.field,
        "languages": dict(sorted(study.terms.languages.items())),
        "min_frequency": cut_off(study.frequency(), study.options.min_frequency),
    }


def load_run(path: Path) -> dict[str, Any]:
    """A run.json of any format so far, with the keys and options of the present one."""
    try:
        run = json.loads(path.read_bytes())
    except OSError as error:
        raise SemnetError(
            f"Can't read {path}: {error.strerror}. Give a study's run.json."
        ) from None
    except ValueError:
        run = None
    stated = run.get("format") if isinstance(run, dict) else None
    if isinstance(stated, int) and stated > FORMAT:
        raise SemnetError(
            f"{path} has format {stated}, from a newer semnet; this one reads format {FORMAT}. "
            "Upgrade semnet to repeat that study."
        )
    if (
        stated not in range(1, FORMAT + 1)
        or not all(isinstance(run.get(key), kind) for key, kind in _SHAPE.items())
        or not all(map(_is_file_entry, [*run["inputs"], *run["word_lists"].values()]))
        or not all(isinstance(source, str) for source in run["sources"])
        or run.get("command") not in [name for name in COMMANDS if COMMANDS[name].writes_folder]
    ):
        raise SemnetError(
            f"{path} is damaged, or is not a run.json that semnet wrote. Give one that is."
        )
    if stated == 1:
        known = COMMANDS[run["command"]].options
        implied = {name: value for name, value in _AS_IN_FORMAT_1.items() if name in known}
        run["options"] = implied | run["options"]
    return {"chosen": [*run["options"]], "picture": None, **run}


def digests_in_format_1(tables: Mapping[str, pd.DataFrame]) -> dict[str, str]:
    """The SHA-256 that these tables' files would have without their newer columns."""
    found = {}
    for name in tables.keys() & _COLUMNS_SINCE_FORMAT_1.keys():
        file = io.BytesIO()
        write_csv(
            tables[name].drop(columns=_COLUMNS_SINCE_FORMAT_1[name].split(), errors="ignore"), file
        )
        found[f"{name}.csv"] = hashlib.sha256(codecs.BOM_UTF8 + file.getvalue()).hexdigest()
    return found


def _is_file_entry(entry: Any) -> bool:
    return isinstance(entry, dict) and all(
        isinstance(entry.get(key), str) for key in ("path", "sha256")
    )
