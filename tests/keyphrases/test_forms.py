"""Forms of one name are one keyword, and what only frames a text is none."""

import pytest

import semnet

THINGS = "birds ships maps rivers music bread clocks lamps".split()


def words(source, top=0, **options):
    return list(semnet.keywords(source, top=top, quiet=True, **options)["keyword"])


def story(opening, sentence):
    return [" ".join([opening, *(sentence.format(thing) for thing in THINGS)])]


@pytest.mark.parametrize(
    ("opening", "short", "shown"),
    [
        ("We joined the Open Data Charter (ODC) in Oslo.", "ODC", "Open Data Charter"),
        ("We joined the ODC (Open Data Charter) in Oslo.", "ODC", "Open Data Charter"),
        ("We use the Open Data Quality Index (OD QI) in Oslo.", "OD QI", "Open Data Quality Index"),
        ("We asked the World Bank, and the World Bank agreed.", "Bank", "World Bank"),
    ],
)
def test_a_name_is_listed_once(opening, short, shown):
    found = words(story(opening, f"They told the {short} about {{}}."))
    assert shown in found[:3]
    assert short not in found


@pytest.mark.parametrize(
    ("long", "short"),
    [("Northern Ireland", "Ireland"), ("Mexico City", "Mexico"), ("Bank of England", "England")],
)
def test_two_names_that_share_a_word_are_both_listed(long, short):
    opening = f"We saw {long}, and wrote about {long}, and left {long}."
    assert {long, short} <= set(words(story(opening, f"They sold {{}} in {short}.")))


def test_british_and_american_spellings_are_one_keyword():
    found = words(story("We like decentralization.", "They want decentralisation for {}."))
    assert [word for word in found if word.startswith("decentral")] == ["decentralisation"]


def test_a_date_is_a_keyword_only_as_the_name_of_an_event():
    found = words(story("I sent a letter dated July 20.", "After September 11, they sold {}."))
    assert "September 11" in found
    assert not [word for word in found if "July" in word]
    assert not [word for word in words(story("", "On 20 July 2020 they sold {}.")) if "Jul" in word]


def test_whoever_is_only_addressed_is_no_keyword():
    assert "sir" not in words(story("", "We have no {}, sir."))
    assert "parking" in words(story("", "parking, {}, prices."))


@pytest.mark.parametrize("subject", ["table", "figure", "appendix", "laughter"])
def test_a_word_of_the_furniture_can_be_the_subject(subject):
    texts = [f"We like the {subject}. It is the {subject} for {thing}." for thing in THINGS]
    assert words(texts)[0] == subject


def test_the_framework(shared):
    path = shared / "data" / "studies" / "ai_risk_framework.pdf"
    found, network = words(path, top=30), semnet.build(path, quiet=True)
    assert sum("Framework" in word or "RMF" in word for word in found) == 1
    assert {"privacy", "biases", "transparency"} <= set(found)
    nodes = list(network.nodes["label"])
    assert not {"Appendix", "Table", "Figure", "subcategories"} & set(found)
    assert not {"Appendix", "Table", "Figure"} & set(nodes)
    spelled = {word.lower().removesuffix("s"): word for word in found}
    for label in [*nodes, *network.keywords["keyword"]]:
        assert spelled.get(label.lower().removesuffix("s"), label) == label


@pytest.mark.parametrize(
    ("year", "coined"),
    [("2016", {"一带一路", "十三五", "供给侧结构性改革"}), ("2002", {"三个代表"})],
)
def test_a_report_lists_the_terms_that_it_coins(shared, year, coined):
    lines = (shared / "data/texts/zh_government_reports.txt").read_text("utf-8-sig").split("\n")
    found = words([line[5:] for line in lines if line.startswith(year)], top=20)
    assert coined <= set(found)
    assert "各位代表" not in found
