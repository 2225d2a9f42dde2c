"""Key phrases of documents, groups and corpora."""

import random
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from studies import study_of

import semnet
from semnet.keyphrases import Lists, key_phrases, keyword_table, lists, phrases, scorer
from semnet.keyphrases.phrases import map_tables
from semnet.readers.texts import pieces

SAMPLES = Path(__file__).parents[2] / "data"
METHODS = ["phrases", "textrank", "tfidf"]
ABSTRACT = (
    "Machine learning for information retrieval\n\n"
    "We apply machine learning to information retrieval in digital libraries. A support vector "
    "machine (SVM) ranks the documents, and the quality of service is measured on real-time "
    "systems. The SVM improves the quality of service of a real time system."
)


def corpus_keywords(found, top):
    return keyword_table(found, key_phrases(found, top), top)


def words(source, **options):
    return list(semnet.keywords(source, quiet=True, **options)["keyword"])


def sample(language):
    paths = sorted((SAMPLES / f"libraries_{language}").iterdir())
    return [path.read_text("utf-8") for path in paths]


def test_an_abstract_gives_whole_phrases_once():
    found = words([ABSTRACT], top=0)
    assert {"machine learning", "information retrieval", "quality of service"} <= set(found[:8])
    assert not {"learning", "retrieval", "vector machine", "support vector"} & set(found)
    assert len({"SVM", "support vector machine"} & set(found)) == 1
    assert sum(word.startswith("real") for word in found) == 1


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "数字人文与高校图书馆\n\n本文分析数字人文对高校图书馆的影响，并讨论数字人文的服务模式。",
            {"数字人文", "高校图书馆"},
        ),
        (
            "數位人文與大學圖書館\n\n本文分析數位人文對大學圖書館的影響，並討論數位人文的服務模式。",
            {"數位人文", "大學圖書館"},
        ),
        (
            "Las bibliotecas públicas mejoran la calidad de vida. En las zonas rurales, la "
            "recuperación de información depende de las bibliotecas públicas.",
            {"bibliotecas públicas", "calidad de vida", "recuperación de información"},
        ),
        (
            "هوش مصنوعی در بازیابی اطلاعات به کار می‌رود. ما با هوش مصنوعی به بازیابی اطلاعات "
            "در کتابخانه‌های دیجیتال کمک می‌کنیم.",
            {"هوش مصنوعی", "بازیابی اطلاعات", "کتابخانه‌های دیجیتال"},
        ),
    ],
)
def test_phrases_follow_the_language_also_in_a_mixed_corpus(text, expected):
    assert expected <= set(words([text], top=6))
    mixed = semnet.keywords([ABSTRACT, text, ABSTRACT], per_document=True, top=6, quiet=True)
    assert expected <= set(mixed[mixed["document"] == "2"]["keyword"])


def test_the_samples_give_their_subjects():
    assert {"bibliographic record", "public library", "search engine"} <= set(words(sample("en")))
    assert {"书目记录", "公共图书馆", "开放获取"} <= set(words(sample("zh")))


def test_a_collection_lists_neither_fragments_nor_abbreviations():
    texts = [
        f"Large language models (LLMs) write about {topic}. The LLMs change the conditions of "
        f"production. Critics fear large language models."
        for topic in ("birds", "ships", "maps", "rivers", "music", "bread")
    ]
    found = [word.lower() for word in words(texts, top=0, keep_references=True)]
    assert {"large language models", "conditions of production"} <= set(found[:3])
    assert not {"llms", "language models", "large language", "models", "production"} & set(found)


