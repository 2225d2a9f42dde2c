from pathlib import Path

import pytest
from kept_terms import counts, kept, merges, records, terms_of

import semnet
from semnet.terms.suggestions import suggested_thesaurus
from semnet.terms.variants.abbreviations import long_form_size

INPUTS = Path(__file__).parents[1] / "inputs"
MODELS = [
    "A large language model (LLM) writes essays. The LLM fails.",
    "Teachers distrust LLMs. Large Language Models are new, as is a large-language model.",
]


def test_keywords_merge_across_hyphens_spaces_and_plurals():
    assert sorted(counts(INPUTS / "hyphen.csv").values()) == [2, 2]
    assert counts(INPUTS / "hyphen_plural.csv") == {"case control study": 2, "smoking": 2}
    assert len(counts(records("دانش\u200cآموز", "دانش آموز", "DDoS attacks", "ddos attack"))) == 2


def test_keywords_that_only_look_like_plurals_stay_apart():
    assert list(counts(INPUTS / "plural.csv").values()) == [1] * 20
    assert len(counts(records("Arms; ARM; re-sign; resign; every day; everyday"))) == 6
    shouted = records("DRUG; CLINICAL TRIALS; CHATBOTS", "drugs; clinical trial; chatbot")
    assert counts(shouted) == {"drug": 2, "clinical trial": 2, "chatbot": 2}


def test_keywords_merge_with_an_abbreviation_of_one_meaning():
    assert counts(INPUTS / "acronyms.csv") == {
        **{"bluetooth low energy": 4, "beacons": 4, "sensors": 2, "ranking": 1},
        **{"information retrieval": 1, "infrared": 1, "ir": 1},
    }
    nodes = semnet.build(INPUTS / "acronyms.csv", min_count=1, measure="count", quiet=True).nodes
    assert "bluetooth low energy" in set(nodes["label"].str.lower())


@pytest.mark.parametrize(
    ("keywords", "wanted"),
    [
        ("internet of things (iot)|IoT|Internet-of-Things", {"internet of things": 3}),
        ("人工智能（AI）|AI|人工智慧", {"人工智能": 2, "人工智慧": 1}),
        (
            "computerized adaptive testing (CAT)|CAT|cat",
            {"computerized adaptive testing": 2, "cat": 1},
        ),
        (
            "artificial intelligence (AI)|generative AI|generative AI|"
            "Generative Artificial Intelligence",
            {"artificial intelligence": 1, "generative ai": 3},
        ),
        ("Mercury (planet)|mercury", {"mercury (planet)": 1, "mercury": 1}),
    ],
)
def test_abbreviations_in_keywords(keywords, wanted):
    assert counts(records(*keywords.split("|"))) == wanted


@pytest.mark.parametrize(
    ("text", "term", "count"),
    [
        ("A co-word map is a coword map of co-words.", "co-word", 3),
        (
            "Decision-making is slow. We study decision making and decision making.",
            "decision making",
            3,
        ),
        ("The dataset and two datasets form a data set.", "dataset", 3),
        ("We read Neural Networks. Such networks are networks, as is a network.", "network", 4),
    ],
)
def test_variants_merge_in_text(text, term, count):
    assert counts(text)[term] == count
    assert counts(text, merge="basic")[term] < count
    assert not merges(text, normalize="lower")


@pytest.mark.parametrize(
    "text",
    [
        "Every day brings everyday cares.",
        "We walked along a long road.",
        "Some re-sign a contract and others resign.",
        "The green house has a greenhouse, and the black bird is no blackbird.",
        "Bill Gates opened the gates, all the gates.",
        "He said the s-word and drew his sword.",
        "A follow-up is due. We follow up each case.",
    ],
)
def test_different_words_stay_apart_in_text(text):
    plain = {"pos": "all", "stopwords": "none"}
    assert kept(text, **plain) == kept(text, merge="basic", **plain)


def test_variants_merge_under_stems_too():
    found = counts("A data-base, a data-base and data-bases are one database.", normalize="stem")
    assert list(found.values()) == [4]


def test_a_stray_hyphen_joins_no_other_words():
    found = counts("The young man left. " * 40 + "The young-man left.")
    assert found == {"young": 40, "man": 40, "young man": 1}


def test_an_abbreviation_is_its_long_form_and_a_definition_counts_once():
    assert counts(MODELS)["large language model"] == 5
    assert counts("LLMs (large language models) err. An LLM errs.")["large language model"] == 2
    pairs = semnet.pairs(MODELS, min_count=1, self_pairs=True, window=2, quiet=True)
    assert not (pairs["source"] == pairs["target"]).any()
    assert {("LLM", "large language model", "abbreviation")} < merges(MODELS)
    assert "llm" in counts(MODELS, merge="basic")
    assert "llm" in counts(MODELS, normalize="lower")


def test_only_a_bracket_makes_a_definition():
    text = "A large language model (LLM) errs. We like a large language model. LLM is its name."
    assert counts(text)["large language model"] == 3


@pytest.mark.parametrize("definition", ["人工智能(AI)", "人工智能（Artificial Intelligence, AI）"])
def test_chinese_abbreviations(definition):
    found = counts(f"图书馆利用{definition}改进服务。AI很重要。人工智能正在发展。")
    assert found["人工智能"] == 3
    assert not {"ai", "intelligence"} & set(found)


def test_an_abbreviation_of_two_meanings_stays_apart():
    texts = ["We study information retrieval (IR).", "An infrared (IR) lamp glows.", "IR is old."]
    found = counts(texts)
    assert [found[term] for term in ("information retrieval", "infrared", "ir")] == [1, 1, 1]
    assert "IR" in {line.label for line in suggested_thesaurus(terms_of(texts))}


