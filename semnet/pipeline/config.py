"""Options from a TOML file."""

import os
import tomllib
from pathlib import Path
from typing import Any

from semnet.errors import SemnetError
from semnet.options.commands import (
    COMMANDS,
    DECLARED,
    LISTS,
    canonical,
    is_file_name,
    nearest,
    parse_option,
)
from semnet.readers.files.decoding import read_text
from semnet.readers.formats.source import named_errors


def read_config(path: Path, command: str) -> dict[str, Any]:
    """One file serves all commands: each takes what applies to it, and then its own table."""
    if not path.is_file():
        raise SemnetError(f"--config {path}: there is no such file. Check the name.")
    try:
        with named_errors(f"--config {path}"):
            config = tomllib.loads(read_text(path))
    except tomllib.TOMLDecodeError as error:
        raise SemnetError(
            f'--config {path} is not TOML: {error}. Write lines such as measure = "pmi", and '
            "put a Windows path in single quotes."
        ) from None
    tables = {name: config.pop(name) for name in COMMANDS if isinstance(config.get(name), dict)}
    chosen = {}
    for written, value in [*config.items(), *tables.get(command, {}).items()]:
        name = canonical(written)
        if name not in DECLARED:
            raise SemnetError(
                f"--config {path}: there is no option {written!r}.{nearest(name, DECLARED)}"
            )
        try:
            value = parse_option(name, value)
        except SemnetError as error:
            raise SemnetError(f"--config {path}: {error}") from None
        if name in (*LISTS, "like") and is_file_name(value):
            value = os.fspath(path.parent / Path(value).expanduser())
        if name in COMMANDS[command].options:
            chosen[name] = value
    return chosen
