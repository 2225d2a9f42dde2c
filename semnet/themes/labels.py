"""Names for themes: their most distinctive terms, as the phrases in which they usually stand."""

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import regex

from semnet.batches import Batch, Prepared
from semnet.counting.measures import Floats
from semnet.counting.terms import (
    Spellings,
    chosen_tokens,
    in_languages,
    merge_spellings,
    renumbering,
)
from semnet.text import strings
from semnet.text.scripts import HAN
from semnet.text.tokens import NOTHING, Integers, tag_mask

LONGEST_LABEL = 45
"""A third term joins a theme's label only within this many characters."""
CANDIDATES = 8
USUAL_PHRASE, FEWEST_USES = 1 / 3, 3
"""A word gives way to a phrase that has this share and this number of its occurrences."""
PHRASE_WEIGHT, MODIFIER_WEIGHT = 1.5, 0.25
"""A phrase makes a better name than a noun of the same keyness, and an adjective a worse one."""
LONGEST_NAME = 30
"""A longer phrase counts as little as an adjective."""

_MODIFIERS = tag_mask(["ADJ", "ADV", "VERB"])
_WORD = regex.compile(rf"[{HAN}]{{2}}|[^\W{HAN}]+")


def short_label(names: list[str]) -> str:
    label = ", ".join(names[:3])
    return label if len(label) <= LONGEST_LABEL else ", ".join(names[:2])


def theme_labels(
    prepared: Prepared, terms: pd.DataFrame, community: Integers, keyness: Floats, as_phrases: bool
) -> list[str]:
    """For communities 1, 2, ... The arrays are by row of `terms`, which `describe_terms` gives."""
    terms = terms.assign(community=community, keyness=keyness)
    terms = terms[community > 0].sort_values(["keyness", "frequency"], ascending=False)
    terms = terms.groupby("community").head(CANDIDATES).reset_index(drop=True)
    names, frequency = terms["label"].tolist(), terms["frequency"].to_numpy()
    weights = np.ones(len(names))
    if as_phrases:
        numbers = renumbering(prepared, prepared.numbers(terms["id"].tolist()))
        uses = prepared.reduce(_uses, merge_spellings, numbers, prepared.headed_languages)
        modifies = strings.byte_lengths(uses.form) == 0
        weights[uses.term[modifies & (2 * uses.count > frequency[uses.term])]] = MODIFIER_WEIGHT
        is_usual = uses.count >= np.maximum(FEWEST_USES, USUAL_PHRASE * frequency[uses.term])
        rows = np.flatnonzero(is_usual & ~modifies)
        phrases = strings.take(uses.form, rows).to_pylist()
        for _, phrase, at in sorted(zip(uses.count[rows], phrases, uses.term[rows], strict=True)):
            names[at], weights[at] = phrase, 1
    weight = np.where([len(_words(name)) > 1 for name in names], PHRASE_WEIGHT, weights)
    weight *= np.where([len(name) > LONGEST_NAME for name in names], MODIFIER_WEIGHT, 1)
    terms = terms.assign(name=names, merit=terms["keyness"] * weight)
    ranked = terms.sort_values("merit", ascending=False, kind="stable").groupby("community")["name"]
    return [short_label(without_repeats(list(names))) for _, names in ranked]


def _words(name: str) -> set[str]:
    """Cut short, so that "sensor" and "sensors" are one word."""
    return {word[:6].removesuffix("s") for word in _WORD.findall(name.casefold())}


def without_repeats(names: list[str]) -> list[str]:
    """Leave out a name if half of its words, or all of an earlier one's, have been said."""
    kept: list[str] = []
    for name in names:
        words, said = _words(name), [_words(earlier) for earlier in kept]
        is_new = 2 * len(words.intersection(set().union(*said))) < len(words)
        if not kept or (is_new and not any(earlier <= words for earlier in said if earlier)):
            kept.append(name)
    return kept


def _uses(batch: Batch, numbers: Integers, headed: tuple[str, ...]) -> Spellings:
    """How often each term stands in each phrase of two terms; under "", how often it modifies."""
    tokens = batch.tokens
    positions, term = chosen_tokens(batch, numbers)
    modifying = term[_MODIFIERS[tokens.tag[positions]]]
    opens_pair = tokens.kept[:-1] & tokens.kept[1:] & (tokens.boundary[1:] == NOTHING)
    opens_pair &= ~in_languages(batch, headed)[1:]  # As written, the pair would be inflected.
    first = np.append(positions - 1, positions)
    is_pair = np.append(opens_pair, False)[first]
    term, first = np.tile(term, 2)[is_pair], first[is_pair]
    phrases = strings.overlapping_slices(tokens.text, tokens.start[first], tokens.end(first + 1))
    phrases = pc.binary_join(pc.utf8_split_whitespace(phrases), strings.strings([" "])[0])
    forms = pa.concat_arrays([phrases, strings.strings([""] * len(modifying))])
    every = np.append(term, modifying).astype(np.int64)
    return merge_spellings([Spellings(every, forms, np.ones(len(every), np.int64))])
