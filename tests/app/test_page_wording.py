"""No option, file name or code reaches the page, in either language."""

import re
from pathlib import Path
from string import Formatter

import pytest
from page_words import CODE, web_of_science
from workbench_server import DATA

import semnet.app
from semnet.app.controls import LABELS, choices, control_words
from semnet.app.headings import TABLES, VALUES
from semnet.app.listings import table_page
from semnet.app.wording import OTHERWISE, condition_in_words, page_terms
from semnet.messages import LANGUAGES, as_stored, calling_nodes, in_language, option, reworded, say
from semnet.options.commands import parse_option
from tools import update_catalogue

# Only the command line and Python get to these.
ELSEWHERE = (
    *("cli/", "batches/cluster", "meaning/models", "readers/in_memory", "app/server"),
    *("pipeline/collocations", "pipeline/rerun", "pipeline/sweep", "pipeline/matrix"),
    *("output/wording/sweep", "output/wording/summary", "counting/pairs"),
)
NEVER_SET = (
    *("output", "force", "config", "like", "scheduler", "formats", "plot_kind", "token_pattern"),
    *("n", "pattern", "word", "with", "per_document", "distances", "windows"),
)
"""The page gives none of these options, so no message is about one."""


class Anything:
    """Fills any place of a message."""

    def __format__(self, how):
        return "X"

    def __getattr__(self, name):
        return self

    __repr__ = __str__ = lambda self: "X"


def places(key):
    for _, name, form, _ in Formatter().parse(key):
        if name:
            yield from (name.partition(".")[0], *places(form))


def is_about_an_unset_option(key):
    first = re.split(r"[.;:] ", key)[0]
    named = [
        name[2:].replace("-", "_")
        for name in places(key)
        if name[:2] == "--" and "{" + name in first
    ]
    return bool({*named} & {*NEVER_SET})


USED = update_catalogue.used_keys()
KEYS = [
    key.id if isinstance(key.id, str) else key.id[0]
    for key, files in USED.items()
    if not all(file.startswith(ELSEWHERE) for file in files)
]


def on_the_page(key, code):
    values = {name: Anything() for name in places(key) if not name.startswith("--")}
    with in_language(code), page_terms():
        return say(key, **values)


@pytest.mark.parametrize("code", LANGUAGES)
def test_no_message_of_the_catalogue_names_an_option_a_file_or_a_command(code):
    reachable = [key for key in KEYS if not is_about_an_unset_option(key)]
    texts = [on_the_page(key, code) for key in reachable]
    assert len(texts) > 1500
    assert [text for text in texts if CODE.search(text)] == []
    # An option without a control would stand there by its own name.
    unlabelled = {
        name[2:].replace("-", "_") for key in KEYS for name in places(key) if "--" in name
    }
    names = [f"“{name.replace('_', ' ')}”" for name in unlabelled - LABELS.keys()]
    assert [text for text in texts if any(map(text.count, names))] == []


def test_every_other_wording_still_has_its_message():
    others = set(KEYS) - set(OTHERWISE.values())
    assert [start for start in OTHERWISE if not any(key.startswith(start) for key in others)] == []


def test_every_value_that_a_message_suggests_has_words():
    suggested = re.findall(r"\{--([a-z-]+):([a-z]+)\}", " ".join(KEYS))
    in_menus = [(name, value) for name, value in suggested if choices(name.replace("-", "_"))]
    assert len(in_menus) > 10
    assert [pair for pair in in_menus if pair[1] not in choices(pair[0].replace("-", "_"))] == []


def test_every_label_has_a_control_and_every_choice_is_valid():
    scripts = "".join(p.read_text("utf-8") for p in Path(semnet.app.__file__).parent.rglob("*.js"))
    sharing = {"keyword_field", "bins"}
    assert [name for name in LABELS.keys() - sharing if f'"{name}"' not in scripts] == []
    for name, offered in control_words()["choices"].items():
        assert len({parse_option(name, value) for value, _ in offered}) == len(offered)


def test_one_message_on_the_page_and_in_a_table():
    note = say(
        "{--where} left out {records}: {why}.",
        records="3",
        why=say("not {condition}", condition="type!=Editorial"),
    )
    with page_terms():
        assert reworded(note).endswith("” left out 3 in which Type is Editorial.")
        assert as_stored(note) == "--where left out 3: not type!=Editorial."
        assert option("pos", "all") == "“Words to count” (All words)"
        assert condition_in_words("year>=2015") == "Year is at least 2015"
        assert condition_in_words("dept=a_b,{c}") == "dept is a_b or {c}"
        with calling_nodes("author"):
            assert option("nodes") == "“Authors on the map”"
        users_own = say("Skipped {name}: {cause}.", name="nodes.csv", cause="--x")
        assert users_own == "Skipped nodes.csv: --x."


def studies_of_other_kinds(folder):
    """Those whose tables have columns that an export's keywords don't."""
    (export := folder / "savedrecs.txt").write_bytes(web_of_science())
    (edges := folder / "edges.csv").write_text("source,target,weight\na,b,2\nb,c,1\na,c,1\nc,d,3")
    quick = {"quiet": True, "resamples": 2, "nodes": 15}
    yield semnet.build(export, items="references", counting="fractional", layout="mds", **quick)
    yield semnet.build(export, items="sources", color_by="pg", **quick)
    yield semnet.compare(export, by="year", periods=2, themes="links", **quick)
    yield semnet.build(DATA / "libraries_en", ordered=True, **quick)
    yield semnet.build(edges, quiet=True)


def test_other_kinds_of_study_have_words_for_all_in_their_tables(tmp_path):
    lacking = set()
    for result in studies_of_other_kinds(tmp_path):
        assert result.tables.keys() <= TABLES.keys()
        for name, frame in result.tables.items():
            with in_language("zh"), page_terms():
                page = table_page(name, frame, result, {"count": "2000"})
            for at, column in enumerate(page["columns"][: 1 if "matrix" in name else None]):
                if not all(page["headings"][at]):
                    lacking.add((name, column))
                if column in (*VALUES, "statistic", "note"):
                    lacking |= {row[at] for row in page["rows"] if row[at] and row[at].isascii()}
    assert lacking == set()
