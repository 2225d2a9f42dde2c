"""Each topic's keywords, which no other topic has, and its name."""

import numpy as np
import regex
from scipy.special import xlogy

from semnet.briefing.sentences import Keywords, Sentences
from semnet.counting.measures import Floats
from semnet.text.scripts import HAN
from semnet.text.tokens import Integers
from semnet.themes.likeness import members

KEYWORDS = 6
_CANDIDATES = 40
_WORD = regex.compile(rf"[{HAN}]{{2}}|[^\W{HAN}]+")


def merits(sentences: Sentences, keywords: Keywords, topic: Integers) -> Floats:
    """Keywords by topics: how far each gathers in each (G²), raised by its own score."""
    inside = members(topic)
    observed, total = sentences.keywords.T @ inside, sentences.keywords.sum(axis=0)[:, None]
    expected = total * (sentences.length @ inside) / (sentences.length.sum() + 1)
    rest = total - observed
    keyness = xlogy(observed, observed / np.maximum(expected, 1e-9))
    keyness += xlogy(rest, rest / np.maximum(total - expected, 1e-9))
    if inside.shape[1] == 1:
        return keywords.score[:, None] * (observed > 0)
    return np.round(keyness * (observed > expected) * keywords.score[:, None] ** 0.25, 6)


def topic_keywords(keywords: Keywords, merit: Floats) -> list[list[int]]:
    """Best first. A keyword goes to the topic that has most claim to it."""
    found = []
    for topic, column in enumerate(merit.T):
        ranked = np.argsort(-column, kind="stable")
        ranked = ranked[(column[ranked] > 0) & (merit.argmax(axis=1)[ranked] == topic)]
        found.append(without_repeats(keywords, ranked[:_CANDIDATES].tolist(), KEYWORDS))
    return found


def without_repeats(keywords: Keywords, ranked: list[int], most: int) -> list[int]:
    """Leave out one that is part of an earlier one, or holds it."""
    kept: list[int] = []
    for row in ranked:
        words = _words(keywords.spelling[row])
        said = [_words(keywords.spelling[earlier]) for earlier in kept]
        if not any(words <= earlier or earlier <= words for earlier in said):
            kept.append(row)
    return kept[:most]


def _words(keyword: str) -> set[str]:
    return {word[:6].removesuffix("s") for word in _WORD.findall(keyword.casefold())}


def name(keywords: Keywords, rows: list[int]) -> str:
    words = [keywords.spelling[row] for row in rows[:2]]
    text = ", ".join(words)
    return text[:1].upper() + text[1:] if words[0].islower() else text
