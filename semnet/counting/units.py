"""Split a table of pairs by the units that resampling draws, so that no text is counted again."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

import numpy as np
from scipy.sparse import csr_array

from semnet.batches import Batch, Prepared
from semnet.counting import tally
from semnet.counting.pairs import PairTable, UnitTable
from semnet.counting.tally import Tally, find, places_in_runs, run_starts
from semnet.counting.terms import renumbering
from semnet.counting.windows import Lead, Stream, Window, leads
from semnet.messages import translatable
from semnet.text.strings import offsets_of
from semnet.text.tokens import DOCUMENT, SENTENCE, Integers

FEWEST_DOCUMENTS = 30
"""With fewer, drawing whole documents says little, and blocks of sentences are drawn."""
MOST_UNITS = 5000
"""More units are assigned in turn to this many groups, which bounds the table."""
TARGET_BLOCKS = 200
LONGEST_BLOCK = 10


@dataclass(frozen=True)
class _Plan:
    block: int
    """Sentences in a block, or 0 for whole documents."""
    level: int
    keys: Integers


def unit_table(prepared: Prepared, chosen: Integers, window: Window, table: PairTable) -> UnitTable:
    """`table` is what `count_pairs` gives for the same terms and window."""
    level = max(SENTENCE, window.level) if window.reach is None else SENTENCE
    documents, segments = np.sum(list(prepared.map(_extent, level)), axis=0)
    block = 0
    if documents < FEWEST_DOCUMENTS and level < DOCUMENT and segments > documents:
        block = int(np.clip(segments // TARGET_BLOCKS, 1, LONGEST_BLOCK))
    plan = _Plan(block, level, table.source.astype(np.int64) * len(chosen) + table.target)
    firsts = np.cumsum([0, *prepared.map(_unit_count, plan)])[:-1]
    cells = prepared.reduce(
        _count,
        partial(tally.merge, jobs=prepared.jobs),
        renumbering(prepared, chosen),
        window,
        plan,
        each=list(zip(leads(prepared, window), firsts, strict=True)),
    )
    width = len(table) + 2 * len(chosen) + 1
    whole = csr_array((cells.counts, np.divmod(cells.keys, width)), shape=(MOST_UNITS, width))
    # Rows are ordered by their content, so that the draws don't depend on the order of files.
    weights = np.random.default_rng(0).integers(1, 2**31, width)
    fingerprint = whole.astype(np.int64) @ weights
    rows = np.flatnonzero(np.diff(whole.indptr))
    whole = whole[rows[np.argsort(fingerprint[rows], kind="stable")]]
    first, second = len(table), len(table) + len(chosen)
    blocks = translatable("blocks of sentences" if level == SENTENCE else "blocks of paragraphs")
    kind = blocks if block else "documents"
    return UnitTable(
        table=table,
        counts=whole[:, :first],
        first_totals=whole[:, first:second],
        second_totals=whole[:, second:-1],
        totals=whole[:, [-1]].toarray().ravel(),
        kind=kind if len(rows) < MOST_UNITS else f"groups of {kind}",
        distinct=len(np.unique(fingerprint[rows])),
    )


def _extent(batch: Batch, level: int) -> tuple[int, int]:
    boundary = batch.tokens.boundary
    return int((boundary == DOCUMENT).sum()), int((boundary >= level).sum())


def _opens_unit(batch: Batch, plan: _Plan) -> np.ndarray:
    """Blocks start anew in each piece of a document, so that batches need not know each other."""
    tokens = batch.tokens
    if not plan.block:
        return tokens.boundary == DOCUMENT
    opens = np.zeros(len(tokens), bool)
    starts = np.flatnonzero(tokens.boundary >= plan.level)
    within = places_in_runs(np.searchsorted(tokens.piece_starts, tokens.start[starts], "right"))
    opens[starts[within % plan.block == 0]] = True
    return opens


def _unit_count(batch: Batch, plan: _Plan) -> int:
    return int(_opens_unit(batch, plan).sum())


def _count(
    batch: Batch, opening: tuple[Lead, int], numbers: Integers, window: Window, plan: _Plan
) -> Tally:
    """Cells of a table with a row for each unit: its pairs, two totals for each term, and N."""
    lead, first_unit = opening
    stream = Stream(batch, lead, numbers, window)
    width = len(plan.keys) + 2 * stream.size + 1
    opens = np.append(np.zeros(len(lead), bool), _opens_unit(batch, plan))
    row = (np.cumsum(opens) + first_unit - 1) % MOST_UNITS * width

    def cells() -> Iterator[Tally]:
        for first, second in stream.pairs():
            columns = find(plan.keys, stream.keys(first, second))
            yield Tally.of((row[second] + columns)[columns >= 0])

        positions = np.flatnonzero(stream.term >= 0)
        as_first = len(plan.keys) + stream.term
        as_second = as_first + stream.size
        if window.reach is None:
            present, _, total = stream.shares()
            for column in (as_first, as_second):
                yield Tally.summed((row + column)[positions], present[positions])
        else:
            # Totals go to the unit of the pair's second token, as the pair does, so that every
            # draw is a possible table even where a window crosses two blocks.
            before, _ = stream.partners()
            total = stream.once(before if window.ordered else 2 * before)
            for column in (as_second,) if window.ordered else (as_first, as_second):
                yield Tally.summed((row + column)[positions], before[positions])
            for step in range(1, window.reach + 1):
                second = stream.ahead(positions, step)
                pairs = (second < len(before)) & (before.take(second, mode="clip") >= step)
                for column in (as_first,) if window.ordered else (as_first, as_second):
                    yield Tally.of(row[second[pairs]] + column[positions[pairs]])
        starts = run_starts(row)
        yield Tally.summed(
            row[starts] + width - 1, np.diff(offsets_of(total)[np.append(starts, -1)])
        )

    counted = tally.add_up(cells())
    return Tally(counted.keys[counted.counts > 0], counted.counts[counted.counts > 0])
