"""Call the function behind a command, and put its result where the user wants it."""

import errno
import shutil
import sys
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa

import semnet
from semnet.errors import SemnetError
from semnet.messages import commas, in_language, say
from semnet.options.commands import COMMANDS
from semnet.options.network import MEASURES
from semnet.output.export.tables import (
    format_table,
    write_csv,
)
from semnet.pipeline import tables
from semnet.pipeline.calls import requested
from semnet.text.strings import column, strings

ROWS_ON_A_TERMINAL = 25
TABLES_DIFFER = 1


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
                names = commas(path.name for path in result.files)
                wrote = say("Wrote to {folder}: {files}", folder=output, files=names)
            print(f"\n{result.summary()}\n\n{wrote}")
        return 0
    if output is not None:
        semnet.save_table(command, source, output, **given)
        return 0
    with requested(command, source, given) as request:
        _show(tables.table(request), everything="top" in request.chosen or command == "crosstab")
    return 0


def _show(table: pa.Table, everything: bool) -> None:
    if sys.stdout.isatty():
        shown = table if everything else table.slice(0, ROWS_ON_A_TERMINAL)
        print(format_table(shown, shutil.get_terminal_size().columns))
        if len(shown) < len(table):
            more = (
                f"{len(shown)} of {len(table):,} rows. --top 0 shows all, and -o FILE saves them."
            )
            print(more, file=sys.stderr)
        return
    try:
        write_csv(table, sys.stdout.buffer)
    except OSError as error:
        # Windows reports a closed pipe as an invalid argument.
        if error.errno in (errno.EPIPE, errno.EINVAL):
            raise BrokenPipeError from None
        raise SemnetError(
            f"Can't write the table: {error.strerror}. Send it somewhere else."
        ) from None


def _all_scores(counts: dict[str, Any]) -> pa.Table:
    scores = np.array([semnet.score(measure, **counts) for measure in MEASURES])
    return pa.Table.from_arrays([strings(MEASURES), column(scores)], ["measure", "score"])
