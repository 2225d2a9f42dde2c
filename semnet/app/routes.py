"""The server's addresses: the page's files, its state, and what goes wrong."""

import json
import mimetypes
import traceback
from importlib.resources import files
from typing import Any

from flask import Flask, Response, send_file, send_from_directory
from noto_cjk_sans_otc import FONT_PATH
from werkzeug.exceptions import HTTPException

from semnet import SemnetError
from semnet.app import overview
from semnet.app.brief_routes import brief_routes
from semnet.app.record_routes import record_routes
from semnet.app.start_routes import start_routes
from semnet.app.study_routes import study_routes
from semnet.app.wording import page_wording, page_words
from semnet.app.workbench import Workbench
from semnet.app.worker import Cancelled
from semnet.messages import reworded, say

_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}


def create_app(workbench: Workbench) -> Flask:
    # The Windows registry may give these other types, which a browser then refuses.
    for suffix, kind in _TYPES.items():
        mimetypes.add_type(kind, suffix)
    app = Flask("semnet.app")
    app.json.sort_keys = False  # type: ignore[attr-defined]
    app.register_blueprint(start_routes(workbench), url_prefix="/api")
    for routes in (brief_routes, record_routes, study_routes):
        app.register_blueprint(routes(workbench), url_prefix="/api/study")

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
            return page_words()

    @app.get("/api/status")
    def status() -> dict[str, Any]:
        return overview.status(workbench)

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
