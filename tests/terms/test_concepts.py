import random
from collections import Counter
from itertools import combinations, permutations, product

import numpy as np
import pandas as pd
import pytest
from kept_terms import counts, kept, records, terms_of

import semnet
from semnet.counting.pairs import count_pairs
from semnet.counting.units import unit_table
from semnet.counting.windows import Window
from semnet.terms.concepts.rules import concept_rows
from semnet.text.tokens import DOCUMENT

ANSWERS = [
    "The prices were not fair, and the managers ignored us.",
    "Customer service was slow. The price is cheap.",
    "We worried about the management of customer services.",
]


def rules(text):
    return text.split("\n")


def test_only_listed_terms_are_kept_whatever_they_are(capsys):
    text = "Will and Mr Darcy will not run. Lizzy ran to Will's libraries, not to Darcy."
    listed = ["Will", "Mr Darcy", "Elizabeth", "run", "library", "not", "Wickham"]
    options = {"only_terms": listed, "thesaurus": {"Lizzy": "Elizabeth", "Darcy": "Mr Darcy"}}
    wanted = {"will": 2, "mr darcy": 2, "elizabeth": 1, "run": 2, "library": 1, "not": 2}
    assert counts(text, **options) == wanted
    semnet.ngrams([text], **options)
    assert "Listed terms that matched nothing: Wickham." in capsys.readouterr().err


def test_no_other_term_swallows_a_listed_one():
    text = "Bluetooth Low Energy (BLE) saves energy. BLE is cheap."
    assert counts(text, only_terms=["energy"]) == {"energy": 2}
    assert counts(text, only_terms=["BLE"]) == {"bluetooth low energy": 2}
    assert counts(text, concepts={"Radio": "BLE", "Power": "energy"}) == {"Radio": 2, "Power": 2}


def test_listed_keywords_and_concepts_count_records():
    source = records("Libraries; ethics; data management", "library; archive; managers", "ethics")
    assert counts(source, only_terms=["library", "Ethics"]) == {"library": 2, "ethics": 2}
    concepts = {
        "Memory": ["library", "archives"],
        "Running": "manag*",
        "Alone": "ethics and not library",
    }
    assert counts(source, concepts=concepts) == {"Memory": 2, "Running": 2, "Alone": 1}


@pytest.mark.parametrize(
    ("name", "text", "encoding"),
    [
        (
            "a.csv",
            'concept,words\nPrice,"price, cheap"\nStaff,"manag*; customer service"\n',
            "utf-8-sig",
        ),
        (
            "b.txt",
            "Price\tprice\nStaff\tmanag*\r\nPrice\tcheap\nstaff\tcustomer service\n",
            "utf-16",
        ),
        (
            "c.csv",
            "My codes;\n\nword;code;note\nprice;Price;x\ncheap;;\n"
            "manag*;Staff;\ncustomer+service;Staff;\n",
            "cp1252",
        ),
        ("d.csv", "Price,price,cheap\nStaff,manag*,customer service\n", "utf-8"),
        (
            "e.txt",
            "# Mine\n*Price\nprice OR\ncheap\n\n＊ Staff\n'manag' | customer+service\n",
            "utf-8",
        ),
    ],
)
def test_files_of_concepts(tmp_path, name, text, encoding):
    (tmp_path / name).write_bytes(text.encode(encoding))
    assert counts(ANSWERS, concepts=tmp_path / name) == {"Price": 3, "Staff": 4}
    assert counts(ANSWERS, concepts=concept_rows(tmp_path / name)) == {"Price": 3, "Staff": 4}


def test_concepts_as_python_values():
    frame = pd.DataFrame({"concept": ["Price", "Price"], "word": ["price", "cheap"]})
    for concepts in (frame, {"Price": ["price", "cheap"]}, rules("*Price\nprice or cheap")):
        assert counts(ANSWERS, concepts=concepts) == {"Price": 3}


@pytest.mark.parametrize(
    ("text", "word", "count"),
    [
        ("She runs, he ran, and they are running.", "running", 3),
        ("I am worried. He worries a lot.", "worry", 2),
        ("The Libraries have a library.", "libraries", 2),
        ("It is not so, and we are not.", "not", 2),
        ("He took care. They take care.", "take care", 2),
        ("The US helps us.", "US", 1),
        (
            "Las bibliotecas públicas son de todos y la biblioteca pública es de la ciudad.",
            "biblioteca pública",
            2,
        ),
        ("Los niños leyeron el libro y ella lee en la casa.", "leer", 2),
        ("کتاب‌ها را خواندم و این کتاب خوب است.", "کتاب", 2),
        ("數字人文不是數字，數字人文很新。", "数字人文", 2),
        ("经济学家研究经济。", "经济*", 2),
    ],
)
def test_a_rules_words_match_in_any_inflection(text, word, count):
    assert counts(text, concepts={"C": word}) == {"C": count}


