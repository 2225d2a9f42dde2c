import pytest
from made_files import saved_as

COVER = """Date and Time: Tuesday, March 3, 2020 9:41:00 AM CET
Job Number: 1234

Documents (3)

1. Upland floods
Client/Matter: -None-
Search Terms: beaver
News Timeline: May 1, 2010 to May 1, 2020
\f"""
ARTICLE = """
{title}

The Example Courier
March {day}, 2015 Monday

Copyright 2015 Example Newspapers All Rights Reserved

Section:\xa0NEWS; Pg. 2
Length:\xa020 words
Byline:\xa0By Staff Reporter

Body

{body}

Classification

Language:\xa0ENGLISH
Publication-Type:\xa0Newspaper
Subject:\xa0RIVERS (90%)

Load-Date:\xa0April 1, 2016

End of Document
\f"""
ARTICLES = [
    ("Upland floods", "Beaver dams slow the water.\n\nUpdate: the plants are back."),
    ("Trout since May 2014", "Trout use the deep pools."),
    ("Frog counts", "Frogs thrive near dams."),
]


def test_the_old_text_download(inputs, corpus):
    found = corpus(inputs / "nexis.txt")
    documents = list(found.documents())
    assert found.field_values("date") == [f"2015-03-0{day}" for day in range(1, 5)]
    assert documents[3].text == "Frog counts\n\nWetland plants and frogs thrive near beaver dams."
    fields = [documents[0].fields[name] for name in ("title", "year", "source", "authors")]
    assert fields == ["Upland floods", "2015", "The Example Courier", "Staff Reporter"]


def test_an_old_download_with_a_cover_an_edition_and_a_broadcast(inputs, write, read):
    text = (inputs / "nexis.txt").read_text(encoding="utf-8")
    text = "Download Request: Selected Items: 1-4\n" + text.replace("Monday\n", "Monday\n Final\n")
    body = "HOST: Frogs?\n\nUPDATE: Frogs.\n\nHOST: Thanks."
    text = text.replace(
        "Wetland plants and frogs thrive near beaver dams.", f"{body}\n\nGRAPHIC: A"
    )
    assert read(write("a.txt", text))[3].text == f"Frog counts\n\n{body}"


@pytest.mark.parametrize("cover", ["", COVER])
@pytest.mark.parametrize("kind", ["txt", "docx", "pdf"])
def test_nexis_uni(write, corpus, kind, cover):
    articles = (
        ARTICLE.format(title=title, day=day, body=body + "\n" * 3 * day)
        for day, (title, body) in enumerate(ARTICLES, 1)
    )
    found = corpus(write("a", saved_as(kind, cover + "".join(articles))))
    assert [d.text for d in found.documents()] == ["\n\n".join(article) for article in ARTICLES]
    names = ("title", "date", "year", "source", "authors")
    assert [found.field_values(name)[1] for name in names] == [
        *("Trout since May 2014", "2015-03-02", "2015", "The Example Courier", "Staff Reporter")
    ]


@pytest.mark.parametrize("kind", ["txt", "docx"])
def test_factiva(write, corpus, kind):
    text = "".join(
        f"Nature\n{title}\n\nBy Staff Reporter\n1,020 words\n{day} March 2015\n09:30\n"
        f"The Example Courier\nEXCOUR\n2\nEnglish\n(c) 2015 Example Newspapers\n\n{body}\n\n"
        f"Document EXCOUR002015030{day}eb3100001\n\n"
        for day, (title, body) in enumerate(ARTICLES, 1)
    )
    found = corpus(write("a", saved_as(kind, text + "Search Summary\nText beaver\n")))
    assert [d.text for d in found.documents()] == ["\n\n".join(article) for article in ARTICLES]
    assert [found.field_values(name)[1] for name in ("date", "source", "authors")] == [
        *("2015-03-02", "The Example Courier", "Staff Reporter")
    ]


