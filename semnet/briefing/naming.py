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
from semnet.counting.tally import run_starts
from semnet.text.scripts import HAN, KANA
from semnet.text.tokens import Integers

FEWEST_KEYWORDS, MOST_KEYWORDS = 5, 8
LONGEST_NAME = 40
"""In characters, unless it is one keyword."""
USUAL_PHRASE = 1 / 3
"""A keyword gives way to a longer one that has this share of its uses in the topic."""
_CANDIDATES = _LEADING = 40
_USES_OF_A_SUBJECT, _USES_OF_A_NAME = 4, 8
"""The uses that make a keyword the subject of a short section, and a name more than an example."""
_WEAKEST, _WEAKEST_IN_A_NAME = 0.02, 0.2
"""The least merit of a listed keyword and of one in the name, as shares of the topic's best."""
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
        is_lower = regex.match(r"\p{Ll}{3,}\b", name)  # Not "iPhone" or "µm".
        return name[0].upper() + name[1:] if is_lower else name


def labels(sentences: Sentences, keywords: Keywords, topic: Integers, fit: Floats) -> list[Label]:
    """`fit` is keywords by topics: how near each one's meaning is to each."""
    rows = np.flatnonzero(sentences.is_text & (topic >= 0))
    inside = csr_array((np.ones(len(rows)), (rows, topic[rows])), (len(topic), fit.shape[1]))
    uses = (sentences.keywords.T @ inside).toarray()
    total = sentences.keywords.T @ sentences.is_text
    merit = keywords.score[:, None] * (uses > 0)
    priority = (np.arange(len(merit)) < _LEADING).astype(np.int64)
    if fit.shape[1] > 1:
        subjects, owners = _subjects_of_sections(sentences, keywords, inside)
        priority[subjects] = 2
        keyness = _keyness(uses, total[:, None], _shares(sentences, inside))
        merit = keyness * merit**0.3 * fit * np.where(uses > 1, 1, 0.25)
        merit *= keywords.weight[:, None]
        # A guest or an example is named in one place only, and is seldom its subject.
        merit *= np.where(keywords.is_name[:, None] & (uses < _USES_OF_A_NAME), 0.4, 1)
        least = 2 * _WEAKEST * merit.max(axis=0)[owners]
        merit[subjects, owners] = np.maximum(merit[subjects].max(axis=1), least) * 1.01
    merit = merit * (merit.argmax(axis=1)[:, None] == np.arange(fit.shape[1]))
    return [_label(keywords, *columns, priority) for columns in zip(merit.T, uses.T, strict=True)]


def _subjects_of_sections(
    sentences: Sentences, keywords: Keywords, inside: csr_array
) -> tuple[Integers, Integers]:
    """The keyword that each short section is about, if any, and the topic that it is part of."""
    sections = csr_array(sentences.short_sections.multiply(sentences.is_text[:, None]))
    cells = (sentences.keywords.T @ sections).tocoo()
    total = (sentences.keywords.T @ sentences.is_text)[cells.row]
    merit = _keyness(cells.data, total, _shares(sentences, sections)[cells.col])
    merit *= keywords.score[cells.row] ** 0.3
    order = np.lexsort((cells.row, -merit, cells.col))
    best = order[run_starts(cells.col[order])]
    best = best[cells.data[best] >= np.maximum(_USES_OF_A_SUBJECT, total[best] / 4)]
    return cells.row[best], (sections.T @ inside).argmax(axis=1)[cells.col[best]]


def _shares(sentences: Sentences, parts: csr_array) -> Floats:
    return np.asarray(sentences.length @ parts / (sentences.length @ sentences.is_text + 1))


def _keyness(uses: Floats, total: Floats, share: Floats) -> Floats:
    """Log-likelihood of so many uses in this share of the text, less if many lie outside it."""
    rest, expected = total - uses, total * share
    inside = xlogy(uses, uses / np.maximum(expected, 1e-9))
    outside = xlogy(rest, rest / np.maximum(total - expected, 1e-9))
    ratio = np.maximum(inside + outside, 0) * (uses > expected)
    return np.asarray(ratio * np.sqrt(uses / np.maximum(total, 1)))


def _label(keywords: Keywords, merit: Floats, uses: Floats, priority: Integers) -> Label:
    order = np.argsort(-merit, kind="stable")[: np.count_nonzero(merit)]
    ranked = order[(np.arange(len(order)) < _CANDIDATES) | (priority[order] > 1)].tolist()
    words = {row: _words(keywords.spelling[row]) for row in ranked}
    merit = merit.copy()
    for row in ranked:
        is_usual = uses >= max(USUAL_PHRASE * uses[row], 3)
        is_usual &= keywords.score >= 0.1 * keywords.score[row]
        longer = [other for other in ranked if is_usual[other] and words[row] < words[other]]
        if longer:
            merit[longer[0]], merit[row] = max(merit[longer[0]], merit[row]), 0
    rows = without_repeats(
        keywords, sorted(filter(merit.item, ranked), key=lambda row: -merit[row])
    )
    # The subjects of sections, and then the whole text's leading keywords, are not to be lost.
    further = [row for row in rows[FEWEST_KEYWORDS:] if merit[row] >= _WEAKEST * merit.max()]
    further.sort(key=lambda row: -priority[row])
    kept = (rows[:FEWEST_KEYWORDS] + further)[:MOST_KEYWORDS]
    rows = [row for row in rows if row in kept]
    return Label(rows, merit[rows], [keywords.spelling[row] for row in rows])


def without_repeats(keywords: Keywords, ranked: Iterable[int]) -> list[int]:
    """Leave out one that is part of an earlier one, or holds it, or has a word a third time."""
    kept: dict[int, set[str]] = {}
    said = Counter[str]()
    for row in ranked:
        words = _words(keywords.spelling[row])
        is_said = any(said[stem] > 1 for stem in _stems(words))
        is_said = is_said or any(_is_part(*sorted((words, one), key=len)) for one in kept.values())
        if not is_said:
            kept[row] = words
            said.update(_stems(words))
    return [*kept]


def _is_part(shorter: set[str], longer: set[str]) -> bool:
    """By their stems too, unless a lone word would give way to a phrase that only resembles it."""
    stems, others = _stems(shorter), _stems(longer)
    return shorter <= longer or (len(stems) >= min(max(len(others), 1), 2) and stems <= others)


def _words(keyword: str) -> set[str]:
    """Without a plural's ending. Chinese counts as its pairs of letters."""
    words = {regex.sub("(?<=...)[es]+$", "", word) for word in _WORD.findall(keyword.casefold())}
    return words.union(_PAIR.findall(keyword, overlapped=True))


def _stems(words: set[str]) -> set[str]:
    """Cut short, so that "measuring" is "measurement", and without such words as "of"."""
    return {word[:6] for word in words if len(word.encode()) > 2}


def _overlap(one: str, other: str) -> bool:
    """They share a word, or are as "gun" and "handgun"."""
    first, second = sorted((one.casefold(), other.casefold()), key=len)
    return first in second or not _stems(_words(first)).isdisjoint(_stems(_words(second)))
