"""The small neural networks that score candidate phrases."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from semnet.counting.measures import Floats
from semnet.keyphrases.background import are_coined
from semnet.keyphrases.features import describe
from semnet.keyphrases.table import Table
from semnet.text.languages.resources import loaded_once
from semnet.text.tokens import Booleans

WEIGHTS = Path(__file__).with_name("scorer.npz")
STEPS, _SIGNAL_STEPS = 1024, 128
"""Weights and signals are multiples of one over these. Sums below 128 are then exact in single
precision, and so the same in whatever order a processor takes them."""
_SAY_OF_GENRES = 0.65
_COUNT_FOR_HALF_SCORE = 3
"""Outside an article, a phrase that occurs this often keeps half its score."""
_COINED, _DWELLING = 3, 0.7
_ROWS_AT_ONCE = 2048
Known = dict[str, Booleans]


@dataclass(frozen=True)
class Network:
    names: np.ndarray
    scales: np.ndarray
    """The least, the most, the mean and the standard deviation of each feature in training."""
    layers: list[np.ndarray]
    """Weights by output and input. The last column is the bias."""

    def inputs(self, values: np.ndarray, known: Known) -> np.ndarray:
        """From values by feature and row. What is not known is 0."""
        least, most, mean, deviation = self.scales[:, :, None]
        found = values.clip(least, most)
        found -= mean
        found /= deviation
        for family, rows in known.items():
            found[np.char.startswith(self.names, family)] *= rows
        return np.asarray(found)

    def log_odds(self, values: np.ndarray, known: Known) -> np.ndarray:
        """By output and row."""
        signal = self.inputs(values, known)
        for layer in self.layers:
            signal *= _SIGNAL_STEPS
            signal = layer[:, :-1] / _SIGNAL_STEPS @ np.rint(signal, out=signal) + layer[:, -1:]
            if layer is not self.layers[-1]:
                np.maximum(signal, 0, out=signal)
        return signal


@dataclass(frozen=True)
class Scorer:
    general: Network
    genre: Network
    """Tells from a long article's style which genres it is like."""
    by_genre: list[Network]
    """People choose other keywords for a report than for a paper."""

    def save(self, path: Path) -> None:
        arrays: dict[str, Any] = {
            f"{number} {place}": array
            for number, network in enumerate([self.general, self.genre, *self.by_genre])
            for place, array in enumerate([network.names, network.scales, *network.layers])
        }
        np.savez_compressed(path, **arrays)

    @classmethod
    def load(cls, path: str) -> "Scorer":
        parts: dict[str, list[np.ndarray]] = {}
        with np.load(path) as arrays:
            for name in arrays:
                parts.setdefault(name.split()[0], []).append(arrays[name])
        general, genre, *others = (Network(its[0], its[1], its[2:]) for its in parts.values())
        return cls(general, genre, others)

    def chance(self, values: np.ndarray, known: Known) -> Floats:
        """From values by feature and row. The features of style come last."""
        found = [np.zeros(0)]
        for start in range(0, values.shape[1], _ROWS_AT_ONCE):
            block = slice(start, start + _ROWS_AT_ONCE)
            found.append(self._log_odds(values[:, block], _of_rows(known, block)))
        return 1 / (1 + np.exp(-np.concatenate(found)))

    def _log_odds(self, values: np.ndarray, known: Known) -> np.ndarray:
        values, style = np.split(values, [len(self.general.names)])
        [found], rows = self.general.log_odds(values, known), known["style"]
        if rows.any():
            odds = np.exp(self.genre.log_odds(style[:, rows], {}))
            given = values[:, rows], _of_rows(known, rows)
            each = np.vstack([network.log_odds(*given) for network in self.by_genre])
            found[rows] += _SAY_OF_GENRES * (sum(odds * each) / sum(odds) - found[rows])
        return np.asarray(found)


def _of_rows(known: Known, rows: slice | Booleans) -> Known:
    return {family: where[rows] for family, where in known.items()}


_load = loaded_once(Scorer.load)


def score(table: Table, wanted: Booleans | bool = True) -> Floats:
    """0 for a row that can't be a keyword."""
    found, rows = np.zeros(len(table)), table.eligible & wanted
    found[rows] = _load(str(WEIGHTS)).chance(*describe(table, rows)[1:])
    # What a long text dwells on in places is a topic of it, unlike what is spread evenly.
    found = 1 - (1 - found) ** np.where(table.is_long, table.burstiness.clip(1, 5) ** _DWELLING, 1)
    # No labelled set has speeches or books. In them, and in a collection, a phrase that is said
    # once or twice is no subject, and one that is always in quotation marks is a term.
    chances = 1 + table.share("quoted")
    # So is one that a long text keeps using, though the dictionary doesn't know it yet.
    is_new = table.is_long & (table.over_words(np.maximum, table.of_words(are_coined)) > 0)
    chances *= np.where(is_new & (table.count > _COUNT_FOR_HALF_SCORE), _COINED, 1)
    adjusted = 1 - (1 - found) ** chances
    adjusted /= 1 + (_COUNT_FOR_HALF_SCORE / table.count) ** 2
    return np.where(table.is_article, found, adjusted)
