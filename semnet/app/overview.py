"""The state of the workbench and of its study, as JSON for the page."""

import os
import re
import shlex
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from semnet.app.history import SETTABLE, Settings, Step, entries
from semnet.app.session import Session
from semnet.app.snapshot import Snapshot
from semnet.app.theme_names import waiting_names
from semnet.app.uploads import MOST_BYTES, MOST_FILES, Upload
from semnet.app.workbench import Draft, Workbench
from semnet.errors import SemnetError
from semnet.messages import abridged, reworded, say, semicolons
from semnet.messages import as_flag as flag
from semnet.options import Options
from semnet.options.commands import COMMANDS, LISTS, REPEATABLE, parse_option
from semnet.options.reading import ReadOptions
from semnet.output.report.payload import network_data
from semnet.output.run_file import portable
from semnet.ownership import LIST_FOLDER
from semnet.readers.files.discovery import discover
from semnet.readers.records.columns import name_in_file
from semnet.readers.records.fields import USUAL_NAMES, field_key
from semnet.readers.survey import Survey, survey_file

VALUES_SHOWN, FILES_TRIED = 200, 5
_FACTS = "documents analysed excluded tokens languages field merged noun".split()


def field_names(surveys: Sequence[Survey]) -> list[str]:
    """The common names first, and then the files' other columns."""
    names: dict[str, str] = {}
    tables = [survey for survey in surveys if survey.record_parts]
    for name in (*USUAL_NAMES, "speaker", "section"):
        for survey in tables:
            if column := name_in_file(survey.columns.vocabulary.keys(name), survey.names):
                names.setdefault(field_key(column), name)
    for survey in tables:
        names |= {key: name for key, name in survey.names.items() if key not in names}
    return list(dict.fromkeys(names.values()))


def fields_of_draft(paths: list[Path]) -> list[str]:
    """Of input that could not be read as it is, so that the user can name a column."""
    surveys = []
    with suppress(SemnetError):
        for found in discover(paths, (), None)[:FILES_TRIED]:
            surveys += survey_file(found, ReadOptions()).surveys
    return field_names(surveys)


def field_counts(snapshot: Snapshot, field: str) -> dict[str, Any]:
    """Each value's records before any screening: numbers in order, others commonest first."""
    values = snapshot.unscreened().field_values(field, "--where")
    if field in ("type", "authors", "keywords", "index_keywords"):
        values = [part.strip() for value in values for part in value.split(";")]
    counts = Counter(filter(None, values))
    rows = sorted(counts.items(), key=lambda row: (-row[1], row[0]))
    if are_numbers := all(value.isdecimal() for value in counts):
        rows.sort(key=lambda row: int(row[0]))
    return {"values": rows[:VALUES_SHOWN], "total": len(rows), "numeric": are_numbers}


_SEPARATORS = {"\t": "tab", "\n": "newline", " ": "space"}


def command_line(
    command: str, sources: Sequence[Path], settings: Settings, folder: Path, *ending: str
) -> str:
    """To be run in the study's folder."""
    words = [portable(path, folder) for path in sources]
    words = [f"./{word}" if word.startswith("-") else word for word in words]
    for name in COMMANDS[command].options:
        if name in settings and not _is_default(command, name, settings[name]):
            words += _arguments(name, settings[name])
    return " ".join(map(_quoted, ["semnet", command, *words, *ending]))


def _is_default(command: str, name: str, value: Any) -> bool:
    return bool(parse_option(name, value) == COMMANDS[command].default(name)) or value == []


def _arguments(name: str, value: Any) -> Iterator[str]:
    if isinstance(value, bool):
        yield flag(name if value else f"no_{name}")
        return
    if name in LISTS and isinstance(value, list):
        value = f"{LIST_FOLDER}/{name}.txt"
    elif name == "pattern":
        value = " ".join(map("|".join, value))
    elif isinstance(value, list) and name not in REPEATABLE:
        value = ",".join(map(str, value))
    for text in map(str, value if isinstance(value, list) else [value]):
        text = _SEPARATORS.get(text, text)
        yield from [f"{flag(name)}={text}"] if text.startswith("-") else [flag(name), text]


def _quoted(word: str) -> str:
    if re.fullmatch(r"[\w./-]+", word):
        return word
    # Double quotes mean the same in cmd, PowerShell and a Unix shell, unless these are inside.
    if os.name == "nt" or not re.search(r'["$`\\!]', word):
        return '"' + word.replace('"', '""') + '"'
    return shlex.quote(word)


