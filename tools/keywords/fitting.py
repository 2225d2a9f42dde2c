"""Fit the scorer's networks by AdamW (Loshchilov and Hutter 2019) to the log loss."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np
from scipy.linalg import block_diag

from semnet.keyphrases.scorer import STEPS, Network, Scorer
from tools.keywords.examples import Examples

_FLAGS = ("known", "english", "chinese")
_BATCH = 512


@dataclass(frozen=True)
class Recipe:
    hidden: tuple[int, ...] = (96, 32)
    members: int = 2
    """Networks that are fitted apart and averaged, which evens out their luck."""
    epochs: int = 16
    rate: float = 0.006
    decay: float = 0.2
    sparsity: float = 0.02
    """The pull of the first layer's weights towards zero."""
    dropped: float = 0.05
    blur: float = 0.1
    """Noise on what describes a whole text, by which single texts could else be learnt."""
    hidden_family: float = 0.15
    """How often position, or what depends on the language, is withheld, as it is for some texts."""
    seed: int = 0


_FOR_A_GENRE = Recipe(hidden=(16,), members=3, epochs=12, decay=1.2, sparsity=0.07)
"""A genre has few texts, so its network is small and held back."""
_GENRE_DECAY = 0.008


def fit(sets: list[Examples], left_out: int | None = None) -> Scorer:
    genres = [examples for examples in sets if examples.is_genre]
    return Scorer(
        _fit_network(sets, Recipe(), left_out),
        _fit_genre(genres, left_out),
        [_fit_network([examples], _FOR_A_GENRE, left_out) for examples in genres],
    )


def _fit_network(sets: list[Examples], recipe: Recipe, left_out: int | None) -> Network:
    chance = np.random.default_rng(recipe.seed)
    drawn = [_drawn(examples, left_out, chance) for examples in sets]
    values, target, weight = (
        np.hstack([getattr(examples, name) for examples in drawn])
        for name in ("values", "target", "weight")
    )
    known = {
        name: np.hstack([examples.known[name] for examples in drawn]) for name in sets[0].known
    }
    names = np.array([name for name in sets[0].names if not name.startswith("style")])
    values = values[: len(names)]
    scales = _scales(values, 0.2)
    # These must differ from the 0 of a family that isn't known.
    scales[2:, [name.endswith(_FLAGS) for name in names]] = [[0], [1]]
    network = Network(names, scales, [])
    inputs = np.ascontiguousarray(network.inputs(values, known).T)
    weight /= weight.mean()
    members = [_train(inputs, names, target, weight, recipe, chance) for _ in range(recipe.members)]
    return replace(network, layers=list(map(_rounded, _side_by_side(members))))


def _side_by_side(members: list[list[np.ndarray]]) -> list[np.ndarray]:
    """One network that gives the mean of theirs."""
    first, *inner, last = zip(*members, strict=True)
    layers = [np.vstack(first)]
    for same in (*inner, last):
        weights = block_diag(*(layer[:, :-1] for layer in same))
        layers.append(np.column_stack([weights, np.hstack([layer[:, -1] for layer in same])]))
    return [*layers[:-1], layers[-1].mean(axis=0, keepdims=True)]


