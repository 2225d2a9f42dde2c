"""Keywords have one style of capitals."""

import pandas as pd

import semnet


def labels(records, **options):
    table = pd.DataFrame(records * 3).assign(id=range(3 * len(records)))
    network = semnet.build(table, keyword_field="keywords", resamples=0, quiet=True, **options)
    return set(network.nodes["label"])


def test_keywords_are_in_lower_case_but_for_acronyms():
    records = [
        {"keywords": "Power amplifier; Mesh Networks; indoor positioning; MIMO; IoT"},
        {"keywords": "SIGNAL PROCESSING; Energy-Efficient LTE; Mesh Networks; Vitamin D"},
    ]
    assert labels(records) == {
        *("power amplifier", "mesh networks", "indoor positioning", "MIMO", "IoT"),
        *("signal processing", "energy-efficient LTE", "vitamin D"),
    }
    assert "Amplifiers" in labels(records, thesaurus={"power amplifier": "Amplifiers"})
    assert "Power amplifier" in labels(records, normalize="none")


def test_the_corpus_shows_which_are_names():
    records = [
        {
            "keywords": "China; United States; Failed States; Trade",
            "title": "On Trade And Failed States",
            "abstract": "We study trade of China with the United States and with other states.",
        },
        {
            "keywords": "poverty; Kenya; health; aid; Hidden Markov models",
            "title": "",
            "abstract": "",
        },
    ]
    found = labels(records)
    assert {"China", "United States", "failed states", "trade", "Kenya"} <= found
