"""XML and JSON give their records or a refusal, and never their codes as prose."""

import json

import pytest

from semnet.errors import SemnetError

WORKS = [
    ("Town library extends its hours", "It will open on Sundays from May.", ("Libraries", "Towns")),
    ("Ferry fares rise again", "Islanders say that it is their only road.", ("Ferries", "Fares")),
    ("School meals go local", "Kitchens will buy from nearby farms.", ("Schools", "Food, Local")),
]
TEXTS = [f"{title}\n\n{abstract}" for title, abstract, _ in WORKS]
ABSTRACTS = [abstract for _, abstract, _ in WORKS]
SUBJECTS = [subjects for *_, subjects in WORKS]


def each(template):
    return "".join(template.format(t=t, a=a, s=s, n=n) for n, (t, a, s) in enumerate(WORKS))


def escaped(xml):
    return xml.replace("<", "&lt;").replace(">", "&gt;")


DC = (
    '<dc xmlns:d="http://purl.org/dc/elements/1.1/"><d:title xml:lang="en">{t}</d:title>'
    "<d:creator>Li, X.</d:creator><d:subject>{s[0]} -- History -- 20th century.</d:subject>"
    "<d:subject>{s[1]}--Wales</d:subject><d:description>{a}</d:description><d:date>2021-05</d:date>"
    "<d:rights>All rights are reserved by number {n} of the publishers</d:rights></dc>"
)
OAI = (
    '<?xml version="1.0"?>\n<OAI-PMH xmlns="http://www.openarchives.org/OAI/2.0/">'
    '<request verb="ListRecords">x</request><ListRecords>{}<resumptionToken size="9">a'
    "</resumptionToken></ListRecords></OAI-PMH>\n"
)
IN_OAI = (
    f"<record><header><identifier>o:{{n}}</identifier></header><metadata>{DC}</metadata></record>"
)
DELETED = '<record><header status="deleted"><identifier>o:9</identifier></header></record>'
SRU = "<searchRetrieveResponse><version>1.1</version><records>{}</records></searchRetrieveResponse>"
CATALOGUES = {
    "OAI-PMH": OAI.format(DELETED + each(IN_OAI)),
    "pages of OAI-PMH": each(OAI.format(IN_OAI)),
    "SRU": SRU.format(each(f"<record><recordData>{DC}</recordData></record>")),
    "SRU, as strings": SRU.format(each(f"<record><recordData>{escaped(DC)}</recordData></record>")),
    "no root": each(DC),
    "MODS": "<modsCollection>"
    + each(
        "<mods><titleInfo><title>{t}</title></titleInfo><name><namePart>Li</namePart></name>"
        "<originInfo><dateIssued>2021</dateIssued></originInfo><abstract>{a}</abstract>"
        '<subject authority="lcsh"><topic>{s[0]}</topic><topic>Maps</topic></subject>'
        "<subject><topic>{s[1]}</topic>"
        "</subject><relatedItem><titleInfo><title>Town Studies</title></titleInfo></relatedItem>"
        "</mods>"
    )
    + "</modsCollection>",
    "Solr": '<response><lst name="responseHeader"><int name="status">0</int></lst><result>'
    + each(
        '<doc><str name="title">{t}</str><str name="abstract">{a}</str><int name="year">2021</int>'
        '<str name="keywords">{s[0]}; {s[1]}</str></doc>'
    )
    + "</result></response>",
    "DSpace's CSV": "id,dc.title[en],dc.description.abstract[en],dc.subject[en],dc.date.issued\n"
    + each('{n},{t},{a},"{s[0]}--Wales||{s[1]}",2021\n'),
    "DataCite": json.dumps(
        {
            "data": [
                {
                    "id": title[:3],
                    "attributes": {
                        "titles": [{"title": title}],
                        "descriptions": [{"description": abstract}],
                        "subjects": [{"subject": subject} for subject in subjects],
                        "publicationYear": 2021,
                    },
                }
                for title, abstract, subjects in WORKS
            ],
            "meta": {"years": [{"id": "2021", "title": "2021", "count": 3}]},
        }
    ),
    "Crossref": json.dumps(
        {
            "message": {
                "items": [
                    {
                        "DOI": f"10.5555/{title[:3]}",
                        "is-referenced-by-count": 1,
                        "title": [title],
                        "abstract": f"<jats:p>{abstract}</jats:p>",
                        "subject": subjects,
                        "issued": {"date-parts": [[2021, 5]]},
                        "reference": [{"article-title": "Another work of some length"}] * 40,
                    }
                    for title, abstract, subjects in WORKS
                ]
            }
        },
        indent=1,
    ),
}


