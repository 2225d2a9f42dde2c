import subprocess
import sys
import unicodedata

import numpy as np
import pyarrow as pa
import pytest

from semnet.text.languages import english, get_language, resources
from semnet.text.strings import strings
from semnet.text.tokens import TAG
from tools.tagger import scoring
from tools.tagger.recipes import RECIPES
from tools.tagger.treebank import fold, read_treebank


def same_tag(words, tag):
    return np.full(len(words), TAG[tag], np.uint8)


@pytest.mark.parametrize(
    ("code", "tag", "pairs"),
    [
        ("en", "NOUN", "learning media data means politics analytics series bias status specimen"),
        ("en", "NOUN", "libraries>library women>woman leaves>leaf analyses>analysis masses>mass"),
        ("en", "NOUN", "working-men>working-man e-books>e-book meetings>meeting topics>topic"),
        ("en", "NOUN", "llms>llm movies>movie father's>father children's>child covid-19 c++ r&d"),
        ("en", "PROPN", "aids wales gregor's>gregor"),
        ("en", "ADJ", "deeper>deep easiest>easy bigger>big better>good modest ruling united upper"),
        ("en", "VERB", "thinking>think developed>develop hoping>hope stopped>stop writing>write"),
        ("en", "VERB", "studies>study left>leave went>go is>be modelling>model need bring"),
        ("es", "NOUN", "año ano años>año niña niñas>niña política puertas>puerta crisis país"),
        ("es", "NOUN", "veces>vez naciones>nación imágenes>imagen países>país hombres>hombre"),
        ("es", "ADJ", "políticas>político buena>bueno española>español indígenas>indígena"),
        ("es", "VERB", "dámelo>dar cuenta>contar escrito>escribir dijeron>decir sale>salir"),
        ("es", "PROPN", "andes"),
        ("fa", "NOUN", "کتاب‌ها>کتاب کتابها>کتاب کتاب‌های>کتاب خانه‌ی>خانه کودکان>کودک"),
        ("fa", "NOUN", "دریای>دریا نیروهای>نیرو افراد>فرد ایران اطلاعات تنها بازی زمان"),
        ("fa", "ADJ", "بزرگ‌ترین>بزرگ بزرگتر>بزرگ هسته‌ای نهایی"),
        ("fa", "VERB", "می‌روم>رفت گفتند>گفت می‌شود>شد"),
        ("zh", "NOUN", "图书馆 networks>network"),
        ("it", "X", "libri>libro erano>essere"),
        ("zu", "X", "izincwadi"),
    ],
)
def test_lemmas(code, tag, pairs):
    words = [pair.split(">")[0] for pair in pairs.split()]
    expected = [pair.split(">")[-1] for pair in pairs.split()]
    assert get_language(code).lemmas(words, same_tag(words, tag)) == expected


@pytest.mark.parametrize("code", ["en", "es", "fa", "zh", "fr", "de", "pt", "ru", "it", "zu"])
def test_odd_words_never_vanish(code):
    language = get_language(code)
    words = "s 's ' - -s es as a ing ed er est men ies lo ها \u200cها \u200c تر ای ن 0 😀".split()
    for tag in TAG:
        lemmas = language.lemmas(words, same_tag(words, tag))
        assert len(lemmas) == len(words)
        assert all(lemmas)
    assert all(language.stems(words))
    assert language.lemmas([], same_tag([], "X")) == language.stems([]) == []
    assert language.content(strings([]), same_tag([], "X")).tolist() == []


@pytest.mark.parametrize(
    ("code", "word", "stem"),
    [
        ("en", "connections", "connect"),
        ("es", "bibliotecas", "bibliotec"),
        ("de", "häuser", "haus"),
        ("fa", "کتاب‌ها", "کتاب"),
        ("zh", "图书馆", "图书馆"),
        ("sl", "knjige", "knjiga"),
        ("zu", "izincwadi", "izincwadi"),
    ],
)
def test_stems(code, word, stem):
    assert get_language(code).stems([word]) == [stem]


