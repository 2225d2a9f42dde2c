"""Names from each database's way of writing them, and from real exports against direct counts."""

import gzip
import json
import random
import re
from collections import Counter

import pandas as pd
import pytest

from semnet import SemnetError
from semnet.names import KINDS, lacking_note, names_of, required_names, suggested_merges
from semnet.options.reading import ReadOptions
from semnet.readers import open_corpus


def table(rows=None, **columns):
    size = len(rows or next(iter(columns.values())))
    frame = pd.DataFrame(rows or columns).assign(Title=[f"Paper {at}" for at in range(size)])
    return open_corpus(frame, ReadOptions(text_field=("Title",)))


def wos(**columns):
    size = len(next(iter(columns.values())))
    return table(UT=[f"WOS:{at + 1}" for at in range(size)], TI=[""] * size, **columns)


def saved(tmp_path, name, text):
    (tmp_path / name).write_text(text, encoding="utf-8")
    return open_corpus(tmp_path / name, ReadOptions())


def lists(corpus, kind, thesaurus=()):
    return [list(names) for names in names_of(corpus, kind, thesaurus).lists()]


def counts(corpus, kind, thesaurus=()):
    names = names_of(corpus, kind, thesaurus)
    return dict(zip(names.labels, names.counts.tolist(), strict=True))


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        ("Wells, A; Well, A", ["Wells, A", "Well, A"]),
        ("Lin C., Wu Y.-J., King M.L., Jr.", ["Lin C.", "Wu Y.-J.", "King M.L. Jr."]),
        ("Khan I, Pintelon LM, Martin H.", ["Khan I", "Pintelon LM", "Martin H"]),
        ("Smith, J., Jones, K. L.", ["Smith, J.", "Jones, K. L."]),
        ("Ann Lee and Bo Chen", ["Ann Lee", "Bo Chen"]),
        ("Lopez Saenz, Maria Carmen", ["Lopez Saenz, Maria Carmen"]),
        ("王晓阳;郭晶;", ["王晓阳", "郭晶"]),
        ("马溯川/张法明", ["马溯川", "张法明"]),
        ("王  曦,李永 张峰", ["王 曦", "李永", "张峰"]),
        ("[Anonymous]", []),
        ("[No author name available]", []),
    ],
)
def test_lists_of_authors(written, expected):
    assert lists(table(Authors=[written]), "authors") == [expected]


def test_an_author_is_one_across_case_accents_and_order_but_initials_are_only_suggested():
    written = ["Müller, Jörg", "Müller, Jörg", "MULLER, JORG", "Jörg Müller", "Muller, J"]
    corpus = table(Authors=[*written, "Hang, YZ", "Zhang, Y"])
    assert counts(corpus, "authors") == {"Müller, Jörg": 4, "Muller, J": 1} | dict.fromkeys(
        ["Hang, YZ", "Zhang, Y"], 1
    )
    (line,) = suggested_merges(names_of(corpus, "authors"))
    assert line[:2] == ("Muller, J", "Müller, Jörg")
    assert counts(corpus, "authors", [line[:2]])["Müller, Jörg"] == 5


def test_an_author_in_capitals_is_shown_without_and_found_by_the_short_form():
    names = names_of(wos(AU=["SMITH, BC; Roe, A"], AF=["SMITH, BC; Roe, Ann"]), "authors")
    assert names.labels == ["Roe, Ann", "Smith, BC"]
    assert names.find_all(["roe, a.", "SMITH, BC", "Doe, A"]) == [0, 1, None]


def test_ids_part_namesakes_and_join_spellings():
    authors = ["Wang W., Roe A.", "Wang W.", "Doe A., Wang W.", "Roe A."]
    corpus = table(**{"Authors": authors, "Author(s) ID": ["11;33;", "22;", "33;11;", ""]})
    assert counts(corpus, "authors") == {"Roe A.": 3, "Wang W. (11)": 2, "Wang W. (22)": 1}


