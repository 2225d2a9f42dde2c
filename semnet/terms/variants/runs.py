"""Count the runs of words that spell a term which the corpus also writes in another way."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np
import pyarrow as pa

from semnet.batches import Annotated
from semnet.terms.variants.groups import added
from semnet.text import strings
from semnet.text.hashes import Hashes, HashIndex, hash_letters
from semnet.text.tokens import NOTHING, TAG, Booleans, Integers, TaggedWords, tag_mask

Runs = Counter[tuple[str, bool]]
"""By their lower-case words with spaces between, and whether their tags suit a compound."""


@dataclass(frozen=True)
class _Sought:
    forms: HashIndex
    keys: tuple[Hashes, Hashes]
    """Those of `forms`, with their shifts. Any other word is its own key."""
    beginnings: HashIndex
    whole: HashIndex
    closed: HashIndex
    """The same, and single words, which two nouns may spell."""
    tagged: bool


def count_runs(
    annotated: Annotated,
    key_of_form: dict[str, str],
    phrases: list[Sequence[str]],
    closed: pa.StringArray,
    tagged: bool,
) -> Runs:
    """`phrases` are given as the keys of their words."""
    forms = _hashes(strings.strings(key_of_form))
    order = np.argsort(forms)
    keys = strings.take(strings.strings(list(key_of_form.values())), order)
    beginnings = {"".join(parts[:size]) for parts in phrases for size in range(1, len(parts))}
    whole = _hashes(strings.strings(["".join(parts) for parts in phrases]))
    sought = _Sought(
        HashIndex(forms[order]),
        hash_letters(keys),
        HashIndex(np.sort(_hashes(strings.strings(beginnings)))),
        HashIndex(np.sort(whole[strings.lengths(phrases) > 1])),
        HashIndex(np.sort(np.append(_hashes(closed), whole))),
        tagged,
    )
    runs: Runs = annotated.store.reduce(partial(_runs, sought=sought), added, "Finding variants")
    return runs


def _hashes(words: pa.StringArray) -> Hashes:
    return hash_letters(words)[0]


def _runs(words: TaggedWords, sought: _Sought) -> Runs:
    keys, shifts = hash_letters(words.lower)
    special, row = sought.forms.find(keys)
    keys[special], shifts[special] = (values[row] for values in sought.keys)
    goes_on = np.append(words.boundary[1:] == NOTHING, False)
    two_nouns = _tagged(words, "NOUN", "PROPN", "ADJ") & sought.tagged
    two_nouns &= np.roll(_tagged(words, "NOUN", "PROPN"), -1)
    begins = np.zeros(len(keys), bool)
    begins[sought.beginnings.find(keys)[0]] = True

    found: Runs = Counter()
    starts = np.flatnonzero((begins.take(words.form) | two_nouns) & goes_on)
    so_far, size = keys.take(words.form.take(starts)), 1
    while len(starts):
        form = words.form.take(starts + size)
        so_far, size = so_far * shifts.take(form) + keys.take(form), size + 1
        whole, _ = (sought.closed if size == 2 else sought.whole).find(so_far)
        found.update(_counted(words, starts[whole], size, sought.tagged))
        onward, _ = sought.beginnings.find(so_far)
        onward = onward[goes_on[starts[onward] + size - 1]]
        starts, so_far = starts[onward], so_far[onward]
    return found


def _tagged(words: TaggedWords, *names: str) -> Booleans:
    return tag_mask(names).take(words.tag)


def _counted(words: TaggedWords, starts: Integers, size: int, tagged: bool) -> Runs:
    columns = [strings.take(words.lower, words.form[starts + at]) for at in range(size)]
    first, last = words.tag[starts], words.tag[starts + size - 1]
    describes = tag_mask(["NOUN", "PROPN", "ADJ"])[words.tag.take(starts + size, mode="clip")]
    # Also "decision making" and "two stage test", but not "a cloud based on" or "two stages".
    as_participle = strings.matches(columns[-1], "ing$")
    as_participle |= strings.matches(columns[-1], "(ed|en)$") & describes
    suits = tag_mask(["NOUN", "PROPN", "ADJ", "NUM", "X"])
    fits = suits[first] & (suits[last] | as_participle) & (describes | (first != TAG["NUM"]))
    fits |= not tagged
    texts, number = strings.encode(strings.spaced(columns))
    counts = np.bincount(number * 2 + fits)
    spelled = texts.to_pylist()
    return Counter(
        {(spelled[at // 2], at % 2 == 1): int(counts[at]) for at in np.flatnonzero(counts).tolist()}
    )