def test_one_word_counts_for_several_concepts_and_passages_show_it():
    concepts = {
        "Service": "customer service",
        "Client": "customer",
        "Help": "service",
        "Slow": "slow",
    }
    found = semnet.pairs(
        ANSWERS[1:2], concepts=concepts, window=3, min_count=1, distances=True, quiet=True
    )
    distance = {
        frozenset(row[:2]): row[2:].index(1) + 1
        for row in map(tuple, found[["source", "target", "d1", "d2", "d3"]].to_numpy())
    }
    wanted = {
        "Service Help": 1,
        "Client Help": 1,
        "Help Slow": 2,
        "Service Slow": 3,
        "Client Slow": 3,
    }
    assert distance == {frozenset(pair.split()): steps for pair, steps in wanted.items()}
    lines = semnet.concordance(ANSWERS, concepts=concepts, word="service", with_="Help", quiet=True)
    assert list(lines["match"]) == ["Customer service", "customer services"]


def test_the_unit_of_a_rule():
    concepts = rules("*Both\nslow and cheap\n*Other\nnot <*both>")
    assert counts(ANSWERS, concepts=concepts) == {"Both": 1, "Other": 2}
    assert counts(ANSWERS, concepts=concepts, concept_unit="sentence") == {"Other": 4}
    assert counts(ANSWERS, concepts=concepts, exclude="both") == {"Other": 2}


def test_a_concept_that_matches_nothing_is_reported():
    terms = terms_of(ANSWERS, concepts={"Price": "price", "Food": "pizza"})
    assert (terms.listed, terms.unmatched) == (["Price", "Food"], {"concepts": ["Food"]})


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("*A\nprice\n*B\n( a or\nb", "line 4: a bracket opens"),
        ("*A\na or b )", "line 2: a bracket closes"),
        ("*A\na\nb", "line 3: put .* between a and b"),
        ("*A\na or", "line 2: a word is missing after or"),
        ("*A\n<*B>\n*B\nb", "line 2: <.B> names no concept"),
        ("*A\n*B\nb", "line 1: A has no words"),
        ("*A\na\n*a\nb", "line 3: a is defined for the second"),
        ("*A\nnear(a)", "line 2: near takes"),
        ("*A\nseq(a-b){b}", "line 2: {b}: write a distance"),
        ("*A\n'open", "line 2: a quotation mark"),
        ("*A\na > 2", "line 2: >: counts"),
        ("price\ncost", "line 1: a row needs"),
    ],
)
def test_a_mistake_names_its_line(text, cause):
    with pytest.raises(semnet.SemnetError, match=cause):
        kept("a b", concepts=rules(text))


WORDS = "cat dog fox hen owl".split()


def random_rule(draw, earlier, depth=0):
    """A rule's text, and a function from a unit's words to whether it holds and its matches."""
    kind = draw.choice(["word", "phrase", "near", "earlier", *["and", "or", "not"] * (depth < 2)])
    if kind == "earlier" and earlier:
        number = draw.randrange(len(earlier))
        return f"<*C{number}>", earlier[number]
    if kind in ("and", "or", "not"):
        (left, first), (right, second) = (random_rule(draw, earlier, depth + 1) for _ in "ab")
        if kind == "not":
            return f"! {left}", lambda unit: (not first(unit)[0], [])

        def joined(unit):
            (one, spans), (other, more) = first(unit), second(unit)
            if kind == "or":
                return one or other, apart(spans + more)
            return one and other, (spans or more) if one and other else []

        return f"( {left} {draw.choice([kind, {'and': '&', 'or': '|'}[kind]])} {right} )", joined
    words = draw.sample(WORDS, {"phrase": 2, "near": draw.randint(2, 3)}.get(kind, 1))
    name, reach = (draw.choice(["near", "seq"]), draw.randint(1, 3)) if kind == "near" else ("", 1)

    def search(unit):
        ends = {}
        for order in permutations(words) if name == "near" else [words]:
            for steps in product(range(1, reach + 1), repeat=len(words) - 1):
                for start in range(len(unit) - sum(steps)):
                    if [unit[at] for at in np.cumsum([start, *steps])] == list(order):
                        ends[start] = min(ends.get(start, 99), sum(steps) + 1)
        spans = [(start, 1 if name else size) for start, size in apart(ends.items())]
        return bool(spans), spans

    return f"{name}({'-'.join(words)})[{reach}]" if name else "+".join(words), search


def apart(spans):
    chosen = []
    for start, size in sorted(spans, key=lambda span: (span[0], -span[1])):
        if not chosen or start >= sum(chosen[-1]):
            chosen.append((start, size))
    return chosen


