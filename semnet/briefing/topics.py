"""Divide sentences into topics.

Themes are as many as a text bears out. A brief needs a given number of topics, and small ones too,
so it cuts a tree of Ward's (1963) method, and refines the groups by trimmed k-means.
"""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.sparse import csr_array
from scipy.spatial.distance import squareform

from semnet.briefing.passages import Passages
from semnet.counting.measures import Floats
from semnet.text.tokens import Integers
from semnet.themes.embedding import Vectors, cosines, rounded
from semnet.themes.likeness import NO_THEME, best_groups, blend, members, normalised

MEANING_WEIGHT = 0.5
"""Beside shared words, once both are on one scale."""
ONE_TOPIC = 0.7
"""Groups whose centres are more alike are joined."""
TRIMMED = 0.2
"""This share of a group, least like its centre, has no say in it, or it would gather strays."""
_ROUNDS = 10


@dataclass(frozen=True)
class Points:
    """Passages, or the centres of groups of them."""

    words: csr_array
    meaning: Vectors
    share: float = 0.0
    """That of meaning in their likeness."""

    def likeness(self, other: "Points") -> np.ndarray:
        of_words = (self.words @ other.words.T).toarray()
        return blend(of_words, cosines(self.meaning, other.meaning), other.share)

    def centres(self, group: Integers) -> "Points":
        inside = csr_array(members(group).T)
        return Points(normalised(inside @ self.words), rounded(inside @ self.meaning), self.share)


def find_centres(passages: Passages, count: int) -> Points:
    """Of at most `count` groups, no two of which are much alike."""
    points = Points(*passages.at(passages.sample))
    of_words, of_meaning = (points.likeness(replace(points, share=share)) for share in (0, 1))
    scaled = MEANING_WEIGHT * of_words.std() * of_meaning.any()
    share = round(scaled / max(scaled + (1 - MEANING_WEIGHT) * of_meaning.std(), 1e-9), 2)
    points = replace(points, share=share)
    group: Integers = np.zeros(len(of_words), np.int64)
    if min(count, len(group)) > 1:
        distances = np.sqrt(np.maximum(1 - blend(of_words, of_meaning, share), 0))
        group = (
            fcluster(linkage(squareform(distances, checks=False), "ward"), count, "maxclust") - 1
        )
    for _ in range(_ROUNDS):
        alike = points.likeness(points.centres(group))
        group = alike.argmax(axis=1)
        is_core = pd.Series(alike.max(axis=1)).groupby(group).rank(pct=True) > TRIMMED
        group = _renumbered(np.where(is_core, group, NO_THEME))
    while True:
        centres = points.centres(group)
        alike = np.triu(centres.likeness(centres), 1)
        if alike.max() <= ONE_TOPIC:
            # A lone centre's meaning is the mean, which has been taken out of all.
            return centres if len(alike) > 1 else replace(centres, share=0)
        one, other = np.unravel_index(alike.argmax(), alike.shape)
        group = _renumbered(np.where(group == other, one, group))


def _renumbered(group: Integers) -> Integers:
    return np.unique(np.append(group, [NO_THEME]), return_inverse=True)[1][:-1] - 1


def nearest(passages: Passages, centres: Points) -> tuple[Integers, Floats]:
    """Each sentence's topic, or NO_THEME if it has nothing in common with any, and its likeness."""
    topic, likeness = [], []
    for block in passages.blocks():
        alike = Points(*block).likeness(centres)
        topic.append(best_groups(alike))
        likeness.append(alike.max(axis=1))
    return np.concatenate(topic), np.concatenate(likeness)
