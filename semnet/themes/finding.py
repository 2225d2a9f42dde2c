"""A corpus's themes: found on a sample of its passages, and then given to all of them."""

from dataclasses import dataclass
from itertools import chain

import numpy as np
import pandas as pd
import pyarrow.compute as pc
from scipy.sparse import csr_array

from semnet.batches import Prepared
from semnet.counting.tally import places_in_runs
from semnet.network.choice import Counted
from semnet.options.network import ThemeOptions
from semnet.text import strings
from semnet.text.tokens import Integers
from semnet.themes import likeness
from semnet.themes.grouping import UnitGraph, find_groups, scrambled
from semnet.themes.membership import Centres, Membership, ThemeTermCounts, assign
from semnet.themes.passages import WHOLE, Sample, draw_sample, passage_length

FEWEST_PASSAGES = 30
"""Fewer are not divided."""


@dataclass(frozen=True, eq=False)
class CorpusThemes:
    """Themes are numbered from 0. There is one if the corpus is too small or too even for more."""

    sample: Sample
    units: UnitGraph | None
    """The sample's graph, where it has been divided."""
    group: Integers
    """By passage of the sample."""
    length: int
    """Of the passages."""
    rarity: likeness.Weights
    """By term, its weight in the sample."""
    centres: Centres
    membership: Membership
    term_counts: ThemeTermCounts

    @property
    def could_be_divided(self) -> bool:
        return len(self.group) >= FEWEST_PASSAGES


def find_themes(
    evidence: Prepared, in_passages: bool, splits_phrases: bool, options: ThemeOptions, seed: int
) -> CorpusThemes:
    """With `in_passages`, long documents are cut up."""
    length = passage_length(evidence) if in_passages else WHOLE
    sample = draw_sample(evidence, length)
    words = _words_of_terms(evidence, sample, splits_phrases)
    presence, size = sample.presence @ words, len(sample.hashes)
    presence.sort_indices()
    rarity = likeness.rarity(presence)
    vectors = likeness.unit_vectors(presence, rarity)
    units = None
    group: Integers = np.zeros(size, np.int64)
    if np.count_nonzero(np.diff(vectors.indptr)) >= FEWEST_PASSAGES:
        # Copies of a text are drawn one by one, like other passages.
        hashes = scrambled(sample.hashes + places_in_runs(sample.hashes).astype(np.uint64), 0)
        linking = np.flatnonzero(rarity)
        graph = UnitGraph.of(presence[:, linking], rarity[linking], hashes, evidence.jobs)
        if (groups := find_groups(graph, options, seed)).max() > 0:
            units, group = graph, groups
    # Terms that no centre has still lower a passage's fit.
    weights = np.where(rarity > 0, rarity, np.log(size + 1)).astype(np.float32)
    centres = Centres.of(weights, csr_array(likeness.members(group).T) @ vectors, words)
    membership, term_counts = assign(evidence, length, centres)
    return CorpusThemes(sample, units, group, length, rarity, centres, membership, term_counts)


def _words_of_terms(prepared: Prepared, sample: Sample, splits_phrases: bool) -> csr_array:
    """Terms by terms. A phrase counts as those of its words that also occur alone.

    Otherwise a text on "solar panels" would have nothing in common with one on "solar power".
    """
    size = len(prepared.vocabulary)
    spaced = strings.booleans(pc.match_substring(prepared.vocabulary, " "))
    phrases = np.flatnonzero(spaced & splits_phrases)
    split = [phrase.split(" ") for phrase in prepared.words(phrases)]
    word = prepared.numbers(list(chain.from_iterable(split)))
    phrase = np.repeat(phrases, [len(words) for words in split])
    occurs_alone = np.isin(word, sample.presence.indices)
    stays = np.ones(size, bool)
    stays[phrases] = np.bincount(phrase[occurs_alone], minlength=size)[phrases] < 2
    rows, columns = (
        np.append(np.flatnonzero(stays), side[occurs_alone]) for side in (phrase, word)
    )
    return csr_array((np.ones(len(rows), np.float32), (rows, columns)), (size, size))


def nearest_communities(
    prepared: Prepared, counted: Counted, nodes: pd.DataFrame, in_passages: bool
) -> Membership:
    """Give documents to the communities of a network's nodes, by the terms that they hold."""
    by_id = nodes.set_index("id")["community"]
    community = counted.terms["id"].map(by_id).fillna(0).to_numpy(np.int64)
    places = np.flatnonzero(community)
    terms, holders = counted.chosen[places], counted.terms["documents"].to_numpy(np.int64)[places]
    weights = np.zeros(len(prepared.vocabulary), np.float32)
    weights[terms] = np.log((prepared.documents + 1) / holders)
    cells = (weights[terms] * np.sqrt(holders)).astype(np.float32), (community[places] - 1, terms)
    centres = Centres.of(weights, csr_array(cells, (community.max(), len(weights))))
    return assign(prepared, passage_length(prepared) if in_passages else WHOLE, centres)[0]
