"""The shipped scorer on labelled documents.

It was fitted to them, so these floors only show that it still fits the code and the taggers.
benchmarks/keywords measures it on documents that were left out.
"""

from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path

import pandas as pd
import pytest

import semnet

_spec = spec_from_file_location("gold", Path(__file__).parents[2] / "benchmarks/keywords/gold.py")
gold = module_from_spec(_spec)
_spec.loader.exec_module(gold)


def test_the_score():
    found = ["Neural Networks", "neural network", "graph", "tree"]
    wanted = ["neural network", "trees", "absent phrase"]
    precision, recall = 2 / 10, 2 / 3
    expected = 2 * precision * recall / (precision + recall)
    assert gold.f1_at_10(found, wanted, "en") == pytest.approx(expected)


def test_the_score_of_a_collection():
    records = [{"keywords": ["Graphs", "graph", f"rare {number}"]} for number in range(60)]
    assert gold.commonest_keywords(records, "en")["graph"] == 60
    assert gold.hits_at_20(["graph", "graphs", "rare 48", "rare 49", "tree"], records, "en") == 2


@pytest.mark.parametrize(
    ("name", "least"), [("inspec", 41), ("citeulike", 25), ("kpcrowd", 17), ("csl", 26)]
)
def test_f1_at_10(shared, name, least):
    part = gold.SCORED[name]
    records = part.read(shared / "data" / "keywords")
    frame = pd.DataFrame(records)[["id", "title", "text"]]
    found = semnet.keywords(frame, per_document=True, id_field="id", quiet=True)
    lists = found.groupby("document")["keyword"].apply(list)
    ranked = [lists.get(record["id"], []) for record in records]
    assert gold.mean_f1(ranked, records, part.language) >= least
