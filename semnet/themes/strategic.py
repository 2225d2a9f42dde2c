"""Each theme's place in the strategic diagram (Callon et al. 1991), and how sure that is."""

from typing import Any

import numpy as np

from semnet.counting.measures import Floats, significant
from semnet.counting.pairs import PairTable
from semnet.counting.tally import places_in_runs
from semnet.messages import translatable
from semnet.text.tokens import Integers
from semnet.themes.distinctive import FEWEST_NODES

CERTAIN = 0.75
"""A quadrant is named if this share of the resamples put the theme there."""
LEAST_KEPT = 0.5
"""A resample keeps from this share to all of the nodes, the commonest first."""
_QUADRANTS = np.array(translatable(["emerging or declining", "niche", "basic", "motor"]))


def callon(table: PairTable, community: Integers, themes: int) -> Floats:
    """Centrality and density (the rows) of communities 1 to `themes`, from all pairs.

    `community` is by term. It is 0 for a term in no theme, and -1 for one that is no node.
    """
    source, target = community[table.source], community[table.target]
    are_nodes = (source >= 0) & (target >= 0)
    linked = np.flatnonzero(are_nodes & (table.source != table.target) & (table.count > 0))
    source, target = source[linked], target[linked]
    equivalence = table.take(linked).scores("equivalence")
    sizes = np.bincount(community[community >= 0], minlength=themes + 1)
    inside = source == target
    within = np.bincount(source, equivalence * inside, len(sizes))
    leaving = sum(np.bincount(end, equivalence * ~inside, len(sizes)) for end in (source, target))
    return significant(np.array([10 * leaving, 100 * within / np.maximum(sizes, 1)]))[:, 1:]


def callon_of_resample(
    table: PairTable, community: Integers, themes: int, generator: np.random.Generator
) -> Floats:
    """With fewer nodes too, since their number is as arbitrary as the sample of records."""
    totals = table.first_totals + table.second_totals
    least = np.quantile(totals[community >= 0], generator.uniform(0, 1 - LEAST_KEPT))
    # A small theme keeps its commonest terms, as it does among the nodes.
    order = np.lexsort((-totals, community))
    stays = totals >= least
    stays[order[places_in_runs(community[order]) < FEWEST_NODES]] = True
    return callon(table, np.where(stays, community, -1), themes)


def _above_median(places: Floats) -> Floats:
    """For centrality and density, perhaps of each resample."""
    return np.asarray(places - np.median(places, axis=-1, keepdims=True))


def _certainty(places: Floats, resampled: Floats) -> Floats:
    """A theme that lies on a median is only half in the quadrant on either side of it."""
    sides = _above_median(places)
    agrees = np.where(sides == 0, 0.5, (_above_median(resampled) >= 0) == (sides > 0))
    return np.asarray(agrees.prod(axis=1).mean(axis=0).round(4))


def strategic_columns(places: Floats, resampled: Floats | None) -> dict[str, Any]:
    """Those of communities.csv. Without resamples every quadrant is named."""
    central, dense = _above_median(places) >= 0
    quadrant = 2 * central + dense
    certainty = np.full(len(quadrant), np.nan)
    low = high = np.full(places.shape, np.nan)
    if resampled is not None:
        certainty = _certainty(places, resampled)
        # Fewer nodes move all themes alike, so each resample is put on the diagram's own scale.
        sums = resampled.sum(axis=-1, keepdims=True)
        scaled = resampled * places.sum(axis=-1, keepdims=True) / np.where(sums > 0, sums, 1)
        low, high = significant(np.quantile(scaled, [0.05, 0.95], axis=0), 6)
        low, high = np.minimum(low, places), np.maximum(high, places)
    return {
        "centrality": places[0],
        "density": places[1],
        "quadrant": np.where(certainty < CERTAIN, "", _QUADRANTS[quadrant]).tolist(),
        "quadrant_certainty": certainty,
        "centrality_low": low[0],
        "centrality_high": high[0],
        "density_low": low[1],
        "density_high": high[1],
    }