def test_an_orcid_goes_to_the_author_whom_its_name_fits():
    one, other = "0000-0002-1825-0097", "0000-0001-5109-3700"
    corpus = wos(
        AF=["Li, Wei; Li, Na", "Li, W", "Li, Wei", "Li, Wei; Li, Wen"],
        OI=[f"Li, Wei/{one}", f"Li, Wei/{one}", f"Li, Wei/{other}", f"Li, W/{one}"],
    )
    assert counts(corpus, "authors") == {f"Li, Wei ({one})": 2} | dict.fromkeys(
        [f"Li, Wei ({other})", "Li, Wei", "Li, Na", "Li, Wen"], 1
    )


@pytest.mark.parametrize(
    ("address", "institution", "country"),
    [
        ("Dept. of Law, University of Leeds, Leeds LS2 9JT, UK", "University of Leeds", "GB"),
        ("Rutgers University, Newark, New Jersey", "Rutgers University", "US"),
        ("Emory University School of Medicine, Atlanta, Georgia.", "Emory University", "US"),
        ("Ilia State University, Tbilisi, Georgia", "Ilia State University", "Georgia"),
        ("Sandia Labs, Albuquerque, New Mexico 87185", "Sandia Labs", "US"),
        ("Mayo Clinic, 200 First Street, Rochester, MN 55905", "Mayo Clinic", "US"),
        ("Yonsei University, Seoul, Korea, Republic of", "Yonsei University", "South Korea"),
        (
            "Fudan University, Shanghai 200433 P.R. China. li@example.org",
            "Fudan University",
            "China",
        ),
        ("Academia Sinica, Taipei, Taiwan, Republic of China", "Academia Sinica", "Taiwan"),
        ("Universidad de Murcia, 30100 Murcia, España", "Universidad de Murcia", "Spain"),
        ("Evidera, Bethesda, MD, United States", "Evidera", "US"),
        ("University of California, Davis, CA, USA", "University of California, Davis", "US"),
        (
            "Key Laboratory of Rice of Chinese Academy of Sciences",
            "Chinese Academy of Sciences",
            "",
        ),
        ("Department of Surgery, 12 Hill Road, Leuven, 3000, Belgium", "", "Belgium"),
        ("Independent researcher, Sydney, New South Wales", "", "Australia"),
        ("Pila, Sarah: Duke University, Durham, NC, US, 27708", "Duke University", "US"),
        ("Weisberg, Deena, dw@example.org", "", ""),
        ("西北师范大学政法学院 甘肃兰州730070", "西北师范大学", ""),
        ("东北师范大学历史系!吉林长春130024", "东北师范大学", ""),
        ("湖北大学人文学院,湖北大学人文学院 湖北武汉430062 ,湖北武汉430062", "湖北大学", ""),
        ("中国科学院大学人工智能学院", "中国科学院大学", ""),
        ("中国地质大学(武汉)经济管理学院", "中国地质大学(武汉)", ""),
        ("[周松青]上海政法学院.社会管理学院/[郑凌]上海政法学院.", "上海政法学院", ""),
    ],
)
def test_addresses(address, institution, country):
    corpus = table(Affiliations=[address])
    country = {"US": "United States", "GB": "United Kingdom"}.get(country, country)
    assert lists(corpus, "institutions") == [[institution] * bool(institution)]
    assert lists(corpus, "countries") == [[country] * bool(country)]


PLACES = {
    "C1": [
        "[Roe, A; Doe, B] Univ Leeds, Sch Law, Leeds, England; [Poe, C] Univ Dundee, Scotland",
        "Harvard Univ, Cambridge, MA 02138 USA; Tsinghua Univ, Beijing, Peoples R China",
        "",
        "Natl Taiwan Univ, Taipei, Taiwan",
        "",
    ],
    "RP": ["", "", "ROE, A (reprint author), UNIV LEEDS, DEPT PHILOS, LEEDS, ENGLAND.", "", ""],
}


def test_addresses_of_web_of_science():
    corpus = wos(**PLACES)
    assert counts(corpus, "institutions")["Univ Leeds"] == 2
    assert lists(corpus, "countries") == [
        *(["United Kingdom"], ["United States", "China"], ["United Kingdom"], ["Taiwan"], [])
    ]
    assert lacking_note(names_of(corpus, "countries")) == "Records that name no country: 1 of 5."


