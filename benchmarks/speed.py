"""Run semnet and its peers in turn on the same input, and print how they compare.

python benchmarks/speed.py [--data FOLDER] [--only pairs,build,...]
"""

import argparse
import compileall
import gzip
import json
import os
import shutil
import subprocess
import sys
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import cached_property
from itertools import islice
from pathlib import Path

from citations import write_export
from corpora import COPIES, write_larger_corpus, write_many_records, write_small_files
from measuring import Command, Measurement, measure

PEERS = Path(__file__).parent / "peers"
CORES = str(os.cpu_count())
SEMNET: Command = [sys.executable, "-P", "-m", "semnet"]
PLAIN = "--lines --normalize lower --pos all --stopwords none --within document".split()
ROOT = Path(__file__).resolve().parents[1]
RELEASE = "52e6829"
WORKS = (
    "pairs,build,ngrams,textrank,small,records,names,files,abstracts,update,workbench,scale,help"
)
BLUETOOTH = "exports/wos_tab/bluetooth.txt.gz"
ABSTRACTS = "--text-field title --text-field abstract".split()

Row = tuple[str, Measurement, str, Measurement, str]
"""The work, semnet's figures, the peer, its figures, and what shows that the work was the same."""


def agree(what: str, ours: float, other: float, tolerance: float) -> str:
    """Tokenizers differ a little, so counts are compared within a tolerance."""
    difference = other / ours - 1
    if abs(difference) > tolerance:
        raise SystemExit(
            f"Not the same work: {what} are {ours:,} in semnet and {other:,} in the peer."
        )
    return f"{what} {difference:+.1%}"


def has_r_package(name: str) -> bool:
    check = ["Rscript", "-e", f"library({name})"]
    return (
        bool(shutil.which("Rscript")) and not subprocess.run(check, capture_output=True).returncode
    )


