"""Where each language's words begin and end, and what their base forms are."""

import random

import pytest
from brute_force import rows

import semnet
from semnet import SemnetError
from semnet.options.terms import TextOptions
from semnet.readers.document import Document
from semnet.text import running_text
from semnet.text.detection import MainLanguages
from semnet.text.languages.other import UncutLanguage
from semnet.text.settings import TextSettings
from tools.tagger.treebank import read_treebank


def tokens(source, **options):
    return semnet.tokens([source] if isinstance(source, str) else source, quiet=True, **options)


def kept(source, **options):
    found = tokens(source, **options)
    return list(found["term"][found["kept"]])


@pytest.fixture(params=["ja", "ko"])
def analysed(request, inputs):
    pytest.importorskip({"ja": "sudachipy", "ko": "kiwipiepy"}[request.param])
    name = {"ja": "japanese.txt", "ko": "korean.txt"}[request.param]
    return request.param, (inputs / name).read_text(encoding="utf-8").strip()


def test_lone_greek_letters_are_no_terms(inputs):
    assert set(kept(inputs / "formula.txt")) == {"mean", "shift", "trial", "data"}
    assert "β-cell" in kept("The β-cell makes insulin.")


def test_an_acronym_loses_its_plural_everywhere(inputs):
    found = kept(inputs / "gpus.txt")
    assert [found.count(term) for term in ("gpu", "cpu", "llm")] == [6, 2, 2]
    assert {"cms", "multi-gpu", "virus"} <= set(kept("Two CMSs run a virus on multi-GPUs."))
    assert "gpu" in kept("我们使用GPUs训练模型。")


def test_french_elision_and_names(inputs):
    found = kept(inputs / "french.txt")
    assert [found.count(term) for term in ("europe", "paris", "pari")] == [5, 3, 1]


@pytest.mark.parametrize(
    ("language", "text", "words"),
    [
        (
            "fr",
            "Jusqu’à aujourd'hui, l'État qu'il n'aime",
            "Jusqu’ à aujourd'hui l' État qu' il n' aime",
        ),
        ("it", "Dell'Italia un'altra storia", "Dell' Italia un' altra storia"),
        ("ca", "L'escola d'Europa", "L' escola d' Europa"),
        ("en", "L'Oréal and O'Brien don't", "L'Oréal and O'Brien don't"),
    ],
)
def test_elision(language, text, words):
    found = tokens(text, language=language)
    assert list(found["token"]) == words.split()
    assert not [term for term in found["term"][found["kept"]] if term.endswith("'")]


@pytest.mark.parametrize("language", ["fr", "it", "pt", "ca", "sv", "nl"])
def test_a_name_is_no_inflected_word(language):
    assert kept("Paris xyz Paris.", language=language).count("paris") == 2


def test_names_and_nouns_are_still_lemmatised():
    assert "москва" in kept("Он живет в Москве.", language="ru")
    assert kept("Die Reisen und die Häuser", language="de") == ["reise", "haus"]
    assert kept("Villes et Bibliothèques Modernes", language="fr")[:2] == ["ville", "bibliothèque"]


def test_persian_with_spaces(inputs):
    assert kept(inputs / "persian_space.txt").count("دانش‌آموز") == 3


@pytest.mark.parametrize(
    "word", ["دانش‌آموزان", "می‌روند", "نمی‌دانم", "کتاب‌ها", "بزرگ‌ترین", "خانه‌ای", "نرم‌افزار‌های"]
)
@pytest.mark.parametrize("normalize", ["lemma", "lower"])
def test_a_space_for_the_half_space_gives_the_same_word(word, normalize):
    right, typed = (
        tokens(f"آنها از {spelling} گفتند.", normalize=normalize)
        for spelling in (word, word.replace("\u200c", " "))
    )
    assert rows(typed, "term", "pos", "kept") == rows(right, "term", "pos", "kept")


def test_a_persian_compound_that_only_the_corpus_shows():
    found = kept(["او درباره موج‌آفرینی نوشت.", "این موج آفرینی است.", "موج، آفرینی"])
    assert found.count("موج‌آفرینی") == 2
    assert found.count("موج") == 1


