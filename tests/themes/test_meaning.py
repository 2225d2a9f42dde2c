"""Themes by what words mean: the built-in vectors, and a real sentence-transformers model."""

import json
import os
import random
import subprocess
import sys
from dataclasses import replace
from importlib.util import find_spec

import numpy as np
import pandas as pd
import pytest
from scipy.sparse import csr_array
from studies import study_of

import semnet
from semnet import meaning
from semnet.kinds.themes.documents import DocumentThemes
from semnet.meaning.models import sentence_model
from semnet.options.network import StabilityOptions, ThemeOptions
from semnet.themes import embedding, finding, passages
from semnet.themes.chance import assess_themes
from semnet.themes.membership import Centres

MODEL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
ENGLISH = [
    "bread cheese soup rice butter onion garlic salad sauce chicken sugar flour tomato dinner",
    "doctor nurse hospital patient disease surgery fever clinic medicine vaccine cancer therapy "
    "infection virus",
    "football goal referee stadium coach league tennis champion tournament athlete team player "
    "basketball match",
]
SPANISH = [
    "pan queso sopa arroz mantequilla cebolla ajo ensalada salsa pollo azúcar harina tomate cena",
    "médico enfermera hospital paciente enfermedad cirugía fiebre clínica medicina vacuna cáncer "
    "terapia infección virus",
    "fútbol gol árbitro estadio entrenador liga tenis campeón torneo atleta equipo jugador "
    "baloncesto partido",
]
QUICK = {"quiet": True, "resamples": 0, "min_count": 1}


def sentences(subjects, frame, count, words=2):
    draw = random.Random(0)
    return [frame.format(*draw.sample(subjects[at % 3].split(), words)) for at in range(count)]


def purity(network):
    themes = network.documents["theme"].fillna(0).to_numpy()
    return pd.crosstab(themes, np.arange(len(themes)) % 3).max(axis=1).sum() / len(themes)


@pytest.mark.parametrize(
    ("language", "word", "near", "far"),
    [
        ("en", "physician", "doctor", "football"),
        ("es", "enfermedad", "infección", "estadio"),
        ("fa", "پزشک", "بیمارستان", "فوتبال"),
        ("zh", "医生", "医院", "足球"),
        ("ru", "врач", "больница", "футбол"),
    ],
)
def test_a_term_lies_nearer_to_a_related_one(language, word, near, far):
    vectors = meaning.embedder("builtin", {language: 1}).embed([word, near, far, "", "𒀀𒀁"])
    first, second, third = embedding.directions(vectors[:3])
    assert first @ second > first @ third + 0.2
    assert not vectors[3].any()


@pytest.mark.parametrize(
    ("subjects", "frame"),
    [(ENGLISH, "It is the {} and the {}."), (SPANISH, "Es lo de {} y lo de {}.")],
)
def test_texts_that_share_few_words_divide_by_subject(subjects, frame):
    network = semnet.build(sentences(subjects, frame, 48), **QUICK)
    assert purity(network) > 0.95
    assert len(network.communities) < len(network.update(meaning="none").communities)


def test_a_passage_that_points_away_from_every_theme_has_no_theme_and_no_negative_fit():
    table = embedding.TermVectors.of(np.arange(1), np.float32([[-1, -1]]))
    centres = Centres.of(np.ones(2, np.float32), csr_array(np.float32([[0, 1], [0, 1]])))
    centres = replace(centres, table=table, embeddings=embedding.rounded(np.eye(2)), share=0.5)
    theme, fit = centres.nearest(csr_array(np.float32([[1, 0]])), None)
    assert (theme.tolist(), fit.tolist()) == ([-1], [0])


def test_products_of_embeddings_are_exact():
    vectors = embedding.rounded(np.random.default_rng(0).normal(size=(50, 768)) + 1)
    exact = vectors.astype(np.int64) @ vectors.astype(np.int64).T
    assert (embedding.cosines(vectors, vectors) * embedding.LENGTH**2 == exact).all()


def test_a_part_of_the_sample_is_divided_and_tested_again():
    texts = sentences(ENGLISH, "It is the " + "{}, " * 7 + "too.", 150, 7)
    found = DocumentThemes.of(study_of("build", texts, {"quiet": True})).found
    rows = np.flatnonzero(found.sample.documents % 3 > 0)
    part = found.among(rows, ThemeOptions(), 0)
    assert len({*zip(part.group, part.sample.documents % 3, strict=True)}) == 2
    tested = assess_themes(part, ThemeOptions(), StabilityOptions(), 0)
    assert len(tested.stability) == 2 and tested.stability.min() > 0.8 and tested.chance.min() > 0


