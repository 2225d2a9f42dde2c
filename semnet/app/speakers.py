"""The edit that corrects who speaks."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from semnet import SemnetError
from semnet.app.history import Step
from semnet.app.settings import changed, with_entries
from semnet.app.snapshot import Snapshot
from semnet.messages import say

LONGEST_NAME = 80


def with_speaker(step: Step, snapshot: Snapshot, arguments: Mapping[str, Any]) -> Step:
    """Give a `name` to one `turn`, or to those of a `speaker` in one `file` or in all."""
    name = " ".join(str(arguments.get("name", "")).split())
    if not 0 < len(name) <= LONGEST_NAME:
        raise SemnetError(say("Give a name of 1 to {most} characters.", most=LONGEST_NAME))
    records, former = snapshot.of_corpus().records, str(arguments.get("speaker", ""))
    names = {turn.speaker.casefold() for turn in records.turns.values()}
    its = {id: t for id, t in records.turns.items() if t.speaker.casefold() == former.casefold()}
    chosen = [
        id
        for id, turn in its.items()
        if arguments.get("turn", id) == id and arguments.get("file", turn.file) == turn.file
    ]
    if not chosen:
        raise SemnetError(say("The study was changed in another tab. Check it, and try again."))
    rows = records.speaker_list(dict.fromkeys(chosen, name))
    settings = with_entries(step.settings, "speakers", map(list, rows))
    # Someone who is left out stays so under a new name.
    where, was, now = settings.get("where", []), f"speaker!={former}", f"speaker!={name}"
    if was in where:
        where = [one for one in where if one != was or len(chosen) < len(its)]
        is_new = name.casefold() not in names - {former.casefold()}
        settings = changed(settings, {"where": where + [now] * is_new or None})
    like, subject = snapshot.network.picture, f"{former} → {name}".strip()
    return replace(step, settings=settings, like=like, action="name_speaker", subject=subject)
