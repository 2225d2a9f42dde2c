"""Which sentences can be quoted, and how well each stands on its own."""

import numpy as np
import pyarrow.compute as pc

from semnet.briefing.sentences import Sentences
from semnet.counting.measures import Floats
from semnet.text import strings

_WHOLE = r"""^[“‘„«"'「『《¿¡]*[\p{Lu}\p{Lo}\pN].*[.!。！۔]["'”’»」』]*$"""


def quotability(sentences: Sentences) -> Floats:
    """From 1 down to 0, for what is no whole sentence."""
    text = sentences.text
    fitness = strings.matches(text, _WHOLE) * np.where(sentences.has_verb, 1, 0.05)
    for pair in ("()", "“”", "[]", "（）", "«»"):
        fitness *= strings.equal(*(pc.count_substring(text, mark) for mark in pair))
    words = sentences.length
    return fitness * np.clip(words / 16, 0, 1) ** 2 * np.clip(40 / words, 0, 1) ** 2
