"""A corpus's themes: found on a sample of its passages, and then given to all of them."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from semnet.batches import Prepared
from semnet.counting.tally import places_in_runs
from semnet.network.choice import Counted
from semnet.options.network import ThemeOptions
from semnet.terms import Terms
from semnet.text.tokens import Integers
from semnet.themes import likeness
from semnet.themes.embedding import MULTILINGUAL_WEIGHT, Meaning, cosines, rounded, sample_meaning
from semnet.themes.grouping import DIVISIONS, UnitGraph, find_groups, scrambled
from semnet.themes.likeness import Units
from semnet.themes.membership import Centres, Judged, Membership, Nearest, ThemeTermCounts, assign
from semnet.themes.passages import WHOLE, Sample, draw_sample, passage_length
from semnet.themes.words import Words

FEWEST_PASSAGES = 30
"""Fewer are not divided."""
DIVISIONS_OF_A_THEME = 10
"""Fewer than of the corpus, since every theme is divided again."""


@dataclass(frozen=True, eq=False)
class Reading:
    """All that themes are found from. An edit that leaves it equal can't change them."""

    sample: Sample
    meaning: Meaning
    words: Words

    def _content(self) -> Iterator[Any]:
        sample, meaning = self.sample, self.meaning
        yield from (sample.hashes, sample.documents, meaning.weight, meaning.table_name)
        yield from (meaning.table.row, meaning.table.vectors, meaning.by_model)
        for table in (sample.presence, sample.keyword_words, self.words.of_terms):
            yield from (table.shape, table.indptr, table.indices, table.data)

    def __hash__(self) -> int:
        return hash(self.sample.presence.nnz)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Reading) and all(
            map(np.array_equal, self._content(), other._content())
        )


@dataclass(frozen=True, eq=False)
class DividedSample:
    """Themes are numbered from 0. There is one if the sample is too small or too even for more."""

    sample: Sample
    meaning: Meaning
    units: UnitGraph | None
    """The sample's graph, where it has been divided."""
    group: Integers
    """By passage of the sample."""
    words: Words
    rarity: likeness.Weights
    """By word, its weight in the sample."""
    centres: Centres

    @property
    def could_be_divided(self) -> bool:
        return len(self.group) >= FEWEST_PASSAGES

    def among(self, rows: Integers, options: ThemeOptions, seed: int) -> "DividedSample":
        """Divide the passages in these rising rows again, by what sets them apart."""
        part = Reading(self.sample.take(rows), self.meaning.take(rows), self.words)
        jobs = self.units.jobs if self.units else 1
        return divide_sample(part, options, seed, jobs, DIVISIONS_OF_A_THEME)


@dataclass(frozen=True, eq=False)
class CorpusThemes(DividedSample):
    length: int
    """Of the passages."""
    membership: Membership
    term_counts: ThemeTermCounts
    nearest: list[Nearest]


def read_sample(
    evidence: Terms, in_passages: bool, splits_phrases: bool, meaning: str, quiet: bool = True
) -> tuple[Reading, int]:
    """And the length of the passages. With `in_passages`, long documents are cut up."""
    length = passage_length(evidence) if in_passages else WHOLE
    sample = draw_sample(evidence, length)
    words = Words.of(evidence, sample, splits_phrases)
    return Reading(sample, sample_meaning(evidence, sample, length, meaning, quiet), words), length


def corpus_themes(evidence: Prepared, length: int, divided: DividedSample) -> CorpusThemes:
    assigned = assign(evidence, length, divided.centres)
    return CorpusThemes(**vars(divided), length=length, **assigned._asdict())


def divide_sample(
    reading: Reading, options: ThemeOptions, seed: int, jobs: int, divisions: int = DIVISIONS
) -> DividedSample:
    sample, meaning, words = reading.sample, reading.meaning, reading.words
    presence, size = words.held(sample.presence), len(sample.hashes)
    presence.sort_indices()
    rarity = likeness.rarity(presence)
    vectors = likeness.unit_vectors(presence, rarity)
    table, by_table = meaning.table.fitted(sample.presence)
    units = Units.of(presence, rarity, meaning.embeddings(by_table), meaning.weight)
    graph = None
    group: Integers = np.zeros(size, np.int64)
    if np.count_nonzero(np.diff(vectors.indptr)) >= FEWEST_PASSAGES:
        # Copies of a text are drawn one by one, like other passages.
        hashes = scrambled(sample.hashes + places_in_runs(sample.hashes).astype(np.uint64), 0)
        linked = UnitGraph.linking(units, hashes, jobs)
        if (groups := find_groups(linked, options, seed, divisions)).max() > 0:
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
    return DividedSample(sample, meaning, graph, group, words, rarity, centres)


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
    return assign(prepared, passage_length(prepared) if in_passages else WHOLE, centres).membership
