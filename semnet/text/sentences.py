"""Find where clauses, sentences and paragraphs begin."""

import numpy as np
from numpy.typing import NDArray

from semnet.text import strings
from semnet.text.scanner import Scan
from semnet.text.tokens import PARAGRAPH, PUNCTUATION, SENTENCE, Booleans, Integers

# Always followed by a name or by the rest of their sentence.
TITLES = frozenset(
    "mr mrs ms dr prof st mt messrs rev gen col capt lt sgt sen gov hon sr sra srta dra ud uds "
    "vd e.g i.e cf vs viz".split()
)
# Also found at a sentence's end.
ABBREVIATIONS = frozenset(
    "al etc inc ltd co corp jr fig figs eq eqs vol vols pp ed eds ch approx dept univ ca ibid "
    "jan feb apr aug sep sept oct nov dec pág págs núm ej ee uu".split()
)
# Abbreviations only before a number.
NUMBERED = frozenset("no nos p art sec cap ref mar jun jul tab".split())
# After an abbreviation, these show a new sentence when they have a capital.
OPENERS = frozenset(
    "the a an in it he she we they this these that there but however as if when for on at our "
    "his her their its el la los las en un una pero".split()
)


def boundaries(scan: Scan) -> NDArray[np.uint8]:
    """For each word, what lies between it and the word before."""
    words = scan.words
    boundary = np.zeros(len(words) + 1, np.uint8)
    marks = np.flatnonzero(~scan.is_word)
    next_word = marks - np.arange(len(marks))
    boundary[next_word] = PUNCTUATION

    inside = (next_word > 0) & (next_word < len(words))
    ending = inside & strings.among(scan.forms, [*".!?…。！？؟．｡۔।॥։።။។"])[scan.form[marks]]
    marks, next_word = marks[ending], next_word[ending]
    ends = _ends_sentence(scan, marks, words[next_word - 1], words[next_word])
    boundary[next_word[ends]] = SENTENCE
    boundary[np.searchsorted(words, np.flatnonzero(scan.ends_line), "right")] = PARAGRAPH
    return boundary[:-1]


def _ends_sentence(scan: Scan, marks: Integers, before: Integers, after: Integers) -> Booleans:
    """Judge each possible final mark by the words on its two sides."""
    folded, lower = scan.spellings
    mark = scan.form[marks]
    left_forms, left = np.unique(scan.form[before], return_inverse=True)
    right_forms, right = np.unique(scan.form[after], return_inverse=True)
    left_lower, right_lower = strings.take(lower, left_forms), strings.take(lower, right_forms)
    left_cased, right_cased = strings.take(folded, left_forms), strings.take(folded, right_forms)

    is_stop = strings.among(folded, ["."])[mark]
    spaced = scan.chunk[marks] != scan.chunk[after]
    unspaced = scan.run_forms[left_forms][left] | scan.run_forms[right_forms][right]
    certain = strings.among(scan.forms, [*"。！？｡؟"])[mark]

    continues = strings.matches(right_cased, r"^\p{Ll}")[right]
    is_number = strings.matches(right_cased, r"^\pN")[right]
    opener = strings.among(right_lower, OPENERS)[right] & ~continues
    initials = strings.matches(left_cased, r"^(\p{Lu}|\pL\pL?(\.\pL)+)$")
    initials &= ~strings.among(left_cased, ["I"])
    short = (strings.among(left_lower, ABBREVIATIONS) | initials)[left]
    abbreviated = (
        strings.among(left_lower, TITLES)[left]
        | (short & ~opener & ~unspaced)
        | (strings.among(left_lower, NUMBERED)[left] & is_number)
    )
    abbreviated &= is_stop & (marks == before + 1)

    # "Why?" he asked; a pause... and more. Text in lower case still ends at a lone mark.
    followed = after > marks + 1
    ellipsis = strings.among(scan.forms, ["…"])[mark] | (is_stop & (scan.form[marks - 1] == mark))
    ellipsis |= is_stop & (scan.form[marks + 1] == mark)
    runs_on = continues & (ellipsis | (~is_stop & followed))
    runs_on |= ellipsis & ~spaced
    runs_on |= strings.among(scan.forms, [",", ";"])[scan.form[marks + 1]]
    return certain | ((spaced | unspaced) & ~abbreviated & ~runs_on)
