"""Suggested merges, for keywords as a user would bring them."""

import re
from pathlib import Path

import pandas as pd
import pytest

import semnet

PACKAGE = Path(semnet.__file__).parent


def suggested(records, **options):
    table = pd.DataFrame(
        {"title": [f"Paper {at}" for at in range(len(records))], "keywords": records}
    )
    network = semnet.build(table, min_count=1, resamples=0, quiet=True, **options)
    return [tuple(row) for row in network.suggested_thesaurus.itertuples(index=False)]


def with_counts(counts):
    """Each keyword in so many records, beside two that no other keyword has."""
    return [
        f"k{at}x; k{at}y; {word}" for at, word in enumerate(counts) for _ in range(counts[word])
    ]


ENGLISH = [
    ("LLMs", "large language models", "acronym, by its initials"),
    ("behaviour", "behavior", "spelling"),
    ("Patočka", "Patocka", "spelling"),
    ("the lived body", "lived body", "spelling"),
    ("Husserl", "Edmund Husserl", "form of a name"),
    ("E. Husserl", "Edmund Husserl", "form of a name"),
    ("Husserl, Edmund", "Edmund Husserl", "form of a name"),
    ("Heidegger Martin", "Martin Heidegger", "form of a name"),
    ("J.-P. Sartre", "Jean-Paul Sartre", "form of a name"),
    ("conciousness", "consciousness", "likely typo"),
    ("ethics of care", "care ethics", "same words"),
    ("analytical philosophy", "analytic philosophy", "form of a word"),
    ("blockchain technology", "blockchain", "an empty word added"),
    ("performance assessment", "performance evaluation", "synonym"),
    ("mobile app", "mobile application", "short form"),
    ("kids", "children", "similar meaning"),
]
CHINESE = [
    ("微博客", "微博", "short form"),
    ("媒介融合", "媒体融合", "synonym"),
    ("思政教育", "思想政治教育", "short form"),
    ("詹姆斯", "威廉·詹姆斯", "form of a name"),
    ("民国时期", "民国", "an empty word added"),
    ("历史编撰学", "历史编纂学", "similar meaning"),
]


@pytest.mark.parametrize("lines", [ENGLISH, CHINESE], ids=["en", "zh"])
def test_each_kind_of_variant_is_found_with_its_reason(lines):
    counts = {label: 1 for label, _, _ in lines} | {other: 4 for _, other, _ in lines}
    assert sorted(suggested(with_counts(counts))) == sorted(lines)


@pytest.mark.parametrize(
    "pairs",
    [
        """subjectivity/intersubjectivity, authenticity/inauthenticity, smoker/non-smoker,
        machine learning/supervised machine learning, history of philosophy/philosophy of history,
        positive emotion/negative emotion, qualitative research/quantitative research,
        male student/female student, microeconomics/macroeconomics, hypertension/hypotension,
        internet/intranet, type 1 diabetes/type 2 diabetes, C/C++, Web 2.0/Web 20, tour/tor,
        Africa/South Africa, Filter/Kalman Filter, Vitamin/Vitamin D, market/marketing,
        Edith Stein/Gertrude Stein, Kant/Early Kant, education/education technology""",
        """图书/图书馆, 大学/大学生, 理性/非理性, 主流意识形态/非主流意识形态, 显性知识/隐性知识,
        近代中国/当代中国, 明代文学/清代文学, 男性形象/女性形象, 信息/信息技术, 新媒体/新闻媒体,
        马克思/马克思主义, 中日关系/中美关系, 文化/网络文化, 内部控制/外部控制""",
        "ثبات/بی ثبات, کیفیت/کیفیت پایین, قیمت بالا/قیمت پایین",
    ],
    ids=["en", "zh", "fa"],
)
def test_narrower_opposite_and_negated_terms_are_no_synonyms(pairs):
    # They have the very same neighbours.
    records = [
        f"{word.strip()}; k{at}x; k{at}y"
        for at, pair in enumerate(pairs.split(","))
        for word, count in zip(pair.split("/"), (9, 3), strict=True)
        for _ in range(count)
    ]
    assert suggested(records) == []


def test_a_surname_of_two_people_goes_to_neither():
    counts = {"Stein": 5, "Edith Stein": 3, "Gertrude Stein": 3, "E. Stein": 1}
    assert suggested(with_counts(counts)) == [("E. Stein", "Edith Stein", "form of a name")]


@pytest.mark.parametrize("style", [str.title, str.lower, str.upper])
def test_names_are_found_where_capitals_say_nothing(style):
    counts = {"Husserl": 5, "Edmund Husserl": 3, "E. Husserl": 2, "Learning": 4, "Deep Learning": 4}
    found = suggested([style(record) for record in with_counts(counts)])
    assert [(label.lower(), other.lower()) for label, other, _ in found] == [
        ("husserl", "edmund husserl"),
        ("e. husserl", "edmund husserl"),
    ]


def test_the_largest_merges_come_first_in_any_order_of_records():
    counts = {"color": 30, "colour": 1, "Husserl": 9, "Edmund Husserl": 5, "aging": 4, "ageing": 3}
    found = suggested(records := with_counts(counts))
    assert [label for label, _, _ in found] == ["Husserl", "ageing", "colour"]
    assert suggested(records[::-1]) == found


def test_without_meaning_the_neighbours_decide():
    apart = with_counts({"mobile application": 4, "mobile app": 3, "children": 4, "kids": 3})
    assert suggested(apart, meaning="none") == []
    alike = ["mobile application; health; privacy"] * 4 + ["mobile app; health; privacy"] * 3
    assert suggested(alike, meaning="none") == [("mobile app", "mobile application", "short form")]


def test_terms_that_share_their_records_are_related_and_not_the_same():
    apart = ["社会心理; 舆论; 认同"] * 4 + ["社会心态; 舆论; 认同"] * 3
    assert suggested(apart) == [("社会心态", "社会心理", "similar meaning and neighbours")]
    assert suggested(["社会心理; 社会心态; 舆论; 认同"] * 4) == []


def test_acronyms_are_paired_with_their_long_forms():
    counts = {
        "IR": 3,
        "information retrieval (IR)": 2,
        "infrared (IR)": 1,
        "AR": 2,
        "audit reports": 1,
    }
    assert [line[:2] for line in suggested(with_counts(counts))] == [
        ("IR", "information retrieval")
    ]


def test_a_name_that_the_user_chose_stays():
    records = with_counts({"Husserl": 5, "Edmund Husserl": 3, "E. Husserl": 2, "Huserl": 1})
    assert [line[:2] for line in suggested(records, thesaurus={"Huserl": "Husserl"})] == [
        ("Huserl", "Husserl"),
        ("Edmund Husserl", "Husserl"),
        ("E. Husserl", "Husserl"),
    ]


def test_the_workbench_words_every_reason():
    page = (PACKAGE / "app/static/map/lists.js").read_text(encoding="utf-8")
    worded = set(re.findall(r'\[\s*"([^"]+)",\s*t\(', page))
    assert {reason for _, _, reason in ENGLISH + CHINESE} <= worded
