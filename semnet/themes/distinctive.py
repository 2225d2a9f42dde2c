"""Which theme a term belongs to, and which terms show the themes best."""

import math
from dataclasses import dataclass, replace
from typing import NamedTuple
from zlib import crc32

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from semnet.batches import Prepared
from semnet.counting.measures import Floats, score, significant
from semnet.counting.tally import places_in_runs, run_starts
from semnet.counting.windows import Window
from semnet.network.choice import Counted, commonest_first, qualifying
from semnet.options.network import NodeOptions
from semnet.text.tokens import Booleans, Integers
from semnet.themes.likeness import NO_THEME
from semnet.themes.membership import ThemeTermCounts


class Threshold(NamedTuple):
    """A term is shared unless some theme has it `ratio` times as often as the rest do, and has
    this `part` of its passages."""

    ratio: float
    part: float


FOR_WORDS, FOR_LISTS = Threshold(2.5, 1 / 3), Threshold(1.5, 0)
"""A text's common words go with any subject. A keyword was chosen to name one."""
MOST_SHARED = 0.125
"""The share of a text's nodes that may go to common words which belong to no theme."""
FEWEST_NODES, RESERVED_SHARE = 3, 0.1
"""Among the commonest keywords, this share may give way so that each theme has so many."""
FEWEST_HOLDERS = 3
"""A term in fewer of a theme's passages is drawn for it only as one of its first so many."""
LEADING_SHARE = 0.25
"""Of the nodes, for the corpus's commonest terms and its keywords."""
_TERMS_AT_ONCE = 20_000


@dataclass(frozen=True)
class BestThemes:
    """By term, the theme that has most passages with it beyond what its size explains."""

    theme: Integers
    keyness: Floats
    """Its log-likelihood there, against the other themes."""
    holders: Floats
    """That theme's passages with the term."""
    part: Floats
    """Their share of all the passages with it."""
    distinctive: Booleans

    @property
    def theme_if_distinctive(self) -> Integers:
        return np.where(self.distinctive, self.theme, NO_THEME)

    def within(self, holders: csr_array) -> "BestThemes":
        """The same themes, each weighed by how many of its holders are among these."""
        inside = holders[np.arange(len(self.theme)), self.theme].astype(np.float64)
        return replace(
            self, holders=inside, keyness=self.keyness * inside / np.maximum(self.holders, 1)
        )


def threshold(in_sentences: bool) -> Threshold:
    return FOR_WORDS if in_sentences else FOR_LISTS


def best_themes(holders: csr_array, sizes: Integers, least: Threshold = FOR_WORDS) -> BestThemes:
    """`holders` is terms by themes, and `sizes` has the passages of each theme."""
    if holders.shape[0] > _TERMS_AT_ONCE:
        starts = range(0, holders.shape[0], _TERMS_AT_ONCE)
        blocks = (best_themes(holders[at : at + _TERMS_AT_ONCE], sizes, least) for at in starts)
        columns = zip(*(vars(block).values() for block in blocks), strict=True)
        return BestThemes(*map(np.concatenate, columns))
    cells, total = holders.tocoo(), float(sizes.sum())
    inside, size = cells.data.astype(np.float64), sizes[cells.col].astype(np.float64)
    overall = np.bincount(cells.row, inside)[cells.row]
    keyness = significant(score("llr", inside, overall, size, total))
    stands_out = inside * (total - size) >= least.ratio * (overall - inside) * size
    stands_out &= inside >= least.part * overall
    order = np.lexsort((overall * size - inside * total, cells.row))
    best = order[run_starts(cells.row[order])]

    def by_term(values: NDArray, missing: float) -> NDArray:
        column = np.full(holders.shape[0], missing, values.dtype)
        column[cells.row[best]] = values[best]
        return column

    distinctive = by_term(stands_out & (keyness > 0), False)
    theme = by_term(cells.col.astype(np.int64), NO_THEME)
    return BestThemes(
        theme, by_term(keyness, 0), by_term(inside, 0), by_term(inside / overall, 0), distinctive
    )


