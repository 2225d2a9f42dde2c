"""Terms that keep their meaning: negation, short words and everyday Persian."""

import json
from pathlib import Path

import pytest
from kept_terms import counts, kept

import semnet
from semnet.output.run_file import load_run
from semnet.text.languages import get_language

INPUTS = Path(__file__).parents[1] / "inputs"
ENGLISH = INPUTS / "negation_en.txt"
SMALL = {"min_count": 1, "resamples": 0, "quiet": True}


def test_the_map_says_what_the_text_does():
    network = semnet.build(ENGLISH, **SMALL)
    links = set(map(frozenset, zip(network.edges["source"], network.edges["target"], strict=True)))
    wanted = ["room/not clean", "staff/not helpful", "bed/not comfortable", "pool/clean"]
    assert {frozenset(pair.split("/")) for pair in [*wanted, "breakfast/cheap"]} <= links
    assert frozenset(["room", "clean"]) not in links
    assert {"not comfortable", "not helpful"} <= set(network.nodes["label"])


def test_chinese_keeps_negation_and_short_adjectives():
    found = set(kept(INPUTS / "negation_zh.txt"))
    assert {"不方便", "不干净", "不满意", "脏", "差", "贵", "吵"} <= found
    assert not {"方便", "干净", "满意", "入住"} & found


@pytest.mark.parametrize(
    ("language", "text", "terms"),
    [
        ("en", "It isn't really very clean.", "not clean"),
        ("en", "It didn’t look clean.", "not clean"),
        ("en", "It was not clean or quiet.", "not clean|not quiet"),
        ("en", "It is not big but nice.", "not big|nice"),
        ("en", "I don't think it's fair.", "not fair"),
        ("en", "It is no longer safe.", "not safe"),
        ("en", "It was not the best.", "not good"),
        ("en", "It was not the naïvest idea.", "not naïve|idea"),
        ("en", "Like it or not, clean is good.", "clean|good"),
        ("en", "I couldn't be happier.", "happy"),
        ("zh", "不是很干净，不太好，不错，不仅便宜。", "不干净|不好|不错|便宜"),
        ("zh", "干净不干净？", "干净|干净"),
        ("es", "No estaba muy limpia. No solo es barato.", "no limpio|barato"),
        ("fa", "اصلا خوب نبود. پیشنهاد نمیکنم.", "خوب نیست|پیشنهاد نکردن"),
        ("fa", "اصلا پیشنهاد نمیدم.", "پیشنهاد ندادن"),
        ("fa", "کتاب نوشت.", "کتاب"),
        ("ja", "部屋は広くなかった。静かじゃない。広いんです。", "部屋|広くない|静かではない|広い"),
        ("ko", "방이 깨끗하지 않았어요. 안 좋아요.", "방|깨끗하지 않다|좋지 않다"),
    ],
)
def test_how_far_negation_reaches(language, text, terms):
    if not get_language(language).has_tagger:
        pytest.skip("its extra is not installed")
    assert kept(text, language=language) == terms.split("|")


def test_negation_stays_in_its_document():
    assert kept(["It is not", "Clean rooms are nice"], language="en")[0] == "clean"
    assert kept(["اتاق خوب", "نیست"], language="fa") == ["اتاق", "خوب"]


def test_it_can_be_turned_off_and_leaves_a_count_of_all_words_alone():
    assert counts(ENGLISH, negation=False)["clean"] == 2
    assert kept(ENGLISH, pos="all") == kept(ENGLISH, pos="all", negation=False)
    assert counts(ENGLISH, tokenizer="nltk")["clean"] == 2
    assert counts(ENGLISH, tokenizer="nltk", negation=True)["not clean"] == 1


def test_a_concordance_finds_every_wording():
    text = "It was not clean. It wasn't very clean. It was clean. It was never cleaner, not cheap."
    found = semnet.concordance([text], "not clean", quiet=True)
    assert list(found["match"]) == ["not clean", "wasn't very clean", "never cleaner"]
    found = semnet.concordance(["房间不是很干净。床很干净。"], "不干净", quiet=True)
    assert list(found["match"]) == ["不是很干净"]


def test_word_lists_know_negated_terms(tmp_path):
    text = "The room wasn't clean. The bed was not spotless. The pool was clean."
    listed = tmp_path / "list.txt"
    listed.write_text("not clean,dirty\n")
    assert counts(text, thesaurus=listed)["dirty"] == 1
    listed.write_text("spotless,clean\n")
    assert counts(text, thesaurus=listed)["not clean"] == 2
    listed.write_text("not clean\nclean\n")
    assert counts(text, only_terms=listed) == {"not clean": 1, "clean": 1}
    assert kept(text, exclude=["not clean"]) == ["room", "bed", "not spotless", "pool", "clean"]


def test_a_label_keeps_the_script_of_the_text():
    network = semnet.build(["房間不乾淨。", "房間不乾淨。", "地毯不是很乾淨。"], **SMALL)
    assert "不乾淨" in set(network.nodes["label"])


def test_batches_change_nothing():
    texts = [f"Room {n} wasn't clean or quiet. The staff were never rude." for n in range(300)]
    assert kept(texts, batch_size=1000, jobs=2) == kept(texts)


def test_an_older_study_is_repeated_without_negation(tmp_path):
    semnet.build(ENGLISH, **SMALL).save(tmp_path / "study")
    path = tmp_path / "study" / "run.json"
    assert load_run(path)["options"]["negation"] is True
    run = json.loads(path.read_bytes())
    del run["options"]["negation"]
    path.write_text(json.dumps(run))
    assert load_run(path)["options"]["negation"] is False


def test_acronyms_and_letters_stay():
    found = counts(INPUTS / "acronyms.txt")
    wanted = {"WHO": 3, "IT": 2, "hepatitis b": 2, "hepatitis c": 2, "hepatitis": 0}
    assert {term: found[term] for term in wanted} == wanted
    assert "IT" not in kept("The hotel is great and I LOVE IT.")
    assert kept("It is the type I like, in a graph G.") == ["type", "graph"]


def test_everyday_persian():
    found = counts(INPUTS / "fa_colloquial.txt")
    assert (found["قیمت"], found["خوب"], found["کیفیت"], found["عالی"]) == (3, 2, 2, 2)
    assert not {"رو", "یه", "اون", "نمیشه"} & set(found)
    tokens = semnet.tokens(INPUTS / "fa_joined_verb.txt", quiet=True).set_index("token")
    assert tokens["pos"]["میروم"] == "VERB"
    # These only look as if they had a prefix or an ending.
    words = ["میزان", "ارزش", "دسته", "میوه", "گوشه"]
    assert kept("این " + " و ".join(words) + " را دید.", language="fa") == words