class Benchmark:
    def __init__(self, data: Path, scratch: Path, repeats: int) -> None:
        self.data, self.scratch, self.repeats = data, scratch, repeats
        self.corpus = scratch / "prose.txt"
        with (
            gzip.open(data / "benchmark" / "prose.txt.gz") as packed,
            self.corpus.open("wb") as out,
        ):
            shutil.copyfileobj(packed, out)

    def in_turn(self, **commands: Command) -> list[Measurement]:
        outputs = {self.scratch / f"{name}.out": command for name, command in commands.items()}
        return measure(outputs, self.repeats)

    def in_r(self, package: str, *arguments: str) -> Command | None:
        script = PEERS / f"{package}.R"
        return ["Rscript", script, self.corpus, *arguments] if has_r_package(package) else None

    def building(self, name: str, *arguments: str | Path, semnet: Command = SEMNET) -> Command:
        return [*semnet, "build", *arguments, "-o", self.scratch / name]

    def tokens_built(self, name: str) -> int:
        return json.loads((self.scratch / name / "run.json").read_bytes())["summary"]["tokens"]

    @cached_property
    def our_counts(self) -> tuple[int, int]:
        """semnet's tokens and its count of "of" with "the", from runs that are not timed."""
        words, pairs = measure(
            {
                self.scratch / "words.out": [*SEMNET, "ngrams", self.corpus, *PLAIN, "-n", "1"],
                self.scratch / "of.out": [*SEMNET, "pairs", self.corpus, *PLAIN, "--word", "of"],
            }
        )
        count = next(int(row["count"]) for row in pairs.rows() if row["target"] == "the")
        return sum(int(row["count"]) for row in words.rows()), count

    def pairs(self) -> Iterator[Row]:
        options = [*PLAIN, *"--window 5 --measure pmi --top 100".split()]
        for name, command, tolerance in (
            ("quanteda", self.in_r("quanteda", "word", CORES), 0.03),
            ("quanteda, split at spaces", self.in_r("quanteda", "fastestword", CORES), 0.1),
            ("text2vec", self.in_r("text2vec"), 0.03),
            ("NLTK", [sys.executable, PEERS / "nltk_pairs.py", self.corpus], 0.03),
        ):
            if command is None:
                print(f"skipped, as it is not installed: {name}", file=sys.stderr)
                continue
            ours, peer = self.in_turn(ours=[*SEMNET, "pairs", self.corpus, *options], peer=command)
            counts = map(float, peer.output.read_text().split()[-2:])
            checks = zip(("tokens", "of–the"), self.our_counts, counts, strict=True)
            yield "pairs", ours, name, peer, ", ".join(agree(*it, tolerance) for it in checks)

    def build(self) -> Iterator[Row]:
        if not (quanteda := self.in_r("quanteda", "word", CORES)):
            print("skipped, as it is not installed: quanteda", file=sys.stderr)
            return
        ours, peer = self.in_turn(
            ours=self.building("build", self.corpus, "--lines"), peer=quanteda
        )
        tokens = self.tokens_built("build"), float(peer.output.read_text().split()[0])
        # A study joins its phrases and leaves out repeated passages, so it has fewer tokens.
        yield "build", ours, "quanteda, counting alone", peer, agree("tokens", *tokens, 0.05)

    def ngrams(self) -> Iterator[Row]:
        ours, peer = self.in_turn(
            ours=[*SEMNET, "ngrams", self.corpus, "--lines", "-n", "2-4"],
            peer=[sys.executable, PEERS / "counter_ngrams.py", self.corpus],
        )
        rows = [sum(1 for _ in run.rows()) for run in (ours, peer)]
        top = [sum(int(row["count"]) for row in islice(run.rows(), 1000)) for run in (ours, peer)]
        checks = [agree("rows", rows[0], rows[1], 0.05), agree("top counts", top[0], top[1], 0.05)]
        yield "ngrams", ours, "Counter script", peer, ", ".join(checks)

    def textrank(self) -> Iterator[Row]:
        reports = self.data / "texts" / "zh_government_reports.txt"
        ours, peer = self.in_turn(
            ours=[*SEMNET, "keywords", reports, "--method", "textrank", "--per-document"],
            peer=[sys.executable, PEERS / "jieba_textrank.py", reports],
        )
        lists: list[dict[str, set[str]]] = [defaultdict(set), defaultdict(set)]
        for found, run in zip(lists, (ours, peer), strict=True):
            for row in run.rows():
                found[row["document"]].add(row["keyword"])
        both = list(zip(lists[0].values(), lists[1].values(), strict=True))
        shared = sum(len(ours & theirs) for ours, theirs in both) / (20 * len(both))
        if shared < 0.7:
            raise SystemExit(f"Not the same work: only {shared:.0%} of the keywords are shared.")
        yield "textrank", ours, "jieba", peer, f"{shared:.0%} of keywords shared"

    def scale(self) -> Iterator[Row]:
        larger = self.scratch / "larger.txt"
        write_larger_corpus(self.corpus, larger)
        small, ours = self.in_turn(
            small=self.building("build", self.corpus, "--lines"),
            ours=self.building("larger", larger, "--lines"),
        )
        tokens = self.tokens_built("build"), self.tokens_built("larger") / COPIES
        check = agree(f"tokens / {COPIES}", *tokens, 0.01)
        yield f"build, {COPIES} times the text", ours, "itself, on the corpus", small, check

    @cached_property
    def release(self) -> Command:
        """The command of release 0.2.0, installed from this repository."""
        target, pip = self.scratch / "release", [sys.executable, "-m", "pip", "install", "--quiet"]
        source = f"git+{ROOT.as_uri()}@{RELEASE}"
        subprocess.run([*pip, "--no-deps", "--target", target, source], check=True)
        return ["env", f"PYTHONPATH={target}", *SEMNET]

    def against_release(self, work: str, *arguments: str | Path, new: tuple[str, ...] = ()) -> Row:
        """`new` are options that the release lacks."""
        now, before = (Path(tempfile.mkdtemp(dir=self.scratch)).name for _ in range(2))
        ours, peer = self.in_turn(
            ours=self.building(now, *arguments, *new),
            peer=self.building(before, *arguments, semnet=self.release),
        )
        check = agree("tokens", self.tokens_built(now), self.tokens_built(before), 0.1)
        return work, ours, "semnet 0.2", peer, check

    def small(self) -> Iterator[Row]:
        yield self.against_release("build, 120 records", ROOT / "data" / "records.csv")
        yield self.against_release("build, the Manifesto", self.data / "texts" / "en_manifesto.txt")
        yield self.against_release("build, phenomenology", self.data / "studies" / "phenomenology")

    def records(self) -> Iterator[Row]:
        many = self.scratch / "savedrecs.txt"
        write_many_records(self.data / BLUETOOTH, many)
        yield self.against_release("build, 50,000 records: keywords", many)
        # These abstracts share their sentences, which would be left out as repeated passages.
        work, whole = "build, 50,000 records: abstracts", ("--keep-references",)
        yield self.against_release(work, many, *ABSTRACTS, new=whole)

    def names(self) -> Iterator[Row]:
        """No peer here maps names, so the same records' keywords are the yardstick."""
        export = self.scratch / "citations"
        # Linux counts this process's peak memory as that of each command that it starts later.
        with ProcessPoolExecutor(1) as apart:
            apart.submit(write_export, export).result()
        kinds = ("terms", "references", "authors")
        terms, *maps = self.in_turn(
            **{kind: self.building(kind, export, "--items", kind) for kind in kinds}
        )
        for kind, ours in zip(kinds[1:], maps, strict=True):
            yield f"build, 2 million references: {kind}", ours, "itself, on keywords", terms, ""

    def files(self) -> Iterator[Row]:
        folder, joined = self.scratch / "files", self.scratch / "joined.txt"
        write_small_files(self.corpus, folder, joined)
        many, one = self.in_turn(
            many=[*SEMNET, "pairs", folder, "--top", "100"],
            one=[*SEMNET, "pairs", joined, "--lines", "--top", "100"],
        )
        counts = [sum(int(row["count"]) for row in run.rows()) for run in (many, one)]
        check = agree("top counts", counts[0], counts[1], 0.03)
        yield "pairs, 20,000 small files", many, "itself, on one file", one, check

    def abstracts(self) -> Iterator[Row]:
        packed = self.data / "keywords" / "inspec-validation.jsonl.gz"
        texts = self.scratch / "abstracts.jsonl"
        records = map(json.loads, gzip.decompress(packed.read_bytes()).splitlines())
        lines = (json.dumps({key: record[key] for key in ("title", "text")}) for record in records)
        texts.write_text("\n".join(lines), encoding="utf-8")
        ours, peer = self.in_turn(
            ours=[*SEMNET, "keywords", texts, "--per-document"],
            peer=[sys.executable, PEERS / "yake_keywords.py", texts],
        )
        lists = [len({row["document"] for row in run.rows()}) for run in (ours, peer)]
        yield "keywords, 500 abstracts", ours, "YAKE", peer, agree("lists", lists[0], lists[1], 0)

    def update(self) -> Iterator[Row]:
        """These are timed inside one process, after its imports."""
        script = Path(__file__).with_name("update.py")
        [run] = measure(
            {self.scratch / "update.out": [sys.executable, script, self.data / BLUETOOTH]}
        )
        first, *changes = run.rows()
        built = replace(run, seconds=float(first["seconds"]))
        for row in changes:
            changed = replace(run, seconds=float(row["seconds"]))
            yield f"update, {row['change']}", changed, "its first build", built, row["picture"]

    def workbench(self) -> Iterator[Row]:
        script = Path(__file__).with_name("workbench.py")
        [run] = measure({self.scratch / "app.out": [sys.executable, script, self.data / BLUETOOTH]})
        [row] = run.rows()
        dropped, opened = (replace(run, seconds=float(row[at])) for at in ("dropping", "opening"))
        yield "workbench, dropping a term", dropped, "opening the study", opened, ""

    def help(self) -> Iterator[Row]:
        ours, peer = self.in_turn(
            ours=[*SEMNET, "--help"], peer=[sys.executable, "-c", "import pandas"]
        )
        yield "--help", ours, "import pandas", peer, ""


def main() -> None:
    shared = Path(os.environ.get("SEMNET_TEST_DATA", ROOT.parent / "shared"))
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, default=shared / "data")
    parser.add_argument("--only", default=WORKS)
    parser.add_argument("--repeats", type=int, default=9)
    arguments = parser.parse_args()
    # As an install does, and so as the peers and the release are.
    compileall.compile_dir(ROOT / "semnet", quiet=1)
    print("| Work | semnet | Peer | Its figures | Peer / semnet | Same work |")
    print("| --- " * 6 + "|")
    with tempfile.TemporaryDirectory() as scratch:
        benchmark = Benchmark(arguments.data, Path(scratch), arguments.repeats)
        for name in arguments.only.split(","):
            for work, ours, peer_name, peer, check in getattr(benchmark, name)():
                ratio = f"{peer.seconds / ours.seconds:.3g}"
                print(f"| {work} | {ours} | {peer_name} | {peer} | {ratio} | {check} |", flush=True)


if __name__ == "__main__":
    main()
