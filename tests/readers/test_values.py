from collections import Counter

import pytest

from semnet.errors import SemnetError
from semnet.options.reading import separator
from semnet.readers.records.abstracts import tidy_abstract

TEXT = "Beaver dams slow the flood water in upland streams. Wetland plants return quickly."


def counts(lists):
    return Counter(keyword.lower() for keywords in lists for keyword in keywords)


def column(*cells):
    return "id,keywords\n" + "".join(f'{at},"{cell}"\n' for at, cell in enumerate(cells))


def test_a_placeholder_is_a_missing_field(inputs, texts, keywords, write):
    assert texts(inputs / "na_abstract.ris")[0] == "Medicinal plants of the hills"
    found = keywords(inputs / "na_keyword.csv", keyword_field="keywords")
    assert counts(found) == {"open data": 2, "libraries": 2}
    assert counts(keywords(inputs / "placeholder.ris")) == {"sleep": 4, "memory": 3}
    path = write("a.csv", column("NA; null; nan", "N/A", "Na", "[No keywords available]"))
    assert keywords(path) == [("NA", "null", "nan"), (), ("Na",), ()]


@pytest.mark.parametrize(
    "abstract",
    [
        "{} © 2020 Elsevier B.V. All rights reserved.",
        "{}(C) 2019 The Authors. Published by Example Press Ltd.",
        "{} Copyright 2018 by Example Society.",
        "{} This article is protected by copyright. All rights reserved.",
        "{} (PsycInfo Database Record (c) 2021 APA, all rights reserved)",
        "{} (Contains 2 tables and 1 figure.)",
        "{} (ABSTRACT TRUNCATED AT 250 WORDS)",
        "{} Graphical Abstract: [Figure not available: see fulltext.] © 2021, The Author(s).",
        "{} Trial registration: NCT01234567.",
        "{} Published by Elsevier Inc.",
        "© 2019 Example Press LtdXX",
        "© 2019 Example Press B.V. {}",
        "© 2020, The Author(s), under exclusive licence to Example Press. {}",
        "Copyright © 2018 Ann Roe et al. This is an open access article under CC BY. {}",
        "Abstract {}",
        "BACKGROUND AND AIMS: {}",
        "[目的/意义]{}",
    ],
)
def test_what_is_added_to_an_abstract_is_left_out(abstract):
    assert tidy_abstract(abstract.replace("XX", "{}").format(TEXT)) == TEXT


@pytest.mark.parametrize(
    "abstract",
    [
        "Purpose - We ask why. Design/methodology/approach - We count. Findings - It is new.",
        "PurposeWe ask why.MethodsWe count.ConclusionsIt is new.",
        "Objective: We ask why. DATA EXTRACTION AND SYNTHESIS: We count. Results: It is new.",
    ],
)
def test_the_headings_of_a_structured_abstract_are_left_out(abstract):
    assert tidy_abstract(abstract) == "We ask why. We count. It is new."


@pytest.mark.parametrize(
    "abstract",
    [
        "We study libraries. Copyright law limits what they lend. Copyright 1976 reforms did more.",
        "Design Thinking is taught widely. Results show that it helps.",
        "Abstract Expressionism came late to Spain. We trace abstract expressionism in Madrid.",
        "We (a) count, (b) weigh and (c) compare dams in Matlab©. Two were published by the state.",
    ],
)
def test_an_abstract_may_be_about_such_things(abstract):
    assert tidy_abstract(abstract) == abstract


def test_a_notice_in_a_field_of_its_own_or_in_the_middle(inputs, texts):
    assert texts(inputs / "ebsco_copyright.ris")[0] == f"Upland floods\n\n{TEXT}"
    both = tidy_abstract(f"{TEXT} © 2020 Example Press. All rights reserved. {TEXT * 4}")
    assert both.split() == f"{TEXT} {TEXT * 4}".split()


def test_markup_is_no_text(inputs, texts, keywords, write):
    first, second = texts(inputs / "html_cells.csv")
    assert first == "The clinic was very clean.\n\nThe nurses were kind.\n\nmore"
    assert second == "The nurses\xa0were late & rude."
    assert texts(write("a.csv", "id,text\n1,If a <b and c> d\n")) == ["If a <b and c> d"]
    assert keywords(write("b.csv", column("<i>E. coli</i>; </script><b>"))) == [
        ("E. coli", "</script><b>")
    ]


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("starred.csv", {"asthma": 4, "inhaler": 4, "child": 2, "adult": 2}),
        ("endnote_mesh.ris", {"neoplasms": 3, "humans": 3, "smoking": 3}),
        ("endnote_mesh.enw", {"neoplasms": 3, "humans": 3, "smoking": 3}),
        ("endnote_mesh.xml", {"neoplasms": 3, "humans": 3, "smoking": 3}),
        ("zoorecord.txt", {"lutra lutra": 3, "neovison vison": 2}),
        ("slash.csv", {"hiv/aids": 1, "crispr/cas9": 1, "malaria": 1}),
        ("mixed_sep.csv", {"open data": 2, "libraries": 3, "metadata": 2, "archives": 3}),
        ("zotero.csv", {"beaver": 4, "flood": 4, "wetland": 4, "to read": 1}),
        ("scopus_chinese_interface.csv", {"open access": 3, "metadata": 3, "libraries": 3}),
    ],
)
def test_keywords_are_counted_rightly(inputs, keywords, name, expected):
    assert counts(keywords(inputs / name)) == expected