@pytest.mark.parametrize("name", CATALOGUES)
def test_subjects_are_keywords_and_descriptions_are_abstracts(write, read, texts, name):
    path = write("a.csv" if "CSV" in name else "a.txt", CATALOGUES[name])
    records = read(path)
    assert [record.keywords for record in records] == SUBJECTS
    assert {record.fields["year"] for record in records} == {"2021"}
    assert texts(path, need_text=True) == TEXTS


ROWS = [{"title": title, "abstract": abstract} for title, abstract, _ in WORKS]
TITLED = {
    "RSS": "<rss><channel><title>News</title><description>All the news of our town</description>"
    + each(
        "<item><title>{t}</title><description><![CDATA[<p>{a}</p>]]></description>"
        "<pubDate>Sat, 01 May 2021 10:00:00 GMT</pubDate></item>"
    )
    + "</channel></rss>",
    "Atom": '<feed xmlns="http://www.w3.org/2005/Atom"><title type="html">News</title>'
    + each(
        '<entry><title>{t}</title><summary>{a}</summary><link href="x"/><link href="y"/></entry>'
    )
    + "</feed>",
    "attributes": "<posts>" + each('<row Id="{n}" Title="{t}" Body="{a}"/>') + "</posts>",
    "articles": "<all>"
    + each("<article><title>{t}</title><body><p>{a}</p></body></article>")
    + "</all>",
    "several names": "<dblp>" + each("<k{n}><title>{t}</title><text>{a}</text></k{n}>") + "</dblp>",
    "a stray word": "<all>saved" + each("<r><title>{t}</title><text>{a}</text></r>") + "</all>",
    "rows": json.dumps([list(ROWS[0]), *(list(row.values()) for row in ROWS)]),
    "any key": json.dumps({"ok": True, "reply": {"works": ROWS}}),
    "beside a title": json.dumps({"title": "My list", "works": ROWS}),
    "by id": json.dumps({f"w{n}": row for n, row in enumerate(ROWS)}, indent=1),
    "two lists": json.dumps({"train": ROWS[:2], "test": ROWS[2:]}),
    "a list of pages": json.dumps([{"page": 1, "works": ROWS[:2]}, {"page": 2, "works": ROWS[2:]}]),
    "a page a line": "\n".join(json.dumps({"works": rows}) for rows in (ROWS[:2], [], ROWS[2:])),
    "search hits": json.dumps({"hits": {"hits": [{"_id": "x", "_source": row} for row in ROWS]}}),
    "by columns": json.dumps({key: dict(enumerate(row[key] for row in ROWS)) for key in ROWS[0]}),
    "a variable": "window.works.part0 = " + json.dumps(ROWS, indent=1) + ";",
}


@pytest.mark.parametrize("name", TITLED)
def test_whatever_repeats_is_a_record(write, texts, name):
    assert texts(write("a.txt", TITLED[name])) == TEXTS


@pytest.mark.parametrize(
    "content",
    [
        "<all>" + each('<speech who="{n}">{a}</speech>') + "</all>",
        "<all>" + each("<line>{a}</line>") + "</all>",
        "<all>" + each("<r><code>X{n}</code><remark>{a}</remark></r>") + "</all>",
        each('<doc id="{n}">\n{a}\n</doc>\n'),
        json.dumps(ABSTRACTS),
        json.dumps({"title": "All", "summary": "Some", "all": [{"said": a} for a in ABSTRACTS]}),
        json.dumps({"answers": ABSTRACTS}),
        "\n".join(
            json.dumps({"said": a, "tags": [{"n": a * 2}] * 2 * (a < "J")}) for a in ABSTRACTS
        ).replace('"said"', '"text"'),
    ],
)
def test_records_without_a_title(write, texts, content):
    assert texts(write("a.txt", content)) == ABSTRACTS


def test_unknown_fields_are_listed_and_can_be_named(write, texts):
    path = write("a.xml", "<all>" + each('<r n="{n}"><q>{t}</q><ans>{a}</ans></r>') + "</all>")
    with pytest.raises(SemnetError, match=r"columns are: n, q, ans\. Name one with --text-field"):
        texts(path)
    assert texts(path, text_field=("ans",)) == ABSTRACTS


