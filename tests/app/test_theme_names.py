"""A name stays with its theme, and comes back with it."""

import pytest

import semnet

QUICK = {"resamples": 0, "formats": ["csv"]}


def named(study):
    """Each theme's colour and terms, by its label."""
    nodes, themes = study["network"]["nodes"], study["network"]["themes"]
    pairs = list(zip(nodes["id"], nodes["community"], strict=True))
    return {
        label: (color, [id for id, at in pairs if at == number])
        for number, label, color in zip(
            *map(themes.get, ("community", "label", "color")), strict=True
        )
    }


def name(server, label, new):
    term = named(server.ask("study"))[label][1][0]
    return named(server.edit("name_theme", term=term, name=new))


def at_resolution(server, resolution):
    return named(server.edit("options", changes={"resolution": resolution}))


@pytest.fixture
def themes(server):
    server.start(sample="records.csv", options=QUICK)
    return named(server.ask("study"))


def test_a_name_follows_its_colour_when_the_leading_terms_change_theme(server, shared, tmp_path):
    export = shared / "data" / "exports" / "wos_plain" / "genai.txt"
    server.upload({"genai.txt": export.read_bytes()}, options=QUICK)
    for number, label in enumerate(list(named(server.ask("study")))[:3]):
        before = name(server, label, f"Name {number}")
    after = named(server.edit("drop", terms=["gpt-4"]))
    assert after["Name 0"][0] == before["Name 0"][0]
    assert all(after[label][0] == before[label][0] for label in after.keys() & before.keys())
    repeated = semnet.rerun(server.written(), tmp_path / "again", quiet=True)
    assert repeated.result.communities["label"].tolist() == list(after)


def test_a_name_outlasts_the_loss_of_all_leading_terms(server, themes):
    color, terms = name(server, max(themes, key=lambda one: len(themes[one][1])), "Mine")["Mine"]
    assert named(server.edit("drop", terms=terms[:5]))["Mine"][0] == color


def test_narrow_and_broad_themes_each_keep_their_names(server, themes):
    for number, label in enumerate(themes):
        narrow = name(server, label, f"Narrow {number}")
    broad = at_resolution(server, 0.3)
    assert len(broad) < len(narrow)
    assert "come back when their themes do" in " ".join(server.ask("study")["notes"])
    joined = max(broad, key=lambda label: len(broad[label][1]))
    broad = name(server, joined, "Broad")
    server.start(study=server.written().name)
    for resolution, wanted in [(1, narrow), (0.3, broad), (None, narrow)]:
        found = at_resolution(server, resolution)
        assert {label: {*found[label][1]} for label in found} == {
            label: {*wanted[label][1]} for label in wanted
        }


def test_a_name_that_was_corrected_or_taken_away_stays_away(server, themes):
    first = next(iter(themes))
    name(server, first, "Mistkae")
    name(server, "Mistkae", "Right")
    assert "Mistkae" not in at_resolution(server, 0.3)
    assert "Right" not in name(server, "Right", "")
    assert "Right" in at_resolution(server, 1)
    assert "Right" not in at_resolution(server, 0.3)


def test_names_come_back_after_counting_concepts(server, themes):
    before = name(server, next(iter(themes)), "Mine")
    rows = [["A", "metadata"], ["B", "linked data"], ["C", "ontology, semantic web"]]
    server.edit("options", changes={"measure": "count"})
    assert "Mine" not in named(server.edit("set_list", name="concepts", rows=rows))
    after = named(server.edit("set_list", name="concepts", rows=[]))
    assert {*after["Mine"][1]} == {*before["Mine"][1]}


def test_themes_of_one_name_are_joined_until_it_is_taken_away(server, themes, tmp_path):
    first, second, *_ = themes
    name(server, first, "Both")
    joined = name(server, second, "Both")
    assert len(joined) == len(themes) - 1
    assert {themes[first][1][0], themes[second][1][0]} <= {*joined["Both"][1]}
    renamed = name(server, "Both", "Two in one")
    assert renamed["Two in one"] == joined["Both"]
    repeated = semnet.rerun(server.written(), tmp_path / "again", quiet=True)
    assert repeated.result.communities["label"].tolist() == list(renamed)
    apart = name(server, "Two in one", "")
    assert len(apart) == len(themes) and "Two in one" not in apart


def test_a_named_theme_may_still_fall_apart(server, themes):
    broad = at_resolution(server, 0.3)
    name(server, max(broad, key=lambda label: len(broad[label][1])), "Broad")
    assert len(at_resolution(server, 1)) == len(themes)
