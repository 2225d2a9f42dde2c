"""Whatever the user gives is used, or they are told."""

from pathlib import Path

import pandas as pd
import pytest
from command_line import semnet_command
from kept_terms import counts, records, terms_of

import semnet
from semnet import SemnetError
from semnet.readers.screening import listed_ids
from semnet.readers.term_lists import read_stopwords, read_thesaurus
from semnet.readers.wordlists import ListContext

INPUTS = Path(__file__).parents[1] / "inputs"
TEXT = "Maria Lopez changed the night shifts. Maria refused my overtime pay for the night shift."
SPEAKERS = pd.DataFrame(
    {
        "text": ["Taxes rise.", "Taxes fall.", "Jobs grow.", "Next question."],
        "speaker": ["Joe Biden", "Joe Biden", "Donald J Trump", "Moderator"],
    }
)


@pytest.fixture
def write(tmp_path):
    def written(name, text, encoding="utf-8"):
        (tmp_path / name).write_bytes(text.encode(encoding))
        return tmp_path / name

    return written


@pytest.fixture
def notes(capsys):
    def of_run(source, command=semnet.tokens, **options):
        command([source] if isinstance(source, str) else source, **options)
        return capsys.readouterr().err

    return of_run


def test_a_list_is_read_in_the_code_page_of_the_corpus(write):
    listed = write("stop.txt", "koń\ndzień\n", "cp1250")
    words = counts(["Mały koń je siano cały dzień."], stopwords=listed, language="pl")
    assert "siano" in words and not {"koń", "dzień"} & set(words)


def test_a_lists_encoding_is_named_and_can_be_given(write, notes):
    listed, text = INPUTS / "stop_1252.txt", (INPUTS / "es.txt").read_text("utf-8")
    told = notes(text, stopwords=listed)
    assert "--stopwords is read as CP1252" in told and "están, fácil." in told
    for named in (None, "cp1252"):
        words = counts(INPUTS / "es.txt", stopwords=listed, encoding=named)
        assert "señor" not in words and all("Ã" not in word for word in words)
    source = write("es.txt", text, "cp1252")
    assert counts(source, stopwords="none", encoding="cp1252")["señor"] == 3
    assert "señor" not in counts(source, stopwords=listed, encoding="cp1252")


@pytest.mark.parametrize(
    ("saved", "named"),
    [("utf-8", "cp1252"), ("utf-8-sig", "gb18030"), ("utf-16", "big5"), ("gbk", "utf-8")],
)
def test_the_inputs_encoding_does_not_garble_a_list(write, saved, named):
    assert read_stopwords(write("a.txt", "研究\n我们", saved), ListContext(named)) == [
        "研究",
        "我们",
    ]


@pytest.mark.parametrize(
    ("option", "text"),
    [
        ("dictionary", "señor"),
        ("thesaurus", "señor,amo"),
        ("only_terms", "señor"),
        ("concepts", "*Amo\nseñor"),
        ("concepts", "Amo,señor"),
    ],
)
def test_the_encoding_reaches_every_list(write, notes, option, text):
    source, listed = write("a.txt", "El señor lee.", "cp850"), write("list.txt", text, "cp850")
    told = notes(source, encoding="cp850", **{option: listed})
    assert "is read as CP850." in told and "matched nothing" not in told


def test_the_encoding_reaches_a_list_of_records(write):
    source = write("a.csv", "id,text\nniño,Uno dos.\notro,Tres cuatro.\n", "cp850")
    corpus = semnet.read(source, encoding="cp850", drop_records=write("b.txt", "niño", "cp850"))
    assert len(corpus) == 1 and "--drop-records is read as CP850." in corpus.notes


def test_the_synonyms_of_bibliometrix():
    thesaurus = INPUTS / "synonyms_bibliometrix.txt"
    outcome = semnet_command("pairs", INPUTS / "synonyms_records.csv", "--thesaurus", thesaurus)
    assert [(row["source"], row["target"], row["count"]) for row in outcome.rows] == [
        ("care", "love", "4")
    ]
    assert "each line is read as synonyms" in outcome.err


@pytest.mark.parametrize(
    "text",
    [
        "love; affection;\r\ncare;care;caring;nursing\r\nalone\r\n",
        "love,affection,,\ncare,Care,caring,nursing\n",
        "term,synonyms\nlove,affection\ncare,caring,nursing\n",
        'Synonyms,Preferred term\naffection,love\n"caring, nursing",care\n',
        "词语\t同义词\nlove\taffection\ncare\tcaring\n\tnursing\n",
    ],
)
def test_other_shapes_of_synonyms(write, text):
    expected = [("affection", "love"), ("caring", "care"), ("nursing", "care")]
    assert read_thesaurus(write("a.txt", text)) == expected


@pytest.mark.parametrize(
    "text",
    [
        "a;x;3\nb;y;2\n",
        "a;x;acronym\nb;y;acronym\n",
        "a,x,ask Ann\nb,y\n",
        "label;replace by;why\na;x;one\nb;y;two\n",
    ],
)
def test_a_third_column_of_comments_is_no_synonym(write, text):
    assert read_thesaurus(write("a.csv", text), reading := ListContext()) == [
        ("a", "x"),
        ("b", "y"),
    ]
    assert "column 3 is not used" in reading.remarks[0]


@pytest.mark.parametrize(
    ("option", "text", "column"),
    [
        ("stopwords", "count,word\n3,night\n", 1),
        ("dictionary", "night shift,3,n,rota\novertime pay,2\n", 4),
        ("only_terms", "Maria,Lopez\nnight,evening\n", 2),
        ("concepts", "concept,words,comment\nWork,shift,by Ann\n", 3),
    ],
)
def test_an_unused_column_is_named(write, notes, option, text, column):
    assert f"column {column} is not used" in notes(TEXT, **{option: write("a.csv", text)})


