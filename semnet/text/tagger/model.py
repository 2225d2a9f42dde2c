"""A trained tagger, and its file."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from semnet.text.strings import lines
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
from semnet.text.tagger.viterbi import STATES, arrange, best_tags
from semnet.text.tags import TAG

MODELS = Path(__file__).parent / "models"
_BLOCK = 8192  # tokens whose scores fit in the processor's cache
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
