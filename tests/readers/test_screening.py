import pandas as pd
import pytest

import semnet
from semnet.bibliography import catalogue, records_by
from semnet.errors import SemnetError
from semnet.options import values
from semnet.options.reading import ScreenOptions, condition
from semnet.readers import screen

TABLE = """\
id,Title,Year,Document Type,Journal,Cited by,DOI,Sent,Keywords
a,Gene maps,2014,Article,"Science, Technology & Society",12,10.1000/a,2020-01-05,x; y
b,Call for Papers,2015,Editorial Material,Maps,0,,2020-06-30,x; z
c,Genetic drift,2020,Article; Early Access,Maps,3,10.1000/c,2020-07-01,y; z
d,A survey,2021,Review,Maps,100,,,x; y
e,Old maps,,Book Review,,,,,
f,Gene maps,2014,Article,,,10.1000/A,,
"""


@pytest.fixture
def table(write, corpus):
    return corpus(write("a.csv", TABLE))


def ids(corpus):
    return "".join(document.id for document in corpus.documents())


def where(corpus, *conditions):
    return screen(corpus, ScreenOptions(where=tuple(map(condition, conditions))))


def drop(corpus, listed):
    return screen(corpus, ScreenOptions(drop_records=values.word_list()(listed)))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("year>=2015", "bcd"),
        ("YEAR < 2015", "a"),
        ("year=2015-2020", "bc"),
        ("year=2014,2020-2030", "acd"),
        ("year!=2015-2020", "ade"),
        ("year=", "e"),
        ("year!=", "abcd"),
        ("type=Article,Review", "acd"),
        ("type!=editorial", "acde"),
        ("document type=Early Access", "c"),
        ("document type!=Editorial", "acde"),
        ("title~gene", "ac"),
        ("title!~call for papers", "acde"),
        ("source=science, technology & society", "a"),
        ("citations>9", "ad"),
        ("keywords=z", "bc"),
        ("sent<=2020-06", "ab"),
        ("sent>2020-06-29", "bc"),
    ],
)
def test_conditions(table, text, expected):
    found = where(table, text)
    assert ids(found) == expected
    assert (len(found), found.read - len(found.excluded)) == (len(expected), len(expected))
    assert "".join(found.field_values("id")) == ids(found.with_text()) == expected


def test_each_record_is_left_out_for_its_first_reason(table):
    found = where(table, "year>=2015", "type=Article,Reveiw")
    assert [(record.document, record.reason, record.detail) for record in found.excluded] == [
        ("a", "screened", "not year>=2015"),
        ("b", "screened", "not type=Article,Reveiw"),
        ("d", "screened", "not type=Article,Reveiw"),
        ("e", "screened", "not year>=2015 (no year)"),
        ("f", "duplicate", "DOI"),
    ]
    assert any("nothing matched Reveiw" in note for note in found.notes)
    assert (found.types, ids(table)) == ({"Article": 1}, "abcde")


def test_screening_parses_nothing_again(table, tmp_path):
    (tmp_path / "a.csv").unlink()
    assert ids(drop(where(table, "year>=2015", "type!=Review"), ["b"])) == "c"


@pytest.mark.parametrize(
    "text", ["year", "=2015", "year=>2015", "year>recent", "title~", "year>2015 and type=Article"]
)
def test_a_malformed_condition_is_refused(text):
    with pytest.raises(ValueError, match=r"write a field|needs"):
        condition(text)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("yaer=2015", "--where: there is no field 'yaer' .* Year"),
        ("title>3", "title holds no numbers"),
        ("type=Poem", "no record.* The values of type are: Article"),
    ],
)
def test_a_condition_that_cannot_hold_says_why(table, text, message):
    with pytest.raises(SemnetError, match=message):
        where(table, text)


def test_records_are_dropped_by_any_of_their_ids(table, write):
    found = drop(table, ["B", "https://doi.org/10.1000/C", "f", "zz"])
    assert ids(found) == "de"
    assert "--drop-records: nothing matched zz." in found.notes
    frame = pd.DataFrame({"theme": [1], "document": ["d"]})
    files = write("ids.txt", "d\r\n", "utf-16"), write("ids.csv", "title;document\nA survey;d\n")
    assert [ids(drop(table, listed)) for listed in (frame, *files)] == ["abce"] * 3


def test_texts_are_screened_by_file_and_folder(write, corpus, tmp_path):
    for name in ("old/a.txt", "new/b.txt", "new/c.txt"):
        write(name, "One.\nTwo.\n")
    lines = corpus(tmp_path, lines=True)
    assert ids(drop(where(lines, "folder=new", "file!~c.txt"), ["new/b.txt:1"])) == "new/b.txt:2"


def test_types_and_repeated_notices_are_reported(write, corpus, table):
    assert list(table.types.items())[:2] == [("Article", 2), ("Book Review", 1)]
    advert = "Subscribe now to the leading journal of upland rivers, and receive a free map of dams"
    rows = [f"Call for papers,{year}," for year in range(2010, 2014)]
    rows += [f'Issue {number},2020,"{advert}"' for number in range(3)]
    found = corpus(write("b.csv", "\n".join(["title,year,abstract", *rows, "Dams,2020,"])))
    assert found.repeated == [("Call for papers", 4), ("Issue 0", 3)]
    assert where(found, "title!~call").repeated == [("Issue 0", 3)]


def test_types_are_counted_alike_everywhere():
    types = [
        "Article",
        "Article; Early Access",
        "Journal Article; Comment",
        "硕士",
        "博士",
        "A",
        "A-",
        "A; B",
    ]
    frame = pd.DataFrame({"text": "Beavers build dams.", "Document Type": types})
    expected = {"Article": 3, "A": 1, "A-": 1, "A; B": 1, "博士": 1, "硕士": 1}
    found = semnet.read(frame)
    assert found.types == expected
    table = records_by(catalogue(types, [{"type": name} for name in types]), "type")
    assert dict(zip(table["type"], table["documents"], strict=True)) == expected
    table = semnet.crosstab(frame, by="document type")
    assert dict(zip(table["group"], table["group_size"], strict=True)) == expected
    assert (ids(where(found, "type=硕士")), ids(where(found, "type=thesis"))) == ("4", "45")