LIBRARY = (
    "Town library extends its hours\n\nThe town library will open on Sundays from May.\n\n"
    "Readers asked for longer hours in a survey."
)


@pytest.mark.parametrize(
    ("name", "count"), [("factiva_codes.txt", 3), ("factiva_joined.txt", 3), ("factiva_de.html", 4)]
)
def test_factiva_as_it_is_downloaded(inputs, corpus, name, count):
    found = corpus(inputs / name)
    texts = [document.text for document in found.documents()]
    assert texts[0] == LIBRARY and texts[-1].count("\n\n") == 2
    assert found.field_values("date") == [f"2021-05-0{day + 1}" for day in range(count)]
    assert found.field_values("source") == ["Example Herald"] * count


@pytest.mark.parametrize("kind", ["txt", "docx", "pdf"])
@pytest.mark.parametrize("gap", ["\n", "\t", " "])
def test_factiva_with_field_codes(write, corpus, kind, gap):
    if (kind, gap) == ("pdf", "\t"):
        gap = "  "
    text = "".join(
        f"SE|Nature\nHD|{title}\nBY|Staff Reporter\nWC|20 mots\nPD|{day} mars 2015\n"
        "SN|The Example Courier\nSC|EXCOUR\nLA|Français\nCY|Example Newspapers 2015.\n\n"
        "LP|Dams slow the water.\n\nTD|IN the hills, plants are back.\n\n"
        "NS|gcat : General News\nRE|fra : France\nPUB|Example Newspapers\n"
        f"AN|Document EXCOUR002015030{day}eb3100001\n\n\n".replace("|", gap)
        for day, (title, _) in enumerate(ARTICLES, 1)
    )
    found = corpus(write("a", saved_as(kind, text.replace("\n\n\n", "\n\f"))))
    body = "Dams slow the water.\n\nIN the hills, plants are back."
    assert [d.text for d in found.documents()] == [f"{title}\n\n{body}" for title, _ in ARTICLES]
    assert [found.field_values(name)[1] for name in ("date", "source", "authors")] == [
        *("2015-03-02", "The Example Courier", "Staff Reporter")
    ]


@pytest.mark.parametrize(
    ("header", "end", "summary"),
    [
        ("9 words\n2 March 2015", "Document", "Search Summary\nText a\nResults Found 1\nTimestamp"),
        ("1.020 Wörter\n2 März 2015", "Dokument", "Zusammenfassung der Suche\nErgebnisse 1\nZeit"),
        ("9 palabras\n2 de marzo de 2015", "Documento", "Resumen de la búsqueda\nTotal 1\nHora"),
        ("9 字\n2015 年 3 月 2 日", "文件", "搜索摘要\n结果 1\n时间"),
    ],
)
def test_joined_factiva_downloads_in_other_languages(write, corpus, header, end, summary):
    text = "".join(
        f"{title}\n{header}\nCourier\nEXCOUR\nEnglish\nCopyright 2015 Example\n\n{body}\n\n"
        f"Page 1 of 2 © 2018 Factiva, Inc. All rights reserved.\n{end} EXCOUR0020150302eb3200001\n"
        f"\n{summary} 17 July 2018 11:15\n\ufeff"
        for title, body in ARTICLES
    )
    found = corpus(write("a.txt", text))
    assert [d.text for d in found.documents()] == ["\n\n".join(article) for article in ARTICLES]
    assert found.field_values("date") == ["2015-03-02"] * 3


def test_real_factiva_pdfs(shared, corpus):
    found = corpus(shared / "data" / "studies" / "factiva")
    assert found.field_values("date") == [
        *("1993-07-15", "2000-06-26", "2002-04-10", "2002-07-17", "2003-02-24")
    ]
    texts = [document.text for document in found.documents()]
    assert texts[0].split("\n\n")[1].startswith("Andrew Baxter on a breakthrough")
    for furniture in ("Factiva", "Search Summary", "Results Found", "rights reserved", "English"):
        assert not any(furniture in text for text in texts)


