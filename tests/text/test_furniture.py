"""Labels, stage directions and repeated headings are not counted; the same words elsewhere are."""

from collections import Counter

import pytest

import semnet

PROSE = "Night shifts shorten sleep, and rest breaks help the nurses on the ward."
CHINESE = "我们要发展农业，改善农村的道路和学校，增加农民的收入。"


def counts(text, **options):
    table = semnet.ngrams([text], n=1, min_count=1, quiet=True, **options)
    return Counter(dict(zip(table["ngram"].str.lower(), table["count"], strict=True)))


@pytest.mark.parametrize(
    ("sentence", "word"),
    [
        ("As Table 2 shows, naps help.", "table"),
        ("Naps help (see Fig. 3b).", "fig"),
        ("Naps are listed in Appendix A.", "appendix"),
        ("FIGURE 4.1: Naps by ward", "figure"),
        ("Naps are in section 1 and meals are in section 2.", "section"),
        ("Las siestas están en la tabla 1 y las comidas en la tabla 2.", "tabla"),
        ("Naps help. [Laughter] They do.", "laughter"),
        ("Naps help--[laughter]--a lot (loud applause).", "applause"),
        ("Naps [bell rings] help [bell rings] the staff [bell rings].", "bell"),
        ("我们要发展农业（热烈掌声），改善农村的道路。", "掌声"),
        ("我们要发展农业【掌声】，改善农村的道路。", "掌声"),
    ],
)
def test_furniture_is_not_counted(sentence, word):
    assert word in " ".join(counts(sentence, keep_references=True))
    assert word not in " ".join(counts(sentence))


@pytest.mark.parametrize(
    "sentence",
    [
        "The oak table is our best table. We sell a table 2 metres long and the Coffee Table 3.",
        "The surgeon found an appendix 8 mm wide, and removed the appendix.",
        "Laughter is social, and we measured laughter in pairs.",
        "The law has Section 230, and the firm filed for Chapter 11.",
        "The treaty binds the Annex I countries.",
        "They said that [the hospital] was full.",
    ],
)
def test_the_same_words_as_a_subject_are_counted(sentence):
    assert counts(sentence) == counts(sentence, keep_references=True)


def test_a_repeated_heading_counts_once():
    text = "\n\n".join(["Continued on next page", *[PROSE] * 8] * 4)
    assert counts(text, keep_references=True)["page"] == 4
    assert counts(text)["page"] == 1
    assert counts(text)["sleep"] == 32


def test_a_repeated_salutation_counts_once():
    assert counts(("各位代表！" + CHINESE * 5) * 4)["代表"] == 1


def test_answers_that_fill_a_text_all_count():
    assert counts("\n\n".join(["Free parking", "Longer hours", PROSE] * 5))["parking"] == 5


def test_a_label_is_no_node():
    text = " ".join(f"Table {n} shows that night shifts shorten sleep." for n in range(1, 40))
    nodes = set(semnet.build([text], quiet=True, min_count=1).nodes["label"])
    assert "sleep" in nodes
    assert "Table" not in nodes
