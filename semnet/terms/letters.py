"""Keep a noun with the letter that tells its kind: hepatitis B is not hepatitis C."""

import numpy as np
import pyarrow.compute as pc

from semnet.text import strings
from semnet.text.joining import join
from semnet.text.languages import get_language
from semnet.text.tokens import NOTHING, TAG, Tokens


def join_letters(tokens: Tokens, codes: list[str], keeps_case: bool) -> Tokens:
    nouns = frozenset[str]().union(*(get_language(code).lettered for code in codes))
    is_noun = strings.among(pc.utf8_lower(tokens.terms), nouns).take(tokens.term)
    starts = np.flatnonzero((is_noun & tokens.kept)[:-1] & (tokens.boundary[1:] == NOTHING))
    letters = strings.take(tokens.forms, tokens.form[starts + 1])
    # The small letters that are left out are words in some language.
    is_letter = strings.matches(letters, "^[A-Zb-df-hj-np-tvwxz]$")
    is_letter &= ~strings.among(letters, ["I"]) | (tokens.tag[starts + 1] != TAG["PRON"])
    if not is_letter.any():
        return tokens
    starts, letters = starts[is_letter], letters.filter(is_letter)
    terms = strings.spaced(
        [
            strings.take(tokens.terms, tokens.term[starts]),
            letters if keeps_case else pc.utf8_lower(letters),
        ]
    )
    sizes = np.full(len(starts), 2)
    return join(tokens, starts, sizes, terms, tokens.tag[starts], tokens.kept[starts])
