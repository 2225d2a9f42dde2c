"""The server's addresses: the page's files, starting a study, and what goes wrong."""

import json
import mimetypes
import traceback
from importlib.resources import files
from typing import Any

from flask import Flask, Response, request, send_file, send_from_directory
from noto_cjk_sans_otc import FONT_PATH
from werkzeug.exceptions import HTTPException

from semnet import SemnetError
from semnet.app import overview
from semnet.app.history import checked
from semnet.app.library import sample
from semnet.app.study_routes import body, study_routes
from semnet.app.uploads import Upload
from semnet.app.wording import option_labels, page_language, page_wording
from semnet.app.workbench import Draft, Workbench
from semnet.app.worker import Cancelled
from semnet.messages import for_scripts, reworded, say

UPLOADS_KEPT = 4
_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}


def create_app(workbench: Workbench) -> Flask:
    # The Windows registry may give these other types, which a browser then refuses.
    for suffix, kind in _TYPES.items():
        mimetypes.add_type(kind, suffix)
    app = Flask("semnet.app")
    app.json.sort_keys = False  # type: ignore[attr-defined]
    app.register_blueprint(study_routes(workbench), url_prefix="/api/study")
    uploads: dict[str, Upload] = {}

    @app.get("/")
    def page() -> Response:
        return app.send_static_file("index.html")

    @app.get("/report/<path:name>")
    def shared_with_the_report(name: str) -> Response:
        return send_from_directory(str(files("semnet.output.report") / "assets"), name)

    @app.get("/chinese.ttc")
    def last_resort_font() -> Response:
        return send_file(FONT_PATH)

    @app.get("/words.json")
    def words() -> dict[str, Any]:
        with page_wording():
            return {"translations": for_scripts("app"), "labels": option_labels()}

    @app.get("/api/status")
    def status() -> dict[str, Any]:
        with page_wording():
            return overview.status(workbench)

    @app.get("/api/start")
    def start_page() -> dict[str, Any]:
        with page_wording():
            return overview.start_page(workbench)

    @app.put("/api/uploads/<key>")
    def upload(key: str) -> dict[str, Any]:
        for abandoned in list(uploads)[:-UPLOADS_KEPT]:
            uploads.pop(abandoned, None)
        files = uploads.get(key) or uploads.setdefault(key, Upload())
        files.add(request.args["name"], request.stream)
        return {}

    @app.post("/api/start")
    def start() -> dict[str, Any]:
        """From an upload, a sample or a stored study; with none of them, try the draft again."""
        asked = body()
        settings = checked(asked.get("options", {}))
        if page_language() != "en":
            settings["wording"] = page_language()
        match asked:
            case {"upload": str(key)} if key in uploads:
                draft = Draft(uploads.pop(key))
            case {"sample": str(name)}:
                draft = Draft(sample(name))
            case {"study": str(name)} if name in (studies := workbench.library.studies()):
                draft = Draft(studies[name])
            case {"again": True} if workbench.draft:
                draft = workbench.draft
            case _:
                raise SemnetError(
                    say("There is nothing to open. Choose the files or the study again.")
                )
        workbench.start(draft, settings, agreed=asked.get("agreed") is True)
        return {"opened": workbench.draft is None}

    @app.delete("/api/start")
    def discard_draft() -> dict[str, Any]:
        workbench.draft = None
        return {}

    @app.post("/api/cancel")
    def cancel() -> dict[str, Any]:
        workbench.worker.cancel()
        return {}

    @app.errorhandler(Exception)
    def failure(error: Exception) -> tuple[dict[str, Any], int]:
        with page_wording():
            message, status = _message_and_status(error)
        return {"error": message, "cancelled": isinstance(error, Cancelled)}, status

    return app


def _message_and_status(error: Exception) -> tuple[str, int]:
    match error:
        case SemnetError():
            return reworded(error), 400
        case Cancelled():
            return say("Cancelled. The study is as it was."), 409
        case HTTPException():
            return reworded(error.description), error.code or 400
        case json.JSONDecodeError():
            return say("The request is not of the kind that the page sends."), 400
        case MemoryError():
            return say("This needs more memory than there is. Try fewer terms."), 507
    traceback.print_exception(error)
    return say("semnet has a fault here ({error!r}). The study is as it was.", error=error), 500
