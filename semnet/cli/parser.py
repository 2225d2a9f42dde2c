"""The command line, made from the declarations of the commands and options."""

import argparse
import sys
from dataclasses import fields
from typing import Any, NoReturn

from semnet import __version__
from semnet.messages import as_flag, say
from semnet.options import Options
from semnet.options.commands import COMMANDS, REPEATABLE, Command

_GROUPS = {
    "command": "this command",
    "read": "reading",
    "text": "text",
    "count": "counting",
    "graph": "network",
    "output": "output",
    "run": "running",
}
_ON_BY_DEFAULT = ("negation", "excerpts", "phrases")
_JOINED = ("exclude", "pos", "formats", "periods", "bins", "windows", "measures")
_FOLDER = "folder for the results"


class _Parser(argparse.ArgumentParser):
    def __init__(self, **settings: Any) -> None:
        super().__init__(**settings, argument_default=argparse.SUPPRESS, allow_abbrev=False)
        self.register("action", None, _Once)

    def error(self, message: str) -> NoReturn:
        self.exit(2, f"semnet: error: {message}. See `{self.prog} --help`.\n")


class _Once(argparse.Action):
    """An option with one value. A setting may be overridden, but a list would be lost."""

    def __call__(self, parser: Any, given: Any, value: Any, option_string: Any = None) -> None:
        if vars(given).get(self.dest, value) != value:
            if self.metavar == "FILE" and self.dest != "output":
                mistake = "{option} is given twice, and takes one file. Put both into one"
                parser.error(say(mistake, option=option_string))
            note = "{option} is given twice, and takes one value: {earlier} is not used."
            earlier = vars(given)[self.dest]
            print(say(note, option=option_string, earlier=earlier), file=sys.stderr)
        setattr(given, self.dest, value)


class _Joined(argparse.Action):
    """`--exclude a --exclude b` is `--exclude a,b`."""

    def __call__(self, parser: Any, given: Any, value: Any, option_string: Any = None) -> None:
        earlier = vars(given).get(self.dest)
        setattr(given, self.dest, f"{earlier},{value}" if earlier else value)


def make_parser() -> argparse.ArgumentParser:
    parser = _Parser(
        prog="semnet",
        description="Semantic networks, collocations and keywords from texts and records.",
        epilog="Start with: semnet build INPUT -o DIR. Each command has its own --help.",
    )
    parser.add_argument("--version", action="version", version=f"semnet {__version__}")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND", required=True)

    def add(name: str, about: str) -> argparse.ArgumentParser:
        return commands.add_parser(name, help=about, description=about)

    for name, command in COMMANDS.items():
        if command.help:
            _add_arguments(add(name, command.help), command)

    app = add("app", "the workbench: a whole study in your browser")
    app.add_argument(
        "source",
        nargs="*",
        metavar="INPUT",
        help="files or a folder to study, or the folder of a study to reopen",
    )
    app.add_argument(
        "-o",
        "--output",
        metavar="DIR",
        help="folder for a new study (default: one in semnet-studies)",
    )
    app.add_argument(
        "--port", type=int, metavar="N", help="port on 127.0.0.1 (default: a free one)"
    )
    app.add_argument(
        "--no-browser", dest="browser", action="store_false", help="only print the address"
    )

    rerun = add("rerun", "the same study again, checked against the first")
    rerun.add_argument("run", metavar="RUN.json", help="the run.json of a study")
    rerun.add_argument("-o", "--output", required=True, metavar="DIR", help=_FOLDER)
    rerun.add_argument(
        "--input",
        dest="inputs",
        action="append",
        metavar="PATH",
        help="where the input now is; repeatable",
    )
    _add_options(rerun, Command("", (), ("jobs", "scheduler", "force", "quiet")))

    score = add("score", "every measure for one pair, from bare counts")
    for name, meaning in {
        "count": "how often the pair occurs",
        "first": "the total of its first word",
        "second": "the total of its second word",
        "total": "the size of the corpus",
    }.items():
        score.add_argument(name, type=float, metavar=name.upper(), help=meaning)
    return parser


def _add_arguments(parser: argparse.ArgumentParser, command: Command) -> None:
    parser.usage = (
        f"%(prog)s INPUT... {'-o DIR' if command.writes_folder else '[-o FILE]'} [options]"
    )
    parser.add_argument(
        "source",
        nargs="+",
        metavar="INPUT",
        help="a file, a folder, a glob, or - for standard input",
    )
    if command.writes_folder:
        parser.add_argument("-o", "--output", required=True, metavar="DIR", help=_FOLDER)
    else:
        kinds = (
            ".docx, " * (command is COMMANDS["brief"])
            + ".csv, .tsv, .xlsx, .jsonl"
            + (", .md or .mtx" if "kind" in command.options else " or .md")
        )
        parser.add_argument("-o", "--output", metavar="FILE", help=f"write it to a {kinds} file")
    parser.add_argument("--config", metavar="FILE", help="read options from a TOML file")
    _add_options(parser, command)


def _add_options(parser: argparse.ArgumentParser, command: Command) -> None:
    groups = {group: parser.add_argument_group(title) for group, title in _GROUPS.items()}
    for option in fields(Options):
        if option.name not in command.options:
            continue
        about, default = option.metadata, command.defaults.get(option.name, option.default)
        settings: dict[str, Any] = {
            "dest": option.name,
            "help": about["help"] + _stated(option.name, default),
        }
        if about["value"]:
            action = _Joined if option.name in _JOINED else _Once
            settings["metavar"] = about["value"]
            settings["action"] = "append" if option.name in REPEATABLE else action
        elif option.name in _ON_BY_DEFAULT:
            settings["action"] = argparse.BooleanOptionalAction
        else:
            settings["action"] = "store_true"
        if option.name in command.ignores:
            settings["help"] = argparse.SUPPRESS
        groups[about["group"]].add_argument(as_flag(option.name), **settings)


def _stated(name: str, default: Any) -> str:
    if default is True:
        return " (default: yes)"
    if default is None or default is False or default == ():
        return ""
    if name == "n":
        default = "-".join(map(str, dict.fromkeys(default)))
    return f" (default: {','.join(map(str, default)) if isinstance(default, tuple) else default})"
