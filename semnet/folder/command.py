"""The command that repeats a study from within its folder."""

import os
import re
import shlex
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from semnet.messages import as_flag
from semnet.options.commands import COMMANDS, LISTS, REPEATABLE, parse_option
from semnet.output.run_file import portable
from semnet.ownership import LIST_FOLDER

_SEPARATORS = {"\t": "tab", "\n": "newline", " ": "space"}


def command_line(
    command: str, sources: Sequence[Path], settings: Mapping[str, Any], folder: Path, *ending: str
) -> str:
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
        yield as_flag(name, str(value))
        return
    if name in LISTS and isinstance(value, list):
        value = f"{LIST_FOLDER}/{name}.txt"
    elif name == "pattern":
        value = " ".join(map("|".join, value))
    elif isinstance(value, list) and name not in REPEATABLE:
        value = ",".join(map(str, value))
    for text in map(str, value if isinstance(value, list) else [value]):
        text = _SEPARATORS.get(text, text)
        yield from [f"{as_flag(name)}={text}"] if text.startswith("-") else [as_flag(name), text]


def _quoted(word: str) -> str:
    if re.fullmatch(r"[\w./-]+", word):
        return word
    # Double quotes mean the same in cmd, PowerShell and a Unix shell, unless these are inside.
    if os.name == "nt" or not re.search(r'["$`\\!]', word):
        return '"' + word.replace('"', '""') + '"'
    return shlex.quote(word)
