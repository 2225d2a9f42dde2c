"""Hashes of spellings, which combine into those of phrases, and the search for known ones."""

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from semnet.text.strings import Integers, contents

Hashes = NDArray[np.uint64]
BASE = np.uint64(0x9E3779B97F4A7C15)


def hash_letters(words: pa.StringArray, hyphens_count: bool = True) -> tuple[Hashes, Hashes]:
    """Polynomial hashes, and shifts such that hash(a + b) = hash(a) * shift(b) + hash(b).

    Spaces don't count. The method is that of Karp and Rabin (1987).
    """
    text, bounds = contents(words)
    data = np.frombuffer(text, np.uint8)
    ignored = np.flatnonzero((data == ord(" ")) | ((data == ord("-")) & (not hyphens_count)))
    data, bounds = np.delete(data, ignored), bounds - np.searchsorted(ignored, bounds)
    sizes = np.diff(bounds)
    powers: np.ndarray = np.cumprod(np.append(np.uint64(1), np.full(sizes.max(initial=0), BASE)))
    to_end = np.repeat(bounds[1:] - 1, sizes) - np.arange(len(data))
    running = np.append(np.uint64(0), np.cumsum(powers.take(to_end) * data))
    return np.diff(running.take(bounds)), powers.take(sizes)


def scramble(hashes: Hashes) -> Hashes:
    """Make every bit depend on all the others."""
    hashes = (hashes ^ hashes >> np.uint64(31)) * BASE
    return (hashes ^ hashes >> np.uint64(29)) * BASE


class HashIndex:
    """Finds hashes in a rising array of them. A filter spares most the binary search."""

    def __init__(self, rising: Integers) -> None:
        self._rising, self._mask = rising, (1 << max(8 * len(rising), 1 << 15).bit_length()) - 1
        self._possible = np.zeros(self._mask + 1, bool)
        self._possible[rising.view(np.int64) & self._mask] = True

    def find(self, hashes: Integers) -> tuple[Integers, Integers]:
        """Which of them are there, and where."""
        places = np.flatnonzero(self._possible.take(hashes.view(np.int64) & self._mask))
        rows = np.searchsorted(self._rising, hashes.take(places))
        found = self._rising.take(rows, mode="clip") == hashes.take(places)
        return places[found], rows[found]
