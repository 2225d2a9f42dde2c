"""From whatever the user gives to a corpus."""

import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import Any, Literal

import pandas as pd

from semnet.errors import SemnetError
from semnet.messages import abridged, option, say, with_aside
from semnet.options.reading import ReadOptions
from semnet.progress import progress
from semnet.readers import in_memory, notes
from semnet.readers.corpus import Corpus, InputFile
from semnet.readers.files.discovery import STDIN, discover
from semnet.readers.formats.source import HintedOptions
from semnet.readers.index import DocumentIndex
from semnet.readers.records import selection
from semnet.readers.survey import MAX_CACHED, FileSurvey, Survey, survey_file

MapFiles = Callable[[Callable[[Any], Any], Any], Iterable[Any]]


def open_corpus(
    source: Any,
    options: ReadOptions,
    *,
    output: Path | None = None,
    ignored: Sequence[str | os.PathLike[str]] = (),
    named: tuple[str, ...] = (),
    need_text: bool = False,
    map_files: MapFiles = map,
) -> Corpus:
    """Survey a source and return its corpus.

    A source is a path, folder, glob or "-"; several of those as Path objects; a list of texts or
    of token lists; or a data frame. Nothing under `output` is read, and folders are read without
    the `ignored` files. `named` are fields that the user will ask for, by which a header may be
    recognised. With `need_text`, records give their running text where they have any.
    `map_files` may survey the files elsewhere.
    """
    if options.keyword_field and (options.text_field or options.quoted):
        other = option("text_field") if options.text_field else option("quoted", True)
        raise SemnetError(
            say("{--keyword-field} and {other} exclude each other. Give one of them.", other=other)
        )
    if isinstance(source, pd.DataFrame):
        return _from_surveys([in_memory.survey_frame(source, options)], source, options, need_text)
    if isinstance(source, str | os.PathLike):
        paths = [source]
    else:
        if isinstance(source, bytes | Mapping) or not isinstance(source, Iterable):
            raise SemnetError(
                say(
                    "Can't read a {kind}. Give a path, a list of texts, a list of token lists or "
                    "a data frame.",
                    kind=type(source).__name__,
                )
            )
        paths = list(source)
        source = source if isinstance(source, Sequence) else paths
        if not paths or not all(isinstance(path, os.PathLike) for path in paths):
            return in_memory.list_corpus(paths, source, options)

    files, room = [], MAX_CACHED
    hinted = HintedOptions(**asdict(ReadOptions.of(options)), named=named)
    found = discover(paths, ignored, output)
    surveyed = map_files(partial(survey_file, options=hinted), found)
    for file in progress(surveyed, "Opening files", True, len(found)):
        files.append(file)
        if file.found.is_named and not file.surveys:
            raise _unusable(file.failures)
        for survey in file.surveys:
            if (room := room - survey.cached) < 0:
                survey.drop_caches()
    files.sort(key=lambda file: file.found.name)
    surveys = [survey for file in files for survey in file.surveys]
    return _from_surveys(surveys, source, options, need_text, files)


def _from_surveys(
    surveys: list[Survey],
    source: Any,
    options: ReadOptions,
    need_text: bool,
    files: Sequence[FileSurvey] = (),
) -> Corpus:
    skipped = [failure for file in files for failure in file.failures]
    if not surveys:
        raise _unusable(skipped)
    selection.check_fields(surveys, options)
    named = {file.found.name for file in files if file.found.is_named} | {""}
    has_named_text = any(s.text_parts and s.source.name in named for s in surveys)
    as_keywords = selection.wants_keywords(surveys, options, need_text or has_named_text)
    causes = {s.source.name: selection.why_unusable(s, options, as_keywords) for s in surveys}
    unusable = [(name, cause) for name, cause in causes.items() if cause]
    if fatal := [(name, cause) for name, cause in unusable if name in named]:
        raise _unusable(fatal[:1])
    skipped = sorted(skipped + unusable)
    surveys = [survey for survey in surveys if not causes[survey.source.name]]
    if not surveys:
        raise _unusable(skipped)

    if not any(s.with_keywords if as_keywords else s.with_text or s.text_parts for s in surveys):
        raise selection.nothing_to_build(surveys, options, as_keywords)
    mode: Literal["text", "keywords"] = "keywords" if as_keywords else "text"
    index = (
        DocumentIndex.of(surveys).deduplicated(as_keywords, options.keep_duplicates).reading(mode)
    )
    field = selection.field_in_words(surveys, options, as_keywords)
    inputs = [
        _input_file(file, used)
        for file in files
        if (used := [survey for survey in file.surveys if not causes[survey.source.name]])
    ]
    corpus = Corpus(surveys, index, mode, inputs, [], field, source, options)
    corpus.notes.extend(notes.reading_notes(corpus, skipped, need_text))
    return in_memory.checked_for_quotations(corpus)


def _input_file(file: FileSurvey, surveys: list[Survey]) -> InputFile:
    formats = sorted({survey.source.format.name for survey in surveys})
    encodings = sorted({encoding for s in surveys if (encoding := s.source.encoding)})
    path = STDIN if file.found.is_stream else file.found.path
    return InputFile(path, file.sha256, ", ".join(formats), ", ".join(encodings) or None)


def _unusable(failures: list[tuple[str, str]]) -> SemnetError:
    if len(failures) == 1:
        name, cause = failures[0]
        return SemnetError(
            say("Can't use {name}: {cause}.", name=name or say("the data frame"), cause=cause)
        )
    causes = [with_aside(name, cause) for name, cause in failures]
    return SemnetError(
        say(
            "None of the {count:,} files can be used: {causes}.",
            count=len(failures),
            causes=abridged(causes, 10),
        )
    )