def test_a_thesaurus_renames_joins_parts_and_drops_countries():
    lines = [
        *(("taiwan", "Peoples R China"), ("China", "PRC"), ("Scotland", "Scotland")),
        *(("United States", ""), ("Atlantis", "Greece")),
    ]
    corpus = wos(**PLACES)
    assert counts(corpus, "countries", lines) == {"PRC": 2, "United Kingdom": 2, "Scotland": 1}
    assert names_of(corpus, "countries", lines).unmatched == ("Atlantis",)


SPELLINGS = [
    [
        "Zahavi D, 2004, INQUIRY, V47, P42, DOI 10.1080/ABC",
        "ZAHAVI D., 2004, INQUIRY, V47, P42",
        "Zahavi Dan, 2003, INQUIRY OSLO, DOI [10.1080/abc, DOI 10.1080/ABC]",
        "[Anonymous], 2004, INQUIRY, V47, P42",
    ],
    ["Zahavi D, 2004, INQUIRY, V47, P420"],
    ["Zahavi D, 2004, SYNTHESE, V47, P42"],
    [
        "Merleau-Ponty M., 1962, PHENOMENOLOGY PERCEP",
        "Merleau Ponty M, 1962, Phenomenology of Perception",
    ],
    ["Merleau-Ponty M., 2012, PHENOMENOLOGY PERCEP"],
    ["Husserl E, 1983, IDEAS I"],
    ["Husserl E, 1983, IDEAS II"],
    ["Wang Y, 2023, Arxiv, DOI arXiv:2301.00001", "Wang Y, 2023, X, DOI 10.48550/arXiv.2301.00001"],
    ["Wang Y, 2023, Arxiv, DOI arXiv:2301.00002"],
]


def test_a_reference_is_one_work_across_its_spellings_in_any_order():
    cited = [(text, work) for work, texts in enumerate(SPELLINGS) for text in texts]
    results = []
    for seed in range(3):
        random.Random(seed).shuffle(cited)
        found = lists(wos(CR=[text for text, _ in cited]), "references")
        pairs = {(label, work) for (label,), (_, work) in zip(found, cited, strict=True)}
        assert len(pairs) == len(dict(pairs)) == len(SPELLINGS)
        results.append(pairs)
    assert results[0] == results[1] == results[2]
    assert ("Zahavi D, 2004, INQUIRY, V47, P42", 0) in results[0]


def test_cited_authors_and_sources_and_references_that_say_too_little():
    cited = ["; ".join(texts) for texts in SPELLINGS]
    corpus = wos(CR=[*cited, "[Anonymous], 2016, THESIS; HUSSERL E, 1931, [No title captured]"])
    authors = {"Husserl E": 3, "Zahavi D": 3, "Merleau-Ponty M": 2, "Wang Y": 2}
    assert counts(corpus, "cited-authors") == authors
    assert counts(corpus, "cited-sources")["PHENOMENOLOGY PERCEP"] == 2
    works = names_of(corpus, "references")
    assert (works.lacking, works.unidentified) == (1, 2)
    assert works.labels[works.find("https://doi.org/10.1080/abc")].endswith("INQUIRY, V47, P42")


def test_one_work_in_the_styles_of_all_databases():
    title = "Innovation and learning: the two faces"
    styles = [
        f"Cohen, W.M., Levinthal, D.A., {title} (1989) Economic Journal, 99 (397), pp. 569-596",
        f"Cohen W.M.; Levinthal D.A., {title}, The Economic Journal, 99, 397, pp. 569-596, (1989)",
        f"Cohen, Wesley M., {title}, Economic Journal, 99, 397, pp. 569-596, (1989)",
        f"Cohen WM, Levinthal DA. {title}. Econ J. 1989;99(397):569-96.",
        f"1.Cohen,W.M..{title}.Economic Journal.1989.99(397)",
        f"Cohen, W., {title} (1989) Econ. J.",
    ]
    book = "Burt R.S., Structural Holes, (1992)"
    rows = [{"References": text} for text in styles] + [
        {"References": f"{styles[1]}; {book}; {styles[1]}"},
        {"References": "Burt, R.S., (1992) Structural Holes, , Harvard University Press"},
        {"Cited References": "COHEN WM, 1989, ECON J, V99, P569, DOI 10.2307/2233763"},
        {"Cited References": "[Cohen, W; Roe, D]|[ur.1; ur.2]|EJ|1989|||5|10.2307/2233763|pub.1|9"},
    ]
    assert list(counts(table(rows), "references").values()) == [9, 2]
    assert counts(table(rows), "cited-authors") == {"Cohen W": 9, "Burt R": 2}


