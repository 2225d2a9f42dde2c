"""Recurring phrases as single terms."""

from pathlib import Path

import pytest
from studies import study_of

import semnet
from semnet.counting import terms
from semnet.keyphrases import key_phrases, keyword_table

TOPICS = ("birds", "ships", "maps", "rivers")
ENGLISH = [
    f"We study information retrieval in digital libraries about {topic}. The digital library "
    "supports information retrieval, and the information is old."
    for topic in TOPICS
]


def corpus_keywords(found, top):
    return keyword_table(found, key_phrases(found, top), top)


def joined(texts, **options):
    study = study_of("build", texts, {"phrases": True, "quiet": True, **options})
    frequency = study.frequency()
    kept = frequency.nonzero()[0]
    return study, dict(zip(study.terms.words(kept), frequency[kept].tolist(), strict=True))


@pytest.mark.parametrize("batch_size", [1, 10_000])
def test_phrases_become_terms(batch_size):
    study, counts = joined(ENGLISH, batch_size=batch_size)
    assert counts["information retrieval"] == counts["digital library"] == 8
    assert counts["information"] == 4
    assert not {"retrieval", "digital", "library"} & counts.keys()
    assert study.terms.find_term("information retrieval") is not None


def test_chinese_is_joined_without_spaces_in_either_script():
    texts = ["我们关心数字人文。", "他们在谈数字人文。", "这是数字人文的书。", "這是數字人文的事。"]
    study, counts = joined(texts)
    assert counts["数字人文"] == 4
    assert terms.labels(study.terms, study.terms.numbers(["数字人文"])) == ["数字人文"]


def test_nothing_is_joined_across_punctuation_or_an_excluded_word():
    _, counts = joined(["We sell salt, pepper and the red brick house."] * 4, exclude="brick")
    assert not [term for term in counts if " " in term]


def test_chance_neighbours_stay_apart():
    _, counts = joined([*ENGLISH, "The harbour master slept."])
    assert counts["harbour"] == 1


def test_the_thesaurus_still_knows_what_it_matched(tmp_path):
    (tmp_path / "merge.txt").write_text("label\treplace by\nships\tboats\n", "utf-8")
    study, counts = joined(ENGLISH, thesaurus=tmp_path / "merge.txt")
    assert study.terms.matched == {"ships"}
    assert counts["boats"] == 1


def test_the_keywords_are_terms_and_the_same_as_without_joining():
    folder = Path(__file__).parents[2] / "data" / "libraries_en"
    study, _ = joined(folder)
    found = corpus_keywords(study.terms, 20)
    apart = study_of("build", folder, {"phrases": False, "quiet": True}).terms
    assert list(found["keyword"]) == list(corpus_keywords(apart, 20)["keyword"])
    assert (found["term"][:10] >= 0).all()
    named = set(study.terms.words(found["term"].to_numpy().clip(0)))
    assert {"bibliographic record", "public library", "search engine"} <= named
    unjoined = corpus_keywords(apart, 20).set_index("keyword")["term"]
    assert (unjoined[unjoined.index.str.startswith("search engine")] == -1).all()


@pytest.mark.parametrize("name", ["digital library", "Digital Libraries"])
def test_a_joined_phrase_is_excluded_by_its_name(name):
    _, counts = joined(ENGLISH, exclude=name)
    assert not {"digital library", "digital", "library"} & counts.keys()
    assert counts["information retrieval"] == 8


def test_a_joined_phrase_is_merged_by_its_name():
    _, counts = joined(ENGLISH, thesaurus={"digital library": "information retrieval"})
    assert counts["information retrieval"] == 16
    assert not {"digital library", "digital", "library"} & counts.keys()


def test_the_government_report(shared):
    lines = (shared / "data/texts/zh_government_reports.txt").read_text("utf-8-sig").split("\n")
    study, counts = joined([line[5:] for line in lines if line.startswith("2016")])
    found = corpus_keywords(study.terms, 80)
    assert {"供给侧结构性改革", "一带一路", "十三五"} <= set(found["keyword"])
    assert not {"表示诚挚感谢", "十国集团", "深入推进", "加强"} & set(found["keyword"])
    assert (found["term"][:20] >= 0).all()
    assert counts["全面建成小康社会"] == 8


def test_a_stop_list_of_ones_own_keeps_the_phrases():
    text = "The digital archive keeps old letters. Open access helps a digital archive grow. " * 20
    options = {"resamples": 0, "themes": "links", "keep_references": True, "quiet": True}
    nodes = set(semnet.build([text], stopwords=["access"], **options).nodes["id"])
    assert "digital archive" in nodes and not any("access" in node for node in nodes)
