"""An export of 50,000 generated records with 2 million references."""

from pathlib import Path

import numpy as np

RECORDS, REFERENCES_EACH, FIELDS, RECORDS_A_FILE = 50_000, 40, 12, 1_000
LARGE_TEAM = 3_000
_COUNTRIES = "USA,Peoples R China,England,Germany,Japan,France,Canada,Italy,Spain,Brazil".split(",")
_SYLLABLES = [consonant + vowel for consonant in "bdfghklmnprstvz" for vowel in "aeiou"]


def _word(number: int) -> str:
    """Another for each number."""
    digits = (number // len(_SYLLABLES) ** place % len(_SYLLABLES) for place in range(4))
    return "".join(_SYLLABLES[digit] for digit in digits)


def _drawn(rng: np.random.Generator, field: int, pool: int, count: int) -> list[int]:
    """Different numbers below `pool`: a few common and most rare, and mostly the field's own."""
    ranks = ((pool // FIELDS) ** rng.random(2 * count) ** 0.6).astype(int) - 1
    fields = np.where(rng.random(2 * count) < 0.85, field, rng.integers(FIELDS, size=2 * count))
    return list(dict.fromkeys((ranks * FIELDS + fields).tolist()))[:count]


def _reference(work: int) -> str:
    author, source = work % 300_007, _word(work % 5_003).upper()
    cited = f"{_word(author).title()} {chr(65 + author % 26)}, {1950 + work % 71}, J {source}"
    doi = f", DOI 10.5555/{work}" if work % 5 < 3 else ""
    return f"{cited}, V{1 + work % 97}, P{1 + work % 991}{doi}"


def _record(rng: np.random.Generator, number: int, records: int) -> str:
    field = number % FIELDS
    team = range(LARGE_TEAM) if number == 0 else _drawn(rng, field, 3 * records, 1 + number % 7)
    authors = [f"{_word(one).title()}, {_word(one % 999).title()}" for one in team]
    places = _drawn(rng, field, records // 10, 1 + number % 3)
    words = [_word(one) for one in _drawn(rng, field, 30_000, 160)]
    works = _drawn(rng, field, 100 * records, REFERENCES_EACH)
    lines = {
        "PT": ["J"],
        "AU": [name[: name.index(",") + 3] for name in authors],
        "AF": authors,
        "TI": [" ".join([*words[:9], _word(number)]).capitalize()],
        "SO": [f"JOURNAL OF {_word(_drawn(rng, field, 3_000, 1)[0]).upper()}"],
        "DT": ["Article"],
        "DE": ["; ".join(words[5:10])],
        "AB": [" ".join(words[10:]).capitalize() + "."],
        "C1": [f"Univ {_word(at).title()}, City, {_COUNTRIES[at % 10]}." for at in places],
        "CR": list(map(_reference, works)),
        "TC": [str(number % 50)],
        "PY": [str(2000 + number % 25)],
        "UT": [f"WOS:{number:015}"],
    }
    return "".join(f"{tag} " + "\n   ".join(values) + "\n" for tag, values in lines.items())


def write_export(folder: Path, records: int = RECORDS) -> None:
    """As Web of Science's plain text. No two records are alike, and one has 3,000 authors."""
    rng = np.random.default_rng(0)
    folder.mkdir()
    for start in range(0, records, RECORDS_A_FILE):
        numbers = range(start, min(start + RECORDS_A_FILE, records))
        text = "".join(f"{_record(rng, number, records)}ER\n\n" for number in numbers)
        heading = "FN Clarivate Analytics Web of Science\nVR 1.0\n"
        (folder / f"savedrecs{start}.txt").write_text(f"{heading}{text}EF\n", encoding="utf-8")
