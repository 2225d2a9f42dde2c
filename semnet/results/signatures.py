"""The options of a public function, spelt out in its signature and its help."""

import inspect
from collections.abc import Callable
from typing import Any, TypeVar

from semnet.options import typed
from semnet.options.commands import COMMANDS, DECLARED

Function = TypeVar("Function", bound=Callable[..., Any])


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
