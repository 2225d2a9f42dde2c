"""Arrow arrays of strings: slicing and searching text, and conversion to and from NumPy."""

from collections.abc import Collection, Sequence
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

Integers = NDArray[np.integer[Any]]


def between(text: bytes | pa.Buffer, offsets: Integers) -> pa.StringArray:
    """The strings between successive byte offsets of UTF-8 text, without a copy."""
    bounds = pa.py_buffer(np.ascontiguousarray(offsets, dtype=np.int32))
    return pa.StringArray.from_buffers(len(offsets) - 1, bounds, pa.py_buffer(text))


def slices(text: bytes, starts: Integers, ends: Integers) -> pa.StringArray:
    """The strings at these rising, separate byte ranges."""
    offsets = np.append(np.column_stack([starts, ends]).ravel(), [len(text)])
    return take(between(text, offsets), np.arange(0, 2 * len(starts), 2))


def lines(text: bytes) -> pa.StringArray:
    """The strings between the line feeds of UTF-8 text."""
    ends = np.append(places_of(text, "\n"), len(text))
    return slices(text, np.append(0, ends[:-1] + 1), ends)


def overlapping_slices(text: bytes, starts: Integers, ends: Integers) -> pa.StringArray:
    """As `slices`, for any ranges, and slower."""
    data = np.frombuffer(text, np.uint8).take(ranges(starts, ends - starts))
    return between(data.tobytes(), offsets_of(ends - starts))


def contents(array: pa.StringArray) -> tuple[bytes, Integers]:
    """The reverse of `between`."""
    as_one_list = pa.ListArray.from_arrays([0, len(array)], array.cast(pa.binary()))
    return pc.binary_join(as_one_list, b"")[0].as_py(), offsets_of(byte_lengths(array))


def byte_offsets(text: bytes | pa.Buffer) -> Integers:
    """The byte offset of each character of UTF-8 text, and then its length."""
    data = np.frombuffer(text, np.uint8)
    return np.append(np.flatnonzero((data & 0xC0) != 0x80), len(data))


def places_of(text: bytes, characters: str) -> Integers:
    """The rising byte offsets at which any of these characters stands in UTF-8 text."""
    data, found = np.frombuffer(text, np.uint8), [np.zeros(0, np.intp)]
    for first, *rest in map(str.encode, characters):
        places = np.flatnonzero(data == first) if first in text else found[0]
        for step, byte in enumerate(rest, 1):
            places = places[data[places + step] == byte]
        found.append(places)
    return np.sort(np.concatenate(found))


def lengths(items: Sequence[Any]) -> Integers:
    return np.fromiter(map(len, items), np.int64, len(items))


def offsets_of(sizes: Integers) -> Integers:
    """Where each item starts when they are laid end to end, and then their total size."""
    offsets = np.zeros(len(sizes) + 1, np.int64)
    np.cumsum(sizes, out=offsets[1:])
    return offsets


def ranges(starts: Integers, sizes: Integers) -> Integers:
    """The numbers of one range after another."""
    offsets = offsets_of(sizes)
    numbers = np.repeat(starts - offsets[:-1], sizes)
    numbers += np.arange(len(numbers))
    return numbers


def strings(items: Collection[str]) -> pa.StringArray:
    """Unlike `pa.array`, this accepts a lone surrogate, which becomes a question mark."""
    items = items if isinstance(items, list) else list(items)
    joined = "".join(items)
    text, offsets = joined.encode(errors="replace"), offsets_of(lengths(items))
    return between(text, offsets if len(text) == len(joined) else byte_offsets(text)[offsets])


def integers(array: pa.Array) -> Integers:
    return np.asarray(array.to_numpy(zero_copy_only=False, writable=True))


def booleans(array: pa.BooleanArray) -> NDArray[np.bool_]:
    return np.asarray(array.to_numpy(zero_copy_only=False, writable=True))


def column(values: np.ndarray) -> pa.Array:
    """Truth values, or numbers widened to 64 bits, as an Arrow array."""
    widest = {"b": np.bool_, "f": np.float64}.get(values.dtype.kind, np.int64)
    return pa.array(np.asarray(values, widest))


def take(array: pa.Array, indices: Integers) -> pa.Array:
    return array.take(column(indices))


def replace_at(array: pa.StringArray, places: Integers, new: list[str]) -> pa.StringArray:
    indices = np.arange(len(array))
    indices[places] = len(array) + np.arange(len(places))
    return take(pa.concat_arrays([array, strings(new)]), indices)


def encode(array: pa.StringArray) -> tuple[pa.StringArray, Integers]:
    """The distinct strings in order of first appearance, and each element's index among them."""
    encoded = array.dictionary_encode()
    return encoded.dictionary, integers(encoded.indices)


def without_unused(array: pa.StringArray, indices: Integers) -> tuple[pa.StringArray, Integers]:
    """The strings that the indices use, and the indices among those."""
    occurs = np.bincount(indices) > 0
    return take(array, np.flatnonzero(occurs)), (np.cumsum(occurs) - 1).take(indices)


def sort_order(array: pa.StringArray) -> Integers:
    """The indices that put the strings in code point order."""
    return integers(pc.sort_indices(array).cast(pa.int32()))


def byte_lengths(array: pa.StringArray) -> Integers:
    return integers(pc.binary_length(array))


def matches(
    array: pa.StringArray, pattern: str, possible: NDArray[np.bool_] | None = None
) -> NDArray[np.bool_]:
    """Which strings contain the pattern, given in RE2's syntax.

    Patterns are slow, so a quicker test may say which strings are `possible`.
    """
    if possible is None:
        return booleans(pc.match_substring_regex(array, pattern))
    found, rows = np.zeros(len(array), bool), np.flatnonzero(possible)
    if len(rows):
        found[rows] = matches(take(array, rows), pattern)
    return found


def are_alphanumeric(array: pa.StringArray) -> NDArray[np.bool_]:
    """In ASCII."""
    return booleans(pc.ascii_is_alnum(array))


def beyond_ascii(array: pa.StringArray) -> NDArray[np.bool_]:
    return ~booleans(pc.string_is_ascii(array))


def matches_beyond_ascii(array: pa.StringArray, pattern: str) -> NDArray[np.bool_]:
    """A quicker `matches` for a pattern that no ASCII string contains."""
    return matches(array, pattern, beyond_ascii(array))


def have_letters(array: pa.StringArray) -> NDArray[np.bool_]:
    plain = booleans(pc.utf8_is_alpha(array))
    return plain | matches(array, r"\pL", ~plain)


def equal(first: pa.StringArray, second: pa.StringArray) -> NDArray[np.bool_]:
    return booleans(pc.equal(first, second))


def among(array: pa.StringArray, words: Collection[str]) -> NDArray[np.bool_]:
    if not words:
        return np.zeros(len(array), bool)
    return booleans(pc.is_in(array, value_set=strings(words)))


def index_in(array: pa.StringArray, words: pa.StringArray) -> Integers:
    """Each string's first index among the words, or -1."""
    if len(words) > max(2 * len(array), 1000):
        # Hashing the few strings and scanning the many words is the quicker way round.
        distinct, inverse = encode(array)
        places = index_in(words, distinct)
        rows = np.flatnonzero(places >= 0)[::-1]
        first = np.full(len(distinct), -1, np.int32)
        first[places[rows]] = rows
        return first[inverse]
    return integers(pc.index_in(array, value_set=words).fill_null(-1))


def spaced(columns: list[pa.StringArray]) -> pa.StringArray:
    """Join the columns' strings with spaces, row by row."""
    return pc.binary_join_element_wise(*columns, " ")
