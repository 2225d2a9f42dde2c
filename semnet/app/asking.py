"""What a request from the page says."""

from typing import Any

from flask import request
from werkzeug.exceptions import Conflict

from semnet import SemnetError
from semnet.app.listings import whole_number
from semnet.app.session import Session
from semnet.app.workbench import Workbench
from semnet.messages import say

MOST_JSON_BYTES = 20_000_000
Json = dict[str, Any]


def body() -> Json:
    request.max_content_length = MOST_JSON_BYTES
    asked = request.get_json()
    if not isinstance(asked, dict) or not all(
        isinstance(asked.get(name, {}), dict) for name in ("options", "arguments")
    ):
        raise SemnetError(say("The request is not of the kind that the page sends."))
    return asked


def asked_session(workbench: Workbench) -> Session:
    """A tab says which study it shows, and which revision where that matters."""
    now = workbench.session
    if now is None or request.args.get("study", now.id) != now.id:
        raise Conflict(say("Another study was opened in another tab. This tab now shows it too."))
    if whole_number(request.args, "revision", now.state.revision) != now.state.revision:
        raise Conflict(say("The study was changed in another tab. Check it, and try again."))
    return now
