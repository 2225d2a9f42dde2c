"""What the tagger sees. Each feature looks at one token, so it is worked out once for each type."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from semnet.text.strings import (
    among,
    booleans,
    have_letters,
    index_in,
    integers,
    matches,
    strings,
    take,
)
from semnet.text.tokens import TAG

# The tokens whose features count towards a token's tag, by distance from it.
OFFSETS = (0, -1, 1, -2, 2)
REACH = max(OFFSETS)

NO_CASE, LOWER, TITLE, UPPER, MIXED, FOLDED = range(6)
CASES = 12  # each of the above, inside a sentence and at its start

_OPENERS = frozenset("\"'“‘«([¿¡:—")
# Treebanks and books spell the same marks differently.
_MARKS = {"“": '"', "”": '"', "«": '"', "»": '"', "‘": "'", "’": "'", "—": "-", "–": "-"}
_MARKS |= {"[": "(", "]": ")"}


@dataclass(frozen=True)
class Types:
    """The distinct (form, letter case in context) pairs of a batch."""

    forms: pa.StringArray
    cases: NDArray[np.intp]
    of_token: NDArray[np.int32]


def positions_in(words: pa.StringArray, known: pa.StringArray) -> NDArray[np.integer]:
    """One more than each string's position in `known`, and 0 where it is absent."""
    return index_in(words, known) + 1


def letterless_tags(forms: pa.StringArray) -> NDArray[np.uint8]:
    """NUM, PUNCT or SYM for the forms without a letter, and X for words."""
    tags = np.full(len(forms), TAG["X"], np.uint8)
    at = np.flatnonzero(~have_letters(forms))
    rest = take(forms, at)
    punctuation = matches(rest, r"^\pP+$") & ~matches(rest, r"[%‰٪#@&§]")
    tags[at] = np.select(
        [matches(rest, r"\pN"), punctuation], [TAG["NUM"], TAG["PUNCT"]], TAG["SYM"]
    )
    return tags


