"""The labelled documents and collections as tables of candidates, each with the wanted score."""

import sys
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import pandas as pd

from semnet.keyphrases.counts import SHORTLIST
from semnet.keyphrases.features import describe
from semnet.keyphrases.lists import Lists
from semnet.keyphrases.phrases import map_tables
from semnet.keyphrases.table import Table
from semnet.pipeline.opening import open_study
from semnet.study.request import Request
from semnet.terms import Terms

sys.path.insert(0, str(Path(__file__).parents[2] / "benchmarks" / "keywords"))
from gold import COLLECTIONS, FOLDS, MORE_COLLECTIONS, SCORED, TUNING, Record, comparable

WEIGHTS = {"inspec": 1, "semeval": 3, "kpcrowd": 0.7, "csl": 2, "fao": 2.5, "citeulike": 4.5}
"""Of each document of a set."""
GENRES = ("semeval", "fao", "citeulike")
"""Papers in engineering, reports, and articles in the sciences."""
_CHINESE_RECORD, _COLLECTION = 0.5, 2
_RECORDS_IN_A_TEXT = 60
_LEAST_RECORDS = 25


@dataclass(frozen=True)
class Examples:
    """A row for each candidate."""

    names: list[str]
    values: np.ndarray
    known: dict[str, np.ndarray]
    target: np.ndarray
    weight: np.ndarray
    fold: np.ndarray
    """The fold in which it is left out, or -1."""
    is_long: np.ndarray
    is_genre: bool = False


def examples(data: Path) -> Iterator[Examples]:
    for name, part in SCORED.items():
        scored = part.read(data / "keywords")
        more = TUNING[name].read(data / "keywords") if name in TUNING else []
        folds = np.append(np.arange(len(scored)) % FOLDS, np.full(len(more), -1))
        found = _documents(scored + more, part.language, WEIGHTS[name], folds)
        yield replace(found, is_genre=name in GENRES)
    for export in (COLLECTIONS | MORE_COLLECTIONS).values():
        records, language, fold = export.read(data / "exports"), export.language, export.fold
        if language == "zh":
            labelled = [record for record in records if record["keywords"]]
            yield _documents(labelled, language, _CHINESE_RECORD, fold)
        for merge, splits in (("basic", (1, 2, 5)), ("all", (1, 3))):
            terms = _terms(records, merge)
            for parts in (parts for parts in splits if len(records) >= _LEAST_RECORDS * parts):
                owner = np.random.default_rng(parts).permutation(len(records)) % parts
                yield _collections(
                    terms, owner, _keywords(records, owner, language), language, fold
                )
        # Abstracts laid end to end stand in for long texts that have no lead.
        texts = max(len(records) // _RECORDS_IN_A_TEXT, 1)
        joined = [
            "\n\n".join(record["text"] for record in records[at::texts]) for at in range(texts)
        ]
        terms = _terms([{"title": "", "text": text} for text in joined], "basic")
        keywords = _keywords(records, np.arange(len(records)) % texts, language)
        found = _collections(terms, np.arange(texts), keywords, language, fold)
        found.known["position"][:] = found.known["title"][:] = False
        yield found


def _terms(records: list[Record], merge: str) -> Terms:
    options = {"text_field": ["title", "text"], "merge": merge, "keep_duplicates": True}
    options |= {"quiet": True}
    frame = pd.DataFrame(records)[["title", "text"]]
    return open_study(Request.of("keywords", frame, options)).terms


def _keywords(records: list[Record], owner: np.ndarray, language: str) -> list[Counter[str]]:
    """How many records of each list have each keyword."""
    found: list[Counter[str]] = [Counter() for _ in range(owner.max() + 1)]
    for record, number in zip(records, owner, strict=True):
        found[number].update({comparable(phrase, language) for phrase in record["keywords"]})
    return found


def _documents(
    records: list[Record], language: str, weight: float, fold: np.ndarray | int
) -> Examples:
    each = np.arange(len(records))
    targets = [dict(keywords) for keywords in _keywords(records, each, language)]
    # A hit raises a document's F1 by 2 / (10 + its keywords).
    weights = [25 * weight / (10 + len(keywords)) for keywords in targets]
    return _examples(_terms(records, "basic"), each, targets, weights, language, fold)


def _collections(
    terms: Terms, owner: np.ndarray, keywords: list[Counter[str]], language: str, fold: int
) -> Examples:
    """The wanted score rises with the records that list a keyword, and is a half for the 30th."""
    targets = []
    for counts in keywords:
        half = max(counts.most_common(30)[-1][1], 2)
        recurring = {phrase: times for phrase, times in counts.items() if times > 1}
        targets.append({it: 1 / (1 + (half / times) ** 1.5) for it, times in recurring.items()})
    weights = [_COLLECTION / len(targets) ** 0.7] * len(targets)
    return _examples(terms, owner, targets, weights, language, fold)


def _targets(
    table: Table, rows: np.ndarray, targets: list[dict[str, float]], language: str
) -> np.ndarray:
    """Of candidates with the same stems only the commonest is wanted: no rare "classifying"."""
    found, left = np.zeros(len(rows), np.float32), [dict(wanted) for wanted in targets]
    phrases = table.spell(rows).to_pylist()
    for at in np.argsort(table.sums["verbs"][rows] / 2 - table.count[rows], kind="stable"):
        found[at] = left[table.owner[rows[at]]].pop(comparable(phrases[at], language), 0)
    return found


def _examples(
    terms: Terms,
    owner: np.ndarray,
    targets: list[dict[str, float]],
    weights: list[float],
    language: str,
    fold: np.ndarray | int,
) -> Examples:
    def of_table(table: Table) -> Examples:
        rows = np.flatnonzero(table.eligible)
        lists = table.owner[rows]
        return Examples(
            *describe(table, table.eligible),
            target=_targets(table, rows, targets, language),
            weight=np.array(weights, np.float32)[lists],
            fold=np.broadcast_to(fold, len(targets))[lists],
            is_long=table.tokens[rows] > SHORTLIST,
        )

    parts = list(map_tables(terms, Lists.of(terms, owner), SHORTLIST, of_table))
    by_row = ("target", "weight", "fold", "is_long")
    return Examples(
        parts[0].names,
        np.concatenate([part.values for part in parts], axis=1),
        {name: np.concatenate([part.known[name] for part in parts]) for name in parts[0].known},
        **{name: np.concatenate([getattr(part, name) for part in parts]) for name in by_row},
    )