def test_openalex_lens_and_dimensions(tmp_path):
    def work(number, name, id, country, cites):
        author = {"author": {"id": f"https://openalex.org/{id}", "display_name": name}}
        author |= {"countries": [country], "institutions": [{"display_name": f"Uni {country}"}]}
        return {
            **{"id": f"https://openalex.org/W{number}", "title": f"Paper {number}"},
            **{"publication_year": 2020, "authorships": [author]},
            "referenced_works": [f"https://openalex.org/W{one}" for one in cites],
        }

    works = [work(1, "Ann Lee", "A1", "NA", [7]), work(2, "A. Lee", "A1", "GB", [1, 7])]
    corpus = saved(tmp_path, "works.json", json.dumps({"results": works}))
    assert counts(corpus, "authors") == {"Ann Lee": 2}
    assert lists(corpus, "countries") == [["Namibia"], ["United Kingdom"]]
    assert counts(corpus, "references") == {"W7": 2, "Ann Lee, 2020, W1": 1}
    with pytest.raises(SemnetError, match=r"OpenAlex gives references .* only as ids"):
        required_names(corpus, "cited-authors")

    author = {"first_name": "Ann", "last_name": "Lee"}
    author["affiliations"] = [{"name": "Lund University", "country_code": "SE"}]
    lens = {"lens_id": "000-000-000-000-001", "title": "Paper", "authors": [author]}
    lens["references"] = [{"lens_id": "000-000-000-000-02X"}]
    corpus = saved(tmp_path, "lens.json", json.dumps([lens, lens | {"title": "Other"}]))
    found = [
        lists(corpus, kind)[0] for kind in ("authors", "institutions", "countries", "references")
    ]
    assert found == [["Lee, Ann"], ["Lund University"], ["Sweden"], ["000-000-000-000-02X"]]

    raw = "Dept of Law, Duke University, Durham, USA"
    named = f"Roe, A (Curie (Paris) Institute; Lund University); Doe, B ({raw})"
    columns = {"Authors Affiliations": [named], "Authors (Raw Affiliation)": [f"Doe, B ({raw})"]}
    expected = ["Curie (Paris) Institute", "Lund University", "Duke University"]
    assert lists(table(**columns), "institutions") == [expected]


def test_pubmed_as_text_and_as_xml(tmp_path):
    orcid, address = "0000-0002-1825-0097", "Lund University, Lund, Sweden."
    text = "".join(
        f"PMID- {id}\nTI  - Paper {id}\nFAU - Doe, Bo\nFAU - {name}\nAUID- ORCID: {orcid}\n"
        f"AD  - {address}\n\n"
        for id, name in ((1, "Lee, Ann"), (2, "Lee-Roe, Ann"))
    )
    (tmp_path / "a.txt").write_text(text)
    cited = "Roe A. On the things in themselves. Mind. 2001;110(4):12-9."
    xml = (
        "<PubmedArticleSet><PubmedArticle><MedlineCitation><PMID>3</PMID><Article><ArticleTitle>"
        "Third</ArticleTitle><AuthorList><Author><LastName>Lee</LastName><ForeName>A</ForeName>"
        f'<Identifier Source="ORCID">https://orcid.org/{orcid}</Identifier><AffiliationInfo>'
        f"<Affiliation>{address}</Affiliation></AffiliationInfo></Author></AuthorList></Article>"
        f"</MedlineCitation><PubmedData><ReferenceList><Reference><Citation>{cited}</Citation>"
        "</Reference></ReferenceList></PubmedData></PubmedArticle></PubmedArticleSet>"
    )
    (tmp_path / "b.xml").write_text(xml)
    corpus = open_corpus(tmp_path, ReadOptions())
    assert list(counts(corpus, "authors").values()) == [3, 2]
    assert counts(corpus, "countries") == {"Sweden": 3}
    assert counts(corpus, "references") == {"Roe A, 2001, Mind, V110, P12": 1}