@pytest.mark.parametrize("method", METHODS)
def test_poor_documents_get_what_they_have(method, capsys):
    texts = ["", "Of the and it.", "Libraries lend books.", "It was very beautiful.", ABSTRACT]
    found = semnet.keywords(texts, per_document=True, method=method, batch_size=1, top=3)
    listed = found.groupby("document")["keyword"].apply(set).to_dict()
    assert listed.keys() == {"3", "4", "5"}
    assert "books" in listed["3"]
    assert listed["4"] == {"beautiful"}
    assert "No keyword in 2 of 5 documents" in capsys.readouterr().err


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("texts", [["of the"], ["of the", "and it"], ["?!"]])
def test_a_corpus_without_keywords_gives_an_empty_table(method, texts, capsys):
    found = semnet.keywords(texts, method=method)
    assert list(found) == ["rank", "keyword", "score"]
    assert found.empty
    assert "no word that could be a keyword" in capsys.readouterr().err


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("texts", [[ABSTRACT], [ABSTRACT] * 3])
def test_word_lists_apply(method, texts, tmp_path):
    def listed(**options):
        return " | ".join(words(texts, method=method, top=0, **options)).lower()

    assert "retrieval" in listed()
    assert "retrieval" not in listed(exclude="retrieval")
    assert "learning" not in listed(exclude="learning")
    assert "digital" not in listed(pos="noun")
    assert "improves" in listed(pos="verb")
    (tmp_path / "stop.txt").write_text("service\nof\n", "utf-8")
    assert "service" not in listed(stopwords=tmp_path / "stop.txt")
    (tmp_path / "terms.txt").write_text("ranks the documents\n", "utf-8")
    assert "ranks the documents" in listed(dictionary=tmp_path / "terms.txt")
    (tmp_path / "merge.txt").write_text("label\treplace by\ndocuments\trecords\n", "utf-8")
    merged = listed(thesaurus=tmp_path / "merge.txt")
    assert "records" in merged
    assert "documents" not in merged


def test_normalize_decides_what_is_one_phrase():
    texts = ["We like the search engine.", "They built search engines."] * 3
    assert len(words(texts, top=0)) == 1
    assert set(words(texts, normalize="lower")) == {"search engine", "search engines"}


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("split", [{}, {"per_document": True}, {"by": "shelf"}])
def test_results_depend_on_neither_batches_nor_jobs(method, split, monkeypatch):
    texts = sample("en")[:5] + sample("zh")[:4]
    frame = pd.DataFrame({"text": texts, "shelf": list("abcabcabc")})
    options = {"method": method, "quiet": True, **split}
    expected = semnet.keywords(frame, jobs=1, **options)
    monkeypatch.setattr(lists, "_TOKENS_AT_ONCE", 500)
    found = semnet.keywords(frame, jobs=2, batch_size=1500, **options)
    pd.testing.assert_frame_equal(found, expected, check_exact=True)


@pytest.mark.parametrize("method", METHODS)
def test_a_document_may_span_batches(method, monkeypatch):
    monkeypatch.setattr(pieces, "PIECE_SIZE", 3000)
    monkeypatch.setattr(pieces.cut, "__defaults__", (3000,))
    texts = [ABSTRACT, "\n\n".join(sample("en")), ABSTRACT]
    options = {"method": method, "per_document": True, "within": "document", "quiet": True}
    small = {**options, "batch_size": 2000}
    assert any(place.open_end for place in study_of("keywords", texts, small).terms.places)
    pd.testing.assert_frame_equal(
        semnet.keywords(texts, **small), semnet.keywords(texts, **options)
    )


def test_neither_order_nor_company_changes_a_list():
    texts = sample("en")
    assert words(random.Random(1).sample(texts, len(texts)), top=100) == words(texts, top=100)
    each = semnet.keywords(texts, per_document=True, quiet=True)
    assert list(each[each["document"] == "4"]["keyword"]) == words([texts[3]])


def test_a_group_has_the_list_of_its_documents(capsys):
    texts = sample("en")
    frame = pd.DataFrame({"text": texts, "year": [2001] * 5 + [2002] * 6 + [None]})
    found = semnet.keywords(frame, by="year", top=7)
    assert "have no year: 1." in capsys.readouterr().err
    assert list(found) == ["group", "rank", "keyword", "score"]
    assert list(found["rank"]) == [*range(1, 8)] * 2
    assert list(found["keyword"]) == words(texts[:5], top=7) + words(texts[5:11], top=7)


def test_a_restricted_view_has_the_list_of_its_documents():
    texts = sample("en")
    study = study_of("build", texts, {"quiet": True, "batch_size": 4000, "phrases": False})
    found = corpus_keywords(study.terms.restricted(np.arange(12) >= 8), 15)
    assert list(found["keyword"]) == words(texts[8:], top=15)
    assert corpus_keywords(study.terms.restricted(np.zeros(12, bool)), 15).empty


def test_text_without_tags_falls_back_on_stop_words():
    given = {"quiet": True, "pos": "all", "normalize": "lower", "stopwords": "none"}
    study = study_of("build", sample("en"), given | {"phrases": False})
    assert not study.terms.settings.tagged
    found = list(corpus_keywords(study.terms, 30)["keyword"])
    assert {"public library", "subject heading", "search engine"} <= set(found)
    assert not {"the", "of", "and"} & {word for phrase in found for word in phrase.split()}