def status(workbench: Workbench) -> dict[str, Any]:
    """Small enough to be asked for twice a second. `stamp` changes whenever the study does."""
    session, job, draft = workbench.session, workbench.worker.job, workbench.draft
    return {
        "stamp": session and _stamp(session),
        "written": session and session.is_written,
        "unsaved": session and reworded(session.loss()),
        "trouble": session and reworded(session.trouble),
        "job": job and vars(job),
        "opening": bool(draft and draft.is_opening),
    }


def _stamp(session: Session) -> str:
    _, snapshot, revision = session.state
    return f"{session.id}.{revision}.{int(snapshot.settled)}"


def start_page(workbench: Workbench) -> dict[str, Any]:
    draft = workbench.draft
    return {
        "studies": workbench.library.listing(),
        "home": str(workbench.library.home),
        "limits": {"bytes": MOST_BYTES, "files": MOST_FILES},
        "draft": _draft(draft) if draft and not draft.is_opening else None,
    }


def _draft(draft: Draft) -> dict[str, Any]:
    origin = draft.origin
    paths = origin
    with suppress(SemnetError):  # The draft's error says so already.
        paths = origin.entries if isinstance(origin, Upload) and not origin.study() else origin
    return {
        "error": reworded(draft.error),
        "outside": list(map(str, draft.outside)),
        "fields": fields_of_draft(paths) if isinstance(paths, list) else None,
    }


def study_page(session: Session) -> dict[str, Any]:
    stamp, (history, snapshot, revision) = _stamp(session), session.state
    shown, settings, folder = snapshot.shown, snapshot.settings, session.folder.path
    corpus, facts = snapshot.study.corpus, snapshot.facts
    options = vars(shown.study.options) | {
        "resamples": settings.get("resamples", Options.resamples)
    }
    like = ("--like", ".") if history.current.like else ()
    nodes = snapshot.graph.nodes
    return {
        "id": session.id,
        "stamp": stamp,
        "revision": revision,
        "settled": snapshot.settled,
        "name": folder.name,
        "folder": str(folder),
        "undo": _step(history.current) if history.at else None,
        "redo": history.undone and _step(history.undone),
        "network": network_data(snapshot.graph, facts.noun),
        "columns": [name for name in nodes.select_dtypes("number") if nodes[name].notna().any()],
        "chosen": list(settings),
        "options": {name: options[name] for name in SETTABLE if name not in LISTS},
        "stopwords": options["stopwords"] if isinstance(options["stopwords"], str) else "list",
        "lists": {name: len(entries(settings, name)) for name in LISTS},
        "concepts": entries(settings, "concepts"),
        "notes": [*dict.fromkeys(shown.notes), *_own_notes(session, history.current, snapshot)],
        "advice": shown.advice if snapshot.settled else [],
        "facts": {**{n: getattr(facts, n) for n in _FACTS}, "mode": corpus.mode},
        "records": _record_counts(snapshot),
        "terms": int((snapshot.study.frequency() > 0).sum()),
        "files": [[file.path.name, say(file.format), file.encoding] for file in corpus.inputs],
        "fields": field_names(corpus.surveys),
        "command": command_line(
            "build", session.source.paths, settings, folder, *like, "-o", f"../{folder.name}-again"
        ),
    }


def _own_notes(session: Session, step: Step, snapshot: Snapshot) -> Iterator[str]:
    if session.unused:
        yield say(
            "These files came with the study but are no part of it, and were not read: {files}.",
            files=abridged(session.unused, 5),
        )
    if names := waiting_names(step, snapshot.graph):
        yield say("These names come back when their themes do: {names}.", names=semicolons(names))


def _record_counts(snapshot: Snapshot) -> dict[str, Any]:
    """A record that shapes the themes is in the study, though it has no keywords to count."""
    by_text, left_out = int(snapshot.by_text_alone.sum()), Counter(snapshot.facts.excluded)
    return {
        "used": snapshot.facts.analysed + by_text,
        "byTextAlone": by_text,
        "leftOut": dict(left_out - Counter({"no keywords": by_text})),
    }


def _step(step: Step) -> dict[str, str]:
    return {"action": step.action, "subject": step.subject}
