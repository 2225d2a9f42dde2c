"""Give each word its spellings and its part of speech."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from semnet.text import strings
from semnet.text.cutting import UNTAGGED, WordsAndMarks
from semnet.text.folding import SPELLED_APART, fold
from semnet.text.languages import get_language
from semnet.text.tokens import SENTENCE, Integers


@dataclass(frozen=True)
class SpelledForms:
    """Forms as `TaggedWords` has them, and each token's."""

    forms: pa.StringArray
    folded: pa.StringArray
    lower: pa.StringArray
    base: pa.StringArray
    form: Integers


def spell(
    stream: WordsAndMarks,
    codes: list[str],
    known: tuple[pa.StringArray, pa.StringArray] | None = None,
) -> SpelledForms:
    """Fold each form as its language does. `known` are the forms as most languages fold them."""
    folded, lower = known or fold(stream.forms)
    parts, form = [(stream.forms, folded, lower, _without_plural(folded, lower))], stream.form
    for number, code in enumerate(codes):
        joiner = get_language(code).joiner
        if not (joiner or code in SPELLED_APART):
            continue
        differs = stream.language == number
        if code not in SPELLED_APART:
            differs &= strings.matches(stream.forms, r"\s")[stream.form]
        places = np.flatnonzero(differs)
        keys = stream.form[places].astype(np.int64) * len(stream.bases) + stream.base[places]
        kinds, kind = np.unique(keys, return_inverse=True)
        its_forms, its_bases = np.divmod(kinds, len(stream.bases))
        written = strings.take(stream.forms, its_forms)
        one_word = pc.replace_substring_regex(written, "[ \t]+", joiner) if joiner else written
        folded, lower = fold(one_word, code)
        given = fold(strings.take(stream.bases, its_bases), code)[1]
        base = pc.if_else(
            pc.utf8_length(given).cast(pa.bool_()), given, _without_plural(folded, lower)
        )
        form = form.copy()
        form[places] = kind + sum(len(part[0]) for part in parts)
        parts.append((written, folded, lower, base))
    forms, folded, lower, base = map(pa.concat_arrays, zip(*parts, strict=True))
    return SpelledForms(forms, folded, lower, base, form)


def _without_plural(folded: pa.StringArray, lower: pa.StringArray) -> pa.StringArray:
    """Only the capitals show that GPUs is a plural, and virus is not."""
    places = np.flatnonzero(strings.matches(folded, r"[A-Z][A-Z0-9]s$"))
    return strings.replace_at(
        lower, places, [word[:-1] for word in strings.take(lower, places).to_pylist()]
    )


def tag_words(
    stream: WordsAndMarks, spellings: SpelledForms, piece_starts: Integers, codes: list[str]
) -> NDArray[np.uint8]:
    """Tag each sentence, with its punctuation, by the tagger of its language."""
    opens = np.append(stream.boundary >= SENTENCE, False)
    opens[np.searchsorted(stream.start, piece_starts)] = True
    opens, is_word, untagged = opens[:-1], stream.is_word, stream.tag == UNTAGGED
    used = np.flatnonzero(np.bincount(stream.language[is_word]))
    if len(used) == 1 and untagged.all():
        ids = spellings.form.astype(np.int32, copy=False)
        return get_language(codes[used[0]]).tag(spellings.folded, ids, opens)

    sentence, tags = np.cumsum(opens), stream.tag.copy()
    for number in used:
        its_words = is_word & untagged & (stream.language == number)
        its_sentences = np.bincount(sentence[its_words], minlength=sentence[-1] + 1) > 0
        places = np.flatnonzero(its_words | (its_sentences[sentence] & ~is_word))
        if len(places):
            folded, form = strings.without_unused(spellings.folded, spellings.form[places])
            starts = np.diff(sentence[places], prepend=-1) > 0
            tags[places] = get_language(codes[number]).tag(folded, form.astype(np.int32), starts)
    return tags
