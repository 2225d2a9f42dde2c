"""A trained tagger: its file, and Viterbi decoding of many sentences at once."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from semnet.text.strings import lines, ranges
from semnet.text.tagger.features import (
    OFFSETS,
    REACH,
    Features,
    Lexicon,
    Types,
    find_types,
    letterless_tags,
    pad_sentences,
)
from semnet.text.tokens import TAG

# A longer sentence is decoded in pieces, which bounds the steps. The words on both sides of a cut
# still see each other: only one transition is lost.
LONGEST_PIECE = 128
# Every tag but the last, PUNCT, which shares the state of SYM: spelling tells the two apart, and
# NumPy copies rows of 16 scores far faster than rows of 17.
STATES = 16
# Transitions fit in 8 bits, so a state this far behind the best is on no best path.
_HOPELESS = -512
_BLOCK = 8192  # tokens whose scores fit in the processor's cache


@dataclass(frozen=True)
class Steps:
    """Tokens reordered: all the first of their sentence, all the second, and so on.

    Sentences go longest first, so those that continue are the first ones of the step before.
    """

    order: NDArray[np.intp]
    bounds: list[int]


def arrange(starts: NDArray[np.bool_]) -> Steps:
    firsts = np.flatnonzero(starts)
    pieces = -(-np.diff(firsts, append=len(starts)) // LONGEST_PIECE)
    firsts = np.repeat(firsts, pieces) + LONGEST_PIECE * ranges(np.zeros_like(firsts), pieces)
    lengths = np.diff(firsts, append=len(starts))
    firsts = firsts[np.argsort(-lengths, kind="stable")]
    running = len(firsts) - np.cumsum(np.bincount(lengths))[:-1]
    order = np.concatenate([firsts[:count] + step for step, count in enumerate(running)])
    return Steps(order, [0, *np.cumsum(running).tolist()])


def best_tags(
    scores: NDArray[np.int16], transitions: NDArray[np.int16], steps: Steps
) -> NDArray[np.uint8]:
    """Tags in text order, from scores[token in step order, tag] and transitions[from, to]."""
    spans = list(zip(steps.bounds, steps.bounds[1:], strict=False))
    lattice: list[NDArray[np.int16]] = []
    hopeless = np.full(steps.bounds[1], _HOPELESS, np.int16)
    for begin, end in spans:
        best = scores[begin:end].T.copy()
        for first in range(0, end - begin if lattice else 0, _BLOCK):
            block = slice(first, min(first + _BLOCK, end - begin))
            best[:, block] += (lattice[-1][:, None, block] + transitions[:, :, None]).max(axis=0)
        best -= best.max(axis=0)
        lattice.append(np.maximum(best, hopeless[: end - begin], out=best))

    tags = np.empty(len(scores), np.uint8)
    following = np.empty(0, np.int16)
    states = np.arange(STATES, dtype=np.int16)[:, None]
    for (begin, end), best in zip(reversed(spans), reversed(lattice), strict=True):
        best[:, : len(following)] += transitions.take(following, axis=1)
        following = (best * STATES + states).max(axis=0) & (STATES - 1)  # argmax, but much faster
        tags[steps.order[begin:end]] = following
    return tags


MODELS = Path(__file__).parent / "models"
_RULED_OUT = -8000  # below any sum of weights, and far from the end of 16 bits


@dataclass(frozen=True)
class Tagger:
    features: Features
    weights: dict[str, NDArray[np.int16]]  # [value, offset, tag], over the first few OFFSETS
    edge: NDArray[np.int16]  # [offset, tag], for an offset that falls outside the sentence
    transitions: NDArray[np.int16]

    def tag(
        self, forms: pa.StringArray, ids: NDArray[np.int32], starts: NDArray[np.bool_]
    ) -> NDArray[np.uint8]:
        if not len(ids):
            return np.empty(0, np.uint8)
        types = find_types(forms, ids, starts)
        fixed = letterless_tags(types.forms)
        tables = self._tables(types)
        tables[0, np.flatnonzero(fixed == TAG["X"]), TAG["SYM"]] = _RULED_OUT

        steps = arrange(starts)
        padded, places = pad_sentences(types.of_token, starts, edge=len(types.forms))
        scores = np.zeros((len(padded), STATES), np.int16)
        for begin in range(REACH, len(padded) - REACH, _BLOCK):
            end = min(begin + _BLOCK, len(padded) - REACH)
            for table, offset in zip(tables, OFFSETS, strict=True):
                scores[begin:end] += table.take(padded[begin + offset : end + offset], axis=0)
        tags = best_tags(scores.take(places.take(steps.order), axis=0), self.transitions, steps)
        fixed = fixed.take(types.of_token)
        return np.where(fixed == TAG["X"], tags, fixed)

    def _tables(self, types: Types) -> NDArray[np.int16]:
        """Scores by [offset, type, tag]; the last type is the sentence's edge."""
        sums: dict[int, NDArray[np.int16]] = {}
        for name, numbers in self.features.number(types).items():
            rows = self.weights[name].take(numbers, axis=0)
            if rows.shape[1] in sums:
                sums[rows.shape[1]] += rows
            else:
                sums[rows.shape[1]] = rows
        tables = np.zeros((len(OFFSETS), len(types.forms) + 1, STATES), np.int16)
        tables[:, -1] = self.edge
        for offsets, rows in sums.items():
            tables[:offsets, :-1] += rows.transpose(1, 0, 2)
        return tables

    def save(self, path: Path) -> None:
        arrays: dict[str, NDArray[np.integer]] = {
            "edge": self.edge,
            "transitions": self.transitions,
            "lexicon": _pack(self.features.lexicon.words),
            "commonness": self.features.lexicon.commonness,
            "profiles": self.features.lexicon.profiles.T.copy(),  # compresses better by column
        }
        arrays |= {f"spellings.{name}": _pack(v) for name, v in self.features.spellings.items()}
        arrays |= {f"weights.{name}": v.astype(np.int8) for name, v in self.weights.items()}
        np.savez_compressed(path, allow_pickle=False, **arrays)

    @classmethod
    def load(cls, path: Path) -> "Tagger":
        with np.load(path, allow_pickle=False) as arrays:

            def group(prefix: str) -> dict[str, NDArray[np.integer]]:
                return {k.removeprefix(prefix): arrays[k] for k in arrays if k.startswith(prefix)}

            spellings = {name: _unpack(v) for name, v in group("spellings.").items()}
            weights = {name: v.astype(np.int16) for name, v in group("weights.").items()}
            lexicon = Lexicon(
                _unpack(arrays["lexicon"]), arrays["commonness"], arrays["profiles"].T.copy()
            )
            return cls(Features(spellings, lexicon), weights, arrays["edge"], arrays["transitions"])


def _pack(words: pa.StringArray) -> NDArray[np.uint8]:
    return np.frombuffer("\n".join(words.to_pylist()).encode("utf-8"), np.uint8)


def _unpack(packed: NDArray[np.integer]) -> pa.StringArray:
    return lines(packed.tobytes())
