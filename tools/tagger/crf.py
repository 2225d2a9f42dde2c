"""Fits a linear-chain conditional random field (Lafferty et al. 2001) by AdaGrad."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray
from scipy.sparse import csr_array

from semnet.text.tagger.features import (
    CASES,
    OFFSETS,
    Features,
    Lexicon,
    find_types,
    pad_sentences,
    spell,
)
from semnet.text.tagger.model import STATES, Steps, Tagger, arrange
from semnet.text.tokens import TAG
from tools.tagger.treebank import Sentence, as_arrays

Floats = NDArray[np.float32]

_UNITS = 16  # integer weights in one unit of log probability
# How many of OFFSETS a feature counts at; any other counts for its own token and the next two.
_WIDTHS = {
    "word": 5,
    "case": 5,
    "shape": 5,
    "profile1": 5,
    "suffix2": 5,
    "suffix4": 1,
    "suffix5": 1,
}
_WIDTHS |= {"head": 1, "prefix1": 1, "prefix2": 1, "prefix3": 1, "prefix4": 1}
# Hiding these at times makes the other features learn to tag the words of other domains.
_LEXICAL = ("word", "head", "suffix5", "suffix4", "prefix4")
_CONVENTIONAL = ("word", "case", "suffix2")


@dataclass(frozen=True)
class Settings:
    epochs: int = 5
    rate: float = 0.1
    word_dropout: float = 0.1
    dropout: float = 0.1
    shrink: float = 0.01  # an L1 penalty, which keeps the file small
    batch: int = 100


class _Weights:
    """An array that learns by AdaGrad, a few rows at a time."""

    def __init__(self, rows: int, columns: int, settings: Settings) -> None:
        self.values = np.zeros((rows, columns), np.float32)
        self._squares = np.full((rows, columns), 0.1, np.float32)
        self._settings = settings

    def learn(self, rows: NDArray[np.integer], gradient: Floats) -> None:
        self._squares[rows] += gradient**2
        step = self._settings.rate / np.sqrt(self._squares[rows])
        moved = self.values[rows] + step * gradient
        limit = step * self._settings.shrink
        self.values[rows] = moved - np.clip(moved, -limit, limit)


def train(
    main: list[Sentence],
    further: list[Sentence],
    lexicon: Lexicon,
    settings: Settings,
) -> Tagger:
    """A tagger with the conventions of `main`, which also learns from a `further` treebank.

    The latter's tokens get some weights of their own, which take up its different conventions and
    are then thrown away (Daumé 2007).
    """
    sentences = main + further
    forms, ids, starts = as_arrays(sentences)
    gold = np.array([TAG[word.tag] for words in sentences for word in words])
    gold[gold == TAG["PUNCT"]] = TAG["SYM"]
    features = Features(_spellings(forms), lexicon)
    types = find_types(forms, ids, starts)
    numbers = features.number(types)
    sizes = dict.fromkeys(numbers, 256) | {"case": CASES}
    sizes["case_profile"] = (int(lexicon.profiles[:, 0].max()) + 1) * CASES
    sizes |= {name: len(known) + 1 for name, known in features.spellings.items()}
    widths = {name: _WIDTHS.get(name, 3) for name in numbers}

    # One row of weights for each value of a feature at each offset, then the sentence's edge.
    ends = np.cumsum([sizes[name] * widths[name] for name in numbers]).tolist()
    bases = dict(zip(numbers, [0, *ends], strict=False))
    slots = [(name, slot) for name in numbers for slot in range(widths[name])]
    padded, places = pad_sentences(types.of_token, starts, edge=len(types.forms))
    rows = np.empty((len(ids), len(slots)), np.int32)
    for column, (name, slot) in enumerate(slots):
        of_type = bases[name] + numbers[name].astype(np.int32) * widths[name] + slot
        edge = ends[-1] + slot if name == "case" else -1
        rows[:, column] = np.append(of_type, [edge])[padded[places + OFFSETS[slot]]]
    lexical = np.array([name in _LEXICAL and slot == 0 for name, slot in slots])

    size = ends[-1] + len(OFFSETS)
    own = rows[:, [slots.index((name, 0)) for name in _CONVENTIONAL]] + size
    own[: sum(map(len, main))] = -1
    rows, lexical = np.hstack([rows, own]), np.append(lexical, np.isin(_CONVENTIONAL, _LEXICAL))

    emissions, transitions = _fit(rows, lexical, starts, gold, 2 * size, settings)
    weights = {
        name: _rounded(emissions[bases[name] : end]).reshape(sizes[name], widths[name], STATES)
        for name, end in zip(numbers, ends, strict=True)
    }
    return Tagger(features, weights, _rounded(emissions[ends[-1] : size]), _rounded(transitions))


def _spellings(forms: pa.StringArray) -> dict[str, pa.StringArray]:
    """The values worth a weight: every word, and the affixes that two forms share."""
    kept = {}
    for name, values in spell(forms).items():
        counts = values.value_counts()
        least = 1 if name in ("word", "head", "shape") else 2
        kept[name] = (
            counts.field("values").filter(counts.field("counts").to_numpy() >= least).sort()
        )
    return kept


def _rounded(weights: Floats) -> NDArray[np.int16]:
    return np.clip(np.rint(weights * _UNITS), -127, 127).astype(np.int16)


def _fit(
    rows: NDArray[np.int32],
    lexical: NDArray[np.bool_],
    starts: NDArray[np.bool_],
    gold: NDArray[np.intp],
    size: int,
    settings: Settings,
) -> tuple[Floats, Floats]:
    random = np.random.default_rng(0)
    emissions, transitions = (
        _Weights(size, STATES, settings),
        _Weights(STATES, STATES, settings),
    )
    sentences = np.split(np.arange(len(starts)), np.flatnonzero(starts)[1:])
    for _ in range(settings.epochs):
        shuffled = random.permutation(len(sentences))
        for begin in range(0, len(sentences), settings.batch):
            tokens = np.concatenate(
                [sentences[i] for i in shuffled[begin : begin + settings.batch]]
            )
            steps = arrange(starts[tokens])
            tokens = tokens[steps.order]
            active = rows[tokens]
            shown = (active >= 0) & (random.random(active.shape, np.float32) >= settings.dropout)
            shown &= ~(lexical & (random.random((len(tokens), 1)) < settings.word_dropout))
            used, columns = _renumber(active[shown], size)
            values = np.full(len(columns), 1 / (1 - settings.dropout), np.float32)
            design = csr_array((values, columns, np.append(0, np.cumsum(shown.sum(axis=1)))))
            by_token, by_transition = _gradients(
                design @ emissions.values[used], transitions.values, gold[tokens], steps
            )
            emissions.learn(used, design.T @ by_token)
            transitions.learn(np.arange(STATES), by_transition)
    return emissions.values, transitions.values


def _renumber(values: NDArray[np.int32], size: int) -> tuple[NDArray[np.intp], NDArray[np.int32]]:
    """As np.unique with its inverse, without a sort."""
    present = np.zeros(size, bool)
    present[values] = True
    return np.flatnonzero(present), np.cumsum(present, dtype=np.int32)[values] - 1


def _gradients(
    scores: Floats, transitions: Floats, gold: NDArray[np.intp], steps: Steps
) -> tuple[Floats, Floats]:
    """Observed minus expected counts of tags and of transitions, by forward-backward."""
    local = np.exp(scores - scores.max(axis=1, keepdims=True))
    moves = np.exp(transitions)
    bounds = steps.bounds
    links = [
        (slice(before, before + end - begin), slice(begin, end))
        for before, begin, end in zip(bounds, bounds[1:], bounds[2:], strict=False)
    ]
    forward = local / local.sum(axis=1, keepdims=True)
    norms = np.ones((len(local), 1), np.float32)
    for before, here in links:
        reached = (forward[before] @ moves) * local[here]
        norms[here] = reached.sum(axis=1, keepdims=True)
        forward[here] = reached / norms[here]
    backward = np.ones_like(local)
    observed = np.eye(len(moves), dtype=np.float32)[gold]
    by_transition = np.zeros_like(moves)
    for before, here in reversed(links):
        ahead = local[here] * backward[here] / norms[here]
        backward[before] = ahead @ moves.T
        by_transition += observed[before].T @ observed[here] - (forward[before].T @ ahead) * moves
    return observed - forward * backward, by_transition
