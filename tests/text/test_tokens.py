import random
import string
import unicodedata

import pytest
from brute_force import rows

import semnet
from semnet.text import scanner


def tokens(*texts, **options):
    return semnet.tokens(list(texts), quiet=True, **options)


def words(text, **options):
    return list(tokens(text, **options)["token"])


def kept(*texts, **options):
    found = tokens(*texts, **options)
    return list(found["term"][found["kept"]])


def sentences(text):
    found = tokens(text, keep_references=True)
    return [" ".join(own) for _, own in found.groupby("sentence")["token"]]


@pytest.mark.parametrize(
    "token",
    [
        *(
            "COVID-19",
            "C++",
            "C#",
            "R&D",
            "don’t",
            "Gregor's",
            "3.14",
            "1,000",
            "U.S",
            "Ph.D",
            "café",
        ),
        *("https://example.org/a?b=1", "help.desk@example.org", "کتاب‌ها", "हिन्दी", "Node.js"),
    ],
)
def test_a_token_stays_whole(token):
    assert words(f"See ({token}), then stop.") == ["See", token, "then", "stop"]


@pytest.mark.parametrize("seed", range(5))
def test_the_shortcut_for_plain_words_cuts_as_the_tokenizer_does(seed):
    pieces = [*"abC112é\x7f...,,-", *string.punctuation, *" " * 12, "\n", "www", "doi", "Ph", "com"]
    text = "".join(random.Random(seed).choices(pieces, k=40_000))
    found = scanner.scan(f" {text} ".encode())
    forms = found.forms.to_pylist()
    assert [forms[form] for form in found.form] == [
        token.strip() for token in scanner._tokenizer(()).findall(text)
    ]


def test_dashes_slashes_and_italics_separate_words():
    assert words("one--two—three/four _five_ six\u00a0seven") == [
        "one",
        "two",
        "three",
        "four",
        "five",
        "six",
        "seven",
    ]


def test_lemmas_follow_the_part_of_speech_and_debris_is_no_term():
    terms = kept(
        "Machine learning helps to study social media. The data on COVID-19 came from R&D teams "
        "who don’t use C++. See http://example.org/page for these libraries."
    )
    assert {"learning", "media", "data", "covid-19", "r&d", "c++", "library", "team"} <= set(terms)
    assert not [
        term for term in terms if term in ("t", "learn", "medium", "datum") or "http" in term
    ]


def test_a_participle_before_its_noun_is_a_content_word():
    assert kept("They were working for the working class.") == ["working", "class"]


def test_a_noun_and_a_verb_of_one_spelling_are_one_term():
    found = tokens("The research is slow. They will research the topic.", pos="noun,verb")
    assert rows(found[found["term"] == "research"], "pos", "kept") == [
        ("NOUN", True),
        ("VERB", True),
    ]


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("Dr. Li et al. found it. Fig. 2 agrees.", ["Dr Li et al found it", "Fig 2 agrees"]),
        ("It is in the U.S. The U.S. Army left.", ["It is in the U.S", "The U.S Army left"]),
        ('"Why?" he asked. "Go!" She went.', ["Why he asked", "Go", "She went"]),
        ("all in lower case. still two! or three", ["all in lower case", "still two", "or three"]),
        ("Wait... and see. J. R. Firth wrote it.", ["Wait and see", "J R Firth wrote it"]),
        (
            "A line that is\nwrapped here. Next\nOne.\n\nTitle\n\nText",
            ["A line that is wrapped here", "Next One", "Title", "Text"],
        ),
        ("¿Qué lee el Sr. Gómez? ¡Nada! Duerme.", ["Qué lee el Sr Gómez", "Nada", "Duerme"]),
        ("经济发展。社会进步！文化繁荣", ["经济 发展", "社会 进步", "文化 繁荣"]),
        ("کتاب کجاست؟ روی میز است.", ["کتاب کجاست", "روی میز است"]),
    ],
)
def test_sentences(text, wanted):
    assert sentences(text) == wanted


@pytest.mark.parametrize(
    ("text", "word"),
    [
        ("They were experiment-\ning with it.", "experimenting"),
        ("They were experiment-\r\n  ing with it.", "experimenting"),
        ("It is a well-\nknown fact.", "well-known"),
        ("The spread of COVID-\n19 slowed.", "COVID-19"),
        ("A hy\u00adphen that hides.", "hyphen"),
        ("这是一座很大的图书\n馆和博物馆。", "图书馆"),
    ],
)
def test_a_word_broken_at_the_end_of_a_line_is_one(text, word):
    assert word in words(text)


def paragraph_pairs(text):
    found = semnet.pairs(
        [text], window="paragraph", min_count=1, pos="all", stopwords="none", quiet=True
    )
    return set(rows(found, "source", "target"))


