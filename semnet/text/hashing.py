"""Numbers that stand for spellings, so that runs of words are compared without being joined."""

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from semnet.text import strings

Hashes = NDArray[np.uint64]
_BASE = np.uint64(0x9E3779B97F4A7C15)


def hash_letters(words: pa.StringArray, hyphens_count: bool = True) -> tuple[Hashes, Hashes]:
    """Hashes, and shifts such that hash(a + b) = hash(a) * shift(b) + hash(b).

    Spaces don't count.
    """
    bounds = strings.offsets_of(strings.byte_lengths(words))
    data = np.frombuffer(words.buffers()[2] or b"", np.uint8, bounds[-1])
    ignored = np.flatnonzero((data == ord(" ")) | ((data == ord("-")) & (not hyphens_count)))
    data, bounds = np.delete(data, ignored), bounds - np.searchsorted(ignored, bounds)
    sizes = np.diff(bounds)
    powers: np.ndarray = np.cumprod(np.append(np.uint64(1), np.full(sizes.max(initial=0), _BASE)))
    to_end = np.repeat(bounds[1:] - 1, sizes) - np.arange(len(data))
    running = np.append(np.uint64(0), np.cumsum(powers.take(to_end) * data))
    return np.diff(running.take(bounds)), powers.take(sizes)


def scramble(hashes: Hashes) -> Hashes:
    """Make every bit depend on all the others."""
    hashes = (hashes ^ hashes >> np.uint64(31)) * _BASE
    return (hashes ^ hashes >> np.uint64(29)) * _BASE
