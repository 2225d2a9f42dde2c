"""--items and --counting, against direct counts of made records."""

import io
import json
import random
import re
import zipfile
from collections import Counter, defaultdict
from itertools import combinations

import pandas as pd
import pytest
from command_line import semnet_command

import semnet

TEAMS = [
    ["Wells, Ida", "Well, Ida", "The, Anh", "Okafor, Ngozi", "Brandt, Uwe"],
    ["Lindqvist, Maja", "Moreau, Luc", "Tanaka, Rin", "Quispe, Rosa", "Haddad, Samir"],
    ["Novak, Petr", "Oliveira, Bia", "Ferrari, Gino", "Yilmaz, Ece", "Dubois, Remy"],
]
SUBJECTS = [("coral reefs", "bleaching"), ("glaciers", "meltwater"), ("wildfire", "smoke")]
PLACES = [["Kenya", "Ghana", "Togo"], ["Norway", "Sweden", "Iceland"], ["Chile", "Peru", "Cuba"]]
SCHOOLS = ["Adler Baker Cohen Dixon Evans", "Frost Grant Hardy Irwin Jones", "Keats Lewis Mason"]
WORKS = [
    [(f"{name} A", year, f"J {name.upper()}") for name in school.split() for year in (1990, 1995)]
    for school in SCHOOLS
]
QUICK = {"resamples": 0, "quiet": True}


def made_records(count=90):
    rng, records = random.Random(1), []
    for number in range(count):
        group, other = number % 3, rng.randrange(3) if number % 10 == 0 else number % 3
        works = {*rng.sample(WORKS[group], rng.randint(1, 5)), rng.choice(WORKS[other])}
        countries = {*rng.sample(PLACES[group], rng.randint(1, 2)), rng.choice(PLACES[other])}
        records.append(
            {
                "id": number,
                "authors": rng.sample(TEAMS[group], rng.randint(1, 4)),
                "countries": sorted(countries),
                "works": sorted(works),
                "source": f"Letters {'ABC'[group]}{'xyz'[number // 3 % 3]}",
                "subject": SUBJECTS[group],
                "year": 2000 + number // 9,
            }
        )
    return records


def export(path, records, keywords=True):
    """As Web of Science's plain text."""
    lines = ["FN Clarivate Analytics Web of Science", "VR 1.0"]
    for record in records:
        first, second = record["subject"]
        fields = {
            "PT": ["J"],
            "AU": [name[: name.index(",") + 3] for name in record["authors"]],
            "AF": record["authors"],
            "TI": [f"A study of {first}, part {record['id']}"],
            "SO": [record["source"]],
            "DE": [f"{first}; {second}; climate"] * keywords,
            "AB": [f"In site {record['id']} we measured the {second} after the {first} had gone."],
            "C1": [f"Univ {place}, Dept Sci, City, {place}." for place in record["countries"]],
            "CR": [f"{', '.join(map(str, work))}, V1, P1" for work in record["works"]],
            "PY": [str(record["year"])],
            "UT": [f"WOS:{record['id']:015}"],
        }
        lines += [f"{tag} " + "\n   ".join(values) for tag, values in fields.items() if values]
        lines += ["ER", ""]
    path.write_text("\n".join([*lines, "EF", ""]), encoding="utf-8")
    return path


RECORDS = made_records()


@pytest.fixture(scope="module")
def savedrecs(tmp_path_factory):
    return export(tmp_path_factory.mktemp("names") / "savedrecs.txt", RECORDS)


@pytest.fixture(scope="module")
def authors(savedrecs):
    return semnet.build(savedrecs, items="authors", resamples=30, quiet=True)


def sources_of_works():
    citing = defaultdict(set)
    for record in RECORDS:
        for work in record["works"]:
            citing[work].add(record["source"])
    return list(citing.values())


def surname(text):
    return re.split("[ ,]", text)[0].lower()


UNITS = {
    "authors": ([one["authors"] for one in RECORDS], str.lower),
    "countries": ([one["countries"] for one in RECORDS], str.lower),
    "institutions": ([[f"Univ {at}" for at in one["countries"]] for one in RECORDS], str.lower),
    "references": (
        [[f"{author}, {year}" for author, year, _ in one["works"]] for one in RECORDS],
        lambda text: surname(text) + re.search(r"\d{4}", text)[0],
    ),
    "cited-authors": ([{work[0] for work in one["works"]} for one in RECORDS], surname),
    "cited-sources": ([{work[2] for work in one["works"]} for one in RECORDS], str.lower),
    "sources": (sources_of_works(), str.lower),
}


