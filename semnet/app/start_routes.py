"""The addresses of the start page: uploads, and opening, renaming, copying and removing studies."""

from contextlib import suppress
from pathlib import Path

from flask import Blueprint, request

from semnet import SemnetError, Source
from semnet.app import managing, overview
from semnet.app.asking import Json, asked_session, body
from semnet.app.library import sample
from semnet.app.record_routes import outline
from semnet.app.settings import checked
from semnet.app.uploads import MOST_BYTES, MOST_FILES, Upload
from semnet.app.wording import page_language, page_wording
from semnet.app.workbench import Draft, Workbench
from semnet.messages import reworded, say

UPLOADS_KEPT, FILES_NAMED = 4, 20


def start_routes(workbench: Workbench) -> Blueprint:
    routes, library = Blueprint("start", __name__), workbench.library
    uploads: dict[str, Upload] = {}

    def uploaded(key: object) -> Upload:
        if not isinstance(key, str) or key not in uploads:
            raise SemnetError(say("There is nothing to open. Choose the files or the study again."))
        return uploads.pop(key)

    @routes.put("/uploads/<key>")
    def upload(key: str) -> Json:
        for abandoned in list(uploads)[:-UPLOADS_KEPT]:
            discard_upload(abandoned)
        files = uploads.get(key) or uploads.setdefault(key, Upload())
        files.add(request.args["name"], request.stream)
        return {}

    @routes.delete("/uploads/<key>")
    def discard_upload(key: str) -> Json:
        if files := uploads.pop(key, None):
            files.discard()
        return {}

    @routes.get("/start")
    def start_page() -> Json:
        draft = workbench.draft
        with page_wording():
            return {
                "studies": library.listing(),
                "home": str(library.home),
                "limits": {"bytes": MOST_BYTES, "files": MOST_FILES},
                "draft": _described(draft) if draft and not draft.is_opening else None,
            }

    @routes.get("/start/outline")
    def outline_of_draft() -> Json:
        return outline(Source(*_new_input(workbench.draft)), {})

    @routes.post("/start")
    def start() -> Json:
        """From an upload, a sample or a stored study; with none of them, try the draft again."""
        asked = body()
        settings = checked(asked.get("options", {}))
        if page_language() != "en":
            settings["wording"] = page_language()
        match asked:
            case {"sample": str(name)}:
                draft = Draft(sample(name))
            case {"study": key}:
                draft = Draft(library.folder_of(key))
            case {"again": True} if workbench.draft:
                draft = workbench.draft
            case _:
                draft = Draft(uploaded(asked.get("upload")))
        draft.purpose = str(asked.get("purpose", ""))
        workbench.start(draft, settings, agreed=asked.get("agreed") is True)
        return {"opened": workbench.draft is None}

    @routes.delete("/start")
    def discard_draft() -> Json:
        workbench.discard_draft()
        return {}

    @routes.post("/studies/<any(rename, copy):action>")
    def rename_or_copy(action: str) -> Json:
        asked = body()
        do = managing.rename if action == "rename" else managing.copy
        do(workbench, library.folder_of(asked.get("study")), str(asked.get("name", "")))
        return {"opened": workbench.draft is None}

    @routes.post("/studies/remove")
    def remove() -> Json:
        folder = library.folder_of(body().get("study"))
        kept = [path.relative_to(folder).as_posix() for path in managing.remove(workbench, folder)]
        return {"kept": kept[:FILES_NAMED], "total": len(kept)}

    @routes.post("/study/files")
    def add_files() -> Json:
        files = uploaded(body().get("upload"))
        try:
            with workbench.worker.working() as job:
                (session := asked_session(workbench)).add_files(job, files)
                return overview.study_page(session)
        finally:
            files.discard()

    return routes


def _new_input(draft: Draft | None) -> list[Path]:
    """None of a stored study."""
    origin = draft and draft.origin
    with suppress(SemnetError):  # The draft's error says so already.
        if isinstance(origin, Upload) and not origin.study():
            return origin.entries
    return origin if isinstance(origin, list) else []


def _described(draft: Draft) -> Json:
    return {
        "error": reworded(draft.error),
        "outside": list(map(str, draft.outside)),
        "isNew": bool(_new_input(draft)),
    }
