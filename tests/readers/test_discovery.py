import errno
import io
import json
import sys
import tempfile
import zipfile

import pandas as pd
import pytest

from semnet.errors import SemnetError
from semnet.output.export.staging import replacing
from semnet.output.export.tables import write_table
from semnet.readers.files.discovery import discover


def names(*inputs, ignored=(), output=None):
    return [found.name for found in discover(inputs, ignored, output)]


def manifest(*outputs, **more):
    return json.dumps({"format": 1, "outputs": dict.fromkeys(outputs, "0"), **more})


@pytest.mark.parametrize("run", [manifest("nodes.csv"), "{", None])
def test_a_study_among_the_texts_is_never_read(write, tmp_path, run):
    write("small.txt", "Words.")
    for name in ("nodes.csv", "edges.csv", "communities.csv", "thesaurus_suggested.txt", "a/b.md"):
        write(f"study/{name}", "Edited.")
    if run:
        write("study/run.json", run)
    assert names(tmp_path) == names(tmp_path / "**" / "*") == ["small.txt"]
    assert names(tmp_path / "study" / "nodes.csv") == ["nodes.csv"]


@pytest.mark.parametrize("given", [".", "texts"])
def test_texts_that_share_a_folder_with_their_study_are_read(write, tmp_path, given):
    for name in ("a.txt", "stop.txt", "thesaurus_suggested.txt", "nodes.csv", "nodes.edited2.csv"):
        write(f"texts/{name}", "Words.")
    write("texts/run.json", manifest("nodes.csv", inputs=[{"path": "a.txt"}]))
    found = discover([tmp_path / given], [tmp_path / "texts" / "stop.txt"], None)
    assert [file.path.name for file in found] == ["a.txt"]


@pytest.mark.parametrize("suffix", [".csv", ".tsv", ".md", ".jsonl", ".xlsx"])
def test_a_table_written_among_the_texts_is_not_read(write, tmp_path, suffix):
    write("a.txt", "Words.")
    with replacing(tmp_path / f"k{suffix}", inputs=[tmp_path]) as path:
        write_table(pd.DataFrame({"rank": [1], "keyword": "words"}), path)
    assert names(tmp_path) == ["a.txt"]
    write(f"k{suffix}", "title,abstract\nNow,an input\n")
    assert names(tmp_path) == ["a.txt", f"k{suffix}"]


def test_a_full_temporary_folder_is_named(monkeypatch):
    def full(*_, **__):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(tempfile, "NamedTemporaryFile", full)
    monkeypatch.setattr(sys, "stdin", io.StringIO("Words."))
    with pytest.raises(SemnetError, match=r"temporary folder.*No space.*TMPDIR"):
        names("-")


def test_a_packed_study_gives_only_its_input(write, read):
    run = json.dumps({"format": 2, "command": "build", "outputs": {"nodes.csv": "0"}})
    files = {"run.json": run, "nodes.csv": "id,text\n1,two words", "lists/stop.txt": "the"}
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        for name, text in (files | {"input/a.txt": "Real words."}).items():
            archive.writestr(f"study/{name}", text)
    assert [one.text for one in read(write("s.zip", packed.getvalue()))] == ["Real words."]
