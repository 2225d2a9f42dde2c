import os

import numpy as np
import openpyxl
import pandas as pd
import pytest
from matplotlib.figure import Figure

from semnet.errors import SemnetError
from semnet.output.export.folder import check_folder
from semnet.output.export.staging import check_file, replacing
from semnet.output.export.tables import write_matrix_market, write_table


def state(folder):
    return {path.name: path.is_file() and path.read_bytes() for path in folder.iterdir()}


@pytest.mark.skipif(os.name == "nt", reason="links need a privilege on Windows")
def test_a_link_is_never_replaced(tmp_path):
    (tmp_path / "t.csv").symlink_to(tmp_path / "elsewhere")
    with pytest.raises(SemnetError):
        save(TABLES[0], tmp_path / "t.csv")
    with pytest.raises(SemnetError):
        check_folder(tmp_path, ["t.csv"])


TABLES = [
    pd.DataFrame({"source": ["a|"], "target": "b", "count": 2, "expected": 0.5, "score": -1.0}),
    pd.DataFrame({"group": [2001], "rank": 1, "keyword": "圖書館", "score": 0.5}),
    pd.DataFrame(columns=["n", "ngram", "count", "documents"]),
    pd.DataFrame(np.eye(2), pd.Index(["term", "-a"], name="term"), ["term", "-a"]),
    pd.DataFrame([[3, 1]], pd.Index(["a"], name="term"), ["a", "b"]),
    pd.DataFrame([[0, 1e-9, 2]], pd.Index(["x.txt"], name="document"), ["$a", "-b", "c"]),
]


def save(table, path, **how):
    with replacing(path, **how) as temporary:
        write_table(table, temporary)


@pytest.mark.parametrize("suffix", [".csv", ".tsv", ".jsonl", ".md", ".xlsx"])
def test_only_the_same_table_can_be_written_again_without_force(tmp_path, suffix):
    path = tmp_path / "new" / f"t{suffix}"
    for table in filter(len, TABLES):
        save(table, path, force=True)
        before = state(path.parent), path.stat().st_ino
        save(table, path)
        with pytest.raises(SemnetError, match="--force"):
            save(TABLES[0].assign(count=3), path)
        assert (state(path.parent), path.stat().st_ino) == before
    assert list(state(path.parent)) == [path.name]


@pytest.mark.parametrize("text", ["rank,keyword,score\n1,mine,2\n", "\n"])
def test_a_file_made_by_hand_needs_force(tmp_path, text):
    (tmp_path / "k.csv").write_bytes(text.encode())
    with pytest.raises(SemnetError, match="--force"):
        save(TABLES[1].drop(columns="group"), tmp_path / "k.csv")
    assert state(tmp_path) == {"k.csv": text.encode()}


@pytest.mark.parametrize("suffix", [".csv", ".jsonl", ".md", ".xlsx"])
@pytest.mark.parametrize("given", ["in{}", ".", "*{}"])
def test_force_replaces_no_input(tmp_path, suffix, given):
    path, inputs = tmp_path / f"in{suffix}", [tmp_path / given.format(suffix)]
    if suffix == ".xlsx":
        openpyxl.Workbook().save(path)
    else:
        write_table(pd.DataFrame({"source": ["Nature"], "abstract": "Words."}), path)
    before = path.read_bytes()
    with pytest.raises(SemnetError, match=r"also an input|among the inputs"):
        save(TABLES[0], path, force=True, inputs=inputs)
    assert path.read_bytes() == before
    # An earlier result in the same place does make way.
    for number in (3, 4):
        save(TABLES[0].assign(count=number), tmp_path / f"t{suffix}", force=True, inputs=inputs)


@pytest.mark.parametrize(
    ("kind", "key"), [("png", "Software"), ("svg", "Creator"), ("pdf", "Creator")]
)
def test_figures_are_known_by_their_metadata(tmp_path, kind, key):
    path = tmp_path / f"figure.{kind}"
    Figure((1, 1)).savefig(path, metadata={key: "semnet 1.0"})
    with replacing(path) as temporary:
        Figure((1, 1)).savefig(temporary)
    with pytest.raises(SemnetError):
        check_file(path)


def test_a_matrix_moves_with_its_labels(tmp_path):
    for label in ("a", "b"):
        with replacing(tmp_path / "m.mtx", force=True) as temporary:
            write_matrix_market(np.eye(1), [label], [label], temporary)
    assert sorted(state(tmp_path)) == ["m.columns.txt", "m.mtx", "m.rows.txt"]
    assert state(tmp_path)["m.rows.txt"] == b"b\n"
    (tmp_path / "m.rows.txt").write_text("mine")
    with (
        pytest.raises(SemnetError, match=r"m\.rows\.txt"),
        replacing(tmp_path / "m.mtx") as temporary,
    ):
        write_matrix_market(np.eye(1), ["b"], ["b"], temporary)
