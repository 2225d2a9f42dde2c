"""References, citations, contents, repeated passages and the markup of posts are not counted."""

import random
from collections import Counter
from pathlib import Path

import numpy as np
import pytest
import regex

import semnet
from semnet.errors import SemnetError
from semnet.text.boilerplate import repeats
from semnet.text.boilerplate.citations import _BRACKET
from semnet.text.boilerplate.paragraphs import Paragraphs

INPUTS = Path(__file__).parent.parent / "inputs"
PROSE = "Night shifts shorten sleep. Rest breaks help nurses."
FOOTER = "Subscribe to our weekly newsletter for offers from partner hotels all around the globe."


def counts(source, **options):
    table = semnet.ngrams(source, n=1, min_count=1, quiet=True, **options)
    return Counter(dict(zip(table["ngram"], table["count"], strict=True)))


def reviews(number, words=15):
    chance = random.Random(1)
    known = "room bed view pool lift desk lamp towel door garden bar key floor sofa".split()
    return [" ".join(chance.choices(known, k=words)).capitalize() + "." for _ in range(number)]


ENTRIES = {
    "References": "Alder, A., & Birch, B. (199{n}). Clocks on wards. Ward Studies, 3(2), 1-9.",
    "7. REFERENCES": '[{n}] A. Alder and B. Birch, "Clocks," in Proc. Wards, 199{n}, pp. 1-9.',
    "Literature cited": "{n}. Alder AB, Birch C. Clocks on wards. J Ward Stud. 199{n};3(2):1-9.",
    "Works Cited": "Alder, Anna. Clocks on Wards. Example University Press, 199{n}.",
    "Bibliografía": "García Ruiz, M. (199{n}). Relojes de hospital. Madrid: Editorial Ejemplo.",
    "参考文献": "[{n}] 张三, 李四. 夜班与睡眠[J]. 护理学报, 199{n}, 3(2): 1-9.",
    "منابع": "احمدی، علی (۱۳۹۵). خواب پرستاران. تهران: انتشارات نمونه.",
    "Literaturverzeichnis": "Müller, H. (199{n}): Uhren im Spital. Berlin: Beispiel Verlag.",
    "Список литературы": "{n}. Иванов И. И. Сон медсестёр // Вестник. 199{n}. № 2. С. 1-9.",
    "Referências": "SILVA, Maria. Relógios. São Paulo: Editorial Exemplo, 199{n}.",
}


@pytest.mark.parametrize("has_heading", [True, False])
@pytest.mark.parametrize("gap", ["\n", "\n\n", "\r\n\r\n"])
@pytest.mark.parametrize("heading", ENTRIES)
def test_a_reference_list_goes_and_what_follows_stays(heading, gap, has_heading):
    entries = [ENTRIES[heading].format(n=n) for n in range(1, 6)]
    cited = "(Alder et al., 2004; Birch et al., 2005)"
    after = ["Appendix", f"The survey of 2004 asked about naps {cited} and meals."]
    with_list = gap.join([PROSE, *[heading] * has_heading, *entries, *after])
    wanted = counts([f"{PROSE} Appendix. The survey of 2004 asked about naps and meals."])
    assert counts([with_list], language="en") == wanted


@pytest.mark.parametrize(
    "citation",
    [
        *("(Alder, 2004)", "(Alder & Birch 1999a, p. 4; see also van Cedar et al., 2001, 2003)"),
        *(
            "[3]",
            "(ISO/IEC TR 24368:2022)",
            "[1, 4–6]",
            "[Alder et al. 2004]",
            "(ibid., p. 3)",
            "(García y Ruiz, 2010: 23)",
        ),
        *(
            "（张三等，2010；李四和王五，2012）",
            "(احمدی و همکاران، ۱۳۹۵: ۲۳)",
            "(Иванов, 2010, с. 5)",
        ),
        *("(vgl. Müller 2010, S. 5)", "(Source: ISO 9000:2015)", "(Alder 1999, Birch 2001)"),
    ],
)
def test_a_citation_goes(citation):
    cited = PROSE.replace("sleep.", f"sleep {citation}.")
    assert counts([cited], language="en") == counts([PROSE])


@pytest.mark.parametrize("seed", range(20))
def test_the_stretches_around_brackets_hold_every_match_of_the_whole_paragraphs(seed):
    parts = (
        "(Alder, 2004)|（张三，2010）|[3]|(WHO [APA], 2010)|et al. (2001)|(|)|[|]|é书😀|and so|\n"
    )
    text = "\n" + " ".join(random.Random(seed).choices(parts.split("|"), k=200)) + "\n"
    wanted, offset = [], 0
    for line in text.split("\n"):
        for match in regex.finditer(_BRACKET, line):
            wanted.append((match[0], offset + len(line[: match.start()].encode())))
        offset += len(line.encode()) + 1
    paragraphs = Paragraphs(text.encode(), np.array([1, len(text.encode())]))
    found = [(match[0], at) for match, at in paragraphs.near_brackets("", _BRACKET)]
    assert wanted and found == wanted


