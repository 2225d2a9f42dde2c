"""The command line that does what the workbench shows."""

import os
import re
import shlex
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from semnet.app.settings import Settings
from semnet.options.commands import COMMANDS, REPEATABLE, flag
from semnet.options.resolving import LISTS, parse_option
from semnet.output.run_file import portable
from semnet.ownership import LIST_FOLDER

_SEPARATORS = {"\t": "tab", "\n": "newline", " ": "space"}


def command_line(
    command: str, sources: Sequence[Path], settings: Settings, folder: Path, *ending: str
) -> str:
    """To be run in the study's folder."""
    words = [portable(path, folder) for path in sources]
    words = [f"./{word}" if word.startswith("-") else word for word in words]
    for name in COMMANDS[command].options:
        if name in settings and not _is_default(command, name, settings[name]):
            words += _arguments(name, settings[name])
    return " ".join(map(_quoted, ["semnet", command, *words, *ending]))


def _is_default(command: str, name: str, value: Any) -> bool:
    return bool(parse_option(name, value) == COMMANDS[command].default(name)) or value == []


def _arguments(name: str, value: Any) -> Iterator[str]:
    if isinstance(value, bool):
        yield flag(name if value else f"no_{name}")
        return
    if name in LISTS and isinstance(value, list):
        value = f"{LIST_FOLDER}/{name}.txt"
    elif name == "pattern":
        value = " ".join(map("|".join, value))
    elif isinstance(value, list) and name not in REPEATABLE:
        value = ",".join(map(str, value))
    for text in map(str, value if isinstance(value, list) else [value]):
        text = _SEPARATORS.get(text, text)
        yield from [f"{flag(name)}={text}"] if text.startswith("-") else [flag(name), text]


def _quoted(word: str) -> str:
    if re.fullmatch(r"[\w./-]+", word):
        return word
    # Double quotes mean the same in cmd, PowerShell and a Unix shell, unless these are inside.
    if os.name == "nt" or not re.search(r'["$`\\!]', word):
        return '"' + word.replace('"', '""') + '"'
    return shlex.quote(word)