@pytest.mark.parametrize("option", ["stopwords", "dictionary", "thesaurus"])
def test_an_empty_list_is_named(write, notes, option):
    assert f"--{option} has no entries." in notes(TEXT, **{option: write("a.txt", "# to do\n")})


def test_entries_on_one_line_all_count(write):
    found = counts(TEXT, dictionary=write("a.txt", "night shift, overtime pay"))
    assert (found["night shift"], found["overtime pay"]) == (2, 1)
    assert list(listed_ids(write("b.txt", "a1, b2, c3"))) == ["a1", "b2", "c3"]


def test_a_second_sheet_is_named(tmp_path, notes):
    with pd.ExcelWriter(tmp_path / "a.xlsx") as book:
        for word in ("night", "pay"):
            pd.DataFrame({"word": [word]}).to_excel(book, sheet_name=word, index=False)
    assert "only the first sheet is used" in notes(TEXT, stopwords=tmp_path / "a.xlsx")


@pytest.mark.parametrize(
    "options",
    [
        {"exclude": "Lopez,Mraia"},
        {"dictionary": ["night shift", "Mraia"]},
        {"only_terms": ["Lopez", "Mraia"]},
        {"thesaurus": {"Mraia": "manager"}},
        {"concepts": {"Manager": "Lopez, Mraia"}},
        {"concepts": {"Manager": "Lopez or near(Mraia-pay)"}},
    ],
)
def test_a_word_that_matches_nothing_gets_the_nearest_term(notes, options):
    assert "matched nothing: Mraia (nearest: maria)." in notes(TEXT, **options)


def test_what_matches_in_any_spelling_is_no_news():
    exclude = ["shift", "Shifts", "SHIFT", "the", "overtime pay", "Lopez"]
    lists = {"stopwords": ["zebra"], "thesaurus": {"Lopez": ""}, "dictionary": ["overtime pay"]}
    assert not terms_of(TEXT, exclude=exclude, **lists).unmatched
    assert not terms_of(TEXT, concepts={"Work": "shift", "Boss": "Maria"}, exclude="boss").unmatched
    assert not terms_of(TEXT, thesaurus={"Maria": "Manager"}, exclude="manager").unmatched
    keywords = records("Libraries; open access", "library; data")
    found = terms_of(keywords, exclude=["library", "open-access", "open"])
    assert found.unmatched == {"exclude": ["open"]}
    assert found.nearest_term("open") == "open access"


def test_a_word_to_look_up_and_a_node_get_the_nearest(notes):
    with pytest.raises(SemnetError, match=r"--around overtme: .* The nearest is overtime"):
        semnet.build([TEXT], around="overtme")
    assert "Pairs (nearest: Paris)" in notes(INPUTS / "cities.csv", semnet.build, exclude="Pairs")


def test_a_value_that_no_record_has_lists_the_values(notes):
    listed = "The values of speaker are: Donald J Trump; Joe Biden; Moderator."
    with pytest.raises(SemnetError, match=listed):
        semnet.read(SPEAKERS, where="speaker=Donald Trump")
    for condition in ("speaker!=Donald Trump", "speaker=Moderator,Trump", "speaker!~Donald Trump"):
        assert listed in notes(SPEAKERS, where=condition)
    assert "The values" not in notes(SPEAKERS, where="speaker!=Moderator")


@pytest.mark.parametrize(
    ("source", "command", "options"),
    [
        (records("a; b", "a; b; c"), semnet.pairs, {"pos": "noun"}),
        (records("a; b", "a; b; c"), semnet.pairs, {"window": 2}),
        (records("a; b", "a; b; c"), semnet.pairs, {"dictionary": ["a b"]}),
        (SPEAKERS, semnet.tokens, {"keyword_separator": "|"}),
        (TEXT, semnet.pairs, {"within": "paragraph", "window": "sentence"}),
        (TEXT, semnet.pairs, {"concept_unit": "sentence"}),
        (TEXT, semnet.pairs, {"merge": "basic", "normalize": "lower"}),
        (TEXT, semnet.ngrams, {"measure": "pmi"}),
        (TEXT, semnet.matrix, {"norm": "l1"}),
        (TEXT, semnet.matrix, {"window": 2, "kind": "tfidf"}),
        (TEXT, semnet.keywords, {"window": 2}),
        (TEXT, semnet.build, {"depth": 2, "min_count": 1}),
        (TEXT, semnet.build, {"dissimilarities": True, "min_count": 1}),
    ],
)
def test_an_option_without_effect_is_named(notes, source, command, options):
    idle, *_ = options
    told = [line for line in notes(source, command, **options).splitlines() if "no effect" in line]
    assert [line.split()[0] for line in told] == ["--" + idle.replace("_", "-")]
    others = {name: value for name, value in options.items() if name != idle}
    assert "no effect" not in notes(source, command, **others)


def test_an_option_given_twice(write):
    source = write("a.txt", TEXT)
    outcome = semnet_command("tokens", source, "--pos", "verb", "--pos", "propn")
    assert {"change", "maria"} <= {row["term"] for row in outcome.rows if row["kept"] == "true"}
    outcome = semnet_command("tokens", source, "--top", 1, "--top", 2)
    assert len(outcome.rows) == 2 and "--top is given twice" in outcome.err
    outcome = semnet_command("tokens", source, "--stopwords", "a.txt", "--stopwords", "b.txt")
    assert outcome.status == 2 and "takes one file" in outcome.err