def test_a_duplicate_fills_what_its_twin_lacks(tmp_path):
    record = "PT J\nTI The one and only paper\nDE a; b\nDI 10.1000/a\n{}ER\n\n"
    twins = record.format("") + record.format("C1 Lund Univ, Lund, Sweden.\nCR Roe A, 2001, MIND\n")
    corpus = saved(tmp_path, "savedrecs.txt", twins)
    assert lists(corpus, "countries") + lists(corpus, "references") == [
        *(["Sweden"], ["Roe A, 2001, MIND"])
    ]


@pytest.mark.parametrize("kind", KINDS)
def test_an_input_without_the_field_is_told_how_to_get_it(kind):
    remedy = {"authors": "name a column", "sources": "name a column"}.get(kind, "Full Record")
    with pytest.raises(SemnetError, match=f"No record .*{remedy}"):
        required_names(wos(DE=["a; b"]), kind)
    with pytest.raises(SemnetError, match="Running text has none"):
        required_names(open_corpus(["Some text."], ReadOptions()), kind)


def real(shared, name):
    return open_corpus(shared / "data" / "exports" / name, ReadOptions(keep_duplicates=True))


def test_real_counts_equal_direct_ones(shared):
    folder = shared / "data" / "exports"
    rows = gzip.decompress((folder / "wos_tab/bluetooth.txt.gz").read_bytes()).decode().split("\n")
    column = rows[0].split("\t").index("C1")
    addresses = [row.split("\t")[column] for row in rows[1:] if row.strip()]
    corpus = real(shared, "wos_tab/bluetooth.txt.gz")
    found = counts(corpus, "countries")
    for name, ending in {
        "United States": "USA",
        "China": "Peoples R China",
        "United Kingdom": "England|Scotland|Wales|North Ireland",
        "Türkiye": "Turkey|Turkiye",
    }.items():
        assert found[name] == sum(bool(re.search(f"({ending})(;|$)", one)) for one in addresses)
    assert counts(corpus, "institutions")["Univ Oulu"] == sum(
        "] Univ Oulu," in a for a in addresses
    )

    ids = pd.read_csv(folder / "scopus_csv/new_fortech.csv", dtype=str)["Author(s) ID"]
    direct = Counter(id for listed in ids for id in set(listed.split("; ")))
    found = counts(real(shared, "scopus_csv/new_fortech.csv"), "authors")
    assert sorted(found.values()) == sorted(direct.values())

    records = (folder / "wos_plain/wosfile.txt").read_text("utf-8-sig").lower().split("\ner\n")
    found = counts(real(shared, "wos_plain/wosfile.txt"), "references")
    direct = sum("10.1016/0020-0190(89)90102-6" in record for record in records)
    assert found["Kamada T, 1989, INFORM PROCESS LETT, V31, P7"] == direct


@pytest.mark.parametrize(
    ("first", "second", "kinds"),
    [
        ("wos_plain/wosfile.txt", "wos_tab/wosfile_utf16.txt", KINDS),
        ("wos_plain/genai.txt", "bibtex/wos_genai.bib", ("countries", "references")),
        ("wos_xls/genai.xls", "ris/wos_genai.ris", ("countries", "institutions")),
        ("scopus_csv/old_absorptive.csv", "ris/scopus_absorptive.ris", KINDS[1:3] + KINDS[4:]),
    ],
)
def test_the_same_records_in_two_formats_have_the_same_names(shared, first, second, kinds):
    one, other = real(shared, first), real(shared, second)
    for kind in kinds:
        ours, theirs = (list(counts(corpus, kind).values())[:5000] for corpus in (one, other))
        assert ours == theirs != []