@pytest.mark.parametrize(
    ("code", "stopped", "kept"),
    [
        ("en", "the don't it's other such etc al", "information system research world"),
        ("es", "de del está mesmo", "estado año poder trabajo"),
        ("fa", "از می ها است کرد", "کتاب شهر"),
        ("zh", "的 进行 曰 之 乃 the", "发展 研究 信息"),
        ("fr", "de la le être", "monde france temps"),
        ("el", "και της", "ζωή"),
        ("no", "og ikke", "bibliotek"),
    ],
)
def test_stop_lists(code, stopped, kept):
    stopwords = get_language(code).stopwords
    assert stopwords >= set(stopped.split())
    assert stopwords.isdisjoint(kept.split())


@pytest.mark.parametrize("code", ["en", "es", "fa", "zh", "fr", "de", "pt", "ru"])
def test_stop_words_are_in_folded_spelling(code):
    for word in get_language(code).stopwords:
        assert word == fold(word).lower() == unicodedata.normalize("NFKC", word)


@pytest.mark.parametrize(
    ("code", "kept", "dropped"),
    [
        ("en", "book/NOUN gregor/PROPN old/ADJ c++/PROPN", "read/VERB x/NOUN 3/NOUN of/ADP"),
        ("it", "libro/X leggere/X", "3/NUM"),
        ("zh", "发展/NOUN 学习/VERB 水/NOUN 重要/ADJ 好/ADJ", "走/VERB 李/PROPN 已经/ADV x/NOUN"),
    ],
)
def test_content_words(code, kept, dropped):
    words, tags = zip(*(pair.split("/") for pair in f"{kept} {dropped}".split()), strict=True)
    found = get_language(code).content(strings(words), np.array([TAG[t] for t in tags], np.uint8))
    assert found.tolist() == [True] * len(kept.split()) + [False] * len(dropped.split())


def test_a_language_without_a_tagger_says_so():
    italian, zulu = get_language("it"), get_language("zu")
    assert not italian.has_tagger
    assert "Italian has no part-of-speech tagger" in italian.note
    assert "no stop list" in zulu.note
    assert zulu.stopwords == frozenset()
    assert get_language("en").note is None
    tags = italian.tag(pa.array(["libro"]), np.zeros(1, np.int32), np.ones(1, bool))
    assert tags.tolist() == [TAG["X"]]


def test_getting_a_language_loads_no_heavy_library():
    program = (
        "import sys; from semnet.text.languages import english, get_language, resources;"
        "[get_language(code).name for code in ('en', 'es', 'fa', 'zh', 'fr')];"
        "print(*{'nltk', 'simplemma', 'wordfreq', 'opencc', 'rjieba', 'scipy'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == ""


@pytest.mark.parametrize(("code", "least"), [("en", 0.97), ("es", 0.96), ("fa", 0.92)])
def test_noun_lemmas_against_the_treebank(shared, code, least):
    sentences = read_treebank(shared / "data" / "treebanks", RECIPES[code].test)
    assert scoring.lemma_accuracy(get_language(code), sentences, "NOUN") >= least


@pytest.mark.parametrize("code", ["en", "zh"])
def test_the_quick_test_for_inflection_misses_no_word_that_has_another_lemma(code):
    language, common = get_language(code), list(resources.commonness("en"))[::7]
    irregular = [*english._IRREGULAR_PLURALS, *english._IRREGULAR_DEGREES]
    words = [*common, *irregular, *(f"non-{word}" for word in irregular), "boys'", "Ann's"]
    for tag in TAG:
        tags = same_tag(words, tag)
        changes = np.array(language.lemmas(words, tags)) != np.array(words)
        assert language.may_be_inflected(strings(words), tags)[changes].all()
        assert changes.any() or tag != "NOUN"


@pytest.mark.skipif(sys.platform != "linux", reason="The variable names the cache on Linux.")
def test_lemmas_need_no_cache_folder(tmp_path, monkeypatch):
    # Too long a name fails as a forbidden folder does, and also for root.
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / ("x" * 300)))
    code = (
        "from semnet.text.languages import resources as r; print(r.lemma_dictionary('en')['ran'])"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "run"
