"""Noise gets no solid theme, and a user's concepts need not meet."""

import random

import pandas as pd
import pytest

import semnet

KEYWORDS = (
    "solar panel; wind farm; trade union; urban planning; coral reef; gene therapy; river delta; "
    "tax policy; jazz band; deep learning; public library; heart surgery; olive oil; black hole"
).split("; ")
APART = {"Wifi": ["wifi", "wi-fi"], "Noise": ["nois*"], "Parking": ["parking"]}


@pytest.fixture(scope="module")
def survey(inputs):
    return inputs.parents[1] / "data" / "survey.csv"


@pytest.mark.parametrize("name", ["random_keywords.csv", "ident.csv"])
def test_noise_and_copies_have_no_solid_theme_and_no_empty_one(inputs, name):
    themes = semnet.build(inputs / name, quiet=True).communities
    assert "solid" not in set(themes["verdict"])
    assert themes["documents"].min() > 0


def test_copies_of_one_text_are_not_resampled_under_links(inputs):
    themes = semnet.build(inputs / "ident.csv", themes="links", quiet=True).communities
    assert themes["stability"].isna().all()


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("as_text", [False, True])
def test_a_keyword_or_phrase_of_two_words_does_not_beat_chance_by_itself(seed, as_text):
    draw = random.Random(seed)
    lists = [draw.sample(KEYWORDS, 3) for _ in range(150)]
    if as_text:
        texts = ["It is the " + ", the ".join(one) + "." for one in lists]
        network = semnet.build(texts, dictionary=KEYWORDS, resamples=20, quiet=True)
    else:
        titles = [f"Paper {number} on things" for number in range(len(lists))]
        records = pd.DataFrame({"title": titles, "keywords": map("; ".join, lists)})
        network = semnet.build(records, resamples=20, quiet=True)
    assert "solid" not in set(network.communities["verdict"])


@pytest.mark.parametrize("themes", ["corpus", "links"])
@pytest.mark.parametrize("names", [["Noise"], list(APART)])
def test_concepts_that_never_meet_make_a_study(survey, tmp_path, names, themes):
    concepts = {name: APART[name] for name in names}
    network = semnet.build(survey, concepts=concepts, themes=themes, output=tmp_path, quiet=True)
    assert sorted(network.nodes["label"]) == sorted(names) and network.edges.empty
    assert network.graph.modularity == 0 and network.nodes["eigenvector"].eq(0).all()
    assert (tmp_path / "network.png").stat().st_size > 1000
    by_role = semnet.compare(survey, by="role", concepts=concepts, themes=themes, quiet=True)
    assert set(by_role.nodes["label"]) == set(names)


def test_an_answer_has_no_theme_whose_concepts_it_lacks(survey):
    concepts = survey.with_name("survey_concepts.csv")
    network = semnet.build(survey, concepts=concepts, resamples=0, quiet=True)
    words = semnet.tokens(survey, concepts=concepts, quiet=True)
    theme_of = network.nodes.set_index("id")["community"]
    held = words[words["kept"]].groupby("document")["term"].agg(lambda terms: {*theme_of[terms]})
    themed = network.documents.dropna(subset="theme")
    assert len(themed) > 80
    assert all(row.theme in held[row.document] for row in themed.itertuples())
    label_of = network.nodes.set_index("id")["label"]
    labels = words[words["kept"]].groupby("document")["term"].agg(lambda t: {*label_of[t]})
    assert all({*row.concepts.split("; ")} == labels[row.document] for row in themed.itertuples())


def test_a_theme_round_one_frequent_word_is_solid_if_its_other_words_agree():
    draw = random.Random(0)
    lists = [
        "; ".join([f"hub{field}", *(f"{field}{draw.randrange(60)}x" for _ in range(3))])
        for field in "abc" * 150
    ]
    options = {"resamples": 10, "meaning": "none", "quiet": True}
    themes = semnet.build(pd.DataFrame({"keywords": lists}), **options).communities
    assert themes["verdict"].tolist() == ["solid"] * 3


def test_words_that_recur_at_random_are_stable_but_no_more_than_chance():
    draw = random.Random(0)
    words = [f"k{number}x" for number in range(400)]
    weights = [150] * 4 + [1] * 396
    lists = ["; ".join(draw.choices(words, weights, k=2)) for _ in range(500)]
    options = {"resamples": 10, "meaning": "none", "quiet": True}
    themes = semnet.build(pd.DataFrame({"keywords": lists}), **options).communities
    assert themes["stability"].max() > 0.75 and "solid" not in set(themes["verdict"])


def test_a_node_without_links_leaves_no_gap_in_the_numbers_of_themes():
    answers = ["Stay open very late.", "Open a cafe.", "Late fines hurt.", "Too loud.", "So noisy."]
    table = pd.DataFrame({"id": range(10), "text": answers * 2})
    network = semnet.build(table, measure="count", resamples=0, quiet=True)
    assert network.communities["community"].tolist() == [1, 2]
