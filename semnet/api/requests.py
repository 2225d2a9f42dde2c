"""From a call to a request whose notes reach the user."""

import inspect
import os
import sys
from collections.abc import Callable, Collection, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeVar

from semnet.messages import in_language, reworded
from semnet.options import typed
from semnet.options.commands import COMMANDS, DECLARED
from semnet.output.wording.notes import worded
from semnet.pipeline.request import Note, Request
from semnet.readers import Corpus

StrPath = str | os.PathLike[str]
Function = TypeVar("Function", bound=Callable[..., Any])


def request_for(
    command: str, source: Any, given: Mapping[str, Any], output: StrPath | None = None
) -> Request:
    request = Request.of(command, source, given, None if output is None else Path(output))
    return aloud(request, source.notes if isinstance(source, Corpus) else ())


def aloud(request: Request, known: Collection[str]) -> Request:
    """Its notes go to standard error as they arise, but for those that the user knows."""
    quiet, wording = request.options.quiet, request.options.wording
    with in_language(wording):
        said = set(map(reworded, known))

    def tell(note: Note) -> None:
        with in_language(wording):
            lines = worded(note)
        for line in lines:
            if not quiet and sys.stderr is not None and line not in said:
                print(line, file=sys.stderr)
            said.add(line)

    return replace(request, listener=tell)


def takes_options_of(command: str) -> Callable[[Function], Function]:
    """Spell out `**options` for `help()` and notebooks. Editors read `options.typed`."""

    def spelled_out(function: Function) -> Function:
        signature = inspect.signature(function)
        *parameters, _ = signature.parameters.values()
        types = getattr(typed, f"{command.capitalize()}Arguments").__annotations__
        names = [name for name in types if name not in signature.parameters]
        for name in names:
            default = None if name == "config" else COMMANDS[command].default(name)
            kind = inspect.Parameter.KEYWORD_ONLY
            parameters.append(
                inspect.Parameter(name, kind, default=default, annotation=types[name])
            )
        vars(function)["__signature__"] = signature.replace(parameters=parameters)
        helps = (f"{name}: {DECLARED[name].metadata['help']}" for name in names if name in DECLARED)
        intro = inspect.cleandoc(function.__doc__ or "")
        function.__doc__ = "\n    ".join([f"{intro}\n\nOptions (None is the default):", *helps])
        return function

    return spelled_out