def test_persian_words_of_a_treebank_are_found_again(shared):
    treebank = read_treebank(shared / "data" / "treebanks", "fa_seraji-ud-test", whole_words=True)
    sentences = [[word.form for word in sentence] for sentence in treebank]
    typed = tokens([" ".join(words).replace("\u200c", " ") for words in sentences], negation=False)
    joined = [token.replace(" ", "\u200c") for token in typed["token"] if " " in token]
    wanted = [word for words in sentences for word in words if "\u200c" in word.strip("\u200c")]
    right = sum(map(set(wanted).__contains__, joined))
    assert right > 0.95 * len(joined)
    assert right > 0.75 * len(wanted)


def test_the_samples_of_japanese_and_korean(analysed):
    code, text = analysed
    term, count = {"ja": ("図書館", 4), "ko": ("도서관", 5)}[code]
    assert kept(text).count(term) == count
    assert kept(text, normalize="lower", pos="all").count(term) == count
    assert list(tokens(text, pos="all", normalize="none")["token"]) == list(tokens(text)["token"])


def test_japanese_words():
    pytest.importorskip("sudachipy")
    text = "高齢者たちは2020年にｺﾝﾋﾟｭｰﾀで新しいAIの重要性を調べた。"
    assert kept(text) == ["高齢者", "コンピューター", "新しい", "ai", "重要性"]
    assert kept("本を読んだ。会議に行った。", pos="verb", stopwords="none") == ["読む", "行く"]
    assert "図書館" in kept("学生は大きな図書\n館で本を読み、先生と話\nをしました。")


def test_korean_words():
    pytest.importorskip("kiwipiepy")
    text = "학생들은 2020년에 새로운 인공지능의 효율성을 AI로 연구했다."
    assert kept(text) == ["학생", "새롭다", "인공지능", "효율성", "ai", "연구"]
    assert kept("책을 읽었다. 학교에 갔다.", pos="verb") == ["읽다", "가다"]


def test_listed_terms_stay_whole(analysed, tmp_path):
    code, _ = analysed
    text, label, term = {
        "ja": ("千と千尋の神隠しは電子書籍になった。", "電子書籍", "千と千尋の神隠し"),
        "ko": ("너의이름은 영화와 전자 책을 보았다.", "전자 책", "너의이름은"),
    }[code]
    (tmp_path / "d.txt").write_text(term, encoding="utf-8")
    (tmp_path / "t.txt").write_text(f"{label}\tebook", encoding="utf-8")
    assert {term, "ebook"} <= set(
        kept(text, dictionary=tmp_path / "d.txt", thesaurus=tmp_path / "t.txt")
    )


def test_a_sentence_longer_than_the_analyser_takes(analysed):
    code, _ = analysed
    term, unit = {"ja": ("学生", "学生と先生の、"), "ko": ("학생", "학생과 선생의 ")}[code]
    assert kept(unit * 3000).count(term) == 3000


def test_threads_and_batches_change_nothing(analysed):
    _, text = analysed
    generator = random.Random(1)
    odd = [*"㍿ｶﾞ゙ー々ㅋㅋᄀ😀𠮷.「」 ", "5G", "\n"]
    texts = [
        text[generator.randrange(60) :] + "".join(generator.choices(odd, k=6)) for _ in range(80)
    ]
    whole = tokens(texts, jobs=1, keep_references=True)
    assert whole.equals(tokens(texts, jobs=4, batch_size=1000, keep_references=True))
    for (_, found), written in zip(whole.groupby("document", sort=False), texts, strict=True):
        assert [c for c in "".join(found["token"]) if c.isalnum()] == [
            c for c in written if c.isalnum()
        ]


def test_a_worker_without_the_extra_says_so(monkeypatch):
    monkeypatch.setattr(running_text, "get_language", UncutLanguage)
    settings = TextSettings(TextOptions(), main=MainLanguages.named("ja"), extras=("ja",))
    with pytest.raises(SemnetError, match=r"worker.*\[ja\]"):
        running_text.annotate([Document("1", "図書館")], [0], settings)
