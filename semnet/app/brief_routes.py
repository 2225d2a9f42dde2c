"""The addresses of the open study's brief."""

import io

from flask import Blueprint, Response, request, send_file

import semnet
from semnet.app.asking import Json, asked_session
from semnet.app.listings import whole_number
from semnet.app.snapshot import Snapshot, arguments
from semnet.app.wording import page_terms, page_wording
from semnet.app.workbench import Workbench


def brief_routes(workbench: Workbench) -> Blueprint:
    routes = Blueprint("brief", __name__)

    @routes.get("/brief")
    def topics() -> Json:
        with workbench.worker.working():
            brief = _brief(asked_session(workbench).state.snapshot)
        with page_wording():
            shown = brief.topics[["topic", "keywords", "share", "sentence", "document"]]
            return {
                "keywords": brief.keywords,
                "topics": shown.assign(place=brief.places).to_dict("records"),
                "caption": brief.captions["topics"],
            }

    @routes.get("/brief/files/<name>")
    def file(name: str) -> Response:
        with workbench.worker.working(), page_terms():
            content = _brief(asked_session(workbench).state.snapshot).file(name)
        return send_file(io.BytesIO(content), download_name=name, as_attachment=True)

    return routes


def _brief(snapshot: Snapshot) -> semnet.Brief:
    """Of the text, also where the map is of keywords."""
    top, options = whole_number(request.args, "top", 10), arguments("brief", snapshot.settings)
    options = options | {"top": top, "keyword_field": None}
    return snapshot.of_corpus().remembered(
        ("brief", top), lambda: semnet.summarize(snapshot.source, **options)
    )
