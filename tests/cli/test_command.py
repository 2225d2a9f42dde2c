import json
import os
import subprocess
import sys

import pytest
from command_line import read_csv, semnet_command
from scipy.io import mmread
from wcwidth import wcswidth

import semnet
from semnet.cli import main
from semnet.messages import as_flag as flag
from semnet.options.commands import COMMANDS

SEMNET = [sys.executable, "-m", "semnet"]


@pytest.fixture
def text(tmp_path):
    path = tmp_path / "text.txt"
    path.write_text(
        "Old books need care. Old books need dry rooms.\n图书馆保存古籍。图书馆保存古籍。\n",
        encoding="utf-8",
    )
    return path


@pytest.mark.parametrize("command", [name for name in COMMANDS if name != "read"])
def test_help_lists_every_option_of_a_command(command):
    outcome = semnet_command(command, "--help")
    assert outcome.status == 0
    missing = {name for name in COMMANDS[command].options if flag(name) not in outcome.out}
    assert missing == set(COMMANDS[command].ignores)


def test_a_list_that_is_given_twice_loses_neither_part(text):
    rows = semnet_command("ngrams", text, "-n", "1", "--exclude", "old", "--exclude", "dry").rows
    words = {row["ngram"] for row in rows}
    assert "books" in words and not words & {"old", "dry"}


def test_help_loads_no_heavy_library():
    code = "import sys, semnet.cli; semnet.cli.parser.make_parser(); print(*sys.modules)"
    loaded = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, check=True
    )
    assert not {"numpy", "pandas", "pyarrow", "matplotlib"} & set(loaded.stdout.split())


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("pairs", "--window", "0"), "--window"),
        (("pairs", "--measure", "love"), "llr, count"),
        (("pairs", "--window", "sentence", "--ordered"), "--ordered"),
        (("pairs", "--pattern", "adj"), "two tags"),
        (("pairs", "--token-pattern", "("), "--token-pattern"),
        (("pairs", "--stopwords", "absent.txt"), "absent.txt"),
        (("pairs", "--config", "absent.toml"), "absent.toml"),
        (("pairs", "--word", "need"), "--pos all"),
        (("pairs", "--colour", "red"), "--colour"),
        (("pairs", "-o", "table.doc"), ".csv"),
        (("ngrams", "-n", "5-2"), "low to high"),
        (("concordance",), "--word"),
        (("build",), "-o"),
    ],
)
def test_a_mistake_exits_2_with_one_message(text, arguments, cause):
    outcome = semnet_command(arguments[0], text, *arguments[1:], "--quiet")
    assert (outcome.status, outcome.out) == (2, "")
    assert cause in outcome.err
    assert len(outcome.err.splitlines()) == 1


@pytest.mark.parametrize("command", ["tokens", "ngrams"])
def test_the_options_of_pairs_can_be_pasted(text, command):
    pasted = semnet_command(command, text, "--window", "2", "--ordered", "--measure", "pmi")
    assert pasted.rows == semnet_command(command, text).rows


def test_python_suggests_the_option_that_was_meant():
    with pytest.raises(semnet.SemnetError, match="min_count"):
        semnet.pairs(["text"], mincount=1)


def test_a_table_goes_to_a_file_again_and_again_but_never_over_another(text, tmp_path):
    piped = semnet_command("pairs", text).rows
    for name in ("pairs.csv", "pairs.jsonl", "pairs.xlsx", "pairs.tsv") * 2:
        assert semnet_command("pairs", tmp_path, "-o", tmp_path / "tables" / name).status == 0
    assert read_csv(tmp_path / "tables" / "pairs.csv") == piped
    lines = (tmp_path / "tables" / "pairs.jsonl").read_text(encoding="utf-8").splitlines()
    assert [json.loads(line)["source"] for line in lines] == [row["source"] for row in piped]
    (tmp_path / "mine.csv").write_text("name,age\n")
    assert semnet_command("pairs", text, "-o", tmp_path / "mine.csv").status == 2
    assert (tmp_path / "mine.csv").read_text() == "name,age\n"


def test_tables_written_beside_the_texts_are_not_read_as_input(text, tmp_path):
    wanted = semnet_command("pairs", tmp_path)
    for command, name in (
        ("keywords", "k.csv"),
        ("keywords", "k.md"),
        ("tokens", "t.xlsx"),
        ("matrix", "m.mtx"),
    ):
        assert semnet_command(command, tmp_path, "-o", tmp_path / name).status == 0
    assert semnet_command("pairs", tmp_path) == wanted


def test_a_matrix_is_the_same_dense_and_sparse(text, tmp_path):
    dense = semnet_command("matrix", text).rows
    assert semnet_command("matrix", text, "-o", tmp_path / "m.mtx").status == 0
    assert mmread(tmp_path / "m.mtx").toarray().tolist() == [
        [int(cell) for cell in list(row.values())[1:]] for row in dense
    ]


def test_a_config_file_serves_all_commands_and_yields_to_the_command_line(text, tmp_path):
    (tmp_path / "stop.txt").write_text("old\n")
    config = tmp_path / "study.toml"
    config.write_text(
        "stopwords = 'stop.txt'\nLayout = 'spring'\nmin-count = 1\n[pairs]\ntop = 2\n",
        encoding="utf-16",
    )
    assert len(semnet_command("pairs", text, "--config", config).rows) == 2
    wanted = semnet_command("pairs", text, "--stopwords", tmp_path / "stop.txt", "--min-count", "1")
    assert semnet_command("pairs", text, "--config", config, "--top", "0").rows == wanted.rows
    config.write_text("windw = 3")
    assert "'window'" in semnet_command("pairs", text, "--config", config).err


def test_a_terminal_gets_aligned_first_rows_and_their_number(text, capsys, monkeypatch):
    text.write_text(
        "图书馆 保存 古籍 " + " ".join(f"w{number}" for number in range(40)), encoding="utf-8"
    )
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    assert main(["tokens", str(text)]) == 0
    out, err = capsys.readouterr()
    assert "25 of 43 rows" in err
    assert len({wcswidth(line.removesuffix(line.split()[-1])) for line in out.splitlines()}) == 1


def test_standard_input_a_legacy_console_and_an_early_reader(text):
    environment = {**os.environ, "PYTHONIOENCODING": "cp1252"}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([*SEMNET, "tokens", "-", "--quiet"], env=environment, **pipes) as process:
        process.stdin.write("图书馆保存古籍。".encode() * 20_000)
        process.stdin.close()
        first = [process.stdout.readline().decode() for _ in range(2)]
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)
    assert "图书馆" in first[1]
