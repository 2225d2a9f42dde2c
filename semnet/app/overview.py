"""The state of the workbench and of its study, as JSON for the page."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from semnet.app.command import command_line
from semnet.app.fields import field_names, fields_of_draft
from semnet.app.history import Step
from semnet.app.session import Session
from semnet.app.settings import SETTABLE, entries
from semnet.app.snapshot import Snapshot
from semnet.app.theme_names import waiting_names
from semnet.app.uploads import MOST_BYTES, MOST_FILES, Upload
from semnet.app.workbench import Draft, Workbench
from semnet.errors import SemnetError
from semnet.options import Options
from semnet.options.resolving import LISTS
from semnet.output.report.payload import network_data
from semnet.output.wording.phrases import document_noun
from semnet.translation import abridged, restated, say, semicolons


def status(workbench: Workbench) -> dict[str, Any]:
    """Small enough to be asked for twice a second. `stamp` changes whenever the study does."""
    session, job, draft = workbench.session, workbench.worker.job, workbench.draft
    return {
        "stamp": session and _stamp(session),
        "written": session and session.is_written,
        "unsaved": session and restated(session.loss()),
        "trouble": session and restated(session.trouble),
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
        "error": restated(draft.error),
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
        "network": network_data(snapshot.graph, document_noun(facts)),
        "columns": [name for name in nodes.select_dtypes("number") if nodes[name].notna().any()],
        "chosen": list(settings),
        "options": {name: options[name] for name in SETTABLE if name not in LISTS},
        "stopwords": options["stopwords"] if isinstance(options["stopwords"], str) else "list",
        "lists": {name: len(entries(settings, name)) for name in LISTS},
        "concepts": entries(settings, "concepts"),
        "notes": [*dict.fromkeys(shown.notes), *_own_notes(session, history.current, snapshot)],
        "advice": shown.advice if snapshot.settled else [],
        "facts": {**vars(facts), "analysed": facts.analysed, "noun": document_noun(facts)},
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
