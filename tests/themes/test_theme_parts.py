"""The arithmetic behind themes, against brute force."""

from itertools import permutations

import numpy as np
import pytest
from scipy.sparse import csr_array
from studies import study_of

import semnet
from semnet.batches.prepared import Homes
from semnet.network.choice import describe_terms
from semnet.network.graph import verdict
from semnet.themes import likeness
from semnet.themes.coherence import coherence
from semnet.themes.distinctive import best_themes
from semnet.themes.embedding import rounded
from semnet.themes.labels import theme_labels
from semnet.themes.passages import Passages


def random_vectors(seed):
    presence = csr_array(np.random.default_rng(seed).random((36, 12)) < 0.4, dtype=np.float32)
    return likeness.unit_vectors(presence, likeness.rarity(presence))


@pytest.mark.parametrize("seed", range(3))
def test_the_nearest_units_are_those_of_highest_cosine(seed):
    vectors, points = random_vectors(seed), np.random.default_rng(seed).normal(size=(36, 40)) + 1
    points /= np.linalg.norm(points, axis=1, keepdims=True)
    share = seed / 4
    cosines = (1 - share) * vectors.toarray() @ vectors.toarray().T + share * points @ points.T
    np.fill_diagonal(cosines, 0)
    found = np.sort(
        likeness.nearest_units(likeness.Units(vectors, rounded(points), share)).toarray()
    )
    assert found[:, -9:] == pytest.approx(np.sort(cosines)[:, -9:], abs=1e-3)
    assert not found[:, :-9].any()


def test_of_equally_near_units_the_last_are_linked():
    vectors = csr_array(np.ones((16, 1), np.float32))
    nearest = likeness.nearest_units(likeness.Units(vectors, np.zeros((16, 0), np.float32), 0))
    for unit, row in enumerate(nearest.toarray()):
        assert np.flatnonzero(row).tolist() == [one for one in range(16) if one != unit][-6:]


def test_divisions_that_are_refined_together_each_find_the_planted_groups():
    generator, planted = np.random.default_rng(0), np.arange(90) % 3
    held = (generator.random((90, 60)) < 0.4) & (np.arange(60) % 3 == planted[:, None])
    presence = csr_array(held, dtype=np.float32)
    units = likeness.Units.of(presence, likeness.rarity(presence), np.zeros((90, 0), np.float32), 0)
    wanted = np.array([planted, np.full(90, likeness.NO_THEME), 2 - planted, planted // 2])
    rough = wanted.copy()
    rough[[0, 2, 3], :9] = 0
    drawn = generator.random(rough.shape) < 0.8
    assert (likeness.reassign(units, rough, drawn, 3) == wanted).all()


@pytest.mark.parametrize("seed", range(3))
def test_coherence_equals_summing_over_pairs_of_terms(seed):
    vectors, group = random_vectors(seed), np.minimum(np.arange(36) % 5, 2)
    dense, inside = vectors.toarray(), likeness.members(group)
    centres = dense.T @ inside / inside.sum(axis=0)
    found = coherence(vectors, inside, centres)
    for a, b in permutations(range(3), 2):
        rows, leaning = dense[np.isin(group, (a, b))], centres[:, a] - centres[:, b]
        values = rows * (leaning - (rows @ leaning).sum() / rows.sum())
        pairs = sum(x * y for row in values for x, y in permutations(row, 2))
        assert found[a, b] == pytest.approx(pairs / (values**2).sum(), abs=1e-4)


def passages_of(batch, length):
    cut = Passages.of(batch, length)
    texts = [
        batch.tokens.text[a:b].decode().strip() for a, b in zip(cut.start, cut.end, strict=True)
    ]
    return list(zip(cut.documents.tolist(), texts, strict=True))


def test_passages_are_whole_sentences_unless_there_are_none():
    texts = ["A short one.", "", "The river rose in the night. " * 40, "water and mud " * 100]
    terms = study_of("build", texts, {"quiet": True}).terms
    found = [passage for some in terms.map(passages_of, 200) for passage in some]
    for number, text in enumerate(texts):
        parts = [passage for document, passage in found if document == number]
        assert " ".join(parts) == text.strip()
        assert all(len(part) < 300 for part in parts)
    assert all(text.startswith("The") for document, text in found if document == 2)


@pytest.mark.parametrize(
    ("stability", "chance", "word"),
    [
        *[(0.75, 0.2, "solid"), (0.75, np.nan, "solid"), (0.74, 0.2, "tentative")],
        *[(0.8, 0.7, "tentative"), (0.8, 0.78, "unstable"), (0.59, 0, "unstable")],
        *[(1, 0.99, "unstable"), (1, 1, "unstable"), (np.nan, np.nan, "")],
    ],
)
def test_a_verdict_needs_stability_and_a_lead_over_chance(stability, chance, word):
    assert verdict(stability, chance) == word


def test_a_word_names_its_theme_as_the_phrase_that_it_stands_in():
    generator = np.random.default_rng(0)
    subjects = {
        "working class": "wage factory strike union machine mill",
        "coral reef": "fish tide lagoon shark wave island",
    }
    texts = [
        f"The {phrase} is near the {', the '.join(generator.choice(words.split(), 3, False))}."
        for phrase, words in list(subjects.items()) * 30
    ]
    labels = semnet.build(texts, resamples=0, quiet=True).communities["label"]
    assert {label.split(", ")[0] for label in labels} == set(subjects)
    assert all(label.count("reef") + label.count("class") == 1 for label in labels)


def test_the_best_themes_of_a_large_vocabulary_are_those_of_each_term_alone():
    counts, sizes = np.random.default_rng(0).poisson(0.7, (45_000, 4)), np.array([30, 50, 70, 90])
    rows = np.arange(0, len(counts), 97)
    every, some = (best_themes(csr_array(part), sizes) for part in (counts, counts[rows]))
    for name, values in vars(some).items():
        assert (getattr(every, name)[rows] == values).all()


def test_a_term_is_counted_in_its_own_theme_and_may_be_named_with_a_term_of_another():
    texts = ["The oil price is here."] * 4 + ["The price is here."] * 6 + ["The oil is here."] * 9
    terms = study_of("build", texts, {"quiet": True, "phrases": False}).terms
    chosen, home = terms.numbers(["oil", "price"]), np.zeros(len(terms.vocabulary), np.int32)
    home[chosen] = 1, 2
    first = np.arange(len(texts)) < 4
    view = terms.at_home(Homes(np.column_stack([first | ~first, first, ~first]), home))
    described = describe_terms(view, chosen)
    assert described["frequency"].tolist() == [4, 6]
    assert theme_labels(view, described, home[chosen], np.ones(2), True) == ["oil price", "price"]