def _train(
    inputs: np.ndarray,
    names: np.ndarray,
    target: np.ndarray,
    weight: np.ndarray,
    recipe: Recipe,
    chance: np.random.Generator,
) -> list[np.ndarray]:
    sizes = [len(names), *recipe.hidden, 1]
    layers = [
        np.pad(chance.normal(0, fed**-0.5, (made, fed)), ((0, 0), (0, 1))).astype(np.float32)
        for fed, made in pairwise(sizes)
    ]
    layers[-1][0, -1] = -4
    moments = [np.zeros((2, *layer.shape), np.float32) for layer in layers]
    steps = recipe.epochs * (len(inputs) // _BATCH)
    for step, (rows, batch) in enumerate(_batches(inputs, names, recipe, chance), 1):
        rate = recipe.rate * min(step / 100, 1) * (1 - step / steps)
        slopes = _slopes(layers, batch, target[rows], weight[rows])
        pull = rate * recipe.sparsity
        layers[0] -= layers[0].clip(-pull, pull)
        for layer, slope, (mean, square) in zip(layers, slopes, moments, strict=True):
            # The tiny terms keep numbers from becoming denormal, which is slow.
            mean += 0.1 * (slope - mean) + 1e-20
            square += 0.01 * (slope * slope - square) + 1e-20
            layer[:, :-1] *= 1 - rate * recipe.decay
            layer -= rate * mean / (np.sqrt(square) + 1e-8)
    return layers


def _fit_genre(genres: list[Examples], left_out: int | None) -> Network:
    """Logistic regression on the style of each text, in which each genre weighs as much."""
    names = np.array(genres[0].names)
    is_style = np.char.startswith(names, "style")
    styles = [
        np.unique(it.values[is_style][:, it.known["style"] & (it.fold != left_out)], axis=1)
        for it in genres
    ]
    sizes = np.array([texts.shape[1] for texts in styles])
    target = np.repeat(np.eye(len(sizes)), sizes, axis=1)
    weight = np.repeat(1 / sizes / len(sizes), sizes)
    network = Network(names[is_style], _scales(np.hstack(styles), 0.001), [])
    inputs = np.vstack([network.inputs(np.hstack(styles), {}), np.ones(sizes.sum())])
    layer = np.zeros((len(sizes), len(inputs)))
    for _ in range(1000):
        odds = np.exp(layer @ inputs)
        slope = (odds / odds.sum(axis=0) - target) * weight @ inputs.T
        layer -= 0.2 * (slope + _GENRE_DECAY * layer)
    return replace(network, layers=[_rounded(layer)])


def _scales(values: np.ndarray, least_deviation: float) -> np.ndarray:
    deviation = values.std(1).clip(least_deviation)
    return np.array([values.min(1), values.max(1), values.mean(1), deviation])


def _rounded(layer: np.ndarray) -> np.ndarray:
    return (np.rint(layer * STEPS) / STEPS).astype(np.float32)


def _drawn(examples: Examples, left_out: int | None, chance: np.random.Generator) -> Examples:
    """All keywords, and a share of the other candidates that weighs as much as all of them."""
    rank = np.exp(examples.values[examples.names.index("use rank")])
    share = np.where(examples.is_long, (80 / rank).clip(0.1, 1), 0.3).astype(np.float32)
    share[examples.target > 0.2] = 1
    rows = (chance.random(len(share)) < share) & (examples.fold != left_out)
    return replace(
        examples,
        values=examples.values[:, rows],
        known={name: where[rows] for name, where in examples.known.items()},
        target=examples.target[rows],
        weight=(examples.weight / share)[rows],
    )


def _batches(
    inputs: np.ndarray, names: np.ndarray, recipe: Recipe, chance: np.random.Generator
) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    of_text = np.char.startswith(names, "text") | np.char.startswith(names, "language all_")
    shape = 20 * _BATCH, len(names)
    masks = np.where(of_text, 1, (chance.random(shape) > recipe.dropped) / (1 - recipe.dropped))
    lead, language = chance.random((2, len(masks), 1)) / recipe.hidden_family
    for family, withheld in (
        ("position", lead < 1),
        ("title", lead < 0.7),
        ("language", language < 1),
        ("long", language < 1),
    ):
        masks *= ~(withheld & np.char.startswith(names, family))
    masks = masks.astype(np.float32)
    noise = (chance.normal(0, recipe.blur, shape) * of_text).astype(np.float32)
    for _ in range(recipe.epochs):
        order = chance.permutation(len(inputs))
        for rows in order[: len(order) // _BATCH * _BATCH].reshape(-1, _BATCH):
            start, batch = chance.integers(len(masks) - _BATCH), inputs[rows]
            batch += noise[start : start + _BATCH] * (batch != 0)
            yield rows, batch * masks[start : start + _BATCH]


def _slopes(
    layers: list[np.ndarray], batch: np.ndarray, target: np.ndarray, weight: np.ndarray
) -> list[np.ndarray]:
    fed = [batch]
    for layer in layers[:-1]:
        fed.append(np.maximum(fed[-1] @ layer[:, :-1].T + layer[:, -1], 0))
    odds = (fed[-1] @ layers[-1][0, :-1] + layers[-1][0, -1]).clip(-30, 30)
    error = ((1 / (1 + np.exp(-odds)) - target) * weight / len(batch))[:, None]
    slopes = []
    for layer, signal in zip(layers[::-1], fed[::-1], strict=True):
        slopes.append(np.column_stack([error.T @ signal, error.sum(axis=0)]))
        if signal is not batch:
            error = error @ layer[:, :-1] * (signal > 0)
    return slopes[::-1]
