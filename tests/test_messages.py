"""Every message has its Chinese, and each front end words an option its own way."""

import ast
import contextvars
import pickle
import re
from string import Formatter

import pytest
from command_line import semnet_command

import semnet
from semnet.messages import (
    abridged,
    amount,
    as_argument,
    as_flag,
    in_language,
    listing,
    naming_options,
    reworded,
    say,
)
from semnet.options.commands import DECLARED
from tools import update_catalogue

CATALOGUE = update_catalogue.updated()
PAIRS = [
    (message.id[0], message.string[0]) if message.pluralizable else (message.id, message.string)
    for message in CATALOGUE
    if message.id
]


def places(sentence):
    return {(name, form) for _, name, form, _ in Formatter().parse(sentence) if name is not None}


def test_the_catalogue_follows_the_source(tmp_path, monkeypatch):
    """If this fails, run: python -m tools.update_catalogue"""
    stored = update_catalogue.CATALOGUE.read_text("utf-8")
    monkeypatch.setattr(update_catalogue, "CATALOGUE", tmp_path / "zh.po")
    update_catalogue.write(CATALOGUE)
    written = update_catalogue.CATALOGUE.read_text("utf-8")
    assert written.partition("\n\n")[2] == stored.partition("\n\n")[2]


def test_every_key_has_its_chinese_with_the_same_places():
    assert len(PAIRS) > 1000
    assert [key for key, text in PAIRS if not text or places(key) != places(text)] == []


def test_a_key_names_an_option_only_by_a_placeholder():
    named = {name for key, _ in PAIRS for name, _ in places(key) if name.startswith("--")}
    options = {*DECLARED, "with", "output", "config", "inputs", "port", "browser"}
    assert {name[2:].replace("-", "_") for name in named} <= options
    bare = re.compile(r"(?<![{\w-])--[a-z]")
    assert [key for key, _ in PAIRS if bare.search(re.sub("`.*?`", "", key))] == []


def test_no_error_is_raised_with_a_bare_string():
    bare = [
        f"{path.name}:{call.lineno}"
        for path in update_catalogue.PACKAGE.rglob("*.py")
        for call in ast.walk(ast.parse(path.read_bytes()))
        if isinstance(call, ast.Call)
        and getattr(call.func, "id", "") in ("SemnetError", "UnusableFile")
        and any(isinstance(one, ast.Constant | ast.JoinedStr | ast.BinOp) for one in call.args)
    ]
    assert bare == []


def test_chinese_sentences_have_chinese_punctuation():
    rules = ("near(book-late)[5]", "open and (late or night)")
    prose = [re.sub(r"\{[^}]*\}+", "某", text) for key, text in PAIRS if key not in rules]
    assert [text for text in prose if re.search(r"[一-鿿][,;:.()]", text)] == []


def test_lists_and_amounts_follow_the_language():
    assert listing(["a", "b", "c"]) == "a, b and c" and amount(1, "record") == "1 record"
    with in_language("zh"):
        assert listing(["甲", "乙", "丙"]) == "甲、乙和丙"
        assert amount(1200, "record") == "1,200条记录"
    assert abridged(list("abcd"), 2) == "a, b and 2 more"


def test_a_message_can_be_reworded_and_users_text_stays_as_it_is():
    files = listing(["record", "{--title}"])
    note = say("Could not parse {records} in {files}.", records=amount(2, "record"), files=files)
    note = pickle.loads(pickle.dumps(note))
    assert note == "Could not parse 2 records in record and {--title}."
    with in_language("zh"):
        assert reworded(note) == "record和{--title}中有2条记录无法解析。"


@pytest.mark.parametrize(
    ("key", "flag", "argument"),
    [
        ("{--min-count}", "--min-count", "min_count="),
        ("{--min-count:1}", "--min-count 1", "min_count=1"),
        ("{--pos:all}", "--pos all", 'pos="all"'),
        ("{--ordered:True}", "--ordered", "ordered=True"),
        ("{--excerpts:False}", "--no-excerpts", "excerpts=False"),
        ("{--with}", "--with", "with_="),
    ],
)
def test_an_option_is_worded_for_its_reader(key, flag, argument):
    for wording, expected in ((as_flag, flag), (as_argument, argument)):
        with naming_options(wording):
            assert say(key) == expected


def test_one_error_on_the_command_line_in_python_and_in_chinese(tmp_path):
    (path := tmp_path / "a.txt").write_text("Libraries lend books. Readers borrow novels.")
    outcome = semnet_command("build", str(path), "-o", str(tmp_path / "a"))
    assert "Try --min-count 1, a wider --window" in outcome.err
    outcome = semnet_command("build", str(path), "-o", str(tmp_path / "a"), "--wording", "zh")
    assert "--min-count 1" in outcome.err and "Try" not in outcome.err
    with pytest.raises(semnet.SemnetError, match="Try min_count=1, a wider window="):
        contextvars.Context().run(semnet.build, path, quiet=True)
    with pytest.raises(semnet.SemnetError, match=r"[一-鿿].*min_count=1"):
        contextvars.Context().run(semnet.build, path, quiet=True, wording="zh")