def direct_count(units, key, counting):
    counts = Counter()
    for unit in units:
        for pair in combinations(sorted(map(key, unit)), 2):
            counts[pair] += 1 if counting == "full" else 1 / (len(unit) - 1)
    return counts


def counts_in(table, key=str.lower):
    rows = table[["source", "target", "count"]].to_numpy()
    return {tuple(sorted(map(key, ends))): count for *ends, count in rows}


@pytest.mark.parametrize("counting", ["full", "fractional"])
@pytest.mark.parametrize("kind", UNITS)
def test_links_and_pairs_agree_with_a_direct_count(savedrecs, kind, counting):
    units, key = UNITS[kind]
    expected = pytest.approx(direct_count(units, key, counting))
    network = semnet.build(savedrecs, items=kind, counting=counting, **QUICK)
    assert counts_in(network.links, key) == expected
    pairs = semnet.pairs(savedrecs, items=kind, counting=counting, min_count=1, quiet=True)
    assert counts_in(pairs, key) == expected


def test_fractional_links_of_an_author_add_up_to_the_records_with_coauthors(savedrecs):
    network = semnet.build(savedrecs, items="authors", counting="fractional", **QUICK)
    joint = Counter(name for one in RECORDS if one["authors"][1:] for name in one["authors"])
    strength = network.nodes.set_index("id")["link_strength"].to_dict()
    assert strength == pytest.approx(joint)
    links = json.loads(zipped(network, "vosviewer.zip", "vosviewer.json"))["network"]["links"]
    assert 2 * sum(link["strength"] for link in links) == pytest.approx(joint.total())
    # A filter removes rows, and changes no count.
    fewer = network.update(exclude=["wells, ida"], min_count=7)
    full, whole = direct_count(UNITS["authors"][0], str.lower, "full"), counts_in(network.links)
    kept = {pair: whole[pair] for pair in whole if full[pair] >= 7 and "wells, ida" not in pair}
    assert kept and counts_in(fewer.links) == kept


def zipped(network, archive, name):
    return zipfile.ZipFile(io.BytesIO(network.file(archive))).read(name)


def test_the_matrix_and_the_pairs_of_one_name(savedrecs):
    expected = direct_count(UNITS["authors"][0], str, "fractional")
    asked = {"items": "authors", "counting": "fractional", "min_count": 1, "quiet": True}
    square = semnet.matrix(savedrecs, **asked).to_frame()
    assert {pair: square.loc[pair] for pair in expected} == pytest.approx(expected)
    own = {pair: count for pair, count in expected.items() if "Moreau, Luc" in pair}
    assert counts_in(semnet.pairs(savedrecs, word="moreau, luc", **asked), str) == pytest.approx(
        own
    )


def test_no_rule_of_words_touches_a_name_even_as_a_keyword_field(savedrecs, authors):
    records = Counter(name for one in RECORDS for name in one["authors"])
    assert authors.nodes.set_index("label")["frequency"].to_dict() == records
    as_field = semnet.build(savedrecs, keyword_field="authors", resamples=30, quiet=True)
    pd.testing.assert_frame_equal(as_field.nodes, authors.nodes)
    assert as_field.summary() == authors.summary() and as_field.options.items == "authors"


def test_a_table_of_authors_alone_gives_a_map():
    table = pd.DataFrame({"Authors": ["; ".join(one["authors"]) for one in RECORDS]})
    network = semnet.build(table, items="authors", keep_duplicates=True, **QUICK)
    assert counts_in(network.links) == direct_count(UNITS["authors"][0], str.lower, "full")
    everyone = {name.replace(",", "") for team in TEAMS for name in team}
    assert all({*label.split(", ")} < everyone for label in network.communities["label"])


def test_word_lists_work_on_names(savedrecs):
    thesaurus = {"Well, Ida": "Wells, Ida", "The, Anh": ""}
    merged = semnet.build(savedrecs, items="authors", thesaurus=thesaurus, **QUICK)
    records = merged.nodes.set_index("label")["frequency"]
    assert records["Wells, Ida"] == sum(bool({*TEAMS[0][:2]} & {*r["authors"]}) for r in RECORDS)
    assert not {"Well, Ida", "The, Anh"} & set(records.index)
    listed = merged.update(only_terms=[*TEAMS[1][:3], "Moreau, Lucc"])
    assert set(listed.nodes["label"]) == set(TEAMS[1][:3])
    assert any("Moreau, Lucc (nearest: Moreau, Luc)" in note for note in listed.notes)


