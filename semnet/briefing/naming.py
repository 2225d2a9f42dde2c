"""Each topic's keywords, which no other topic has, and its name."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
import regex
from scipy.sparse import csr_array
from scipy.special import xlogy

from semnet.briefing.sentences import Keywords, Sentences
from semnet.counting.measures import Floats
from semnet.text.scripts import HAN, KANA
from semnet.text.tokens import Integers

FEWEST_KEYWORDS, MOST_KEYWORDS = 5, 8
LONGEST_NAME = 40
"""In characters, unless it is one keyword."""
USUAL_PHRASE = 0.4
"""A keyword gives way to a longer one that has this share of its uses in the topic."""
_CANDIDATES, _OFTEN = 40, 8
_WEAKEST_KEYWORD, _WEAKEST_IN_A_NAME = 0.02, 0.2
"""Of the merit of the topic's best."""
_UNSPACED = f"[{HAN}{KANA}]"
_WORD = regex.compile(rf"(?V1)[\w\u200c--{_UNSPACED}]+")
_PAIR = regex.compile(f"{_UNSPACED}{{2}}|^{_UNSPACED}$")


@dataclass(frozen=True)
class Label:
    """A topic's keywords, best first."""

    rows: list[int]
    merits: Floats
    words: list[str]

    @property
    def name(self) -> str:
        """Up to three of the strong ones, of which none repeats a word of another."""
        said = self.words[:1]
        comma = "、" if regex.search(_UNSPACED, said[0]) else ", "
        comma = "، " if regex.search(r"\p{Arabic}", said[0]) else comma
        for word, merit in zip(self.words[1:], self.merits[1:], strict=True):
            fits = len(comma.join([*said, word])) <= LONGEST_NAME and len(said) < 3
            is_strong = merit >= _WEAKEST_IN_A_NAME * self.merits[0] * len(said) ** 2 / 4
            if fits and is_strong and not any(_overlap(word, earlier) for earlier in said):
                said.append(word)
        name = comma.join(said)
        is_lower = regex.match(r"\p{Ll}+\b", name)  # Not "iPhone" or "pH".
        return name[0].upper() + name[1:] if is_lower else name


def labels(sentences: Sentences, keywords: Keywords, topic: Integers, fit: Floats) -> list[Label]:
    """`fit` is keywords by topics: how near each one's meaning is to each."""
    rows = np.flatnonzero(sentences.is_text & (topic >= 0))
    inside = csr_array((np.ones(len(rows)), (rows, topic[rows])), (len(topic), fit.shape[1]))
    uses = (sentences.keywords.T @ inside).toarray()
    merit = keywords.score[:, None] * (uses > 0)
    if fit.shape[1] > 1:
        total = (sentences.keywords.T @ sentences.is_text)[:, None]
        share = sentences.length @ inside / (sentences.length @ sentences.is_text + 1)
        merit = _keyness(uses, total, total * share) * merit**0.3 * fit
        merit *= (uses / np.maximum(total, 1)) ** 0.5 * np.where(uses > 1, 1, 0.25)
        # A guest or an example is named in one place only, and is seldom its subject.
        merit *= np.where(keywords.is_name[:, None] & (uses < _OFTEN), 0.4, 1)
    merit = np.round(merit * (merit.argmax(axis=1)[:, None] == np.arange(fit.shape[1])), 9)
    return [_label(keywords, *columns) for columns in zip(merit.T, uses.T, strict=True)]


def _keyness(uses: Floats, total: Floats, expected: Floats) -> Floats:
    """Half the log-likelihood ratio, where there are more uses than expected."""
    rest = total - uses
    inside = xlogy(uses, uses / np.maximum(expected, 1e-9))
    outside = xlogy(rest, rest / np.maximum(total - expected, 1e-9))
    return np.asarray(np.maximum(inside + outside, 0) * (uses > expected))


def _label(keywords: Keywords, merit: Floats, uses: Floats) -> Label:
    ranked = np.argsort(-merit, kind="stable")[: min(_CANDIDATES, np.count_nonzero(merit))].tolist()
    stems = {row: _stems(keywords.spelling[row]) for row in ranked}
    merit = merit.copy()
    for row in ranked:
        is_usual = uses >= max(USUAL_PHRASE * uses[row], 3)
        is_usual &= keywords.score >= 0.1 * keywords.score[row]
        longer = [other for other in ranked if is_usual[other] and stems[row] < stems[other]]
        if longer:
            merit[longer[0]], merit[row] = max(merit[longer[0]], merit[row]), 0
    rows = without_repeats(
        keywords, sorted(filter(merit.item, ranked), key=lambda row: -merit[row])
    )
    strong = np.count_nonzero(merit[rows] >= _WEAKEST_KEYWORD * merit.max())
    rows = rows[: np.clip(strong, FEWEST_KEYWORDS, MOST_KEYWORDS)]
    return Label(rows, merit[rows], [keywords.spelling[row] for row in rows])


def without_repeats(keywords: Keywords, ranked: Iterable[int]) -> list[int]:
    """Leave out one that is part of an earlier one, or holds it, or has a word a third time."""
    kept: dict[int, set[str]] = {}
    said = Counter[str]()
    for row in ranked:
        stems = _stems(keywords.spelling[row])
        is_said = any(said[stem] > 1 for stem in stems if len(stem.encode()) > 3)
        if not is_said and not any(stems <= one or one <= stems for one in kept.values()):
            kept[row] = stems
            said.update(stems)
    return [*kept]


def _stems(keyword: str) -> set[str]:
    """Cut short, so that "bias" and "biases" are one. Chinese counts as its pairs of letters."""
    words = {
        regex.sub("(?<=...)[es]+$", "", word[:7]) for word in _WORD.findall(keyword.casefold())
    }
    return words.union(_PAIR.findall(keyword, overlapped=True))


def _overlap(one: str, other: str) -> bool:
    """They share a word other than a short one such as "of", or are as "gun" and "handgun"."""
    first, second = sorted((one.casefold(), other.casefold()), key=len)
    shared = _stems(first) & _stems(second)
    return first in second or any(len(stem.encode()) > 3 for stem in shared)