@pytest.mark.parametrize("seed", range(12))
def test_rules_and_their_pairs_against_brute_force(seed):
    draw = random.Random(seed)
    units = [draw.choices(WORDS, k=draw.randint(1, 9)) for _ in range(40)]
    lines, judges = [], []
    for number in range(5):
        text, judge = random_rule(draw, list(judges))
        lines += [f"*C{number}", text]
        judges.append(judge)
    frequency, pairs, totals, total = Counter(), Counter(), Counter(), 0
    for unit in units:
        coded = []
        for number, (holds, spans) in enumerate(judge(unit) for judge in judges):
            coded += [(start, f"C{number}") for start, _ in spans or [(0, 1)] * holds]
        frequency.update(name for _, name in coded)
        for (at, one), (other_at, other) in combinations(coded, 2):
            pairs[min(one, other), max(one, other)] += 1 <= abs(at - other_at) <= 2
        partners = [min(at, 2) + min(len(unit) - 1 - at, 2) for at in range(len(unit))]
        total += sum(partners)
        for at, name in coded:
            totals[name] += partners[at]

    terms = terms_of(
        [" ".join(unit) for unit in units], concepts=lines, language="en", batch_size=300
    )
    chosen, window = np.flatnonzero(terms.frequency), Window(2, DOCUMENT)
    names = terms.words(chosen)
    assert dict(zip(names, terms.frequency[chosen], strict=True)) == frequency
    table = count_pairs(terms, chosen, window, self_pairs=True)
    rows = zip(table.source, table.target, table.count, strict=True)
    assert {(names[one], names[other]): count for one, other, count in rows} == +pairs
    assert (list(table.first_totals), table.total) == ([totals[name] for name in names], total)
    by_unit = unit_table(terms, chosen, window, table)
    assert list(by_unit.first_totals.sum(axis=0)) == list(table.first_totals)
    assert by_unit.totals.sum() == total


def test_a_unit_may_lie_in_several_batches(tmp_path):
    book = tmp_path / "book.txt"
    book.write_text(
        "The cat sat.\n\n"
        + ("A dog saw a hen. " + "Unconditionally " * 20 + "\n\n") * 4000
        + "An owl came.\n"
    )
    concepts = rules("*Both\ncat and owl\n*None\nowl and not cat\n*Dog\ndog\n*Pet\ndog or hen")
    options = {"concepts": concepts, "concept_unit": "document", "normalize": "lower", "pos": "all"}
    tables = []
    for size in (1, 10**7):
        terms = terms_of(book, batch_size=size, **options)
        assert (len(terms.places) > 1) == (size == 1)
        chosen = np.flatnonzero(terms.frequency)
        found = dict(zip(terms.words(chosen), terms.frequency[chosen], strict=True))
        assert found == {"Both": 1, "Dog": 4000, "Pet": 8000}
        table = count_pairs(terms, chosen, Window(7, DOCUMENT))
        tables.append((list(table.count), list(table.first_totals), table.total))
    assert tables[0] == tables[1]


def test_a_line_break_in_a_cell_parts_two_words(tmp_path):
    (tmp_path / "codes.csv").write_text('concept,words\nstaff,"nurse\ndoctor"\n')
    found = semnet.tokens(["A nurse met a doctor."], concepts=tmp_path / "codes.csv", quiet=True)
    assert found["term"][found["kept"]].tolist() == ["staff", "staff"]


@pytest.mark.parametrize(
    "concepts",
    [rules("*Past\nrun->VBD"), rules("*Past\nnear(run->VBD-home)"), {"Past": "run->VBD"}],
)
def test_kh_coders_inflections_are_refused(concepts):
    with pytest.raises(semnet.SemnetError, match="inflections"):
        counts("I ran home. She runs daily.", concepts=concepts)


@pytest.mark.parametrize(("distance", "matches"), [(4, 1), (7, 1), (8, 2)])
def test_a_punctuation_mark_takes_a_place_in_near(distance, matches):
    text = "price, sadly, was, well, high.\n\nprice high."
    assert counts(text, concepts=rules(f"*X\nnear(price-high)[{distance}]")) == {"X": matches}


def test_the_separators_of_keywords_take_no_place_in_near():
    assert counts(records("price; high"), concepts={"X": "near(price-high)[1]"}) == {"X": 1}


@pytest.mark.parametrize(
    "concepts", [rules("*No\n'don''t go' or 'can''t'"), {"No": "'don''t go', 'can''t'"}]
)
def test_a_doubled_apostrophe_is_one(concepts):
    assert counts("I don't go, as I can’t. I don't mind.", concepts=concepts) == {"No": 2}
