"""Small corpora with known themes, counted by brute force for the network and export tests."""

from collections import Counter
from dataclasses import replace
from itertools import combinations
from types import SimpleNamespace

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from semnet.counting.pairs import PairTable, UnitTable
from semnet.kinds.items.words import Words
from semnet.kinds.links.window import InWindow
from semnet.kinds.themes.communities import LinkCommunities
from semnet.network.choice import Counted
from semnet.options import Options
from semnet.study.memory import Memory
from semnet.study.request import Request


def count(documents, window=None, ordered=False):
    """The terms and unit table of token lists. Without a window, presence is counted."""
    words = sorted({word for document in documents for word in document})
    number = {word: place for place, word in enumerate(words)}
    first, second = (np.zeros((len(documents), len(words)), dtype=np.int64) for _ in range(2))
    totals = np.ones(len(documents), dtype=np.int64)
    cells = Counter()
    for unit, document in enumerate(documents):
        ids = [number[word] for word in document]
        if window is None:
            first[unit, ids] = second[unit, ids] = 1
            pairs = list(combinations(sorted(set(ids)), 2))
        else:
            pairs = [(a, b) for i, a in enumerate(ids) for b in ids[i + 1 : i + 1 + window]]
            both = pairs if ordered else pairs + [(b, a) for a, b in pairs]
            first[unit] = np.bincount([a for a, _ in both], minlength=len(words))
            second[unit] = np.bincount([b for _, b in both], minlength=len(words))
            totals[unit] = len(both)
        cells.update((unit, *(p if ordered else sorted(p))) for p in pairs if p[0] != p[1])
    unit, source, target = np.array(list(cells), dtype=np.int64).reshape(-1, 3).T
    keys, column = np.unique(source * len(words) + target, return_inverse=True)
    values = np.array(list(cells.values()), dtype=np.int64)
    counts = csr_array((values, (unit, column)), shape=(len(documents), len(keys)))
    table = PairTable(
        *np.divmod(keys, len(words)),
        counts.sum(axis=0),
        first.sum(axis=0),
        second.sum(axis=0),
        int(totals.sum()),
        ordered,
    )
    frequency = Counter(word for document in documents for word in document)
    holding = Counter(word for document in documents for word in set(document))
    terms = pd.DataFrame(
        {
            "id": words,
            "label": words,
            "frequency": [frequency[word] for word in words],
            "documents": [holding[word] for word in words],
        }
    )
    return terms, UnitTable(
        table, counts, csr_array(first), csr_array(second), totals, "documents", len(totals)
    )


def network(documents, window=None, **options):
    options = Options(**{"resamples": 0, **options})
    terms, units = count(documents, window, options.ordered)
    return assembled(terms, units, options)


def assembled(terms, units, options):
    request = Request("build", None, {}, Memory())
    study = SimpleNamespace(request=request, options=options, memory=request.memory, items=Words())
    centre = terms["id"].tolist().index(options.around) if options.around else None
    links = Planted(study, None, np.arange(len(terms)), centre)
    vars(links)["counted"] = Counted(links.chosen, terms, units.table)
    vars(links)["units"] = units if options.resamples else None
    return LinkCommunities().divide(links).graph


class Planted(InWindow):
    """Links that were counted by brute force, with no corpus behind them."""

    def membership(self, nodes):
        return None


def topics(documents, length, themes=5, words=16, skew=1.0, noise=0.1, seed=0):
    """Each document draws on one theme, but for `noise`. Word k has weight 1 / k ** skew."""
    generator = np.random.default_rng(seed)
    weights = 1 / np.arange(1, words + 1) ** skew
    shape = (documents, length)
    word = generator.choice(words, shape, p=weights / weights.sum())
    stray = generator.random(shape) < noise
    own = np.arange(documents)[:, None] % themes
    theme = np.where(stray, generator.integers(themes, size=shape), own)
    return np.char.add(np.char.add(theme.astype(str), "w"), word.astype(str)).tolist()


def shuffled(documents, seed=0):
    """The same words and document lengths, in random order."""
    words = iter(np.random.default_rng(seed).permutation(np.concatenate(documents)).tolist())
    return [[next(words) for _ in document] for document in documents]


def arranged(graph):
    """The graph with made-up positions, sizes and colours."""
    place = np.arange(len(graph.nodes))
    color = graph.nodes["community"].map(lambda number: f"#{number * 40 % 256:02x}80c0")
    nodes = graph.nodes.assign(x=place * 12.5 - 100, y=place % 5 * 30.25, size=20 / (place + 1))
    return replace(graph, nodes=nodes.assign(color=color))
