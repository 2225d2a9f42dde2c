"""The page's sentences, and their Chinese."""

import json
import re
from pathlib import Path

import semnet.app

APP = Path(semnet.app.__file__).parent
STRING = r'"(?:[^"\\]|\\.)*"'
SCRIPTS = "\n".join(path.read_text("utf-8") for path in APP.rglob("*.js"))
USED = {json.loads(text) for text in re.findall(rf"\bt\(\s*({STRING})", SCRIPTS)}
PAIRS = re.findall(rf"({STRING}):\s+({STRING})", (APP / "static" / "zh.js").read_text("utf-8"))
CHINESE = {json.loads(english): json.loads(chinese) for english, chinese in PAIRS}


def test_every_sentence_has_its_chinese_once():
    assert len(USED) > 300 and USED - CHINESE.keys() == set()
    assert len(PAIRS) == len(CHINESE)


def test_no_chinese_is_left_over():
    assert CHINESE.keys() - USED == set()


def test_both_languages_fill_in_the_same_values():
    for english, chinese in CHINESE.items():
        assert set(re.findall(r"{\w+}", english)) == set(re.findall(r"{\w+}", chinese)), english


def test_no_script_writes_markup():
    assert not re.search(r"innerHTML|outerHTML|insertAdjacentHTML|document\.write", SCRIPTS)
