"""How many passages a report holds, and where each is from."""

import random

import numpy as np
import pandas as pd
import pytest

import semnet
from semnet.output import contents
from semnet.results import evidence


def test_the_cap_is_the_largest_under_which_all_fit():
    chance = random.Random(1)
    for _ in range(200):
        totals = np.array([chance.choice([1, 4, 30, 500]) for _ in range(chance.randint(1, 12))])
        room = chance.randint(60, 900)
        best = max(cap for cap in range(501) if np.minimum(totals, cap).sum() <= room)
        held = np.minimum(totals, evidence.most_for_each(totals, room))
        assert held.tolist() == np.minimum(totals, best).tolist()


@pytest.fixture(scope="module")
def records():
    chance, words = random.Random(1), ["maps", "atlases", "globes", "charts", "plans"]
    rows = [
        {"id": f"r{at}", "year": 2000 + at % 4, "keywords": "; ".join(chance.sample(words, 3))}
        for at in range(400)
    ]
    return pd.DataFrame(rows)


def report_of(records):
    shown = semnet.build(records, id_field="id", resamples=0, quiet=True)
    return contents.report(shown)


def test_a_keyword_link_has_all_its_records_with_their_years(records):
    report = report_of(records)
    label = report.graph.nodes.set_index("id")["label"]
    assert report.edge_evidence
    for ends, found in report.edge_evidence.items():
        both = records[np.all([records["keywords"].str.contains(label[end]) for end in ends], 0)]
        assert found.total == len(both) > 50
        assert [(one.document, one.origin) for one in found.passages] == [
            *zip(both["id"], both["year"].astype(str), strict=True)
        ]


def test_the_size_of_the_passages_is_bounded(records, monkeypatch):
    monkeypatch.setattr(evidence, "MOST_CHARACTERS", 2000)
    links = report_of(records).edge_evidence.values()
    held = {(one.document, one.text) for found in links for one in found.passages}
    assert sum(len(name) + len(text) for name, text in held) <= 2000
    assert all(0 < len(found.passages) < found.total for found in links)
