"""The page's words. tests/test_messages.py sees to their Chinese."""

import json
import re
from pathlib import Path

from workbench_server import Server

import semnet.app

APP = Path(semnet.app.__file__).parent
SCRIPTS = "\n".join(path.read_text("utf-8") for path in APP.rglob("*.js"))


def test_the_page_gets_its_words_and_the_labels_of_its_controls(tmp_path):
    with Server(tmp_path) as server:
        english, chinese = (
            json.loads(
                server.exchange("GET", f"{server.url.path}words.json?language={code}").content
            )
            for code in ("en", "zh")
        )
    used = {json.loads(text) for text in re.findall(r'\bt\(\s*("(?:[^"\\]|\\.)*")', SCRIPTS)}
    assert {key.partition("|")[0] for key in used} == chinese["translations"].keys()
    assert english["translations"] == {} and english["labels"]["nodes"] == "Terms on the map"
    assert all(re.search("[一-鿿]", label) for label in chinese["labels"].values())


def test_no_script_writes_markup():
    assert not re.search(r"innerHTML|outerHTML|insertAdjacentHTML|document\.write", SCRIPTS)
