import pytest

WORKS = [
    ("Town library extends its hours", "It opens on Sundays.", "Libraries", "Opening hours"),
    ("Ferry fares rise again", "It is their only road.", "Ferries", "Fares"),
    ("School meals go local", "Kitchens buy from farms.", "Schools", "Food"),
]
RULE = "_" * 60
EXPORTS = {
    "plain": "Title: {0}\nAuthor: Li, X\nYear: 2021\nKeywords: {2}; {3}\nAbstract: {1}\n\n",
    "authors first": "Authors: Li, X\nTitle: {0}\nAbstract: {1}\nKeywords: {2};\n{3}\nYear: 2021\n",
    "Ovid": "<{n}>\nUnique Identifier\n  10{n}\nTitle\n  {0}\nAuthors\n  Li X\n  Wu Y\n"
    "MeSH Subject Headings\n    *{2}/hi [History]\n    {3}\nAbstract\n  {1}\n"
    "Year of Publication\n  2021\n\n",
    "Ovid's tags": "<{n}>\nVN  - Ovid\nUI  - 10{n}\nAU  - Li X\nAU  - Wu Y\nTI  - {0}\n"
    "MH  - *{2}/hi [History]\nMH  - {3}\nAB  - {1}\nYR  - 2021\n\n",
    "EBSCO": RULE + "\nRecord: {n}\nTitle:\n{0}\nAuthors:\nLi, X\nSource:\nTown Studies\n"
    "Subject Terms:\n*{2}\n*{3} -- Wales\nAbstract:\n{1}\nPublication Year:\n2021\n\n",
    "EBSCO's tags": "Record: {n}\nTI- {0}\nAU- Li, X\nSU- {2}; {3}\nAB- {1}\nYR- 2021\n\n",
    "ProQuest": RULE + "\n\n{0}\n\nAuthor: Li, X\n\nhttps://example.org/{n}\n\nAbstract: {1}\n\n"
    "Links: https://example.org/l\n\nSubject: {2}; {3}\n\nTitle: {0}\n\nDegree date: 2021\n\n"
    "University/institution: University number {n} of the North\n\n",
}


def export(template):
    return "".join(template.format(*work, n=n) for n, work in enumerate(WORKS, 1))


@pytest.mark.parametrize("name", EXPORTS)
def test_labelled_text_is_records(write, read, texts, name):
    path = write("a.txt", "Search for: towns\nResults: 3\n\n" + export(EXPORTS[name]))
    records = read(path)
    assert [record.keywords for record in records] == [work[2:] for work in WORKS]
    assert {record.fields["year"] for record in records} == {"2021"}
    assert texts(path, need_text=True) == [f"{title}\n\n{text}" for title, text, *_ in WORKS]


def test_the_headings_of_an_abstract_are_no_labels(write, texts):
    path = write("a.txt", export("Title: {0}\nAbstract: {1}\nResults: Few came.\nYear: 2021\n\n"))
    assert all("Few came." in text for text in texts(path))


def test_a_story_below_its_labels_is_the_text(write, texts):
    story = "{1} " * 20
    path = write("a.txt", export(f"Title: {{0}}\nAuthor: Li\nDate: 2021\n\n{story}\n\nEnd.\n\n"))
    assert texts(path)[1] == f"{WORKS[1][0]}\n\n{story.format(*WORKS[1]).strip()}\n\nEnd."


def test_a_report_that_lists_works_is_running_text(write, corpus):
    report = "The town has grown, and so has its library.\n\n" * 50 + export(EXPORTS["plain"])
    assert corpus(write("a.txt", report)).inputs[0].format == "plain text"


def test_interviews_below_their_titles_are_a_transcript(write, corpus):
    turns = "Ann: What do you read?\nBo: Mostly novels.\n" * 5
    path = write("a.txt", export("Title: {0}\nDate: 2021\nSource: Tape\n\n" + turns + "\n"))
    assert {"Ann", "Bo"} <= set(corpus(path).field_values("speaker"))


def test_a_year_on_a_line_of_its_own_ends_no_record(write, texts):
    path = write("a.txt", export("{n}.\nTitle: {0}\nAbstract: Since\n2019.\n{1}\nYear: 2021\n\n"))
    assert texts(path) == [f"{title}\n\nSince 2019. {text}" for title, text, *_ in WORKS]
