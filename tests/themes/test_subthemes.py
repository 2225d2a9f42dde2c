"""Subthemes, and the themes that a user's names make, on records with planted subjects."""

import random

import pandas as pd
import pytest

import semnet

QUICK = {"quiet": True, "resamples": 10, "meaning": "none", "formats": ["csv", "html"]}
FIELDS = ["radio", "river", "opera", "steel", "bread"]


def records(count=600):
    """Each is of one field. Those of radio are also on mesh or on antennas; the rest are even."""
    draw, rows = random.Random(1), []
    for at in range(count):
        field = FIELDS[at % 5]
        part = ("mesh", "antenna")[at % 2] if field == "radio" else ""
        words = [f"{field} {letter}x" for letter in draw.sample("abcdefghijkl", 5 + 2 * (not part))]
        words += [f"{part} {letter}x" for letter in draw.sample("abcdefgh", 2) if part]
        rows.append((f"r{at}", "; ".join(words), field, part))
    return pd.DataFrame(rows, columns=["id", "keywords", "field", "part"])


RECORDS = records()


@pytest.fixture(scope="module")
def network():
    return semnet.build(RECORDS[["id", "keywords"]], id_field="id", **QUICK)


def planted(network):
    return network.documents.merge(RECORDS[["id", "field", "part"]].set_axis(
        ["document", "field", "part"], axis=1
    ))  # fmt: skip


def theme_of(network, label):
    [number] = network.communities["community"][network.communities["label"] == label]
    documents = planted(network)
    return documents[documents["theme"] == number]


def test_planted_parts_are_found_and_even_themes_have_no_solid_ones(network):
    documents, table = planted(network), network.subthemes
    radio = documents[documents["field"] == "radio"]
    assert radio["theme"].nunique() == 1
    assert sorted(pd.crosstab(radio["subtheme"], radio["part"]).to_numpy().ravel()) == [
        0,
        0,
        60,
        60,
    ]
    solid = table[table["verdict"] == "solid"]
    assert set(solid["subtheme"]) == set(radio["subtheme"])
    assert solid["documents"].tolist() == [60, 60]
    [mesh] = set(radio["subtheme"][radio["part"] == "mesh"])
    terms = set(network.nodes["id"][network.nodes["subtheme"] == mesh])
    assert terms and all(term.startswith("mesh") for term in terms)


def test_a_themes_map_counts_its_own_documents(network):
    number = planted(network).query("field == 'radio'")["theme"].iloc[0]
    link = network.theme_map(number).links.iloc[0]
    lists = RECORDS["keywords"].str.split("; ")
    assert link["count"] == sum({link["source"], link["target"]} <= {*one} for one in lists)
    with pytest.raises(semnet.SemnetError, match="does not divide"):
        network.theme_map(99)


def test_the_order_of_records_and_the_batches_change_nothing(network):
    other = semnet.build(RECORDS[["id", "keywords"]][::-1], id_field="id", batch_size=70, **QUICK)
    pd.testing.assert_frame_equal(other.subthemes, network.subthemes)


@pytest.mark.parametrize("themes", ["corpus", "links"])
def test_themes_of_one_name_are_one(network, themes):
    before = network.update(themes=themes)
    joined = before.update(theme_names={"river ax": "Both", "opera ax": "Both"})
    assert len(joined.communities) == len(before.communities) - 1
    assert sorted(theme_of(joined, "Both")["field"]) == ["opera"] * 120 + ["river"] * 120
    assert "we joined 2 themes into 1" in joined.file("methods.txt").decode()


def test_a_stray_term_joins_nothing(network):
    names = {f"river {letter}x": "Water" for letter in "abcd"} | {"opera ax": "Water"}
    assert set(theme_of(network.update(theme_names=names), "Water")["field"]) == {"river"}


def test_a_subtheme_is_made_a_theme_and_the_study_reruns(tmp_path):
    RECORDS[["id", "keywords"]].to_csv(tmp_path / "records.csv", index=False)
    names = {"subtheme: mesh ax": "Mesh", "radio ax": "Radio"}
    made = semnet.build(
        tmp_path / "records.csv", output=tmp_path / "a", id_field="id", theme_names=names, **QUICK
    )
    assert theme_of(made, "Mesh")["part"].tolist() == ["mesh"] * 60
    assert theme_of(made, "Radio")["part"].tolist() == ["antenna"] * 60
    assert "we took 1 subtheme out" in made.file("methods.txt").decode()
    assert semnet.rerun(tmp_path / "a", tmp_path / "b", quiet=True).identical


def test_subthemes_go_out_without_excerpts(network):
    shared = network.update(excerpts=False).tables
    pd.testing.assert_frame_equal(shared["subthemes"], network.subthemes)
    assert shared["documents"]["subtheme"].tolist() == network.documents["subtheme"].tolist()