def test_a_variant_leaves_the_lemmas_of_its_usual_spelling_alone():
    assert counts("The child met two children and the chil-dren.") == {"child": 3}


def test_a_name_is_no_abbreviation():
    found = counts("We built an advanced dynamic air model (ADAM). Adam likes ADAM.")
    assert (found["adam"], found["advanced dynamic air model"]) == (1, 2)


def test_a_stray_meaning_holds_in_its_own_document():
    texts = [f"Artificial intelligence (AI) won {n} games. AI won." for n in range(20)]
    found = counts([*texts, "Academic integrity (AI) matters. AI is a virtue."])
    assert [found[term] for term in ("artificial intelligence", "academic integrity", "ai")] == [
        40,
        1,
        1,
    ]


def test_ordinary_words_are_not_abbreviations():
    text = (
        "The World Health Organization (WHO) uses information technology (IT) and a light-emitting "
        "diode (LED). The WHO led those who need it to an LED, and IT helped."
    )
    found = counts(text, pos="all", stopwords="none")
    terms = "world health organization", "information technology", "light-emitting diode"
    assert [found[term] for term in (*terms, "who", "it", "lead")] == [2, 2, 2, 1, 1, 1]
    assert counts(text, stopwords=["who", "it"])[terms[0]] == 2


@pytest.mark.parametrize(
    ("short", "words", "size"),
    [
        ("IoT", "the internet of things", 3),
        ("AI", "generative artificial intelligence", 2),
        ("ECG", "an electrocardiogram", 1),
        ("XAI", "explainable artificial intelligence", 3),
        ("COVID-19", "coronavirus disease 2019", 3),
        ("ONU", "la organización de las naciones unidas", 5),
        ("GPT-4", "generative pre-trained transformer", 0),
        ("USA", "made in boston", 0),
    ],
)
def test_long_forms(short, words, size):
    assert long_form_size(short, words.split()) == size


@pytest.mark.parametrize("source", [MODELS, records("large language model (LLM); a", "LLMs; a")])
@pytest.mark.parametrize("spelling", ["LLM", "llms", "Large-Language Models"])
def test_lists_find_a_merged_term_by_any_spelling(source, spelling):
    count = counts(source)["large language model"]
    terms = terms_of(source)
    assert terms.vocabulary[terms.find_term(spelling)].as_py() == "large language model"
    renamed = counts(source, thesaurus={spelling: "chatbot"})
    assert (renamed["chatbot"], renamed["large language model"]) == (count, 0)
    assert not terms_of(source, thesaurus={spelling: "chatbot"}).unmatched
    for dropping in (
        {"exclude": spelling},
        {"stopwords": [spelling]},
        {"thesaurus": {spelling: ""}},
    ):
        assert not {"llm", "large language model"} & set(counts(source, **dropping))


def test_a_label_that_replaces_itself_stays_apart():
    for label in ("LLM", "large language model"):
        found = counts(MODELS[:1], thesaurus={label: label})
        assert (found["llm"] > 0, found["large language model"]) == (True, 1)
    assert counts(MODELS, thesaurus={"LLM": "LLM"})["llm"] == 3
    assert counts(
        records("glass ceilings", "glass ceiling"), thesaurus={"glass ceilings": "glass ceilings"}
    ) == {
        "glass ceilings": 1,
        "glass ceiling": 1,
    }
    found = counts(
        "The dataset and two datasets form a data set.", thesaurus={"data set": "data set"}
    )
    assert (found["dataset"], found["data set"]) == (2, 1)


def test_ordinary_inflections_are_not_listed():
    assert terms_of("The libraries lend books. A library lends a book.").merges == []


def test_the_users_entry_wins_where_it_overlaps_a_variant():
    text = "A real-time system plots real time series."
    assert "time series" in kept(text, dictionary=["time series"])


def test_merges_depend_on_neither_order_nor_batches():
    texts = [*MODELS, "A data set is a dataset.", "Our LLM reads datasets in a data-set."]
    whole = terms_of(texts).merges
    assert terms_of(texts[::-1], batch_size=1).merges == whole
    assert {merge.term for merge in whole} == {"dataset", "large language model"}


def test_a_thesaurus_cuts_chinese_names_out():
    found = counts(INPUTS / "alias_text.txt", thesaurus=INPUTS / "alias.txt", pos="propn")
    assert found == {"刘备": 5, "关羽": 2, "曹操": 1}
    text = "曹操操練兵馬。雲長大喜，操曰：圖書館有圖書。"
    thesaurus = {"操": "曹操", "云长": "关羽", "图书": "书"}
    assert {"曹操": 2, "操练": 1, "关羽": 1, "图书馆": 1, "书": 1}.items() <= counts(
        text, thesaurus=thesaurus
    ).items()
    found = semnet.tokens([text], thesaurus=thesaurus, quiet=True)
    assert "".join(found["token"]) == "".join(filter(str.isalpha, text))


def test_a_characters_aliases_in_a_novel(shared):
    novel = shared / "data" / "texts" / "zh_three_kingdoms.txt"
    text = novel.read_text(encoding="utf-8")
    terms = terms_of(novel, thesaurus={"玄德": "刘备"})
    written = text.count("玄德") + text.count("刘备")
    assert terms.frequency[terms.find_term("玄德")] == pytest.approx(written, rel=0.01)


def test_latin_abbreviations_in_a_text_that_is_said_to_be_chinese():
    found = counts("light emitting diode (LED) 的问题。LED 很亮。", language="zh")
    assert found["light emitting diode"] == 2
