"""A corpus's themes: found on a sample of its passages, and then given to all of them."""

from dataclasses import dataclass, replace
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
from semnet.themes.embedding import MULTILINGUAL_WEIGHT, Meaning, cosines, rounded, sample_meaning
from semnet.themes.grouping import UnitGraph, find_groups, scrambled
from semnet.themes.likeness import Units
from semnet.themes.membership import Centres, Judged, Membership, ThemeTermCounts, assign
from semnet.themes.passages import WHOLE, Sample, draw_sample, passage_length

FEWEST_PASSAGES = 30
"""Fewer are not divided."""


@dataclass(frozen=True, eq=False)
class DividedSample:
    """Themes are numbered from 0. There is one if the sample is too small or too even for more."""

    sample: Sample
    meaning: Meaning
    units: UnitGraph | None
    """The sample's graph, where it has been divided."""
    group: Integers
    """By passage of the sample."""
    rarity: likeness.Weights
    """By term, its weight in the sample."""
    centres: Centres

    @property
    def could_be_divided(self) -> bool:
        return len(self.group) >= FEWEST_PASSAGES

    def among(self, rows: Integers, options: ThemeOptions, seed: int) -> "DividedSample":
        """Divide the passages in these rising rows again, by what sets them apart."""
        part, jobs = self.sample.take(rows), self.units.jobs if self.units else 1
        return divide_sample(part, self.meaning.take(rows), self.centres.words, options, seed, jobs)


@dataclass(frozen=True, eq=False)
class CorpusThemes(DividedSample):
    length: int
    """Of the passages."""
    membership: Membership
    term_counts: ThemeTermCounts


def find_themes(
    evidence: Prepared,
    in_passages: bool,
    splits_phrases: bool,
    options: ThemeOptions,
    seed: int,
    quiet: bool = True,
) -> CorpusThemes:
    """With `in_passages`, long documents are cut up."""
    length = passage_length(evidence) if in_passages else WHOLE
    sample = draw_sample(evidence, length)
    words = _words_of_terms(evidence, sample, splits_phrases)
    meaning = sample_meaning(evidence, sample, length, options.meaning, quiet)
    divided = divide_sample(sample, meaning, words, options, seed, evidence.jobs)
    membership, term_counts = assign(evidence, length, divided.centres)
    return CorpusThemes(
        **vars(divided), length=length, membership=membership, term_counts=term_counts
    )


def divide_sample(
    sample: Sample, meaning: Meaning, words: csr_array, options: ThemeOptions, seed: int, jobs: int
) -> DividedSample:
    presence, size = sample.presence @ words, len(sample.hashes)
    presence.sort_indices()
    rarity = likeness.rarity(presence)
    vectors = likeness.unit_vectors(presence, rarity)
    table = meaning.table.fitted(sample.presence)
    by_table = table.embeddings(sample.presence)
    units = Units.of(presence, rarity, meaning.embeddings(by_table), meaning.weight)
    graph = None
    group: Integers = np.zeros(size, np.int64)
    if np.count_nonzero(np.diff(vectors.indptr)) >= FEWEST_PASSAGES:
        # Copies of a text are drawn one by one, like other passages.
        hashes = scrambled(sample.hashes + places_in_runs(sample.hashes).astype(np.uint64), 0)
        linked = UnitGraph.linking(units, hashes, jobs)
        if (groups := find_groups(linked, options, seed)).max() > 0:
            graph, group = linked, groups
    # Terms that no centre has still lower a passage's fit.
    weights = np.where(rarity > 0, rarity, np.log(size + 1)).astype(np.float32)
    inside = csr_array(likeness.members(group).T)
    centres = Centres.of(weights, inside @ vectors, words)
    # The centre of a single theme is the mean, which embeddings have had taken out.
    if graph and units.share:
        centres = replace(
            centres, table=table, embeddings=rounded(inside @ by_table), share=units.share
        )
    if graph and meaning.by_model is not None:
        share = Units.of(presence, rarity, by_table, MULTILINGUAL_WEIGHT).share
        of_terms = (likeness.unit_vectors(presence, weights) @ centres.vectors).toarray()
        of_meaning = cosines(units.embeddings, rounded(inside @ units.embeddings))
        scores = likeness.blend(of_terms, of_meaning, units.share)
        judged = Judged(sample.hashes, likeness.best_groups(scores), scores.max(axis=1))
        centres = replace(centres, share=share, judged=judged)
    return DividedSample(sample, meaning, graph, group, rarity, centres)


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