def test_paragraphs_are_lines_or_blocks_as_the_text_has_them():
    assert paragraph_pairs("Ink dries.\nOak grows.") == {("dry", "ink"), ("grow", "oak")}
    wrapped = paragraph_pairs("Ink dries.\nOak grows.\n\nSun.")
    assert ("ink", "oak") in wrapped
    assert ("oak", "sun") not in wrapped


def test_both_chinese_scripts_are_cut_alike_and_are_one_term():
    traditional, simplified = "臺灣學者運用社會網絡研究圖書館。", "台湾学者运用社会网络研究图书馆。"
    assert rows(tokens(traditional), "term", "pos") == rows(tokens(simplified), "term", "pos")
    assert "".join(words(traditional)) == traditional[:-1]
    assert words(traditional, pos="noun") == words(traditional, pos="all", normalize="lower")
    nodes = semnet.build([traditional, traditional, simplified], quiet=True).nodes.set_index("id")
    assert (nodes.loc["图书馆", "label"], nodes.loc["图书馆", "frequency"]) == ("圖書館", 3)


def test_latin_words_inside_chinese_stay_whole():
    assert {"café", "COVID-19"} <= set(words("他在café研究COVID-19疫情。"))


def test_spellings_that_unicode_or_keyboards_split_are_one_term():
    options = {"normalize": "lower", "pos": "all", "stopwords": "none"}
    assert kept("كتاب کتاب علي علی کِتاب", **options) == ["کتاب", "کتاب", "علی", "علی", "کتاب"]
    decomposed = unicodedata.normalize("NFD", "café")
    assert kept(f"año ano café {decomposed} ＡＩ", **options) == [
        "año",
        "ano",
        "café",
        "café",
        "ai",
    ]
    assert kept(f"Café {decomposed}", **{**options, "normalize": "none"}) == ["Café", "café"]


def test_each_document_has_its_own_language():
    found = tokens(
        "The libraries lend books to their readers, and the readers return them.",
        "图书馆向读者提供文献。",
        "Las bibliotecas prestan los libros a sus lectores y los lectores los devuelven.",
        "کتابخانه‌ها به دانشجویان کتاب می‌دهند.",
        "本文研究图书馆的信息服务与读者需求以及资源建设问题。These studies concern archives.",
    )
    terms = found[found["kept"]].groupby("document")["term"].agg(set)
    assert {"library", "book", "reader"} <= terms["1"]
    assert {"图书馆", "读者"} <= terms["2"]
    assert terms["3"] == {"biblioteca", "libro", "lector"}
    assert {"کتابخانه", "کتاب"} <= terms["4"]
    assert {"图书馆", "study", "archive"} <= terms["5"]


def test_a_loan_word_or_a_rare_script_misleads_nobody(capsys):
    assert kept("Café owners") == ["café", "owner"]
    russian = "Библиотека выдает книги читателям, и читатели возвращают книги через неделю. " * 4
    semnet.tokens(["The library lends books to the readers of the town."] * 200 + [russian])
    assert "English (200), Russian (1)" in capsys.readouterr().err


def test_another_language_works_without_tags_and_says_so(capsys):
    text = "La bibliothèque de la ville prête des livres aux lecteurs, et ils les rendent."
    found = semnet.tokens([text], pos="noun")
    terms = set(found["term"][found["kept"]])
    assert {"bibliothèque", "lecteur"} <= terms
    assert not {"la", "le", "de", "et"} & terms
    assert "French" in capsys.readouterr().err


def test_a_pattern_gives_exactly_its_matches():
    options = {"token_pattern": r"#\w+|New York|!", "normalize": "none", "pos": "all"}
    assert rows(tokens("To New York #trip! Back #home.", **options), "sentence", "token") == [
        (1, "New York"),
        (1, "#trip"),
        (1, "!"),
        (2, "#home"),
    ]


def test_token_lists_are_not_cut_again():
    found = semnet.tokens(
        [["New York", ",", "数字人文", "a/b"], [], ["!"]], normalize="none", quiet=True
    )
    assert list(found["token"]) == ["New York", "数字人文", "a/b"]


def test_stems():
    assert kept("Connected connections", normalize="stem", pos="all") == ["connect", "connect"]


@pytest.mark.parametrize(
    "text", ["...", "\ud800 x", "\x00a\x0bb", "." * 5000 + "a", "a." * 5000, "😀 ❤️"]
)
@pytest.mark.parametrize("options", [{}, {"token_pattern": r"\S"}])
def test_odd_text_does_not_disturb_its_neighbour(text, options):
    found = tokens(text, "Old books.", **options)
    alone = tokens("Old books.", **options)
    assert rows(found[found["document"] == "2"], "token", "term", "pos") == rows(
        alone, "token", "term", "pos"
    )