def test_the_comma_in_a_name_does_not_part_it(tmp_path, savedrecs):
    (listed := tmp_path / "authors.txt").write_text("\n".join([*TEAMS[0], *TEAMS[1][:3]]))
    (merges := tmp_path / "merges.txt").write_text(
        "label\treplace by\nBrandt, Uwe\tOkafor, Ngozi\n"
    )
    dropped = "Wells, Ida, Well, Ida, tanaka, rin, Nobody, Else"
    network = semnet.build(
        savedrecs, items="authors", only_terms=listed, thesaurus=merges, exclude=dropped, **QUICK
    )
    assert set(network.nodes["label"]) == {*TEAMS[0][2:4], *TEAMS[1][:2]}
    assert [note for note in network.notes if "matched nothing" in note] == [
        "Words of --exclude that matched nothing: Nobody, Else."
    ]


@pytest.mark.parametrize("keywords", [True, False])
def test_clusters_are_named_by_what_sets_their_records_apart(tmp_path, keywords):
    path = export(tmp_path / "savedrecs.txt", RECORDS, keywords)
    themes = semnet.build(path, items="authors", **QUICK).communities
    assert len(themes) == 3
    for label, members in themes[["label", "terms"]].to_numpy():
        subject = SUBJECTS[[set(team) for team in TEAMS].index(set(members.split("; ")))]
        assert any(word in label for word in subject) and "climate" not in label


def test_an_excluded_word_names_no_cluster(savedrecs):
    network = semnet.build(savedrecs, items="countries", exclude=["smoke"], **QUICK)
    assert "wildfire" in set(network.communities["label"])


def test_real_teams_are_solid_and_random_ones_are_not(tmp_path, authors):
    assert set(authors.communities["verdict"]) == {"solid"}
    rng, everyone = random.Random(2), [name for team in TEAMS for name in team]
    mixed = [one | {"authors": rng.sample(everyone, 3)} for one in RECORDS]
    noise = semnet.build(export(tmp_path / "a.txt", mixed), items="authors", quiet=True)
    assert "solid" not in set(noise.communities["verdict"])


def test_the_order_of_records_changes_nothing(tmp_path, savedrecs):
    asked = {"items": "references", "counting": "fractional", "resamples": 10, "quiet": True}
    one = semnet.build(savedrecs, **asked)
    other = semnet.build(export(tmp_path / "a.txt", RECORDS[::-1]), jobs=1, **asked)
    for table in ("nodes", "links", "communities"):
        pd.testing.assert_frame_equal(getattr(one, table), getattr(other, table))


def test_a_paper_with_3000_authors_is_reported_and_swamps_nothing(tmp_path, authors):
    letters = ["".join(four) for four in combinations("abcdefghijklmnopqrstuvwxyz", 4)]
    crowd = [f"Z{one}, Kim" for one in letters[:2990]] + TEAMS[0] + TEAMS[1]
    path = export(tmp_path / "a.txt", [*RECORDS, RECORDS[0] | {"id": 999, "authors": crowd}])
    full = semnet.build(path, items="authors", nodes=0, **QUICK)
    assert counts_in(full.links) == counts_in(authors.links) and len(full.nodes) == 15
    assert full.nodes["frequency"].sum() == authors.nodes["frequency"].sum() + 10
    assert any("more than 100 authors: 1." in note for note in full.notes)
    assert "1 record with more than 100 authors made no links" in full.file("methods.txt").decode()
    assert all(len(one.passages) == one.total for one in full.evidence()[1].values())
    shared = full.update(counting="fractional")
    assert counts_in(shared.links)["moreau, luc", "wells, ida"] == pytest.approx(1 / 2999)
    assert len(shared.nodes) == 15


def test_lone_authors_give_way_to_linked_ones_unless_they_lead(tmp_path):
    loners = [f"Solo{letter}, Pat" for letter in "abcdef"]
    alone = [RECORDS[0] | {"id": 100 + at, "authors": [loners[at % 6]]} for at in range(6 * 25)]
    path = export(tmp_path / "a.txt", RECORDS + alone)
    nodes = semnet.build(path, items="authors", nodes=10, keep_duplicates=True, **QUICK).nodes
    assert set(nodes["label"][nodes["degree"] == 0]) == {loners[0]} and len(nodes) in (9, 10)


def test_a_link_leads_to_its_records_or_to_the_works_that_both_cite(savedrecs, authors):
    pair = "Moreau, Luc", "Tanaka, Rin"
    both = {one["id"] for one in RECORDS if {*pair} <= {*one["authors"]}}
    places = authors.vocabulary.link_passages(*pair)
    assert {int(one.document[4:]) for one in places.excerpts(0, 99)} == both
    for ends, found in authors.evidence()[1].items():
        assert len(found.passages) == found.total
        assert {found.passages[0].text[a:b] for a, b in found.passages[0].marks} == {*ends}

    sources = semnet.build(savedrecs, items="sources", **QUICK)
    key = UNITS["references"][1]
    for ends, found in sources.evidence()[1].items():
        cited = [
            {key(f"{w[0]}, {w[1]}") for r in RECORDS if r["source"] == end for w in r["works"]}
            for end in ends
        ]
        assert {key(one.document) for one in found.passages} == cited[0] & cited[1]
    assert len(sources.vocabulary.link_passages(*ends)) == found.total