def test_indexers_marks_go_and_lookalikes_stay(write, keywords):
    marked = "Asthma/dt [Drug Therapy]; Asthma [*diagnosis, therapy]; Asthma/; Asthma*; "
    marked += "*Asthma/prevention &amp; control/*therapy"
    kept = ("A*", "*-algebra", "benzo[a]pyrene", "[18F]FDG", "work/education", "PET/CT")
    assert keywords(write("a.csv", column(marked, "; ".join(kept)))) == [("Asthma",) * 5, kept]


def test_commas_inside_keywords_part_nothing(inputs, keywords):
    assert keywords(inputs / "comma.csv") == [
        ("herbicide", "2,4-D", "weeds"),
        ("2,4-D", "1,3-butadiene", "toxicity"),
        ("soil", "herbicide (2,4-D)", "weeds"),
    ]
    found = keywords(inputs / "comma_mesh.csv")
    assert list(map(len, found)) == [2, 1, 1, 1, 1]
    assert found[0] == ("Diabetes Mellitus, Type 2", "Insulin")


def test_the_separator_is_named_and_can_be_given(inputs, corpus, keywords, write):
    assert any("parted by commas" in note for note in corpus(inputs / "comma.csv").notes)
    assert keywords(inputs / "slash.csv", keyword_separator="/")[0] == ("HIV", "AIDS")
    path = write("a.csv", column("co-word -- a; b", "x y"))
    assert keywords(path, keyword_separator=" -- ")[0] == ("co-word", "a; b")
    assert keywords(path, keyword_separator=separator("space"))[1] == ("x", "y")


@pytest.mark.parametrize("header", ["keyword,keyword,keyword", "Keyword 1,Keyword 2,Keyword 3"])
@pytest.mark.parametrize("field", [None, "keyword"])
def test_every_keyword_column_is_read(inputs, write, keywords, header, field):
    table = (inputs / "keyword_columns.csv").read_text().replace("keyword,keyword,keyword", header)
    found = keywords(write("a.csv", table), keyword_field=field)
    assert found[0] == ("open data", "libraries", "metadata")


def test_fields_are_found_whatever_they_are_called(inputs, read, write):
    for name in ("scopus_chinese_interface.csv", "zotero.csv", "zotero_csl.json"):
        fields = read(inputs / name)[0].fields
        assert fields["year"] == "2020"
        assert fields.keys() >= {"title", "authors", "type"}
    for header, value in [
        ("Published Year", "2019"),
        ("Publication Date", "3 May 2019"),
        ("年", "２０１９"),
    ]:
        path = write("a.csv", f'Title,{header},"Times Cited, WoS Core"\nMaps,{value},"1,204"\n')
        assert {"year": "2019", "citations": "1204"}.items() <= read(path)[0].fields.items()


def test_lone_keywords_give_way_to_titles(inputs, corpus):
    found = corpus(inputs / "one_keyword.ris")
    assert found.mode == "text"
    assert "no record has more than one keyword" in found.notes[1]


@pytest.mark.parametrize("header_rows", [2, 3])
def test_a_survey_gives_its_answers(inputs, write, read, header_rows):
    lines = (inputs / "qualtrics.csv").read_text().splitlines(keepends=True)
    table = "".join(lines[:header_rows] + lines[3:]).replace("2024-03-0", "March 2024 ")
    answers = read(write("a.csv", table))
    assert [answer.id for answer in answers] == [f"R_{number}abc" for number in range(5)]
    assert answers[1].text == "Quiet rooms are always full during exams."


def test_a_one_word_summary_is_not_the_text(inputs, texts):
    assert texts(inputs / "survey_summary.csv")[0] == "The nurses were kind and the ward was clean"


def test_many_bad_rows_are_an_error_that_names_the_line(inputs, write, corpus):
    with pytest.raises(SemnetError, match=r"3 of its 4 records .* line 3: it has 7 cells"):
        corpus(inputs / "extra_column.csv")
    good, bad = '1,"Two\nlines."\n\n' * 50, "2,Too,many\n"
    found = corpus(write("a.csv", "id,text\n" + good + bad), keep_duplicates=True)
    assert [record[:3] for record in found.excluded] == [("a.csv, line 152", "", "unparsed")]
    assert (found.read, len(found)) == (51, 50)
    with pytest.raises(SemnetError, match="line 152"):
        corpus(write("a.csv", "id,text\n" + good + bad * 6))


def test_a_tagged_file_is_read_the_same_in_any_blocks(write, corpus, monkeypatch):
    record = "TY  - JOUR\nTI  - Maps {}\nAB  - One\n two.\n\nKW  - a\nb\nER  - \n\n"
    path = write("a.ris", record.format(1) + "TY  - JOUR\nER  - \n" + record.format(2))
    for size in (1, 7, 30, 1000):
        monkeypatch.setattr("semnet.readers.formats.tagged._BLOCK", size)
        found = corpus(path)
        texts = [document.text for document in found.with_text().documents()]
        assert texts == [f"Maps {number}\n\nOne two.\n\na\n\nb" for number in (1, 2)]
        assert found.excluded[0].document == "a.ris, line 10"
