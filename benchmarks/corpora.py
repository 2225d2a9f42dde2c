"""Larger inputs, made from the reference data."""

import gzip
import random
import re
import zlib
from itertools import islice
from pathlib import Path

COPIES = 10
RECORDS = 50_000
SMALL_FILES = 20_000
_LONG_WORD = re.compile(rb"[A-Za-z]{7,}")
_JOINTS = {"TI": b" ", "DE": b"; ", "AU": b"; ", "AB": b". "}


def _respelled(text: bytes, copy: int) -> bytes:
    """Each copy but the first respells half of the long words, so the vocabulary keeps growing."""
    mark = bytes(ord("a") + int(digit) for digit in str(copy)) * bool(copy)

    def respell(word: re.Match[bytes]) -> bytes:
        return word[0][:3] + mark * (zlib.crc32(word[0].lower()) % 2) + word[0][3:]

    return _LONG_WORD.sub(respell, text)


def write_larger_corpus(corpus: Path, larger: Path) -> None:
    with larger.open("wb") as out:
        for copy in range(COPIES):
            with corpus.open("rb") as lines:
                out.writelines(_respelled(line, copy) for line in lines)


def write_many_records(export: Path, target: Path) -> None:
    """Distinct records, in a tab-delimited Web of Science export's columns.

    Each draws its title's words, its keywords, its authors and its abstract's sentences from three
    real ones, and is respelled in one of ten ways.
    """
    header, *lines = gzip.decompress(export.read_bytes()).splitlines()
    tags, rows = header.decode("utf-8-sig").split("\t"), [line.split(b"\t") for line in lines]
    draw = random.Random(0)
    with target.open("wb") as out:
        out.write(header + b"\n")
        for number in range(RECORDS):
            parents = draw.sample(rows, 3)
            cells, copy = dict(zip(tags, parents[0], strict=False)), number % COPIES
            for tag, joint in _JOINTS.items():
                parts = [part for row in parents for part in row[tags.index(tag)].split(joint)]
                drawn = draw.sample(parts, len(cells[tag].split(joint)))
                cells[tag] = _respelled(joint.join(filter(None, drawn)), copy)
            cells |= {"UT": b"WOS:%015d" % number, "DI": b"", "PM": b"", "AF": b"", "C1": b""}
            out.write(b"\t".join(cells.values()) + b"\n")


def write_small_files(corpus: Path, folder: Path, joined: Path) -> None:
    """The corpus's first lines, as a file each and as one file."""
    folder.mkdir()
    with corpus.open("rb") as file:
        lines = list(islice(file, SMALL_FILES))
    joined.write_bytes(b"".join(lines))
    for number, line in enumerate(lines):
        (folder / f"{number:05}.txt").write_bytes(line)