def commonest_with_themes(
    prepared: Prepared,
    frequency: Integers,
    term_counts: ThemeTermCounts,
    options: NodeOptions,
    window: Window,
) -> Integers:
    """The rising numbers of the commonest terms, of which the last few give way to small themes."""
    terms = commonest_first(prepared, frequency, options, window)
    if not 0 < options.nodes < len(terms):
        return np.sort(terms)
    best = best_themes(term_counts.holders[terms], term_counts.sizes, FOR_LISTS)
    rows = np.flatnonzero(best.distinctive & (frequency[terms] > 1))
    rows = rows[np.argsort(best.theme[rows], kind="stable")]
    turn = places_in_runs(best.theme[rows])
    # Every theme gets its first term before any gets its second.
    wanted = rows[np.lexsort((rows, turn))][: np.count_nonzero(turn < FEWEST_NODES)]
    sure = options.nodes - int(RESERVED_SHARE * options.nodes)
    is_sure = np.arange(len(terms)) < sure
    is_sure[wanted[wanted >= sure][: options.nodes - sure]] = True
    return np.sort(terms[np.argsort(~is_sure, kind="stable")[: options.nodes]])


def choose_nodes(
    prepared: Prepared,
    frequency: Integers,
    term_counts: ThemeTermCounts,
    options: NodeOptions,
    key_terms: tuple[int, ...] = (),
    unlinked: tuple[int, ...] = (),
    view: ThemeTermCounts | None = None,
) -> Integers:
    """The rising numbers of the corpus's leading terms, and of each theme's distinctive ones.

    The commonest terms and the `key_terms` lead, but shared ones only up to `MOST_SHARED`. Themes
    get nodes in proportion to the root of their size. Of terms that tie, those in longer passages
    come first. The `unlinked` come last, unless they lead the corpus or their theme. In a `view`
    of some documents a term keeps its theme, though all of them may use it.
    """
    terms = qualifying(frequency, options.min_frequency)
    if not 0 < options.nodes < len(terms):
        return terms
    terms = terms[np.lexsort((-term_counts.passage_lengths[terms], -frequency[terms]))]
    sizes = term_counts.sizes
    best_theme = best_themes(term_counts.holders[terms], sizes)
    if view is not None:
        best_theme, sizes = best_theme.within(view.holders[terms]), view.sizes
    places = math.ceil(LEADING_SHARE * options.nodes)
    leading = np.arange(len(terms)) < places / (2 if key_terms else 1)
    leading &= best_theme.distinctive | (
        np.cumsum(~best_theme.distinctive) <= MOST_SHARED * options.nodes
    )
    leading |= np.isin(terms, key_terms[:places])
    is_chosen = np.zeros(len(terms), bool)
    ranked = _ranked(best_theme, sizes, leading, np.isin(terms, unlinked))
    is_chosen[ranked[: options.nodes]] = True
    # Terms of the very same passages tie in everything, and are then ordered by a hash.
    keys = (
        frequency[terms] * (term_counts.passage_lengths.max() + 1.0)
        + term_counts.passage_lengths[terms]
    )
    for key in np.intersect1d(keys[is_chosen], keys[~is_chosen]):
        tied = np.flatnonzero(keys == key)
        lots = [crc32(word.encode(errors="replace")) for word in prepared.words(terms[tied])]
        is_chosen[tied[np.argsort(lots, kind="stable")]] = np.sort(is_chosen[tied])[::-1]
    return np.sort(terms[is_chosen])


def _ranked(
    best_theme: BestThemes, sizes: Integers, leading: Booleans, unlinked: Booleans
) -> Integers:
    """The terms in order of priority: the leading, the distinctive, and then the rest."""
    rows = np.flatnonzero(best_theme.distinctive & (leading | (best_theme.holders > 1)))
    # A term that other themes use too shows its theme less well.
    merit = best_theme.keyness * best_theme.part
    rows = rows[np.lexsort((-merit[rows], ~leading[rows], best_theme.theme[rows]))]
    is_early = places_in_runs(best_theme.theme[rows]) < FEWEST_HOLDERS
    rows = rows[is_early | ((best_theme.holders >= FEWEST_HOLDERS) & ~unlinked)[rows]]
    priority, theme = np.where(unlinked, -1.0, 0), best_theme.theme[rows]
    # Sainte-Laguë's rule, by which even a small theme has its first term early.
    priority[rows] = np.sqrt(sizes[theme]) / (places_in_runs(theme) + 0.5)
    priority[leading] = np.inf
    return np.argsort(-priority, kind="stable")


def leading_places(counted: Counted) -> tuple[int, ...]:
    """The places of the counted terms that recur and are among the commonest."""
    frequency = counted.terms["frequency"].to_numpy(np.int64)
    least = max(2, np.quantile(frequency, 1 - LEADING_SHARE))
    return tuple(np.flatnonzero(frequency >= least).tolist())