def test_a_nested_field_answers_to_its_last_part(write, keywords):
    assert keywords(write("a.xml", CATALOGUES["OAI-PMH"]), keyword_field="subject") == SUBJECTS


def test_one_work_is_not_its_references(write, texts):
    work = ROWS[0] | {"reference": [{"title": "Another work of some length"}] * 40}
    assert texts(write("a.json", json.dumps({"message": work}))) == TEXTS[:1]


def test_a_list_that_is_not_read_is_named(write, corpus):
    others = [{"remark": text} for text in ABSTRACTS]
    found = corpus(write("a.json", json.dumps({"works": ROWS, "remarks": others})))
    assert "a.json: read the records in works, and not remarks." in found.notes


def test_more_records_than_the_sample(write, corpus, monkeypatch):
    monkeypatch.setattr("semnet.readers.formats.xml_records._SAMPLED", 100)
    path = write("a.xml", OAI.format(each(IN_OAI) * 200))
    assert corpus(path, keep_duplicates=True).read == 600


JATS = (
    "<article><front><journal-meta><issn>1234-5678</issn></journal-meta><article-meta><title-group>"
    "<article-title>{t}</article-title></title-group><kwd-group><kwd>{s[0]}</kwd><kwd>{s[1]}</kwd>"
    "</kwd-group></article-meta></front><body><sec><label>1</label><p>{a}<xref>12</xref></p></sec>"
    "</body><back><ref-list><ref>Li 2020</ref><ref>Wu 2021</ref></ref-list></back></article>"
)


def test_an_article_or_a_book_is_running_text(write, texts):
    title, abstract, subjects = WORKS[0]
    jats = '<!DOCTYPE article PUBLIC "x" "y.dtd">' + JATS.format(t=title, a=abstract, s=subjects)
    assert texts(write("a.xml", jats)) == TEXTS[:1]
    tei = (
        '<TEI xmlns="http://www.tei-c.org/ns/1.0"><teiHeader><idno>X1</idno></teiHeader><text>'
        "<body><div><head>Fares</head><p>The <name>ferry</name> <choice><sic>sials</sic><corr>sails"
        "</corr></choice>\nat&nbsp;six.</p><p>Or not.</p></div></body></text></TEI>"
    )
    assert texts(write("b.xml", tei)) == ["Fares\n\nThe ferry sails at\xa0six.\n\nOr not."]
    page = '<?xml version="1.0"?><html><body><p>One.</p><p>Two.</p></body></html>'
    assert texts(write("c.xml", page)) == ["One.\n\nTwo."]
    unknown = (
        "<report><name>Fares</name><p>One ferry is here.</p><p>Two ferries are there.</p></report>"
    )
    assert texts(write("d.xml", unknown)) == [
        "Fares\n\nOne ferry is here.\n\nTwo ferries are there."
    ]


def test_a_collection_of_articles_has_one_record_each(write, keywords, texts):
    path = write("a.xml", f"<pmc-articleset>{each(JATS)}</pmc-articleset>")
    assert keywords(path) == SUBJECTS
    assert texts(path, need_text=True) == TEXTS


def test_a_name_in_angle_brackets_is_no_xml(write, corpus):
    assert "XML" not in corpus(write("a.txt", "<laughs> So we left.\n")).inputs[0].format


@pytest.mark.parametrize(
    ("xml", "cause"),
    [
        ('<!DOCTYPE a [<!ENTITY b "c">]><a><r>&b;</r></a>', "declares entities"),
        ("<a>" * 5000 + "</a>" * 5000, "nested over 200 deep"),
        (OAI.format(each(IN_OAI))[:-200], "damaged or cut short"),
        ("<OAI-PMH><error code='x'>No records match it</error></OAI-PMH>", "an error: No records"),
    ],
    ids=["entities", "depth", "cut", "error"],
)
def test_bad_xml_is_refused(write, corpus, xml, cause):
    with pytest.raises(SemnetError, match=cause):
        corpus(write("a.xml", xml))


@pytest.mark.parametrize("name", ["marc.xml", "oai_dc.xml", "crossref.json"])
def test_the_samples_have_four_records(inputs, read, name):
    records = read(inputs / name)
    assert len(records) == 4
    assert records[0].fields["title"] == "Town library extends its hours"
    assert records[0].keywords == (("Libraries", "Opening hours") if "xml" in name else None)