def test_an_author_and_a_page_are_a_citation_if_the_list_has_the_author():
    entries = [ENTRIES["Works Cited"].format(n=n) for n in (1, 2)]
    text = "\n\n".join(["Naps help (Alder 23), as shown (Figure 3).", "Works Cited", *entries])
    assert counts([text]) == counts(["Naps help, as shown (Figure 3)."])


@pytest.mark.parametrize(
    "text",
    [
        "References in fiction\n\nNovels allude to myths.\n\nJoyce, in 1922, alluded to Homer.",
        "References\n\nAsk two former employers for a letter.\n\nWe called them in 2019, twice.",
        "Contents\n\nThe box held letters.\n\nIt weighed 3\n\nNobody opened it.",
        "It opened (January 2023) and grew (since 2010) with Ann (born 1950) in a room (Hall 3).",
        "1. In 1990, Ann left.\n\n2. In 1991, Bob came.\n\n3. In 1992, all met.\n\n4. In 1993, no.",
        "Smith, J. said so in May 2001.\n\nBrown, K. agreed in June 2002.\n\nLee, M. left, 2003.",
    ],
)
def test_ordinary_text_stays(text):
    assert counts([text]) == counts([text], keep_references=True)


@pytest.mark.parametrize(
    "table",
    [
        "Contents\n\n1 Clocks 3\n\n2 Rotas 7\n\n2.1 Wards 12",
        "Clocks ........ 3\n\nRotas ........ 7\n\nWards . . . . . 12",
        "Contents\nClocks 3\nRotas 7\nWards 12",
        "目录\n\n第一章 夜班……3\n\n第二章 睡眠……7\n\n第三章 休息……12",
        "CONTENTS\n\nClocks\n\nRotas\n\nWards",
    ],
)
def test_a_table_of_contents_goes(table):
    body = "\n\n".join(f"{heading}\n\n{PROSE}" for heading in ("Clocks", "Rotas", "Wards"))
    assert counts([f"{table}\n\n{body}"], language="en") == counts([body])


def test_a_footer_counts_once_whatever_the_order_and_the_batches():
    own = reviews(60)
    texts = [f"{text} {FOOTER}" if at % 2 else text for at, text in enumerate(own)]
    wanted = counts([*own, FOOTER])
    assert counts(texts) == counts(texts[::-1], batch_size=1000, jobs=2) == wanted
    assert counts(texts, keep_references=True)["newsletter"] == 30


def test_a_large_corpus_is_searched_in_a_sample(monkeypatch):
    monkeypatch.setattr(repeats, "MOST_WORDS", 2000)
    own = reviews(400)
    assert counts([f"{text} {FOOTER}" for text in own]) == counts([*own, FOOTER])


def test_equal_answers_and_rare_quotations_all_count():
    texts = ["Very good, thank you."] * 20 + reviews(20) + [f"{one} {FOOTER}" for one in "ABCD"]
    assert counts(texts) == counts(texts, keep_references=True)


def test_the_notes_and_methods_say_how_much_and_evidence_is_whole():
    path = INPUTS / "references.txt"
    listed = counts(path, keep_references=True).total() - counts(path).total() - 6
    network = semnet.build(path, min_count=1, resamples=0, quiet=True)
    assert not {"available", "vol", "alder"} & set(network.nodes["id"])
    said = f"{listed} words in reference lists and 6 words in citations"
    assert said in " ".join(network.notes)
    assert said in network.file("methods.txt").decode()
    lines = semnet.concordance(path, word="shorten", quiet=True)
    assert "(Alder and Birch, 1999)" in lines["right"][0]


def test_a_bare_bibliography_names_the_option():
    entries = "\n\n".join(ENTRIES["References"].format(n=n) for n in range(5))
    with pytest.raises(SemnetError, match=r"keep.references"):
        semnet.build([entries], quiet=True)


def test_posts_keep_their_signs_and_lose_their_markup():
    found = counts(INPUTS / "posts.txt", lines=True, pos="content")
    assert found["#openaccess"] == found["@citylib"] == 2
    assert {"#open_data", "#图书馆#", "@小明", "@小红", "图书馆"} <= found.keys()
    assert not {"rt", "amp", "doge", "哈哈", "回复"} & found.keys()
    assert not any("t.co" in term for term in found)
    assert set(counts(["C# is #1, says ann@example.org"])) == {
        *("c#", "is", "1", "says", "ann@example.org")
    }


def test_no_keyword_holds_an_address():
    keywords = semnet.keywords(INPUTS / "url_phrase.txt", quiet=True)["keyword"].tolist()
    assert "bicycle shop" in keywords
    assert not any("example" in keyword for keyword in keywords)