def test_proquest(inputs, corpus):
    found = corpus(inputs / "proquest_news.txt")
    texts = [document.text for document in found.documents()]
    assert len(texts) == 12 and not any(":" in text or "_" in text for text in texts)
    assert texts[0].endswith("from May.\n\nReaders asked for longer hours in a survey.")
    assert [found.field_values(name)[5] for name in ("title", "date", "source")] == [
        *("Ferry fares rise again", "2022-05-02", "Example Herald")
    ]


PROQUEST = {
    "English": "{rule}\n\n{title}\n\nAuthor: Doe, Jane\n\nAbstract: A summary.\n\n"
    "Full text: {body}\nCredit: By Jane Doe\n\nSubject: Rivers\n\nA new label: x\n\n"
    "Title: {title}: [Late Edition]\n\nPublication title: Courier; Leeds\n\nA stray line\n\n"
    "Publication date: Mar {day}, 2015\n\n"
    "ProQuest document ID: {day}\n\nDatabase: News\n\n",
    "Spanish": "{rule}\n\nDocumento {day} de 3\n\n{title}\n\n"
    "Autor: Doe, Jane\n\nResumen: Ninguno disponible.\n\n"
    "Texto completo: {body}\n\nMateria: Rivers\n\nTítulo de publicación: Courier\n\n"
    "Fecha de publicación: Mar {day}, 2015\n\nID del documento de ProQuest: {day}\n\n",
    "with headings": "{title}\nDoe, Jane . Courier\n\nProQuest document link\n\nFULL TEXT\n{body}\n"
    "\nDETAILS\n\nSubject:\nRivers\nTitle:\n{title}\nAuthor:\nDoe, Jane\nPublication title:\n"
    "Courier\nPublication date:\nMar {day}, 2015\nProQuest document ID:\n{day}\n\nLINKS\n\n\f",
}


@pytest.mark.parametrize("kind", ["txt", "docx", "pdf"])
@pytest.mark.parametrize("form", PROQUEST)
def test_proquest_in_other_forms(write, corpus, kind, form):
    text = "".join(
        PROQUEST[form].format(rule="_" * 60, title=title, body=body, day=day).rstrip("\f") + "\f"
        for day, (title, body) in enumerate(ARTICLES, 1)
    )
    footer = "_" * 60 + "\nContact us at: https://example.org\nDatabase copyright © 2019 ProQuest\n"
    found = corpus(write("a", saved_as(kind, text + footer)))
    assert [d.text for d in found.documents()] == ["\n\n".join(article) for article in ARTICLES]
    assert [found.field_values(name)[1] for name in ("date", "source", "authors")] == [
        *("2015-03-02", "Courier", "Doe, Jane")
    ]


def test_an_old_nexis_download_with_french_labels(write, corpus):
    text = "".join(
        f"{day} of 3 DOCUMENTS\n\nLe Courrier\n\n{day} mars 2015\n\n{title}\n\nAUTEUR: Ana Ruiz\n\n"
        f"RUBRIQUE: NATURE; Pg. 3\n\nLONGUEUR: 70 mots\n\n{body}\n\nSUJET: EAU (90%)\n\n"
        "LOCALISATION-GEO: EUROPE (55%)\n\nDATE-CHARGEMENT: 3 avril 2015\n\nLANGUE: FRENCH\n\n"
        "Copyright 2015 Exemple\nTous Droits Réservés\n\n"
        for day, (title, body) in enumerate(ARTICLES, 1)
    )
    found = corpus(write("a.txt", text))
    assert [d.text for d in found.documents()] == ["\n\n".join(article) for article in ARTICLES]
    assert [found.field_values(name)[1] for name in ("date", "section", "authors")] == [
        *("2015-03-02", "NATURE", "Ana Ruiz")
    ]