def find_types(forms: pa.StringArray, ids: NDArray[np.int32], starts: NDArray[np.bool_]) -> Types:
    wide = ids.astype(np.intp)  # NumPy looks up much faster by numbers of this type.
    keys = wide * CASES + _cases_in_context(forms, wide, starts)
    present = np.zeros(len(forms) * CASES, bool)
    present[keys] = True
    used = np.flatnonzero(present)
    numbers = np.empty(len(present), np.int32)
    numbers[used] = np.arange(len(used))
    return Types(take(forms, used // CASES), used % CASES, numbers.take(keys))


def _cases_in_context(
    forms: pa.StringArray, ids: NDArray[np.intp], starts: NDArray[np.bool_]
) -> NDArray[np.uint8]:
    """Each token's letter case, folded where the whole sentence is in Title Case or capitals."""
    # Most forms are plain words, for which there are quicker tests than patterns.
    plain = booleans(pc.ascii_is_alpha(forms))
    lengths, title = integers(pc.utf8_length(forms)), booleans(pc.ascii_is_title(forms))
    has_upper, has_lower = ~booleans(pc.ascii_is_lower(forms)), ~booleans(pc.ascii_is_upper(forms))
    odd = take(forms, np.flatnonzero(~plain))
    has_upper[~plain], has_lower[~plain] = matches(odd, r"\p{Lu}"), matches(odd, r"\p{Ll}")
    title[~plain] = matches(odd, r"^\p{Lu}\P{Lu}*(-\p{Lu}?\P{Lu}*)*$")
    of_form = np.select(
        [title, has_upper & has_lower, has_upper, has_lower], [TITLE, MIXED, UPPER, LOWER], NO_CASE
    ).astype(np.uint8)
    cases = of_form.take(ids)
    firsts = np.flatnonzero(starts)
    sizes = np.diff(firsts, append=len(ids))

    def count(is_form: NDArray[np.bool_]) -> NDArray[np.int32]:
        return np.add.reduceat(is_form.take(ids), firsts, dtype=np.int32)

    # Title Case leaves short words, and at times a longer preposition, in lower case.
    capitalised, small = count(has_upper), count((of_form == LOWER) & (lengths > 3))
    headline = (
        (capitalised >= 2)
        & (small * 5 <= capitalised)
        & (count(of_form == LOWER) < 2 * capitalised)
    )
    shouted = (count(has_lower) == 0) & (capitalised >= 2)
    cases[np.repeat(headline, sizes) & (cases == TITLE)] = FOLDED
    cases[np.repeat(shouted, sizes) & (cases == UPPER)] = FOLDED

    opening = starts.copy()
    opening[1:] |= among(forms, _OPENERS).take(ids[:-1])
    return cases + opening * np.uint8(CASES // 2)


def spell(forms: pa.StringArray) -> dict[str, pa.StringArray]:
    """The features of spelling. A compound or a possessive is judged by its `head`."""
    word = pc.utf8_lower(forms)
    # Patterns are slow, and leave a word of letters alone as it is.
    is_odd = pc.invert(pc.utf8_is_alpha(word))
    odd = word.filter(is_odd)
    odd = pc.coalesce(strings(_MARKS.values()).take(pc.index_in(odd, strings(_MARKS))), odd)
    odd = _rewrite(odd, r"\pN", r"\pN+", "0").dictionary_encode()
    heads = _rewrite(odd.dictionary, r"['-]", r"^(?:.*-)?(\pL{2,})(?:'s?|-0)?$", r"\1")
    shapes = pc.replace_substring_regex(odd.dictionary, r"[\pL\pM]+", "a")
    plain_shapes = pa.repeat(strings(["a"])[0], len(word))
    word, head, shape = (
        pc.replace_with_mask(usual, is_odd, rewritten.take(odd.indices))
        for usual, rewritten in ((word, odd.dictionary), (word, heads), (plain_shapes, shapes))
    )
    return {
        "word": word,
        "head": head,
        "shape": shape,
        **{f"suffix{n}": pc.utf8_slice_codeunits(head, -n) for n in (1, 2, 3, 4, 5)},
        **{f"prefix{n}": pc.utf8_slice_codeunits(word, 0, n) for n in (1, 2, 3, 4)},
    }


def _rewrite(words: pa.StringArray, sign: str, pattern: str, new: str) -> pa.StringArray:
    """Replace `pattern`, which is slow, in the few strings that show the quickly found `sign`."""
    chosen = pc.match_substring_regex(words, sign)
    rewritten = pc.replace_substring_regex(words.filter(chosen), pattern, new)
    return pc.replace_with_mask(words, chosen, rewritten)


@dataclass(frozen=True)
class Lexicon:
    """A language's commonest words, in lower case."""

    words: pa.StringArray
    commonness: NDArray[np.uint8]  # ten times the Zipf value: 30 is once in a million words
    profiles: NDArray[np.uint8]  # a row for unknown words, then one for each word


@dataclass(frozen=True)
class Features:
    """Numbers the features of types. Number 0 stands for a value not met in training."""

    spellings: dict[str, pa.StringArray]
    lexicon: Lexicon

    def number(self, types: Types) -> dict[str, NDArray[np.integer]]:
        spelled = spell(types.forms)
        numbers: dict[str, NDArray[np.integer]] = {
            name: positions_in(spelled[name], known) for name, known in self.spellings.items()
        }
        profiles = self.lexicon.profiles[positions_in(spelled["head"], self.lexicon.words)]
        for column in range(profiles.shape[1]):
            numbers[f"profile{column}"] = profiles[:, column]
        numbers["case"] = types.cases
        numbers["case_profile"] = profiles[:, 0].astype(np.intp) * CASES + types.cases
        return numbers


def pad_sentences(
    of_token: NDArray[np.int32], starts: NDArray[np.bool_], edge: int
) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """The types with `edge` around every sentence, and where each token now stands."""
    places = np.arange(len(of_token)) + REACH * np.cumsum(starts)
    padded = np.full(places[-1] + 1 + REACH, edge, np.intp)
    padded[places] = of_token
    return padded, places
