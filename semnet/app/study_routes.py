"""The addresses of the open study. Those that only read its snapshot don't wait for their turn."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from flask import Blueprint, Response, request, send_file
from werkzeug.exceptions import Conflict

from semnet.app import evidence, overview
from semnet.app.downloads import file_of, whole_study
from semnet.app.exhibits import Exhibit, exhibit_of
from semnet.app.history import read_list
from semnet.app.listings import listing, page_of, whole_number
from semnet.app.overview import command_line, field_counts
from semnet.app.session import Session
from semnet.app.snapshot import Cleaned
from semnet.app.uploads import Upload
from semnet.app.workbench import Workbench
from semnet.errors import SemnetError
from semnet.messages import LANGUAGES, in_language, say
from semnet.options.commands import COMMANDS

MOST_JSON_BYTES = 20_000_000
Json = dict[str, Any]


def body() -> Json:
    request.max_content_length = MOST_JSON_BYTES
    asked = request.get_json()
    if not isinstance(asked, dict) or not all(
        isinstance(asked.get(name, {}), dict) for name in ("options", "arguments")
    ):
        raise SemnetError("The request is not of the kind that the page sends.")
    return asked


def page_language() -> str:
    """Notes, advice and errors are in the page's language. Files are in the study's `wording`."""
    return asked if (asked := request.args.get("language", "")) in LANGUAGES else "en"


def study_routes(workbench: Workbench) -> Blueprint:
    routes = Blueprint("study", __name__)

    def session() -> Session:
        """A tab says which study it shows, and which revision where that matters."""
        now = workbench.session
        if now is None or request.args.get("study", now.id) != now.id:
            raise Conflict(
                say("Another study was opened in another tab. This tab now shows it too.")
            )
        if whole_number(request.args, "revision", now.state.revision) != now.state.revision:
            raise Conflict(say("The study was changed in another tab. Check it, and try again."))
        return now

    def cleaned() -> Cleaned:
        if "concepts" not in request.args:
            return session().state.snapshot
        with workbench.worker.working():
            return session().state.snapshot.trying(json.loads(request.args["concepts"]))

    @contextmanager
    def exhibited(command: str) -> Iterator[Exhibit]:
        with workbench.worker.working():
            snapshot = session().settle() if command == "build" else session().state.snapshot
            yield exhibit_of(snapshot, command, json.loads(request.args.get("options", "{}")))

    def described(now: Session) -> Json:
        with in_language(page_language()):
            return overview.study_page(now)

    def edited(action: str, arguments: Json) -> Json:
        with workbench.worker.working() as job:
            now = session()
            now.edit(job, action, arguments)
            return described(now)

    @routes.get("")
    def study() -> Json:
        return described(session())

    @routes.post("/edit")
    def edit() -> Json:
        asked = body()
        return edited(str(asked.get("action")), asked.get("arguments", {}))

    @routes.put("/lists/<name>")
    def import_list(name: str) -> Json:
        upload = Upload()
        path = upload.add(request.args["name"], request.stream)
        try:
            rows = read_list(name, str(path))
        except SemnetError as error:
            raise SemnetError(str(error).replace(str(path), path.name)) from None
        return edited("add_to_list", {"name": name, "rows": rows})

    @routes.get("/rows/<name>")
    def rows(name: str) -> Json:
        history, snapshot, _ = session().state
        return page_of(listing(name, snapshot, history.current, request.args), request.args)

    @routes.get("/passages")
    def passages() -> Json:
        start = whole_number(request.args, "start", 0)
        return evidence.passages(cleaned(), request.args, start)

    @routes.get("/spellings")
    def spellings() -> list[Json]:
        return evidence.spellings_of(cleaned(), request.args["term"])

    @routes.get("/term")
    def term() -> Json:
        return evidence.looked_up(session().state.snapshot, request.args["name"])

    @routes.get("/phrase")
    def phrase() -> Json:
        terms = request.args["term"], request.args["other"]
        return {"phrase": evidence.phrase_of(session().state.snapshot, *terms)}

    @routes.get("/concepts")
    def concepts() -> list[tuple[str, int]]:
        return evidence.concept_counts(cleaned())

    @routes.get("/record")
    def record() -> Json:
        with workbench.worker.working():
            start = whole_number(request.args, "start", 0)
            return evidence.record(session().state.snapshot, request.args["id"], start)

    @routes.get("/values")
    def values() -> Json:
        with workbench.worker.working():
            return field_counts(session().state.snapshot, request.args["field"])

    @routes.get("/exhibits/<command>")
    def exhibit(command: str) -> Json:
        with exhibited(command) as found, in_language(page_language()):
            output = f"../{command}" + ("" if COMMANDS[command].writes_folder else ".csv")
            paths, folder = session().source.paths, session().folder.path
            return {
                "tables": {name: len(frame) for name, frame in found.tables.items()},
                "figures": found.figures,
                "captions": found.captions(),
                "notes": found.notes_beyond(session().state.snapshot),
                "command": command_line(command, paths, found.settings, folder, "-o", output),
            }

    @routes.get("/exhibits/<command>/rows/<name>")
    def exhibit_rows(command: str, name: str) -> Json:
        with exhibited(command) as found:
            if name not in found.tables:
                raise SemnetError(f"The study has no table called {name!r}.")
            return page_of(found.tables[name], request.args)

    @routes.get("/exhibits/<command>/files/<name>")
    def exhibit_file(command: str, name: str) -> Response:
        with exhibited(command) as found:
            return send_file(file_of(found, name), download_name=name, as_attachment=True)

    @routes.get("/archive")
    def archive() -> Response:
        with workbench.worker.working():
            return send_file(whole_study(session()), download_name="study.zip", as_attachment=True)

    return routes