def test_pruned_counts_are_exact():
    chance = random.Random(5)
    names = [first + second for first in "bdfgklmnpr" for second in ("ax", "ox", "ix")]
    texts = [chance.choices(names, range(30, 0, -1), k=200) for _ in range(8)]
    given = {"quiet": True, "pos": "all", "normalize": "lower", "batch_size": 1000}
    prepared = study_of("pairs", [" ".join(text) for text in texts], given).terms
    [table] = map_tables(prepared, Lists.whole(prepared), 60, lambda table: table)
    seen = {}
    for number, text in enumerate(texts):
        for size in range(1, 7):
            for at in range(len(text) - size + 1):
                seen.setdefault(tuple(text[at : at + size]), []).append(number)
    least = sorted(map(len, seen.values()))[-60]
    expected = {" ".join(run): (len(at), len(set(at))) for run, at in seen.items()}
    numbers = zip(table.count, table.sums["pieces"], strict=True)
    counted = dict(zip(table.spell(np.arange(60)).to_pylist(), numbers, strict=True))
    assert counted.items() <= expected.items()
    assert {run for run, (count, _) in expected.items() if count > least} <= counted.keys()


def test_periods_need_a_field():
    with pytest.raises(semnet.SemnetError, match="--by"):
        semnet.keywords([ABSTRACT], periods=2)


def test_the_manifesto(shared):
    found = words(shared / "data" / "texts" / "en_manifesto.txt")
    assert {"bourgeoisie", "proletariat", "class antagonisms"} <= set(found)


def test_the_speech_is_not_judged_by_its_greeting(shared):
    found = words(shared / "data" / "texts" / "en_state_of_the_union_2000.txt", top=25)
    assert {"gun", "tax credit", "health care", "Medicare"} <= set(found)
    assert not {"fellow Americans", "Vice President", "tonight"} & set(found[:8])


def test_position_counts_only_in_a_text_with_a_lead():
    def scores(paragraphs):
        found = semnet.keywords(["\n\n".join(paragraphs)], top=0, quiet=True)
        return dict(zip(found["keyword"], found["score"], strict=True))

    def advantage(filler, times):
        same = "They spoke of the {0}. We like the {0}.".format
        first, last = (
            scores([same(early), *[filler] * times, same(late)])["harbour"]
            for early, late in (("harbour", "meadow"), ("meadow", "harbour"))
        )
        return first / last

    assert advantage("The ships carry grain to the towns.", 300) == pytest.approx(1, abs=0.02)
    assert advantage("The ships (Table 2) carry grain to the towns.", 300) > 1.5
    assert advantage("The ships carry grain to the towns.", 10) > 1.2


def test_numerals_that_belong_to_a_term_stay():
    texts = [
        f"We like Industry 4.0 in the {thing}. They have type 2 diabetes and wait for 2 hours."
        for thing in ("factory", "office", "school", "farm")
    ]
    found = words(texts, top=0)
    assert {"Industry 4.0", "type 2 diabetes"} <= set(found[:3])
    assert not {"Industry", "diabetes", "2 hours"} & set(found)
    assert "工业4.0" in words([f"{verb}工业4.0，很好。" for verb in ("关于", "对于", "为了")])


def test_a_collection_lists_no_general_word_alone():
    texts = [f"The research on {topic} gave results." for topic in ("birds", "ships", "maps")]
    assert set(words(texts, top=0)) == {"birds", "ships", "maps"}


def test_a_longer_list_begins_as_a_shorter_one_does():
    assert words(sample("en"), top=0)[:20] == words(sample("en"), top=20)


def test_a_sample_depends_on_neither_order_nor_batches(monkeypatch):
    texts = sample("en")
    whole = words(texts)
    for module in (lists, phrases):
        monkeypatch.setattr(module, "SAMPLE", 1500)
    monkeypatch.setattr(lists, "_BLOCK", 50)
    found = words(texts)
    assert found != whole
    assert len(set(found) & set(whole)) >= 5
    assert words(texts[::-1], batch_size=1500, jobs=2) == found


def test_the_scorers_sums_are_exact():
    networks = scorer.Scorer.load(scorer.WEIGHTS)
    mean, deviation = np.hstack([networks.general.scales, networks.genre.scales])[2:, :, None]
    values = np.random.default_rng(0).normal(mean, deviation, (len(mean), 500)).astype(np.float32)
    styled = np.arange(500) % 2 == 0
    together = networks.chance(values, {"style": styled})
    alone = [networks.chance(values[:, [at]], {"style": styled[[at]]})[0] for at in range(40)]
    assert list(together[:40]) == alone
