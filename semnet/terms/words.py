"""Turn words into the terms that are counted, and decide which of them are kept."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from semnet.options.values import TAG_NAMES
from semnet.terms.settings import TermSettings
from semnet.text import strings
from semnet.text.folding import compose
from semnet.text.languages import Language, get_language
from semnet.text.scanner import LINK
from semnet.text.tags import TAG, tag_mask
from semnet.text.tokens import Booleans, TaggedWords, Tokens

_Spelled = tuple[pa.StringArray, pa.StringArray, pa.StringArray, pa.StringArray]
"""Each form as written, folded, folded in lower case, and as its base form."""


def assign_terms(words: TaggedWords, settings: TermSettings) -> Tokens:
    """Give each word its term, and decide whether it is kept.

    The work is done once for each kind of word: a spelling with one tag in one language.
    """
    spellings, codes = (words.forms, words.folded, words.lower, words.base), words.language_codes
    # Tags that only an earlier command wanted must not change this one's result.
    tag = words.tag if settings.tagged else 0
    tags = len(TAG_NAMES) if settings.tagged else 1
    size = len(spellings[0]) * tags
    kind = words.form.astype(np.intp) * tags + tag + words.language.astype(np.intp) * size
    occurs = np.zeros(size * len(codes), bool)
    occurs[kind] = True
    kinds = np.flatnonzero(occurs)

    terms, fates = [strings.strings([])], [np.zeros((2, 0), bool)]
    for number in np.flatnonzero(np.bincount(kinds // max(size, 1))):
        forms, its_tags = np.divmod(kinds[kinds // size == number] % size, tags)
        written, folded, lower, base = (strings.take(spelling, forms) for spelling in spellings)
        its_terms, kept, telling = _judge(
            (written, folded, lower, base),
            its_tags.astype(np.uint8),
            get_language(codes[number]),
            settings,
        )
        terms.append(its_terms)
        fates.append(np.stack([kept, telling]))
    distinct, term_of_kind = strings.encode(pa.concat_arrays(terms))
    term_at, fate_at = np.empty(len(occurs), np.int32), np.empty((2, len(occurs)), bool)
    term_at[kinds], fate_at[:, kinds] = term_of_kind, np.concatenate(fates, axis=1)
    return words.as_tokens(distinct, term_at.take(kind), *(fate.take(kind) for fate in fate_at))


def _judge(
    spellings: _Spelled, tags: NDArray[np.uint8], language: Language, settings: TermSettings
) -> tuple[pa.StringArray, Booleans, Booleans]:
    """The terms, and which of them are kept and which are telling."""
    written, folded, lower, base = spellings
    options = settings.options
    if options.normalize == "lemma":
        rows = np.flatnonzero(language.may_be_inflected(base, tags))
        lemmas = language.lemmas(strings.take(base, rows).to_pylist(), tags[rows])
        terms = strings.replace_at(base, rows, lemmas)
    elif options.normalize == "stem":
        terms = strings.strings(language.stems(base.to_pylist()))
    else:
        terms = lower if options.normalize == "lower" else compose(written)

    def listed(stopwords: frozenset[str]) -> Booleans:
        by_form = strings.among(lower, stopwords)
        return (
            by_form | strings.among(terms, stopwords) if options.normalize == "lemma" else by_form
        )

    stopped = listed(language.stopwords if options.stopwords == "builtin" else settings.stopwords)
    if options.stopwords == "builtin" and settings.tagged:
        # US, WHO and IT are not us, who and it.
        named = strings.booleans(pc.ascii_is_upper(folded)) & (strings.byte_lengths(folded) > 1)
        acronyms = np.flatnonzero(stopped & named & (tags == TAG["PROPN"]))
        stopped[acronyms] = False
        if options.normalize == "lemma":
            terms = strings.replace_at(terms, acronyms, strings.take(folded, acronyms).to_pylist())

    if options.pos == ("all",):
        return terms, ~stopped, ~stopped
    wanted = tag_mask(options.pos)[tags]
    if "content" in options.pos or not language.has_tagger:
        wanted |= language.content(base, tags) & ~_are_links(lower)
    return terms, wanted & ~stopped, (wanted | (tags == TAG["VERB"])) & ~stopped


def _are_links(forms: pa.StringArray) -> Booleans:
    links = ~strings.booleans(pc.ascii_is_alnum(forms))
    links[links] = strings.matches(strings.take(forms, np.flatnonzero(links)), LINK)
    return links
