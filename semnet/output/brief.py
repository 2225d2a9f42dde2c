"""A brief as a Word file, as Markdown, as a table and as plain text."""

from __future__ import annotations

import base64
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import quote

import wcwidth

from semnet.errors import SemnetError
from semnet.messages import in_language, say, semicolons, sentences
from semnet.options.running import FIGURE_FORMATS
from semnet.output.export.columns import one_line
from semnet.output.export.staging import check_file, replacing
from semnet.output.export.tables import SUFFIXES, as_markdown, check_table_path, write_table
from semnet.output.wording import brief as wording
from semnet.results.brief import Brief
from semnet.study.request import Request

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_SUFFIXES = (".docx", *SUFFIXES)


def check_path(path: Path, request: Request) -> None:
    check_table_path(path, _SUFFIXES)
    check_file(path, force=request.options.force, inputs=request.inputs)


def save(brief: Brief, path: Path, force: bool) -> None:
    request = brief.study.request
    check_path(path, request)
    with replacing(path, force=force, inputs=request.inputs) as temporary:
        _write(brief, temporary, picture_name=f"{path.stem}_topics.png")


def single_file(brief: Brief, name: str) -> bytes:
    stem, _, format = name.rpartition(".")
    if stem in brief.captions and format in FIGURE_FORMATS:
        return _picture(brief, format)
    if stem != "brief" or f".{format}" not in _SUFFIXES:
        raise SemnetError(say("The study has no file called {name!r}.", name=name))
    with tempfile.TemporaryDirectory(prefix="semnet-") as folder:
        _write(brief, path := Path(folder, name))
        return path.read_bytes()


def figure(brief: Brief) -> Figure:
    from semnet.output.plots.topics import plot_topics
    from semnet.output.saving import draw_figure

    return draw_figure(brief.study, lambda: plot_topics(brief.entries))


def _picture(brief: Brief, format: str) -> bytes:
    from semnet.output.plots.saving import render

    return render(figure(brief), format)


def _write(brief: Brief, path: Path, picture_name: str = "") -> None:
    """Markdown holds its picture, unless that has a name under which to lie beside it."""
    with in_language(brief.options.wording):
        if path.suffix.lower() == ".docx":
            _write_word(brief, path)
        elif path.suffix.lower() == ".md":
            picture = _picture(brief, "png")
            address = "data:image/png;base64," + base64.b64encode(picture).decode()
            if picture_name:
                path.with_name(picture_name).write_bytes(picture)
            blocks = _markdown(brief, quote(picture_name) or address)
            path.write_text("\n\n".join(blocks) + "\n", encoding="utf-8", newline="\n")
        else:
            write_table(brief.arrow, path)


def _write_word(brief: Brief, path: Path) -> None:
    from semnet.output.export.word import WordFile
    from semnet.output.plots.saving import Rendered

    file = WordFile(wording.title(brief))
    file.paragraph(semicolons(brief.keywords), lead=say("Keywords:"))
    file.figure(Rendered(figure(brief)), say("The topics"), wording.caption(brief))
    for section in wording.sections(brief):
        file.heading(section.heading)
        file.paragraph(section.keywords, lead=say("Keywords:"), stays=bool(section.place))
        if section.sentence:
            file.paragraph(section.sentence, "Quote", stays=True)
        if section.place:
            file.paragraph(say("Source: {place}", place=section.place), "Note")
    file.paragraph(wording.method(brief), "Note", lead=say("Method:"))
    file.save(path)


def _markdown(brief: Brief, picture: str) -> Iterator[str]:
    def with_lead(lead: str, text: str) -> str:
        return f"**{lead}** {as_markdown(text)}"

    yield f"# {as_markdown(wording.title(brief))}"
    yield with_lead(say("Keywords:"), semicolons(brief.keywords))
    yield f"![{say('The topics')}]({picture})"
    yield wording.caption(brief)
    for section in wording.sections(brief):
        yield f"## {as_markdown(section.heading)}"
        yield with_lead(say("Keywords:"), section.keywords)
        if section.sentence:
            yield f"> {as_markdown(section.sentence)}"
        if section.place:
            yield as_markdown(say("Source: {place}", place=section.place))
    yield with_lead(say("Method:"), wording.method(brief))


def plain_text(brief: Brief, width: int) -> str:
    def wrapped(text: str, indent: str = "") -> list[str]:
        room = max(min(width, 100) - len(indent), 20)
        return [indent + line for line in wcwidth.wrap(one_line(text), room)]

    with in_language(brief.options.wording):
        lines = wrapped(wording.title(brief))
        lines += wrapped(sentences([say("Keywords:"), semicolons(brief.keywords)]))
        for heading, keywords, sentence, place in wording.sections(brief):
            lines += ["", *wrapped(heading), *wrapped(keywords, "   ")]
            lines += [*wrapped(sentence, "   | "), *wrapped(place, "   ")]
    return "\n".join(lines)
