"""Call the function behind a command, and put its result where the user wants it."""

import errno
import shutil
import sys
from pathlib import Path
from typing import Any

import pyarrow as pa

import semnet
from semnet import SemnetError
from semnet.messages import amount, in_language, say
from semnet.options.commands import COMMANDS
from semnet.options.network import MEASURES

ROWS_ON_A_TERMINAL = 25
TABLES_DIFFER = 1
_TO_OPEN = (
    *("report.html", "study.docx", "study.xlsx", "agreement.png", "network.png"),
    *("differences.csv", "communities.csv"),
)


def run(command: str, given: dict[str, Any]) -> int:
    if command == "app":
        from semnet.app.server import serve

        serve(**given)
        return 0
    if command == "score":
        _show(_all_scores(given), everything=True)
        return 0
    if command == "rerun":
        repeated = semnet.rerun(**given)
        print(repeated.summary())
        return 0 if repeated.identical else TABLES_DIFFER

    source = [Path(name) for name in given.pop("source")]
    output = Path(given.pop("output")).expanduser() if "output" in given else None
    if COMMANDS[command].writes_folder:
        result = getattr(semnet, command)(source, output=output, **given)
        if not result.options.quiet:
            with in_language(result.options.wording):
                wrote = _what_to_open(result.files)
            print(f"\n{result.summary()}\n\n{wrote}")
        return 0
    if command == "brief":
        brief = semnet.summarize(source, output=output, **given)
        if output is None:
            _show_brief(brief)
        return 0
    if output is not None:
        semnet.save_table(command, source, output, **given)
        return 0
    table = semnet.table(command, source, **given)
    _show(table, everything="top" in table.chosen or command == "crosstab")
    return 0


def _what_to_open(files: list[Path]) -> str:
    """The report, or else the file that says most."""
    by_name = {path.name: path for path in files}
    first = next((by_name[name] for name in _TO_OPEN if name in by_name), files[0])
    return say("Wrote {files}. Open {path}", files=amount(len(files), "file"), path=first)


def _show_brief(brief: "semnet.Brief") -> None:
    if sys.stdout.isatty():
        print(brief.text(shutil.get_terminal_size().columns))
    else:
        _show(semnet.Table(brief.arrow), everything=True)


def _show(table: "semnet.Table", everything: bool) -> None:
    if sys.stdout.isatty():
        rows = len(table.arrow)
        shown = rows if everything else min(rows, ROWS_ON_A_TERMINAL)
        print(table.text(shown, shutil.get_terminal_size().columns))
        if shown < rows:
            more = "{shown} of {rows:,} rows. {--top:0} shows all, and {--output:FILE} saves them."
            print(say(more, shown=shown, rows=rows), file=sys.stderr)
        return
    try:
        table.write_csv(sys.stdout.buffer)
    except OSError as error:
        # Windows reports a closed pipe as an invalid argument.
        if error.errno in (errno.EPIPE, errno.EINVAL):
            raise BrokenPipeError from None
        raise SemnetError(
            say("Can't write the table: {cause}. Send it somewhere else.", cause=error.strerror)
        ) from None


def _all_scores(counts: dict[str, Any]) -> "semnet.Table":
    scores = [semnet.score(measure, **counts) for measure in MEASURES]
    return semnet.Table(pa.table({"measure": [*MEASURES], "score": scores}))