def test_references_have_short_labels_that_differ(tmp_path):
    twin = "Adler A", 1990, "OTHER JOURNAL"
    records = [one | {"works": [*one["works"], twin]} for one in RECORDS[:2]] + RECORDS[2:]
    network = semnet.build(export(tmp_path / "a.txt", records), items="references", **QUICK)
    labels = network.nodes["label"]
    assert labels.is_unique and labels.str.len().max() <= 18
    assert {"Adler 1995", "Adler 1990 J Adler", "Adler 1990 Other"} <= set(labels)
    assert "Adler 1995" not in set(network.update(exclude=["adler 1995"]).nodes["label"])


def test_a_reference_that_is_suddenly_cited_bursts(tmp_path):
    hit = "Zeller Q", 2005, "J NEW"
    records = [
        one | {"works": [*one["works"], hit]} if one["year"] in (2006, 2007) else one
        for one in RECORDS
    ]
    path = export(tmp_path / "a.txt", records)
    bursts = semnet.compare(path, items="references", by="year", periods=2, **QUICK).bursts
    assert bursts[["label", "start", "end"]].to_numpy().tolist() == [["Zeller 2005", 2006, 2007]]


@pytest.mark.parametrize(("wording", "noun"), [("en", "countries"), ("zh", "国家")])
def test_a_map_of_countries_speaks_of_countries(savedrecs, wording, noun):
    network = semnet.build(savedrecs, items="countries", wording=wording, resamples=5, quiet=True)
    page = network.file("report.html").decode()
    shown = re.sub(r"(?s)<(script|style).*?</\1>|<[^>]*>", " ", page)
    text = " ".join([network.summary(), shown, *network.notes, *network.captions.values()])
    # The clusters are named by keywords, and the methods say so.
    text = re.sub("named by the keywords|关键词命名|此类关键词", "", text)
    assert noun in network.summary() and "Perianes-Rodriguez" in text
    assert re.findall(r"(?i).{20}(?:\bterms?\b|keyword|词语|关键词).{20}", text) == []


@pytest.mark.parametrize("kind", ["authors", "references"])
def test_without_excerpts_people_are_numbered(tmp_path, savedrecs, kind):
    formats = ["csv", "html", "svg", "gexf", "vosviewer"]
    hidden = semnet.build(
        savedrecs, items=kind, excerpts=False, formats=formats, output=tmp_path, **QUICK
    )
    people = {name.split(",")[0] for team in TEAMS for name in team} - {"The", "Well"}
    people = "|".join({*people, *" ".join(SCHOOLS).split()})
    for path in tmp_path.iterdir():
        assert not re.findall(rf"\b(?:{people})\b", path.read_text("utf-8")), path.name
    named = semnet.build(savedrecs, items=kind, **QUICK)
    assert hidden.nodes["label"].str.fullmatch(r"(Author|Reference) \d+").all()
    assert sorted(hidden.links["count"]) == sorted(named.links["count"])


def test_a_study_of_names_can_be_swept_and_repeated(tmp_path, savedrecs):
    swept = semnet.sweep(savedrecs, items="cited-authors", measures=["count", "cosine"], quiet=True)
    assert len(swept.agreement) == 1
    asked = {"items": "sources", "counting": "fractional", "resamples": 5, "formats": ["csv"]}
    semnet.build(savedrecs, output=tmp_path / "first", quiet=True, **asked)
    assert semnet.rerun(tmp_path / "first", tmp_path / "again", quiet=True).identical


@pytest.mark.parametrize(
    ("arguments", "remedy"),
    [
        ("compare --items sources --by year", "--where"),
        ("build --items sources --around x", "--around does not work with --items sources"),
        ("pairs --items authors --ordered", "--ordered needs"),
        ("build --items authors --only-terms ONE", "No two"),
    ],
)
def test_what_makes_no_sense_is_refused(tmp_path, savedrecs, arguments, remedy):
    (one := tmp_path / "one.txt").write_text("Moreau, Luc\n")
    command, *rest = (one if word == "ONE" else word for word in arguments.split())
    outcome = semnet_command(command, savedrecs, *rest, "-o", tmp_path / "out.csv")
    assert outcome.status and remedy in outcome.err
