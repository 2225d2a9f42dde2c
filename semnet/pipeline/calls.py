"""From a call to a request whose notes and errors reach the user in their language."""

import os
import sys
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from semnet.errors import SemnetError
from semnet.messages import LANGUAGES, in_language, language, reworded
from semnet.options.reading import ReadOptions
from semnet.readers import Corpus
from semnet.readers.files.discovery import discover
from semnet.readers.survey import Survey, survey_file
from semnet.results.columns import Outline, field_names
from semnet.study.memory import Memory
from semnet.study.request import Request

StrPath = str | os.PathLike[str]
_FILES_TRIED = 5


class Source:
    """Files that each call reads with its own options. No stage runs twice on the same input."""

    def __init__(self, *paths: StrPath) -> None:
        self.paths, self._memory = [*map(Path, paths)], Memory()

    def files(self) -> list[Path]:
        """Those that its folders and globs hold."""
        return [found.path for found in discover(self.paths, (), None)]

    def fields(self) -> list[str]:
        """Of its first files, as far as they can be read. It helps to choose `text_field`."""
        return field_names(self._surveys(ReadOptions()))

    def outline(self, sheet: Sequence[str] = (), encoding: str | None = None) -> Outline:
        """The sheets of its first files, and their columns with an example of each."""
        return Outline.of(self._surveys(ReadOptions(sheet=tuple(sheet), encoding=encoding)))

    def _surveys(self, options: ReadOptions) -> list[Survey]:
        surveys = []
        with suppress(SemnetError):
            for found in discover(self.paths, (), None)[:_FILES_TRIED]:
                surveys += survey_file(found, options).surveys
        return surveys


@contextmanager
def requested(
    command: str, source: Any, given: Mapping[str, Any], output: StrPath | None = None
) -> Iterator[Request]:
    with errors_in(given.get("wording")):
        request = Request.of(command, source, given, None if output is None else Path(output))
    if isinstance(source, Source):
        request = replace(request, source=source.paths, memory=source._memory)
    with errors_in(request.chosen.get("wording")):
        yield aloud(request, source.notes if isinstance(source, Corpus) else ())


@contextmanager
def errors_in(wording: Any) -> Iterator[None]:
    """An error of the block is put in this language, unless the caller has set another."""
    try:
        yield
    except SemnetError as error:
        with in_language(language(wording if wording in LANGUAGES else "en")):
            error.args = (reworded(error),)
        raise


def aloud(request: Request, known: Collection[str]) -> Request:
    """Its notes go to standard error as they arise, but for those that the user knows."""
    quiet, wording = request.options.quiet, request.options.wording
    with in_language(wording):
        said = set(map(reworded, known))

    def tell(message: str) -> None:
        with in_language(wording):
            line = reworded(message)
        if not quiet and sys.stderr is not None and line not in said:
            print(line, file=sys.stderr)
        said.add(line)

    return replace(request, listener=tell)
