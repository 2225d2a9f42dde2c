"""The state of the workbench and of its study, as JSON for the page."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from semnet.app.headings import TAGS
from semnet.app.history import History, Step
from semnet.app.session import Session
from semnet.app.settings import SETTABLE, entries
from semnet.app.snapshot import Snapshot
from semnet.app.theme_names import waiting_names
from semnet.app.wording import page_wording, page_words, progress_label
from semnet.app.workbench import Workbench
from semnet.folder import command_line
from semnet.messages import abridged, amount, reworded, say, semicolons
from semnet.options import Options
from semnet.options.commands import LISTS

_FACTS = "documents analysed languages field noun".split()


@page_wording()
def status(workbench: Workbench) -> dict[str, Any]:
    """Small enough to be asked for twice a second. `stamp` changes whenever the study does."""
    session, job, draft = workbench.session, workbench.worker.job, workbench.draft
    return {
        "stamp": session and _stamp(session),
        "written": session and session.is_written,
        "unsaved": session and reworded(session.loss()),
        "trouble": session and reworded(session.trouble),
        "job": job and vars(job) | {"label": progress_label(job.label)},
        "opening": bool(draft and draft.is_opening),
    }


def _stamp(session: Session) -> str:
    _, snapshot, revision = session.state
    return f"{session.id}.{revision}.{int(snapshot.settled)}"


@page_wording()
def study_page(session: Session) -> dict[str, Any]:
    stamp, (history, snapshot, revision) = _stamp(session), session.state
    network, settings, folder = snapshot.network, snapshot.settings, session.folder.path
    options = vars(network.options) | {"resamples": settings.get("resamples", Options.resamples)}
    like = ("--like", ".") if history.current.like else ()
    nodes = network.graph.nodes
    return {
        "id": session.id,
        "stamp": stamp,
        "revision": revision,
        "settled": snapshot.settled,
        "name": folder.name,
        "folder": str(folder),
        "undo": _step(history.current) if history.at else None,
        "redo": history.undone and _step(history.undone),
        "network": network.view_data(),
        "columns": [name for name in nodes.select_dtypes("number") if nodes[name].notna().any()],
        "chosen": list(settings),
        "options": {name: options[name] for name in SETTABLE if name not in LISTS},
        "stopwords": options["stopwords"] if isinstance(options["stopwords"], str) else "list",
        "lists": {name: len(entries(settings, name)) for name in LISTS},
        "concepts": entries(settings, "concepts"),
        "notes": [*_own_notes(session, history.current, snapshot), *_notes(history, snapshot)],
        "advice": network.advice if snapshot.settled else [],
        "terms": len(snapshot.vocabulary),
        **_in_its_words(snapshot),
        "hasCorpus": snapshot.has_corpus,
        **(_of_the_corpus(snapshot) if snapshot.has_corpus else {}),
        "command": command_line(
            "build", session.source.paths, settings, folder, *like, "-o", f"../{folder.name}-again"
        ),
    }


def _of_the_corpus(snapshot: Snapshot) -> dict[str, Any]:
    corpus, facts, uses = snapshot.network.corpus, snapshot.facts, _field_uses(snapshot)
    return {
        "facts": {**{n: getattr(facts, n) for n in _FACTS}, "mode": corpus.mode},
        "records": _record_counts(snapshot),
        "files": [[file.path.name, say(file.format), file.encoding] for file in corpus.inputs],
        "fields": [field["name"] for field in uses if field["name"] in snapshot.network.fields],
        "fieldUses": uses,
        "fieldNames": {tag: say(TAGS[tag]) for tag in named_tags(snapshot)},
    }


def _field_uses(snapshot: Snapshot) -> list[Any]:
    """Those that make groups first. A database's tags that have no name are its bookkeeping."""
    uses = snapshot.network.field_uses
    uses = uses[~uses["tag"] | uses["name"].isin(TAGS)]
    return uses.sort_values("groups", ascending=False, kind="stable").to_dict("records")


def named_tags(snapshot: Snapshot) -> list[str]:
    """A column of the user's own table may be spelled like one."""
    uses = _field_uses(snapshot) if snapshot.has_corpus else ()
    return [field["name"] for field in uses if field["tag"]]


def _in_its_words(snapshot: Snapshot) -> dict[str, Any]:
    """In a map of authors, the whole page says "author" for "term"."""
    network = snapshot.network
    is_of_terms = snapshot.has_corpus and network.options.items == "terms"
    with network.wording():
        every = amount(len(snapshot.vocabulary), "term")
        extent = say("{shown:,} of {terms}", shown=len(network.graph.nodes), terms=every)
        return {
            "size": f"{extent} · {amount(len(network.communities), 'theme')}",
            "words": None if is_of_terms else page_words(),
        }


def _notes(history: History, snapshot: Snapshot) -> list[str]:
    """Themes that were joined in one kind of map wait for it, and are no news in another."""
    notes = [*dict.fromkeys(snapshot.network.notes)]
    if len({step.settings.get("items") for step in history.steps}) == 1:
        return notes
    return [note for note in notes if "{--theme-names}" not in getattr(note, "key", "")]


def _own_notes(session: Session, step: Step, snapshot: Snapshot) -> Iterator[str]:
    if session.origin:
        yield reworded(session.origin)
    if session.unused:
        yield say(
            "These files came with the study but are no part of it, and were not read: {files}.",
            files=abridged(session.unused, 5),
        )
    if names := waiting_names(step, snapshot.network):
        yield say("These names come back when their themes do: {names}.", names=semicolons(names))


def _record_counts(snapshot: Snapshot) -> dict[str, Any]:
    """A record that shapes the themes is in the study, though it has no keywords to count."""
    by_text = int(snapshot.network.left_out.shaping.sum())
    left_out = Counter(snapshot.facts.excluded)
    return {
        "used": snapshot.facts.analysed + by_text,
        "byTextAlone": by_text,
        "leftOut": dict(left_out - Counter({"no keywords": by_text})),
    }


def _step(step: Step) -> dict[str, str]:
    return {"action": step.action, "subject": step.subject}
