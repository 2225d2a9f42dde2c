"""`semnet app`: serve the workbench to this computer alone, and only to its own page."""

import hmac
import logging
import os
import secrets
import signal
import socket
import threading
import webbrowser
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

import waitress

from semnet import SemnetError, Source
from semnet.app.library import HOME, Library, is_study_of
from semnet.app.routes import create_app
from semnet.app.uploads import (
    MOST_BYTES,
    RUN_FILE,
    Upload,
    discard_abandoned,
    holds_study,
)
from semnet.app.wording import tell
from semnet.app.workbench import Draft, Workbench
from semnet.app.worker import Cancelled
from semnet.folder import clear_unfinished, is_study
from semnet.messages import option, say

HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; "
    "img-src 'self' blob:; connect-src 'self'; font-src 'self'; base-uri 'none'; "
    "form-action 'none'; frame-ancestors 'none'",
    "Cache-Control": "no-store",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}
_REFUSAL = b"Open the whole address that semnet printed when the workbench started."


def guarded(application: WSGIApplication, secret: str, port: int) -> WSGIApplication:
    """The secret is the first part of every path: a cookie would go to every local port."""
    hosts = {f"{name}:{port}".removesuffix(":80") for name in ("127.0.0.1", "localhost")}

    def is_allowed(environ: WSGIEnvironment, given: str) -> bool:
        host = environ.get("HTTP_HOST", "").lower()
        return (
            host in hosts
            and environ.get("HTTP_ORIGIN", f"http://{host}") == f"http://{host}"
            and hmac.compare_digest(given.encode(), secret.encode())
        )

    def guard(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        def start(status: str, headers: list[tuple[str, str]], *error: Any) -> Any:
            others = [header for header in headers if header[0] not in HEADERS]
            return start_response(status, [*others, *HEADERS.items()], *error)

        given, slash, rest = environ["PATH_INFO"].removeprefix("/").partition("/")
        if not is_allowed(environ, given):
            start("403 Forbidden", [("Content-Type", "text/plain")])
            return [_REFUSAL]
        inner = environ | {"SCRIPT_NAME": f"/{secret}", "PATH_INFO": slash + rest}
        return application(inner, start)

    return guard


THREADS = 16
"""Requests that wait for their turn hold one each, and progress must still get through."""


def serve(
    source: Sequence[str] = (), output: str | None = None, port: int = 0, browser: bool = True
) -> None:
    """Runs until it is interrupted, or stopped from the page."""
    workbench = _workbench([*map(_absolute, source)], _absolute(output) if output else None)
    listener, secret = _listening(port), secrets.token_urlsafe(24)
    port = listener.getsockname()[1]
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    server = waitress.create_server(
        guarded(create_app(workbench), secret, port),
        sockets=[listener],
        threads=THREADS,
        max_request_body_size=MOST_BYTES + 1,
        ident="semnet",
    )
    for work in (server.run, workbench.follow_up, lambda: _open_first(workbench)):
        threading.Thread(target=work, daemon=True).start()
    # The last two are sent when the terminal's window is closed.
    for name in {"SIGTERM", "SIGHUP", "SIGBREAK"} & signal.Signals.__members__.keys():
        if signal.getsignal(signal.Signals[name]) != signal.SIG_IGN:
            signal.signal(signal.Signals[name], lambda *_: workbench.stopped.set())
    address = f"http://127.0.0.1:{port}/{secret}/"
    print(address, flush=True)
    tell(say("The workbench is at that address. Keep this window open; Ctrl+C stops it."))
    if browser:
        threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
    with suppress(KeyboardInterrupt):
        while not workbench.stopped.wait(0.3):  # On Windows, an endless wait would ignore Ctrl+C.
            pass
    workbench.close()


def _absolute(name: str) -> Path:
    if name == "-":
        raise SemnetError(say("The workbench can't keep a study of standard input. Name a file."))
    return Path(os.path.normpath(Path(name).expanduser().absolute()))


def _workbench(paths: list[Path], output: Path | None) -> Workbench:
    if len(paths) == 1 and paths[0].name == RUN_FILE:
        paths = [paths[0].parent]
    if len(paths) == 1 and paths[0].is_dir() and not any(paths[0].iterdir()) and not output:
        paths, output = [], paths[0]
    here = Path.cwd()
    while here != here.parent and any(here.is_relative_to(path) for path in paths):
        here = here.parent  # Studies inside an input folder would be read as input.
    library = Library(here / HOME)
    workbench = Workbench(library, output)
    discard_abandoned()
    if output:
        clear_unfinished(output)

    if len(paths) == 1 and is_study(paths[0]):
        if output:
            raise SemnetError(
                say(
                    "{folder} is a study, and is saved where it is. Leave out {--output}.",
                    folder=paths[0],
                )
            )
        workbench.draft = Draft(paths[0])
    elif output and is_study(output) and (not paths or is_study_of(output, paths)):
        workbench.draft = Draft(output)
    elif output and output.exists() and (not output.is_dir() or any(output.iterdir())):
        raise SemnetError(
            say(
                "{folder} holds other files. Choose a new or empty folder.",
                folder=option("output", output),
            )
        )
    elif paths:
        Source(*paths).files()  # A mistyped name is refused here, where it was typed.
        if any(map(holds_study, paths)):
            workbench.draft = Draft(Upload.of(paths))
        else:
            workbench.draft = Draft((not output and library.study_of(paths)) or paths)
    if workbench.draft:
        workbench.draft.is_opening = True
    return workbench


def _listening(port: int) -> socket.socket:
    try:
        return socket.create_server(("127.0.0.1", port))
    except (OSError, OverflowError):
        raise SemnetError(
            say(
                "{--port:{port}} is in use or not allowed. Choose another, or leave it out.",
                port=port,
            )
        ) from None


def _open_first(workbench: Workbench) -> None:
    if workbench.draft:
        try:
            workbench.start(workbench.draft, {})
        except SemnetError as error:
            tell(error, "semnet: error: ")
        except Cancelled:
            pass
