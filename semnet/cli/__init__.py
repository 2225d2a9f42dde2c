"""The `semnet` command: options in, tables out."""

import gc
import io
import os
import sys
from collections.abc import Sequence

from semnet import SemnetError
from semnet.cli.parser import make_parser
from semnet.messages import LANGUAGES, as_flag, in_language, naming_options, reworded, say

USER_MISTAKE, INTERRUPTED = 2, 130


def start() -> int:
    """The program's entry, which may tune the process as a library may not."""
    # The cores go to batches, and searching libraries for garbage takes a tenth of a short run.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # With a pool of its own, Arrow would hold on to memory that NumPy could use.
    os.environ.setdefault("ARROW_DEFAULT_MEMORY_POOL", "system")
    gc.set_threshold(2_000_000)
    status = main()
    gc.freeze()
    return status


def main(arguments: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        # A Windows pipe has a legacy encoding, in which most of our users' words don't exist.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    given = vars(make_parser().parse_args(arguments))
    wording = given["wording"] if given.get("wording") in LANGUAGES else "en"

    def tell(lead: str, message: str) -> None:
        with in_language(wording), naming_options(as_flag):
            print(lead, reworded(message), file=sys.stderr)

    try:
        from semnet.cli.running import run

        with naming_options(as_flag):
            status = run(given.pop("command"), given)
        sys.stdout.flush()
        return status
    except SemnetError as error:
        print(f"semnet: error: {error}", file=sys.stderr)
        return USER_MISTAKE
    except MemoryError:
        lacking = (
            "this needs more memory than there is. Count fewer terms with {--min-frequency} or "
            "{--nodes}, or lower {--window}, {--jobs} or {--batch-size}."
        )
        tell("semnet: error:", say(lacking))
        return USER_MISTAKE
    except KeyboardInterrupt:
        tell("semnet:", say("stopped. Earlier results are as they were."))
        return INTERRUPTED
    except BrokenPipeError:
        # The reader, such as `head`, has had enough. Python would complain again on leaving.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
