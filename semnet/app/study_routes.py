"""The addresses of the open study. Those that only read its snapshot don't wait for their turn."""

import io
import json
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from difflib import get_close_matches
from typing import Any

from flask import Blueprint, Response, g, request, send_file

from semnet import SemnetError, Table, Vocabulary
from semnet.app import overview
from semnet.app.asking import Json, asked_session, body
from semnet.app.exhibits import Exhibit, exhibit_of
from semnet.app.headings import TABLES
from semnet.app.listings import (
    VALUES_SHOWN,
    listing,
    page_of,
    passages_page,
    table_page,
    theme_numbers,
    whole_number,
)
from semnet.app.session import Session
from semnet.app.settings import check_list_name
from semnet.app.snapshot import Snapshot
from semnet.app.uploads import Upload
from semnet.app.wording import page_terms, page_wording
from semnet.app.workbench import Workbench
from semnet.folder import command_line, list_notes, read_list
from semnet.messages import reworded, say
from semnet.options.commands import COMMANDS

LETTERS_A_PAGE = 30_000


def study_routes(workbench: Workbench) -> Blueprint:
    routes = Blueprint("study", __name__)

    def session() -> Session:
        return asked_session(workbench)

    @routes.before_app_request
    def learn_tags() -> None:
        if now := workbench.session:
            g.tags = overview.named_tags(now.state.snapshot)

    def snapshot() -> Snapshot:
        return session().state.snapshot

    def vocabulary() -> Vocabulary:
        if "concepts" not in request.args:
            return snapshot().vocabulary
        with workbench.worker.working():
            return snapshot().trying(json.loads(request.args["concepts"]))

    @contextmanager
    def exhibited(command: str) -> Iterator[Exhibit]:
        with workbench.worker.working():
            now = session().settle() if command == "build" else snapshot()
            yield exhibit_of(now, command, json.loads(request.args.get("options", "{}")))

    def edited(action: str, arguments: Json) -> Json:
        with workbench.worker.working() as job:
            now = session()
            now.edit(job, action, arguments)
            return overview.study_page(now)

    @routes.get("")
    def study() -> Json:
        return overview.study_page(session())

    @routes.post("/edit")
    def edit() -> Json:
        asked = body()
        return edited(str(asked.get("action")), asked.get("arguments", {}))

    @routes.put("/lists/<name>")
    def import_list(name: str) -> Json:
        check_list_name(name)
        upload = Upload()
        path = upload.add(request.args["name"], request.stream)
        try:
            rows, notes = read_list(name, str(path)), list_notes(name, str(path))
        except SemnetError as error:
            with page_wording():
                raise SemnetError(reworded(error).replace(str(path), path.name)) from None
        study = edited("add_to_list", {"name": name, "rows": rows})
        with page_wording():
            imported = [reworded(note).replace(str(path), path.name) for note in notes]
        return study | {"imported": imported}

    @routes.get("/rows/<name>")
    def rows(name: str) -> Json:
        history, now, _ = session().state
        return page_of(listing(name, now.of_corpus(), history.current), request.args)

    @routes.get("/passages")
    def passages() -> Json:
        """One page of them. The places of marks are in code points."""
        now, query = snapshot().of_corpus(), request.args
        if "term" in query:
            places, once = now.passages(vocabulary(), query["term"], query.get("other")), ""
        else:
            theme, once = theme_numbers(query), "document"
            if "passages" in now.network.communities:
                once = "sentence"
            # Subthemes are found when they are first wanted.
            with workbench.worker.working() if "subtheme" in query else nullcontext():
                places = now.remembered(theme, lambda: now.network.theme_passages(*theme))
        return passages_page(places, whole_number(query, "start", 0), once)

    @routes.get("/theme-map")
    def theme_map() -> Json:
        with workbench.worker.working():
            network = session().settle().network
            with page_wording():
                return network.view_data(whole_number(request.args, "theme", 0))

    @routes.get("/spellings")
    def spellings() -> list[Any]:
        return vocabulary().spellings(request.args["term"])[:VALUES_SHOWN].to_dict("records")

    @routes.get("/term")
    def term() -> Json:
        """Whether a typed name is a term's, and if not, the terms that are most like it."""
        network, name = snapshot().of_corpus().network, " ".join(request.args["name"].split())
        if network.vocabulary.find(name) is not None:
            return {"found": True, "nearest": []}
        labels = {label.casefold(): label for label in network.frequencies["label"][::-1]}
        nearest = get_close_matches(name.casefold(), labels)
        return {"found": False, "nearest": [labels[one] for one in nearest]}

    @routes.get("/gone")
    def gone() -> list[str]:
        """Those of the terms that the study no longer has."""
        present = set(snapshot().network.frequencies["id"])
        return [term for term in json.loads(request.args["terms"]) if term not in present]

    @routes.get("/phrase")
    def phrase() -> Json:
        return {"phrase": snapshot().vocabulary.phrase(request.args["term"], request.args["other"])}

    @routes.get("/concepts")
    def concepts() -> list[tuple[str, int]]:
        return [*vocabulary().concepts.items()]

    @routes.get("/record")
    def record() -> Json:
        start = whole_number(request.args, "start", 0)
        end = start + LETTERS_A_PAGE
        with workbench.worker.working():
            fields, text = snapshot().network.record(request.args["id"])
        return {"fields": fields, "text": text[start:end], "next": end if end < len(text) else None}

    @routes.get("/exhibits/<command>")
    def exhibit(command: str) -> Json:
        with exhibited(command) as found, page_wording():
            output = f"../{command}" + ("" if COMMANDS[command].writes_folder else ".csv")
            paths, folder = session().source.paths, session().folder.path
            captions, known = found.result.captions, set(snapshot().network.notes)
            return {
                "tables": {
                    name: len(found.tables[name])
                    for name in (*TABLES, *found.tables)
                    if name in found.tables
                },
                "figures": [*captions],
                "captions": {name: text for name, text in captions.items() if text},
                "notes": [note for note in dict.fromkeys(found.result.notes) if note not in known],
                "command": command_line(command, paths, found.settings, folder, "-o", output),
            }

    @routes.get("/exhibits/<command>/rows/<name>")
    def exhibit_rows(command: str, name: str) -> Json:
        with exhibited(command) as found, page_wording():
            if name not in found.tables:
                raise SemnetError(say("The study has no table called {name!r}.", name=name))
            with nullcontext() if isinstance(found.result, Table) else found.result.wording():
                return table_page(name, found.tables[name], found.result, request.args)

    @routes.get("/exhibits/<command>/files/<name>")
    def exhibit_file(command: str, name: str) -> Response:
        with exhibited(command) as found, page_terms():
            return send_file(io.BytesIO(found.file(name)), download_name=name, as_attachment=True)

    @routes.get("/archive")
    def archive() -> Response:
        with workbench.worker.working():
            return send_file(session().archive(), download_name="study.zip", as_attachment=True)

    return routes
