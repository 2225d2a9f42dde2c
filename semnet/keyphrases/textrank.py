"""Weighted TextRank (Mihalcea and Tarau 2004), for many separate graphs at once."""

from itertools import starmap

import numpy as np

from semnet.counting import tally
from semnet.counting.measures import Floats
from semnet.counting.tally import Tally
from semnet.counting.windows import Stream
from semnet.text.tokens import Integers

DAMPING = 0.85
# Each step of Chebyshev's iteration leaves 0.557 of the error, whatever the graph: 6e-13 in all.
_STEPS = 48
_WORTH_IMPORTING_SCIPY = 300_000


def count_links(stream: Stream, node: Integers, nodes: int) -> Tally:
    """How often two nodes meet, by smaller * nodes + larger. `node` holds each position's node."""

    def keys(*positions: Integers) -> Integers:
        first, second = (node.take(side) for side in positions)
        return (np.minimum(first, second) * nodes + np.maximum(first, second))[first != second]

    return tally.count_keys(starmap(keys, stream.pairs()))


def textrank(links: Tally, nodes: int) -> Floats:
    """Solve score = 0.15 + 0.85 * (what the neighbours pass on, in proportion to the links).

    The links are undirected, so the eigenvalues are real and Chebyshev's iteration applies. It
    takes no sum over the nodes, so no graph's scores depend on what else is solved with it.
    """
    smaller, larger = np.divmod(links.keys, max(nodes, 1))
    weight = links.counts.astype(np.float64)
    strength = np.bincount(smaller, weight, nodes) + np.bincount(larger, weight, nodes)
    passed_on = DAMPING / np.maximum(strength, 1)

    if len(links) > _WORTH_IMPORTING_SCIPY:
        from scipy.sparse import csr_array

        upper = csr_array((weight, (smaller, larger)), (nodes, nodes))
        lower = upper.T

        def gather(shares: Floats) -> Floats:
            return np.asarray(upper @ shares + lower @ shares)
    else:

        def gather(shares: Floats) -> Floats:
            upward = np.bincount(smaller, weight * shares.take(larger), nodes)
            return np.asarray(upward + np.bincount(larger, weight * shares.take(smaller), nodes))

    before = np.ones(nodes)
    score, stride = 1 - DAMPING + gather(before * passed_on), 2.0
    for _ in range(_STEPS):
        stride = 1 / (1 - DAMPING**2 * stride / 4)
        plain = 1 - DAMPING + gather(score * passed_on)
        score, before = before + stride * (plain - before), score
    return score
