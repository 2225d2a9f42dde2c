"""Write semnet/options/typed.py from the declarations: python -m tools.write_typed_options"""

import subprocess
import sys
from dataclasses import Field
from pathlib import Path
from typing import Any, get_args, get_origin

from semnet.options.commands import COMMANDS, DECLARED, LISTS

TARGET = Path(__file__).parents[1] / "semnet" / "options" / "typed.py"
HEAD = '''"""Each function's options, for editors. Written by tools/write_typed_options.py."""

from collections.abc import Iterable
from os import PathLike
from typing import Any, Literal, TypedDict

File = str | PathLike[str]
WordList = File | Iterable[Any]
"""A file, a list, a dict or a data frame."""


class _Any(TypedDict, total=False):
    config: File | None
'''


def accepted_type(option: Field[Any]) -> str:
    """What a caller may pass, which is wider than the checked value that a stage gets."""
    if option.name in LISTS:
        return "WordList"
    if choices := getattr(option.metadata["parse"], "choices", None):
        return f"Literal{list(choices)}"
    is_path = option.metadata["value"] in ("FILE", "DIR")
    if get_origin(option.type) is not tuple:
        plain = (kind.__name__ for kind in get_args(option.type) or [option.type])
        return "File" if is_path else " | ".join(name for name in plain if name != "NoneType")
    item = get_args(option.type)[0]
    if is_path or item is str:
        return "File | Iterable[File]" if is_path else "str | Iterable[str]"
    return "str | int | Iterable[int]" if item is int else "str | int | Iterable[Any]"


def typed_options() -> str:
    groups: dict[str, list[str]] = {}
    for name, option in DECLARED.items():
        groups.setdefault(option.metadata["group"], []).append(name)
    del groups["command"]

    def typed_dict(title: str, bases: list[str], names: list[str]) -> str:
        lines = [f"    {name}: {accepted_type(DECLARED[name])} | None\n" for name in names]
        return f"class {title}({', '.join(bases)}, total=False):\n{''.join(lines) or '    pass'}\n"

    classes = [typed_dict(f"_{group.title()}", ["_Any"], names) for group, names in groups.items()]
    for title, command in COMMANDS.items():
        whole = [group for group, names in groups.items() if set(names) <= set(command.options)]
        rest = [name for name in command.options if DECLARED[name].metadata["group"] not in whole]
        # `concordance` takes its word by position too.
        rest = [name for name in rest if (title, name) != ("concordance", "word")]
        bases = [f"_{group.title()}" for group in whole]
        classes.append(typed_dict(f"{title.title()}Arguments", bases, rest))
    ruff = [sys.executable, "-m", "ruff", "format", "--stdin-filename", str(TARGET), "-"]
    source = "\n\n".join([HEAD, *classes])
    return subprocess.run(ruff, input=source, capture_output=True, text=True, check=True).stdout


if __name__ == "__main__":
    TARGET.write_text(typed_options(), encoding="utf-8", newline="\n")