@pytest.mark.parametrize(
    ("text", "exclude", "read"),
    [
        ("Dogs bark at Acme Corp, a corp.", ["dog", "acme corp"], "bark at , a corp."),
        ("携程网的酒店很干净。", ["酒店"], "携程网的 很干净。"),
    ],
)
def test_a_model_is_not_shown_what_is_excluded(text, exclude, read):
    terms = study_of("build", [text], {"quiet": True, "exclude": exclude}).terms
    hashes = passages.draw_sample(terms, passages.WHOLE).hashes
    assert passages.sampled_texts(terms, passages.WHOLE, hashes) == [read]


def test_an_edit_outside_the_sample_keeps_the_division_and_equals_a_fresh_build(monkeypatch):
    monkeypatch.setattr(passages, "SAMPLE_SIZE", 60)
    texts = sentences(ENGLISH, "It is the {}, the {} and the {}.", 90, 3)
    texts = [f"{text} See item{at}x." for at, text in enumerate(texts)]
    sampled = DocumentThemes.of(study_of("build", texts, {"quiet": True})).found.sample.documents
    outside = min({*range(90)} - {*sampled})
    options = QUICK | {"resamples": 5}
    first, calls, find = semnet.build(texts, **options), [], finding.find_groups
    monkeypatch.setattr(finding, "find_groups", lambda *given: calls.append(1) or find(*given))
    updated = first.update(exclude=[f"item{outside}x"])
    assert not calls
    first.update(exclude=[f"item{sampled[0]}x"])
    assert calls
    fresh = semnet.build(texts, exclude=[f"item{outside}x"], **options)
    for table in ("communities", "nodes", "documents"):
        pd.testing.assert_frame_equal(getattr(updated, table), getattr(fresh, table))


def test_a_default_build_imports_no_downloader_and_no_torch():
    code = (
        f"import sys, semnet; semnet.build({sentences(ENGLISH, 'The {} and the {}.', 48)}, "
        f"**{QUICK}); print({{'wordllama', 'huggingface_hub', 'torch'}} & {{*sys.modules}})"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


def test_without_the_extra_the_message_says_how_to_get_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "sentence_transformers", None)
    with pytest.raises(semnet.SemnetError, match=r"\[models\]"):
        semnet.build(sentences(ENGLISH, "The {} and the {}.", 48), meaning="a-model", **QUICK)


@pytest.fixture(scope="module")
def model():
    if not find_spec("sentence_transformers"):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("The extra [models] is missing.")
    return sentence_model(MODEL)


def test_a_model_divides_two_languages_by_subject_and_reads_each_text_once(
    model, tmp_path, monkeypatch
):
    texts = sentences(ENGLISH, "It is about the {}, the {} and the {}.", 45, 3)
    texts += sentences(SPANISH, "Se trata de {}, de {} y también de {}.", 45, 3)
    pd.DataFrame({"text": texts}).to_csv(tmp_path / "texts.csv", index=False)
    read, encode = [], model.model.encode
    monkeypatch.setattr(passages, "SAMPLE_SIZE", 75)
    monkeypatch.setattr(model.model, "encode", lambda t, **how: read.extend(t) or encode(t, **how))
    network = semnet.build(tmp_path / "texts.csv", meaning=MODEL, **QUICK | {"resamples": 10})
    assert purity(network) > 0.9 and "solid" in set(network.communities["verdict"])
    by_language = pd.crosstab(network.documents["theme"].to_numpy(float), np.arange(90) // 45)
    assert (by_language.min(axis=1) / by_language.sum(axis=1)).min() > 0.2
    assert 70 < (first := len(read)) <= 75
    network.update(exclude=["bread"]).save(tmp_path / "study")
    assert len(read) == len(set(read)) == first + sum("bread" in text for text in read[:first])
    assert len(read) > first and not any("bread" in text for text in read[first:])
    run = json.loads((tmp_path / "study" / "run.json").read_text("utf-8"))
    assert run["options"]["meaning"] == MODEL
    assert "paraphrase-multilingual-MiniLM-L12-v2 (Reimers" in (
        tmp_path / "study" / "report.html"
    ).read_text("utf-8")


def test_a_folder_without_a_model_is_refused(model, tmp_path):
    with pytest.raises(semnet.SemnetError, match="Can't load the model"):
        semnet.build(sentences(ENGLISH, "The {} and the {}.", 48), meaning=tmp_path, **QUICK)
