"""The methods paragraph says what was done, and cites only that."""

import dataclasses
import random
import re

import pytest

from semnet.kinds.items.keywords import Keywords
from semnet.kinds.items.listed import ListedWords
from semnet.kinds.links.record import InRecord
from semnet.options import Options
from semnet.options.network import MEASURES
from semnet.output.wording.methods import methods_paragraph


@pytest.fixture
def write(make_report):
    report = make_report()

    def paragraph(facts=None, **options):
        items = ListedWords() if Options(**options).fixed_vocabulary else report.facts.items
        changed = dataclasses.replace(report.facts, **{"items": items, **(facts or {})})
        return methods_paragraph(Options(**options), changed, report.graph)

    return paragraph


def test_the_default_run(write):
    text, _ = write()
    for said in [
        "12 documents (3,456 words) in English",
        "lemmatised",
        "nouns, proper nouns and adjectives",
        "built-in stop list",
        "at most 5 words apart in the same sentence",
        "log-likelihood ratio (Dunning, 1993)",
        "the 80 most frequent terms",
        "a count of at least 2",
        "each node's 3 strongest links",
        "6 nodes and 7 links",
        "2 communities (modularity 0.41)",
        "100 bootstrap samples of the 12 documents",
        "from 0.42 to 0.91. We regard 1 of the 2 as solid",
        "seed was 1.",
    ]:
        assert said in text


@pytest.mark.parametrize(
    ("options", "said", "unsaid"),
    [
        ({"window": 1, "within": "paragraph"}, "adjacent in the same paragraph", "apart in"),
        ({"window": "sentence"}, "once for each sentence", "kept their positions"),
        ({"ordered": True}, "counted separately", "Rosvall"),
        ({"measure": "npmi"}, "normalised pointwise mutual information", "Dunning"),
        ({"normalize": "stem"}, "Snowball", "lemmatised"),
        ({"normalize": "none"}, "taken as written", "lower-cased"),
        ({"pos": ("all",)}, "every part of speech", "Nivre"),
        ({"pos": ("NOUN", "VERB")}, "nouns and verbs", "adjectives"),
        ({"stopwords": "none"}, "No stop list", "built-in"),
        ({"stopwords": "/private/stop.txt"}, "our own stop list", "private"),
        ({"thesaurus": "/private/terms.txt"}, "our own thesaurus", "private"),
        ({"exclude": ("study", "paper")}, "“study” and “paper”", "further"),
        ({"nodes": 0, "links_per_node": 0}, "were all terms", "strongest"),
        ({"edges": 50, "min_score": 3.84}, "weight of at least 3.84", "positive"),
        ({"around": "class", "depth": 2}, "2 steps of “class”", "Price"),
        ({"communities": "infomap"}, "Infomap", "resolution"),
        ({"communities": "louvain", "resolution": 1.5}, "resolution 1.5", "Traag"),
        ({"layout": "spring"}, "Fruchterman", "ForceAtlas2"),
        ({"resamples": 0}, "was not assessed", "Hennig"),
        ({"where": ("type=Article,Review",)}, "type was “Article” or “Review”", "type="),
        ({"where": ("year<2020", "age>=18")}, "before 2020, and the field “age” was at", "<"),
        ({"where": ("title!~Ann",), "excerpts": False}, "title met a condition", "Ann"),
        ({"only_terms": "/private/cast.txt"}, "Only the terms on our own list", "private"),
        ({"concepts": "c.txt", "concept_unit": "sentence"}, "within each sentence", "stop list"),
        ({"split": "chapters"}, "divided into its chapters", "headings"),
        ({"split": "^Ann", "excerpts": False}, "at headings of our choice", "Ann"),
        ({"quoted": True, "seed": 7}, "inside quotation marks", "seed was 1"),
    ],
)
def test_each_option_changes_the_account(write, options, said, unsaid):
    text, references = write(**options)
    assert said in text and said not in write()[0]
    assert unsaid not in " ".join([text, *references])


def test_languages_get_their_own_tools(write):
    chinese, _ = write({"languages": {"zh": 12}})
    assert "jieba" in chinese and "verbs" in chinese
    assert "lemmatised" not in chinese and "Universal Dependencies" not in chinese
    mixed, _ = write({"languages": {"it": 2, "es": 7, "zh": 3}})
    assert "Spanish (7), Chinese (3) and Italian (2)" in mixed
    assert "In Spanish, we kept nouns" in mixed and "In Italian, words of every part" in mixed


def test_keyword_lists_have_no_tagger_or_window(write):
    facts = {"items": Keywords(), "links": InRecord}
    facts |= {"field": "DE", "min_frequency": 6, "units": "records"}
    facts |= {"documents": 20, "excluded": {"duplicate": 1, "no keywords": 7}}
    text, _ = write(facts, measure="cosine", window="document", min_frequency="price")
    assert "keywords of 12 records (field “DE”" in text and "of the 12 records" in text
    assert text.startswith("Of 20 records, we left out 1 duplicate and 7 without keywords.")
    assert "at least 6, the cut-off given by Price's formula" in text
    assert not re.search("tagged|lemmatised|stop list|words apart", text)


def test_citations_and_references_match_under_any_options(write):
    chance = random.Random(1)
    for _ in range(150):
        text, references = write(
            {"languages": dict.fromkeys(chance.sample(["en", "zh", "fa", "pl"], 2), 6)},
            measure=chance.choice(list(MEASURES)),
            communities=chance.choice(["leiden", "louvain", "walktrap", "infomap"]),
            layout=chance.choice(["forceatlas2", "spring", "kamada-kawai"]),
            normalize=chance.choice(["lemma", "stem", "lower", "none"]),
            tokenizer=chance.choice(["default", "nltk"]),
            min_frequency=chance.choice([1, "price", "donohue"]),
            resamples=chance.choice([0, 20]),
        )
        cited = set(re.findall(r"\(((?:van )?[A-Z]\w+)[^()]*, (\d{4})\)", text))
        listed = [re.match(r"([^,]+),.*?\((\d{4})\)", entry).groups() for entry in references]
        assert cited == set(listed) and len(listed) == len(cited)
