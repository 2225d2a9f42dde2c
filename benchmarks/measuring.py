"""Run a command as a whole process, and take its time and peak memory. Needs a Unix."""

import csv
import os
import statistics
import subprocess
import sys
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

Command = list[str | Path]

_RSS_UNIT = 1 if sys.platform == "darwin" else 1024
_SECONDS = 100


@dataclass(frozen=True)
class Measurement:
    seconds: float
    megabytes: float
    output: Path

    def rows(self) -> Iterator[dict[str, str]]:
        with self.output.open(encoding="utf-8", newline="") as file:
            yield from csv.DictReader(file)

    def __str__(self) -> str:
        return f"{self.seconds:.3g} s, {self.megabytes:,.0f} MB"


def measure(commands: dict[Path, Command], repeats: int = 1) -> list[Measurement]:
    """The median time and the highest peak of each command, given by the file for its output.

    They take turns, since a machine's speed drifts. Slow ones are repeated only while it is cheap.
    """
    for command in commands.values():
        print("running", *command, file=sys.stderr)
    rounds: list[list[Measurement]] = []
    start = time.perf_counter()
    while not rounds or (len(rounds) < repeats and time.perf_counter() - start < _SECONDS):
        rounds.append([_run(command, output) for output, command in commands.items()])
    return [
        Measurement(
            statistics.median(run.seconds for run in runs),
            max(run.megabytes for run in runs),
            runs[0].output,
        )
        for runs in zip(*rounds, strict=True)
    ]


def _run(command: Command, output: Path) -> Measurement:
    with output.open("wb") as out, output.with_suffix(".err").open("w+") as errors:
        start = time.perf_counter()
        process = subprocess.Popen(command, stdout=out, stderr=errors)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode:
            errors.seek(0)
            raise SystemExit(f"It failed:\n{errors.read()}")
    return Measurement(seconds, usage.ru_maxrss * _RSS_UNIT / 1e6, output)
